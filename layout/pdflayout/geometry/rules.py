"""Tidy a page's rules, and find the grids that they form."""

from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import cluster, components, where, with_first
from pdflayout.base.content import Box, Floats

# In ems of the body text.
SAME_LINE = 0.12  # strokes this close are one rule: a cell's border drawn from both of its sides
JOIN_GAP = 0.3  # dashes, and borders drawn cell by cell, leave gaps up to this
MIN_TABLE_WIDTH = 10.0  # shorter rules underline a word or a column, or are the bar of a fraction
MIN_LENGTH = 0.7  # shorter strokes are ticks and corners

MIN_GRID_RULES = 3  # a rule between columns, and two along rows
MAX_GRIDS = 200  # a page with more is a drawing or a sheet of labels
MAX_CROSSINGS = 1_000_000  # pairs of rules to compare; only maps and drawings have more


class Rules(NamedTuple):
    """Whole rules, as boxes without thickness."""

    horizontal: Floats  # from the top down
    vertical: Floats

    @property
    def box(self) -> Box:
        x0, top, x1, bottom = np.concatenate(self).T
        return x0.min(), top.min(), x1.max(), bottom.max()

    def within(self, box: Box) -> "Rules":
        """The rules that touch a box."""
        return Rules(touching(self.horizontal, box), touching(self.vertical, box))


def touching(boxes: Floats, box: Box) -> Floats:
    if not len(boxes):
        return boxes
    x0, top, x1, bottom = boxes.T
    touches: Floats = boxes[(x1 >= box[0]) & (x0 <= box[2]) & (bottom >= box[1]) & (top <= box[3])]
    return touches


def tidy_rules(strokes: Floats, em: float) -> Rules:
    if not len(strokes):
        return Rules(strokes, strokes)
    horizontal = strokes[:, 2] - strokes[:, 0] >= strokes[:, 3] - strokes[:, 1]
    transposed = [1, 0, 3, 2]
    return Rules(
        _join(strokes[horizontal], em), _join(strokes[~horizontal][:, transposed], em)[:, transposed]
    )


def _join(strokes: Floats, em: float) -> Floats:
    """Join level strokes that continue each other."""
    if not len(strokes):
        return strokes
    line = cluster(strokes[:, 1], SAME_LINE * em)
    order = np.lexsort((strokes[:, 0], line))
    x0, y, x1, _ = strokes[order].T
    origin = line[order] * (x1.max() - x0.min() + em)
    reached = np.maximum.accumulate(origin + x1)
    start = where(with_first((origin + x0)[1:] - reached[:-1] > JOIN_GAP * em))
    rules = np.array([x0[start], y[start], np.maximum.reduceat(x1, start), y[start]]).T
    long_enough: Floats = rules[rules[:, 2] - rules[:, 0] >= MIN_LENGTH * em]
    return long_enough


def find_grids(rules: Rules, em: float) -> list[Rules]:
    """The sets of connected rules that run both ways, smallest first."""
    horizontal, vertical = rules
    if not 0 < len(horizontal) * len(vertical) <= MAX_CROSSINGS:
        return []
    slack = JOIN_GAP * em
    x, y = vertical[:, 0], horizontal[:, 1, None]
    meets = (x >= horizontal[:, 0, None] - slack) & (x <= horizontal[:, 2, None] + slack)
    meets &= (y >= vertical[:, 1] - slack) & (y <= vertical[:, 3] + slack)
    across, down = np.nonzero(meets)
    links = zip(across.tolist(), (down + len(horizontal)).tolist(), strict=True)
    group = np.array(components(len(horizontal) + len(vertical), links))
    grids = [
        Rules(horizontal[group[: len(horizontal)] == number], vertical[group[len(horizontal) :] == number])
        for number in where(np.bincount(group) >= MIN_GRID_RULES)
    ]
    return sorted(grids, key=lambda grid: _area(grid.box))[-MAX_GRIDS:]


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def find_stacks(horizontal: Floats, widest: float, em: float) -> list[Box]:
    """The boxes around two or more level rules with the same ends, widest first."""
    length = horizontal[:, 2] - horizontal[:, 0]
    horizontal = horizontal[(length > MIN_TABLE_WIDTH * em) & (length < widest)]
    stacks: dict[tuple[int, int], list[list[float]]] = {}
    if len(horizontal) > 1:
        starts, ends = (cluster(horizontal[:, side], JOIN_GAP * em).tolist() for side in (0, 2))
        for start, end, rule in zip(starts, ends, horizontal.tolist(), strict=True):
            stacks.setdefault((start, end), []).append(rule)
    boxes = [(own[0][0], own[0][1], own[0][2], own[-1][1]) for own in stacks.values() if len(own) > 1]
    return sorted(boxes, key=lambda box: box[0] - box[2])[:MAX_GRIDS]


def with_shading(horizontal: Floats, fills: Floats, em: float) -> Floats:
    """The level rules and the long edges of shaded bands, which part rows as rules do. From the top down."""
    if not len(fills):
        return horizontal
    edges = _join(np.concatenate([fills[:, [0, 1, 2, 1]], fills[:, [0, 3, 2, 3]]]), em)
    both = np.concatenate([horizontal, edges[edges[:, 2] - edges[:, 0] > MIN_TABLE_WIDTH * em]])
    return both[both[:, 1].argsort(kind="stable")]
