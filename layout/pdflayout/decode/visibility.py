"""Find the text that a page holds and a viewer does not show.

Where it is not plain that a glyph is hidden, it counts as shown: a pattern, a blend or an odd clip may let
it through.
"""

from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.content import CLIPPED, UNSEEN, Floats, Hiding, Indices, Mask
from pdflayout.base.evidence import ALMOST_ALL
from pdflayout.base.measures import MIDDLE
from pdflayout.decode.characters import Placed
from pdflayout.decode.paths import Shapes
from pdflayout.text.cleaning import UNKNOWN

# How a string is painted: a sum of these.
WHITE, INVISIBLE, LAYER_OFF = 1, 2, 4

# In ems.
CLIP_SLACK = 0.35  # by which the middle of a line may lie outside its clip, so that a part still shows
COPY_REACH = 0.8  # between a glyph and its copy in an OCR layer

MAX_COMPARED = 1 << 22  # pairs of a glyph and a shape; past this, hidden text passes for visible


class Strings(NamedTuple):
    """For each show operator."""

    paint: Indices
    clips: Floats | None  # a row for each edge; None if nothing is clipped


def find_hidden(placed: Placed, show: Indices, strings: Strings, shapes: Shapes) -> Hiding | None:
    """`show` is each glyph's operator, which is also its place in the order of painting."""
    if not len(show) or not (strings.paint.any() or strings.clips is not None or len(shapes.covers)):
        return None
    x, y = _middles(placed)
    paint = strings.paint[show]
    is_inked = np.array([text not in (" ", "") for text in placed.texts])[placed.text]
    unseen = _painted_over(placed, x, y, show, shapes.covers) & (paint & INVISIBLE == 0)
    if (paint & WHITE).any():
        unseen |= _on_white(placed, x, y, (paint & WHITE > 0), is_inked & (paint == 0), shapes)
    if np.count_nonzero(unseen) > ALMOST_ALL * len(unseen):  # a scan's text, or more likely our mistake
        unseen[:] = False
    if (paint & INVISIBLE).any():
        is_known = np.array([text != UNKNOWN for text in placed.texts])[placed.text]
        originals = is_inked & is_known & (paint & (INVISIBLE | LAYER_OFF) == 0) & ~unseen
        unseen |= _copies(placed, x, y, show, paint & INVISIBLE > 0, originals)
    hidden = (unseen * UNSEEN).astype(np.uint8)
    if strings.clips is not None:
        x0, top, x1, bottom = strings.clips.take(show, axis=1)
        is_level = placed.angle % 180 == 0
        dx, dy = CLIP_SLACK * placed.size * ~is_level, CLIP_SLACK * placed.size
        hidden[(x + dx < x0) | (x - dx > x1) | (y + dy < top) | (y - dy > bottom)] = CLIPPED
    return hidden if hidden.any() else None


def _middles(placed: Placed) -> tuple[Floats, Floats]:
    along, up = placed.advance / 2, MIDDLE * placed.size
    if not placed.angle.any():
        return placed.x + along, placed.y - up
    cos, sin = np.cos(np.radians(placed.angle)), np.sin(np.radians(placed.angle))
    return placed.x + along * cos + up * sin, placed.y + along * sin - up * cos


def _painted_over(placed: Placed, x: Floats, y: Floats, show: Indices, covers: Floats) -> Mask:
    """A row of `covers` is an opaque box and the number of strings that were shown before it."""
    covered = np.zeros(len(x), dtype=bool)
    if not len(covers):
        return covered
    # Most boxes are backgrounds, and lie clear of all that came before. The last string before each tells.
    earlier = show.searchsorted(covers[:, 4])
    reach = [
        np.minimum.accumulate(x),
        np.minimum.accumulate(y),
        np.maximum.accumulate(x),
        np.maximum.accumulate(y),
    ]
    left, top, right, bottom = (edge.take(earlier - 1) for edge in reach)
    near = (
        (earlier > 0)
        & (covers[:, 0] < right)
        & (covers[:, 2] > left)
        & (covers[:, 1] < bottom)
        & (covers[:, 3] > top)
    )
    if np.count_nonzero(near) * len(x) > 4 * MAX_COMPARED:
        return covered
    slack = MIDDLE * placed.size
    for (x0, y0, x1, y1, _), stop in zip(covers[near].tolist(), earlier[near].tolist(), strict=True):
        own = where((y[:stop] > y0) & (y[:stop] < y1))
        if len(own):
            inside = (
                (x[own] > x0) & (x[own] < x1) & (y[own] - slack[own] > y0) & (y[own] + slack[own] / 2 < y1)
            )
            covered[own[inside]] = True
    return covered


def _on_white(placed: Placed, x: Floats, y: Floats, white: Mask, dark: Mask, shapes: Shapes) -> Mask:
    """Which white glyphs have nothing behind them: no shading, picture, thick line or larger glyph."""
    own = where(white)
    large = where(dark & (placed.advance > placed.advance[own].min()))
    half = placed.size[large] / 2
    signs = np.column_stack(
        (
            x[large] - placed.advance[large] / 2,
            y[large] - half,
            x[large] + placed.advance[large] / 2,
            y[large] + half,
        )
    )
    # A letter under a white one is only that letter overprinted, but a bullet or a box is a background.
    is_sign = np.array([not text.isalnum() for text in placed.texts])[placed.text[large]]
    reach = MIDDLE * float(placed.size[own].max())
    lines = shapes.rules + np.array([-1, -1, 1, 1]) * reach
    behind = np.concatenate(
        (shapes.fills, shapes.drawings, shapes.images, shapes.shadings, lines, signs[is_sign])
    )
    bare = np.zeros(len(x), dtype=bool)
    if shapes.are_complete and len(own) * len(behind) <= MAX_COMPARED:
        x0, top, x1, bottom = behind.T[:, :, None]
        bare[own] = ~((x[own] >= x0) & (x[own] <= x1) & (y[own] >= top) & (y[own] <= bottom)).any(axis=0)
    return bare


def _copies(placed: Placed, x: Floats, y: Floats, show: Indices, invisible: Mask, originals: Mask) -> Mask:
    """Which invisible glyphs are in strings that lie mostly on visible text."""
    if not originals.any():
        return np.zeros(len(x), dtype=bool)
    step = COPY_REACH * float(np.median(placed.size[invisible]))
    across, down = (np.nan_to_num(axis / step).clip(-1e5, 1e5) for axis in (x, 2 * y))
    corners = [
        (np.floor(across + dx) * 1e6 + np.floor(down + dy)) for dx in (-0.5, 0.5) for dy in (-0.5, 0.5)
    ]
    taken = np.unique(np.floor(across[originals]) * 1e6 + np.floor(down[originals]))
    is_on_text = np.logical_or.reduce([np.isin(corner, taken) for corner in corners])
    copies: Mask = invisible & (2 * np.bincount(show, is_on_text) > np.bincount(show))[show]
    return copies
