"""Tidy a page's rules, and find the grids that they form."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import cluster, components, greatest, least, where, with_first
from pdflayout.base.content import Box, Floats, Mask
from pdflayout.base.evidence import FEW, MOST
from pdflayout.base.limits import MAX_LISTED, MAX_PAIRS
from pdflayout.base.measures import FLUSH, JOIN_GAP

# In ems of the body text.
SAME_RULE = 0.12  # strokes this close are one rule: a cell's border drawn from both of its sides
MIN_TABLE_WIDTH = 10.0  # shorter rules underline a word or a column, or are the bar of a fraction
TIGHT_ROW = 1.25  # the rows of a table are taller
MIN_LENGTH = 0.7  # shorter strokes are ticks and corners
MAX_DASH, MAX_DASH_GAP = 1.5, 0.9  # of a dashed line that is drawn dash by dash

MIN_GRID_RULES = 3  # a rule between columns, and two along rows
MIN_LOOSE_ENDS = 6  # of the rules of a diagram

_TRANSPOSED = np.array([1, 0, 3, 2])


class Rules(NamedTuple):
    """Whole rules, as boxes without thickness."""

    horizontal: Floats  # from the top down
    vertical: Floats

    @property
    def box(self) -> Box:
        both = np.concatenate(self)
        return least(both[:, 0]), least(both[:, 1]), greatest(both[:, 2]), greatest(both[:, 3])


def touching(boxes: Floats, box: Box) -> Floats:
    if not len(boxes):
        return boxes
    x0, top, x1, bottom = boxes[:, 0], boxes[:, 1], boxes[:, 2], boxes[:, 3]
    touches: Floats = boxes[(x1 >= box[0]) & (x0 <= box[2]) & (bottom >= box[1]) & (top <= box[3])]
    return touches


def walls_at(vertical: Floats, y: float) -> Floats:
    """The x of each upright rule that passes a height."""
    return vertical[:, 0].compress((vertical[:, 1] < y) & (y < vertical[:, 3]))


def tidy_rules(strokes: Floats, em: float) -> Rules:
    if not len(strokes):
        return Rules(strokes, strokes)
    horizontal = strokes[:, 2] - strokes[:, 0] >= strokes[:, 3] - strokes[:, 1]
    return Rules(_join(strokes[horizontal], em), _transposed(_join(_transposed(strokes[~horizontal]), em)))


def _transposed(rules: Floats) -> Floats:
    """The rules with x and y exchanged, so that upright ones can be treated as level."""
    return rules.take(_TRANSPOSED, axis=1)


def _join(strokes: Floats, em: float) -> Floats:
    """Join level strokes that continue each other."""
    if not len(strokes):
        return strokes
    line = cluster(strokes[:, 1], SAME_RULE * em)
    order = np.lexsort((strokes[:, 0], line))
    x0, y, x1, _ = strokes.T.take(order, axis=1)
    origin = line[order] * (greatest(x1) - least(x0) + em)
    reached = np.maximum.accumulate(origin + x1)
    gaps = ((origin + x0)[1:] - reached[:-1]) / em
    start = where(with_first((gaps > JOIN_GAP) & ~_part_dashes(gaps, (x1 - x0) / em)))
    rules = np.array([x0[start], y[start], np.maximum.reduceat(x1, start), y[start]]).T
    return rules.compress(rules[:, 2] - rules[:, 0] >= MIN_LENGTH * em, axis=0)


def _part_dashes(gaps: Floats, lengths: Floats) -> Mask:
    """Which gaps between strokes are those of a dashed line: short, and as wide as the next or the last."""
    parts = np.zeros(len(gaps), bool)
    is_short = (gaps < MAX_DASH_GAP) & (np.maximum(lengths[:-1], lengths[1:]) < MAX_DASH)
    if np.count_nonzero(is_short):
        repeats = where(is_short[:-1] & is_short[1:] & (np.abs(gaps[1:] - gaps[:-1]) < FLUSH))
        parts[repeats] = parts[repeats + 1] = True
    return parts


def find_grids(rules: Rules, em: float) -> list[Rules]:
    """The sets of connected rules that run both ways, smallest first."""
    horizontal, vertical = rules
    if not 0 < len(horizontal) * len(vertical) <= MAX_PAIRS:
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
    return sorted(grids, key=_area)[-MAX_LISTED:]


def _area(grid: Rules) -> float:
    x0, top, x1, bottom = grid.box
    return (x1 - x0) * (bottom - top)


def find_stacks(horizontal: Floats, em: float) -> list[Floats]:
    """The sets of two or more level rules with the same ends, widest first, and each from the top down."""
    horizontal = horizontal[horizontal[:, 2] - horizontal[:, 0] > MIN_TABLE_WIDTH * em]
    stacks: dict[tuple[int, int], list[int]] = {}
    if len(horizontal) > 1:
        starts, ends = (cluster(horizontal[:, side], JOIN_GAP * em).tolist() for side in (0, 2))
        for number, key in enumerate(zip(starts, ends, strict=True)):
            stacks.setdefault(key, []).append(number)
    found = [horizontal[stack] for stack in stacks.values() if len(stack) > 1]
    return sorted(found, key=lambda stack: stack[0, 0] - stack[0, 2])[:MAX_LISTED]


def with_shading(horizontal: Floats, fills: Floats, em: float) -> Floats:
    """The level rules and the long edges of shaded bands, which part rows as rules do. From the top down."""
    if not len(fills):
        return horizontal
    edges = _join(np.concatenate([fills[:, [0, 1, 2, 1]], fills[:, [0, 3, 2, 3]]]), em)
    both = np.concatenate([horizontal, edges[edges[:, 2] - edges[:, 0] > MIN_TABLE_WIDTH * em]])
    return both[both[:, 1].argsort(kind="stable")]


def is_diagram(grid: Rules, em: float) -> bool:
    """Whether many of a grid's rules end in the open, as wires, pins and ticks do and a table's do not."""
    slack, (left, top, right, bottom) = 2 * JOIN_GAP * em, grid.box
    if greatest(grid.horizontal[:, 2] - grid.horizontal[:, 0]) < MOST * (right - left):
        return True
    loose = _count_loose_ends(*grid, (left, right), slack)
    loose += _count_loose_ends(_transposed(grid.vertical), _transposed(grid.horizontal), (top, bottom), slack)
    return loose >= max(MIN_LOOSE_ENDS, FEW * 2 * sum(map(len, grid)))


def _count_loose_ends(level: Floats, upright: Floats, edges: tuple[float, float], slack: float) -> int:
    """How many ends of the level rules are neither at an edge of the grid nor on an upright rule."""
    rule, side = (abs(level[:, ::2] - edges) > slack).nonzero()
    x, y = level[rule, 2 * side, None], level[rule, 1, None]
    meets = (upright[:, 1] - slack < y) & (y < upright[:, 3] + slack) & (abs(x - upright[:, 0]) < slack)
    return len(rule) - int(np.count_nonzero(meets.any(axis=1)))


def boxes_words(grid: Rules, em: float) -> bool:
    """Whether a small grid is only the borders of links or keys, which leave no room around their text."""
    x0, top, x1, bottom = grid.box
    return x1 - x0 < MIN_TABLE_WIDTH * em and bottom - top < TIGHT_ROW * em * (len(grid.horizontal) - 1)


def without(rules: Rules, grids: Sequence[Rules]) -> Rules:
    if not grids:
        return rules
    gone = {tuple(rule) for grid in grids for lines in grid for rule in lines.tolist()}
    return Rules(*(lines[[tuple(rule) not in gone for rule in lines.tolist()]] for lines in rules))
