"""Text strings, and the cleaning that all text gets before it becomes glyphs."""

import re
import unicodedata
from typing import Any

from pdflayout.pdf import filters
from pdflayout.pdf.objects import Stream, resolve

UNKNOWN = "\ufffd"

_BLANK = re.compile(r"[\t-\r\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
# Controls, including those that steer bidirectional text, zero-width spaces and what is not a character.
_INVISIBLE = re.compile(
    r"[\0-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LANGUAGE_TAG = re.compile("\x1b[^\x1b]{1,4}\x1b")
# Where PDFDocEncoding differs from Latin-1.
_PDF_DOC = dict(
    zip(
        [*range(0x18, 0x20), *range(0x80, 0x9F), 0xA0],
        "˘ˇˆ˙˝˛˚˜•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž€",
        strict=True,
    )
)


def clean(text: str) -> str:
    """`text` with every blank as a space, and without control characters."""
    return text if text.isprintable() else _INVISIBLE.sub("", _BLANK.sub(" ", text))


def as_text(value: Any) -> str:
    """A text string or stream, not yet cleaned."""
    value = resolve(value)
    if type(value) is Stream:
        value = filters.read(value).content
    if type(value) is not bytes:
        return ""
    if value.startswith((b"\xfe\xff", b"\xff\xfe")):
        return _LANGUAGE_TAG.sub("", value.decode("utf-16", "replace"))
    if value.startswith(b"\xef\xbb\xbf"):
        return value.decode("utf-8-sig", "replace")
    return value.decode("latin-1").translate(_PDF_DOC)


def runs_leftwards(text: str) -> bool:
    """Whether any of the text is written from right to left, so that its glyphs stand in another order."""
    return any(unicodedata.bidirectional(char) in ("R", "AL") for char in text)
