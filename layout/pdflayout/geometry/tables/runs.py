"""Find where tables start and end among rows.

Rows with several phrases are the backbone of a table. Between each two lies a seam, with any lone rows in
it, and the signs at that seam are weighed: is it one table on both sides? The lone rows at either end are
then weighed one by one.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter

from pdflayout.base.measures import STAGGERED
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.rows import row_of
from pdflayout.geometry.model import Row
from pdflayout.geometry.rules import touching
from pdflayout.geometry.tables.candidates import (
    MEMORY,
    Rows,
    step_between,
)
from pdflayout.geometry.tables.ends import head_odds, tail_odds
from pdflayout.geometry.tables.frames import Frame
from pdflayout.geometry.tables.seams import seam_odds
from pdflayout.geometry.tables.wording import is_label


def find_runs(rows: Sequence[Row], graphics: Graphics, frame: Frame | None = None) -> Iterator[slice]:
    """The stretches of rows that may each be a table."""
    paired = _with_centred_cells(rows)
    backbone = [n for n, row in enumerate(paired) if len(row.phrases) > 1 and not is_label(row)]
    if len(backbone) < (1 if frame else 2):
        return
    rules = sorted(graphics.separators.tolist(), key=itemgetter(1))
    walls = touching(graphics.rules.vertical, frame.box).tolist() if frame else []
    page = Rows(paired, rules, walls, graphics.fills, frame)
    runs = [backbone[:1]]
    for at, number in enumerate(backbone[1:], 1):
        if seam_odds(page, runs[-1], backbone[at : at + MEMORY]) >= 0:
            runs[-1].append(number)
        else:
            runs.append([number])
            if frame and paired[number - 1].baseline > frame.box[3] + paired[number].size:
                break  # the rest is too far below to start in the frame
    done = 0
    for run, following in pairwise([*runs, [len(rows)]]):
        if len(run) > 1 or page.holds(rows[run[0]]):
            start, stop = run[0], run[-1] + 1
            split = [page.rows[number] for number in run]
            while start > done and head_odds(page, start - 1, split) > 0:
                start -= 1
            while stop < following[0] and tail_odds(page, stop, run) > 0:
                stop += 1
            yield slice(start, done := stop)


def _with_centred_cells(rows: Sequence[Row]) -> list[Row]:
    """The rows, in which a lone phrase half a line below another, and clear of it, counts as beside it."""
    paired = list(rows)
    for number, (above, row) in enumerate(pairwise(rows), 1):
        if (
            (row.x0 - above.x1 > row.size or above.x0 - row.x1 > row.size)
            and len(row.phrases) == len(above.phrases) == 1
            and step_between(above, row) < STAGGERED
        ):
            paired[number] = row_of(above.phrases + row.phrases)._replace(baseline=row.baseline)
    return paired
