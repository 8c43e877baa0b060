"""Stack the lines of a table's header into cells, column by column.

          Sold in the year             row 0, spanning two columns
Grain     Sacks       Price            row 1; "Grain" has nothing above it, so is in row 0
          (100 kg)
"""

from collections import defaultdict
from collections.abc import Sequence

from pdflayout.geometry.tables.draft import Draft, Entry
from pdflayout.geometry.tables.draw_order import Key
from pdflayout.geometry.tables.links import SURE, EntryLink
from pdflayout.geometry.tables.row_spans import DraftCell

LINE_WEIGHT = 0.7  # how far the odds of a link move towards the mean of those on its line


def header_cells(draft: Draft, header: int, links: Sequence[EntryLink]) -> list[DraftCell]:
    """The cells of the first `header` lines. Each is in the first row under the cells and rules above it."""
    lines, linked = draft.lines[:header], _linked([link for link in links if link.lower.line < header])
    if header > 1 and _is_corner(lines):
        cells = _stacked(draft, lines[1:], linked)
        return [DraftCell(lines[0].copy(), 0, max(cell.row for cell in cells)), *cells]
    return _stacked(draft, lines, linked)


def _is_corner(lines: list[list[Entry]]) -> bool:
    """Whether the header's first line has only the first column filled, and no later line fills that column.

    Such an entry is usually a unit. It gets no header row to itself, even if a rule follows it.
    """
    return lines[0][-1].last == 0 and all(line[0].first for line in lines[1:])


def _stacked(draft: Draft, lines: list[list[Entry]], linked: set[tuple[Key, Key]]) -> list[DraftCell]:
    cells: list[DraftCell] = []
    latest: dict[int, DraftCell] = {}  # the lowest cell so far in each column
    floors = [0] * len(draft.columns)  # in each column, the first row under its latest rule
    for line in lines:
        ruled = range(len(floors)) if _numbers_columns(line) else draft.ruled[line[0].line]
        is_across = len(ruled) == len(floors)
        closed = [column for column in ruled if column in latest or is_across]
        floor = max((latest[column].row + 1 for column in closed if column in latest), default=0)
        for column in closed:
            floors[column] = floor
        for entry in line:
            span = range(entry.first, entry.last + 1)
            above = [latest[column] for column in span if column in latest]
            cell = max(above, key=lambda other: other.row, default=None)
            if not (cell and cell.row >= floors[entry.first] and (cell.entries[-1].key, entry.key) in linked):
                row = max(floors[entry.first], cell.row + 1 if cell else 0)
                cells.append(cell := DraftCell([], row, row))
            if cell.entries and cell.entries[0].last - cell.entries[0].first < entry.last - entry.first:
                cell.entries = [other.over(entry.first, entry.last) for other in cell.entries]
            cell.entries.append(entry)
            latest.update(dict.fromkeys(span, cell))
    depth = max((cell.row for cell in cells), default=0)
    for cell in cells:
        first = cell.entries[0]
        if first.first == first.last and latest[first.first] is cell:
            cell.last_row = depth
    return cells


def _linked(links: Sequence[EntryLink]) -> set[tuple[Key, Key]]:
    """The pairs of entries that are one cell, after each link's odds are moved towards its line's mean.

    Where entries stand under others with the same columns, those on one line mostly agree: all are the
    second lines of wrapped names, or all start a new row of the header.
    """
    alike: dict[int, list[EntryLink]] = defaultdict(list)
    for link in links:
        if link.odds > -SURE and (link.upper.first, link.upper.last) == (link.lower.first, link.lower.last):
            alike[link.lower.line].append(link)
    odds = {(link.upper.key, link.lower.key): link.odds for link in links}
    for some in alike.values():
        usual = sum(link.odds for link in some) / len(some)
        for upper, lower, link_odds in some:
            odds[upper.key, lower.key] = link_odds + LINE_WEIGHT * (usual - link_odds)
    return {pair for pair, each in odds.items() if each > 0}


def _numbers_columns(line: list[Entry]) -> bool:
    """Whether a line only numbers the columns, as "(1) (2) (3)" does."""
    numbers = [str(number + 1) for number in range(len(line))]
    return len(line) > 2 and [entry.text.strip("()") for entry in line] == numbers
