"""Tell a tick, a cross, a circle and a square by points on their outlines or in their ink."""

from typing import Literal

import numpy as np

from pdflayout.base.arrays import run_lengths
from pdflayout.base.content import Floats, Indices

Figure = Literal["tick", "cross", "circle", "square", ""]

# In shares of the figure's size.
STROKE_REACH = 0.24  # from the outer edge of the boldest tick's arm to its inner one
GAP = 0.13  # a stroke has a point this near to every place along it
SHORT_ARM = (0.2, 0.8)  # of a tick, to its long one; an arrowhead's arms are alike
MIN_ARM_RISE = 0.2  # a flatter short arm makes a hook or a bent line
# Distances from the centre, where the box's sides are 1 away.
RADIUS = (0.85, 1.13)  # of a circle, whose curves stand as two segments each
CORNER = 1.2  # a square reaches this far even if its corners are rounded

POINTS_PER_LINE = 7

_ALONG = np.linspace(0, 1, POINTS_PER_LINE)[:, None]
_ALL_QUADRANTS = 0b1111
_MIDDLES = np.array([(0.5, 0), (0.5, 1), (0, 0.5), (1, 0.5)])  # of the sides, where a cross has no ink
# Short of the corners, which a bold cross does not fill.
_DIAGONALS = np.array([(x, y) for x in np.linspace(0.1, 0.9, 7) for y in (x, 1 - x)])


def traced(starts: Floats, ends: Floats) -> Floats:
    """Points along the lines from `starts` to `ends`. All three have rows of x and y."""
    points: Floats = (starts[:, None] * (1 - _ALONG) + ends[:, None] * _ALONG).reshape(-1, 2)
    return points


def frame_figures(points: Floats, starts: Indices) -> list[Figure]:
    """Whether each outline is a circle or a square. The points of one outline begin at each of `starts`."""
    least, most, union = np.minimum.reduceat, np.maximum.reduceat, np.bitwise_or.reduceat
    counts = run_lengths(starts, len(points))
    low, high = (extreme(points, starts).repeat(counts, axis=0) for extreme in (least, most))
    x, y = ((2 * points - low - high) / np.maximum(high - low, 1e-9)).T
    radius, quadrant = np.hypot(x, y), 1 << (x > 0) + 2 * (y > 0)
    is_circle = (least(radius, starts) > RADIUS[0]) & (most(radius, starts) < RADIUS[1])
    is_circle &= union(quadrant, starts) == _ALL_QUADRANTS
    is_square = least(np.maximum(np.abs(x), np.abs(y)), starts) > RADIUS[0]
    is_square &= union(quadrant * (radius > CORNER), starts) == _ALL_QUADRANTS
    return list(np.where(is_circle, "circle", np.where(is_square, "square", "")).tolist())


def stroke_figure(points: Floats) -> Figure:
    """Whether some ink is a tick or a cross. y grows downwards."""
    points = points - points.min(axis=0)
    size = points.max(axis=0)
    if min(size) == 0:
        return ""
    points, size = points / max(size), size / max(size)
    return "tick" if _is_tick(points) else "cross" if _is_cross(points, size) else ""


def _is_tick(points: Floats) -> bool:
    x, y = points.T
    left, foot, tip = points[x.argmin()], points[y.argmax()], points[(x - y).argmax()]
    short, long, rise = foot - left, tip - foot, MIN_ARM_RISE * foot[1]
    return bool(
        rise / 2 < short[0] < long[0]
        and min(short[1], left[1] - tip[1]) > rise
        and SHORT_ARM[0] < np.hypot(*short) / np.hypot(*long) < SHORT_ARM[1]
        and np.hypot(*(points - (left + tip) / 2).T).min() > GAP / 2  # unlike a triangle, it is open
        and _follows(points, traced(np.array([left, foot]), np.array([foot, tip])))
    )


def _is_cross(points: Floats, size: Floats) -> bool:
    return bool(_distances(points, _MIDDLES * size).min() > GAP) and _follows(points, _DIAGONALS * size)


def _follows(points: Floats, line: Floats) -> bool:
    """Whether all ink is near a line, and all of the line has ink."""
    distances = _distances(points, line)
    return bool(distances.min(axis=1).max() < STROKE_REACH and distances.min(axis=0).max() < GAP)


def _distances(points: Floats, others: Floats) -> Floats:
    distances: Floats = np.hypot(points[:, :1] - others[:, 0], points[:, 1:] - others[:, 1])
    return distances
