"""Name what in a table deserves a look at the page."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pdflayout.base.evidence import WEAK
from pdflayout.geometry.model import GridCell, Lines, Row, TableRegion
from pdflayout.geometry.tables.candidates import ROW_STEP, is_in_columns
from pdflayout.structure.table_captions import rows_next_to
from pdflayout.text.amounts import read_amount
from pdflayout.text.numbers import is_plain_figure, is_value

MAX_NAMED = 3  # rows in one message


def find_doubts(table: TableRegion, regions: Sequence[Lines | TableRegion]) -> Iterator[str]:
    """Rows count from 1, on the table's page."""
    body = [cell for cell in table.cells if cell.row >= table.header_rows]
    figures = Counter(cell.column for cell in body if len(cell.lines) == 1 and is_value(cell.lines[0]))
    if crowded := [cell.row for cell in body if figures[cell.column] and _has_two_figures(cell)]:
        yield f"two figures stand in one cell in {_named(crowded)}"
    for side, edge in (("above", table.rows[0]), ("below", table.rows[-1])):
        if any(_is_left_out(row, edge, table) for row in rows_next_to(table, regions, side == "above")[:2]):
            yield f"a line just {side} the table lines up with its columns, and is left out"
    if close := [*table.close_rows, *(cell.row for cell in body if _may_be_two(cell, figures[cell.column]))]:
        yield f"it is a close call where the lines of {_named(close)} begin and end"
    if across := [cell.row for cell in body if cell.column_span > 1 and cell.column and figures[cell.column]]:
        yield f"a cell lies across columns of figures in {_named(across)}"
    if table.odds <= WEAK and not table.header_rows and len(body) < 2 * MAX_NAMED * len(table.columns):
        yield "it is a close call whether this is a table"


def _has_two_figures(cell: GridCell) -> bool:
    text = " ".join(cell.lines)
    words = text.split(" ")
    is_one = len(cell.lines) == 1 and (read_amount(text, ".") or read_amount(text, ","))
    return len(words) > 1 and all(map(is_plain_figure, words)) and not is_one


def _may_be_two(cell: GridCell, figures: int) -> bool:
    """Whether a cell of several lines stands among figures, or has a line that it need not have broken."""
    lines = cell.lines
    has_room = len(lines) > 2 and len(lines[-2] + lines[-1].partition(" ")[0]) + 3 < max(map(len, lines))
    return has_room or (len(lines) > 1 and figures > MAX_NAMED)


def _is_left_out(row: Row, edge: Row, table: TableRegion) -> bool:
    is_near = abs(row.baseline - edge.baseline) < 2 * ROW_STEP * row.size
    return is_near and len(row.phrases) > 1 and is_in_columns(row, table.rows)


def _named(rows: Sequence[int]) -> str:
    numbers = [str(row + 1) for row in sorted(set(rows))]
    more = f" and {len(numbers) - MAX_NAMED} more" if len(numbers) > MAX_NAMED else ""
    return f"row{'s' * (len(numbers) > 1)} {', '.join(numbers[:MAX_NAMED])}{more}"
