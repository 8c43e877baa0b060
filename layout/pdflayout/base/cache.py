"""A cache of bounded size, so that memory stays flat however many pages are read."""

from collections import OrderedDict
from typing import Generic, TypeVar

Value = TypeVar("Value")

# For the inflated streams of one kind, in bytes. Those that pages share are small.
STREAM_ROOM = 2 << 20


class Cache(Generic[Value]):
    """Keeps the most recently used values up to a total weight, and always the last one."""

    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._items: OrderedDict[int, tuple[Value, int]] = OrderedDict()

    def get(self, key: int) -> Value | None:
        item = self._items.get(key)
        if item is None:
            return None
        self._items.move_to_end(key)
        return item[0]

    def pop(self, key: int) -> Value | None:
        value, weight = self._items.pop(key, (None, 0))
        self._room += weight
        return value

    def put(self, key: int, value: Value, weight: int = 1) -> Value:
        self.pop(key)
        self._room -= weight
        while self._room < 0 and self._items:
            self._room += self._items.popitem(last=False)[1][1]
        self._items[key] = value, weight
        return value
