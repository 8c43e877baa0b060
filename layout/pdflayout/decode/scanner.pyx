# cython: boundscheck=True, wraparound=False
"""The compiled twins of `operations.scan` and `operands.split_plain`.

Like those, each gives None for anything unusual and leaves it to the general Python code, which has the
limits and the damage reports. tests/decode/test_scanner.py holds them to the same results.
"""

import numpy as np

from pdflayout.pdf.syntax import string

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

cdef unsigned char[257] _KINDS
for _kind, _members in (
    (LETTER, b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    (DIGIT, b"0123456789"),
    (IN_PATH, b"-+.0123456789 \t\r\n"),
    (OPENS_TOKEN, b"\"%'(/<"),
    (ENDS_NAME, b" \t\n\r\f\v\0()<>[]{}/%"),
    (AROUND_KERN, b"[] \r\n"),
    (ENDS_HEX, b"<>()"),
):
    for _member in _members:
        _KINDS[_member] |= _kind
_KINDS[END] = OPENS_TOKEN | ENDS_NAME | ENDS_HEX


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
    cdef list kerns = [], lengths = []
    cdef bytearray strings = bytearray(), are_ends = bytearray()
    cdef Py_ssize_t at, before
    cdef bytes data
    for data in operands:
        at = 0
        while True:
            at = _read_kern(data, at, kerns)
            if at == FAILED or at == len(data):
                break
            before = len(strings)
            at = _read_string(data, at, strings)
            if at == FAILED:
                break
            lengths.append(len(strings) - before)
            are_ends.append(False)
        if at == FAILED:
            return None
        lengths.append(0)
        are_ends.append(True)
    return np.array(kerns, float), bytes(strings), np.array(lengths, np.intp), np.frombuffer(are_ends, bool)


cdef Py_ssize_t _read_kern(bytes data, Py_ssize_t at, list kerns) except -2:
    """Append the number at `at`, or 0, and give the position after it and any brackets and blanks."""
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
    kerns.append((-whole if is_negative else whole) / scale)
    while _is(data, at, AROUND_KERN):
        at += 1
    return at


cdef Py_ssize_t _read_string(bytes data, Py_ssize_t start, bytearray strings) except -2:
    cdef int first = _byte(data, start)
    cdef Py_ssize_t at, end = FAILED
    if first == c"(":
        end = _literal_end(data, start + 1)
    elif first == c"<":
        end = _hex_end(data, start + 1)
    if end == FAILED or (first == c"<" and _byte(data, start + 1) == c"|"):  # as operands._END is
        return FAILED
    for at in range(start + 1, end - 1):
        if first == c"<" or _byte(data, at) == c"\\":
            strings += string(data[start:end])
            return end
    for at in range(start + 1, end - 1):
        strings.append(_byte(data, at))
    return end
