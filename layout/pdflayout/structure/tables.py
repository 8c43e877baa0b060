"""A page's tables, with their cells as text and with what stands around them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pdflayout.base.content import Box
from pdflayout.base.measures import LINES_AMID_TABLE
from pdflayout.geometry.model import GridCell, Lines, PageLayout, Sheet, TableRegion, leaves
from pdflayout.records import Cell
from pdflayout.structure.table_captions import find_captions
from pdflayout.structure.table_doubts import find_doubts
from pdflayout.structure.text_lines import row_text
from pdflayout.text.amounts import decimal_mark
from pdflayout.text.joining import Joiner
from pdflayout.text.widths import display_width

# Ems by which a line that wrapped may fall short of the longest in its column: over one ideograph.
FULL_LINE_SLACK = 1.2


@dataclass(slots=True)
class TablePart:
    """As much of a table as stands in one place. `table_joins` fits it to the part before it."""

    page: int
    cells: list[Cell]
    columns: Sequence[tuple[float, float]]  # where each column's text starts and ends
    box: Box  # on the page
    header_rows: int
    caption: str | None
    doubts: list[str]  # without the page's number
    mark_in_text: str | None  # the decimal mark of the quantities on its page
    full_cells: set[int]  # the columns in which the last row's text reaches the end of its line
    # For each text of the last row, what joins it to a rest overleaf.
    joiners: dict[str, Joiner] = field(default_factory=dict)
    is_sequel: bool = False

    @property
    def decimal_mark(self) -> str | None:
        from pdflayout.text.number_columns import NumberColumns

        return NumberColumns(len(self.columns), self.rows[self.header_rows :]).decimal_mark(self.mark_in_text)

    @property
    def rows(self) -> list[list[str]]:
        first, last = (self.cells[0].row, self.cells[-1].row) if self.cells else (0, -1)
        rows = [[""] * len(self.columns) for _ in range(first, last + 1)]
        for cell in self.cells:
            rows[cell.row - first][cell.column] = cell.text
        return rows


class PageTables(NamedTuple):
    page: int
    tables: list[TablePart]
    first_lines: tuple[str, ...] = ()  # by which a title that every page has is known
    open_at_top: bool = False  # the first table may have begun on the page before
    open_at_bottom: bool = False


def find_tables(number: int, layout: PageLayout, joiner: Joiner) -> PageTables:
    """The tables in the order of their regions."""
    sheets = [(sheet, list(leaves(sheet.regions))) for sheet in layout.sheets]
    if not any(isinstance(region, TableRegion) for _, regions in sheets for region in regions):
        return PageTables(number, [])
    texts = [[row_text(row) for row in region.rows] for region in sheets[0][1]]
    mark = decimal_mark(line for lines in texts for line in lines)
    tables = [
        _part(number, table, caption, sheet, regions, joiner, mark)
        for sheet, regions in sheets
        for table, caption in zip(
            (region for region in regions if isinstance(region, TableRegion)),
            find_captions(regions),
            strict=True,
        )
    ]
    places = [place for place, region in enumerate(sheets[0][1]) if isinstance(region, TableRegion)]
    if not places:
        return PageTables(number, tables)
    before, after = sum(map(len, texts[: places[0]])), sum(map(len, texts[places[-1] + 1 :]))
    return PageTables(
        number,
        tables,
        tuple(line for lines in texts for line in lines)[: 2 * LINES_AMID_TABLE],
        before <= LINES_AMID_TABLE,
        after <= LINES_AMID_TABLE and len(places) == len(tables),
    )


def _part(
    number: int,
    table: TableRegion,
    caption: list[str],
    sheet: Sheet,
    regions: Sequence[Lines | TableRegion],
    joiner: Joiner,
    page_mark: str | None,
) -> TablePart:
    cells = [
        Cell(joiner.paragraph(cell.lines), *cell[1:5], number, x0, x1, top, bottom)
        for cell in table.cells
        for x0, top, x1, bottom in [sheet.to_page(cell.box)]
    ]
    return TablePart(
        number,
        cells,
        table.columns,
        sheet.to_page(table.box),
        table.header_rows,
        joiner.paragraph(caption) if caption else None,
        list(find_doubts(table, regions)),
        decimal_mark(cell.text for cell in cells) or page_mark,
        {cell.column for cell in table.cells if cell.row == cells[-1].row and _is_full(cell, table)},
        {cell.text: joiner.for_end_of(cell.text) for cell in cells if cell.row == cells[-1].row},
    )


def _is_full(cell: GridCell, table: TableRegion) -> bool:
    reaches = cell.box[2] > table.columns[cell.column][1] - FULL_LINE_SLACK * table.rows[-1].size
    return reaches and display_width(cell.lines[-1]) + 2 >= max(map(display_width, cell.lines))
