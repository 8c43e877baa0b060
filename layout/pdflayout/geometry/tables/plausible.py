"""Tell tables from the other things whose parts line up: lists, equations, code, charts, framed pages."""

import re

from pdflayout.geometry.model import Table
from pdflayout.geometry.phrases import MARKER
from pdflayout.geometry.tables.draft import Draft, Entry

SAME_EDGE = 0.25  # ems between edges or centres that are meant to agree
MAX_CELL_HEIGHT = 22.0  # ems; a frame around anything taller holds a column of text, not a cell

MIN_FILLED = 0.3  # of the cells; the labels of a chart fill fewer of the grid that they suggest
MIN_ALIGNED = 0.7  # of the entries, which agree in an edge with another of their column
MAX_SPANNING = 0.25  # of the entries
MAX_FORMULAS = 0.3  # of the rows

_FORMULA = re.compile(r"[=≡≈→←⇒⇔↦∑∏∫∈∀∃∧∨⊢{}]|::|;$")
_NUMBERING = re.compile(r"\d{1,3}[.:]?|\d+(?:\.\d+)+\.?|[*†‡§¶]+|[a-z]")


def is_ruled_table(draft: Draft, table: Table) -> bool:
    grid = table.grid()
    if len(grid) < 2 or sum(sum(map(bool, row)) > 1 for row in grid) < 2:
        return False
    tall = [cell for cell in table.cells if cell.box[3] - cell.box[1] > MAX_CELL_HEIGHT * draft.rows[0].size]
    if 2 * sum(len(cell.text) for cell in tall) > sum(len(cell.text) for cell in table.cells):
        return False
    return len(table.cells) >= MIN_FILLED * len(grid) * len(grid[0]) or len(table.cells) > 3 * len(grid)


def is_aligned_table(draft: Draft) -> bool:
    split = [line for line in draft.lines if len({entry.first for entry in line}) > 1]
    entries = [entry for line in split for entry in line]
    columns = len(draft.columns)
    values = sum(entry.is_value for entry in entries)
    ruled = _is_ruled(draft)
    if len(split) < (2 if ruled or (columns > 2 and 3 * values > len(entries)) else 3):
        return False
    if len(entries) < MIN_FILLED * len(split) * columns:
        return False
    if sum(entry.first != entry.last for entry in entries) > MAX_SPANNING * len(entries):
        return False
    if not ruled and (_is_list(split, columns) or _is_mathematics_or_code(split, values)):
        return False
    return _aligned_share(entries, columns) >= MIN_ALIGNED


def _is_ruled(draft: Draft) -> bool:
    """Whether at least two rules run along most of the table."""
    x0, _, x1, _ = draft.rules.level.T
    width = draft.box[2] - draft.box[0]
    return int(((x1 - x0 > 0.8 * width) & (x1 - x0 < 1.5 * width)).sum()) >= 2


def _is_list(lines: list[list[Entry]], columns: int) -> bool:
    """Whether the first of two columns only numbers the lines of the second."""
    labels = [line[0].text for line in lines]
    numbered = sum(bool(MARKER.fullmatch(text) or _NUMBERING.fullmatch(text)) for text in labels)
    pairs = sum(len(line) == 2 and not line[1].is_value for line in lines)
    return numbered >= 0.8 * len(lines) and (pairs >= 0.6 * len(lines) or (columns == 2 and pairs > 1))


def _is_mathematics_or_code(lines: list[list[Entry]], values: int) -> bool:
    if values > 1.5 * len(lines):
        return False
    formulas = sum(any(_FORMULA.search(entry.text) for entry in line) for line in lines)
    return formulas > MAX_FORMULAS * len(lines)


def _aligned_share(entries: list[Entry], columns: int) -> float:
    """The share of entries that agree in an edge or their centre with a near one of their column."""
    stacks: list[list[Entry]] = [[] for _ in range(columns)]
    for entry in entries:
        if entry.first == entry.last:
            stacks[entry.first].append(entry)
    aligned = sum(
        any(_agree(entry, other) for other in stack[max(number - 2, 0) : number + 3] if other is not entry)
        for stack in stacks
        for number, entry in enumerate(stack)
    )
    headers = sum(map(bool, stacks)) / 2  # a header is often aligned in its own way
    return aligned / max(sum(map(len, stacks)) - headers, 1)


def _agree(a: Entry, b: Entry) -> bool:
    left, right = a.phrase.x0 - b.phrase.x0, a.phrase.x1 - b.phrase.x1
    slack = SAME_EDGE * a.phrase.size
    return abs(left) < slack or abs(right) < slack or abs(left + right) < 2 * slack
