"""Keep the rows around a table in line with it.

Item        Qty    Amount
Rope          2      8.10       A table is packed, so its columns leave their places on the page.
                                Whatever lines up with them there has to move with them:
           Total     8.10       totals, a header that stands apart, and tables with the same columns.
"""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import TypeGuard

from pdflayout.base.measures import NEARBY
from pdflayout.geometry.model import (
    Columns,
    Lines,
    Phrase,
    Region,
    Row,
    TableRegion,
    display_of,
    enclose,
    leaves,
)
from pdflayout.geometry.tables.dividers import column_spans
from pdflayout.render.grid.anchors import SAME_EDGE
from pdflayout.render.grid.free import MAX_BRIDGED_ROWS
from pdflayout.render.grid.placed import GridScale, PlacedRow
from pdflayout.render.grid.tabular import place_table, spans_of
from pdflayout.text.numbers import is_value


def place_tables(
    regions: Sequence[Region], scale: GridScale, ends: Mapping[int, int] = {}
) -> dict[int, PlacedRow]:
    """The rows of a stack's tables and those that line up with them, by the `id` of each row.

    `ends` has, by the `id` of a row, a column up to which its table is widened.
    """
    placed: dict[int, PlacedRow] = {}
    tables = [(at, region) for at, region in enumerate(regions) if _is_packed(region)]
    for at, table in sorted(tables, key=lambda pair: (-len(pair[1].columns), -len(pair[1].rows))):
        if len(table.columns) < 2 or id(table.rows[0]) in placed:
            continue
        edges = _Edges(table)
        above = list(_in_line((regions[n] for n in range(at - 1, -1, -1)), edges, placed, -1))[::-1]
        below = list(_in_line((regions[n] for n in range(at + 1, len(regions))), edges, placed, 1))
        rows = (*(row for row, _ in above), *table.rows, *(row for row, _ in below))
        others = {id(region): region for _, region in (*above, *below) if _is_packed(region)}
        spans = {
            phrase: span
            for other in (table, *others.values())
            if len(other.columns) == len(table.columns)
            for phrase, span in other.spans.items()
        }
        box = enclose([table.box, *(row.box for row, _ in (*above, *below))])
        end = max(ends.get(id(row), 0) for row in rows)
        lines = place_table(replace(table, rows=rows, spans=spans, box=box), scale, end)
        placed.update(zip(map(id, rows), lines, strict=True))
    return placed


def _is_packed(region: Region) -> TypeGuard[TableRegion]:
    """Whether a region is a table, and not one whose typed spaces align its rows already."""
    return isinstance(region, TableRegion) and not region.is_typed


def row_over_totals(upper: Region, lower: Region) -> Row | None:
    """The last row of a table, if the columns under it end with figures that are flush with its own."""
    if not isinstance(upper, TableRegion) or not isinstance(lower, Columns):
        return None
    rows = [row for leaf in leaves(lower.stacks[-1]) for row in leaf.rows]
    outermost = upper.rows[-1], max(rows, key=lambda row: row.x1)
    are_flush = all(abs(row.x1 - upper.box[2]) < SAME_EDGE * row.size for row in outermost)
    return upper.rows[-1] if are_flush and all(is_value(row.phrases[-1].text) for row in outermost) else None


class _Edges:
    """Where the cells of a table start, end and have their centres, in all columns but the first."""

    def __init__(self, table: TableRegion) -> None:
        self.table = table

    @cached_property
    def _known(self) -> list[list[float]]:
        cells = [edges for row in self.table.rows for edges in self._of(row.phrases)]
        return [sorted(xs) for xs in zip(*cells, strict=True)]

    def _of(self, phrases: Sequence[Phrase]) -> list[tuple[float, float, float]]:
        return [(p.x0, p.x1, (p.x0 + p.x1) / 2) for p in phrases if p.x0 > self.table.dividers[0]]

    def has_room_for(self, row: Row) -> bool:
        """Whether no two of the row's phrases would share a column."""
        return len(row.phrases) == 1 or all(a[1] < b[0] for a, b in pairwise(spans_of(row, self.table)))

    def are_shared_by(self, row: Row) -> bool:
        """Whether a phrase shares an edge. A lone one that is wider than its column is a title or prose."""
        (first, last), *others = column_spans(row, self.table.dividers)
        if not others and (first < last or row.x1 > self.table.box[2] + row.size):
            return False
        return any(self._has(edges, row.size) for edges in self._of(row.phrases))

    def are_repeated_by(self, row: Row) -> bool:
        """Whether each cell after the row's label shares an edge, and they fill every column or are totals.

        A single cell that is no amount must share its left edge, since running heads share the right one.
        """
        cells = row.phrases[1:]
        edges = self._of(cells)
        if not cells or len(edges) < len(cells) or not all(self._has(each, row.size) for each in edges):
            return False
        are_amounts = all(is_value(cell.text) and not cell.text.isdecimal() for cell in cells)
        if len(row.phrases) != len(self.table.columns):
            return are_amounts and row.baseline > self.table.box[3]
        return are_amounts or len(cells) > 1 or self._has(edges[0][:1], row.size)

    def _has(self, edges: Sequence[float], size: float) -> bool:
        slack = SAME_EDGE * size
        return any(
            bisect(known, x - slack) < bisect(known, x + slack)
            for x, known in zip(edges, self._known, strict=False)
        )


def _in_line(
    regions: Iterator[Region], edges: _Edges, placed: dict[int, PlacedRow], step: int
) -> Iterator[tuple[Row, Lines | TableRegion]]:
    """The rows that line up with a table, outwards from it.

    Beyond a wide gap or a paragraph, one edge may agree by chance, so a row must repeat the table's columns.
    """
    latest, passed, is_near = edges.table.rows[-1 if step > 0 else 0], 0, True
    for region in regions:
        if isinstance(region, Columns) or display_of(region.rows[0]):
            return
        rows = region.rows[::step]
        for group in [rows] if _is_packed(region) else ((row,) for row in rows):
            is_near &= abs(group[0].baseline - latest.baseline) < NEARBY * max(group[0].size, latest.size)
            if id(group[0]) in placed or not all(map(edges.has_room_for, group)):
                return
            if _is_packed(region) and not _keeps_its_columns(region, edges.table):
                return
            if 2 * sum(map(edges.are_shared_by if is_near else edges.are_repeated_by, group)) >= len(group):
                yield from ((row, region) for row in group)
                passed, is_near = 0, True
            elif len(group[0].phrases) > 1:
                return
            elif (passed := passed + len(group)) > MAX_BRIDGED_ROWS:
                is_near = False
            latest = group[-1]


def _keeps_its_columns(guest: TableRegion, host: TableRegion) -> bool:
    """Whether each of the guest's columns, but for its labels, lies within one of the host's."""
    pairs = {
        (first, span)
        for row in guest.rows
        for (first, last), span in zip(
            column_spans(row, guest.dividers), column_spans(row, host.dividers), strict=True
        )
        if 0 < first == last
    }
    return len(pairs) == len(dict(pairs)) and all(first == last for _, (first, last) in pairs)
