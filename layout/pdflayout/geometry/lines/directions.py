"""Turn each direction of text upright, once, so that no later stage needs an angle."""

import math
from dataclasses import replace
from typing import TypeVar

import numpy as np

from pdflayout.base.arrays import cluster, middle
from pdflayout.base.content import Floats, Glyphs, Mask, PageContent

# In degrees.
MAX_SKEW = 5.0  # A page that is fed crookedly into a scanner is turned by less, and a watermark by more.
SAME_SLANT = 2.0  # The glyphs of one slanted line may differ by this, as their angles are rounded.

_Angle = TypeVar("_Angle", float, Floats)


def is_diagonal(glyphs: Glyphs) -> Mask:
    """Which glyphs are neither level nor sideways."""
    return np.abs(_skew(glyphs.angle)) > MAX_SKEW


def is_slanted(angle: float) -> bool:
    """Whether a direction is neither level nor sideways."""
    return abs(_skew(angle)) > MAX_SKEW


def upright_parts(content: PageContent) -> list[tuple[float, PageContent]]:
    """Each direction's angle, and the page turned upright with only its text. The commonest comes first."""
    glyphs = content.glyphs
    if not np.count_nonzero(glyphs.angle != 0):
        return [(0.0, content)]
    diagonal = is_diagonal(glyphs)
    direction = (np.round(glyphs.angle / 90) % 4).astype(np.intp)
    if diagonal.any():
        direction[diagonal] = 4 + cluster(glyphs.angle[diagonal], SAME_SLANT)
    counts = np.bincount(direction)
    largest_first = [number for number in np.argsort(-counts, kind="stable") if counts[number]]
    return [_upright(content, direction == number) for number in largest_first]


def _upright(content: PageContent, chosen: Mask) -> tuple[float, PageContent]:
    glyphs = content.glyphs.take(chosen)
    first = float(glyphs.angle[0])
    angle = round(first + middle((glyphs.angle - first + 180) % 360 - 180), 3) % 360
    x, y = turn(glyphs.x, glyphs.y, angle)
    turned = content.with_shapes(lambda boxes: _turn_boxes(boxes, angle))
    return angle, replace(turned, glyphs=replace(glyphs, x=x, y=y))


def turn(x: Floats, y: Floats, angle: float) -> tuple[Floats, Floats]:
    """The points as seen by a reader for whom `angle` is rightwards."""
    cos, sin = round(math.cos(math.radians(angle)), 12), round(math.sin(math.radians(angle)), 12)
    return x * cos + y * sin, y * cos - x * sin


def _turn_boxes(boxes: Floats, angle: float) -> Floats:
    if not len(boxes) or is_slanted(angle):
        return boxes[:0]  # Slanted text has nothing to do with the page's rules.
    x, y = turn(boxes.T[::2], boxes.T[1::2], round(angle / 90) * 90)
    return np.column_stack([np.minimum(*x), np.minimum(*y), np.maximum(*x), np.maximum(*y)])


def _skew(angle: _Angle) -> _Angle:
    return (angle + 45) % 90 - 45
