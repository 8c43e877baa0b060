"""Find the columns of a table.

Count the phrases that cover each x. The valleys of that count divide the columns, even where a header
spans them:

                 Sold in the year
    Barley     1,200    35      7
    Oats         980   410     12
    2222 1 0 0 1 3333 1 2333 1 1 33      covered
            ^         ^       ^          dividers

A valley is dropped if more phrases cross it than stand on its two sides, or if no row uses both sides.
The idea of valleys is MuPDF's.
"""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pdflayout.content import Floats, Indices
from pdflayout.geometry.model import Phrase, Row, Word
from pdflayout.geometry.phrases import phrase_of
from pdflayout.geometry.rows import row_of
from pdflayout.geometry.tables.content import CURRENCY, is_value, without_leaders

# In ems.
RULE_SLACK = 0.2  # text may touch or overhang a rule by this much
CELL_SPACE = 0.36  # a gap at a divider that is wider than an ordinary space parts two cells
JOIN_GAP = 2.0  # phrases of one cell that are closer than this are one phrase

RULED_SUPPORT = 0.5  # in a ruled table, the share of rows that a divider without a rule has to part
MAX_DIVIDERS = 400  # more valleys than this are not the columns of any table


class Divider(NamedTuple):
    x: float
    width: float  # of its valley
    ruled: bool


class _Spans(NamedTuple):
    row: Indices
    x0: Floats
    x1: Floats
    weight: Floats


def find_columns(rows: Sequence[Row], uprights: Floats, in_grid: bool) -> tuple[list[Row], list[Divider]]:
    """The dividers, and the rows with their phrases cut and joined to fit them."""
    rows = [_attach_signs(row) for row in rows]
    dividers = _dividers(rows, uprights, in_grid)
    xs = [divider.x for divider in dividers]
    fitted = [_fit(row, xs) for row in rows]
    return fitted, dividers if fitted == rows else _dividers(fitted, uprights, in_grid)


def _dividers(rows: Sequence[Row], uprights: Floats, in_grid: bool) -> list[Divider]:
    # A phrase that is alone in its row is often a heading, and says less about the columns.
    numbers = [
        (number, phrase.x0, phrase.x1, 1.0 if len(row.phrases) > 1 else 0.4)
        for number, row in enumerate(rows)
        for phrase in row.phrases
    ]
    row, x0, x1, weight = np.array(numbers).T
    spans = _Spans(row.astype(np.intp), x0, np.maximum(x1, x0 + 0.01 * rows[0].size), weight)
    dividers = _valleys(spans, np.sort(uprights[:, 0]), RULE_SLACK * rows[0].size)
    if len(dividers) > MAX_DIVIDERS:
        return []
    while (weakest := _weakest(dividers, spans, in_grid)) is not None:
        del dividers[weakest]
    return dividers


def _valleys(spans: _Spans, rules: Floats, slack: float) -> list[Divider]:
    edges = np.concatenate([spans.x0, spans.x1])
    order = edges.argsort(kind="stable")
    opens = order < len(spans.x0)
    bottoms = np.flatnonzero(~opens[:-1] & opens[1:])
    left, right = edges[order[bottoms]], edges[order[bottoms + 1]]
    first, stop = rules.searchsorted(left - slack), rules.searchsorted(right + slack)
    x = (left + right) / 2
    ruled = first < stop
    x[ruled] = np.clip(
        rules[first[ruled]], (0.99 * left + 0.01 * right)[ruled], (0.01 * left + 0.99 * right)[ruled]
    )
    return list(map(Divider, x.tolist(), (right - left).tolist(), ruled.tolist()))


def _weakest(dividers: list[Divider], spans: _Spans, in_grid: bool) -> int | None:
    """The divider that most deserves to be dropped, if any does."""
    if not dividers:
        return None
    x, width, ruled = (np.array(values) for values in zip(*dividers, strict=True))
    first, last = x.searchsorted(spans.x0), x.searchsorted(spans.x1)
    columns = len(x) + 1
    crossing = (
        np.bincount(first, spans.weight, columns) - np.bincount(last, spans.weight, columns)
    ).cumsum()[:-1]
    neighbours = (spans.row[1:] == spans.row[:-1]) & (first[1:] == last[:-1] + 1)
    parted = np.bincount(last[:-1][neighbours], minlength=columns)[:-1]
    filled = np.bincount(first[first == last], minlength=columns)
    fewer = np.minimum(filled[:-1], filled[1:])
    weak = ((parted == 0) | (crossing > parted + 0.01)) & ~(ruled & (fewer > 0))
    if in_grid and ruled.any():
        weak |= ~ruled & (parted < np.maximum(3, RULED_SUPPORT * np.maximum(filled[:-1], filled[1:])))
    if not weak.any():
        return None
    return int(np.lexsort((width, -np.round(crossing, 2), ruled, ~weak))[0])


def _attach_signs(row: Row) -> Row:
    """Join currency signs to the figures after them, and per cent signs and leaders to what precedes."""
    if len(row.phrases) == 1:
        return row
    cells: list[list[Word]] = []
    changed = False
    for phrase in row.phrases:
        words = list(phrase.words)
        before = cells[-1][-1] if cells else None
        if before and before.text in CURRENCY and is_value(words[0].text):
            words.insert(0, cells[-1].pop())
        elif before and _trails(phrase, before):
            words = cells.pop() + words
        changed |= len(words) > len(phrase.words)
        cells.append(words)
    return row_of([phrase_of(words) for words in cells if words]) if changed else row


def _trails(phrase: Phrase, before: Word) -> bool:
    if phrase.text in ("%", ")", ")%"):
        return before.text[-1].isdigit() and phrase.x0 - before.x1 < JOIN_GAP * phrase.size / 2
    return phrase.text[0] == "." and not is_value(before.text) and not without_leaders(phrase.text)


def _fit(row: Row, dividers: list[float]) -> Row:
    cut = [part for phrase in row.phrases for part in _cut(phrase, dividers)]
    joined = cut[:1]
    for phrase in cut[1:]:
        before = joined[-1]
        same_cell = bisect(dividers, before.x1) == bisect(dividers, phrase.x0)
        both_figures = is_value(before.words[-1].text) and is_value(phrase.words[0].text)
        if same_cell and not both_figures and 0 < phrase.x0 - before.x1 < JOIN_GAP * phrase.size:
            joined[-1] = phrase_of(before.words + phrase.words)
        else:
            joined.append(phrase)
    return row if tuple(joined) == row.phrases else row_of(joined)


def _cut(phrase: Phrase, dividers: list[float]) -> list[Phrase]:
    """A phrase as the cells that it runs together, if it does."""
    if bisect(dividers, phrase.x0) == bisect(dividers, phrase.x1):
        return [phrase]
    gaps = [(after.x0 - before.x1) / phrase.size for before, after in pairwise(phrase.words)]
    parts = [[phrase.words[0]]]
    for gap, (before, after) in zip(gaps, pairwise(phrase.words), strict=True):
        across = bisect(dividers, (before.x0 + before.x1) / 2) != bisect(dividers, (after.x0 + after.x1) / 2)
        figures = is_value(after.text) and (is_value(before.text) or before.text.endswith(".."))
        wide = gap > max(CELL_SPACE, 1.5 * before.pitch / before.size) and (
            len(gaps) == 1 or gap > 1.3 * min(gaps)
        )
        if across and (figures or wide):
            parts.append([])
        parts[-1].append(after)
    return [phrase] if len(parts) == 1 else [phrase_of(words) for words in parts]
