"""Gather the body's entries into cells, and give a cell that spans rows its first one.

                Alder     2          North   Alder     2
    North       Bramble   3    ->            Bramble   3
                Cinder    4                  Cinder    4

Rules show how far such a cell reaches. Without them the order of drawing does, or else its being centred.
"""

from collections.abc import Iterator, Sequence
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
            own = columns[entry.first]
            if own and (own[-1].last_row == row or entry.key in linked):
                own[-1].entries.append(entry)
                own[-1].last_row = row
            else:
                own.append(DraftCell([entry], row, row))
    for column, cells in enumerate(columns):
        is_placed = _move_to_where_drawn(cells, row_of, order)
        # Labels may stand beside the grid of their figures.
        is_in_grid = draft.in_grid and any(column in ruled for ruled in draft.ruled)
        for room in _rooms(draft, rows, column) if draft.in_grid or len(cells) < len(rows) else ():
            inside = [cell for cell in cells if cell.row in room]
            if is_in_grid and all(draft.ruled[rows[row].start] for row in room[1:]):
                _fill(inside, room)
            elif 0 < len(inside) < len(room):
                _spread(inside, room, draft, rows, is_placed)
    return [cell for cells in columns for cell in cells]


def _rooms(draft: Draft, rows: list[range], column: int) -> Iterator[range]:
    """The runs of rows that nothing parts in a column: no rule, and no heading across the table."""
    edges = {0, len(rows)}
    for number, lines in enumerate(rows):
        if column in draft.parted[lines.start]:
            edges.add(number)
        if len({entry.first for line in lines for entry in draft.lines[line]}) == 1 and not draft.in_grid:
            edges.update((number, number + 1))
    return (range(start, stop) for start, stop in pairwise(sorted(edges)) if stop - start > 1)


def _fill(cells: list[DraftCell], room: range) -> None:
    """Make one cell of what stands in a room of a grid, where rules part the other columns."""
    entries = [entry for cell in cells for entry in cell.entries]
    steps = ((b.phrase.baseline - a.phrase.baseline) / b.phrase.size for a, b in pairwise(entries))
    if sum(entry.is_value for entry in entries) <= 1 and all(step < WRAP_STEP for step in steps):
        for cell in cells:
            cell.row, cell.last_row = room[0], room[-1]


def _spread(cells: list[DraftCell], room: range, draft: Draft, rows: list[range], is_placed: bool) -> None:
    """Widen the cells of a room over its empty rows, if they are centred beside them."""
    column = cells[0].entries[0].first
    heights = {row: _heights(draft, rows[row], column) for row in room}
    tiles = _tiles(cells, room, heights, LEVEL * draft.rows[0].size)
    if is_placed:
        is_sure = [tile.start for tile in tiles] == [cell.row for cell in cells]
    else:
        # A figure on the line of a row may well be that row's alone, and must not move to another.
        is_between = any(len(draft.lines[cell.entries[0].line]) == 1 for cell in cells)
        is_label = column == 0 and (len(cells) > 1 or len(room) < len(rows))
        is_sure = is_between or (is_label and all(len(tile) > 1 for tile in tiles))
    for cell, tile in zip(cells, tiles, strict=False) if is_sure else ():
        cell.row, cell.last_row = tile[0], tile[-1]


def _heights(draft: Draft, lines: range, column: int) -> tuple[float, float]:
    """The first and last baselines of a row's cells to the right of a column, or else of all."""
    own = [line for line in lines if draft.lines[line][-1].first > column] or lines
    return draft.rows[own[0]].baseline, draft.rows[own[-1]].baseline


def _tiles(
    cells: list[DraftCell], room: range, heights: dict[int, tuple[float, float]], slack: float
) -> list[range]:
    """Runs of rows that fill the room, one for each cell and centred beside it; or none if there are none."""
    tiles, start = [], room.start
    for cell, limit in zip(cells, [*(cell.row for cell in cells[1:]), room.stop], strict=True):
        ends = range(max(cell.last_row, start), max(limit, cell.last_row + 1))
        misses = [
            (abs((heights[start][0] + heights[end][1]) / 2 - cell.middle), end) for end in ends if end in room
        ]
        if start > cell.row or not misses or min(misses)[0] > slack:
            return []
        tiles.append(range(start, min(misses)[1] + 1))
        start = tiles[-1].stop
        if start not in room and cell is not cells[-1]:
            return []
    return tiles if start == room.stop else []


def _move_to_where_drawn(cells: list[DraftCell], row_of: dict[int, int], order: DrawOrder) -> bool:
    """Start each cell in the row among whose cells it is drawn. Returns whether any moved."""
    moved, free = False, 0  # the first row that the cells above leave
    for cell in cells:
        if free <= (row := _row_by_order(cell, row_of, order)) < cell.row:
            moved, cell.row = True, row
        free = cell.last_row + 1
    return moved


def _row_by_order(cell: DraftCell, row_of: dict[int, int], order: DrawOrder) -> int:
    """The row that the cells drawn around it show it to be in, or -1."""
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
