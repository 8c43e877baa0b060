"""Tell a space from the gap between two texts that only stand side by side, by how the file makes each.

A spreadsheet aligns a figure to the right and a word to the left, so "43" and "man" in two cells look just
like "43 man". But a page makes nearly all its spaces in one way, and it does not make that gap so.
"""

import numpy as np

from pdflayout.base.arrays import count_between, in_ranges, where
from pdflayout.base.content import Floats, Glyphs, Indices, Mask
from pdflayout.base.evidence import ALMOST_ALL, BEYOND_CHANCE
from pdflayout.base.measures import KERNING, WIDEST_SPACE, WIDTH_ROUNDING, WORD_SPACE
from pdflayout.geometry.lines.ink import SPACE, Ink, are_digits

# The ways to make a gap: a space is drawn, the pen skips within a run of text, or a new run starts.
DRAWN, SKIPPED, NEW_RUN = range(3)

# The alphabets lie below U+2000. Higher codes are clipped to that one, which is no letter.
_LETTER = in_ranges(np.arange(0x2001), (0x41, 0x5B, 0x61, 0x7B, 0xC0, 0x2000))


def placed_apart(ink: Ink, glyphs: Glyphs, start: Indices, gap: Floats, pitch: Floats) -> Mask:
    """Which words follow a gap that is not made as spaces are. `gap` and `pitch` are by word, in ems."""
    last = start - 1
    before, after, end = ink.source[last], ink.source[start], ink.code[last]
    is_new_run = False if glyphs.run is None else glyphs.run[before] != glyphs.run[after]
    is_narrow = gap <= np.maximum(WIDEST_SPACE, pitch + KERNING)
    # A drawn space between a figure and a distant new run is ignored. Spreadsheets pad amounts with one.
    is_padding = is_new_run & ~is_narrow & are_digits(end)
    way = np.where(ink.spaced[last] & ~is_padding, DRAWN, np.where(is_new_run, NEW_RUN, SKIPPED))
    # Where the font changes, only a wide gap counts, since every such change starts a run.
    in_one_font = (glyphs.font[before] == glyphs.font[after]) & (glyphs.size[before] == glyphs.size[after])
    between_letters = _LETTER.take(end, mode="clip") & _LETTER.take(ink.code[start], mode="clip")
    is_usual = _usual_ways(way[in_one_font & between_letters & is_narrow])
    apart: Mask = ~is_usual[way] & (in_one_font | (gap > WORD_SPACE))
    if len(narrow := where(apart & is_narrow)):
        apart[narrow] = ~_are_as_wide_as_a_space(gap[narrow], glyphs)
    return apart


def _usual_ways(of_spaces: Indices) -> Mask:
    """For each way, whether the page makes spaces in it, going by the narrow gaps between its letters."""
    counts = np.bincount(of_spaces, minlength=3)
    is_usual: Mask = counts >= max((1 - ALMOST_ALL) * len(of_spaces), BEYOND_CHANCE)
    # On a page with too few spaces to tell, only a new run is a sign of another cell.
    is_usual[SKIPPED] |= not is_usual[DRAWN]
    is_usual[DRAWN] = True
    return is_usual


def _are_as_wide_as_a_space(gaps: Floats, glyphs: Glyphs) -> Mask:
    """Which gaps have just the width of a drawn space. A template may leave such room between fields."""
    spaces = where(glyphs.code == SPACE)
    widths = np.sort(glyphs.advance[spaces] / glyphs.size[spaces])
    return count_between(widths, gaps, WIDTH_ROUNDING) > 0
