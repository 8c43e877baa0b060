"""Propose the stretches of rows that may each be a table, with and without each doubtful line at its ends."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pdflayout.base.limits import MAX_TRIED
from pdflayout.base.measures import MAX_CELL_LINES
from pdflayout.fitted import Features, probability
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.model import Row, middle_of
from pdflayout.geometry.tables.frames import Frame
from pdflayout.geometry.tables.seams import SEAM, seam_features

MIN_CHANCE = 0.1  # an extent that is less likely by its seams is not worth reading
MAX_RIVALS = 6  # extents that are read for any one row
SURE = 12.0  # the odds against a table's going on past the first row or the last


class Extent(NamedTuple):
    start: int
    stop: int
    chance: float  # that the seams at its two ends part tables, and none between them does
    best_chance: float  # of any extent that shares a row with it
    odds: Sequence[float]  # of its seams, from the one above its first row to the one under its last
    seams: Sequence[Features]  # likewise; empty above the first of all rows and under the last


def stretches(rows: Sequence[Row], frames: Sequence[Frame]) -> Iterator[slice]:
    """The runs of rows that are near a row with several phrases, or in a frame with one."""
    split = [number for number, row in enumerate(rows) if len(row.phrases) > 1]
    runs: list[list[int]] = []
    for number in split:
        if runs and (
            number - runs[-1][-1] <= 2 * MAX_CELL_LINES
            or _share_frame(rows[runs[-1][-1]], rows[number], frames)
        ):
            runs[-1].append(number)
        else:
            runs.append([number])
    for run in runs:
        if len(run) > 1 or _share_frame(rows[run[0]], rows[run[0]], frames):
            stop = run[-1] + MAX_CELL_LINES
            while stop < len(rows) and _share_frame(rows[run[-1]], rows[stop - 1], frames):
                stop += 1
            yield slice(max(run[0] - MAX_CELL_LINES // 2, 0), stop)


def _share_frame(upper: Row, lower: Row, frames: Sequence[Frame]) -> bool:
    return any(frame.box[1] < middle_of(upper) and middle_of(lower) < frame.box[3] for frame in frames)


def propose_extents(rows: Sequence[Row], graphics: Graphics, frames: Sequence[Frame]) -> list[Extent]:
    """The likeliest first."""
    inner = seam_features(rows, graphics, frames)
    seams, odds = [{}, *inner, {}], [-SURE, *SEAM.odds(inner), -SURE]
    parts = [probability(-each) for each in odds]
    framed = set(_framed(rows, frames))
    chances = {ends: _chance(parts, *ends) for ends in {*_likely(parts), *framed}}
    rivals, best, extents = [0] * len(rows), [0.0] * len(rows), []
    for (start, stop), chance in sorted(chances.items(), key=lambda item: (-item[1], item[0])):
        counts = rivals[start:stop]
        if (start, stop) in framed or (min(counts) < MAX_RIVALS and max(counts) < 2 * MAX_RIVALS):
            rivals[start:stop] = [count + 1 for count in counts]
            best[start:stop] = [max(other, chance) for other in best[start:stop]]
            ends = slice(start, stop + 1)
            extents.append(Extent(start, stop, chance, max(best[start:stop]), odds[ends], seams[ends]))
    return extents


def _chance(parts: list[float], start: int, stop: int) -> float:
    """Only the weakest seam within an extent counts against it, or a long table would always be unlikely."""
    return max(parts[start] * (1 - max(parts[start + 1 : stop])) * parts[stop], probability(-SURE))


def _likely(parts: list[float]) -> Iterator[tuple[int, int]]:
    """The first row and the end of each likely extent. `parts` has the chance of a break above each row."""
    doubtful = [seam for seam, chance in enumerate(parts) if chance > MIN_CHANCE]
    for first, start in enumerate(doubtful):
        for stop in doubtful[first + 1 : first + MAX_TRIED]:
            if stop - start > 1 and _chance(parts, start, stop) > MIN_CHANCE:
                yield start, stop
            if parts[stop] > 1 - MIN_CHANCE:
                break


def _framed(rows: Sequence[Row], frames: Sequence[Frame]) -> Iterator[tuple[int, int]]:
    """The rows of each grid are always worth reading, with and without a title in its first cell."""
    for frame in frames:
        left, top, right, bottom = frame.box
        start, stop = (bisect(rows, y, key=middle_of) for y in (top, bottom))
        if frame.is_grid and stop - start > 1 and rows[start].x0 < right and rows[start].x1 > left:
            yield start, stop
            if len(rows[start].phrases) == 1 and stop - start > 2:
                yield start + 1, stop
