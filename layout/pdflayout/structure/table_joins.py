"""Join the parts of a table that goes on in the next column or on the next page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from pdflayout.errors import OptionError
from pdflayout.records import Cell, Table
from pdflayout.structure.tables import PageTables, TablePart
from pdflayout.text.amounts import agreed_mark
from pdflayout.text.captions import caption_kind, caption_label, says_continued
from pdflayout.text.markers import opening_marker
from pdflayout.text.numbers import heading_number, is_value
from pdflayout.text.sentences import breaks_off, runs_into, starts_in_lower_case, starts_without_case

COLUMN_SLACK = 0.02  # of the table's width, by which a column may miss its place on the previous page


class TableJoiner:
    """Is shown the pages in order, and makes each part that goes on with a table its sequel.

    A sequel loses its repeated header, and its rows count on. A row that the break cut goes to the part
    before, so a page's last part may still change when the next page is added.
    """

    def __init__(self) -> None:
        self._before = PageTables(0, [])
        self._opening: TablePart | None = None  # the first part of the latest table
        self._latest: TablePart | None = None  # its last part that has any cells

    def add(self, page: PageTables) -> list[TablePart]:
        """Copies of the page's parts, fitted to those before."""
        before, self._before = self._before, page
        is_next = before.page + 1 == page.page and bool(before.tables)
        parts = [replace(part, cells=part.cells.copy(), joiners=part.joiners.copy()) for part in page.tables]
        for position, part in enumerate(parts):
            is_open = position == 0 and page.open_at_top and before.open_at_bottom
            opening, latest = self._opening, self._latest
            if opening and latest and (position or is_next) and _goes_on(opening, part, is_open, before):
                _make_sequel(opening, latest, part)
            else:
                self._opening = part
            self._latest = part if part.cells else latest
        return parts


def joined_over_pages(pages: Iterable[PageTables], only: int | None = None) -> Iterator[TablePart]:
    """The parts in turn, so that no table need be held whole. `only` picks one table, from 1."""
    count = 0
    for part in _finished_parts(pages):
        count += not part.is_sequel
        if only in (None, count):
            yield part
    if only and only > count:
        there_are = {0: "there is none", 1: "there is only 1"}.get(count, f"there are only {count}")
        raise OptionError(f"no table {only} was found: {there_are}")


def parts_by_table(parts: Iterable[TablePart]) -> Iterator[Iterator[TablePart]]:
    """For each table, its first part and its sequels."""
    count = 0

    def table_number(part: TablePart) -> int:
        nonlocal count
        count += not part.is_sequel
        return count

    return (group for _, group in groupby(parts, table_number))


def whole_tables(parts: Iterable[TablePart]) -> list[Table]:
    """The public records, with each sequel in the table that it goes on with."""
    return [_whole_table(list(group)) for group in parts_by_table(parts)]


def _whole_table(parts: list[TablePart]) -> Table:
    x0, top, x1, bottom = parts[0].box
    return Table(
        [row for part in parts for row in part.rows],
        *(x0, x1, top, bottom),
        cells=[cell for part in parts for cell in part.cells],
        header_rows=parts[0].header_rows,
        caption=parts[0].caption,
        pages=sorted({part.page for part in parts}),
        doubts=[f"page {part.page}: {doubt}" for part in parts for doubt in part.doubts],
        decimal_mark=agreed_mark([part.decimal_mark for part in parts]),
    )


def _finished_parts(pages: Iterable[PageTables]) -> Iterator[TablePart]:
    joiner = TableJoiner()
    held: list[TablePart] = []
    for page in pages:
        parts = joiner.add(page)
        yield from held
        held = parts
    yield from held


def _goes_on(opening: TablePart, part: TablePart, is_open: bool, before: PageTables) -> bool:
    caption = part.caption or ""
    has_same_width = len(opening.columns) == len(part.columns)
    labels = {caption_label(own) for own in (caption, opening.caption or "")}
    if says_continued(caption) and len(labels - {""}) < 2 and (is_open or caption_kind(caption)):
        return has_same_width and (bool(_repeated_rows(opening, part)) or not _has_own_header(part))
    if not is_open or caption not in ("", opening.caption, *before.first_lines):
        return False
    if has_same_width and _repeated_rows(opening, part):
        return True
    return _places(opening, part) is not None and not _has_own_header(part) and part.header_rows < 2


def _places(opening: TablePart, part: TablePart) -> list[int] | None:
    """For each of the part's columns, the one that it stands under. A column may be empty on a later page."""
    slack = COLUMN_SLACK * (opening.columns[-1][1] - opening.columns[0][0])
    overlaps = [[min(a[1], b[1]) - max(a[0], b[0]) for a in opening.columns] for b in part.columns]
    places = [own.index(max(own)) for own in overlaps]
    if len(part.columns) == len(opening.columns):
        places = list(range(len(places)))
    is_in_place = all(own[place] > -slack for own, place in zip(overlaps, places, strict=True))
    is_most = 2 * len(places) > len(opening.columns)
    return places if is_in_place and is_most and all(a < b for a, b in pairwise(places)) else None


def _repeated_rows(opening: TablePart, part: TablePart) -> int:
    """How many rows of the header the part repeats. Rows of the body that are alike are data."""
    depth = max(opening.header_rows, 1)
    same = [_letters(a) == _letters(b) for a, b in zip(opening.rows[:depth], part.rows, strict=False)]
    count = [*same, False].index(False)
    is_data = not opening.header_rows and any(map(is_value, opening.rows[0]))
    return 0 if is_data or count < min(opening.header_rows, part.header_rows) else count


def _letters(row: Sequence[str]) -> str:
    return "".join("".join(row).split())


def _has_own_header(table: TablePart) -> bool:
    """Whether words stand in the first row over columns that otherwise hold figures."""
    first, *rest = table.rows
    numeric = [
        column
        for column in range(len(first))
        if 2 * sum(is_value(row[column]) for row in rest) > len(rest) and first[column]
    ]
    return 2 * sum(not is_value(first[column]) for column in numeric) > len(numeric)


def _make_sequel(opening: TablePart, latest: TablePart, part: TablePart) -> None:
    places = _places(opening, part) or list(range(len(part.columns)))
    skipped = _repeated_rows(opening, part)
    cells = [
        cell._replace(
            column=places[cell.column],
            column_span=places[cell.column + cell.column_span - 1] - places[cell.column] + 1,
        )
        for cell in part.cells
        if cell.row >= skipped
    ]
    rests = [cell for cell in cells if cell.row == skipped]
    if rests and _mend_cut_row(latest, part, rests):
        cells, skipped = cells[len(rests) :], skipped + 1
    shift = latest.cells[-1].row + 1 - skipped
    part.cells = [cell._replace(row=cell.row + shift) for cell in cells]
    part.full_cells = {places[column] for column in part.full_cells}
    part.columns, part.header_rows, part.is_sequel = opening.columns, 0, True


def _mend_cut_row(before: TablePart, part: TablePart, rests: list[Cell]) -> bool:
    """Add the cells of a row to those of the row before the break, if they are their rests."""
    last = {cell.column: at for at, cell in enumerate(before.cells) if cell.row == before.cells[-1].row}
    if any(rest.column not in last or is_value(rest.text) for rest in rests):
        return False
    goes_on = [_is_rest(rest, before.cells[last[rest.column]], before) for rest in rests]
    if not (all(goes_on) or (any(goes_on) and len(rests) < len(last))):
        return False
    for rest in rests:
        cell = before.cells[last[rest.column]]
        text = before.joiners[cell.text].paragraph([cell.text, rest.text])
        before.cells[last[rest.column]] = cell._replace(text=text)
        before.joiners[text] = part.joiners.get(rest.text, before.joiners[cell.text])  # It may be cut again.
    return True


def _is_rest(rest: Cell, cell: Cell, before: TablePart) -> bool:
    if starts_without_case(rest.text):
        is_new = opening_marker(rest.text) or heading_number(rest.text) or rest.text[-1] in ":："
        return cell.column in before.full_cells and not is_new
    column = [other.text for other in before.cells if other.column == cell.column]
    has_capitals = 2 * sum(map(starts_in_lower_case, column)) < len(column)
    return breaks_off(cell.text) or (has_capitals and runs_into(cell.text, rest.text))
