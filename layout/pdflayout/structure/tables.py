"""A page's tables with their cells as text, and the joining of a table that runs over pages."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pdflayout.base.content import Box
from pdflayout.geometry.model import Lines, PageLayout, TableRegion, leaves
from pdflayout.text.captions import caption_kind, says_continued
from pdflayout.text.joining import Joiner
from pdflayout.text.numbers import is_value

# Lines of other text between two parts of one table, on each page: a footer and a note; a head and a title.
MAX_LINES_AROUND_BREAK = 6
COLUMN_SLACK = 0.02  # of the table's width, by which a column may miss its place on the previous page


class TablePart(NamedTuple):
    """As much of a table as stands on one page."""

    rows: list[list[str]]
    columns: tuple[tuple[float, float], ...]  # where each column's text starts and ends
    box: Box  # on the page


class PageTables(NamedTuple):
    page: int
    tables: list[TablePart]
    open_at_top: bool  # the first table may have begun on the page before
    open_at_bottom: bool


class NewRows(NamedTuple):
    """What one part adds to the document's tables."""

    rows: list[list[str]]  # without a header that only repeats
    starts_table: bool


def find_tables(number: int, layout: PageLayout, joiner: Joiner) -> PageTables:
    tables = [
        TablePart(region.grid(joiner.paragraph), region.columns, sheet.to_page(region.box))
        for sheet in layout.sheets
        for region in leaves(sheet.regions)
        if isinstance(region, TableRegion)
    ]
    body = list(leaves(layout.sheets[0].regions)) if tables else []
    places = [place for place, region in enumerate(body) if isinstance(region, TableRegion)]
    if not places:
        return PageTables(number, tables, False, False)
    before, after = _lines_of(body[: places[0]]), _lines_of(body[places[-1] + 1 :])
    titled = "table" in map(caption_kind, before) and not any(map(says_continued, before))
    return PageTables(
        number,
        tables,
        len(before) <= MAX_LINES_AROUND_BREAK and not titled,
        len(after) <= MAX_LINES_AROUND_BREAK and len(places) == len(tables),
    )


def _lines_of(regions: list[Lines | TableRegion]) -> list[str]:
    return [" ".join(phrase.text for phrase in row.phrases) for region in regions for row in region.rows]


def joined_over_pages(pages: Iterable[PageTables]) -> Iterator[NewRows]:
    """The rows of each part in turn, so that no table need be held whole."""
    before = PageTables(0, [], False, False)
    opening: list[list[str]] = []  # the first part of the latest table
    for page in pages:
        for position, part in enumerate(page.tables):
            is_open = position == 0 and page.open_at_top and before.open_at_bottom
            if is_open and before.page + 1 == page.page and _continues(before.tables[-1], part, opening):
                yield NewRows(part.rows[_repeated_rows(part, opening) :], starts_table=False)
            else:
                opening = part.rows
                yield NewRows(part.rows, starts_table=True)
        before = page


def _continues(before: TablePart, part: TablePart, opening: list[list[str]]) -> bool:
    if len(before.columns) != len(part.columns):
        return False
    slack = COLUMN_SLACK * (before.columns[-1][1] - before.columns[0][0])
    in_place = all(
        a[0] < b[1] + slack and b[0] < a[1] + slack for a, b in zip(before.columns, part.columns, strict=True)
    )
    return _repeated_rows(part, opening) > 0 or (in_place and not _has_own_header(part))


def _repeated_rows(part: TablePart, opening: list[list[str]]) -> int:
    same = [ours == theirs for ours, theirs in zip(opening, part.rows[:-1], strict=False)]
    return [*same, False].index(False)


def _has_own_header(table: TablePart) -> bool:
    """Whether words stand in the first row over columns that otherwise hold figures."""
    first, *rest = table.rows
    numeric = [
        column
        for column in range(len(first))
        if 2 * sum(is_value(row[column]) for row in rest) > len(rest) and first[column]
    ]
    return 2 * sum(not is_value(first[column]) for column in numeric) > len(numeric)
