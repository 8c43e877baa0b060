"""Find where a paragraph that breaks off is taken up again: in the next column, or past a figure."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pdflayout.base.content import Box
from pdflayout.geometry.model import TableRegion
from pdflayout.structure.paragraphs import RAGGED_SHARE, Paragraph
from pdflayout.structure.spacing import (
    EDGE_TOLERANCE,
    ENOUGH_LINES,
    NARROWEST_COLUMN,
    is_full,
    same_size,
)
from pdflayout.structure.text_lines import TextLine
from pdflayout.text.captions import caption_kind
from pdflayout.text.markers import opening_marker, starts_note
from pdflayout.text.numbers import heading_number
from pdflayout.text.sentences import breaks_off, ends_in_hyphen, ends_sentence, runs_into

# A formula or a listing this near to a paragraph, in ems, belongs to its sentence. Floats stand further off.
DISPLAY_GAP = 1.8
# The white between two lines of one paragraph is at most this high, in ems.
LINE_GAP = 0.8
# A white space this tall, in ems, holds a picture and does not merely part paragraphs.
FIGURE_HEIGHT = 4.0
# The parts of a paragraph differ in width by no more than this ratio. A label or a running head is shorter.
WIDTH_RATIO = 0.6
# A lone line shows no margin. It is full only if it is this share as long as the lines that follow.
LONE_LINE_SHARE = 0.85
# The most pieces that are looked through for a sequel. A chart's labels come to dozens.
MOST_ASIDES = 100


class Piece(NamedTuple):
    body: Paragraph | TableRegion
    box: Box
    stack: tuple[int, ...]  # the way to its column through the regions
    is_caption: bool
    figure: Box | None = None  # of which it is a label

    @classmethod
    def of(cls, body: Paragraph | TableRegion, stack: tuple[int, ...]) -> "Piece":
        is_caption = isinstance(body, Paragraph) and caption_kind(body.lines[0].text) is not None
        return cls(body, body.box, stack, is_caption)

    @property
    def running_text(self) -> Paragraph | None:
        body = self.body
        return (
            body
            if isinstance(body, Paragraph) and body.kind in ("prose", "item") and not self.figure
            else None
        )


def find_continuations(pieces: Sequence[Piece]) -> dict[int, int]:
    """For each piece that breaks off, by position, the piece that takes it up.

    The surest joins are settled first, so that neither a sidebar nor a figure's text can take their place.
    """
    indents = _uses_indents(pieces)
    tests: list[Callable[[_Gap], bool]] = [
        lambda gap: gap.has_one_width() and gap.plainly_bridged(),
        _Gap.plainly_bridged,
        lambda gap: gap.seems_bridged(indents),
    ]
    gaps = [list(_gaps_after(pieces, first)) for first in range(len(pieces))]
    continuations: dict[int, int] = {}
    taken: set[int] = set()
    for is_bridged in tests:
        # The last chooses first, so that a sequel goes to the nearest piece before it that breaks off.
        for first in reversed(range(len(pieces))):
            for gap in () if first in continuations else gaps[first]:
                last = first + 1 + len(gap.between)
                if last not in taken and is_bridged(gap):
                    continuations[first] = last
                    taken.add(last)
                    break
    return continuations


class _Gap(NamedTuple):
    """Two paragraphs in the same size, of which the first ends on a full line, and what stands between."""

    before: Piece
    between: Sequence[Piece]
    after: Piece
    opening: Paragraph
    rest: Paragraph

    def has_one_width(self) -> bool:
        return abs(_width(self.before) - _width(self.after)) < self.rest.lines[0].size

    def plainly_bridged(self) -> bool:
        """The words say so, and nothing between is part of the sentence."""
        last, first = self.opening.lines[-1], self.rest.lines[0]
        gap = self._replace(between=self.between[1:]) if self._starts_with_unmarked_note() else self
        if not runs_into(last.text, first.text) or any(map(gap.is_body, gap.between)):
            return False
        if ends_in_hyphen(last.text):
            return first.text[0].islower()
        return not self._is_mere_spacing() and not gap.has_display()

    def seems_bridged(self, uses_indents: bool) -> bool:
        """Only asides stand between, and the margins say so: a full line, then one with no indent."""
        last, first = self.opening.lines[-1], self.rest.lines[0]
        em = first.size
        if last.font != first.font or first.is_bold or opening_marker(first.text):
            return False
        if self._is_mere_spacing() or not is_full(last, first, self.opening.end):
            return False
        if len(self.rest.lines) == 1 and not ends_sentence(first.text):
            return False
        if abs(first.start - self.rest.start - self._expected_inset()) > EDGE_TOLERANCE * em:
            return False
        is_flush = self.opening.end - last.end < EDGE_TOLERANCE * em
        changes_column = self.before.stack != self.after.stack
        if ends_sentence(last.text) and not (uses_indents and is_flush and changes_column):
            return False
        return not self.has_display() and all(map(self._is_aside, self.between))

    def _starts_with_unmarked_note(self) -> bool:
        """Whether one finished paragraph stands apart at the column's foot, as a note does after OCR."""
        under = [piece for piece in self.between[:2] if piece.stack == self.before.stack]
        note = under[0].running_text if len(under) == 1 and self.after.stack != self.before.stack else None
        if (
            note is None
            or len(self.opening.lines) < 2
            or runs_into(self.opening.lines[-1].text, note.lines[0].text)
        ):
            return False
        is_apart = under[0].box[1] - self.before.box[3] > LINE_GAP * note.lines[0].size
        is_flush_left = under[0].box[0] - self.before.box[0] < DISPLAY_GAP * note.lines[0].size
        return is_apart and is_flush_left and ends_sentence(note.lines[-1].text)

    def _expected_inset(self) -> float:
        """How far in from the margin the sequel's first line should start: as far as the other lines."""
        if len(self.rest.lines) > 1:
            return self.rest.lines[1].start - self.rest.start
        return self.opening.lines[-1].start - self.opening.start if len(self.opening.lines) > 1 else 0

    def _is_mere_spacing(self) -> bool:
        """Whether the two were parted by one region's own judgement, or by plain white space."""
        if self.between or self.after.box[1] < self.before.box[1]:
            return False
        distance = (self.after.box[1] - self.before.box[3]) / self.rest.lines[0].size
        if self.before.stack == self.after.stack:
            return distance < FIGURE_HEIGHT
        return LINE_GAP < distance < FIGURE_HEIGHT and _overlap(self.before.box, self.after.box)

    def has_display(self) -> bool:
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
        if isinstance(piece.body, Paragraph) and _is_at_foot(piece.body):
            return False
        if any(_is_beside(piece.box, part.box) for part in (self.before, self.after)):
            return False  # a pull quote or a figure that the text flows around
        distance = (lower.box[1] - upper.box[3]) / line.size
        return -LINE_GAP < distance < DISPLAY_GAP and _overlap(upper.box, lower.box)

    def is_body(self, piece: Piece) -> bool:
        """Whether the piece is a paragraph like these two, in their columns or in one as wide."""
        line = self.rest.lines[0]
        is_as_wide = abs(_width(piece) - (self.rest.end - self.rest.start)) < line.size
        in_column = piece.stack in (self.before.stack, self.after.stack)
        return _is_like(piece, line) and (is_as_wide or (in_column and not self._is_in_float(piece)))

    def _is_aside(self, piece: Piece) -> bool:
        """Whether the piece is small print, a page number, a table, a sidebar, or part of a float."""
        body, line = piece.body, self.opening.lines[-1]
        if isinstance(body, TableRegion) or piece.is_caption or piece.figure:
            return True
        if _is_smaller(body, line) or _is_at_foot(body):
            return True
        if _is_like(piece, line):
            return False
        is_beside = not _overlap(piece.box, self.before.box) and not _overlap(piece.box, self.after.box)
        # What stands under a caption in larger or bold type is the next heading.
        is_heading = piece is self.between[-1] and (
            body.lines[0].is_bold or not same_size(body.lines[0], line)
        )
        return is_beside or (self._is_in_float(piece) and not is_heading)

    def _is_in_float(self, piece: Piece) -> bool:
        """Whether the piece is a label or a caption, or stands over or under one."""
        return bool(piece.figure) or any(
            other.is_caption and _overlap(other.box, piece.box) for other in self.between
        )


def _gaps_after(pieces: Sequence[Piece], first: int) -> Iterator[_Gap]:
    """The pieces that could take up the one at `first`, nearest first."""
    before = pieces[first]
    opening = before.running_text
    if opening is None or opening.lines[-1].ems < NARROWEST_COLUMN:
        return
    last, only_beside = opening.lines[-1], True
    for index in range(first + 1, min(first + MOST_ASIDES, len(pieces))):
        after = pieces[index]
        rest = after.running_text
        # Text that flows around a picture changes its width from one line to the next.
        only_beside = only_beside and (index == first + 1 or _is_beside(pieces[index - 1].box, before.box))
        is_under = only_beside and after.box[1] > before.box[1]
        could_join = rest and not after.is_caption and _could_join(opening, rest, is_under)
        if rest and could_join and not _opens_listing(rest, pieces[index + 1 : index + 2]):
            yield _Gap(before, pieces[first + 1 : index], after, opening, rest)
        # The column's own next paragraph ends the search. The very next piece may still be a footnote.
        if before.is_caption or (index > first + 1 and after.stack == before.stack and _is_like(after, last)):
            return


def _could_join(opening: Paragraph, rest: Paragraph, is_under: bool) -> bool:
    """Whether the two are in one type and of like width, and the first ends on a full line."""
    last, first = opening.lines[-1], rest.lines[0]
    if not same_size(last, first) or last.is_bold != first.is_bold or _is_at_foot(rest):
        return False
    if "." in heading_number(first.text)[:-1] and not breaks_off(last.text):
        return False
    if len(opening.lines) == 1:
        if last.text[0] + last.text[-1] == "()":
            return False
        return last.ems > LONE_LINE_SHARE * first.ems and is_full(last, first, opening.end)
    is_last_line = len(rest.lines) == 1 and ends_sentence(first.text)
    is_like_width = last.ems > WIDTH_RATIO * first.ems and (
        is_last_line or first.ems > WIDTH_RATIO * last.ems
    )
    slack = RAGGED_SHARE * (opening.end - opening.start)
    return (is_under or is_like_width) and is_full(last, first, opening.end, slack)


def _opens_listing(text: Paragraph, following: Sequence[Piece]) -> bool:
    """Whether a few lines that end no sentence are only the first of the code under them."""
    is_unfinished = len(text.lines) < ENOUGH_LINES and not ends_sentence(text.lines[-1].text)
    return is_unfinished and any(
        isinstance(piece.body, Paragraph) and piece.body.kind == "code" for piece in following
    )


def _is_like(piece: Piece, line: TextLine) -> bool:
    """Whether the piece is a paragraph of several lines in the type of `line`."""
    text = piece.running_text
    if text is None or piece.is_caption or len(text.lines) < 2 or _is_at_foot(text):
        return False
    is_wide = text.lines[0].ems > WIDTH_RATIO * line.ems
    return is_wide and any(same_size(own, line) and own.font == line.font for own in text.lines[:2])


def _is_smaller(paragraph: Paragraph, line: TextLine) -> bool:
    return paragraph.lines[0].size < line.size and not same_size(paragraph.lines[0], line)


def _is_at_foot(paragraph: Paragraph) -> bool:
    """Whether it is a footnote or a page number, which may be in the type of the body."""
    text = paragraph.lines[0].text
    return text.isdigit() or starts_note(text)


def _width(piece: Piece) -> float:
    return piece.box[2] - piece.box[0]


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2]


def _is_beside(one: Box, other: Box) -> bool:
    return not _overlap(one, other) and one[1] < other[3] and other[1] < one[3]


def _uses_indents(pieces: Sequence[Piece]) -> bool:
    """Whether the page indents its justified paragraphs, so that a line without an indent starts none."""
    for text in (piece.running_text for piece in pieces):
        if text and text.kind == "prose" and len(text.lines) > 1:
            first, second = text.lines[:2]
            if first.start - second.start > EDGE_TOLERANCE * first.size > abs(first.end - second.end):
                return True
    return False
