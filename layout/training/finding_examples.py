"""Examples for the decisions that find a table's extent."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from random import Random

from pdflayout.base.content import Box
from pdflayout.fitted import Features
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.model import Phrase, Row, TableRegion
from pdflayout.geometry.sheets import sheets_of
from pdflayout.geometry.tables import TableFinder
from pdflayout.geometry.tables.extents import likely_extents
from pdflayout.geometry.tables.finding import Scope, TableCandidate
from pdflayout.geometry.tables.frames import Frame
from pdflayout.geometry.tables.judging import EXACT, MISREAD, NO_TABLE, PART
from pdflayout.geometry.tables.seams import seam_features
from pdflayout.geometry.tables.stretches import stretches
from training.table_pages import TablePage
from training.table_scores import REAL_SHARE, known_share, neighbour_pairs, plain

Answers = list[tuple[Features, int]]

PLAIN_SEAMS = 6  # are learnt from in each stretch of rows, since most are like their neighbours
UNKNOWN = -1  # the number of a table that the labels leave open
OPTIONAL = -2  # and of a block that may be taken for a table or not, but is no part of a labelled one


class _Labels(TableFinder):
    """A finder that knows the answers."""

    def __init__(
        self, page: TablePage, answers: Answers, phrases: Sequence[Phrase], graphics: Graphics
    ) -> None:
        super().__init__(phrases, graphics)
        self.page, self.answers = page, answers
        self.tables = [t for t in page.tables if t.place and page.parts[t.part].graphics is graphics]
        self.table_of = {
            order: number if table.rows else UNKNOWN
            for number, table in enumerate(self.tables)
            for order in (table.place.words if table.place else ())
        }
        # The page may have tables that the labels do not place, so a row of several phrases may be in one.
        self.is_open = page.optional == "*" or any(not table.rows for table in page.tables)


class _SeamLabels(_Labels):
    def propose(self, lanes: list[list[Row]], scope: Scope) -> list[TableCandidate]:
        for lane in lanes:
            for stretch in stretches(lane, scope.frames):
                self._learn(lane[stretch], scope.graphics, scope.frames)
        return []

    def across(self, rows: Sequence[Row], gutter: Box) -> tuple[list[TableRegion], Sequence[Phrase]]:
        """The rows are learnt from in their columns. Here they would count once more for each gutter."""
        return [], []

    def _learn(self, rows: list[Row], graphics: Graphics, frames: Sequence[Frame]) -> None:
        seams, tables = seam_features(rows, graphics, frames), self._tables_of(rows)
        joins = [bool(upper & lower) for upper, lower in pairwise(tables)]
        known = [n for n in range(len(seams)) if _is_known(tables[n] | tables[n + 1])]
        telling = {n for n in known if len(set(joins[max(n - 2, 0) : n + 3])) > 1}
        telling.update(
            n
            for n in known
            if joins[n] != (min(len(rows[n].phrases), len(rows[n + 1].phrases)) > 1) and joins[n]
        )
        telling.update(n for n in known if joins[n] and not 0.75 < seams[n]["step_before"] < 1.3)
        rest = [n for n in known if n not in telling]
        telling.update(Random(len(rows)).sample(rest, min(len(rest), PLAIN_SEAMS + len(rest) // 10)))
        self.answers += [(seams[n], joins[n]) for n in sorted(telling)]

    def _tables_of(self, rows: list[Row]) -> list[set[int]]:
        """The tables of each row. One without letters or digits is in any that goes on around it."""
        tables = []
        for row in rows:
            words = [word for phrase in row.phrases for word in phrase.words if plain(word.text)]
            found = {self.table_of[word.order] for word in words if word.order in self.table_of}
            cells = [phrase.text for phrase in row.phrases]
            if not found and (not words or (len(cells) > 1 and self.is_open)):
                found = {UNKNOWN}
            tables.append(found or ({OPTIONAL} if len(cells) > 1 and self._is_optional([cells]) else set()))
        for n in range(1, len(rows) - 1):
            if tables[n] == {UNKNOWN} and tables[n - 1] & tables[n + 1]:
                tables[n] = tables[n - 1]
        return tables

    def _is_optional(self, grid: list[list[str]]) -> bool:
        return known_share(grid, self.page.optional) >= REAL_SHARE


class _ShortlistLabels(_SeamLabels):
    def _learn(self, rows: list[Row], graphics: Graphics, frames: Sequence[Frame]) -> None:
        """An extent is worth reading if it starts and ends with a table, whatever stands at its sides."""
        tables = [set(), *self._tables_of(rows), set()]
        for start, stop, features, *_ in likely_extents(rows, graphics, frames):
            if _is_known(set().union(*tables[start + 1 : stop + 1])):
                whole = (tables[start + 1] & tables[stop]) - tables[start] - tables[stop + 1] - {OPTIONAL}
                self.answers.append((features, bool(whole)))


class _ExtentLabels(_Labels):
    def choose(self, candidates: list[TableCandidate], min_whole: float) -> list[TableCandidate]:
        """The whole tables, as a perfect finder would choose."""
        whole: dict[int, TableCandidate] = {}
        for candidate in candidates:
            answer, table = self._answer(candidate)
            if answer != UNKNOWN:
                self.answers.append((candidate.features, answer))
            if answer >= MISREAD and all(candidate.words.isdisjoint(other.words) for other in whole.values()):
                whole.setdefault(table, candidate)
        return list(whole.values())

    def _answer(self, candidate: TableCandidate) -> tuple[int, int]:
        grid, words = candidate.table.grid(), words_in(candidate.table)
        pairs = neighbour_pairs(grid)
        for number, table in enumerate(self.tables):
            if table.place and not words.isdisjoint(table.place.words):
                if pairs == neighbour_pairs(table.grid):
                    return EXACT, number
                if table.rows and words == table.place.words:
                    return MISREAD, number
        counts = Counter(self.table_of.get(order) for order in words)
        has_unknown_row = self.is_open and any(
            len(row.phrases) > 1
            and self.table_of.keys().isdisjoint(w.order for p in row.phrases for w in p.words)
            for row in candidate.table.rows
        )
        if counts[UNKNOWN] or has_unknown_row:
            return UNKNOWN, 0
        if known_share(grid, self.page.optional) >= REAL_SHARE:
            return UNKNOWN if counts[None] == len(words) else PART, 0
        return NO_TABLE if 2 * counts[None] >= len(words) else PART, 0


def _is_known(tables: set[int]) -> bool:
    """Whether the labels say if rows of these tables belong together."""
    return UNKNOWN not in tables and max(tables, default=0) != OPTIONAL


def words_in(table: TableRegion) -> frozenset[int]:
    """Those that have a letter or a digit, by their order."""
    return frozenset(
        word.order for row in table.rows for p in row.phrases for word in p.words if plain(word.text)
    )


def _answers(labels: type[_Labels], page: TablePage) -> Answers:
    answers: Answers = []
    sheets_of(page.parts, finder_for=partial(labels, page, answers))
    return answers


seams, shortlists, extents = (
    partial(_answers, each) for each in (_SeamLabels, _ShortlistLabels, _ExtentLabels)
)
