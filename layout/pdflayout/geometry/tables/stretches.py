"""Find the stretches of rows that may hold a table, so that plain prose costs next to nothing."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from pdflayout.base.evidence import MOST
from pdflayout.base.measures import MAX_CELL_LINES, MAX_INDENT
from pdflayout.geometry.model import Row, middle_of
from pdflayout.geometry.tables.frames import Frame
from pdflayout.text.markers import may_be_marker
from pdflayout.text.numbers import is_section_number

PARAGRAPH_LINES = 3  # that run across a whole lane, and so are in no table


def stretches(rows: Sequence[Row], frames: Sequence[Frame]) -> Iterator[slice]:
    """The runs of rows that are near a row with several phrases, or in a frame with one."""
    for first, end in _between_paragraphs(rows, frames):
        for run in _runs_of_split_rows(rows, range(first, end), frames):
            is_framed = _share_frame(rows[run[0]], rows[run[0]], frames)
            if is_framed or (len(run) > 1 and not all(_is_numbered(rows[number]) for number in run)):
                stop = min(run[-1] + MAX_CELL_LINES, end)
                while stop < end and _share_frame(rows[run[-1]], rows[stop - 1], frames):
                    stop += 1
                yield slice(max(run[0] - MAX_CELL_LINES // 2, first), stop)


def _between_paragraphs(rows: Sequence[Row], frames: Sequence[Frame]) -> Iterator[tuple[int, int]]:
    """Each range keeps two lines of the paragraph at its ends, which show that a table ends there."""
    left, right = min(row.x0 for row in rows), max(row.x1 for row in rows)
    grids = [frame for frame in frames if frame.is_grid]

    def runs_across(number: int) -> bool:
        row = rows[number]
        is_wide = row.x0 - left < MAX_INDENT * row.size / 2 and row.x1 - left > MOST * (right - left)
        return len(row.phrases) == 1 and is_wide and not _share_frame(row, row, grids)

    runs = (list(run) for is_across, run in groupby(range(len(rows)), runs_across) if is_across)
    paragraphs = [(0, 0), *((run[0] + 2, run[-1] - 1) for run in runs if len(run) >= PARAGRAPH_LINES)]
    return ((above[1], below[0]) for above, below in pairwise([*paragraphs, (len(rows), 0)]))


def _runs_of_split_rows(rows: Sequence[Row], numbers: range, frames: Sequence[Frame]) -> list[list[int]]:
    runs: list[list[int]] = []
    for number in (number for number in numbers if len(rows[number].phrases) > 1):
        last = runs[-1][-1] if runs else None
        if last is None or not (
            number - last <= 2 * MAX_CELL_LINES or _share_frame(rows[last], rows[number], frames)
        ):
            runs.append([])
        runs[-1].append(number)
    return runs


def _is_numbered(row: Row) -> bool:
    """Whether the row is only a bullet or a section's number with its text."""
    first = row.phrases[0].text
    return len(row.phrases) == 2 and (may_be_marker(first) or ("." in first and is_section_number(first)))


def _share_frame(upper: Row, lower: Row, frames: Sequence[Frame]) -> bool:
    return any(
        top < middle_of(upper) and middle_of(lower) < bottom and left < upper.x1 and upper.x0 < right
        for (left, top, right, bottom), _, _ in frames
    )
