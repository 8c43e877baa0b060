"""Find the tables whose rules form a grid."""

from collections.abc import Sequence

import numpy as np

from pdflayout.content import Box
from pdflayout.geometry.model import Phrase, Table
from pdflayout.geometry.rows import find_rows
from pdflayout.geometry.rules import find_grids
from pdflayout.geometry.tables.cells import finish_table
from pdflayout.geometry.tables.draft import draft_table, middle_of
from pdflayout.geometry.tables.graphics import Graphics
from pdflayout.geometry.tables.plausible import is_ruled_table

MAX_GRIDS = 200  # a page with more is a drawing or a sheet of labels


def find_ruled_tables(phrases: Sequence[Phrase], graphics: Graphics) -> tuple[list[Table], Sequence[Phrase]]:
    """The tables, and the phrases that are in none of them."""
    grids = find_grids(graphics.rules, graphics.em)[-MAX_GRIDS:]
    if not grids:
        return [], phrases
    x, y = np.array([((phrase.x0 + phrase.x1) / 2, middle_of(phrase)) for phrase in phrases]).T
    tables, loose = [], np.ones(len(phrases), dtype=bool)
    for grid in grids:
        inside = (x > grid[0]) & (x < grid[2]) & (y > grid[1]) & (y < grid[3])
        if not loose[inside].all():
            continue  # a frame around a table that is already found
        if table := _table_in(grid, [phrases[number] for number in np.flatnonzero(inside)], graphics):
            tables.append(table)
            loose &= ~inside
    return tables, [phrases[number] for number in np.flatnonzero(loose)]


def _table_in(grid: Box, phrases: list[Phrase], graphics: Graphics) -> Table | None:
    if len(phrases) < 4 or graphics.shows_chart(grid, len(phrases)):
        return None
    draft = draft_table(find_rows(phrases), graphics.rules, grid)
    if not any(divider.ruled for divider in draft.dividers):
        return None
    table = finish_table(draft)
    return table if is_ruled_table(draft, table) else None
