"""The file's own index of its objects: cross-reference tables and streams, newest first."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pdflayout.base import limits
from pdflayout.pdf import filters
from pdflayout.pdf.indirect import parse_at, read_indirect, read_stream_data
from pdflayout.pdf.meter import Meter
from pdflayout.pdf.objects import Dictionary, Stream, as_int, as_list
from pdflayout.pdf.source import Source
from pdflayout.text.patterns import pattern

# Rows of object number, kind and place. The place is a position in the file or an object stream's number.
Entries = NDArray[np.int64]
FREE, IN_FILE, IN_STREAM = 0, 1, 2

_START = pattern(rb"startxref\s*+(\d{1,15})")


class BrokenIndexError(Exception):
    """The cross-references cannot be read."""


class Index:
    """Where each object is. Of two entries for one object, the earlier wins."""

    def __init__(self, entries: Entries, file_size: int) -> None:
        numbers, firsts = np.unique(entries[:, 0], return_index=True)
        in_file = entries[entries[:, 1] == IN_FILE, 2]
        starts = np.sort(np.append(in_file, file_size))
        # A view is as compact as an array, and much quicker to read one entry at a time.
        self._numbers, self._boundaries = numbers.data, starts.data
        self._kinds, self._places = entries[firsts, 1].data, entries[firsts, 2].data

    def find(self, number: int) -> tuple[int, int] | None:
        """An object's kind and place."""
        row = bisect_left(self._numbers, number)
        if row == len(self._numbers) or self._numbers[row] != number:
            return None
        return self._kinds[row], self._places[row]

    def end_of(self, start: int) -> int:
        """Where the next object begins, which bounds the work that a broken one can cause."""
        following = bisect_right(self._boundaries, start)
        return self._boundaries[following] if following < len(self._boundaries) else start


def read_index(source: Source, load: Callable[[int], Any], meter: Meter) -> tuple[Index, Dictionary]:
    """The index and the trailer, with every update of the file applied."""
    starts = _START.findall(source.tail())
    if not starts:
        raise BrokenIndexError
    waiting, visited = [int(starts[-1])], set()
    sections: list[Entries] = []
    trailer: Dictionary = {}
    count = 0
    while waiting:
        start = waiting.pop()
        if start in visited:
            continue
        visited.add(start)
        is_table = source.read(start, 32).lstrip().startswith(b"xref")
        entries, section_trailer = (
            _read_table(source, start, load) if is_table else _read_stream(source, start, load, meter)
        )
        if "XRefStm" in section_trailer:  # a hybrid file lists the objects in its streams as free
            entries = entries[entries[:, 1] != FREE]
        sections.append(entries)
        count += len(entries)
        limits.OBJECTS.check(count)
        trailer = section_trailer | trailer
        waiting += [older for key in ("Prev", "XRefStm") if (older := _position(section_trailer.get(key)))]
    return Index(np.concatenate(sections), source.size), trailer


def is_cut_short(source: Source) -> bool:
    """Whether the file lacks the pointer to its index with which every whole file ends."""
    return b"startxref" not in source.tail()


def _position(value: Any) -> int:
    if value is not None and type(value) not in (int, float):
        raise BrokenIndexError
    return as_int(value)


def _read_table(source: Source, start: int, load: Callable[[int], Any]) -> tuple[Entries, Dictionary]:
    end = next(source.find_all(b"trailer", start, source.size), None)
    if end is None or end - start > 20 * limits.OBJECTS.most:
        raise BrokenIndexError
    text = source.read(start, end - start).lstrip().removeprefix(b"xref")
    if text.translate(None, b"0123456789fn \t\r\n\f"):
        raise BrokenIndexError
    text = text.replace(b"n", b" %d " % IN_FILE).replace(b"f", b" %d " % FREE).strip()
    fields = np.fromstring(text, np.int64, sep=" ") if text else np.empty(0, np.int64)
    sections, at = [np.empty((0, 3), np.int64)], 0
    while at + 2 <= len(fields):
        first, count = fields[at : at + 2].tolist()
        rows = fields[at + 2 : at + 2 + 3 * count]
        if len(rows) != 3 * count or first > limits.OBJECTS.most or (rows[2::3] > IN_FILE).any():
            raise BrokenIndexError
        if first == 1 and rows[:3].tolist() == [0, 65535, FREE]:  # numbered from 1 by mistake
            first = 0
        kinds = np.where(rows[0::3] > 0, rows[2::3], FREE)
        sections.append(np.column_stack((np.arange(first, first + count), kinds, rows[0::3])))
        at += 2 + 3 * count
    trailer = parse_at(source, end + len(b"trailer"), source.size, load)[0].value
    if type(trailer) is not dict:
        raise BrokenIndexError
    return np.concatenate(sections), trailer


def _read_stream(
    source: Source, start: int, load: Callable[[int], Any], meter: Meter
) -> tuple[Entries, Dictionary]:
    found = read_indirect(source, start, source.size, load)
    if found is None or found.data_start is None:
        raise BrokenIndexError
    trailer = found.value
    reader = partial(read_stream_data, source, found.data_start, trailer.get("Length"), source.size)
    data, damaged = filters.read(Stream(trailer, reader, meter))
    widths = [as_int(width) for width in as_list(trailer.get("W"))]
    if damaged or len(widths) != 3 or not widths[1] or not all(0 <= width <= 8 for width in widths):
        raise BrokenIndexError
    count = len(data) // sum(widths)
    limits.OBJECTS.check(count)
    rows = np.frombuffer(data, np.uint8, count * sum(widths)).reshape(count, sum(widths))
    numbers = _object_numbers(trailer, count)
    rows = rows[: len(numbers)]
    kinds = _big_endian(rows[:, : widths[0]]) if widths[0] else np.full(len(rows), IN_FILE)
    places = _big_endian(rows[:, widths[0] : widths[0] + widths[1]])
    return np.column_stack((numbers, kinds, places)), trailer


def _object_numbers(trailer: Dictionary, count: int) -> NDArray[np.int64]:
    spans = [as_int(item) for item in as_list(trailer.get("Index"))] or [0, count]
    ranges = [np.empty(0, np.int64)]
    for first, length in zip(spans[::2], spans[1::2], strict=False):
        if not 0 <= first <= limits.OBJECTS.most or length < 0:
            raise BrokenIndexError
        ranges.append(np.arange(first, first + min(length, count), dtype=np.int64))
        count -= len(ranges[-1])
    return np.concatenate(ranges)


def _big_endian(columns: NDArray[np.uint8]) -> NDArray[np.int64]:
    values = np.zeros(len(columns), np.int64)
    for column in columns.T:
        values = values << 8 | column
    return values
