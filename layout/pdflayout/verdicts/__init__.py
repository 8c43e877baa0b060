"""Say whether a page's text can be trusted, and if not, why."""

from collections.abc import Iterable, Mapping

import numpy as np

from pdflayout.base.content import PageContent
from pdflayout.records import Status
from pdflayout.text.cleaning import UNKNOWN
from pdflayout.verdicts.gibberish import is_unmapped
from pdflayout.verdicts.pictures import is_blank, is_outlined, is_scanned

__all__ = ["describe", "has_known_text", "judge", "name_pages", "remarks", "unknown_characters"]

_MAX_DOUBTFUL = 0.03  # of the glyphs of a page that is read by shape; with more, the rest are not sure either
_REMEDY = "it needs OCR (use ocr=True)"
_MESSAGES: dict[Status, str] = {
    "scanned": f"a scan or picture with little or no text; {_REMEDY}",
    "outlined": f"letters drawn as outlines, not as text; {_REMEDY}",
    "unmapped": f"fonts without a usable Unicode map, so the text is wrong; {_REMEDY}",
    "damaged": "damaged, so text may be missing or wrong; get a fresh copy of the file",
    "unsupported": "encoded in a way that is not supported, so text may be missing",
    "blank": "blank",
}


def judge(content: PageContent) -> Status:
    """The verdict on a page. One that has only a chart or a logo is ok, though it has no text."""
    if content.unknown_filters:
        return "unsupported"
    if content.damaged:
        return "damaged"
    if is_unmapped(content) or _is_misread(content):
        return "unmapped"
    if is_outlined(content):
        return "outlined"
    if is_scanned(content):
        return "scanned"
    return "blank" if is_blank(content) else "ok"


def remarks(content: PageContent) -> tuple[str, ...]:
    """What the user should know of a page, besides its verdict."""
    filters = [f"the filter {name} is unknown" for name in content.unknown_filters]
    by_shape = ["read mostly by the shapes of the letters, since the fonts do not say truly what they are"]
    return (*filters, *by_shape * _is_read_by_shape(content), *content.warnings)


def unknown_characters(content: PageContent) -> int:
    return int(np.count_nonzero(content.glyphs.code == ord(UNKNOWN)))


def _is_read_by_shape(content: PageContent) -> bool:
    inked = np.count_nonzero(content.glyphs.code != ord(" ")) if content.read_by_shape else 0
    return bool(2 * content.read_by_shape > inked)


def _is_misread(content: PageContent) -> bool:
    return _is_read_by_shape(content) and unknown_characters(content) > _MAX_DOUBTFUL * content.read_by_shape


def has_known_text(content: PageContent) -> bool:
    """Whether the page has a character with a meaning."""
    code = content.glyphs.code
    return bool(((code != ord(" ")) & (code != ord(UNKNOWN))).any())


def describe(statuses: Mapping[int, Status]) -> list[str]:
    """One message for each kind of page that is not ok, given the verdicts by page number."""
    messages = []
    for kind, message in _MESSAGES.items():
        if numbers := sorted(number for number, status in statuses.items() if status == kind):
            messages.append(f"{name_pages(numbers)}: {message}")
    return messages


def name_pages(numbers: Iterable[int]) -> str:
    """Ascending page numbers as `page 3` or `pages 1-3, 7`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][1] + 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    ranges = ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)
    return f"page {ranges}" if ranges.isdigit() else f"pages {ranges}"
