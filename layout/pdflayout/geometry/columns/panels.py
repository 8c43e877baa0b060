"""Find panels: the shaded or framed boxes, such as sidebars and cards, whose text is a column of its own."""

import numpy as np

from pdflayout.base.arrays import greatest, least
from pdflayout.base.content import Floats, Indices
from pdflayout.base.limits import MAX_TRIED
from pdflayout.base.measures import JOIN_GAP
from pdflayout.geometry.graphics import Graphics

# In ems.
MIN_PANEL = 4.0  # a panel is wider and taller than this, and narrower than the sheet's text by as much


def find_panels(x0: Floats, x1: Floats, y: Floats, graphics: Graphics) -> Indices:
    """For each piece of text, a number for the panel that holds it, or -1."""
    panel, em = np.full(len(x0), -1), graphics.em
    if not (graphics.grids or len(graphics.fills) or len(graphics.drawings)):
        return panel
    frames = [grid.box for grid in graphics.grids if len(grid.vertical) == 2]
    boxes = np.concatenate([graphics.fills, graphics.drawings, np.reshape(frames, (-1, 4))])
    width, height = (boxes[:, 2:] - boxes[:, :2]).T
    widest = greatest(x1) - least(x0) - MIN_PANEL * em
    large = boxes[(np.minimum(width, height) > MIN_PANEL * em) & (width < widest)].tolist()
    others = np.concatenate([graphics.fills, graphics.rules.horizontal]).T
    for number, (left, top, right, bottom) in enumerate(large if len(large) <= MAX_TRIED else ()):
        level = (y > top) & (y < bottom)
        inside = level & (x0 > left - em / 2) & (x1 < right + em / 2)
        if np.count_nonzero(inside) < 2 or (level & ~inside & (x0 < right) & (x1 > left)).any():
            continue
        beside = others[:, (others[1] < bottom + em / 2) & (others[3] > top - em / 2)]
        sticks_out = (beside[0] < left - em) | (beside[2] > right + em)
        touches = sticks_out & (beside[0] < right + JOIN_GAP * em) & (beside[2] > left - JOIN_GAP * em)
        is_backdrop = (beside[1] < top - em) & (beside[3] > bottom + em) | (
            (beside[0] < left) & (beside[2] > right) & (beside[3] - beside[1] >= bottom - top)
        )
        if not (touches & ~is_backdrop).any():
            panel[inside] = number
    return panel
