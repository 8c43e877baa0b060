"""Write tables as CSV (RFC 4180), with an empty line between them."""

import re
from typing import NamedTuple

from pdflayout.geometry.model import Lines, PageLayout, TableRegion, leaves
from pdflayout.geometry.tables.wording import is_value

# Lines of other text between two parts of one table, on each page: a footer and a note; a head and a title.
MAX_LINES_AROUND_BREAK = 6
COLUMN_SLACK = 0.02  # of the table's width, by which a column may miss its place on the previous page

_FORMULA_START = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_HARMLESS = re.compile(r"-+|[+-] ?[$€£¥]?(?:\d[\d,. ]*|\.\d+)(?:[eE][+-]?\d+)?%?")
_CAPTION = re.compile(r"(?i:table|exhibit|tableau|tabelle|tabla) ?[A-Z]{0,3}[-.]?[\dIVX]")
_CONTINUED = re.compile(r"(?i)\bcont(?:inued|'d|’d|d?\.)|\bsuite\b|fortsetzung")


class TableData(NamedTuple):
    rows: list[list[str]]
    columns: tuple[tuple[float, float], ...]


class PageTables(NamedTuple):
    tables: list[TableData]
    open_at_top: bool  # the first table may have begun on the page before
    open_at_bottom: bool


def page_tables(layout: PageLayout) -> PageTables:
    """What the CSV needs to know about one page."""
    found = [
        leaf for sheet in layout.sheets for leaf in leaves(sheet.regions) if isinstance(leaf, TableRegion)
    ]
    tables = [TableData(table.grid(), table.columns) for table in found]
    body = list(leaves(layout.sheets[0].regions)) if found else []
    places = [number for number, leaf in enumerate(body) if isinstance(leaf, TableRegion)]
    if not places:
        return PageTables(tables, False, False)
    before, after = _lines_of(body[: places[0]]), _lines_of(body[places[-1] + 1 :])
    titled = any(map(_CAPTION.match, before)) and not any(map(_CONTINUED.search, before))
    return PageTables(
        tables,
        len(before) <= MAX_LINES_AROUND_BREAK and not titled,
        len(after) <= MAX_LINES_AROUND_BREAK and len(places) == len(found),
    )


def _lines_of(regions: list[Lines | TableRegion]) -> list[str]:
    return [" ".join(phrase.text for phrase in row.phrases) for region in regions for row in region.rows]


class CsvWriter:
    """Turns the pages' tables into CSV, one page at a time, and joins a table that runs over pages."""

    def __init__(self) -> None:
        self.tables_written = 0
        self._header: list[list[str]] = []  # the first rows of the table being written
        self._open: tuple[int, TableData] | None = None  # the page that ended in a table, and that table

    def write(self, number: int, page: PageTables) -> str:
        parts = []
        for position, table in enumerate(page.tables):
            if position == 0 and page.open_at_top and self._continues(number, table):
                rows = table.rows[self._repeated_rows(table) :]
            else:
                parts.append("\r\n" if self.tables_written else "")
                self.tables_written += 1
                self._header = rows = table.rows
            parts += [",".join(map(_field, row)) + "\r\n" for row in rows]
        self._open = (number, page.tables[-1]) if page.tables and page.open_at_bottom else None
        return "".join(parts)

    def _continues(self, number: int, table: TableData) -> bool:
        if self._open is None or self._open[0] != number - 1:
            return False
        before = self._open[1].columns
        if len(before) != len(table.columns):
            return False
        slack = COLUMN_SLACK * (before[-1][1] - before[0][0])
        in_place = all(
            a[0] < b[1] + slack and b[0] < a[1] + slack for a, b in zip(before, table.columns, strict=True)
        )
        return self._repeated_rows(table) > 0 or (in_place and not _has_own_header(table))

    def _repeated_rows(self, table: TableData) -> int:
        same = [ours == theirs for ours, theirs in zip(self._header, table.rows[:-1], strict=False)]
        return [*same, False].index(False)


def _has_own_header(table: TableData) -> bool:
    """Whether words stand in the first row over columns that otherwise hold figures."""
    first, *rest = table.rows
    numeric = [
        column
        for column in range(len(first))
        if 2 * sum(is_value(row[column]) for row in rest) > len(rest) and first[column]
    ]
    return 2 * sum(not is_value(first[column]) for column in numeric) > len(numeric)


def _field(text: str) -> str:
    if text.startswith(_FORMULA_START) and not _HARMLESS.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",\r\n]', text) else text
