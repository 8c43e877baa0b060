"""A block's text with its emphasis, in a form that can be sent between processes and joined over pages."""

from dataclasses import dataclass, field

from pdflayout.base.content import Box
from pdflayout.records import Role
from pdflayout.structure.continuations import Summary
from pdflayout.structure.lists import Indent
from pdflayout.structure.model import Block, Form
from pdflayout.structure.tables import TablePart
from pdflayout.text.joining import Joiner
from pdflayout.text.sentences import HYPHENS

BOLD, ITALIC, STRUCK = 1, 2, 4


@dataclass(slots=True)
class Passage:
    role: Role
    form: Form
    lines: list[str]  # one, if it is wrapped
    page: int  # on which it starts
    box: Box  # there
    level: int | None = None
    runs_in: bool = False
    marker: str = ""  # with which an item starts
    indent: Indent | None = None
    is_hidden: bool = False
    summaries: tuple[Summary, ...] = ()  # each has its page and its box, in the coordinates of its sheet
    emphasis: bytes = b""  # of each character of the lines and the newlines between them, if any has some
    joiner: Joiner | None = None  # that can judge the hyphen at its end
    formulas: list[str] = field(default_factory=list)  # in Markdown, whose places the lines hold
    table: TablePart | None = None
    joined_to: "Passage | None" = None  # on an earlier page


def passage_of(block: Block, page: int, lines: list[str]) -> Passage:
    marker = block.parts[0].lines[0].marker if block.role == "item" else ""
    return Passage(
        block.role,
        block.form,
        lines,
        page,
        block.box,
        block.level,
        block.runs_in,
        marker,
        block.indent,
        block.is_hidden,
        block.summaries,
    )


def emphasis_of(block: Block, text: str) -> bytes:
    """The text is that of the block's words, with some of their hyphens dropped."""
    words = [word for part in block.parts for line in part.lines for word in line.words]
    marks = [BOLD * word.font.bold + ITALIC * word.font.italic + STRUCK * word.is_struck for word in words]
    if not any(marks):
        return b""
    emphasis, at = bytearray(len(text)), 0
    for word, mark in zip(words, marks, strict=True):
        spelt = word.text.rstrip(HYPHENS) or word.text
        start = text.find(spelt, at, at + len(spelt) + 2)
        start = at + (text[at : at + 1] == " ") if start < 0 else start
        at = min(start + len(spelt), len(text))
        at += text[at : at + 1] in HYPHENS and spelt != word.text and at < len(text)
        if mark:
            emphasis[start:at] = bytes([mark]) * (at - start)
    return bytes(emphasis)
