"""Join the parts of a table that goes on in the next column or on the next page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise, takewhile

from pdflayout.base.evidence import BEYOND_CHANCE
from pdflayout.base.measures import LINES_AMID_TABLE
from pdflayout.geometry.model import Row
from pdflayout.options import TableJoins
from pdflayout.records import Table
from pdflayout.structure.table_gaps import (
    introduces_table,
    is_closed,
    is_slight,
    restarts_pages,
    starts_document,
    steady_text,
)
from pdflayout.structure.table_rests import figure_columns, is_lone_column, letters, loose_part, mend_cut_row
from pdflayout.structure.tables import PageTables, TablePart
from pdflayout.structure.text_lines import row_text
from pdflayout.text.amounts import agreed_mark
from pdflayout.text.captions import caption_kind, caption_label, says_continued
from pdflayout.text.numbers import is_quantity, is_value

COLUMN_SLACK = 0.02  # of the table's width, by which a column may miss its place on the previous page


@dataclass(slots=True)
class _Chain:
    """The parts of one table so far."""

    opening: TablePart
    latest: TablePart  # the last part that has any cells
    heading: Sequence[Row]  # the text before the table on its first page


class TableJoiner:
    """Takes the pages in order, and marks each part that continues an earlier table as a sequel.

    A sequel loses its repeated header, and its row numbers continue. A row that the break cut goes to the
    part before, so a page's parts may still change when the next page is added.

    `are_alone` says that nothing but tables is written. Rows overleaf that are in no table may then become a
    sequel, and a table may go on past a box that both pages repeat, which is written once.
    """

    def __init__(self, joins: TableJoins = "auto", are_alone: bool = False) -> None:
        self._joins, self._are_alone = joins, are_alone
        self._before = PageTables(0, [])  # the latest page that had a part
        self._parts: list[TablePart] = []  # of that page
        self._chains: list[_Chain] = []  # the table that each of those parts belongs to

    def add(self, page: PageTables) -> list[TablePart]:
        """Copies of the page's parts, with each sequel fitted to the table that it continues."""
        parts = [replace(part, cells=part.cells.copy(), joiners=part.joiners.copy()) for part in page.tables]
        is_next = self._before.page + 1 == page.page or (self._joins == "all" and self._are_alone)
        may_join = self._chains and is_next and self._joins != "none"
        chains = self._join_over_break(page, parts) if may_join else []
        for part in parts[len(chains) :]:
            if chains and _says_it_goes_on(chains[-1].opening, part, is_open=False):
                chains.append(_extended(chains[-1], part))
            else:
                chains.append(_Chain(part, part, page.text[: part.place or 0]))
        if parts:
            self._before, self._parts, self._chains = page, parts, chains
        elif self._parts and self._are_alone and is_lone_column(page.text):
            doubt = f"page {page.page} has only a column of figures, which may belong to it"
            self._parts[-1].doubts = [*self._parts[-1].doubts, doubt]
        return parts

    def _join_over_break(self, page: PageTables, parts: list[TablePart]) -> list[_Chain]:
        """Make the first of `parts` sequels if they continue the page before, and return their chains."""
        skips = {(0, 0)}
        if self._are_alone and parts:
            at_top = _count_repeated(parts, self._before.tables)
            skips.add((at_top, _count_repeated(self._parts[::-1], page.tables)))
        tried = sorted(skips, reverse=True) if parts else []
        found = next((skip for skip in tried if self._goes_on(-1 - skip[1], parts[skip[0]], page)), None)
        at_top, at_foot = found or (0, 0)
        chain = self._chains[-1 - at_foot]
        rest = loose_part(page, self._before, chain.opening, chain.latest) if self._are_alone else None
        if rest and not (found or self._is_open(-1, rest, page)):
            rest = None
        del parts[:at_top], self._parts[len(self._parts) - at_foot :]
        parts[:0] = [rest] if rest else []
        return list(accumulate(parts[: bool(rest) + bool(found)], _extended, initial=chain))[1:]

    def _goes_on(self, last: int, part: TablePart, page: PageTables) -> bool:
        """Whether a part continues the table at index `last` among the parts of the page before."""
        chain = self._chains[last]
        has_as_many_columns = len(chain.opening.columns) == len(part.columns)
        is_in_place = _matching_columns(chain.opening, part) is not None
        if self._joins == "all":
            return has_as_many_columns or is_in_place
        is_open = self._is_open(last, part, page)
        if says_continued(part.caption or ""):
            return _says_it_goes_on(chain.opening, part, is_open)
        titles = (None, chain.opening.caption, *map(row_text, self._before.text[: self._parts[0].place]))
        is_named_alike = part.caption in titles or self._ends_in_caption(last, part, page)
        if not (is_open and is_named_alike) or _is_same_form(chain.opening, part):
            return False
        if _repeated_rows(chain.opening, part):
            return has_as_many_columns or is_in_place
        return is_in_place and not _has_other_header(chain.opening, part)

    def _ends_in_caption(self, last: int, part: TablePart, page: PageTables) -> bool:
        """Whether the part's caption is under it, and the earlier table and the text between have none."""
        between = [*self._before.text[self._parts[last].place :], *page.text[: part.place]]
        is_named = self._chains[last].opening.caption or any(map(caption_kind, map(row_text, between)))
        return part.has_caption_below and not is_named

    def _is_open(self, last: int, part: TablePart, page: PageTables) -> bool:
        """Whether the text between the two parts lets them be one table."""
        chain, end, before = self._chains[last], self._parts[last].place, self._before.text
        if end is None or part.place is None:
            return False
        below, above = before[end:], page.text[: part.place]
        earlier = [*chain.heading, *before[:end]]
        if part.rows == chain.latest.rows and len(below) + len(above) > LINES_AMID_TABLE:
            return False  # The page is a copy, such as an invoice's duplicate.
        return (
            is_slight(below, page.text)
            and is_slight(above, earlier)
            and not introduces_table(above, earlier, part.size)
            and not starts_document(above, earlier, is_closed(chain.latest.rows[-1], below))
            and not restarts_pages(page.text, before)
        )


def joined_over_pages(pages: Iterable[PageTables], joins: TableJoins = "auto") -> Iterator[TablePart]:
    """Yield the parts of all pages with their sequels marked, so that no table need be held whole."""
    joiner = TableJoiner(joins, are_alone=True)
    held: list[TablePart] = []
    for page in pages:
        if parts := joiner.add(page):
            yield from held
            held = parts
    yield from held


def parts_by_table(parts: Iterable[TablePart]) -> Iterator[Iterator[TablePart]]:
    """For each table, its first part and its sequels."""
    count = 0

    def table_number(part: TablePart) -> int:
        nonlocal count
        count += not part.is_sequel
        return count

    return (group for _, group in groupby(parts, table_number))


def whole_tables(parts: Iterable[TablePart]) -> list[Table]:
    """The public records, with each sequel merged into the table that it continues."""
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


def _count_repeated(parts: Sequence[TablePart], other_page: Sequence[TablePart]) -> int:
    """How many of the first parts the other page repeats, such as an account box. The last is not counted."""
    known = {_steady_cells(part) for part in other_page}
    return len(list(takewhile(lambda part: not part.is_sequel and _steady_cells(part) in known, parts[:-1])))


def _steady_cells(part: TablePart) -> tuple[str, ...]:
    """The cells' texts, with any "Page 2" blanked. Figures stay, so boxes that differ are both written."""
    return tuple(cell.text if is_value(cell.text) or steady_text(cell.text) else "" for cell in part.cells)


def _is_same_form(opening: TablePart, part: TablePart) -> bool:
    """Whether both are lists of values under the same labels, as two products' are. Those stay apart."""
    labels, again = ([row[0] for row in each.rows] for each in (opening, part))
    return len(part.columns) == 2 and labels == again and len(set(labels)) == len(labels) >= BEYOND_CHANCE


def _says_it_goes_on(opening: TablePart, part: TablePart, is_open: bool) -> bool:
    """Whether the part's caption says "continued", and its number, columns and header agree with that."""
    caption = part.caption or ""
    labels = {caption_label(text) for text in (caption, opening.caption or "")} - {""}
    return (
        says_continued(caption)
        and len(labels) < 2
        and (is_open or caption_kind(caption) is not None)
        and (len(opening.columns) == len(part.columns) or _matching_columns(opening, part) is not None)
        and (_repeated_rows(opening, part) > 0 or not _has_other_header(opening, part))
    )


def _matching_columns(opening: TablePart, part: TablePart) -> list[int] | None:
    """For each of the part's columns, the opening's column at the same place, or None if they disagree.

    The part may have fewer columns, since a column may be empty on a later page.
    """
    slack = COLUMN_SLACK * (opening.columns[-1][1] - opening.columns[0][0])
    overlaps = [[min(a[1], b[1]) - max(a[0], b[0]) for a in opening.columns] for b in part.columns]
    places = [shared.index(max(shared)) for shared in overlaps]
    if len(part.columns) == len(opening.columns):
        places = list(range(len(places)))
    is_in_place = all(shared[place] > -slack for shared, place in zip(overlaps, places, strict=True))
    is_most = 2 * len(places) > len(opening.columns)
    return places if is_in_place and is_most and all(a < b for a, b in pairwise(places)) else None


def _repeated_rows(opening: TablePart, part: TablePart) -> int:
    """How many rows of the header the part repeats. Repeated rows of the body are data, and do not count."""
    header, repeat = opening.rows[: max(opening.header_rows, 1)], part.rows[: part.header_rows]
    if not opening.header_rows and any(map(is_value, header[0])):
        return 0
    if _have_same_text(header, repeat):
        return part.header_rows
    same = [_have_same_text([upper], [lower]) for upper, lower in zip(header, part.rows, strict=False)]
    count = [*same, False].index(False)
    return 0 if count < min(opening.header_rows, part.header_rows) else count


def _have_same_text(rows: list[list[str]], others: list[list[str]]) -> bool:
    """Whether two headers say the same. If the same places are filled, they must say it in the same order.

    So "Debit, Credit" differs from "Credit, Debit". A header whose cells were read in another shape on one
    page is compared by its characters alone.
    """
    texts, other_texts = ([text for row in each for text in row] for each in (rows, others))
    if list(map(bool, texts)) == list(map(bool, other_texts)):
        return "".join(texts).replace(" ", "") == "".join(other_texts).replace(" ", "")
    return letters(texts) == letters(other_texts)


def _has_other_header(opening: TablePart, part: TablePart) -> bool:
    """Whether the part's header is a real one, and not a row of data like those of the earlier part.

    On its page alone, the first row of a grid looks like a header even if it only goes on with the data.
    """
    if not part.header_rows:
        return False
    places, figures = _matching_columns(opening, part) or range(len(part.columns)), figure_columns(opening)
    texts = [text for place, text in zip(places, part.rows[0], strict=True) if text and place in figures]
    if any(map(is_quantity, texts)):
        return part.header_rows > 1 or 2 * sum(map(is_value, texts)) < len(texts)
    return part.header_rows > 1 or part.starts_bold or not all(map(is_value, texts))


def _extended(chain: _Chain, part: TablePart) -> _Chain:
    """Change the part into the chain's sequel, and return the chain with it."""
    opening, latest = chain.opening, chain.latest
    if part.has_caption_below and not opening.caption:
        opening.caption = part.caption
    places = _matching_columns(opening, part) or list(range(len(part.columns)))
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
    if rests and mend_cut_row(latest, part, rests):
        cells, skipped = cells[len(rests) :], skipped + 1
    shift = latest.cells[-1].row + 1 - skipped
    part.cells = [cell._replace(row=cell.row + shift) for cell in cells]
    part.full_cells = {places[column] for column in part.full_cells}
    part.wrapping = latest.wrapping | {places[column] for column in part.wrapping}
    if len(part.columns) < len(opening.columns):
        part.columns = opening.columns
    part.header_rows, part.is_sequel = 0, True
    return replace(chain, latest=part if part.cells else latest)
