"""Find the glyphs that a line strikes out."""

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.content import Floats, Indices
from pdflayout.geometry.lines.ink import Ink

# In ems.
STRIKE_HEIGHTS = (0.15, 0.5)  # above the baseline; an underline is lower, and a bar over letters higher
OVERSHOOT = 0.6  # a rule that goes on further beyond the text is part of something else

MAX_STROKES = 2000  # a page with more is a drawing


def struck_glyphs(ink: Ink, strokes: Floats) -> Indices:
    level = strokes[strokes[:, 1] == strokes[:, 3]]
    if not 0 < len(level) <= MAX_STROKES:
        return np.empty(0, np.intp)
    order = ink.y.argsort(kind="stable")
    y, size = ink.y[order], ink.size[order]
    lowest, highest = (y - height * size for height in STRIKE_HEIGHTS)
    firsts = np.maximum.accumulate(lowest).searchsorted(level[:, 1])
    stops = np.minimum.accumulate(highest[::-1])[::-1].searchsorted(level[:, 1])
    struck = [np.empty(0, np.intp)]
    for number in where(firsts < stops).tolist():
        (x0, height, x1, _), near = level[number], slice(firsts[number], stops[number])
        own = order[near][(highest[near] < height) & (height < lowest[near])]
        own = own[(ink.x0[own] + ink.x1[own] > 2 * x0) & (ink.x0[own] + ink.x1[own] < 2 * x1)]
        if len(own) and max(ink.x0[own].min() - x0, x1 - ink.x1[own].max()) < OVERSHOOT * ink.size[own[0]]:
            struck.append(own)
    return np.concatenate(struck)
