"""Find the minus signs that a spreadsheet's accounting format sets apart from their figures.

    Rent     -     693.37       The sign is at the left edge of its cell, and spaces fill the room.
    Fees            72.63       A positive figure ends at the same edge.
    Grants              -       This dash stands for nil.

A dash between two columns, or between a label and its value, has no such spaces or no such positive figure.
"""

import numpy as np

from pdflayout.base.arrays import count_between, run_lengths, where
from pdflayout.base.content import Floats, Glyphs, Indices, Mask
from pdflayout.base.measures import FLUSH, WIDEST_SPACE, WORD_SPACE
from pdflayout.geometry.lines.ink import SPACE, SPACE_REACH, Ink

MIN_PADDING = 2  # spaces; a single one follows any dash


def after_padded_minuses(ink: Ink, glyphs: Glyphs, gap: Floats, starts: Mask, pitches: Floats) -> Indices:
    """The first glyph of each figure whose sign stands apart. `gap` is the room before each, in ems."""
    dashes = where((ink.code[:-1] == ord("-")) & starts[:-1] & starts[1:])
    dashes = dashes[_are_digits(ink, dashes + 1) & np.isfinite(gap[dashes + 1])]
    # A typewriter pads every column with spaces.
    dashes = dashes[pitches[glyphs.font[ink.source[dashes]]] == 0]
    padded = [at for at in dashes[gap[dashes + 1] > WORD_SPACE].tolist() if _is_padded(ink, glyphs, at)]
    if not padded:
        return np.empty(0, np.intp)
    first = where(starts)
    last = first + run_lengths(first, len(starts)) - 1
    is_figure = _are_digits(ink, first) & (_are_digits(ink, last) | (ink.code[last] == ord("%")))
    is_positive = is_figure & ~np.isin(first - 1, dashes)
    slack, figures = FLUSH * ink.size[dashes], first.searchsorted(dashes + 1)
    ends = ink.x1[last[figures]]
    is_sign = is_figure[figures] & (count_between(np.sort(ink.x1[last[is_positive]]), ends, slack) > 0)
    # A figure that nearly fills its cell leaves no room for padding, so the others of its column decide.
    is_in_column = count_between(np.sort(ends[np.isin(dashes, padded)]), ends, slack) > 0
    is_at_edge = count_between(np.sort(ink.x0[padded]), ink.x0[dashes], WIDEST_SPACE * ink.size[dashes]) > 0
    signs: Indices = dashes[is_sign & is_in_column & is_at_edge]
    return signs + 1


def _are_digits(ink: Ink, at: Indices) -> Mask:
    digits: Mask = (ink.code[at] >= ord("0")) & (ink.code[at] <= ord("9"))
    return digits


def _is_padded(ink: Ink, glyphs: Glyphs, dash: int) -> bool:
    """Whether drawn spaces fill the gap after a dash, and none fill the one before it as a typist's would."""
    source = end = int(ink.source[dash])
    while end + 1 < len(glyphs) and glyphs.code[end + 1] == SPACE:
        end += 1
    is_filled = ink.x0[dash + 1] - glyphs.x[end] - glyphs.advance[end] < SPACE_REACH * ink.size[dash]
    is_typed = source >= MIN_PADDING and (glyphs.code[source - MIN_PADDING : source] == SPACE).all()
    return bool(end - source >= MIN_PADDING and is_filled and not is_typed)
