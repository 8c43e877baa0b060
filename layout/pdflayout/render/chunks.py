"""Cut a document's Markdown into chunks of a given size, each with its headings, pages and boxes.

Every heading starts a chunk, so all of a chunk's text lies under the same headings. Blocks are added while
they fit. Only a block that fits no chunk is cut: a table between rows, and text between lines or sentences.
A passage is cut before it is escaped and marked up, so each chunk is sound Markdown by itself.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice, starmap
from textwrap import indent
from typing import NamedTuple

from pdflayout.base.content import Box
from pdflayout.geometry.model import enclose, turn_box
from pdflayout.records import Chunk, PageBox
from pdflayout.render import markdown
from pdflayout.render.encoding import Encoder
from pdflayout.render.json import SCHEMA_VERSION, in_encoding, json_line, rounded_record
from pdflayout.render.markdown import Element, WrittenCell, table_head, table_line, table_rows
from pdflayout.render.markdown_text import markup
from pdflayout.render.outputs import Target
from pdflayout.render.passages import passages_of as write_page
from pdflayout.structure.page_breaks import PagePassages
from pdflayout.structure.passages import PLACE, Passage, Span
from pdflayout.text.patterns import pattern
from pdflayout.text.sentences import ends_sentence

__all__ = ["chunks_of", "join_pages", "write_page"]

SENTENCE_ENDING = 30  # characters; enough for an abbreviation, or a full stop with quotes and citations

_WORD_END = pattern(r"(?<=\S)\s|(?<=[。！？])(?![」』）])")
_UNICODE = Encoder("UTF-8")  # JSON can spell every character in any encoding.


class _Piece(NamedTuple):
    """A block, or as much of one as a chunk can hold."""

    text: str  # with no newline at its end
    boxes: list[PageBox]
    indent: int = 0
    is_tight: bool = False


def join_pages(pages: Iterable[PagePassages], target: Target) -> Iterator[str]:
    for chunk in chunks_of(pages, target):
        boxes = list(map(rounded_record, chunk.boxes))
        line = json_line({"schema_version": SCHEMA_VERSION, **chunk._asdict(), "boxes": boxes})
        yield in_encoding(line, target.encoder)


def chunks_of(pages: Iterable[PagePassages], target: Target) -> Iterator[Chunk]:
    size = target.options.chunks
    assert size
    path: list[tuple[int, str]] = []  # the level and the text of each heading
    chunk = _OpenChunk()
    roles: set[str] = set()  # of the blocks in the open chunk
    for first, others in _blocks(markdown.elements_of(pages, target._replace(encoder=_UNICODE))):
        passage, level = first.passage, first.passage.level or 1
        if passage.role == "heading":
            if roles != {"heading"} or level <= path[-1][0]:
                yield from chunk.take(path)
                roles.clear()
            path = [*(above for above in path if above[0] < level), (level, _title(passage))]
        # A block that has to be cut anyway starts under its heading or caption.
        room = size - len(chunk.text) - len("\n\n") if roles <= {"heading", "caption"} and roles else size
        cut = _cut_table(first, others, room, size) if passage.table else _cut_text(first, room, size)
        for piece in cut:
            if len(chunk.with_text_of(piece)) > size:
                yield from chunk.take(path)
                roles.clear()
            chunk.add(piece)
            roles.add(passage.role)
    yield from chunk.take(path)


class _OpenChunk:
    """The chunk that is being filled."""

    def __init__(self) -> None:
        self.text = ""
        self._boxes: list[PageBox] = []
        self._margin = 0  # the indent removed from a chunk that starts in a list; it would read as code

    def with_text_of(self, piece: _Piece) -> str:
        if not self.text:
            return piece.text
        gap = "\n" if piece.is_tight else "\n\n"
        return self.text + gap + indent(piece.text, " " * (piece.indent - self._margin))

    def add(self, piece: _Piece) -> None:
        margin = min(self._margin, piece.indent) if self.text else piece.indent
        self.text, self._margin = self.with_text_of(piece), margin
        self._boxes += piece.boxes

    def take(self, path: Sequence[tuple[int, str]]) -> Iterator[Chunk]:
        """Yield the chunk if it has any text, and start an empty one."""
        if self.text:
            pages = sorted({box.page for box in self._boxes})
            yield Chunk(self.text, [title for _, title in path], pages, list(dict.fromkeys(self._boxes)))
        self.text, self._boxes = "", []


def _blocks(elements: Iterable[Element]) -> Iterator[tuple[Element, Iterator[Element]]]:
    """Each element with its continuations, which are the parts of a table on later pages."""
    count = 0

    def block_number(element: Element) -> int:
        nonlocal count
        count += not (element.passage.table and element.passage.table.is_sequel)
        return count

    return ((next(parts), parts) for _, parts in groupby(elements, block_number))


def _title(heading: Passage) -> str:
    """A heading's text without markup, and without the mark of any footnote."""
    texts = iter("" if span.kind == "note" else span.text for span in heading.spans)
    title = re.sub(PLACE, lambda _: next(texts), heading.lines[0])
    return title.removesuffix(".") if heading.runs_in else title


def _cut_text(element: Element, room: int, size: int) -> Iterator[_Piece]:
    """Cut a text into pieces of up to `size` characters.

    The first of several takes only `room`, if a line or a sentence fits in that.
    """
    passage, text = element.passage, "\n".join(element.passage.lines)
    is_fenced, start = passage.form in ("placed", "listing"), 0

    def written(stop: int) -> str:
        opening = element.opening * (start == 0)
        return (opening + markdown.text_of(passage.part(start, stop), _UNICODE)).rstrip("\n")

    def last_fitting(stops: Sequence[int], limit: int) -> int:
        count = bisect_right(stops, limit, key=lambda stop: len(written(stop)))
        return stops[count - 1] if count else 0

    def choices() -> Iterator[tuple[Sequence[int], int]]:
        """Places to stop, with the length that the piece may have, from the best to the worst."""
        end = min(start + size, len(text))
        if start == 0 or end == len(text):
            yield [len(text)], size
        words = [found.start() for found in _WORD_END.finditer(text, start + 1, end + 1)]
        lines = [stop for stop in words if text[stop : stop + 1] == "\n"]
        sentences = [stop for stop in words if not is_fenced and _is_sentence_end(text, stop)]
        for limit in (room, size) if start == 0 else (size,):
            yield from ((lines, limit), (sentences, limit))
        yield from ((words, size), (range(start + 1, end + 1), size))

    while start < len(text):
        stop = next(filter(None, starmap(last_fitting, choices())), 0)
        boxes = _boxes(passage, len(text) - start, len(text) - (stop or start + 1))
        if stop:
            yield _Piece(written(stop), boxes, element.indent, element.is_tight and start == 0)
        else:  # One formula or link is longer than a chunk, or the markup around one character is.
            stop = start + 1
            spans = passage.part(start, stop).spans
            plain = markup(spans[0], _UNICODE) if spans else text[start]
            yield from _cut_plain(element.opening * (start == 0) + plain, [], boxes, size)
        keeps_indent = is_fenced and text[stop : stop + 1] == "\n"
        start = stop + 1 if keeps_indent else len(text) - len(text[stop:].lstrip(" \n"))


def _is_sentence_end(text: str, at: int) -> bool:
    """Whether a sentence ends at `at`. A footnote's mark may follow the full stop, but no small letter."""
    ending = text[max(at - SENTENCE_ENDING, 0) : at].rstrip(PLACE)
    return ends_sentence(ending) and ending[-1] != ":" and not text[at + 1 : at + 2].islower()


def _cut_plain(text: str, spans: list[Span], boxes: list[PageBox], size: int) -> Iterator[_Piece]:
    passage = Passage("paragraph", "separate", text.split("\n"), 0, (0, 0, 0, 0), spans=spans)
    return (piece._replace(boxes=boxes) for piece in _cut_text(Element(passage), size, size))


def _boxes(passage: Passage, left_before: int, left_after: int) -> list[PageBox]:
    """The passage's boxes on the pages that one piece of it covers.

    `left_before` and `left_after` are how many characters remain at the piece's start and at its end.
    """
    if passage.role == "figure" or not passage.summaries:
        return [_page_box(passage.page, passage.box)]
    first = max([page for page, left in passage.page_starts if left >= left_before], default=0)
    last = max([page for page, left in passage.page_starts if left > left_after], default=passage.page)
    parts = (part for part in passage.summaries if first <= part.page <= last)
    return [_page_box(part.page, turn_box(part.box, part.column[0])) for part in parts]


def _cut_table(first: Element, sequels: Iterable[Element], room: int, size: int) -> Iterator[_Piece]:
    """Cut a table between rows, repeating its header. Only about a chunk's worth of rows is read ahead."""
    assert first.passage.table
    width, header_rows = len(first.passage.table.columns), first.passage.table.header_rows
    header = [each for each in first.cells if each.cell.row < header_rows]
    head = table_head(table_rows(header, width), width)
    cells = chain(first.cells[len(header) :], (cell for part in sequels for cell in part.cells))
    rows = (list(row) for _, row in groupby(cells, lambda each: each.cell.row))
    lines = ((table_line(table_rows(row, width)[0]), row) for row in rows)
    ahead = list(islice(lines, size // len("| x |\n") + 1))
    lengths = [len(head), *(len(line) for line, _ in ahead)]
    limit = room if sum(lengths) > size + 1 and sum(lengths[:2]) <= room + 1 else size
    text, held = head, header.copy()
    for line, row in chain(ahead, lines):
        if len(text + line) > limit + 1 and text != head:
            yield _Piece(text.rstrip("\n"), _cell_boxes(held))
            text, held, limit = head, [], size
        if len(head + line) <= size + 1:
            text += line
            held += row
        else:
            yield from _cut_row(header, row, width, size)
    if text != head or (not ahead and len(head) <= size + 1):
        yield _Piece(text.rstrip("\n"), _cell_boxes(held))
    elif not ahead:
        yield from _cut_row([], header, width, size)


def _cut_row(header: list[WrittenCell], row: list[WrittenCell], width: int, size: int) -> Iterator[_Piece]:
    """Write a row that is too long for a chunk with its header as a line "header: cell" for each column."""
    names, texts = (
        [" ".join(cell.text for cell, _, _ in cells if cell.column == column) for column in range(width)]
        for cells in (header, row)
    )
    lines = (": ".join(filter(None, pair)) for pair in zip(names, texts, strict=True))
    spans = [span for each in sorted(header + row, key=lambda each: each.cell.column) for span in each.spans]
    return _cut_plain("\n".join(filter(None, lines)), spans, _cell_boxes(row), size)


def _cell_boxes(cells: Iterable[WrittenCell]) -> list[PageBox]:
    pages = groupby(sorted((each.cell for each in cells), key=lambda cell: cell.page), lambda cell: cell.page)
    return [_page_box(page, enclose((c.x0, c.top, c.x1, c.bottom) for c in group)) for page, group in pages]


def _page_box(page: int, box: Box) -> PageBox:
    x0, top, x1, bottom = box
    return PageBox(page, x0, x1, top, bottom)
