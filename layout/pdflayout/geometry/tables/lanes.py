"""Gather the phrases among which a framed table is sought: those in line with its frame, above and below.

Rules or shading may cover only some of a table's columns, so a frame also has lanes that take in the labels
at its left and the figures at its right.
"""

from collections.abc import Iterator, Sequence
from itertools import compress, product

import numpy as np

from pdflayout.base.arrays import count_between
from pdflayout.base.content import Floats, Mask
from pdflayout.base.evidence import MOSTLY
from pdflayout.base.measures import FLUSH, LEVEL
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.model import Phrase
from pdflayout.geometry.tables.frames import Frame, places_of
from pdflayout.text.numbers import is_value

STICKS_OUT = 2.0  # ems; a line that passes a lane's side by more ends the lane
MIN_PHRASES = 2  # a frame with fewer gets no lane


def find_lanes(phrases: Sequence[Phrase], frames: Sequence[Frame], em: float) -> Iterator[list[Phrase]]:
    """The phrases of each lane. A lane that several frames share, one above the other, is yielded once."""
    x0, x1, y = edges = places_of(phrases)
    seen = set()
    for frame in frames:
        left, top, right, bottom = frame.box
        level = (y > top) & (y < bottom)
        inside = level & (x0 + x1 > 2 * left) & (x0 + x1 < 2 * right)
        if np.count_nonzero(inside) < MIN_PHRASES:
            continue
        # If the frame takes in the long labels of a column, the short ones go with them.
        flush = level & (np.abs(x0 - x0[inside].min()) < FLUSH * em)
        inside |= flush & (np.count_nonzero(flush & inside) >= MIN_PHRASES)
        lefts = _labels_beside(phrases, edges, inside, level & ~inside & (x0 + x1 <= 2 * left), em)
        rights = _figures_beside(phrases, edges, inside, level & (x0 + x1 >= 2 * right), em)
        for labels, figures in product(lefts, rights):
            members = _with_lines_in_line(frame, labels | figures, edges, em)
            if (key := members.tobytes()) not in seen:
                seen.add(key)
                yield list(compress(phrases, members.tolist()))


def _labels_beside(
    phrases: Sequence[Phrase], edges: Floats, inside: Mask, beside: Mask, em: float
) -> Iterator[Mask]:
    """`inside` with each choice of labels at its left: none, the nearest column of `beside`, and all of it.

    A choice is skipped unless half its phrases are level with the frame's, and under half are running text.
    """
    yield inside
    if not np.count_nonzero(beside):
        return
    x0, x1, y = edges
    nearest = beside & (x1 > x0[beside].max())
    for labels in (beside & (x1 > x0[nearest].min()), beside):
        level = np.count_nonzero(count_between(np.sort(y[inside]), y[labels], LEVEL * em))
        running = sum(phrase.text[0].islower() and is_prose(phrase) for phrase in compress(phrases, labels))
        if 2 * level >= np.count_nonzero(labels) > 2 * running:
            yield inside | labels


def _figures_beside(
    phrases: Sequence[Phrase], edges: Floats, inside: Mask, beside: Mask, em: float
) -> Iterator[Mask]:
    """`inside` by itself, and with `beside` if that is mostly figures on the frame's lines."""
    yield inside
    if count := np.count_nonzero(beside):
        level = int(np.count_nonzero(count_between(np.sort(edges[2, inside]), edges[2, beside], LEVEL * em)))
        if min(level, sum(is_value(phrase.text) for phrase in compress(phrases, beside))) > MOSTLY * count:
            yield inside | beside


def _with_lines_in_line(frame: Frame, core: Mask, edges: Floats, em: float) -> Mask:
    """The `core` phrases, and those above and below the frame up to the first that sticks out at a side."""
    x0, x1, y = edges
    left, right = min(frame.box[0], x0[core].min()), max(frame.box[2], x0[core].max() + em)
    in_line = (x1 > left) & (x0 < right) & ((y <= frame.box[1]) | (y >= frame.box[3]))
    stops = y[in_line & ((x0 < left - STICKS_OUT * em) | (x1 > right + STICKS_OUT * em))]
    top = stops[stops <= frame.box[1]].max(initial=-np.inf) + em / 2
    bottom = stops[stops >= frame.box[3]].min(initial=np.inf) - em / 2
    members: Mask = core | (in_line & (y > top) & (y < bottom))
    return members
