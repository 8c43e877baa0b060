"""Keep text that a clip hides, such as the rest of a cropped figure, out of the text that shows."""

from dataclasses import replace

import numpy as np

from pdflayout.base.arrays import with_first
from pdflayout.base.content import PageContent

ADJOINING = 1.5  # ems from one glyph's start to the next one's; hidden text this near is a cell's overflow


def shown_then_hidden(content: PageContent) -> list[PageContent]:
    """The page with the text that shows, and then with the hidden text if there is any."""
    glyphs = content.glyphs
    if glyphs.hidden is None or glyphs.hidden.all():
        return [content]
    apart = np.hypot(np.diff(glyphs.x), np.diff(glyphs.y)) > ADJOINING * glyphs.size[1:]
    run = with_first(apart).cumsum()
    shown = np.bincount(run, ~glyphs.hidden)[run] > 0
    return [replace(content, glyphs=glyphs.take(part)) for part in (shown, ~shown) if part.any()]
