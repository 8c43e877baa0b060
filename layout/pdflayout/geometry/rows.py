"""Gather the phrases of one region into rows."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from pdflayout.geometry.model import Lines, Phrase, Row, enclose
from pdflayout.geometry.phrases import phrase_of

# In ems.
SAME_ROW = 0.45  # cells in different fonts differ by less; a cell centred beside two lines, by more
SAME_MARGIN = 0.2  # the lines of a justified paragraph start and end within this of each other
MAX_STRETCH = 6.0  # the widest space of a justified line that has only two or three words
PARAGRAPH_LEADING = 1.7  # the most between two lines of a paragraph
OVERFLOW = 1.0  # a cell that runs into the next one started at least this far before it


def find_rows(phrases: Iterable[Phrase]) -> list[Row]:
    groups: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=attrgetter("baseline", "x0")):
        if groups and _fits(phrase, groups[-1]):
            groups[-1].append(phrase)
        else:
            groups.append([phrase])
    return _mend_justified([row_of(group) for group in groups])


def row_of(phrases: Sequence[Phrase]) -> Row:
    if len(phrases) == 1:
        return Row((phrases[0],), *phrases[0][1:5])
    ordered = tuple(sorted(phrases, key=attrgetter("x0")))
    longest = max(ordered, key=lambda phrase: phrase.x1 - phrase.x0)
    return Row(ordered, ordered[0].x0, max(phrase.x1 for phrase in ordered), longest.baseline, longest.size)


def lines_of(rows: Sequence[Row]) -> Lines:
    return Lines(tuple(rows), enclose(row.box for row in rows))


def _fits(phrase: Phrase, row: list[Phrase]) -> bool:
    first = row[0]
    step = phrase.baseline - first.baseline
    if step > SAME_ROW * min(max(phrase.size, first.size), 1.5 * min(phrase.size, first.size)):
        return False
    if step < SAME_MARGIN * phrase.size / 2 and phrase.x0 >= row[-1].x0 + OVERFLOW * phrase.size:
        return True
    slack = SAME_MARGIN * phrase.size
    return not any(other.x0 + slack < phrase.x1 and phrase.x0 + slack < other.x1 for other in row)


def _mend_justified(rows: list[Row]) -> list[Row]:
    """Rejoin a line that justification stretched so far that it looked like cells."""
    for number, row in enumerate(rows):
        if len(row.phrases) > 1 and _is_stretched(row, rows[max(number - 2, 0) : number + 3]):
            rows[number] = row_of([phrase_of([word for phrase in row.phrases for word in phrase.words])])
    return rows


def _is_stretched(row: Row, around: list[Row]) -> bool:
    slack = SAME_MARGIN * row.size
    full = [
        other
        for other in around
        if len(other.phrases) == 1
        and abs(other.x1 - row.x1) < slack
        and abs(other.x0 - row.x0) < 2 * row.size
        and abs(other.baseline - row.baseline) < 2 * PARAGRAPH_LEADING * row.size
    ]
    if not full or row.phrases[0].words[0].pitch:
        return False
    words = [word for phrase in row.phrases for word in phrase.words]
    gaps = sorted((b.x0 - a.x1) / row.size for a, b in zip(words, words[1:], strict=False))
    return gaps[-1] <= min(MAX_STRETCH, 4 * gaps[len(gaps) // 2 - (len(gaps) > 1)]) and gaps[0] > 0
