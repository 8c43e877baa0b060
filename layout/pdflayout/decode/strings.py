"""Turn the operands of all of a page's show operators into character codes, in one pass."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdflayout import limits
from pdflayout.content import Floats, Indices
from pdflayout.decode import syntax
from pdflayout.decode.fonts import PdfFont, Symbol

_STRING = re.compile(
    rb"(" + syntax.LITERAL_STRING + rb"|" + syntax.HEX_STRING + rb"|" + syntax.COMMENT + rb")"
)
_NUMBER = re.compile(rb"[-+]*+[.\d]++")
# An empty string that ends each operator's operands, and so carries the kerning after its last string.
_END = b"<|>"
_CACHED_KERNS = 1 << 14


class Pieces(NamedTuple):
    """The strings of a page. The bytes of all are in `data`, and the arrays have an entry for each."""

    data: bytes
    length: Indices
    kern: Floats  # the adjustment before it, in thousandths of the font size
    show: Indices  # which operator shows it


class Codes(NamedTuple):
    """The glyphs of a page, each as a position in `symbols`, and how many each string has."""

    symbols: list[Symbol]
    symbol: Indices
    per_string: Indices


class _Kerns(dict[bytes, float]):
    """The sum of the numbers between two strings. The same few recur, and looking up beats parsing."""

    def __missing__(self, gap: bytes) -> float:
        try:
            value = float(gap)
        except ValueError:
            value = sum(float(syntax.number(token[:32])) for token in _NUMBER.findall(gap))
        if len(gap) < 32:
            if len(self) > _CACHED_KERNS:
                self.clear()
            self[gap] = value
        return value


_KERNS = _Kerns()


def split_strings(operands: Sequence[bytes]) -> Pieces:
    limits.TEXT_BYTES.check(sum(map(len, operands)))
    parts = _STRING.split(_END.join([*operands, b""]))
    tokens = parts[1::2]
    strings = [
        token[1:-1] if token[0] == 40 and 92 not in token else b"" if token == _END else _decode(token)
        for token in tokens
    ]
    count = len(tokens)
    length = np.fromiter(map(len, strings), np.intp, count)
    ends = np.zeros(count, np.intp)
    ends[[at for at in np.flatnonzero(length == 0).tolist() if tokens[at] == _END]] = 1
    show = np.minimum(ends.cumsum() - ends, len(operands) - 1)
    return Pieces(
        b"".join(strings), length, np.fromiter(map(_KERNS.__getitem__, parts[::2]), float, count), show
    )


def _decode(token: bytes) -> bytes:
    return b"" if token[0] == 37 else syntax.string(token)


def read_codes(pieces: Pieces, fonts: Sequence[PdfFont], font_of_piece: Indices) -> Codes:
    """Cut the strings into codes, and look up each distinct code of each font once."""
    limits.GLYPHS.check(len(pieces.data) // 4)  # a code has at most four bytes
    data = np.frombuffer(pieces.data, np.uint8)
    font_of_byte = font_of_piece.repeat(pieces.length)
    if all(font.code_length == 1 for font in fonts):
        keys = font_of_byte << 8 | data
        present = np.zeros(len(fonts) << 8, bool)
        present[keys] = True
        distinct = np.flatnonzero(present)
        positions = np.empty(len(present), np.intp)
        positions[distinct] = np.arange(len(distinct))
        symbols = [fonts[key >> 8][key & 255] for key in distinct.tolist()]
        return Codes(symbols, positions[keys], pieces.length)
    starts, codes = _multi_byte_codes(pieces, fonts, font_of_piece, data)
    distinct, symbol = np.unique(font_of_byte[starts].astype(np.int64) << 32 | codes, return_inverse=True)
    symbols = [fonts[key >> 32][key & 0xFFFFFFFF] for key in distinct.tolist()]
    ends = starts.searchsorted(pieces.length.cumsum())
    return Codes(symbols, symbol, np.diff(ends, prepend=0))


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
    for piece in np.flatnonzero((fixed == 0) & (pieces.length > 0)).tolist():
        at, end = int(piece_start[piece]), int(piece_end[piece])
        for size in fonts[font_of_piece[piece]].code_lengths(pieces.data[at:end]):
            length[at] = size
            at += size
    starts = np.flatnonzero((length > 0) & (position + length <= piece_end.repeat(pieces.length)))
    length = length[starts]
    codes = data[starts].astype(np.int64)
    for extra in range(1, int(length.max(initial=0))):
        longer = length > extra
        codes[longer] = codes[longer] << 8 | data[starts[longer] + extra]
    return starts, codes
