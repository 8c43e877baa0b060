"""Cut a page's strings into character codes, and look up what each means."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdflayout.base import limits
from pdflayout.base.arrays import steps, where
from pdflayout.base.content import Indices, Mask
from pdflayout.decode.fonts import PdfFont, Symbol
from pdflayout.decode.operands import ShownStrings
from pdflayout.decode.shapes.suspects import FEW_GLYPHS, UNREAD, affordable, is_suspect
from pdflayout.text.cleaning import UNKNOWN


class Codes(NamedTuple):
    """The glyphs of a page, each as the number of its symbol, and how many each string has."""

    used: list[dict[int, Symbol]]  # for each font, its symbols by code. They are numbered in this order.
    symbol: Indices
    per_string: Indices
    by_shape: list[int]  # the symbols whose text was read from their shapes


def read_codes(
    pieces: ShownStrings,
    fonts: Sequence[PdfFont],
    font_of_piece: Indices,
    mirrored: Mask,
    warnings: list[str],
) -> Codes:
    """Cut the strings into codes, and look up each distinct code of each font once.

    `mirrored` says which fonts the page turns upside down.
    """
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
        used, by_shape = _symbols(fonts, mirrored, distinct >> 8, distinct & 255, warnings)
        return Codes(used, positions[keys], pieces.length, by_shape)
    starts, codes = _multi_byte_codes(pieces, fonts, font_of_piece, data)
    distinct, symbol = np.unique(font_of_byte[starts].astype(np.int64) << 32 | codes, return_inverse=True)
    used, by_shape = _symbols(fonts, mirrored, distinct >> 32, distinct & 0xFFFFFFFF, warnings)
    ends = starts.searchsorted(pieces.length.cumsum())
    return Codes(used, symbol, steps(ends, 0), by_shape)


def _symbols(
    fonts: Sequence[PdfFont], mirrored: Mask, slots: Indices, codes: Indices, warnings: list[str]
) -> tuple[list[dict[int, Symbol]], list[int]]:
    """What each distinct code of each font means, and which of them were read by shape."""
    edges, numbers = slots.searchsorted(np.arange(len(fonts) + 1)).tolist(), codes.tolist()
    used = [
        {code: font[code] for code in numbers[a:b]}
        for font, (a, b) in zip(fonts, pairwise(edges), strict=True)
    ]

    def read(chosen: list[int]) -> dict[int, dict[int, str]]:
        count = affordable((fonts[slot], len(used[slot])) for slot in chosen)
        warnings.extend([UNREAD] * (count < len(chosen)))
        return {slot: _by_shape(fonts[slot], used[slot], bool(mirrored[slot])) for slot in chosen[:count]}

    readings = read([slot for slot, font in enumerate(fonts) if is_suspect(font, used[slot])])
    # If a whole font of text is mapped wrongly, its producer has probably done the same to the others.
    if any(len(reading) > FEW_GLYPHS for reading in readings.values()):
        others = [slot for slot, font in enumerate(fonts) if font.has_drawings and slot not in readings]
        readings = read([*readings, *others])
    by_shape = []
    for slot, reading in readings.items():
        for position, (code, symbol) in enumerate(used[slot].items(), edges[slot]) if reading else ():
            if code in reading:
                used[slot][code] = symbol._replace(text=reading[code])
                by_shape += [position] * (reading[code] not in (UNKNOWN, " ", ""))
    return used, by_shape


def _by_shape(font: PdfFont, used: dict[int, Symbol], is_mirrored: bool) -> dict[int, str]:
    from pdflayout.decode.shapes.reading import ShapeReader

    reader: ShapeReader | None = font.shape_reader
    if reader is None or reader.is_mirrored != is_mirrored:
        font.shape_reader = reader = ShapeReader(font, is_mirrored)
    return reader.read(used)


def _multi_byte_codes(
    pieces: ShownStrings, fonts: Sequence[PdfFont], font_of_piece: Indices, data: NDArray[np.uint8]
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
