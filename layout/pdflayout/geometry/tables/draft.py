"""A would-be table: printed rows whose phrases know their columns, and the rules between them."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse, pairwise
from typing import NamedTuple

from pdflayout.base.arrays import share
from pdflayout.base.content import Box, Floats
from pdflayout.base.evidence import FEW
from pdflayout.base.limits import MAX_TRIED
from pdflayout.base.measures import FLUSH, OVERHANG, SAME_ROW, STAGGERED
from pdflayout.fitted import Choice
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.model import Phrase, Row, enclose, middle_of, step_between
from pdflayout.geometry.rules import Rules, touching
from pdflayout.geometry.tables.dividers import Divider, column_spans, find_dividers
from pdflayout.geometry.tables.fitting import cut_rows, fit_rows
from pdflayout.geometry.tables.parting import as_cells
from pdflayout.text.leaders import ends_in_leader, is_broken_rule, without_leaders, without_stump
from pdflayout.text.numbers import is_value

RULE_REACH = 1.3  # ems; the top and bottom rules of a table lie within this distance of its text


@dataclass(slots=True)
class Entry:
    """One printed line of one cell. Drafts share their entries, so none is changed in place."""

    text: str
    line: int
    first: int  # column
    last: int
    is_value: bool
    phrase: Phrase
    key: tuple[int, float]  # its line and left edge, which identify it even after it is widened

    @property
    def is_bold(self) -> bool:
        words = self.phrase.words
        return words[0].font.bold and all(word.font.bold for word in words)

    def over(self, first: int, last: int) -> "Entry":
        """The same entry in other columns."""
        return Entry(self.text, self.line, first, last, self.is_value, self.phrase, self.key)

    def followed_by(self, other: "Entry") -> "Entry":
        """One entry with the text of both."""
        text, words = f"{self.text} {other.text}", (*self.phrase.words, *other.phrase.words)
        phrase = self.phrase._replace(x1=other.phrase.x1, words=words)
        return Entry(text, self.line, self.first, other.last, is_value(text), phrase, self.key)

    def is_flush_with(self, other: "Entry") -> bool:
        """Whether the two start at one place, or are figures that end at one place."""
        ours, theirs, slack = self.phrase, other.phrase, FLUSH * self.phrase.size
        are_figures = self.is_value and other.is_value
        return abs(ours.x0 - theirs.x0) < slack or (are_figures and abs(ours.x1 - theirs.x1) < slack)


class Draft(NamedTuple):
    rows: list[Row]
    lines: list[list[Entry]]  # the entries of each row
    steps: list[float]  # how far each row is below the one before it, in ems; 0 for the first
    typed_rules: list[Row]  # rows of dashes, which count among the rules
    dividers: list[Divider]
    columns: list[tuple[float, float]]
    rules: Rules  # with the edges of shading
    ruled: list[set[int]]  # for each line, the columns in which a rule parts it from the line above
    shaded: list[set[int]]  # likewise, by a rule or by the edge of some shading
    parted: list[set[int]]  # `ruled` if rules alone mark the rows, and otherwise `shaded`
    ruled_share: float  # of the lines, those that are parted from the line above
    in_grid: bool  # rules that run both ways enclose it
    choices: list[Choice]  # on its columns


def draft_table(
    rows: Sequence[Row], graphics: Graphics, given: Sequence[float] | None = None
) -> Draft | None:
    """The rows as a table, if they have columns. `given` are dividers to use instead of finding any."""
    x0, top, x1, bottom = box = enclose([row.box for row in rows])
    reach = RULE_REACH * rows[0].size
    around = x0, top - reach, x1, bottom + reach
    vertical, in_grid = walls_among(rows, box, graphics)
    typed = list(filter(is_rule, rows))
    rows = list(filterfalse(is_rule, rows)) if typed else list(rows)
    if not rows:
        return None
    if given is None:
        rows, dividers, choices = _with_dividers(as_cells(rows, vertical), vertical, in_grid)
        if not dividers:
            return None
    else:
        rows, dividers, choices = cut_rows(rows, list(given)), [Divider(x, 0.0, False) for x in given], []
    xs = [divider.x for divider in dividers]
    has_leaders = any(ends_in_leader(row.phrases[0].text) for row in rows)
    lines = [_entries(row, number, xs, has_leaders) for number, row in enumerate(rows)]
    if not all(lines):
        return None  # Signs such as "_ _" and "_ _" were joined into a leader, and a line has no cell left.
    steps = [0, *map(step_between, rows, rows[1:])]
    columns = _extents(lines, [min(x0, x1, *xs), *xs, max(x0, x1, *xs)])
    rules = Rules(touching(graphics.separators, around), vertical)
    ruled = _parted_columns(lines, rows, columns, touching(graphics.rules.horizontal, around))
    shaded = _parted_columns(lines, rows, columns, rules.horizontal) if len(graphics.fills) else ruled
    # Word processors shade each line of a cell apart, so where rules part the rows, shading adds nothing.
    parted = ruled if in_grid and 2 * sum(map(bool, ruled)) > sum(map(bool, shaded)) > 1 else shaded
    marks = ruled, shaded, parted, share(parted)
    return Draft(rows, lines, steps, typed, dividers, columns, rules, *marks, in_grid, choices)


def covered_columns(line: list[Entry]) -> set[int]:
    """The columns that a line's entries cover."""
    return {column for entry in line for column in range(entry.first, entry.last + 1)}


def is_rule(row: Row) -> bool:
    """Whether a row has nothing but leaders, or the dashes of a typed rule."""
    if row.phrases[0].text[0].isalnum():
        return False
    texts = [phrase.text for phrase in row.phrases if without_leaders(phrase.text)]
    return not texts or is_broken_rule(texts)


def walls_among(rows: Sequence[Row], box: Box, graphics: Graphics) -> tuple[Floats, bool]:
    """The upright rules in the box around the rows, and whether any of them is part of a grid."""
    walls = touching(graphics.rules.vertical, box)
    if 0 < len(walls) <= MAX_TRIED:
        walls = walls[
            [wall in graphics.grid_walls or _parts_text(wall, rows) for wall in map(tuple, walls.tolist())]
        ]
    inner = box[0] + rows[0].size / 2, middle_of(rows[0]), box[2] - rows[0].size / 2, middle_of(rows[-1])
    return walls, not graphics.grid_walls.isdisjoint(map(tuple, touching(walls, inner).tolist()))


def _parts_text(wall: Sequence[float], rows: Sequence[Row]) -> bool:
    """Whether an upright rule stands between columns, and not in line with many phrases of other rows.

    A short stroke within a column, such as an arrow in a timetable, fails this.
    """
    x, top, _, bottom = wall
    passed = sum(top < middle_of(row) < bottom for row in rows)
    crossing = sum(phrase.x0 < x < phrase.x1 for row in rows for phrase in row.phrases)
    return crossing <= max(passed, FEW * len(rows))


def _with_dividers(
    rows: Sequence[Row], vertical: Floats, in_grid: bool
) -> tuple[list[Row], list[Divider], list[Choice]]:
    """Find the dividers, cut and join the phrases at them, and find them again if any phrase changed."""
    dividers, choices = find_dividers(rows, vertical, in_grid)
    fitted, cuts = fit_rows(rows, [divider.x for divider in dividers], vertical)
    if fitted != rows:
        dividers, choices = find_dividers(fitted, vertical, in_grid)
    return fitted, dividers, choices + cuts


def _entries(row: Row, line: int, dividers: list[float], has_leaders: bool) -> list[Entry]:
    entries: list[Entry] = []
    for phrase, (first, last) in zip(row.phrases, column_spans(row, dividers), strict=True):
        text = without_leaders(phrase.text)
        text = without_stump(text) if has_leaders else text
        if not text:
            continue
        entry = Entry(text, line, first, last, is_value(text), phrase, (line, phrase.x0))
        if entries and entries[-1].first == first <= entries[-1].last:
            entry = entries.pop().followed_by(entry)
        entries.append(entry)
    return entries


def _extents(lines: list[list[Entry]], borders: list[float]) -> list[tuple[float, float]]:
    """Where the text of each column starts and ends, leaving out entries that span columns."""
    by_column: list[list[Phrase]] = [[] for _ in borders[1:]]
    for line in lines:
        for entry in line:
            if entry.first == entry.last:
                by_column[entry.first].append(entry.phrase)
    return [
        (max(min([p.x0 for p in phrases]), left), min(max([p.x1 for p in phrases]), right))
        if phrases
        else (left, right)
        for phrases, (left, right) in zip(by_column, pairwise(borders), strict=True)
    ]


def _parted_columns(
    lines: list[list[Entry]], rows: Sequence[Row], columns: list[tuple[float, float]], rules: Floats
) -> list[set[int]]:
    """For each line, the columns in which one of the `rules` runs between it and the line above."""
    middles = list(map(middle_of, rows))
    centres = [(x0 + x1) / 2 for x0, x1 in columns]
    parted: list[set[int]] = [set() for _ in middles]
    for x0, y, x1, _ in rules.tolist():
        below = bisect(middles, y)
        if 0 < below < len(middles) and not _is_underline(x0, x1, y, lines, below):
            under = range(bisect(centres, x0), bisect(centres, x1))
            parted[below + _is_beside(under, below, lines, rows)].update(under)
    return parted


def _is_beside(columns: range, line: int, lines: list[list[Entry]], rows: Sequence[Row]) -> bool:
    """Whether a line has nothing in `columns`, and the next has, less than a line lower.

    The first line then holds only cells that span rows, so a rule over `columns` belongs above the second.
    """
    return (
        line + 1 < len(lines)
        and step_between(rows[line], rows[line + 1]) < STAGGERED
        and not any(entry.first in columns for entry in lines[line])
        and any(entry.first in columns for entry in lines[line + 1])
    )


def _is_underline(x0: float, x1: float, y: float, lines: list[list[Entry]], below: int) -> bool:
    """Whether a rule is no wider than a phrase just above it, and so only underlines that phrase."""
    em = lines[below - 1][0].phrase.size
    slack = OVERHANG * em
    return any(
        entry.line == below - 1 or 0 < y - entry.phrase.baseline < SAME_ROW * em
        for line in lines[max(below - 2, 0) : below + 1]
        for entry in line
        if entry.phrase.x0 - slack < x0 and x1 < entry.phrase.x1 + 3 * slack
    )
