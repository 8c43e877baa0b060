"""Find the dividers between the columns of a table.

Every upright rule with text on both sides is one. For the rest, count the phrases that cover each x. The
valleys of that count divide the columns, even where a header spans them:

                 Sold in the year
    Barley     1,200    35      7
    Oats         980   410     12
    222211     11333111233111  23      phrases
            ^        ^       ^         dividers

A valley is dropped if more phrases cross it than stand on its two sides, or if no row uses both sides.
Valleys are MuPDF's idea; the test for dropping them is ours.
"""

from bisect import bisect
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import columns_of, where, with_first
from pdflayout.base.content import Floats, Indices, Mask
from pdflayout.base.evidence import MANY, MOSTLY
from pdflayout.base.limits import MAX_LISTED
from pdflayout.base.measures import LETTER_WIDTH, LOOSE_SPACE, OVERHANG, STAGGERED
from pdflayout.geometry.lines.phrases import MARKER_GAP
from pdflayout.geometry.model import Phrase, Row
from pdflayout.text.leaders import DOTS, ends_in_leader
from pdflayout.text.markers import is_marker
from pdflayout.text.numbers import is_value

# In ems.
DOUBLE_RULE = 0.5  # upright rules this close are one divider

LONE_WEIGHT = 0.4  # a run of lone phrases is often a heading or a note, and says less about the columns
STRETCHED_LINES = 3  # of a justified cell, at most, for each that is whole


class Divider(NamedTuple):
    x: float
    width: float  # of its valley
    ruled: bool


class _Spans(NamedTuple):
    row: Indices
    x0: Floats
    x1: Floats
    weight: Floats
    continues: Mask  # it reads like the rest of a sentence


def core(phrase: Phrase) -> tuple[float, float]:
    """The part of a phrase's width that decides which columns it is in."""
    x1 = _leader_start(phrase) if ends_in_leader(phrase.text) else phrase.x1
    inset = min(OVERHANG * phrase.size, (x1 - phrase.x0) / 3)
    return phrase.x0 + inset, x1 - inset


def _leader_start(phrase: Phrase) -> float:
    word = next((word for word in reversed(phrase.words) if word.text.strip(DOTS)), phrase.words[0])
    letters = len(word.text.rstrip(DOTS))
    return min(word.x1, word.x0 + (letters + 1) * (word.pitch or LETTER_WIDTH * word.size))


def column_spans(row: Row, dividers: Sequence[float]) -> list[tuple[int, int]]:
    """The first and last column of each phrase. One that only juts into a neighbour's column keeps out."""
    spans = [(bisect(dividers, x0), bisect(dividers, x1)) for x0, x1 in map(core, row.phrases)]
    for number in range(1, len(spans)):
        (first, last), (start, stop) = spans[number - 1], spans[number]
        if last == start and first < last:
            spans[number - 1] = first, last - 1
        elif last == start and start < stop:
            spans[number] = start + 1, stop
    return spans


def find_dividers(rows: Sequence[Row], verticals: Floats, in_grid: bool) -> list[Divider]:
    numbers = [
        (number, *core(phrase), 1.0 if len(band) > 1 else LONE_WEIGHT / len(run), phrase.text[0].islower())
        for run in (list(own) for _, own in groupby(enumerate(_bands(rows)), lambda pair: len(pair[1]) > 1))
        for number, band in run
        for phrase in band
    ]
    row, x0, x1, weight, lower = columns_of(numbers)
    spans = _Spans(row.astype(np.intp), x0, x1, weight, lower > 0)
    rules = np.sort(verticals[:, 0])
    rules = rules[with_first(rules[1:] - rules[:-1] > DOUBLE_RULE * rows[0].size)[: len(rules)]]
    valleys = _valleys(spans, rules)
    if in_grid and len(rules):
        valleys = [valley for valley in valleys if not _is_space(valley, rows)]
    dividers = sorted([*valleys, *(Divider(x, 0.0, True) for x in rules.tolist())])
    if len(dividers) > MAX_LISTED:
        return []
    by_order = _columns_by_order(rows)
    while (weakest := _weakest(dividers, spans, by_order, in_grid)) is not None:
        del dividers[weakest]
    return _without_bullet_columns(dividers, rows)


def _without_bullet_columns(dividers: list[Divider], rows: Sequence[Row]) -> list[Divider]:
    """A column that has nothing but one sign, just before words, holds the bullets of the next."""
    xs = [divider.x for divider in dividers]
    bullets = {
        bisect(xs, sign.x0): sign.text
        for row in rows
        for sign, item in pairwise(row.phrases)
        if len(sign.text) == 1 and item.x0 - sign.x1 < MARKER_GAP * sign.size / 2 and _opens_item(sign, item)
    }
    for phrase in (phrase for row in rows for phrase in row.phrases) if bullets else ():
        first, last = (bisect(xs, x) for x in core(phrase))
        if first == last and bullets.get(first) != phrase.text:
            bullets.pop(first, None)
    return [divider for column, divider in enumerate(dividers) if divider.ruled or column not in bullets]


def _opens_item(sign: Phrase, item: Phrase) -> bool:
    return is_marker(sign.text) and item.text[:3].isalpha()


def _bands(rows: Sequence[Row]) -> list[Sequence[Phrase]]:
    """Each row's phrases, with those of a row that is only half a line lower and clear of them."""
    bands: list[Sequence[Phrase]] = []
    is_open = False
    for above, row in zip([rows[0], *rows], rows, strict=False):
        is_beside = is_open and row.baseline - above.baseline < STAGGERED * row.size
        both = sorted([*above.phrases, *row.phrases], key=lambda phrase: phrase.x0) if is_beside else []
        is_open = not both or any(left.x1 > right.x0 for left, right in pairwise(both))
        bands[len(bands) - (not is_open) :] = [row.phrases if is_open else both]
    return bands


def _columns_by_order(rows: Sequence[Row]) -> Floats:
    """The start and end of each column, were the nth phrase of each of the fullest rows in the nth."""
    most = max(len(row.phrases) for row in rows)
    edges = np.array([[phrase[1:3] for phrase in row.phrases] for row in rows if len(row.phrases) == most])
    return np.array([edges[:, :, 0].min(axis=0), edges[:, :, 1].max(axis=0)])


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


def _is_space(valley: Divider, rows: Sequence[Row]) -> bool:
    """Where rules part the other columns, a narrow gap between words only recurs in cells that are alike."""
    if valley.width > (LOOSE_SPACE + 2 * OVERHANG) * rows[0].size:
        return False
    pairs = [(a, b) for row in rows for a, b in pairwise(row.phrases) if a.x1 < valley.x < b.x0]
    return bool(pairs) and all(b.x0 - a.x1 < LOOSE_SPACE * a.size and not is_value(b.text) for a, b in pairs)


def _weakest(dividers: list[Divider], spans: _Spans, by_order: Floats, in_grid: bool) -> int | None:
    """The divider that most deserves to be dropped, if any does."""
    if not dividers:
        return None
    x, width, ruled = (np.array(values) for values in zip(*dividers, strict=True))
    first, last = x.searchsorted(spans.x0), x.searchsorted(spans.x1)
    columns = len(x) + 1
    opened = np.bincount(first, spans.weight, columns) - np.bincount(last, spans.weight, columns)
    crossing = opened.cumsum()[:-1].round(2)
    neighbours = (spans.row[1:] == spans.row[:-1]) & (first[1:] == last[:-1] + 1)
    parted = np.bincount(last[:-1][neighbours], minlength=columns)[:-1]
    # Where other lines cross, such a gap may be only the stretched space of a justified cell.
    stretched = np.bincount(last[:-1][neighbours & spans.continues[1:]], minlength=columns)[:-1]
    parted -= stretched * (crossing > stretched / STRETCHED_LINES)
    filled = np.bincount(first[first == last], minlength=columns)
    fewer = np.minimum(filled[:-1], filled[1:])
    # One gap against one crossing is chance, unless the two are just names of empty columns under a third.
    is_tie = (crossing == 1) & (parted == 1) & (fewer <= 2) & (filled[:-1] + filled[1:] > 2)
    weak = ~ruled & ((parted == 0) | (crossing > parted) | (fewer == 0) | is_tie)
    if in_grid and ruled.any():  # where other dividers have rules, one without needs more support
        weak |= ~ruled & ((parted < np.maximum(3, MOSTLY * fewer)) | (crossing > MANY * parted))
    if weak.any():
        between = ~((by_order[0] < x[:, None]) & (x[:, None] < by_order[1])).any(axis=1)
        return int(np.lexsort((width, between, -crossing, parted > 0, ~weak))[0])
    empty = where(fewer == 0)
    return int(empty[crossing[empty].argmax()]) if len(empty) else None
