"""Find where a paragraph that breaks off is taken up again: in the next column, or past a figure."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pdflayout.content import Box
from pdflayout.geometry.model import Table
from pdflayout.prose.hyphens import ends_in_hyphen
from pdflayout.prose.lines import Line
from pdflayout.prose.paragraphs import (
    EDGE_TOLERANCE,
    RAGGED_SHARE,
    Paragraph,
    is_full,
    runs_into,
    same_size,
)
from pdflayout.prose.sentences import ends_sentence, starts_caption, starts_with_marker

# A formula or a listing this near to a paragraph, in ems, belongs to its sentence. Floats stand further off.
DISPLAY_GAP = 1.8
# Parts of one paragraph that stand one under the other with nothing between are at most this far apart.
LINE_GAP = 0.8
# A white space this tall, in ems, holds a picture and does not merely part paragraphs.
FIGURE_HEIGHT = 4.0
# A narrower line, in ems, is a label and no part of a paragraph.
NARROWEST_COLUMN = 7.0
# The most pieces that are looked through for a sequel. A chart's labels come to dozens.
MOST_ASIDES = 100


class Piece(NamedTuple):
    body: Paragraph | Table
    box: Box
    stack: tuple[int, ...]  # the way to its column through the regions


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
    """Two paragraphs in the same type, of which the first ends on a full line, and what stands between."""

    before: Piece
    between: Sequence[Piece]
    after: Piece
    opening: Paragraph
    sequel: Paragraph

    def plainly_bridged(self) -> bool:
        """The words say so, and nothing between is part of the sentence."""
        last, first = self.opening.lines[-1], self.sequel.lines[0]
        if ends_in_hyphen(last.text):
            return first.text[0].islower()
        if not runs_into(last, first) or self._is_mere_spacing():
            return False
        if any(_is_caption(piece) for piece in self.between):
            return True
        near_before = self.between and self._is_display(self.between[0], self.before, self.between[0])
        near_after = self.between and self._is_display(self.between[-1], self.between[-1], self.after)
        return not near_before and not near_after

    def seems_bridged(self, uses_indents: bool) -> bool:
        """Only asides stand between, and the margins say so: a full line, then one with no indent."""
        last, first = self.opening.lines[-1], self.sequel.lines[0]
        em = first.size
        if last.font != first.font or last.is_bold or first.is_bold or starts_with_marker(first.text):
            return False
        if self._is_mere_spacing() or not is_full(last, first, self.opening.end) or not self._only_asides():
            return False
        if len(self.sequel.lines) == 1 and not ends_sentence(first.text):
            return False
        inset = first.start - self.sequel.start
        if abs(inset - self._expected_inset()) > EDGE_TOLERANCE * em:
            return False
        if ends_sentence(last.text):
            return uses_indents and self.opening.end - last.end < EDGE_TOLERANCE * em
        return len(self.opening.lines) > 1 or last.end - last.start > 2 * NARROWEST_COLUMN * em

    def _expected_inset(self) -> float:
        """How far in from the margin the sequel's first line should start: as far as its other lines."""
        if len(self.sequel.lines) > 1:
            return self.sequel.lines[1].start - self.sequel.start
        return self.opening.lines[-1].start - self.opening.start if len(self.opening.lines) > 1 else 0

    def _is_mere_spacing(self) -> bool:
        """Whether the two were parted by one region's own judgement, or by plain white space."""
        if self.between or self.after.box[1] < self.before.box[1]:
            return False
        em = self.sequel.lines[0].size
        distance = (self.after.box[1] - self.before.box[3]) / em
        if self.before.stack == self.after.stack:
            return distance < FIGURE_HEIGHT
        return LINE_GAP < distance < FIGURE_HEIGHT and _overlap(self.before.box, self.after.box)

    def _is_display(self, piece: Piece, upper: Piece, lower: Piece) -> bool:
        """Whether the piece is set off inside the sentence, as a formula or a listing is."""
        line = self.opening.lines[-1]
        if isinstance(piece.body, Paragraph) and piece.body.kind != "code" and _is_smaller(piece.body, line):
            return False
        distance = (lower.box[1] - upper.box[3]) / line.size
        return -LINE_GAP < distance < DISPLAY_GAP and _overlap(upper.box, lower.box)

    def _only_asides(self) -> bool:
        """Whether everything between is small print, a page number, a sidebar, or part of a float."""
        line = self.opening.lines[-1]
        captioned = {piece.stack for piece in self.between if _is_caption(piece)}
        for piece in self.between:
            body = piece.body
            if isinstance(body, Table) or _is_caption(piece):
                is_aside = piece.stack in captioned or _is_apart(piece, self.before, self.after)
            elif _is_smaller(body, line) or body.lines[0].text.isdigit():
                is_aside = True
            elif len(body.lines) > 1 and body.kind in ("prose", "item") and body.lines[0].font == line.font:
                is_aside = not same_size(body.lines[0], line)
            else:
                is_aside = _is_in_float(piece, self.between) or _is_apart(piece, self.before, self.after)
            if not is_aside:
                return False
        return True


def _gaps_after(pieces: Sequence[Piece], first: int) -> Iterator[_Gap]:
    """The pieces that could take up the one at `first`, nearest first."""
    opening = pieces[first].body
    if not _is_running_text(opening) or not isinstance(opening, Paragraph):
        return
    last = opening.lines[-1]
    if last.end - last.start < NARROWEST_COLUMN * last.size:
        return
    slack = RAGGED_SHARE * (opening.end - opening.start)
    for index in range(first + 1, min(first + MOST_ASIDES, len(pieces))):
        sequel = pieces[index].body
        if not isinstance(sequel, Paragraph) or not _is_running_text(sequel) or _is_caption(pieces[index]):
            continue
        if same_size(last, sequel.lines[0]) and is_full(last, sequel.lines[0], opening.end, slack):
            yield _Gap(pieces[first], pieces[first + 1 : index], pieces[index], opening, sequel)
        if _is_body_like(pieces[index], last) and pieces[index].stack == pieces[first].stack:
            return


def _is_running_text(body: Paragraph | Table) -> bool:
    return isinstance(body, Paragraph) and body.kind in ("prose", "item")


def _is_body_like(piece: Piece, line: Line) -> bool:
    body = piece.body
    return (
        isinstance(body, Paragraph)
        and len(body.lines) > 1
        and same_size(body.lines[0], line)
        and body.lines[0].font == line.font
    )


def _is_caption(piece: Piece) -> bool:
    return isinstance(piece.body, Paragraph) and starts_caption(piece.body.lines[0].text)


def _is_smaller(paragraph: Paragraph, line: Line) -> bool:
    return paragraph.lines[0].size < line.size and not same_size(paragraph.lines[0], line)


def _is_in_float(piece: Piece, between: Sequence[Piece]) -> bool:
    """Whether a caption stands under the piece, which makes it a figure's label."""
    return any(
        _is_caption(other) and other.box[1] > piece.box[1] and _overlap(other.box, piece.box)
        for other in between
    )


def _is_apart(piece: Piece, before: Piece, after: Piece) -> bool:
    """Whether the piece is in a column of its own, as a sidebar is."""
    return (
        not _overlap(piece.box, before.box)
        and not _overlap(piece.box, after.box)
        and piece.stack not in (before.stack, after.stack)
    )


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2]


def _uses_indents(pieces: Sequence[Piece]) -> bool:
    """Whether the page indents its paragraphs, so that a line without an indent starts none."""
    starts = (
        piece.body.lines[:2]
        for piece in pieces
        if isinstance(piece.body, Paragraph) and piece.body.kind == "prose"
    )
    return any(
        len(lines) > 1
        and lines[0].start - lines[1].start > EDGE_TOLERANCE * lines[0].size
        and abs(lines[0].end - lines[1].end) < EDGE_TOLERANCE * lines[0].size
        for lines in starts
    )
