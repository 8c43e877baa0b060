"""Say whether a page's text can be trusted, and if not, why."""

from collections.abc import Iterable, Mapping

import numpy as np

from pdflayout.content import PageContent, Status

_REMEDY = "use --ocr to recognise the text"
_MESSAGES: dict[Status, str] = {
    "scanned": f"a scan or picture, with little or no text; {_REMEDY}",
    "outlined": f"the letters are drawn as outlines, not as text; {_REMEDY}",
    "unmapped": f"the fonts have no usable Unicode map, so the text is wrong or missing; {_REMEDY}",
    "damaged": "damaged, so text may be missing or wrong; get a fresh copy of the file",
    "blank": "blank",
}


def judge(content: PageContent) -> Status:
    """The verdict on a page."""
    if content.damaged:
        return "damaged"
    codes = content.glyphs.code[content.glyphs.code != 32]
    if len(codes):
        return "unmapped" if np.mean(codes == 0xFFFD) > 0.5 else "ok"
    if len(content.images):
        return "scanned"
    return "outlined" if len(content.outlines) > 20 else "blank"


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
