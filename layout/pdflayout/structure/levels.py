"""Give each style of heading one level. In this example all three have one type:

    PART I                 1    Styles are ranked by their type, and those of one type by their numbering.
      Item 1. Accounts     2    A style's level is one below that of the styles under which it stands.
        Note 1. Basis      3    A number such as "2.1", or a bookmark, says outright how deep a heading is.

Styles that differ only slightly in size, or whose numbers are of one kind, count as the same.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from pdflayout.geometry.model import enclose
from pdflayout.structure.candidates import HEADING_TAGS, Candidate, Style
from pdflayout.structure.furniture import Body
from pdflayout.structure.spacing import EDGE_TOLERANCE, is_larger, same_size
from pdflayout.structure.typefaces import Type
from pdflayout.text.numbering import is_usual_title, names_division

MAX_LEVEL = 6  # as in Markdown and HTML
OFTEN = 0.1  # the share of a style's headings that must stand under another style to make it a parent
CAPITALS = 1.1  # how much larger capitals look than other text in their size
CENTRED = 1.5  # ems; the margins of a centred heading are wider than this, and differ by less
SLIDE_TOP = 0.25  # the share of a slide's height within which its title starts

# The usual order of schemes of numbers, from the outermost in. Those with a word, as in "Part 2", come first.
_SCHEMES = ("I", "A", "1", "(1", "a", "(a", "i", "(i")
_UNNUMBERED = -100  # the rank of a style without numbers, below all those with them
# Slides shrink a long title to fit, so all their titles are given one style.
_SLIDE_TITLE = Style(Type(1000, "", True, False), False, "", 0)

# Whether a style has lines of its own, its size, whether its number has a word such as "Part", whether it is
# bold and upright, and the rank of its number or else of its place.
Prominence = tuple[bool, float, bool, bool, bool, float]


class Heading(NamedTuple):
    style: Style
    key: str  # by which it is found among the bookmarks
    is_first: bool  # its number starts a count
    tagged_depth: int  # 2 if the file tags it as H2, or 0
    position: int  # among the units of its page
    column: tuple[int, ...]  # its page's number, and the way to its column
    start: float
    is_slide_title: bool

    @classmethod
    def of(cls, candidate: Candidate, number: int, page: Body) -> "Heading":
        limit = SLIDE_TOP * page.size[1]
        at_top = (
            other
            for other in page.candidates
            if other.paragraph.box[1] < limit and not other.paragraph.lines[0].marker
        )
        is_title = page.is_slide and candidate is max(
            at_top, key=lambda other: other.style.type.size, default=None
        )
        is_first = bool(candidate.numbering and candidate.numbering.is_first)
        depth = HEADING_TAGS.get(candidate.tag.role, 0)
        style = candidate.style._replace(inset=_inset(candidate, page))
        column = number, *page.units[candidate.position].column
        return cls(
            style,
            candidate.key,
            is_first,
            depth,
            candidate.position,
            column,
            candidate.paragraph.lines[0].start,
            is_title,
        )


class Levels:
    def __init__(self, headings: Sequence[Heading], bookmarks: Mapping[str, int]) -> None:
        self._styles: list[Style] = []  # one of each set that count as the same
        self._schemes = Counter(heading.style.scheme for heading in headings)
        self._inset_styles = _telling_insets(headings)
        self._title_types = {heading.style.type for heading in headings if heading.is_slide_title}
        headings = [heading._replace(style=self._plain(heading)) for heading in headings]
        self._inner = _among_numbered(headings)
        counts = Counter(heading.style for heading in headings)
        for style, _ in sorted(counts.most_common(), key=_numbered_first):
            if self._usual(style) not in self._styles:
                self._styles.append(style)
        headings = [heading._replace(style=self._usual(heading.style)) for heading in headings]
        nested = list(_nested_styles(headings))
        self._prominence = _prominences(headings, nested)
        self._levels = _stated_levels(headings, bookmarks, self._prominence)
        order = [heading.style for heading in headings]
        parents = {style: self._parents(style, order) for style in self._prominence}
        for outer, inner in nested:
            parents[inner].append(outer)
        for style in sorted(parents, key=self._prominence.__getitem__, reverse=True):
            if style not in self._levels:
                self._add(style, parents)
        # Where there are too many levels, the titles of a cover can best do without their own.
        if excess := max(max(self._levels.values(), default=0) - MAX_LEVEL, 0):
            self._levels = {style: max(level - excess, 1) for style, level in self._levels.items()}

    def level(self, heading: Heading) -> int:
        style = self._usual(self._plain(heading))
        return min(self._levels.get(style) or self._among(style), MAX_LEVEL)

    def _plain(self, heading: Heading) -> Style:
        """Its style without a place that says nothing, or a number such as that of a lone "Windows 10"."""
        style, flush = heading.style, heading.style._replace(inset=0)
        if heading.is_slide_title or (not heading.position and style.type in self._title_types):
            return _SLIDE_TITLE
        if _has_word(style) and self._schemes[style.scheme] < 2 and not names_division(style.scheme):
            return flush._replace(scheme="", depth=0)
        return style if flush in self._inset_styles else flush

    def _usual(self, style: Style) -> Style:
        """The style that stands for this one. It has the same kind of number, or nearly the same type."""
        if style.depth > 1 or _has_word(style):
            return next((other for other in self._styles if other[2:] == style[2:]), style)
        alike = (other for other in self._styles if _look_alike(style, other))
        may_join = not style.scheme and style not in self._inner
        return next(
            (other for other in alike if (may_join and other.scheme) or other[2:] == style[2:]), style
        )

    def _add(self, style: Style, parents: Mapping[Style, list[Style]]) -> None:
        """Put a style under its parents. The styles that stand under it move down if they have to."""
        levels = self._levels
        over = [levels[parent] for parent in parents[style] if parent in levels]
        level = max(over) + 1 if over else self._among(style)
        prominence = self._prominence[style]
        under = [
            found
            for other, found in levels.items()
            if style in parents[other]
            or (not over and found == level and self._prominence[other] < prominence)
        ]
        if (highest := min(under, default=level + 1)) <= level:
            lesser = [
                other for other in levels if levels[other] >= level or self._prominence[other] < prominence
            ]
            levels.update(
                {other: levels[other] + level + 1 - highest for other in lesser if levels[other] >= highest}
            )
        levels[style] = level

    def _parents(self, style: Style, order: Sequence[Style]) -> list[Style]:
        """The more prominent styles under which headings of this one often stand."""
        parents: Counter[Style] = Counter()
        latest = None
        for other in order:
            if other == style and latest:
                parents[latest] += 1
            elif self._prominence[other] > self._prominence[style]:
                latest = other
        return [parent for parent, count in parents.items() if count >= OFTEN * parents.total()]

    def _among(self, style: Style) -> int:
        """One below the level of the style that just outranks it."""
        prominence = self._prominence.get(style) or _prominence(style)
        higher = [
            (self._prominence[other], -level)
            for other, level in self._levels.items()
            if self._prominence[other] > prominence
        ]
        return 1 - min(higher)[1] if higher else 1


def _inset(candidate: Candidate, page: Body) -> int:
    """Where a heading stands in its column: -1 if centred, 1 if indented with its text."""
    unit, lines = page.units[candidate.position], candidate.paragraph.lines
    if candidate.style.runs_in or lines[0].start != lines[0].row.x0:
        return 0
    boxes = [other.box for other in page.units if other.column == unit.column and other.sheet is unit.sheet]
    left, _, right, _ = enclose(boxes)
    em, shortest = lines[0].size, min(lines, key=attrgetter("ems"))
    before, after = shortest.start - left, right - shortest.end
    if before > CENTRED * em and abs(before - after) < max(CENTRED * em, min(before, after) / 4):
        return -1
    texts = [other.box[0] for other in page.units[candidate.position + 1 :][:1] if other.paragraph]
    return int(min(lines[0].start, *texts) - left > EDGE_TOLERANCE * em) if texts else 0


def _telling_insets(headings: Sequence[Heading]) -> set[Style]:
    """The styles that one column has at several places. Between columns and pages, margins differ anyway."""
    latest: dict[tuple[tuple[int, ...], Style], Heading] = {}
    styles = set()
    for heading in (heading for heading in headings if not heading.style.scheme):
        flush = heading.style._replace(inset=0)
        other, latest[heading.column, flush] = latest.get((heading.column, flush), heading), heading
        if other.style != heading.style and abs(other.start - heading.start) > flush.type.size:
            styles.add(flush)
    return styles


def _among_numbered(headings: Sequence[Heading]) -> set[Style]:
    """The styles without numbers that mostly stand under numbered headings of their type, as subheadings.

    "Abstract" and "References" stand before and after the numbered sections, and are level with them.
    """
    inner = set()
    for style in {heading.style for heading in headings if not heading.style.scheme}:
        places = [at for at, heading in enumerate(headings) if heading.style == style]
        numbered = [
            at for at, (other, *_) in enumerate(headings) if other.scheme and _look_alike(style, other)
        ]
        if not numbered:
            continue
        has_ends = any(is_usual_title(headings[at].key) for at in places)
        first = numbered[0] if has_ends or headings[numbered[0]].is_first else -1
        last = numbered[-1] if has_ends else len(headings)
        if sum(first < at < last and headings[at].position > 0 for at in places) > max(
            len(places) / 2, has_ends
        ):
            inner.add(style)
    return inner


def _has_word(style: Style) -> bool:
    return bool(style.scheme) and style.scheme.lstrip("(") not in _SCHEMES


def _scheme_rank(style: Style) -> float:
    return _SCHEMES.index(style.scheme) + 1 + style.depth / MAX_LEVEL if style.scheme in _SCHEMES else 0


def _numbered_first(counted: tuple[Style, int]) -> tuple[bool, float]:
    """So that "References" joins the outermost numbered style in its type."""
    return not counted[0].scheme, _scheme_rank(counted[0])


def _look_alike(one: Style, other: Style) -> bool:
    is_alike = one.runs_in == other.runs_in and one.type[2:] == other.type[2:]
    return (
        is_alike and same_size(one.type.size, other.type.size, 0.04) and one.type.family == other.type.family
    )


def _prominence(style: Style) -> Prominence:
    face = style.type
    return (
        not style.runs_in,
        face.size * (CAPITALS if face.capitals else 1),
        _has_word(style),
        face.bold,
        not face.italic,
        -_scheme_rank(style) if style.scheme else _UNNUMBERED - style.inset,
    )


def _nested_styles(headings: Sequence[Heading]) -> Iterator[tuple[Style, Style]]:
    """Outer and inner styles that their order shows to be so, where their types do not.

    A count starts anew under a heading such as "Item 1". Or two styles are equally prominent, and one stands
    directly under the other.
    """
    numbered = [heading for heading in headings if heading.style.scheme]
    for above, below in pairwise(numbered):
        outer, inner = above.style, below.style
        is_alike = (_has_word(outer) or outer.type == inner.type) and outer != inner
        if below.is_first and is_alike and not is_larger(inner.type.size, outer.type.size):
            yield outer, inner
    for above, below in pairwise(headings):
        outer, inner = above.style, below.style
        is_stacked = below.position == above.position + 1
        if is_stacked and outer != inner and _prominence(outer) == _prominence(inner):
            yield outer, inner


def _prominences(
    headings: Sequence[Heading], nested: Sequence[tuple[Style, Style]]
) -> dict[Style, Prominence]:
    prominences = {heading.style: _prominence(heading.style) for heading in headings}
    for outer, inner in nested:
        prominences[inner] = min(prominences[inner], (*prominences[outer][:-1], prominences[outer][-1] - 1))
    return prominences


def _stated_levels(
    headings: Sequence[Heading], bookmarks: Mapping[str, int], prominences: Mapping[Style, Prominence]
) -> dict[Style, int]:
    """Those that numbers such as "2.1" give, or else bookmarks and tags if they speak of more headings."""
    counts = Counter(heading.style for heading in headings)
    by_number = {style: style.depth for style in counts if style.depth > 1}
    if by_number and (tops := [style for style in counts if style.depth == 1]):
        top = max(tops, key=prominences.__getitem__)
        by_number |= {top: 1} if prominences[top] >= min(map(prominences.__getitem__, by_number)) else {}
    votes: defaultdict[Style, Counter[int]] = defaultdict(Counter)
    for heading in headings:
        if depth := bookmarks.get(heading.key) or heading.tagged_depth:
            votes[heading.style][depth] += 1
    by_bookmark = {
        style: depths.most_common(1)[0][0]
        for style, depths in votes.items()
        if 2 * max(depths.values()) >= counts[style]
    }
    stated = max(by_number, by_bookmark, key=lambda depths: sum(map(counts.__getitem__, depths)))
    ranks = sorted(set(stated.values()))
    return {style: ranks.index(depth) + 1 for style, depth in stated.items()}
