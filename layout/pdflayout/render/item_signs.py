"""Keep the markers of list items that say something, since Markdown writes every bullet as "-".

☑ Ropes     - [x] Ropes       an answer in a form
✗ Power     - ✗ Power         a yes or a no
≥ 50 kg     - ≥ 50 kg         the sign of a figure
"""

from collections.abc import Iterable, Iterator
from itertools import groupby

from pdflayout.structure.passages import Passage
from pdflayout.text.markers import BALLOT_BOXES, CHOSEN_MARKS, EMPTY_MARKS
from pdflayout.text.patterns import pattern

_CROSSES, _DASHES = frozenset("✗✘"), frozenset("-–−")
_YES, _NO = frozenset("✓✔+"), _CROSSES | _DASHES
_BEFORE_FIGURES = _DASHES | frozenset("+±<>≤≥~∼≈×#§")  # signs that change what a figure after them means
_FIGURE = pattern(r"[$€£¥]? ?\d")
_DECIMAL_ALONE = pattern(r"\W*[\d .,]+[.,]\d+\W*")


def with_meaningful_markers(passages: Iterable[Passage]) -> Iterator[tuple[Passage, str]]:
    """Each passage with its task box, if it has one. A sign that is kept is no longer its item's `marker`."""
    return _with_signs_of_figures(_with_yes_and_no(_with_task_boxes(passages)))


def _with_task_boxes(passages: Iterable[Passage]) -> Iterator[tuple[Passage, str]]:
    """Each passage with "[x] " or "[ ] " if it is an answer in a form, and otherwise with nothing.

    Squares and discs are bullets too. They are answers if one level of a list has empty and chosen ones.
    """
    for is_marked, run in groupby(passages, _may_be_answer):
        if not is_marked:
            yield from ((passage, "") for passage in run)
            continue
        items = [(item, item.lines[0][0]) for item in run]
        empty = {item.level for item, mark in items if mark in EMPTY_MARKS}
        chosen = {item.level for item, mark in items if mark in CHOSEN_MARKS}
        for item, mark in items:
            is_answer = mark in BALLOT_BOXES or (item.level in empty and item.level in chosen)
            yield item, ("[ ] " if mark in EMPTY_MARKS else "[x] ") * is_answer


def _may_be_answer(passage: Passage) -> bool:
    return passage.role == "item" and passage.lines[0][0] in EMPTY_MARKS + CHOSEN_MARKS


def _with_yes_and_no(passages: Iterable[tuple[Passage, str]]) -> Iterator[tuple[Passage, str]]:
    """Make a marker that says yes or no a part of its item's text, unless a task box stands for it.

    A cross always says no. A tick, a plus or a dash is a mere bullet, unless its list has the opposite too.
    """
    for has_sign, run in groupby(passages, lambda pair: not pair[1] and pair[0].marker.strip() in _YES | _NO):
        if not has_sign:
            yield from run
            continue
        items = [(item, item.marker.strip()) for item, _ in run]
        yes, no = ({item.level for item, sign in items if sign in signs} for signs in (_YES, _NO))
        for item, sign in items:
            item.marker = "" if item.level in yes & no or sign in _CROSSES else item.marker
            yield item, ""


def _with_signs_of_figures(passages: Iterable[tuple[Passage, str]]) -> Iterator[tuple[Passage, str]]:
    """Make a marker such as ">" a part of its items' texts if a figure follows it in each, as in "> 50 kg".

    Several dashes are bullets, as in "- 2 eggs", unless each has nothing but a decimal number after it.
    """
    for sign, run in groupby(passages, lambda pair: pair[0].marker.strip()):
        if sign not in _BEFORE_FIGURES:
            yield from run
            continue
        items = [(item, item.lines[0][len(item.marker) :]) for item, _ in run]
        is_figure = _DECIMAL_ALONE.fullmatch if sign in _DASHES and items[1:] else _FIGURE.match
        is_kept = all(is_figure(text) for _, text in items)
        for item, _ in items:
            item.marker = "" if is_kept else item.marker
            yield item, ""
