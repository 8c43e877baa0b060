"""What kind of thing the text in and around a table is."""

import re
from functools import lru_cache

from pdflayout.geometry.columns.traits import CAPTION
from pdflayout.geometry.model import Row

CURRENCY = frozenset("$€£¥₹₩₽¢")
NOTE = re.compile(r"(?i:sources?|notes?) ?[:.]")

_LEADER = re.compile(r"(?<!\.[A-Za-z])[.·…_](?: ?[.·…_]){3,}|… ?…+")
_TYPED_RULE = re.compile(r"[-–—_=─━═][-–—_=─━═+ ]{5,}")


def is_label(row: Row) -> bool:
    """Whether the row starts a caption or a note."""
    text = row.phrases[0].text
    return len(row.phrases) <= 2 and (CAPTION.match(text) or NOTE.match(text)) is not None


def is_typed_rule(text: str) -> bool:
    return _TYPED_RULE.fullmatch(text) is not None


@lru_cache(maxsize=4096)
def without_leaders(text: str) -> str:
    return " ".join(_LEADER.sub(" ", text).split())


def continues(text: str) -> bool:
    """Whether the text reads like the rest of a sentence."""
    return text[:1].islower() or text[:1] == "("
