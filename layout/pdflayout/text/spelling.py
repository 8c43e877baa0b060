"""How characters are spelled in the output, and how wide they are there."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

UNSPACED = ((0x2E80, 0x9FFF), (0xF900, 0xFAFF), (0xFF00, 0xFF9F), (0x20000, 0x3FFFF))  # Chinese and Japanese

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_NOT_ONE_CELL = re.compile("[^ -\u02ff\u2010-\u2027]")  # Latin letters and punctuation need no look-up
_QUOTES = dict.fromkeys("‘’‚‛", "'") | dict.fromkeys("“”„‟", '"')


class Spelling(NamedTuple):
    """The choices that change how many characters a word has, and so must be made before padding."""

    expand_ligatures: bool = True
    straight_quotes: bool = False


def respell(text: str, spelling: Spelling) -> str:
    """The text with its ligatures and quotes as `spelling` asks."""
    if text.isascii():
        return text
    replacements = (_LIGATURES if spelling.expand_ligatures else {}) | (
        _QUOTES if spelling.straight_quotes else {}
    )
    # A few scans for a rare character are much quicker than str.translate on a page of text.
    for old, new in replacements.items():
        if old in text:
            text = text.replace(old, new)
    return text


def display_width(text: str) -> int:
    """The number of terminal cells that the text fills."""
    return len(text) if text.isascii() or not _NOT_ONE_CELL.search(text) else sum(map(_cells, text))


@cache
def _cells(char: str) -> int:
    if char != "\xad" and unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1


def is_unspaced(char: str) -> bool:
    """Whether the character belongs to a script that puts no spaces between its words."""
    return ord(char) >= UNSPACED[0][0] and any(low <= ord(char) <= high for low, high in UNSPACED)
