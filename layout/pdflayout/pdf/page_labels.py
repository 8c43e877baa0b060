"""The labels that a file gives its pages, such as "xii" or "A-3"."""

from bisect import bisect
from string import ascii_uppercase

from pdflayout.pdf.objects import Dictionary, as_dict, as_int, as_name
from pdflayout.pdf.text_strings import as_text
from pdflayout.pdf.trees import tree_entries
from pdflayout.text.cleaning import clean

MAX_SPELT = 10_000  # A larger number is written in digits, since numerals and letters grow with it.
MAX_PREFIX = 200  # characters; every page of a range repeats it

_DIGITS = ("", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac")  # with a for one, b five and c ten


class PageLabels:
    def __init__(self, catalog: Dictionary) -> None:
        entries = tree_entries(catalog.get("PageLabels"), "Nums")
        self._ranges = {index + 1: style for index, style in entries if type(index) is int}
        self._starts = sorted(self._ranges)

    def label(self, number: int) -> str:
        """The label of a page, counted from 1, or its number if it has none."""
        place = bisect(self._starts, number)
        if not place:
            return str(number)
        start = self._starts[place - 1]
        style = as_dict(self._ranges[start])
        count = max(as_int(style.get("St"), 1), 0) + number - start
        prefix = clean(as_text(style.get("P"))[:MAX_PREFIX])
        return (prefix + _numeral(count, as_name(style.get("S")))).strip() or str(number)


def _numeral(count: int, style: str) -> str:
    if style.upper() not in ("R", "A") or not 0 < count <= MAX_SPELT:
        return str(count) if style else ""
    if style.upper() == "A":  # Z is followed by AA, BB and so on.
        repeats, letter = divmod(count - 1, len(ascii_uppercase))
        numeral = ascii_uppercase[letter] * (repeats + 1)
    else:
        numeral = "M" * (count // 1000)
        for digit, signs in zip(f"{count % 1000:03}", ("CDM", "XLC", "IVX"), strict=True):
            numeral += _DIGITS[int(digit)].translate(str.maketrans("abc", signs))
    return numeral if style.isupper() else numeral.lower()
