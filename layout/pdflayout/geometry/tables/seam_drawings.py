"""Describe what is drawn in and around the seams of some rows: rules, shading and frames."""

from bisect import bisect
from collections.abc import Sequence

import numpy as np

from pdflayout.base.content import Floats
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.model import Row, middle_of
from pdflayout.geometry.rules import touching
from pdflayout.geometry.tables.frames import Frame
from pdflayout.geometry.tables.row_traits import FAR, MEMORY, Scale, first_run


class SeamDrawings:
    """The rules, shading and frames among some rows. Seam n is above row n."""

    def __init__(
        self, rows: Sequence[Row], scale: Scale, graphics: Graphics, frames: Sequence[Frame]
    ) -> None:
        self._scale, em = scale, graphics.em
        self._middles = [middle_of(row) for row in rows]
        top, bottom = self._middles[0] - FAR * em, self._middles[-1] + FAR * em
        area = scale.left - em, top, scale.right + em, bottom
        inner = scale.left + em, top, scale.right - em, bottom
        self._ruled, _ = self._by_seam(touching(graphics.rules.horizontal, area))
        self._parted, self._heights = self._by_seam(touching(graphics.separators, area))
        self._uprights = touching(graphics.rules.vertical, area)
        self._passing: list[dict[str, float]] = [{} for _ in range(len(rows) + 1)]
        self._count_passing("sides", self._uprights)
        for kind, boxes in (
            ("walls", self._uprights),
            ("fills", graphics.fills),
            ("frame", np.array([frame.box for frame in frames])),
            ("grid", np.array([frame.box for frame in frames if frame.is_grid])),
            ("captioned_frame", np.array([frame.box for frame in frames if frame.is_captioned])),
        ):
            self._count_passing(kind, touching(boxes, inner))

    def _by_seam(self, rules: Floats) -> tuple[dict[int, int], dict[int, list[float]]]:
        """For each seam that has some of the level rules, the bits that they cover, and their heights."""
        bits: dict[int, int] = {}
        heights: dict[int, list[float]] = {}
        for x0, y, x1, _ in rules.tolist():
            seam = bisect(self._middles, y)
            bits[seam] = bits.get(seam, 0) | self._scale.bits(x0, x1)
            heights.setdefault(seam, []).append(y)
        return bits, heights

    def _count_passing(self, kind: str, boxes: Floats) -> None:
        """Note for each seam how many of the boxes go on through it, end in it, and start in it."""
        if not len(boxes):
            return
        starts, ends = [0] * len(self._passing), [0] * len(self._passing)
        for first, stop in np.array(self._middles).searchsorted(boxes[:, 1::2].T).T.tolist():
            if first < stop:
                starts[first] += 1
                ends[stop] += 1
        going_on, ending, starting = f"{kind}_going_on", f"{kind}_ending", f"{kind}_starting"
        count = 0  # of the boxes that reach the row above the seam
        for features, started, ended in zip(self._passing, starts, ends, strict=True):
            if count or started:
                features[going_on], features[ending], features[starting] = count - ended, ended, started
                count += started - ended

    def in_seam(self, seam: int, ink: int) -> dict[str, float]:
        """`ink` has the bits of the text around the seam."""
        features, parted, em = self._passing[seam].copy(), self._parted, self._scale.em
        if parted:
            width = _hull(ink)
            length = width.bit_count()
            features["ruled"] = (self._ruled.get(seam, 0) & width).bit_count() / length
            features["parted"] = (parted.get(seam, 0) & width).bit_count() / length
            features["parted_before"] = (parted.get(seam - 1, 0) & width).bit_count() / length
            features["parted_after"] = (parted.get(seam + 1, 0) & width).bit_count() / length
            features["parted_seams_above"] = len(parted.keys() & range(seam - MEMORY, seam))
            features["parted_seams_below"] = len(parted.keys() & range(seam + 1, seam + 1 + MEMORY))
        if heights := self._heights.get(seam):
            features["rule_under_upper"] = (heights[0] - self._middles[seam - 1]) / em
            features["rule_over_lower"] = (self._middles[seam] - heights[-1]) / em
            features["rules_apart"] = (heights[-1] - heights[0]) / em
        return features

    def around(self, prefix: str, row: Row, ink: int) -> dict[str, float]:
        """How far the ruled box of a lone phrase reaches over some columns. A title's covers all."""
        x, y, scale, uprights = (row.x0 + row.x1) / 2, middle_of(row), self._scale, self._uprights
        walls = uprights[(uprights[:, 1] <= y) & (y <= uprights[:, 3]), 0].tolist() if len(uprights) else []
        if not walls:
            return {}
        left = max([scale.left, *(wall for wall in walls if wall < x)])
        bits = scale.bits(left, min([scale.right, *(wall for wall in walls if wall > x)]))
        return {
            f"{prefix}_box_ruled": (bits & _hull(ink)).bit_count() / _hull(ink).bit_count(),
            f"{prefix}_box_ruled_over_labels": 1 if bits & first_run(ink) & ink else -1,
        }


def _hull(bits: int) -> int:
    """All bits from the first that is set to the last."""
    return (1 << bits.bit_length()) - (bits & -bits)
