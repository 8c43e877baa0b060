"""Find the lines of a page that could be its running heads and footers.

They are the few near the top and the foot that stand apart from the body, and are neither a footnote nor a
table's header. `running_heads.py` compares them with those of nearby pages.
"""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from statistics import median
from typing import NamedTuple

import numpy as np

from pdflayout.base.content import Box, Floats, PageContent
from pdflayout.base.evidence import BEYOND_CHANCE, MOSTLY
from pdflayout.base.measures import BLANK_LINE, FLUSH, MIDDLE, TITLE_SIZE
from pdflayout.geometry.lines.directions import is_slanted
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.model import PageLayout, Phrase, Sheet, enclose, has_centre_in, turn_box
from pdflayout.structure.particulars import ends_in_sum, letters_of, record_of, values_of
from pdflayout.structure.strips import BLOCK_LINES, Strip, find_strips
from pdflayout.text.captions import caption_kind, starts_source_note
from pdflayout.text.languages import TOTAL_WORDS
from pdflayout.text.leaders import ends_in_leader
from pdflayout.text.markers import is_bullet, note_mark
from pdflayout.text.numbers import CLOCK_TIME, counts_in, is_page_number, is_value, page_number
from pdflayout.text.patterns import pattern

# Running heads and footers are sought within this share of the page's height from its top or its foot. A
# small book's page that is printed on A4 needs this much.
MARGIN_SHARE = 0.2
# A line with the page's number may lie this far up, where a small page is printed on a large sheet.
NUMBERED_FOOTER_SHARE = 0.35
# Body text is seldom this near an edge. Further in, a line needs more evidence: a sideways one may be the
# label of an axis, a numbered one a heading, and a repeated one part of a duplicate page.
OUTER_SHARE = 0.08
# The most lines that can be removed at one edge: a letterhead of several, and a printer's mark outside it.
MOST_LINES = 6
# The step from a head to the next line is more than this many ems.
LEAST_GAP = 1.5
# That step is also more than this many times the least of the next three steps, or more than a blank line.
GAP_RATIO = 1.2
# A number more than this many ems from the rest of its line is a page number, unlike the 2 in "2  Method".
FOLIO_GAP = 8.0
# Type up to this size, in points, is no title even on a page of small print.
LARGEST_TEXT = 12.5
# A part of a line with this many letters is matched by itself, as "Annual report" in "Annual report | Tolls".
MIN_PART_LETTERS = 10
# On a landscape page, the largest line is a slide's title if its size exceeds this share of the page height.
SLIDE_TITLE = 1 / 30
# A panel that ends within this many points of the page's edge was meant to reach it.
AT_EDGE = 1.0

# Values of `Edge.side` that are no top or foot. They are negative so that they equal no number of turns.
SIDE_MARGIN = (-1, False)  # a number beside the text
_TAB = (-2, False)  # sideways text at the left or the right, as on a thumb tab
_SIDEBAR = (-3, False)  # the text on a panel at the left or the right
_TITLE = pattern(r"(?=.*\w)\D{4,}")  # A title has a letter and no digit, unlike a large total or "* * *".
_BETWEEN_FIELDS = pattern(r" [|•·] ")


class EdgeLine(NamedTuple):
    """A line that is removed if it repeats."""

    box: Box  # on the page
    depth: float  # the distance in points from the page's edge to its baseline
    size: float
    words: str  # its text without spaces or numbers, but with amounts; empty for a bare page number
    numbers: tuple[int, ...]  # its whole numbers, without those of a time of day, which a time stamp changes
    folios: tuple[int, ...]  # the page numbers that fill a field, as the 7 in "Report | 7"
    has_far_folio: bool  # it is two phrases far apart, and one of them is a page number
    dwarfs_folio: bool  # its words are in large type, and a page number beside them is much smaller
    is_title: bool  # it is in large type
    is_block: bool  # it is several lines that go or stay together, such as a letterhead
    is_drawn_apart: bool  # the file draws it before or after all of the body
    is_boxed: bool  # upright rules enclose it
    side: int  # -1 or 1 if it is flush left or right; 0 if it is neither, is bold or ends in punctuation
    page_named: int | None  # in a phrase such as "Page: 3"
    record: str  # an invoice's number, a person's name or the scale of figures, if it has one
    values: dict[str, str]  # its dates, its amounts and the values of its fields, by their labels
    parts: frozenset[str]  # of a line with two or three fields, those with MIN_PART_LETTERS letters


class Edge(NamedTuple):
    """The top or the foot of one direction of text."""

    side: tuple[int, bool]  # the text's quarter turns, and whether this is its foot
    groups: list[list[EdgeLine]]  # from the edge inwards, with a gap after each
    body_depth: float  # the depth of the first line after `groups`, or infinity if there is none
    body_words: str  # that line's words
    middle_text: str  # the text of the middle line; two pages with the same one are taken for duplicates
    length: float  # of the page, from this edge to the other
    largest: float  # the size of the page's largest line without digits
    without_gap: Sequence[EdgeLine] = ()  # the next lines, which are near the edge but have no gap after them

    @property
    def candidates(self) -> list[EdgeLine]:
        return [line for group in self.groups for line in group]

    @property
    def lines(self) -> list[EdgeLine]:
        return [*self.candidates, *self.without_gap]


def page_edges(layout: PageLayout, content: PageContent) -> list[Edge]:
    """The edges of each direction of text that is not slanted, measured from the page's crop box."""
    shown, edges = content.crop_box or (0, 0, content.width, content.height), []
    for sheet in layout.sheets:
        turns = round(sheet.angle / 90)
        left, top, right, bottom = turn_box(shown, -90 * turns)
        margin = MARGIN_SHARE * (bottom - top)
        body = top + margin, bottom - margin
        strips = [] if is_slanted(sheet.angle) else find_strips(sheet, body, content.rules)
        if not strips:
            continue
        sides, shares = ((turns % 4, False), (turns % 4, True)), (MARGIN_SHARE, MARGIN_SHARE)
        if turns % 4 and sheet is not layout.sheets[0]:  # Turned text counts only very near an edge.
            sides = (_TAB, _TAB) if turns % 2 else sides
            shares = OUTER_SHARE, OUTER_SHARE
        elif right - left > bottom - top and not turns:  # A slide has heads only above its title.
            shares = min(MARGIN_SHARE, _title_share(strips, top, bottom)), MARGIN_SHARE
        sizes = _sizes(strips)
        edges.append(_edge(sheet, sides[0], strips, (top, bottom), shares[0], sizes))
        edges.append(_edge(sheet, sides[1], strips[::-1], (bottom, top), shares[1], sizes))
        edges += _side_margin(sheet, strips, bottom - top) if sheet is layout.sheets[0] else []
        edges += _sidebars(sheet, strips, content.fills, shown) if len(content.fills) and not turns else []
    # A tab is the same on every page, so only the body can tell a duplicate page.
    return [edge._replace(middle_text=edges[0].middle_text) if edge.side == _TAB else edge for edge in edges]


def _sizes(strips: list[Strip]) -> tuple[float, float]:
    """The size above which a line is a title, and the size of the largest line without digits."""
    ranked = sorted(strips, key=attrgetter("size"), reverse=True)
    largest = next((strip.size for strip in ranked if _TITLE.fullmatch(strip.text)), 0)
    return max(TITLE_SIZE * median([strip.size for strip in ranked]), LARGEST_TEXT), largest


def _title_share(strips: list[Strip], top: float, bottom: float) -> float:
    """The share of the page's height that is above a slide's title, or 1 if no line is large enough for one.

    A title that several slides repeat is no running head.
    """
    title = max(strips, key=lambda strip: round(strip.size) * (len(strip.text) > 3))
    height = bottom - top
    return (title.baseline - title.size - top) / height if title.size > SLIDE_TITLE * height else 1


def _side_margin(sheet: Sheet, strips: list[Strip], length: float) -> list[Edge]:
    """A number that stands alone beside the text, as a page's does on a tab, is an edge of its own."""
    phrases = [phrase for strip in strips for phrase in strip.phrases]
    text = [phrase for phrase in phrases if not phrase.text.isdecimal()] or phrases
    left, right = min([phrase.x0 for phrase in text]), max([phrase.x1 for phrase in text])
    numbers = [phrase for phrase in phrases if phrase.x1 < left or phrase.x0 > right]
    if len(numbers) != 1:
        return []
    strip = Strip(numbers, False, numbers[0].baseline, numbers[0].size)
    line = _edge_line(sheet, strip, strip.baseline, math.inf)._replace(box=sheet.to_page(numbers[0].box))
    return [Edge(SIDE_MARGIN, [[line]], math.inf, "", strips[len(strips) // 2].text, length, 0)]


def _sidebars(sheet: Sheet, strips: list[Strip], fills: Floats, page: Box) -> Iterator[Edge]:
    """The text on a tall, narrow panel at the left or the right, such as the outline beside a slide."""
    x0, top, x1, bottom = (fills - page[:2] * 2).T
    width, height = page[2] - page[0], page[3] - page[1]
    is_at_side = (x1 < MARGIN_SHARE * width) | (x0 > (1 - MARGIN_SHARE) * width)
    touches_edge = np.minimum(x0, width - x1) < AT_EDGE
    for panel in fills[is_at_side & touches_edge & (bottom - top > MOSTLY * height)][:1].tolist():
        phrases = [p for strip in strips for p in strip.phrases if has_centre_in(sheet.to_page(p.box), panel)]
        if len(phrases) >= BEYOND_CHANCE:
            block = Strip(phrases, False, 0, phrases[0].size, is_block=True)
            line = _edge_line(sheet, block, 0, math.inf)._replace(box=tuple(panel))
            yield Edge(_SIDEBAR, [[line]], math.inf, "", "", height, 0)


def _edge(
    sheet: Sheet,
    side: tuple[int, bool],
    strips: list[Strip],
    borders: tuple[float, float],
    share: float,
    sizes: tuple[float, float],
) -> Edge:
    """Collect the lines at one edge that may be heads, within `share` of the page's length from it.

    `borders` are the places of this edge and of the opposite one. `strips` are in order from this edge.
    """
    length = abs(borders[1] - borders[0])
    inwards = math.copysign(1, borders[1] - borders[0])
    rise = MIDDLE if side == _TAB else 0  # A tab may face either way, so it is measured to its middle.
    # No later strip is looked at, since the groups end within MOST_LINES, which is fewer.
    depths = [inwards * (strip.baseline - rise * strip.size - borders[0]) for strip in strips[:BLOCK_LINES]]
    title_size, largest = sizes
    groups = []
    for group in _groups(strips):
        is_last_line = side[1] and group == range(1)
        reach = max(share, _reach_of_footer(strips[0])) if is_last_line else share
        if depths[group[-1]] > reach * length or _is_content(strips, group, at_foot=side[1]):
            break
        groups.append([_edge_line(sheet, strips[index], depths[index], title_size) for index in group])
        if strips[group[-1]].is_block:
            break  # Look no further, since the block may already be a table of the body.
    first = sum(map(len, groups))
    body, opening = (depths[first], strips[first].words) if first < len(strips) else (math.inf, "")
    without_gap = []
    for index in range(first, len(depths)):
        strip = strips[index]
        stands_apart = strip.size > title_size or strip.is_drawn_apart or strip.is_boxed
        reach = share if stands_apart else min(share, OUTER_SHARE)
        is_far = depths[index] > reach * length
        if is_far or strip.in_table or _is_content(strips, range(index, index + 1), side[1]):
            break
        without_gap.append(_edge_line(sheet, strip, depths[index], title_size))
    return Edge(side, groups, body, opening, strips[len(strips) // 2].text, length, largest, without_gap)


def _reach_of_footer(last: Strip) -> float:
    """How far from the foot a page's last line may be a footer, as a share of the page, or 0 for as usual.

    It is 1 for "Annual report | 7", which printed web pages have wherever their text ends. It is less for a
    page number such as "- 7 -". A bare "7" beside words does not count, since it may be a total.
    """
    *parts, end = _BETWEEN_FIELDS.split(last.text)
    if parts and is_page_number(end):
        return 1
    ends = (phrase.text for phrase in (last.phrases[0], last.phrases[-1]))
    texts = [last.text, *(text for text in ends if not text.isalnum())]
    return NUMBERED_FOOTER_SHARE if any(map(is_page_number, texts)) else 0


def _groups(strips: list[Strip]) -> Iterator[range]:
    """Split the outermost strips into groups, each of which ends at a wide gap or is a lone page number."""
    steps = [abs(inner.baseline - outer.baseline) for outer, inner in pairwise(strips[: 2 * MOST_LINES])]
    first = 0
    for index, strip in enumerate(strips[:MOST_LINES]):
        spacing = min(steps[index + 1 : index + 4], default=0)
        gap = max(LEAST_GAP * strip.size, min(GAP_RATIO * spacing, BLANK_LINE * strip.size))
        if index == len(steps) or steps[index] > gap or (index == first and is_page_number(strip.text)):
            yield range(first, index + 1)
            first = index + 1


def _is_content(strips: list[Strip], group: range, at_foot: bool) -> bool:
    """Whether a group has a caption, source note, list item, table row, total, footnote or numbered clause.

    These belong to the body even if they repeat. A block with a field such as "Page: 3" never does.
    """
    if strips[group[-1]].is_block and strips[group[-1]].page_named:
        return False
    texts = (strips[index].text for index in group)
    if any(caption_kind(text) or _is_source_note(text, at_foot) for text in texts):
        return True
    inner = strips[group[-1]].text
    if is_bullet(inner[0]) and inner[1:2] == " " and inner[0] not in inner[1:] and not is_page_number(inner):
        return True  # Slides that reveal a list step by step repeat its items.
    if at_foot:
        # A footer may be set in columns of its own, but a table's last rows go on from the ones above.
        return _is_table_row(strips, group[-1]) or any(
            _is_note(strips, index) or _is_total(strips[index]) for index in group
        )
    return any(_is_table_row(strips, index) or _starts_clause(strips, index) for index in group)


def _is_source_note(text: str, at_foot: bool) -> bool:
    """Whether a line starts like "Source:". At the top it needs a colon, unlike "Notes to the Accounts"."""
    return starts_source_note(text) and (at_foot or ":" in text)


def _starts_clause(strips: list[Strip], index: int) -> bool:
    """Whether a line is a number and then prose that wraps. Such numbers may rise by one on each page."""
    (number, *rest), below = strips[index].phrases, strips[index + 1 : index + 2]
    if not (number.text.isdecimal() and len(rest) == 1 and below and is_prose(rest[0])):
        return False
    is_flush = abs(below[0].phrases[0].x0 - rest[0].x0) < FLUSH * number.size
    return is_flush and below[0].baseline - number.baseline < LEAST_GAP * number.size


def _is_table_row(strips: list[Strip], index: int) -> bool:
    """Whether the line's phrases stand in the columns of the next line inwards."""
    strip, inner = strips[index], strips[index + 1 : index + 2]
    if len(strip.phrases) < 2 or not inner or not inner[0].in_table:
        return False
    if abs(inner[0].baseline - strip.baseline) > BLANK_LINE * strip.size:
        return False
    if _says_page(strip) and not _says_page(inner[0]):
        return False
    cells = inner[0].phrases
    if len(strip.phrases) < len(cells) and _has_folio_at_end(strip):
        return False
    under = [sum([cell.x0 < each.x1 and each.x0 < cell.x1 for cell in cells]) for each in strip.phrases]
    return strip.in_table or 2 * under.count(1) > max(len(cells), len(under))


def _is_total(strip: Strip) -> bool:
    """Whether a line ends in a sum, and has it apart from its label or starts with a word like "Total"."""
    is_apart = len(strip.phrases) == 2 and is_value(strip.phrases[-1].text)
    says_total = strip.text.split(" ")[0].rstrip(":").lower() in TOTAL_WORDS
    return (is_apart or says_total) and ends_in_sum(strip.text)


def _says_page(strip: Strip) -> bool:
    """Whether a line ends in a phrase such as "Page 3". A code such as "P3" or "S 3" does not count."""
    last = strip.phrases[-1].text
    return last[:2].isalpha() and strip.page_in(last) is not None


def _is_note(strips: list[Strip], index: int) -> bool:
    """Whether a line starts with a note's mark and a word, and ends in a full stop or is cited above.

    "1 Ibid." on one page and "2 Ibid." on the next would otherwise pass for a numbered footer.
    """
    text = strips[index].text
    mark = note_mark(text)
    rest = text.removeprefix(mark).lstrip(".) ")
    if not mark or not rest[:1].isalpha() or is_page_number(text) or _has_far_folio(strips[index]):
        return False
    mark_is_in_phrase = len(strips[index].phrases[0].text) > len(text) - len(rest) + 1  # unlike "7    Report"
    citation, above = rf"[^\s\d]{re.escape(mark)}(?!\d)", (strip.text for strip in strips[index + 1 :])
    return text.endswith(".") or (mark_is_in_phrase and any(re.search(citation, line) for line in above))


def _has_far_folio(strip: Strip) -> bool:
    if len(strip.phrases) != 2 or strip.in_table:
        return False
    left, right = strip.phrases
    is_far = right.x0 - left.x1 > FOLIO_GAP * strip.size
    return is_far and _has_folio_at_end(strip) and not ends_in_leader(left.text)


def _has_folio_at_end(strip: Strip) -> bool:
    return is_page_number(strip.phrases[0].text) or is_page_number(strip.phrases[-1].text)


def _removable(strip: Strip, title_size: float) -> list[Phrase]:
    """A strip's phrases, or only its "Page 1" if it is large, since the rest is the document's title."""
    first_page = [phrase for phrase in strip.phrases if page_number(phrase.text) == 1]
    return first_page if first_page and strip.size > title_size and not strip.is_block else strip.phrases


def _edge_line(sheet: Sheet, strip: Strip, depth: float, title_size: float) -> EdgeLine:
    x0, top, x1, bottom = enclose(phrase.box for phrase in _removable(strip, title_size))
    text = strip.text
    fields = [field for phrase in strip.phrases for field in _BETWEEN_FIELDS.split(phrase.text)]
    read = strip.page_in if strip.is_block else page_number
    alone = tuple(number for number in map(read, filter(None, fields)) if number is not None)
    return EdgeLine(
        box=sheet.to_page((x0 - strip.size, top, x1 + strip.size, bottom)),
        depth=depth,
        size=strip.size,
        words=strip.words,
        numbers=counts_in(CLOCK_TIME.sub("", text)),
        folios=alone if len(alone) <= 2 else (),
        has_far_folio=_has_far_folio(strip),
        dwarfs_folio=strip.size > LARGEST_TEXT
        and any(TITLE_SIZE * p.size < strip.size and page_number(p.text) for p in strip.phrases),
        is_title=strip.size > title_size,
        is_block=strip.is_block,
        is_drawn_apart=strip.is_drawn_apart,
        is_boxed=strip.is_boxed,
        side=0 if strip.phrases[0].words[0].font.bold or text[-1] in ".,:;" else strip.side,
        page_named=strip.page_named,
        record=record_of(fields),
        values=values_of(fields),
        parts=frozenset(filter(_is_telling, fields) if 1 < len(fields) <= 3 else ()),
    )


def _is_telling(field: str) -> bool:
    return len(letters_of(field)) >= MIN_PART_LETTERS and not is_page_number(field)
