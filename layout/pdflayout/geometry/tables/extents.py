"""Propose the stretches of rows that may each be a table, with and without each doubtful line at its ends."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pdflayout.base.limits import MAX_TRIED
from pdflayout.base.measures import MAX_CELL_LINES
from pdflayout.fitted import Features, probability
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.model import Row, middle_of
from pdflayout.geometry.tables.frames import Frame
from pdflayout.geometry.tables.seams import SEAM, seam_features

MIN_CHANCE = 0.04  # an extent that is less likely by its seams is not worth reading
MAX_RIVALS = 6  # extents that are read for any one row
SURE = 12.0  # the odds against a table's going on past the first row or the last


class Extent(NamedTuple):
    start: int
    stop: int
    chance: float  # that the seams at its two ends part tables, and none between them does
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
    rivals, extents = [0] * len(rows), []
    for chance, start, stop in sorted(_likely(odds), reverse=True):
        if min(rivals[start:stop]) < MAX_RIVALS and max(rivals[start:stop]) < 2 * MAX_RIVALS:
            rivals[start:stop] = [count + 1 for count in rivals[start:stop]]
            extents.append(Extent(start, stop, chance, odds[start : stop + 1], seams[start : stop + 1]))
    return extents


def _likely(odds: list[float]) -> Iterator[tuple[float, int, int]]:
    """The chance, first row and end of each likely extent. `odds` has those of the seam above each row.

    Only the weakest seam within an extent counts against it, or a long table would always be unlikely.
    """
    parts = [probability(-each) for each in odds]
    doubtful = [seam for seam, chance in enumerate(parts) if chance > MIN_CHANCE]
    for first, start in enumerate(doubtful):
        holds = 1.0
        for stop in doubtful[first + 1 : first + MAX_TRIED]:
            chance = parts[start] * holds * parts[stop]
            if chance > MIN_CHANCE and stop - start > 1:
                yield chance, start, stop
            holds = min(holds, 1 - parts[stop])
