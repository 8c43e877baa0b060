"""Find the areas that rules mark out for a table, before any text is taken for columns.

Table 2. Tolls                 a caption
---------------------------
Boat      Toll    Notes        rules of one width, with cells between them
---------------------------
Heron     5.20    Paid at
                  the lock
---------------------------
a note, and the text that      the next rule of that width is the page's footer,
goes on in two columns         but this does not keep to the table's columns
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.content import Box, Floats
from pdflayout.base.evidence import FEW
from pdflayout.base.measures import HEADING_LINES, MIDDLE, TITLE_SIZE
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.lines.rows import find_rows, row_of
from pdflayout.geometry.model import Phrase, Row, enclose
from pdflayout.geometry.rules import find_stacks, touching
from pdflayout.geometry.tables.wording import covered
from pdflayout.text.captions import caption_kind, says_continued
from pdflayout.text.joining import is_address

# In ems.
CAPTION_REACH = 7.0  # from a caption's first line to the rule under its last
CAPTION_BELOW = 3.5  # from a table's last rule to the baseline of a caption under it
MARGIN_CAPTION = 20.0  # the width of a margin that holds the caption beside its table
SNUG = 2.5  # the most between a rule and the baseline of the row next to it
MAX_ROW_STEP = 3.5  # a larger step between baselines ends a table that has a caption and no rules
MAX_HEADER_HEIGHT = 8.0

MAX_TEXT_COLUMNS = 3  # on a page; a row of more phrases has cells

_Grid = tuple[Box, Floats]  # its box and its upright rules


class Frame(NamedTuple):
    box: Box
    is_grid: bool  # it has rules both ways
    is_captioned: bool  # it has a table's caption, and not a figure's


def find_frames(phrases: Sequence[Phrase], graphics: Graphics) -> list[Frame]:
    """The frames in the order in which to try them. A captioned one may hold several pieces of a grid."""
    em, captions = graphics.em, graphics.captions.get("table", [])
    grids = [(grid.box, grid.vertical) for grid in graphics.grids]
    # Two rules mark out a table only if the sheet has a table's caption.
    stacks = [stack for stack in find_stacks(graphics.separators, em) if captions or len(stack) > 2]
    places = places_of(phrases if stacks else ())
    bounded = [
        Frame(box, _has_walls(box, grids), _is_captioned(box, captions))
        for stack in stacks
        for box in _boxes_between_rules(stack, phrases, places, bool(captions), em)
    ]
    ruled = [frame for frame in bounded if frame.is_captioned and not _is_part_of_grid(frame.box, grids, em)]
    ruled += [Frame(box, True, _is_captioned(box, captions)) for box, _ in grids]
    ruled += [frame for frame in bounded if not frame.is_captioned and not frame.is_grid]
    bare = [each for each in captions if not any(_is_captioned(frame.box, [each]) for frame in ruled)]
    boxes = [box for caption in bare for box in _under_caption(caption, phrases)]
    others = np.array([frame.box for frame in ruled])
    return ruled + [Frame(box, False, True) for box in boxes if not len(touching(others, box))]


def places_of(phrases: Sequence[Phrase]) -> Floats:
    """The left edges of the phrases, their right edges, and the heights of their middles."""
    middles = [phrase.baseline - MIDDLE * phrase.size for phrase in phrases]
    return np.array([[phrase.x0 for phrase in phrases], [phrase.x1 for phrase in phrases], middles])


def _under_caption(caption: Phrase, phrases: Sequence[Phrase]) -> Iterator[Box]:
    """The box of a table without rules under a caption, if there is one.

    It starts at a row of bold names, or at any row of cells if the caption says "continued". It ends before
    a wide gap, or before prose that runs across its columns.
    """
    rows = find_rows(p for p in phrases if p.baseline > caption.baseline and p.x1 > caption.x0)
    for start, row in enumerate(rows[:HEADING_LINES]):
        names = list(takewhile(lambda phrase: phrase.words[0].font.bold, row.phrases))
        if len(names) < 2 and len(row.phrases) > MAX_TEXT_COLUMNS and says_continued(caption.text):
            names = list(row.phrases)
        if len(names) > 1:
            header, last = row_of(names), row
            body: list[Phrase] = []
            for below in rows[start + 1 :]:
                cells = [phrase for phrase in below.phrases if phrase.x0 < header.x1]
                is_across = any(is_prose(phrase) and covered(phrase, header) > 1 for phrase in cells)
                if is_across or below.baseline - last.baseline > MAX_ROW_STEP * row.size:
                    break
                body, last = body + cells, below if cells else last
            if body:
                yield enclose(phrase.box for phrase in [*names, *body])
            return


def _boxes_between_rules(
    stack: Floats, phrases: Sequence[Phrase], places: Floats, has_captions: bool, em: float
) -> Iterator[Box]:
    """The box of each run of bands that keep to one set of columns. A `stack` is rules with the same ends."""
    starts, heights, ends, _ = stack.T.tolist()
    left, right = min(starts), max(ends)
    x0, x1, y = places
    inside = where((x1 > left) & (x0 < right) & (y > heights[0]) & (y < heights[-1]))
    bands: defaultdict[int, list[Phrase]] = defaultdict(list)  # by the number of the rule under them
    for band, number in zip(stack[:, 1].searchsorted(y[inside]).tolist(), inside.tolist(), strict=True):
        bands[band].append(phrases[number])
    first = last = 0
    widest: Row | None = None
    for band in sorted(bands):
        rows = find_rows(bands[band])
        is_foreign = any(_is_foreign(row, left - em, right + em) for row in rows)
        # Plain lines far from a rule are notes over the page's footer rule. A table's rows are near theirs.
        is_foreign |= all(len(row.phrases) == 1 for row in rows) and (
            max(heights[band] - rows[-1].baseline, rows[0].baseline - heights[band - 1]) > SNUG * em
            or is_address(rows[-1].phrases[0].text)
        )
        fullest = max(rows, key=lambda row: len(row.phrases))
        if first and (is_foreign or not _keeps_columns(rows, widest)):
            if widest:
                yield left, heights[first - 1], right, heights[last]
            first, widest = 0, None
        if is_foreign or not (first or _may_open(rows, heights[band] - heights[band - 1], has_captions, em)):
            continue
        first, last = first or band, band
        if len(fullest.phrases) > (len(widest.phrases) if widest else 1):
            widest = fullest
    if widest:
        yield left, heights[first - 1], right, heights[last]


def _is_foreign(row: Row, left: float, right: float) -> bool:
    """Whether a row cannot be in the frame, since it starts a caption or sticks out at a side."""
    has_caption = any(caption_kind(phrase.text) for phrase in row.phrases[:2] if len(row.phrases) < 4)
    return has_caption or row.x0 < left or row.x1 > right


def _may_open(rows: list[Row], height: float, has_captions: bool, em: float) -> bool:
    """Whether a band could be a table's first: a header, or the whole table if the sheet has a caption."""
    several = sum(len(row.phrases) > 1 for row in rows)
    if height < MAX_HEADER_HEIGHT * em:
        return several > 0 or len(rows) <= HEADING_LINES
    return has_captions and 2 * several > len(rows)


def _keeps_columns(rows: list[Row], widest: Row | None) -> bool:
    """Whether a band's rows can go on with the frame whose row with the most phrases so far is `widest`."""
    phrases = [phrase for row in rows for phrase in row.phrases]
    if widest and rows[0].size > TITLE_SIZE * widest.size:
        return False
    if len(phrases) == len(rows) <= HEADING_LINES:
        return True
    if widest is None:
        return len(phrases) > len(rows)
    crossing = sum(is_prose(phrase) and covered(phrase, widest) > 1 for phrase in phrases)
    return crossing <= FEW * len(phrases)


def _has_walls(box: Box, grids: Sequence[_Grid]) -> bool:
    """Whether a grid over half as wide as the box has an upright rule in the box, away from its sides."""
    x0, top, x1, bottom = box
    inner = x0 + (x1 - x0) / 50, top, x1 - (x1 - x0) / 50, bottom
    return any(2 * (grid[2] - grid[0]) > x1 - x0 and len(touching(walls, inner)) for grid, walls in grids)


def _is_captioned(box: Box, captions: Sequence[Phrase]) -> bool:
    """Whether a table's caption stands over the box, just under it, or in the margin beside its top."""
    x0, top, x1, bottom = box
    return any(
        x0 - MARGIN_CAPTION * caption.size < caption.x0 < x1
        and (
            -2 * caption.size < top - caption.baseline < CAPTION_REACH * caption.size
            or (caption.x1 > x0 and 0 < caption.baseline - bottom < CAPTION_BELOW * caption.size)
        )
        for caption in captions
    )


def _is_part_of_grid(box: Box, grids: Sequence[_Grid], em: float) -> bool:
    x0, top, x1, bottom = box
    return any(
        left < x0 + em
        and right > x1 - em
        and y0 < top + em
        and y1 > bottom - em
        and len(touching(walls, box))
        for (left, y0, right, y1), walls in grids
    )
