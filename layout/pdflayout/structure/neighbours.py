"""What other pages say about a page: which lines repeat, how headings rank, and how words are spelt.

The evidence comes from fixed sets of pages, read from the file. So it is the same whichever pages are
selected and however the work is split, and its memory does not grow with the document.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Protocol, TypeVar

from pdflayout.base.content import Box, PageContent
from pdflayout.base.faults import must_raise
from pdflayout.errors import LimitError
from pdflayout.geometry import find_layout
from pdflayout.geometry.lines.draw_order import text_as_drawn
from pdflayout.geometry.model import PageLayout
from pdflayout.text.spelling import Spelling
from pdflayout.text.vocabulary import PageWords, count_words

if TYPE_CHECKING:
    from pdflayout.structure.furniture import Body
    from pdflayout.structure.outline import Outline
    from pdflayout.structure.running_heads import Edge
    from pdflayout.structure.units import Unit

# Pages to either side. Four give two of the same parity, so one chapter opening hides no head.
HEAD_REACH = 4
# Pages to either side: a whole paper or a chapter, while converting one page of a book stays quick.
WORD_REACH = 20
# Headings are ranked on all pages of a short document, and on two stretches of a longer one.
OUTLINE_PAGES = 40

Evidence = TypeVar("Evidence")


class PageSource(Protocol):
    """An open document."""

    page_count: int
    is_closed: bool

    def peek(self, number: int) -> PageContent: ...
    def peek_without_ocr(self, number: int) -> PageContent | None: ...
    def bookmarks(self) -> list[tuple[str, int]]: ...


class Neighbours:
    """Gathers evidence for one open document, and keeps one window's worth."""

    def __init__(self, reader: PageSource) -> None:
        self._reader = reader
        kept = reader.page_count if reader.page_count <= OUTLINE_PAGES else 2 * HEAD_REACH + 2
        self.layout = lru_cache(kept)(self._read_layout)
        self.body = lru_cache(kept)(self._read_body)
        self._edges = lru_cache(2 * HEAD_REACH + 2)(self._read_edges)
        self._words = lru_cache(2 * WORD_REACH + 2)(_surviving(self._read_words))
        self.running_heads = lru_cache(kept)(self._read_running_heads)

    def words(self, number: int, content: PageContent) -> list[PageWords]:
        """The words of a page, whose content may come from OCR, and of the pages around it."""
        window = {other: self._words(other) for other in self._window(number, WORD_REACH)}
        window[number] = window[number] or _words_of(content)
        return [words for words in window.values() if words]

    @cached_property
    def outline(self) -> "Outline | None":
        """None if no page of the sample has text of its own: recognising them all would cost too much."""
        from pdflayout.structure.outline import Outline

        count, half = self._reader.page_count, OUTLINE_PAGES // 2
        later = max(half, min(count // 2, count - half))
        sample = [*range(1, min(half, count) + 1), *range(later + 1, min(later + half, count) + 1)]
        pages = [units for units in map(_surviving(self._own_units), sample) if units]
        return Outline(pages, self._reader.bookmarks()) if pages else None

    def _window(self, number: int, reach: int) -> range:
        return range(max(1, number - reach), min(self._reader.page_count, number + reach) + 1)

    def _read_layout(self, number: int) -> PageLayout:
        """That of the whole page, under the default options."""
        return find_layout(self._reader.peek(number))

    def _read_running_heads(self, number: int) -> list[Box]:
        """Where a page has running heads, footers, page numbers and printer's marks."""
        from pdflayout.structure.running_heads import running_heads

        # A fault on another page is reported in that page's turn, so one on this page must be raised now.
        edges = {
            other: self._edges(other) if other == number else _surviving(self._edges)(other) or []
            for other in self._window(number, HEAD_REACH)
        }
        return running_heads(number, edges)

    def _read_edges(self, number: int) -> "list[Edge]":
        from pdflayout.structure.running_heads import page_edges

        content = self._reader.peek(number)
        return page_edges(self.layout(number), content.width, content.height)

    def _read_body(self, number: int) -> "Body":
        from pdflayout.structure.furniture import body_of

        return body_of(
            self.layout(number), self._reader.peek(number), self.running_heads(number), find_layout
        )

    def _own_units(self, number: int) -> "list[Unit]":
        return self.body(number).units if self._reader.peek_without_ocr(number) else []

    def _read_words(self, number: int) -> PageWords | None:
        # Recognising forty pages to settle a hyphen would cost too much.
        content = None if self._reader.is_closed else self._reader.peek_without_ocr(number)
        return None if content is None else _words_of(content)


def _words_of(content: PageContent) -> PageWords:
    return count_words(text_as_drawn(content.glyphs, Spelling()))


def _surviving(read: Callable[[int], Evidence]) -> Callable[[int], Evidence | None]:
    def evidence(number: int) -> Evidence | None:
        try:
            return read(number)
        except LimitError:
            return None  # the page is refused in its own turn, if it is selected at all
        except Exception as error:
            if must_raise(error):
                raise
            return None  # and a fault of ours is told then

    return evidence
