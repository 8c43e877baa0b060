"""What is drawn on a sheet besides text, and whether it makes an area a chart."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from pdflayout.content import Box, Floats
from pdflayout.geometry.arrays import cluster
from pdflayout.geometry.rules import Rules, touching

# In ems.
ICON_SIZE = 1.6  # a drawing no larger each way is a tick, a bullet or a marker
FRAME_SLACK = 1.5  # a drawing that reaches this near to all sides of an area is its frame or backdrop
SAME_EDGE = 0.1  # between the bases of the bars of one chart

MANY_MARKERS = 2.0  # small drawings for each cell, beyond which they are data points
MIN_BARS = 3  # of one thickness and different lengths; shaded cells have one or two lengths


class Graphics(NamedTuple):
    rules: Rules
    fills: Floats
    drawings: Floats
    images: Floats
    em: float  # the size of the body text

    def shows_chart(self, box: Box, cells: int) -> bool:
        """Whether an area with this many cells holds curves, slanted lines, scattered points or bars."""
        fills = touching(self.fills, box)
        return self._has_plot(box, cells) or self._has_bars(fills) or self._has_bars(-fills[:, [3, 2, 1, 0]])

    def _has_plot(self, box: Box, cells: int) -> bool:
        x0, top, x1, bottom = touching(self.drawings, box).T
        slack = FRAME_SLACK * self.em
        frame = (
            (x0 < box[0] + slack) & (x1 > box[2] - slack) & (top < box[1] + slack) & (bottom > box[3] - slack)
        )
        small = np.maximum(x1 - x0, bottom - top) <= ICON_SIZE * self.em
        return bool((~frame & ~small).any() or np.count_nonzero(small) > MANY_MARKERS * cells)

    def _has_bars(self, fills: Floats) -> bool:
        """Whether rectangles of one width stand on one line and reach different heights."""
        if len(fills) < MIN_BARS:
            return False
        x0, top, x1, bottom = fills.T
        keys = (cluster(values, SAME_EDGE * self.em).tolist() for values in (bottom, x1 - x0, top, x0))
        heights, places = defaultdict(set), defaultdict(set)
        for base, width, height, place in zip(*keys, strict=True):
            heights[base, width].add(height)
            places[base, width].add(place)
        return any(min(len(heights[key]), len(places[key])) >= MIN_BARS for key in heights)
