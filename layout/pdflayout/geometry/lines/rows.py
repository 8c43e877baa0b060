"""Gather the phrases of one region into rows."""

import math
from collections.abc import Iterable, Sequence
from operator import attrgetter

from pdflayout.base.measures import SAME_ROW, TOUCHING
from pdflayout.geometry.lines.phrases import phrase_of
from pdflayout.geometry.model import Lines, Phrase, Row, WordBox

# In ems.
OVERFLOW = 1.0  # a cell that runs into the next one started at least this far before it

# Where two sizes meet, the larger counts for at most this many times the smaller. A note's raised mark is
# about that much smaller than its text, and belongs in its row.
SIZE_RATIO = 1.7


def find_rows(phrases: Iterable[Phrase]) -> list[Row]:
    groups: list[list[Phrase]] = []
    reach = -math.inf  # the lowest baseline that the latest row could take
    for phrase in sorted(phrases, key=attrgetter("baseline", "x0")):
        if phrase.baseline <= reach and _fits(phrase, groups[-1]):
            groups[-1].append(phrase)
        else:
            groups.append([phrase])
            reach = phrase.baseline + phrase.size
    return list(map(row_of, groups))


def row_of(phrases: Sequence[Phrase]) -> Row:
    if len(phrases) == 1:
        return tuple.__new__(Row, (tuple(phrases), *phrases[0][1:5]))  # as Row(), without a call to Python
    ordered = tuple(sorted(phrases, key=attrgetter("x0")))
    longest = max(ordered, key=lambda phrase: phrase.x1 - phrase.x0)
    return Row(ordered, ordered[0].x0, max(phrase.x1 for phrase in ordered), longest.baseline, longest.size)


def lines_of(rows: Sequence[Row]) -> Lines:
    _, x0, x1, _, _ = zip(*rows, strict=True)
    return Lines(tuple(rows), (min(x0), rows[0].box[1], max(x1), rows[-1].box[3]))


def as_one_line(words: Sequence[WordBox]) -> Lines:
    """Words that stand one below the other, such as line numbers, as a region of a single phrase."""
    return lines_of([row_of([phrase_of(words)])])


def _fits(phrase: Phrase, row: list[Phrase]) -> bool:
    first = row[0]
    step = phrase.baseline - first.baseline
    if step > SAME_ROW * min(max(phrase.size, first.size), SIZE_RATIO * min(phrase.size, first.size)):
        return False
    if step < TOUCHING * phrase.size / 2 and phrase.x0 >= row[-1].x0 + OVERFLOW * phrase.size:
        return True
    slack = TOUCHING * phrase.size
    return not any(other.x0 + slack < phrase.x1 and phrase.x0 + slack < other.x1 for other in row)
