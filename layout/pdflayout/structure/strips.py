"""Read a sheet as lines across its whole width, whatever its columns, for the search for running heads."""

from bisect import bisect
from collections.abc import Iterator
from math import inf
from operator import attrgetter
from statistics import median
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import cluster
from pdflayout.base.content import Floats
from pdflayout.base.measures import MIDDLE
from pdflayout.geometry.model import Phrase, Row, Sheet, TableRegion, leaves
from pdflayout.geometry.rules import walls_at
from pdflayout.structure.particulars import letters_of
from pdflayout.text.languages import PAGE_WORDS
from pdflayout.text.numbers import is_page_number, page_number
from pdflayout.text.patterns import pattern

# Phrases whose baselines are this close, in ems, are one line across the page.
SAME_STRIP = 0.4
# The most printed lines of a head that repeats exactly, such as a box with a title and a revision.
BLOCK_LINES = 10

_AFTER_PAGE_WORD = pattern(r"(?: N[or]\b\.?)? ?: ?| N[or]\b\.? ?")  # as in "Page: 3" and "Page No. 3"
_ONE_OF_MANY = pattern(r"\d{1,3}(?: ?/ ?| \w+ )\d{1,3}")


class Strip(NamedTuple):
    """A line across the page, or a block that is removed or kept whole: a table in a margin, or a sidebar."""

    phrases: list[Phrase]
    in_table: bool
    baseline: float  # of a block, the one nearest to the body
    size: float
    is_block: bool = False
    is_drawn_apart: bool = False  # drawn before or after all of the body, as a page's template is
    is_boxed: bool = False  # two or more upright rules that stay within the margin pass its height
    side: int = 0  # -1 or 1 if it is one phrase, flush with only the left or the right of the text

    @property
    def text(self) -> str:
        return " ".join([phrase.text for phrase in self.phrases])

    @property
    def page_named(self) -> int | None:
        """The number in a phrase that is one such as "Page 3", or ends in one such as "Page 3 of 12"."""
        endings = (" ".join(phrase.text.split(" ")[-4:]) for phrase in self.phrases)
        return next(filter(None, map(self.page_in, endings)), None)

    def page_in(self, text: str) -> int | None:
        """The number in "Page 3", or in "3 of 12" if this is a block with "Page" in another cell."""
        if self.is_block and _ONE_OF_MANY.fullmatch(text):
            labels = (_AFTER_PAGE_WORD.sub("", phrase.text).lower() for phrase in self.phrases)
            return page_number(text) if any(len(word) > 1 and word in PAGE_WORDS for word in labels) else None
        return named_page(text)

    @property
    def words(self) -> str:
        """The text to compare with other pages. Phrases are sorted, since facing pages swap a head's parts.

        A block may hold an invoice's number or a form's answers, so it keeps its numbers and their places.
        """
        if self.is_block:
            cells = (phrase for phrase in self.phrases if self.page_in(phrase.text) is None)
            return "".join(f"{cell.text} at {cell.x0:.0f}" for cell in cells)
        if is_page_number(self.text):
            return ""
        return "".join(sorted(letters_of(phrase.text) for phrase in self.phrases))


def named_page(text: str) -> int | None:
    """The number in "Page 3" or "Page: 3 of 12". Without its word, as in "3 of 12", it may be a score."""
    return page_number(_AFTER_PAGE_WORD.sub(" ", text)) if text[0].isalpha() and text[-1].isdigit() else None


def find_strips(sheet: Sheet, body: tuple[float, float], rules: Floats) -> list[Strip]:
    """The strips from the top down. A short table wholly above or below the heights in `body` is a block."""
    rows: list[tuple[Row, bool]] = []
    blocks: list[Strip] = []
    for region in leaves(sheet.regions):
        is_table, is_above = isinstance(region, TableRegion), region.box[3] < body[0]
        if is_table and (is_above or region.box[1] > body[1]) and len(region.rows) <= BLOCK_LINES:
            phrases = [phrase for row in region.rows for phrase in row.phrases]
            inner = region.rows[-1 if is_above else 0]
            blocks.append(Strip(phrases, False, inner.baseline, inner.size, is_block=True))
        else:
            rows += [(row, is_table) for row in region.rows]
    strips = _with_templates_marked(sorted([*_lines(rows), *blocks], key=attrgetter("baseline")), body)
    if sheet.angle or not strips:
        return strips
    return _with_sides_marked(_with_boxes_marked(strips, body, rules))


def _with_sides_marked(strips: list[Strip]) -> list[Strip]:
    """Set `side` on the first and the last strip, which may be heads that alternate on facing pages."""
    left, right = min([each.phrases[0].x0 for each in strips]), max([each.phrases[-1].x1 for each in strips])
    marked = strips.copy()
    for at in (0, -1):
        phrase, *others = strips[at].phrases
        side = (right - phrase.x1 < phrase.size) - (phrase.x0 - left < phrase.size)
        marked[at] = strips[at]._replace(side=0 if others else side)
    return marked


def _with_boxes_marked(strips: list[Strip], body: tuple[float, float], rules: Floats) -> list[Strip]:
    """Mark the lines in a box that lies wholly above or below the two heights in `body`."""
    x0, top, x1, bottom = rules.T
    walls = rules[(x0 == x1) & ((bottom < body[0]) | (top > body[1]))]
    if not len(walls):
        return strips
    heights = [strip.baseline - MIDDLE * strip.size for strip in strips]
    are_boxed = [not body[0] < y < body[1] and len(walls_at(walls, y)) > 1 for y in heights]
    return [strip._replace(is_boxed=True) if are_boxed[at] else strip for at, strip in enumerate(strips)]


def _with_templates_marked(strips: list[Strip], body: tuple[float, float]) -> list[Strip]:
    """Mark the lines that are drawn apart from the text between the two heights in `body`.

    Word draws a page's head, then its footer, and only then its text. Other programs draw both last. So a
    line is marked if it is drawn no later than a footer that precedes the text, or no earlier than a head
    that follows the text.
    """
    start, end = (bisect(strips, height, key=attrgetter("baseline")) for height in body)
    if start == end:
        return strips
    text = [phrase.order for strip in strips[start:end] for phrase in strip.phrases]
    first, last = min(text), max(text)
    # The lines between the two heights cannot be marked, since they are that text.
    margins = (*range(start), *range(end, len(strips)))
    drawn = {at: sorted([phrase.order for phrase in strips[at].phrases]) for at in margins}
    early = max([orders[-1] for at, orders in drawn.items() if at >= end and orders[-1] < first], default=-1)
    late = min([orders[0] for at, orders in drawn.items() if at < start and orders[0] > last], default=inf)
    apart = {at for at, orders in drawn.items() if orders[-1] <= early or orders[0] >= late}
    return [strip._replace(is_drawn_apart=True) if at in apart else strip for at, strip in enumerate(strips)]


def _lines(rows: list[tuple[Row, bool]]) -> Iterator[Strip]:
    """Merge the rows that share a baseline into strips. Each row comes with whether it is in a table."""
    if not rows:
        return iter(())
    em = median([phrase.size for row, _ in rows for phrase in row.phrases])
    lines = cluster(np.array([row.baseline for row, _ in rows]), SAME_STRIP * em).tolist()
    level: list[list[tuple[Row, bool]]] = [[] for _ in range(max(lines) + 1)]
    for line, row in zip(lines, rows, strict=True):
        level[line].append(row)
    return map(_strip, level)


def _strip(rows: list[tuple[Row, bool]]) -> Strip:
    row, in_table = rows[0]
    if len(rows) == len(row.phrases) == 1:
        return Strip([*row.phrases], in_table, row.baseline, row.phrases[0].size)
    phrases = sorted([phrase for row, _ in rows for phrase in row.phrases], key=attrgetter("x0"))
    lengths = [len(phrase.text) for phrase in phrases]
    baseline = median([row.baseline for row, _ in rows for _ in row.phrases])
    in_table = any(in_table for _, in_table in rows)
    return Strip(phrases, in_table, baseline, phrases[lengths.index(max(lengths))].size)
