"""The type in which a text is set."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from pdflayout.base.content import Font
from pdflayout.geometry.model import WordBox

MOST_LETTERS = 0.75  # of a heading are in its own type; the rest are symbols and the names of species
ACRONYM = 2.5  # ems; a shorter text in capitals may be an acronym in any type

_AFFIX = re.compile(r"^[A-Z]{6}\+|\+[0-9a-f]{2}$")


class Type(NamedTuple):
    size: float  # in points, rounded to a half; never 0, since sizes are compared by their ratios
    family: str
    bold: bool
    italic: bool
    capitals: bool = False


def type_of(words: Sequence[WordBox]) -> Type:
    """That of most of the words. They are bold or italic only if nearly all are."""
    words = [word for word in words if word.text[1:2].isalpha()] or words
    widths: dict[tuple[Font, float], float] = {}
    for key, run in groupby(words, attrgetter("font", "size")):
        widths[key] = widths.get(key, 0) + sum([word.x1 - word.x0 for word in run])
    font, size = max(widths, key=widths.__getitem__)
    most = MOST_LETTERS * sum(widths.values())
    bold = sum([width for (other, _), width in widths.items() if other.bold]) > most
    italic = sum([width for (other, _), width in widths.items() if other.italic]) > most
    capitals = sum([word.x1 - word.x0 for word in words if word.text.isupper()]) > max(most, ACRONYM * size)
    return Type(max(round(2 * size), 1) / 2, family_of(font), bold, italic, capitals)


@lru_cache(maxsize=256)
def family_of(font: Font) -> str:
    """A font's name without the tag of a subset, or a suffix such as "+fb" on a copy with further glyphs."""
    return _AFFIX.sub("", font.name)
