"""Turn the operands of all of a page's show operators into character codes, in one pass."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from pdflayout import limits
from pdflayout.content import Floats, Indices, Mask
from pdflayout.decode import syntax
from pdflayout.decode.fonts import PdfFont, Symbol

_STRING = re.compile(
    b"(%s|%s|%s|%s)" % (syntax.SIMPLE_STRING, syntax.LITERAL_STRING, syntax.HEX_STRING, syntax.COMMENT)
)
_NUMBER = re.compile(rb"[-+]*+[.\d]++")
# An empty string that ends each operator's operands, and so carries the kerning after its last string.
_END = b"<|>"
_MAX_MEMO_TOKEN = 24
_MAX_MEMO_SIZE = 1 << 14

_ESCAPED_BRACKET = re.compile(rb"\\[()\\]")
_NOT_BRACKETS = bytes(range(256)).translate(None, b"()")

Value = TypeVar("Value")
# What precedes each string, the strings end to end, their lengths, and which of them end an operator.
_Split = tuple[list[bytes], bytes, Indices, Mask]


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


class _Memo(dict[bytes, Value]):
    """The results of a function for short tokens. The same few recur, and looking up beats parsing."""

    def __init__(self, function: Callable[[bytes], Value]) -> None:
        self._function = function

    def __missing__(self, token: bytes) -> Value:
        value = self._function(token)
        if len(token) <= _MAX_MEMO_TOKEN:
            if len(self) > _MAX_MEMO_SIZE:
                self.clear()
            self[token] = value
        return value


def _kern(gap: bytes) -> float:
    """The sum of the numbers between two strings."""
    try:
        return float(gap.strip(b"[] \r\n") or 0)
    except ValueError:
        return sum(float(syntax.number(token[:32])) for token in _NUMBER.findall(gap))


def _string(token: bytes) -> bytes:
    return b"" if token[0] == 37 else syntax.string(token)


_KERNS, _STRINGS, _UNESCAPED = _Memo(_kern), _Memo(_string), _Memo(syntax.unescape)


def split_strings(operands: Sequence[bytes]) -> Pieces:
    limits.TEXT_BYTES.check(sum(map(len, operands)))
    gaps, data, length, is_end = _split_plain(operands) or _split_any(operands)
    kern = np.fromiter(map(_KERNS.__getitem__, gaps), float, len(length))
    return Pieces(data, length, kern, np.minimum(is_end.cumsum() - is_end, len(operands) - 1))


def _split_plain(operands: Sequence[bytes]) -> _Split | None:
    """Split at the brackets, if all strings are literal, none is empty and none nests. Most pages are so."""
    text = b"()".join([*operands, b""])
    if 92 in text:
        text = _ESCAPED_BRACKET.sub(lambda match: b"\\%03o" % match[0][1], text)
    brackets = text.translate(None, _NOT_BRACKETS)
    if brackets != b"()" * (len(brackets) // 2):
        return None
    array = np.frombuffer(text, np.uint8)
    edges = np.flatnonzero(array | 1 == ord(")"))  # the two brackets differ in their last bit
    edges[::2] += 1
    runs = np.diff(edges, prepend=0, append=len(text))  # outside a string and inside one, in turn
    inside = (np.arange(len(runs)) & 1).astype(bool).repeat(runs)
    between, length = array[~inside].tobytes(), runs[1::2].copy()
    is_end = length == 0
    if b"<" in between or b"%" in between or np.count_nonzero(is_end) != len(operands):
        return None
    return between.split(b"()"), _unescape(array[inside].tobytes(), length), length, is_end


def _unescape(data: bytes, length: Indices) -> bytes:
    """Resolve the escapes in strings that lie end to end, and correct their lengths."""
    if 92 not in data:
        return data
    ends = length.cumsum()
    escaped = ends.searchsorted(np.flatnonzero(np.frombuffer(data, np.uint8) == 92), "right")
    escaped = escaped[np.diff(escaped, prepend=-1) > 0]
    edges = np.column_stack((ends[escaped] - length[escaped], ends[escaped])).ravel().tolist()
    parts = [data[start:end] for start, end in pairwise([0, *edges, len(data)])]
    parts[1::2] = map(_UNESCAPED.__getitem__, parts[1::2])
    length[escaped] = list(map(len, parts[1::2]))
    return b"".join(parts)


def _split_any(operands: Sequence[bytes]) -> _Split:
    parts = _STRING.split(_END.join([*operands, b""]))
    tokens = parts[1::2]
    strings = list(map(_STRINGS.__getitem__, tokens))
    length = np.fromiter(map(len, strings), np.intp, len(strings))
    return parts[::2], b"".join(strings), length, np.array([token == _END for token in tokens], bool)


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
