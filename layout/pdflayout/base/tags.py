"""What a file's structure tags say about its text. They are evidence, since authors misuse them."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, NamedTuple


class Tag(NamedTuple):
    """The place of some text in the structure tree. An element's number is the same on every page, or 0."""

    # H1 to H6, H, Title, P, LI, Lbl, TD, TH, Caption, Note, TOC, Code, Formula, Figure or Artifact. The
    # innermost wins, but a paragraph in a cell, an item or the like has that role. Empty if there is none.
    role: str = ""
    element: int = 0  # the innermost paragraph, heading, item, cell or the like: never a span or a link
    depth: int = 0  # how many elements it is in
    table: int = 0  # the innermost of each of these
    row: int = 0
    cell: int = 0
    alt: str = ""  # the description of the figure that it is in


UNTAGGED = Tag()
Description = tuple[str, tuple[float, float, float, float]]  # a figure's alternative text, and its box
Tagging = tuple[list[Tag], list[Description]]


class PageTags:
    """The tag of each stretch of a page's marked content. The file is read when one is first asked for."""

    def __init__(self, read: Callable[[], Tagging]) -> None:
        self._read = read

    def __getitem__(self, mark: int) -> Tag:
        return self._found[0][mark]

    def __reduce__(self) -> tuple[Any, ...]:
        return PageTags, (partial(tuple, self._found),)  # a copy has no file to read

    @property
    def figures(self) -> list[Description]:
        """Those that have an alternative text and a known place, in draw order."""
        return self._found[1]

    @cached_property
    def _found(self) -> Tagging:
        return self._read()
