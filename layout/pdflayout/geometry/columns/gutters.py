"""Find the gutter between columns of text.

             A title that crosses            above
    running text, line      more running
    after line, makes a     text             left and right
    block, whose edges
    are probed              12   34   56
         a caption that crosses too          below

A probe is a vertical line just outside a block of text. Whatever crosses it cuts it into stretches, and
the tallest stretch with independent text on both sides is the gutter.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import count_between, greatest, least, run_starts, where
from pdflayout.base.content import Floats, Indices, Mask
from pdflayout.base.limits import MAX_TRIED
from pdflayout.base.measures import FLUSH, LEVEL, MAX_INDENT
from pdflayout.geometry.columns.sheet_arrays import MIN_LIST, SAME_SIZE, SheetArrays
from pdflayout.geometry.columns.sides import are_independent, are_side_headings, form_rows
from pdflayout.geometry.columns.trimming import trim_to_columns

# In ems.
OVERFULL = 2.5  # a line may stick out of the left column this far, or twice that amid a paragraph
RIVER_HEIGHT = 5.0  # wide spaces line up by chance on at most four lines
LINE_STEP = 1.0  # from the edge of a line to the middle of the next one of its paragraph
RULED_ROW_HEIGHT = 14.0  # a stretch between two rules may be one row of a table, up to this height

CLEAR = 1.1  # times half the narrowest gutter: how far a probe stands from its block
MAX_ISLANDS = 24  # if more things cross a probe, none is tested for being a picture or a pull quote's line

_NO_LIMITS = np.array([-np.inf, np.inf])


class GutterCut(NamedTuple):
    above: Indices
    left: Indices
    right: Indices
    below: Indices


class SheetContext(NamedTuple):
    """What is known about the sheet besides its text."""

    em: float
    separators: Floats
    pictures: Floats  # those that no text lies on
    min_gutter: float  # in ems


class _Stretch(NamedTuple):
    score: float
    x: float
    inside: Indices  # from the top down
    top: float  # of the white strip; infinite where nothing ends it
    bottom: float
    foot: float  # of the lowest item inside


class _Obstacles(NamedTuple):
    """What may cut a probe: the members (the items being split), and after them the rules and pictures."""

    members: Indices
    flowing: Floats | None  # the boxes of the running lines, if one stands wholly to the left of another
    boxes: Floats  # the x0, top, x1 and bottom of each obstacle
    start: Floats  # a probe between `start` and `stop` is cut at `y`
    stop: Floats
    y: Floats


def find_gutter(sheet: SheetArrays, members: Indices, around: SheetContext) -> GutterCut | None:
    """The best split of the members into columns, if they have any. Members are in order of their tops."""
    em, probes = around.em, _probes(sheet, members, around)
    if not probes:
        return None
    stretches = _stretches(sheet, _obstacles(sheet, members, around), probes, em)
    in_table: set[int] = set()
    for stretch in sorted(stretches, key=lambda stretch: -stretch.score):
        if _is_river(sheet, stretch, em) or (in_table and in_table.issuperset(stretch.inside.tolist())):
            continue
        is_ruled = _between_like_rules(stretch, around)
        if is_ruled and form_rows(sheet, *_sides(sheet, stretch.inside, stretch.x), em):
            # It is a ruled table. Skip the shorter stretches inside it too, where a long cell cuts a probe.
            in_table.update(stretch.inside.tolist())
            continue
        limits = stretch.top, stretch.bottom
        inside = trim_to_columns(sheet, stretch.inside, stretch.x, limits, around.separators, em)
        left, right = _sides(sheet, inside, stretch.x)
        is_row = is_ruled and stretch.bottom - stretch.top <= RULED_ROW_HEIGHT * em
        are_columns = are_independent(sheet, left, right, em) or _keep_to_page_columns(sheet, left, right, em)
        if are_columns and (not is_row or are_side_headings(sheet, left, right)):
            above, below = _outside(sheet, members, inside)
            return GutterCut(above, left, right, below)
    return None


def _sides(sheet: SheetArrays, items: Indices, x: float) -> tuple[Indices, Indices]:
    on_left = sheet.x0[items] < x
    return items[on_left], items[~on_left]


def _outside(sheet: SheetArrays, members: Indices, inside: Indices) -> tuple[Indices, Indices]:
    """The other members: those above the ones inside, and those below."""
    taken = np.zeros(len(sheet.items), dtype=bool)
    taken[inside] = True
    outside, foot = members[~taken[members]], greatest(sheet.bottom[inside])
    higher = sheet.top[outside] + sheet.bottom[outside] < sheet.top[inside[0]] + foot
    return outside[higher], outside[~higher]


def _keep_to_page_columns(sheet: SheetArrays, left: Indices, right: Indices, em: float) -> bool:
    """Whether a few lines keep to the page's columns, as those above and below a wide equation do.

    One side is running text, and the gutter has the same edges as between the justified lines elsewhere.
    """
    if not len(left) or not len(right) or not (sheet.running[left].any() or sheet.running[right].any()):
        return False
    elsewhere = sheet.running.copy()
    elsewhere[left] = elsewhere[right] = False
    end, start = greatest(sheet.x1[left]), least(sheet.x0[right])
    return start - end < MAX_INDENT * em and all(
        np.count_nonzero(np.abs(x[elsewhere] - edge) < FLUSH * em) >= MIN_LIST
        for x, edge in ((sheet.x1, end), (sheet.x0, start))
    )


def _is_river(sheet: SheetArrays, stretch: _Stretch, em: float) -> bool:
    """Whether a stretch is only a few lines of a paragraph that goes on above and below it."""
    top, size = sheet.top.item(stretch.inside[0]), sheet.size[stretch.inside]
    enclosed = max(top - stretch.top, stretch.bottom - stretch.foot) < LINE_STEP * em
    is_short = stretch.foot - top < RIVER_HEIGHT * em
    return enclosed and is_short and least(size) > (1 - SAME_SIZE) * greatest(size)


def _probes(sheet: SheetArrays, members: Indices, around: SheetContext) -> list[float]:
    """The x of each probe: just left and just right of every block, where there is text on both sides."""
    lowest, highest = least(sheet.x1[members]), greatest(sheet.x0[members])
    if lowest >= highest or not len(lines := members[sheet.block[members] >= 0]):
        return []
    lines = lines[sheet.block[lines].argsort()]
    start = run_starts(sheet.block[lines])
    reach = around.min_gutter * around.em / 2
    lefts = np.minimum.reduceat(sheet.x0[lines], start) - CLEAR * reach
    rights = np.maximum.reduceat(sheet.x1[lines], start) + CLEAR * reach
    probes: list[float] = []
    for x in [*sorted(lefts.tolist()), *sorted(rights.tolist(), reverse=True)]:
        if lowest < x < highest and not (probes and abs(x - probes[-1]) < reach):
            probes.append(x)
    return probes[:MAX_TRIED]


def _obstacles(sheet: SheetArrays, members: Indices, around: SheetContext) -> _Obstacles:
    em, reach = around.em, around.min_gutter * around.em / 2
    x0, _, x1, _ = boxes = np.array((sheet.x0, sheet.top, sheet.x1, sheet.bottom)).take(members, axis=1)
    allowance = np.where(sheet.solid[members], 2 * OVERFULL * em, OVERFULL * em)
    # The end of a long line may stick out into the gutter without cutting it.
    start, stop = x0 - reach, np.minimum(x1 + reach, np.maximum(x1 - allowance, x0 + 3 * allowance))
    running = boxes.compress(sheet.running[members], axis=1)
    flowing = running if running.size and least(running[2]) < greatest(running[0]) else None
    if len(around.separators) or len(around.pictures):
        drawn = np.concatenate((around.separators, around.pictures)).T
        boxes = np.concatenate((boxes, drawn), axis=1)
        start, stop = np.concatenate((start, drawn[0] + em)), np.concatenate((stop, drawn[2] - em))
    return _Obstacles(members, flowing, boxes, start, stop, (boxes[1] + boxes[3]) / 2)


def _stretches(
    sheet: SheetArrays, obstacles: _Obstacles, probes: list[float], em: float
) -> Iterator[_Stretch]:
    """The parts of the probes, between obstacles, that have text on both sides and some in a block."""
    members, flowing, boxes, start, stop, y = obstacles
    count, tried = len(members), set()
    x0, top, _, bottom = boxes[:, :count]
    in_block, prose = sheet.block[members] >= 0, sheet.prose[members]
    over, under = y[:count] - LEVEL * em, y[:count] + LEVEL * em
    for x in probes:
        crosses, on_left = (start < x) & (stop > x), x0 < x
        # Two probes that cross and part the same items would find the same stretches.
        if (key := crosses.tobytes() + on_left.tobytes()) in tried:
            continue
        tried.add(key)
        cuts = where(crosses)
        if 0 < len(cuts) <= MAX_ISLANDS and flowing is not None:
            cuts = cuts[~_are_islands(flowing, boxes.take(cuts, axis=1), x, em)]
        limits = np.concatenate((_NO_LIMITS, y[cuts]))
        limits.sort()
        # Stretches count from 1. An item that is level with an obstacle is in none, to stay in its row.
        stretch = limits.searchsorted(over)
        stretch[crosses[:count] | (limits[stretch] < under)] = 0
        lefts, rights, blocks = [np.bincount(stretch, some) for some in (on_left, ~on_left, in_block)]
        for number in filter(None, where(lefts * rights * blocks).tolist()):
            inside = where(stretch == number)
            # Of two equally tall stretches, prefer the one that has more lines of prose on both sides.
            sides, foot = on_left[inside[prose[inside]]].tolist(), greatest(bottom[inside])
            score = foot - top.item(inside[0]) + em * min(sides.count(True), sides.count(False))
            yield _Stretch(score, x, members[inside], limits.item(number - 1), limits.item(number), foot)


def _are_islands(lines: Floats, boxes: Floats, x: float, em: float) -> Mask:
    """Which of the boxes on a gutter both columns flow around, as they do a picture or a pull quote."""
    (x0, line_top, x1, line_bottom), (left, top, right, bottom) = lines, boxes[:, :, None]
    before, after = x1 < left, x0 > right
    if not (np.count_nonzero(before) and np.count_nonzero(after)):
        return np.zeros(len(left), bool)
    level = (line_top < bottom + em / 2) & (line_bottom > top - em / 2)
    before, after = level & before, level & after
    islands: Mask = before.any(axis=1) & after.any(axis=1)
    if np.count_nonzero(islands):
        # The lines beside an island must belong to the two columns at this gutter, not to further ones.
        meets = (x - OVERFULL * em < x1) & (x1 < x), (x < x0) & (x0 < x + OVERFULL * em)
        islands &= (before & (count_between(np.sort(x0[meets[0]]), x0, em / 2) > 1)).any(axis=1)
        islands &= (after & (x0 < x1[meets[1]].max(initial=-np.inf) - em)).any(axis=1)
    return islands


def _between_like_rules(stretch: _Stretch, around: SheetContext) -> bool:
    """Whether a rule ends the stretch above and below, and those two and a third have the same ends."""
    if len(around.separators) < 3:
        return False
    x0, y, x1, _ = around.separators.T
    across = (x0 < stretch.x) & (x1 > stretch.x)
    ends = where(across & ((y == stretch.top) | (y == stretch.bottom)))
    if len(ends) < 2:
        return False
    alike = (np.abs(x0 - x0[ends[0]]) < around.em) & (np.abs(x1 - x1[ends[0]]) < around.em)
    return bool(alike[ends[1]] and np.count_nonzero(alike) > 2)
