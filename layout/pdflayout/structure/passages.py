"""A block's text with its emphasis, in a form that can be sent between processes and joined over pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pdflayout.geometry.model import WordBox
from pdflayout.records import Role
from pdflayout.structure.model import Block, Form
from pdflayout.structure.paragraphs import RAGGED_SHARE
from pdflayout.structure.spacing import EDGE_TOLERANCE
from pdflayout.structure.tables import TablePart
from pdflayout.structure.typefaces import family_of
from pdflayout.text.joining import Joiner
from pdflayout.text.sentences import HYPHENS

BOLD, ITALIC, STRUCK = 1, 2, 4


class Edge(NamedTuple):
    """The first or last line of a wrapped text."""

    size: float
    family: str
    is_bold: bool
    ems: float  # its length
    inset: float  # in ems: of a first line from the others' margin; of a last line from the far margin
    word: float  # the width of its first word, in ems
    is_justified: bool = False  # the lines above it end at the margin


@dataclass(slots=True)
class Passage:
    role: Role
    form: Form
    lines: list[str]  # one, if it is wrapped
    level: int | None = None
    runs_in: bool = False
    emphasis: bytes = b""  # of each character of a wrapped text, if any has some
    opening: Edge | None = None
    ending: Edge | None = None
    is_indented: bool = False
    joiner: Joiner | None = None  # that can judge the hyphen at its end
    table: TablePart | None = None
    joined_to: "Passage | None" = None  # on an earlier page


def wrapped_passage(block: Block, joiner: Joiner, with_emphasis: bool) -> Passage:
    text = block.text(joiner)
    passage = Passage(block.role, block.form, [text], block.level, block.runs_in)
    if block.parts:
        words = [word for part in block.parts for line in part.lines for word in line.words]
        passage.emphasis = _emphasis(text, words) if with_emphasis else b""
        passage.opening, passage.ending = _edges(block)
        passage.is_indented = passage.opening.inset > EDGE_TOLERANCE and block.role == "paragraph"
    return passage


def _edges(block: Block) -> Iterator[Edge]:
    opening, closing = block.parts[0], block.parts[-1]
    first, last = opening.lines[0], closing.lines[-1]
    margin = opening.lines[1].start if len(opening.lines) > 1 else opening.start
    above = [line for line in closing.lines[-4:-1] if closing.end - line.end < EDGE_TOLERANCE * line.size]
    is_justified = len(above) == len(closing.lines[-4:-1])
    room = closing.end - last.end - (not is_justified) * RAGGED_SHARE / 2 * (closing.end - closing.start)
    for line, inset in ((first, first.start - margin), (last, room)):
        em = line.size
        yield Edge(
            em, family_of(line.font), line.is_bold, line.ems, inset / em, line.first_word / em, is_justified
        )


def _emphasis(text: str, words: Sequence[WordBox]) -> bytes:
    """The text is that of the words, with some of their hyphens dropped."""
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
