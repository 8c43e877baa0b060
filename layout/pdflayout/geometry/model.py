"""The structure that the geometry finds on a page, and that every writer walks.

    PageLayout
      Sheet              all text of one direction, turned upright; the body comes first
        Lines            rows that are not a table: prose, headings, a form, a figure's labels
        Table            rows, and the cells that they form
        Columns          stacks of regions that stand side by side, each with rows of its own

A Row is one printed line of a region, a Phrase is a stretch of it with single spaces, and a Word has none.
Inside a sheet, coordinates are those of the page turned by the sheet's angle; `Sheet.to_page` turns back.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from pdflayout.base.content import Box, Font
from pdflayout.base.measures import ASCENT, DESCENT, MIDDLE
from pdflayout.base.tags import UNTAGGED, PageTags, Tag
from pdflayout.fitted import Choice

if TYPE_CHECKING:
    from pdflayout.geometry.formula_tree import ParsedFormula


class WordBox(NamedTuple):
    text: str  # composed, and in logical order; a soft hyphen is still U+00AD
    x0: float
    x1: float
    baseline: float
    size: float
    font: Font
    order: int  # the position of its first glyph in the draw order of its sheet
    pitch: float = 0.0  # the width of each character, in a fixed-pitch font
    spaced: bool = False  # the file draws a space after it
    # For each glyph, below 0 if it is raised and above if lowered. Empty if none is.
    shifts: tuple[int, ...] = ()
    is_struck: bool = False  # a line runs through it
    turned: Box | None = None  # where it really is, if it is a sideways header that is treated as upright
    display: "ParsedFormula | None" = None  # the displayed formula that it is part of
    tags: PageTags | None = None  # those of its page
    mark: int = 0
    is_apart: bool = False  # the gap before it is not made as the file's spaces are

    @property
    def tag(self) -> Tag:
        """What the file's tags say about its first glyph."""
        return self.tags[self.mark] if self.tags else UNTAGGED

    @property
    def box(self) -> Box:
        """Its advance by its em, which stands on the font's descent."""
        foot = self.baseline + self.font.descent * self.size
        return self.turned or (self.x0, foot - self.size, self.x1, foot)


class Phrase(NamedTuple):
    text: str  # in logical order
    x0: float
    x1: float
    baseline: float
    size: float
    words: Sequence[WordBox]  # from left to right
    pitch: float  # of its first word
    order: int  # likewise

    @property
    def tag(self) -> Tag:
        """That of its middle word, which is seldom a bullet or a note's mark."""
        return self.words[len(self.words) // 2].tag

    @property
    def box(self) -> Box:
        return self.x0, self.baseline - ASCENT * self.size, self.x1, self.baseline + DESCENT * self.size


class Row(NamedTuple):
    phrases: tuple[Phrase, ...]  # from left to right
    x0: float
    x1: float
    baseline: float
    size: float

    @property
    def box(self) -> Box:
        return self.x0, self.baseline - ASCENT * self.size, self.x1, self.baseline + DESCENT * self.size


class GridCell(NamedTuple):
    lines: tuple[str, ...]  # as printed, without leaders
    row: int  # a spanning cell's first
    column: int
    row_span: int
    column_span: int
    box: Box


@dataclass(frozen=True, slots=True)
class Lines:
    """Rows that are no table."""

    rows: tuple[Row, ...]
    box: Box


@dataclass(frozen=True, slots=True)
class TableRegion:
    """A table as it is printed, and the cells that were read from it."""

    rows: tuple[Row, ...]  # as printed: a wrapped cell takes several
    box: Box
    columns: tuple[tuple[float, float], ...]  # where each column's text starts and ends
    dividers: tuple[float, ...]  # between the columns
    cells: tuple[GridCell, ...]  # the filled ones, row after row
    spans: Mapping[Phrase, tuple[int, int]]  # the first and last column of phrases that stand over several
    header_rows: int
    choices: tuple[Choice, ...] = ()  # how sure it is, starting with whether every cell is right
    is_typed: bool = False  # its rules are characters in its rows, which are aligned by their typed spaces

    def grid(self, join: Callable[[Sequence[str]], str] = " ".join) -> list[list[str]]:
        """The cells' texts, in rows of equal length. `join` makes one text of a cell's lines."""
        grid = [[""] * len(self.columns) for _ in range(self.cells[-1].row + 1)]
        for cell in self.cells:
            grid[cell.row][cell.column] = join(cell.lines)
        return grid


@dataclass(frozen=True, slots=True)
class Columns:
    """Stacks of regions that stand side by side."""

    stacks: tuple[tuple["Region", ...], ...]  # from left to right, each from top to bottom
    box: Box


Region = Lines | TableRegion | Columns


@dataclass(frozen=True, slots=True)
class Sheet:
    """All text of one direction, turned upright."""

    angle: float  # the text's direction on the page, in degrees clockwise
    regions: tuple[Region, ...]  # from top to bottom
    diagrams: Sequence[Box] = ()  # around the rules that are wires or axes
    is_aside: bool = False  # hidden text, or a scale in the margin
    is_hidden: bool = False
    formulas: "Sequence[ParsedFormula]" = ()  # displayed or in a line, from the top down

    def to_page(self, box: Box) -> Box:
        """The upright box on the page around a box of this sheet."""
        return turn_box(box, self.angle) if self.angle else box


@dataclass(frozen=True, slots=True)
class PageLayout:
    """All that the geometry has found on a page."""

    sheets: tuple[Sheet, ...]  # none on a page without text; after the body come stamps and watermarks


def enclose(boxes: Iterable[Box]) -> Box:
    """The smallest box around one or more boxes."""
    x0, top, x1, bottom = zip(*boxes, strict=True)
    return min(x0), min(top), max(x1), max(bottom)


def turn_box(box: Box, angle: float) -> Box:
    """The upright box around a box that is turned clockwise about the origin."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    corners = [(x * cos - y * sin, x * sin + y * cos) for x in box[::2] for y in box[1::2]]
    return enclose((x, y, x, y) for x, y in corners)


def leaves(regions: Iterable[Region]) -> Iterator[Lines | TableRegion]:
    """The regions that hold rows, column after column from the left."""
    for region in regions:
        if isinstance(region, Columns):
            for stack in region.stacks:
                yield from leaves(stack)
        else:
            yield region


def display_of(row: Row) -> "ParsedFormula | None":
    """The displayed formula that a row is. However tall, it is one row, and the only one of its region."""
    return row.phrases[0].words[0].display


def step_between(upper: Row | Phrase, lower: Row | Phrase) -> float:
    """How far apart two baselines are, in ems."""
    return (lower.baseline - upper.baseline) / (lower.size if lower.size > upper.size else upper.size)


def has_centre_in(box: Box, outer: Box) -> bool:
    return outer[0] < (box[0] + box[2]) / 2 < outer[2] and outer[1] < (box[1] + box[3]) / 2 < outer[3]


def middle_of(line: Row | Phrase) -> float:
    return line.baseline - MIDDLE * line.size
