"""What a page tells its users about characters, words and tables.

Coordinates are points from the top left of the page as displayed.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

# The verdict on a page's text.
Status = Literal["ok", "blank", "scanned", "outlined", "unmapped", "damaged"]


class Char(NamedTuple):
    """One character as drawn. Its box is as wide as its advance and one em high."""

    text: str
    x0: float
    x1: float
    top: float
    bottom: float
    fontname: str
    size: float


class Word(NamedTuple):
    """One word as read: composed, in logical order, and only once if it is overprinted."""

    text: str
    x0: float
    x1: float
    top: float
    bottom: float
    fontname: str
    size: float


@dataclass(frozen=True, slots=True)
class Table:
    """One table. Its rows have equal length, an empty cell is "", and a header is a row like any other."""

    rows: list[list[str]]
    x0: float
    x1: float
    top: float
    bottom: float
