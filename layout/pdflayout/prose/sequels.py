"""Find where a paragraph that breaks off is taken up again: in the next column, or past a figure."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pdflayout.content import Box
from pdflayout.geometry.model import Table
from pdflayout.prose.blocks import (
    EDGE_TOLERANCE,
    ENOUGH_LINES,
    NARROWEST_COLUMN,
    is_full,
    runs_into,
    same_size,
)
from pdflayout.prose.lines import Line
from pdflayout.prose.paragraphs import RAGGED_SHARE, Paragraph
from pdflayout.prose.sentences import (
    ends_in_hyphen,
    ends_sentence,
    starts_caption,
    starts_note,
    starts_with_marker,
)

# A formula or a listing this near to a paragraph, in ems, belongs to its sentence. Floats stand further off.
DISPLAY_GAP = 1.8
# The white between two lines of one paragraph is at most this high, in ems.
LINE_GAP = 0.8
# A white space this tall, in ems, holds a picture and does not merely part paragraphs.
FIGURE_HEIGHT = 4.0
# A lone line shows no margin. It is full only if it is this share as long as the lines that follow.
LONE_LINE_SHARE = 0.75
# The most pieces that are looked through for a sequel. A chart's labels come to dozens.
MOST_ASIDES = 100


class Piece(NamedTuple):
    body: Paragraph | Table
    box: Box
    stack: tuple[int, ...]  # the way to its column through the regions
    is_caption: bool

    @classmethod
    def of(cls, body: Paragraph | Table, stack: tuple[int, ...]) -> "Piece":
        return cls(body, body.box, stack, isinstance(body, Paragraph) and starts_caption(body.lines[0].text))

    @property
    def running_text(self) -> Paragraph | None:
        return self.body if isinstance(self.body, Paragraph) and self.body.kind in ("prose", "item") else None


def find_sequels(pieces: Sequence[Piece]) -> dict[int, int]:
    """For each piece that breaks off, by position, the piece that takes it up.

    Sentences that plainly go on are settled first, so that a sidebar cannot pass for a sequel.
    """
    sequels: dict[int, int] = {}
    taken: set[int] = set()
    indents = _uses_indents(pieces)
    for plainly in (True, False):
        # The last chooses first, so that a sequel goes to the nearest piece before it that breaks off.
        for first in reversed(range(len(pieces))):
            for gap in () if first in sequels else _gaps_after(pieces, first):
                last = first + 1 + len(gap.between)
                if last not in taken and (gap.plainly_bridged() if plainly else gap.seems_bridged(indents)):
                    sequels[first] = last
                    taken.add(last)
                    break
    return sequels


class _Gap(NamedTuple):
    """Two paragraphs in the same size, of which the first ends on a full line, and what stands between."""

    before: Piece
    between: Sequence[Piece]
    after: Piece
    opening: Paragraph
    sequel: Paragraph

    def plainly_bridged(self) -> bool:
        """The words say so, and nothing between is part of the sentence."""
        last, first = self.opening.lines[-1], self.sequel.lines[0]
        if not runs_into(last, first) or any(map(self._is_body, self.between)):
            return False
        if ends_in_hyphen(last.text):
            return first.text[0].islower()
        return not self._is_mere_spacing() and not self._has_display()

    def seems_bridged(self, uses_indents: bool) -> bool:
        """Only asides stand between, and the margins say so: a full line, then one with no indent."""
        last, first = self.opening.lines[-1], self.sequel.lines[0]
        em = first.size
        if (
            last.font != first.font
            or first.is_bold
            or starts_with_marker(first.text)
            or starts_note(first.text)
        ):
            return False
        if self._is_mere_spacing() or not is_full(last, first, self.opening.end):
            return False
        if len(self.sequel.lines) == 1 and not ends_sentence(first.text):
            return False
        if abs(first.start - self.sequel.start - self._expected_inset()) > EDGE_TOLERANCE * em:
            return False
        if ends_sentence(last.text) and not (
            uses_indents and self.opening.end - last.end < EDGE_TOLERANCE * em
        ):
            return False
        return not self._has_display() and all(map(self._is_aside, self.between))

    def _expected_inset(self) -> float:
        """How far in from the margin the sequel's first line should start: as far as the other lines."""
        if len(self.sequel.lines) > 1:
            return self.sequel.lines[1].start - self.sequel.start
        return self.opening.lines[-1].start - self.opening.start if len(self.opening.lines) > 1 else 0

    def _is_mere_spacing(self) -> bool:
        """Whether the two were parted by one region's own judgement, or by plain white space."""
        if self.between or self.after.box[1] < self.before.box[1]:
            return False
        distance = (self.after.box[1] - self.before.box[3]) / self.sequel.lines[0].size
        if self.before.stack == self.after.stack:
            return distance < FIGURE_HEIGHT
        return LINE_GAP < distance < FIGURE_HEIGHT and _overlap(self.before.box, self.after.box)

    def _has_display(self) -> bool:
        """Whether something is set off inside the sentence, as a formula or a listing is."""
        if not self.between:
            return False
        first, last = self.between[0], self.between[-1]
        return self._is_display(first, self.before, first) or self._is_display(last, last, self.after)

    def _is_display(self, piece: Piece, upper: Piece, lower: Piece) -> bool:
        line = self.opening.lines[-1]
        text = piece.running_text
        if self._is_in_float(piece) or (
            text and _is_smaller(text, line) and text.lines[0].ems > NARROWEST_COLUMN
        ):
            return False
        if text and (text.lines[0].text.isdigit() or starts_note(text.lines[0].text)):
            return False
        distance = (lower.box[1] - upper.box[3]) / line.size
        return -LINE_GAP < distance < DISPLAY_GAP and _overlap(upper.box, lower.box)

    def _is_body(self, piece: Piece) -> bool:
        """Whether the piece is a paragraph like these two and in their columns, and so was read before."""
        return _is_like(piece, self.sequel.lines[0]) and piece.stack in (self.before.stack, self.after.stack)

    def _is_aside(self, piece: Piece) -> bool:
        """Whether the piece is small print, a page number, a table, a sidebar, or part of a float."""
        body, line = piece.body, self.opening.lines[-1]
        if isinstance(body, Table) or _is_smaller(body, line) or body.lines[0].text.isdigit():
            return True
        if _is_like(piece, line):
            return False
        is_beside = not _overlap(piece.box, self.before.box) and not _overlap(piece.box, self.after.box)
        return is_beside or self._is_in_float(piece)

    def _is_in_float(self, piece: Piece) -> bool:
        """Whether the piece is a caption, or stands over or under one."""
        return any(other.is_caption and _overlap(other.box, piece.box) for other in self.between)


def _gaps_after(pieces: Sequence[Piece], first: int) -> Iterator[_Gap]:
    """The pieces that could take up the one at `first`, nearest first."""
    before = pieces[first]
    opening = before.running_text
    if opening is None or opening.lines[-1].ems < NARROWEST_COLUMN:
        return
    last = opening.lines[-1]
    slack = RAGGED_SHARE * (opening.end - opening.start)
    for index in range(first + 1, min(first + MOST_ASIDES, len(pieces))):
        after = pieces[index]
        sequel = after.running_text
        if sequel is None or after.is_caption or (before.is_caption and index > first + 1):
            continue
        if _opens_listing(sequel, pieces[index + 1 : index + 2]):
            continue
        line = sequel.lines[0]
        is_alike = same_size(last, line) and last.is_bold == line.is_bold
        is_long = len(opening.lines) > 1 or last.ems > LONE_LINE_SHARE * line.ems
        if is_alike and is_long and is_full(last, line, opening.end, slack):
            yield _Gap(before, pieces[first + 1 : index], after, opening, sequel)
        if after.stack == before.stack and _is_like(after, last):
            return


def _opens_listing(text: Paragraph, following: Sequence[Piece]) -> bool:
    """Whether a few lines that end no sentence are only the first of the code under them."""
    is_unfinished = len(text.lines) < ENOUGH_LINES and not ends_sentence(text.lines[-1].text)
    return is_unfinished and any(
        isinstance(piece.body, Paragraph) and piece.body.kind == "code" for piece in following
    )


def _is_like(piece: Piece, line: Line) -> bool:
    """Whether the piece is a paragraph of several lines in the type of `line`."""
    text = piece.running_text
    if text is None or piece.is_caption or len(text.lines) < 2:
        return False
    return any(same_size(own, line) and own.font == line.font for own in text.lines[:2])


def _is_smaller(paragraph: Paragraph, line: Line) -> bool:
    return paragraph.lines[0].size < line.size and not same_size(paragraph.lines[0], line)


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2]


def _uses_indents(pieces: Sequence[Piece]) -> bool:
    """Whether the page indents its justified paragraphs, so that a line without an indent starts none."""
    for text in (piece.running_text for piece in pieces):
        if text and text.kind == "prose" and len(text.lines) > 1:
            first, second = text.lines[:2]
            if first.start - second.start > EDGE_TOLERANCE * first.size > abs(first.end - second.end):
                return True
    return False
