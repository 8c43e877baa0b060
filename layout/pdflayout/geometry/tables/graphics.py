"""What is drawn on a sheet besides text, and whether it makes an area a chart."""

from typing import NamedTuple

import numpy as np

from pdflayout.content import Box, Floats
from pdflayout.geometry.rules import Rules, touching

# In ems.
ICON_SIZE = 1.6  # a drawing no larger each way is a tick, a bullet or a marker
FRAME_SLACK = 1.5  # a drawing that reaches this near to opposite sides of an area is its frame or backdrop

MANY_MARKERS = 3.0  # small drawings for each phrase, beyond which they are data points


class Graphics(NamedTuple):
    rules: Rules
    fills: Floats
    drawings: Floats
    em: float  # the size of the body text

    def shows_chart(self, box: Box, phrases: int) -> bool:
        """Whether an area with this many phrases holds curves, slanted lines or scattered points."""
        x0, top, x1, bottom = touching(self.drawings, box).T
        if not len(x0):
            return False
        slack = FRAME_SLACK * self.em
        frame = (
            (x0 < box[0] + slack) & (x1 > box[2] - slack) & (top < box[1] + slack) & (bottom > box[3] - slack)
        )
        small = np.maximum(x1 - x0, bottom - top) <= ICON_SIZE * self.em
        large = np.count_nonzero(~frame & ~small)
        return bool(large > phrases / 25 or np.count_nonzero(small) > MANY_MARKERS * phrases)
