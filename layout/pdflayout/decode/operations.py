"""Cut a content stream into operations, without parsing their operands.

    0 0 m 90 0 l S  BT /F1 9 Tf [(Hel)20(lo)] TJ

gives the (path, operands, operator) triples

    ("0 0 m 90 0 l", "", "S")  ("", "", "BT")  ("", "/F1 9", "Tf")  ("", "[(Hel)20(lo)]", "TJ")

One regular expression finds each operation, together with the whole run of path construction before it.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from pdflayout.pdf import syntax
from pdflayout.pdf.objects import Dictionary, as_int, as_name, item_of
from pdflayout.text.patterns import pattern

# Stands in for an operator where the stream cannot be made sense of.
DAMAGE = b"?"

# Sets that list their members are matched faster than those that list what they lack.
_PATH = syntax.repeated(rb"[-+.0-9 \t\r\n]*+(?:[mlcvyh]|re)(?![A-Za-z])")
_PLAIN = rb"[-+.0-9\0-!#$&)*,:;=-@\[-`{-\xff]*+"  # all but letters, quotes and what opens a token below
_TOKENS = (
    syntax.SIMPLE_STRING,
    rb"/" + syntax.REGULAR + rb"*+",
    syntax.LITERAL_STRING,
    rb"<<",
    syntax.HEX_STRING,
    syntax.COMMENT,
    rb"true",
    rb"false",
    rb"null",
    rb"e(?<=\de)[-+]?\d",
)
_OPERANDS = _PLAIN + syntax.repeated(*(token + _PLAIN for token in _TOKENS))
_OPERATION = rb"(" + _PATH + rb")(" + _OPERANDS + rb""")(INTERRUPTION|[A-Za-z]++\*?|['"]|\Z)"""
# What the pattern cannot step over: an inline image, and a string that is nested deeply or never closed.
_INTERRUPTION = rb"(?:ID(?![A-Za-z])|[(<])"
_INTERRUPTS = frozenset((b"ID", b"(", b"<"))
# In bytes. Finding all operations in one call is faster, but takes many times their size.
_MAX_AT_ONCE = 1 << 18
_BATCH = 256  # operations, where they are found one by one

# An inline image ends at an EI that is followed by text, as opposed to more image data.
_IMAGE_END = pattern(rb"EI(?=\s[\t\n\r\f -~]{10}|\s[\t\n\r\f -~]{0,9}[\0\s]{0,64}\Z|\Z)")
_SURE_IMAGE_END = pattern(rb"[\s\0]{0,64}EI(?![A-Za-z])")
_OPERATOR_SOON = pattern(rb"\s*+(?:\Z|[-+.\d/\[(<%]|(?:[QqnfS]|BT|BI|ET|EMC|EX)(?![A-Za-z]))")
_COMPONENTS = {"RGB": 3, "DeviceRGB": 3, "CMYK": 4, "DeviceCMYK": 4}  # any other colour space has one
_MAX_IMAGE_HEADER = 4096

_AFTER_BAD_STRING = pattern(rb"\)(?=\s{0,8}(?:Tj|\]\s{0,8}TJ))|[\r\n]|\Z")
# Each string that never closes costs a search to the end of the stream, so only a few are stepped over.
_MAX_BAD_STRINGS = 8
_MAX_MENDED_BYTES = 2 << 20


def operations(data: bytes) -> Iterator[list[tuple[bytes, ...]]]:
    """The operations in batches, each as its path, operands and operator. An inline image is an ID."""
    if len(data) <= _MAX_AT_ONCE and (found := _scan(data)):
        yield found
        return
    remaining = _one_by_one(data)
    while batch := list(islice(remaining, _BATCH)):
        yield batch


def _scan(data: bytes) -> list[tuple[bytes, ...]] | None:
    """All operations at once, unless something interrupts the pattern."""
    found = _pattern(swallow_rest=True).findall(data)
    return found if len(found) < 2 or not re.match(_INTERRUPTION, found[-2][2]) else None


@cache
def _pattern(swallow_rest: bool) -> re.Pattern[bytes]:
    return re.compile(_OPERATION.replace(b"INTERRUPTION", _INTERRUPTION + rb"[\s\S]*+" * swallow_rest))


def _one_by_one(data: bytes) -> Iterator[tuple[bytes, ...]]:
    position = bad_strings = 0
    carried: list[bytes] = []
    while True:
        for match in _pattern(swallow_rest=False).finditer(data, position):
            operation = match.groups()
            if operation[2] in _INTERRUPTS:
                break
            if carried:
                operation = (b"", b"".join([*carried, *operation[:2]]), operation[2])
                carried = []
            yield operation
        else:
            return
        path, operands, operator = operation
        position = match.end()
        if operator == b"ID":
            yield path, operands, operator
            end = _image_end(data, position + 1, operands)
            if end is None:
                yield b"", b"", DAMAGE
                return
            position = end
        elif operator == b"(" and (end := syntax.string_end(data, position - 1)):
            yield path, b"", b""
            carried += [operands, _as_hex(data[position - 1 : end])]  # too deeply nested for the pattern
            position = end
        else:
            yield path, b"", DAMAGE
            if operator == b"(":
                bad_strings += 1
                resumption = _AFTER_BAD_STRING.search(data, position)
                if resumption is None or bad_strings > _MAX_BAD_STRINGS or len(data) > _MAX_MENDED_BYTES:
                    return
                carried += [operands, _as_hex(data[position - 1 : resumption.start()] + b")")]
                position = resumption.end()


def _as_hex(literal: bytes) -> bytes:
    return b"<" + syntax.string(literal).hex().encode() + b">"


def _image_end(data: bytes, start: int, header: bytes) -> int | None:
    """The position after the EI that ends the image data at `start`."""
    entries = syntax.pair_up(syntax.parse_all(header[-_MAX_IMAGE_HEADER:]))
    length = _image_length(entries)
    if 0 < length <= len(data) and (match := _SURE_IMAGE_END.match(data, start + length)):
        return match.end()
    # ASCII85 data is text, and may well hold an EI.
    is_ascii85 = as_name(item_of(_entry(entries, "F", "Filter"))) in ("A85", "ASCII85Decode")
    for match in _IMAGE_END.finditer(data, start):
        at = match.start()
        if is_ascii85 and b"~" not in data[max(at - 16, start) : at]:
            continue
        if _OPERATOR_SOON.match(data, match.end(), match.end() + 256):
            return match.end()
    return None


def _entry(entries: Dictionary, short: str, long: str) -> Any:
    return entries.get(short, entries.get(long))


def _image_length(entries: Dictionary) -> int:
    """The length of the image data where the header settles it, or else 0."""
    if _entry(entries, "F", "Filter"):
        return as_int(_entry(entries, "L", "Length"))
    space = as_name(item_of(_entry(entries, "CS", "ColorSpace")))
    bits = _COMPONENTS.get(space, 1) * as_int(_entry(entries, "BPC", "BitsPerComponent"), 1)
    return (as_int(_entry(entries, "W", "Width")) * bits + 7) // 8 * as_int(_entry(entries, "H", "Height"))
