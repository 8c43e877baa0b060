"""Widen a grid's entries to fill their rooms. A room is the columns between two walls (upright rules)."""

from bisect import bisect
from collections import Counter
from itertools import pairwise

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.measures import LOOSE_SPACE
from pdflayout.geometry.model import middle_of
from pdflayout.geometry.tables.dividers import DOUBLE_RULE
from pdflayout.geometry.tables.draft import Draft, Entry

NEARBY_LINES = 3  # to either side, which reaches the first line of most wrapped cells


def with_rooms_filled(draft: Draft, header: int) -> Draft:
    """A grid's draft, with close texts in one room joined, and lone body entries widened to their rooms."""
    x, top, _, bottom = draft.rules.vertical.T
    y = np.array([middle_of(row) for row in draft.rows])[:, None]
    near = np.abs(x[:, None] - [divider.x for divider in draft.dividers]) <= DOUBLE_RULE * draft.rows[0].size
    walled = ((top < y) & (y < bottom)).astype(float) @ near > 0
    walled[:, ~near.any(axis=0)] = True
    # Rules that only the header has say nothing about the body.
    walled[header:, ~walled[header:].any(axis=0)] = True
    lines = draft.lines.copy()
    for number in where(~walled.all(axis=1)).tolist():
        walls = (where(walled[number]) + 1).tolist()
        line = _with_parts_joined(lines[number], walls)
        lines[number] = line if number < header else _fill_rooms(line, walls, draft)
    return draft._replace(lines=lines)


def _fill_rooms(line: list[Entry], walls: list[int], draft: Draft) -> list[Entry]:
    """Widen each entry that is alone in its room. `walls` has the index of the column after each wall."""
    edges = [0, *walls, len(draft.columns)]
    rooms = [(bisect(walls, entry.first), bisect(walls, entry.last)) for entry in line]
    crowd = Counter(room for first, last in rooms for room in {first, last})
    return [
        entry.over(edges[first], edges[last + 1] - 1)
        if crowd[first] == crowd[last] == 1 and not _keeps_its_column(entry, edges[first], draft)
        else entry
        for entry, (first, last) in zip(line, rooms, strict=True)
    ]


def _with_parts_joined(line: list[Entry], walls: list[int]) -> list[Entry]:
    """The line with texts joined that are a space apart in one room, whatever columns other rows have."""
    joined = line[:1]
    for entry in line[1:]:
        before = joined[-1]
        is_near = entry.phrase.x0 - before.phrase.x1 < LOOSE_SPACE * entry.phrase.size
        is_text = not (before.is_value or entry.is_value)
        if bisect(walls, before.first) == bisect(walls, entry.last) and is_text and is_near:
            joined[-1] = before.followed_by(entry)
        else:
            joined.append(entry)
    return joined


def _keeps_its_column(entry: Entry, room_start: int, draft: Draft) -> bool:
    """Whether an entry is flush with a cell of a nearby line, and that cell is not first in the room.

    Such an entry is not widened. It may be a name beside a table's empty corner, or a total or a wrapped line
    below the end of the rules.
    """
    near = draft.lines[max(entry.line - NEARBY_LINES, 0) : entry.line + NEARBY_LINES + 1]
    return room_start < entry.first and any(
        before.first >= room_start and entry.is_flush_with(other)
        for line in near
        for before, other in pairwise(line)
    )
