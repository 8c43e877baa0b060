"""Take part of a page: what a crop, a filter or the options leave of it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from pdflayout.base.content import Box, Floats, Glyphs, Mask, PageContent
from pdflayout.geometry.lines.directions import is_diagonal
from pdflayout.geometry.lines.hidden import shown_glyphs


class Selection(NamedTuple):
    """The options that remove text by where or how it stands."""

    crop: Box | None = None
    window: Box | None = None  # a crop by Poppler's rule; it may be empty
    margins: tuple[float, float] | None = None
    no_diagonal: bool = False
    no_hidden: bool = False


def selected(content: PageContent, selection: Selection, heads: Sequence[Box] = ()) -> PageContent:
    """What the selection leaves of a page, without the text in the boxes `heads`."""
    if not (heads or any(selection)):
        return content
    wanted = wanted_glyphs(content, selection, heads)
    for box in filter(None, (selection.window, *_frames(content, selection))):
        content = content.with_shapes(partial(_clipped, box=box))
    return content if wanted.all() else keeping(content, wanted)


def wanted_glyphs(content: PageContent, selection: Selection, heads: Sequence[Box]) -> Mask:
    """Which glyphs `selected` keeps."""
    glyphs = content.glyphs
    wanted = ~is_diagonal(glyphs) if selection.no_diagonal else np.ones(len(glyphs), dtype=np.bool_)
    if selection.no_hidden and (shown := shown_glyphs(content)) is not None:
        wanted &= shown
    if selection.window:
        wanted &= _touching(glyphs, selection.window)
    frames = _frames(content, selection)
    if frames or heads:
        boxes = glyph_boxes(glyphs)
        centres = (boxes[:, :2] + boxes[:, 2:]) / 2
        for frame in frames:
            wanted &= _inside(centres, frame)
        for head in heads:
            wanted &= ~_inside(centres, head)
    return wanted


def keeping(content: PageContent, wanted: Mask) -> PageContent:
    """The page with only the wanted glyphs."""
    return replace(content, glyphs=content.glyphs.take(wanted))


def glyph_boxes(glyphs: Glyphs) -> Floats:
    """A row of x0, top, x1, bottom for each glyph: the upright box around its advance and its em."""
    descent = np.array([font.descent for font in glyphs.fonts])[glyphs.font]
    turn = np.radians(glyphs.angle)
    cos, sin = np.cos(turn), np.sin(turn)
    along, down = glyphs.advance / 2, (descent - 0.5) * glyphs.size
    x, y = glyphs.x + along * cos - down * sin, glyphs.y + along * sin + down * cos
    half_width = along * np.abs(cos) + glyphs.size / 2 * np.abs(sin)
    half_height = along * np.abs(sin) + glyphs.size / 2 * np.abs(cos)
    return np.column_stack((x - half_width, y - half_height, x + half_width, y + half_height))


def _frames(content: PageContent, selection: Selection) -> list[Box]:
    """The boxes in which a glyph's centre must lie. A margin of 0 keeps what overhangs the edge."""
    frames = [selection.crop] if selection.crop else []
    if selection.margins:
        top, bottom = selection.margins
        foot = content.height - bottom if bottom else math.inf
        frames.append((-math.inf, top or -math.inf, math.inf, foot))
    return frames


def _inside(points: Floats, box: Box) -> Mask:
    """A box owns only its left and top edges, so boxes that tile a page share out its glyphs exactly."""
    x, y = points.T
    inside: Mask = (box[0] <= x) & (x < box[2]) & (box[1] <= y) & (y < box[3])
    return inside


def _touching(glyphs: Glyphs, box: Box) -> Mask:
    """pdftotext's rule for a crop: a glyph stays if its stretch of baseline meets the box, edges included."""
    turn = np.radians(glyphs.angle)
    starts = np.column_stack((glyphs.x, glyphs.y))
    ends = starts + np.column_stack((np.cos(turn), np.sin(turn))) * glyphs.advance[:, None]
    meets = (np.maximum(starts, ends) >= box[:2]) & (np.minimum(starts, ends) <= box[2:])
    touching: Mask = meets[:, 0] & meets[:, 1] & (box[0] < box[2] and box[1] < box[3])
    return touching


def _clipped(boxes: Floats, box: Box) -> Floats:
    clipped = np.hstack((np.maximum(boxes[:, :2], box[:2]), np.minimum(boxes[:, 2:], box[2:])))
    return clipped.compress((clipped[:, :2] <= clipped[:, 2:]).all(axis=1), axis=0)
