"""Find the tables whose rules form a grid."""

from collections.abc import Sequence
from itertools import compress, pairwise

import numpy as np

from pdflayout.base.arrays import median
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.lines.rows import find_rows
from pdflayout.geometry.model import Phrase, Row, TableRegion
from pdflayout.geometry.rules import Rules
from pdflayout.geometry.tables.cells import finish_table
from pdflayout.geometry.tables.dividers import column_spans
from pdflayout.geometry.tables.draft import draft_table, middle_of
from pdflayout.geometry.tables.plausible import is_ruled_table
from pdflayout.geometry.tables.wording import is_label
from pdflayout.text.captions import caption_kind, starts_source_note

MAX_ROW_STEP = 2.3  # ems from a row inside the rules to one outside them
MIN_FILLED = 0.6  # the share of the columns that rows outside the rules have to use
MAX_LONE_ROWS = 1  # between them
MIN_PHRASES = 4  # two rows of two cells
TITLE_SIZE = 1.35  # times the size of the cells; a header is never so much larger


def find_ruled_tables(
    phrases: Sequence[Phrase], grids: Sequence[Rules], graphics: Graphics
) -> tuple[list[TableRegion], Sequence[Phrase]]:
    """The tables, and the phrases that are in none of them."""
    if not grids:
        return [], phrases
    x, y = np.array([((phrase.x0 + phrase.x1) / 2, middle_of(phrase)) for phrase in phrases]).T
    x0, top, x1, bottom = np.array([grid.box for grid in grids]).T[:, :, None]
    in_line = (x > x0) & (x < x1)
    inside = in_line & (y > top) & (y < bottom)
    position = {id(phrase): number for number, phrase in enumerate(phrases)}
    tables, loose, unframed = [], np.ones(len(phrases), dtype=bool), ~inside.any(axis=0)
    for grid, own, beyond in zip(grids, inside, in_line, strict=True):
        if np.count_nonzero(own) < MIN_PHRASES or not loose[own].all():
            continue  # too little, or a frame around a table that is already found
        if not ((grid.vertical[:, 0] > x[own].min()) & (grid.vertical[:, 0] < x[own].max())).any():
            continue  # a frame with no columns
        rows = _without_title_and_notes(find_rows(compress(phrases, own)), grid)
        if table := _table_of(rows, grid, graphics):
            more = _adjoining(table, find_rows(compress(phrases, beyond & unframed & loose)))
            if more and (longer := _table_of(sorted(rows + more, key=middle_of), grid, graphics)):
                table, rows = longer, rows + more
            tables.append(table)
            loose[[position[id(phrase)] for row in rows for phrase in row.phrases]] = False
    return tables, list(compress(phrases, loose))


def _adjoining(table: TableRegion, others: list[Row]) -> list[Row]:
    """The rows just outside the rules that carry on the table's columns: a bare header, or a total."""
    first, last = table.rows[0], table.rows[-1]
    above = [row for row in reversed(others) if row.baseline < first.baseline]
    below = [row for row in others if row.baseline > last.baseline]
    return [*_in_columns(above, first, table), *_in_columns(below, last, table)]


def _in_columns(rows: list[Row], start: Row, table: TableRegion) -> list[Row]:
    taken, filled = 0, set()
    for number, (near, row) in enumerate(pairwise([start, *rows])):
        spans = column_spans(row, table.dividers)
        crosses = sum(first < last for first, last in spans) > (len(spans) - 1) // 2
        if crosses or abs(row.baseline - near.baseline) > MAX_ROW_STEP * row.size or is_label(row):
            break
        filled.update(spans)
        if len(set(spans)) > 1 and len(filled) >= max(2, MIN_FILLED * len(table.columns)):
            taken = number + 1
        elif number - taken > MAX_LONE_ROWS:
            break
    return rows[:taken]


def _table_of(rows: list[Row], grid: Rules, graphics: Graphics) -> TableRegion | None:
    draft = draft_table(rows, grid, in_grid=True) if len(rows) > 1 else None
    if draft is None or not any(divider.ruled for divider in draft.dividers):
        return None
    table = finish_table(draft)
    return table if is_ruled_table(draft, table, graphics) else None


def _without_title_and_notes(rows: list[Row], grid: Rules) -> list[Row]:
    """The rows without those that only share the table's frame."""
    x, top, _, bottom = grid.vertical.T
    inner = (x > min(row.x0 for row in rows)) & (x < max(row.x1 for row in rows))
    if not inner.any():
        return rows
    middles = [middle_of(row) for row in rows]
    start, stop = np.searchsorted(middles, [top[inner].min(), bottom[inner].max()]).tolist()
    usual = median(row.size for row in rows)
    titled = any(caption_kind(row.phrases[0].text) or row.size > TITLE_SIZE * usual for row in rows[:start])
    noted = all(len(row.phrases) <= 2 for row in rows[stop:]) and any(
        starts_source_note(row.phrases[0].text) or (is_prose(row.phrases[-1]) and len(row.phrases) == 1)
        for row in rows[stop:]
    )
    return rows[start if titled else 0 : stop if noted else None]
