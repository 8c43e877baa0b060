"""The visible glyphs of one direction, in the form that the stages from lines to words pass along."""

import codecs
import unicodedata
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdflayout.base.arrays import greatest, least, where
from pdflayout.base.content import DRAWN_SIGNS, Floats, Glyphs, Indices, Mask

SPACE = 0x20
SUPERSCRIPT = -2  # This is the shift of a glyph that is smaller than its text and well above the baseline.
SPACE_REACH = 0.6  # A drawn space belongs to a glyph that ends within so many ems, given letter spacing.
FIRST_MARK = 0x300  # No combining mark has a lower code point.


class Ink(NamedTuple):
    """Parallel arrays with an entry for each glyph that is not a space."""

    code: NDArray[np.uint32]
    x0: Floats
    x1: Floats
    y: Floats
    size: Floats
    source: Indices  # its place among the direction's glyphs, which is draw order
    spaced: Mask  # a drawn space follows it
    line: Indices  # the number of its printed line, counted from the top
    shift: NDArray[np.int8]  # 1 if it is lowered and -1 if raised, or SUPERSCRIPT
    place: Floats  # what a line is sorted by: x0, or one x for glyphs that must stay together
    line_length: float  # a single number, larger than the width of any line

    def take(self, which: Mask | Indices) -> "Ink":
        at = where(which) if which.dtype == bool else which
        return Ink._make([array.take(at) for array in self[:-1]] + [self.line_length])

    def position(self, line: Indices, x: Floats) -> Floats:
        """One number that sorts by line and then by x."""
        position: Floats = line * self.line_length + x
        return position

    def in_line_order(self) -> "Ink":
        return self.take(self.position(self.line, self.place).argsort(kind="stable"))


def visible_ink(glyphs: Glyphs) -> Ink:
    """The glyphs without their spaces, which survive as a flag on the glyph before."""
    blank = glyphs.code == SPACE
    x0, x1, y, size = glyphs.x, glyphs.x + glyphs.advance, glyphs.y, glyphs.size
    spaced = np.zeros(len(glyphs), dtype=bool)
    if len(before := where(blank[1:])):
        reach, start = SPACE_REACH * size[before], x0[before + 1]
        is_level = np.abs(y[before + 1] - y[before]) < reach
        spaced[before] = (start > x0[before]) & (start - x1[before] < reach) & is_level
    if DRAWN_SIGNS in glyphs.fonts[-1:]:  # A drawn sign replaces a glyph in its place, such as an empty box.
        blank[:-1] |= (glyphs.font[1:] == len(glyphs.fonts) - 1) & (x0[1:] == x0[:-1]) & (y[1:] == y[:-1])
    kept = where(~blank)
    code, spaced = glyphs.code.take(kept), spaced.take(kept)
    x0, x1, y, size = x0.take(kept), x1.take(kept), y.take(kept), size.take(kept)
    line_length = 4 * max(-least(x0), greatest(x1), greatest(size)) if len(kept) else 0.0
    return Ink(code, x0, x1, y, size, kept, spaced, kept, np.zeros(len(kept), np.int8), x0, line_length)


def among(characters: str) -> Callable[[Any], Mask]:
    """A test of which code points in an array are among these characters."""
    table = np.zeros(ord(max(characters)) + 2, bool)  # Higher codes are clipped to the last entry.
    table[list(map(ord, characters))] = True
    return partial(table.take, mode="clip")


are_digits = among("0123456789")


def are_marks(codes: NDArray[np.uint32]) -> Mask:
    """Which code points are combining marks."""
    marks = codes >= FIRST_MARK
    high = where(marks)
    marks[high] = list(map(_is_mark, codes[high].tolist()))
    return marks


@cache
def _is_mark(code: int) -> bool:
    return unicodedata.category(chr(code)) in ("Mn", "Me")


def text_of(codes: NDArray[np.uint32]) -> str:
    return codecs.utf_32_le_decode(codes.astype("<u4", copy=False).tobytes(), "replace", True)[0]
