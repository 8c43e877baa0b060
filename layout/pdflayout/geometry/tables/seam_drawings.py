"""Describe what is drawn in and around the seams of some rows: rules, shading and frames."""

from bisect import bisect
from collections.abc import Sequence

import numpy as np

from pdflayout.base.content import Floats
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.model import Row, middle_of
from pdflayout.geometry.rules import touching
from pdflayout.geometry.tables.frames import Frame
from pdflayout.geometry.tables.row_traits import FAR, MEMORY, Scale, first_run, hull, named, union


class SeamDrawings:
    """The rules, shading and frames among some rows. Seam n is above row n."""

    def __init__(
        self, rows: Sequence[Row], scale: Scale, graphics: Graphics, frames: Sequence[Frame]
    ) -> None:
        em = self._em = graphics.em
        self._middles = [middle_of(row) for row in rows]
        area = scale.left - em, self._middles[0] - FAR * em, scale.right + em, self._middles[-1] + FAR * em
        self._rules = self._by_seam(touching(graphics.rules.horizontal, area), scale)
        self._separators = self._by_seam(touching(graphics.separators, area), scale)
        inner = scale.left + em, area[1], scale.right - em, area[3]
        self._scale = scale
        self._uprights = touching(graphics.rules.vertical, area)
        self._walls = self._passing(touching(graphics.rules.vertical, inner))
        self._sides = self._passing(self._uprights)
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
            features["rule_under_upper"] = (rules[0][0] - self._middles[seam - 1]) / self._em
            features["rule_over_lower"] = (self._middles[seam] - rules[-1][0]) / self._em
            features["rules_apart"] = (rules[-1][0] - rules[0][0]) / self._em
        kinds = {"walls": self._walls, "sides": self._sides, "fills": self._fills, **self._frames}
        for kind, (reaching, going_on) in kinds.items():
            if reaching[seam - 1] or reaching[seam]:
                values = going_on[seam], reaching[seam - 1] - going_on[seam], reaching[seam] - going_on[seam]
                features.update(zip(named(kind, ("going_on", "ending", "starting")), values, strict=True))
        return features

    def around(self, prefix: str, row: Row, ink: int) -> dict[str, float]:
        """How far the ruled box of a lone phrase reaches over some columns. A title's covers all."""
        if not len(self._uprights):
            return {}
        x, y, scale = (row.x0 + row.x1) / 2, middle_of(row), self._scale
        walls = touching(self._uprights, (-np.inf, y, np.inf, y))[:, 0]
        if not len(walls):
            return {}
        left, right = walls[walls < x].max(initial=scale.left), walls[walls > x].min(initial=scale.right)
        bits = scale.bits(float(left), float(right))
        return {
            f"{prefix}_ruled": (bits & hull(ink)).bit_count() / hull(ink).bit_count(),
            f"{prefix}_ruled_over_labels": 1 if bits & first_run(ink) & ink else -1,
        }


def _covered(rules: Sequence[tuple[float, int]], width: int) -> float:
    return (union(bits for _, bits in rules) & width).bit_count() / width.bit_count()
