"""What the order in which a table is drawn says about its cells.

    1 Lantern   2 Brass, with a     4 42.00        3 comes before 4, although it stands lower:
                3 wire guard                       2 and 3 are one cell
    5 Whistle   6 Tin               7  3.20        so 6, which does not follow 3, is another

Most programs draw a table cell by cell. Some draw it line by line or column by column, and then the order
says nothing.
"""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from pdflayout.base.evidence import ALMOST_ALL
from pdflayout.geometry.model import Phrase
from pdflayout.geometry.tables.draft import Draft, Entry

Key = tuple[int, float]


class DrawOrder(NamedTuple):
    following: dict[Key, Entry]  # the entry that is drawn next after each; empty if the order says nothing
    wrapped: set[Key]  # the entries that the order shows to wrap onto the entry below
    preceding: dict[Key, Entry]  # the entry that is drawn before each; empty unless rows go left to right

    def follows(self, upper: Entry, lower: Entry) -> bool:
        after = self.following.get(upper.key)
        return after is not None and after.key == lower.key


def glyphs_between(before: Phrase, after: Phrase) -> int:
    """About how many glyphs the file draws after one phrase and before another."""
    return after.order - before.order - len(before.text.replace(" ", ""))


def stacked_pairs(lines: list[list[Entry]]) -> list[tuple[Entry, Entry]]:
    """The pairs (upper, lower) in which `upper` is the nearest entry above `lower` in one of its columns."""
    pairs = []
    latest: dict[int, Entry] = {}
    for line in lines:
        for entry in line:
            before = None
            for column in range(entry.first, entry.last + 1):
                upper = latest.get(column)
                if upper and upper is not before and upper.line < entry.line:
                    pairs.append((upper, entry))
                before, latest[column] = upper, entry
    return pairs


def read_draw_order(draft: Draft) -> DrawOrder:
    """The table's draw order, which is empty if the table is drawn column by column or in no steady order."""
    order = {entry.key: entry.phrase.order for line in draft.lines for entry in line}
    pairs = stacked_pairs(draft.lines)
    drawn = sorted((entry for line in draft.lines for entry in line), key=lambda entry: order[entry.key])
    draw_order = DrawOrder({before.key: after for before, after in pairwise(drawn)}, set(), {})
    consecutive = [(upper, lower) for upper, lower in pairs if draw_order.follows(upper, lower)]
    by_columns = len(drawn) - len(consecutive) <= 2 * len(draft.columns) < len(consecutive) or (
        2 * sum(_are_two_cells(draft, *pair) for pair in consecutive)
        > max(len(consecutive), len(draft.lines))
    )
    beside = [pair for line in draft.lines for pair in pairwise(line)]
    rightwards = sum(order[left.key] < order[right.key] for left, right in beside)
    if (
        by_columns
        or sum(order[upper.key] < order[lower.key] for upper, lower in pairs) < ALMOST_ALL * len(pairs)
        or max(rightwards, len(beside) - rightwards) < ALMOST_ALL * len(beside)
    ):
        return DrawOrder({}, set(), {})
    preceding = {after.key: before for before, after in pairwise(drawn) if 2 * rightwards > len(beside)}
    return draw_order._replace(wrapped=set(_wrapped(draft, consecutive)), preceding=preceding)


def drawn_across(draft: Draft) -> list[bool]:
    """For each line, whether something in it or below it is drawn before something above it."""
    firsts, lasts = _firsts_and_lasts(draft)
    ends_above = accumulate(lasts[:-1], max)
    starts_below = reversed(list(accumulate(reversed(firsts[1:]), min)))
    return [False, *(end > start for end, start in zip(ends_above, starts_below, strict=True))]


def _firsts_and_lasts(draft: Draft) -> tuple[list[int], list[int]]:
    """Where in the draw order each line starts, and where it ends."""
    orders = [[entry.phrase.order for entry in line] for line in draft.lines]
    return list(map(min, orders)), list(map(max, orders))


def _wrapped(draft: Draft, consecutive: list[tuple[Entry, Entry]]) -> Iterator[Key]:
    """The upper entry of each pair that is drawn as one wrapped cell, and not just line by line.

    `consecutive` has the stacked pairs whose lower entry is drawn straight after the upper. A pair counts if
    the drawing later returns to an earlier line of the cell, or had already been below the upper entry.
    """
    firsts, lasts = _firsts_and_lasts(draft)
    pending: dict[Key, int] = {}  # for each entry, where the drawing of its cell's earlier lines ends
    for upper, lower in consecutive:
        pending[lower.key] = max(pending.get(upper.key, 0), *lasts[upper.line : lower.line])
        if (
            pending[lower.key] > lower.phrase.order
            or min(firsts[upper.line + 1 : lower.line + 1]) < upper.phrase.order
        ):
            yield upper.key


def _are_two_cells(draft: Draft, upper: Entry, lower: Entry) -> bool:
    return (upper.is_value and lower.is_value) or lower.first in draft.ruled[lower.line]
