"""A page's tables, with their cells as text and with what stands around them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, islice
from typing import NamedTuple

from pdflayout.base.content import Box
from pdflayout.base.measures import PROSE_WIDTH
from pdflayout.geometry.model import GridCell, Lines, PageLayout, Row, Sheet, TableRegion, leaves
from pdflayout.records import Cell
from pdflayout.structure.table_captions import Caption, find_captions
from pdflayout.structure.table_doubts import find_doubts
from pdflayout.structure.text_lines import row_text
from pdflayout.text.amounts import decimal_mark, readings
from pdflayout.text.joining import Joiner
from pdflayout.text.sentences import ends_in_hyphen
from pdflayout.text.widths import display_width

# Ems by which a line that wrapped may fall short of the longest in its column: over one ideograph.
FULL_LINE_SLACK = 1.2
TOP_ROWS = 24  # rows kept from a page without tables, since they may hold the end of an earlier table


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
    wrapping: set[int]  # the columns whose text may wrap, so that a page break can cut it
    # For each text of the last row, the joiner to use if the cell goes on overleaf.
    joiners: dict[str, Joiner] = field(default_factory=dict)
    size: float = 0.0  # of the type in its last row
    starts_bold: bool = False
    has_caption_below: bool = False
    place: int | None = None  # how many rows of `PageTables.text` precede it; None off the main direction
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
    text: Sequence[Row] = ()  # the rows of the main direction that are in no table, without their words
    angle: float = 0.0  # of that direction
    joiners: Mapping[str, Joiner] = {}  # for the phrases near the top that end in a hyphen


def find_tables(
    number: int,
    layout: PageLayout,
    joiner: Joiner,
    is_running_head: Callable[[Sheet, Row], bool] = lambda sheet, row: False,
) -> PageTables:
    """The tables in the order of their regions, and the text around them."""
    sheets = [(sheet, list(leaves(sheet.regions))) for sheet in layout.sheets]
    if not sheets:
        return PageTables(number, [])
    body = sheets[0][1]
    found = [
        (table, caption, sheet, regions)
        for sheet, regions in sheets
        for table, caption in find_captions(regions, partial(is_running_head, sheet))
    ]
    mark = decimal_mark(row_text(row) for region in body for row in region.rows) if found else None
    hidden = [row for sheet, regions in sheets if sheet.is_hidden and found for row in regions[0].rows]
    tables = [_part(number, *table, hidden, joiner, mark) for table in found]
    counts = accumulate(len(region.rows) * isinstance(region, Lines) for region in body)
    places = (count for region, count in zip(body, counts, strict=True) if isinstance(region, TableRegion))
    for part, place in zip(tables, places, strict=False):
        part.place = place
    rows = (row for region in body if isinstance(region, Lines) for row in region.rows)
    text = [_without_words(row) for row in islice(rows, None if tables else TOP_ROWS)]
    phrases = [phrase.text for row in text[:TOP_ROWS] if len(row.phrases) > 1 for phrase in row.phrases]
    joiners = {phrase: joiner.for_end_of(phrase) for phrase in phrases if ends_in_hyphen(phrase)}
    return PageTables(number, tables, text, sheets[0][0].angle, joiners)


def _without_words(row: Row) -> Row:
    """The row in a form that is cheap to send to another process."""
    return row._replace(phrases=tuple(phrase._replace(words=()) for phrase in row.phrases))


def _part(
    number: int,
    table: TableRegion,
    caption: Caption,
    sheet: Sheet,
    regions: Sequence[Lines | TableRegion],
    hidden: Sequence[Row],
    joiner: Joiner,
    page_mark: str | None,
) -> TablePart:
    cells = [
        Cell(_cell_text(cell.lines, joiner), *cell[1:5], number, x0, x1, top, bottom)
        for cell in table.cells
        for x0, top, x1, bottom in [sheet.to_page(cell.box)]
    ]
    last_row = cells[-1].row
    wrapping = {cell.column for cell in table.cells if _shows_wrapping(cell, table)}
    return TablePart(
        number,
        cells,
        table.columns,
        sheet.to_page(table.box),
        table.header_rows,
        joiner.paragraph(caption.lines) if caption.lines else None,
        list(find_doubts(table, regions, () if sheet.angle else hidden)),
        decimal_mark(cell.text for cell in cells) or page_mark,
        {cell.column for cell in table.cells if cell.row == last_row and _is_full(cell, table)} & wrapping,
        wrapping,
        {cell.text: joiner.for_end_of(cell.text) for cell in cells if cell.row == last_row},
        table.rows[-1].size,
        all(word.font.bold for phrase in table.rows[0].phrases for word in phrase.words),
        caption.is_below,
    )


def _cell_text(lines: Sequence[str], joiner: Joiner) -> str:
    """A cell's lines as one text. Figures get two spaces between them, since "120 100" would be one figure.

    "12 250" over "500" is a long figure that wraps, and so is "640" over "000".
    """
    text = joiner.paragraph(lines)
    are_figures = (readings(line) and line[0] != "0" and " " not in line for line in lines)
    return "  ".join(lines) if len(lines) > 1 and all(are_figures) and readings(text) else text


def _shows_wrapping(cell: GridCell, table: TableRegion) -> bool:
    """Whether a cell of the body has several lines, ends in a hyphen, or is as wide as a line of prose."""
    is_wide = cell.box[2] - cell.box[0] > PROSE_WIDTH * table.rows[-1].size
    wraps = len(cell.lines) > 1 or is_wide or ends_in_hyphen(cell.lines[-1])
    return wraps and cell.row >= table.header_rows


def _is_full(cell: GridCell, table: TableRegion) -> bool:
    """Whether the cell reaches its column's right edge, and its last line is about as long as its longest."""
    reaches = cell.box[2] > table.columns[cell.column][1] - FULL_LINE_SLACK * table.rows[-1].size
    return reaches and display_width(cell.lines[-1]) + 2 >= max(map(display_width, cell.lines))
