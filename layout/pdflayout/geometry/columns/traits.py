"""What a phrase is, judged by itself."""

from collections.abc import Iterable, Sequence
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

    def followed_by(self, margins: Sequence[float]) -> "Traits":
        """The traits with one more entry for each margin, in which every mask is false. Tables get these."""
        none = np.zeros(len(margins), dtype=bool)
        return Traits(np.append(self.margin, margins), *(np.append(mask, none) for mask in self[1:]))


def traits_of(phrases: Sequence[Phrase]) -> Traits:
    texts = [phrase.text for phrase in phrases]
    firsts = [text.partition(" ")[0] for text in texts]
    margin = np.array([phrase.x0 for phrase in phrases])
    marker, item = np.zeros((2, len(phrases)), dtype=bool)
    for at, first in enumerate(firsts):
        if (
            (len(first) == 1 or first[-1] in ".)]/-）")
            and len(first) <= LONGEST_MARKER
            and may_be_marker(first)
        ):
            marker[at] = first == texts[at]
            if first != texts[at] and (not first[0].isupper() or opening_marker(texts[at])):
                item[at], margin[at] = True, phrases[at].words[:2][-1].x0
    if has_right_to_left("".join(firsts)):
        margin = np.where(list(map(has_right_to_left, firsts)), [phrase.x1 for phrase in phrases], margin)
    return Traits(
        margin,
        _mask(map(is_prose, phrases)),
        marker,
        _mask([text[0].isdigit() and is_section_number(text) for text in texts]),
        item,
        _mask([text[0].isalpha() and not text[0].isupper() for text in texts]),
        _mask([text[-1] in DOTS and ends_in_leader(text) for text in texts]),
    )


def _mask(truths: Iterable[bool]) -> Mask:
    return np.frombuffer(bytearray(truths), dtype=bool)
