"""Gather the entries of a draft into cells, and give spanning cells their first place."""

from collections.abc import Iterator
from itertools import pairwise

from pdflayout.geometry.model import Cell, Table, enclose
from pdflayout.geometry.spelling import is_unspaced
from pdflayout.geometry.tables.draft import Draft, Entry, middle_of
from pdflayout.geometry.tables.records import header_length, row_starts, ruled_columns

# In ems.
AT_DIVIDER = 1.0  # a rule this near a divider's valley is that divider's
CENTRED = 0.9  # a header is centred over some columns when its middle is this near to theirs

Place = tuple[int, int]  # row, column


def finish_table(draft: Draft) -> Table:
    parted = ruled_columns(draft)
    header = header_length(draft, parted)
    lines = [[_widen_to_rules(entry, draft) for entry in line if entry.text] for line in draft.lines]
    places = _header_cells(draft, lines[:header], parted)
    depth = max((row + 1 for row, _ in places), default=0)
    for (row, column), entry in _body_places(draft, lines, parted, header):
        places.setdefault((depth + row, column), []).append(entry)
    numbers = {row: number for number, row in enumerate(sorted({row for row, _ in places}))}
    cells = tuple(_cell(entries, numbers[row], column) for (row, column), entries in sorted(places.items()))
    return Table(tuple(draft.rows), enclose(row.box for row in draft.rows), tuple(draft.columns), cells)


def _cell(entries: list[Entry], row: int, column: int) -> Cell:
    text = entries[0].text
    for entry in entries[1:]:
        hyphenated = text[-1] in "-\xad" and text[-2:-1].isalnum()
        closed_up = hyphenated or (is_unspaced(text[-1]) and is_unspaced(entry.text[0]))
        text = text.removesuffix("\xad") + ("" if closed_up else " ") + entry.text
    return Cell(text, row, column, enclose(entry.phrase.box for entry in entries))


def _widen_to_rules(entry: Entry, draft: Draft) -> Entry:
    """In a grid, an entry spans every divider whose rule is interrupted at its height."""
    if not draft.in_grid or entry.is_value:
        return entry
    first, last = entry.first, entry.last
    while first > 0 and _is_interrupted(first - 1, entry, draft):
        first -= 1
    while last < len(draft.dividers) and _is_interrupted(last, entry, draft):
        last += 1
    return entry._replace(first=first, last=last)


def _is_interrupted(number: int, entry: Entry, draft: Draft) -> bool:
    divider, y = draft.dividers[number], middle_of(entry.phrase)
    if not divider.ruled:
        return False
    x, top, _, bottom = draft.rules.upright.T
    here = (top < y) & (y < bottom)
    if (here & (abs(x - divider.x) < divider.width + AT_DIVIDER * entry.phrase.size / 4)).any():
        return False
    row = next(row for row in draft.rows if entry.phrase in row.phrases)
    left, right = x[here & (x < divider.x)].max(initial=-1e9), x[here & (x > divider.x)].min(initial=1e9)
    return sum(left < (phrase.x0 + phrase.x1) / 2 < right for phrase in row.phrases) == 1


def _header_cells(draft: Draft, lines: list[list[Entry]], parted: list[set[int]]) -> dict[Place, list[Entry]]:
    """Stack the header's entries column by column. Each cell's row is the number of cells above it."""
    places: dict[Place, list[Entry]] = {}
    latest: dict[int, Place] = {}
    closed: set[int] = set()
    for number, line in enumerate(lines):
        closed |= parted[number]
        for entry in line:
            entry = _widen_header(entry, line, draft, number)
            span = range(entry.first, entry.last + 1)
            above = {latest.get(column) for column in span}
            place = latest.get(entry.first)
            if not (
                place
                and len(above) == 1
                and _same_cell(places[place][-1], entry, line)
                and closed.isdisjoint(span)
            ):
                place = max((other[0] + 1 for other in above if other), default=0), entry.first
            places.setdefault(place, []).append(entry)
            latest.update(dict.fromkeys(span, place))
            closed.difference_update(span)
    return places


def _same_cell(upper: Entry, lower: Entry, line: list[Entry]) -> bool:
    """Whether an entry is the only one under the entry above it."""
    return sum(upper.first <= entry.first <= upper.last for entry in line) <= 1


def _widen_header(entry: Entry, line: list[Entry], draft: Draft, number: int) -> Entry:
    """A header spans the columns of the short rule under it, or else those that it is centred over."""
    if draft.in_grid and all(divider.ruled for divider in draft.dividers):
        return entry
    lowest = max([other.last + 1 for other in line if other.last < entry.first], default=min(1, entry.first))
    highest = min(
        [other.first - 1 for other in line if other.first > entry.last], default=len(draft.columns) - 1
    )
    phrase = entry.phrase
    centre = (phrase.x0 + phrase.x1) / 2
    floor = middle_of(draft.rows[min(number + 1, len(draft.rows) - 1)])
    for x0, y, x1, _ in draft.rules.level.tolist():
        if middle_of(phrase) < y < floor and x0 < centre < x1:
            under = [n for n, (left, right) in enumerate(draft.columns) if x0 < (left + right) / 2 < x1]
            if under and lowest <= under[0] <= entry.first and entry.last <= under[-1] <= highest:
                return entry._replace(first=under[0], last=under[-1])
    if entry.first == entry.last and len(line) > 1:
        return entry
    spans = [
        (first, last) for first in range(lowest, entry.first + 1) for last in range(entry.last, highest + 1)
    ]
    centred = [
        (first, last)
        for first, last in spans
        if abs((draft.columns[first][0] + draft.columns[last][1]) / 2 - centre) < CENTRED * phrase.size
    ]
    if entry.first == entry.last and (entry.first, entry.last) in centred:
        return entry
    first, last = max(centred, key=lambda span: span[1] - span[0], default=(entry.first, entry.last))
    return entry._replace(first=first, last=last)


def _body_places(
    draft: Draft, lines: list[list[Entry]], parted: list[set[int]], header: int
) -> Iterator[tuple[Place, Entry]]:
    starts = row_starts(draft, parted, header)
    rows = [lines[start:stop] for start, stop in pairwise([*starts, len(lines)])]
    tops = _span_tops(draft, rows, [parted[start] for start in starts])
    for number, row in enumerate(rows):
        for line in row:
            for entry in line:
                yield (tops.get((number, entry.first), number), entry.first), entry


def _span_tops(draft: Draft, rows: list[list[list[Entry]]], parted: list[set[int]]) -> dict[Place, int]:
    """For each place in a cell that the rules of several rows stop short of, the cell's first row."""
    tops: dict[Place, int] = {}
    if not draft.in_grid:
        return tops
    for column in range(len(draft.columns)):
        edges = [0, *(n for n in range(1, len(rows)) if column in parted[n] or not parted[n]), len(rows)]
        for start, stop in pairwise(edges):
            if stop - start > 1:
                own = [
                    entry
                    for row in rows[start:stop]
                    for line in row
                    for entry in line
                    if entry.first == column
                ]
                if _is_one_text(own):
                    tops.update({(row, column): start for row in range(start, stop)})
    return tops


def _is_one_text(entries: list[Entry]) -> bool:
    steps = ((b.phrase.baseline - a.phrase.baseline) / b.phrase.size for a, b in pairwise(entries))
    return sum(entry.is_value for entry in entries) <= 1 and all(step < 1.5 for step in steps)
