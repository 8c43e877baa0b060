"""Measure the signs of a chart, whose labels line up much as the cells of a table do."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from pdflayout.base.arrays import cluster
from pdflayout.base.content import Floats
from pdflayout.base.evidence import BEYOND_CHANCE, MOST
from pdflayout.base.measures import FLUSH, JOIN_GAP
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.model import TableRegion
from pdflayout.geometry.rules import touching
from pdflayout.text.numbers import rough_value

# In ems.
ICON_SIZE = 1.6  # a drawing no larger each way is a tick, a bullet or a marker
FRAME_SLACK = 1.5  # a drawing that reaches this near to all sides of a table is its frame or backdrop
BAND_HEIGHT = 3.5  # the most for the shading behind one row
SWATCH_WIDTH = 4.0  # the most for a swatch: the sample of a line or a colour in a legend
SWATCH_GAP = 1.0  # the most between a swatch and its text
CHART_REACH = 8.0  # how far a chart's bars may lie from an extent that holds only some of its labels

MAX_LABELS = 100  # no chart has more
MIN_TICKS = 4  # figures that fall in equal steps, before they count as an axis
MAX_STEPS = 30  # from an axis's top down to zero; years that count down have many more


def chart_features(table: TableRegion, grid: list[list[str]], graphics: Graphics) -> dict[str, float]:
    features: dict[str, float] = {"axes": sum(map(_is_axis, zip(*grid, strict=True))) / len(grid[0])}
    if len(table.cells) <= MAX_LABELS:
        x0, top, x1, bottom = table.box
        reach = SWATCH_WIDTH * graphics.em
        around = x0 - reach / 2, top - reach, x1 + reach / 2, bottom + reach
        diagrams = np.array(graphics.diagrams)
        features |= {
            "has_bars": _has_bars(table, graphics),
            "swatches": _share_with_swatch(table, graphics),
            "boxes_apart": _share_boxed_apart(table, graphics),
            "diagrams": len(touching(diagrams, table.box)),
            "shapes_near": sum(len(touching(some, around)) for some in (graphics.drawings, diagrams)),
            "pictures_near": len(touching(graphics.images, around)),
        }
    drawings = touching(graphics.drawings, table.box)
    return features | _drawings_among(table, drawings, graphics.em) if len(drawings) else features


def _share_with_swatch(table: TableRegion, graphics: Graphics) -> float:
    """The share of cells that have a sample of a line or a colour just before them, as in a legend."""
    shapes = np.concatenate([graphics.rules.horizontal, graphics.fills, graphics.drawings])
    swatches = shapes[shapes[:, 2] - shapes[:, 0] < SWATCH_WIDTH * graphics.em]
    if 2 * len(swatches) <= len(table.cells):
        return 0
    left, upper, right, lower = swatches.T
    x0, top, _, bottom = np.array([cell.box for cell in table.cells]).T[:, :, None]
    inset = (bottom - top) / 4
    is_before = (right >= x0 - SWATCH_GAP * graphics.em) & (right <= x0) & (left <= x0)
    is_level = (lower >= top + inset) & (upper <= bottom - inset)
    return int(np.count_nonzero((is_before & is_level).any(axis=1))) / len(table.cells)


def _share_boxed_apart(table: TableRegion, graphics: Graphics) -> float:
    """The share of cells in a narrow box with no other box against its sides, as in a flow chart."""
    grids = np.reshape([grid.box for grid in graphics.grids], (-1, 4))
    boxes = touching(np.concatenate([graphics.fills, grids, graphics.drawings]), table.box)
    boxes = boxes[boxes[:, 2] - boxes[:, 0] < MOST * (table.box[2] - table.box[0])][:MAX_LABELS]
    if not len(boxes):
        return 0
    x0, top, x1, bottom = boxes.T[:, :, None]
    left, upper, right, lower = np.array([cell.box for cell in table.cells]).T
    holds = (x0 < left) & (right < x1) & (2 * top < upper + lower) & (upper + lower < 2 * bottom)
    slack = JOIN_GAP * graphics.em
    abuts = (abs(x1 - x0.T) < slack) & (top < bottom.T) & (bottom > top.T)
    return int(np.count_nonzero(holds[~(abuts | abuts.T).any(axis=1)].any(axis=0))) / len(table.cells)


def _is_axis(column: tuple[str, ...]) -> bool:
    """Whether the column's figures fall in equal steps, as the labels of a scale do."""
    ticks = [value for value in map(rough_value, column) if value is not None]
    if len(ticks) < MIN_TICKS:
        return False
    steps = [round(upper - lower, 6) for upper, lower in pairwise(ticks)]
    usual = max(steps[:MIN_TICKS], key=steps.count)
    is_even = steps.count(usual) >= max(MIN_TICKS - 1, MOST * len(steps))
    return is_even and usual > 0 and ticks[0] < MAX_STEPS * usual


def _drawings_among(table: TableRegion, drawings: Floats, em: float) -> dict[str, float]:
    """The number of large drawings among the cells, and the number of icon-sized ones per cell."""
    box, slack = table.box, FRAME_SLACK * em
    x0, top, x1, bottom = drawings.T
    frame = (x0 < box[0] + slack) & (x1 > box[2] - slack) & (top < box[1] + slack) & (bottom > box[3] - slack)
    # A band with round corners may lie behind the first row or the last.
    frame |= (bottom - top < BAND_HEIGHT * em) & ((top < box[1]) | (bottom > box[3]))
    small = np.maximum(x1 - x0, bottom - top) <= ICON_SIZE * em
    return {"curves": int((~frame & ~small).sum()), "points": int(small.sum()) / len(table.cells)}


def _has_bars(table: TableRegion, graphics: Graphics) -> bool:
    """Whether the fills in and around the table look like the upright or level bars of a chart."""
    x0, top, x1, bottom = table.box
    reach = CHART_REACH * graphics.em
    if len(graphics.fills) < BEYOND_CHANCE or len(touching(graphics.fills, table.box)) < 2:
        return False
    standing = touching(graphics.fills, (x0 - reach, top, x1 + reach, bottom + reach))
    lying = touching(graphics.fills, (x0 - reach, top - graphics.em, x1 + reach, bottom + graphics.em))
    bands = touching(graphics.separators, table.box)
    if np.count_nonzero((bands[:, 0] < x0 + graphics.em) & (bands[:, 2] > x1 - graphics.em)) > BEYOND_CHANCE:
        lying = lying[:0]  # They are rows that are shaded cell by cell.
    # Bars that grow rightwards are turned upright, so that one test finds both kinds.
    for fills, turned in ((standing, standing), (lying, -lying[:, ::-1])):
        among = (fills[:, 2] > x0) & (fills[:, 0] < x1) & (fills[:, 3] > top) & (fills[:, 1] < bottom)
        if any(among[bars].sum() > 1 for bars in _sets_of_bars(turned, graphics.em)):
            return True
    return False


def _sets_of_bars(fills: Floats, em: float) -> Iterator[list[int]]:
    """The indices of each set of fills with one width and one base, varied heights, and gaps between them."""
    if not len(fills):
        return
    x0, top, x1, bottom = fills.T
    bases, widths, heights = (cluster(values, FLUSH * em).tolist() for values in (bottom, x1 - x0, top))
    sets = defaultdict(list)
    for number in x0.argsort().tolist():
        sets[bases[number], widths[number]].append(number)
    for bars in sets.values():
        varied = len({heights[bar] for bar in bars}) >= max(BEYOND_CHANCE, len(bars) / 2)
        if varied and np.count_nonzero(x0[bars[1:]] - x1[bars[:-1]] > JOIN_GAP * em) >= BEYOND_CHANCE - 1:
            yield bars
