"""Gather the phrases of one region into rows."""

import math
from collections.abc import Iterable, Sequence
from operator import attrgetter

from pdflayout.base.measures import SAME_ROW, TOUCHING
from pdflayout.geometry.lines.phrases import phrase_of
from pdflayout.geometry.model import Lines, Phrase, Row, WordBox

OVERFLOW = 1.0  # Level phrases may overlap in one row if their starts are so many ems apart, as cells do.
# Where two sizes meet, the larger counts for at most this many times the smaller. A note's raised mark is
# about that much smaller than its text, and belongs in its row.
SIZE_RATIO = 1.7

_BY_BASELINE, _BY_START = attrgetter("baseline", "x0"), attrgetter("x0")
_new = tuple.__new__  # makes a named tuple without a call to Python


def find_rows(phrases: Iterable[Phrase]) -> list[Row]:
    groups: list[list[Phrase]] = []
    reach = -math.inf  # the lowest baseline that the latest row could take
    for phrase in sorted(phrases, key=_BY_BASELINE):
        if phrase.baseline <= reach and _fits(phrase, groups[-1]):
            groups[-1].append(phrase)
        else:
            groups.append([phrase])
            reach = phrase.baseline + phrase.size
    return list(map(row_of, groups))


def row_of(phrases: Sequence[Phrase]) -> Row:
    """The row that the phrases make. It has the baseline and size of the widest."""
    if len(phrases) == 1:
        only = phrases[0]
        return _new(Row, ((only,), only.x0, only.x1, only.baseline, only.size))
    ordered = tuple(sorted(phrases, key=_BY_START))
    widest, x1 = ordered[0], ordered[0].x1
    for phrase in ordered:
        if phrase.x1 - phrase.x0 > widest.x1 - widest.x0:
            widest = phrase
        if phrase.x1 > x1:
            x1 = phrase.x1
    return _new(Row, (ordered, ordered[0].x0, x1, widest.baseline, widest.size))


def lines_of(rows: Sequence[Row]) -> Lines:
    _, x0, x1, _, _ = zip(*rows, strict=True)
    return Lines(tuple(rows), (min(x0), rows[0].box[1], max(x1), rows[-1].box[3]))


def as_one_line(words: Sequence[WordBox]) -> Lines:
    """Words that stand one below the other, such as line numbers, as a region of a single phrase."""
    return lines_of([row_of([phrase_of(words)])])


def _fits(phrase: Phrase, row: list[Phrase]) -> bool:
    """Whether a phrase is level with a row, and lies over none of its phrases."""
    first, size = row[0], phrase.size
    step = phrase.baseline - first.baseline
    smaller, larger = (size, first.size) if size < first.size else (first.size, size)
    if step > SAME_ROW * larger or step > SAME_ROW * (SIZE_RATIO * smaller):
        return False
    if step < TOUCHING * size / 2 and phrase.x0 >= row[-1].x0 + OVERFLOW * size:
        return True
    slack = TOUCHING * size
    return not any(other.x0 + slack < phrase.x1 and phrase.x0 + slack < other.x1 for other in row)
