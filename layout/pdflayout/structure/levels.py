"""Give each format of heading one level. In this example all three have one type:

PART I                 1    A fitted decision compares the formats in pairs.
  Item 1. Accounts     2    They are put in tiers so as to agree with it best, the commonest first.
    Note 1. Basis      3    A tier's level is one below that of the tiers under which its headings stand.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from pdflayout.base.content import Floats
from pdflayout.fitted import Decision, Features
from pdflayout.structure.headings import Heading, HeadingFormat
from pdflayout.structure.level_features import FormatUses

RANK = Decision("heading_rank")
RANKS = ("higher", "level", "lower")  # of one format, against another

MAX_LEVEL = 6  # as in Markdown and HTML
MAX_FORMATS = 24  # only the commonest are put in tiers; a heading in a rarer format is compared with them
OFTEN = 0.05  # a tier is a parent of another if it has this share of the nearest higher headings
# The weight of a comparison of two formats is this, plus 1 for each time that one follows the other.
APART_WEIGHT = 0.25

Tiers = list[list[HeadingFormat]]  # from the highest down


class Levels:
    def __init__(self, headings: Sequence[Heading], bookmarks: Mapping[str, int]) -> None:
        self._uses = FormatUses(headings, bookmarks)
        self._tiers: Tiers = []
        for new, _ in Counter(heading.format for heading in headings).most_common(MAX_FORMATS):
            self._add(new)
        self._tier_levels = _levels_of(self._tiers, headings)

    def level(self, heading: Heading) -> int:
        for tier, level in zip(self._tiers, self._tier_levels, strict=True):
            if heading.format in tier:
                return level
        pairs = [self._uses.features_of_stray(heading, other) for tier in self._tiers for other in tier]
        at, joins = _best_place(self._tiers, _likelihoods(pairs))
        above = self._tier_levels[at - 1] if at else 0
        return self._tier_levels[at] if joins else min(above + 1, MAX_LEVEL)

    def _add(self, new: HeadingFormat) -> None:
        uses, others = self._uses, [other for tier in self._tiers for other in tier]
        pairs = [(uses.features(new, other), uses.features(other, new)) for other in others]
        follows = np.array([uses.times_adjacent(new, other) for other in others])
        at, joins = _best_place(self._tiers, _likelihoods(pairs) * (APART_WEIGHT + follows[:, None]))
        if joins:
            self._tiers[at].append(new)
        else:
            self._tiers.insert(at, [new])


def _likelihoods(pairs: Sequence[tuple[Features, Features]]) -> Floats:
    """For each pair and each of `RANKS`, the sum of the log probabilities with the pair in either order."""
    if not pairs:
        return np.empty((0, len(RANKS)))
    logarithms = np.log(RANK.probabilities([features for pair in pairs for features in pair]))
    both: Floats = logarithms[::2] + logarithms[1::2, ::-1]
    return both


def _best_place(tiers: Tiers, likelihoods: Floats) -> tuple[int, bool]:
    """The index of a tier, and whether a format joins that tier (True) or starts a new one before it.

    `likelihoods` has a row for each format of the tiers, in their order.
    """
    numbers = np.array([at for at, tier in enumerate(tiers) for _ in tier])
    if_higher, if_level, if_lower = likelihoods.T

    def likelihood(place: tuple[int, bool]) -> float:
        at, joins = place
        from_here_down = np.where(joins & (numbers == at), if_level, if_higher)
        return float(np.where(numbers < at, if_lower, from_here_down).sum())

    places = [(at, joins) for at in range(len(tiers)) for joins in (True, False)]
    return max([*places, (len(tiers), False)], key=likelihood)


def _levels_of(tiers: Tiers, headings: Sequence[Heading]) -> list[int]:
    numbers = {each: at for at, tier in enumerate(tiers) for each in tier}
    order = [numbers[heading.format] for heading in headings if heading.format in numbers]
    levels: list[int] = []
    for tier in range(len(tiers)):
        levels.append(1 + max((levels[parent] for parent in _parents(tier, order)), default=0))
    # Where there are too many levels, the highest share level 1. They are mostly a cover's titles.
    excess = max(max(levels, default=0) - MAX_LEVEL, 0)
    return [max(level - excess, 1) for level in levels]


def _parents(tier: int, order: Sequence[int]) -> list[int]:
    """The higher tiers whose headings are often the nearest higher ones before or after those of a tier."""
    neighbours: Counter[int] = Counter()
    for headings in (order, order[::-1]):
        latest = None
        for other in headings:
            if other == tier and latest is not None:
                neighbours[latest] += 1
            elif other < tier:
                latest = other
    return [parent for parent, count in neighbours.items() if count >= OFTEN * neighbours.total()]
