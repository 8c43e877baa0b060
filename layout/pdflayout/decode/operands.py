"""Split the operands of all of a page's show operators into strings and kerns, in one pass.

Nearly every page has strings of one kind with one plain number between them, and is split with arrays.
Any other goes token by token.
"""

import re
import sys
from binascii import hexlify, unhexlify
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdflayout.base import limits
from pdflayout.base.arrays import steps, where
from pdflayout.base.content import Floats, Indices, Mask
from pdflayout.pdf import syntax
from pdflayout.text.patterns import pattern

_STRING = pattern(
    b"(%s|%s|%s|%s)" % (syntax.SIMPLE_STRING, syntax.LITERAL_STRING, syntax.HEX_STRING, syntax.COMMENT)
)
_NUMBER = pattern(rb"[-+]*+[.\d]++")
# An empty string that ends each operator's operands, and so carries the kerning after its last string.
_END = b"<|>"

_AS_ROUND = bytes.maketrans(b"<>", b"()")
_AS_ZERO_AND_SPACE = bytes.maketrans(b"()", b"0 ")
_LETTER_ESCAPE = pattern(rb"\\[()\\nrtbf]")
_OCTAL_PLACES = np.array([[1], [2], [3]])  # after the backslash
_FIGURES = b"0123456789.-"
_ARE_FIGURES = bytes(byte in _FIGURES for byte in range(256))
_POWERS_OF_TEN = np.array([10**power for power in range(sys.float_info.dig + 1)], float)

# The kern before each string, the strings end to end, their lengths, and which of them end an operator.
_Split = tuple[Floats, bytes, Indices, Mask]


class ShownStrings(NamedTuple):
    """The strings of a page. The bytes of all are in `data`, and the arrays have an entry for each."""

    data: bytes
    length: Indices
    kern: Floats  # the adjustment before it, in thousandths of the font size
    show: Indices  # which operator shows it


def split_strings(operands: Sequence[bytes]) -> ShownStrings:
    limits.TEXT_BYTES.check(sum(map(len, operands)))
    kern, data, length, is_end = split_plain(operands) or split_any(operands)
    return ShownStrings(data, length, kern, np.minimum(is_end.cumsum() - is_end, len(operands) - 1))


def split_any(operands: Sequence[bytes]) -> _Split:
    parts = _STRING.split(_END.join([*operands, b""]))
    gaps, tokens = parts[:-1:2], parts[1::2]
    # The same few tokens recur, and looking up beats parsing.
    kern_of = {gap: _kern(gap) for gap in set(gaps)}
    string_of = {token: b"" if token[0] == 37 else syntax.string(token) for token in set(tokens)}
    strings = list(map(string_of.__getitem__, tokens))
    return (
        np.fromiter(map(kern_of.__getitem__, gaps), float, len(gaps)),
        b"".join(strings),
        np.fromiter(map(len, strings), np.intp, len(strings)),
        np.fromiter(map(_END.__eq__, tokens), bool, len(tokens)),
    )


def _kern(gap: bytes) -> float:
    """The sum of the numbers between two strings."""
    try:
        return float(gap.strip(b"[] \r\n") or 0)
    except ValueError:
        return sum(float(syntax.number(token[:32])) for token in _NUMBER.findall(gap))


def split_plain(operands: Sequence[bytes]) -> _Split | None:
    """Split at the brackets, if all strings can be made of one kind, none is empty and none nests."""
    text = b"()".join([*operands, b""])
    is_hex = b"<" in text and text.count(b"<") > text.count(b"(") - len(operands)
    if is_hex:
        hexadecimal = (_STRING.sub(_as_hex, each) if b"(" in each else each for each in operands)
        text = b"<>".join([*hexadecimal, b""])
        if b"(" in text:
            return None
        text = text.translate(_AS_ROUND)
    elif 92 in text:
        text = _LETTER_ESCAPE.sub(_as_octal, text)
    array = np.frombuffer(text, np.uint8)
    edges = where(array | 1 == ord(")"))  # the two brackets differ in their last bit
    if array.take(edges).tobytes() != b"()" * (len(edges) // 2):
        return None
    edges[::2] += 1
    runs = steps(edges, 0)  # outside a string and inside one, in turn
    array, inside = array[:-1], np.frombuffer(b"\0\1" * (len(runs) // 2), bool).repeat(runs)
    length = runs[1::2].copy()
    is_end = length == 0
    if np.count_nonzero(is_end) != len(operands):
        return None
    kern = _plain_kerns(array.compress(~inside).tobytes() + b")")
    data = (_from_hex if is_hex else _without_escapes)(array.compress(inside), length)
    return None if kern is None or data is None else (kern, data, length, is_end)


def _as_hex(token: re.Match[bytes]) -> bytes:
    return b"<%b>" % hexlify(syntax.string(token[0])) if token[0].startswith(b"(") else token[0]


def _as_octal(escape: re.Match[bytes]) -> bytes:
    return b"\\%03o" % syntax.ESCAPED[escape[0][1:]][0]


def _plain_kerns(between: bytes) -> Floats | None:
    """The number before each "()", or 0, if there is nothing else but brackets and blanks."""
    # With a zero appended, each place has a whole number once its point is left out.
    text = between.translate(_AS_ZERO_AND_SPACE, b"[] \r\n")
    array = np.frombuffer(text, np.uint8)
    has_inner_minus = np.count_nonzero((array[1:] == ord("-")) & (array[:-1] != ord(" ")))
    if has_inner_minus or text.translate(None, _FIGURES + b" "):
        return None
    ends, points = where(array == ord(" ")), where(array == ord("."))
    lengths, pointed = steps(ends, -1) - 1, ends.searchsorted(points)
    is_figure = np.frombuffer(between.translate(_ARE_FIGURES), bool)
    is_one_each = np.count_nonzero(lengths > 1) == np.count_nonzero(is_figure[:-1] > is_figure[1:])
    if not is_one_each or lengths.max() > sys.float_info.dig or np.count_nonzero(pointed[1:] == pointed[:-1]):
        return None
    decimals = np.ones(len(ends), np.intp)
    decimals[pointed] = ends[pointed] - points - 1
    kerns: Floats = np.fromstring(text.replace(b".", b""), np.int64, sep=" ") / _POWERS_OF_TEN[decimals]
    return kerns


def _without_escapes(data: NDArray[np.uint8], length: Indices) -> bytes | None:
    """Resolve the escapes in strings that lie end to end, if each has three digits. Corrects `length`."""
    escapes = where(data == 92)
    if not len(escapes):
        return data.tobytes()
    ends = length.cumsum()
    owner, places = ends.searchsorted(escapes, "right"), escapes + _OCTAL_PLACES
    digits = data.take(places, mode="clip") - np.uint8(ord("0"))
    if np.count_nonzero(digits > 7) or np.count_nonzero(places[-1] >= ends[owner]):
        return None
    data[escapes] = digits[0] << 6 | digits[1] << 3 | digits[2]
    length -= len(places) * np.bincount(owner, minlength=len(length))
    kept = np.ones(len(data), bool)
    kept[places] = False
    return data.compress(kept).tobytes()


def _from_hex(digits: NDArray[np.uint8], length: Indices) -> bytes | None:
    """The bytes of strings that lie end to end, if each is only pairs of digits. Corrects `length`."""
    if np.count_nonzero(length & 1):
        return None
    length //= 2
    try:
        return unhexlify(digits.tobytes())
    except ValueError:
        return None
