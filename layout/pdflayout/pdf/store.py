"""A file's objects by number: indexed, repaired and decrypted."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from pdflayout.base import limits
from pdflayout.base.cache import STREAM_ROOM, Cache
from pdflayout.errors import InputError
from pdflayout.pdf.indirect import Indirect, ObjectStream, read_indirect, read_stream_data
from pdflayout.pdf.meter import Meter
from pdflayout.pdf.objects import Data, Dictionary, Ref, Stream, as_dict, is_lost
from pdflayout.pdf.source import Source
from pdflayout.pdf.xref import FREE, IN_FILE, IN_STREAM, BrokenIndexError, Index, read_index

if TYPE_CHECKING:
    from pdflayout.pdf.recovery import Survey
    from pdflayout.pdf.security import Decryptor

_CACHED_OBJECTS = 1024
_MEMBER_BYTES = 100  # what the index of an object stream takes for each member
# Loading one object needs at most an object stream and its /Length. Far deeper nesting is an attack.
_MAX_NESTED_LOADS = 16


class Store:
    """Objects are found through the file's index. One that is not where it should be is searched for.

    The search never replaces an entry that works, so what an object is does not depend on what was
    loaded before it. With `trust_index` off, only the search is used.
    """

    def __init__(self, source: Source, password: str | None, trust_index: bool = True) -> None:
        self._source = source
        self.meter = Meter(source.size)
        self._objects: Cache[Any] = Cache(_CACHED_OBJECTS)
        self._object_streams: Cache[ObjectStream] = Cache(STREAM_ROOM)
        self._loading: set[int] = set()
        self._decryptor: Decryptor | None = None
        self._index: Index | None = None
        self._found: Index | None = None
        self._found_order: list[int] = []
        self._survey: Survey | None = None
        self._opening = True
        if trust_index:
            self._index, self.trailer = read_index(source, self.load, self.meter)
        else:
            self.trailer = self._surveyed().trailer
        self._opening = False
        encryption = self.trailer.get("Encrypt")
        if as_dict(encryption) or is_lost(encryption):
            self._unlock(as_dict(encryption), password)

    def _unlock(self, encryption: Dictionary, password: str | None) -> None:
        from pdflayout.pdf import security

        try:
            self._decryptor = security.Decryptor(encryption, self.trailer.get("ID"), password)
        except InputError:
            if encryption and (self._index or "Root" in self.trailer):
                raise
            # The key depends on the trailer, so no password would help.
            raise InputError("the file is encrypted, and too damaged to decrypt; get a fresh copy") from None
        # What was loaded so far was not decrypted.
        self._objects, self._found = Cache(_CACHED_OBJECTS), None
        self._object_streams = Cache(STREAM_ROOM)

    def load(self, number: int) -> Any:
        """The object with this number, or None."""
        value = self._objects.get(number)
        if value is not None:
            return value
        if self._opening or number in self._loading or len(self._loading) > _MAX_NESTED_LOADS:
            return None
        self._loading.add(number)
        try:
            try:
                value = self._load_from(self._index, number)
            except BrokenIndexError:
                value = self._load_from(self._searched(), number)
        except BrokenIndexError:
            value = None
        finally:
            self._loading.discard(number)
        return self._objects.put(number, value)

    def everything(self) -> Iterator[tuple[Ref, Any]]:
        """Every object that a search finds, in the order in which they first appear in the file."""
        self._searched()
        for number in self._found_order:
            yield Ref(number, self.load), self.load(number)

    def _load_from(self, index: Index | None, number: int) -> Any:
        entry = index.find(number) if index else None
        if index is None or entry is None:
            raise BrokenIndexError
        kind, place = entry
        if kind == FREE:
            return None
        if kind == IN_STREAM:
            members = self._object_stream(place)
            if members is None or number not in members.starts:
                raise BrokenIndexError
            return members.member(number, self.load)
        end = index.end_of(place)
        item = read_indirect(self._source, place, end, self.load)
        if item is None or item.number != number or (index is self._index and not item.complete):
            raise BrokenIndexError
        return self._value_of(item, end)

    def _value_of(self, item: Indirect, end: int) -> Any:
        decryptor, start = self._decryptor, item.data_start
        if start is None:
            return decryptor.strings(item.value, item.number, item.generation) if decryptor else item.value
        entries: Dictionary = item.value

        def read_encoded() -> Data:
            data, damaged = read_stream_data(self._source, start, entries.get("Length"), end)
            if decryptor:
                data = decryptor.stream(data, entries, item.number, item.generation)
            return Data(data, damaged)

        return Stream(entries, read_encoded, self.meter)

    def _object_stream(self, number: int) -> ObjectStream | None:
        members = self._object_streams.get(number)
        if members is not None or -number in self._loading:
            return members
        stream = self.load(number)
        if type(stream) is not Stream:
            return None
        self._loading.add(-number)  # This stops a stream whose /Length is one of its own members.
        try:
            members = ObjectStream(stream)
        finally:
            self._loading.discard(-number)
        weight = len(members.data) + _MEMBER_BYTES * len(members.starts)
        # The weight is capped so that a few always fit, since a page's objects are often in two or three.
        return self._object_streams.put(number, members, min(weight, STREAM_ROOM // 4))

    def _surveyed(self) -> "Survey":
        if self._survey is None:
            from pdflayout.pdf.recovery import survey

            self._survey = survey(self._source, self.load)
        return self._survey

    def _searched(self) -> Index:
        """An index of what the file really holds, in which an object's last definition wins."""
        if self._found is not None:
            return self._found
        survey = self._surveyed()
        plain = [(number, IN_FILE, start) for number, start in survey.objects]
        # Object streams may need other objects, for their lengths.
        self._found = found = self._index_of(plain)
        entries = []
        for entry in plain:
            entries.append(entry)
            number, _, start = entry
            if start in survey.object_streams and found.find(number) == (IN_FILE, start):
                stream = self._load_from(found, number)
                members = ObjectStream(stream).starts if type(stream) is Stream else {}
                entries += [(member, IN_STREAM, number) for member in members if member != number]
                limits.OBJECTS.check(len(entries))
        self._found_order = list(dict.fromkeys(number for number, _, _ in entries))
        self._found = self._index_of(entries)
        return self._found

    def _index_of(self, entries: list[tuple[int, int, int]]) -> Index:
        return Index(np.array(entries[::-1], np.int64).reshape(-1, 3), self._source.size)
