"""Write a document as GitHub-flavoured Markdown."""

import html
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from textwrap import indent
from typing import NamedTuple

from pdflayout.records import Cell
from pdflayout.render.encoding import Encoder
from pdflayout.render.item_signs import with_meaningful_markers
from pdflayout.render.markdown_text import fenced, inline, line_of, with_spans
from pdflayout.render.outputs import Target
from pdflayout.render.passages import passages_of as write_page
from pdflayout.render.spans import hold
from pdflayout.render.tables import Doubts
from pdflayout.structure.lists import Nesting
from pdflayout.structure.page_breaks import PagePassages, run_on
from pdflayout.structure.passages import Passage, Span
from pdflayout.text.leaders import PAGE_NUMBERS
from pdflayout.text.patterns import pattern

__all__ = ["join_pages", "write_page"]

LINE_BREAK = "  \n"  # inside a paragraph. A backslash would do too, but shows to those who read the source.

_LEADER_TO_PAGE = pattern(rf"(?<=[^.·… ]) ?(?:[.·…] ?){{4,}}+(?={PAGE_NUMBERS})")
_CLOSING_HASHES = pattern(r"(?<![^ ])#+\Z")  # A parser would drop these from the end of a heading.
_NUMBER = pattern(r"(0|[1-9][0-9]*)(?:\.?([.)]) |[ .]?[-–—] |(?<=\d) )")


class WrittenCell(NamedTuple):
    cell: Cell  # with PLACE in its text for each span
    spans: list[Span]
    markdown: str


class Element(NamedTuple):
    """A passage in its place in the document."""

    passage: Passage  # without the bullet, number or mark that `opening` stands for
    opening: str = ""  # such as "- [x] " or "[^1]: "
    indent: int = 0  # in spaces, inside a list
    is_tight: bool = False  # no empty line comes before it
    cells: Sequence[WrittenCell] = ()  # of a table


def join_pages(pages: Iterable[PagePassages], target: Target) -> Iterator[str]:
    markers: deque[tuple[int, str]] = deque()  # of pages that are read but not yet written

    def noted(page: PagePassages) -> PagePassages:
        if target.options.page_markers:
            markers.append((page.tables.page, _page_marker(page.tables.page, page.label, target.encoder)))
        return page

    gap, in_item = "", 0  # `in_item` is the indent of the previous element's text, after any list marker
    for element in elements_of(map(noted, pages), target):
        passage, is_item = element.passage, element.passage.role == "item"
        gap = "" if element.is_tight else gap
        while markers and markers[0][0] <= passage.page and not (passage.table and passage.table.is_sequel):
            # Between two items, a marker goes into the first, since it would otherwise end the list.
            yield gap + " " * (in_item if is_item else element.indent) + markers.popleft()[1]
            gap = "" if element.is_tight else "\n"
        text = _table(element) if passage.table else element.opening + text_of(passage, target.encoder)
        yield gap + (indent(text, " " * element.indent) if element.indent else text)
        gap, in_item = "\n", element.indent + is_item * (element.opening.find(" ") + 1)
    for _, comment in markers:
        yield gap + comment
        gap = "\n"


def elements_of(pages: Iterable[PagePassages], target: Target) -> Iterator[Element]:
    """The passages joined over pages, with lists nested and footnotes labelled. Doubts become warnings."""
    footnotes: list[Element] = []
    for element in _elements(pages, target):
        if element.passage.role == "footnote":
            footnotes.append(element)
            continue
        # Footnotes are indented like the element after them, so that they end no list that it is nested in.
        yield from (note._replace(indent=element.indent) for note in footnotes)
        footnotes = []
        yield element
    yield from footnotes


def _elements(pages: Iterable[PagePassages], target: Target) -> Iterator[Element]:
    lists, notes, doubts = _Lists(), _Notes(target.encoder), Doubts(target)
    for passage, box in with_meaningful_markers(run_on(pages, target.options.join_tables)):
        passage.spans = notes.labelled(passage.spans)
        if passage.role == "item":
            yield lists.add_item(passage, box)
        elif passage.table:
            doubts.tell(passage.table)
            cells = [_written_cell(cell, passage, notes, target.encoder) for cell in passage.table.cells]
            yield Element(passage, "", lists.add_text(passage), passage.table.is_sequel, cells)
        elif passage.note and (label := notes.close(passage.note)):
            yield Element(passage.part(len(passage.note.text)), f"[^{label}]: ", lists.add_text(passage))
        else:
            yield Element(passage, "", lists.add_text(passage))
    doubts.finish()


def text_of(passage: Passage, encoder: Encoder) -> str:
    """The Markdown of any passage but a table."""
    # Replace characters that the encoding lacks before escaping, since a replacement may be a Markdown sign.
    text = "\n".join(passage.lines)
    if encoder.approximate(text) != text:
        spelt = list(map(encoder.approximate, text))
        emphasis = bytes(mark for mark, chars in zip(passage.emphasis, spelt, strict=False) for _ in chars)
        passage = replace(passage, lines="".join(spelt).split("\n"), emphasis=emphasis)
    return with_spans(_text(passage), passage.spans, encoder)


def table_rows(cells: Sequence[WrittenCell], width: int) -> list[list[str]]:
    rows = [[""] * width for _ in range(cells[0].cell.row, cells[-1].cell.row + 1)] if cells else []
    for cell, _, markdown in cells:
        rows[cell.row - cells[0].cell.row][cell.column] = markdown
    return rows


def table_head(rows: Sequence[Sequence[str]], width: int) -> str:
    """The first row (blank if there is none) and the delimiter row. Further header rows go into the body."""
    return "".join(map(table_line, [rows[0] if rows else [""] * width, ["---"] * width, *rows[1:]]))


def table_line(row: Sequence[str]) -> str:
    return "| " + " | ".join([cell.replace("|", r"\|") for cell in row]) + " |\n"


def _table(element: Element) -> str:
    part = element.passage.table
    assert part
    rows = table_rows(element.cells, len(part.columns))
    head = "" if part.is_sequel else table_head(rows[: part.header_rows], len(part.columns))
    return head + "".join(map(table_line, rows[part.header_rows :]))


def _written_cell(cell: Cell, passage: Passage, notes: "_Notes", encoder: Encoder) -> WrittenCell:
    text, _, spans = hold(cell.text, b"", passage.cell_spans.get((cell.x0, cell.top), []))
    spans = notes.labelled(spans)
    markdown = with_spans(inline(encoder.approximate(text)), spans, encoder)
    return WrittenCell(cell._replace(text=text) if spans else cell, spans, markdown)


def _page_marker(number: int, label: str, encoder: Encoder) -> str:
    """The HTML comment that starts a page. The label is escaped so that it cannot end the comment."""
    escaped = html.escape(encoder.approximate(label), quote=False).replace("--", "-&#45;")
    return f"<!-- page {number} -->\n" if label == str(number) else f"<!-- page {number} ({escaped}) -->\n"


def _text(passage: Passage) -> str:
    if not passage.lines:
        return "<!-- figure -->\n"
    if passage.role == "heading":
        title = passage.lines[0].removesuffix(".") if passage.runs_in else passage.lines[0]
        return "#" * (passage.level or 1) + " " + _CLOSING_HASHES.sub(r"\\\g<0>", inline(title)) + "\n"
    if passage.form in ("placed", "listing"):
        return fenced(passage.lines)
    lines, at = [], 0
    for line in passage.lines:
        lines.append(_line(line, passage.emphasis[at : at + len(line)]))
        at += len(line) + 1
    text = LINE_BREAK.join(lines) + "\n"
    return indent(f"[Hidden text] {text}", "> ") if passage.is_hidden else text


def _line(text: str, emphasis: bytes) -> str:
    """One line in Markdown. An entry of a table of contents loses the dots before its page number."""
    if text[-1:].isalnum() and (leader := _LEADER_TO_PAGE.search(text)):
        start, end = leader.span()
        text, emphasis = f"{text[:start]} {text[end:]}", emphasis[:start] + b"\0" + emphasis[end:]
    return line_of(text, emphasis)


class _Notes:
    """Gives each footnote a label that no other has: its mark, and "1-2" for the second with the mark 1."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._uses: Counter[str] = Counter()
        self._awaited: dict[tuple[int, str], str] = {}  # by page and mark, labels whose note is to come

    def labelled(self, spans: list[Span]) -> list[Span]:
        return [span._replace(target=self._label(span)) if span.kind == "note" else span for span in spans]

    def close(self, note: Span) -> str | None:
        """Remove and return a note's label, or None if nothing refers to it. GitHub hides such a note."""
        return self._awaited.pop((note.page, note.target), None)

    def _label(self, reference: Span) -> str:
        key, mark = (reference.page, reference.target), self._encoder.approximate(reference.target).lower()
        if key not in self._awaited:
            self._uses[mark] += 1
            self._awaited[key] = mark if self._uses[mark] == 1 else f"{mark}-{self._uses[mark]}"
        return self._awaited[key]


class _Lists:
    """The lists that are open, with the Markdown marker of the latest item of each, from the outermost in."""

    def __init__(self) -> None:
        self._nesting = Nesting()
        self._markers: list[str] = []
        self._follows_item = self._follows_note = False

    def add_item(self, item: Passage, box: str) -> Element:
        assert item.indent
        if self._follows_note and not self._nesting.has_list_for(item.indent):
            self._nesting.add_text(None)
        depth = self._nesting.add_item(item.indent) - 1
        before = self._markers[depth] if depth < len(self._markers) and not self._follows_note else ""
        marker, printed = _marker(item, before)
        is_tight = self._follows_item and (marker in ("- ", "1. ", "1) ") or marker[-2:] == before[-2:])
        self._markers[depth:], self._follows_item, self._follows_note = [marker], True, False
        return Element(item.part(printed), marker + box, self._indent(depth), is_tight)

    def add_text(self, passage: Passage) -> int:
        """The indent that keeps a passage inside the items under which it stands.

        A footnote closes no list, but only a further item of an open list can go on after it.
        """
        belongs = passage.role in ("paragraph", "code", "formula") and not self._follows_note
        self._follows_item, self._follows_note = False, passage.role == "footnote"
        if self._follows_note:
            return 0
        if passage.lines or passage.table:  # The comment for a figure does not end a list.
            del self._markers[self._nesting.add_text(passage.indent if belongs else None) :]
        return self._indent(len(self._markers))

    def _indent(self, depth: int) -> int:
        return sum(map(len, self._markers[:depth]))


def _marker(item: Passage, before: str) -> tuple[str, int]:
    """Markdown's marker for an item, and how many characters it replaces. `before` is the previous marker."""
    number, earlier = _NUMBER.match(item.lines[0]), _NUMBER.match(before)
    if not number:
        # A marker such as "(a)" stays in the text. Word's second bullet is an o, and is dropped.
        is_enumerator = any(map(str.isalnum, item.marker)) and item.marker != "o "
        return "- ", 0 if is_enumerator else len(item.marker)
    if not earlier:
        return f"{number[1]}{number[2] or '.'} ", number.end()
    # A renderer would count on from the item before, unless another delimiter starts a new list.
    counts_on = int(number[1]) == int(earlier[1]) + 1
    return f"{number[1]}{earlier[2] if counts_on else '.)'.replace(earlier[2], '')} ", number.end()
