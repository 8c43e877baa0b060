"""Measure the signs of lists, contents, indexes and numbered lines, which line up but are not tables."""

from collections import Counter
from itertools import pairwise

from pdflayout.base.arrays import median, share
from pdflayout.geometry.tables.draft import Draft
from pdflayout.text.leaders import ends_in_leader
from pdflayout.text.markers import is_bullet, may_be_marker, note_mark
from pdflayout.text.numbers import is_section_number, share_counting
from pdflayout.text.patterns import pattern

MAX_PAGE_DIGITS = 4

_PAGE = pattern(rf"\d{{1,{MAX_PAGE_DIGITS}}}|[ivxl]{{1,7}}")
_PAGE_LIST = pattern(r"(?:\d,|\d, \d+|\d–\d+)$")  # the end of "12, 30," or of "14–20"


def list_features(draft: Draft, body: list[list[str]]) -> dict[str, float]:
    labels = [row[0] for row in body if row[0]]
    firsts, lasts = ([row[at] for row in body if _is_count(row[at])] for at in (0, -1))
    bulleted = Counter(entry.first for line in draft.lines for entry in line if _starts_item(entry.text))
    return {
        "bulleted_lines": max(bulleted.values(), default=0) / len(draft.lines),
        "bulleted_columns": len(bulleted) / len(draft.columns),
        "leaders": share([any(ends_in_leader(entry.phrase.text) for entry in line) for line in draft.lines]),
        "markers": share([_is_marker_or_number(label) for label in labels]),
        "section_numbers": share([is_section_number(label.partition(" ")[0]) for label in labels]),
        "labels_count": share_counting(firsts, 1),
        "labels_in_order": share([upper.lower() < lower.lower() for upper, lower in pairwise(labels)]),
        "label_size": median(line[0].phrase.size / line[-1].phrase.size for line in draft.lines),
        "lone_letters": share([len(line) == len(line[0].text) == 1 for line in draft.lines]),
        "ends_in_number": share([_PAGE.fullmatch(row[-1]) for row in body]),
        "ends_in_pages": share([_PAGE_LIST.search(line[-1].text) for line in draft.lines]),
        "numbers_rise": share([int(upper) <= int(lower) for upper, lower in pairwise(lasts)]),
        "numbers_count": max(share_counting(lasts, 1), share_counting(lasts, 5)),
        "ends_in_bracket": share([row[-1][:1] == "(" for row in body]),
    }


def _starts_item(text: str) -> bool:
    return is_bullet(text[0]) and any(map(str.isalpha, text))


def _is_count(text: str) -> bool:
    return text.isdecimal() and len(text) <= MAX_PAGE_DIGITS


def _is_marker_or_number(text: str) -> bool:
    """Whether the text is only a bullet or a number, such as "•", "(a)" or "2.1"."""
    is_number = is_section_number(text.removesuffix(":")) or note_mark(text) == text
    return is_number or (len(text) == 1 and text.islower()) or may_be_marker(text)
