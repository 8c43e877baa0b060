"""Output encodings, by Python's names and Poppler's, and what stands in for a character that one lacks."""

import codecs
import re
import unicodedata
from collections.abc import Callable
from functools import partial
from typing import Literal

from pdflayout.errors import OptionError
from pdflayout.text.patterns import pattern
from pdflayout.text.widths import display_width

# Poppler's names that Python does not know, or takes to mean something else. They are matched exactly.
_POPPLER_CODECS = {"UTF-16": "utf-16-be", "UCS-2": "utf-16-be", "ASCII7": "ascii", "Big5ascii": "big5"}

_FONT_ENCODINGS = ("Symbol", "ZapfDingbats")  # for which Python has no codec

_LOOKALIKES = {
    **dict.fromkeys("‘’‚‛′ʼ´", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("‐‑‒–−\u00ad", "-"),
    **dict.fromkeys("—―", "--"),
    **dict.fromkeys("•◦▪●∗·", "*"),
    **dict(zip("‹›×÷⁄∕ıłŁøØđĐ", "<>x///ilLoOdD", strict=True)),
    **{"æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ß": "ss", "€": "EUR", "£": "GBP"},
    **{"©": "(c)", "®": "(R)", "±": "+/-", "≤": "<=", "≥": ">=", "≠": "!=", "→": "->", "←": "<-"},
}
_PHRASE_AND_GAP = pattern(r"(\S+(?: \S+)*)( *)")


def encoder_for(name: str) -> Callable[[], codecs.IncrementalEncoder]:
    """What makes encoders for an encoding's name."""
    if name in _FONT_ENCODINGS:
        return partial(_FontEncoder, name)
    codec = _POPPLER_CODECS.get(name, name)
    try:
        usable = "a.\n\f".encode(codec).decode(codec) == "a.\n\f"
    except (LookupError, ValueError):
        usable = False
    # These turn text into host names or source code, and are not character sets.
    if not usable or re.search("idna|punycode|escape", codecs.lookup(codec).name):
        raise OptionError(f"encoding {name!r} is not known: try UTF-8, Latin1 or ASCII7")
    return codecs.getincrementalencoder(codec)


class _FontEncoder(codecs.IncrementalEncoder):
    def __init__(self, name: str) -> None:
        from pdflayout.decode.fonts.encodings import SYMBOL, ZAPF_DINGBATS

        super().__init__()
        table = SYMBOL if name == "Symbol" else ZAPF_DINGBATS
        self._codes = {code: code for code in b"\t\n\f\r ?"}
        self._codes |= {ord(char): code for code, char in table.items()}

    def encode(self, input: str, final: bool = False) -> bytes:
        return codecs.charmap_encode(input, self.errors, self._codes)[0]


class Encoder:
    """Encodes one output, piece by piece, and remembers the characters that it had to replace."""

    def __init__(self, name: str) -> None:
        self._name = name
        make = encoder_for(name)
        self._encoder, self._probe = make(), make()
        self._encoder.errors = "replace"
        self._replaced: set[str] = set()

    def encode(self, text: str) -> bytes:
        return self._encoder.encode(text, final=True)

    def escape(self, text: str, escape: Callable[[str], str]) -> str:
        """For formats that can spell any character in ASCII, so that nothing is lost."""
        return text if self._has(text) else "".join(c if self._has(c) else escape(c) for c in text)

    def approximate(self, text: str) -> str:
        """The text with a lookalike or a question mark for each character that the encoding lacks."""
        return self.escape(text, self._stand_in)

    def approximate_aligned(self, text: str) -> str:
        """The same, for padded text: the gap after a phrase makes up for its change of length."""
        return text if self._has(text) else _PHRASE_AND_GAP.sub(self._refit, text)

    def warnings(self) -> list[str]:
        if not self._replaced:
            return []
        examples = ", ".join(f"U+{ord(char):04X}" for char in sorted(self._replaced)[:3])
        return [
            f"the encoding {self._name} lacks some characters ({examples}"
            f"{', ...' if len(self._replaced) > 3 else ''}), which were approximated or written as '?': "
            "use UTF-8 to keep them"
        ]

    def _has(self, text: str) -> bool:
        try:
            self._probe.encode(text, final=True)
        except UnicodeError:
            return False
        return True

    def _stand_in(self, char: str) -> str:
        self._replaced.add(char)
        # A letter may lose its accent, but a sign must not lose the stroke that negates it.
        form: Literal["NFKD", "NFKC"] = "NFKD" if char.isalpha() else "NFKC"
        parts = char if char in _LOOKALIKES else unicodedata.normalize(form, char)
        plain = "".join(_LOOKALIKES.get(part, part) for part in parts if not unicodedata.combining(part))
        return plain if self._has(plain) and not plain.isspace() else "?"

    def _refit(self, match: re.Match[str]) -> str:
        phrase, gap = match.groups()
        fitted = self.approximate(phrase)
        if gap and fitted != phrase:
            gap = " " * max(2, len(gap) + display_width(phrase) - display_width(fitted))
        return fitted + gap
