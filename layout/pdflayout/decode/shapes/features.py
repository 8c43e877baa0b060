"""A glyph's shape as numbers: which way its edges run in each part of it, and where it stands in the em."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from fontTools.pens.basePen import BasePen

from pdflayout.base.arrays import expand_ranges
from pdflayout.base.content import Box, Floats

_PIXELS = 64  # each way, at which a shape is filled
_MARGIN = 4  # pixels, so that the outermost edges count in full
_ZONES = 6  # each way
_DIRECTIONS = 8
_MAX_POINTS = 20_000  # a character has hundreds; more are a logo

# The weights of a curve's four control points, at each of the five points that stand for it.
_STEPS = [(t, 1 - t) for t in (0.2, 0.4, 0.6, 0.8, 1.0)]
_WEIGHTS = [(s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t) for t, s in _STEPS]

Point = tuple[float, float]


class Shape(NamedTuple):
    picture: Floats  # how much of each pixel is inked, from the bottom row up
    box: Box  # left, bottom, right and top of the ink, in ems


class PolygonPen(BasePen):  # type: ignore[misc]
    """A pen that keeps what is drawn as closed polygons."""

    def __init__(self, glyphs: Any = None) -> None:
        super().__init__(glyphs)
        self.polygons: list[list[Point]] = []
        self._points = 0

    def _moveTo(self, point: Point) -> None:
        self.polygons.append([point])

    def _lineTo(self, point: Point) -> None:
        self._points += 1
        if self._points > _MAX_POINTS:
            raise ValueError("too intricate for a character")
        self.polygons[-1].append(point)

    def _curveToOne(self, near: Point, far: Point, end: Point) -> None:
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = self.polygons[-1][-1], near, far, end
        for a, b, c, d in _WEIGHTS:
            self._lineTo((a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3))


def filled(polygons: Sequence[Sequence[Point]], matrix: Sequence[float]) -> Shape | None:
    """The shape of polygons that a matrix takes to ems, or None if they have no ink."""
    polygons = [polygon for polygon in polygons if len(polygon) > 2]
    if not polygons:
        return None
    linear, shift = np.reshape(matrix[:4], (2, 2)), matrix[4:6]
    points = np.fromiter(chain.from_iterable(chain(*polygons)), float).reshape(-1, 2) @ linear + shift
    low, high = points.min(axis=0), points.max(axis=0)
    if not (np.isfinite(points).all() and (high > low).all()):
        return None
    scale = _size_in_pixels(high - low) / (high - low)
    x0, y0 = ((points - (low + high) / 2) * scale + _PIXELS / 2).T
    counts = np.array(list(map(len, polygons)))
    following = np.arange(1, len(points) + 1)
    following[counts.cumsum() - 1] -= counts  # The last point of a polygon leads back to its first.
    x1, y1 = x0[following], y0[following]
    first, last = (np.ceil(y - 0.5).astype(np.intp) for y in (np.minimum(y0, y1), np.maximum(y0, y1)))
    edge, row = expand_ranges(first, last)
    x = x0[edge] + (row + 0.5 - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]
    turns = np.bincount(row * _PIXELS + np.rint(x).astype(np.intp), np.sign(y1 - y0)[edge], _PIXELS**2)
    picture = turns.reshape(_PIXELS, _PIXELS).cumsum(axis=1) != 0
    return Shape(picture.astype(float), (low[0], low[1], high[0], high[1]))


def scaled(bitmap: Floats, box: Box) -> Shape | None:
    """The shape of a bitmap that fills a box, given from the bottom row up."""
    rows, columns = (np.flatnonzero(bitmap.any(axis=axis)) for axis in (1, 0))
    if not len(rows):
        return None
    x, y = np.linspace(box[0], box[2], bitmap.shape[1] + 1), np.linspace(box[1], box[3], len(bitmap) + 1)
    inked = x[columns[0]], y[rows[0]], x[columns[-1] + 1], y[rows[-1] + 1]
    width, height = _size_in_pixels(np.subtract(inked[2:], inked[:2]))
    crop = bitmap[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return Shape(_resampling(len(crop), height) @ crop @ _resampling(crop.shape[1], width).T, inked)


def _size_in_pixels(size: Floats) -> Floats:
    """A thin shape is widened halfway, so that it keeps some detail and still looks thin."""
    pixels: Floats = (_PIXELS - 2 * _MARGIN) * np.sqrt(size / size.max())
    return pixels


def _resampling(count: int, pixels: float) -> Floats:
    """How much each of `count` cells, spread over the middle `pixels`, covers each pixel."""
    edges = np.linspace((_PIXELS - pixels) / 2, (_PIXELS + pixels) / 2, count + 1)
    starts = np.arange(_PIXELS)[:, None]
    overlap: Floats = np.minimum(edges[1:], starts + 1) - np.maximum(edges[:-1], starts)
    return overlap.clip(0)


def _bells(centres: Floats, count: int, spread: float) -> Floats:
    weights = np.exp(-(((np.arange(count) - centres[:, None]) / spread) ** 2) / 2)
    normalised: Floats = weights / weights.sum(axis=1, keepdims=True)
    return normalised


_HALF = _PIXELS // 2
_BLUR = _bells(np.linspace(-0.5, _PIXELS - 0.5, _HALF + 1), _PIXELS, 1.6)
_POOL = _bells(np.linspace(2.5, _HALF - 3.5, _ZONES), _HALF, 2.4)
_ANGLES = np.arange(_DIRECTIONS) * 2 * np.pi / _DIRECTIONS
_COMPASS = np.column_stack((np.cos(_ANGLES), np.sin(_ANGLES)))


def edge_directions(picture: Floats) -> Floats:
    """How much edge runs in each direction in each zone."""
    soft = _BLUR @ picture @ _BLUR.T
    across, up = soft[:, 1:] - soft[:, :-1], soft[1:] - soft[:-1]
    across, up = across[1:] + across[:-1], up[:, 1:] + up[:, :-1]
    facing = np.maximum(_COMPASS @ [across.ravel(), up.ravel()], 0).reshape(_DIRECTIONS, _HALF, _HALF)
    strength = across * across + up * up + 1e-9
    sharpened = np.square(facing * facing) / (strength * np.sqrt(strength))
    directions: Floats = np.sqrt(_POOL @ sharpened @ _POOL.T).ravel()
    return directions


def placing(box: Box, advance: float) -> Floats:
    """The ink's foot, top and width, and the room beside it, which tells a minus from a dash."""
    left, foot, right, top = box
    return np.array([foot, top, right - left, min(max(advance - right + left, -0.1), 0.3)])
