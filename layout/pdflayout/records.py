"""What a page tells its users about characters, words and tables.

Coordinates are points from the top left of the page as displayed.
"""

from dataclasses import MISSING, dataclass, fields
from typing import Any, Literal, NamedTuple

# The verdict on a page's text.
Status = Literal["ok", "blank", "scanned", "outlined", "unmapped", "damaged", "unsupported"]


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


def default_of(record: Any, name: str) -> object:
    """The default of a dataclass's field."""
    for own in fields(record):
        if own.name == name and own.default_factory is not MISSING:
            return own.default_factory()
        if own.name == name and own.default is not MISSING:
            return own.default
    raise AttributeError(f"{type(record).__name__!r} object has no attribute {name!r}")
