"""Compare two formats of heading, for the decision which of them ranks higher.

Most features are the first format's value less the second's: of their type, their numbers, and the room and
the rules around them. The others describe their order, as whether one often stands right over the other.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from pdflayout.fitted import Features
from pdflayout.structure.candidates import Style, title_key
from pdflayout.structure.headings import SLIDE_TITLE_FORMAT, Heading, HeadingFormat
from pdflayout.structure.spacing import FAR
from pdflayout.text.numbering import names_division

SAME_MEASURE = 0.1  # two gaps (in ems) or two mean depths (in levels) agree if they differ by at most this

# The usual order of schemes of numbers, from the outermost in.
_SCHEMES = ("I", "A", "1", "(1", "a", "(a", "i", "(i")
# The features of a heading's role that also say something about its rank.
_AVERAGED = (
    *("rule_below", "rule_below_length", "fill_height", "fill_width", "off_centre", "left_of_all"),
    *("units_above", "length", "ends_in_colon", "is_usual_title"),
)
_GAPS = ("previous_gap", "next_gap")
# The measures that are 0 if a format has none, and are then not compared.
_OPTIONAL = ("number_depth", "scheme_rank", "bookmark_depth", "tagged_depth", *_GAPS)
# The measures that are given for each of the two formats, as well as their difference.
_OF_EACH = ("names_division", "number_depth", "count", "is_usual_title")

Pair = tuple[HeadingFormat, HeadingFormat]


class FormatUses:
    """How a document uses its formats of heading. `bookmarks` has the depth of each title."""

    def __init__(self, headings: Sequence[Heading], bookmarks: Mapping[str, int]) -> None:
        self._bookmarks = bookmarks
        self._places: defaultdict[HeadingFormat, list[int]] = defaultdict(list)
        for at, heading in enumerate(headings):
            self._places[heading.format].append(at)
        self._measures = {
            key: _measure([headings[at] for at in places], bookmarks) for key, places in self._places.items()
        }
        self._styles = {key: headings[places[0]].candidate.style for key, places in self._places.items()}
        pairs = list(pairwise(headings))
        self._successions = Counter((a.format, b.format) for a, b in pairs)
        self._stacked = Counter((a.format, b.format) for a, b in pairs if _are_stacked(a, b))
        self._shifts: defaultdict[Pair, list[float]] = defaultdict(list)
        for a, b in pairs:
            if (a.page, a.column) == (b.page, b.column):
                self._shifts[a.format, b.format].append(_shift(a, b))
                self._shifts[b.format, a.format].append(_shift(b, a))
        numbered = [heading for heading in headings if heading.candidate.numbering]
        self._restarts = Counter((a.format, b.format) for a, b in pairwise(numbered) if _starts_count(b))

    def features(self, one: HeadingFormat, other: HeadingFormat) -> Features:
        return {
            **_differences(self._measures[one], self._measures[other]),
            **_likenesses(self._styles[one], self._styles[other]),
            **self._order_features(one, other),
        }

    def times_adjacent(self, one: HeadingFormat, other: HeadingFormat) -> int:
        """How often a heading in either format follows one in the other."""
        return self._successions[one, other] + self._successions[other, one]

    def features_of_stray(self, heading: Heading, other: HeadingFormat) -> tuple[Features, Features]:
        """The features in both orders, for a heading whose format is rare or missing from the sample."""
        first, second = _measure([heading], self._bookmarks), self._measures[other]
        likenesses = _likenesses(heading.candidate.style, self._styles[other])
        return _differences(first, second) | likenesses, _differences(second, first) | likenesses

    def _order_features(self, one: HeadingFormat, other: HeadingFormat) -> Features:
        first, second = self._places[one], self._places[other]
        return {
            "starts_earlier": 1 if first[0] < second[0] else -1,
            "ends_later": 1 if first[-1] > second[-1] else -1,
            "share_around": self._share_inside(one, other),
            "share_within": self._share_inside(other, one),
            "stacked_over": self._stacked[one, other] / len(first),
            "stacked_under": self._stacked[other, one] / len(second),
            "restarts_count": self._restarts[one, other] - self._restarts[other, one],
            "shift": fmean(self._shifts.get((one, other), [0])),
        }

    def _share_inside(self, outer: HeadingFormat, inner: HeadingFormat) -> float:
        """The share of `inner`'s headings that lie between the first and the last of `outer`'s.

        If `outer` starts midway, as with "Item 2", an "Item 1" is assumed before all headings.
        """
        places, others = self._places[outer], self._places[inner]
        start = -1 if self._measures[outer]["starts_midway"] else places[0]
        return sum(start < at < places[-1] for at in others) / len(others)


def _measure(headings: Sequence[Heading], bookmarks: Mapping[str, int]) -> Features:
    """The measures of one format, from the headings that have it."""
    first, style = headings[0], headings[0].candidate.style
    keys = [title_key(each.candidate.text) for each in headings] if bookmarks else []
    gaps = {name: [each.features.get(name, FAR) for each in headings] for name in _GAPS}
    return {
        "size": math.log(style.type.size),
        "bold": style.type.bold,
        "italic": style.type.italic,
        "capitals": style.type.capitals,
        "runs_in": style.runs_in,
        "inset": first.format.inset,
        "slide_title": first.format == SLIDE_TITLE_FORMAT,
        "numbered": bool(style.scheme),
        "names_division": names_division(style.scheme),
        "starts_midway": bool(style.scheme) and not _starts_count(first),
        "count": math.log(len(headings)),
        "number_depth": style.depth,
        "scheme_rank": _SCHEMES.index(style.scheme) + 1 if style.scheme in _SCHEMES else 0,
        "bookmark_depth": _mean_of_known(bookmarks.get(key, 0) for key in keys),
        "tagged_depth": _mean_of_known(each.tagged_depth for each in headings),
        **{name: _mean_of_known(gap for gap in some if gap < FAR) for name, some in gaps.items()},
        **{name: fmean([each.features.get(name, 0) for each in headings]) for name in _AVERAGED},
    }


def _mean_of_known(values: Iterable[float]) -> float:
    return fmean(list(filter(None, values)) or [0])


def _differences(first: Features, second: Features) -> dict[str, float]:
    features = {name: value - second[name] for name, value in first.items()}
    for name in _OPTIONAL:
        one, other = first[name], second[name]
        features[name] *= bool(one and other)
        features[f"{name}_agrees"] = bool(one and other) and math.isclose(one, other, abs_tol=SAME_MEASURE)
    for name in _OF_EACH:
        features[f"first_{name}"], features[f"second_{name}"] = first[name], second[name]
    features["size_difference"] = abs(features["size"])
    features["emphasis"] = features["bold"] + features["capitals"] - features["italic"]
    features["emphasis_differences"] = sum(abs(features[name]) for name in ("bold", "capitals", "italic"))
    return features


def _likenesses(one: Style, other: Style) -> dict[str, float]:
    return {
        "same_type": one.type == other.type,
        "same_family": one.type.family == other.type.family,
        "same_scheme": bool(one.scheme) and one.scheme == other.scheme,
    }


def _are_stacked(above: Heading, below: Heading) -> bool:
    return above.page == below.page and below.candidate.position == above.candidate.position + 1


def _shift(one: Heading, other: Heading) -> float:
    """By how many ems `other` starts further in than `one`."""
    first, second = one.candidate.paragraph.lines[0], other.candidate.paragraph.lines[0]
    return (second.start - first.start) / min(first.size, second.size)


def _starts_count(heading: Heading) -> bool:
    return heading.candidate.numbering is not None and heading.candidate.numbering.is_first
