"""Find the tables whose rules form a grid."""

from collections.abc import Sequence

import numpy as np

from pdflayout.geometry.arrays import median
from pdflayout.geometry.model import Phrase, Row, Table
from pdflayout.geometry.rows import find_rows
from pdflayout.geometry.rules import Rules
from pdflayout.geometry.scene import is_prose
from pdflayout.geometry.tables.cells import finish_table
from pdflayout.geometry.tables.content import CAPTION, NOTE
from pdflayout.geometry.tables.draft import draft_table, middle_of
from pdflayout.geometry.tables.graphics import Graphics
from pdflayout.geometry.tables.plausible import is_ruled_table

TITLE_SIZE = 1.35  # times the size of the cells; a header is never so much larger


def find_ruled_tables(
    phrases: Sequence[Phrase], grids: Sequence[Rules], graphics: Graphics
) -> tuple[list[Table], Sequence[Phrase]]:
    """The tables, and the phrases that are in none of them."""
    if not grids:
        return [], phrases
    x, y = np.array([((phrase.x0 + phrase.x1) / 2, middle_of(phrase)) for phrase in phrases]).T
    position = {id(phrase): number for number, phrase in enumerate(phrases)}
    tables, loose = [], np.ones(len(phrases), dtype=bool)
    for grid in grids:
        x0, top, x1, bottom = grid.box
        inside = np.flatnonzero((x > x0) & (x < x1) & (y > top) & (y < bottom))
        if len(inside) < 4 or not loose[inside].all():
            continue  # too little, or a frame around a table that is already found
        rows = _without_title_and_notes(find_rows(phrases[number] for number in inside.tolist()), grid)
        if table := _table_of(rows, grid, graphics):
            tables.append(table)
            loose[[position[id(phrase)] for row in rows for phrase in row.phrases]] = False
    return tables, [phrases[number] for number in np.flatnonzero(loose).tolist()]


def _table_of(rows: list[Row], grid: Rules, graphics: Graphics) -> Table | None:
    draft = draft_table(rows, grid, in_grid=True) if len(rows) > 1 else None
    if draft is None or not any(divider.ruled for divider in draft.dividers):
        return None
    table = finish_table(draft)
    return table if is_ruled_table(draft, table, graphics) else None


def _without_title_and_notes(rows: list[Row], grid: Rules) -> list[Row]:
    """The rows without those that only share the table's frame."""
    x, top, _, bottom = grid.upright.T
    inner = (x > min(row.x0 for row in rows)) & (x < max(row.x1 for row in rows))
    if not inner.any():
        return rows
    middles = [middle_of(row) for row in rows]
    start, stop = np.searchsorted(middles, [top[inner].min(), bottom[inner].max()]).tolist()
    usual = median(row.size for row in rows)
    titled = any(CAPTION.match(row.phrases[0].text) or row.size > TITLE_SIZE * usual for row in rows[:start])
    noted = all(len(row.phrases) <= 2 for row in rows[stop:]) and any(
        NOTE.match(row.phrases[0].text) or (is_prose(row.phrases[-1]) and len(row.phrases) == 1)
        for row in rows[stop:]
    )
    return rows[start if titled else 0 : stop if noted else None]
