"""A would-be table: printed rows whose phrases know their columns, and the rules between them."""

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from pdflayout.content import Box
from pdflayout.geometry.model import Phrase, Row, enclose
from pdflayout.geometry.rules import Rules
from pdflayout.geometry.tables.content import is_value, without_leaders
from pdflayout.geometry.tables.dividers import Divider, find_columns

MIDDLE = 0.3  # ems above the baseline: the height that decides which side of a rule a line is on


class Entry(NamedTuple):
    """One printed line of one cell."""

    text: str
    first: int  # column
    last: int
    is_value: bool
    phrase: Phrase


class Draft(NamedTuple):
    rows: list[Row]
    lines: list[list[Entry]]  # the entries of each row
    dividers: list[Divider]
    columns: list[tuple[float, float]]
    rules: Rules
    box: Box
    in_grid: bool  # rules that run both ways enclose it


def draft_table(rows: Sequence[Row], rules: Rules, grid: Box | None = None) -> Draft:
    box = grid or enclose(row.box for row in rows)
    em = rows[0].size
    rules = rules.within((box[0] - em, box[1] - em, box[2] + em, box[3] + em))
    fitted, dividers = find_columns(rows, rules.upright, grid is not None)
    xs = [divider.x for divider in dividers]
    lines = [[_entry(phrase, xs) for phrase in row.phrases] for row in fitted]
    return Draft(
        fitted, lines, dividers, _extents(lines, [box[0], *xs, box[2]]), rules, box, grid is not None
    )


def middle_of(line: Row | Phrase) -> float:
    return line.baseline - MIDDLE * line.size


def _entry(phrase: Phrase, dividers: list[float]) -> Entry:
    text = without_leaders(phrase.text)
    return Entry(text, bisect(dividers, phrase.x0), bisect(dividers, phrase.x1), is_value(text), phrase)


def _extents(lines: list[list[Entry]], borders: list[float]) -> list[tuple[float, float]]:
    """Where each column's own text starts and ends."""
    own: list[list[Phrase]] = [[] for _ in borders[1:]]
    for line in lines:
        for entry in line:
            if entry.first == entry.last:
                own[entry.first].append(entry.phrase)
    return [
        (min(phrase.x0 for phrase in phrases), max(phrase.x1 for phrase in phrases))
        if phrases
        else (left, right)
        for phrases, left, right in zip(own, borders, borders[1:], strict=False)
    ]
