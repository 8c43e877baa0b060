"""A page, or a part of one, and everything that can be asked of it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Unpack

import numpy as np

from pdflayout.api.reader import Reader, Reading
from pdflayout.base.content import Box, PageContent, Status
from pdflayout.geometry import analyse
from pdflayout.geometry.model import PageLayout, Spelling
from pdflayout.geometry.selection import keeping, selected, wanted_glyphs
from pdflayout.options import Hyphens, Mode, TextKeywords, TextMode, TextOptions, check_box, text_options
from pdflayout.records import Char, Table, Word
from pdflayout.render.layout import layout_text
from pdflayout.render.measure import chars_of, tables_of, words_of

if TYPE_CHECKING:
    from pdflayout.text.joining import Joiner


class Page:
    """One page of a `Document`. It is read when something other than its number is first asked for.

    `crop` and `filter` return a page with fewer characters. Its coordinates, size and status stay those of
    the whole page.
    """

    def __init__(self, reader: Reader, number: int) -> None:
        self._reader = reader
        self._number = number
        self._is_part = False
        self._last_layout: tuple[object, PageLayout] | None = None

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
    def width(self) -> float:
        """The width as displayed, in points."""
        return self._reading.content.width

    @property
    def height(self) -> float:
        """The height as displayed, in points."""
        return self._reading.content.height

    @property
    def status(self) -> Status:
        """ok, blank, scanned, outlined, unmapped or damaged."""
        return self._reading.status

    @property
    def recognised(self) -> bool:
        """Whether the text comes from OCR."""
        return self._reading.recognised

    @cached_property
    def chars(self) -> list[Char]:
        """Every character in the order drawn, with drawn spaces and overprinted duplicates."""
        return self._chars(TextOptions())

    @cached_property
    def words(self) -> list[Word]:
        """Every word, column after column and line after line."""
        return words_of(self._layout(TextOptions()))

    @cached_property
    def tables(self) -> list[Table]:
        """The tables that the layout mode aligns, as cells."""
        return tables_of(self._layout(TextOptions()))

    def crop(self, box: Sequence[float]) -> "Page":
        """The part of the page inside x0, top, x1, bottom. A character goes where its centre is."""
        check_box(box)
        return self._with(selected(self._content, TextOptions(crop=(box[0], box[1], box[2], box[3]))))

    def filter(self, keep: Callable[[Char], object]) -> "Page":
        """The page with only the characters for which `keep` is true."""
        wanted = np.array([bool(keep(char)) for char in self.chars], dtype=np.bool_)
        return self._with(keeping(self._content, wanted))

    def text(self, mode: TextMode = "layout", **options: Unpack[TextKeywords]) -> str:
        """The text in layout, raw or flow mode, with no form feed. Options are as for `extract_text`."""
        return self._render(mode, text_options(mode, options))

    @cached_property
    def _reading(self) -> Reading:
        return self._reader.read(self._number)

    @cached_property
    def _content(self) -> PageContent:
        return self._reading.content

    def _with(self, content: PageContent) -> "Page":
        part = Page(self._reader, self._number)
        part._reading, part._content, part._is_part = self._reading, content, True
        return part

    def _has_text(self) -> bool:
        """Whether the whole page has a character with a meaning, whatever a crop or a filter leaves."""
        return not np.isin(self._reading.content.glyphs.code, (ord(" "), ord("\ufffd"))).all()

    def _running_heads(self, options: TextOptions) -> list[Box]:
        """The boxes that `no_headers` empties. They are found on the whole page, whatever was cropped."""
        return self._reader.neighbours.running_heads(self._number) if options.no_headers else []

    def _selected(self, options: TextOptions) -> PageContent:
        """What the options leave of the page."""
        return selected(self._content, options, self._running_heads(options))

    def _removed(self, options: TextOptions) -> PageContent:
        """The page with only the glyphs that the options remove."""
        return keeping(self._content, ~wanted_glyphs(self._content, options, self._running_heads(options)))

    def _chars(self, options: TextOptions) -> list[Char]:
        return chars_of(self._selected(options).glyphs, _spelling("json", options))

    def _layout(self, options: TextOptions) -> PageLayout:
        """The regions of what the options leave. The latest are kept, since text and tables share them."""
        spelling = _spelling("layout", options)
        selection = options.crop, options.window, options.margins, options.no_headers, options.no_diagonal
        key = selection, spelling, options.column_gap
        if self._last_layout is None or self._last_layout[0] != key:
            self._last_layout = key, analyse(self._selected(options), spelling, column_gap=options.column_gap)
        return self._last_layout[1]

    def _render(self, mode: Mode, options: TextOptions) -> str:
        """The page as layout, raw or flow text, or as a line of JSON. Each writer is imported when needed."""
        if mode == "layout":
            return layout_text(self._layout(options), options.width, options.pitch)
        if mode == "raw":
            return self._raw(options)
        if mode == "flow":
            return self._flow(options)
        from pdflayout.render.json import json_line

        return json_line(self, options)

    def _raw(self, options: TextOptions) -> str:
        from pdflayout.render.raw import raw_text

        text = raw_text(self._selected(options).glyphs, _spelling("raw", options))
        if options.remove_hyphens in (None, "none"):
            return text
        lines = self._joiner(options.remove_hyphens).lines(text.splitlines())
        return "".join(line + "\n" for line in lines)

    def _flow(self, options: TextOptions) -> str:
        from pdflayout.render.flow import flow_text

        joiner = self._joiner(options.remove_hyphens or ("none" if options.keep_lines else "auto"))
        return flow_text(self._layout(options), joiner, options.keep_lines)

    def _joiner(self, remove: Hyphens) -> "Joiner":
        from pdflayout.text.joining import Joiner
        from pdflayout.text.vocabulary import Vocabulary

        return Joiner(
            remove, Vocabulary(lambda: self._reader.neighbours.words(self._number, self._reading.content))
        )


def _spelling(mode: Mode, options: TextOptions) -> Spelling:
    """How words are to be spelt. Only the raw mode keeps ligatures unless asked."""
    expand = options.ligatures == "expand" if options.ligatures else mode != "raw"
    return Spelling(expand_ligatures=expand, straight_quotes=options.quotes == "straight")
