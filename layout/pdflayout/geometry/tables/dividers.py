"""Find the dividers between the columns of a table.

Every upright rule with text on both sides is a divider. To find the others, count the phrases that cover
each x. The valleys (local minima) of that count divide the columns, even where a header spans them:

                 Sold in the year
    Barley     1,200    35      7
    Oats         980   410     12
    222211     113331112331111123      phrases
            ^        ^       ^         dividers

A valley separates a row if the row has a phrase in the column on each side of it, and the second does not go
on from the first. A valley is dropped if it separates no row, or fewer rows than there are phrases that cross
it. A fitted decision weighs those that are left. Valleys are MuPDF's idea; the tests that drop them are ours.
"""

from bisect import bisect, bisect_left
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import columns_of
from pdflayout.base.content import Floats
from pdflayout.base.limits import MAX_LISTED
from pdflayout.base.measures import FLUSH, LETTER_WIDTH, OVERHANG, STAGGERED
from pdflayout.fitted import Choice, Decision
from pdflayout.geometry.model import Phrase, Row
from pdflayout.geometry.tables.divider_features import divider_features
from pdflayout.text.leaders import DOTS, ends_in_leader
from pdflayout.text.numbers import is_value

DIVIDER = Decision("table_divider")

DOUBLE_RULE = 0.5  # ems; upright rules this close are one divider

# A run of rows with one phrase each counts as this much of a phrase in all, when it crosses a valley. Such a
# run is often a heading or a note, and says less about the columns.
LONE_WEIGHT = 0.4


class Divider(NamedTuple):
    x: float
    width: float  # of its valley
    ruled: bool


# What the valleys need of a phrase: the start and end of its core, its weight, whether it is a figure, and
# whether it follows another cell of its row.
_Core = tuple[float, float, float, bool, bool]


def core(phrase: Phrase) -> tuple[float, float]:
    """The x range that decides a phrase's columns: without its leader, and a little inside both ends."""
    x0, x1 = phrase.x0, _leader_start(phrase) if ends_in_leader(phrase.text) else phrase.x1
    overhang, third = OVERHANG * phrase.size, (x1 - x0) / 3
    inset = third if third < overhang else overhang
    return x0 + inset, x1 - inset


def _leader_start(phrase: Phrase) -> float:
    word = next((word for word in reversed(phrase.words) if word.text.strip(DOTS)), phrase.words[0])
    letters = len(word.text.rstrip(DOTS))
    return min(word.x1, word.x0 + (letters + 1) * (word.pitch or LETTER_WIDTH * word.size))


def column_spans(row: Row, dividers: Sequence[float]) -> list[tuple[int, int]]:
    """The first and last column of each phrase. A spanning phrase gives up a column shared with another."""
    spans: list[tuple[int, int]] = []
    for x0, x1 in map(core, row.phrases):
        first, last = bisect(dividers, x0), bisect(dividers, x1)
        if spans and spans[-1][1] == first:
            if spans[-1][0] < first:
                spans[-1] = spans[-1][0], first - 1
            elif first < last:
                first += 1
        spans.append((first, last))
    return spans


def find_dividers(
    rows: Sequence[Row], verticals: Floats, in_grid: bool
) -> tuple[list[Divider], list[Choice]]:
    """The accepted dividers, and the choices that were made on them."""
    dividers, choices = candidate_dividers(rows, verticals), []
    # Only the weakest is dropped each time, since its loss changes the features of its neighbours.
    while features := unruled_features(dividers, rows, in_grid):
        odds, weakest = min(zip(DIVIDER.odds(list(features.values())), features, strict=True))
        apart, one = f"columns {weakest + 1} and {weakest + 2} are apart", f"column {weakest + 1} is one"
        choices += DIVIDER.closest_call(apart if odds > 0 else one, [features[weakest]], [odds])
        if odds > 0:
            break
        del dividers[weakest]
    return dividers, choices


def candidate_dividers(rows: Sequence[Row], verticals: Floats) -> list[Divider]:
    """The upright rules with text on both sides, and the valleys that pass the tests of `_weakest`."""
    cores = _cores(_level_phrases(rows))
    xs = [-inf, *sorted(verticals[:, 0].tolist())]
    rules = [x for before, x in pairwise(xs) if x - before > DOUBLE_RULE * rows[0].size]
    dividers = sorted([*_valleys(cores, rules), *(Divider(x, 0.0, True) for x in rules)])
    if len(dividers) > MAX_LISTED:
        return []
    fields = columns_of(cores)
    by_order: list[tuple[float, float]] = []
    while dividers and (weakest := _weakest(dividers, fields)):
        if len(weakest) > 1:  # Of equally weak valleys, one within a column goes first, then the narrowest.
            by_order = by_order or _columns_by_order(rows)
            within = [at for at in weakest if any(x0 < dividers[at].x < x1 for x0, x1 in by_order)]
            weakest = sorted(within or weakest, key=lambda at: dividers[at].width)
        del dividers[weakest[0]]
    return dividers


def unruled_features(
    dividers: list[Divider], rows: Sequence[Row], in_grid: bool
) -> dict[int, dict[str, float]]:
    """The features of each divider that is not drawn as a rule, by its index in `dividers`."""
    unruled = [number for number, divider in enumerate(dividers) if not divider.ruled]
    if not unruled:
        return {}
    xs = [divider.x for divider in dividers]
    found = divider_features(rows, [column_spans(row, xs) for row in rows], xs, unruled)
    whole_table = {"in_grid": in_grid, "ruled_dividers": 1 - len(unruled) / len(dividers)}
    for number, features in found.items():
        features.update(whole_table, width=dividers[number].width / rows[0].size)
    return found


def _level_phrases(rows: Sequence[Row]) -> list[Sequence[Phrase]]:
    """The phrases of each row. Two rows less than a line apart count as one, unless they overlap in x."""
    bands: list[Sequence[Phrase]] = [rows[0].phrases]
    for above, row in pairwise(rows):
        if bands[-1] is above.phrases and row.baseline - above.baseline < STAGGERED * row.size:
            both = sorted([*above.phrases, *row.phrases], key=lambda phrase: phrase.x0)
            if not any(left.x1 > right.x0 for left, right in pairwise(both)):
                bands[-1] = both
                continue
        bands.append(row.phrases)
    return bands


def _cores(bands: list[Sequence[Phrase]]) -> list[_Core]:
    """The cores of all phrases. An error term, or the second word of a justified line, is no new cell."""
    lines = sorted([(phrase.x1, phrase.x0) for band in bands for phrase in band if len(phrase.words) > 1])
    cores: list[_Core] = []
    for is_split, group in groupby(bands, lambda band: len(band) > 1):
        run = list(group)
        weight = 1.0 if is_split else LONE_WEIGHT / len(run)
        for band in run:
            cores.append((*core(band[0]), weight, is_value(band[0].text), False))
            for before, phrase in pairwise(band):
                is_new = not (_is_error_term(before, phrase) or _fill_a_line(before, phrase, lines))
                cores.append((*core(phrase), weight, is_new and is_value(phrase.text), is_new))
    return cores


def _is_error_term(before: Phrase, phrase: Phrase) -> bool:
    return phrase.text[0] == "±" and "±" not in before.text and is_value(before.text)


def _fill_a_line(left: Phrase, right: Phrase, lines: list[tuple[float, float]]) -> bool:
    """Whether two lone words start and end where one of the `lines` does, which are sorted (x1, x0) pairs.

    Typewritten words and those without small letters do not count, since many of them are equally wide.
    """
    if len(left.words) + len(right.words) > 2 or right.pitch or right.text == right.text.upper():
        return False
    slack = FLUSH * right.size
    ending = lines[bisect(lines, (right.x1 - slack,)) : bisect(lines, (right.x1 + slack,))]
    return any(abs(x0 - left.x0) < slack for _, x0 in ending)


def _columns_by_order(rows: Sequence[Row]) -> list[tuple[float, float]]:
    """The start and end of each column, taking the nth phrase of each fullest row to be in column n."""
    most = max(len(row.phrases) for row in rows)
    stacks = list(zip(*(row.phrases for row in rows if len(row.phrases) == most), strict=True))
    columns = [(min([p.x0 for p in stack]), max([p.x1 for p in stack])) for stack in stacks]
    if len(rows[0].phrases) != most - 1:
        return columns
    # A header that lacks one name seldom lacks any but the first.
    pairs = zip(columns[1:], rows[0].phrases, strict=True)
    named = [columns[0], *((min(x0, name.x0), max(x1, name.x1)) for (x0, x1), name in pairs)]
    return named if all(left[1] < right[0] for left, right in pairwise(named)) else columns


def _valleys(cores: list[_Core], rules: list[float]) -> list[Divider]:
    """The valleys that hold no rule. Each reaches from the end of a phrase to the start of the next."""
    starts, ends = sorted([each[0] for each in cores]), sorted([each[1] for each in cores])
    last_ends = {bisect(starts, end): end for end in ends}  # by the position of the next start
    return [
        Divider((end + starts[at]) / 2, starts[at] - end, False)
        for at, end in last_ends.items()
        if at < len(starts) and bisect_left(rules, end) == bisect_left(rules, starts[at])
    ]


def _weakest(dividers: list[Divider], cores: Floats) -> list[int]:
    """The indices of the dividers that are next to be dropped. `cores` has a row for each field of `_Core`.

    Valleys go first: those with an empty column beside them, and those that fail the tests at the top of this
    module. Then a rule with an empty column beside it goes.
    """
    crossing, parted, filled, figures = _counts([divider.x for divider in dividers], cores)
    weak = []
    for at, divider in enumerate(dividers):
        # Debits and credits are never in one row, and are two columns all the same.
        are_figures = figures[at] > 1 and figures[at + 1] > 1
        passes = crossing[at] <= parted[at] if parted[at] else are_figures and not crossing[at]
        if not divider.ruled and not (passes and filled[at] and filled[at + 1]):
            weak.append(at)
    if weak:
        least = min((parted[at] > 0, -crossing[at]) for at in weak)
        return [at for at in weak if (parted[at] > 0, -crossing[at]) == least]
    empty = [at for at in range(len(dividers)) if not (filled[at] and filled[at + 1])]
    return [max(empty, key=crossing.__getitem__)] if empty else []


def _counts(xs: list[float], cores: Floats) -> list[list[float]]:
    """The weight that crosses each divider and the rows that it parts; each column's phrases and figures."""
    first, last = np.array(xs).searchsorted(cores[:2])
    _, _, weight, is_figure, follows = cores
    columns, is_within = len(xs) + 1, first == last
    opened = np.bincount(first, weight, columns) - np.bincount(last, weight, columns)
    parted = np.bincount(last[:-1], follows[1:] * (first[1:] - last[:-1] == 1), columns)
    filled, figures = (np.bincount(first, marks, columns) for marks in (is_within, is_within * is_figure))
    return [counts.tolist() for counts in (opened.cumsum().round(2), parted, filled, figures)]
