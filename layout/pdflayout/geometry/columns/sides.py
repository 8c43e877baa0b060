"""Tell two columns of text from two columns of a table.

The sides are the items left and right of a possible gutter. A wrap is a line that carries on a sentence from
the line above, and any other line is a start. In a table, a start on one side is level with a start on the
other: the sides are in step. Wraps are level in text and in tables alike, so they are left out of that count.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import (
    count_between,
    greatest,
    least,
    middle,
    run_lengths,
    run_starts,
    where,
    with_first,
)
from pdflayout.base.content import Indices
from pdflayout.base.evidence import ALMOST_ALL, BEYOND_CHANCE, MANY, MOST, MOSTLY
from pdflayout.base.measures import LEVEL, SIZE_STEP
from pdflayout.geometry.columns.sheet_arrays import MIN_LIST, SheetArrays
from pdflayout.geometry.model import Phrase, TableRegion
from pdflayout.text.numbering import is_label
from pdflayout.text.numbers import is_value
from pdflayout.text.patterns import pattern

# Shares.
SIMILAR_WIDTH = 0.72  # the narrower side's line width over the wider's; a table's columns are seldom so even
IN_STEP = 0.5  # so many starts level with one on the other side suggest a table; chance gives a quarter
ALL_IN_STEP = 0.75  # the same share, where stronger evidence of a table is needed
MOSTLY_WRAPS = 0.75  # a side in which more of the lines are wraps has long paragraphs, and not cells
MOSTLY_IN_ROWS = 0.75  # of each side's lines must lie in rows that both share, for the sides to be a table

ROW_HEIGHT = 6.5  # ems from the first to the last line of a row whose cells wrap: six lines
TALL_CELL = 3 * LEVEL  # ems from a cell's first baseline to its last, above which it has several lines
FULL_MEASURE = 24.0  # ems; the lines of a page's only column of text are longer
HEADING_SIZE = 1.12  # times the size of the text; the labels of a table are no larger than its cells
CELLS_A_ROW = 1.5  # items on an average line, from which the text between rules is a table
MIN_WRAPS = 2  # lines that carry on a sentence, before a side counts as running text
MIN_TALL_CELLS = 2  # cells of several lines, each drawn in one go, that show a table drawn row by row
MIN_SECTIONS = 2  # bold headings on each side, for the sides to have sections of their own
MIN_UNMATCHED_STARTS = 2  # on each of those sides: starts that are level with none on the other side

_DIGIT_OR_SIGN = pattern(r"[\d_|=]|^-")  # Code has these; a typed list of names beside prose does not.


class Starts(NamedTuple):
    """The number of starts on the left and on the right, and of those that are level with each other."""

    left: int
    right: int
    both: int

    @property
    def in_step(self) -> float:
        return 2 * self.both / max(self.left + self.right, 1)


def count_starts(sheet: SheetArrays, left: Indices, right: Indices, em: float) -> Starts:
    heights = [np.sort(sheet.baseline[side[~sheet.continues[side]]]) for side in (left, right)]
    lefts, rights = (y[with_first(y[1:] - y[:-1] > LEVEL * em)[: len(y)]] for y in heights)
    return Starts(len(lefts), len(rights), int(np.count_nonzero(count_between(rights, lefts, LEVEL * em))))


def are_independent(sheet: SheetArrays, left: Indices, right: Indices, em: float) -> bool:
    """Whether the two sides are separate columns of text, and not cells of the same rows.

    The first test that applies decides, so their order matters. Tests for particular layouts, such as a
    list or a sidebar, come first. If none applies, the sides are independent unless they are in step.
    """
    whole_sides = left, right
    left, right = left[~sheet.marker[left]], right[~sheet.marker[right]]
    if not len(left) or not len(right) or _are_only_markers(sheet, left, right):
        return False
    wraps = np.count_nonzero(sheet.continues[left]), np.count_nonzero(sheet.continues[right])
    if min(wraps) >= MIN_LIST and min(wraps[0] / len(left), wraps[1] / len(right)) > MOSTLY_WRAPS:
        return True  # long paragraphs on both sides
    if _is_list_beside_chart(sheet, left, right) or _is_list_beside_chart(sheet, right, left):
        return True
    if _are_drawn_in_rows(sheet, left, right) and not are_side_headings(sheet, left, right):
        return False
    if wraps[1] < MIN_WRAPS and _are_ends_of_code_lines(sheet, left, right):
        return False
    are_pairs = _pair_off_at_gutter(sheet, left, right, em)
    if not are_pairs and _are_even_prose(sheet, left, right, whole_sides):
        return True
    starts = count_starts(sheet, left, right, em)
    if (
        _are_lists(sheet, left, right)
        or _is_sidebar(sheet, left, right, starts)
        or _has_table_on_one_side(sheet, left, right, starts)
        or are_side_headings(sheet, left, right)
    ):
        return True
    if are_pairs or (_is_mostly_numbers(sheet, right) and _are_labels_of_numbers(sheet, left, right, em)):
        return False
    return _are_out_of_step(sheet, left, right, starts, em)


def _are_out_of_step(sheet: SheetArrays, left: Indices, right: Indices, starts: Starts, em: float) -> bool:
    """Whether the sides start their lines independently. Less running text calls for more evidence."""
    is_running = [np.count_nonzero(sheet.continues[side]) >= MIN_WRAPS for side in (left, right)]
    if not any(is_running):
        solid = all(np.count_nonzero(sheet.solid[side]) >= MOSTLY * len(side) for side in (left, right))
        staggered = starts.both <= IN_STEP * min(starts.left, starts.right)
        return solid and staggered and _stand_beside(sheet, left, right, em)  # such as two addresses
    if starts.both > 1 and starts.in_step >= IN_STEP:
        return False
    if all(is_running):
        return True
    text, other, other_starts = (left, right, starts.right) if is_running[0] else (right, left, starts.left)
    if starts.both >= ALL_IN_STEP * other_starts and not sheet.prose[other].any():
        return False  # dates beside entries, or terms beside their definitions
    return _stand_beside(sheet, other, text[sheet.running[text]], em)


def _are_only_markers(sheet: SheetArrays, side: Indices, text: Indices) -> bool:
    """Whether a side has only the bullets or numbers of items and clauses, however far from their text."""
    are_labels = all(is_label(sheet.text[item]) for item in side.tolist())
    return are_labels and _share_level(sheet, side, text) >= ALMOST_ALL


def _is_list_beside_chart(sheet: SheetArrays, text: Indices, other: Indices) -> bool:
    """Whether `text` is a list, and `other` is mostly numbers in smaller type, as a chart's labels are.

    They must outnumber the list's items and often miss its baselines, unlike amounts that belong to the list.
    """
    count = np.count_nonzero(sheet.item[text])
    if count < 2 or middle(sheet.size[other]) > (1 - SIZE_STEP) * middle(sheet.size[text]):
        return False
    figures = _count_figures(sheet, other)
    return figures > max(int(count), len(other) / 2) and _share_level(sheet, other, text) < MOSTLY


def _count_figures(sheet: SheetArrays, side: Indices) -> int:
    return sum(is_value(sheet.text[item]) for item in side.tolist())


def _share_level(sheet: SheetArrays, items: Indices, lines: Indices) -> float:
    """The share of some items that stand on the baseline of one of the lines."""
    level = count_between(np.sort(sheet.baseline[lines]), sheet.baseline[items], LEVEL * sheet.size[items])
    return np.count_nonzero(level) / len(items)


def _are_ends_of_code_lines(sheet: SheetArrays, left: Indices, right: Indices) -> bool:
    """Whether each right item is monospaced, has a digit or sign, and is drawn as the rest of such a line."""
    if not all(sheet.pitch[item] and _DIGIT_OR_SIGN.search(sheet.text[item]) for item in right.tolist()):
        return False
    drawn = as_drawn(sheet, left, right)[0].tolist()
    before = dict(zip(drawn[1:], drawn, strict=False))
    return all(
        item in before
        and sheet.pitch[before[item]]
        and abs(sheet.baseline[before[item]] - sheet.baseline[item]) < LEVEL * sheet.size[item]
        for item in right.tolist()
    )


def _pair_off_at_gutter(sheet: SheetArrays, left: Indices, right: Indices, em: float) -> bool:
    """Whether the lines next to the gutter are short and level in pairs, as labels and their values are.

    Other lines are ignored, since a side may hold further columns of the page. A side may also hold only a
    few rows of a longer list, so the whole stacks that the lines belong to are tried too.
    """
    before = left[sheet.x1[left] > greatest(sheet.x0[left])]
    after = right[sheet.x0[right] < least(sheet.x1[right])]
    if _are_pairs(sheet, before, after, em):
        return True
    return _are_pairs(sheet, _main_stack(sheet, before), _main_stack(sheet, after), em)


def _are_pairs(sheet: SheetArrays, before: Indices, after: Indices, em: float) -> bool:
    if min(len(before), len(after)) < max(MIN_LIST, ALMOST_ALL * max(len(before), len(after))):
        return False
    if fill_their_lines(sheet, before) or fill_their_lines(sheet, after):
        return False
    if all(np.count_nonzero(sheet.prose[lines]) >= MOSTLY * len(lines) for lines in (before, after)):
        return False
    level = count_between(np.sort(sheet.baseline[after]), sheet.baseline[before], LEVEL * em)
    return bool(np.count_nonzero(level) >= ALMOST_ALL * max(len(before), len(after)))


def _main_stack(sheet: SheetArrays, lines: Indices) -> Indices:
    """The whole stack that holds at least half of some lines, if one does."""
    counts = np.bincount(sheet.stack[lines], minlength=1)
    return where(sheet.stack == counts.argmax()) if 2 * greatest(counts) >= len(lines) else lines[:0]


def fill_their_lines(sheet: SheetArrays, lines: Indices) -> bool:
    """Whether most lines are prose that is nearly as wide as the widest, as in a paragraph."""
    width = sheet.x1[lines] - sheet.x0[lines]
    is_full = sheet.prose[lines] & (width >= MOST * greatest(width))
    return bool(np.count_nonzero(is_full) >= MOSTLY * len(lines))


def _is_mostly_numbers(sheet: SheetArrays, side: Indices) -> bool:
    return not np.count_nonzero(sheet.running[side]) and _count_figures(sheet, side) >= len(side) / 2


def _are_labels_of_numbers(sheet: SheetArrays, labels: Indices, figures: Indices, em: float) -> bool:
    """Whether labels and numbers form rows. Labels such as "Ward 9 Precinct 4" can pass for wrapped text."""
    are_level = _share_level(sheet, labels, figures) == 1 == _share_level(sheet, figures, labels)
    return (are_level and len(labels) >= BEYOND_CHANCE) or form_rows(sheet, labels, figures, em)


def form_rows(sheet: SheetArrays, left: Indices, right: Indices, em: float) -> bool:
    """Whether the sides are cells of the same rows, though they differ in how many lines those take."""
    starts = count_starts(sheet, left, right, em)
    is_level = starts.both > BEYOND_CHANCE and starts.both >= ALL_IN_STEP * min(starts.left, starts.right)
    return is_level or _overlap_in_rows(sheet, left, right, em)


def _overlap_in_rows(sheet: SheetArrays, left: Indices, right: Indices, em: float) -> bool:
    """Whether most lines lie in short bands that have text on both sides, as rows of wrapped cells do.

    The cells of a row may be aligned at the top, the middle or the foot.
    """
    items = np.concatenate((left, right))
    reach = sheet.baseline[items] - sheet.leading[items]
    order = reach.argsort()
    lowest = np.maximum.accumulate(sheet.baseline[items[order]])
    start = where(with_first(reach[order[1:]] - lowest[:-1] > LEVEL * em))
    count = run_lengths(start, len(items))
    on_left = np.add.reduceat(order < len(left), start, dtype=np.intp)
    height = lowest[start + count - 1] - reach[order[start]]
    is_row = (on_left > 0) & (on_left < count) & (height < ROW_HEIGHT * em)
    shares = on_left[is_row].sum() / len(left), (count - on_left)[is_row].sum() / len(right)
    return bool(np.count_nonzero(is_row) >= BEYOND_CHANCE and min(shares) >= MOSTLY_IN_ROWS)


def _are_even_prose(sheet: SheetArrays, left: Indices, right: Indices, whole: Iterable[Indices]) -> bool:
    """Whether both sides are mostly prose of a similar width, and wrap, have list markers or are long.

    `whole` is the two sides with their markers.
    """
    width = sheet.x1 - sheet.x0
    if any(width[side[sheet.prose[side]]].sum() <= MOSTLY * width[side].sum() for side in (left, right)):
        return False
    prose = [side[sheet.prose[side]] for side in (left, right)]
    narrow, wide = sorted([middle(width[lines]) for lines in prose])
    carries_on = sheet.continues | sheet.lower
    return narrow >= SIMILAR_WIDTH * wide and (
        min(map(len, prose)) >= MIN_LIST
        or all(np.count_nonzero(carries_on[lines]) >= MANY * len(lines) for lines in prose)
        or all(np.count_nonzero((sheet.marker | sheet.item)[side]) > 1 for side in whole)
    )


def _are_lists(sheet: SheetArrays, left: Indices, right: Indices) -> bool:
    """Whether each side is a list, as on a slide, or has leaders of its own, as in an index."""
    if min(np.count_nonzero(sheet.led[side]) for side in (left, right)) >= MIN_LIST:
        return True
    items = [np.count_nonzero(sheet.item[side]) for side in (left, right)]
    return bool(items[0] >= max(2, MANY * len(left)) and items[1] >= max(2, MANY * len(right)))


def _is_sidebar(sheet: SheetArrays, left: Indices, right: Indices, starts: Starts) -> bool:
    """Whether a side is a panel, or each has headed sections of its own, even on the other's baselines."""
    in_panels = [least(sheet.panel[side]) >= 0 for side in (left, right)]
    gaps_differ = starts.both < min(starts.left, starts.right) and starts.in_step < ALMOST_ALL
    if any(in_panels) and not np.isin(sheet.panel[left], sheet.panel[right][sheet.panel[right] >= 0]).any():
        return all(in_panels) or (gaps_differ and not _is_mostly_numbers(sheet, right))
    unmatched = min(starts.left, starts.right) - starts.both
    if unmatched < MIN_UNMATCHED_STARTS or _is_mostly_numbers(sheet, right):
        return False
    orders = [np.maximum(sheet.order[side], 0) for side in (left, right)]
    is_drawn_apart = greatest(orders[0]) < least(orders[1]) or greatest(orders[1]) < least(orders[0])
    return is_drawn_apart and all(_count_headings(sheet, side) >= MIN_SECTIONS for side in (left, right))


def _count_headings(sheet: SheetArrays, side: Indices) -> int:
    """How many bold lines have a gap over them, and a plain one under them."""
    bold = np.array([_is_bold(sheet.items[item]) for item in side.tolist()])
    after_gap = with_first(sheet.top[side[1:]] - sheet.bottom[side[:-1]] > sheet.size[side[1:]] / 2)
    return int(np.count_nonzero((bold & after_gap)[:-1] & ~bold[1:]))


def _is_bold(item: Phrase | TableRegion) -> bool:
    return isinstance(item, Phrase) and item.words[0].font.bold and item.words[-1].font.bold


def are_side_headings(sheet: SheetArrays, left: Indices, right: Indices) -> bool:
    """Whether the left side is a few lines in larger or bold type, in the margin of running text.

    A column of body text beside a bibliography is larger too, but it is as wide.
    """
    text = right[sheet.running[right]]
    if len(text) < MOSTLY * len(right) or len(left) > len(right):
        return False
    size = middle(sheet.size[text])
    is_larger = least(sheet.size[left]) > HEADING_SIZE * size
    if not (is_larger or _are_bold_beside_prose(sheet, left, right, size)):
        return False
    return greatest(sheet.x1[left] - sheet.x0[left]) < SIMILAR_WIDTH * middle(sheet.x1[text] - sheet.x0[text])


def _are_bold_beside_prose(sheet: SheetArrays, left: Indices, right: Indices, em: float) -> bool:
    """Whether the left side is all bold, and the right is wide running text from its first line on.

    The bold labels of a table fail this: they have a header over them, and shorter text beside them.
    """
    is_prose = 2 * np.count_nonzero(sheet.continues[right]) > len(right) and sheet.running[right[0]]
    is_wide = middle(sheet.x1[right] - sheet.x0[right]) > FULL_MEASURE * em
    return bool(is_prose and is_wide) and all(_is_bold(sheet.items[item]) for item in left.tolist())


def _has_table_on_one_side(sheet: SheetArrays, left: Indices, right: Indices, starts: Starts) -> bool:
    """Whether a side is a whole table between its own rules, and not some columns of a wider one."""
    if greatest(sheet.ruled) < 0:
        return False
    (on_left, left_area), (on_right, right_area) = _ruled_table(sheet, left), _ruled_table(sheet, right)
    if left_area == right_area or not (len(on_left) or len(on_right)):
        return False
    if len(on_right) and not _starts_with_words(sheet, on_right):
        return False
    return bool(len(on_left) and len(on_right)) or starts.in_step < ALL_IN_STEP


def _ruled_table(sheet: SheetArrays, side: Indices) -> tuple[Indices, int]:
    """The items of a side that lie in its commonest ruled area, if they are most of it, and that area."""
    area = int(np.bincount(sheet.ruled[side] + 1).argmax()) - 1
    inside = side[sheet.ruled[side] == area]
    heights = np.sort(sheet.baseline[inside])
    rows = np.count_nonzero(heights[1:] - heights[:-1] > LEVEL * sheet.size[inside[0]]) + 1
    is_table = area >= 0 and len(inside) >= max(MOSTLY * len(side), CELLS_A_ROW * rows) and rows > 2
    return inside if is_table else inside[:0], area


def _starts_with_words(sheet: SheetArrays, cells: Indices) -> bool:
    """Whether the first column of a table is mostly words."""
    first = cells[sheet.x0[cells] < sheet.x1[cells].min()].tolist()
    return sum(sheet.text[item][:2].isalpha() for item in first) > MOSTLY * len(first)


def _stand_beside(sheet: SheetArrays, items: Indices, lines: Indices, em: float) -> bool:
    """Whether any of the items is at the height of any of the lines."""
    y = np.sort(sheet.baseline[lines])
    return bool((y.searchsorted(sheet.bottom[items] + em / 2) > y.searchsorted(sheet.top[items])).any())


def as_drawn(sheet: SheetArrays, left: Indices, right: Indices) -> tuple[Indices, Indices]:
    """The items of both sides in draw order, tables first, and the places at which the side changes."""
    items = np.concatenate((left, right))
    order = sheet.order[items].argsort()
    return items[order], run_starts(order < len(left))


def _are_drawn_in_rows(sheet: SheetArrays, left: Indices, right: Indices) -> bool:
    """Whether the file draws the sides alternately, a whole cell at a time, as it would draw a table.

    Columns of text are drawn one after the other, or else line by line, changing sides in mid-sentence.
    """
    drawn, turns = as_drawn(sheet, left, right)
    if len(turns) < 2 * BEYOND_CHANCE or run_lengths(turns, len(drawn)).max() > len(drawn) / BEYOND_CHANCE:
        return False
    baselines = sheet.baseline[drawn]
    heights = np.maximum.reduceat(baselines, turns) - np.minimum.reduceat(baselines, turns)
    tall_cells = np.count_nonzero(heights > TALL_CELL * sheet.size[drawn[turns]])
    cut_sentences = np.count_nonzero(sheet.continues[drawn[turns]])
    is_long = len(turns) > 2 * MIN_LIST and not sheet.item[drawn].any()
    has_whole_cells = BEYOND_CHANCE * cut_sentences < tall_cells and tall_cells >= MIN_TALL_CELLS
    return bool(has_whole_cells) or (is_long and not cut_sentences)
