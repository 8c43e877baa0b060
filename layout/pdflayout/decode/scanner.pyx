# cython: boundscheck=True, wraparound=False
"""The compiled twins of `operations.scan` and `operands.split_plain`.

Like those, each gives None for anything unusual and leaves it to the general Python code, which has the
limits and the damage reports. tests/decode/test_scanner.py holds them to the same results.
"""

import numpy as np

from pdflayout.pdf.syntax import ESCAPED

cdef enum:
    END = 256  # stands for the byte after the last
    FAILED = -1
    MAX_NESTING = 3  # of brackets in a string, as in syntax.LITERAL_STRING
    MAX_DIGITS = 15  # that a float holds exactly

cdef enum:
    LETTER = 1
    DIGIT = 2
    IN_PATH = 4
    OPENS_TOKEN = 8
    ENDS_NAME = 16
    AROUND_KERN = 32
    ENDS_HEX = 64
    OCTAL = 128

cdef unsigned char[257] _KINDS
for _kind, _members in (
    (LETTER, b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    (DIGIT, b"0123456789"),
    (IN_PATH, b"-+.0123456789 \t\r\n"),
    (OPENS_TOKEN, b"\"%'(/<"),
    (ENDS_NAME, b" \t\n\r\f\v\0()<>[]{}/%"),
    (AROUND_KERN, b"[] \r\n"),
    (ENDS_HEX, b"<>()"),
    (OCTAL, b"01234567"),
):
    for _member in _members:
        _KINDS[_member] |= _kind
_KINDS[END] = OPENS_TOKEN | ENDS_NAME | ENDS_HEX

cdef int[256] _HEX_VALUES, _ESCAPED  # FAILED where a byte stands for nothing
for _code in range(256):
    _HEX_VALUES[_code] = "0123456789abcdef".find(chr(_code).lower())
    _ESCAPED[_code] = (ESCAPED[bytes([_code])] or [FAILED])[0]


cdef inline int _byte(bytes data, Py_ssize_t at) except -1:
    if at >= len(data):
        return END
    return <unsigned char>data[at]


cdef inline bint _is(bytes data, Py_ssize_t at, int kinds) except -1:
    return _KINDS[_byte(data, at)] & kinds != 0


def scan(bytes data not None):
    cdef Py_ssize_t start = 0, path_end, operands_end, end
    cdef list found = []
    while True:
        path_end = _path_end(data, start)
        operands_end = _operands_end(data, path_end)
        end = _operator_end(data, operands_end)
        if end == FAILED:
            return None
        found.append((data[start:path_end], data[path_end:operands_end], data[operands_end:end]))
        if end == start:
            return found
        start = end


cdef Py_ssize_t _path_end(bytes data, Py_ssize_t end) except -2:
    cdef Py_ssize_t at = end
    while True:
        while _is(data, at, IN_PATH):
            at += 1
        if _byte(data, at) in (c"m", c"l", c"c", c"v", c"y", c"h"):
            at += 1
        elif _byte(data, at) == c"r" and _byte(data, at + 1) == c"e":
            at += 2
        else:
            return end
        if _is(data, at, LETTER):
            return end
        end = at


cdef Py_ssize_t _operands_end(bytes data, Py_ssize_t at) except -2:
    cdef Py_ssize_t end
    while True:
        while not _is(data, at, LETTER | OPENS_TOKEN):
            at += 1
        end = _token_end(data, at)
        if end == FAILED:
            return at
        at = end


cdef Py_ssize_t _token_end(bytes data, Py_ssize_t at) except -2:
    cdef int first = _byte(data, at)
    at += 1
    if first == c"(":
        return _literal_end(data, at)
    if first == c"<":
        return at + 1 if _byte(data, at) == c"<" else _hex_end(data, at)
    if first == c"/":
        while not _is(data, at, ENDS_NAME):
            at += 1
        return at
    if first == c"%":
        while _byte(data, at) not in (c"\r", c"\n", END):
            at += 1
        return at
    if first == c"e" and at > 1 and _is(data, at - 2, DIGIT):
        at += _byte(data, at) in (c"-", c"+")
        return at + 1 if _is(data, at, DIGIT) else FAILED
    if first in (c"t", c"f", c"n") and _is(data, at, LETTER):
        for word in (b"true", b"false", b"null"):
            if data.startswith(word, at - 1):
                return at - 1 + len(word)
    return FAILED


cdef Py_ssize_t _literal_end(bytes data, Py_ssize_t at) except -2:
    """`at` is after the opening bracket, and the result after the closing one."""
    cdef int depth = 1, byte
    while 0 < depth <= MAX_NESTING:
        byte = _byte(data, at)
        if byte == END:
            return FAILED
        depth += (byte == c"(") - (byte == c")")
        at += 1 + (byte == c"\\")
    return FAILED if depth else at


cdef Py_ssize_t _hex_end(bytes data, Py_ssize_t at) except -2:
    while not _is(data, at, ENDS_HEX):
        at += 1
    return at + 1 if _byte(data, at) == c">" else FAILED


cdef Py_ssize_t _operator_end(bytes data, Py_ssize_t start) except -2:
    cdef Py_ssize_t at = start
    cdef int first = _byte(data, start)
    if not _is(data, at, LETTER):
        return FAILED if first in (c"(", c"<") else at + (first != END)
    while _is(data, at, LETTER):
        at += 1
    if at == start + 2 and first == c"I" and _byte(data, start + 1) == c"D":
        return FAILED
    return at + (_byte(data, at) == c"*")


def split_plain(operands):
    cdef _Strings strings = _Strings(sum(map(len, operands)), len(operands))
    for data in operands:
        if not strings.read(data):
            return None
    count = strings.count
    kerns, lengths = strings.kerns.base[:count].copy(), strings.lengths.base[:count].copy()
    are_ends = strings.are_ends.base[:count] > 0
    return kerns, strings.data.base[: strings.size].tobytes(), lengths, are_ends


cdef class _Strings:
    """The strings that are read so far, each with the kern before it."""

    cdef unsigned char[::1] data, are_ends
    cdef double[::1] kerns
    cdef Py_ssize_t[::1] lengths
    cdef Py_ssize_t size, count

    def __init__(self, size, operators):
        most = size // 2 + operators  # each string has two brackets, and each operator a last kern
        self.data, self.are_ends = np.empty(size, np.uint8), np.empty(most, np.uint8)
        self.kerns, self.lengths = np.empty(most), np.empty(most, np.intp)

    cdef bint read(self, bytes data) except -1:
        """Add the strings of one operator, if they are plain."""
        cdef Py_ssize_t at = 0, before
        cdef double kern = 0
        cdef bint is_end = False
        while not is_end:
            at, before = _read_kern(data, at, &kern), self.size
            is_end = at == len(data)
            if at == FAILED or (not is_end and (at := self._read_string(data, at)) == FAILED):
                return False
            self.kerns[self.count], self.lengths[self.count] = kern, self.size - before
            self.are_ends[self.count] = is_end
            self.count += 1
        return True

    cdef Py_ssize_t _read_string(self, bytes data, Py_ssize_t start) except -2:
        cdef Py_ssize_t end = FAILED
        if _byte(data, start) == c"(" and (end := _literal_end(data, start + 1)) != FAILED:
            self._add_literal(data, start + 1, end - 1)
        # "<|>" is operands._END.
        elif _byte(data, start) == c"<" and _byte(data, start + 1) != c"|":
            if (end := _hex_end(data, start + 1)) != FAILED:
                self._add_hex(data, start + 1, end - 1)
        return end

    cdef int _add_literal(self, bytes data, Py_ssize_t at, Py_ssize_t end) except -1:
        cdef int byte
        cdef Py_ssize_t last
        while at < end:
            byte, at = _byte(data, at), at + 1
            if byte == c"\\" and _is(data, at, OCTAL):
                byte, last = 0, at + 3
                while at < last and _is(data, at, OCTAL):
                    byte, at = (8 * byte + _byte(data, at) - c"0") & 255, at + 1
            elif byte == c"\\":
                byte = _ESCAPED[_byte(data, at)]
                at += 1 + (_byte(data, at) == c"\r" and _byte(data, at + 1) == c"\n")
            if byte != FAILED:
                self.data[self.size] = byte
                self.size += 1
        return 0

    cdef int _add_hex(self, bytes data, Py_ssize_t start, Py_ssize_t end) except -1:
        cdef Py_ssize_t at
        cdef int value
        cdef bint is_first_half = True
        for at in range(start, end):
            value = _HEX_VALUES[_byte(data, at)]
            if value == FAILED:
                continue
            if is_first_half:
                self.data[self.size] = 16 * value
                self.size += 1
            else:
                self.data[self.size - 1] += value
            is_first_half = not is_first_half
        return 0


cdef Py_ssize_t _read_kern(bytes data, Py_ssize_t at, double *kern) except -2:
    """Read the number at `at`, or 0, and give the position after it and any brackets and blanks."""
    cdef double whole = 0, scale = 1
    cdef int digits = 0
    cdef bint is_negative, has_point = False
    while _is(data, at, AROUND_KERN):
        at += 1
    is_negative = _byte(data, at) == c"-"
    at += is_negative
    while digits <= MAX_DIGITS and (_is(data, at, DIGIT) or (_byte(data, at) == c"." and not has_point)):
        if _is(data, at, DIGIT):
            whole, digits = 10 * whole + (_byte(data, at) - c"0"), digits + 1
            scale *= 10 if has_point else 1
        else:
            has_point = True
        at += 1
    if digits > MAX_DIGITS or (not digits and (is_negative or has_point)):
        return FAILED
    kern[0] = (-whole if is_negative else whole) / scale
    while _is(data, at, AROUND_KERN):
        at += 1
    return at
