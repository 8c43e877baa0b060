"""The type of a document's body, and the levels of its headings.

Both come from one sample of pages, whichever page asks, so that levels agree across the document. A number
such as "2.1" or a bookmark says how deep a heading is. Other headings take the depth of those in their style,
and failing that their place among the styles, from the most prominent down.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from pdflayout.base.content import Font
from pdflayout.structure.headings import Heading, find_headings, title_key
from pdflayout.structure.spacing import PROSE_MEASURE
from pdflayout.structure.typefaces import Type, commonest, family_of
from pdflayout.structure.units import Unit
from pdflayout.text.sentences import ends_sentence

MAX_LEVEL = 6  # as in Markdown and HTML
TITLE_WORDS = 5  # few titles have fewer, and few names of journals more
OFTEN = 0.1  # the share of a style's headings
Style = tuple[Type, bool]  # and whether it runs into its paragraph


def body_type(pages: Iterable[Sequence[Unit]]) -> Type:
    """That of most of the wrapped text. A bibliography can be longer than the body, so items count less."""
    texts = (unit for units in pages for unit in units if not (unit.is_figure or unit.is_aside))
    letters: defaultdict[tuple[float, Font], int] = defaultdict(int)
    for part in (part for unit in texts for part in unit.parts):
        weight = min(len(part.lines), 6) ** 2 if part.kind == "prose" else 1
        for line in part.lines:
            letters[line.size, line.font] += weight * len(line.text)
    return commonest(
        (Type(round(2 * size) / 2, family_of(font), font.bold, font.italic), count)
        for (size, font), count in letters.items()
    )


class Outline:
    def __init__(self, pages: Sequence[Sequence[Unit]], bookmarks: Iterable[tuple[str, int]]) -> None:
        self.body = body_type(pages)
        self._bookmarks = _depths(bookmarks)
        found = [find_headings(units, self.body, self._bookmarks) for units in pages]
        self._counts = Counter(heading.style for page in found for heading in page.values())
        self._title = _title([own for _, own in sorted(next(filter(None, found), {}).items())], self._counts)
        kept = (self._without_masthead(page, units) for page, units in zip(found, pages, strict=True))
        headings = [heading for page in kept for heading in page.values() if heading != self._title]
        self._levels = _style_levels(headings, self._bookmarks)
        tops = [self._levels[own.style] - own.depth for own in headings if own.depth]
        numbered = Counter(own.style for own in headings if own.depth)
        self._numbered = {style for style, count in numbered.items() if 2 * count > self._counts[style] > 1}
        self._above_numbers = max(min(tops), 0) if tops else 0

    def headings(self, units: Sequence[Unit]) -> dict[int, Heading]:
        """A page's, by the position of their units."""
        return self._without_masthead(find_headings(units, self.body, self._bookmarks), units)

    def is_title(self, heading: Heading) -> bool:
        return heading == self._title

    def level(self, heading: Heading) -> int:
        if self._title and heading.style == self._title.style and heading.style not in self._levels:
            return 1
        if heading.depth > 1 or (heading.depth and heading.style in self._numbered):
            level = self._above_numbers + heading.depth
        else:
            level = self._levels.get(heading.style) or _among(heading.style, self._levels)
        return 1 if self.is_title(heading) else min(level + (self._title is not None), MAX_LEVEL)

    def _bylines(self, headings: dict[int, Heading], units: Sequence[Unit], title: int) -> set[int]:
        """What stands out between the title and the first text, in a style that no later heading has."""
        text = next((at for at in range(title + 1, len(units)) if _is_text(units[at])), len(units) + 1)
        front = {at: own for at, own in headings.items() if title < at < text - 1 and not own.number}
        counts = Counter(own.style for own in front.values())
        return {at for at, own in front.items() if counts[own.style] == self._counts[own.style]}

    def _without_masthead(self, headings: dict[int, Heading], units: Sequence[Unit]) -> dict[int, Heading]:
        """A journal's name over the title, and an author or a date under it, stand out but head nothing."""
        title = next((at for at, heading in headings.items() if self.is_title(heading)), None)
        if title is None:
            return headings
        bylines = self._bylines(headings, units, title)
        return {
            at: heading
            for at, heading in headings.items()
            if at == title or (units[at].box[1] > units[title].box[3] and at not in bylines)
        }


def _is_text(unit: Unit) -> bool:
    if not unit.parts:
        return unit.table is not None
    lines = unit.parts[0].lines
    return len(lines) > 2 or (lines[0].ems > PROSE_MEASURE and ends_sentence(lines[-1].text))


def _depths(bookmarks: Iterable[tuple[str, int]]) -> dict[str, int]:
    """By title. A title that stands at several depths has 0."""
    depths: dict[str, int] = {}
    for title, depth in bookmarks:
        if key := title_key(title):
            depths[key] = depth if depths.get(key, depth) == depth else 0
    return depths


def _title(first_page: Sequence[Heading], counts: Mapping[Style, int]) -> Heading | None:
    """The largest heading of the first page, if hardly any other has its style. A short one may be a logo."""
    own = Counter(heading.style for heading in first_page)
    rare = [h for h in first_page if own[h.style] == 1 and counts[h.style] <= 2 and not (h.depth or h.words)]
    title = max(rare, key=lambda h: h.type.size * min(h.length + 1, TITLE_WORDS + 1), default=None)
    usual = [style[0] for style, count in counts.items() if count > 2 or own[style] > 1]
    return title if title and not any(title.type.is_smaller(other) for other in usual) else None


def _prominence(style: Style) -> tuple[bool, float, bool, bool, bool]:
    own, runs_in = style
    return not runs_in, own.size * (1.2 if own.capitals else 1), own.bold, not own.italic, own.capitals


def _style_levels(headings: Sequence[Heading], bookmarks: Mapping[str, int]) -> dict[Style, int]:
    """Styles that are used only once make no level of their own."""
    counts = Counter(heading.style for heading in headings)
    by_number: defaultdict[Style, Counter[int]] = defaultdict(Counter)
    by_bookmark: defaultdict[Style, Counter[int]] = defaultdict(Counter)
    for heading in headings:
        for votes, depth in ((by_number, heading.depth), (by_bookmark, bookmarks.get(heading.key))):
            if depth:
                votes[heading.style][depth] += 1
    votes = max(by_number, by_bookmark, key=lambda own: sum(depths.total() for depths in own.values()))
    stated = {
        style: own.most_common(1)[0][0]
        for style, own in votes.items()
        if 2 * max(own.values()) > counts[style]
    }
    ranks = sorted(set(stated.values()))
    levels = {style: ranks.index(depth) + 1 for style, depth in stated.items()}
    for style in sorted(counts, key=_prominence, reverse=True):  # of two alike, the earlier is the higher
        if style not in levels and counts[style] > 1:
            over = {own: levels[own] for own in _parents(style, headings) if own in levels}
            levels[style] = max(over.values()) + 1 if over else _among(style, levels)
    return levels | {style: _among(style, levels) for style in counts if style not in levels}


def _parents(style: Style, headings: Sequence[Heading]) -> list[Style]:
    """The styles under which headings of this style often stand."""
    parents: Counter[Style] = Counter()
    latest = None
    for heading in headings:
        if heading.style == style and latest:
            parents[latest] += 1
        elif heading.style != style and _prominence(heading.style) >= _prominence(style):
            latest = heading.style
    return [parent for parent, count in parents.items() if count >= OFTEN * parents.total()]


def _among(style: Style, levels: Mapping[Style, int]) -> int:
    """One below the level of the style that just outranks it."""
    own = _prominence(style)
    higher = [(_prominence(other), -level) for other, level in levels.items() if _prominence(other) >= own]
    return 1 - min(higher)[1] if higher else 1
