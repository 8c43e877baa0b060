"""Write tables as an Excel workbook, with a sheet for each."""

import pickle
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import XlsxFileError

from pdflayout.base.spooling import chunks_of
from pdflayout.errors import OutputError
from pdflayout.render.outputs import Target
from pdflayout.render.tables import chosen_parts, write_page
from pdflayout.structure.table_joins import parts_by_table
from pdflayout.structure.tables import PageTables, TablePart
from pdflayout.text.amounts import Amount, agreed_mark
from pdflayout.text.captions import caption_kind
from pdflayout.text.languages import CONNECTIVES
from pdflayout.text.number_columns import NumberColumns, Value
from pdflayout.text.patterns import pattern
from pdflayout.text.widths import display_width

__all__ = ["join_pages", "write_page"]

# Excel's limits.
MAX_NAME = 31
MAX_TEXT = 32_767
MAX_ROWS = 1_048_576

MAX_COLUMN_WIDTH = 60  # characters; longer text wraps
_NOT_IN_NAMES = pattern(r"[\[\]:*?/\\'\s\U00010000-\U0010ffff]+")
_GLOSS = pattern(r" \([^()]*\)$")
_NO_DATE = datetime(1980, 1, 1)  # so that one input always gives the same bytes


def join_pages(pages: Iterable[PageTables], target: Target) -> Iterator[bytes]:
    """Rows go to temporary files as they come, so that memory stays flat."""
    try:
        with TemporaryDirectory(prefix="pdflayout-") as folder:
            path = Path(folder, "workbook")
            book = _Book(path)
            for parts in parts_by_table(chosen_parts(pages, target)):
                book.add_table(parts)
            book.close()
            with path.open("rb") as file:
                yield from chunks_of(file)
    except (OSError, XlsxFileError) as error:
        raise OutputError(f"cannot write the workbook's temporary files: {error}") from error


class _Book:
    def __init__(self, path: Path) -> None:
        self._book = Workbook(path, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True})
        self._book.set_properties({"created": _NO_DATE})
        self._names = {"history"}  # which Excel keeps for itself
        self._end = 0  # the row after the latest that was written
        self._format = cache(lambda **properties: self._book.add_format({"valign": "top", **properties}))

    def add_table(self, parts: Iterator[TablePart]) -> None:
        """The parts are read twice: a column is judged as a whole before any of it is written."""
        first = next(parts)
        columns, widths = NumberColumns(len(first.columns)), [0] * len(first.columns)
        with TemporaryFile() as spool:
            marks = []
            for part in chain([first], parts):
                _measure(part, columns, widths)
                pickle.dump(part, spool)
                marks.append(part.decimal_mark)
            sheet = self._new_sheet(first, widths)
            spool.seek(0)
            mark = agreed_mark(marks)
            for _ in marks:
                part = pickle.load(spool)
                self._write(sheet, part, list(columns.values(part.rows, mark)))
        self._write_source(sheet, first, part.page)
        sheet._opt_close()  # noqa: SLF001  # or each sheet would hold a file open until the end

    def close(self) -> None:
        self._book.close()

    def _new_sheet(self, first: TablePart, widths: list[int]) -> Any:
        title = _NOT_IN_NAMES.sub(" ", first.caption or "").strip() or f"Page {first.page}"
        name, copy = _shortened(title, MAX_NAME), 1
        while name.lower() in self._names:
            copy += 1
            name = f"{_shortened(title, MAX_NAME - len(f' ({copy})'))} ({copy})"
        self._names.add(name.lower())
        sheet = self._book.add_worksheet(name)
        for column, width in enumerate(widths):
            sheet.set_column(column, column, min(width, MAX_COLUMN_WIDTH) + 2)
        if first.header_rows:
            sheet.freeze_panes(first.header_rows, 0)
        return sheet

    def _write(self, sheet: Any, part: TablePart, values: list[list[Value]]) -> None:
        for cell in part.cells:
            row, column = cell.row, cell.column
            if len(cell.text) > MAX_TEXT or row + cell.row_span + 3 > MAX_ROWS:
                raise OutputError(
                    f"the table on page {part.page} is too large for a workbook: write CSV instead"
                )
            if cell.row_span * cell.column_span > 1:
                sheet.merge_range(row, column, row + cell.row_span - 1, column + cell.column_span - 1, "")
            value = values[row - part.cells[0].row][column]
            if row < part.header_rows:
                style = self._format(bold=True, bg_color="#E7E6E6", text_wrap=True, align="center")
                sheet.write_string(row, column, cell.text, style)
            elif isinstance(value, Amount):
                sheet.write_number(row, column, float(value.value), self._format(num_format=_pattern(value)))
            elif value is not None:
                sheet.write_string(row, column, value, self._format(num_format="@", text_wrap=True))
        self._end = part.cells[-1].row + 1 if part.cells else self._end

    def _write_source(self, sheet: Any, first: TablePart, last_page: int) -> None:
        """Under the table, so that its header stays the first row."""
        pages = f"page {last_page}" if first.page == last_page else f"pages {first.page}-{last_page}"
        source = f"Source: {pages}" + (f". {first.caption}" if first.caption else "")
        sheet.write_string(self._end + 1, 0, source, self._format(italic=True))


def _measure(part: TablePart, columns: NumberColumns, widths: list[int]) -> None:
    columns.see(part.rows[part.header_rows :])
    for cell in part.cells:
        if cell.column_span == 1:
            widths[cell.column] = max(widths[cell.column], display_width(cell.text))


def _shortened(title: str, length: int) -> str:
    """A numbered caption is told from others by its start, and a statement's title by its end."""
    words = (title if len(title) <= length else _GLOSS.sub("", title)).split(" ")
    is_cut = False
    while len(words) > 1 and (len(" ".join(words)) > length or (is_cut and words[0].lower() in CONNECTIVES)):
        del words[-1 if caption_kind(title) else 0]
        is_cut = True
    return " ".join(words)[:length]


def _pattern(amount: Amount) -> str:
    """The number format that shows an amount as it was printed."""
    digits = ("#,##0" if amount.is_grouped else "0") + ("." + "0" * amount.decimals) * bool(amount.decimals)
    before, after = (f'"{sign}"' if sign else "" for sign in amount.currency)
    shape = before + digits + "E+00" * amount.has_exponent + "%" * amount.is_percentage + after
    usual = {"": shape, "-": shape, "(": f"({shape})", "△": f'"△"{shape}'}
    marked = usual.get(amount.sign, f'{shape}" {amount.sign}"')
    return f"{shape};{marked}" if amount.value <= 0 and marked != shape else marked
