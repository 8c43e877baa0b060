"""How deep each item of a list is: by its indent, and in a new column or on a new page by its marker."""

from operator import attrgetter
from typing import NamedTuple

from pdflayout.structure.spacing import DEEPEST_INDENT, EDGE_TOLERANCE


class Indent(NamedTuple):
    """Where a block starts."""

    start: float  # of its first line
    text_start: float  # after any marker
    size: float
    marker: str  # what the markers of its list have in common, such as "(a)"; empty unless it is an item
    column: tuple[float, ...]  # its page number, its sheet's angle, and the path to its column


class Nesting:
    """The open lists, from the outermost in. Each is represented by its latest item."""

    def __init__(self) -> None:
        self._open: list[Indent] = []

    def add_item(self, item: Indent) -> int:
        """Record an item, and return its level, from 1."""
        self._shift_to_column(item)
        while self._open and not _is_inside(item, self._open[-1]):
            self._open.pop()
        self._open.append(item)
        return len(self._open)

    def add_text(self, text: Indent | None) -> int:
        """Close the items that a text is not indented under (all, for None). Return how many stay open."""
        if text is None or (self._open and text.column[0] != self._open[-1].column[0]):
            self._open = []
        while text and self._open and not _is_under(text, self._open[-1]):
            self._open.pop()
        return len(self._open)

    def has_list_for(self, item: Indent) -> bool:
        """Whether an open list has the item's kind of marker."""
        return any(other.marker == item.marker for other in self._open)

    def _shift_to_column(self, item: Indent) -> None:
        """In a new column, move the open lists so that the one with the item's marker lines up with it."""
        if not self._open or item.column == self._open[-1].column:
            return
        alike = [other for other in self._open if other.marker == item.marker]
        is_beside = item.column[:-1] == self._open[-1].column[:-1] and len(item.column) > 2
        distance = attrgetter("start") if is_beside else lambda other: abs(item.start - other.start)
        nearest = min(alike or self._open[-1:], key=distance)
        shift = item.start - nearest.start
        is_far = abs(shift) > 2 * DEEPEST_INDENT * item.size
        # Facing pages have different margins. With one marker on all levels, only the indent can tell.
        is_overleaf = item.column[0] != nearest.column[0] and len(alike) == 1 and item.marker != "•"
        if is_beside or is_far or is_overleaf:
            self._open = [
                other._replace(start=other.start + shift, text_start=other.text_start + shift)
                for other in self._open
            ]


def _is_inside(item: Indent, outer: Indent) -> bool:
    """Whether an item is nested in `outer`. Marker and text both count, as numbers may be right-aligned.

    Letters and bullets under numbers are a level down, even at the same indent.
    """
    slack = EDGE_TOLERANCE * item.size
    shift, text_shift = item.start - outer.start, item.text_start - outer.text_start
    if item.marker == outer.marker:
        return min(shift, text_shift) > slack
    is_under_number = shift > -slack and "1" in outer.marker and "1" not in item.marker
    return is_under_number or max(min(shift, text_shift), text_shift - 2 * slack) > slack / 2


def _is_under(text: Indent, item: Indent) -> bool:
    """Whether a text starts under an item's text, and nearer to that than to a narrow marker such as "-"."""
    slack = min(EDGE_TOLERANCE * item.size, (item.text_start - item.start) / 2)
    return -slack < text.start - item.text_start < DEEPEST_INDENT * item.size
