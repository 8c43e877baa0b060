"""Read the tables of a typewritten report, whose rules are typed too.

    +--------+-------+
    | Grain  | Sacks |        The bars and the dashes become rules, and the rest is read as any ruled table.
    +--------+-------+        The table's printed rows keep these characters.
    | Barley | 1,200 |

Code and diagrams have bars too, and would lose them if read as tables. So the bars must stand in columns, and
the grid needs a rule with crossings or a column of figures. The page must also be mostly in a fixed-pitch
font, since a typed grid among ordinary text is a program's output.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, pairwise
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import share
from pdflayout.base.content import Box, Floats
from pdflayout.base.evidence import BEYOND_CHANCE, MOST, MOSTLY
from pdflayout.base.measures import WRAP_STEP
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.phrases import FIXED_SPACE, phrase_of
from pdflayout.geometry.lines.rows import find_rows, lines_of, row_of
from pdflayout.geometry.model import Phrase, Row, TableRegion, WordBox, middle_of, step_between
from pdflayout.geometry.rules import Rules
from pdflayout.geometry.tables.cells import finish_table
from pdflayout.geometry.tables.draft import draft_table
from pdflayout.text.numbers import is_value
from pdflayout.text.patterns import pattern
from pdflayout.text.widths import display_width

_BAR = pattern("[|¦│┃║]")
_RULE = pattern(r"(?=.*[-=─━═]{3})[-=+:|─-╿]+")
_CROSSING = pattern(r"[-=─━═][+┌-╋╒-╬][-=─━═]")
_DRAWING = pattern(r"--[+>]|[+<]--|[─-╿]")  # an arrow or a corner


class _BarredRow(NamedTuple):
    """A row that is not a typed rule, with its bars."""

    row: Row
    bars: dict[int, float]  # each bar's x, by its place: how many characters it is from the grid's left edge


def typed_grids(phrases: Sequence[Phrase], graphics: Graphics) -> list[TableRegion]:
    typed = [phrase for phrase in phrases if phrase.pitch]
    if not any(_BAR.search(phrase.text) for phrase in typed) or _length(typed) <= MOSTLY * _length(phrases):
        return []
    tables = (_read(rows, graphics) for rows in _runs(find_rows(typed)) if len(rows) >= BEYOND_CHANCE)
    return [table for table in tables if table]


def _length(phrases: Sequence[Phrase]) -> int:
    return sum(len(phrase.text) for phrase in phrases)


def _is_rule(row: Row) -> bool:
    return len(row.phrases) == 1 and _RULE.fullmatch(row.phrases[0].text) is not None


def _runs(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """The runs of rows that each have a bar or are a rule. A run ends at an empty line or a doubled rule."""
    run: list[Row] = []
    for row in rows:
        belongs = _is_rule(row) or any(_BAR.search(phrase.text) for phrase in row.phrases)
        is_another = run and (step_between(run[-1], row) > WRAP_STEP or (_is_rule(row) and _is_rule(run[-1])))
        if is_another or not belongs:
            yield run
            run = []
        if belongs:
            run.append(row)
    yield run


def _read(printed: list[Row], graphics: Graphics) -> TableRegion | None:
    box = lines_of(printed).box
    lines = [_BarredRow(row, _bars(row, box[0])) for row in printed if not _is_rule(row)]
    if not (places := _usual_places(lines)):
        return None
    rows = [row_of(cells) for line in lines if (cells := _cells(line, places))]
    typed_rules = list(filter(_is_rule, printed))
    if len(rows) < 2 or not _is_table(rows, typed_rules, box):
        return None
    level, walls = _level_rules(typed_rules, rows, box), list(_walls(lines, places))
    rules = Rules(level, np.array(walls))
    draft = draft_table(rows, graphics._replace(rules=rules, separators=level, grid_walls=frozenset(walls)))
    if draft is None or len(draft.rows) < 2:
        return None
    return replace(finish_table(draft), rows=tuple(printed), box=box, is_typed=True)


def _bars(row: Row, left: float) -> dict[int, float]:
    words = (word for phrase in row.phrases for word in phrase.words)
    return {int((x - left) / row.phrases[0].pitch): x for word in words for _, x in _bars_in(word)}


def _bars_in(word: WordBox) -> list[tuple[int, float]]:
    """The index of each bar in a word's text, and its middle on the page."""
    return [(bar.start(), _start_of(word, bar.start()) + word.pitch / 2) for bar in _BAR.finditer(word.text)]


def _start_of(word: WordBox, character: int) -> float:
    return word.x0 + word.pitch * display_width(word.text[:character])


def _usual_places(lines: list[_BarredRow]) -> set[int]:
    """The places where over half the lines have a bar, if most lines have them all."""
    counts = Counter(place for line in lines for place in line.bars)
    places = {place for place, count in counts.items() if count > max(len(lines) / 2, 1)}
    # A header that spans columns lacks some of the bars.
    return places if share([places <= line.bars.keys() for line in lines]) >= MOSTLY else set()


def _cells(line: _BarredRow, places: set[int]) -> list[Phrase]:
    """A line's phrases, cut at its bars in `places` and at wide gaps. Any other bar stays in its cell."""
    bars = sorted(x for place, x in line.bars.items() if place in places)
    cells: list[list[WordBox]] = []
    words = (word for phrase in line.row.phrases for word in phrase.words)
    for word in chain.from_iterable(_pieces(whole, bars) for whole in words):
        end = cells[-1][-1].x1 if cells else None
        if end is None or word.x0 - end > FIXED_SPACE * word.pitch or any(end < x < word.x0 for x in bars):
            cells.append([])
        cells[-1].append(word)
    return list(map(phrase_of, cells))


def _pieces(word: WordBox, bars: list[float]) -> Iterator[WordBox]:
    """What is left of a word such as "|Oats|98|" without those of its bars whose middles are in `bars`."""
    cuts = [at for at, x in _bars_in(word) if x in bars]
    for before, stop in pairwise([-1, *cuts, len(word.text)]):
        if text := word.text[before + 1 : stop]:
            x0, x1 = _start_of(word, before + 1), _start_of(word, stop)
            yield word._replace(text=text, x0=x0, x1=x1, order=word.order + before + 1) if cuts else word


def _is_table(rows: list[Row], rules: list[Row], box: Box) -> bool:
    if any(_DRAWING.search(phrase.text) for row in rows for phrase in row.phrases):
        return False
    if any(rule.x1 - rule.x0 < MOST * (box[2] - box[0]) for rule in rules):
        return False  # Something stands beside it, or the dashes only point at a word.
    if share([len(row.phrases) > 1 for row in rows]) < MOSTLY:
        return False
    figured = [any(is_value(phrase.text) for phrase in row.phrases[1:]) for row in rows[1:]]
    return share(figured) >= MOSTLY or any(_CROSSING.search(rule.phrases[0].text) for rule in rules)


def _walls(lines: list[_BarredRow], places: set[int]) -> Iterator[Box]:
    """An upright rule through each run of bars."""
    for place in sorted(places):
        for has_bar, run in groupby([(place in line.bars, line) for line in lines], lambda pair: pair[0]):
            some = [line for _, line in run]
            if has_bar:
                yield some[0].bars[place], some[0].row.box[1], some[0].bars[place], some[-1].row.box[3]


def _level_rules(typed_rules: list[Row], rows: list[Row], box: Box) -> Floats:
    """The typed level rules, and an added rule over each line of the body that starts a row.

    Every line starts a row, unless typed rules divide the body. Then a line with an empty first cell, or with
    only that cell, gets no added rule, since it may go on from the line above.
    """
    typed = list(map(middle_of, typed_rules))
    inner = [y for y in typed if rows[0].baseline < y < rows[-1].baseline]
    body = [row for row in rows if row.baseline > min(inner, default=box[1])]
    if len(inner) > 1:
        second_column = min(row.phrases[1].x0 for row in rows if len(row.phrases) > 1)
        body = [row for row in body if row.x0 < second_column and len(row.phrases) > 1]
    return np.array([(box[0], y, box[2], y) for y in sorted([*typed, *(row.box[1] for row in body)])])
