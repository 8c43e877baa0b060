"""Cut a page's strings into character codes, and look up what each means."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdflayout.base import limits
from pdflayout.base.arrays import steps, where
from pdflayout.base.content import Indices
from pdflayout.decode.fonts import PdfFont, Symbol
from pdflayout.decode.operands import Pieces


class Codes(NamedTuple):
    """The glyphs of a page, each as a position in `symbols`, and how many each string has."""

    symbols: list[Symbol]
    symbol: Indices
    per_string: Indices


def read_codes(pieces: Pieces, fonts: Sequence[PdfFont], font_of_piece: Indices) -> Codes:
    """Cut the strings into codes, and look up each distinct code of each font once."""
    limits.GLYPHS.check(len(pieces.data) // 4)  # a code has at most four bytes
    data = np.frombuffer(pieces.data, np.uint8)
    font_of_byte = font_of_piece.repeat(pieces.length)
    if all(font.code_length == 1 for font in fonts):
        keys = font_of_byte << 8 | data
        present = np.zeros(len(fonts) << 8, bool)
        present[keys] = True
        distinct = where(present)
        positions = np.empty(len(present), np.intp)
        positions[distinct] = np.arange(len(distinct))
        symbols = [fonts[key >> 8][key & 255] for key in distinct.tolist()]
        return Codes(symbols, positions[keys], pieces.length)
    starts, codes = _multi_byte_codes(pieces, fonts, font_of_piece, data)
    distinct, symbol = np.unique(font_of_byte[starts].astype(np.int64) << 32 | codes, return_inverse=True)
    symbols = [fonts[key >> 32][key & 0xFFFFFFFF] for key in distinct.tolist()]
    ends = starts.searchsorted(pieces.length.cumsum())
    return Codes(symbols, symbol, steps(ends, 0))


def _multi_byte_codes(
    pieces: Pieces, fonts: Sequence[PdfFont], font_of_piece: Indices, data: NDArray[np.uint8]
) -> tuple[Indices, NDArray[np.int64]]:
    """Where each code starts, and its value. Bytes that a string has left over are dropped."""
    piece_end = pieces.length.cumsum()
    piece_start = piece_end - pieces.length
    fixed = np.array([font.code_length for font in fonts])[font_of_piece]
    length = fixed.repeat(pieces.length)  # of the code that starts at each byte, or 0
    position = np.arange(len(data))
    length[(length == 2) & ((position - piece_start.repeat(pieces.length)) & 1 == 1)] = 0
    for piece in where((fixed == 0) & (pieces.length > 0)).tolist():
        at, end = int(piece_start[piece]), int(piece_end[piece])
        for size in fonts[font_of_piece[piece]].code_lengths(pieces.data[at:end]):
            length[at] = size
            at += size
    starts = where((length > 0) & (position + length <= piece_end.repeat(pieces.length)))
    length = length[starts]
    codes = data[starts].astype(np.int64)
    for extra in range(1, int(length.max(initial=0))):
        longer = length > extra
        codes[longer] = codes[longer] << 8 | data[starts[longer] + extra]
    return starts, codes
