"""Write a page as padded text that keeps its layout."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pdflayout.errors import LimitError
from pdflayout.geometry.bidi import is_right_to_left
from pdflayout.geometry.grid import PlacedRow, Scale, align_totals, place_rows, scale_of
from pdflayout.geometry.model import Columns, PageLayout, Region, Row, Sheet, Table, leaves
from pdflayout.geometry.spelling import display_width

# In ems.
MIN_PARAGRAPH_STEP = 1.42  # between baselines; no smaller step is a gap, however tight the leading
MAX_LEADING = 2.45  # double spacing; any larger step is a gap, however regular
USUAL_LEADING = 1.2
LEVEL = 0.6  # lines of neighbouring columns that are this close count as level
WIDE_GAP = 4.5  # a step that gets two blank lines

PARAGRAPH_RATIO = 1.24  # of a step to the usual leading, from which it shows as a blank line
GUTTER = 4  # spaces between columns of text
MAX_LINE_WIDTH = 100_000  # characters; a limit, far beyond the widest spreadsheet
MIN_STAMP_WIDTH = 80  # characters; a stamp is wrapped at the body's width, but never at less


class _Line(NamedTuple):
    text: str
    baseline: float
    size: float
    blanks: int  # before it


def layout_text(layout: PageLayout, width: int | None = None, pitch: float | None = None) -> str:
    """The page's lines. Columns wider than `width` are stacked; `pitch` fixes the points per character."""
    lines: list[str] = []
    for sheet in layout.sheets:
        own = _sheet_lines(sheet, width, pitch)
        lines += ["", *_wrap_stamps(own, sheet, lines)] if lines else own
    if any(len(line) > MAX_LINE_WIDTH for line in lines):
        raise LimitError(f"a line is wider than the limit of {MAX_LINE_WIDTH:,} characters")
    return "".join(line + "\n" for line in lines)


def _sheet_lines(sheet: Sheet, width: int | None, pitch: float | None) -> list[str]:
    scale = scale_of(sheet.regions, width)
    if pitch:
        scale = scale._replace(left=scale.left if sheet.angle else 0.0, pitch=pitch, fixed=True)
    lines = []
    for line in _stack_lines(sheet.regions, scale, width):
        lines += [*[""] * line.blanks, line.text]
    margin = 0 if pitch else min(len(line) - len(line.lstrip(" ")) for line in lines if line)
    return [line[margin:] for line in lines] if margin else lines


def _wrap_stamps(lines: list[str], sheet: Sheet, body: list[str]) -> list[str]:
    """Break the lines of a margin stamp where they would be wider than the page."""
    limit = max(MIN_STAMP_WIDTH, *map(len, body))
    if any(isinstance(leaf, Table) for leaf in leaves(sheet.regions)):
        return lines
    return [
        part
        for line in lines
        for part in (
            [line]
            if len(line) <= limit
            else textwrap.wrap(line.strip(), limit, break_long_words=False, break_on_hyphens=False)
        )
    ]


def _stack_lines(regions: Sequence[Region], scale: Scale, width: int | None) -> list[_Line]:
    lines: list[_Line] = []
    placed: list[PlacedRow] = []
    for before, region in pairwise([None, *regions]):
        if isinstance(region, Columns):
            own = _column_lines(region, scale, width)
        else:
            above, placed = placed, place_rows(region, scale)
            if isinstance(before, Table) and not scale.fixed:
                placed = align_totals(placed, above)
            blanks = zip(placed, _blank_lines(region.rows, isinstance(region, Table)), strict=True)
            own = [_Line(line.text, line.row.baseline, line.row.size, count) for line, count in blanks]
        if lines:
            step = (own[0].baseline - lines[-1].baseline) / max(own[0].size, lines[-1].size)
            own[0] = own[0]._replace(blanks=_blanks(step, USUAL_LEADING))
        lines += own
    return lines


def _blank_lines(rows: Sequence[Row], in_table: bool) -> list[int]:
    """For each row, the blank lines before it: where its step is well above the leading of its size."""
    steps = [
        (lower.baseline - upper.baseline) / min(upper.size, lower.size) for upper, lower in pairwise(rows)
    ]
    sizes = [round(min(upper.size, lower.size) / rows[0].size, 1) for upper, lower in pairwise(rows)]
    by_size: dict[float, list[float]] = {}
    for size, step in zip(sizes, steps, strict=True):
        if step > 0.9:
            by_size.setdefault(size, []).append(step)
    quantile = (
        2 if in_table else 4
    )  # rows outnumber wrapped lines, and lines outnumber paragraphs less surely
    leading = {size: sorted(own)[len(own) // quantile] for size, own in by_size.items() if len(own) > 2}
    return [
        0,
        *(_blanks(step, leading.get(size, USUAL_LEADING)) for size, step in zip(sizes, steps, strict=True)),
    ]


def _blanks(step: float, leading: float) -> int:
    if step < MIN_PARAGRAPH_STEP or step < min(PARAGRAPH_RATIO * leading, MAX_LEADING):
        return 0
    return 1 if step < WIDE_GAP + leading - USUAL_LEADING else 2


def _column_lines(columns: Columns, scale: Scale, width: int | None) -> list[_Line]:
    scales = [
        scale._replace(left=min(region.box[0] for region in stack))
        if scale.fixed
        else _own_scale(stack, scale, width)
        for stack in columns.stacks
    ]
    stacks = [_stack_lines(stack, own, width) for stack, own in zip(columns.stacks, scales, strict=True)]
    widths = [max(display_width(line.text) for line in stack) for stack in stacks]
    if width and sum(widths) + 2 * (len(widths) - 1) > width:
        return _one_below_the_other(stacks)
    gutter = GUTTER if not width or sum(widths) + GUTTER * (len(widths) - 1) <= width else 2
    starts, reached = [], 0
    for number, own in enumerate(scales):
        needed = sum(widths[number:]) + gutter * (len(widths) - number - 1)
        wanted = scale.column(own.left)
        starts.append(max(reached, wanted if scale.fixed else min(wanted, scale.width - needed)))
        reached = starts[-1] + widths[number] + gutter
    return _merge(stacks, starts)


def _own_scale(stack: Sequence[Region], outer: Scale, width: int | None) -> Scale:
    """A column's scale, no finer than the page's, so that a figure's small labels do not spread out."""
    own = scale_of(stack, width)
    pitch = max(own.pitch, 0.85 * outer.pitch)
    return own._replace(pitch=pitch, width=round(own.width * own.pitch / pitch))


def _one_below_the_other(stacks: list[list[_Line]]) -> list[_Line]:
    if is_right_to_left("".join(line.text for stack in stacks for line in stack)):
        stacks = stacks[::-1]
    return [
        line if number else line._replace(blanks=1) for stack in stacks for number, line in enumerate(stack)
    ]


def _merge(stacks: list[list[_Line]], starts: list[int]) -> list[_Line]:
    """Put the stacks side by side. Each keeps its own leading, and catches up with the others at its gaps."""
    events = sorted(
        (line.baseline, column, number)
        for column, stack in enumerate(stacks)
        for number, line in enumerate(stack)
    )
    rows: dict[int, list[tuple[int, _Line]]] = {}
    latest: dict[int, tuple[int, _Line]] = {}  # for each column, its last line and the row of that
    for _, column, number in events:
        line = stacks[column][number]
        row = latest[column][0] + 1 + line.blanks if number else 0
        if line.blanks or not number:
            row = max([row, *(_row_beside(line, *other) for key, other in latest.items() if key != column)])
        latest[column] = row, line
        rows.setdefault(row, []).append((starts[column], line))
    merged, previous = [], -1
    for row in sorted(rows):
        text = ""
        for start, line in sorted(rows[row]):
            text += " " * (start - display_width(text)) + line.text
        merged.append(_Line(text, line.baseline, line.size, row - previous - 1))
        previous = row
    return merged


def _row_beside(line: _Line, row: int, other: _Line) -> int:
    """The row for a line, given the row of another column's line that is level with it or higher."""
    step = (line.baseline - other.baseline) / max(line.size, other.size)
    return row if step < LEVEL else row + 1 + _blanks(step, 1.5 * USUAL_LEADING)
