"""Find the gutter between columns of text, and tell it from the gap between columns of a table.

             A title that crosses            above
    running text, line      more running
    after line, makes a     text             left and right
    block, whose edges
    are probed              12   34   56
         a caption that crosses too          below

A probe is a vertical line just outside a block of text. Whatever crosses it cuts it into stretches, and
the tallest stretch with independent text on both sides is the gutter. In a table the two sides are not
independent: wherever something starts on one side, something starts on the other.
"""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy as np

from pdflayout.content import Floats, Indices
from pdflayout.geometry.arrays import count_between, middle, with_first
from pdflayout.geometry.scene import LEVEL, SAME_MARGIN, Scene

# In ems.
MIN_GUTTER = 0.6  # narrower white strips are rivers in the text
OVERFULL = 2.5  # a line may stick out of the left column this far, or twice that amid a paragraph
BAND_GAP = 0.75  # white across the whole width that sets a running head or a table off from the columns
MARGINAL_HEIGHT = 3.4  # a running head or footer ends within three small lines of the outermost text
HEADING_GAP = 1.5  # a heading stands closer than this to its text
RULED_ROW_HEIGHT = 14.0  # a stretch between two rules that is no taller may be one row of a table

# Shares of a side's lines.
MOSTLY_PROSE = 0.55
SIMILAR_WIDTH = 0.72  # of the narrower side's lines to the wider's; a table's columns are seldom so even
IN_STEP = 0.5  # of the starts, level with a start on the other side; chance gives a quarter
ALL_IN_STEP = 0.75

LONG_COLUMN = 8  # lines of even prose on each side that are columns even if none wraps: a bibliography
MAX_PROBES = 40  # real pages have a few column edges; this bounds the work on others


class Cut(NamedTuple):
    above: Indices
    left: Indices
    right: Indices
    below: Indices


class Surroundings(NamedTuple):
    """What is known about the sheet besides its text."""

    em: float
    level_rules: Floats
    pictures: Floats  # those that no text lies on
    min_gutter: float  # in ems


class _Stretch(NamedTuple):
    score: float
    x: float
    inside: Indices  # from the top down
    top: float  # of the white strip; infinite where nothing ends it
    bottom: float


def find_gutter(scene: Scene, members: Indices, around: Surroundings) -> Cut | None:
    """The best split of the members into columns, if they have any. Members are in order of their tops."""
    stretches = [
        found
        for probe in _probes(scene, members, around)
        for found in _stretches(scene, members, probe, around)
    ]
    for stretch in sorted(stretches, key=lambda stretch: -stretch.score):
        inside = _trim(scene, stretch, around)
        on_left = scene.x0[inside] < stretch.x
        left, right = inside[on_left], inside[~on_left]
        if (
            len(left)
            and len(right)
            and _independent(scene, left, right, around)
            and not _ruled_row(stretch, around)
        ):
            outside = np.setdiff1d(members, inside, assume_unique=True)
            higher = (
                scene.top[outside] + scene.bottom[outside] < scene.top[inside[0]] + scene.bottom[inside].max()
            )
            return Cut(outside[higher], left, right, outside[~higher])
    return None


def _probes(scene: Scene, members: Indices, around: Surroundings) -> list[float]:
    lines = members[scene.block[members] >= 0]
    if not len(lines):
        return []
    lines = lines[scene.block[lines].argsort()]
    start = np.flatnonzero(with_first(scene.block[lines[1:]] != scene.block[lines[:-1]]))
    reach = around.min_gutter * around.em / 2
    lefts = np.minimum.reduceat(scene.x0[lines], start) - 1.1 * reach
    rights = np.maximum.reduceat(scene.x1[lines], start) + 1.1 * reach
    lowest, highest = scene.x1[members].min(), scene.x0[members].max()
    probes: list[float] = []
    for x in [*sorted(lefts.tolist()), *sorted(rights.tolist(), reverse=True)]:
        if lowest < x < highest and not (probes and abs(x - probes[-1]) < reach):
            probes.append(x)
    return probes[:MAX_PROBES]


def _stretches(scene: Scene, members: Indices, x: float, around: Surroundings) -> Iterator[_Stretch]:
    reach = around.min_gutter * around.em / 2
    x0, x1 = scene.x0[members], scene.x1[members]
    allowance = np.where(scene.solid[members], 2 * OVERFULL, OVERFULL) * around.em
    overfull = (x1 < x + allowance) & (x0 < x - 3 * allowance)
    crosses = (x0 < x + reach) & (x1 > x - reach) & ~overfull
    barriers = [(scene.top[members[crosses]] + scene.bottom[members[crosses]]) / 2]
    for boxes in (around.level_rules, around.pictures):
        if len(boxes):
            across = boxes[(boxes[:, 0] < x - around.em) & (boxes[:, 2] > x + around.em)]
            barriers.append((across[:, 1] + across[:, 3]) / 2)
    limits = np.sort(np.concatenate([[-np.inf, np.inf], *barriers]))
    free = members[~crosses]
    stretch = limits.searchsorted((scene.top[free] + scene.bottom[free]) / 2)
    on_left = scene.x0[free] < x
    counts = [
        np.bincount(stretch[side], minlength=len(limits))
        for side in (on_left, ~on_left, scene.block[free] >= 0)
    ]
    for number in np.flatnonzero(counts[0] * counts[1] * counts[2]).tolist():
        inside = free[stretch == number]
        height = scene.bottom[inside].max() - scene.top[inside[0]]
        # Of two strips with one height, that between more prose is the more certain.
        prose_left = np.count_nonzero(scene.prose[inside] & (scene.x0[inside] < x))
        balance = min(prose_left, np.count_nonzero(scene.prose[inside]) - prose_left)
        yield _Stretch(height + around.em * balance, x, inside, limits[number - 1], limits[number])


def _trim(scene: Scene, stretch: _Stretch, around: Surroundings) -> Indices:
    """The stretch without what only happens to lie above or below the columns."""
    inside = stretch.inside
    white = scene.top[inside[1:]] - np.maximum.accumulate(scene.bottom[inside])[:-1]
    edges = [0, *(np.flatnonzero(white > BAND_GAP * around.em) + 1).tolist(), len(inside)]
    bands = [inside[start:stop] for start, stop in pairwise(edges)]
    with_blocks = [number for number, band in enumerate(bands) if (scene.block[band] >= 0).any()]
    with_text = [
        n for n in with_blocks if _height(scene, bands[n]) > MARGINAL_HEIGHT * around.em
    ] or with_blocks
    head = _foreign_bands(scene, bands[: with_text[0]], bands[with_text[0]], stretch.top, stretch.x, around)
    tail = _foreign_bands(
        scene, bands[: with_text[-1] : -1], bands[with_text[-1]], stretch.bottom, stretch.x, around
    )
    return inside[edges[head] : edges[len(bands) - tail]]


def _height(scene: Scene, band: Indices) -> float:
    return float(scene.bottom[band].max() - scene.top[band[0]])


def _foreign_bands(
    scene: Scene, bands: list[Indices], body: Indices, limit: float, x: float, around: Surroundings
) -> int:
    """How many of the bands between the end of a stretch and its body are not part of the columns."""
    if not bands:
        return 0
    margins = np.sort(scene.x0[scene.running])
    for count in range(min(len(bands), MAX_PROBES), 0, -1):
        if _is_spanning_table(scene, bands[:count], x, margins, around):
            return count
    neighbours = list(pairwise([*bands, body]))
    if marginal := len(
        list(takewhile(lambda pair: _is_marginal(scene, *pair, margins, around.em), neighbours))
    ):
        return marginal
    if _height(scene, bands[0]) > MARGINAL_HEIGHT * around.em:
        return 0
    # The short last line of a wide paragraph, or the heading of the next one.
    band, following = neighbours[0]
    own = scene.baseline[band[0]]
    to_columns = np.abs(scene.baseline[following] - own).min()
    return int((scene.x0[band] < x).all() and abs(limit - own) < to_columns)


def _is_marginal(scene: Scene, band: Indices, following: Indices, margins: Floats, em: float) -> bool:
    """Whether a band is a running head or footer, rather than the first or last line of a column."""
    top, bottom = scene.top[band[0]], scene.bottom[band].max()
    if min(bottom - scene.top.min(), scene.bottom.max() - top) > MARGINAL_HEIGHT * em:
        return False
    white = max(scene.top[following[0]] - bottom, top - scene.bottom[following].max())
    at_margins = count_between(margins, scene.x0[band], SAME_MARGIN * em).all()
    return not (at_margins and (white < HEADING_GAP * em or (scene.prose & scene.lower)[band].any()))


def _is_spanning_table(
    scene: Scene, bands: list[Indices], x: float, margins: Floats, around: Surroundings
) -> bool:
    zone = np.concatenate(bands)
    on_left, innermost = scene.x0[zone] < x, scene.x0[bands[-1]] < x
    if innermost.all() or not innermost.any() or scene.running[zone].any():
        return False
    if count_between(margins, scene.x0[zone[~on_left & scene.prose[zone]]], LEVEL * around.em).any():
        return False
    matched, lefts, rights = _in_step(scene, zone[on_left], zone[~on_left], around.em)
    y = around.level_rules[:, 1]
    own_rules = (y > scene.top[zone].min()) & (y < scene.bottom[zone].max())
    return matched >= 3 and 2 * matched >= ALL_IN_STEP * (lefts + rights) and not own_rules.any()


def _in_step(scene: Scene, left: Indices, right: Indices, em: float) -> tuple[int, int, int]:
    """How many lines start something on both sides at once, how many on the left, and on the right."""
    starts = []
    for side in (left, right):
        y = np.sort(scene.baseline[side[~scene.continues[side]]])
        starts.append(y[with_first(y[1:] - y[:-1] > LEVEL * em)[: len(y)]])
    lefts, rights = starts
    matched = count_between(rights, lefts, LEVEL * em)
    return int(np.count_nonzero(matched)), len(lefts), len(rights)


def _independent(scene: Scene, left: Indices, right: Indices, around: Surroundings) -> bool:
    left, right = left[~scene.marker[left]], right[~scene.marker[right]]
    if not len(left) or not len(right):
        return False
    prose = [side[scene.prose[side]] for side in (left, right)]
    wraps = [np.count_nonzero(scene.continues[side]) for side in (left, right)]
    if all(len(lines) >= MOSTLY_PROSE * len(side) for lines, side in zip(prose, (left, right), strict=True)):
        narrow, wide = sorted(middle(scene.x1[lines] - scene.x0[lines]) for lines in prose)
        both_wrap = all(
            3 * np.count_nonzero((scene.continues | scene.lower)[lines]) >= len(lines) for lines in prose
        )
        if narrow >= SIMILAR_WIDTH * wide and (both_wrap or min(map(len, prose)) >= LONG_COLUMN):
            return True
    if max(wraps) < 2:
        return _keep_own_leading(scene, left, right, around.em)
    matched, lefts, rights = _in_step(scene, left, right, around.em)
    if matched >= 2 and 2 * matched >= IN_STEP * (lefts + rights):
        return False
    if min(wraps) >= 2:
        return True
    text, other, other_starts = (left, right, rights) if wraps[0] > wraps[1] else (right, left, lefts)
    if matched >= ALL_IN_STEP * other_starts and not scene.prose[other].any():
        return False  # dates beside entries, or terms beside their definitions
    return _stand_beside(scene, other, text[scene.running[text]], around.em)


def _keep_own_leading(scene: Scene, left: Indices, right: Indices, em: float) -> bool:
    """Whether both sides are mostly solid blocks, such as addresses, whose lines are seldom level."""
    if any(np.count_nonzero(scene.solid[side]) < MOSTLY_PROSE * len(side) for side in (left, right)):
        return False
    matched, lefts, rights = _in_step(scene, left, right, em)
    return matched <= IN_STEP * min(lefts, rights) and _stand_beside(scene, left, right, em)


def _stand_beside(scene: Scene, items: Indices, lines: Indices, em: float) -> bool:
    """Whether any of the items is at the height of any of the lines."""
    y = np.sort(scene.baseline[lines])
    return bool((y.searchsorted(scene.bottom[items] + em / 2) > y.searchsorted(scene.top[items])).any())


def _ruled_row(stretch: _Stretch, around: Surroundings) -> bool:
    """Whether the stretch lies between two of a series of rules with one width."""
    if stretch.bottom - stretch.top > RULED_ROW_HEIGHT * around.em:
        return False
    x0, y, x1, _ = around.level_rules.T
    across = (x0 < stretch.x) & (x1 > stretch.x)
    ends = np.flatnonzero(across & ((y == stretch.top) | (y == stretch.bottom)))
    if len(ends) < 2:
        return False
    alike = (np.abs(x0 - x0[ends[0]]) < around.em) & (np.abs(x1 - x1[ends[0]]) < around.em)
    return bool(alike[ends[1]] and np.count_nonzero(alike) > 2)
