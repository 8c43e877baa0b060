"""A would-be table: printed rows whose phrases know their columns, and the rules between them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pdflayout.geometry.model import Phrase, Row, enclose
from pdflayout.geometry.rules import Rules
from pdflayout.geometry.tables.dividers import Divider, column_spans, find_dividers
from pdflayout.geometry.tables.fitting import fit_rows, part_figures
from pdflayout.text.leaders import is_typed_rule, without_leaders
from pdflayout.text.numbers import is_value

# In ems.
MIDDLE = 0.3  # above the baseline: the height that decides which side of a rule a line is on
RULE_REACH = 1.3  # how far outside its text the outer rules of a table lie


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
    typed_rules: list[Row]  # rows of dashes, which count among the rules
    dividers: list[Divider]
    columns: list[tuple[float, float]]
    rules: Rules
    in_grid: bool  # rules that run both ways enclose it


def draft_table(rows: Sequence[Row], rules: Rules, in_grid: bool) -> Draft | None:
    """The rows as a table, if they have columns."""
    x0, top, x1, bottom = enclose(row.box for row in rows)
    reach = RULE_REACH * rows[0].size
    horizontal, vertical = rules.within((x0, top - reach, x1, bottom + reach))
    typed = [row for row in rows if _is_rule(row)]
    if typed:
        drawn = [
            (p.x0 - reach, middle_of(p), p.x1 + reach, middle_of(p)) for row in typed for p in row.phrases
        ]
        horizontal = np.concatenate([horizontal, drawn])
    rows = [part_figures(row) for row in rows if not _is_rule(row)]
    if len(rows) < 2:
        return None
    dividers = find_dividers(rows, vertical, in_grid)
    fitted = fit_rows(rows, [divider.x for divider in dividers])
    if fitted != rows:
        dividers = find_dividers(fitted, vertical, in_grid)
    if not dividers:
        return None
    xs = [divider.x for divider in dividers]
    lines = [_entries(row, xs) for row in fitted]
    return Draft(
        fitted, lines, typed, dividers, _extents(lines, [x0, *xs, x1]), Rules(horizontal, vertical), in_grid
    )


def middle_of(line: Row | Phrase) -> float:
    return line.baseline - MIDDLE * line.size


def _is_rule(row: Row) -> bool:
    return all(is_typed_rule(phrase.text) or not without_leaders(phrase.text) for phrase in row.phrases)


def _entries(row: Row, dividers: list[float]) -> list[Entry]:
    entries: list[Entry] = []
    for phrase, (first, last) in zip(row.phrases, column_spans(row, dividers), strict=True):
        text = without_leaders(phrase.text)
        if not text:
            continue
        if entries and entries[-1].last >= first and entries[-1].first == first:
            before = entries.pop()
            text = f"{before.text} {text}"
            phrase = before.phrase._replace(x1=phrase.x1, words=(*before.phrase.words, *phrase.words))
        entries.append(Entry(text, first, last, is_value(text), phrase))
    return entries


def _extents(lines: list[list[Entry]], borders: list[float]) -> list[tuple[float, float]]:
    """Where each column's own text starts and ends."""
    own: list[list[Phrase]] = [[] for _ in borders[1:]]
    for line in lines:
        for entry in line:
            if entry.first == entry.last:
                own[entry.first].append(entry.phrase)
    return [
        (max(min(p.x0 for p in phrases), left), min(max(p.x1 for p in phrases), right))
        if phrases
        else (left, right)
        for phrases, left, right in zip(own, borders, borders[1:], strict=False)
    ]
