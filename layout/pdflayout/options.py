"""The one set of options: as the keywords that programs pass, and as the value that stages and workers get.

`api/keywords.py` checks the one and makes the other. `render/outputs.py` says which outputs take which.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypedDict

TextMode = Literal["layout", "raw", "flow", "markdown"]
Mode = Literal[TextMode, "csv", "xlsx", "json", "explain", "bbox", "bbox-layout", "tsv"]
Ligatures = Literal["expand", "keep"]
Quotes = Literal["keep", "straight"]
Math = Literal["latex", "text"]
Hyphens = Literal["auto", "all", "soft", "none"]
HiddenText = Literal["keep", "drop"]
TableJoins = Literal["auto", "all", "none"]
TagUse = Literal["use", "ignore"]
LineEnd = Literal["unix", "dos", "mac"]
Dividers = Literal["auto"] | Sequence[float]  # between the columns of a table
Password = str | Sequence[str]  # several are tried in turn
Pages = str | Iterable[int]  # numbers from 1, or ranges such as "1-3,7"

POINTS_PER_INCH = 72


class TextKeywords(TypedDict, total=False):
    """What to take from a page and how to write it. None stands for the default."""

    crop: tuple[float, float, float, float] | None
    margins: tuple[float, float] | None
    no_headers: bool
    no_diagonal: bool
    hidden_text: HiddenText
    tags: TagUse
    ligatures: Ligatures | None
    quotes: Quotes
    remove_hyphens: Hyphens | None
    keep_lines: bool
    math: Math
    links: bool
    keep_headers: bool
    page_markers: bool
    width: int | None
    page_breaks: bool
    columns: Dividers | None
    join_tables: TableJoins
    # These serve pdftotext's flags.
    window: tuple[float, float, float, float] | None
    cropbox: bool
    pitch: float | None
    poppler_spacing: bool
    urls: bool
    column_gap: float | None


class FileKeywords(TextKeywords, total=False):
    """Those, and what `convert` and `convert_many` take besides."""

    mode: Mode
    pages: Pages | None
    password: Password | None
    ocr: bool
    ocr_all: bool
    ocr_language: str
    chars: bool
    blocks: bool
    chunks: int | None
    table: int | None
    table_with: str | None
    encoding: str
    eol: LineEnd | None
    write_empty: bool
    htmlmeta: bool
    resolution: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """Everything that decides the bytes of an output. None leaves the choice to the mode."""

    crop: tuple[float, float, float, float] | None = None
    margins: tuple[float, float] | None = None
    no_headers: bool = False
    no_diagonal: bool = False
    hidden_text: HiddenText = "keep"
    tags: TagUse = "use"
    ligatures: Ligatures | None = None
    quotes: Quotes = "keep"
    remove_hyphens: Hyphens | None = None
    keep_lines: bool = False
    math: Math = "latex"
    links: bool = False
    keep_headers: bool = False
    page_markers: bool = False
    width: int | None = None
    page_breaks: bool = True
    columns: Dividers | None = None
    join_tables: TableJoins = "auto"
    window: tuple[float, float, float, float] | None = None  # a crop by Poppler's rule; it may be empty
    cropbox: bool = False
    pitch: float | None = None  # the width of a character column, in points
    poppler_spacing: bool = False  # indents and table columns stand about where Poppler puts them
    urls: bool = False  # each link's address follows its text
    column_gap: float | None = None  # the least gap between text columns, in ems
    mode: Mode = "layout"
    pages: str | tuple[int, ...] | None = None
    password: Password | None = field(default=None, repr=False)
    ocr: bool = False
    ocr_all: bool = False
    ocr_language: str = "eng"
    chars: bool = False
    blocks: bool = False
    chunks: int | None = None  # the most characters in each piece of the Markdown
    table: int | None = None
    table_with: str | None = None
    encoding: str = "UTF-8"
    eol: LineEnd | None = None
    write_empty: bool = False
    htmlmeta: bool = False
    resolution: float = POINTS_PER_INCH

    @property
    def uses_ocr(self) -> bool:
        return self.ocr or self.ocr_all

    @property
    def needs_shapes(self) -> bool:
        """Whether the output can depend on drawn signs or on the outlines of glyphs."""
        return self.mode != "raw" or self.no_headers or self.urls or self.hidden_text == "drop"

    @property
    def runs_over_pages(self) -> bool:
        """Whether paragraphs are joined over page breaks."""
        return self.mode == "markdown" or (self.mode == "flow" and not (self.page_breaks or self.keep_lines))

    @property
    def drops_headers(self) -> bool:
        return self.no_headers or (self.mode == "markdown" and not self.keep_headers)
