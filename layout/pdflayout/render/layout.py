"""Write a page as padded text that keeps its layout."""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import pairwise, repeat
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pdflayout.base.arrays import median, middle, records, sample_of
from pdflayout.base.content import Box
from pdflayout.base.evidence import ALMOST_ALL, BEYOND_CHANCE
from pdflayout.base.limits import MAX_LISTED
from pdflayout.base.measures import ASCENT, DESCENT, FLUSH, MAX_LEADING, SIZE_STEP
from pdflayout.errors import LimitError
from pdflayout.geometry.model import (
    Columns,
    Lines,
    PageLayout,
    Region,
    Row,
    Sheet,
    TableRegion,
    display_of,
    leaves,
)
from pdflayout.options import Options
from pdflayout.render.grid import GridScale, PlacedRow, place_rows, place_tables, row_over_totals, scale_of
from pdflayout.render.grid.ruler import Ruler
from pdflayout.render.plain import join_pages
from pdflayout.structure.analysis import Analysis
from pdflayout.text.bidi import is_right_to_left
from pdflayout.text.numbers import is_value
from pdflayout.text.widths import display_width

if TYPE_CHECKING:
    from pdflayout.geometry.formula_tree import ParsedFormula

__all__ = ["join_pages", "layout_text", "write_page"]

# In ems.
MIN_PARAGRAPH_STEP = 1.42  # between baselines; no smaller step is a gap, however tight the leading
PLAIN_STEP = 1.2  # between the lines of most text
LOOSE_STEP = 1.5 * PLAIN_STEP  # the leading that is assumed between lines of different columns
MIN_LINE_STEP = 0.9  # closer rows overlap, and say nothing about the leading
BESIDE = 0.6  # lines of neighbouring columns that are this close count as level
OFF_LINE = 0.5  # an answer in a form misses the baseline of its label by less
WIDE_GAP = 4.5  # a step that gets two blank lines

PARAGRAPH_RATIO = 1.24  # of a step to the usual leading, from which it shows as a blank line
MIN_PITCH_RATIO = 0.85  # of a column's pitch to the page's, so that a figure's small labels do not spread out
LABEL_LENGTH = 12  # characters; a chart's ticks and keys have fewer
SHORT_LINE = 24  # characters; the lines of even a narrow column of prose have more
SAMPLE = 12  # lines, which tell how long those of a column are
MAX_LEAD = 2  # rows by which a column may run ahead of its neighbours before a chart's ticks close up
GUTTER = 4  # spaces between columns of text
MAX_LINE_WIDTH = 100_000  # characters; a limit, far beyond the widest spreadsheet
MIN_STAMP_WIDTH = 80  # characters; a stamp is wrapped at the body's width, but never at less


class _OutputLine(NamedTuple):
    text: str
    baseline: float
    size: float
    blanks: int  # before it
    is_slack: bool = False  # the blanks are between a chart's ticks, and may be dropped to keep columns level
    is_drawn: bool = False  # it is part of a displayed formula


def write_page(page: Analysis, options: Options) -> str:
    if page.is_as_drawn:
        return page.drawn_text
    in_ascii = options.poppler_spacing or not options.encoding.lower().startswith(("utf", "ucs"))
    urls = {}
    if options.urls:
        from pdflayout.render.urls import urls_by_row

        urls = urls_by_row(page)
    return layout_text(page.layout, options.width, options.pitch, options.poppler_spacing, in_ascii, urls)


def layout_text(
    layout: PageLayout,
    width: int | None = None,
    pitch: float | None = None,
    poppler_spacing: bool = False,
    in_ascii: bool = False,
    urls: Mapping[Box, str] = {},
) -> str:
    """The page's lines. Columns wider than `width` are stacked; `pitch` fixes the points per character."""
    lines: list[str] = []
    for sheet in layout.sheets:
        scale = scale_of(sheet.regions, width)._replace(in_ascii=in_ascii, urls=urls)
        sheet_lines = _sheet_lines(sheet, scale, width, pitch, poppler_spacing)
        lines += ["", *_wrap_stamps(sheet_lines, sheet, lines)] if lines else sheet_lines
    if max(map(len, lines), default=0) > MAX_LINE_WIDTH:
        raise LimitError(f"a line is wider than the limit of {MAX_LINE_WIDTH:,} characters")
    return "\n".join([*lines, ""])


def _sheet_lines(
    sheet: Sheet, scale: GridScale, width: int | None, pitch: float | None, poppler_spacing: bool
) -> list[str]:
    if pitch:
        scale = scale._replace(left=scale.left if sheet.angle else 0.0, pitch=pitch, fixed=True)
    elif poppler_spacing:
        scale = scale._replace(ruler=Ruler(sheet.regions), fixed=True)
    lines = []
    for line in _stack_lines(sheet.regions, scale, width):
        if line.blanks:
            lines += [""] * line.blanks
        lines.append(line.text)
    if pitch or not all(line.startswith(" ") for line in lines if line):
        return lines
    margin = min(len(line) - len(line.lstrip(" ")) for line in lines if line)
    return [line[margin:] for line in lines]


def _wrap_stamps(lines: list[str], sheet: Sheet, body: list[str]) -> list[str]:
    """Break the lines of a margin stamp where they would be wider than the page."""
    limit = max(MIN_STAMP_WIDTH, *map(len, body))
    if any(isinstance(leaf, TableRegion) for leaf in leaves(sheet.regions)):
        return lines
    wrap = textwrap.TextWrapper(limit, break_long_words=False, break_on_hyphens=False).wrap
    return [part for line in lines for part in ([line] if len(line) <= limit else wrap(line.strip()))]


def _stack_lines(regions: Sequence[Region], scale: GridScale, width: int | None) -> list[_OutputLine]:
    lines: list[_OutputLine] = []
    with_tables, totals = ({}, {}) if scale.fixed else _tables_and_totals(regions, scale, width)
    for region in regions:
        if isinstance(region, Columns):
            added = totals.get(id(region)) or _column_lines(region, scale, width)
        elif formula := display_of(region.rows[0]):
            added = _display_lines(formula, region.rows[0].size, scale)
        else:
            added = _spaced_lines(place_rows(region, scale, with_tables), region, scale)
        if lines:
            step = (added[0].baseline - lines[-1].baseline) / max(added[0].size, lines[-1].size)
            is_set_off = added[0].is_drawn or lines[-1].is_drawn
            added[0] = added[0]._replace(blanks=max(_blanks(step, PLAIN_STEP), is_set_off))
        lines += added
    return lines


def _tables_and_totals(
    regions: Sequence[Region], scale: GridScale, width: int | None
) -> tuple[dict[int, PlacedRow], dict[int, list[_OutputLine]]]:
    """The rows of a stack's tables, and the lines of any columns that hold their totals, each by its `id`.

    Totals that have a note beside them are a column of their own. They and their table must end together.
    """
    placed, totals, ends = place_tables(regions, scale), {}, {}
    for upper, lower in pairwise(regions):
        if isinstance(lower, Columns) and (row := row_over_totals(upper, lower)) and id(row) in placed:
            totals[id(lower)] = _column_lines(lower, scale, width, display_width(placed[id(row)].text))
            ends[id(row)] = max(display_width(line.text) for line in totals[id(lower)])
    return place_tables(regions, scale, ends) if ends else placed, totals


def _display_lines(formula: "ParsedFormula", size: float, scale: GridScale) -> list[_OutputLine]:
    """A formula's drawing. Its lines share the formula's height, so that a column beside it stays level."""
    from pdflayout.render.formula_drawing import display_lines

    lines = display_lines(formula, scale)
    top, bottom = formula.box[1] + ASCENT * size, formula.box[3] - DESCENT * size
    step = max(bottom - top, 0) / max(len(lines) - 1, 1)
    return [
        _OutputLine(line, top + at * step, size, int(at > 0 and not lines[at - 1]), is_drawn=True)
        for at, line in enumerate(lines)
        if line
    ]


def _spaced_lines(
    placed: list[PlacedRow], region: Lines | TableRegion, scale: GridScale
) -> list[_OutputLine]:
    rows, in_table = region.rows, isinstance(region, TableRegion)
    texts = [text + scale.urls.get(row.box, "") if scale.urls else text for row, text, _ in placed]
    blanks = _blank_lines(rows, in_table)
    slack = [n > 0 and not in_table and _is_tick(rows[at - 1], rows[at]) for at, n in enumerate(blanks)]
    _, _, _, baselines, sizes = zip(*rows, strict=True)
    return records(_OutputLine, zip(texts, baselines, sizes, blanks, slack, repeat(False)))


def _is_tick(above: Row, row: Row) -> bool:
    """Whether the row starts with a figure among short labels, as on the axis of a chart."""
    phrases = (*row.phrases, *above.phrases)
    return all(len(phrase.text) < LABEL_LENGTH for phrase in phrases) and is_value(phrases[0].text)


def _blank_lines(rows: Sequence[Row], in_table: bool) -> list[int]:
    """For each row, the blank lines before it: where its step is well above the leading of its size."""
    sizes = [upper.size if upper.size < lower.size else lower.size for upper, lower in pairwise(rows)]
    steps = [(b.baseline - a.baseline) / size for a, b, size in zip(rows, rows[1:], sizes, strict=False)]
    blanks = [0] * len(rows)
    leadings: dict[float, float] = {}
    for number, step in enumerate(steps):
        if step >= MIN_PARAGRAPH_STEP:
            size = sizes[number]
            known = leadings.get(size) or (len(leadings) > MAX_LISTED and PLAIN_STEP)
            leadings[size] = known or _leading(steps, sizes, size, in_table)
            blanks[number + 1] = _blanks(step, leadings[size])
    return blanks


def _leading(steps: list[float], sizes: list[float], size: float, in_table: bool) -> float:
    """The usual step between lines of about one size."""
    low, high = size * (1 - SIZE_STEP), size * (1 + SIZE_STEP)
    pairs = zip(steps, sizes, strict=True)
    alike = sorted([step for step, other in pairs if low < other < high and step > MIN_LINE_STEP])
    # A table takes the median, as most of its steps are between rows. Prose takes the lower quartile, as its
    # paragraphs may be short.
    return alike[len(alike) // (2 if in_table else 4)] if len(alike) > (0 if in_table else 2) else PLAIN_STEP


def _blanks(step: float, leading: float) -> int:
    if step < MIN_PARAGRAPH_STEP or step < min(PARAGRAPH_RATIO * leading, MAX_LEADING):
        return 0
    return 1 if step < WIDE_GAP + leading - PLAIN_STEP else 2


def _column_lines(columns: Columns, scale: GridScale, width: int | None, end: int = 0) -> list[_OutputLine]:
    """The columns' lines. If `end` is given, the last column ends there or as soon after it as it can."""
    scales = [_column_scale(stack, scale, width) for stack in columns.stacks]
    stacks = [_stack_lines(stack, inner, width) for stack, inner in zip(columns.stacks, scales, strict=True)]
    widths = [max([display_width(line.text) for line in stack]) for stack in stacks]
    if width and sum(widths) + 2 * (len(widths) - 1) > width:
        return _one_below_the_other(stacks)
    gutter = GUTTER if not width or sum(widths) + GUTTER * (len(widths) - 1) <= width else 2
    starts, reached = [], 0
    for number, inner in enumerate(scales):
        needed = sum(widths[number:]) + gutter * (len(widths) - number - 1)
        wanted = scale.column(inner.left)
        wanted = wanted if scale.fixed else min(wanted, (end or scale.width) - needed)
        starts.append(max(reached, end - needed if end and inner is scales[-1] else wanted))
        reached = starts[-1] + widths[number] + gutter
    return _merge(stacks, starts)


def _column_scale(stack: Sequence[Region], outer: GridScale, width: int | None) -> GridScale:
    if outer.fixed:
        return outer._replace(left=min(region.box[0] for region in stack))
    natural = scale_of(stack, width)
    pitch = max(natural.pitch, MIN_PITCH_RATIO * outer.pitch)
    characters = round(natural.width * natural.pitch / pitch)
    return outer._replace(left=natural.left, pitch=pitch, width=characters, widest=natural.widest)


def _one_below_the_other(stacks: list[list[_OutputLine]]) -> list[_OutputLine]:
    if is_right_to_left("".join(line.text for stack in stacks for line in stack)):
        stacks = stacks[::-1]
    lines = stacks[0]
    for first, *rest in stacks[1:]:
        lines += [first._replace(blanks=1), *rest]
    return lines


def _merge(stacks: list[list[_OutputLine]], starts: list[int]) -> list[_OutputLine]:
    """Put the stacks side by side."""
    rows = _rows_side_by_side(stacks)
    texts: dict[int, str] = {}
    lines: dict[int, _OutputLine] = {}  # the lowest on the page of those in each row
    for stack, stack_rows, start in zip(stacks, rows, starts, strict=True):
        for line, row in zip(stack, stack_rows, strict=True):
            before = texts.get(row, "")
            texts[row] = before + " " * (start - display_width(before) if before else start) + line.text
            if not before or line.baseline > lines[row].baseline:
                lines[row] = line
    fields = [
        (texts[row], lines[row].baseline, lines[row].size, row - previous - 1, False, False)
        for previous, row in pairwise([-1, *sorted(texts)])
    ]
    return records(_OutputLine, fields)


def _rows_side_by_side(stacks: list[list[_OutputLine]]) -> list[list[int]]:
    """The row of each line. A stack keeps its own leading, and catches up with the others at its gaps."""
    rows: list[list[int]] = [[] for _ in stacks]
    paired = [(left, left + 1) for left in range(len(stacks) - 1) if _pair_off(*stacks[left : left + 2])]
    downwards = sorted([(line.baseline, column) for column, stack in enumerate(stacks) for line in stack])
    for _, column in downwards:
        so_far = rows[column]
        line = stacks[column][len(so_far)]
        row = so_far[-1] + 1 + line.blanks if so_far else 0
        if line.blanks or not so_far:
            begun = [pair for pair in zip(rows, stacks, strict=True) if pair[0] and pair[0] is not so_far]
            row = _levelled(line, row, begun)
        so_far.append(row)
        if paired:
            _keep_level(paired, rows, stacks)
    return rows


def _pair_off(left: list[_OutputLine], right: list[_OutputLine]) -> bool:
    """Whether nearly every line of one stack is level with one of the other, and they are not prose.

    Those may be labels and their values, which must not slip past each other. Lines are not prose if they are
    short where they meet, or start with capitals. A form's answers may all stand a little too high or low.
    """
    fewer, more = sorted((left, right), key=len)
    before = median(len(line.text.rpartition("  ")[2]) for line in sample_of(left, SAMPLE))
    after = median(len(line.text.lstrip().partition("  ")[0]) for line in sample_of(right, SAMPLE))
    are_short = len(fewer) >= BEYOND_CHANCE and min(before, after) <= SHORT_LINE
    if not are_short and not (_start_with_capitals(left) and _start_with_capitals(right)):
        return False
    baselines = np.sort([line.baseline for line in more])
    places, sizes = np.array([(line.baseline, line.size) for line in fewer]).T
    below = baselines.searchsorted(places - OFF_LINE * sizes).clip(max=len(more) - 1)
    offsets = baselines[below] - places
    are_level = (np.abs(offsets) < OFF_LINE * sizes) & (np.abs(offsets - middle(offsets)) < FLUSH * sizes)
    # Among few lines, one header that is not level, being centred in its row, would be too large a share.
    counted = are_level[1:] if len(fewer) > BEYOND_CHANCE and not are_level[0] else are_level
    return bool(np.count_nonzero(counted) >= ALMOST_ALL * len(counted))


def _start_with_capitals(lines: list[_OutputLine]) -> bool:
    """Whether nearly every line starts with a capital or a digit."""
    initials = [line.text.lstrip()[:1] for line in sample_of(lines, SAMPLE)]
    return sum(char.isupper() or char.isdigit() for char in initials) >= ALMOST_ALL * len(initials)


def _keep_level(
    paired: list[tuple[int, int]], rows: list[list[int]], stacks: list[list[_OutputLine]]
) -> None:
    """Give the latest lines of paired stacks one row, if they are level."""
    for left, right in (*paired, *reversed(paired)):
        if rows[left] and rows[right]:
            one, other = (stacks[side][len(rows[side]) - 1] for side in (left, right))
            if abs(one.baseline - other.baseline) < OFF_LINE * min(one.size, other.size):
                rows[left][-1] = rows[right][-1] = max(rows[left][-1], rows[right][-1])


def _levelled(line: _OutputLine, row: int, others: list[tuple[list[int], list[_OutputLine]]]) -> int:
    """The row for a line after a gap, given the other stacks that have begun, and their rows so far."""
    beside = 0
    for placed, stack in others:
        other = stack[len(placed) - 1]  # It is level with the line, or higher.
        step = (line.baseline - other.baseline) / max(line.size, other.size)
        beside = max(beside, placed[-1] + (0 if step < BESIDE else 1 + _blanks(step, LOOSE_STEP)))
    if line.is_slack and any(len(placed) < len(stack) for placed, stack in others):
        row = max(row - line.blanks, min(row, beside + MAX_LEAD))
    return max(row, beside)
