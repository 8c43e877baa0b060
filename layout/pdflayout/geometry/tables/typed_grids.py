"""Read the tables of a typewritten report, whose rules are typed too.

    +--------+-------+
    | Grain  | Sacks |        The bars and the dashes become rules, and the rest is read as any ruled table.
    +--------+-------+        The rows that are printed keep them.
    | Barley | 1,200 |

Among ordinary text such a box is a program's output, and stays code.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np

from pdflayout.base.arrays import share
from pdflayout.base.content import Floats
from pdflayout.base.evidence import BEYOND_CHANCE, MOSTLY
from pdflayout.base.measures import WRAP_STEP
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.phrases import FIXED_SPACE, phrase_of
from pdflayout.geometry.lines.rows import find_rows, lines_of, row_of
from pdflayout.geometry.model import Phrase, Row, TableRegion, WordBox, middle_of, step_between
from pdflayout.geometry.rules import Rules
from pdflayout.geometry.tables.cells import finish_table
from pdflayout.geometry.tables.draft import draft_table
from pdflayout.text.patterns import pattern
from pdflayout.text.widths import display_width

BARS = "|¦│┃║"

_DASHES = pattern(r"[-=─━═]{4}")
_RULE = pattern(r"[-=+:| ─-╿]+")
_PIECE = pattern(rf"[{BARS}]|[^{BARS}]+")


def typed_grids(phrases: Sequence[Phrase], graphics: Graphics) -> list[TableRegion]:
    typed = [phrase for phrase in phrases if phrase.pitch]
    if not any(_DASHES.search(phrase.text) for phrase in typed) or _length(typed) <= MOSTLY * _length(
        phrases
    ):
        return []
    tables = (_read(rows, graphics) for rows in _runs(find_rows(typed)))
    return [table for table in tables if table]


def _length(phrases: Sequence[Phrase]) -> int:
    return sum(len(phrase.text) for phrase in phrases)


def _is_rule(row: Row) -> bool:
    text = " ".join(phrase.text for phrase in row.phrases)
    return bool(_RULE.fullmatch(text) and _DASHES.search(text))


def _runs(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """The runs of rows that each have a bar or are a rule. An empty line ends one."""
    run: list[Row] = []
    for row in rows:
        belongs = _is_rule(row) or any(bar in phrase.text for phrase in row.phrases for bar in BARS)
        if run and (not belongs or step_between(run[-1], row) > WRAP_STEP):
            yield run
            run = []
        run += [row] * belongs
    yield run


def _read(printed: list[Row], graphics: Graphics) -> TableRegion | None:
    """The rows as a table, if their bars stand in columns and their cells are filled, unlike a diagram's."""
    lines = [_pieces(row) for row in printed if not _is_rule(row)]
    if len(lines) < 2 or len(printed) < max(len(lines) + 1, BEYOND_CHANCE):
        return None
    walls = _walls(lines)
    rows = [row_of(cells) for line in lines if (cells := _cells(line))]
    if not walls or len(rows) < 2 or share([len(row.phrases) > 1 for row in rows]) < MOSTLY:
        return None
    level, box = _level_rules(printed), lines_of(printed).box
    rules = Rules(level, np.array(walls))
    draft = draft_table(rows, graphics._replace(rules=rules, separators=level, grid_walls=frozenset(walls)))
    if draft is None or len(draft.rows) < 2:
        return None
    return replace(finish_table(draft), rows=tuple(printed), box=box, spans={}, is_typed=True)


def _level_rules(printed: list[Row]) -> Floats:
    """Those that are typed. If they set off only a header and a total, every other line gets one too."""
    heights = [middle_of(row) for row in printed if _is_rule(row)]
    inner = [at for at, row in enumerate(printed[:-1]) if at and _is_rule(row)]
    if len(inner) < BEYOND_CHANCE:
        heights += [row.box[3] for row in printed[min(inner, default=0) :] if not _is_rule(row)]
    x0, _, x1, _ = lines_of(printed).box
    return np.array([(x0, y, x1, y) for y in sorted(heights)])


def _pieces(row: Row) -> list[WordBox]:
    """The row's words, with each bar as a word of its own."""
    pieces = []
    for word in (word for phrase in row.phrases for word in phrase.words):
        pitch, x = (word.x1 - word.x0) / max(display_width(word.text), 1), word.x0
        for piece in _PIECE.finditer(word.text):
            end = x + pitch * display_width(piece[0])
            pieces.append(
                word._replace(text=piece[0], x0=x, x1=end, order=word.order + piece.start(), shifts=())
            )
            x = end
    return pieces


def _walls(lines: list[list[WordBox]]) -> list[tuple[float, float, float, float]]:
    """A rule through each bar, if most lines have all their bars in the places where most others do."""
    left, pitch = lines[0][0].x0, lines[0][0].pitch or lines[0][0].size
    bars = [{round((word.x0 - left) / pitch): word for word in line if word.text in BARS} for line in lines]
    counts = Counter(place for line in bars for place in line)
    usual = {place for place, count in counts.items() if count > max(len(lines) / 2, 1)}
    if share([line.keys() == usual for line in bars]) < MOSTLY:
        return []
    walls = []
    for place in sorted(usual):
        for _, run in groupby((line.get(place) for line in bars), bool):
            if words := list(filter(None, run)):
                x = (words[0].x0 + words[0].x1) / 2
                walls.append((x, words[0].box[1], x, words[-1].box[3]))
    return walls


def _cells(line: list[WordBox]) -> list[Phrase]:
    """The phrases between a line's bars."""
    cuts = [
        at
        for at, (before, after) in enumerate(pairwise(line), 1)
        if before.text in BARS or after.text in BARS or after.x0 - before.x1 > FIXED_SPACE * after.pitch
    ]
    parts = (line[start:stop] for start, stop in pairwise([0, *cuts, len(line)]))
    return [phrase_of(words) for words in parts if words[0].text not in BARS]
