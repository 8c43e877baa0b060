"""Find the stretches of rows that may hold a table, so that plain prose costs next to nothing."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from pdflayout.base.arrays import runs_of
from pdflayout.base.evidence import MOST
from pdflayout.base.measures import MAX_CELL_LINES, MAX_INDENT
from pdflayout.geometry.lines.rows import lines_of
from pdflayout.geometry.model import Row, middle_of
from pdflayout.geometry.tables.frames import Frame
from pdflayout.text.markers import may_be_marker
from pdflayout.text.numbers import is_section_number

PARAGRAPH_LINES = 3  # this many lines in a row that run across a whole lane are a paragraph
# Cells may wrap for this many lines above a table's first split row, as a header's do. Twice as many rows
# as one cell may have can lie between two split rows, if one wraps downwards and the next upwards.
ROWS_BEFORE, ROWS_BETWEEN = MAX_CELL_LINES // 2, 2 * MAX_CELL_LINES
LINES_KEPT = 2  # at each end of a paragraph, so that the seams there show where a table ends


def stretches(rows: Sequence[Row], frames: Sequence[Frame]) -> Iterator[slice]:
    """The runs of rows that are near a split row, which has several phrases, or in a frame with one.

    Outside frames, a lone split row and the rows of a list are skipped.
    """
    for first, end in _between_paragraphs(rows, frames):
        for run in _runs_of_split_rows(rows, range(first, end), frames):
            is_framed = _share_frame(rows[run[0]], rows[run[0]], frames)
            if is_framed or (len(run) > 1 and not all(_is_numbered(rows[number]) for number in run)):
                start, stop = max(run[0] - ROWS_BEFORE, first), min(run[-1] + MAX_CELL_LINES, end)
                while start > first and _share_frame(rows[start], rows[run[0]], frames):
                    start -= 1
                while stop < end and _share_frame(rows[run[-1]], rows[stop - 1], frames):
                    stop += 1
                yield slice(start, stop)


def _between_paragraphs(rows: Sequence[Row], frames: Sequence[Frame]) -> Iterator[tuple[int, int]]:
    """The first row and the end of each range that is left when the middles of paragraphs are skipped."""
    left, _, right, _ = lines_of(rows).box
    grids = [frame for frame in frames if frame.is_grid]
    runs_across = [
        len(row.phrases) == 1
        and row.x1 - left > MOST * (right - left)
        and row.x0 - left < MAX_INDENT * row.size / 2
        and not (grids and _share_frame(row, row, grids))
        for row in rows
    ]
    runs = (list(run) for is_across, run in groupby(range(len(rows)), runs_across.__getitem__) if is_across)
    paragraphs = (run for run in runs if len(run) >= PARAGRAPH_LINES)
    skipped = [(0, 0), *((run[0] + LINES_KEPT, run[-1] + 1 - LINES_KEPT) for run in paragraphs)]
    return ((above[1], below[0]) for above, below in pairwise([*skipped, (len(rows), 0)]))


def _runs_of_split_rows(rows: Sequence[Row], numbers: range, frames: Sequence[Frame]) -> list[list[int]]:
    def is_near(run: list[int], number: int) -> bool:
        return number - run[-1] <= ROWS_BETWEEN or _share_frame(rows[run[-1]], rows[number], frames)

    return runs_of([number for number in numbers if len(rows[number].phrases) > 1], is_near)


def _is_numbered(row: Row) -> bool:
    """Whether the row is only a bullet or a section's number with its text."""
    first = row.phrases[0].text
    return len(row.phrases) == 2 and (may_be_marker(first) or ("." in first and is_section_number(first)))


def _share_frame(upper: Row, lower: Row, frames: Sequence[Frame]) -> bool:
    return any(
        top < middle_of(upper) and middle_of(lower) < bottom and left < upper.x1 and upper.x0 < right
        for (left, top, right, bottom), _, _ in frames
    )
