"""Turn a draft into a table: find its header and its rows, and number its cells."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise, product, takewhile

from pdflayout.base.arrays import records, sample_of, share
from pdflayout.base.evidence import BEYOND_CHANCE, MOSTLY
from pdflayout.base.measures import SAME_INDENT, STAGGERED
from pdflayout.geometry.lines.rows import row_of
from pdflayout.geometry.model import GridCell, Phrase, Row, TableRegion, enclose
from pdflayout.geometry.tables.divider_features import SAMPLE
from pdflayout.geometry.tables.draft import Draft, Entry, covered_columns
from pdflayout.geometry.tables.draw_order import read_draw_order
from pdflayout.geometry.tables.fitting import lines_up
from pdflayout.geometry.tables.header import header_length
from pdflayout.geometry.tables.header_cells import header_cells
from pdflayout.geometry.tables.header_spans import widened
from pdflayout.geometry.tables.links import find_links, habits_of
from pdflayout.geometry.tables.rooms import with_rooms_filled
from pdflayout.geometry.tables.row_spans import DraftCell, body_cells
from pdflayout.geometry.tables.row_starts import row_starts
from pdflayout.text.numbers import is_value, whole_part

OUTER_PADDING = 0.9  # ems by which the first and last cells of a row may reach beyond their column's text

Place = tuple[int, int]  # a row and a column


def finish_table(draft: Draft) -> TableRegion:
    header, header_choice = header_length(draft)
    draft = with_rooms_filled(draft, header) if draft.in_grid else _with_figures_narrowed(draft, header)
    order = read_draw_order(draft)
    lines, choices = widened(draft, header, order)
    draft = draft._replace(lines=lines + draft.lines[header:])
    habits = habits_of(draft, header)
    links, header_links = find_links(draft, header, order, habits)
    head = header_cells(draft, header, links)
    starts, close_calls = row_starts(draft, header, links, habits)
    ranges = [range(start, stop) for start, stop in pairwise([*starts, len(draft.lines)])]
    if not draft.in_grid:
        draft = _with_lone_cells_spanned(draft, ranges)
    depth = max((cell.row + 1 for cell in head), default=0)
    body = body_cells(draft, ranges, links, order)
    for cell in body:
        cell.row, cell.last_row = cell.row + depth, cell.last_row + depth
    rows = sorted([*_level_rows(draft), *draft.typed_rules], key=lambda row: row.baseline)
    box = enclose([row.box for row in (*rows, draft.rows[-1])])
    dividers = tuple(divider.x for divider in draft.dividers)
    entries = [entry for cell in head + body for entry in cell.entries]
    spans = {entry.phrase: (entry.first, entry.last) for entry in entries if 0 < entry.first < entry.last}
    for line, choice in close_calls:
        row = depth + bisect(starts, line)
        two, one = f"rows {row - 1} and {row} are two", f"the lines of row {row} are one row"
        choices.append(choice._replace(claim=two if choice.answer else one))
    cells, all_choices = _numbered(head + body), (*draft.choices, header_choice, *header_links, *choices)
    return TableRegion(tuple(rows), box, tuple(draft.columns), dividers, cells, spans, depth, all_choices)


def _with_figures_narrowed(draft: Draft, header: int) -> Draft:
    """The draft, with each figure that lies across columns put in the last, if the figures there end with it.

    A total is often longer and larger than the amounts above it, and reaches into the column before them.
    """
    lines = draft.lines.copy()
    sample = sample_of([line for line in lines[header:] if len(line) > 1], SAMPLE)
    figures = [entry for line in sample for entry in line if entry.is_value and entry.first == entry.last]
    for entry in [entry for line in lines[header:] for entry in line if entry.first < entry.last]:
        if entry.is_value and any(e.first == entry.last and entry.is_flush_with(e) for e in figures):
            lines[entry.line] = [e.over(e.last, e.last) if e is entry else e for e in lines[entry.line]]
    return draft._replace(lines=lines)


def _with_lone_cells_spanned(draft: Draft, rows: list[range]) -> Draft:
    """The draft, with two kinds of lone cell widened over several columns.

    A centred heading spans the columns that it is centred over. A row's only value spans all columns after
    the labels, if it stands near their middle and does not line up with its column.
    """
    lines = draft.lines.copy()
    full = sample_of([line for line in lines if len(line) > 2], SAMPLE)
    for row in rows:
        *labels, last = lines[row.start]
        if len(row) == 1 and not labels and not last.is_value and not _is_flush_in_column(last, full):
            lines[row.start] = [_over_its_columns(last, draft.columns)]
        elif len(labels) == 1 and labels[0].last == 0 and _is_astray(last, full, draft.columns):
            lines[row.start] = [*labels, last.over(1, len(draft.columns) - 1)]
    return draft._replace(lines=lines)


def _over_its_columns(entry: Entry, columns: list[tuple[float, float]]) -> Entry:
    """The entry, widened to all columns but the first, or to all, if it may be centred over those.

    The edge of a cell can be anywhere in the gap beside its column.
    """
    padding, end = OUTER_PADDING * entry.phrase.size, columns[-1][1]
    for first in (1, 0) if entry.first > 0 and len(columns) > 2 else ():
        left = columns[0][1] if first else columns[0][0] - padding
        if left + end <= entry.phrase.x0 + entry.phrase.x1 <= columns[first][0] + (end + padding):
            return entry.over(first, len(columns) - 1)
    return entry


def _is_flush_in_column(entry: Entry, lines: Sequence[list[Entry]]) -> bool:
    """Whether most cells of an entry's column are words that start where it does."""
    cells = [other for line in lines for other in line if other.first == entry.first]
    flush = [entry.is_flush_with(cell) and not cell.is_value for cell in cells]
    return len(flush) > 1 and share(flush) > MOSTLY


def _is_astray(entry: Entry, lines: Sequence[list[Entry]], columns: list[tuple[float, float]]) -> bool:
    """Whether an entry lines up with none of several cells in its column, and stands near the middle.

    The middle is the inner half of the columns after the labels. That leaves out a figure of the last column
    that is out of line only because it has a note's mark.
    """
    phrase, left, right = entry.phrase, columns[1][0], columns[-1][1]
    cells = [other.phrase for line in lines for other in line if other.first == entry.first]
    return (
        len(cells) >= BEYOND_CHANCE
        and abs(phrase.x0 + phrase.x1 - left - right) < (right - left) / 2
        and not any(lines_up(phrase, each, SAME_INDENT) or _points_line_up(phrase, each) for each in cells)
    )


def _points_line_up(*figures: Phrase) -> bool:
    """Whether two figures have their decimal points in one place, taking all characters as equally wide."""
    points = [
        figure.x0 + (figure.x1 - figure.x0) * len(whole) / len(figure.text)
        for figure in figures
        if is_value(figure.text) and (whole := whole_part(figure.text))
    ]
    return len(points) == len(figures) and max(points) - min(points) < SAME_INDENT * figures[0].size


def _numbered(cells: list[DraftCell]) -> tuple[GridCell, ...]:
    """The cells in order, without empty rows or overlaps. Cells that start in one place are merged."""
    rows = sorted({cell.row for cell in cells})
    places: dict[Place, DraftCell] = {}
    for cell in cells:
        first = places.setdefault((bisect(rows, cell.row) - 1, cell.entries[0].first), cell)
        if first is not cell:
            first.entries += cell.entries
    taken, numbered = set(places), []
    for place in sorted(places):
        cell = places[place]
        entry, *others = cell.entries
        lines, box, last = [entry.text], entry.phrase.box, entry.last
        for other in others:
            lines.append(other.text)
            box, last = enclose((box, other.phrase.box)), max(last, other.last)
        spans = _take_room(place, (bisect(rows, cell.last_row) - 1, last), taken)
        numbered.append((tuple(lines), *place, *spans, box))
    return tuple(records(GridCell, numbered))


def _take_room(first: Place, last: Place, taken: set[Place]) -> tuple[int, int]:
    """How many rows and columns a cell spans before it meets a `taken` place. Adds the span to `taken`."""
    if first == last:
        return 1, 1
    (top, left), (bottom, right) = first, last
    rows = [top, *takewhile(lambda row: (row, left) not in taken, range(top + 1, bottom + 1))]
    later = takewhile(lambda column: taken.isdisjoint(product(rows, [column])), range(left + 1, right + 1))
    columns = [left, *later]
    taken.update(product(rows, columns))
    return len(rows), len(columns)


def _level_rows(draft: Draft) -> list[Row]:
    """The printed rows, with a cell that is centred beside two lines of another moved up to the first."""
    rows, taken = [draft.rows[0]], draft.lines[0]  # `taken` has the entries of the last of the rows.
    for row, line, ruled in zip(draft.rows[1:], draft.lines[1:], draft.parted[1:], strict=True):
        top = rows[-1].baseline
        is_close = row.baseline - top < STAGGERED * row.size
        if is_close and covered_columns(line).isdisjoint(covered_columns(taken) | ruled):
            rows[-1], taken = row_of(rows[-1].phrases + row.phrases)._replace(baseline=top), taken + line
        else:
            rows.append(row)
            taken = line
    return rows
