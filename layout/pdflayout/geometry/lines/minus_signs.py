"""Find the minus signs that a spreadsheet's accounting format sets apart from their figures.

    Rent     -     693.37       The sign is at the left edge of its cell, and spaces fill the room.
    Fees            72.63       A positive figure ends at the same edge.
    Grants              -       This dash stands for nil.

The dash of a range such as "5 -  9" starts no text of its own. If a typist has put one between each label and
its value, no figure in the column lacks one, but for the total at its foot.
"""

import numpy as np

from pdflayout.base.arrays import count_between, in_ranges, run_lengths, where
from pdflayout.base.content import Floats, Glyphs, Indices, Mask
from pdflayout.base.measures import FLUSH, SPACE_WIDTH, WIDEST_SPACE
from pdflayout.geometry.lines.ink import SPACE, SPACE_REACH, Ink
from pdflayout.geometry.lines.placing import DIGITS

MIN_PADDING = 2  # spaces; a single one follows any dash


def after_padded_minuses(ink: Ink, glyphs: Glyphs, gap: Floats, starts: Mask) -> Indices:
    """The first glyph of each figure whose sign stands apart. `gap` is the room before each, in ems."""
    dashes = _before_figures(ink, glyphs, gap, starts)
    padded = [at for at in dashes.tolist() if _is_padded(ink, glyphs, at)]
    if not padded:
        return np.empty(0, np.intp)
    first = where(starts)
    last = first + run_lengths(first, len(starts)) - 1
    # The format also draws a space after every figure, where a bracket could stand.
    is_figure = in_ranges(ink.code[first], DIGITS) & in_ranges(ink.code[last], DIGITS) & ink.spaced[last]
    figures = first.searchsorted(dashes + 1)
    dashes, ends = dashes[is_figure[figures]], last[figures[is_figure[figures]]]
    is_padded, em = np.isin(dashes, padded), ink.size[dashes]
    columns = np.sort(ink.x1[ends[is_padded]])
    in_columns = where(is_figure & (count_between(columns, ink.x1[last], FLUSH * ink.size[last]) > 0))
    if (ink.code[first[in_columns[:-1]] - 1] == ord("-")).all():
        return np.empty(0, np.intp)
    # A figure that nearly fills its cell leaves no room for padding, so the others of its column decide.
    is_at_edge = count_between(np.sort(ink.x0[padded]), ink.x0[dashes], WIDEST_SPACE * em) > 0
    after: Indices = dashes[is_at_edge & (count_between(columns, ink.x1[ends], FLUSH * em) > 0)] + 1
    return after


def _before_figures(ink: Ink, glyphs: Glyphs, gap: Floats, starts: Mask) -> Indices:
    """The dashes that start a run of text, are words by themselves, and have a digit after them."""
    dashes = where(ink.code[:-1] == ord("-"))
    dashes = dashes[starts[dashes + 1] & (gap[dashes] > SPACE_WIDTH)]
    if not len(dashes) or glyphs.run is None:
        return np.empty(0, np.intp)
    source = ink.source[dashes]
    starts_run = glyphs.run[source] != glyphs.run[source - 1]
    kept: Indices = dashes[
        starts_run & in_ranges(ink.code[dashes + 1], DIGITS) & np.isfinite(gap[dashes + 1])
    ]
    return kept


def _is_padded(ink: Ink, glyphs: Glyphs, dash: int) -> bool:
    """Whether drawn spaces fill the gap after a dash, and none fill the one before it as a typist's would."""
    source = end = int(ink.source[dash])
    while end + 1 < len(glyphs) and glyphs.code[end + 1] == SPACE:
        end += 1
    is_filled = ink.x0[dash + 1] - glyphs.x[end] - glyphs.advance[end] < SPACE_REACH * ink.size[dash]
    is_typed = source >= MIN_PADDING and (glyphs.code[source - MIN_PADDING : source] == SPACE).all()
    return bool(end - source >= MIN_PADDING and is_filled and not is_typed)
