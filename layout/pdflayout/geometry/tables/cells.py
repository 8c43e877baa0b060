"""Make a table of a draft: find its header and its rows, and number its cells."""

from bisect import bisect
from collections import Counter
from itertools import islice, product, takewhile

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.measures import FLUSH, STAGGERED
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.lines.rows import row_of
from pdflayout.geometry.model import GridCell, Row, TableRegion, enclose, middle_of
from pdflayout.geometry.tables.dividers import DOUBLE_RULE
from pdflayout.geometry.tables.draft import Draft, Entry, followed_by
from pdflayout.geometry.tables.drawing import read_drawing
from pdflayout.geometry.tables.header import MAX_HEADER_LINES, header_cells, header_length
from pdflayout.geometry.tables.header_spans import over_its_columns
from pdflayout.geometry.tables.links import find_links
from pdflayout.geometry.tables.row_spans import Cell, body_cells
from pdflayout.geometry.tables.row_starts import row_ranges, row_starts

Place = tuple[int, int]  # a row and a column


def finish_table(draft: Draft) -> TableRegion:
    header = header_length(draft)
    if draft.in_grid:
        draft = draft._replace(lines=_spanned(draft, header))
    drawing = read_drawing(draft)
    head = header_cells(draft, draft.lines[:header], drawing)
    links, habits = find_links(draft, header, drawing)
    starts, close = row_starts(draft, header, links, habits)
    ranges = row_ranges(starts, len(draft.lines))
    if not draft.in_grid:
        draft = _with_headings_spanned(draft, ranges)
    depth = max((cell.row + 1 for cell in head), default=0)
    body = [
        Cell(c.entries, c.row + depth, c.last_row + depth) for c in body_cells(draft, ranges, links, drawing)
    ]
    rows = sorted([*_level_rows(draft), *draft.typed_rules], key=lambda row: row.baseline)
    box = enclose(row.box for row in [*rows, draft.rows[-1]])
    dividers = tuple(divider.x for divider in draft.dividers)
    spans = {
        e.phrase: (e.first, e.last) for cell in head + body for e in cell.entries if 0 < e.first < e.last
    }
    close_rows = tuple(sorted({depth + bisect(starts, line) - 1 for line in close}))
    cells = _numbered(head + body)
    return TableRegion(tuple(rows), box, tuple(draft.columns), dividers, cells, spans, depth, close_rows)


def _with_headings_spanned(draft: Draft, rows: list[range]) -> Draft:
    """The draft, in which a heading that has a row to itself is over all the columns it is centred over."""
    lines = draft.lines.copy()
    for row in rows:
        if len(row) == len(lines[row.start]) == 1:
            lines[row.start] = [over_its_columns(lines[row.start][0], draft)]
    return draft._replace(lines=lines)


def _numbered(cells: list[Cell]) -> tuple[GridCell, ...]:
    """The cells in order, with one in each place, none over another, and no empty row."""
    rows = sorted({cell.row for cell in cells})
    places: dict[Place, Cell] = {}
    for cell in cells:
        if (
            first := places.setdefault((bisect(rows, cell.row) - 1, cell.entries[0].first), cell)
        ) is not cell:
            first.entries += cell.entries
    taken, numbered = set(places), []
    for (row, column), cell in sorted(places.items(), key=lambda item: item[0]):
        far = bisect(rows, cell.last_row) - 1, max(entry.last for entry in cell.entries)
        lines, box = tuple(e.text for e in cell.entries), enclose(e.phrase.box for e in cell.entries)
        numbered.append(GridCell(lines, row, column, *_take_room((row, column), far, taken), box))
    return tuple(numbered)


def _take_room(first: Place, last: Place, taken: set[Place]) -> tuple[int, int]:
    """How many rows and columns a cell spans, short of the places that others have. It takes those."""
    (top, left), (bottom, right) = first, last
    if first == last:
        return 1, 1
    rows = [top, *takewhile(lambda row: (row, left) not in taken, range(top + 1, bottom + 1))]
    later = takewhile(lambda column: taken.isdisjoint(product(rows, [column])), range(left + 1, right + 1))
    columns = [left, *later]
    taken.update(product(rows, columns))
    return len(rows), len(columns)


def _level_rows(draft: Draft) -> list[Row]:
    """The printed rows, with a cell that is centred beside two lines of another moved up to the first."""
    rows, taken = [draft.rows[0]], _columns_of(draft.lines[0])
    top = draft.rows[0].baseline
    for row, line, ruled in zip(draft.rows[1:], draft.lines[1:], draft.parted[1:], strict=True):
        own = _columns_of(line)
        if row.baseline - top < STAGGERED * row.size and own.isdisjoint(taken | ruled):
            rows[-1] = row_of(rows[-1].phrases + row.phrases)._replace(baseline=top)
            taken |= own
        else:
            rows.append(row)
            taken, top = own, row.baseline
    return rows


def _columns_of(line: list[Entry]) -> set[int]:
    return {column for entry in line for column in range(entry.first, entry.last + 1)}


def _spanned(draft: Draft, header: int) -> list[list[Entry]]:
    """The lines of a grid, with each entry over all the columns that no rule parts it from."""
    x, top, _, bottom = draft.rules.vertical.T
    y = np.array([middle_of(row) for row in draft.rows])[:, None]
    near = np.abs(x[:, None] - [divider.x for divider in draft.dividers]) <= DOUBLE_RULE * draft.rows[0].size
    walled = ((top < y) & (y < bottom)).astype(float) @ near > 0
    walled[:, ~near.any(axis=0)] = True
    # Rules that only the header has say nothing about the body.
    walled[header:, 2 * walled[header:].sum(axis=0) < min(len(walled) - header, MAX_HEADER_LINES)] = True
    return [
        line if walls.all() else _fill_rooms(line, (where(walls) + 1).tolist(), draft)
        for line, walls in zip(draft.lines, walled, strict=True)
    ]


def _fill_rooms(line: list[Entry], walls: list[int], draft: Draft) -> list[Entry]:
    """Widen each entry that is alone between two walls, which are given as the columns after them."""
    edges, line = [0, *walls, len(draft.columns)], _with_parts_joined(line, walls)
    rooms = [(bisect(walls, entry.first), bisect(walls, entry.last)) for entry in line]
    crowd = Counter(room for first, last in rooms for room in {first, last})
    return [
        entry._replace(first=edges[first], last=edges[last + 1] - 1)
        if crowd[first] == crowd[last] == 1
        and not _heads_own_column(entry, (edges[first], edges[last + 1] - 1), draft)
        else entry
        for entry, (first, last) in zip(line, rooms, strict=True)
    ]


def _with_parts_joined(line: list[Entry], walls: list[int]) -> list[Entry]:
    """Text that runs on between two walls is one cell, whatever columns the other rows have there."""
    joined = line[:1]
    for entry in line[1:]:
        before = joined[-1]
        is_text = not (before.is_value or entry.is_value) and (
            is_prose(before.phrase) or is_prose(entry.phrase)
        )
        if bisect(walls, before.first) == bisect(walls, entry.last) and is_text:
            joined[-1] = followed_by(before, entry.text, entry.phrase)._replace(last=entry.last)
        else:
            joined.append(entry)
    return joined


def _heads_own_column(entry: Entry, room: tuple[int, int], draft: Draft) -> bool:
    """Whether a name beside the empty corner of a table starts just where the cell under it does."""
    below = (other for line in draft.lines[entry.line + 1 :] for other in line if other.first == entry.first)
    starts = [other.phrase.x0 for other in islice(below, 1) if room == (0, entry.first) and entry.first]
    return any(abs(start - entry.phrase.x0) < FLUSH * entry.phrase.size for start in starts)
