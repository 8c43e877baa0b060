"""What a phrase is, judged by itself."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pdflayout.base.content import Floats, Mask
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.model import Phrase
from pdflayout.text.bidi import has_right_to_left
from pdflayout.text.leaders import DOTS, ends_in_leader
from pdflayout.text.markers import LONGEST_MARKER, may_be_marker, opening_marker
from pdflayout.text.numbers import is_section_number


class Traits(NamedTuple):
    """Parallel arrays, with an entry for each phrase."""

    margin: Floats  # the x at which its text starts: after a list marker, or at the right in Arabic
    prose: Mask
    marker: Mask  # it is only the bullet or number of a list item
    number: Mask  # it is only a number such as 2 or 2.1, which may be a marker
    item: Mask  # it starts with a marker
    lower: Mask  # it starts with a letter that is no capital
    led: Mask  # it ends with a leader


def traits_of(phrases: Sequence[Phrase], texts: Sequence[str], x0: Floats, x1: Floats) -> Traits:
    margin, firsts = x0.copy(), [text.partition(" ")[0] for text in texts]
    marker, number, item, lower, led = masks = [bytearray(len(texts)) for _ in range(5)]
    for at, first in enumerate(firsts):
        text = texts[at]
        if text[0].isalpha():
            lower[at] = not text[0].isupper()
        elif text[0].isdigit():
            number[at] = is_section_number(text)
        if text[-1] in DOTS:
            led[at] = ends_in_leader(text)
        is_like_marker = len(first) == 1 or (first[-1] in ".)]/-）" and len(first) <= LONGEST_MARKER)
        if is_like_marker and may_be_marker(first):
            marker[at] = first == text
            if first != text and (not first[0].isupper() or opening_marker(text)):
                item[at], margin[at] = True, phrases[at].words[:2][-1].x0
    if has_right_to_left("".join(firsts)):
        margin = np.where(list(map(has_right_to_left, firsts)), x1, margin)
    prose = bytearray(map(is_prose, phrases))
    return Traits(margin, *[np.frombuffer(mask, bool) for mask in (prose, *masks)])
