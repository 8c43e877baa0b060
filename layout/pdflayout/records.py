"""What a page tells its users about characters, words, blocks and tables.

Coordinates are points from the top left of the page as displayed.
"""

from dataclasses import KW_ONLY, MISSING, dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    import pandas

# The verdict on a page's text.
Status = Literal["ok", "blank", "scanned", "outlined", "unmapped", "damaged", "unsupported"]
Role = Literal[
    "heading", "paragraph", "item", "code", "formula", "table", "caption", "footnote", "figure", "furniture"
]
FieldValue = str | bool | list[str] | None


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


class Cell(NamedTuple):
    """One filled cell of a table. Rows and columns count from 0, and its box is around its text."""

    text: str
    row: int
    column: int
    row_span: int
    column_span: int
    page: int
    x0: float
    x1: float
    top: float
    bottom: float


@dataclass(frozen=True, slots=True)
class Table:
    """One table. Its rows have equal length, an empty cell is "", and a header is a row like any other.

    Two tables are equal if their rows and boxes are. The box is that of the part on the first page.
    """

    rows: list[list[str]]
    x0: float
    x1: float
    top: float
    bottom: float
    _: KW_ONLY
    cells: list[Cell] = field(default_factory=list, compare=False, repr=False)
    header_rows: int = field(default=0, compare=False)
    caption: str | None = field(default=None, compare=False)
    pages: list[int] = field(default_factory=list, compare=False)
    doubts: list[str] = field(default_factory=list, compare=False)
    # "." or ",", if the figures on its pages show which they use
    decimal_mark: str | None = field(default=None, compare=False, repr=False)

    def to_pandas(self, header_rows: int | None = None) -> "pandas.DataFrame":
        """The body as a DataFrame, with the header as its columns' names and with figures as numbers.

        `header_rows` takes so many rows for the header, in place of those that were found.
        """
        from pdflayout.text.dataframe import data_frame

        count = self.header_rows if header_rows is None else header_rows
        return data_frame(self.rows, count, [cell[1:5] for cell in self.cells], self.decimal_mark)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            """A table that was pickled by an earlier release lacks the later fields."""
            return default_of(self, name)


class Block(NamedTuple):
    """A heading, a paragraph, a table or another part of a page. Only headings and items have a level."""

    role: Role
    text: str
    level: int | None
    x0: float
    x1: float
    top: float
    bottom: float


class Match(NamedTuple):
    """What `Page.search` found, and the box around it."""

    text: str
    x0: float
    x1: float
    top: float
    bottom: float


class Link(NamedTuple):
    """A link and the text under it. It leads to `uri`, or else to that `page` of the same file."""

    text: str
    uri: str | None
    page: int | None
    x0: float
    x1: float
    top: float
    bottom: float


class Formula(NamedTuple):
    """A formula that is displayed or stands in a line. It has no `latex` if it could not be read for sure."""

    latex: str | None  # without dollar signs, and without its number
    text: str  # on one line
    is_display: bool
    number: str | None  # as printed, such as "(3)"
    x0: float
    x1: float
    top: float
    bottom: float


class PageBox(NamedTuple):
    """A box, and the number of the page that it is on."""

    page: int
    x0: float
    x1: float
    top: float
    bottom: float


class Chunk(NamedTuple):
    """A piece of a document's Markdown, and where it comes from."""

    text: str
    headings: list[str]  # that it stands under, from the outermost in, with any that it starts with
    pages: list[int]
    boxes: list[PageBox]  # of its blocks, in reading order


def default_of(record: Any, name: str) -> object:
    """The default of a dataclass's field."""
    for member in fields(record):
        if member.name == name and member.default_factory is not MISSING:
            return member.default_factory()
        if member.name == name and member.default is not MISSING:
            return member.default
    raise AttributeError(f"{type(record).__name__!r} object has no attribute {name!r}")
