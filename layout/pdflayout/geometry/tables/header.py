"""Find a table's header, and stack its lines into cells column by column.

          Sold in the year             row 0, spanning two columns
Grain     Sacks       Price            row 1; "Grain" has nothing above it, so is in row 0
          (100 kg)
"""

from pdflayout.base.evidence import CERTAIN, FAIR, STRONG, WEAK
from pdflayout.base.measures import STAGGERED
from pdflayout.geometry.tables.draft import Draft, Entry
from pdflayout.geometry.tables.drawing import Drawing
from pdflayout.geometry.tables.fitting import lines_up
from pdflayout.geometry.tables.header_spans import SPAN_OFFSET, widened
from pdflayout.geometry.tables.row_spans import Cell
from pdflayout.text.numbers import CURRENCY_SIGNS, digit_form, is_period, is_plain_figure
from pdflayout.text.sentences import takes_up

MAX_HEADER_LINES = 14
MAX_FULL_LINES = 2  # with an entry in every column; more are rows of data that have no figures


def header_length(draft: Draft) -> int:
    """The number of lines before the first row of the body."""
    records = [_is_record(draft, number) for number in range(min(len(draft.lines), MAX_HEADER_LINES + 1))]
    alike = next((n for n in range(len(records)) if _is_like_next(*draft.lines[n : n + 3])), len(records))
    odds = [0.0, *(_end_odds(draft, length, records, alike) for length in range(1, len(records)))]
    return odds.index(max(odds))


def _end_odds(draft: Draft, length: int, records: list[bool], first_alike: int) -> float:
    """The odds that the header has so many lines, against its having none."""
    above, last, columns = draft.lines[:length], draft.lines[length - 1], len(draft.columns)
    across = [_how_far_across(len(parted), columns) for parted in draft.shaded[: length + 1]]
    named = {0} | {
        entry.first for own in above for entry in own if entry.first == entry.last or draft.in_grid
    }
    full = sum(len(own) == columns for own in above)
    body = next((n for n in range(length, len(records)) if not _is_label_alone(draft.lines[n])), length)
    is_set_off = _is_bold(last) and not _is_bold(draft.lines[body])
    is_wrapped = length > 1 and (
        (across[length] > 0 and not any(across[:length])) or _is_rest_of_cell(draft, length - 1)
    )
    # Figures may name the columns, but then they are set off as a header is.
    with_data = sum(
        WEAK if is_set_off or (across[length] and n + 1 == length) else STRONG
        for n in range(length)
        if records[n]
    )
    return (
        across[length]
        + FAIR * is_set_off
        + STRONG * (len(last) == columns and not _is_bold(last) and _is_bold_body(draft.lines[length:]))
        + FAIR * (records[body] and not any(records[:length]))
        - with_data
        - STRONG * (not is_set_off and length > first_alike)
        - STRONG * any(_has_amounts(own) and len(own) + own[0].first >= columns for own in above)
        - STRONG * (len(named) <= columns / 2 or len(named) < 2)
        - STRONG * all(map(_is_label_alone, above))
        - WEAK * (len(named) < columns)
        - STRONG * (length > 1 and _is_label_alone(last) and not is_wrapped)
        - FAIR * (not across[length] and _is_rest_of_cell(draft, length))
        - FAIR * max(full - MAX_FULL_LINES, 0) * (not across[length])
        - sum(across[:length]) / CERTAIN
        - STRONG
        * (
            not is_set_off
            and any(across[n] == STRONG and len(above[n - 1]) == columns for n in range(1, length))
        )
    )


def _how_far_across(parted: int, columns: int) -> float:
    """What a rule over so many columns says. One that spares the labels may underline a spanning header."""
    return STRONG if parted == columns else (FAIR + WEAK) * (parted == columns - 1 > 1)


def _has_amounts(line: list[Entry]) -> bool:
    cells = [entry for entry in line if entry.first > 0]
    return all(e.is_value for e in cells) and any(e.text[0] in CURRENCY_SIGNS or "," in e.text for e in cells)


def _is_like_next(line: list[Entry], *below: list[Entry]) -> bool:
    """Whether a cell is a date, a time or a code in the very form of the one under it."""
    forms = {(entry.first, digit_form(entry.text)) for entry in line if not is_plain_figure(entry.text)}
    forms = {(column, form) for column, form in forms if form.count("0") > 1}
    return bool(forms) and any((e.first, digit_form(e.text)) in forms for own in below for e in own)


def _is_bold(line: list[Entry]) -> bool:
    return all(entry.is_bold for entry in line)


def _is_bold_body(lines: list[list[Entry]]) -> bool:
    return len(lines) > MAX_FULL_LINES and all(map(_is_bold, lines))


def _is_label_alone(line: list[Entry]) -> bool:
    return len(line) == 1 and line[0].first == 0


def _is_rest_of_cell(draft: Draft, line: int) -> bool:
    return draft.step_to(line) < STAGGERED or all(takes_up(entry.text) for entry in draft.lines[line])


def _is_record(draft: Draft, number: int) -> bool:
    """Whether a line has figures that are data: not years, column numbers or halves of ranges."""
    line = draft.lines[number]
    cells = [entry for entry in line if entry.first > 0]
    figures = [entry for entry in cells if entry.is_value and not is_period(entry.text)]
    below = [{entry.first for entry in own if entry.is_value} for own in draft.lines[number + 1 : number + 4]]
    if line[0].first > 0:
        are_whole = any(entry.text[0] != "(" and entry.text[-1] not in "-–" for entry in figures)
        is_measured = any("." in e.text[1:-1] and is_plain_figure(e.text) for e in figures) and any(below)
        return (len(figures) == len(cells) > 1 and are_whole) or is_measured
    heads_figures = any(
        entry.text[0].isdigit() and all(entry.first in own for own in below[:2]) for entry in figures
    )
    return bool(figures) and (2 * len(figures) >= len(cells) or heads_figures)


def header_cells(draft: Draft, lines: list[list[Entry]], drawing: Drawing) -> list[Cell]:
    """The cells of the header's lines. A cell's row is the number of cells above it."""
    if len(lines) > 1 and _is_corner(lines):
        cells = _stacked(draft, lines, 1, drawing)
        return [Cell(lines[0].copy(), 0, max(cell.row for cell in cells)), *cells]
    return _stacked(draft, lines, 0, drawing)


def _is_corner(lines: list[list[Entry]]) -> bool:
    """A unit over the labels, with no name under it, is no row of its own even if a rule follows it."""
    return lines[0][-1].last == 0 and all(line[0].first for line in lines[1:])


def _stacked(draft: Draft, lines: list[list[Entry]], start: int, drawing: Drawing) -> list[Cell]:
    cells: list[Cell] = []
    latest: dict[int, Cell] = {}  # in each column
    closed: set[int] = set()
    floor = 0
    for number in range(start, len(lines)):
        line = [
            _as_rest(entry, latest.get(entry.first), drawing) or wide
            for entry, wide in zip(lines[number], widened(draft, lines, number, drawing), strict=True)
        ]
        closed |= draft.ruled[number]
        if len(draft.ruled[number]) == len(draft.columns) or _numbers_columns(line):
            closed.update(range(len(draft.columns)))
            floor = max((cell.row + 1 for cell in cells), default=0)
        for entry in line:
            span = range(entry.first, entry.last + 1)
            above = [latest.get(column) for column in span]
            cell = max(filter(None, above), key=lambda other: other.row, default=None)
            if not (
                cell
                and closed.isdisjoint(span)
                and _continues_cell(cell, above, entry, lines[number:], drawing)
            ):
                row = max(floor, cell.row + 1 if cell else 0)
                cells.append(cell := Cell([], row, row))
            if cell.entries and cell.entries[0].last - cell.entries[0].first < entry.last - entry.first:
                cell.entries = [own._replace(first=entry.first, last=entry.last) for own in cell.entries]
            cell.entries.append(entry)
            latest.update(dict.fromkeys(span, cell))
            closed.difference_update(span)
    depth = max((cell.row for cell in cells), default=0)
    for cell in cells:
        if all(latest[column] is cell for column in range(cell.entries[0].first, cell.entries[0].last + 1)):
            cell.last_row = depth if cell.entries[0].first == cell.entries[0].last else cell.row
    return cells


def _as_rest(entry: Entry, cell: Cell | None, drawing: Drawing) -> Entry | None:
    """The entry over the columns of the spanning header above it, if it plainly goes on with that."""
    upper = cell.entries[-1] if cell else None
    if (
        upper
        and upper.first < upper.last
        and upper.line + 1 == entry.line
        and lines_up(upper.phrase, entry.phrase)
    ):
        is_rest = upper.key in drawing.wrapped and drawing.follows(upper, entry)
        return entry._replace(first=upper.first, last=upper.last) if is_rest else None
    return None


def _numbers_columns(line: list[Entry]) -> bool:
    numbers = [str(number + 1) for number in range(len(line))]
    return len(line) > 2 and [entry.text.strip("()") for entry in line] == numbers


def _continues_cell(
    cell: Cell, above: list[Cell | None], entry: Entry, lines: list[list[Entry]], drawing: Drawing
) -> bool:
    """Whether an entry is the next line of the cell above it, and not one of the headers under that."""
    upper = cell.entries[-1]
    if any(other is not cell for other in above):
        # The first line of a spanning header may be short enough to pass for one column's.
        is_alone = all(other is cell or other is None for other in above)
        return is_alone and upper.line + 1 == entry.line and lines_up(upper.phrase, entry.phrase)
    under = [[other.first for other in line if upper.first <= other.first <= upper.last] for line in lines]
    if len(under[0]) > 1:
        return False
    if upper.first == upper.last or entry.first < entry.last or upper.key in drawing.wrapped:
        return True
    is_a_name = len(under) > 1 and len(under[1]) > 2 and entry.first in under[1]
    return lines_up(upper.phrase, entry.phrase, SPAN_OFFSET) and not is_a_name
