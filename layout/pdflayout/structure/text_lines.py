"""A region's rows as a reader meets them: their text, their type, and where they start and end."""

from collections.abc import Iterable, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

from pdflayout.base.content import Box, Font
from pdflayout.base.evidence import MOST
from pdflayout.base.measures import JUSTIFIED_SPACE
from pdflayout.geometry.model import Row, WordBox
from pdflayout.text.bidi import in_reading_order, is_right_to_left
from pdflayout.text.leaders import has_leader
from pdflayout.text.scripts import is_unspaced

# The most characters in a list's marker or a heading's number.
MARKER_LENGTH = 5


class TextLine(NamedTuple):
    """A row. In right-to-left text x is mirrored, so that `start` is less than `end` in any script."""

    row: Row
    box: Box  # of the row
    text: str
    words: Sequence[WordBox]  # in reading order
    start: float
    end: float
    first_word: float  # the width of what would have had to fit on the line before
    size: float  # of its middle word by size, so that one large symbol changes nothing
    sizes: tuple[float, float]  # of its first word and its last
    font: Font  # of most of its characters
    is_bold: bool  # all of it
    starts_bold: bool
    is_fixed_pitch: bool
    has_fields: bool
    ems: float  # how long it is


def read_lines(rows: Sequence[Row]) -> list[TextLine]:
    """The rows of one region, in its main direction."""
    mirrored = reads_leftwards(rows)
    return [_line(row, mirrored) for row in rows]


def reads_leftwards(rows: Iterable[Row]) -> bool:
    text = " ".join(phrase.text for row in rows for phrase in row.phrases)
    return not text.isascii() and is_right_to_left(text)


def row_text(row: Row) -> str:
    """The row's phrases in reading order, with single spaces."""
    return in_reading_order([phrase.text for phrase in row.phrases])


def _letters_by_font(texts: Sequence[str], fonts: Sequence[Font]) -> dict[Font, int]:
    if fonts.count(fonts[0]) == len(fonts):
        return {fonts[0]: len("".join(texts))}
    letters = dict.fromkeys(fonts, 0)
    for text, font in zip(texts, fonts, strict=True):
        letters[font] += len(text)
    return letters


def _has_fields(row: Row) -> bool:
    gaps = [right.x0 - left.x1 for left, right in pairwise(row.phrases)]
    if len(row.phrases[0].text) <= MARKER_LENGTH:
        gaps[0] -= (
            JUSTIFIED_SPACE * row.size
        )  # the gap after a list's marker or a heading's number may be twice as wide
    return max(gaps) > JUSTIFIED_SPACE * row.size


def _line(row: Row, mirrored: bool) -> TextLine:
    is_split = len(row.phrases) > 1
    words = [word for phrase in row.phrases for word in phrase.words]
    text = row_text(row) if is_split else row.phrases[0].text
    texts, _, _, _, sizes, fonts, _, pitches, *_ = zip(*words, strict=True)
    letters = _letters_by_font(texts, fonts)
    # Hebrew, Chinese and the like may have one pitch in any font, and code is not written in them.
    fixed_pitch = sum([len(own) for own in compress(texts, pitches) if own[0].isascii()])
    if mirrored:
        words.reverse()
    first, size = words[0], sorted(sizes)[len(words) // 2]
    return TextLine(
        row=row,
        box=row.box,
        text=text,
        words=words,
        start=-row.x1 if mirrored else row.x0,
        end=-row.x0 if mirrored else row.x1,
        first_word=row.size if is_unspaced(text[0]) else first.x1 - first.x0,
        size=size,
        sizes=(first.size, words[-1].size),
        font=max(letters, key=letters.__getitem__),
        is_bold=first.font.bold and all(font.bold for font in letters),
        starts_bold=first.font.bold,
        is_fixed_pitch=fixed_pitch >= MOST * sum(letters.values()),
        has_fields=(is_split and _has_fields(row)) or has_leader(text),
        ems=(row.x1 - row.x0) / size,
    )
