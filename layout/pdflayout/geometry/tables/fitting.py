"""Cut and join the phrases of a table's rows, so that each is one line of one cell."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pdflayout.geometry.model import Phrase, Row, Word
from pdflayout.geometry.phrases import phrase_of
from pdflayout.geometry.rows import row_of
from pdflayout.geometry.tables.content import CURRENCY, continues, is_value, without_leaders
from pdflayout.geometry.tables.dividers import core

# In ems.
CELL_SPACE = 0.36  # a gap at a divider that is wider than an ordinary space parts two cells
FIGURE_SPACE = 0.3  # a gap between two figures that is wider is not a thousands separator
JOIN_GAP = 2.0  # phrases of one cell that are closer than this are one phrase
STRETCH_GAP = 8.0  # or than this, where justification has pulled a sentence apart
SIGN_GAP = 1.0  # between a figure and a per cent sign that hangs in a column of its own
SAME_EDGE = 0.12  # between the edges of a header and the cell under it

WIDER = 1.3  # the ratio by which a gap between cells exceeds the spaces of its phrase

_PLAIN_FIGURE = re.compile(r"[-−+$€£]?[\d,.]*\d%?")


def part_figures(row: Row) -> Row:
    """The row with figures apart that were only a space apart, and their signs and leaders attached."""
    cells: list[list[Word]] = []
    for phrase in row.phrases:
        for number, word in enumerate(phrase.words):
            before = cells[-1][-1] if cells else None
            if before and before.text in CURRENCY and is_value(word.text) and not number:
                cells.append([cells[-1].pop(), word])
            elif before and (_trails(phrase, before) if not number else not _figures_apart(before, word)):
                cells[-1].append(word)
            else:
                cells.append([word])
    if [len(words) for words in cells] == [len(phrase.words) for phrase in row.phrases]:
        return row
    return row_of([phrase_of(words) for words in cells if words])


def _trails(phrase: Phrase, before: Word) -> bool:
    if phrase.text in ("%", ")", ")%"):
        return before.text[-1].isdigit() and phrase.x0 - before.x1 < SIGN_GAP * phrase.size
    return phrase.text[0] == "." and not is_value(before.text) and not without_leaders(phrase.text)


def _figures_apart(before: Word, after: Word) -> bool:
    if not _PLAIN_FIGURE.fullmatch(after.text):
        return False
    thousands = before.text[-3:].isdigit() or before.text.isdigit()
    grouped = (
        thousands
        and after.text[:3].isdigit()
        and after.x0 - before.x1 < max(FIGURE_SPACE * after.size, 1.5 * after.pitch)
    )
    return not grouped and _PLAIN_FIGURE.fullmatch(before.text) is not None


def fit_rows(rows: Sequence[Row], dividers: list[float]) -> list[Row]:
    fitted = []
    for number, row in enumerate(rows):
        around = [*rows[max(number - 2, 0) : number], *rows[number + 1 : number + 3]]
        phrases = _join([part for phrase in row.phrases for part in _cut(phrase, dividers, around)], dividers)
        fitted.append(row if phrases == row.phrases else row_of(phrases))
    return fitted


def _join(phrases: list[Phrase], dividers: list[float]) -> tuple[Phrase, ...]:
    joined = phrases[:1]
    for phrase in phrases[1:]:
        before = joined[-1]
        gap = (phrase.x0 - before.x1) / phrase.size
        if 0 < gap < (STRETCH_GAP if continues(phrase.text) else JOIN_GAP) and bisect(
            dividers, core(before)[1]
        ) == bisect(dividers, core(phrase)[0]):
            both_figures = is_value(before.words[-1].text) and is_value(phrase.words[0].text)
            if not both_figures or gap < max(CELL_SPACE, 1.5 * phrase.words[0].pitch / phrase.size):
                joined[-1] = phrase_of(before.words + phrase.words)
                continue
        joined.append(phrase)
    return tuple(joined)


def _cut(phrase: Phrase, dividers: list[float], around: Sequence[Row]) -> list[Phrase]:
    """A phrase as the cells that it runs together, if it does."""
    x0, x1 = core(phrase)
    if bisect(dividers, x0) == bisect(dividers, x1):
        return [phrase]
    parts = list(_by_column(phrase.words, dividers))
    neighbours = [other for row in around for other in row.phrases]
    if len(parts) > 1 and all(any(_lines_up(part, other) for other in neighbours) for part in parts):
        return parts
    spaces = [after.x0 - before.x1 for part in parts for before, after in pairwise(part.words)]
    least = WIDER * min(spaces, default=0.0)
    cells = parts[:1]
    for part in parts[1:]:
        before, after = cells[-1].words[-1], part.words[0]
        wide = after.x0 - before.x1 > max(CELL_SPACE * phrase.size, 1.5 * before.pitch, least)
        if wide or (
            is_value(after.text)
            and (
                is_value(before.text)
                or (
                    is_value(part.text)
                    and len(cells) == 1
                    and any(_lines_up(part, other) for other in neighbours)
                )
            )
        ):
            cells.append(part)
        else:
            cells[-1] = phrase_of(cells[-1].words + part.words)
    return cells if len(cells) > 1 else [phrase]


def _by_column(words: Sequence[Word], dividers: list[float]) -> Iterator[Phrase]:
    columns = [bisect(dividers, (word.x0 + word.x1) / 2) for word in words]
    starts = [0, *(n for n in range(1, len(words)) if columns[n] != columns[n - 1]), len(words)]
    return (phrase_of(words[start:stop]) for start, stop in pairwise(starts))


def _lines_up(part: Phrase, other: Phrase) -> bool:
    left, right, slack = part.x0 - other.x0, part.x1 - other.x1, SAME_EDGE * part.size
    return abs(left) < slack or abs(right) < slack or abs(left + right) < 2 * slack
