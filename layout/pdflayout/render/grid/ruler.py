"""Turn x into a column by counting the characters to its left, for programs that expect Poppler's spacing.

Total for this invoice              The densest text decides how many columns a stretch of the page
   Charges                          takes, so an indent counts the letters that stand over it.
12   Rope and fenders    4.50       Text that is wholly to the left is followed by a gap.
"""

from collections.abc import Sequence

import numpy as np

from pdflayout.geometry.model import Region, display_of, leaves
from pdflayout.text.widths import display_width

GAP = 3  # spaces after any text that is wholly to the left, on whichever line
STEPS = 2048  # across the text. On a page that is a quarter of a point each, and it bounds the work.
MAX_COLUMN = 1000  # bounds the padding that a staircase of phrases can ask for


class Ruler:
    """The columns of one sheet. They never fall from left to right."""

    def __init__(self, regions: Sequence[Region]) -> None:
        phrases = sorted(
            # The text of a displayed formula has all its lines, and is not what is drawn.
            (phrase.x0, phrase.x1, 0 if display_of(row) else display_width(phrase.text))
            for leaf in leaves(regions)
            for row in leaf.rows
            for phrase in row.phrases
        )
        self._left = phrases[0][0]
        self._step = (max(x1 for _, x1, _ in phrases) - self._left) / STEPS or 1.0
        self._columns = columns = np.zeros(STEPS + 1, dtype=np.intp)
        for x0, x1, width in phrases:
            start, end = self._index(x0), self._index(x1) + 1
            over, after = columns[start:end], columns[end:]
            first = int(columns[start])
            np.maximum(over, first + np.arange(len(over)) * width // max(len(over), 1), out=over)
            np.maximum(after, first + width + GAP, out=after)

    def column(self, x: float) -> int:
        return min(int(self._columns[self._index(x)]), MAX_COLUMN)

    def _index(self, x: float) -> int:
        return min(max(round((x - self._left) / self._step), 0), STEPS)
