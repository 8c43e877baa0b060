"""Find the text that a page holds and a viewer does not show.

A glyph is hidden only on proof, which is about the whole box that its ink may fill: one opaque rectangle
covers all of it, the clip lets none of it through, or it is white and nothing coloured touches it.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import columns_of, run_lengths, run_starts, where
from pdflayout.base.content import CLIPPED, SHOWN, UNSEEN, Floats, Hiding, Indices, Mask
from pdflayout.base.evidence import ALMOST_ALL
from pdflayout.base.limits import MAX_LISTED
from pdflayout.base.measures import ASCENT, LEVEL, MIDDLE, ROUNDING, TOUCHING
from pdflayout.decode.characters import PlacedGlyphs
from pdflayout.decode.paths import Shapes, coloured_boxes
from pdflayout.text.cleaning import UNKNOWN

# How a string is painted: a sum of these.
WHITE, INVISIBLE, LAYER_OFF = 1, 2, 4

# In ems.
TALLEST = 0.95  # above the baseline, of a capital with an accent
DEEPEST = 0.24  # below it, of a descender or a bracket
COPY_REACH = 0.8  # between a glyph and its copy in an OCR layer

COPY_TURN = 15  # degrees; directions are rounded to this, since an OCR layer's lines slope a little
COPY_SCALE = 2.0  # the most that a glyph is larger than its copy in an OCR layer

MAX_COMPARED = 1 << 24  # pairs of a glyph and a shape; past this, hidden text passes for visible
UNCHECKED = "too many shapes to check for hidden text, so some may be mixed with the visible text"

_AT_ONCE = 1 << 16  # pairs that are quicker to compare than to narrow down line by line
_DESCENDING = frozenset("fgjpqyJQ,;()[]{}/\\|@$_")  # an italic f descends too


class Strings(NamedTuple):
    """For each show operator."""

    paint: Indices
    is_mirrored: Mask
    clips: Floats | None  # a row for each edge; None if nothing is clipped


def find_hidden(
    placed: PlacedGlyphs, show: Indices, strings: Strings, shapes: Shapes, warnings: list[str]
) -> Hiding | None:
    """`show` is each glyph's operator, which is also its place in the order of painting."""
    if not len(show) or not (strings.paint.any() or len(shapes.covers) or _may_be_cut(placed, show, strings)):
        return None
    ink = _ink_boxes(placed, show, strings.is_mirrored[show])
    paint = strings.paint[show]
    is_inked = np.array([text not in (" ", "") for text in placed.texts])[placed.text]
    unseen = _painted_over(ink, show, shapes.covers, warnings) & (paint & INVISIBLE == 0)
    if (paint & WHITE).any():
        # A white letter on a dark one cannot be read, but a bullet or a box is a background.
        is_sign = is_inked & np.array([not text.isalnum() for text in placed.texts])[placed.text]
        unseen |= _on_white(ink, paint & WHITE > 0, is_sign & (paint == 0) & ~unseen, shapes, warnings)
    # If nearly all text seems hidden, it lies under its own scan or we have misjudged the paint.
    if np.count_nonzero(unseen) > ALMOST_ALL * len(unseen):
        unseen[:] = False
    if (paint & INVISIBLE).any():
        is_known = np.array([text != UNKNOWN for text in placed.texts])[placed.text]
        originals = is_inked & is_known & (paint & (INVISIBLE | LAYER_OFF) == 0) & ~unseen
        unseen |= _copies(placed, show, paint & INVISIBLE > 0, originals)
    hidden = (unseen * UNSEEN).astype(np.uint8)
    if strings.clips is not None:
        clip = strings.clips.take(show, axis=1)
        gap = np.maximum(ink[:2], clip[:2]) - np.minimum(ink[2:], clip[2:])
        # The margin is for a letter such as r, whose ink may reach the very end of its advance.
        hidden[gap.max(axis=0) > ROUNDING * placed.size] = CLIPPED
    return hidden if hidden.any() else None


def _may_be_cut(placed: PlacedGlyphs, show: Indices, strings: Strings) -> bool:
    """Whether some glyph starts outside its clip. Many files clip every page to its own edges."""
    if strings.clips is None:
        return False
    left, top, right, bottom = strings.clips.take(show, axis=1)
    return not ((left < placed.x) & (placed.x < right) & (top < placed.y) & (placed.y < bottom)).all()


def trim_to_clips(placed: PlacedGlyphs, show: Indices, clips: Floats) -> None:
    """Narrow a glyph to the part that its clip shows, if the rest would touch the next cell's text."""
    x, end = placed.x.copy(), placed.x + placed.advance
    left, right = clips[0].take(show), clips[2].take(show)
    is_shown = placed.angle == 0 if placed.hidden is None else (placed.angle == 0) & (placed.hidden == SHOWN)
    is_cut = is_shown & ((x < left) & (left < end) | (x < right) & (right < end))
    for cut in where(is_cut)[:MAX_LISTED].tolist():
        em = placed.size[cut]
        is_near = (x < end[cut] + TOUCHING * em) & (end > x[cut] - TOUCHING * em)
        is_beyond = (x >= right[cut]) | (end <= left[cut])
        if (is_shown & is_near & is_beyond & (np.abs(placed.y - placed.y[cut]) < LEVEL * em)).any():
            placed.x[cut] = max(x[cut], left[cut])
            placed.advance[cut] = min(end[cut], right[cut]) - placed.x[cut]


def _ink_boxes(placed: PlacedGlyphs, show: Indices, is_mirrored: Mask) -> Floats:
    """Rows of x0, top, x1 and bottom for the box that each glyph may fill.

    All glyphs of a string are as tall and deep as any of them, so that a box over a word's x-height does not
    take some of its letters and leave the others.
    """
    starts = run_starts(show)
    reach = columns_of(list(map(_reach, placed.texts))).take(placed.text, axis=1)
    rise, drop = np.maximum.reduceat(reach, starts, axis=1).repeat(run_lengths(starts, len(show)), axis=1)
    drop = np.where(is_mirrored, rise, drop)  # it may hang from its baseline
    along, up = placed.advance / 2, (rise - drop) / 2 * placed.size
    half_height = (rise + drop) / 2 * placed.size
    # Ink stops just short of a glyph's ends. Without a width, as of an accent, it may be on either side.
    half_width = np.where(along > 0, np.maximum(along - ROUNDING * placed.size, 0), placed.size / 2)
    x, y = placed.x + along, placed.y - up
    if placed.angle.any():
        cos, sin = np.cos(np.radians(placed.angle)), np.sin(np.radians(placed.angle))
        x, y = placed.x + along * cos + up * sin, placed.y + along * sin - up * cos
        cos, sin = np.abs(cos), np.abs(sin)
        half_width, half_height = half_width * cos + half_height * sin, half_width * sin + half_height * cos
    return np.array((x - half_width, y - half_height, x + half_width, y + half_height))


@lru_cache(maxsize=1024)
def _reach(text: str) -> tuple[float, float]:
    """How far a glyph's ink may go above and below the baseline, in ems."""
    if not text.isascii():
        return TALLEST if text.isalpha() else ASCENT, DEEPEST
    return ASCENT, 0 if _DESCENDING.isdisjoint(text) else DEEPEST


def _painted_over(ink: Floats, show: Indices, covers: Floats, warnings: list[str]) -> Mask:
    """A row of `covers` is an opaque box and the number of strings that were shown before it."""
    covered = np.zeros(len(show), dtype=bool)
    if not len(covers):
        return covered
    # A box that lies clear of all earlier glyphs covers none. Most boxes are such backgrounds.
    earlier = show.searchsorted(covers[:, 4])
    least = np.minimum.accumulate(ink[2:], axis=1).take(earlier - 1, axis=1)
    most = np.maximum.accumulate(ink[:2], axis=1).take(earlier - 1, axis=1)
    near = (earlier > 0) & ((covers.T[:2] <= most) & (covers.T[2:4] >= least)).all(axis=0)
    if earlier[near].sum() > MAX_COMPARED:
        warnings.append(UNCHECKED)
        return covered
    for (x0, top, x1, bottom, _), stop in zip(covers[near].tolist(), earlier[near].tolist(), strict=True):
        level = where((ink[1, :stop] >= top) & (ink[3, :stop] <= bottom))
        if len(level):
            covered[level[(ink[0, level] >= x0) & (ink[2, level] <= x1)]] = True
    return covered


def _on_white(ink: Floats, white: Mask, dark: Mask, shapes: Shapes, warnings: list[str]) -> Mask:
    """Which white glyphs touch no paint, no picture and no dark sign that was drawn before them."""
    whites = where(white)
    darks = where(dark[: whites[-1]])
    grounds = [*map(coloured_boxes, shapes.subpaths), shapes.rules, shapes.images, shapes.shadings]
    behind = np.concatenate((*grounds, ink.T[darks]))
    drawn_at = np.concatenate((np.full(len(behind) - len(darks), -1), darks))
    bare = np.zeros(len(white), dtype=bool)
    runs = [whites]
    if len(behind) * len(whites) > _AT_ONCE:
        runs = np.split(whites, where(np.diff(ink[1, whites]) != 0) + 1)  # each on one line
    compared = 0 if shapes.are_complete else MAX_COMPARED
    for run in runs:
        low, high = ink[:2, run], ink[2:, run]
        near = where(_meet(behind.T, low.min(axis=1), high.max(axis=1)) & (drawn_at < run[-1]))
        if (compared := compared + len(behind) + len(near) * len(run)) >= MAX_COMPARED:
            warnings.append(UNCHECKED)
            break
        meets = _meet(behind[near].T[:, :, None], low, high) & (drawn_at[near, None] < run)
        bare[run] = ~meets.any(axis=0)
    return bare


def _meet(boxes: Floats, low: Floats, high: Floats) -> Mask:
    """Which boxes overlap the one between two corners."""
    meet: Mask = (boxes[0] < high[0]) & (boxes[1] < high[1]) & (boxes[2] > low[0]) & (boxes[3] > low[1])
    return meet


def _copies(placed: PlacedGlyphs, show: Indices, invisible: Mask, originals: Mask) -> Mask:
    """Which invisible glyphs are in strings that lie mostly on visible text."""
    # Text in a direction or a size that no invisible text has is a watermark on a scan, and has no copy.
    direction = np.rint(placed.angle / COPY_TURN) * COPY_TURN % 360
    originals = originals & np.isin(direction, direction[invisible])
    originals &= placed.size <= COPY_SCALE * placed.size[invisible].max(initial=0)
    if not originals.any():
        return originals
    step = COPY_REACH * float(np.median(placed.size[invisible]))
    along, up = placed.advance / 2, MIDDLE * placed.size
    cos, sin = np.cos(np.radians(placed.angle)), np.sin(np.radians(placed.angle))
    x, y = placed.x + along * cos + up * sin, placed.y + along * sin - up * cos
    # The page is cut into cells, and a glyph is on text if one of the four cells around its middle has some.
    across, down = (np.nan_to_num(axis / step).clip(-1e5, 1e5) for axis in (x, 2 * y))
    corners = [np.floor(across + dx) * 1e6 + np.floor(down + dy) for dx in (-0.5, 0.5) for dy in (-0.5, 0.5)]
    taken = np.unique(np.floor(across[originals]) * 1e6 + np.floor(down[originals]))
    is_on_text = np.logical_or.reduce([np.isin(corner, taken) for corner in corners])
    copies: Mask = invisible & (2 * np.bincount(show, is_on_text) > np.bincount(show))[show]
    return copies
