"""Find the edges that phrases share. Every alignment is only an offset from such an anchor."""

from collections.abc import Container, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

from pdflayout.geometry.model import Phrase
from pdflayout.text.leaders import ends_in_leader
from pdflayout.text.numbers import is_value, whole_part
from pdflayout.text.widths import display_width

# In ems.
SAME_EDGE = 0.16  # rounding, and the side bearings of different fonts
SAME_CENTRE = 0.2  # a trailing space shifts a centred cell by half its width
BRACKET_WIDTH = 0.33  # by which that of a negative figure hangs out of its column

# The widths of signs in digits, which in nearly every font are all alike.
_SIGN_WIDTHS = dict.fromkeys(".,", 0.5) | dict.fromkeys("()-*!", 0.62) | {"%": 1.62}

LEFT, RIGHT, POINT, CENTRE = range(4)
_FOR_TEXT = (LEFT, RIGHT, POINT, CENTRE)  # the order of preference among equally popular anchors
_FOR_FIGURES = (RIGHT, POINT, LEFT, CENTRE)

_Edge = tuple[float, int, int]  # an x, the position of its phrase, and the characters before it


class Anchor(NamedTuple):
    x: float
    kind: int
    offsets: dict[int, int]  # for each phrase by its position, the characters that stand before the anchor


def find_anchors(phrases: Sequence[Phrase], keep_left: Container[int] = ()) -> list[Anchor]:
    """Anchors that together hold each phrase once, the most popular first.

    The phrases at the positions in `keep_left` start at a margin, and are aligned by nothing else.
    """
    figures = {n for n, phrase in enumerate(phrases) if is_value(phrase.text)}
    edges: list[list[_Edge]] = [[], [], [], []]  # by kind
    for n, phrase in enumerate(phrases):
        edges[LEFT].append((phrase.x0, n, 0))
        # A leader ends at the column's edge however long its label is.
        if n not in keep_left and not ends_in_leader(phrase.text):
            width = display_width(phrase.text)
            edges[RIGHT].append((phrase.x1, n, width))
            edges[CENTRE].append(((phrase.x0 + phrase.x1) / 2, n, (width + 1) // 2))
            if n in figures:
                edges[POINT] += _point(phrase, n)
                if phrase.text[-1] == ")":
                    edges[RIGHT].append((phrase.x1 - BRACKET_WIDTH * phrase.size, n, width - 1))

    def rank(anchor: Anchor) -> tuple[int, int]:
        numeric = 2 * len(figures.intersection(anchor.offsets)) > len(anchor.offsets)
        return -len(anchor.offsets), (_FOR_FIGURES if numeric else _FOR_TEXT).index(anchor.kind)

    shared = [anchor for kind, some in enumerate(edges) for anchor in _clusters(some, kind, phrases)]
    anchors, free = [], set(range(len(phrases)))
    for anchor in sorted(shared, key=rank):
        offsets = {n: offset for n, offset in anchor.offsets.items() if n in free}
        if len(offsets) > 1:
            anchors.append(Anchor(anchor.x, anchor.kind, offsets))
            free.difference_update(offsets)
    return anchors + [Anchor(phrases[n].x0, LEFT, {n: 0}) for n in sorted(free)]


def _clusters(edges: list[_Edge], kind: int, phrases: Sequence[Phrase]) -> Iterator[Anchor]:
    # The centres of right-aligned figures are only half a digit apart, and must not chain together.
    tolerance, spread = (SAME_CENTRE, 1) if kind == CENTRE else (SAME_EDGE, 2)
    offsets: dict[int, int] = {}
    first = latest = 0.0
    for x, number, offset in sorted(edges):
        slack = tolerance * phrases[number].size
        if offsets and (x - latest > slack or x - first > spread * slack):
            if len(offsets) > 1:
                yield Anchor((first + latest) / 2, kind, offsets)
            offsets = {}
        first = first if offsets else x
        offsets[number], latest = offset, x
    if len(offsets) > 1:
        yield Anchor((first + latest) / 2, kind, offsets)


def _point(phrase: Phrase, position: int) -> list[_Edge]:
    """Where a figure's decimal point is or would be, if it can have one."""
    word = phrase.words[0] if len(phrase.words[0].text) > 1 else phrase.words[-1]
    if (whole := whole_part(word.text)) is None:
        return []
    share = _ink(whole, word.pitch) / _ink(word.text, word.pitch)
    return [(word.x0 + share * (word.x1 - word.x0), position, phrase.text.find(word.text) + len(whole))]


def _ink(text: str, pitch: float) -> float:
    """The width of a figure, in digits."""
    return len(text) if pitch else sum(map(_SIGN_WIDTHS.get, text, repeat(1)))
