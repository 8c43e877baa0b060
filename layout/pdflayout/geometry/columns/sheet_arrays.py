"""A sheet's phrases and ruled tables as arrays, with the running text among them marked."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import cluster, count_between, greatest, least, middle, where, with_first
from pdflayout.base.content import Floats, Indices, Mask
from pdflayout.base.limits import MAX_LISTED
from pdflayout.base.measures import (
    ASCENT,
    DESCENT,
    FLUSH,
    LEVEL,
    MARKER_TAB,
    MAX_INDENT,
    MAX_LEADING,
    OTHER_SIZE,
    PROSE_WIDTH,
    SAME_MARGIN,
    STAGGERED,
    WRAP_STEP,
)
from pdflayout.geometry.columns.panels import find_panels
from pdflayout.geometry.columns.traits import Traits, traits_of
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.phrases import MARKER_GAP
from pdflayout.geometry.model import Phrase, TableRegion
from pdflayout.geometry.rules import find_stacks
from pdflayout.text.sentences import breaks_off

# In ems.
FIGURE_WIDTH = 7.0  # lines that are this much shorter than their block make room for a figure
HEADER = 2.0  # by which a table's header may stand above its first rule

SAME_SIZE = 0.15  # the share by which the lines of one block may differ in size
FULL_LINE = 0.7  # a line that wraps is at least this share of the width of the next
NARROW_TABLE = 0.75  # rules that span less of the text's width leave room for a column beside their table
MIN_LIST = 7  # lines of prose that make a block or a column even though none wraps: a bibliography
ENDING = 12  # two lines that end in the same characters, this many, are cells and not prose
MIN_CELLS = 6  # items between rules that make a table; a boxed footer or heading has fewer
MIN_STAGGERED = 2  # a stack with so many lines off their neighbours' baselines is a block, prose or not

_TABLE_TEXT = "?"  # stands for a table's text: it is no prose, marker, label or figure, and ends its sentence


class SheetArrays(NamedTuple):
    """Parallel arrays, with an entry for each item."""

    items: Sequence[Phrase | TableRegion]
    text: Sequence[str]
    pitch: Sequence[float]
    order: Indices  # in which the file draws them; -1 for a table
    x0: Floats
    top: Floats
    x1: Floats
    bottom: Floats
    baseline: Floats
    size: Floats
    prose: Mask  # long, and made of words
    marker: Mask  # the bullet or number of a list item
    item: Mask  # starts with such a marker
    lower: Mask  # starts with a letter that is no capital
    led: Mask  # ends with a leader
    continues: Mask  # carries on a sentence from the line above
    leading: Floats  # the distance from the baseline above if it continues that line; else 0
    block: Indices  # shared by the lines of a block of text with one margin; -1 outside any
    running: Mask  # in a block in which some lines continue others
    stack: Indices  # shared by closely set lines with one margin and size
    solid: Mask  # in a stack of three or more
    ruled: Indices  # shared by the items between level rules of one width, as in a table; else -1
    panel: Indices  # shared by the items in one sidebar or card; else -1


class _Stacking(NamedTuple):
    """Each item but the first paired with the one before it, in order of margin and then of height."""

    order: Indices
    above: Indices
    below: Indices
    step: Floats  # in ems; infinite unless the two share a margin and a size

    def chains(self, linked: Mask) -> Indices:
        """A number for each item, shared along each run of pairs for which `linked` is true."""
        numbers = np.empty(len(self.order), np.intp)
        numbers[self.order] = np.add.accumulate(with_first(~linked).astype(np.intp))
        return numbers


def sheet_arrays(phrases: Sequence[Phrase], tables: Sequence[TableRegion], graphics: Graphics) -> SheetArrays:
    em, count = graphics.em, len(phrases) + len(tables)
    lines = [*phrases, *(Phrase(_TABLE_TEXT, t.box[0], t.box[2], t.box[3], em, (), 0.0, -1) for t in tables)]
    texts, *numbers, _, pitches, orders = zip(*lines, strict=True)
    x0, x1, baseline, size = np.fromiter(chain(*numbers), float, 4 * count).reshape(4, count)
    top, bottom, width = baseline - ASCENT * size, baseline + DESCENT * size, x1 - x0
    top[len(phrases) :] = [table.box[1] for table in tables]
    margin, prose, marker, number, item, lower, led = traits = traits_of(lines, texts, x0, x1)
    stacking = _stacking(margin, baseline, size)
    above, below = stacking.above, stacking.below

    stacked = (stacking.step < MAX_LEADING) & (prose | item)[above]
    continues = _continues(texts, traits, stacking, stacked, width, size)
    leading = np.zeros(count)
    leading[below] = (baseline[below] - baseline[above]) * continues[below]
    linked = stacking.chains(stacked)
    running = np.bincount(linked, continues)[linked] > 0
    # A long line flush with running text at both ends is running too: by a wide equation it may stand alone.
    if len(lone := where(prose & ~running & (width > 2 * PROSE_WIDTH * em))):
        starts, ends = (count_between(np.sort(x[running]), x[lone], FLUSH * em) for x in (x0, x1))
        running[lone] = np.minimum(starts, ends) >= MIN_LIST
    in_block = running | ((np.bincount(linked) >= MIN_LIST) | (np.bincount(linked, item) > 1))[linked]
    block = np.where(in_block, _apart_where_narrowed(stacking, stacked, linked, width, em), -1)

    stack = stacking.chains(stacking.step < WRAP_STEP)
    solid = np.bincount(stack)[stack] > 2
    drawn = [*phrases, *tables], texts, pitches, np.fromiter(orders, np.intp, count)
    places = x0, top, x1, bottom, baseline, size
    wording = prose, marker, item, lower, led, continues, leading
    areas = _ruled_areas(x0, x1, baseline, graphics.separators, em), find_panels(x0, x1, baseline, graphics)
    sheet = SheetArrays._make((*drawn, *places, *wording, block, running, stack, solid, *areas))
    _add_other_blocks(sheet, margin, em)
    markers = where(marker | number)
    return _tied_to_markers(sheet, markers) if len(markers) else sheet


def _add_other_blocks(sheet: SheetArrays, margin: Floats, em: float) -> None:
    """Number the blocks that are no running text: panels, ruled areas, staggered stacks and indexes."""
    block, count = sheet.block, len(margin)
    for area, first in (sheet.panel, 3 * count + MAX_LISTED), (sheet.ruled, 2 * count + 1):
        if greatest(area) >= 0:
            np.copyto(block, first + area, where=(block < 0) & (area >= 0))
    if np.count_nonzero(loose := sheet.solid & (block < 0)):
        np.copyto(block, count + sheet.stack, where=loose & _in_staggered_stacks(sheet))
    if np.count_nonzero(sheet.led) >= MIN_LIST:  # the entries of an index, by their margins
        np.copyto(block, block.max() + 1 + cluster(margin, MAX_INDENT * em), where=sheet.led & (block < 0))


def _continues(
    texts: Sequence[str], traits: Traits, stacking: _Stacking, stacked: Mask, width: Floats, size: Floats
) -> Mask:
    """Which items carry on a sentence from a full line of prose above them."""
    above, below = stacking.above, stacking.below
    is_full = traits.prose[above] & (width[above] >= FULL_LINE * width[below])
    may_wrap = stacked & is_full & ~traits.item[below]
    continues = np.zeros(len(width), dtype=bool)
    continues[below] = may_wrap & traits.lower[below]
    unsure = where(may_wrap & ~traits.lower[below])
    above, below = above[unsure], below[unsure]
    flush = np.abs(width[above] - width[below]) < FLUSH * size[below]
    for upper, lower, is_flush in zip(above.tolist(), below.tolist(), flush.tolist(), strict=True):
        line, following = texts[upper], texts[lower]
        # Lines of equal width are justified text, unless they end in the same characters, as cells may.
        continues[lower] = (is_flush and line[-ENDING:] != following[-ENDING:]) or breaks_off(line)
    return continues


def _ruled_areas(x0: Floats, x1: Floats, baseline: Floats, separators: Floats, em: float) -> Indices:
    """For each item, a number for the smallest stack of rules that it lies in, or -1."""
    ruled = np.full(len(x0), -1)
    if len(separators) < 2:
        return ruled
    widest = NARROW_TABLE * (greatest(x1) - least(x0))
    for number, stack in enumerate(find_stacks(separators, em)):
        left, top, right, _ = stack[0].tolist()
        if right - left >= widest:
            continue
        bottom = stack[-1, 1]
        inside = (x0 > left - em) & (x1 < right + em) & (baseline > top - HEADER * em) & (baseline < bottom)
        if np.count_nonzero(inside) >= MIN_CELLS:
            ruled[inside] = number
    return ruled


def _stacking(margin: Floats, baseline: Floats, size: Floats) -> _Stacking:
    edge = cluster(margin, SAME_MARGIN * size)
    order = np.lexsort((baseline, edge))
    above, below = order[:-1], order[1:]
    em = size[below]
    alike = (edge[above] == edge[below]) & (np.abs(size[above] - em) < SAME_SIZE * em)
    return _Stacking(order, above, below, np.where(alike, (baseline[below] - baseline[above]) / em, np.inf))


def _apart_where_narrowed(
    stacking: _Stacking, stacked: Mask, linked: Indices, width: Floats, em: float
) -> Indices:
    """The chains, cut where several lines make room for a figure or a table beside them."""
    widest = np.zeros(len(linked) + 1)
    np.maximum.at(widest, linked, width)
    short = width < widest[linked] - FIGURE_WIDTH * em
    runs = stacking.chains(stacked & short[stacking.above] & short[stacking.below])
    narrowed = np.bincount(runs)[runs] > 2
    if not np.count_nonzero(narrowed):
        return linked
    return stacking.chains(stacked & (narrowed[stacking.above] == narrowed[stacking.below]))


def _in_staggered_stacks(sheet: SheetArrays) -> Mask:
    """Which items are in stacks whose lines mostly miss the baselines of the text beside them."""
    stack, baseline, size, ordered = sheet.stack, sheet.baseline, sheet.size, np.sort(sheet.baseline)
    level = count_between(ordered, baseline, LEVEL * size) > 1
    staggered = ~level & (count_between(ordered, baseline, STAGGERED * size) > 1)
    return (np.bincount(stack, staggered) >= np.maximum(np.bincount(stack, level), MIN_STAGGERED))[stack]


def _tied_to_markers(sheet: SheetArrays, markers: Indices) -> SheetArrays:
    """The sheet with each item widened over its list marker or page number, so that no gutter parts them."""
    order = np.lexsort((sheet.x0, cluster(sheet.baseline, SAME_MARGIN * sheet.size)))
    place = order.argsort()[markers]
    before, after = order[place - 1], order.take(place + 1, mode="wrap")
    marker = np.zeros(len(order), bool)  # A dash before no item is an empty cell.
    in_line = _are_in_line(sheet, markers, after, STAGGERED)
    # A bare number after an entry, as in a table of contents, belongs to the entry and is no marker.
    follows = ~sheet.marker[markers] & _are_in_line(sheet, before, markers, LEVEL)
    is_led_to = follows & sheet.led[before]
    if not np.count_nonzero(in_line | is_led_to):  # as where the only number is the page's
        return sheet._replace(marker=marker)
    ends_entry = is_led_to | (follows & ~sheet.running[before])
    x0, x1 = sheet.x0.copy(), sheet.x1.copy()
    x1[before[is_led_to]] = x1[markers[is_led_to]]
    ends = np.sort(np.concatenate((x1[sheet.running & sheet.prose], x1[before[is_led_to]])))
    leads = in_line & _is_near_item(sheet, markers, after, ends)
    is_title = np.minimum(sheet.size[markers], sheet.size[after]) > OTHER_SIZE * middle(sheet.size)
    leads &= sheet.marker[markers] | ((sheet.prose[after] | is_title) & ~ends_entry)
    x0[after[leads]] = x0[markers[leads]]
    marker[markers] = sheet.marker[markers] & leads
    return sheet._replace(x0=x0, x1=x1, marker=marker)


def _is_near_item(sheet: SheetArrays, markers: Indices, items: Indices, ends: Floats) -> Mask:
    """Whether each marker stands just before its item. `ends` are the sorted right edges of text lines."""
    widest = np.where(sheet.marker[markers], MARKER_TAB, MARKER_GAP)  # A bare number must be nearer.
    is_near: Mask = sheet.x0[items] - sheet.x1[markers] < widest * sheet.size[markers]
    # If two or more lines end between the marker and the item, a column's edge parts them. The "marker" is
    # then an equation's number or a table's last cell.
    return is_near & (ends.searchsorted(sheet.x0[items]) - ends.searchsorted(sheet.x0[markers]) < 2)


def _are_in_line(sheet: SheetArrays, left: Indices, right: Indices, max_step: float) -> Mask:
    step = np.abs(sheet.baseline[left] - sheet.baseline[right])
    return (sheet.x1[left] < sheet.x0[right]) & (step < max_step * sheet.size[left])
