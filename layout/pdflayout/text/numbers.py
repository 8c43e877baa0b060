"""Numbers as they are printed."""

import re
from functools import lru_cache

_NUMBER = re.compile(
    r"[(\[<>≤≥~≈±+\-−–$€£¥#*†‡ ¹²³⁰-⁹]{0,5}(?:\d(?:[\d,.']| \d)*+|\.\d++)(?:[eE][+\-−]?\d++)?"
    r"(?: ?[(±/:\-–] ?[+\-−$]?[\d,.]++%?\)?){0,3}"
    r" ?[%‰)\]*†‡!€$x×¹²³⁰-⁹⁻]{0,4}(?:[a-z]{1,2}|[kKMGT]?B(?:/s)?|[KM]|secs?|min)?"
)


_PLACEHOLDER = re.compile(r"\(?(?:[-–—−‡†#*.…]{1,3}|[nN][./]?[aA]\.?|[X☐☑☒◻✓✔✗✘])\)?")


@lru_cache(maxsize=4096)
def is_value(text: str) -> bool:
    """Whether the text is a figure with its signs, unit and error term, or the mark of a missing one."""
    return (_NUMBER.fullmatch(text) or _PLACEHOLDER.fullmatch(text)) is not None
