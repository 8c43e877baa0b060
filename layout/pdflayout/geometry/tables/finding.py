"""Find a sheet's tables: propose extents, read each as a table, and keep the best that do not overlap."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, permutations
from typing import NamedTuple

import numpy as np

from pdflayout.base.content import Box, Floats, Mask
from pdflayout.fitted import Choice, Features, probability
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.phrases import phrase_of
from pdflayout.geometry.lines.rows import find_rows
from pdflayout.geometry.model import Phrase, Row, TableRegion, enclose, has_centre_in, middle_of
from pdflayout.geometry.rules import Rules
from pdflayout.geometry.tables.cells import finish_table
from pdflayout.geometry.tables.draft import draft_table
from pdflayout.geometry.tables.extents import QUICK, THOROUGH, Extent, Search, propose_extents
from pdflayout.geometry.tables.frames import Frame, find_frames
from pdflayout.geometry.tables.halves import halves_of
from pdflayout.geometry.tables.judging import (
    EXACT,
    EXTENT,
    MISREAD,
    NO_TABLE,
    PART,
    is_ticked_grid,
    table_features,
)
from pdflayout.geometry.tables.lanes import find_lanes
from pdflayout.geometry.tables.neighbours import TableSurroundings
from pdflayout.geometry.tables.parting import part_cells, part_rows
from pdflayout.geometry.tables.seams import SEAM
from pdflayout.geometry.tables.stretches import stretches
from pdflayout.geometry.tables.typed_grids import typed_grids

# A table is "whole" if it has the right extent, even if some cell is misread. A framed table that is less
# likely than this to be whole is left until the columns of text are known. Cross-validation chose the value.
MIN_WHOLE_IN_FRAME = 0.12
# A table needs this chance of being whole to overrule a gutter between columns of text.
LIKELY_WHOLE = 0.5
# More extents are read if a candidate has under this chance of being no table, and none that overlaps it is
# likely to be whole.
MAX_NO_TABLE = 0.1
MAX_HALVES = 24  # lanes that are added for tables side by side
INNER_MARGIN = 1.0  # points by which a grid lies inside another, so that it is not inside itself
RULE_REACH = (-2, -1, 2, 1)  # ems beyond a table's text (left, top, right, foot) in which rules are its

WordKey = tuple[int, float]  # a word's place in the draw order, and its left edge


class TableCandidate(NamedTuple):
    table: TableRegion
    words: frozenset[WordKey]
    features: Features
    chance: Sequence[float] = ()  # of each class; none for a table that is found by rule


class Scope(NamedTuple):
    """Where tables are sought."""

    graphics: Graphics
    frames: Sequence[Frame]
    in_frames: bool = False  # The columns of text are not known yet.
    targets: Sequence[Box] = ()  # If there are any, a table must touch one.

    def allows(self, rows: Sequence[Row]) -> bool:
        if not self.targets:
            return True
        x0, x1 = min(row.x0 for row in rows), max(row.x1 for row in rows)
        y0, y1 = middle_of(rows[0]), middle_of(rows[-1])
        return any(
            left <= x1 and x0 <= right and top <= y1 and y0 <= foot for left, top, right, foot in self.targets
        )


class TableFinder:
    """Tables in frames are taken first, before their columns can pass for columns of text."""

    def __init__(self, phrases: Sequence[Phrase], graphics: Graphics) -> None:
        self.graphics = graphics
        self._typed = [
            TableCandidate(table, _words_of(table.rows), {}) for table in typed_grids(phrases, graphics)
        ]
        self._loose = _left_over(phrases, self._typed)  # those that are in no framed table
        self.frames = find_frames(self._loose, graphics)
        self._neighbours: TableSurroundings | None = None

    def in_frames(self) -> tuple[list[TableRegion], Sequence[Phrase]]:
        """The tables, and the phrases that are in none of them."""
        tables = [candidate.table for candidate in self._typed]
        graphics = self.graphics
        for frames in _inner_then_outer(self.frames):
            if frames and self._loose:
                graphics = _without_rules_of(tables, graphics)
                lanes = [part_rows(find_rows(lane)) for lane in find_lanes(self._loose, frames, graphics.em)]
                scope = Scope(graphics, frames, in_frames=True, targets=[frame.box for frame in frames])
                chosen = self.choose(self.propose(lanes, scope), MIN_WHOLE_IN_FRAME)
                tables += [candidate.table for candidate in chosen]
                self._loose, self._neighbours = _left_over(self._loose, chosen), None
        return tables, self._loose

    def in_column(self, rows: Sequence[Row]) -> tuple[list[TableRegion], Sequence[Phrase]]:
        """The tables of one column of text, and its other phrases. Without a table, both are empty."""
        if all(len(row.phrases) == 1 for row in rows):
            return [], []
        scope = Scope(self.graphics, self.frames)
        candidates = self.propose([part_rows(rows)], scope)
        chosen = self.choose(candidates, 0)
        if not chosen:
            return [], []
        loose = _left_over(_phrases_of(rows), chosen)
        if lanes := _leftover_lanes(candidates, chosen):
            more = self.choose(self.propose(lanes, scope), 0)
            chosen, loose = sorted(chosen + more, key=_top), _left_over(loose, more)
        return [candidate.table for candidate in chosen], loose

    def across(self, rows: Sequence[Row], gutter: Box) -> tuple[list[TableRegion], Sequence[Phrase]]:
        """The tables that a seeming gutter between columns of text runs through, and the other phrases."""
        if all(len(row.phrases) == 1 for row in rows):
            return [], []
        candidates = self.propose([part_rows(rows)], Scope(self.graphics, self.frames, targets=[gutter]))
        chosen = self.choose(candidates, LIKELY_WHOLE)
        return [candidate.table for candidate in chosen], _left_over(_phrases_of(rows), chosen)

    def propose(self, lanes: list[list[Row]], scope: Scope) -> list[TableCandidate]:
        """The likely extents of the lanes as tables, and less likely ones too if no likely one is whole."""
        candidates = self._read(lanes, scope, QUICK)
        if _lack_whole_table(candidates):
            return self._read(lanes, scope, THOROUGH)
        return candidates

    def _read(self, lanes: list[list[Row]], scope: Scope, search: Search) -> list[TableCandidate]:
        """Each extent of the lanes, read once. One that is two tables side by side gives two more lanes."""
        candidates, seen = [], set()
        queue: list[tuple[list[Row], list[Row]]] = [(lane, []) for lane in lanes]  # each with its other half
        for lane, other_half in queue:
            for rows, extent in _extents(lane, scope, search):
                key = frozenset((phrase.order, phrase.x0) for row in rows for phrase in row.phrases)
                if key in seen:
                    continue
                seen.add(key)
                parted = [part_cells(row) if len(row.phrases) == 1 else row for row in rows]
                draft = draft_table(parted, scope.graphics)
                if draft is None or len(draft.rows) < 2:
                    continue
                if len(queue) < len(lanes) + MAX_HALVES and (halves := halves_of(draft)):
                    queue += permutations(halves, 2)
                    continue
                around = self._around(other_half)
                table = finish_table(draft)
                features = table_features(draft, table, scope.graphics) | around.features(draft, table.box)
                features |= extent.features | {"in_frame": scope.in_frames}
                table = replace(table, choices=(*_end_choices(extent), *table.choices))
                candidates.append(TableCandidate(table, _words_of(rows), features))
        return _judged(candidates)

    def choose(self, candidates: list[TableCandidate], min_whole: float) -> list[TableCandidate]:
        """The likeliest whole tables. A candidate that shares a word with a chosen one is skipped."""
        ranked = sorted(candidates, key=lambda candidate: -_whole(candidate.chance))
        chosen: list[TableCandidate] = []
        taken: set[WordKey] = set()
        for table, words, features, chance in ranked:
            if _whole(chance) > max(chance[NO_TABLE], min_whole) and taken.isdisjoint(words):
                taken |= words
                rivals = (other.chance for other in ranked if other.words != words and other.words & words)
                choices = _verdicts(chance, max(map(_whole, rivals), default=0), features) + table.choices
                chosen.append(TableCandidate(replace(table, choices=choices), words, features, chance))
        return sorted(chosen, key=_top)

    def _around(self, other_half: list[Row]) -> TableSurroundings:
        """What stands beside a half is known to be another table, and says nothing against it."""
        if other_half:
            box = enclose(row.box for row in other_half)
            others = [phrase for phrase in self._loose if not has_centre_in(phrase.box, box)]
            return TableSurroundings(others, self.frames, self.graphics)
        self._neighbours = self._neighbours or TableSurroundings(self._loose, self.frames, self.graphics)
        return self._neighbours


def _judged(candidates: list[TableCandidate]) -> list[TableCandidate]:
    """Each with the probability of each class. A grid of ticks is certain to be a table."""
    if not candidates:
        return []
    chances = EXTENT.probabilities([candidate.features for candidate in candidates])
    for at, candidate in enumerate(candidates):
        if is_ticked_grid(candidate.table, candidate.features):
            chances[at, NO_TABLE] = 0
            chances[at] /= chances[at].sum()
    return [each._replace(chance=chance) for each, chance in zip(candidates, chances.tolist(), strict=True)]


def _lack_whole_table(candidates: list[TableCandidate]) -> bool:
    """Whether some candidate is surely a part of a table, and no candidate is likely to be all of that."""
    found = frozenset().union(*(each.words for each in candidates if _whole(each.chance) >= LIKELY_WHOLE))
    return any(each.chance[NO_TABLE] < MAX_NO_TABLE and found.isdisjoint(each.words) for each in candidates)


def _whole(chance: Sequence[float]) -> float:
    return chance[MISREAD] + chance[EXACT]


def _verdicts(chance: Sequence[float], rival: float, features: Features) -> tuple[Choice, ...]:
    """Of two extents that overlap only one can be whole, so a likely `rival` takes a share of the chance."""
    total = max(_whole(chance) + rival, 1)
    return (
        Choice("every cell is right", chance[EXACT] / total, EXTENT, features, EXACT),
        Choice("it is a table", 1 - chance[NO_TABLE], EXTENT, features, NO_TABLE, denies=True),
        Choice("it is all of one table", _whole(chance) / total, EXTENT, features, PART, denies=True),
    )


def _top(candidate: TableCandidate) -> float:
    return candidate.table.box[1]


def _leftover_lanes(candidates: list[TableCandidate], chosen: list[TableCandidate]) -> list[list[Row]]:
    """The rows of beaten candidates that lie outside the chosen tables, which get a second try.

    If an invoice's totals beat the extent of both its items and its totals, the items are such rows.
    """
    tops = [_top(candidate) for candidate in chosen]
    rivals = [c for c in candidates if any(c.words & other.words and c is not other for other in chosen)]
    rows = {row.baseline: row for rival in rivals for row in rival.table.rows}
    free = [rows[y] for y in sorted(rows) if not any(c.table.box[1] < y < c.table.box[3] for c in chosen)]
    lanes = (list(some) for _, some in groupby(free, lambda row: bisect(tops, row.baseline)))
    return [lane for lane in lanes if sum(len(row.phrases) > 1 for row in lane) > 1]


def _extents(lane: list[Row], scope: Scope, search: Search) -> Iterator[tuple[list[Row], Extent]]:
    for rows in filter(scope.allows, (lane[stretch] for stretch in stretches(lane, scope.frames))):
        for extent in propose_extents(rows, scope.graphics, scope.frames, search):
            if scope.allows(rows[extent.start : extent.stop]):
                yield rows[extent.start : extent.stop], extent


def _end_choices(extent: Extent) -> Iterator[Choice]:
    for side, odds, seam in zip(("above", "under"), extent.end_odds, extent.end_seams, strict=True):
        if seam:
            yield Choice(f"the line {side} it is no part of it", probability(-odds), SEAM, seam, 0)


def _phrases_of(rows: Sequence[Row]) -> list[Phrase]:
    return [phrase for row in rows for phrase in row.phrases]


def _words_of(rows: Sequence[Row]) -> frozenset[WordKey]:
    return frozenset((word.order, word.x0) for row in rows for phrase in row.phrases for word in phrase.words)


def _left_over(phrases: Sequence[Phrase], chosen: Sequence[TableCandidate]) -> Sequence[Phrase]:
    """The phrases without the words that the tables have taken."""
    if not chosen:
        return phrases
    taken = frozenset().union(*(candidate.words for candidate in chosen))
    _, top, _, bottom = enclose(candidate.table.box for candidate in chosen)
    left = []
    for phrase in phrases:
        if not top - phrase.size < phrase.baseline < bottom + phrase.size:
            left.append(phrase)
        elif words := [word for word in phrase.words if (word.order, word.x0) not in taken]:
            left.append(phrase if len(words) == len(phrase.words) else phrase_of(words))
    return left


def _inner_then_outer(frames: Sequence[Frame]) -> tuple[list[Frame], list[Frame]]:
    """A grid around another is a page's border, or has a table in a cell. The inner one is read first."""
    grids = np.reshape([frame.box for frame in frames if frame.is_grid], (-1, 4))
    outer = [frame.is_grid and bool(_within(grids, frame.box, strictly=True).any()) for frame in frames]
    pairs = list(zip(frames, outer, strict=True))
    return [frame for frame, is_outer in pairs if not is_outer], [
        frame for frame, is_outer in pairs if is_outer
    ]


def _within(boxes: Floats, box: Box, strictly: bool = False) -> Mask:
    margins = np.hstack([boxes[:, :2] - box[:2], box[2:] - boxes[:, 2:]]).min(axis=1)
    within: Mask = margins > INNER_MARGIN if strictly else margins >= 0
    return within


def _without_rules_of(tables: list[TableRegion], graphics: Graphics) -> Graphics:
    """The graphics less the rules of tables that are found, which say nothing of a table around them."""
    if not tables:
        return graphics
    boxes = np.array([table.box for table in tables]) + np.array(RULE_REACH) * graphics.em

    def outside(rules: Floats) -> Floats:
        for box in boxes.tolist():
            rules = rules[~_within(rules, box)]
        return rules

    rules = Rules(*map(outside, graphics.rules))
    return graphics._replace(rules=rules, separators=outside(graphics.separators))
