"""PDF's objects as Python values, and ways to read them that tolerate the wrong type.

A name is a str and a string is bytes. Numbers, booleans, null, arrays and dictionaries are Python's own.
"""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from pdflayout.base.limits import MAX_ANCESTORS
from pdflayout.pdf.meter import Meter

Dictionary = dict[str, Any]
Matrix = tuple[float, float, float, float, float, float]
Rectangle = tuple[float, float, float, float]  # left, bottom, right, top
IDENTITY: Matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)

# No coordinate is this large, and sums and products of numbers below it stay finite.
_MAX_NUMBER = 1e30


class Ref:
    """A reference to an indirect object, with the means to load it."""

    __slots__ = ("load", "number")

    def __init__(self, number: int, load: Callable[[int], Any]) -> None:
        self.number = number
        self.load = load


class Data(NamedTuple):
    """A stream's bytes, and whether some are lost or wrong."""

    content: bytes
    damaged: bool = False


class Stream(NamedTuple):
    """A stream's dictionary. Its data stays in the file until it is read."""

    entries: Dictionary
    read_encoded: Callable[[], Data]
    meter: Meter


def resolve(value: Any) -> Any:
    """The object that `value` refers to, or `value` itself. A missing object is None."""
    if type(value) is not Ref:
        return value
    for _ in range(MAX_ANCESTORS):
        value = value.load(value.number)
        if type(value) is not Ref:
            return value
    return None


def is_lost(value: Any) -> bool:
    """Whether `value` refers to an object that the file does not hold."""
    return type(value) is Ref and resolve(value) is None


def as_dict(value: Any) -> Dictionary:
    value = resolve(value)
    if type(value) is dict:
        return value
    return value.entries if type(value) is Stream else {}


def as_list(value: Any) -> list[Any]:
    value = resolve(value)
    return value if type(value) is list else []


def one_or_many(value: Any) -> list[Any]:
    """The items of an entry that holds either one item or an array of them."""
    resolved = resolve(value)
    if type(resolved) is list:
        return resolved
    return [] if value is None else [value]


def item_of(value: Any, index: int = 0) -> Any:
    """One of those items, or None if there are too few."""
    items = one_or_many(value)
    return items[index] if index < len(items) else None


def as_name(value: Any) -> str:
    value = resolve(value)
    return value if type(value) is str else ""


def as_bytes(value: Any) -> bytes:
    value = resolve(value)
    return value if type(value) is bytes else b""


def as_number(value: Any, default: float = 0.0) -> float:
    if type(value) is Ref:
        value = resolve(value)
    is_number = type(value) is int or type(value) is float
    return float(value) if is_number and -_MAX_NUMBER < value < _MAX_NUMBER else default


def as_int(value: Any, default: int = 0) -> int:
    return int(as_number(value, default))


def as_matrix(value: Any, default: Matrix = IDENTITY) -> Matrix:
    items = as_list(value)
    if len(items) != 6:
        return default
    a, b, c, d, e, f = map(as_number, items)
    return a, b, c, d, e, f


def as_rectangle(value: Any) -> Rectangle | None:
    """A rectangle with its corners in order, or None if it is malformed or has no area."""
    numbers = [as_number(item, math.nan) for item in as_list(value)[:4]]
    if len(numbers) < 4 or any(map(math.isnan, numbers)):
        return None
    (left, right), (bottom, top) = sorted(numbers[0::2]), sorted(numbers[1::2])
    return (left, bottom, right, top) if left < right and bottom < top else None


def multiply(first: Matrix, then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = then
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m


def is_slanted(matrix: Matrix) -> bool:
    """Whether an upright rectangle becomes some other shape."""
    return bool(matrix[0] * matrix[1] or matrix[2] * matrix[3])


def around(rectangles: Iterable[Rectangle]) -> Rectangle:
    x0, y0, x1, y1 = zip(*rectangles, strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def bounds(rectangle: Rectangle, matrix: Matrix) -> Rectangle:
    """The upright rectangle around a transformed one."""
    x0, y0, x1, y1 = rectangle
    a, b, c, d, e, f = matrix
    return (
        min(a * x0, a * x1) + min(c * y0, c * y1) + e,
        min(b * x0, b * x1) + min(d * y0, d * y1) + f,
        max(a * x0, a * x1) + max(c * y0, c * y1) + e,
        max(b * x0, b * x1) + max(d * y0, d * y1) + f,
    )
