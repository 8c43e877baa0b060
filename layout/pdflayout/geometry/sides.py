"""Tell two columns of text from two columns of a table.

In a table the two sides are not independent: wherever something starts on one side, something starts on
the other. Lines that only carry on a sentence say nothing either way, and are left out of that count.
"""

from typing import NamedTuple

import numpy as np

from pdflayout.content import Indices
from pdflayout.geometry.arrays import count_between, middle, with_first
from pdflayout.geometry.scene import LEVEL, Scene

# Shares of a side's lines.
MOSTLY = 0.55  # prose, or in solid blocks; the rest are headings, formulas and labels
WRAPPING = 1 / 3  # that carry on a sentence, in running text of any language
SIMILAR_WIDTH = 0.72  # of the narrower side's lines to the wider's; a table's columns are seldom so even
IN_STEP = 0.5  # of the starts, level with a start on the other side; chance gives a quarter
ALL_IN_STEP = 0.75

LONG_COLUMN = 8  # lines of even prose on each side that are columns even if none wraps: a bibliography
MIN_WRAPS = 2  # lines that carry on a sentence, before a side counts as running text


class Starts(NamedTuple):
    """How many lines start something on the left, on the right, and on both sides at once."""

    left: int
    right: int
    both: int

    @property
    def in_step(self) -> float:
        return 2 * self.both / max(self.left + self.right, 1)


def count_starts(scene: Scene, left: Indices, right: Indices, em: float) -> Starts:
    heights = [np.sort(scene.baseline[side[~scene.continues[side]]]) for side in (left, right)]
    lefts, rights = (y[with_first(y[1:] - y[:-1] > LEVEL * em)[: len(y)]] for y in heights)
    return Starts(len(lefts), len(rights), int(np.count_nonzero(count_between(rights, lefts, LEVEL * em))))


def are_independent(scene: Scene, left: Indices, right: Indices, em: float) -> bool:
    left, right = left[~scene.marker[left]], right[~scene.marker[right]]
    if not len(left) or not len(right):
        return False
    if _are_even_prose(scene, left, right):
        return True
    starts = count_starts(scene, left, right, em)
    runs = [np.count_nonzero(scene.continues[side]) >= MIN_WRAPS for side in (left, right)]
    if not any(runs):
        solid = all(np.count_nonzero(scene.solid[side]) >= MOSTLY * len(side) for side in (left, right))
        staggered = starts.both <= IN_STEP * min(starts.left, starts.right)
        return solid and staggered and _stand_beside(scene, left, right, em)  # such as two addresses
    if starts.both > 1 and starts.in_step >= IN_STEP:
        return False
    if all(runs):
        return True
    text, other, other_starts = (left, right, starts.right) if runs[0] else (right, left, starts.left)
    if starts.both >= ALL_IN_STEP * other_starts and not scene.prose[other].any():
        return False  # dates beside entries, or terms beside their definitions
    return _stand_beside(scene, other, text[scene.running[text]], em)


def _are_even_prose(scene: Scene, left: Indices, right: Indices) -> bool:
    prose = [side[scene.prose[side]] for side in (left, right)]
    if len(prose[0]) < MOSTLY * len(left) or len(prose[1]) < MOSTLY * len(right):
        return False
    narrow, wide = sorted(middle(scene.x1[lines] - scene.x0[lines]) for lines in prose)
    carries_on = scene.continues | scene.lower
    both_wrap = all(np.count_nonzero(carries_on[lines]) >= WRAPPING * len(lines) for lines in prose)
    return narrow >= SIMILAR_WIDTH * wide and (both_wrap or min(map(len, prose)) >= LONG_COLUMN)


def _stand_beside(scene: Scene, items: Indices, lines: Indices, em: float) -> bool:
    """Whether any of the items is at the height of any of the lines."""
    y = np.sort(scene.baseline[lines])
    return bool((y.searchsorted(scene.bottom[items] + em / 2) > y.searchsorted(scene.top[items])).any())
