"""How characters are spelled in the output."""

from typing import NamedTuple

from pdflayout.text.patterns import pattern

_INDIC = pattern("[\u0900-\u0d7f]")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_QUOTES = dict.fromkeys("‘’‚‛", "'") | dict.fromkeys("“”„‟", '"')


class Spelling(NamedTuple):
    """The choices that change how many characters a word has, and so must be made before padding."""

    expand_ligatures: bool = True
    straight_quotes: bool = False


def respell(text: str, spelling: Spelling) -> str:
    """The text with its ligatures and quotes as `spelling` asks, and its vowel signs as they are typed."""
    if text.isascii():
        return text
    ligatures = _LIGATURES if spelling.expand_ligatures else {}
    # A few scans for a rare character are much quicker than str.translate on a page of text.
    for old, new in (ligatures | _QUOTES if spelling.straight_quotes else ligatures).items():
        if old in text:
            text = text.replace(old, new)
    if _INDIC.search(text):
        from pdflayout.text.indic import in_typed_order

        return in_typed_order(text)
    return text
