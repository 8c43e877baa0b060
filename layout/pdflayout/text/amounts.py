"""Turn a table's printed figures into numbers, where that cannot change their value.

    1,234.50   1.234,50   33 003   (1,528)   189,00-   $ 5   12%      numbers
    007   40512345678   12.03.2024                                    codes and dates
    1,234   2,345                                                     thousands, or three decimals?

A column is judged as a whole. Where its own figures leave the decimal mark open, those around it decide.
"""

import re
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from pdflayout.text.numbers import CURRENCY_SIGNS

MAX_UNGROUPED = 9  # a longer run of bare digits is the number of an account or a telephone

_MINUS = "-−–"
_CURRENCY = rf"[A-Z]{{0,2}}[{CURRENCY_SIGNS}]|EUR|USD|GBP|CHF"
_PARTS = re.compile(
    rf"(?P<before>(?:[{_MINUS}(+ ]|{_CURRENCY}){{0,6}})(?P<digits>\.?[0-9](?:[0-9.,'’ ]{{0,30}}[0-9])?)"
    rf"(?P<exponent>[eE][-−+]?[0-9]{{1,2}})?(?P<after>(?:[{_MINUS})% ]|{_CURRENCY}){{0,6}})"
)
_SHAPES = {
    mark: re.compile(
        rf"(?P<whole>0|[1-9]\d*|[1-9]\d{{0,2}}(?P<group>[{other}'’ ])(?:\d{{3}}(?P=group))*\d{{3}}"
        rf"|[1-9]\d?(?:{other}\d\d)+{other}\d{{3}})?(?:\{mark}(?P<fraction>\d+))?"
    )
    for mark, other in ((".", ","), (",", r"\."))
}
_CODE = re.compile(rf"0\d[\d.,]*|\d{{{MAX_UNGROUPED + 1},}}")
_IN_PROSE = re.compile(r"(?<![\w.,])[$£]?\d+(?:[.,]\d+)+(?![\w]|[.,]\d)")


class Amount(NamedTuple):
    """A number, and how it was printed."""

    value: Decimal  # of a percentage, the hundredth part
    decimals: int
    is_grouped: bool
    is_bracketed: bool
    is_percentage: bool
    has_exponent: bool
    currency: tuple[str, str]  # before and after it


def is_missing(text: str) -> bool:
    """Whether a cell is empty, or has only a dash."""
    return text.strip(CURRENCY_SIGNS + " %") in ("", "--", *_MINUS, "—")


def read_amount(text: str, mark: str) -> Amount | None:
    """The number that a cell holds if `mark` is the decimal mark."""
    parts = _PARTS.fullmatch(text)
    shape = parts and _SHAPES[mark].fullmatch(parts["digits"])
    if not parts or not shape:
        return None
    before, after = parts["before"], parts["after"]
    whole, fraction = re.sub(r"\D", "", shape["whole"] or "0"), shape["fraction"] or ""
    negations = sum(map((before + after).count, _MINUS + "("))
    is_balanced = before.count("(") == after.count(")")
    if negations + before.count("+") > 1 or not is_balanced or len(whole + fraction) > sys.float_info.dig:
        return None
    value = Decimal(f"{whole}.{fraction}{(parts['exponent'] or '').replace('−', '-')}")
    return Amount(
        (-value if negations else value).scaleb(-2 * ("%" in after)),
        len(fraction),
        len(whole) < len(shape["whole"] or ""),
        "(" in before,
        "%" in after,
        bool(parts["exponent"]),
        (before.strip(f"(+ {_MINUS}"), after.strip(f")% {_MINUS}")),
    )


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The decimal mark of some text, if nearly all of the figures that show one agree."""
    votes = dict.fromkeys(_SHAPES, 0)
    for figure in _IN_PROSE.findall("\n".join(texts)):
        marks = [mark for mark in _SHAPES if read_amount(figure, mark)]
        if len(marks) == 1 or (marks and figure[0] in "$£" and "," in figure):
            votes[marks[0]] += 1
    fewer, more = sorted(votes, key=votes.__getitem__)
    return more if votes[more] > 9 * votes[fewer] else None


class Column:
    """Sees each cell of a column's body, and can then say what each is worth. It keeps none of them."""

    def __init__(self) -> None:
        self._marks = set(_SHAPES)  # with which all figures so far can be read
        self._lead = 0  # of the figures over other text
        self._has_codes = self._has_minus = self._is_ambiguous = False

    def see(self, text: str) -> None:
        if is_missing(text):
            return
        amounts = {mark: amount for mark in _SHAPES if (amount := read_amount(text, mark))}
        self._lead += 1 if amounts else -1
        self._has_codes |= _CODE.fullmatch(text) is not None
        if amounts:
            self._marks &= amounts.keys()
            self._is_ambiguous |= len({amount.value for amount in amounts.values()}) > 1
            self._has_minus |= any(own.value < 0 and not own.is_bracketed for own in amounts.values())

    def mark(self, around: str | None) -> str | None:
        """The decimal mark by which to read the column, or None if it stays as printed."""
        if self._has_codes or self._lead <= 0 or not self._marks:
            return None
        return around if len(self._marks) > 1 and self._is_ambiguous else max(self._marks)

    def value(self, text: str, around: str | None, is_gloss: bool) -> Amount | str | None:
        """A cell's number, None if it is missing, or else its text."""
        mark = self.mark(around)
        if mark is None or is_missing(text):
            return text or None if mark is None else None
        amount = read_amount(text, mark)
        # Beside minus signs, brackets mean something else, such as a standard error.
        return text if amount is None or (amount.is_bracketed and (self._has_minus or is_gloss)) else amount


def values_of(row: Sequence[str], columns: Sequence[Column], around: str | None) -> list[Amount | str | None]:
    """A row of the body. One of nothing but brackets, with no label, only glosses the row above."""
    is_gloss = not row[0] and all(text.startswith("(") for text in row if text)
    return [column.value(text, around, is_gloss) for text, column in zip(row, columns, strict=True)]
