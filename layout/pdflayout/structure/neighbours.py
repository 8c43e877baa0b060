"""What other pages say about a page: which lines repeat, how headings rank, and how words are spelt.

The evidence comes from fixed sets of pages, read from the file. So it is the same whichever pages are
selected and however the work is split, and its memory does not grow with the document.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Protocol, TypeVar

from pdflayout.base.cache import Cache
from pdflayout.base.content import Box, PageContent
from pdflayout.base.faults import must_raise
from pdflayout.errors import LimitError
from pdflayout.geometry import find_layout
from pdflayout.geometry.lines.directions import is_slanted
from pdflayout.geometry.lines.draw_order import text_as_drawn
from pdflayout.geometry.model import PageLayout, Row, Sheet, has_centre_in, leaves
from pdflayout.text.spelling import Spelling
from pdflayout.text.vocabulary import PageWords, count_words

if TYPE_CHECKING:
    from pdflayout.base.links import LinkArea
    from pdflayout.structure.edges import Edge
    from pdflayout.structure.furniture import Body
    from pdflayout.structure.outline import Outline

# Pages to either side. Four include two of the same parity, in case one opens a chapter and has no head.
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
    def label(self, number: int) -> str: ...
    def link_areas(self, number: int) -> "list[LinkArea]": ...


class Stages:
    """A page's layout, its running heads, and the body that is left without them. Each is found once."""

    def __init__(
        self,
        content: PageContent,
        lay_out: Callable[[PageContent], PageLayout],
        find_heads: Callable[[], list[Box]],
    ) -> None:
        self._content, self._lay_out, self._find_heads = content, lay_out, find_heads

    @cached_property
    def layout(self) -> PageLayout:
        return self._lay_out(self._content)

    @cached_property
    def edges(self) -> "list[Edge]":
        from pdflayout.structure.edges import page_edges

        return page_edges(self.layout, self._content)

    @cached_property
    def heads(self) -> list[Box]:
        """Where the page has running heads, footers, page numbers and printer's marks."""
        return self._find_heads()

    @cached_property
    def body(self) -> "Body":
        from pdflayout.structure.furniture import body_of

        return body_of(self.layout, self._content, self.heads, self._lay_out)


class Neighbours:
    """Gathers evidence for one open document. It caches the latest pages and the outline's sample."""

    def __init__(self, reader: PageSource) -> None:
        self.reader = reader
        self._latest: Cache[Stages] = Cache(2 * HEAD_REACH + 2)
        self._sampled: dict[int, Stages | None] = {}  # with the pages next to the sample
        self._lock = threading.Lock()
        self._words = lru_cache(2 * WORD_REACH + 2)(_none_on_failure(self._read_words))

    def stages(self, number: int, content: PageContent | None = None) -> Stages:
        """The stages of a whole page under the default options. Passing `content` saves reading the page."""
        with self._lock:
            stages = self._sampled.get(number) or self._latest.get(number)
        if stages is None:
            stages = Stages(content or self.reader.peek(number), find_layout, partial(self._heads, number))
        with self._lock:
            if number in self._sampled:
                self._sampled[number] = stages
            return self._latest.put(number, stages)

    def is_repeated(self, number: int, sheet: Sheet, row: Row) -> bool:
        """Whether a row is a running head, or a title that all nearby pages have at its height."""
        others = [other for other in self._window(number, HEAD_REACH) if other != number]
        if not others:
            return False
        if all(map(_none_on_failure(partial(self._has_row, row)), others)):
            return True
        stages, place = self.stages(number), sheet.to_page(row.box)
        # Finding the heads lays out the pages around, so it is left until the row could be one.
        boxes = (line.box for edge in stages.edges for line in edge.candidates)
        return any(box in stages.heads for box in boxes if has_centre_in(place, box))

    def repeats_slanted(self, number: int, row: Row) -> bool:
        """Whether the page before has the row's text too, at a slant."""
        return number > 1 and bool(_none_on_failure(partial(self._has_slanted, row))(number - 1))

    def _has_slanted(self, row: Row, number: int) -> bool:
        slanted = (sheet for sheet in self.stages(number).layout.sheets[1:] if is_slanted(sheet.angle))
        texts = [phrase.text for phrase in row.phrases]
        return any([phrase.text for phrase in other.phrases] == texts for other in _rows_of(slanted))

    def _has_row(self, row: Row, number: int) -> bool:
        from pdflayout.structure.text_lines import row_text

        rows = _rows_of(self.stages(number).layout.sheets[:1])
        level = (other for other in rows if abs(other.baseline - row.baseline) < row.size)
        return row_text(row) in map(row_text, level)

    def words(self, number: int, content: PageContent) -> list[PageWords]:
        """The words of a page, whose content may come from OCR, and of the pages around it."""
        window = {other: self._words(other) for other in self._window(number, WORD_REACH)}
        window[number] = window[number] or _words_of(content)
        return [words for words in window.values() if words]

    @cached_property
    def outline(self) -> "Outline | None":
        """The outline of a sample of pages, or None if they all need OCR, which would cost too much."""
        from pdflayout.structure.outline import Outline

        count, half = self.reader.page_count, OUTLINE_PAGES // 2
        later = max(half, min(count // 2, count - half))
        sample = [*range(1, min(half, count) + 1), *range(later + 1, min(later + half, count) + 1)]
        with self._lock:
            near = {other for number in sample for other in self._window(number, HEAD_REACH)}
            self._sampled = {number: self._latest.get(number) for number in near}
        bodies = zip(sample, map(_none_on_failure(self._body_without_ocr), sample), strict=True)
        pages = {number: body for number, body in bodies if body and body.units}
        return Outline(pages, self.reader.bookmarks()) if pages else None

    def _window(self, number: int, reach: int) -> range:
        return range(max(1, number - reach), min(self.reader.page_count, number + reach) + 1)

    def _heads(self, number: int) -> list[Box]:
        from pdflayout.structure.running_heads import running_heads

        # A fault on another page is reported in that page's turn, so one on this page must be raised now.
        edges = {
            other: self._edges(other) if other == number else _none_on_failure(self._edges)(other) or []
            for other in self._window(number, HEAD_REACH)
        }
        return running_heads(number, edges)

    def _edges(self, number: int) -> "list[Edge]":
        return self.stages(number).edges

    def _body_without_ocr(self, number: int) -> "Body | None":
        return self.stages(number).body if self.reader.peek_without_ocr(number) else None

    def _read_words(self, number: int) -> PageWords | None:
        # Recognising forty pages to settle a hyphen would cost too much.
        content = None if self.reader.is_closed else self.reader.peek_without_ocr(number)
        return None if content is None else _words_of(content)


def _rows_of(sheets: Iterable[Sheet]) -> Iterator[Row]:
    return (row for sheet in sheets for region in leaves(sheet.regions) for row in region.rows)


def _words_of(content: PageContent) -> PageWords:
    return count_words(text_as_drawn(content.glyphs, Spelling()))


def _none_on_failure(read: Callable[[int], Evidence]) -> Callable[[int], Evidence | None]:
    def evidence(number: int) -> Evidence | None:
        try:
            return read(number)
        except LimitError:
            return None  # the page is refused in its own turn, if it is selected at all
        except Exception as error:
            if must_raise(error):
                raise
            return None  # a fault of ours is likewise reported in that page's turn

    return evidence
