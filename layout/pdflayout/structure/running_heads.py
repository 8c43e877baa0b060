"""Find running heads, footers, page numbers and printer's marks by their repetition on nearby pages.

    page 4                     page 5                     page 6
    4      The Handbook        Working the Lock    5      6      The Handbook     <- removed
                                                                                     (a gap)
    Time   Boat    Toll        Time   Boat    Toll        After the last boat     <- the body
    10:20  Heron   5.20        13:40  Teal    8.16        Leave the chamber ...

Each page first gives its edges: the few lines near the top and the foot that stand apart from the body and
are neither a footnote nor a table's header. Such a line is removed if a nearby page has the same words at
the same distance from the edge, or a page number there that counts along with its own. A head that changes
wholly on every page and carries no page number is not found.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, takewhile
from operator import attrgetter
from statistics import median
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import cluster
from pdflayout.base.content import Box
from pdflayout.base.evidence import BEYOND_CHANCE, MANY
from pdflayout.base.measures import BLANK_LINE, FLUSH, TITLE_SIZE
from pdflayout.geometry.lines.directions import MAX_SKEW
from pdflayout.geometry.model import PageLayout, Phrase, Row, Sheet, TableRegion, enclose, leaves, turn_box
from pdflayout.text.captions import caption_kind, starts_source_note
from pdflayout.text.markers import is_bullet, note_mark
from pdflayout.text.numbers import counts_in, page_number, without_counts
from pdflayout.text.patterns import pattern

# Heads lie within this share of the page from its edge. A small book's page printed on A4 needs this much.
MARGIN_SHARE = 0.2
# A body seldom comes this near. Beyond it, a sideways line may be a chart's axis label, a numbered one a
# heading, and one that a copy of the page repeats is no head.
OUTER_SHARE = 0.08
# The most lines that one edge can lose: a letterhead of several, and a printer's mark outside it.
MOST_LINES = 6
# Phrases whose baselines are this close, in ems, are one line across the page.
SAME_STRIP = 0.4
# A head stands at least this far from the body, in ems between baselines,
LEAST_GAP = 1.5
# and this many times as far as the body's first lines stand from each other, up to a blank line.
GAP_RATIO = 1.2
# Lines on two pages are at one place within this distance, in ems. Scanned pages shift by about that.
SAME_PLACE = 0.8
# Type up to this size, in points, is no title even on a page of small print.
LARGEST_TEXT = 12.5
# Letters in the part of a head that stays, such as a report's name beside that of its section.
TELLING_PART = 10
# The title of a slide is larger than this share of its height.
SLIDE_TITLE = 1 / 30

_SIDE_MARGIN = (-1, False)
_SEPARATOR = pattern(r" [|•·] ")


class Strip(NamedTuple):
    """A line across the whole page."""

    phrases: list[Phrase]
    in_table: bool
    baseline: float
    size: float

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)


class EdgeLine(NamedTuple):
    """A line that is removed if it repeats."""

    box: Box  # on the page
    depth: float  # of its baseline, from the edge
    size: float
    words: str  # without spaces and numbers; none in a page number
    numbers: tuple[int, ...]
    folios: tuple[int, ...]  # the numbers that stand alone, as a page's does
    is_title: bool
    parts: frozenset[str]  # the longer phrases of a line that has several


class Edge(NamedTuple):
    """The top or the foot of one direction of text."""

    side: tuple[int, bool]  # the text's quarter turns, and whether this is its foot
    groups: list[list[EdgeLine]]  # from the edge inwards, with a gap after each
    body: float  # the depth of the first line that is no candidate, or infinity
    opening: str  # that line's words
    middle: str  # the text's middle line, by which a copy of the page is known
    length: float  # of the page, from this edge to the other
    close: Sequence[EdgeLine] = ()  # the next lines, which are as near the edge but have no gap after them

    @property
    def candidates(self) -> list[EdgeLine]:
        return [line for group in self.groups for line in group]


# Another page's edge, with the distance to that page.
Nearby = Sequence[tuple[int, Edge]]


def page_edges(layout: PageLayout, width: float, height: float) -> list[Edge]:
    """The edges of each level or sideways direction of text."""
    edges = []
    for sheet in layout.sheets:
        turns = round(sheet.angle / 90)
        strips = _strips(sheet) if abs(sheet.angle - 90 * turns) <= MAX_SKEW else []
        if strips:
            _, top, _, bottom = turn_box((0, 0, width, height), -90 * turns)
            share = OUTER_SHARE if turns % 4 and sheet is not layout.sheets[0] else MARGIN_SHARE
            head_share = min(share, _title_share(strips, height)) if width > height and not turns else share
            edges.append(_edge(sheet, (turns % 4, False), strips, (top, bottom), head_share))
            edges.append(_edge(sheet, (turns % 4, True), strips[::-1], (bottom, top), share))
            edges += _side_margin(sheet, strips, bottom - top) if sheet is layout.sheets[0] else []
    return edges


def _title_share(strips: list[Strip], height: float) -> float:
    """How far down a slide's title starts. Several slides may have one title, and it is no head for that."""
    title = max(strips, key=lambda strip: round(strip.size) * (len(strip.text) > 3))
    return (title.baseline - title.size) / height if title.size > SLIDE_TITLE * height else 1


def _side_margin(sheet: Sheet, strips: list[Strip], length: float) -> list[Edge]:
    """A number that stands alone beside the text, as a page's does on a tab, is an edge of its own."""
    phrases = [phrase for strip in strips for phrase in strip.phrases]
    text = [phrase for phrase in phrases if not phrase.text.isdecimal()] or phrases
    left, right = min(phrase.x0 for phrase in text), max(phrase.x1 for phrase in text)
    numbers = [phrase for phrase in phrases if phrase.x1 < left or phrase.x0 > right]
    if len(numbers) != 1:
        return []
    strip = Strip(numbers, False, numbers[0].baseline, numbers[0].size)
    line = _candidate(sheet, strip, strip.baseline, math.inf)._replace(box=sheet.to_page(numbers[0].box))
    return [Edge(_SIDE_MARGIN, [[line]], math.inf, "", strips[len(strips) // 2].text, length)]


def running_heads(number: int, pages: Mapping[int, Sequence[Edge]]) -> list[Box]:
    """The boxes of the lines to remove from one page, given the edges of it and of its neighbours."""
    nearby = [(other - number, edge) for other, edges in pages.items() if other != number for edge in edges]
    found = [(line, edge) for edge in pages[number] for line in _repeated(edge, nearby)]
    if any(line.folios and edge.side != _SIDE_MARGIN for line, edge in found):
        found = [(line, edge) for line, edge in found if edge.side != _SIDE_MARGIN]  # the page has its number
    elif not any(line.folios for line, _ in found):
        # A section's number may stand in the side margin too, so there only other pages can tell.
        ends = (edge for edge in pages[number] if edge.side != _SIDE_MARGIN)
        candidates = ((line, edge) for edge in ends for line in edge.candidates)
        found += [(line, edge) for line, edge in candidates if _is_page_number(line, number, nearby)][:1]
    has_body = any(edge.body < (1 - MARGIN_SHARE) * edge.length for edges in pages.values() for edge in edges)
    lines = sum(len(edge.candidates) for edge in pages[number])
    if not has_body and len(found) == lines:
        # The pages have nothing else, so at least the innermost of these lines are their text.
        found = [(line, edge) for line, edge in found if not line.words or _is_outer(line, edge)]
        return [line.box for line, _ in found] if len(found) < lines else []
    return [line.box for line, _ in found]


def _is_outer(line: EdgeLine, edge: Edge) -> bool:
    return line.depth <= OUTER_SHARE * edge.length


def _repeated(edge: Edge, nearby: Nearby) -> Iterator[EdgeLine]:
    """The lines before the page's own text starts, and its number wherever that is."""
    in_margin = True
    for group in edge.groups:
        for line in group:
            if (in_margin or not line.words) and _recurs(line, edge, nearby):
                yield line
            elif len(group) > 1 or not _is_outer(line, edge):
                in_margin = False  # anything else is a stamp that only this page has
    if in_margin:
        yield from takewhile(lambda line: _has_copy(line, edge, nearby), edge.close)


def _has_copy(line: EdgeLine, edge: Edge, nearby: Nearby) -> bool:
    """Whether all nearby pages, or several, have the line at exactly its place, so that it needs no gap."""
    facing = [(distance, other) for distance, other in nearby if other.side == edge.side]
    copies = sum(
        abs(line.depth - twin.depth) + abs(line.box[0] - twin.box[0]) < FLUSH * line.size
        and _say_the_same(line, twin, distance)
        for distance, other in facing
        if other.middle != edge.middle
        for twin in (*other.candidates, *other.close)
    )
    return copies >= max(1, min(len(facing), BEYOND_CHANCE)) and not line.is_title


def _strips(sheet: Sheet) -> list[Strip]:
    rows = [(row, isinstance(region, TableRegion)) for region in leaves(sheet.regions) for row in region.rows]
    if not rows:
        return []
    em = median([phrase.size for row, _ in rows for phrase in row.phrases])
    lines = cluster(np.array([row.baseline for row, _ in rows]), SAME_STRIP * em).tolist()
    level: list[list[tuple[Row, bool]]] = [[] for _ in range(max(lines) + 1)]
    for line, row in zip(lines, rows, strict=True):
        level[line].append(row)
    return list(map(_strip, level))


def _strip(rows: list[tuple[Row, bool]]) -> Strip:
    row, in_table = rows[0]
    if len(rows) == len(row.phrases) == 1:
        return Strip([*row.phrases], in_table, row.baseline, row.phrases[0].size)
    phrases = sorted([phrase for row, _ in rows for phrase in row.phrases], key=attrgetter("x0"))
    lengths = [len(phrase.text) for phrase in phrases]
    baseline = median([row.baseline for row, _ in rows for _ in row.phrases])
    in_table = any(in_table for _, in_table in rows)
    return Strip(phrases, in_table, baseline, phrases[lengths.index(max(lengths))].size)


def _edge(
    sheet: Sheet, side: tuple[int, bool], strips: list[Strip], borders: tuple[float, float], share: float
) -> Edge:
    """`strips` run inwards from the first of the borders, and heads lie within `share` of the way across."""
    length = abs(borders[1] - borders[0])
    depths = [abs(strip.baseline - borders[0]) for strip in strips]
    largest = max(TITLE_SIZE * median(strip.size for strip in strips), LARGEST_TEXT)
    groups = []
    for group in _groups(strips):
        is_last_line = side[1] and group == range(1) and _has_numbered_parts(strips[0])
        if (depths[group[-1]] > share * length and not is_last_line) or _is_content(
            strips, group, at_foot=side[1]
        ):
            break
        groups.append([_candidate(sheet, strips[index], depths[index], largest) for index in group])
    first = sum(map(len, groups))
    body, opening = (depths[first], _words(strips[first].text)) if first < len(strips) else (math.inf, "")
    close = []
    for index in range(first, min(MOST_LINES, len(strips))):
        is_outer = depths[index] <= min(share, OUTER_SHARE) * length
        if not is_outer or strips[index].in_table or _is_content(strips, range(index, index + 1), side[1]):
            break
        close.append(_candidate(sheet, strips[index], depths[index], largest))
    return Edge(side, groups, body, opening, strips[len(strips) // 2].text, length, close)


def _has_numbered_parts(strip: Strip) -> bool:
    """Whether a line is like "Annual report | 7". Web pages in print have it wherever their text ends."""
    *parts, last = _SEPARATOR.split(strip.text)
    return bool(parts) and page_number(last) is not None


def _groups(strips: list[Strip]) -> Iterator[range]:
    """The runs of lines, from the edge inwards, that a gap follows. A page number needs no gap."""
    steps = [abs(inner.baseline - outer.baseline) for outer, inner in pairwise(strips[: 2 * MOST_LINES])]
    first = 0
    for index, strip in enumerate(strips[:MOST_LINES]):
        spacing = min(steps[index + 1 : index + 4], default=0)
        gap = max(LEAST_GAP * strip.size, min(GAP_RATIO * spacing, BLANK_LINE * strip.size))
        if (
            index == len(steps)
            or steps[index] > gap
            or (index == first and page_number(strip.text) is not None)
        ):
            yield range(first, index + 1)
            first = index + 1


def _is_content(strips: list[Strip], group: range, at_foot: bool) -> bool:
    """Whether the lines are of a kind that repeats from page to page and yet belongs to the body."""
    if any(caption_kind(strips[index].text) or starts_source_note(strips[index].text) for index in group):
        return True
    inner = strips[group[-1]].text
    if is_bullet(inner[0]) and inner[1:2] == " " and inner[0] not in inner[1:] and page_number(inner) is None:
        return True  # Slides that reveal a list step by step repeat its items.
    if at_foot:
        # A footer may be set in columns of its own, but a table's last rows go on from the ones above.
        return _is_table_row(strips, group[-1]) or any(_is_note(strips, index) for index in group)
    return any(_is_table_row(strips, index) for index in group)


def _is_table_row(strips: list[Strip], index: int) -> bool:
    """Whether the line's phrases stand in the columns of the next line inwards."""
    strip, inner = strips[index], strips[index + 1 : index + 2]
    if len(strip.phrases) < 2 or not inner or not inner[0].in_table:
        return False
    if abs(inner[0].baseline - strip.baseline) > BLANK_LINE * strip.size:
        return False
    cells = inner[0].phrases
    over = [sum(cell.x0 < phrase.x1 and phrase.x0 < cell.x1 for cell in cells) for phrase in strip.phrases]
    has_folio = any(page_number(phrase.text) is not None for phrase in (strip.phrases[0], strip.phrases[-1]))
    if has_folio and len(strip.phrases) < len(cells):
        return False
    return strip.in_table or 2 * over.count(1) > max(len(cells), len(over))


def _is_note(strips: list[Strip], index: int) -> bool:
    """Whether the line starts with a footnote's mark: "1 Ibid." and "2 Ibid." count along like pages."""
    text = strips[index].text
    mark = note_mark(text)
    rest = text.removeprefix(mark).lstrip(".) ")
    if not mark or not rest[:1].isalpha():
        return False
    cited = re.compile(rf"[^\s\d]{re.escape(mark)}(?!\d)")
    is_cited = any(cited.search(strip.text) for strip in strips[index + 1 :])
    return text.endswith(".") or (is_cited and len(strips[index].phrases[0].text) > len(text) - len(rest) + 1)


def _candidate(sheet: Sheet, strip: Strip, depth: float, largest: float) -> EdgeLine:
    x0, top, x1, bottom = enclose(phrase.box for phrase in strip.phrases)
    text = strip.text
    fields = [field for phrase in strip.phrases for field in _SEPARATOR.split(phrase.text)]
    alone = tuple(number for number in map(page_number, fields) if number is not None)
    return EdgeLine(
        box=sheet.to_page((x0 - strip.size, top, x1 + strip.size, bottom)),
        depth=depth,
        size=strip.size,
        words=_words(text),
        numbers=counts_in(text),
        folios=alone if len(alone) <= 2 else (),
        is_title=strip.size > largest,
        parts=frozenset(
            field for field in fields if 1 < len(fields) <= 3 and len(_words(field)) >= TELLING_PART
        ),
    )


def _words(text: str) -> str:
    return "" if page_number(text) is not None else without_counts(text).replace(" ", "")


def _recurs(line: EdgeLine, edge: Edge, nearby: Nearby) -> bool:
    """Whether the line comes again on more of the nearby pages than have their body at its place."""
    facing = [(distance, other) for distance, other in nearby if other.side == edge.side]
    if not _is_outer(line, edge):
        facing = [(distance, other) for distance, other in facing if other.middle != edge.middle]
    twins = [
        (distance, twin)
        for distance, other in facing
        for twin in (*other.candidates, *other.close)
        if _at_one_place(line, twin)
        or (edge.side[1] and line.folios and line.parts and line.words == twin.words)
    ]
    # Where bodies reach, one of many pages may agree by chance, as "3 Method" on page 6 and "6 Use" on 9 do.
    needed = 2 if line.words and not _is_outer(line, edge) and len(facing) > BEYOND_CHANCE else 1
    if sum(folio + distance in twin.folios for distance, twin in twins for folio in line.folios) >= needed:
        return True
    # Further in, "Question 1" and "Question 2" count along with the pages too.
    may_count = not line.is_title and (_is_outer(line, edge) or (edge.side[1] and line in edge.groups[0]))
    count = sum(_say_the_same(line, twin, distance * may_count) for distance, twin in twins)
    if _is_outer(line, edge) and not line.is_title and not edge.side[1]:
        count = max(count, sum(not line.parts.isdisjoint(twin.parts) for _, twin in twins))
    if line.is_title and line.words and not any(distance < 0 for distance, _ in twins):
        return False  # where it first stands, it is the title
    if line.is_title:
        return count > 1 and count >= len({distance for distance, _ in facing}) - 1
    return count >= max(needed, sum(_has_body_at(line, other) for _, other in facing))


def _has_body_at(line: EdgeLine, edge: Edge) -> bool:
    """Whether another page's own text, or a paragraph that it may start with, reaches the line's place."""
    if line.words in (edge.opening, *(twin.words for twin in edge.candidates)):
        return False
    depths = [group[0].depth for group in edge.groups if len(group) > 2]
    return min([edge.body, *depths]) < line.depth + SAME_PLACE * line.size


def _at_one_place(line: EdgeLine, twin: EdgeLine) -> bool:
    smaller, larger = sorted((line.size, twin.size))
    return abs(line.depth - twin.depth) <= SAME_PLACE * line.size and larger <= TITLE_SIZE * smaller


def _say_the_same(line: EdgeLine, twin: EdgeLine, step: int) -> bool:
    """Whether the words are equal, and the numbers equal or `step` apart."""
    if line.words != twin.words or len(line.numbers) != len(twin.numbers):
        return False
    if not line.words:  # a publisher's logo may be the digits of a font of its own
        return line.is_title and line.numbers == twin.numbers != ()
    # Facing pages have their numbers at opposite ends of the line.
    changed = Counter(line.numbers) - Counter(twin.numbers)
    free = sum(ours + step not in twin.numbers for ours in changed.elements())
    return free <= MANY * len(line.numbers)  # as in a time stamp; in a row of figures all change


def _is_page_number(line: EdgeLine, number: int, nearby: Nearby) -> bool:
    """Whether the line is just this page's number, which on a chapter's first page has a place of its own."""
    if line.words or line.is_title or len(line.folios) != 1:
        return False
    counted = [
        folio - distance for distance, edge in nearby for twin in edge.candidates for folio in twin.folios
    ]
    return line.folios[0] in (counted or [number])
