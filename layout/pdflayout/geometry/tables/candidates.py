"""The rows among which tables are sought, and what can be asked of any of them."""

from bisect import bisect, bisect_left
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from pdflayout.base.content import Floats
from pdflayout.base.evidence import CERTAIN, MOST, WEAK
from pdflayout.geometry.model import Row, middle_of
from pdflayout.geometry.tables.fitting import lines_up
from pdflayout.geometry.tables.frames import Frame
from pdflayout.text.numbers import is_period, is_value

# In ems.
ROW_STEP = 2.2  # rows that are further apart have a gap between them
EMPTY_ROW_STEP = 3.6  # between two rows with an empty one between them
IN_COLUMN = 0.5  # between the edges or centres of a header and its cells

MEMORY = 6  # rows with several phrases that are compared across a seam

_Y = itemgetter(1)


class Rows(NamedTuple):
    """The rows of a column or a frame, and what is drawn among them."""

    rows: Sequence[Row]
    rules: list[list[float]]  # from the top down
    walls: list[list[float]]  # the upright rules of the frame
    fills: Floats
    frame: Frame | None

    def holds(self, *rows: Row) -> bool:
        """Whether the rows are all inside the frame."""
        frame = self.frame
        return frame is not None and all(frame.box[1] < middle_of(row) < frame.box[3] for row in rows)

    def hold_on(self, upper: Row, lower: Row) -> float:
        """How much the frame binds two rows: by a caption, a rule between columns, or only its edges."""
        if self.frame is None or not self.holds(upper, lower):
            return 0.0
        return WEAK + CERTAIN * self.shared_walls(upper, lower) ** 2 + CERTAIN * self.frame.is_captioned

    def shared_walls(self, upper: Row, lower: Row) -> float:
        """The share of the upright rules inside the frame that pass both rows, of those that pass one."""
        if self.frame is None:
            return 0.0
        x0, x1 = self.frame.box[0] + upper.size, self.frame.box[2] - upper.size
        passing = (
            [x for x, top, _, bottom in self.walls if top <= y <= bottom and x0 <= x <= x1]
            for y in map(middle_of, (upper, lower))
        )
        fewer, more = sorted(passing, key=len)
        shared = sum(any(abs(x - other) < IN_COLUMN * upper.size for other in more) for x in fewer)
        return shared / max(len(fewer), 1)

    def is_ruled(self, top: float, bottom: float, row: Row) -> bool:
        """Whether a rule between two heights runs along most of a row."""
        between = self.rules[bisect_left(self.rules, top, key=_Y) : bisect(self.rules, bottom, key=_Y)]
        return any(
            x1 - x0 > MOST * (row.x1 - row.x0) and x0 <= row.x1 and row.x0 <= x1 for x0, _, x1, _ in between
        )


def step_between(upper: Row, lower: Row) -> float:
    return (lower.baseline - upper.baseline) / max(upper.size, lower.size)


def is_above_top_rule(page: Rows, row: Row, below: Row, widest: Row) -> bool:
    """Whether a rule as wide as the table runs under a row, and none over it."""
    over = row.baseline - EMPTY_ROW_STEP * row.size
    return page.is_ruled(row.baseline, below.baseline, widest) and not page.is_ruled(
        over, row.baseline, widest
    )


def has_figures(row: Row) -> bool:
    return any(is_value(phrase.text) and not is_period(phrase.text) for phrase in row.phrases[1:])


def is_bold(row: Row) -> bool:
    return all(phrase.words[0].font.bold for phrase in row.phrases)


def is_in_columns(row: Row, others: Sequence[Row]) -> bool:
    cells = [cell for other in others for cell in other.phrases]
    return sum(any(lines_up(p, cell, IN_COLUMN) for cell in cells) for p in row.phrases) >= MOST * len(
        row.phrases
    )
