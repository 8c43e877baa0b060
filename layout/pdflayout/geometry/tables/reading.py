"""Read rows as tables: none, one, or two side by side."""

from collections.abc import Sequence
from dataclasses import replace

from pdflayout.base.measures import CAPTION_LINES
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.rows import lines_of
from pdflayout.geometry.model import Columns, Region, Row, TableRegion, enclose
from pdflayout.geometry.tables.cells import finish_table
from pdflayout.geometry.tables.draft import draft_table
from pdflayout.geometry.tables.frames import Frame
from pdflayout.geometry.tables.halves import halves_of
from pdflayout.geometry.tables.judging import HOPELESS, odds_of_cells, odds_of_lines
from pdflayout.geometry.tables.parting import part_cells, part_rows
from pdflayout.geometry.tables.runs import find_runs
from pdflayout.text.captions import CaptionKind, caption_kind


def split_off_tables(rows: Sequence[Row], graphics: Graphics) -> list[Region]:
    """The rows of one column as tables and the lines between them."""
    if sum(len(row.phrases) for row in rows) == len(rows) and len(rows) < 4:
        return [lines_of(rows)] if rows else []
    regions: list[Region] = []
    done = 0
    parted = part_rows(rows)
    for run in find_runs(parted, graphics):
        above = rows[max(run.start - CAPTION_LINES, done) : run.start]
        if tables := read_tables(
            parted[run], graphics, None, _caption_of(above, rows[run.stop : run.stop + 2])
        ):
            regions += [lines_of(rows[done : run.start])] if run.start > done else []
            both = Columns(tuple((table,) for table in tables), enclose(table.box for table in tables))
            regions.append(both if len(tables) > 1 else tables[0])
            done = run.stop
    return [*regions, lines_of(rows[done:])] if done < len(rows) else regions


def _caption_of(above: Sequence[Row], below: Sequence[Row]) -> CaptionKind | None:
    """A table's caption stands on either side of it, and a figure's under it."""
    after = [caption_kind(row.phrases[0].text) for row in below]
    if "table" in after[:1] or any(caption_kind(row.phrases[0].text) == "table" for row in above):
        return "table"
    return "figure" if "figure" in after else None


def read_tables(
    rows: Sequence[Row], graphics: Graphics, frame: Frame | None, caption: CaptionKind | None
) -> list[TableRegion]:
    """The tables that a run of rows is, from left to right. They hold all its words, if there are any."""
    rows = [part_cells(row) if len(row.phrases) == 1 else row for row in rows]
    draft = draft_table(rows, graphics, in_grid=bool(frame and frame.is_grid))
    if draft is None or len(draft.rows) < 2:
        return []
    if halves := halves_of(draft):
        sides = [read_tables(half, graphics, frame, caption) for half in halves]
        if all(sides):
            return [table for side in sides for table in side]
    odds = odds_of_lines(draft, caption, is_early=frame is not None)
    if odds < HOPELESS:
        return []
    table = finish_table(draft)
    odds += odds_of_cells(draft, table, graphics, caption)
    return [replace(table, odds=odds)] if odds > 0 else []
