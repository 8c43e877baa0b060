"""What kind of thing the text in and around a table is."""

import re
from functools import lru_cache

from pdflayout.geometry.columns.traits import CAPTION
from pdflayout.geometry.model import Row

CURRENCY = frozenset("$€£¥₹₩₽¢")
NOTE = re.compile(r"(?i:sources?|notes?) ?[:.]")

_NUMBER = re.compile(
    r"[(\[<>≤≥~≈±+\-−–$€£¥#*†‡ ¹²³⁰-⁹]{0,5}(?:\d(?:[\d,.']| \d)*+|\.\d++)(?:[eE][+\-−]?\d++)?"
    r"(?: ?[(±/:\-–] ?[+\-−$]?[\d,.]++%?\)?){0,3}"
    r" ?[%‰)\]*†‡!€$x×¹²³⁰-⁹⁻]{0,4}(?:[a-z]{1,2}|[kKMGT]?B(?:/s)?|[KM]|secs?|min)?"
)
_PLACEHOLDER = re.compile(r"\(?(?:[-–—−‡†#*.…]{1,3}|[nN][./]?[aA]\.?|[X☐☑☒◻✓✔✗✘])\)?")
_LEADER = re.compile(r"(?<!\.[A-Za-z])[.·…_](?: ?[.·…_]){3,}|… ?…+")
_TYPED_RULE = re.compile(r"[-–—_=─━═][-–—_=─━═+ ]{5,}")


@lru_cache(maxsize=4096)
def is_value(text: str) -> bool:
    """Whether the text is a figure with its signs, unit and error term, or the mark of a missing one."""
    return (_NUMBER.fullmatch(text) or _PLACEHOLDER.fullmatch(text)) is not None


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
