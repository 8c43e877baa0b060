"""Decide which columns of a table are numbers.

A column is judged as a whole: either all of its amounts become numbers, or all stay as printed. So a sum
never skips a cell. Each cell adds its traits to its column, and is not kept.

    1.250  980  12.400        numbers: the bare 980 shows that the point groups thousands
    1.250  2.300              numbers only if the figures around show the decimal mark
    1.1  1.9  1.10            text: section numbers
    (2019)  (2020)            text: years
    12  <5  14                text: one amount cannot be read
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse

from pdflayout.text.amounts import Amount, agreed_mark, is_missing, readings
from pdflayout.text.patterns import pattern

MAX_UNGROUPED = 9  # A longer run of bare digits is the number of an account or a telephone.
LAST_DAY = 31  # Up to this, the 12 of a bare 12.10 may be a day, an hour or a section.

Value = Amount | str | None  # None is an empty cell, or a dash among numbers

_YEAR = r"(?:19|20)\d\d"
# These are no amounts: "007", a long run of digits, "+49 171 234 567", the part number "12E3" and "(2019)".
_CODE = pattern(
    rf"0\d[\d.,]*|\d{{{MAX_UNGROUPED + 1},}}|\+\d(?: ?\d){{{MAX_UNGROUPED},}}|\d+E\d+|\({_YEAR}\)"
)
_SECTION = pattern(r"\d\d?(?:\.(?P<part>\d|[1-9]\d))?")
_PAIR = pattern(r"([1-9]\d?)([.,])(\d\d?)")
# The rate in a row's label, such as "Tax at 20%", which an invoice puts in a column of figures.
_RATE = pattern(r"(?<=[^\W\d]{2})[ .:@(]{1,4}[\d.,]+ ?%")
_DIGIT = pattern(r"[\d¼-¾⅐-⅞]")
# Digits that belong to a heading amid the rows: those of "2024 £'000", "Q1 2024", "FY24" and "31 March 2024".
_IN_HEADING = pattern(
    rf"(?:{_YEAR} )?[^\d,. ]{{1,4}} ?000s?\b|\b(?:FY ?\d+|[QH][1-4]|[1-4]Q)\b(?: {_YEAR}\b)?"
    rf"|(?:\b\d\d? [^\W\d]{{3,}}\.?|[^\W\d]{{3,}}\.? \d\d?,) {_YEAR}\b"
)


class NumberColumns:
    """Sees each row of a table's body, and can then say what the cells of each are worth."""

    def __init__(self, count: int, rows: Iterable[Sequence[str]] = ()) -> None:
        self._columns = [_Column() for _ in range(count)]
        self.see(rows)

    def see(self, rows: Iterable[Sequence[str]]) -> None:
        for row in filterfalse(_numbers_the_columns, rows):
            is_aside = not row[0] and all(text.startswith("(") for text in row if text)
            label = next((at for at, text in enumerate(row[:-1]) if text), None)
            for at, (text, column) in enumerate(zip(row, self._columns, strict=True)):
                column.see(_RATE.sub("", text) if at == label else text, is_aside)

    def decimal_mark(self, on_page: str | None) -> str | None:
        """The mark that the cells show, or else that of the page, or else the columns' hint."""
        shown = agreed_mark([mark for column in self._columns for mark in column.shown_marks()])
        return shown or on_page or agreed_mark([hint for column in self._columns if (hint := column.hint())])

    def values(self, rows: Iterable[Sequence[str]], around: str | None) -> Iterator[list[Value]]:
        """`around` is the decimal mark of the table as a whole."""
        marks = [column.mark(around) for column in self._columns]
        for row in rows:
            is_text = _numbers_the_columns(row)
            yield [
                column.value(text, mark) if mark and not is_text else text or None
                for text, column, mark in zip(row, self._columns, marks, strict=True)
            ]


def _numbers_the_columns(row: Sequence[str]) -> bool:
    """Whether a row is "(1) (2) (3)", with or without an empty cell before that."""
    texts = row if row[0] else row[1:]
    return len(texts) > 2 and all(text == f"({number})" for number, text in enumerate(texts, 1))


class _Column:
    def __init__(self) -> None:
        self._marks = {".", ","}  # with which all figures so far can be read
        self._figures = self._words = self._votes = 0
        self._traits: set[str] = set()

    def see(self, text: str, is_aside: bool) -> None:
        """`is_aside` says that the cell's row has no label, and nothing but brackets."""
        if is_missing(text):
            return
        amounts = readings(text)
        if _CODE.fullmatch(text) or (not amounts and _DIGIT.search(_IN_HEADING.sub("", text))):
            self._traits.add("unread")
        elif not amounts:
            self._words += 1
        else:
            self._figures += 1
            self._marks &= amounts.keys()
            self._votes += len(amounts) == 1 and not _may_be_reference(text)
            self._traits.update(_traits(text, list(amounts.values()), is_aside))

    def shown_marks(self) -> list[str]:
        """A vote for each figure that can be read in one way only."""
        return [*self._marks] * self._votes if self._is_numeric() else []

    def hint(self) -> str | None:
        """The decimal mark that makes 1.250 a whole number, if the column has a bare 980 and no 1250."""
        if self._is_numeric() and "hundreds" in self._traits and "bare thousands" not in self._traits:
            has_point, has_comma = "open ." in self._traits, "open ," in self._traits
            return None if has_point == has_comma else "," if has_point else "."
        return None

    def mark(self, around: str | None) -> str | None:
        """The decimal mark by which to read the column, or None if it stays as printed."""
        if not self._is_numeric():
            return None
        is_open = not self._traits.isdisjoint(("open .", "open ,"))
        if self._votes or (len(self._marks) > 1 and not is_open):
            return max(self._marks)
        if len(self._marks) > 1:
            marks = {around, self.hint()} - {None}
            return marks.pop() if len(marks) == 1 else None
        # Only figures such as 4,5 show the mark. They may be references, and then 1,250 is not 1.25.
        return max(self._marks) if around in self._marks or not (around or is_open) else None

    def value(self, text: str, mark: str) -> Value:
        amount = readings(text).get(mark)
        if amount is None:
            return None if is_missing(text) else text
        is_overdrawn = amount.sign.upper().startswith("DR") and "unsigned" in self._traits
        return amount._replace(value=-amount.value) if is_overdrawn else amount

    def _is_numeric(self) -> bool:
        traits = self._traits
        is_doubtful = (
            "unread" in traits
            or ({"x.1", "x.10"} <= traits and "no section" not in traits)  # They are sections' numbers.
            or ("note" in traits and "whole" not in traits)  # (1) under 12.50 points to a note.
            # If every figure is small and in brackets, as (17.2) is, they may be shares or errors.
            or ("(" in traits and traits.isdisjoint(("unsigned", "money")))
            or ("aside" in traits and "(" not in traits)  # Such brackets hold standard errors or shares.
            or len(traits & {"-", "(", "△", "CR"}) > 1  # Only one kind of sign can be the minus.
            or {"-", "DR"} <= traits
            or {"CR", "DR", "unsigned"} <= traits
            or ("crore" in traits and "DR" not in traits)  # In India, "Cr" also means ten million.
        )
        return bool(self._marks) and self._figures > self._words and not is_doubtful


def _traits(text: str, amounts: list[Amount], is_aside: bool) -> Iterator[str]:
    """What one figure tells about its column. `amounts` are its readings."""
    amount = min(amounts, key=lambda amount: amount.decimals)
    is_whole = not (amount.decimals or amount.is_percentage)
    if amounts[0].value != amounts[-1].value:
        yield "open ." if re.search(r"\d\.\d", text) else "open ,"
    if amount.value:
        yield "aside" if is_aside else amount.sign.upper().rstrip(".") or "unsigned"
    if amount.is_grouped or any(amount.currency):
        yield "money"
    if amount.sign.startswith(("Cr", "cr")):
        yield "crore"
    if re.fullmatch(r"\(\d{1,3}\)", text):
        yield "note"
    elif is_whole:
        yield "whole"
    if is_whole and not amount.is_grouped and abs(amount.value) >= 100 and not re.fullmatch(_YEAR, text):
        yield "hundreds" if abs(amount.value) < 1000 else "bare thousands"
    section = _SECTION.fullmatch(text)
    if not section:
        yield "no section"
    elif part := section["part"]:
        yield "x.1" if len(part) == 1 else "x.10" if part[1] == "0" else "x.11"


def _may_be_reference(text: str) -> bool:
    """Whether a figure may be a section, a time or a date (3.1, 10.30), or two citations (4,5)."""
    pair = _PAIR.fullmatch(text)
    if pair and pair[2] == ",":
        return int(pair[1]) < int(pair[3]) and pair[3][0] != "0"
    return pair is not None and int(pair[1]) <= LAST_DAY
