"""Keep the text that cannot be seen out of the text that shows."""

from dataclasses import replace

import numpy as np

from pdflayout.base.arrays import where, with_first
from pdflayout.base.content import CLIPPED, SHOWN, Mask, PageContent
from pdflayout.base.limits import MAX_LISTED

ADJOINING = 1.5  # Clipped glyphs that start within so many ems of shown ones are the overflow of a cell.


def shown_then_hidden(content: PageContent) -> list[PageContent]:
    """The page with the text that shows, and then with the hidden text if there is any."""
    shown = shown_glyphs(content)
    if shown is None or not shown.any():
        return [content]
    return [replace(content, glyphs=content.glyphs.take(part)) for part in (shown, ~shown) if part.any()]


def shown_glyphs(content: PageContent) -> Mask | None:
    """Which glyphs count as shown, or None if all do. A cell's clipped end counts if it has room."""
    glyphs = content.glyphs
    if glyphs.hidden is None:
        return None
    shown: Mask = glyphs.hidden == SHOWN
    clipped = glyphs.hidden == CLIPPED
    apart = np.hypot(np.diff(glyphs.x), np.diff(glyphs.y)) > ADJOINING * glyphs.size[1:]
    run = with_first(apart).cumsum()
    inked = shown & (glyphs.code != ord(" "))
    for number in np.intersect1d(run[clipped], run[inked])[:MAX_LISTED].tolist():
        overflow = where(clipped & (run == number))
        if _has_room(content, overflow.tolist(), run == number, inked):
            shown[overflow] = True
    return shown


def _has_room(content: PageContent, overflow: list[int], whole: Mask, inked: Mask) -> bool:
    """Whether a run's clipped glyphs would meet no other text, and cross no rule into another cell."""
    glyphs = content.glyphs
    em, y = glyphs.size[overflow[0]], glyphs.y[overflow[0]]
    start, end = glyphs.x[whole].min(), (glyphs.x + glyphs.advance)[whole].max()
    is_met = inked & ~whole & (abs(glyphs.y - y) < em / 2) & (glyphs.x > start - em) & (glyphs.x < end + em)
    x0, top, x1, bottom = content.rules.T
    is_crossed = (x0 == x1) & (x0 > start) & (x0 < end - em / 2) & (top < y) & (bottom > y - em / 2)
    return not (is_met.any() or is_crossed.any())
