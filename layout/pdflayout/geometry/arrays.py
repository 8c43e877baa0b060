"""Small array idioms that several stages share."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pdflayout.content import Floats, Indices, Mask

_Scalar = TypeVar("_Scalar", bound=np.generic)


def with_first(between: Mask, first: bool = True) -> Mask:
    """A mask over items, from a mask over the places between neighbours and the first item's value."""
    mask = np.empty(len(between) + 1, dtype=bool)
    mask[0] = first
    mask[1:] = between
    return mask


def run_lengths(starts: Indices, total: int) -> Indices:
    """The length of each run of `total` items, given where each starts."""
    lengths = np.empty_like(starts)
    lengths[:-1] = starts[1:] - starts[:-1]
    lengths[-1] = total - starts[-1]
    return lengths


def expand_ranges(starts: Indices, stops: Indices) -> tuple[Indices, Indices]:
    """Every member of every range, as the number of the range and the member."""
    lengths = np.maximum(stops - starts, 0)
    owner = np.arange(len(starts)).repeat(lengths)
    return owner, np.arange(len(owner)) + (starts - lengths.cumsum() + lengths)[owner]


def cluster(values: Floats, tolerance: Floats | float) -> Indices:
    """A number for each value, rising with it, that is shared by values within `tolerance` of the next."""
    order = values.argsort()
    ordered = values[order]
    limit = tolerance if isinstance(tolerance, float) else tolerance[order[1:]]
    numbers = np.empty(len(values), dtype=np.intp)
    numbers[order] = with_first(ordered[1:] - ordered[:-1] > limit, False).cumsum()
    return numbers


def components(count: int, links: Iterable[tuple[int, int]]) -> list[int]:
    """For each of `count` items, the lowest item that the links connect it to."""
    parent = list(range(count))
    for a, b in links:
        while a != parent[a]:
            parent[a] = a = parent[parent[a]]
        while b != parent[b]:
            parent[b] = b = parent[parent[b]]
        parent[max(a, b)] = min(a, b)
    for item in range(count):
        parent[item] = parent[parent[item]]
    return parent


def middle(values: NDArray[Any]) -> float:
    """The upper median, without the overhead of numpy's."""
    return float(np.sort(values)[len(values) // 2])


def median(values: Iterable[float]) -> float:
    """The lower median of one or more values."""
    ordered = sorted(values)
    return ordered[(len(ordered) - 1) // 2]


def count_between(ordered: Floats, centres: Floats, reach: Floats | float) -> Indices:
    """For each centre, how many of the sorted values lie within `reach` of it."""
    return ordered.searchsorted(centres + reach) - ordered.searchsorted(centres - reach)


def rolled(values: NDArray[_Scalar], places: int) -> NDArray[_Scalar]:
    """As np.roll, at a tenth of its overhead."""
    return np.concatenate((values[-places:], values[:-places]))


def columns_of(rows: Sequence[Sequence[float]]) -> Floats:
    """The transpose of rows of numbers. It is several times quicker than np.array on a list of tuples."""
    return np.fromiter(chain.from_iterable(rows), float).reshape(len(rows), -1).T.copy()
