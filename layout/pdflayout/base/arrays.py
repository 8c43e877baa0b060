"""Small array idioms that several stages share.

A page's arrays are short, so the cost of a call matters more than its work. numpy's convenience functions,
such as flatnonzero and diff, take several times as long as the methods that they wrap.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import repeat, starmap
from struct import Struct
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pdflayout.base.content import Floats, Indices, Mask

_Scalar = TypeVar("_Scalar", bound=np.generic)
_Record = TypeVar("_Record", bound=tuple[Any, ...])
_Item = TypeVar("_Item")
_Number = TypeVar("_Number", np.float64, np.intp)


def where(mask: NDArray[Any]) -> Indices:
    """The positions of the entries that are true."""
    return mask.nonzero()[0]


def least(values: NDArray[Any]) -> float:
    """As `values.min()`, at a quarter of its overhead."""
    return values.item(values.argmin())  # type: ignore[no-any-return]


def greatest(values: NDArray[Any]) -> float:
    return values.item(values.argmax())  # type: ignore[no-any-return]


def steps(values: NDArray[_Number], before: float) -> NDArray[_Number]:
    """How much each value exceeds the one before it, and the first one `before`."""
    differences = values.copy()
    differences[1:] -= values[:-1]
    differences[:1] -= values.dtype.type(before)
    return differences


def run_starts(values: NDArray[Any]) -> Indices:
    """Where each run of equal values starts."""
    return with_first(values[1:] != values[:-1])[: len(values)].nonzero()[0]


def with_first(between: Mask, first: bool = True) -> Mask:
    """A mask over items, from a mask over the places between neighbours and the first item's value."""
    mask = np.empty(len(between) + 1, bool)
    mask[0] = first
    mask[1:] = between
    return mask


def run_lengths(starts: Indices, total: int) -> Indices:
    """The length of each run of `total` items, given where each starts."""
    lengths = np.empty(len(starts), np.intp)
    lengths[:-1] = starts[1:]
    lengths[-1] = total
    lengths -= starts
    return lengths


def runs_of(items: Iterable[_Item], goes_on: Callable[[list[_Item], _Item], bool]) -> list[list[_Item]]:
    """The items in runs. `goes_on` says whether one belongs to the run before it."""
    runs: list[list[_Item]] = []
    for item in items:
        if runs and goes_on(runs[-1], item):
            runs[-1].append(item)
        else:
            runs.append([item])
    return runs


def expand_ranges(starts: Indices, stops: Indices) -> tuple[Indices, Indices]:
    """Every member of every range, as the number of the range and the member."""
    lengths = np.maximum(stops - starts, 0)
    owner = np.arange(len(starts)).repeat(lengths)
    return owner, np.arange(len(owner)) + (starts - np.add.accumulate(lengths) + lengths)[owner]


def cluster(values: Floats, tolerance: Floats | float) -> Indices:
    """A number for each value, rising with it, that is shared by values within `tolerance` of the next."""
    order = values.argsort()
    ordered = values[order]
    limit = tolerance if isinstance(tolerance, float) else tolerance[order[1:]]
    numbers = np.zeros(len(values), np.intp)
    numbers[order[1:]] = np.add.accumulate((ordered[1:] - ordered[:-1] > limit).astype(np.intp))
    return numbers


def components(count: int, links: Iterable[tuple[int, int]]) -> list[int]:
    """For each of `count` items, the lowest item that the links connect it to."""
    parent = list(range(count))
    for a, b in links:
        while a != parent[a]:
            parent[a] = a = parent[parent[a]]
        while b != parent[b]:
            parent[b] = b = parent[parent[b]]
        parent[a] = parent[b] = a if a < b else b
    for item in range(count):
        parent[item] = parent[parent[item]]
    return parent


def middle(values: NDArray[Any]) -> float:
    """The upper median, without the overhead of numpy's."""
    ordered = values.copy()
    ordered.sort()
    return float(ordered[len(values) // 2])


def median(values: Iterable[float]) -> float:
    """The lower median of one or more values."""
    ordered = sorted(values)
    return ordered[(len(ordered) - 1) // 2]


def sample_of(items: Sequence[_Item], most: int) -> Sequence[_Item]:
    """At most so many of the items, evenly spaced from the first on."""
    return items[:: len(items) // most + 1]


def share(marks: Sequence[object]) -> float:
    """The share of the marks that are true, or 0 if there are none."""
    return sum(map(bool, marks)) / len(marks) if marks else 0.0


def count_between(ordered: Floats, centres: Floats, reach: Floats | float) -> Indices:
    """For each centre, how many of the sorted values lie within `reach` of it."""
    return ordered.searchsorted(centres + reach) - ordered.searchsorted(centres - reach)


def rolled(values: NDArray[_Scalar], places: int) -> NDArray[_Scalar]:
    """As np.roll, at a tenth of its overhead."""
    return np.concatenate((values[-places:], values[:-places]))


def inserted_before(values: NDArray[_Scalar], places: Indices, new: NDArray[Any] | int) -> NDArray[_Scalar]:
    """As np.insert, and quicker, for places that rise."""
    copies = np.ones(len(values), np.intp)
    copies[places] = 2
    longer = values.repeat(copies)
    longer[places + np.arange(len(places))] = new
    return longer


def columns_of(rows: Sequence[Sequence[float]]) -> Floats:
    """The transpose of rows of numbers, three times as quickly as np.array gives it."""
    if rows.count(rows[0]) == len(rows):  # as most pages repeat one matrix throughout
        return np.array(rows[0], float)[:, None].repeat(len(rows), axis=1)
    packed = starmap(Struct(f"{len(rows[0])}d").pack, rows)
    return np.frombuffer(b"".join(packed)).reshape(len(rows), -1).T.copy()


def records(kind: type[_Record], rows: Iterable[tuple[Any, ...]]) -> list[_Record]:
    """Named tuples with all of their fields given, without a call to Python for each."""
    return list(map(tuple.__new__, repeat(kind), rows))


def in_ranges(values: NDArray[Any], bounds: Sequence[int]) -> Mask:
    """Which values fall in one of the ranges whose starts and ends alternate in `bounds`."""
    within: Mask = np.asarray(bounds).searchsorted(values, "right") & 1 == 1
    return within
