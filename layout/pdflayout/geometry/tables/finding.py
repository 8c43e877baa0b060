"""Find a sheet's tables: propose extents, read each as a table, and keep the best that do not overlap."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, permutations
from typing import NamedTuple

import numpy as np

from pdflayout.base.content import Box, Floats
from pdflayout.fitted import Choice, Features, probability
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.phrases import phrase_of
from pdflayout.geometry.lines.rows import find_rows, lines_of
from pdflayout.geometry.model import Phrase, Row, TableRegion, enclose, has_centre_in, middle_of
from pdflayout.geometry.rules import Rules
from pdflayout.geometry.tables.cells import finish_table
from pdflayout.geometry.tables.draft import Draft, draft_table
from pdflayout.geometry.tables.extents import QUICK, THOROUGH, Extent, Search, propose_extents
from pdflayout.geometry.tables.frames import Frame, find_frames
from pdflayout.geometry.tables.halves import halves_of
from pdflayout.geometry.tables.judging import EXACT, EXTENT, MISREAD, NO_TABLE, PART, table_features
from pdflayout.geometry.tables.lanes import find_lanes
from pdflayout.geometry.tables.neighbours import TableSurroundings
from pdflayout.geometry.tables.parting import part_cells, part_rows
from pdflayout.geometry.tables.seams import SEAM
from pdflayout.geometry.tables.stretches import stretches
from pdflayout.geometry.tables.typed_grids import typed_grids
from pdflayout.text.markers import CHOSEN_MARKS

# A table is "whole" if it has the right extent, even if some cell is misread. A framed table that is less
# likely than this to be whole is left until the columns of text are known. Cross-validation chose the value.
MIN_WHOLE_IN_FRAME = 0.12
# A table needs this chance of being whole to overrule a gutter between columns of text.
LIKELY_WHOLE = 0.5
# A candidate whose chance of being no table is below this is almost surely the text of a table.
MAX_NO_TABLE = 0.1
MAX_HALVES = 24  # the most lanes that are added by splitting tables side by side; a split adds two
# A grid is inside another if it is more than this many points from all its sides, so none is inside itself.
INNER_MARGIN = 1.0
# A rule belongs to a table if it lies in the table's box, grown by these ems (left, top, right, bottom).
RULE_REACH = (-2, -1, 2, 1)

WordKey = tuple[int, float]  # a word's place in the draw order, and its left edge


class TableCandidate(NamedTuple):
    table: TableRegion
    words: frozenset[WordKey]
    features: Features
    chance: Sequence[float] = ()  # of NO_TABLE, PART, MISREAD and EXACT; empty until it has been judged

    @property
    def whole(self) -> float:
        """The chance that it has the right extent."""
        return self.chance[MISREAD] + self.chance[EXACT]


class Scope(NamedTuple):
    """Where tables are sought."""

    graphics: Graphics
    frames: Sequence[Frame]
    in_frames: bool = False  # This is the first pass, which runs before the columns of text are known.
    targets: Sequence[Box] = ()  # If there are any, a table must touch one.

    def allows(self, rows: Sequence[Row]) -> bool:
        """Whether the rows overlap one of the targets, or there are no targets."""
        if not self.targets:
            return True
        x0, _, x1, _ = lines_of(rows).box
        y0, y1 = middle_of(rows[0]), middle_of(rows[-1])
        return any(
            left <= x1 and x0 <= right and top <= y1 and y0 <= foot for left, top, right, foot in self.targets
        )


class _Reading:
    """Some rows read as a table. It is kept, since a later search of the sheet may propose the same rows."""

    def __init__(self, rows: list[Row], graphics: Graphics) -> None:
        self.rows, self.graphics = rows, graphics
        draft = draft_table([part_cells(row) if len(row.phrases) == 1 else row for row in rows], graphics)
        self.draft = draft if draft and len(draft.rows) > 1 else None
        self.halves = halves_of(self.draft) if self.draft else []
        self._finished: tuple[TableRegion, dict[str, float]] | None = None

    def finish(self, draft: Draft) -> tuple[TableRegion, dict[str, float]]:
        """The table that its draft makes, and those features that do not depend on its surroundings."""
        if not self._finished:
            table = finish_table(draft)
            self._finished = table, table_features(draft, table, self.graphics)
        return self._finished


class TableFinder:
    """Finds the tables of one sheet.

    Call `in_frames` first, so that a framed table's columns cannot pass for columns of text. Then call
    `across` for each gutter and `in_column` for each column of text.
    """

    def __init__(self, phrases: Sequence[Phrase], graphics: Graphics) -> None:
        self.graphics = graphics
        self._typed_grids = [
            TableCandidate(table, _words_of(table.rows), {}) for table in typed_grids(phrases, graphics)
        ]
        self._loose = _left_over(phrases, self._typed_grids)  # `in_frames` takes out those of its tables.
        self.frames = find_frames(self._loose, graphics)
        self._surroundings: TableSurroundings | None = None
        self._readings: dict[frozenset[WordKey], _Reading] = {}

    def in_frames(self) -> tuple[list[TableRegion], Sequence[Phrase]]:
        """The tables that rules or a caption mark out, and the phrases that are in none of them."""
        tables = [candidate.table for candidate in self._typed_grids]
        graphics = self.graphics
        for frames in _inner_then_outer(self.frames):
            if frames and self._loose:
                graphics = _without_rules_of(tables, graphics)
                lanes = [part_rows(find_rows(lane)) for lane in find_lanes(self._loose, frames, graphics.em)]
                scope = Scope(graphics, frames, in_frames=True, targets=[frame.box for frame in frames])
                chosen = self.choose(self.propose(lanes, scope), MIN_WHOLE_IN_FRAME)
                tables += [candidate.table for candidate in chosen]
                self._loose, self._surroundings = _left_over(self._loose, chosen), None
        return tables, self._loose

    def in_column(self, rows: Sequence[Row]) -> tuple[list[TableRegion], Sequence[Phrase]]:
        """The tables of one column of text, and its other phrases. If it has no table, both are empty."""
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
        """The likely tables that cross a gutter, and the other phrases. With no table, both are empty."""
        if all(len(row.phrases) == 1 for row in rows):
            return [], []
        candidates = self.propose([part_rows(rows)], Scope(self.graphics, self.frames, targets=[gutter]))
        chosen = self.choose(candidates, LIKELY_WHOLE)
        return [each.table for each in chosen], _left_over(_phrases_of(rows), chosen) if chosen else []

    def propose(self, lanes: list[list[Row]], scope: Scope) -> list[TableCandidate]:
        """The candidates of a quick search, or of a thorough one if that finds only parts of some table."""
        candidates = self._read(lanes, scope, QUICK)
        return self._read(lanes, scope, THOROUGH) if _lack_whole_table(candidates) else candidates

    def _read(self, lanes: list[list[Row]], scope: Scope, search: Search) -> list[TableCandidate]:
        """Build and judge a table for each distinct extent of the lanes.

        An extent that is two tables side by side is dropped, and its halves join the queue as new lanes.
        """
        candidates, seen = [], set()
        queue: list[tuple[list[Row], list[Row]]] = [(lane, []) for lane in lanes]  # each with its other half
        for lane, other_half in queue:
            for rows, extent in _extents(lane, scope, search):
                key = frozenset([(phrase.order, phrase.x0) for phrase in _phrases_of(rows)])
                if key in seen:
                    continue
                seen.add(key)
                reading = self._readings.get(key)
                if not (reading and reading.graphics is scope.graphics and reading.rows == rows):
                    reading = self._readings[key] = _Reading(rows, scope.graphics)
                if reading.halves and len(queue) < len(lanes) + MAX_HALVES:
                    queue += permutations(reading.halves, 2)
                elif reading.draft:
                    table, inside = reading.finish(reading.draft)
                    around = self._surroundings_of(other_half).features(reading.draft, table.box)
                    features = inside | around | extent.features | {"in_frame": scope.in_frames}
                    table = replace(table, choices=(*_end_choices(extent), *table.choices))
                    candidates.append(TableCandidate(table, _words_of(rows), features))
        return _judged(candidates)

    def choose(self, candidates: list[TableCandidate], min_whole: float) -> list[TableCandidate]:
        """Take the candidates in falling order of their chance of being whole.

        One is kept if that chance exceeds both `min_whole` and its chance of being no table, and if it shares
        no word with one that is kept already. They are returned from the top of the page down.
        """
        chosen: list[TableCandidate] = []
        taken: set[WordKey] = set()
        for candidate in sorted(candidates, key=lambda candidate: -candidate.whole):
            words = candidate.words
            if candidate.whole > max(candidate.chance[NO_TABLE], min_whole) and taken.isdisjoint(words):
                taken |= words
                rivals = [other.whole for other in candidates if other.words != words and other.words & words]
                chosen.append(_with_choices(candidate, max(rivals, default=0)))
        return sorted(chosen, key=_top)

    def _surroundings_of(self, other_half: list[Row]) -> TableSurroundings:
        """The text and frames around a candidate.

        If it is one of two tables side by side, the other's text is left out, or else the candidate would
        look like a piece of a wider table.
        """
        if other_half:
            box = enclose(row.box for row in other_half)
            others = [phrase for phrase in self._loose if not has_centre_in(phrase.box, box)]
            return TableSurroundings(others, self.frames, self.graphics)
        self._surroundings = self._surroundings or TableSurroundings(self._loose, self.frames, self.graphics)
        return self._surroundings


def _judged(candidates: list[TableCandidate]) -> list[TableCandidate]:
    """The candidates with their chances. A grid of check marks is certain to be a table."""
    if not candidates:
        return []
    chances = EXTENT.probabilities([candidate.features for candidate in candidates])
    for at, candidate in enumerate(candidates):
        if _is_ticked_grid(candidate.table, candidate.features):
            chances[at, NO_TABLE] = 0
            chances[at] /= chances[at].sum()
    return [each._replace(chance=chance) for each, chance in zip(candidates, chances.tolist(), strict=True)]


def _is_ticked_grid(table: TableRegion, features: Features) -> bool:
    """Whether the extent fills a grid and has only ticks outside its header and its first column.

    Such a grid always counts as a table, since in plain text a tick under "No" would read as a yes.
    """
    if not (features["fills_frame"] and features["in_grid"] and features["ruled_dividers"] == 1):
        return False
    header = max(table.header_rows, 1)
    answers = {" ".join(cell.lines) for cell in table.cells if cell.column and cell.row >= header}
    return bool(answers) and answers.issubset(CHOSEN_MARKS)


def _lack_whole_table(candidates: list[TableCandidate]) -> bool:
    """Whether some candidate is almost surely a table's text, yet overlaps none that is likely whole."""
    found = frozenset().union(*(each.words for each in candidates if each.whole >= LIKELY_WHOLE))
    return any(each.chance[NO_TABLE] < MAX_NO_TABLE and found.isdisjoint(each.words) for each in candidates)


def _with_choices(candidate: TableCandidate, rival: float) -> TableCandidate:
    """The candidate with the choices that make it a table. `rival` is the best chance of one overlapping it.

    Only one of the two can be whole, so chances that add up to more than 1 are scaled down: 0.9 against 0.6
    becomes 0.6.
    """
    table, _, features, chance = candidate
    total = max(candidate.whole + rival, 1)
    choices = (
        Choice("every cell is right", chance[EXACT] / total, EXTENT, features, EXACT),
        Choice("it is a table", 1 - chance[NO_TABLE], EXTENT, features, NO_TABLE, denies=True),
        Choice("it is all of one table", candidate.whole / total, EXTENT, features, PART, denies=True),
    )
    return candidate._replace(table=replace(table, choices=choices + table.choices))


def _top(candidate: TableCandidate) -> float:
    return candidate.table.box[1]


def _leftover_lanes(candidates: list[TableCandidate], chosen: list[TableCandidate]) -> list[list[Row]]:
    """The rows of losing candidates that lie above or below the chosen tables, as lanes for another search.

    For example, if an invoice's totals win against "items and totals", the items are searched again.
    """
    tops = [_top(candidate) for candidate in chosen]
    rivals = [c for c in candidates if any(c.words & other.words for other in chosen)]
    rows = {row.baseline: row for rival in rivals for row in rival.table.rows}
    free = [rows[y] for y in sorted(rows) if not any(c.table.box[1] < y < c.table.box[3] for c in chosen)]
    lanes = (list(some) for _, some in groupby(free, lambda row: bisect(tops, row.baseline)))
    return [lane for lane in lanes if sum(len(row.phrases) > 1 for row in lane) > 1]


def _extents(lane: list[Row], scope: Scope, search: Search) -> Iterator[tuple[list[Row], Extent]]:
    for rows in filter(scope.allows, (lane[stretch] for stretch in stretches(lane, scope.frames))):
        for extent in propose_extents(rows, scope.graphics, scope.frames, search, scope.in_frames):
            if scope.allows(rows[extent.start : extent.stop]):
                yield rows[extent.start : extent.stop], extent


def _end_choices(extent: Extent) -> Iterator[Choice]:
    """For each end of the extent that has a row beyond it, the choice to leave that row out."""
    for side, odds, seam in zip(("above", "under"), extent.end_odds, extent.end_seams, strict=True):
        if seam:
            yield Choice(f"the line {side} it is no part of it", probability(-odds), SEAM, seam, 0)


def _phrases_of(rows: Sequence[Row]) -> list[Phrase]:
    return [phrase for row in rows for phrase in row.phrases]


def _words_of(rows: Sequence[Row]) -> frozenset[WordKey]:
    return frozenset([(word.order, word.x0) for phrase in _phrases_of(rows) for word in phrase.words])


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
    """The frames in two lists, of which the second has the grids that contain another grid.

    Such a grid is a page's border or has a table in one of its cells, so it is searched last.
    """
    grids = [frame.box for frame in frames if frame.is_grid]
    lists: tuple[list[Frame], list[Frame]] = [], []
    for frame in frames:
        left, top, right, foot = frame.box
        margins = (min(x0 - left, y0 - top, right - x1, foot - y1) for x0, y0, x1, y1 in grids)
        lists[frame.is_grid and any(margin > INNER_MARGIN for margin in margins)].append(frame)
    return lists


def _without_rules_of(tables: list[TableRegion], graphics: Graphics) -> Graphics:
    """The graphics without the rules of these tables, which must not count for a table around them."""
    if not tables:
        return graphics
    boxes = np.array([table.box for table in tables]) + np.array(RULE_REACH) * graphics.em

    def outside(rules: Floats) -> Floats:
        for box in boxes:
            rules = rules[((rules[:, :2] < box[:2]) | (rules[:, 2:] > box[2:])).any(axis=1)]
        return rules

    rules = Rules(*map(outside, graphics.rules))
    return graphics._replace(rules=rules, separators=outside(graphics.separators))
