"""What nearby pages say about a page: which lines repeat, and how the document spells its words.

The evidence comes from a fixed window around the page, read from the file. So it is the same whichever
pages are selected and however the work is split, and its memory does not grow with the document.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Protocol, TypeVar

from pdflayout.base.content import Box, PageContent
from pdflayout.base.faults import must_raise
from pdflayout.errors import LimitError
from pdflayout.geometry import find_layout
from pdflayout.geometry.lines.draw_order import text_as_drawn
from pdflayout.text.spelling import Spelling
from pdflayout.text.vocabulary import PageWords, count_words

if TYPE_CHECKING:
    from pdflayout.structure.running_heads import Edge

# Pages to either side. Four give two of the same parity, so one chapter opening hides no head.
HEAD_REACH = 4
# Pages to either side: a whole paper or a chapter, while converting one page of a book stays quick.
WORD_REACH = 20

Evidence = TypeVar("Evidence")


class PageSource(Protocol):
    """An open document."""

    page_count: int
    is_closed: bool

    def peek(self, number: int) -> PageContent: ...
    def peek_without_ocr(self, number: int) -> PageContent | None: ...


class Neighbours:
    """Gathers evidence for one open document, and keeps one window's worth."""

    def __init__(self, reader: PageSource) -> None:
        self._reader = reader
        self._edges = _remembered(self._read_edges, HEAD_REACH)
        self._words = _remembered(self._read_words, WORD_REACH)

    def running_heads(self, number: int) -> list[Box]:
        """Where a page has running heads, footers, page numbers and printer's marks."""
        from pdflayout.structure.running_heads import running_heads

        window = self._window(number, HEAD_REACH)
        return running_heads(number, {other: self._edges(other) or [] for other in window})

    def words(self, number: int, content: PageContent) -> list[PageWords]:
        """The words of a page, whose content may come from OCR, and of the pages around it."""
        window = {other: self._words(other) for other in self._window(number, WORD_REACH)}
        window[number] = window[number] or _words_of(content)
        return [words for words in window.values() if words]

    def _window(self, number: int, reach: int) -> range:
        return range(max(1, number - reach), min(self._reader.page_count, number + reach) + 1)

    def _read_edges(self, number: int) -> "list[Edge]":
        from pdflayout.structure.running_heads import page_edges

        content = self._reader.peek(number)
        return page_edges(find_layout(content), content.width, content.height)

    def _read_words(self, number: int) -> PageWords | None:
        # Recognising forty pages to settle a hyphen would cost too much.
        content = None if self._reader.is_closed else self._reader.peek_without_ocr(number)
        return None if content is None else _words_of(content)


def _words_of(content: PageContent) -> PageWords:
    return count_words(text_as_drawn(content.glyphs, Spelling()))


def _remembered(read: Callable[[int], Evidence], reach: int) -> Callable[[int], Evidence | None]:
    @lru_cache(maxsize=2 * reach + 2)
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
