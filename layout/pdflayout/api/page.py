"""A page, or a part of one, and everything that can be asked of it."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Unpack

import numpy as np

from pdflayout.api.keywords import check_values, text_options
from pdflayout.api.page_ranges import selects
from pdflayout.api.reader import PageReader
from pdflayout.api.search import search
from pdflayout.api.writing import as_text, write_or_warn
from pdflayout.base.content import JudgedPage, PageContent
from pdflayout.geometry.selection import Selection, keeping, selected
from pdflayout.options import Options, Pages, TextKeywords, TextMode
from pdflayout.records import Block, Char, Formula, Link, Match, Status, Table, Word
from pdflayout.render.measure import blocks_of, chars_of, formulas_of, tables_of, words_of
from pdflayout.structure.analysis import Analysis
from pdflayout.structure.links import links_of


class Page:
    """One page of a `Document`. It is read when something other than its number is first asked for.

    `crop` and `filter` return a page with fewer characters. Its coordinates, size and status stay those of
    the whole page.
    """

    def __init__(self, reader: PageReader, number: int) -> None:
        self._reader = reader
        self._number = number
        self._is_part = False
        self._latest: Analysis | None = None

    def __repr__(self) -> str:
        return f"<pdflayout.Page {self.number}>"

    def __eq__(self, other: object) -> bool:
        """Two look-ups of one page are equal, although the document makes a new object for each."""
        if not isinstance(other, Page) or self._is_part or other._is_part:
            return self is other
        return (self._reader, self._number) == (other._reader, other._number)

    def __hash__(self) -> int:
        return hash((self._reader, self._number))

    @property
    def number(self) -> int:
        """The page's place in the document, from 1."""
        return self._number

    @property
    def label(self) -> str:
        """What the file calls the page, such as "xii". It is the number if the file has no labels."""
        return self._reader.label(self._number)

    @property
    def width(self) -> float:
        """The width as displayed, in points."""
        return self._whole.content.width

    @property
    def height(self) -> float:
        """The height as displayed, in points."""
        return self._whole.content.height

    @property
    def status(self) -> Status:
        """ok, blank, scanned, outlined, unmapped, damaged or unsupported."""
        return self._whole.status

    @property
    def recognised(self) -> bool:
        """Whether the text comes from OCR."""
        return self._whole.recognised

    @cached_property
    def chars(self) -> list[Char]:
        """Every character in the order drawn, with drawn spaces and overprinted duplicates."""
        return chars_of(self._analysis(Options()))

    @cached_property
    def words(self) -> list[Word]:
        """Every word, column after column and line after line."""
        return words_of(self._analysis(Options()))

    @cached_property
    def tables(self) -> list[Table]:
        """The tables that the layout mode aligns, as cells."""
        return tables_of(self._analysis(Options()))

    @cached_property
    def blocks(self) -> list[Block]:
        """The headings, paragraphs, tables and other parts of the page, in reading order."""
        return blocks_of(self._analysis(Options(mode="json", blocks=True)))

    @cached_property
    def links(self) -> list[Link]:
        """The links to addresses and to pages of this file, with the text under them."""
        return [placed.link for placed in links_of(self._analysis(Options()))]

    @cached_property
    def formulas(self) -> list[Formula]:
        """The displayed formulas, and those in a line that have a script or other structure, from the top."""
        return formulas_of(self._analysis(Options()))

    def table(self, columns: Sequence[float] | None = None) -> Table:
        """All of the text as one table, whatever detection thinks. `columns` are the x of its dividers.

        It has no rows if there is no text.
        """
        options = text_options({"columns": "auto" if columns is None else columns}, "layout")
        return next(iter(tables_of(self._analysis(options))), Table([], 0, 0, 0, 0, pages=[self._number]))

    def search(self, pattern: str | re.Pattern[str]) -> list[Match]:
        """A regular expression's matches, in text with a space between words and a newline after rows."""
        return search(self._analysis(Options()), pattern)

    def crop(self, box: Sequence[float]) -> "Page":
        """The part of the page inside x0, top, x1, bottom. A character goes where its centre is."""
        check_values(crop=() if box is None else box)
        return self._with(selected(self._content, Selection(crop=(box[0], box[1], box[2], box[3]))))

    def filter(self, keep: Callable[[Char], object]) -> "Page":
        """The page with only the characters for which `keep` is true."""
        wanted = np.array([bool(keep(char)) for char in self.chars], dtype=np.bool_)
        return self._with(keeping(self._content, wanted))

    def text(
        self, mode: TextMode = "layout", *, pages: Pages | None = None, **options: Unpack[TextKeywords]
    ) -> str:
        """The text in layout, raw, flow or markdown mode, with no form feed.

        The options are those of `extract_text`, so the text is empty if `pages` leaves this page out.
        """
        checked = text_options(options, mode, pages=pages)
        if not selects(checked.pages, self._number):
            return ""
        body = write_or_warn(self._analysis(checked), checked, self._reader.name)
        return as_text([body], checked).removesuffix("\f")

    @cached_property
    def _whole(self) -> JudgedPage:
        return self._reader.read(self._number)

    @cached_property
    def _content(self) -> PageContent:
        return self._whole.content

    def _with(self, content: PageContent) -> "Page":
        part = Page(self._reader, self._number)
        part._whole, part._content, part._is_part = self._whole, content, True
        return part

    def _analysis(self, options: Options) -> Analysis:
        """The latest is kept, since text, words and tables share its stages."""
        if options.tags == "ignore":
            whole, neighbours = self._whole, self._reader.untagged.neighbours
            whole = whole._replace(content=whole.content.untagged())
            part = self._content.untagged() if self._is_part else whole.content
            return Analysis(self._number, whole, part, options, neighbours)
        latest = self._latest
        if latest is None or not latest.serves(options):
            latest = Analysis(self._number, self._whole, self._content, options, self._reader.neighbours)
        self._latest = latest
        return latest
