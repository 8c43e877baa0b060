"""Keep the markers of list items that say something, since Markdown writes every bullet as "-".

☑ Ropes     - [x] Ropes       an answer in a form
✗ Power     - ✗ Power         a yes or a no
≥ 50 kg     - ≥ 50 kg         the sign of a figure
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from pdflayout.structure.passages import Passage
from pdflayout.text.markers import BALLOT_BOXES, CHOSEN_MARKS, EMPTY_MARKS
from pdflayout.text.patterns import pattern

_CROSSES, _DASHES = frozenset("✗✘"), frozenset("-–−")
_YES, _NO = frozenset("✓✔+▲"), _CROSSES | _DASHES | {"▼"}
_BEFORE_FIGURES = _DASHES | frozenset("+±<>≤≥~∼≈×#§")  # signs that change what a figure after them means
_SIGNS = _YES | _NO | _BEFORE_FIGURES
_FIGURE = pattern(r"[$€£¥]? ?\d")
_AMOUNT = pattern(r"\W*[\d .,]+[.,](?:\d+\W*$|\d\d(?![.,]?\d))")  # as in "4.5" and "20.00 discount"


def with_meaningful_markers(passages: Iterable[Passage]) -> Iterator[tuple[Passage, str]]:
    """Each passage with its task box, if it has one. A sign that is kept is no longer its item's `marker`."""
    for has_sign, run in groupby(passages, lambda each: _may_be_answer(each) or _sign(each) in _SIGNS):
        if has_sign:
            yield from _with_boxes(list(run))
        else:
            yield from ((passage, "") for passage in run)


def _with_boxes(items: list[Passage]) -> Iterator[tuple[Passage, str]]:
    boxes = {id(item): box for run in _runs(items, _may_be_answer) for item, box in _task_boxes(run)}
    for run in _runs(items, lambda item: id(item) not in boxes and _sign(item) in _YES | _NO):
        _keep_yes_and_no(run)
    for run in _runs(items, lambda item: _sign(item) in _BEFORE_FIGURES and _sign(item)):
        _keep_signs_of_figures(run)
    return ((item, boxes.get(id(item), "")) for item in items)


def _runs(items: list[Passage], key: Callable[[Passage], object]) -> list[list[Passage]]:
    """The runs of items that share a key which is true."""
    return [list(run) for value, run in groupby(items, key) if value]


def _sign(item: Passage) -> str:
    return item.marker.strip()


def _may_be_answer(passage: Passage) -> bool:
    return passage.role == "item" and passage.lines[0][0] in EMPTY_MARKS + CHOSEN_MARKS


def _task_boxes(items: list[Passage]) -> Iterator[tuple[Passage, str]]:
    """The items that are answers in a form, each with "[x] " or "[ ] ".

    Squares and discs are bullets too. They are answers if one level of a list has empty and chosen ones.
    """
    empty = {item.level for item in items if item.lines[0][0] in EMPTY_MARKS}
    chosen = {item.level for item in items if item.lines[0][0] in CHOSEN_MARKS}
    for item in items:
        if (mark := item.lines[0][0]) in BALLOT_BOXES or (item.level in empty and item.level in chosen):
            yield item, "[ ] " if mark in EMPTY_MARKS else "[x] "


def _keep_yes_and_no(items: list[Passage]) -> None:
    """A cross always says no. Any other of these signs is a bullet, unless its list has the opposite too."""
    yes, no = ({item.level for item in items if _sign(item) in signs} for signs in (_YES, _NO))
    for item in items:
        if item.level in yes & no or _sign(item) in _CROSSES:
            item.marker = ""


def _keep_signs_of_figures(items: list[Passage]) -> None:
    """A sign such as ">" is kept if a figure follows it in each item, as in "> 50 kg".

    Several dashes are bullets, as in "- 2 eggs", unless each has a lone decimal or a sum with cents after it.
    """
    figure = _AMOUNT if _sign(items[0]) in _DASHES and items[1:] else _FIGURE
    if all(figure.match(item.lines[0][len(item.marker) :]) for item in items):
        for item in items:
            item.marker = ""
