"""A region's rows as a reader meets them: their text, their type, and where they start and end."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, compress, pairwise
from typing import NamedTuple

from pdflayout.base.content import Box, Font
from pdflayout.base.evidence import MOST
from pdflayout.base.measures import JUSTIFIED_SPACE
from pdflayout.geometry.model import Row, WordBox
from pdflayout.text.bidi import in_reading_order, is_right_to_left
from pdflayout.text.leaders import has_leader
from pdflayout.text.markers import NEVER_BULLETS, item_marker
from pdflayout.text.numbering import numbering_of
from pdflayout.text.scripts import is_unspaced

# The most characters in a list's marker or a heading's number.
MARKER_LENGTH = 5
# By so many ems the gap after one, which is often a tab, may exceed a space.
MARKER_TAB = 4.0


class TextLine(NamedTuple):
    """A row. In right-to-left text x is mirrored, so that `start` is less than `end` in any script."""

    row: Row
    box: Box  # of the row
    text: str
    words: Sequence[WordBox]  # in reading order
    start: float
    end: float
    first_word: float  # the width of what would have had to fit on the line before
    size: float  # that of most of its length, so that one large symbol changes nothing
    font: Font  # of most of its characters
    is_bold: bool  # all of it
    is_fixed_pitch: bool
    has_fields: bool
    ems: float  # how long it is
    marker: str  # with which it starts as a list item does, with any space after it; or nothing
    second_start: float  # of its second word, or else its end

    @property
    def text_start(self) -> float:
        """Where its text starts, after any marker."""
        return (
            self.second_start if self.marker.endswith(" ") else self.start + len(self.marker) * self.size / 2
        )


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


def _main_size(words: Sequence[WordBox]) -> float:
    """The median by length. A line of Chinese has few words, and those in Latin letters may be larger."""
    ranked = sorted([(word.size, word.x1 - word.x0) for word in words])
    lengths = list(accumulate(length for _, length in ranked))
    return ranked[bisect_left(lengths, lengths[-1] / 2)][0]


def _has_fields(row: Row) -> bool:
    gaps = [right.x0 - left.x1 for left, right in pairwise(row.phrases)]
    opening = row.phrases[0].text
    numbering = numbering_of(opening + " A")
    if len(opening) <= MARKER_LENGTH or (numbering and numbering.length == len(opening)):
        gaps[0] -= MARKER_TAB * row.size
    return max(gaps) > JUSTIFIED_SPACE * row.size


def _symbol_marker(words: Sequence[WordBox]) -> str:
    """A lone sign in a font of its own before a word is a bullet, whatever character its code stands for."""
    sign, word = words[0], words[min(1, len(words) - 1)]
    is_sign = len(sign.text) == 1 and not sign.text.isalnum() and sign.text not in NEVER_BULLETS
    is_word = word.text[:2].isalpha() and not word.font.italic
    return sign.text + " " if is_sign and is_word and sign.font.name != word.font.name else ""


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
    first, size = words[0], sizes[0] if sizes.count(sizes[0]) == len(sizes) else _main_size(words)
    return TextLine(
        row=row,
        box=row.box,
        text=text,
        words=words,
        start=-row.x1 if mirrored else row.x0,
        end=-row.x0 if mirrored else row.x1,
        first_word=row.size if is_unspaced(text[0]) else first.x1 - first.x0,
        size=size,
        font=max(letters, key=letters.__getitem__),
        is_bold=first.font.bold and all(font.bold for font in letters),
        is_fixed_pitch=fixed_pitch >= MOST * sum(letters.values()),
        has_fields=(is_split and _has_fields(row)) or has_leader(text),
        ems=(row.x1 - row.x0) / size,
        marker=item_marker(text) or _symbol_marker(words),
        second_start=(-words[1].x1 if mirrored else words[1].x0)
        if words[1:]
        else -row.x0
        if mirrored
        else row.x1,
    )
