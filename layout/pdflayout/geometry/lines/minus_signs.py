"""Find the minus signs that a spreadsheet's accounting format sets apart from their figures.

    Rent     -     693.37       The sign is at the left edge of its cell, and spaces fill the room.
    Fees            72.63       A positive figure ends at the same edge.
    Grants              -       This dash stands for nil.

The file shows the sign and its spaces as one run of text, which starts with the sign. The dash of a range
such as "5 -  9" is inside a run, and a dash that fills a cell of its own is a run without those spaces.
"""

import numpy as np

from pdflayout.base.arrays import count_between, run_lengths, where
from pdflayout.base.content import Floats, Glyphs, Indices, Mask
from pdflayout.base.measures import FLUSH, NARROWEST_SPACE, SPACE_WIDTH, WIDEST_SPACE
from pdflayout.geometry.lines.ink import SPACE, SPACE_REACH, Ink, are_digits, text_of
from pdflayout.text.amounts import may_precede_figure

MIN_PADDING = 4  # So many spaces after a dash are padding. A typist may put up to three.


def after_padded_minuses(ink: Ink, glyphs: Glyphs, gap: Floats, starts: Mask, pitches: Floats) -> list[int]:
    """The first glyph of each figure whose sign stands apart.

    For each glyph, `gap` is the room before it in ems, and `starts` says whether it starts a word.
    """
    dashes = where(ink.code[:-1] == ord("-"))
    dashes = dashes[gap[dashes] > SPACE_WIDTH]
    if glyphs.run is None or not len(dashes):
        return []
    dashes = dashes[starts[dashes + 1] & _start_figures(ink, glyphs.run, gap, dashes)]
    dashes = dashes[pitches[glyphs.font[ink.source[dashes]]] == 0]  # A typewriter pads every column.
    padded = [at for at in dashes.tolist() if _is_padded(ink, glyphs, glyphs.run, at)]
    if not padded:
        return []
    first = where(starts)
    last = first + run_lengths(first, len(starts)) - 1
    is_figure = are_digits(ink.code[first]) & are_digits(ink.code[last])
    first, last = first[is_figure], last[is_figure]
    amounts = [at for at in where(np.isin(first - 1, dashes)) if _ends_cell(ink, gap, int(last[at]))]
    dashes, ends = first[amounts] - 1, last[amounts]
    padded_ends = ends[np.isin(dashes, padded)]
    if not len(padded_ends) or _are_typed_list(ink, first, last, padded_ends):
        return []
    # An unpadded dash counts if it and its figure line up with padded ones, as a long figure leaves no room.
    starts_alike = count_between(np.sort(ink.x0[padded]), ink.x0[dashes], WIDEST_SPACE * ink.size[dashes]) > 0
    return list(dashes[starts_alike & _end_like(ink, ends, padded_ends)] + 1)


def _ends_cell(ink: Ink, gap: Floats, last: int) -> bool:
    """Whether a drawn space follows a figure, as the format has it, and then no word but a currency."""
    if not ink.spaced[last]:
        return False
    if last + 1 == len(gap) or gap[last + 1] > WIDEST_SPACE:
        return True
    stop = next((at for at in range(last + 2, len(gap)) if gap[at] > NARROWEST_SPACE), len(gap))
    word = text_of(ink.code[last + 1 : stop])
    return may_precede_figure(word) or not word[0].isalnum()


def _end_like(ink: Ink, ends: Indices, others: Indices) -> Mask:
    return count_between(np.sort(ink.x1[others]), ink.x1[ends], FLUSH * ink.size[ends]) > 0


def _are_typed_list(ink: Ink, first: Indices, last: Indices, ends: Indices) -> bool:
    """Whether they are lines such as "Rent  -  500": each has one figure, and only a last total has no dash.

    `first` and `last` are the glyphs at both ends of every figure, and `ends` are those of the dashed ones.
    """
    above_total = first[_end_like(ink, last, ends)][:-1]
    all_have_dashes = (ink.code[above_total - 1] == ord("-")).all()
    return bool(all_have_dashes and np.bincount(ink.line[last])[ink.line[ends]].max() == 1)


def _start_figures(ink: Ink, runs: Indices, gap: Floats, dashes: Indices) -> Mask:
    """Which dashes start a run of text and stand before a digit. One that starts a line may be a bullet."""
    source = ink.source[dashes]
    is_inside = (ink.line[dashes - 1] == ink.line[dashes]) & (dashes > 0) & np.isfinite(gap[dashes + 1])
    opens: Mask = is_inside & (runs[source] != runs[source - 1]) & are_digits(ink.code[dashes + 1])
    return opens


def _is_padded(ink: Ink, glyphs: Glyphs, runs: Indices, dash: int) -> bool:
    """Whether the dash's own run goes on with spaces up to the next glyph."""
    source = end = int(ink.source[dash])
    while end + 1 < len(runs) and (glyphs.code[end + 1], runs[end + 1]) == (SPACE, runs[source]):
        end += 1
    is_filled = ink.x0[dash + 1] - glyphs.x[end] - glyphs.advance[end] < SPACE_REACH * ink.size[dash]
    return bool(end - source >= MIN_PADDING and is_filled)
