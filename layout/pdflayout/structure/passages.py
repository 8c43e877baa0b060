"""A block's text with its emphasis, in a form that can be sent between processes and joined over pages."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from pdflayout.base.content import Box
from pdflayout.geometry.model import WordBox
from pdflayout.records import Role
from pdflayout.structure.continuations import Summary
from pdflayout.structure.lists import Indent
from pdflayout.structure.model import Form, PlacedBlock
from pdflayout.structure.tables import TablePart
from pdflayout.text.joining import Joiner
from pdflayout.text.sentences import HYPHENS

BOLD, ITALIC, STRUCK = 1, 2, 4
PLACE = "\x02"  # It stands for a span in a passage's lines. No text of a PDF has this character.


class Span(NamedTuple):
    """A stretch of a text that Markdown marks up."""

    kind: Literal["formula", "note", "link", "code"]
    start: int  # its offset in the text, before any span was replaced by PLACE
    text: str
    target: str = ""  # a formula's LaTeX with its dollar signs, a note's mark or label, or a link's address
    page: int = 0  # of a note

    @property
    def stop(self) -> int:
        return self.start + len(self.text)


class WordInText(NamedTuple):
    word: WordBox
    start: int
    stop: int


@dataclass(slots=True)
class Passage:
    role: Role
    form: Form
    lines: list[str]  # one, if it is wrapped
    page: int  # on which it starts
    box: Box  # on that page
    level: int | None = None
    runs_in: bool = False
    marker: str = ""  # with which an item starts
    indent: Indent | None = None
    is_hidden: bool = False
    summaries: tuple[Summary, ...] = ()  # each has its page and its box, in the coordinates of its sheet
    emphasis: bytes = b""  # flags such as BOLD for each character, newlines included; empty if all are plain
    joiner: Joiner | None = None  # decides whether a hyphen at its end stays when the text goes on overleaf
    spans: list[Span] = field(default_factory=list)  # one for each PLACE in the lines
    note: Span | None = None  # the mark that opens a footnote, if the text before it has that mark too
    table: TablePart | None = None
    cell_spans: dict[tuple[float, float], list[Span]] = field(default_factory=dict)  # by a cell's x0 and top
    joined_to: "Passage | None" = None  # the passage on an earlier page that has taken over its text
    # Each later page onto which it runs, and how many of its characters stand there or further on.
    page_starts: tuple[tuple[int, int], ...] = ()

    def part(self, start: int, stop: int | None = None) -> "Passage":
        """A copy with only the characters from `start` to `stop`, counting the newlines between lines."""
        text = "\n".join(self.lines)
        spans = self.spans[text.count(PLACE, 0, start) : text.count(PLACE, 0, stop)]
        lines = text[start:stop].split("\n")
        return replace(self, lines=lines, emphasis=self.emphasis[start:stop], spans=spans)


def passage_of(block: PlacedBlock, page: int, lines: list[str]) -> Passage:
    marker = block.parts[0].lines[0].marker if block.role == "item" else ""
    passage = Passage(block.role, block.form, lines, page, block.box, block.level, block.runs_in, marker)
    passage.indent, passage.is_hidden, passage.summaries = block.indent, block.is_hidden, block.summaries
    return passage


def words_in(text: str, words: Iterable[WordBox]) -> Iterator[WordInText]:
    """Where each word stands in `text`, which was joined from them and may lack their final hyphens."""
    at = 0
    for word in words:
        printed, length = word.text, len(word.text)
        start = text.find(printed, at, at + length + 1)
        if start >= 0 and printed[-1] not in HYPHENS:  # as with nearly every word
            at = start + length
            yield tuple.__new__(WordInText, (word, start, at))
            continue
        spelt = printed.rstrip(HYPHENS) or printed
        start = text.find(spelt, at, at + len(spelt) + 2)
        start = at + (text[at : at + 1] == " ") if start < 0 else start
        at = min(start + len(spelt), len(text))
        at += spelt != printed and at < len(text) and text[at] in HYPHENS
        yield WordInText(word, start, at)


def emphasis_of(text: str, words: Iterable[WordInText]) -> bytes:
    emphasis = bytearray(len(text))
    for word, start, stop in words:
        if word.font.bold or word.font.italic or word.is_struck:
            mark = BOLD * word.font.bold + ITALIC * word.font.italic + STRUCK * word.is_struck
            emphasis[start:stop] = bytes([mark]) * (stop - start)
    return bytes(emphasis) if emphasis.strip(b"\0") else b""
