"""The cleaning that all text gets before it becomes glyphs."""

from pdflayout.text.patterns import pattern

UNKNOWN = "\ufffd"

_BLANK = pattern(r"[\t-\r\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
# Controls, including those that steer bidirectional text, zero-width spaces and what is not a character.
_INVISIBLE = pattern(
    r"[\0-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


def clean(text: str) -> str:
    """`text` with every blank as a space, and without control characters."""
    return text if text.isprintable() else _INVISIBLE.sub("", _BLANK.sub(" ", text))
