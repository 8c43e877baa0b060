"""The type in which a text is set."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pdflayout.base.content import Font
from pdflayout.geometry.model import WordBox
from pdflayout.structure.spacing import is_larger
from pdflayout.text.patterns import pattern
from pdflayout.text.scripts import is_unspaced

MOST_LETTERS = 0.75  # of a text's width makes it bold, italic or capitals; the rest may be symbols or names
ACRONYM = 2.5  # ems; a shorter text in capitals may be an acronym in any type

_AFFIX = pattern(r"^[A-Z]{6}\+|\+[0-9a-f]{2}$")


class Type(NamedTuple):
    size: float  # in points, rounded to a half; never 0, since sizes are compared by their ratios
    family: str
    bold: bool
    italic: bool
    capitals: bool = False


def type_of(words: Sequence[WordBox]) -> Type:
    """The type of most of the words, by width. Bold, italic and capitals need over `MOST_LETTERS`."""
    if len(words) == 1 and not words[0].text.isupper():
        return _plain_type(words[0].font, words[0].size)
    words = [word for word in words if word.text[1:2].isalpha()] or words
    font, size = words[0].font, words[0].size
    is_mixed = bool([word for word in words if word.font is not font or word.size != size])
    upper = [word.x1 - word.x0 for word in words if word.text.isupper()]
    if not (is_mixed or upper):
        return _plain_type(font, size)
    most = MOST_LETTERS * sum([word.x1 - word.x0 for word in words])
    bold, italic = font.bold, font.italic
    if is_mixed:
        # Latin words among Chinese or Japanese ones have another font, and often another size.
        ideographic = [word for word in words if not word.text.isascii() and is_unspaced(word.text[0])]
        if 0 < len(ideographic) < len(words):
            return type_of(ideographic)
        totals: defaultdict[tuple[Font, float], float] = defaultdict(float)
        for word in words:
            totals[word.font, word.size] += word.x1 - word.x0
        font, size = max(totals, key=totals.__getitem__)
        bold = sum([width for (other, _), width in totals.items() if other.bold]) > most
        italic = sum([width for (other, _), width in totals.items() if other.italic]) > most
    return Type(*_plain_type(font, size)[:2], bold, italic, sum(upper) > max(most, ACRONYM * size))


@lru_cache(maxsize=256)
def _plain_type(font: Font, size: float) -> Type:
    return Type(max(round(2 * size), 1) / 2, family_of(font), font.bold, font.italic)


@lru_cache(maxsize=1024)
def contrast(face: Type, other: Type) -> float:
    """How much more prominent `face` is than `other`; negative if it is less so.

    Size, bold and capitals count 1 each. Italics count a half, and so does another family of the same style.
    """
    size = is_larger(face.size, other.size) - is_larger(other.size, face.size)
    is_other_family = face.family != other.family and face.bold == other.bold and face.italic == other.italic
    minor = face.italic - other.italic + is_other_family
    return size + face.bold - other.bold + face.capitals - other.capitals + minor / 2


@lru_cache(maxsize=256)
def family_of(font: Font) -> str:
    """A font's name without the tag of a subset, or a suffix such as "+fb" on a copy with further glyphs."""
    return _AFFIX.sub("", font.name)
