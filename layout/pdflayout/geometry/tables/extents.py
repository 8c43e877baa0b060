"""Propose the runs of rows that may each be a table, with and without each doubtful line at its ends.

The seams give the likely ends. To read an extent as a table takes long, so a small decision first makes a
shortlist from what the seams already show.
"""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pdflayout.base.arrays import median
from pdflayout.base.limits import MAX_TRIED
from pdflayout.fitted import Decision, Features, feature_matrix, probability
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.rows import lines_of
from pdflayout.geometry.model import Row, enclose, middle_of
from pdflayout.geometry.tables.frames import Frame
from pdflayout.geometry.tables.seams import SEAM, Seams

SHORTLIST = Decision("table_shortlist")


class Search(NamedTuple):
    """Which extents are read. This trades time, and false tables, against finding the true extent."""

    min_chance: float  # An extent that its seams make less likely than this is not considered.
    min_promise: float  # One that the shortlist decision gives less is not read.
    min_share: float  # Nor is one with less than this share of the promise of one that overlaps it.
    max_rivals: int  # Nor is one whose rows are all in so many extents already.


QUICK = Search(0.07, 0.13, 0.35, 5)  # leaves about four extents to read on a page of tables
THOROUGH = Search(0.02, 0.02, 0.02, 10)  # for where the quick one finds only parts of a table

SURE = 12.0  # the odds against a table's going on past the first row or the last
NO_SEAM = 20.0  # odds above any real ones, for a seam that a short extent does not have

# The features of a seam that are averaged over an extent, and those that are asked of its two ends. "parted"
# is the share of a seam that a separator covers.
_MEANS = (
    *(f"lower_{name}" for name in ("phrases", "figures", "prose", "words", "has_marker", "has_code_sign")),
    *("lower_size", "row_to_columns_above_aligned", "row_to_columns_above_bridges", "step"),
    *("drawn_later", "parted", "grid_going_on", "frame_going_on", "captioned_frame_going_on"),
)
_OF_ENDS = ("step", "parted", "frame_going_on", "upper_phrases", "lower_phrases")
_FROM_SEAMS = (*_MEANS, *(f"{end}_{name}" for end in ("top", "foot") for name in _OF_ENDS))


class Extent(NamedTuple):
    start: int
    stop: int
    features: dict[str, float]
    end_odds: tuple[float, float]  # of the seams above its first row and under its last
    end_seams: tuple[Features, Features]  # empty above the first of all rows and under the last


def propose_extents(
    rows: Sequence[Row], graphics: Graphics, frames: Sequence[Frame], search: Search, in_frames: bool = False
) -> list[Extent]:
    """The shortlist, with the most promising first. A grid or a captioned frame is always on it."""
    extents = likely_extents(rows, graphics, frames, search.min_chance, in_frames)
    promises = map(probability, SHORTLIST.odds([extent.features for extent in extents]))
    rivals, best, shortlist = [0] * len(rows), [0.0] * len(rows), []
    for promise, extent in sorted(zip(promises, extents, strict=True), key=lambda pair: -pair[0]):
        span = slice(extent.start, extent.stop)
        share = promise / max(promise, *best[span], search.min_promise)
        is_promising = promise > search.min_promise and share > search.min_share
        if extent.features["fills_frame"] or (is_promising and min(rivals[span]) < search.max_rivals):
            rivals[span] = [count + 1 for count in rivals[span]]
            best[span] = [max(other, promise) for other in best[span]]
            extent.features.update(promise=promise, share_of_best_promise=share)
            shortlist.append(extent)
    return shortlist


def likely_extents(
    rows: Sequence[Row],
    graphics: Graphics,
    frames: Sequence[Frame],
    min_chance: float = QUICK.min_chance,
    in_frames: bool = False,
) -> list[Extent]:
    """With `in_frames`, the rows must touch a frame, and only the extents that touch one are reliable."""
    near = _level_with(rows, frames) if in_frames else range(len(rows))
    seams, odds = _weigh(Seams(rows, graphics, frames), len(rows), near, min_chance)
    breaks = [probability(-each) for each in odds]
    framed = set(_in_frames(rows, frames))
    # A frame's first row may be its title, if it is one phrase and two rows or more follow it.
    titled = ((start, stop) for start, stop in framed if len(rows[start].phrases) == 1 and stop - start > 2)
    ranges = sorted({*_likely(breaks, min_chance), *framed, *((start + 1, stop) for start, stop in titled)})
    if not ranges:
        return []
    sums = feature_matrix(seams, _MEANS).cumsum(axis=0, dtype=float)
    extents = []
    for start, stop in ranges:
        features = _by_odds(odds[start : stop + 1])
        features["chance_by_seams"] = math.log(_chance(breaks, start, stop))  # as a logarithm
        features["fills_frame"] = (start, stop) in framed
        means = ((sums[stop - 1] - sums[start]) / (stop - start - 1)).tolist()
        ends = [seam.get(name, -1) for seam in (seams[start], seams[stop]) for name in _OF_ENDS]
        features.update(zip(_FROM_SEAMS, means + ends, strict=True))
        extents.append(Extent(start, stop, features, (odds[start], odds[stop]), (seams[start], seams[stop])))
    return extents


def _level_with(rows: Sequence[Row], frames: Sequence[Frame]) -> range:
    """The numbers of the rows from the top of the frames in line with them to the foot of those frames."""
    x0, _, x1, _ = lines_of(rows).box
    _, top, _, foot = enclose(frame.box for frame in frames if frame.box[0] <= x1 and x0 <= frame.box[2])
    start = min([number for number, row in enumerate(rows) if top <= middle_of(row)])
    return range(start, max([number for number, row in enumerate(rows) if middle_of(row) <= foot]) + 1)


def _weigh(seams: Seams, count: int, near: range, min_chance: float) -> tuple[list[Features], list[float]]:
    """The features and the odds of the seams above each of `count` rows, and of that under the last.

    No likely extent crosses a seam at which a table surely breaks. So if such a seam is within one row of the
    `near` rows at each end, the seams further away are not measured, and count as breaks too.
    """
    first, stop = max(near.start - 1, 1), min(near.stop + 2, count)
    measured = list(map(seams.features, range(first, stop)))
    odds = [-SURE] * first + SEAM.odds(measured) + [-SURE] * (count + 1 - stop)
    weakest = [min(odds[first : near.start + 1])] if first > 1 else []
    weakest += [min(odds[near.stop : stop])] if stop < count else []
    if any(1 - probability(-each) >= min_chance for each in weakest):
        return _weigh(seams, count, range(count), min_chance)
    nothing: list[Features] = [{}]
    return nothing * first + measured + nothing * (count + 1 - stop), odds


def _by_odds(odds: list[float]) -> dict[str, float]:
    above, *inner, below = odds
    return {
        "seams": len(inner),
        "seam_above": above,
        "seam_below": below,
        "first_seam": inner[0],
        "last_seam": inner[-1],
        "weakest_seam": min(inner),
        "weakest_inner_seam": min(inner[1:-1], default=NO_SEAM),
        "usual_seam": median(inner),
        "margin_of_seams": min(inner) - max(above, below),
    }


def _chance(breaks: list[float], start: int, stop: int) -> float:
    """The chance that a table starts and stops at these seams, and does not break between them.

    Only the weakest inner seam counts, or else a long table would always be unlikely.
    """
    return max(breaks[start] * (1 - max(breaks[start + 1 : stop])) * breaks[stop], probability(-SURE))


def _likely(breaks: list[float], min_chance: float) -> Iterator[tuple[int, int]]:
    """The first row and the end of each likely extent. `breaks` has the chance of one above each row."""
    possible_ends = [seam for seam, chance in enumerate(breaks) if chance > min_chance]
    for first, start in enumerate(possible_ends):
        holds = breaks[start]  # the chance that a table starts here, and has not ended since
        for stop in possible_ends[first + 1 : first + MAX_TRIED]:
            if stop - start > 1 and holds * breaks[stop] > min_chance:
                yield start, stop
            holds = min(holds, breaks[start] * (1 - breaks[stop]))
            if holds < min_chance:
                break


def _in_frames(rows: Sequence[Row], frames: Sequence[Frame]) -> Iterator[tuple[int, int]]:
    for left, top, right, bottom in (frame.box for frame in frames if frame.is_grid or frame.is_captioned):
        start, stop = (bisect(rows, y, key=middle_of) for y in (top, bottom))
        if stop - start > 1 and rows[start].x0 < right and rows[start].x1 > left:
            yield start, stop
