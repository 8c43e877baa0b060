"""What a page holds, as the decoder hands it to the geometry. Nothing here knows PDF.

Coordinates are points from the top left of the page as displayed, with y growing downwards.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdflayout.base.tags import PageTags
from pdflayout.records import Status

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Hiding = NDArray[np.uint8]
Box = tuple[float, float, float, float]  # x0, top, x1, bottom
Style = Literal["upright", "italic", "bold", "bold italic", "script", "blackboard", "fraktur"]


# Whether a glyph can be seen. One that is UNSEEN is painted over, white on white, or an OCR copy of another.
SHOWN, CLIPPED, UNSEEN = range(3)


class Font(NamedTuple):
    """A font's name and style, and how far its letters reach above and below the baseline, in ems."""

    name: str
    ascent: float = 0.8
    descent: float = 0.2
    bold: bool = False
    italic: bool = False


DRAWN_SIGNS = Font("(drawn)")  # of the bullets, ticks and boxes that the file has only as shapes or images


@dataclass(frozen=True, slots=True, eq=False)
class Glyphs:
    """A page's characters in draw order, as parallel arrays with one code point an entry.

    A glyph that stands for several characters is several entries that share out its advance, in the
    order in which they would be seen along the line. Vertical writing is a line that runs downwards.
    """

    code: NDArray[np.uint32]  # never a control character or a surrogate; any blank is U+0020
    x: Floats  # where the glyph starts on its baseline
    y: Floats
    advance: Floats  # its own width along the line, without character or word spacing; never negative
    size: Floats  # the height of its em; always positive
    angle: Floats  # the line's direction in degrees clockwise, from 0 (rightwards) up to 360
    font: Indices  # into `fonts`
    fonts: tuple[Font, ...]
    hidden: Hiding | None = None  # None where all are SHOWN
    # The left, bottom, right and top of each outline, in ems from its origin, with y growing upwards. Only
    # brackets, big signs and narrow figures are measured; the others have NaN. None where all would.
    ink_box: Floats | None = None
    mark: Indices | None = None  # into `tags`
    tags: PageTags | None = None  # None on a page that has none
    run: Indices | None = None  # shared by the glyphs from one move of the pen to the next; None if unknown

    def __len__(self) -> int:
        return len(self.code)

    def take(self, which: Mask | Indices) -> "Glyphs":
        """The glyphs that a mask or a list of positions selects."""
        at = which.nonzero()[0] if which.dtype == bool else which  # a mask would be searched for each array
        measures = self.x, self.y, self.advance, self.size, self.angle
        x, y, advance, size, angle = [array.take(at) for array in measures]
        code, font, fonts = self.code.take(at), self.font.take(at), self.fonts
        hidden = None if self.hidden is None else self.hidden.take(at)
        ink_box = None if self.ink_box is None else self.ink_box.take(at, axis=0)
        mark, run = (None if array is None else array.take(at) for array in (self.mark, self.run))
        return Glyphs(code, x, y, advance, size, angle, font, fonts, hidden, ink_box, mark, self.tags, run)


def _no_boxes() -> Floats:
    return np.empty((0, 4))


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class PageContent:
    """One page. Each array of boxes has a row of x0, top, x1, bottom for each item."""

    width: float
    height: float
    glyphs: Glyphs
    # Level and upright strokes, the sides of stroked rectangles, and thin filled rectangles, each as its
    # centre line: top equals bottom, or x0 equals x1.
    rules: Floats = field(default_factory=_no_boxes)
    # Filled rectangles too thick to be rules, such as shaded cells and the bars of a chart. Not white ones.
    fills: Floats = field(default_factory=_no_boxes)
    # Painted paths with curves or slanted lines.
    drawings: Floats = field(default_factory=_no_boxes)
    images: Floats = field(default_factory=_no_boxes)
    crop_box: Box | None = None  # the part that a viewer shows, where that is not the whole page
    damaged: bool = False  # some of the page could not be read
    # Filled subpaths that are more intricate than a rectangle, as letters turned into curves are.
    outlines: Floats = field(default_factory=_no_boxes)
    rotation: int = 0  # how far the page is turned clockwise for display: 0, 90, 180 or 270
    invisible_text: bool = False  # some text is set not to be painted, as in the OCR layer of a scan
    unknown_codes: int = 0  # how many different glyphs had no known meaning
    read_by_shape: int = 0  # how many glyphs got their meaning from their shapes
    unknown_filters: tuple[str, ...] = ()  # the encodings of the streams that could not be read for them
    warnings: tuple[str, ...] = ()  # about the checks that were cut short, for the user

    def with_shapes(self, change: Callable[[Floats], Floats]) -> "PageContent":
        """The page with a change made to the boxes of its rules, fills, drawings and images."""
        rules, fills, drawings, images = map(change, (self.rules, self.fills, self.drawings, self.images))
        return replace(self, rules=rules, fills=fills, drawings=drawings, images=images)

    def untagged(self) -> "PageContent":
        return replace(self, glyphs=replace(self.glyphs, mark=None, tags=None))


class JudgedPage(NamedTuple):
    """A whole page, with the verdict on its text."""

    content: PageContent
    status: Status
    recognised: bool  # by OCR
