"""Take a label out of the sentence whose first lines it stands beside, such as a date or a price.

Kept the lock and its weir, and trained the      2019 – 2021      The date ends the paragraph, and
keepers of the three locks above it.                              does not follow the word "the".
"""

from itertools import pairwise

from pdflayout.base.measures import LOOSE_SPACE, MAX_INDENT
from pdflayout.geometry.lines.rows import lines_of, row_of
from pdflayout.geometry.model import Lines, Phrase, Row
from pdflayout.structure.spacing import PROSE_MEASURE, WIDEST_LEADING, same_size
from pdflayout.text.leaders import has_leader
from pdflayout.text.sentences import runs_into

MOST_WORDS = 5  # of a label; more are the rest of a line, or a line of another text


def apart_from_end_labels(region: Lines) -> tuple[Lines, list[Phrase]]:
    """The region without such labels, and the labels from the top down."""
    labels = [
        row.phrases[-1] for row, below in pairwise(region.rows) if row.phrases[1:] and _interrupts(row, below)
    ]
    if not labels:
        return region, []
    rows = (row_of(row.phrases[:-1]) if row.phrases[-1] in labels else row for row in region.rows)
    return lines_of(list(rows)), labels


def _interrupts(row: Row, below: Row) -> bool:
    """Whether a row's last phrase stands clear of a line of prose that wraps onto the row below."""
    *_, text, label = row.phrases
    rest, em = below.phrases[0], text.size
    if below.phrases[1:] or len(label.words) > MOST_WORDS or text.pitch or has_leader(text.text):
        return False
    is_clear = label.x0 - max(text.x1, rest.x1) > LOOSE_SPACE * em and not label.text[0].islower()
    is_next_line = (
        abs(rest.x0 - text.x0) < MAX_INDENT * em and below.baseline - row.baseline < WIDEST_LEADING * em
    )
    is_prose = text.x1 - text.x0 > PROSE_MEASURE * em and same_size(em, rest.size)
    return is_clear and is_next_line and is_prose and runs_into(text.text, rest.text)
