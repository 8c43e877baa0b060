"""Gather the body's entries into cells, and put a cell that spans rows in the first of those rows.

                Alder     2          North   Alder     2
    North       Bramble   3    ->            Bramble   3
                Cinder    4                  Cinder    4

Rules show how far such a cell reaches. Without rules the draw order shows it, or else the rows beside which
the cell is centred. Here a room is a run of rows that nothing separates in one column.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pdflayout.base.measures import LEVEL, WRAP_STEP
from pdflayout.geometry.tables.draft import Draft, Entry
from pdflayout.geometry.tables.draw_order import DrawOrder
from pdflayout.geometry.tables.links import EntryLink

# The odds from which two lines are one cell although a row starts between them. It is about 90%, since a
# wrong link takes a row's label away.
LINKS_ROWS = 2.2


@dataclass(slots=True)
class DraftCell:
    entries: list[Entry]
    row: int
    last_row: int

    @property
    def middle(self) -> float:
        return (self.entries[0].phrase.baseline + self.entries[-1].phrase.baseline) / 2


def body_cells(
    draft: Draft, rows: list[range], links: Sequence[EntryLink], order: DrawOrder
) -> list[DraftCell]:
    row_of = {line: number for number, lines in enumerate(rows) for line in lines}
    linked = {
        lower.key
        for upper, lower, odds in links
        if odds > LINKS_ROWS and upper.line in row_of and upper.first == lower.first
    }
    columns: list[list[DraftCell]] = [[] for _ in draft.columns]
    for line, row in row_of.items():
        for entry in draft.lines[line]:
            stack = columns[entry.first]
            if stack and (stack[-1].last_row == row or entry.key in linked):
                stack[-1].entries.append(entry)
                stack[-1].last_row = row
            else:
                stack.append(DraftCell([entry], row, row))
    # A row that has cells in only one column may be a heading, which ends the rooms of all columns.
    filled = ({entry.first for line in lines for entry in draft.lines[line]} for lines in rows)
    headings = [] if draft.in_grid else [row for row, some in enumerate(filled) if len(some) == 1]
    for column, cells in enumerate(columns):
        if not cells or (len(cells) == len(rows) and not draft.in_grid):
            continue
        moved_by_order = _move_to_where_drawn(cells, columns[:column], row_of, order)
        # Labels may stand beside the grid of their figures.
        is_in_grid = draft.in_grid and any(column in ruled for ruled in draft.ruled)
        for room in _rooms(draft, rows, column, headings):
            inside = [cell for cell in cells if cell.row in room]
            if is_in_grid and all(draft.ruled[rows[row].start] for row in room[1:]):
                _merge_over_room(inside, room)
            elif 0 < len(inside) < len(room):
                _spread_if_centred(inside, room, draft, rows, moved_by_order)
    return [cell for cells in columns for cell in cells]


def _rooms(draft: Draft, rows: list[range], column: int, headings: list[int]) -> list[range]:
    """The runs of two or more rows that no rule, shading or heading separates in a column."""
    ruled = [row for row, lines in enumerate(rows) if column in draft.parted[lines.start]]
    edges = sorted({0, len(rows), *ruled, *headings, *(row + 1 for row in headings)})
    return [range(start, stop) for start, stop in pairwise(edges) if stop - start > 1]


def _merge_over_room(cells: list[DraftCell], room: range) -> None:
    """Make a room's cells one that spans it, unless they have several figures or a gap between lines."""
    entries = [entry for cell in cells for entry in cell.entries]
    steps = ((b.phrase.baseline - a.phrase.baseline) / b.phrase.size for a, b in pairwise(entries))
    if sum(entry.is_value for entry in entries) <= 1 and all(step < WRAP_STEP for step in steps):
        for cell in cells:
            cell.row, cell.last_row = room[0], room[-1]


def _spread_if_centred(
    cells: list[DraftCell], room: range, draft: Draft, rows: list[range], moved_by_order: bool
) -> None:
    """Widen the cells of a room over its empty rows, if they are centred beside them."""
    column = cells[0].entries[0].first
    heights = {row: _heights(draft, rows[row], column) for row in room}
    tiles = _tiles(cells, room, heights, LEVEL * draft.rows[0].size)
    if moved_by_order:
        is_sure = [tile.start for tile in tiles] == [cell.row for cell in cells]
    else:
        # A figure on the line of a row may well be that row's alone, and must not move to another.
        is_between = any(len(draft.lines[cell.entries[0].line]) == 1 for cell in cells)
        is_label = column == 0 and (len(cells) > 1 or len(room) < len(rows))
        is_sure = is_between or (is_label and all(len(tile) > 1 for tile in tiles))
    for cell, tile in zip(cells, tiles, strict=False) if is_sure else ():
        cell.row, cell.last_row = tile[0], tile[-1]


def _heights(draft: Draft, lines: range, column: int) -> tuple[float, float]:
    """The first and last baseline of a row's lines that have an entry right of `column`, or else of all."""
    chosen = [line for line in lines if draft.lines[line][-1].first > column] or lines
    return draft.rows[chosen[0]].baseline, draft.rows[chosen[-1]].baseline


def _tiles(
    cells: list[DraftCell], room: range, heights: dict[int, tuple[float, float]], slack: float
) -> list[range]:
    """Split a room into a run of rows for each cell, with the cell centred beside it. Empty on failure."""
    tiles, start = [], room.start
    for cell, limit in zip(cells, [*(cell.row for cell in cells[1:]), room.stop], strict=True):
        ends = range(max(cell.last_row, start), max(limit, cell.last_row + 1))
        top = heights[start][0]
        misses = [(abs((top + heights[end][1]) / 2 - cell.middle), end) for end in ends if end in room]
        if start > cell.row or not misses or min(misses)[0] > slack:
            return []
        tiles.append(range(start, min(misses)[1] + 1))
        start = tiles[-1].stop
        if start not in room and cell is not cells[-1]:
            return []
    return tiles if start == room.stop else []


def _move_to_where_drawn(
    cells: list[DraftCell], at_left: list[list[DraftCell]], row_of: dict[int, int], order: DrawOrder
) -> bool:
    """Move each cell's start up to the row with which it is drawn, if that is free. True if any moved."""
    moved, free = False, 0  # `free` is the first row under the cells so far.
    for cell in cells:
        row = _row_by_order(cell, row_of, order) if free < cell.row else -1
        if free <= row < cell.row and not _is_drawn_past(row, cell, at_left):
            moved, cell.row = True, row
        free = cell.last_row + 1
    return moved


def _is_drawn_past(row: int, cell: DraftCell, at_left: list[list[DraftCell]]) -> bool:
    """Whether a column further left has a cell in `row` and a lower one that is drawn before `cell`.

    Those rows are then drawn column by column, so what is drawn next says nothing about the cell's row.
    """
    order = cell.entries[0].phrase.order
    return any(
        upper.row == row < lower.row and lower.entries[0].phrase.order < order
        for column in at_left
        for upper, lower in pairwise(column)
    )


def _row_by_order(cell: DraftCell, row_of: dict[int, int], order: DrawOrder) -> int:
    """The row that a cell is in, to judge by the entries drawn just before and after it, or -1."""
    first, after = cell.entries[0], order.following.get(cell.entries[-1].key)
    if after is None or after.line not in row_of:
        return -1
    if after.first > first.last:
        return row_of[after.line]
    # A row's last cell is drawn between its neighbour and the next row, even if it stands beside that row.
    before = order.preceding.get(first.key)
    if before is None or before.last + 1 != first.first or after.line > first.line:
        return -1
    return row_of[before.line] if row_of.get(before.line) == row_of[after.line] - 1 else -1
