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

from bisect import bisect, bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from operator import attrgetter

from pdflayout.base.arrays import median
from pdflayout.fitted import Decision, Features, prefixed
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.model import Row, step_between
from pdflayout.geometry.tables.draw_order import glyphs_between
from pdflayout.geometry.tables.frames import Frame
from pdflayout.geometry.tables.row_traits import FAR, MAIN_FEATURES, MEMORY, RowTraits, Scale, first_run
from pdflayout.geometry.tables.seam_drawings import SeamDrawings
from pdflayout.geometry.tables.stretches import ROWS_BETWEEN
from pdflayout.geometry.tables.wording import tagged_together

SEAM = Decision("table_seam")

MIN_STEP = 0.1  # ems; the least that a seam's step counts as, since others are divided by it

_order = attrgetter("order")


class _Side:
    """The bitmasks of the columns of some split rows, which are above a seam or below it."""

    def __init__(self, numbers: Sequence[int], traits: Callable[[int], RowTraits]) -> None:
        self.rows = numbers  # from the top down
        self.ink = self.near_edges = self.figures = self.figure_rows = 0
        for row in map(traits, numbers):
            self.ink |= row.ink
            self.near_edges |= row.near_edges
            self.figures |= row.figures
            self.figure_rows += row.figures != 0
        self.labels, self.columns = first_run(self.ink), _count_runs(self.ink)

    def match(self, row: RowTraits) -> tuple[float, int, bool, float]:
        """How well a row keeps to the columns.

        The four values are the share of its phrases whose start, end or centre lines up with one here, the
        number of gaps between columns that it bridges, whether it skips the first column, and the share of
        its phrases that are words in a column of figures, as "Sales" is over "120".
        """
        astray = apart = words = 0
        for bits, edges in row.phrases:
            if not edges & self.near_edges:
                astray += 1
            if not bits & self.ink:
                apart += 1
            elif bits & self.figures and not bits & row.figures:
                words += 1
        count, bridges = len(row.phrases), self.columns + apart - _count_runs(self.ink | row.ink)
        return 1 - astray / count, bridges, not row.ink & self.labels, words / count


class Seams:
    """The seams among some rows. Seam n is above row n. A row is measured when a seam first needs it."""

    def __init__(self, rows: Sequence[Row], graphics: Graphics, frames: Sequence[Frame]) -> None:
        scale = Scale(rows, graphics.em)
        styles = [(row.phrases[0].words[0].font, round(row.size / graphics.em, 1)) for row in rows]
        counts = Counter(styles)
        traits = cache(lambda number: RowTraits(rows[number], scale, counts[styles[number]] / len(rows)))
        self._rows, self._styles, self._traits = rows, styles, traits
        self._side = cache(lambda *numbers: _Side(numbers, traits))
        # steps[n] is the distance in ems from row n - 1 down to row n.
        self._steps = [FAR, *map(_step, rows, rows[1:]), FAR]
        self._split = [number for number, row in enumerate(rows) if len(row.phrases) > 1]
        self._drawings = SeamDrawings(rows, scale, graphics, frames)

    def features(self, seam: int) -> Features:
        split, at = self._split, bisect_left(self._split, seam)
        # These are the numbers of the nearest split rows on each side, from the top down.
        over = split[max(bisect_left(split, seam - ROWS_BETWEEN), at - MEMORY) : at]
        under = split[at : min(bisect(split, seam + ROWS_BETWEEN), at + MEMORY)]
        upper, lower = self._traits(seam - 1), self._traits(seam)
        above, below = self._side(*over), self._side(*under)
        features = self._spacing(seam, over, under)
        most = max(above.columns, below.columns, 1)
        features["columns_of_both"] = _count_runs(above.ink | below.ink) / most
        features |= self._drawings.in_seam(seam, upper.ink | lower.ink | above.ink | below.ink)
        names = [*prefixed("upper", *upper.features), *prefixed("lower", *lower.features)]
        values = [*upper.features.values(), *lower.features.values()]
        nearby = [("before", seam - 2), ("after", seam + 1)]
        if over:
            nearby.append(("above", over[-1]))
            self._compare(features, "above", above, seam, under[0] if under else None)
        if under:
            nearby.append(("below", under[0]))
            self._compare(features, "below", below, seam - 1, over[-1] if over else None)
        for name, number in nearby:
            if 0 <= number < len(self._rows):
                names += prefixed(name, *MAIN_FEATURES)
                values += self._traits(number).main_values
        features.update(zip(names, values, strict=True))
        return features

    def _spacing(self, seam: int, over: list[int], under: list[int]) -> dict[str, float]:
        upper, lower, steps = self._rows[seam - 1], self._rows[seam], self._steps
        step = max(steps[seam], MIN_STEP)
        first, last = over[-1] if over else seam - 1, under[0] if under else seam
        return {
            "step": step,
            "step_before": steps[seam - 1] / step,
            "step_after": steps[seam + 1] / step,
            "usual_step_above": (median([steps[n] for n in over]) if over else FAR) / step,
            "usual_step_below": (median([steps[n + 1] for n in under]) if under else FAR) / step,
            "widest_step_between_split_rows": max(steps[first + 1 : last + 1]),
            "lone_rows_above": seam - first - 0.5 if over else FAR,
            "lone_rows_below": last - seam + 0.5 if under else FAR,
            "same_style": self._styles[seam - 1] == self._styles[seam],
            "size_change": lower.size / upper.size,
            "left_shift": (lower.x0 - upper.x0) / lower.size,
            "right_shift": (lower.x1 - upper.x1) / lower.size,
            "tagged_table": tagged_together(upper.phrases[0].tag.table, lower.phrases[0].tag.table),
            "drawn_later": lower.phrases[0].order > upper.phrases[-1].order,
            # Many glyphs between two rows suggest that one is a title, which is drawn separately.
            "drawn_between": glyphs_between(max(upper.phrases, key=_order), min(lower.phrases, key=_order)),
        }

    def _compare(
        self, features: dict[str, float], name: str, side: _Side, row: int, split: int | None
    ) -> None:
        """Add how a side's columns fit the `row` across the seam, and the nearest `split` row there."""
        nearest = self._side(side.rows[-1] if name == "above" else side.rows[0])
        traits = self._traits(row)
        features[f"columns_{name}"] = side.columns
        features[f"figure_rows_{name}"] = side.figure_rows
        features[f"style_recurs_{name}"] = self._styles[row] in map(self._styles.__getitem__, side.rows)
        aligned, bridges, skips_labels, words = match = side.match(traits)
        features[f"row_to_columns_{name}_aligned"] = aligned
        features[f"row_to_columns_{name}_bridges"] = bridges
        features[f"row_to_columns_{name}_skips_labels"] = skips_labels
        features[f"words_at_figures_{name}"] = words
        aligned, bridges, skips_labels, _ = match if nearest is side else nearest.match(traits)
        features[f"row_to_nearest_{name}_aligned"] = aligned
        features[f"row_to_nearest_{name}_bridges"] = bridges
        features[f"row_to_nearest_{name}_skips_labels"] = skips_labels
        if split is not None:
            aligned, _, _, words = match if split == row else side.match(self._traits(split))
            features[f"split_row_to_{name}_aligned"] = aligned
            features[f"split_row_words_at_figures_{name}"] = words
        if len(traits.phrases) == 1:
            # A title is near the centre or the left end of all columns, and a spanning header near the centre
            # of all but the first. x & -x is the lowest bit that is set.
            lone, ink = traits.ink, side.ink
            features[f"lone_to_{name}_centre"] = abs(_centre(lone) - _centre(ink))
            features[f"lone_to_{name}_centre_of_cells"] = abs(_centre(lone) - _centre(ink & ~side.labels))
            features[f"lone_to_{name}_left"] = (lone & -lone).bit_length() - (ink & -ink).bit_length()
            features |= self._drawings.around("lower" if name == "above" else "upper", self._rows[row], ink)


def seam_features(rows: Sequence[Row], graphics: Graphics, frames: Sequence[Frame]) -> list[Features]:
    """The features of the seam above each row but the first."""
    return list(map(Seams(rows, graphics, frames).features, range(1, len(rows))))


def _count_runs(bits: int) -> int:
    """How many separate stretches of ink there are. At both ends of each, a bit differs from the next."""
    return (bits ^ bits << 1).bit_count() // 2


def _centre(bits: int) -> float:
    """Halfway between the first bit that is set and the last."""
    return (bits.bit_length() + (bits & -bits).bit_length()) / 2


def _step(upper: Row, lower: Row) -> float:
    """The distance between two rows in ems, less the height by which sideways text rises above the lower."""
    step = step_between(upper, lower)
    if tops := [box[1] for phrase in lower.phrases if (box := phrase.words[0].turned)]:
        step -= max(lower.box[1] - min(tops), 0) / lower.size
    return min(step, FAR)
