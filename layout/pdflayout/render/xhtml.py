"""The XHTML that stands around the pages in pdftotext's -bbox and -htmlmeta."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from pdflayout.render.outputs import Target
from pdflayout.text.patterns import pattern

_DOCTYPE = (
    '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN" '
    '"http://www.w3.org/TR/xhtml1/DTD/xhtml1-transitional.dtd">'
)
_META_NAMES = ("Subject", "Keywords", "Author", "Creator", "Producer", "CreationDate", "ModDate")

_NOT_XML = {"\ufffe": "\ufffd", "\uffff": "\ufffd"}
_BODY_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", **_NOT_XML})
_ESCAPES = _BODY_ESCAPES | str.maketrans({'"': "&quot;", "'": "&apos;"})
_CONTROL = pattern("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")
_DATE = pattern(r"(?:D:)?(\d{4})(\d\d)?(\d\d)?(\d\d)?(\d\d)?(\d\d)?(?:([-+Z])(\d\d)?'?(\d\d)?)?", re.ASCII)


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


def text_document(pages: Iterable[str], target: Target) -> Iterator[str]:
    """XHTML around plain text, which pdftotext would leave unescaped."""
    return document("pre", (page.translate(_BODY_ESCAPES) for page in pages), target)


def document(tag: str, body: Iterable[str], target: Target) -> Iterator[str]:
    """XHTML around one element, whose content is markup already."""
    opening = (
        f'{_DOCTYPE}<html xmlns="http://www.w3.org/1999/xhtml">\n'
        f"<head>\n{''.join(_head(target.metadata))}</head>\n<body>\n<{tag}>\n"
    )
    for text in chain([opening], body, [f"</{tag}>\n</body>\n</html>\n"]):
        yield target.encoder.escape(text, lambda char: f"&#{ord(char)};")


def _head(metadata: Mapping[str, str]) -> Iterator[str]:
    """Each element keeps to one line, which is how its readers parse it."""
    values = {name: escape(_CONTROL.sub(" ", value)) for name, value in metadata.items()}
    if values:
        yield f"<title>{values.get('Title', '')}</title>\n"
    for name in _META_NAMES:
        content = _iso_date(metadata.get(name, "")) if name.endswith("Date") else values.get(name)
        if content is not None:
            yield f'<meta name="{name}" content="{content}"/>\n'


def _iso_date(text: str) -> str | None:
    match = _DATE.match(text)
    if not match:
        return None
    year, month, day = match.groups("01")[:3]
    hour, minute, second, sign, zone_hour, zone_minute = match.groups("00")[3:]
    zone = "Z"
    if sign in ("+", "-") and (zone_hour, zone_minute) != ("00", "00"):
        zone = sign + zone_hour + (f":{zone_minute}" if zone_minute != "00" else "")
    return f"{year}-{month}-{day}T{hour}:{minute}:{second}{zone}"
