"""Measure the candidates near the top and the foot of a page, for the decision whether they are furniture.

    the page's own text, which ends here
                                             the parting: the tallest gap between a candidate and that text
    Lock Office     Bank of Sampleton    7   the band: all from the parting to the edge
    1 Example Quay  Account 1234

Distances are in ems of the candidate, unless they are called shares of the page's height.
"""

from bisect import bisect
from math import inf

import numpy as np

from pdflayout.base.content import Box
from pdflayout.base.measures import MIDDLE
from pdflayout.fitted import Features
from pdflayout.structure.candidates import Candidate
from pdflayout.structure.edges import MARGIN_SHARE
from pdflayout.structure.furniture import Body
from pdflayout.structure.spacing import FAR

LONG_RULE = 0.5  # the share of the page's width that a rule between a head and the text spans


class Margins:
    """A page's units and long rules, by their distance from its top and from its foot.

    `extent` has the highest and the lowest point of the document's running text, as shares of the height.
    """

    def __init__(self, page: Body, extent: tuple[float, float]) -> None:
        self._page, self._height, self._extent = page, page.size[1], extent
        boxes = [unit.sheet.to_page(unit.box) for unit in page.units if not unit.is_aside]
        self._units = [sorted([self._depths(box, at_foot) for box in boxes]) for at_foot in (False, True)]
        level = page.rules[page.rules[:, 2] - page.rules[:, 0] > LONG_RULE * page.size[0], 1]
        self._rules = np.sort(level).tolist(), np.sort(self._height - level).tolist()

    def features(self, candidate: Candidate) -> Features:
        """The candidate's features, or none unless it lies wholly within `MARGIN_SHARE` of an edge."""
        unit, em, height = self._page.units[candidate.position], candidate.style.type.size, self._height
        box = unit.sheet.to_page(unit.box)
        at_foot = box[1] + box[3] > height
        outer, inner = self._depths(box, at_foot)
        if inner > MARGIN_SHARE * height:
            return {}
        others = self._units[at_foot]
        heads = [self._depths(head, at_foot) for head in self._page.heads]
        gap, parting = _parting(inner, others, MARGIN_SHARE * height)
        text_share = 1 - self._extent[1] if at_foot else self._extent[0]
        rules = self._rules[at_foot]
        rule = next(iter(rules[bisect(rules, inner - MIDDLE * em) :]), inf)
        return {
            "nearness_to_rule": FAR - min((rule - inner) / em, FAR) if rule < MARGIN_SHARE * height else 0,
            "edge_nearness": MARGIN_SHARE - inner / height,
            "parting": min(gap / em, FAR),
            "band_height": (parting - others[0][0]) / em,
            "band_nearness": MARGIN_SHARE - parting / height,
            "outside_of_text": max(-FAR, min((text_share * height - inner) / em, FAR)),
            "nearness_to_head": FAR - min([FAR] + [max(a - inner, outer - b, 0) / em for a, b in heads]),
            "outside_of_head": any(inner < end + em / 2 < MARGIN_SHARE * height for _, end in heads),
        }

    def _depths(self, box: Box, at_foot: bool) -> tuple[float, float]:
        """The distances of a box's outer and inner side from the top of the page, or from its foot."""
        return (self._height - box[3], self._height - box[1]) if at_foot else (box[1], box[3])


def _parting(inner: float, others: list[tuple[float, float]], limit: float) -> tuple[float, float]:
    """The height and the start of the tallest gap across the page, at depths from `inner` to `limit`."""
    reached, widest = inner, (0.0, inner)
    for start, end in [*others, (2 * limit, 2 * limit)]:
        if reached > limit:
            break
        widest = max(widest, (start - reached, reached))
        reached = max(reached, end)
    return widest
