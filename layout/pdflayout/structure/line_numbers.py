"""Take the numbers in the margin of a manuscript, a statute or a judgment out of its sentences."""

from collections.abc import Sequence
from itertools import pairwise

from pdflayout.base.evidence import BEYOND_CHANCE, MANY, MOST
from pdflayout.base.measures import MIN_GUTTER
from pdflayout.geometry.lines.phrases import phrase_of
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.lines.rows import lines_of, row_of
from pdflayout.geometry.model import Lines, Row, WordBox
from pdflayout.structure.text_lines import row_text
from pdflayout.text.numbers import share_counting
from pdflayout.text.patterns import pattern
from pdflayout.text.sentences import ends_sentence

MOST_DIGITS = 5  # of a number that counts lines or paragraphs

_CLAUSE_END = pattern(r"[^\W\d_]{2} ?;(?: and| or)?$")


def apart_from_numbers(region: Lines) -> tuple[Lines, list[WordBox], list[WordBox]]:
    """The region without the numbers in its margins, then its line numbers, then its paragraph numbers."""
    rows = region.rows
    of_lines: list[WordBox] = []
    of_paragraphs: list[WordBox] = []
    for side in (0, -1):
        numbers = _margin_numbers(rows, side)
        if not numbers or _are_quantities(numbers, rows):
            continue
        may_count_lines = not _all_open_sentences(numbers, rows, side)
        if may_count_lines and _are_line_numbers(numbers, rows):
            of_lines += numbers
        elif _interrupt_sentences(numbers, rows, side):
            is_sparse = may_count_lines and all(int(number.text) % 5 == 0 for number in numbers)
            (of_lines if is_sparse else of_paragraphs).extend(numbers)
    taken = {*of_lines, *of_paragraphs}
    if not taken:
        return region, [], []
    kept = ([[word for word in phrase.words if word not in taken] for phrase in row.phrases] for row in rows)
    text = [row_of([phrase_of(words) for words in row if words]) for row in kept if any(row)]
    return lines_of(text), of_lines, of_paragraphs


def _margin_numbers(rows: Sequence[Row], side: int) -> list[WordBox]:
    """The numbers that start the rows, or with a side of -1 end them, and lie outside all the other text."""
    ends = [row.phrases[side].words[side] for row in rows if row.phrases[side].text[side].isdecimal()]
    numbers = [word for word in ends if word.text.isdecimal() and len(word.text) <= MOST_DIGITS]
    if len(numbers) < BEYOND_CHANCE:
        return []
    taken = set(map(id, numbers))
    text = [word for row in rows for phrase in row.phrases for word in phrase.words if id(word) not in taken]
    if not text:
        return []
    left, right = min(word.x0 for word in text), max(word.x1 for word in text)
    return [word for word in numbers if max(left - word.x1, word.x0 - right) > MIN_GUTTER * word.size]


def _are_quantities(numbers: list[WordBox], rows: Sequence[Row]) -> bool:
    """Whether most rows have one of the numbers, and they seldom count by one, as in a recipe."""
    return 2 * len(numbers) > len(rows) and share_counting([word.text for word in numbers], 1) < MANY


def _all_open_sentences(numbers: list[WordBox], rows: Sequence[Row], side: int) -> bool:
    """Whether each number stands where a sentence or a clause starts. Line numbers fall inside them too."""
    taken = set(numbers)
    above = (upper for upper, lower in pairwise(rows) if lower.phrases[side].words[side] in taken)
    return all(map(_closes_clause, above))


def _closes_clause(row: Row) -> bool:
    """Whether a row ends a sentence, or ends in a semicolon and is not code."""
    text = row_text(row)
    return ends_sentence(text) or (bool(_CLAUSE_END.search(text)) and not row.phrases[-1].words[-1].pitch)


def _are_line_numbers(numbers: list[WordBox], rows: Sequence[Row]) -> bool:
    share, step = max((share_counting([word.text for word in numbers], step), step) for step in (1, 5, 10))
    # A list's numbers are consecutive too, but only line numbers interrupt sentences or stand on empty lines.
    mid_sentence = sum(map(_starts_in_lower_case, rows))
    alone = sum(row_text(row).isdecimal() for row in rows)
    is_no_list = mid_sentence > len(rows) / 3 or min(mid_sentence, alone) > 1
    cover_rows = is_no_list and len(numbers) * step >= MOST * (len(rows) - step)
    return len(numbers) >= BEYOND_CHANCE * (2 if step == 1 else 1) and cover_rows and share >= MOST


def _interrupt_sentences(numbers: list[WordBox], rows: Sequence[Row], side: int) -> bool:
    """Whether most of the numbers would stand inside a sentence."""
    taken = set(numbers)
    inside = sum(
        len(upper.phrases) + len(lower.phrases) <= 3
        and not _closes_clause(upper)
        and is_prose(max(upper.phrases, key=lambda phrase: len(phrase.text)))
        and _starts_in_lower_case(lower)
        for upper, lower in pairwise(rows)
        if (upper if side else lower).phrases[side].words[side] in taken
    )
    return 2 * inside > len(numbers)


def _starts_in_lower_case(row: Row) -> bool:
    """Whether the row's first word, after any numbers, is all in lower case."""
    words = (word.text for phrase in row.phrases for word in phrase.words)
    return next((text for text in words if not text.isdecimal()), "").islower()
