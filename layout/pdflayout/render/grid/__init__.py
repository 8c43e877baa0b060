"""Turn positions on the page into whole numbers of characters."""

from collections.abc import Mapping

from pdflayout.geometry.model import Lines, TableRegion
from pdflayout.render.grid.free import place_freely
from pdflayout.render.grid.neighbours import place_tables, row_over_totals
from pdflayout.render.grid.placed import GridScale, PlacedRow, scale_of

__all__ = ["GridScale", "PlacedRow", "place_rows", "place_tables", "row_over_totals", "scale_of"]


def place_rows(
    region: Lines | TableRegion,
    scale: GridScale | None = None,
    with_tables: Mapping[int, PlacedRow] | None = None,
) -> list[PlacedRow]:
    """The region's rows as padded lines. Without a scale, the region's own left edge is the margin.

    `with_tables` is what `place_tables` made of the stack in which the region stands.
    """
    scale = scale or scale_of([region])
    done = place_tables([region], scale) if with_tables is None else with_tables
    if not done:
        return place_freely(region.rows, scale)
    if all(id(row) in done for row in region.rows):
        return [done[id(row)] for row in region.rows]
    return [done.get(id(free.row), free) for free in place_freely(region.rows, scale)]
