"""The values that the stages make of one page. Each is computed when a writer first asks for it."""

from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from pdflayout.base.content import Box, JudgedPage, PageContent
from pdflayout.geometry import find_layout
from pdflayout.geometry.lines.draw_order import text_as_drawn
from pdflayout.geometry.model import PageLayout
from pdflayout.geometry.selection import Selection, keeping, selected, wanted_glyphs
from pdflayout.options import Hyphens, Options
from pdflayout.structure.neighbours import Neighbours
from pdflayout.structure.tables import PageTables, find_tables
from pdflayout.text.joining import Joiner
from pdflayout.text.spelling import Spelling
from pdflayout.text.vocabulary import Vocabulary

if TYPE_CHECKING:
    from pdflayout.structure.model import Block


class Analysis:
    """One page under one set of options: content -> layout -> blocks and tables."""

    def __init__(
        self, number: int, whole: JudgedPage, part: PageContent, options: Options, neighbours: Neighbours
    ) -> None:
        """`part` is what `Page.crop` and `Page.filter` have left of the whole page."""
        self.number = number
        self.whole = whole
        self.is_as_drawn = False  # the stages failed on it, and were left out
        self.spelling = _spelling(options)
        self._part = part
        self._options = options
        self._selection = _selection(options, whole.content)
        self._neighbours = neighbours
        self._vocabulary = Vocabulary(partial(neighbours.words, number, whole.content))

    def serves(self, options: Options) -> bool:
        """Whether other options would give the same values, and differ only in how they are written."""
        own = self._selection, self.spelling, self._options.no_headers, self._options.column_gap
        selection = _selection(options, self.whole.content)
        return own == (selection, _spelling(options), options.no_headers, options.column_gap)

    @cached_property
    def content(self) -> PageContent:
        """What the options leave of the page."""
        return selected(self._part, self._selection, self._running_heads)

    @cached_property
    def layout(self) -> PageLayout:
        return find_layout(self.content, self.spelling, column_gap=self._options.column_gap)

    @cached_property
    def removed(self) -> PageLayout:
        """The layout of the text that the options remove."""
        wanted = wanted_glyphs(self._part, self._selection, self._running_heads)
        return find_layout(keeping(self._part, ~wanted))

    @cached_property
    def blocks(self) -> "tuple[Block, ...]":
        from pdflayout.structure.blocks import find_blocks  # only some outputs need paragraphs

        return find_blocks(self.layout)

    @cached_property
    def tables(self) -> PageTables:
        return find_tables(self.number, self.layout, self.joiner("auto"))

    @cached_property
    def drawn_text(self) -> str:
        return text_as_drawn(self.content.glyphs, self.spelling)

    def as_drawn(self) -> "Analysis":
        """The page as nothing but its lines in draw order, for which no later stage has to run."""
        from pdflayout.structure.model import Block

        options = replace(self._options, no_headers=False)
        page = Analysis(self.number, self.whole, self._part, options, self._neighbours)
        box, lines = (0, 0, self._part.width, self._part.height), tuple(page.drawn_text.splitlines())
        page.is_as_drawn, page.layout, page.removed = True, PageLayout(()), PageLayout(())
        page.blocks = (Block("paragraph", "separate", box, (), lines),)
        return page

    def joiner(self, remove: Hyphens) -> Joiner:
        """What joins wrapped lines, by the way that the document spells its words."""
        return Joiner(remove, self._vocabulary)

    @cached_property
    def _running_heads(self) -> list[Box]:
        """The boxes that `no_headers` empties. They are found on the whole page, whatever was cropped."""
        return self._neighbours.running_heads(self.number) if self._options.no_headers else []


def _spelling(options: Options) -> Spelling:
    """Only the raw mode keeps ligatures unless asked."""
    expand = options.ligatures == "expand" if options.ligatures else options.mode != "raw"
    return Spelling(expand_ligatures=expand, straight_quotes=options.quotes == "straight")


def _selection(options: Options, content: PageContent) -> Selection:
    window = options.window
    if options.cropbox and content.crop_box:
        x0, top, x1, bottom = zip(content.crop_box, window or content.crop_box, strict=True)
        window = max(x0), max(top), min(x1), min(bottom)
    return Selection(
        options.crop, window, options.margins, options.no_diagonal, options.hidden_text == "drop"
    )
