"""A link as the file gives it, before its text is known."""

from typing import NamedTuple

from pdflayout.base.content import Box


class LinkArea(NamedTuple):
    uri: str | None
    page: int | None  # to which it leads, from 1
    boxes: list[Box]  # on the page as displayed; one for each line if the file says so
