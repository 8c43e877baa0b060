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

from pdflayout.base.arrays import count_between, run_starts, where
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


class _Obstacles(NamedTuple):
    """What may cut a probe: the members (the items being split), and after them the rules and pictures."""

    members: Indices
    running: Indices  # the members that are running text
    has_columns: bool  # some line of running text stands wholly to the left of another
    x0: Floats  # of the members
    in_block: Mask
    boxes: Floats  # the x0, top, x1 and bottom of each obstacle
    start: Floats  # a probe between `start` and `stop` is cut at `y`
    stop: Floats
    y: Floats


def find_gutter(sheet: SheetArrays, members: Indices, around: SheetContext) -> GutterCut | None:
    """The best split of the members into columns, if they have any. Members are in order of their tops."""
    probes = _probes(sheet, members, around)
    if not probes:
        return None
    obstacles = _obstacles(sheet, members, around)
    probes = _distinct(probes, obstacles)
    stretches = [found for probe in probes for found in _stretches(sheet, obstacles, probe, around.em)]
    in_table = np.zeros(len(sheet.items), dtype=bool)
    for stretch in sorted(stretches, key=lambda stretch: -stretch.score):
        if _is_river(sheet, stretch, around.em) or in_table[stretch.inside].all():
            continue
        is_ruled = _between_like_rules(stretch, around)
        if is_ruled and form_rows(sheet, *_sides(sheet, stretch.inside, stretch.x), around.em):
            # It is a ruled table. Skip the shorter stretches inside it too, where a long cell cuts a probe.
            in_table[stretch.inside] = True
            continue
        limits = stretch.top, stretch.bottom
        inside = trim_to_columns(sheet, stretch.inside, stretch.x, limits, around.separators, around.em)
        left, right = _sides(sheet, inside, stretch.x)
        is_row = is_ruled and stretch.bottom - stretch.top <= RULED_ROW_HEIGHT * around.em
        are_columns = are_independent(sheet, left, right, around.em) or _keep_to_page_columns(
            sheet, left, right, around.em
        )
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
    outside = members[~taken[members]]
    higher = sheet.top[outside] + sheet.bottom[outside] < sheet.top[inside[0]] + sheet.bottom[inside].max()
    return outside[higher], outside[~higher]


def _keep_to_page_columns(sheet: SheetArrays, left: Indices, right: Indices, em: float) -> bool:
    """Whether a few lines keep to the page's columns, as those above and below a wide equation do.

    One side is running text, and the gutter has the same edges as between the justified lines elsewhere.
    """
    if not len(left) or not len(right) or not (sheet.running[left].any() or sheet.running[right].any()):
        return False
    elsewhere = sheet.running.copy()
    elsewhere[left] = elsewhere[right] = False
    edges = (sheet.x1, sheet.x1[left].max()), (sheet.x0, sheet.x0[right].min())
    return all(
        np.count_nonzero(np.abs(x[elsewhere] - edge) < FLUSH * em) >= MIN_LIST for x, edge in edges
    ) and (edges[1][1] - edges[0][1] < MAX_INDENT * em)


def _is_river(sheet: SheetArrays, stretch: _Stretch, em: float) -> bool:
    """Whether a stretch is only a few lines of a paragraph that goes on above and below it."""
    top, bottom = sheet.top[stretch.inside[0]], sheet.bottom[stretch.inside].max()
    enclosed = max(top - stretch.top, stretch.bottom - bottom) < LINE_STEP * em
    size = sheet.size[stretch.inside]
    return bool(enclosed and bottom - top < RIVER_HEIGHT * em and size.min() > (1 - SAME_SIZE) * size.max())


def _probes(sheet: SheetArrays, members: Indices, around: SheetContext) -> list[float]:
    """The x of each probe: just left and just right of every block, where there is text on both sides."""
    lines = members[sheet.block[members] >= 0]
    if not len(lines):
        return []
    lowest, highest = sheet.x1[members].min(), sheet.x0[members].max()
    if lowest >= highest:  # nothing stands beside anything else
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
    x0, x1 = sheet.x0[members], sheet.x1[members]
    allowance = np.where(sheet.solid[members], 2 * OVERFULL, OVERFULL) * em
    # The end of a long line may stick out into the gutter without cutting it.
    stop = np.minimum(x1 + reach, np.maximum(x1 - allowance, x0 + 3 * allowance))
    left, top, right, bottom = np.concatenate((around.separators, around.pictures)).T
    running = members[sheet.running[members]]
    return _Obstacles(
        members,
        running,
        len(running) > 0 and sheet.x1[running].min() < sheet.x0[running].max(),
        x0,
        sheet.block[members] >= 0,
        np.concatenate(
            ([x0, sheet.top[members], x1, sheet.bottom[members]], [left, top, right, bottom]), axis=1
        ),
        np.concatenate((x0 - reach, left + em)),
        np.concatenate((stop, right - em)),
        np.concatenate((sheet.top[members] + sheet.bottom[members], top + bottom)) / 2,
    )


def _distinct(probes: list[float], obstacles: _Obstacles) -> list[float]:
    """The probes without repeats. Two that cross and part the same items would find the same stretches."""
    first: dict[bytes, float] = {}
    for x in probes:
        crosses = (obstacles.start < x) & (obstacles.stop > x)
        first.setdefault(crosses.tobytes() + (obstacles.x0 < x).tobytes(), x)
    return list(first.values())


def _stretches(sheet: SheetArrays, obstacles: _Obstacles, x: float, em: float) -> Iterator[_Stretch]:
    """The parts of the probe at `x`, between obstacles, that have text on both sides and some in a block."""
    members, running, has_columns, x0, in_block, boxes, start, stop, y = obstacles
    crosses = (start < x) & (stop > x)
    cuts = where(crosses)
    if 0 < len(cuts) <= MAX_ISLANDS and has_columns:
        cuts = cuts[~_are_islands(sheet, running, boxes[:, cuts], x, em)]
    limits = np.concatenate((_NO_LIMITS, y[cuts]))
    limits.sort()
    # An item that is level with an obstacle is in no stretch, so that the two stay in one row.
    stretch = limits.searchsorted(y[: len(members)] - LEVEL * em)
    free = where(~crosses[: len(members)] & (limits[stretch] >= y[: len(members)] + LEVEL * em))
    stretch = stretch[free]
    on_left = x0[free] < x
    lefts, rights, blocks = [
        np.bincount(stretch[side], minlength=len(limits)) for side in (on_left, ~on_left, in_block[free])
    ]
    for number in where(lefts * rights * blocks).tolist():
        inside = members[free[stretch == number]]
        height = sheet.bottom[inside].max() - sheet.top[inside[0]]
        # Of two equally tall stretches, prefer the one that has more lines of prose on both sides.
        prose = (sheet.x0[inside[sheet.prose[inside]]] < x).tolist()
        balance = min(prose.count(True), prose.count(False))
        yield _Stretch(height + em * balance, x, inside, limits[number - 1], limits[number])


def _are_islands(sheet: SheetArrays, lines: Indices, boxes: Floats, x: float, em: float) -> Mask:
    """Which of the boxes on a gutter both columns flow around, as they do a picture or a pull quote."""
    x0, x1 = sheet.x0[lines], sheet.x1[lines]
    left, top, right, bottom = boxes[:, :, None]
    level = (sheet.top[lines] < bottom + em / 2) & (sheet.bottom[lines] > top - em / 2)
    before, after = level & (x1 < left), level & (x0 > right)
    islands: Mask = before.any(axis=1) & after.any(axis=1)
    if islands.any():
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
