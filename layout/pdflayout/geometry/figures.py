"""Find where a page has figures: pictures and drawings that lie together, and that no body text lies on."""

from collections.abc import Sequence

import numpy as np

from pdflayout.base.arrays import components, where
from pdflayout.base.content import Box, Floats, Mask, PageContent
from pdflayout.base.measures import MIN_PICTURE
from pdflayout.geometry.model import enclose

RASTER_STEP = 0.75  # ems; shapes that are nearer to each other than this are one figure
MAX_RASTER = 200  # steps each way, on a poster


def find_figures(
    content: PageContent, diagrams: Sequence[Box], text: Sequence[Box], captions: Sequence[Box], em: float
) -> list[Box]:
    """`text` has the boxes of paragraphs and tables. A shape behind one of those is only its backdrop."""
    captioned = [box for caption in captions for box in _drawn_over(caption, content, text)]
    shapes = np.concatenate([content.images, content.drawings, np.reshape([*diagrams, *captioned], (-1, 4))])
    if not len(shapes):
        return []
    limits = [content.width, content.height] * 2
    shapes = shapes[~_cover(shapes, text)].clip(0, limits)
    step = max(RASTER_STEP * em, content.width / MAX_RASTER, content.height / MAX_RASTER)
    areas = np.reshape(_areas(_painted((shapes // step).astype(np.intp))), (-1, 4)) * step
    is_large = (areas[:, 2:] - areas[:, :2]).min(axis=1) > MIN_PICTURE * em + step
    return list(map(tuple, areas[is_large & ~_cover(areas, text)].clip(0, limits).tolist()))


def _drawn_over(caption: Box, content: PageContent, text: Sequence[Box]) -> list[Box]:
    """Around all that is drawn between a figure's caption and the text above it, boxes and bars too."""
    left, bottom, right, _ = caption
    top = max((box[3] for box in text if box[3] < bottom and box[0] < right and left < box[2]), default=0)
    upright = content.rules[content.rules[:, 0] == content.rules[:, 2]]
    shapes = np.concatenate([content.images, content.drawings, content.fills, upright])
    shapes = shapes[(shapes[:, 1] > top) & (shapes[:, 3] < bottom)]
    # Text beside the figure shows where its column ends.
    beside = [box for box in text if box[1] < bottom and box[3] > top]
    start = max((box[2] for box in beside if box[2] < left), default=-np.inf)
    end = min((box[0] for box in beside if box[0] > right), default=np.inf)
    shapes = shapes[(shapes[:, 0] > start) & (shapes[:, 2] < end)]
    return [(*shapes[:, :2].min(axis=0), *shapes[:, 2:].max(axis=0))] if len(shapes) else []


def _cover(shapes: Floats, text: Sequence[Box]) -> Mask:
    covers = np.zeros(len(shapes), dtype=bool)
    x0, top, x1, bottom = shapes.T
    for box in text:
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        covers |= (x0 < x) & (x < x1) & (top < y) & (y < bottom)
    return covers


def _painted(cells: np.ndarray) -> Mask:
    """The raster that boxes of whole steps cover, with an empty step at its right."""
    x0, top, x1, bottom = cells.T
    corners = np.zeros((bottom.max(initial=0) + 2, x1.max(initial=0) + 2), dtype=np.intp)
    for y, x, sign in ((top, x0, 1), (top, x1 + 1, -1), (bottom + 1, x0, -1), (bottom + 1, x1 + 1, 1)):
        np.add.at(corners, (y, x), sign)
    return corners.cumsum(axis=0).cumsum(axis=1) > 0


def _areas(raster: Mask) -> list[Box]:
    """The box around each set of steps that touch."""
    width, flat = raster.shape[1], raster.ravel()
    changes = np.diff(flat, prepend=False)
    starts, stops = where(changes & flat), where(changes & ~flat)
    run = ((changes & flat).cumsum() - 1).reshape(raster.shape)
    touch = raster[1:] & raster[:-1]
    links = set(zip(run[1:][touch].tolist(), run[:-1][touch].tolist(), strict=True))
    runs: dict[int, list[Box]] = {}
    areas = components(len(starts), links)
    for area, start, stop in zip(areas, starts.tolist(), stops.tolist(), strict=True):
        y, x = divmod(start, width)
        runs.setdefault(area, []).append((x, y, x + stop - start, y + 1))
    return list(map(enclose, runs.values()))
