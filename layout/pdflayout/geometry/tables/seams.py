"""Weigh each seam, the place between two printed rows: are both rows in one table?

    Sales by region                      no
                  2024     2025          yes, since the years line up with the columns below
    North          120      135          yes
    South           98      101          no, since the next row is prose that bridges the columns above
    Both regions sold more than before.

A seam is described by its two rows, by the rows with several phrases that are nearest on each side, and by
what is drawn in it.
"""

from bisect import bisect, bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import median
from pdflayout.base.content import Floats
from pdflayout.base.measures import MAX_CELL_LINES
from pdflayout.fitted import Decision, Features
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.model import Row, middle_of, step_between
from pdflayout.geometry.rules import touching
from pdflayout.geometry.tables.frames import Frame
from pdflayout.geometry.tables.row_traits import (
    RowTraits,
    Scale,
    count_runs,
    hull,
    row_traits,
    scale_of,
    union,
)
from pdflayout.geometry.tables.wording import tagged_together

SEAM = Decision("table_seam")

MEMORY = 4  # rows with several phrases, on each side of a seam, that show the columns there
FAR = 20.0  # ems; stands for the distance to something that is not there

# What is asked of the rows that do not touch the seam.
_BRIEF = ("phrases", "figures", "bold", "size", "start", "words", "names_were_seen")


class _Side(NamedTuple):
    """The nearest rows with several phrases, above a seam or below it."""

    rows: list[int]  # nearest first
    ink: int
    near_edges: int


def seam_features(rows: Sequence[Row], graphics: Graphics, frames: Sequence[Frame]) -> list[Features]:
    """The features of the seam above each row but the first."""
    scale = scale_of(rows, graphics.em)
    traits = row_traits(rows, scale, graphics.em)
    steps = [FAR, *(min(step_between(*pair), FAR) for pair in pairwise(rows)), FAR]
    split = [number for number, row in enumerate(rows) if len(row.phrases) > 1]
    drawn = _Drawn(rows, scale, graphics, frames)
    seams: list[Features] = []
    for number in range(1, len(rows)):
        at = bisect_left(split, number)
        above = _side(traits, split[max(at - MEMORY, 0) : at][::-1], number)
        below = _side(traits, split[at : at + MEMORY], number)
        upper, lower = traits[number - 1], traits[number]
        features = _spacing(rows, steps, number, above, below)
        features.update(zip(_named("upper", upper.features), upper.features.values(), strict=True))
        features.update(zip(_named("lower", lower.features), lower.features.values(), strict=True))
        features.update(_surroundings(traits, number, above, below))
        features.update(drawn.in_seam(number, hull(upper.ink | lower.ink | above.ink | below.ink)))
        seams.append(features)
    return seams


_NAMES: dict[str, list[str]] = {}


def _named(prefix: str, names: "Sequence[str] | Features") -> list[str]:
    """The names after a prefix. Each prefix always has the same ones, so they are only put together once."""
    return _NAMES.get(prefix) or _NAMES.setdefault(prefix, [f"{prefix}_{name}" for name in names])


def _side(traits: list[RowTraits], numbers: list[int], seam: int) -> _Side:
    near = [number for number in numbers if abs(number - seam) <= 2 * MAX_CELL_LINES]
    return _Side(near, union(traits[n].ink for n in near), union(traits[n].near_edges for n in near))


def _spacing(
    rows: Sequence[Row], steps: list[float], number: int, above: _Side, below: _Side
) -> dict[str, float]:
    upper, lower, step = rows[number - 1], rows[number], max(steps[number], 0.1)
    usual_above = median([steps[n] for n in above.rows if n < number] or [FAR])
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
        "same_font": upper.phrases[0].words[0].font == lower.phrases[0].words[0].font,
        "tagged_table": tagged_together(upper.phrases[0].tag.table, lower.phrases[0].tag.table),
        "drawn_later": lower.phrases[0].order > upper.phrases[-1].order,
        "drawn_between": _glyphs_between(upper, lower),
        "drawn_earlier": lower.phrases[0].order < upper.phrases[0].order,
    }


def _glyphs_between(upper: Row, lower: Row) -> int:
    """About how many glyphs the file draws after one row and before the next. A title may be drawn apart."""
    last = max(upper.phrases, key=lambda phrase: phrase.order)
    return min(phrase.order for phrase in lower.phrases) - last.order - len(last.text.replace(" ", ""))


def _surroundings(traits: list[RowTraits], number: int, above: _Side, below: _Side) -> dict[str, float]:
    upper, lower = traits[number - 1], traits[number]
    features: dict[str, float] = {}
    others = [("before", number - 2), ("after", number + 1)]
    for name, side, row, facing in (("above", above, lower, below), ("below", below, upper, above)):
        features[f"split_rows_{name}"] = len(side.rows)
        features[f"lone_rows_{name}"] = abs(side.rows[0] - number + 0.5) if side.rows else FAR
        if side.rows:
            nearest = traits[side.rows[0]]
            others.append((name, side.rows[0]))
            features[f"figure_rows_{name}"] = sum(traits[n].features["figures"] > 0 for n in side.rows)
            features[f"columns_{name}"] = count_runs(side.ink)
            features.update(_fit(f"row_to_columns_{name}", row, side.ink, side.near_edges))
            features.update(_fit(f"row_to_nearest_{name}", row, nearest.ink, nearest.near_edges))
            if facing.rows:
                features.update(
                    _fit(f"split_row_to_{name}", traits[facing.rows[0]], side.ink, side.near_edges)
                )
    features["columns_of_both"] = count_runs(above.ink | below.ink) / max(
        count_runs(above.ink), count_runs(below.ink), 1
    )
    for name, other in others:
        if 0 <= other < len(traits):
            features.update(
                zip(_named(name, _BRIEF), map(traits[other].features.__getitem__, _BRIEF), strict=True)
            )
    return features


def _fit(prefix: str, row: RowTraits, ink: int, near_edges: int) -> Iterator[tuple[str, float]]:
    """How well a row keeps to the columns of some others."""
    apart = [phrase & ink for phrase in row.phrases].count(0)
    first_column = (ink ^ (ink + (ink & -ink))) >> 1
    values = (
        1 - [edges & near_edges for edges in row.edges].count(0) / len(row.phrases),
        count_runs(ink) + apart - count_runs(ink | row.ink),
        not row.ink & first_column,
        (row.ink & ~hull(ink)).bit_count(),
    )
    names = "aligned", "bridges", "skips_labels", "sticks_out"
    return zip(_named(prefix, names), values, strict=True)


class _Drawn:
    """The rules, shading and frames among some rows. Seam n is above row n."""

    def __init__(
        self, rows: Sequence[Row], scale: Scale, graphics: Graphics, frames: Sequence[Frame]
    ) -> None:
        em = self._em = graphics.em
        self._middles = [middle_of(row) for row in rows]
        area = scale.left - em, self._middles[0] - FAR * em, scale.right + em, self._middles[-1] + FAR * em
        self._rules = self._by_seam(touching(graphics.rules.horizontal, area), scale)
        self._separators = self._by_seam(touching(graphics.separators, area), scale)
        self._spans: dict[int, tuple[int, int]] = {}  # the first and last seam with a rule of each width
        for seam, rules in sorted(self._separators.items()):
            for _, bits in rules:
                self._spans[bits] = self._spans.get(bits, (seam,))[0], seam
        inner = scale.left + em, area[1], scale.right - em, area[3]
        self._walls = self._passing(touching(graphics.rules.vertical, inner))
        self._sides = self._passing(touching(graphics.rules.vertical, area))
        self._fills = self._passing(touching(graphics.fills, inner))
        kinds = {"grid": [f for f in frames if f.is_grid], "frame": frames}
        kinds["captioned_frame"] = [frame for frame in frames if frame.is_captioned]
        self._frames = {
            kind: self._passing(touching(np.array([frame.box for frame in some]), inner))
            for kind, some in kinds.items()
            if some
        }

    def _by_seam(self, rules: Floats, scale: Scale) -> dict[int, list[tuple[float, int]]]:
        seams: dict[int, list[tuple[float, int]]] = {}
        for x0, y, x1, _ in rules.tolist():
            seams.setdefault(bisect(self._middles, y), []).append((y, scale.bits(x0, x1)))
        return seams

    def _passing(self, boxes: Floats) -> tuple[list[int], list[int]]:
        """How many of the boxes reach each row, and how many go on from the row above it."""
        count = len(self._middles) + 2
        if not len(boxes):
            return [0] * count, [0] * count
        first, stop = np.searchsorted(self._middles, boxes[:, 1::2].T)
        opened, closed = (np.bincount(ends[first < stop], minlength=count) for ends in (first, stop))
        reaching = (opened - closed).cumsum()
        return reaching.tolist(), (reaching - opened).tolist()

    def in_seam(self, seam: int, width: int) -> dict[str, float]:
        """`width` has the bits of the text around the seam."""
        features: dict[str, float] = {}
        if self._separators:
            features["ruled"] = _covered(self._rules.get(seam, ()), width)
            for name, other in (("parted", 0), ("parted_before", -1), ("parted_after", 1)):
                features[name] = _covered(self._separators.get(seam + other, ()), width)
            features["parted_seams_above"] = sum(seam - n in self._separators for n in range(1, MEMORY + 1))
            features["parted_seams_below"] = sum(seam + n in self._separators for n in range(1, MEMORY + 1))
        if rules := self._separators.get(seam):
            first, last = self._spans[max((bits for _, bits in rules), key=int.bit_count)]
            features["rule_pieces"] = len(rules)
            features["like_rule_above"], features["like_rule_below"] = seam - first, last - seam
            features["rule_under_upper"] = (rules[0][0] - self._middles[seam - 1]) / self._em
            features["rule_over_lower"] = (self._middles[seam] - rules[-1][0]) / self._em
            features["rules_apart"] = (rules[-1][0] - rules[0][0]) / self._em
        kinds = {"walls": self._walls, "sides": self._sides, "fills": self._fills, **self._frames}
        for kind, (reaching, going_on) in kinds.items():
            if reaching[seam - 1] or reaching[seam]:
                values = going_on[seam], reaching[seam - 1] - going_on[seam], reaching[seam] - going_on[seam]
                features.update(zip(_named(kind, ("going_on", "ending", "starting")), values, strict=True))
        return features


def _covered(rules: Sequence[tuple[float, int]], width: int) -> float:
    return (union(bits for _, bits in rules) & width).bit_count() / width.bit_count()
