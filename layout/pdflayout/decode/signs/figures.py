"""Tell a tick, a cross, a circle and a square by points on their outlines or in their ink."""

from typing import Literal

import numpy as np

from pdflayout.base.content import Floats

Figure = Literal["tick", "cross", "circle", "square", ""]

# In shares of the figure's size.
STROKE_REACH = 0.24  # from the outer edge of the boldest tick's arm to its inner one
GAP = 0.13  # a stroke has a point this near to every place along it
SHORT_ARM = (0.2, 0.8)  # of a tick, to its long one; an arrowhead's arms are alike
MIN_ARM_RISE = 0.2  # a flatter short arm makes a hook or a bent line
# Distances from the centre, where the box's sides are 1 away.
RADIUS = (0.85, 1.13)  # of a circle, whose curves stand as two segments each
CORNER = 1.2  # a square reaches this far even if its corners are rounded

_ALONG = np.linspace(0, 1, 7)[:, None]
_MIDDLES = np.array([(0.5, 0), (0.5, 1), (0, 0.5), (1, 0.5)])  # of the sides, where a cross has no ink
# Short of the corners, which a bold cross does not fill.
_DIAGONALS = np.array([(x, y) for x in np.linspace(0.1, 0.9, 7) for y in (x, 1 - x)])


def traced(corners: Floats) -> Floats:
    """Points along the lines that join some corners, as rows of x and y."""
    points: Floats = (corners[:-1, None] * (1 - _ALONG) + corners[1:, None] * _ALONG).reshape(-1, 2)
    return points if len(points) else corners


def frame_figure(points: Floats) -> Figure:
    """Whether an outline is a circle or a square."""
    low, high = points.min(axis=0), points.max(axis=0)
    centred = (2 * points - low - high) / np.maximum(high - low, 1e-9)
    radius = np.hypot(*centred.T)
    if not _is_all_round(centred):
        return ""
    if RADIUS[0] < radius.min() and radius.max() < RADIUS[1]:
        return "circle"
    is_on_sides = np.abs(centred).max(axis=1).min() > RADIUS[0]
    return "square" if is_on_sides and _is_all_round(centred[radius > CORNER]) else ""


def _is_all_round(centred: Floats) -> bool:
    return len(set(((centred > 0) @ (1, 2)).tolist())) == 4  # quadrants


def stroke_figure(points: Floats) -> Figure:
    """Whether some ink is a tick or a cross. y grows downwards."""
    points = points - points.min(axis=0)
    if not points.max(axis=0).all():
        return ""
    points = points / points.max()
    return "tick" if _is_tick(points) else "cross" if _is_cross(points) else ""


def _is_tick(points: Floats) -> bool:
    x, y = points.T
    left, foot, tip = points[x.argmin()], points[y.argmax()], points[(x - y).argmax()]
    short, long, rise = foot - left, tip - foot, MIN_ARM_RISE * foot[1]
    return bool(
        rise / 2 < short[0] < long[0]
        and min(short[1], left[1] - tip[1]) > rise
        and SHORT_ARM[0] < np.hypot(*short) / np.hypot(*long) < SHORT_ARM[1]
        and np.hypot(*(points - (left + tip) / 2).T).min() > GAP / 2  # unlike a triangle, it is open
        and _follows(points, traced(np.array([left, foot, tip])))
    )


def _is_cross(points: Floats) -> bool:
    size = points.max(axis=0)
    return bool(_distances(points, _MIDDLES * size).min() > GAP) and _follows(points, _DIAGONALS * size)


def _follows(points: Floats, line: Floats) -> bool:
    """Whether all ink is near a line, and all of the line has ink."""
    distances = _distances(points, line)
    return bool(distances.min(axis=1).max() < STROKE_REACH and distances.min(axis=0).max() < GAP)


def _distances(points: Floats, others: Floats) -> Floats:
    distances: Floats = np.hypot(points[:, :1] - others[:, 0], points[:, 1:] - others[:, 1])
    return distances
