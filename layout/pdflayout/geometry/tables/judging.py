"""Tell tables from the other things whose parts line up: lists, equations, code, charts, framed pages."""

import re
from itertools import pairwise

from pdflayout.base.evidence import CERTAIN, FAIR, FEW, MANY, MOSTLY, STRONG, WEAK
from pdflayout.base.measures import OTHER_SIZE, SAME_MARGIN, STAGGERED
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.model import TableRegion
from pdflayout.geometry.tables.charts import is_chart, is_in_figure, is_legend
from pdflayout.geometry.tables.draft import Draft, Entry
from pdflayout.geometry.tables.fitting import lines_up
from pdflayout.geometry.tables.header import MAX_HEADER_LINES
from pdflayout.text.captions import CaptionKind
from pdflayout.text.leaders import ends_in_leader
from pdflayout.text.markers import may_be_marker, note_mark
from pdflayout.text.numbers import is_section_number, share_counting

# In ems.
MAX_CELL_HEIGHT = 22.0  # a frame around anything taller holds a column of text, not a cell

ALIGNED_SHARE = 0.7  # of the entries, which agree in an edge with another of their column
RULE_LENGTH = (0.8, 1.5)  # of the width of the text, for a rule that belongs to the whole table

HOPELESS = WEAK / 2  # cells only ever lower the odds, so with less they need not be gathered
ENOUGH_CELLS = 3  # filled in the average row of a grid, however many columns it has

_FORMULA = re.compile(r"(?:^| )=(?: |$)|[≡≈→←⇒⇔↦∑∏∫∈∀∃∧∨⊢⪯≺⊆⊂{}�]|::|->|//|^\||;$")
_MATRIX = re.compile(r"[⎛-⎭]|^=$")


def odds_of_lines(draft: Draft, caption: CaptionKind | None, is_early: bool) -> float:
    """The odds that the rows are a table, as far as they show before their cells are gathered.

    `is_early` says that columns of text have not been looked for yet, so that these may be some.
    """
    is_captioned = caption == "table"
    split = _split_lines(draft)
    entries = [entry for line in split for entry in line]
    if not split:
        return -3 * CERTAIN
    is_grid = draft.in_grid and any(divider.ruled for divider in draft.dividers)
    if is_grid:
        return STRONG + STRONG * is_captioned - CERTAIN * _frames_columns(draft)
    is_ruled = _is_ruled(draft)
    text_lines = sum(len(line) == 1 and line[0].last > line[0].first == 0 for line in draft.lines)
    is_other = _is_list(split) or _is_byline(split) or _is_one_record(draft) or _is_numbered_prose(draft)
    has_figures = len(draft.columns) > 3 and sum(entry.is_value for entry in entries) > MOSTLY * len(entries)
    is_code = _is_mathematics_or_code(split)
    return (
        WEAK
        + STRONG * is_captioned
        + (FAIR + WEAK) * is_ruled
        + STRONG * (is_captioned and is_ruled)
        - CERTAIN * (is_early and not (is_captioned or has_figures or _has_header_between_rules(draft)))
        - CERTAIN * (is_early and _frames_columns(draft) and not is_captioned)
        - STRONG * (len(entries) < MANY * len(split) * len(draft.columns))
        - STRONG * (sum(entry.first != entry.last for entry in entries) > FEW * len(entries))
        - STRONG * (2 * text_lines > len(split) + 2 and len(entries) < 4 * len(split))
        - STRONG * (_aligned_share(entries, len(draft.columns)) < ALIGNED_SHARE)
        - (FAIR + WEAK) * (is_other or is_code)
        - FAIR * (_is_list(split) and may_be_marker(draft.lines[0][0].text))  # and so has no header
        - STRONG * (is_code and all(entry.phrase.pitch for entry in entries))
        - FAIR * (caption == "figure")
        - CERTAIN * _is_contents(split)
    )


def odds_of_cells(draft: Draft, table: TableRegion, graphics: Graphics, caption: CaptionKind | None) -> float:
    """What the cells add to those odds."""
    grid = table.grid()
    rows, columns = _rows_of_several_cells(grid), len(grid[0])
    figures = sum(entry.is_value for line in draft.lines for entry in line)
    # A checklist may have nothing but its header and its labels.
    is_unanswered = (
        draft.in_grid
        and (all(grid[0][1:]) or figures > 1)
        and len(grid) > 2
        and all(row[0] for row in grid[1:])
    )
    is_sparse = len(table.cells) < min(MANY * columns, ENOUGH_CELLS) * len(grid)
    # Two rows of plain words line up too often by chance.
    is_short = rows == 2 and not (columns > 2 and 3 * figures >= len(table.cells))
    return -(
        2 * CERTAIN * (rows < 2 and not is_unanswered)
        + FAIR * is_short
        + STRONG * (draft.in_grid and is_sparse and not is_unanswered)
        + CERTAIN
        * (is_chart(table, grid, graphics) or (caption != "table" and is_in_figure(table, graphics)))
        + STRONG * (not draft.in_grid and is_legend(table, graphics))
    )


def _has_header_between_rules(draft: Draft) -> bool:
    """Whether a few lines that name three or more columns stand over a rule, and a body under that."""
    ruled = next((n for n, own in enumerate(draft.ruled) if len(own) == len(draft.columns)), 0)
    named = {entry.first for line in draft.lines[:ruled] for entry in line if not entry.is_value}
    return 0 < ruled <= MAX_HEADER_LINES and len(named) >= max(3, len(draft.columns) - 1)


def _rows_of_several_cells(grid: list[list[str]]) -> int:
    return sum(sum(map(bool, row)) > 1 for row in grid)


def _frames_columns(draft: Draft) -> bool:
    """Whether most of the text is prose between two rules that are far apart."""
    heights = sorted([draft.rows[0].box[1], *draft.rules.horizontal[:, 1].tolist(), draft.rows[-1].baseline])
    top, bottom = max(pairwise(heights), key=lambda pair: pair[1] - pair[0])
    if bottom - top < MAX_CELL_HEIGHT * draft.rows[0].size:
        return False
    inside = [phrase for row in draft.rows if top < row.baseline <= bottom for phrase in row.phrases]
    return 2 * sum(map(is_prose, inside)) > sum(len(row.phrases) for row in draft.rows)


def _split_lines(draft: Draft) -> list[list[Entry]]:
    """The lines with several entries, and the pairs of lone entries that are centred beside each other."""
    split = [line for line in draft.lines if len(line) > 1]
    for number, (upper, lower) in enumerate(pairwise(draft.lines), 1):
        lone = len(upper) == len(lower) == 1
        if lone and lower[0].last < upper[0].first and draft.step_to(number) < STAGGERED:
            split.append(lower + upper)
    return split


def _is_ruled(draft: Draft) -> bool:
    """Whether at least two rules run along most of the table."""
    x0, _, x1, _ = draft.rules.horizontal.T
    width = draft.columns[-1][1] - draft.columns[0][0]
    return int(((x1 - x0 > RULE_LENGTH[0] * width) & (x1 - x0 < RULE_LENGTH[1] * width)).sum()) >= 2


def _is_one_record(draft: Draft) -> bool:
    """Whether the rows are only blocks of text side by side, as in a footer: one label, and no figures."""
    labels = sum(line[0].first == 0 for line in draft.lines)
    return labels < 2 and not any(entry.is_value for line in draft.lines[1:] for entry in line)


def _is_numbered_prose(draft: Draft) -> bool:
    """Whether the second of two columns only counts the paragraphs of the first, which mostly run on."""
    numbers = [line[-1].text for line in draft.lines if len(line) > 1]
    if len(draft.columns) > 2 or not all(map(str.isdecimal, numbers)) or 2 * len(numbers) > len(draft.lines):
        return False
    return share_counting(numbers, 1) == 1 or share_counting(numbers, 5) == 1


def _is_list(lines: list[list[Entry]]) -> bool:
    """Whether the first of two columns only numbers the lines of the second."""
    items = [line for line in lines if _numbers_line(line[0].text)]
    return sum(len(line) == 2 and not line[1].is_value for line in items) >= MOSTLY * len(lines)


def _is_contents(lines: list[list[Entry]]) -> bool:
    """Whether leaders run from numbered titles to their pages. Its levels are indents, and no columns."""
    led = [entry for line in lines for entry in line if ends_in_leader(entry.phrase.text)]
    if not led:
        return False
    deepest = max(led, key=lambda entry: entry.phrase.x0)
    if any(entry.first < deepest.first and entry.phrase.x1 > deepest.phrase.x0 for entry in led):
        return True
    pages = [
        int(line[-1].text)
        for line in lines
        if line[-1].text.isdecimal() and len(line[-1].text) < 5 and len(line) <= 3
    ]
    firsts = (line[0].text.partition(" ")[0] for line in lines)
    is_numbered = any("." in first[:-1] and is_section_number(first) for first in firsts) and not any(
        e.is_value for e in led
    )
    return is_numbered and len(pages) >= MOSTLY * len(lines) and pages == sorted(pages)


def _is_mathematics_or_code(lines: list[list[Entry]]) -> bool:
    figures = sum(entry.is_value and entry.text[0] != "(" for line in lines for entry in line)
    signs = [_MATRIX] if figures >= len(lines) else [_MATRIX, _FORMULA]
    formulas = sum(any(sign.search(entry.text) for entry in line for sign in signs) for line in lines)
    return formulas > FEW * len(lines)


def _is_byline(lines: list[list[Entry]]) -> bool:
    """Whether the rows are authors side by side, each centred over an address."""
    if len(lines) < 2 or any(entry.is_value for line in lines for entry in line):
        return False
    name, address = lines[0][0].phrase, lines[1][0].phrase
    centred = lines_up(name, address, SAME_MARGIN) and abs(name.x0 - address.x0) > SAME_MARGIN * name.size
    return (centred and name.size > OTHER_SIZE * address.size) or any(
        sum("@" in entry.text for entry in line) > 1 for line in lines
    )


def _aligned_share(entries: list[Entry], columns: int) -> float:
    """The share of entries that agree in an edge or their centre with a near one of their column."""
    stacks: list[list[Entry]] = [[] for _ in range(columns)]
    for entry in entries:
        if entry.first == entry.last:
            stacks[entry.first].append(entry)
    aligned = sum(_is_aligned(stack, number) for stack in stacks for number in range(len(stack)))
    headers = sum(
        len(stack) > 1 and not _is_aligned(stack, 0) for stack in stacks
    )  # a header is often aligned in its own way
    return aligned / max(sum(map(len, stacks)) - headers, 1)


def _is_aligned(stack: list[Entry], number: int) -> bool:
    if stack[number].is_value and len(stack) > 1:
        return True  # by its decimal point, or in its own way under a header
    near = [*stack[max(number - 2, 0) : number], *stack[number + 1 : number + 3]]
    return any(lines_up(stack[number].phrase, other.phrase, SAME_MARGIN) for other in near)


def _numbers_line(text: str) -> bool:
    is_letter = len(text) == 1 and text.islower()
    return (
        may_be_marker(text)
        or is_section_number(text.removesuffix(":"))
        or note_mark(text) == text
        or is_letter
    )
