"""Decide which printed lines of a table's body make up one row of cells.

A reading cuts the lines into rows. It gains the odds of every link that it leaves inside a row, so the best
one is found by dynamic programming. Tables mark their rows in one of a few ways: by rules, by gaps or by a
label. There is a reading that leans to each way, and of those the most regular wins.
"""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pdflayout.base.evidence import CERTAIN, FAIR, STRONG, WEAK
from pdflayout.base.measures import LEVEL, MAX_CELL_LINES, STAGGERED
from pdflayout.geometry.tables.draft import Draft
from pdflayout.geometry.tables.links import ROOMIER, Habits, Link

HOPELESS = -2 * CERTAIN  # a row that has lost this much is not made longer, which keeps the work linear
MAX_ROW_LINES = 120  # a page of small print


class _Body(NamedTuple):
    draft: Draft
    first: int  # line
    links_from: dict[int, list[Link]]  # by the upper line
    joins: dict[int, float]  # for each line, the odds besides links that it is in the row of the one above


class _Cue(NamedTuple):
    """A way of marking rows."""

    lines: set[int]  # that have the mark
    weight: float


def row_starts(
    draft: Draft, header: int, links: Sequence[Link], habits: Habits
) -> tuple[list[int], list[int]]:
    """The lines after the header at which a row of cells starts, and those at which that is a close call."""
    later = range(header + 1, len(draft.lines))
    links_from: dict[int, list[Link]] = {line: [] for line in range(header, len(draft.lines))}
    is_ruled_throughout = _is_ruled_throughout(draft, later, habits)
    joins = {line: _join_odds(draft, line, habits, is_ruled_throughout) for line in later}
    details = {line for line in later if _is_detail(draft, line, habits, is_ruled_throughout)}
    joins.update((line, max(joins[line], STRONG)) for line in details)
    for link in links:
        if link.lower.line not in details:
            links_from[link.upper.line].append(link)
    body = _Body(draft, header, links_from, joins)
    cues = [
        _Cue({line for line in later if draft.parted[line]}, FAIR),
        _Cue({line for line in later if habits.is_wide(draft.step_to(line))}, WEAK),
        _Cue({line for line in later if draft.lines[line][0].first == 0}, WEAK / 2),
    ]
    cues = [cue for cue in cues if 0 < len(cue.lines) < len(later)]
    readings = [_best_reading(body, None), *(_best_reading(body, cue) for cue in cues)]
    starts = max(readings, key=lambda reading: reading[0] + _regularity(reading[1], later, cues))[1]
    return starts, _close_calls(body, starts)


def _close_calls(body: _Body, starts: list[int]) -> list[int]:
    """The lines at which the evidence nearby hardly favours what was chosen."""
    odds = dict(body.joins)
    for links in body.links_from.values():
        for upper, lower, own in links:
            if bisect(starts, lower.line - 1) == bisect(starts, upper.line):
                odds[lower.line] += own
    cut = set(starts)
    return [line for line, own in odds.items() if (-own if line in cut else own) <= 0]


def _is_ruled_throughout(draft: Draft, lines: range, habits: Habits) -> bool:
    """Whether rules seem to part all rows: few bands have two lines of figures, and a grid's none."""
    rules = [line for line in lines if draft.ruled[line]]
    records = Counter(bisect(rules, line) for line in [lines.start - 1, *habits.figured])
    crowded = sum(count > 1 for count in records.values())
    if draft.in_grid:
        return 2 * crowded <= len(rules) and (len(rules) > 1 or len(rules) * 2 * MAX_CELL_LINES > len(lines))
    if not habits.figured:
        return False
    return not crowded and len(records) >= len(rules) > 2


def _is_detail(draft: Draft, number: int, habits: Habits, is_ruled_throughout: bool) -> bool:
    """Whether a line is a further paragraph of an item's description, which wrapping says nothing about."""
    entry, *others = draft.lines[number]
    if others or not entry.first or entry.is_value or entry.is_bold or draft.parted[number]:
        return False
    return bool(habits.figured) and (is_ruled_throughout or draft.step_to(number) * ROOMIER < habits.row_step)


def _join_odds(draft: Draft, number: int, habits: Habits, is_ruled_throughout: bool) -> float:
    if draft.ruled[number]:
        return -CERTAIN
    line, step = draft.lines[number], draft.step_to(number)
    figured = (
        {entry.first for entry in draft.lines[min(habits.figured)] if entry.is_value}
        if habits.figured
        else ()
    )
    is_text = not any(
        entry.is_value and (len(line) > 1 or entry.first in figured or not figured) for entry in line
    )
    is_remainder = is_text and line[0].first > 0 and 2 * len(line) <= len(draft.columns)
    # Among rows of figures, a line of words that has none is more likely an item's details than a row.
    is_detail = is_text and len(line) == 1 and bool(habits.figured) and not habits.is_wide(step)
    # A statement may give an entry's date on its first line and its amounts on its last.
    above = {entry.first for entry in draft.lines[number - 1] if not entry.is_value}
    completes = len(above) == len(draft.lines[number - 1]) and 0 < line[0].first in above and not is_text
    return (
        STRONG * (completes and not habits.is_wide(step) and not draft.in_grid)
        + (FAIR + WEAK) * (step < STAGGERED)
        + FAIR * is_remainder
        + FAIR * (is_remainder and len(line) == 1 and not habits.figured and not habits.is_wide(step))
        + (FAIR + WEAK) * (is_detail and (is_remainder or step * ROOMIER**2 < habits.row_step))
        + STRONG * is_ruled_throughout
        - FAIR * bool(draft.parted[number])
        - WEAK * (len(line) == len(draft.columns) and not habits.capitals)
        - WEAK / 2
    )


def _best_reading(body: _Body, cue: _Cue | None) -> tuple[float, list[int]]:
    """The evidence for the best starts, and those. A cue sways the choice, but is not in the evidence."""
    leaning = {line: 0.0 if cue is None else -FAIR if line in cue.lines else FAIR for line in body.joins}
    best = {body.first: (0.0, body.first)}  # for the lines up to each: their score, and the last start
    for stop in range(body.first + 1, len(body.draft.lines) + 1):
        best[stop] = best[stop - 1][0], stop - 1
        gain = 0.0
        for start in range(stop - 2, max(body.first, stop - MAX_ROW_LINES) - 1, -1):
            gain += body.joins[start + 1] + leaning[start + 1]
            gain += sum(link.odds for link in body.links_from[start] if link.lower.line < stop)
            if gain < HOPELESS:
                break
            if best[start][0] + gain > best[stop][0]:
                score = best[start][0] + gain - _unevenness(body.draft, start, stop)
                best[stop] = max(best[stop], (score, start))
    starts = [len(body.draft.lines)]
    while starts[-1] > body.first:
        starts.append(best[starts[-1]][1])
    swayed = sum(leaning[line] for line in leaning.keys() - starts)
    return best[starts[0]][0] - swayed, starts[:0:-1]


def _unevenness(draft: Draft, start: int, stop: int) -> float:
    """What speaks against a row whose cells do not all stand at its top, its middle or its foot."""
    extents: dict[int, tuple[float, float]] = {}
    for number in range(start, stop):
        y = draft.rows[number].baseline
        for entry in draft.lines[number]:
            extents[entry.first] = extents.get(entry.first, (y, y))[0], y
    top, foot, slack = (
        draft.rows[start].baseline,
        draft.rows[stop - 1].baseline,
        LEVEL * draft.rows[start].size,
    )
    misses = [
        (own_top - top > slack, abs(own_top + own_foot - top - foot) > 2 * slack, foot - own_foot > slack)
        for own_top, own_foot in extents.values()
    ]
    return FAIR * any(map(all, misses)) + WEAK * all(map(any, zip(*misses, strict=True)))


def _regularity(starts: list[int], lines: range, cues: list[_Cue]) -> float:
    """The logarithm of the chance of the marks, given which lines start a row. It is 0 if they agree."""
    cut, total = set(starts), 0.0
    for cue in cues:
        counts = Counter((line in cut, line in cue.lines) for line in lines)
        for (is_start, is_marked), count in counts.items():
            total += cue.weight * count * math.log(count / (count + counts[is_start, not is_marked]))
    return total


def row_ranges(starts: list[int], lines: int) -> list[range]:
    return [range(start, stop) for start, stop in pairwise([*starts, lines])]
