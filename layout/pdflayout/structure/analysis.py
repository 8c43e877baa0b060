"""The values that the stages make of one page. Each is computed when a writer first asks for it."""

from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from pdflayout.base.content import Box, JudgedPage, PageContent
from pdflayout.geometry import find_layout
from pdflayout.geometry.lines.draw_order import text_as_drawn
from pdflayout.geometry.model import PageLayout
from pdflayout.geometry.selection import Selection, keeping, selected, wanted_glyphs
from pdflayout.options import Dividers, Hyphens, Options
from pdflayout.structure.neighbours import Neighbours
from pdflayout.text.joining import Joiner
from pdflayout.text.spelling import Spelling
from pdflayout.text.vocabulary import Vocabulary

if TYPE_CHECKING:
    from pdflayout.structure.furniture import Body
    from pdflayout.structure.model import Block
    from pdflayout.structure.tables import PageTables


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
        return _deciding(options, self.whole.content) == _deciding(self._options, self.whole.content)

    @cached_property
    def content(self) -> PageContent:
        """What the options leave of the page."""
        return selected(self._part, self._selection, self._running_heads)

    @cached_property
    def layout(self) -> PageLayout:
        return self._lay_out(self.content)

    @cached_property
    def removed(self) -> PageLayout:
        """The layout of the text that the options remove."""
        wanted = wanted_glyphs(self._part, self._selection, self._running_heads)
        return find_layout(keeping(self._part, ~wanted))

    @cached_property
    def blocks(self) -> "list[Block]":
        """Other pages are asked only if the output shows running heads or levels, or joins over pages."""
        from pdflayout.structure.blocks import find_blocks  # only some outputs need paragraphs
        from pdflayout.structure.furniture import furniture_blocks
        from pdflayout.structure.outline import Outline

        outline = self._neighbours.outline if _needs_outline(self._options) else None
        layout, heads, (_, units) = self._body
        blocks = find_blocks(units, outline or Outline([units], []), self._part.height, self.number == 1)
        furniture = [] if self._options.drops_headers else furniture_blocks(layout, heads)
        middle = self._part.height / 2
        above = [block for block in furniture if block.box[3] < middle]
        return [*above, *blocks, *(block for block in furniture if block.box[3] >= middle)]

    @cached_property
    def tables(self) -> "PageTables":
        return self._tables_of(self.layout)

    @cached_property
    def body_tables(self) -> "PageTables":
        """Those of the blocks."""
        return self._tables_of(self._body[2].layout)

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
        page.blocks = [Block("paragraph", "separate", box, (), lines)]
        page.body_tables = page.tables
        return page

    def joiner(self, remove: Hyphens) -> Joiner:
        """What joins wrapped lines, by the way that the document spells its words."""
        return Joiner(remove, self._vocabulary)

    @cached_property
    def _running_heads(self) -> list[Box]:
        """The boxes that `no_headers` empties. They are found on the whole page, whatever was cropped."""
        return self._neighbours.running_heads(self.number) if self._options.no_headers else []

    @cached_property
    def _body(self) -> "tuple[PageLayout, list[Box], Body]":
        """The layout with any running heads, their boxes, and what is left without them."""
        from pdflayout.structure.furniture import body_of

        options, neighbours = self._options, self._neighbours
        if not (options.drops_headers or _needs_outline(options)):
            return self.layout, [], body_of(self.layout, self.content, [], self._lay_out)
        heads, content = neighbours.running_heads(self.number), selected(self._part, self._selection)
        if content is self.whole.content and _laying_out(options) == _laying_out(Options()):
            return neighbours.layout(self.number), heads, neighbours.body(self.number)
        layout = self._lay_out(content)
        return layout, heads, body_of(layout, content, heads, self._lay_out)

    def _tables_of(self, layout: PageLayout) -> "PageTables":
        from pdflayout.structure.tables import find_tables

        return find_tables(self.number, layout, self.joiner("auto"))

    def _lay_out(self, content: PageContent) -> PageLayout:
        spelling, column_gap, columns = _laying_out(self._options)
        return find_layout(content, spelling, column_gap=column_gap, columns=columns)


def _deciding(options: Options, content: PageContent) -> tuple[object, ...]:
    headers = options.no_headers, options.drops_headers
    return _selection(options, content), _laying_out(options), headers, _needs_outline(options)


def _laying_out(options: Options) -> tuple[Spelling, float | None, Dividers | None]:
    return _spelling(options), options.column_gap, options.columns


def _needs_outline(options: Options) -> bool:
    return options.blocks or options.runs_over_pages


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
