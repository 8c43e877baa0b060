"""Turn positions on the page into whole numbers of characters."""

from pdflayout.geometry.model import Lines, TableRegion
from pdflayout.render.grid.forms import with_forms_joined
from pdflayout.render.grid.free import place_freely
from pdflayout.render.grid.placed import PlacedRow, Scale, scale_of
from pdflayout.render.grid.tabular import align_totals, place_table

__all__ = ["PlacedRow", "Scale", "align_totals", "place_rows", "scale_of", "with_forms_joined"]


def place_rows(region: Lines | TableRegion, scale: Scale | None = None) -> list[PlacedRow]:
    """The region's rows as padded lines. Without a scale, the region's own left edge is the margin."""
    scale = scale or scale_of([region])
    if isinstance(region, TableRegion) and len(region.columns) > 1 and not scale.fixed:
        return place_table(region, scale)
    return place_freely(region.rows, scale)
