"""Tell tables from the other things whose parts line up: lists, equations, code, charts, framed pages."""

import re
from itertools import pairwise

from pdflayout.geometry.model import Table
from pdflayout.geometry.phrases import is_marker
from pdflayout.geometry.scene import is_prose
from pdflayout.geometry.tables.draft import Draft, Entry
from pdflayout.geometry.tables.graphics import Graphics

# In ems.
SAME_EDGE = 0.25  # between edges or centres that are meant to agree
MAX_CELL_HEIGHT = 22.0  # a frame around anything taller holds a column of text, not a cell

# Shares.
MIN_FILLED = 0.3  # of the cells; scattered labels fill fewer of the grid that they suggest
DENSE = 0.75  # of the cells; labels never fill so many, so this is a table whatever is drawn near it
MIN_ALIGNED = 0.7  # of the entries, which agree in an edge with another of their column
MAX_SPANNING = 0.25  # of the entries
MAX_FORMULAS = 0.3  # of the rows

ENOUGH_CELLS = 3  # filled in the average row of a grid, however many columns it has
MIN_TICKS = 4  # figures that fall in equal steps, before they count as an axis

_FORMULA = re.compile(r"(?:^| )=(?: |$)|[≡≈→←⇒⇔↦∑∏∫∈∀∃∧∨⊢⪯≺⊆⊂{}�]|::|->|//|^\||;$")
_MATRIX = re.compile(r"[⎛-⎭]|^=$")
_NUMBERING = re.compile(r"\d{1,3}[.:]?|\d+(?:\.\d+)+\.?|[*†‡§¶]+|[a-z]")
_TICK = re.compile(r"[$€£]?(-?\d[\d,]{0,12}(?:\.\d+)?) ?%?")


def is_ruled_table(draft: Draft, table: Table, graphics: Graphics) -> bool:
    grid = table.grid()
    if _rows_of_several_cells(grid) < 2 or _is_chart(table, grid, graphics) or _frames_columns(draft):
        return False
    return len(table.cells) >= min(MIN_FILLED * len(grid[0]), ENOUGH_CELLS) * len(grid)


def _rows_of_several_cells(grid: list[list[str]]) -> int:
    return sum(sum(map(bool, row)) > 1 for row in grid)


def _frames_columns(draft: Draft) -> bool:
    """Whether most of the text is prose between two rules that are far apart."""
    heights = sorted([draft.rows[0].box[1], *draft.rules.level[:, 1].tolist(), draft.rows[-1].baseline])
    top, bottom = max(pairwise(heights), key=lambda pair: pair[1] - pair[0])
    if bottom - top < MAX_CELL_HEIGHT * draft.rows[0].size:
        return False
    inside = [phrase for row in draft.rows if top < row.baseline <= bottom for phrase in row.phrases]
    return 2 * sum(map(is_prose, inside)) > sum(len(row.phrases) for row in draft.rows)


def may_be_table(draft: Draft) -> bool:
    """Whether rows without a grid line up well enough to be worth gathering into cells."""
    split = [line for line in draft.lines if len(line) > 1]
    entries = [entry for line in split for entry in line]
    if len(split) < 2 or len(entries) < MIN_FILLED * len(split) * len(draft.columns):
        return False
    if sum(entry.first != entry.last for entry in entries) > MAX_SPANNING * len(entries):
        return False
    if not _is_ruled(draft) and (_is_list(split) or _is_mathematics_or_code(split) or _is_byline(split)):
        return False
    return _aligned_share(entries, len(draft.columns)) >= MIN_ALIGNED


def is_aligned_table(draft: Draft, table: Table, graphics: Graphics) -> bool:
    grid = table.grid()
    figures = sum(entry.is_value for line in draft.lines for entry in line)
    plain = _is_ruled(draft) or (len(grid[0]) > 2 and 3 * figures > len(table.cells))
    return _rows_of_several_cells(grid) >= (2 if plain else 3) and not _is_chart(table, grid, graphics)


def _is_chart(table: Table, grid: list[list[str]], graphics: Graphics) -> bool:
    axes = sum(map(_is_axis, zip(*grid, strict=True)))
    if 2 * axes > len(grid[0]):
        return True
    rows = [row for row in grid if any(row[1:])]  # without the headings between them
    if len(rows) > 2 and sum(bool(text) for row in rows for text in row) >= DENSE * len(rows) * len(grid[0]):
        return axes > 0 and graphics.shows_chart(table.box, len(table.cells))
    return axes > 0 or (len(table.cells) < 100 and graphics.shows_chart(table.box, len(table.cells)))


def _is_axis(column: tuple[str, ...]) -> bool:
    """Whether the column's figures fall in equal steps, as the labels of a scale do."""
    ticks = [float(match[1].replace(",", "")) for text in column if (match := _TICK.fullmatch(text))]
    steps = [round(upper - lower, 6) for upper, lower in pairwise(ticks)]
    if len(ticks) < MIN_TICKS or (ticks[0] > 1800 and steps[0] <= 10):  # years
        return False
    usual = max(steps[:MIN_TICKS], key=steps.count)
    return usual > 0 and steps.count(usual) >= max(MIN_TICKS - 1, 0.75 * len(steps)) and ticks[0] / usual < 30


def _is_ruled(draft: Draft) -> bool:
    """Whether at least two rules run along most of the table."""
    x0, _, x1, _ = draft.rules.level.T
    width = draft.columns[-1][1] - draft.columns[0][0]
    return int(((x1 - x0 > 0.8 * width) & (x1 - x0 < 1.5 * width)).sum()) >= 2


def _is_list(lines: list[list[Entry]]) -> bool:
    """Whether the first of two columns only numbers the lines of the second."""
    items = [line for line in lines if is_marker(line[0].text) or _NUMBERING.fullmatch(line[0].text)]
    return sum(len(line) == 2 and not line[1].is_value for line in items) >= 0.6 * len(lines)


def _is_mathematics_or_code(lines: list[list[Entry]]) -> bool:
    figures = sum(entry.is_value and entry.text[0] != "(" for line in lines for entry in line)
    signs = [_MATRIX] if figures >= len(lines) else [_MATRIX, _FORMULA]
    formulas = sum(any(sign.search(entry.text) for entry in line for sign in signs) for line in lines)
    return formulas > MAX_FORMULAS * len(lines)


def _is_byline(lines: list[list[Entry]]) -> bool:
    """Whether the rows are authors side by side, each centred over an address."""
    if any(entry.is_value for line in lines for entry in line):
        return False
    addressed = any(sum("@" in entry.text for entry in line) > 1 for line in lines)
    return addressed or (
        lines[0][0].phrase.size > 1.08 * lines[1][0].phrase.size and _is_centred(lines[0][0], lines[1][0])
    )


def _is_centred(a: Entry, b: Entry) -> bool:
    return _agree(a, b) and abs(a.phrase.x0 - b.phrase.x0) > SAME_EDGE * a.phrase.size


def _aligned_share(entries: list[Entry], columns: int) -> float:
    """The share of entries that agree in an edge or their centre with a near one of their column."""
    stacks: list[list[Entry]] = [[] for _ in range(columns)]
    for entry in entries:
        if entry.first == entry.last:
            stacks[entry.first].append(entry)
    aligned = sum(
        (entry.is_value and len(stack) > 2)
        or any(_agree(entry, other) for other in stack[max(number - 2, 0) : number + 3] if other is not entry)
        for stack in stacks
        for number, entry in enumerate(stack)
    )
    headers = sum(map(bool, stacks)) / 2  # a header is often aligned in its own way
    return aligned / max(sum(map(len, stacks)) - headers, 1)


def _agree(a: Entry, b: Entry) -> bool:
    left, right = a.phrase.x0 - b.phrase.x0, a.phrase.x1 - b.phrase.x1
    slack = SAME_EDGE * a.phrase.size
    return abs(left) < slack or abs(right) < slack or abs(left + right) < 2 * slack
