"""Find the glyphs that a line strikes out."""

import numpy as np

from pdflayout.base.arrays import expand_ranges, run_lengths, run_starts, where
from pdflayout.base.content import Floats, Indices, Mask
from pdflayout.base.limits import MAX_LISTED
from pdflayout.base.measures import FLUSH
from pdflayout.geometry.lines.ink import Ink

# In ems.
STRIKE_HEIGHTS = (0.15, 0.5)  # A strike is this far above the baseline, between underline and overline.
OVERSHOOT = 0.6  # A rule that goes further beyond the text is part of something else.
MIN_UPRIGHT = 0.5  # A shorter upright stroke may be the end of a thick line that is drawn as an outline.

MAX_STROKES = 2000  # A page with more strokes is a drawing.


def struck_glyphs(ink: Ink, strokes: Floats) -> Indices:
    level = strokes[strokes[:, 1] == strokes[:, 3]]
    if not 0 < len(level) <= MAX_STROKES:
        return np.empty(0, np.intp)
    order = ink.y.argsort(kind="stable")
    y, size = ink.y[order], ink.size[order]
    lowest, highest = (y - height * size for height in STRIKE_HEIGHTS)
    firsts = np.maximum.accumulate(lowest).searchsorted(level[:, 1])
    stops = np.minimum.accumulate(highest[::-1])[::-1].searchsorted(level[:, 1])
    stroke, near = expand_ranges(firsts, np.minimum(stops, firsts + MAX_LISTED))
    (x0, height, x1, _), glyph = level.T.take(stroke, axis=1), order[near]
    middle = (ink.x0[glyph] + ink.x1[glyph]) / 2
    crossed = where((highest[near] < height) & (height < lowest[near]) & (x0 < middle) & (middle < x1))
    if not len(crossed):
        return crossed
    glyph, start = glyph[crossed], run_starts(stroke[crossed])
    before = np.minimum.reduceat(ink.x0[glyph], start) - x0[crossed[start]]
    after = x1[crossed[start]] - np.maximum.reduceat(ink.x1[glyph], start)
    is_snug = np.maximum(before, after) < OVERSHOOT * ink.size[glyph[start]]
    if len(snug := start[is_snug]):
        is_snug[is_snug] = ~_end_on_uprights(level[stroke[crossed[snug]]], strokes, ink.size[glyph[snug]])
    return glyph.compress(is_snug.repeat(run_lengths(start, len(glyph))))


def _end_on_uprights(level: Floats, strokes: Floats, ems: Floats) -> Mask:
    """Which level strokes end on an upright one, as the tick of an axis and the side of a box do."""
    x, top, _, bottom = strokes[strokes[:, 0] == strokes[:, 2]][:MAX_STROKES].T
    (x0, y, x1, _), em = level.T[:, :, None], ems[:, None]
    is_near = np.maximum(np.minimum(abs(x - x0), abs(x - x1)), np.maximum(top - y, y - bottom)) < FLUSH * em
    ends_on: Mask = (is_near & (bottom - top > MIN_UPRIGHT * em)).any(axis=1)
    return ends_on
