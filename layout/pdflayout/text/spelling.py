"""How characters are spelled in the output."""

from typing import NamedTuple

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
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
