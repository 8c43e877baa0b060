"""The scale from points to characters, and a row written out at given columns."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pdflayout.base.arrays import median, sample_of
from pdflayout.base.content import Box
from pdflayout.geometry.model import Phrase, Region, Row, leaves
from pdflayout.render.grid.ruler import Ruler
from pdflayout.text.widths import display_width

CELL_GAP = 2  # spaces; the least between two phrases, so that one space always means one phrase
MAX_PADDED_WIDTH = 250  # characters; white space alone never takes a line past this
USUAL_PAGE_WIDTH = 100  # characters; nor past this, unless some text needs the room
PITCH_SAMPLE = 16  # rows that are measured
MIN_PITCH = 0.4  # ems; even condensed type is this wide on average


class GridScale(NamedTuple):
    left: float  # the x of the first column
    pitch: float  # points for each character
    width: int  # characters that padding may fill; text itself can need more
    widest: int = 0  # the longest phrase, which can be longer
    fixed: bool = False  # text stays at its true column, and nothing is packed
    urls: Mapping[Box, str] = {}  # what follows a row, by its box
    ruler: Ruler | None = None  # gives the columns in place of the pitch
    in_ascii: bool = False  # the bars and brackets of formulas are drawn in ASCII

    def column(self, x: float) -> int:
        if self.ruler:
            return self.ruler.column(x) - self.ruler.column(self.left)
        return round((x - self.left) / self.pitch)


class PlacedRow(NamedTuple):
    row: Row
    text: str
    anchors: tuple[float, ...]  # for each phrase, the x by which it was aligned


def scale_of(regions: Sequence[Region], max_width: int | None = None) -> GridScale:
    """The scale at which the usual line of these regions fills its own width."""
    rows = [row for leaf in leaves(regions) for row in leaf.rows]
    sample = map(_longest, sample_of(rows, PITCH_SAMPLE))
    pitch = median([max((p.x1 - p.x0) / (display_width(p.text) or 1), MIN_PITCH * p.size) for p in sample])
    widest = max([len(phrase.text) for row in rows for phrase in row.phrases])
    left = min(region.box[0] for region in regions)
    extent = max(region.box[2] for region in regions) - left
    room = min(max(USUAL_PAGE_WIDTH, 2 * widest), max_width or MAX_PADDED_WIDTH, MAX_PADDED_WIDTH)
    pitch = max(pitch, extent / room)
    return GridScale(left, pitch, round(extent / pitch), min(widest, room))


def _longest(row: Row) -> Phrase:
    return row.phrases[0] if len(row.phrases) == 1 else max(row.phrases, key=lambda phrase: len(phrase.text))


def write_row(row: Row, starts: Sequence[int], anchors: Sequence[float]) -> PlacedRow:
    """The row with each phrase at its column, or as soon after it as keeps the phrases apart."""
    text, reached = "", 0
    for phrase, start in zip(row.phrases, starts, strict=True):
        gap = max(start - reached, CELL_GAP if text else 0)
        text += " " * gap + phrase.text
        reached += gap + display_width(phrase.text)
    return PlacedRow(row, text, tuple(anchors))
