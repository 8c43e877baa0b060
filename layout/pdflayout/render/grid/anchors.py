"""Find the edges that phrases share. Every alignment is only an offset from such an anchor."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pdflayout.geometry.model import Phrase
from pdflayout.text.leaders import ends_in_leader
from pdflayout.text.numbers import is_value, whole_part
from pdflayout.text.widths import display_width

# In ems.
SAME_EDGE = 0.16  # rounding, and the side bearings of different fonts
SAME_CENTRE = 0.2  # a trailing space shifts a centred cell by half its width
BRACKET_WIDTH = 0.33  # by which that of a negative figure hangs out of its column

LEFT, RIGHT, POINT, CENTRE = range(4)
_FOR_TEXT = (LEFT, RIGHT, POINT, CENTRE)  # the order of preference among equally popular anchors
_FOR_FIGURES = (RIGHT, POINT, LEFT, CENTRE)


class Anchor(NamedTuple):
    x: float
    kind: int
    offsets: dict[int, int]  # for each phrase by its position, the characters that stand before the anchor


def find_anchors(phrases: Sequence[Phrase], keep_left: Iterable[int] = ()) -> list[Anchor]:
    """Anchors that together hold each phrase once, the most popular first.

    The phrases at the positions in `keep_left` start at a margin, and are aligned by nothing else.
    """
    figures = [is_value(phrase.text) for phrase in phrases]
    # A leader ends at the column's edge however long its label is.
    keep_left = {*keep_left, *(n for n, phrase in enumerate(phrases) if ends_in_leader(phrase.text))}
    others = [(n, p, display_width(p.text)) for n, p in enumerate(phrases) if n not in keep_left]
    edges = {
        LEFT: [(phrase.x0, n, 0) for n, phrase in enumerate(phrases)],
        RIGHT: [(phrase.x1, n, width) for n, phrase, width in others]
        + [
            (p.x1 - BRACKET_WIDTH * p.size, n, width - 1)
            for n, p, width in others
            if figures[n] and p.text[-1] == ")"
        ],
        POINT: [(x, n, offset) for n, phrase, _ in others if figures[n] for x, offset in _point(phrase)],
        CENTRE: [((phrase.x0 + phrase.x1) / 2, n, (width + 1) // 2) for n, phrase, width in others],
    }

    def rank(anchor: Anchor) -> tuple[int, int]:
        numeric = 2 * sum(figures[n] for n in anchor.offsets) > len(anchor.offsets)
        return -len(anchor.offsets), (_FOR_FIGURES if numeric else _FOR_TEXT).index(anchor.kind)

    anchors, free = [], set(range(len(phrases)))
    for anchor in sorted(
        (anchor for kind in edges for anchor in _clusters(edges[kind], kind, phrases)), key=rank
    ):
        offsets = {n: offset for n, offset in anchor.offsets.items() if n in free}
        if len(offsets) > 1:
            anchors.append(anchor._replace(offsets=offsets))
            free.difference_update(offsets)
    return anchors + [Anchor(phrases[n].x0, LEFT, {n: 0}) for n in sorted(free)]


def _clusters(edges: list[tuple[float, int, int]], kind: int, phrases: Sequence[Phrase]) -> Iterator[Anchor]:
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


def _point(phrase: Phrase) -> Iterator[tuple[float, int]]:
    """Where a figure's decimal point is or would be, and how many characters precede it."""
    word = phrase.words[0] if len(phrase.words[0].text) > 1 else phrase.words[-1]
    if (whole := whole_part(word.text)) is not None:
        share = _ink(whole, word.pitch) / _ink(word.text, word.pitch)
        yield word.x0 + share * (word.x1 - word.x0), phrase.text.find(word.text) + len(whole)


def _ink(text: str, pitch: float) -> float:
    """The width of a figure in digits, which in nearly every font are all alike."""
    if pitch:
        return len(text)
    return sum(
        0.5 if char in ".," else 0.62 if char in "()-*!" else 1.62 if char == "%" else 1 for char in text
    )
