"""What kind of thing the text of a cell is."""

import re

CURRENCY = frozenset("$€£¥₹₩₽¢")
_NUMBER = re.compile(
    r"[(\[<>≤≥~≈±+\-−–$€£¥#*†‡ ]*(?:\d[\d,.' ]*|\.\d+)(?:[eE][+\-−]?\d+)?[ ]?[%‰)\]*†‡!€$x×a-zKMB]{0,3}"
    r"(?:[ ]?[(±/:\-–][ ]?[+\-−$]?[\d,.]+%?\)?)*"
)
_PLACEHOLDER = re.compile(r"\(?(?:[-–—−‡†#*.…]{1,3}|[nN][./]?[aA]\.?|X)\)?")
_LEADER = re.compile(r"(?: ?[.·…_]){4,} ?|(?: ?…){2,}")


def is_number(text: str) -> bool:
    """Whether the text is a figure, with whatever signs, units and error terms go with one."""
    return _NUMBER.fullmatch(text) is not None


def is_value(text: str) -> bool:
    """Whether the text is a figure, or the mark that stands for a missing one."""
    return is_number(text) or _PLACEHOLDER.fullmatch(text) is not None


def without_leaders(text: str) -> str:
    return _LEADER.sub(" ", text).strip()
