"""The type in which a line is set, and that of a document's body."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from pdflayout.base.content import Font
from pdflayout.geometry.model import WordBox
from pdflayout.structure.spacing import is_larger
from pdflayout.structure.text_lines import TextLine

MOST_LETTERS = 0.75  # of a heading are in its own type; the rest are symbols and the names of species


class Type(NamedTuple):
    size: float  # in points, rounded to a half
    family: str
    bold: bool
    italic: bool
    capitals: bool = False

    def is_smaller(self, other: "Type") -> bool:
        return is_larger(other.size, self.size)

    def is_that_of(self, line: TextLine) -> bool:
        """Whether nothing in a line's type would make it stand out from this one."""
        font = line.font
        is_alike = (family_of(font), font.bold, font.italic) == (self.family, self.bold, self.italic)
        return is_alike and line.size < self.size + 0.25 and not line.text.isupper()


def type_of(words: Sequence[WordBox]) -> Type:
    """That of most of the words. They are bold or italic only if nearly all are."""
    words = [word for word in words if len(word.text) > 1 and word.text[1].isalpha()] or words
    letters: Counter[tuple[Font, float]] = Counter()
    for key, run in groupby(words, attrgetter("font", "size")):
        letters[key] += sum([len(word.text) for word in run])
    font, size = max(letters, key=letters.__getitem__)
    most = MOST_LETTERS * letters.total()
    bold = sum(count for (own, _), count in letters.items() if own.bold) >= most
    italic = sum(count for (own, _), count in letters.items() if own.italic) >= most
    capitals = sum([len(word.text) for word in words if word.text.isupper()]) >= max(most, 5)
    return Type(round(2 * size) / 2, family_of(font), bold, italic, capitals)


def family_of(font: Font) -> str:
    """A font's name without the tag of a subset, or the suffix of a copy that holds further glyphs."""
    return (font.name[7:] if font.name[6:7] == "+" else font.name).partition("+")[0]


def commonest(weighted: Iterable[tuple[Type, int]]) -> Type:
    counts: Counter[Type] = Counter()
    for own, weight in weighted:
        counts[own] += weight
    return max(counts, key=counts.__getitem__, default=Type(10, "", False, False))
