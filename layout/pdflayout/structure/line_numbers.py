"""Take the line numbers of a manuscript or a statute out of its sentences."""

from pdflayout.geometry.lines.phrases import phrase_of
from pdflayout.geometry.lines.rows import as_one_line, lines_of, row_of
from pdflayout.geometry.model import Lines, Row, WordBox
from pdflayout.text.numbers import share_counting

CLEARANCE = 0.7  # ems between a line number and the nearest text of its column
MIN_NUMBERS = 3  # that count in equal steps; where every line has one, twice as many
MOSTLY = 0.8  # of the steps; a displayed formula or a figure may skip some numbers


def apart_from_line_numbers(region: Lines) -> list[Lines]:
    """The region without the numbers in its margins, and then those numbers if there are any."""
    rows: list[Row] = list(region.rows)
    numbers = [*_numbers_at(rows, 0), *_numbers_at(rows, -1)]
    if not numbers:
        return [region]
    taken = set(numbers)
    kept = ([[word for word in phrase.words if word not in taken] for phrase in row.phrases] for row in rows)
    text = [row_of([phrase_of(words) for words in row if words]) for row in kept if any(row)]
    return [lines_of(text), as_one_line(numbers)]


def _numbers_at(rows: list[Row], side: int) -> list[WordBox]:
    """The line numbers that start the rows, or with a side of -1 end them."""
    ends = [row.phrases[side].words[side] for row in rows]
    numbers = [word for word in ends if word.text.isdecimal() and len(word.text) < 6]
    if len(numbers) < MIN_NUMBERS:
        return []
    taken = set(numbers)
    text = [word for row in rows for phrase in row.phrases for word in phrase.words if word not in taken]
    if not text:
        return []
    left, right = min(word.x0 for word in text), max(word.x1 for word in text)
    numbers = [word for word in numbers if max(left - word.x1, word.x0 - right) > CLEARANCE * word.size]
    share, step = max((share_counting([word.text for word in numbers], step), step) for step in (1, 5, 10))
    # A list's numbers count too, but its items, not its lines.
    counts_lines = (
        len(numbers) * step >= MOSTLY * (len(rows) - step) and sum(map(_runs_on, rows)) > len(rows) / 3
    )
    enough = len(numbers) >= MIN_NUMBERS * (2 if step == 1 else 1)
    return numbers if enough and counts_lines and share >= MOSTLY else []


def _runs_on(row: Row) -> bool:
    words = (word.text for phrase in row.phrases for word in phrase.words)
    return next((text for text in words if not text.isdecimal()), "").islower()
