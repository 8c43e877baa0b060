"""Compare the tables that were found with those of the labels."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest

Grid = Sequence[Sequence[str]]
Pairs = Counter[tuple[int, str, str]]

REAL_SHARE = 0.7  # of a found table's letters, which stand in words of a labelled one


@lru_cache(maxsize=1 << 16)
def plain(text: str) -> str:
    """Only the letters and digits, in lower case, since labels and pages differ in dashes and spaces."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).lower()))


def neighbour_pairs(grid: Grid) -> Pairs:
    """Each filled cell with the next filled one to its right, and with the next one below."""
    pairs: Pairs = Counter()
    for axis, lines in enumerate((grid, zip_longest(*grid, fillvalue=""))):
        for line in lines:
            pairs.update((axis, *pair) for pair in pairwise(filter(None, map(plain, line))))
    return pairs


def f1(found: Pairs, wanted: Pairs) -> float:
    """1 if the table is exact: it has every pair and no other."""
    return 2 * (found & wanted).total() / max(found.total() + wanted.total(), 1)


def known_share(grid: Grid, known: str) -> float:
    """The share of a table's letters that stand in words of the `known` text, which is `plain`."""
    words = [plain(word) for row in grid for cell in row for word in cell.split()]
    return sum(len(word) for word in words if word in known) / max(sum(map(len, words)), 1)
