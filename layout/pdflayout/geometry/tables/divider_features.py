"""Measure a possible divider, which may separate two columns or only a bullet or a unit from its cell."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from pdflayout.base.arrays import median, sample_of, share
from pdflayout.base.measures import FLUSH
from pdflayout.geometry.model import Phrase, Row
from pdflayout.geometry.tables.wording import tagged_together
from pdflayout.text.markers import may_be_marker
from pdflayout.text.numbers import is_value

SAMPLE = 24  # rows, spread evenly over a long table


def divider_features(
    rows: Sequence[Row], spans: list[list[tuple[int, int]]], xs: list[float], wanted: list[int]
) -> dict[int, dict[str, float]]:
    """The features of the `wanted` dividers. `spans` has the first and last column of each phrase."""
    alone: list[list[Phrase]] = [[] for _ in range(len(xs) + 1)]
    pairs: list[list[tuple[Phrase, Phrase]]] = [[] for _ in xs]
    crossed: list[list[int]] = [[] for _ in xs]
    for number, (row, columns) in enumerate(zip(rows, spans, strict=True)):
        for at, (first, last) in enumerate(columns):
            if first == last:
                alone[first].append(row.phrases[at])
            else:
                for divider in range(first, last):
                    crossed[divider].append(number)
            if at and columns[at - 1][1] + 1 == first:
                pairs[first - 1].append((row.phrases[at - 1], row.phrases[at]))
    top = next((row for row in rows if len(row.phrases) > 1), rows[0])
    named = {bisect(xs, (phrase.x0 + phrase.x1) / 2) for phrase in top.phrases}
    top_figures = share([is_value(phrase.text) for phrase in top.phrases])  # A header has few figures.
    sides = {n: _column_features(sample_of(alone[n], SAMPLE)) for n in {*wanted, *(n + 1 for n in wanted)}}
    height = max(rows[-1].baseline - rows[0].baseline, rows[0].size)
    reaches = [(some[-1].baseline - some[0].baseline) / height if some else 0 for some in alone]
    return {
        n: {
            "number": n,
            "dividers_after": len(xs) - n - 1,
            "rows": len(rows),
            "parted": len(pairs[n]),
            "parted_share": len(pairs[n]) / len(rows),
            "parted_share_of_fewer": len(pairs[n]) / max(min(len(alone[n]), len(alone[n + 1])), 1),
            "crossing": len(crossed[n]) / (len(pairs[n]) + 1),
            "last_crossing": max(crossed[n], default=-1),
            "left_is_named": n in named,
            "right_is_named": n + 1 in named,
            "names_are_apart": n in named and n + 1 in named,
            "top_row_figures": top_figures,
            "left_reach": reaches[n],
            "right_reach": reaches[n + 1],
            "left_filled": len(alone[n]) / len(rows),
            "right_filled": len(alone[n + 1]) / len(rows),
            **dict(zip(_LEFT, sides[n], strict=True)),
            **dict(zip(_RIGHT, sides[n + 1], strict=True)),
            **_gap_features(sample_of(pairs[n], SAMPLE)),
        }
        for n in wanted
    }


_NAMES = "figures", "markers", "starts_small", "letters", "variety", "texts", "flush_left", "flush_right"
_LEFT, _RIGHT = ([f"{side}_{name}" for name in _NAMES] for side in ("left", "right"))


def _column_features(phrases: Sequence[Phrase]) -> tuple[float, ...]:
    """The features of the phrases that lie wholly in one column, in the order of `_NAMES`."""
    texts, count = [phrase.text for phrase in phrases], max(len(phrases), 1)
    return (
        sum(map(is_value, texts)) / count,
        sum(map(may_be_marker, texts)) / count,
        sum(text[0].islower() for text in texts) / count,
        sum(map(len, texts)) / count,
        len(set(texts)) / count,
        len(set(texts)),
        share([abs(a.x0 - b.x0) < FLUSH * a.size for a, b in pairwise(phrases)]),
        share([abs(a.x1 - b.x1) < FLUSH * a.size for a, b in pairwise(phrases)]),
    )


def _gap_features(pairs: Sequence[tuple[Phrase, Phrase]]) -> dict[str, float]:
    if not pairs:
        return {}
    gaps = [(right.x0 - left.x1) / left.size for left, right in pairs]
    inner = (pair for phrases in pairs for phrase in phrases for pair in pairwise(phrase.words[:3]))
    spaces = [max((after.x0 - before.x1) / before.size, FLUSH) for before, after in inner]
    usual = median(gaps)
    return {
        "narrowest_gap": min(gaps),
        "usual_gap": usual,
        "widest_gap": max(gaps),
        "gap_range": max(gaps) - min(gaps),
        "after_marker": share([may_be_marker(left.text) for left, _ in pairs]),
        "after_drawn_space": share([left.words[-1].spaced for left, _ in pairs]),
        "placed_apart": share([right.words[0].is_apart for _, right in pairs]),
        "between_figures": share([is_value(left.text) and is_value(right.text) for left, right in pairs]),
        "tagged_cell": median(tagged_together(left.tag.cell, right.tag.cell) for left, right in pairs),
        "make_one_value": share([is_value(f"{left.text} {right.text}") for left, right in pairs]),
        "gap_to_space": usual / median(spaces) if spaces else -1,
    }
