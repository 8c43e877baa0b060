"""Examples for the decisions that read a table whose extent is known. Each yields features and the answer."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from pdflayout.base.content import Floats
from pdflayout.fitted import Features
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.model import Row, WordBox, enclose
from pdflayout.geometry.tables.dividers import (
    candidate_dividers,
    column_spans,
    find_dividers,
    unruled_features,
)
from pdflayout.geometry.tables.draft import Draft, draft_table, is_rule, walls_among
from pdflayout.geometry.tables.draw_order import read_draw_order
from pdflayout.geometry.tables.fitting import cut_candidates
from pdflayout.geometry.tables.header import header_features
from pdflayout.geometry.tables.header_spans import Span, span_candidates, widened
from pdflayout.geometry.tables.links import (
    are_surely_apart,
    find_links,
    habits_of,
    link_candidates,
    link_features,
)
from pdflayout.geometry.tables.parting import as_cells
from pdflayout.geometry.tables.rooms import with_rooms_filled
from pdflayout.geometry.tables.row_starts import row_features
from pdflayout.text.numbers import digit_form, is_quantity
from training.alignment import LabelledTable
from training.cell_words import CellAddress
from training.table_scores import Grid, plain

Answers = Iterator[tuple[Features, int]]


def dividers(table: LabelledTable, graphics: Graphics) -> Answers:
    """A divider is real if the phrases beside it are mostly in different columns of the label."""
    rows, walls, in_grid = _before_dividers(table, graphics)
    found = candidate_dividers(rows, walls)
    xs = [divider.x for divider in found]
    columns: list[Counter[int]] = [Counter() for _ in range(len(xs) + 1)]
    votes = [0] * len(xs)
    for row in rows:
        places = [_place(phrase.words, table) for phrase in row.phrases]
        spans = column_spans(row, xs)
        for place, (first, last) in zip(places, spans, strict=True):
            columns[first].update([place[1]] if place and first == last else [])
        for (left, right), ((_, last), (first, _)) in zip(pairwise(places), pairwise(spans), strict=True):
            if left and right and last + 1 == first:
                votes[last] += 1 if left != right else -1
    for number, features in unruled_features(found, rows, in_grid).items():
        usual = [column.most_common(1)[0][0] for column in columns[number : number + 2] if column]
        if abs(votes[number]) > 1:
            yield features, votes[number] > 0
        elif len(usual) == 2:
            if votes[number] != (1 if usual[0] == usual[1] else -1):
                yield features, usual[0] != usual[1]
        elif columns[number + 1] and features["left_markers"] + features["right_letters"] / 100 > 1:
            # Bullets have no letter to align by. They are a column if the label has them as cells.
            marks = {cell.strip() for row in table.grid for cell in row if not plain(cell)}
            texts = (p.text for row in rows for p in row.phrases if bisect(xs, p.x0) == number)
            yield features, not marks.isdisjoint(texts)


def cuts(table: LabelledTable, graphics: Graphics) -> Answers:
    rows, walls, in_grid = _before_dividers(table, graphics)
    xs = [divider.x for divider in find_dividers(rows, walls, in_grid)[0]]
    for before, after, features in cut_candidates(rows, xs, walls):
        if before.order in table.cells and after.order in table.cells:
            yield features, table.cells[before.order] != table.cells[after.order]


def headers(table: LabelledTable, graphics: Graphics) -> Answers:
    draft = draft_table(table.rows, graphics)
    length = _header_length(draft, table) if draft else None
    if draft and length is not None and length < len(candidates := header_features(draft)):
        yield from ((features, number == length) for number, features in enumerate(candidates))


def spans(table: LabelledTable, graphics: Graphics) -> Answers:
    draft, header = _with_header(table, graphics)
    if draft and header and len(draft.columns) == len(table.grid[0]):
        depth = _line_rows(draft, table)[header - 1] + 1
        for entry, candidates in span_candidates(draft, header, read_draw_order(draft)):
            place = _place(entry.phrase.words, table)
            if place and place[0] < depth and (wanted := _span(table.grid[:depth], *place)) in candidates:
                yield from ((features, span == wanted) for span, features in candidates.items())


def links(table: LabelledTable, graphics: Graphics) -> Answers:
    draft, header = _with_header(table, graphics)
    if draft:
        order = read_draw_order(draft)
        draft = draft._replace(lines=widened(draft, header, order)[0] + draft.lines[header:])
        habits = habits_of(draft, header)
        for upper, lower in link_candidates(draft, header):
            places = _place(upper.phrase.words[::-1], table), _place(lower.phrase.words, table)
            if all(places) and not are_surely_apart(upper, lower, draft, header):
                yield link_features(upper, lower, draft, header, order, habits), places[0] == places[1]


def rows(table: LabelledTable, graphics: Graphics) -> Answers:
    draft, header = _with_header(table, graphics)
    if draft:
        habits, numbers = habits_of(draft, header), _line_rows(draft, table)
        known = [any(_place(entry.phrase.words, table) for entry in line) for line in draft.lines]
        found, _ = find_links(draft, header, read_draw_order(draft), habits)
        for line, features in row_features(draft, header, found, habits).items():
            if known[line] and known[line - 1] and numbers[line] - numbers[line - 1] < 2:
                yield features, numbers[line] > numbers[line - 1]


def _before_dividers(table: LabelledTable, graphics: Graphics) -> tuple[Sequence[Row], Floats, bool]:
    """The rows in which a draft seeks its dividers, their upright rules, and whether those are a grid."""
    walls, in_grid = walls_among(table.rows, enclose(row.box for row in table.rows), graphics)
    return as_cells([row for row in table.rows if not is_rule(row)], walls), walls, in_grid


def _place(words: Sequence[WordBox], table: LabelledTable) -> CellAddress | None:
    return next((table.cells[word.order] for word in words if word.order in table.cells), None)


def _line_rows(draft: Draft, table: LabelledTable) -> list[int]:
    """The row of the label that each line has reached. A cell that spans rows may stand lower."""
    places = ([_place(entry.phrase.words, table) for entry in line] for line in draft.lines)
    return list(accumulate((max((place[0] for place in line if place), default=0) for line in places), max))


def _with_header(table: LabelledTable, graphics: Graphics) -> tuple[Draft | None, int]:
    draft = draft_table(table.rows, graphics)
    header = (_header_length(draft, table) or 0) if draft else 0
    if draft is None or header == len(draft.lines):  # A header is never proposed without a body.
        return None, 0
    return with_rooms_filled(draft, header) if draft.in_grid else draft, header


def _header_length(draft: Draft, table: LabelledTable) -> int | None:
    depth = _header_rows(table.grid) if table.header_rows is None else table.header_rows
    return None if depth is None else bisect(_line_rows(draft, table), depth - 1)


def _header_rows(grid: Grid) -> int | None:
    """What a label that does not say so implies: a first row of names, and a row under each that spans."""
    figures = [[is_quantity(text) for text in row[1:] if text] for row in grid]
    is_record = [2 * sum(row) >= len(row) > 0 for row in figures]
    if not any(grid[0][1:]) or (is_record[0] and grid[0][0]):
        return 0 if all(is_record[1:3]) and sum(map(bool, grid[0])) + is_record[0] != 2 else None
    depth = 1
    while depth < min(len(grid) - 1, 5) and _is_under_spans(grid[:depth], grid[depth], is_record[depth]):
        depth += 1
    has_names = len(grid[0]) > 2 or all(is_record[depth : depth + 3]) or not grid[0][0]
    return depth if has_names and not _is_like_next(grid[depth - 1 :]) else None


def _is_under_spans(header: Grid, row: Sequence[str], is_record: bool) -> bool:
    """Whether a row has names under a spanning one. A label with figures beside it starts the body."""
    upper = header[-1]
    if row[0] and (is_record or (upper[0] and any(map(is_quantity, row[1:])))):
        return False
    spans = [_span([*header, row], len(header) - 1, at) for at, name in enumerate(upper) if name]
    is_lone_title = sum(map(bool, upper[1:])) == 1 and any(row[1:]) and not (row[0] or is_record or upper[-1])
    return is_lone_title or any(sum(map(bool, row[first : last + 1])) > 1 for first, last in spans)


def _is_like_next(rows: Grid) -> bool:
    """Whether the first row has a date, a time or a decimal figure of the very form of those under it."""
    forms = [{digit_form(text) for text in column} for column in zip(*rows[:3], strict=True)]
    return len(rows) > 1 and any(len(some) == 1 and min(some).count("0") > 1 for some in forms)


def _span(header: Grid, row: int, column: int) -> Span:
    """A name spans the empty places after it that have a name under them, or none at all."""
    last = column
    has_names_under = any(later[column] for later in header[row + 1 :])
    for after in range(column + 1, len(header[row])):
        is_named = any(later[after] for later in header[row + 1 :])
        if any(earlier[after] for earlier in header[: row + 1]) or (is_named and not has_names_under):
            break
        last = after if is_named or column else last
    return column, last
