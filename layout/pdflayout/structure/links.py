"""A page's links, with the text under each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.content import Box, Floats, Glyphs, Mask
from pdflayout.base.limits import MAX_PAIRS
from pdflayout.base.links import LinkArea
from pdflayout.geometry.model import PageLayout, Row, WordBox, enclose, leaves
from pdflayout.geometry.selection import glyph_boxes
from pdflayout.records import Link
from pdflayout.structure.analysis import Analysis
from pdflayout.text.bidi import has_right_to_left, is_right_to_left

# Comparisons of a link with a glyph on one page: enough for an index of 5,000 links. Later links get no text.
MAX_COMPARISONS = 128 * MAX_PAIRS
_WORD_COST = 5000  # comparisons that take as long as looking at one word


class LinkedWord(NamedTuple):
    """A word, or the part of one, that a link covers."""

    row: Row
    word: WordBox
    start: int  # in the word's text
    end: int


class PlacedLink(NamedTuple):
    link: Link
    words: list[LinkedWord]  # in reading order; none if the link is on a picture
    last_glyph: int | None  # the position in the draw order of the last glyph that it covers


def links_of(page: Analysis) -> list[PlacedLink]:
    """A page's links. If options leave out part of the page, only links on the remaining text are kept."""
    areas = page.file.link_areas(page.number)
    links = _find_links(areas, page.layout, page.content.glyphs) if areas else []
    return [placed for placed in links if placed.words or page.content is page.whole.content]


def _find_links(areas: Sequence[LinkArea], layout: PageLayout, glyphs: Glyphs) -> list[PlacedLink]:
    """Each link with the text that it covers, which is the characters whose centres are in its area."""
    placed = [
        (row, word, sheet.to_page(word.box))
        for sheet in layout.sheets
        for region in leaves(sheet.regions)
        for row in region.rows
        for phrase in row.phrases
        for word in phrase.words
    ]
    lefts, tops, rights, bottoms = np.array([box for _, _, box in placed]).reshape(-1, 4).T
    inked = where(glyphs.code != ord(" "))
    corners = glyph_boxes(glyphs)[inked]
    centres = (corners[:, :2] + corners[:, 2:]) / 2
    links, budget = [], MAX_COMPARISONS
    for area in areas:
        x0, top, x1, bottom = box = enclose(area.boxes)
        words: list[LinkedWord] = []
        last = None
        if budget > 0:
            near = where((lefts < x1) & (x0 < rights) & (tops < bottom) & (top < bottoms))
            is_covered = np.logical_or.reduce([_are_in(centres, line) for line in area.boxes])
            nearby = _are_in(centres, enclose([box, *(placed[at][2] for at in near)]))
            points, flags = centres[nearby], is_covered[nearby]
            for row, word, word_box in (placed[at] for at in near):
                words += _covered(row, word, flags[_are_in(points, word_box)])
            last = int(inked[is_covered][-1]) if words else None
            budget -= len(centres) * len(area.boxes) + len(near) * (len(points) + _WORD_COST)
        words = _in_reading_order(words)
        text = " ".join(linked.word.text[linked.start : linked.end] for linked in words)
        links.append(PlacedLink(Link(text, area.uri, area.page, x0, x1, top, bottom), words, last))
    return links


def _are_in(points: Floats, box: Box) -> Mask:
    xs, ys = points[:, 0], points[:, 1]
    return (box[0] <= xs) & (xs <= box[2]) & (box[1] <= ys) & (ys <= box[3])


def _covered(row: Row, word: WordBox, flags: Mask) -> list[LinkedWord]:
    """The part of a word that a link covers, such as the 12 of "[12],". `flags` marks the covered glyphs."""
    covered = where(flags)
    if not len(covered):
        return []
    if has_right_to_left(word.text):
        return [LinkedWord(row, word, 0, len(word.text))]
    # Counting from each end allows for a ligature or an accent inside the link.
    start, end = int(covered[0]), len(word.text) - (len(flags) - 1 - int(covered[-1]))
    return [LinkedWord(row, word, *((start, end) if start < end else (0, len(word.text))))]


def _in_reading_order(words: list[LinkedWord]) -> list[LinkedWord]:
    if not is_right_to_left("".join(linked.word.text for linked in words)):
        return words
    return sorted(words, key=lambda linked: (linked.row.baseline, -linked.word.x0))
