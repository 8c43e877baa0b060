"""The lexer: bytes to objects. It takes anything, skips what makes no sense, and runs in linear time."""

from binascii import unhexlify
from collections.abc import Callable
from typing import Any, NamedTuple

from pdflayout.base import limits
from pdflayout.pdf.objects import Dictionary, Ref
from pdflayout.text.patterns import pattern


def repeated(*choices: bytes) -> bytes:
    """A pattern for any number of `choices` that never backtracks.

    The choice that always fails works around CPython before 3.11.5, which kept a half-matched repeat.
    """
    return b"(?:" + b"|".join(choices) + b"|(?!))*+"


def _string_pattern(depth: int) -> bytes:
    inner = [_string_pattern(depth - 1)] if depth else []
    plain = rb"[^()\\]*+"
    return rb"\(" + plain + rb"(?:\)|" + repeated(rb"[^()\\]++", rb"\\[\s\S]", *inner) + rb"\))"


# Strings with deeper brackets than this pattern knows are rare, and left to `string_end`.
LITERAL_STRING = _string_pattern(depth=2)
SIMPLE_STRING = rb"\([\0-'*-\[\]-\xff]*+\)"  # without brackets or escapes: the usual case, and quick
HEX_STRING = rb"<[^<>()]*+>"
REGULAR = rb"[^\s\0()<>\[\]{}/%]"
COMMENT = rb"%[^\r\n]*+"

_TOKEN = pattern(
    rb"[\s\0]*+(?:"
    rb"/(" + REGULAR + rb"*+)"
    rb"|(\d{1,10}+)\s++\d{1,5}+\s++R(?![A-Za-z])"
    rb"|([-+.\d]++)"
    rb"|\[([-+.\d\s]*+)\]"
    rb"|(<<|\[)"
    rb"|(>>|\])"
    rb"|(" + LITERAL_STRING + rb"|" + HEX_STRING + rb")"
    rb"|(true|false|null|endobj|stream|[A-Za-z]++|\(|\Z)"
    rb"|" + COMMENT + rb"|[\s\S])"
)
_NAME, _REFERENCE, _NUMBER, _NUMBERS, _OPEN, _CLOSE, _STRING, _KEYWORD = range(1, 9)
_CONSTANTS = {b"true": True, b"false": False, b"null": None}
_ENDS_OBJECT = (b"endobj", b"stream", b"endstream", b"obj", b"startxref", b"")

_MAX_DEEP_STRING = 1 << 20  # in bytes; such strings are scripts, and one that is longer was never closed
_BRACKET = pattern(rb"\\[\s\S]|[()]")
_ESCAPE = pattern(rb"\\([0-7]{1,3}|\r\n|[\s\S])")
ESCAPED = {
    **{bytes([byte]): bytes([byte]) for byte in range(256)},
    **{b"%0*o" % (digits, code): bytes([code & 255]) for digits in (1, 2, 3) for code in range(8**digits)},
    **{b"n": b"\n", b"r": b"\r", b"t": b"\t", b"b": b"\b", b"f": b"\f", b"\n": b"", b"\r": b"", b"\r\n": b""},
}
_NAME_ESCAPE = pattern(rb"#([0-9A-Fa-f]{2})")
_NOT_HEX = bytes(byte for byte in range(256) if byte not in b"0123456789abcdefABCDEF")
_LEADING_NUMBER = pattern(rb"([-+]*+)(\d*+\.?\d*+)")


class Parsed(NamedTuple):
    """An object, the position after it, and whether it was closed before the data or the object ended."""

    value: Any
    end: int
    complete: bool


def _no_object(number: int) -> None:
    return None


def parse(data: bytes, start: int = 0, load: Callable[[int], Any] = _no_object) -> Parsed:
    """The first object at or after `start`. References in it will call `load`."""
    enclosing: list[tuple[list[Any], bytes]] = []
    items: list[Any] = []
    value: Any
    while True:
        for match in _TOKEN.finditer(data, start):
            kind = match.lastindex
            if kind is None:
                continue
            token = match[kind]
            if kind == _NAME:
                value = name(token) if 35 in token else token.decode("latin-1")
            elif kind == _REFERENCE:
                value = Ref(int(token), load)
            elif kind == _NUMBER:
                value = number(token)
            elif kind == _NUMBERS:
                value = _numbers(token)
            elif kind == _OPEN:
                enclosing.append((items, token))
                limits.NESTING.check(len(enclosing))
                items = []
                continue
            elif kind == _CLOSE:
                if not enclosing or (token == b"]" and enclosing[-1][1] == b"<<"):
                    continue
                value, items = _close(items, enclosing)
                if token == b">>" and type(value) is list and enclosing:  # the array lacked its bracket
                    value, items = _close([*items, value], enclosing)
            elif kind == _STRING:
                value = string(token)
            elif token in _CONSTANTS:
                value = _CONSTANTS[token]
            elif token == b"(":
                break
            elif token in _ENDS_OBJECT:
                return Parsed(_close_all(items, enclosing), match.start(kind), bool(token))
            else:
                continue
            if not enclosing:
                return Parsed(value, match.end(), True)
            items.append(value)
        opening = match.end() - 1
        closing = string_end(data, opening)
        if closing is None:
            return Parsed(_close_all(items, enclosing), len(data), False)
        items.append(string(data[opening:closing]))
        if not enclosing:
            return Parsed(items[0], closing, True)
        start = closing


def parse_all(data: bytes) -> list[Any]:
    """Every object in `data`, such as the operands of an operator."""
    return list(parse(b"[" + data + b"\n]").value)


def _close(items: list[Any], enclosing: list[tuple[list[Any], bytes]]) -> tuple[Any, list[Any]]:
    outer, opening = enclosing.pop()
    return (items if opening == b"[" else pair_up(items)), outer


def _close_all(items: list[Any], enclosing: list[tuple[list[Any], bytes]]) -> Any:
    value = None
    while enclosing:
        value, items = _close(items, enclosing)
        items.append(value)
    return value


def pair_up(items: list[Any]) -> Dictionary:
    """A dictionary from alternating keys and values. What stands where a key should is skipped."""
    entries = {}
    remaining = iter(items)
    for key in remaining:
        if type(key) is str and (value := next(remaining, None)) is not None:
            entries[key] = value
    return entries


def _numbers(run: bytes) -> list[int | float]:
    tokens = run.split()
    try:
        return list(map(float if 46 in run else int, tokens))
    except ValueError:
        return list(map(number, tokens))


def number(token: bytes) -> int | float:
    """A number, read as viewers read malformed ones: `--5` is -5, `1.2.3` is 1.2 and `-` is 0."""
    try:
        return float(token) if 46 in token else int(token)
    except ValueError:
        signs, digits = _LEADING_NUMBER.findall(token[:64])[0]
        size = float(digits) if digits.strip(b".") else 0.0
        return -size if 45 in signs else size


def name(token: bytes) -> str:
    """A name, from the bytes after its slash."""
    return _NAME_ESCAPE.sub(lambda match: unhexlify(match[1]), token).decode("latin-1")


def string(token: bytes) -> bytes:
    """The bytes of a literal or hexadecimal string, given with its brackets."""
    if token[0] == 60:
        return from_hex(token)
    if 92 not in token:
        return token[1:-1]
    parts = _ESCAPE.split(token[1:-1])
    parts[1::2] = map(ESCAPED.__getitem__, parts[1::2])
    return b"".join(parts)


def from_hex(text: bytes) -> bytes:
    digits = text.translate(None, _NOT_HEX)
    return unhexlify(digits + b"0" if len(digits) & 1 else digits)


def string_end(data: bytes, opening: int) -> int | None:
    """The position after the bracket that closes the one at `opening`, if any does."""
    depth = 0
    for match in _BRACKET.finditer(data, opening, opening + _MAX_DEEP_STRING):
        depth += (match[0] == b"(") - (match[0] == b")")
        if depth == 0:
            return match.end()
    return None
