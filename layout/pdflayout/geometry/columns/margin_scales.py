"""Find scales: the evenly spaced line numbers that a paper under review has down its margins.

    117   The lock keeper opens the upper gates
    118
    119   2  Tolls
    120   In dry summers two boats share each

A scale keeps its spacing whatever the text does. Its numbers belong to no line, and would split paragraphs.
"""

from collections.abc import Sequence

import numpy as np

from pdflayout.base.arrays import cluster, count_between, where
from pdflayout.base.evidence import ALMOST_ALL, MANY
from pdflayout.base.measures import FLUSH, ROUNDING, SMALLER
from pdflayout.geometry.model import Phrase, WordBox
from pdflayout.text.numbers import share_counting

# In ems of the body text.
MARGIN_WIDTH = 1.0  # the right edges of a scale's numbers may differ by this, as the numbers gain a digit

MIN_SCALE_NUMBERS = 20  # a scale runs down the whole page


def apart_from_scales(phrases: Sequence[Phrase], em: float) -> tuple[Sequence[Phrase], list[list[WordBox]]]:
    """The phrases that are in no scale, and the numbers of each scale from the top down."""
    numbers = [phrase for phrase in phrases if phrase.size < SMALLER * em and phrase.text.isdecimal()]
    if len(numbers) < MIN_SCALE_NUMBERS:
        return phrases, []
    numbers.sort(key=lambda number: number.baseline)
    margin = cluster(np.array([number.x1 for number in numbers]), MARGIN_WIDTH * em)
    stacks = (
        [numbers[at] for at in where(margin == group)]
        for group in where(np.bincount(margin) >= MIN_SCALE_NUMBERS)
    )
    counting = [stack for stack in stacks if share_counting([number.text for number in stack], 1) == 1]
    text = _without(phrases, counting)
    scales = [stack for stack in counting if _is_out_of_step(stack, text, em) and not _have_rows(stack, text)]
    return _without(phrases, scales), [[number.words[0] for number in scale] for scale in scales]


def _is_out_of_step(numbers: list[Phrase], text: Sequence[Phrase], em: float) -> bool:
    """Whether the numbers are evenly spaced, and many phrases beside them are level with no number."""
    ticks = np.array([number.baseline for number in numbers])
    beside = np.array([phrase.baseline for phrase in text if ticks[0] < phrase.baseline < ticks[-1]])
    astray = np.count_nonzero(count_between(ticks, beside, FLUSH * em) == 0)
    is_even = np.ptp(ticks[1:] - ticks[:-1]) < 2 * FLUSH * em
    return bool(is_even and astray > MANY * len(beside))


def _have_rows(numbers: list[Phrase], text: Sequence[Phrase]) -> bool:
    """Whether nearly every number is level with text of its own size, as the ranks of a small table are."""
    size = numbers[0].size
    heights = np.sort([phrase.baseline for phrase in text if abs(phrase.size - size) < ROUNDING * size])
    level = count_between(heights, np.array([number.baseline for number in numbers]), FLUSH * size)
    return bool(np.count_nonzero(level) >= ALMOST_ALL * len(numbers))


def _without(phrases: Sequence[Phrase], stacks: list[list[Phrase]]) -> Sequence[Phrase]:
    taken = {id(phrase) for stack in stacks for phrase in stack}
    return [phrase for phrase in phrases if id(phrase) not in taken]
