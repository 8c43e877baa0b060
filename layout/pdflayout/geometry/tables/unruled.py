"""Find the tables among the rows of a column by the way that their cells line up."""

import re
from collections.abc import Iterator, Sequence

from pdflayout.geometry.model import Lines, Region, Row, Table, enclose
from pdflayout.geometry.rows import lines_of
from pdflayout.geometry.scene import is_prose
from pdflayout.geometry.tables.cells import finish_table
from pdflayout.geometry.tables.draft import draft_table
from pdflayout.geometry.tables.graphics import Graphics
from pdflayout.geometry.tables.plausible import is_aligned_table

# In ems.
MAX_ROW_STEP = 3.6  # between two rows of one table, with an empty row between them
HEADER_STEP = 2.0  # between a header's lines
WRAP_STEP = 1.45  # between the lines of a wrapped cell

MAX_LONE_ROWS = 12  # rows with one phrase in a run: the lines of a long wrapped cell
GAP_MEMORY = 6  # rows with several phrases that a new row is compared with

CAPTION = re.compile(
    r"(?i:table|tab\.|figure|fig\.|exhibit|chart|tableau|tabelle|tabla) ?[A-Z]{0,3}[-.]?[\dIVX]|(?i:sources?|notes?) ?:"
)


def split_off_tables(rows: Sequence[Row], graphics: Graphics) -> list[Region]:
    """The rows of one column as tables and the lines between them."""
    regions: list[Lines | Table] = []
    done = 0
    for start, stop in _runs(rows):
        start = _header_start(rows, max(start, done), stop, done)
        if table := _table_of(rows[start:stop], graphics):
            regions += [lines_of(rows[done:start])] if start > done else []
            regions.append(table)
            done = stop
    return [*regions, lines_of(rows[done:])] if done < len(rows) else list(regions)


def _table_of(rows: Sequence[Row], graphics: Graphics) -> Table | None:
    if sum(len(row.phrases) > 1 for row in rows) < 2:
        return None
    if graphics.shows_chart(enclose(row.box for row in rows), sum(len(row.phrases) for row in rows)):
        return None
    draft = draft_table(rows, graphics.rules)
    return finish_table(draft) if is_aligned_table(draft) else None


def _runs(rows: Sequence[Row]) -> Iterator[tuple[int, int]]:
    """The stretches of rows that start with several phrases and keep the gaps between them open."""
    start = 0
    while start < len(rows):
        if len(rows[start].phrases) == 1 or CAPTION.match(rows[start].phrases[0].text):
            start += 1
            continue
        stop = _run_end(rows, start)
        yield start, stop
        start = stop


def _run_end(rows: Sequence[Row], start: int) -> int:
    split = [rows[start]]
    stop = start + 1
    for number in range(start + 1, len(rows)):
        row, before = rows[number], rows[number - 1]
        step = (row.baseline - before.baseline) / max(row.size, before.size)
        if step > MAX_ROW_STEP or number - stop > MAX_LONE_ROWS or CAPTION.match(row.phrases[0].text):
            break
        if len(row.phrases) > 1:
            if step > HEADER_STEP and len(split) > 1 and not _shares_gaps(row, split[-GAP_MEMORY:]):
                break
            split.append(row)
            stop = number + 1
        elif _blocks_gaps(row, split[-1]):
            if is_prose(row.phrases[0]) and not _is_subheading(rows, number, split[-1]):
                break
        elif number == stop and step < WRAP_STEP and _wraps(row, split[-1]):
            stop = number + 1
    return stop


def _blocks_gaps(row: Row, split: Row) -> bool:
    """Whether a row's one phrase reaches into two cells of another row."""
    return sum(phrase.x0 < row.x1 and row.x0 < phrase.x1 for phrase in split.phrases) > 1


def _is_subheading(rows: Sequence[Row], number: int, split: Row) -> bool:
    """Whether a long line stands between rows that carry on the same columns."""
    following = rows[number + 1] if number + 1 < len(rows) else None
    if following is None or len(following.phrases) < 3 or len(rows[number - 1].phrases) == 1:
        return False
    return rows[number].x1 - rows[number].x0 < 0.8 * (split.x1 - following.x0) and _shares_gaps(
        following, [split]
    )


def _shares_gaps(row: Row, others: Sequence[Row]) -> bool:
    """Whether the row's phrases mostly stay within the cells of one of the others, and the reverse."""
    for other in reversed(others):
        pairs = [
            (i, j)
            for i, a in enumerate(row.phrases)
            for j, b in enumerate(other.phrases)
            if a.x0 < b.x1 and b.x0 < a.x1
        ]
        distinct = min(len({i for i, _ in pairs}), len({j for _, j in pairs}))
        if distinct >= max(2, 0.6 * len(pairs), 0.5 * min(len(row.phrases), len(other.phrases))):
            return True
    return False


def _wraps(row: Row, split: Row) -> bool:
    """Whether a row's one phrase carries on a cell above it."""
    return row.x0 > split.phrases[0].x1 or row.phrases[0].text[0].islower()


def _header_start(rows: Sequence[Row], start: int, stop: int, limit: int) -> int:
    """The start of a run, moved up over header lines that have a single phrase."""
    stub_end = min(row.phrases[0].x1 for row in rows[start:stop])
    right = max(row.x1 for row in rows[start:stop])
    while start > limit:
        row, below = rows[start - 1], rows[start]
        close = below.baseline - row.baseline < HEADER_STEP * row.size and row.size < 1.15 * below.size
        over_cells = stub_end < row.x0 and row.x1 < right + 2 * row.size
        if len(row.phrases) > 1 or not (close and over_cells) or CAPTION.match(row.phrases[0].text):
            break
        start -= 1
    return start
