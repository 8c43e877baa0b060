"""What a page break leaves of a table: the rest of a cut row, or rows too few to pass for a table."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from pdflayout.base.evidence import BEYOND_CHANCE
from pdflayout.base.measures import BLANK_LINE, LINES_AMID_TABLE, OTHER_SIZE, WRAP_STEP
from pdflayout.geometry.model import Phrase, Row, enclose, turn_box
from pdflayout.records import Cell
from pdflayout.structure.table_gaps import steady_text
from pdflayout.structure.tables import PageTables, TablePart
from pdflayout.structure.text_lines import row_text
from pdflayout.text.joining import Joiner
from pdflayout.text.markers import opening_marker
from pdflayout.text.numbers import digit_form, heading_number, is_value
from pdflayout.text.sentences import (
    breaks_off,
    ends_sentence,
    runs_into,
    starts_in_lower_case,
    starts_without_case,
)
from pdflayout.text.vocabulary import Vocabulary

CELL_SLACK = 0.5  # ems by which a cell overleaf may miss its column's edges or centre
SURE_CELLS = 3  # the fewest that prove a row: a running head and its page number may match two columns

Record = dict[int, list[Phrase]]  # a row of a table: for each column, the lines of its cell


def letters(texts: Sequence[str]) -> list[str]:
    """The sorted characters of some cells, without spaces, so that it does not matter where they wrap."""
    return sorted("".join("".join(texts).split()))


def figure_columns(part: TablePart) -> set[int]:
    """The columns in which most cells of the body are figures."""
    columns = zip(*part.rows[part.header_rows :], strict=True)
    return {at for at, texts in enumerate(columns) if 2 * sum(map(is_value, texts)) > sum(map(bool, texts))}


def is_lone_column(rows: Sequence[Row]) -> bool:
    """Whether a page has little but one figure to a line, as when a sheet is a column too wide."""
    figures = sum(len(row.phrases) == 1 and is_value(row.phrases[0].text) for row in rows)
    return figures >= max(BEYOND_CHANCE, len(rows) - LINES_AMID_TABLE)


def loose_part(page: PageTables, before: PageTables, first: TablePart, latest: TablePart) -> TablePart | None:
    """A part made of the rows near the top of a page that are in no table but fit the columns of `latest`.

    A repetition of the header of `first` is left out. The result is None if there are no such rows.
    """
    rows = page.text[: page.tables[0].place or 0] if page.tables else page.text
    header = letters([text for row in first.rows[: first.header_rows] for text in row])
    heads = {steady_text(row_text(row)) for row in before.text}
    for start in range(min(len(rows), LINES_AMID_TABLE + 1)):
        after_header = start + _header_length(rows[start:], header)
        records = _records(rows[after_header:], latest)
        if not records or steady_text(row_text(rows[after_header])) in heads:
            continue
        if after_header > start or _surely_belongs(records[0], latest):
            cells = [
                _cell(phrases, number, column, page)
                for number, record in enumerate(records)
                for column, phrases in sorted(record.items())
            ]
            box = enclose((cell.x0, cell.top, cell.x1, cell.bottom) for cell in cells)
            joiners = {cell.text: _joiner(page, cell.text) for cell in cells}
            bare = replace(latest, header_rows=0, caption=None, doubts=[], full_cells=set())
            return replace(bare, page=page.page, cells=cells, box=box, joiners=joiners, place=start)
    return None


def _header_length(rows: Sequence[Row], header: list[str]) -> int:
    """How many of the first rows repeat the header."""
    texts: list[str] = []
    for count, row in enumerate(rows, 1):
        texts += [phrase.text for phrase in row.phrases]
        if len(found := letters(texts)) >= len(header):
            return count if found == header else 0
    return 0


def _records(rows: Sequence[Row], table: TablePart) -> list[Record]:
    """Group the first lines into rows while they fit the table."""
    figures = figure_columns(table)
    records: list[Record] = []
    for above, row in zip([*rows[:1], *rows], rows, strict=False):
        cells = {_column_of(phrase, table): phrase for phrase in row.phrases}
        step = (row.baseline - above.baseline) / row.size
        is_alike = max(row.size, table.size) < OTHER_SIZE * min(row.size, table.size)
        if -1 in cells or len(cells) < len(row.phrases) or not is_alike or not 0 <= step <= BLANK_LINE:
            break
        if any(not is_value(cells[column].text) for column in figures.intersection(cells)):
            break
        may_wrap = records and step < WRAP_STEP
        if not (may_wrap and _is_same_row(records[-1], cells, figures, len(table.columns))):
            if records and len(cells) < 2:
                break
            records.append({})
        for column, phrase in cells.items():
            records[-1].setdefault(column, []).append(phrase)
    return records


def _is_same_row(record: Record, line: dict[int, Phrase], figures: set[int], width: int) -> bool:
    """Whether a line only wraps some cells of the row above, or adds short cells that are centred in it."""
    if figures.isdisjoint(line) and len(line) < width and line.keys() <= record.keys():
        return True
    is_rest = any(starts_in_lower_case(phrases[0].text) for phrases in record.values())
    return figures.isdisjoint(record) and len(record) > 1 and record.keys() < line.keys() and not is_rest


def _column_of(phrase: Phrase, table: TablePart) -> int:
    """The one column that a phrase overlaps, if it lies inside it or shares an edge or its centre, or -1."""
    touched = [at for at, (x0, x1) in enumerate(table.columns) if x0 < phrase.x1 and phrase.x0 < x1]
    if len(touched) != 1:
        return -1
    x0, x1 = table.columns[touched[0]]
    before, after, slack = phrase.x0 - x0, x1 - phrase.x1, CELL_SLACK * phrase.size
    lines_up = min(abs(before), abs(after), abs(before - after) / 2) < slack
    return touched[0] if lines_up or min(before, after) > 0 else -1


def _surely_belongs(record: Record, table: TablePart) -> bool:
    """Whether a row with no header over it belongs to the table, and is no running head or line of prose."""
    texts = {column: phrases[0].text for column, phrases in record.items()}
    figures = figure_columns(table)
    if figures.isdisjoint(texts) and len(texts) < SURE_CELLS:  # It can only be the rest of a cut row.
        last = {column: table.cells[at].text for column, at in _last_row(table).items()}
        full = table.full_cells.intersection(texts)
        return texts.keys() <= last.keys() and any(runs_into(last[at], texts[at]) for at in full)
    # A running head may have three parts too, and then its figure is a page's number.
    forms = {(cell.column, digit_form(cell.text)) for cell in table.cells}
    usual = [text for at, text in texts.items() if at in figures and (at, digit_form(text)) in forms]
    has_amount = any(not text.isdecimal() for at, text in texts.items() if at in figures)
    is_enough = len(texts) > 1 if has_amount else len(texts) >= SURE_CELLS and bool(usual or not figures)
    return is_enough and 2 * len(texts) >= len(table.columns)


def _cell(phrases: list[Phrase], row: int, column: int, page: PageTables) -> Cell:
    text = phrases[0].text
    for above, phrase in pairwise(phrases):
        text = _joiner(page, above.text).paragraph([text, phrase.text])
    x0, top, x1, bottom = turn_box(enclose(phrase.box for phrase in phrases), page.angle)
    return Cell(text, row, column, 1, 1, page.page, x0, x1, top, bottom)


def _joiner(page: PageTables, text: str) -> Joiner:
    return page.joiners.get(text) or Joiner("auto", Vocabulary(list))


def mend_cut_row(before: TablePart, part: TablePart, rests: list[Cell]) -> bool:
    """If the cells in `rests` continue the last row of `before`, append them to it and return True."""
    last, figures = _last_row(before), figure_columns(before)
    pairs = [(before.cells[last[rest.column]], rest) for rest in rests if rest.column in last]
    if not pairs or any(is_value(rest.text) and rest.column in figures for _, rest in pairs):
        return False
    goes_on = [_is_rest(rest, cell, before) for cell, rest in pairs]
    # Short cells that are centred or at the foot of the row stand wholly after the break.
    late = [rest for rest in rests if rest.column not in last]
    if late:
        filled = _always_filled(before.rows[before.header_rows : -1])
        is_cut = any(goes_on) and all(cell.column in filled for cell in late)
    else:
        is_cut = all(goes_on) or (any(goes_on) and len(rests) < len(last)) or _lacks_its_keys(pairs, before)
    if not is_cut:
        return False
    for cell, rest in pairs:
        text = before.joiners[cell.text].paragraph([cell.text, rest.text])
        before.cells[last[rest.column]] = cell._replace(text=text)
        before.joiners[text] = part.joiners.get(rest.text, before.joiners[cell.text])  # It may be cut again.
    before.cells += [cell._replace(row=before.cells[-1].row) for cell in late]
    before.cells.sort(key=lambda cell: (cell.row, cell.column))
    before.joiners |= {cell.text: before.joiners[pairs[0][0].text] for cell in late}
    return True


def _always_filled(rows: list[list[str]]) -> set[int]:
    return {column for column, texts in enumerate(zip(*rows, strict=True)) if all(texts)}


def _last_row(part: TablePart) -> dict[int, int]:
    """The positions of the last row's cells, by column."""
    return {cell.column: at for at, cell in enumerate(part.cells) if cell.row == part.cells[-1].row}


def _is_rest(rest: Cell, cell: Cell, before: TablePart) -> bool:
    """Whether `rest` reads as the continuation of `cell`, which is in the last row before the break."""
    if cell.column not in before.wrapping:
        return False
    if starts_without_case(rest.text):
        is_new = opening_marker(rest.text) or heading_number(rest.text) or rest.text[-1] in ":："
        return cell.column in before.full_cells and not is_new
    column = [other.text for other in before.cells if other.column == cell.column]
    has_capitals = 2 * sum(map(starts_in_lower_case, column)) < len(column)
    return breaks_off(cell.text) or (has_capitals and runs_into(cell.text, rest.text))


def _lacks_its_keys(pairs: list[tuple[Cell, Cell]], before: TablePart) -> bool:
    """Whether the row overleaf lacks a first or numeric column that every row fills, such as "No.".

    It is then the rest of a cut row, even if each of its cells starts with a capital, as names do.
    """
    if any(digit_form(cell.text) == digit_form(rest.text) for cell, rest in pairs):
        return False  # Another date or code is another row, under a label that spans both.
    body, cut = before.rows[before.header_rows :], [cell for cell, _ in pairs]
    keys = _always_filled(body) - {cell.column for cell in cut}
    may_be_label = len(cut) == 1 and cut[0].column < 2  # A single cell at the left may name a section.
    is_open = any(cell.column in before.full_cells and not ends_sentence(cell.text) for cell in cut)
    return not may_be_label and len(body) > 1 and is_open and bool(keys & {0, *figure_columns(before)})
