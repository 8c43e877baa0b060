"""What is drawn on a sheet besides text."""

from typing import NamedTuple

from pdflayout.base.content import Box, Floats, PageContent
from pdflayout.geometry.rules import Rules, find_grids, is_diagram, with_shading


class Graphics(NamedTuple):
    rules: Rules
    separators: Floats  # the level rules, and the edges of shaded bands
    grids: list[Rules]  # the sets of connected rules that could be tables, smallest first
    diagrams: list[Box]  # around the other sets
    fills: Floats
    drawings: Floats
    images: Floats
    em: float  # the size of the body text


def graphics_of(content: PageContent, rules: Rules, em: float) -> Graphics:
    grids, diagrams = [], []
    for grid in find_grids(rules, em):
        if is_diagram(grid, em):
            diagrams.append(grid.box)
        else:
            grids.append(grid)
    separators = with_shading(rules.horizontal, content.fills, em)
    return Graphics(rules, separators, grids, diagrams, content.fills, content.drawings, content.images, em)
