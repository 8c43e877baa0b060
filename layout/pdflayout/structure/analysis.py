"""The values that the stages make of one page. Each is computed when a writer first asks for it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from pdflayout.base.content import Box, JudgedPage, PageContent
from pdflayout.geometry import find_layout
from pdflayout.geometry.lines.draw_order import text_as_drawn
from pdflayout.geometry.model import PageLayout
from pdflayout.geometry.selection import Selection, keeping, selected, wanted_glyphs
from pdflayout.geometry.sheets import WATERMARK_SIZE
from pdflayout.options import Dividers, Hyphens, Options
from pdflayout.structure.neighbours import Neighbours, PageSource, Stages
from pdflayout.text.joining import Joiner
from pdflayout.text.spelling import Spelling
from pdflayout.text.vocabulary import Vocabulary

if TYPE_CHECKING:
    from pdflayout.structure.furniture import Body
    from pdflayout.structure.model import PlacedBlock
    from pdflayout.structure.outline import Outline
    from pdflayout.structure.tables import PageTables


class Analysis:
    """One page under one set of options: content -> layout -> blocks and tables."""

    is_as_drawn = False  # whether the stages failed on the page, so that it is written in draw order

    def __init__(
        self, number: int, whole: JudgedPage, part: PageContent, options: Options, neighbours: Neighbours
    ) -> None:
        """`part` is what `Page.crop` and `Page.filter` have left of the whole page."""
        self.number = number
        self.whole = whole
        self.spelling = _spelling(options)
        self._part = part
        self._options = options
        self._selection = _selection(options, whole.content)
        self._neighbours = neighbours
        self._vocabulary = Vocabulary(partial(neighbours.words, number, whole.content))

    def serves(self, options: Options) -> bool:
        """Whether other options would give the same values, and differ only in how they are written."""
        return _analysis_key(options, self.whole.content) == _analysis_key(self._options, self.whole.content)

    @cached_property
    def content(self) -> PageContent:
        """What the options leave of the page."""
        return selected(self._part, self._selection, self._running_heads)

    @cached_property
    def layout(self) -> PageLayout:
        """The layout of `content`. A default one is cached for nearby pages, except in plain layout mode."""
        if (self._options.mode != "layout" or self._options.no_headers) and self._is_default(self.content):
            return self._whole_stages.layout
        return self._lay_out(self.content) if self._running_heads else self._stages.layout

    @cached_property
    def removed(self) -> PageLayout:
        """The layout of the text that the options remove."""
        wanted = wanted_glyphs(self._part, self._selection, self._running_heads)
        return find_layout(keeping(self._part, ~wanted))

    @property
    def body(self) -> "Body":
        """The page's paragraphs and tables, without its running heads."""
        return self._stages.body

    @cached_property
    def outline(self) -> "Outline":
        """The document's outline if the output shows levels or joins over pages, or else this page's own."""
        from pdflayout.structure.outline import Outline  # only some outputs need paragraphs

        shared = self._neighbours.outline if _needs_outline(self._options) else None
        return shared or Outline({self.number: self.body})

    @cached_property
    def blocks(self) -> "list[PlacedBlock]":
        from pdflayout.structure.blocks import find_blocks
        from pdflayout.structure.furniture import furniture_blocks
        from pdflayout.structure.roles import with_roles

        outline = self.outline  # first, so that this page reuses the stages of the outline's sample
        blocks = find_blocks(self.number, with_roles(self.number, self.body, outline), self.body)
        if self._options.drops_headers:
            return [each for each in blocks if each.role != "furniture" or self._stays_without_heads(each)]
        furniture, middle = furniture_blocks(self._stages.layout, self._stages.heads), self._part.height / 2
        above = [block for block in furniture if block.box[3] < middle]
        return [*above, *blocks, *(block for block in furniture if block.box[3] >= middle)]

    @cached_property
    def tables(self) -> "PageTables":
        """The page's tables. Markdown takes them from the body, where no running head passes for a row."""
        from pdflayout.structure.tables import PageTables, find_tables

        layout = self.body.layout if self._options.mode == "markdown" else self.layout
        if self._options.mode == "markdown" and all(unit.paragraph for unit in self.body.units):
            return PageTables(self.number, [])  # Markdown makes no table of loose rows, so it needs none.
        is_repeated = partial(self._neighbours.is_repeated, self.number)
        return find_tables(self.number, layout, self.joiner("auto"), is_repeated)

    @property
    def file(self) -> PageSource:
        """The document, which has the page's label and its links."""
        return self._neighbours.reader

    @cached_property
    def drawn_text(self) -> str:
        return text_as_drawn(self.content.glyphs, self.spelling)

    def as_drawn(self) -> "Analysis":
        """The page as nothing but its lines in draw order, for which no later stage has to run."""
        options = replace(self._options, no_headers=False)
        return _AsDrawn(self.number, self.whole, self._part, options, self._neighbours)

    def joiner(self, remove: Hyphens) -> Joiner:
        """A joiner of wrapped lines, which judges hyphens by how the nearby pages spell their words."""
        return Joiner(remove, self._vocabulary)

    def _stays_without_heads(self, block: "PlacedBlock") -> bool:
        """Line numbers, stamps and hidden text stay. A watermark such as "VOID" stays on its first page."""
        if not block.is_aside:
            return False
        least = WATERMARK_SIZE * self.outline.typography.body.size
        return not all(
            row.size >= least and self._neighbours.repeats_slanted(self.number, row) for row in block.rows
        )

    @cached_property
    def _running_heads(self) -> list[Box]:
        """The boxes that `no_headers` empties. They are found on the whole page, whatever was cropped."""
        return self._whole_stages.heads if self._options.no_headers else []

    @cached_property
    def _whole_stages(self) -> Stages:
        return self._neighbours.stages(self.number, self.whole.content)

    @cached_property
    def _stages(self) -> Stages:
        """The stages of the selected text. They are shared with other pages if the options allow that."""
        content = selected(self._part, self._selection)
        if not _looks_across_pages(self._options):
            return Stages(content, self._lay_out, list)
        if self._is_default(content):
            return self._whole_stages
        return Stages(content, self._lay_out, partial(getattr, self._whole_stages, "heads"))

    def _is_default(self, content: PageContent) -> bool:
        return content is self.whole.content and _layout_key(self._options) == _DEFAULT_LAYOUT

    @property
    def _lay_out(self) -> Callable[[PageContent], PageLayout]:
        spelling, column_gap, columns = _layout_key(self._options)
        return partial(find_layout, spelling=spelling, column_gap=column_gap, columns=columns)


class _AsDrawn(Analysis):
    """A page on which the stages failed. The geometry finds nothing on it, and its text is one block."""

    is_as_drawn = True

    @cached_property
    def layout(self) -> PageLayout:
        return PageLayout(())

    @cached_property
    def removed(self) -> PageLayout:
        return PageLayout(())

    @cached_property
    def blocks(self) -> "list[PlacedBlock]":
        from pdflayout.structure.model import PlacedBlock

        box = 0, 0, self._part.width, self._part.height
        return [PlacedBlock("paragraph", "separate", box, (), tuple(self.drawn_text.splitlines()))]

    @cached_property
    def _stages(self) -> Stages:
        return Stages(self.content, lambda _: PageLayout(()), list)


def _analysis_key(options: Options, content: PageContent) -> tuple[object, ...]:
    """The settings that the analysis depends on. Options with equal keys can share one `Analysis`."""
    headers = options.no_headers, options.keep_headers, options.mode == "markdown"
    return _selection(options, content), _layout_key(options), headers, _needs_outline(options)


def _looks_across_pages(options: Options) -> bool:
    return options.drops_headers or _needs_outline(options)


def _layout_key(options: Options) -> tuple[Spelling, float | None, Dividers | None]:
    return _spelling(options), options.column_gap, options.columns


def _needs_outline(options: Options) -> bool:
    return options.blocks or options.runs_over_pages or options.mode == "explain"


def _spelling(options: Options) -> Spelling:
    """Only the raw mode keeps ligatures unless asked."""
    expand = options.ligatures == "expand" if options.ligatures else options.mode != "raw"
    return Spelling(expand_ligatures=expand, straight_quotes=options.quotes == "straight")


def _selection(options: Options, content: PageContent) -> Selection:
    window = options.window
    if options.cropbox and content.crop_box:
        x0, top, x1, bottom = zip(content.crop_box, window or content.crop_box, strict=True)
        window = max(x0), max(top), min(x1), min(bottom)
    drops_hidden = options.hidden_text == "drop"
    return Selection(options.crop, window, options.margins, options.no_diagonal, drops_hidden)


_DEFAULT_LAYOUT = _layout_key(Options())
