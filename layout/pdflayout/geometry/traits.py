"""What a phrase is, judged by itself."""

import re
from typing import NamedTuple

from pdflayout.geometry.bidi import has_right_to_left
from pdflayout.geometry.model import Phrase
from pdflayout.geometry.phrases import is_marker
from pdflayout.geometry.spelling import is_unspaced

PROSE_WIDTH = 7.5  # ems; the lines of the narrowest newspaper columns are wider
LONG_WORDS = 20  # characters that are a line of prose even in one or two words
LONGEST_MARKER = 10  # characters, as in [Smi2001a]

CAPTION = re.compile(
    r"(?i:table|tab\.|figure|fig\.|exhibit|chart|tableau|tabelle|tabla) ?[A-Z]{0,3}[-.]?[\dIVX]+\b"
)
_NUMBER = re.compile(r"\d{1,3}(?:\.\d{1,2})*")


class Traits(NamedTuple):
    margin: float  # the x at which its text starts: after a list marker, or at the right in Arabic
    prose: bool = False
    marker: bool = False  # it is only the bullet or number of a list item
    number: bool = False  # it is only a number that could be one
    item: bool = False  # it starts with a marker
    lower: bool = False  # it starts with a letter that is no capital
    unfinished: bool = False  # it ends with a hyphen or a comma


def traits_of(phrase: Phrase) -> Traits:
    text = phrase.text
    first, more, _ = text.partition(" ")
    marked = len(first) <= LONGEST_MARKER and (len(first) == 1 or first[-1] in ".)]") and is_marker(first)
    item = marked and bool(more) and not first[0].isupper()  # "J." is an initial
    margin = phrase.words[:2][-1].x0 if item else phrase.x0
    return Traits(
        phrase.x1 if not first.isascii() and has_right_to_left(first) else margin,
        is_prose(phrase),
        marked and not more,
        not more and _NUMBER.fullmatch(text) is not None,
        item,
        text[0].isalpha() and not text[0].isupper(),
        text[-1] in "-,",
    )


def is_prose(phrase: Phrase) -> bool:
    """Whether a phrase is long and wordy enough to be a line of a paragraph."""
    text = phrase.text
    if phrase.x1 - phrase.x0 < PROSE_WIDTH * phrase.size or "....." in text or ". . . ." in text:
        return False
    if len(text) < LONG_WORDS and text.count(" ") < 2 and not is_unspaced(text[len(text) // 2]):
        return False
    sample = text[:: len(text) // 12 + 1]
    # A third, since spaces and the vowel signs of many scripts are not letters.
    return 3 * sum(map(str.isalpha, sample)) > len(sample)
