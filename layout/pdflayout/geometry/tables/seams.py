"""Measure each seam, the place between two printed rows, for the decision whether both are in one table.

Each answer here is for the seam under its row:

    Sales by region                      no
                  2024     2025          yes, since the years line up with the columns below
    North          120      135          yes
    South           98      101          no, since the next row is prose that bridges the columns above
    Both regions sold more than before.

A seam is described by its two rows, by the nearest split rows above and below it, and by the rules and
shading in it. Places along a row are bitmasks, as `row_traits.py` explains.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

from pdflayout.base.arrays import median
from pdflayout.fitted import Decision, Features
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.model import Row, step_between
from pdflayout.geometry.tables.draw_order import glyphs_between
from pdflayout.geometry.tables.frames import Frame
from pdflayout.geometry.tables.row_traits import (
    FAR,
    MEMORY,
    RowTraits,
    centre,
    count_runs,
    first_run,
    hull,
    named,
    row_traits,
    scale_of,
)
from pdflayout.geometry.tables.seam_drawings import SeamDrawings
from pdflayout.geometry.tables.stretches import ROWS_BETWEEN
from pdflayout.geometry.tables.wording import tagged_together

SEAM = Decision("table_seam")

# The features that are taken from the second row and from the nearest split row, on each side of the seam.
_NEARBY_FEATURES = ("phrases", "figures", "bold", "size", "start", "words")
_nearby_features, _order = itemgetter(*_NEARBY_FEATURES), attrgetter("order")


class _Side(NamedTuple):
    """The nearest rows with several phrases, above a seam or below it, and bitmasks of their columns."""

    rows: tuple[int, ...]  # their indices, nearest first
    ink: int  # set where any of them has text
    near_edges: int  # set at and beside the ends and the centre of each phrase
    figures: int  # set where any of them has a figure
    labels: int  # set from the left margin to the end of the first column
    columns: int  # how many runs of set bits `ink` has


def seam_features(rows: Sequence[Row], graphics: Graphics, frames: Sequence[Frame]) -> list[Features]:
    """The features of the seam above each row but the first."""
    scale = scale_of(rows, graphics.em)
    traits = row_traits(rows, scale, graphics.em)
    # steps[n] is the distance in ems from row n - 1 down to row n.
    steps = [FAR, *(min(_step(*pair), FAR) for pair in pairwise(rows)), FAR]
    split = [number for number, row in enumerate(rows) if len(row.phrases) > 1]
    drawings = SeamDrawings(rows, scale, graphics, frames)
    side_of = cache(partial(_side, traits))  # Neighbouring seams often have the same split rows on a side.
    seams: list[Features] = []
    for number in range(1, len(rows)):
        at = bisect_left(split, number)
        above = side_of(*[n for n in split[max(at - MEMORY, 0) : at][::-1] if number - n <= ROWS_BETWEEN])
        below = side_of(*[n for n in split[at : at + MEMORY] if n - number <= ROWS_BETWEEN])
        upper, lower = traits[number - 1], traits[number]
        features = _spacing(rows, steps, number, above, below)
        features.update(zip(named("upper", upper.features), upper.features.values(), strict=True))
        features.update(zip(named("lower", lower.features), lower.features.values(), strict=True))
        features.update(_surroundings(traits, side_of, number, above, below))
        features.update(drawings.in_seam(number, hull(upper.ink | lower.ink | above.ink | below.ink)))
        for name, row, side in (("upper", number - 1, below), ("lower", number, above)):
            if side.ink and len(rows[row].phrases) == 1:
                features.update(drawings.around(f"{name}_box", rows[row], side.ink))
        seams.append(features)
    return seams


def _step(upper: Row, lower: Row) -> float:
    """The distance between two rows in ems, less the height by which sideways text rises above the lower."""
    tops = [box[1] for phrase in lower.phrases if (box := phrase.words[0].turned)]
    rise = max(lower.box[1] - min(tops), 0) if tops else 0
    return step_between(upper, lower) - rise / lower.size


def _side(traits: list[RowTraits], *numbers: int) -> _Side:
    ink = near_edges = figures = 0
    for row in map(traits.__getitem__, numbers):
        ink, near_edges, figures = ink | row.ink, near_edges | row.near_edges, figures | row.figures
    return _Side(numbers, ink, near_edges, figures, first_run(ink), count_runs(ink))


def _spacing(
    rows: Sequence[Row], steps: list[float], number: int, above: _Side, below: _Side
) -> dict[str, float]:
    upper, lower, step = rows[number - 1], rows[number], max(steps[number], 0.1)
    usual_above = median([steps[n] for n in above.rows] or [FAR])
    usual_below = median([steps[n + 1] for n in below.rows] or [FAR])
    first, last = above.rows[0] if above.rows else number - 1, below.rows[0] if below.rows else number
    return {
        "step": step,
        "step_before": steps[number - 1] / step,
        "step_after": steps[number + 1] / step,
        "usual_step_above": usual_above / step,
        "usual_step_below": usual_below / step,
        "widest_step_between_split_rows": max(steps[first + 1 : last + 1]),
        "size_change": lower.size / upper.size,
        "left_shift": (lower.x0 - upper.x0) / lower.size,
        "right_shift": (lower.x1 - upper.x1) / lower.size,
        "tagged_table": tagged_together(upper.phrases[0].tag.table, lower.phrases[0].tag.table),
        "drawn_later": lower.phrases[0].order > upper.phrases[-1].order,
        "drawn_between": _glyphs_between(upper, lower),
    }


def _glyphs_between(upper: Row, lower: Row) -> int:
    """How many glyphs the file draws between two rows. Many suggest that one is a title, drawn separately."""
    return glyphs_between(max(upper.phrases, key=_order), min(lower.phrases, key=_order))


def _surroundings(
    traits: list[RowTraits], side_of: Callable[[int], _Side], number: int, above: _Side, below: _Side
) -> dict[str, float]:
    """Compare the columns on each side of the seam with the nearest rows on the other side."""
    upper, lower = traits[number - 1], traits[number]
    features: dict[str, float] = {
        "columns_of_both": count_runs(above.ink | below.ink) / max(above.columns, below.columns, 1),
        "same_style": upper.style == lower.style,
    }
    others = [("before", number - 2), ("after", number + 1)]
    for name, side, row, other_side in (("above", above, lower, below), ("below", below, upper, above)):
        features[f"lone_rows_{name}"] = abs(side.rows[0] - number + 0.5) if side.rows else FAR
        if side.rows:
            others.append((name, side.rows[0]))
            features.update(_side_features(name, [traits[n] for n in side.rows], side, row))
            features.update(_match_to_columns(f"row_to_columns_{name}", row, side))
            features.update(_match_to_columns(f"row_to_nearest_{name}", row, side_of(side.rows[0])))
            if len(row.phrases) == 1:
                features.update(_lone_phrase_offsets(name, row.ink, side))
            if other_side.rows:
                features[f"split_row_words_at_figures_{name}"] = _words_over_figures(
                    traits[other_side.rows[0]], side
                )
                features[f"split_row_to_{name}_aligned"] = _aligned(traits[other_side.rows[0]], side)
    for name, other in others:
        if 0 <= other < len(traits):
            features.update(
                zip(named(name, _NEARBY_FEATURES), _nearby_features(traits[other].features), strict=True)
            )
    return features


def _side_features(name: str, rows: list[RowTraits], side: _Side, opposite: RowTraits) -> dict[str, float]:
    return {
        f"figure_rows_{name}": len([row for row in rows if row.figures]),
        f"columns_{name}": side.columns,
        f"words_at_figures_{name}": _words_over_figures(opposite, side),
        f"style_recurs_{name}": opposite.style in [row.style for row in rows],
    }


def _words_over_figures(row: RowTraits, side: _Side) -> float:
    """The share of a row's phrases that are words in a column of figures, as "Sales" is over "120"."""
    words = [bits for bits in row.phrases if bits & side.figures and not bits & row.figures]
    return len(words) / len(row.phrases)


def _lone_phrase_offsets(name: str, phrase: int, side: _Side) -> Iterator[tuple[str, float]]:
    """How far a lone phrase is from the centre of all columns, that of all but the first, and their left end.

    A title is near the first or the last of these, and a spanning header near the second.
    """
    ink = side.ink
    values = (
        abs(centre(phrase) - centre(ink)),
        abs(centre(phrase) - centre(ink & ~side.labels)),
        (phrase & -phrase).bit_length() - (ink & -ink).bit_length(),  # x & -x is the lowest set bit.
    )
    return zip(named(f"lone_to_{name}", ("centre", "centre_of_cells", "left")), values, strict=True)


def _match_to_columns(prefix: str, row: RowTraits, side: _Side) -> Iterator[tuple[str, float]]:
    """How well a row keeps to a side's columns. Its "bridges" are the gaps between them that it covers."""
    apart = [phrase & side.ink for phrase in row.phrases].count(0)
    bridges = side.columns + apart - count_runs(side.ink | row.ink)
    values = _aligned(row, side), bridges, not row.ink & side.labels
    return zip(named(prefix, ("aligned", "bridges", "skips_labels")), values, strict=True)


def _aligned(row: RowTraits, side: _Side) -> float:
    """The share of a row's phrases whose start, end or centre lines up with that of a phrase of `side`."""
    return 1 - [edges & side.near_edges for edges in row.edges].count(0) / len(row.phrases)
