"""Read one indirect object, `12 0 obj ... endobj`, from a known place in the file or an object stream."""

import re
from bisect import bisect_right
from collections.abc import Callable
from typing import Any, NamedTuple

from pdflayout.base import limits
from pdflayout.pdf import filters
from pdflayout.pdf.objects import Data, Stream, as_int
from pdflayout.pdf.source import FIRST_READ, Source
from pdflayout.pdf.syntax import COMMENT, Parsed, parse, repeated
from pdflayout.text.patterns import pattern

_SPACE = repeated(rb"[\s\0]++", COMMENT)
_HEADER = pattern(_SPACE + rb"(\d{1,10})[\s\0]++(\d{1,10})[\s\0]*+obj")
_STREAM_START = pattern(_SPACE + rb"stream(?:[ \t]*+(?:\r\n|\n|\r))?")
_STREAM_END = pattern(rb"[\s\0]*+end(?:stream|obj)")
# What follows an object must be in view too, to see whether it is a stream.
_LOOK_AHEAD = 64


class Indirect(NamedTuple):
    """An object as the file has it. `data_start` is None unless it is a stream."""

    number: int
    generation: int
    value: Any
    complete: bool
    data_start: int | None


def parse_at(source: Source, start: int, end: int, load: Callable[[int], Any]) -> tuple[Parsed, bytes]:
    """The object at `start`, and the bytes that were read to find it. It cannot run past `end`."""
    length = FIRST_READ
    while True:
        window = source.read(start, min(length, end - start))
        parsed = parse(window, 0, load)
        if len(window) < length or (parsed.complete and parsed.end + _LOOK_AHEAD < length):
            return parsed, window
        limits.OBJECT_BYTES.check(length + 1)
        length *= 8


def read_indirect(source: Source, start: int, end: int, load: Callable[[int], Any]) -> Indirect | None:
    """The indirect object at `start`, or None if none begins there."""
    header = _HEADER.match(source.read(start, _LOOK_AHEAD))
    if not header:
        return None
    start += header.end()
    parsed, window = parse_at(source, start, end, load)
    keyword = _STREAM_START.match(window, parsed.end) if type(parsed.value) is dict else None
    data_start = start + keyword.end() if keyword else None
    return Indirect(int(header[1]), int(header[2]), parsed.value, parsed.complete, data_start)


def ends_stream(source: Source, position: int) -> bool:
    return bool(_STREAM_END.match(source.read(position, _LOOK_AHEAD)))


def read_stream_data(source: Source, start: int, stated_length: Any, end: int) -> Data:
    """A stream's bytes as stored. /Length is believed only if the stream ends there."""
    length, cut_short = as_int(stated_length, -1), False
    if length < 0 or not ends_stream(source, start + length):
        endings = (next(source.find_all(word, start, end), None) for word in (b"endstream", b"endobj"))
        stop = next((position for position in endings if position is not None), None)
        if stop is not None:
            before = source.read(max(stop - 2, start), min(stop - start, 2))
            length = stop - start - (2 if before == b"\r\n" else before.endswith((b"\r", b"\n")))
        elif not 0 <= length <= end - start:
            length, cut_short = end - start, True
    limits.STREAM_BYTES.check(length)
    return Data(source.read(start, length), cut_short)


class ObjectStream:
    """The members of an object stream, each parsed only when it is wanted."""

    def __init__(self, stream: Stream) -> None:
        self.data, self._damaged = filters.read(stream, for_parsing=True)
        first = max(as_int(stream.entries.get("First")), 0)
        limits.OBJECT_BYTES.check(min(first, len(self.data)))
        header = list(map(int, re.findall(rb"\d{1,10}", self.data[:first])))
        self.starts = {number: first + at for number, at in zip(header[::2], header[1::2], strict=False)}
        self._boundaries = sorted(self.starts.values())

    def member(self, number: int, load: Callable[[int], Any]) -> Any:
        start = self.starts.get(number)
        if start is None:
            return None
        following = bisect_right(self._boundaries, start)
        end = self._boundaries[following] if following < len(self._boundaries) else len(self.data)
        limits.OBJECT_BYTES.check(min(end, len(self.data)) - start)
        parsed = parse(self.data[start:end], 0, load)
        return None if self._damaged and not parsed.complete else parsed.value
