"""Take part of a page: what lies inside or outside some boxes, or only some of its glyphs."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from pdflayout.content import Box, Floats, Glyphs, Mask, PageContent
from pdflayout.measure import glyph_boxes


def cropped(content: PageContent, box: Box) -> PageContent:
    """The glyphs whose centres are in `box`, and the parts of rules and shapes that are."""
    return keeping(_with_shapes_in(content, box), _inside(_centres(content.glyphs), box))


def touching(content: PageContent, box: Box) -> PageContent:
    """A crop by pdftotext's rule: a glyph stays if its stretch of baseline meets the box, edges included."""
    glyphs = content.glyphs
    turn = np.radians(glyphs.angle)
    starts = np.column_stack((glyphs.x, glyphs.y))
    ends = starts + np.column_stack((np.cos(turn), np.sin(turn))) * glyphs.advance[:, None]
    meets = ((np.maximum(starts, ends) >= box[:2]) & (np.minimum(starts, ends) <= box[2:])).all(axis=1)
    has_area = box[0] < box[2] and box[1] < box[3]
    return keeping(_with_shapes_in(content, box), meets & has_area)


def inside_margins(content: PageContent, top: float, bottom: float) -> PageContent:
    """The page without a band at its top and one at its foot. A margin of 0 keeps what overhangs the edge."""
    foot = content.height - bottom if bottom else math.inf
    return cropped(content, (-math.inf, top or -math.inf, math.inf, foot))


def without(content: PageContent, boxes: Iterable[Box]) -> PageContent:
    """The page without the glyphs whose centres are in any of the boxes."""
    centres = _centres(content.glyphs)
    wanted = np.ones(len(centres), dtype=np.bool_)
    for box in boxes:
        wanted &= ~_inside(centres, box)
    return keeping(content, wanted)


def keeping(content: PageContent, wanted: Mask) -> PageContent:
    """The page with only the wanted glyphs."""
    return replace(content, glyphs=content.glyphs.take(wanted))


def _centres(glyphs: Glyphs) -> Floats:
    boxes = glyph_boxes(glyphs)
    return (boxes[:, :2] + boxes[:, 2:]) / 2


def _inside(points: Floats, box: Box) -> Mask:
    """A box owns only its left and top edges, so boxes that tile a page share out its glyphs exactly."""
    x, y = points.T
    inside: Mask = (box[0] <= x) & (x < box[2]) & (box[1] <= y) & (y < box[3])
    return inside


def _with_shapes_in(content: PageContent, box: Box) -> PageContent:
    return replace(
        content,
        rules=_clipped(content.rules, box),
        fills=_clipped(content.fills, box),
        drawings=_clipped(content.drawings, box),
        images=_clipped(content.images, box),
    )


def _clipped(boxes: Floats, box: Box) -> Floats:
    clipped = np.hstack((np.maximum(boxes[:, :2], box[:2]), np.minimum(boxes[:, 2:], box[2:])))
    left: Floats = clipped[(clipped[:, :2] <= clipped[:, 2:]).all(axis=1)]
    return left
