"""Find the objects of a file whose index is wrong or missing, by reading it from end to end."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from pdflayout.base import limits
from pdflayout.errors import LimitError
from pdflayout.pdf.indirect import ends_stream, parse_at, read_indirect
from pdflayout.pdf.objects import Dictionary, Ref
from pdflayout.pdf.source import Source
from pdflayout.text.patterns import pattern

# Matched backwards from `obj`, which is much faster than looking for digits in compressed data.
_REVERSED_HEADER = pattern(rb"[\s\0]*+\d{1,5}+[\s\0]++\d{1,10}+")
_HEADER_LENGTH = 32
_TRAILER_KEYS = ("Root", "Info", "Encrypt", "ID")


@dataclass
class Survey:
    """What a file holds, in the order in which it holds it."""

    objects: list[tuple[int, int]] = field(default_factory=list)  # number and position
    object_streams: set[int] = field(default_factory=set)  # positions
    trailer: Dictionary = field(default_factory=dict)


def survey(source: Source, load: Callable[[int], Any]) -> Survey:
    """Every object, and the trailers merged so that the last one wins."""
    found = Survey()
    trailers = set(source.find_all(b"trailer", 0, source.size))
    starts = sorted([*_headers(source), *trailers])
    limits.OBJECTS.check(len(starts))
    skip_to = 0
    for start, end in pairwise([*starts, source.size]):
        if start < skip_to:
            continue
        try:
            if start in trailers:
                _note_trailer(found, parse_at(source, start + len(b"trailer"), end, load)[0].value)
            else:
                skip_to = _note_object(found, source, start, end, load)
        except LimitError:
            continue  # it may be chance bytes, or an object that no page needs
    return found


def _headers(source: Source) -> Iterator[int]:
    for position in source.find_all(b"obj", 0, source.size):
        before = source.read(max(position - _HEADER_LENGTH, 0), min(position, _HEADER_LENGTH))
        if match := _REVERSED_HEADER.match(before[::-1]):
            yield position - match.end()


def _note_object(found: Survey, source: Source, start: int, end: int, load: Callable[[int], Any]) -> int:
    """Record an object. The result is where its data ends, since an attached PDF has objects too."""
    item = read_indirect(source, start, end, load)
    if item is None or (not item.complete and end == source.size):
        return start  # If the file ends inside an object, that half would pass for a whole one.
    found.objects.append((item.number, start))
    if type(item.value) is not dict:
        return start
    kind, length = item.value.get("Type"), item.value.get("Length")
    if kind == "XRef":
        _note_trailer(found, item.value)
    if item.data_start is None:
        if item.value.get("Filter") == "Standard" and "O" in item.value:
            found.trailer.setdefault("Encrypt", Ref(item.number, load))
        return start
    if kind == "ObjStm":
        found.object_streams.add(start)
    if type(length) is int and length > 0 and ends_stream(source, item.data_start + length):
        return item.data_start + length
    return start


def _note_trailer(found: Survey, trailer: Any) -> None:
    if type(trailer) is dict:
        found.trailer.update({key: trailer[key] for key in _TRAILER_KEYS if key in trailer})
