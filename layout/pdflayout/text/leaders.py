"""Leaders, the rows of dots that lead the eye from a label to its figure, and rules typed as dashes."""

import re
from collections.abc import Sequence
from functools import lru_cache

from pdflayout.text.patterns import pattern
from pdflayout.text.scripts import is_unspaced

MIN_DOTS = 5  # An ellipsis with a full stop has four. At the end of a label, four are enough.
MAX_PLACEHOLDER = 4  # dashes that may stand for a missing value
DOTS = ".·…_"
# What ends an entry of a table of contents or of an index: "12", "A-3", "iv" or "3, 7–9".
PAGE_NUMBERS = r"(?:(?:\w{1,2}-)?\d{1,4}(?:(?:, |–)\d{1,4})*|[ivxlIVXL]{1,7})$"

_ENTRY_ENDING = 24  # characters, which hold a page number and the last dots before it
_DOT = "[.·_]"
# The full stop of "U.S." stays with its letters.
_LEADER = pattern(
    rf"(?<!\.[A-Za-z]){_DOT}(?: ?{_DOT}){{{MIN_DOTS - 2}}}(?:(?: ?[{DOTS}])+|$)"
    rf"|\.{{0,3}}… ?\.{{0,3}}…(?: ?[{DOTS}])*"
)
# Four dots by themselves mark a missing value. Two ellipses are one in Chinese and Japanese.
_OMISSIONS = ("....", "……")
_STUMP = pattern(r"(?<=[^. ])(?: \.|(?: ?\.){2,3})$")
_TWO_DOTS = pattern(f"[{DOTS}] ?[{DOTS}]")  # every leader has them, and they are far quicker to find
# A long entry of a table of contents leaves room for only two or three dots.
_CONTENTS_ENTRY = pattern(r"(?:[^\W\d_]{3}\W? (?:[.·…] ?){2,3} (?<! \.\.\. )|(?:[.·…] ?){4})" + PAGE_NUMBERS)
_TYPED_RULE = pattern(r"[-–—_=─━═][-–—_=─━═+ ]{5,}|\.{60,}")  # more dots than a leader has by itself
_PART_OF_RULE = pattern(rf"{_TYPED_RULE.pattern}|[-=─━═]{{2,}}")


def has_leader(text: str) -> bool:
    return _TWO_DOTS.search(text) is not None and _LEADER.search(text) is not None


def is_contents_entry(line: str) -> bool:
    """Whether the line ends in a leader and page numbers, as "Tides . . . . 12" and "Oars .... 3, 7" do."""
    ending = line[-_ENTRY_ENDING:]
    return _TWO_DOTS.search(ending) is not None and _CONTENTS_ENTRY.search(ending) is not None


def ends_in_leader(text: str) -> bool:
    return text[-1] in DOTS and has_leader(text[len(text.rstrip(DOTS + " ")) :])


@lru_cache(maxsize=4096)
def without_leaders(text: str) -> str:
    if text in _OMISSIONS:
        return text
    return " ".join(_LEADER.sub(_gap, text).split())


def _gap(leader: re.Match[str]) -> str:
    """What takes a leader's place. An ellipsis after an ideograph stays, unless a figure follows it."""
    before, after = leader.string[: leader.start()], leader.string[leader.end() :]
    is_ellipsis = leader[0] == "……" and before and is_unspaced(before[-1]) and not after.strip()[:1].isdigit()
    return leader[0] if is_ellipsis else " "


def without_stump(text: str) -> str:
    """The text without two or three last dots, which are all the leader that a long label has room for."""
    return _STUMP.sub("", text) if text.endswith(".") else text


def is_typed_rule(text: str) -> bool:
    return _TYPED_RULE.fullmatch(text) is not None


def is_broken_rule(parts: Sequence[str]) -> bool:
    """Whether some texts side by side are one rule, as "------  --  ----" under the names of columns is.

    A few dashes also stand for a missing value, so one part must be longer.
    """
    return all(map(_PART_OF_RULE.fullmatch, parts)) and max(map(len, parts)) > MAX_PLACEHOLDER
