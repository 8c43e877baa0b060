"""Find the dividers between the columns of a table.

Every upright rule with text on both sides is a divider. To find the others, count the phrases that cover
each x. The valleys (local minima) of that count divide the columns, even where a header spans them:

                 Sold in the year
    Barley     1,200    35      7
    Oats         980   410     12
    222211     113331112331111123      phrases
            ^        ^       ^         dividers

A valley separates a row if the row has a phrase in the column on each side of it, and the second does not go
on from the first. A valley is dropped if it separates no row, or fewer rows than there are phrases that cross
it. A fitted decision weighs those that are left. Valleys are MuPDF's idea; the tests that drop them are ours.
"""

from bisect import bisect
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import columns_of, where, with_first
from pdflayout.base.content import Floats, Indices, Mask
from pdflayout.base.limits import MAX_LISTED
from pdflayout.base.measures import FLUSH, LETTER_WIDTH, OVERHANG, STAGGERED
from pdflayout.fitted import Choice, Decision
from pdflayout.geometry.model import Phrase, Row
from pdflayout.geometry.tables.divider_features import divider_features
from pdflayout.text.leaders import DOTS, ends_in_leader
from pdflayout.text.numbers import is_value

DIVIDER = Decision("table_divider")

# In ems.
DOUBLE_RULE = 0.5  # upright rules this close are one divider

# A run of rows with one phrase each counts as this much of a phrase in all, when it crosses a valley. Such a
# run is often a heading or a note, and says less about the columns.
LONE_WEIGHT = 0.4


class Divider(NamedTuple):
    x: float
    width: float  # of its valley
    ruled: bool


class _Spans(NamedTuple):
    row: Indices
    x0: Floats
    x1: Floats
    weight: Floats
    is_figure: Mask
    goes_on: Mask  # from the phrase before it, in one cell


def core(phrase: Phrase) -> tuple[float, float]:
    """The x range that decides a phrase's columns: without its leader, and a little inside both ends."""
    x1 = _leader_start(phrase) if ends_in_leader(phrase.text) else phrase.x1
    inset = min(OVERHANG * phrase.size, (x1 - phrase.x0) / 3)
    return phrase.x0 + inset, x1 - inset


def _leader_start(phrase: Phrase) -> float:
    word = next((word for word in reversed(phrase.words) if word.text.strip(DOTS)), phrase.words[0])
    letters = len(word.text.rstrip(DOTS))
    return min(word.x1, word.x0 + (letters + 1) * (word.pitch or LETTER_WIDTH * word.size))


def column_spans(row: Row, dividers: Sequence[float]) -> list[tuple[int, int]]:
    """The first and last column of each phrase. A spanning phrase gives up a column shared with another."""
    spans = [(bisect(dividers, x0), bisect(dividers, x1)) for x0, x1 in map(core, row.phrases)]
    for number in range(1, len(spans)):
        (first, last), (start, stop) = spans[number - 1], spans[number]
        if last == start and first < last:
            spans[number - 1] = first, last - 1
        elif last == start and start < stop:
            spans[number] = start + 1, stop
    return spans


def find_dividers(
    rows: Sequence[Row], verticals: Floats, in_grid: bool
) -> tuple[list[Divider], list[Choice]]:
    """The accepted dividers, and the choices that were made on them."""
    dividers, choices = candidate_dividers(rows, verticals), []
    # Only the weakest is dropped each time, since its loss changes the features of its neighbours.
    while features := unruled_features(dividers, rows, in_grid):
        weighed = zip(DIVIDER.odds(list(features.values())), features, strict=True)
        odds, weakest = min(weighed)
        claim = (
            f"columns {weakest + 1} and {weakest + 2} are apart"
            if odds > 0
            else f"column {weakest + 1} is one"
        )
        choices += DIVIDER.closest_call(claim, [features[weakest]], [odds])
        if odds > 0:
            break
        del dividers[weakest]
    return dividers, choices


def candidate_dividers(rows: Sequence[Row], verticals: Floats) -> list[Divider]:
    """The upright rules with text on both sides, and the valleys that pass the tests of `_weakest`."""
    bands = _level_phrases(rows)
    numbers = [
        (number, *core(phrase), 1.0 if len(band) > 1 else LONE_WEIGHT / len(run), is_value(phrase.text))
        for run in (list(some) for _, some in groupby(enumerate(bands), lambda pair: len(pair[1]) > 1))
        for number, band in run
        for phrase in band
    ]
    row, x0, x1, weight, figure = columns_of(numbers)
    goes_on = _going_on(bands)
    spans = _Spans(row.astype(np.intp), x0, x1, weight, (figure > 0) & ~goes_on, goes_on)
    rules = np.sort(verticals[:, 0])
    rules = rules[with_first(rules[1:] - rules[:-1] > DOUBLE_RULE * rows[0].size)[: len(rules)]]
    dividers = sorted([*_valleys(spans, rules), *(Divider(x, 0.0, True) for x in rules.tolist())])
    if len(dividers) > MAX_LISTED:
        return []
    by_order = _columns_by_order(rows)
    while (weakest := _weakest(dividers, spans, by_order)) is not None:
        del dividers[weakest]
    return dividers


def unruled_features(
    dividers: list[Divider], rows: Sequence[Row], in_grid: bool
) -> dict[int, dict[str, float]]:
    """The features of each divider that is not drawn as a rule, by its index in `dividers`."""
    unruled = [number for number, divider in enumerate(dividers) if not divider.ruled]
    if not unruled:
        return {}
    xs = [divider.x for divider in dividers]
    found = divider_features(rows, [column_spans(row, xs) for row in rows], xs, unruled)
    whole_table = {"in_grid": in_grid, "ruled_dividers": 1 - len(unruled) / len(dividers)}
    return {
        number: features | whole_table | {"width": dividers[number].width / rows[0].size}
        for number, features in zip(unruled, found, strict=True)
    }


def _level_phrases(rows: Sequence[Row]) -> list[Sequence[Phrase]]:
    """The phrases of each row. Two rows less than a line apart count as one, unless they overlap in x."""
    bands: list[Sequence[Phrase]] = []
    is_single = False
    for above, row in zip([rows[0], *rows], rows, strict=False):
        is_beside = is_single and row.baseline - above.baseline < STAGGERED * row.size
        both = sorted([*above.phrases, *row.phrases], key=lambda phrase: phrase.x0) if is_beside else []
        is_single = not both or any(left.x1 > right.x0 for left, right in pairwise(both))
        bands[len(bands) - (not is_single) :] = [row.phrases if is_single else both]
    return bands


def _going_on(bands: list[Sequence[Phrase]]) -> Mask:
    """Which phrases are the error term of the figure before them, or the second word of a justified line."""
    lines = sorted((phrase.x1, phrase.x0) for band in bands for phrase in band if len(phrase.words) > 1)
    return np.array(
        [
            before is not None and (_is_error_term(before, phrase) or _fill_a_line(before, phrase, lines))
            for band in bands
            for before, phrase in zip((None, *band), band, strict=False)
        ]
    )


def _is_error_term(before: Phrase, phrase: Phrase) -> bool:
    return phrase.text[0] == "±" and "±" not in before.text and is_value(before.text)


def _fill_a_line(left: Phrase, right: Phrase, lines: list[tuple[float, float]]) -> bool:
    """Whether two lone words start and end where one of the `lines` does, which are sorted (x1, x0) pairs.

    Typewritten words and those without small letters do not count, since many of them are equally wide.
    """
    if len(left.words) + len(right.words) > 2 or right.pitch or right.text == right.text.upper():
        return False
    slack = FLUSH * right.size
    ending = lines[bisect(lines, (right.x1 - slack,)) : bisect(lines, (right.x1 + slack,))]
    return any(abs(x0 - left.x0) < slack for _, x0 in ending)


def _columns_by_order(rows: Sequence[Row]) -> Floats:
    """The starts and ends of the columns, taking the nth phrase of each fullest row to be in column n."""
    most = max(len(row.phrases) for row in rows)
    edges = np.array([[phrase[1:3] for phrase in row.phrases] for row in rows if len(row.phrases) == most])
    columns = np.array([edges[:, :, 0].min(axis=0), edges[:, :, 1].max(axis=0)])
    names = np.array([phrase[1:3] for phrase in rows[0].phrases]).T
    if names.shape[1] == most - 1:  # A header that lacks one name seldom lacks any but the first.
        named = columns.copy()
        named[:, 1:] = np.minimum(columns[0, 1:], names[0]), np.maximum(columns[1, 1:], names[1])
        if (named[1, :-1] < named[0, 1:]).all():
            return named
    return columns


def _valleys(spans: _Spans, rules: Floats) -> list[Divider]:
    """The valleys that hold no rule."""
    edges = np.concatenate([spans.x0, spans.x1])
    order = edges.argsort(kind="stable")
    opens = order < len(spans.x0)
    bottoms = where(~opens[:-1] & opens[1:])
    left, right = edges[order[bottoms]], edges[order[bottoms + 1]]
    bare = rules.searchsorted(left) == rules.searchsorted(right)
    return [
        Divider((a + b) / 2, b - a, False)
        for a, b in zip(left[bare].tolist(), right[bare].tolist(), strict=True)
    ]


def _weakest(dividers: list[Divider], spans: _Spans, by_order: Floats) -> int | None:
    """The index of the next divider to drop, or None.

    Valleys go first: those with an empty column beside them, and those that fail the tests at the top of this
    module. Then a rule with an empty column beside it goes.
    """
    if not dividers:
        return None
    x, width, ruled = (np.array(values) for values in zip(*dividers, strict=True))
    first, last = x.searchsorted(spans.x0), x.searchsorted(spans.x1)
    columns = len(x) + 1
    opened = np.bincount(first, spans.weight, columns) - np.bincount(last, spans.weight, columns)
    crossing = opened.cumsum()[:-1].round(2)
    neighbours = (spans.row[1:] == spans.row[:-1]) & (first[1:] == last[:-1] + 1) & ~spans.goes_on[1:]
    parted = np.bincount(last[:-1][neighbours], minlength=columns)[:-1]
    filled = np.bincount(first[first == last], minlength=columns)
    fewer = np.minimum(filled[:-1], filled[1:])
    # Debits and credits are never in one row, and are two columns all the same.
    figures = np.bincount(first[(first == last) & spans.is_figure], minlength=columns)
    are_figures = (np.minimum(figures[:-1], figures[1:]) > 1) & (crossing == 0)
    weak = ~ruled & (((parted == 0) & ~are_figures) | (crossing > parted) | (fewer == 0))
    if weak.any():
        between = ~((by_order[0] < x[:, None]) & (x[:, None] < by_order[1])).any(axis=1)
        return int(np.lexsort((width, between, -crossing, parted > 0, ~weak))[0])
    empty = where(fewer == 0)
    return int(empty[crossing[empty].argmax()]) if len(empty) else None
