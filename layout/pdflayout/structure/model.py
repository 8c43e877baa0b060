"""What a page is made of, as a reader would name its parts."""

from dataclasses import dataclass
from typing import Literal

from pdflayout.base.content import Box
from pdflayout.geometry.model import Row, TableRegion

Role = Literal[
    "heading", "paragraph", "item", "code", "formula", "table", "caption", "footnote", "figure", "furniture"
]
# What the ends and the places of a block's lines mean.
Form = Literal[
    "wrapped",  # nothing: a typesetter broke one text into them
    "separate",  # each is a line of its own, as in a centred title
    "placed",  # their places matter too, as in a form, a formula or a table
    "listing",  # and so do the empty lines between them
]


@dataclass(frozen=True, slots=True)
class Block:
    role: Role
    form: Form
    box: Box  # on the page; around all parts of a paragraph that goes on in the next column
    rows: tuple[Row, ...]  # in the coordinates of their sheet; none in a figure without labels
    lines: tuple[str, ...]  # the text of each row, in reading order
    table: TableRegion | None = None
