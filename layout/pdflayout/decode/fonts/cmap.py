"""A tolerant parser for CMaps: those that give codes their CIDs, and ToUnicode maps.

Ranges are never expanded, and a target is decoded only when its code is used.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import chain, islice
from typing import Generic, TypeVar

from pdflayout.base import limits
from pdflayout.decode.fonts.names import name_to_text
from pdflayout.pdf import syntax
from pdflayout.text.patterns import pattern

Value = TypeVar("Value")

_SECTION = pattern(rb"begin(codespacerange|bfchar|bfrange|cidchar|cidrange)")
_SECTION_END = pattern(rb"end(?:codespace|bf|cid|cmap)")
_TOKEN = pattern(
    rb"<[^<>]*+>|\d++|\[[^\[\]]*+\]|/" + syntax.REGULAR + rb"*+|\((?<!\\\()(?:[^()\\]|\\[\s\S]){0,512}+\)"
)
_PARENT = pattern(rb"/([\w-]{1,64}+)\s{1,8}+usecmap")
_VERTICAL = pattern(rb"/WMode\s++1\b")
_MAX_CODE = 0xFFFFFFFF
_MAX_TARGET_BYTES = 512  # the specification's limit
_MAX_CODESPACES = 100  # likewise


class Ranges(Generic[Value]):
    """Values for ranges of numbers. Where ranges overlap, the last one added wins."""

    def __init__(self) -> None:
        self._ranges: list[tuple[int, int, Value]] = []
        self._edges: list[int] = []
        self._owners: list[int] = []

    def __len__(self) -> int:
        return len(self._ranges)

    def __iter__(self) -> Iterator[int]:
        return (number for first, last, _ in self._ranges for number in range(first, last + 1))

    def add(self, first: int, last: int, value: Value) -> None:
        if first <= last:
            self._ranges.append((first, last, value))

    def find(self, number: int) -> tuple[Value, int] | None:
        """The value of the range that holds `number`, and how far into the range it is."""
        if not self._edges:
            self._flatten()
        stretch = bisect_right(self._edges, number) - 1
        if stretch < 0 or self._owners[stretch] < 0:
            return None
        first, _, value = self._ranges[self._owners[stretch]]
        return value, number - first

    def _flatten(self) -> None:
        """Cut the number line into stretches that each belong to one range, or to none."""
        ranges = self._ranges
        self._edges = sorted({edge for first, last, _ in ranges for edge in (first, last + 1)})
        waiting = sorted(((first, index) for index, (first, _, _) in enumerate(ranges)), reverse=True)
        active: list[int] = []
        for edge in self._edges:
            while waiting and waiting[-1][0] <= edge:
                heappush(active, -waiting.pop()[1])
            while active and ranges[-active[0]][1] < edge:
                heappop(active)
            self._owners.append(-active[0] if active else -1)


class CMap:
    """The mappings of one CMap stream."""

    def __init__(self) -> None:
        self.parent = ""  # the predefined CMap that it builds on
        self.vertical = False
        self.codespaces: list[tuple[bytes, bytes]] = []
        self.source_lengths: set[int] = set()
        # Targets are tokens as they stand in the stream.
        self._base: CMap | None = None  # the stream that it builds on
        self._singles: dict[int, bytes] = {}
        self._ranges: Ranges[bytes] = Ranges()

    def text(self, code: int) -> str | None:
        """The text of a code, where this is a ToUnicode map."""
        found = self._find(code)
        if found is None:
            return None
        target, offset = found
        if target[0] == 47:
            return name_to_text(syntax.name(target[1:]))
        if target.isdigit():
            return _character(int(target[:9]) + offset)
        data = _bytes(target)[:_MAX_TARGET_BYTES]
        if len(data) <= 2 or (len(data) == 3 and data[0] <= 0x10):
            return _character(int.from_bytes(data) + offset) if data else None
        if len(data) & 1:
            return data.decode("utf-8", "replace")
        if data[::2].isalpha() and not (any(data[1::2]) or offset):
            return data[::2].decode()  # a ligature with its bytes swapped: 昀椀 for fi
        value = (int.from_bytes(data) + offset) % (1 << 8 * len(data))
        if len(data) == 4 and 0x10000 <= value < 0x30000:  # a code point, not UTF-16
            return chr(value)
        return value.to_bytes(len(data)).decode("utf-16-be", "replace")

    def cid(self, code: int) -> int | None:
        """The CID of a code, where this is a font's encoding."""
        found = self._find(code)
        return None if found is None else _code(found[0]) + found[1]

    def build_on(self, base: "CMap | None") -> None:
        if base:
            self._base, self.parent = base, base.parent
            self.codespaces += base.codespaces
            self.source_lengths |= base.source_lengths

    def few_codes(self, limit: int) -> list[int] | None:
        """All the codes that are mapped, if there are no more than `limit`."""
        codes = list(islice(chain(self._singles, self._ranges), limit + 1))
        return codes if len(codes) <= limit else None

    def _find(self, code: int) -> tuple[bytes, int] | None:
        target = self._singles.get(code)
        found = (target, 0) if target else self._ranges.find(code)
        return found if found or not self._base else self._base._find(code)

    def _add_singles(self, tokens: list[bytes]) -> None:
        self._singles.update(zip(map(_code, tokens[::2]), tokens[1::2], strict=False))

    def _add_ranges(self, tokens: list[bytes]) -> None:
        for low, high, target in zip(tokens[::3], tokens[1::3], tokens[2::3], strict=False):
            first, last = _code(low), _code(high)
            if target[0] == 91:
                self._singles.update(zip(range(first, last + 1), _TOKEN.findall(target[1:]), strict=False))
            elif first == last:
                self._singles[first] = target
            else:
                self._ranges.add(first, last, target)

    def _add_codespaces(self, tokens: list[bytes]) -> None:
        for low, high in zip(map(_bytes, tokens[::2]), map(_bytes, tokens[1::2]), strict=False):
            if 1 <= len(low) == len(high) <= 4 and len(self.codespaces) < _MAX_CODESPACES:
                self.codespaces.append((low, high))


def parse_cmap(data: bytes) -> CMap:
    limits.OBJECT_BYTES.check(len(data))
    cmap = CMap()
    if 37 in data:
        data = re.sub(rb"%(?<!\(%)[^\r\n]*+", _drop_comment, data)
    if b"usecmap" in data and (parent := _PARENT.search(data)):
        cmap.parent = parent[1].decode()
    cmap.vertical = bool(_VERTICAL.search(data))
    for kind, tokens in _sections(data):
        if kind == b"codespacerange":
            cmap._add_codespaces(tokens)
            continue
        cmap.source_lengths.update(len(_bytes(token)) for token in tokens[:1])
        (cmap._add_singles if kind.endswith(b"char") else cmap._add_ranges)(tokens)
    return cmap


def _drop_comment(match: re.Match[bytes]) -> bytes:
    """Some producers write the whole map on the line of its opening comment."""
    return match[0] if _SECTION.search(match[0]) and b"endcmap" in match[0] else b""


def _sections(data: bytes) -> Iterator[tuple[bytes, list[bytes]]]:
    parts = _SECTION.split(data)
    for kind, body in zip(parts[1::2], parts[2::2], strict=True):
        yield kind, _TOKEN.findall(_SECTION_END.split(body, maxsplit=1)[0])


def _bytes(token: bytes) -> bytes:
    if token[0] == 40:
        return syntax.string(token)
    if token[0] != 60:
        return b""
    digits = b"".join(token[1:-1].split())
    return syntax.from_hex(b"0" + digits if len(digits) & 1 else digits)  # it is a number: pad its left


def _code(token: bytes) -> int:
    try:
        return (int(token[1:-1], 16) if token[0] == 60 else int(token)) & _MAX_CODE
    except ValueError:
        return int.from_bytes(_bytes(token)[-4:])


def _character(code_point: int) -> str | None:
    return chr(code_point) if code_point <= 0x10FFFF else None
