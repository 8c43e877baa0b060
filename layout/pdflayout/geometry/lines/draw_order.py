"""Lines of text in the order in which the file draws its characters, with no analysis of the page.

Each character is compared only with the one drawn before it, along that one's own direction:

    drawn:   Total¹        12.50        written:   Total1 12.50
             Paid          10.00                   Paid 10.00
"""

import numpy as np

from pdflayout.base.arrays import in_ranges, inserted_before, where
from pdflayout.base.content import DRAWN_SIGNS, Floats, Glyphs, Mask
from pdflayout.geometry.lines.ink import text_of
from pdflayout.text.scripts import IDEOGRAPHIC, RIGHT_TO_LEFT
from pdflayout.text.spelling import Spelling, respell

# A wider gap is a space, in ems. Kerning stays under 0.1, and the tightest justified spaces are near 0.15.
RAW_WORD_GAP = 0.12
# Between characters of scripts that are written without spaces, justification opens gaps up to this, in ems.
UNSPACED_WORD_GAP = 0.5
# A larger move off the baseline starts a line, in ems. Superscripts rise less, and lines are further apart.
NEW_LINE_STEP = 0.6
# A longer move backwards is a space, in ems. An accent goes back over one letter, which is narrower.
BACK_STEP = 1.1
# A larger change of direction starts a line, in degrees. Text on a curve turns by less at each letter.
LINE_TURN = 30

_SPACE, _NEWLINE = 0x20, 0x0A


def text_as_drawn(glyphs: Glyphs, spelling: Spelling) -> str:
    """Lines of words with single spaces. No line is empty, and none starts or ends with a space."""
    if DRAWN_SIGNS in glyphs.fonts:  # The file does not hold these as text.
        glyphs = glyphs.take(glyphs.font != glyphs.fonts.index(DRAWN_SIGNS))
    positions = where(glyphs.code != _SPACE)
    if not len(positions):
        return ""
    inked = glyphs if len(positions) == len(glyphs) else glyphs.take(positions)
    spaces, newlines = _breaks(inked, after_space=positions[1:] - positions[:-1] > 1)
    after = where(spaces | newlines)
    code = inserted_before(inked.code, after + 1, np.where(newlines.take(after), _NEWLINE, _SPACE))
    return respell(text_of(code), spelling) + "\n"


def _breaks(glyphs: Glyphs, after_space: Mask) -> tuple[Mask, Mask]:
    """For each glyph but the last, whether a space follows it, and whether a new line does."""
    em = np.maximum(glyphs.size[:-1], glyphs.size[1:])
    along, across = _steps(glyphs)
    newlines = np.abs(across) > NEW_LINE_STEP * em
    gap = _gaps(glyphs.advance, along, em)
    widest: Floats | float = RAW_WORD_GAP
    rare = glyphs.code[glyphs.code >= RIGHT_TO_LEFT[0]]
    if np.count_nonzero(in_ranges(rare, RIGHT_TO_LEFT)):
        # Right-to-left text may be drawn in reading order: each letter then ends where the last one starts.
        backward_gap = (-along - glyphs.advance[1:]) / em
        leftwards = in_ranges(glyphs.code, RIGHT_TO_LEFT)
        gap = np.where((leftwards[:-1] | leftwards[1:]) & (backward_gap > -RAW_WORD_GAP), backward_gap, gap)
    if np.count_nonzero(in_ranges(rare, IDEOGRAPHIC)):
        unspaced = in_ranges(glyphs.code, IDEOGRAPHIC)
        widest = np.where(unspaced[:-1] & unspaced[1:], UNSPACED_WORD_GAP, RAW_WORD_GAP)
    return after_space | (gap > widest) | (gap < -BACK_STEP), newlines


def _steps(glyphs: Glyphs) -> tuple[Floats, Floats]:
    """The step from each glyph to the next, along its line and across it. It is infinite at a sharp turn."""
    dx, dy = glyphs.x[1:] - glyphs.x[:-1], glyphs.y[1:] - glyphs.y[:-1]
    if not np.count_nonzero(glyphs.angle != 0):
        return dx, dy
    turn = np.radians(glyphs.angle[:-1])
    cos, sin = np.cos(turn), np.sin(turn)
    turned = np.abs((np.diff(glyphs.angle) + 180) % 360 - 180) > LINE_TURN
    return dx * cos + dy * sin, np.where(turned, np.inf, dy * cos - dx * sin)


def _gaps(advance: Floats, along: Floats, em: Floats) -> Floats:
    """The white after each glyph but the last, in ems, given the steps `along` the line between their starts.

    An accent is narrower than its letter, so the white beside such a pair is measured from the wider one.
    """
    gap: Floats = (along - advance[:-1]) / em
    stacked = where((gap < -RAW_WORD_GAP) & (gap > -BACK_STEP))
    if not len(stacked):
        return gap
    past_next = (along[:-1] + along[1:] - advance[:-2]) / em[1:]
    before, after = stacked[stacked > 0] - 1, stacked[stacked + 1 < len(gap)] + 1
    gap[before] = np.minimum(gap[before], past_next[before])
    gap[after] = np.minimum(gap[after], past_next[after - 1])
    return gap
