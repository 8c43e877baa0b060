"""Find running heads, footers, page numbers and printer's marks by their repetition on nearby pages.

    page 4                     page 5                     page 6
    4      The Handbook        Working the Lock    5      6      The Handbook     <- removed
                                                                                     (a gap)
    Time   Boat    Toll        Time   Boat    Toll        After the last boat     <- the body
    10:20  Heron   5.20        13:40  Teal    8.16        Leave the chamber ...

Each page first gives its edges: the few lines near the top and the foot that stand apart from the body and
are neither a footnote nor a table's header. Such a line is removed if a nearby page has the same words at
the same distance from the edge, or a page number there that counts along with its own. A head that changes
on every page and carries no page number is not found.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from pdflayout.content import Box
from pdflayout.geometry.arrays import cluster
from pdflayout.geometry.directions import MAX_SKEW
from pdflayout.geometry.model import PageLayout, Phrase, Sheet, Table, enclose, leaves

# Heads lie within this share of the page from its edge. A small book's page printed on A4 needs this much.
MARGIN_SHARE = 0.2
# The same for sideways text beside the body, where a chart's axis label must stay out.
STAMP_SHARE = 0.08
# The most lines that one edge can lose: a letterhead of several, and a printer's mark outside it.
MOST_LINES = 6
# Phrases whose baselines are this close, in ems, are one line across the page.
SAME_LINE = 0.4
# A head stands at least this far from the body, in ems between baselines,
LEAST_GAP = 1.5
# and this many times as far as the body's first lines stand from each other.
GAP_RATIO = 1.2
# Lines on two pages are at one place within this distance, in ems. Scanned pages shift by about that.
SAME_PLACE = 0.8
# A line this many times as large as the body's text is a title, unless nearly every page has it.
TITLE_SIZE = 1.25
# The share of a line's numbers that may change freely, as a time stamp does. In a row of figures all do.
FREE_NUMBERS = 1 / 3
# A table's header is within this distance of its first row, in ems between baselines.
HEADER_GAP = 3.0

_NUMBER = re.compile(r"\d{1,9}|^[ivxl]{1,7}\b|\b[ivxl]{1,7}$")
_FOLIO = re.compile(
    r"\W*(?:(?i:page|p\.|seite|página|pagina) ?)?(\d{1,6}|[ivxl]{1,7})(?: ?(?:of|/|von|de) ?\d+)?\W*"
)
_NOTE_MARK = re.compile(r"(\d{1,3}|[*∗†‡§¹²³⁰-⁹]+)[.)]? ?[^\W\d]")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}


class Strip(NamedTuple):
    """A line across the whole page."""

    phrases: list[Phrase]
    in_table: bool
    baseline: float
    size: float

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)


class Candidate(NamedTuple):
    """A line that is removed if it repeats."""

    box: Box  # on the page
    depth: float  # of its baseline, from the edge
    size: float
    words: str  # without spaces and numbers
    numbers: tuple[int, ...]
    folios: tuple[int, ...]  # numbers that stand alone, or at either end of the line
    is_title: bool
    ends_group: bool  # a gap follows it


class Edge(NamedTuple):
    side: tuple[int, bool]  # the text's quarter turns, and whether this is the foot of that text
    candidates: list[Candidate]  # from the edge inwards
    body: float | None  # the depth of the first line that is no candidate


def page_edges(layout: PageLayout, width: float, height: float) -> list[Edge]:
    """The top and the foot of each level or sideways direction of text."""
    edges = []
    for sheet in layout.sheets:
        turns = round(sheet.angle / 90)
        strips = _strips(sheet) if abs(sheet.angle - 90 * turns) <= MAX_SKEW else []
        if not strips:
            continue
        _, top, _, bottom = Sheet(-90 * turns, (), sheet.rules).to_page((0, 0, width, height))
        reach = (STAMP_SHARE if turns % 4 and sheet is not layout.sheets[0] else MARGIN_SHARE) * (
            bottom - top
        )
        edges.append(_edge(sheet, (turns % 4, False), strips, top, reach))
        edges.append(_edge(sheet, (turns % 4, True), strips[::-1], bottom, reach))
    return edges


def running_heads(number: int, pages: Mapping[int, Sequence[Edge]]) -> list[Box]:
    """The boxes of the lines to remove from one page, given the edges of it and of its neighbours."""
    if not any(edge.body is not None for edges in pages.values() for edge in edges):
        return []  # these lines are all that the pages have
    others = [(other - number, edge) for other, edges in pages.items() if other != number for edge in edges]
    boxes = []
    for edge in pages[number]:
        group_repeats = True
        for line in edge.candidates:
            if _repeats(line, edge, others) or _is_page_number(line, number, others):
                boxes.append(line.box)
            else:
                group_repeats = False
            if line.ends_group and not group_repeats and not boxes:
                break
    return boxes


def _strips(sheet: Sheet) -> list[Strip]:
    found = [
        (phrase, isinstance(region, Table), row.baseline)
        for region in leaves(sheet.regions)
        for row in region.rows
        for phrase in row.phrases
    ]
    if not found:
        return []
    em = median(phrase.size for phrase, _, _ in found)
    lines = cluster(np.array([baseline for _, _, baseline in found]), SAME_LINE * em).tolist()
    strips = []
    in_order = sorted(zip(lines, found, strict=True), key=lambda item: (item[0], item[1][0].x0))
    for _, items in groupby(in_order, key=lambda item: item[0]):
        phrases, in_table, baselines = zip(*(item for _, item in items), strict=True)
        size = max(phrases, key=lambda phrase: len(phrase.text)).size
        strips.append(Strip(list(phrases), any(in_table), median(baselines), size))
    return strips


def _edge(sheet: Sheet, side: tuple[int, bool], strips: list[Strip], border: float, reach: float) -> Edge:
    """`strips` run from the edge at `border` inwards."""
    body_size = median(strip.size for strip in strips)
    candidates: list[Candidate] = []
    for group in _groups(strips):
        if abs(strips[group[-1]].baseline - border) > reach:
            break
        if any(_is_table_row(strips, index) or (side[1] and _is_note(strips, index)) for index in group):
            break
        for index in group:
            strip = strips[index]
            is_title = strip.size > TITLE_SIZE * body_size
            candidates.append(
                _candidate(sheet, strip, abs(strip.baseline - border), is_title, index == group[-1])
            )
    rest = strips[len(candidates) :]
    in_body = [strip for strip in rest if abs(strip.baseline - border) < (1 / MARGIN_SHARE - 1) * reach]
    return Edge(side, candidates, abs(rest[0].baseline - border) if in_body else None)


def _groups(strips: list[Strip]) -> Iterator[range]:
    """The runs of lines, from the edge inwards, that a gap parts from what follows."""
    steps = [abs(inner.baseline - outer.baseline) for outer, inner in pairwise(strips[: 2 * MOST_LINES])]
    first = 0
    for index, strip in enumerate(strips[:MOST_LINES]):
        onward = min(steps[index + 1 : index + 4], default=0)
        if index == len(steps) or steps[index] > max(LEAST_GAP * strip.size, GAP_RATIO * onward):
            yield range(first, index + 1)
            first = index + 1


def _is_table_row(strips: list[Strip], index: int) -> bool:
    """Whether the line's phrases stand in the columns of the next line inwards."""
    strip, inner = strips[index], strips[index + 1 : index + 2]
    if len(strip.phrases) < 2 or not inner or not inner[0].in_table:
        return False
    if abs(inner[0].baseline - strip.baseline) > HEADER_GAP * strip.size:
        return False
    cells = inner[0].phrases
    over = [sum(cell.x0 < phrase.x1 and phrase.x0 < cell.x1 for cell in cells) for phrase in strip.phrases]
    has_folio = any(_FOLIO.fullmatch(phrase.text) for phrase in (strip.phrases[0], strip.phrases[-1]))
    if has_folio and len(strip.phrases) < len(cells):
        return False
    return strip.in_table or 2 * over.count(1) > max(len(cells), len(over))


def _is_note(strips: list[Strip], index: int) -> bool:
    """Whether the line starts with a footnote's mark: "1 Ibid." and "2 Ibid." count along like pages."""
    text = strips[index].phrases[0].text
    mark = _NOTE_MARK.match(strips[index].text)
    if not mark:
        return False
    cited = re.compile(rf"[^\s\d]{re.escape(mark[1])}(?!\d)")
    is_cited = any(cited.search(strip.text) for strip in strips[index + 1 :])
    return strips[index].text.endswith(".") or (is_cited and len(text) > len(mark[0]))


def _candidate(sheet: Sheet, strip: Strip, depth: float, is_title: bool, ends_group: bool) -> Candidate:
    x0, top, x1, bottom = enclose(phrase.box for phrase in strip.phrases)
    text = strip.text
    alone = [match[1] for phrase in strip.phrases if (match := _FOLIO.fullmatch(phrase.text))]
    return Candidate(
        box=sheet.to_page((x0 - strip.size, top, x1 + strip.size, bottom)),
        depth=depth,
        size=strip.size,
        words="" if _FOLIO.fullmatch(text) else _NUMBER.sub("", text).replace(" ", ""),
        numbers=tuple(map(_value, _NUMBER.findall(text))),
        folios=tuple(map(_value, alone)) if len(alone) <= 2 else (),
        is_title=is_title,
        ends_group=ends_group,
    )


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    digits = [_ROMAN[letter] for letter in number]
    return sum(-digit if digit < following else digit for digit, following in pairwise([*digits, 0]))


def _repeats(line: Candidate, edge: Edge, others: Sequence[tuple[int, Edge]]) -> bool:
    """Whether the line recurs on more of the nearby pages than have their body at its place."""
    facing = [(distance, other) for distance, other in others if other.side == edge.side]
    recurs = sum(any(_match(line, twin, distance) for twin in other.candidates) for distance, other in facing)
    covered = sum(
        other.body is not None and other.body < line.depth + SAME_PLACE * line.size for _, other in facing
    )
    if line.is_title:
        return recurs > 1 and recurs >= len(facing) - 1
    return recurs > 0 and recurs >= covered


def _match(line: Candidate, twin: Candidate, distance: int) -> bool:
    if abs(line.depth - twin.depth) > SAME_PLACE * line.size or max(line.size, twin.size) > TITLE_SIZE * min(
        line.size, twin.size
    ):
        return False
    if line.is_title:
        return (line.words, line.numbers) == (twin.words, twin.numbers)
    if any(folio + distance in twin.folios for folio in line.folios):
        return True
    if line.words != twin.words or len(line.numbers) != len(twin.numbers):
        return False
    free = sum(
        theirs - ours not in (0, distance) for ours, theirs in zip(line.numbers, twin.numbers, strict=True)
    )
    return free <= FREE_NUMBERS * len(line.numbers)


def _is_page_number(line: Candidate, number: int, others: Sequence[tuple[int, Edge]]) -> bool:
    """Whether the line is just this page's number, which on a chapter's first page has a place of its own."""
    if line.words or line.is_title or len(line.folios) != 1:
        return False
    elsewhere = (
        folio - distance for distance, edge in others for twin in edge.candidates for folio in twin.folios
    )
    return line.folios[0] == number or line.folios[0] in elsewhere
