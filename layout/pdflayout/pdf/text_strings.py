"""Text strings, in the encodings that PDF allows for them."""

from typing import Any

from pdflayout.pdf import filters
from pdflayout.pdf.objects import Stream, resolve
from pdflayout.text.patterns import pattern

_LANGUAGE_TAG = pattern("\x1b[^\x1b]{1,4}\x1b")
# Where PDFDocEncoding differs from Latin-1.
_SIGN_CODES = [*range(0x18, 0x20), *range(0x80, 0x9F), 0xA0]
PDF_DOC_SIGNS = dict(zip(_SIGN_CODES, "˘ˇˆ˙˝˛˚˜•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž€", strict=True))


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
    return value.decode("latin-1").translate(PDF_DOC_SIGNS)


def in_pdf_doc_encoding(text: str) -> bytes:
    codes = {ord(char): code for code, char in PDF_DOC_SIGNS.items()}
    return text.translate(codes).encode("latin-1", "replace")
