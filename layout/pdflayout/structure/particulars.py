"""Read what a line near a page's edge says about its own page: a sum, a date, a name or a field's value.

The pages of a batch, such as payslips, have one template and differ only in these. They are no furniture.
"""

from collections.abc import Iterable

from pdflayout.text.languages import PERSON_WORDS, SCALE_WORDS
from pdflayout.text.numbers import (
    AMOUNT,
    CURRENCY_NAME,
    CURRENCY_SIGNS,
    FULL_DATE,
    record_number,
    without_counts,
)
from pdflayout.text.patterns import pattern

_TWO_DIGITS = pattern(r"\d\d")
_GROUPED = r"\b\d{1,3}(?:[,.]\d{3})+\b"
# A day at the start of a phrase is not matched, since the 12 in "12 March 2024" may be a magazine's page.
_OTHER_FIGURE = pattern(
    rf"{_GROUPED}|\b\d\d?/\d\d?/\d\d\b|\b\d\d\.\d\d\.\d\d\b"
    r"|(?<=[a-z:,] )\d\d?\.? [^\W\d]{3,9} (?:19|20)\d\d\b|(?<=[a-z] )\d\d?, (?:19|20)\d\d\b"
)
_SUM_AT_END = pattern(
    rf"(?:(?<!\S)[-−(]?(?:\d[\d.,']*[.,]\d\d|{_GROUPED})-?(?: {CURRENCY_NAME})?"
    rf"|[{CURRENCY_SIGNS}] ?\d[\d.,']*|\d ?[%{CURRENCY_SIGNS}])\)?$"
)
_VERSION_AT_END = pattern(r"(?i)\b(?:rev|revision|ver|version|release|issue)\W+[\d.,]+$")
# In the next two patterns, a tab stands between the phrases of a line.
_FIELD = pattern(r"(?<![^\t])([^\t:：]+)(?::\s|：\s?)([^\t]+)")
_PERSON = pattern(
    rf"(?i)(?<![^\t])(?:{'|'.join(sorted(PERSON_WORDS))})(?:(?:['’]s)? name)? ?[:：]\s?([^\W\d_][^\t]*)"
)


def figures_in(text: str) -> str:
    """The amounts and the dates in a text, run together. Those are never page numbers."""
    if not _TWO_DIGITS.search(text):  # Each of the patterns needs them, and they are far quicker to find.
        return ""
    return "".join(AMOUNT.findall(text) + FULL_DATE.findall(text) + _OTHER_FIGURE.findall(text))


def letters_of(text: str) -> str:
    """The text without spaces and numbers. Amounts stay, so that "Balance 1,300.00" is no footer."""
    return without_counts(text).replace(" ", "") + figures_in(text)


def ends_in_sum(text: str) -> bool:
    """Whether the text ends in a figure such as "1,250.00", "12,500", "$40" or "33%", unlike "Rev. 1.02"."""
    return _SUM_AT_END.search(text) is not None and not _VERSION_AT_END.search(text)


def record_of(phrases: list[str]) -> str:
    """What a line says that the pages from there on depend on, so that its first copy has to stay.

    That is an invoice's number, the name after a label such as "Patient:", or a scale such as "in thousands".
    """
    line, person = " ".join(phrases), _PERSON.search("\t".join(phrases))
    return record_number(line) or (person[1] if person else _scale_of(line.lower()))


def _scale_of(line: str) -> str:
    return max((words for words in SCALE_WORDS if words in line), default="")


def values_of(phrases: Iterable[str]) -> dict[str, str]:
    """A line's values by their labels: what follows a colon, and a phrase's figures by its other text."""
    line = "\t".join(phrases)
    values = {without_counts(phrase): found for phrase in line.split("\t") if (found := figures_in(phrase))}
    return values | {label: letters_of(value) for label, value in _FIELD.findall(line)}
