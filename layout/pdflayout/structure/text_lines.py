"""A region's rows as a reader meets them: their text, their type, and where they start and end."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise, repeat
from typing import NamedTuple

from pdflayout.base.content import Box, Font
from pdflayout.base.evidence import MOST
from pdflayout.base.measures import FLUSH, JUSTIFIED_SPACE, MARKER_TAB
from pdflayout.geometry.model import Row, WordBox
from pdflayout.structure.contents import find_entries
from pdflayout.structure.item_markers import find_markers
from pdflayout.text.bidi import in_reading_order, is_right_to_left
from pdflayout.text.leaders import has_leader
from pdflayout.text.markers import is_bullet, is_marker
from pdflayout.text.numbering import numbering_of
from pdflayout.text.numbers import share_counting
from pdflayout.text.scripts import is_unspaced

# The most characters in a list's marker or a heading's number.
MARKER_LENGTH = 5
COMMENT_SIGNS = frozenset(["//", "/*", "(*", "#"])
QUOTES = "‘’“”"  # which typesetters put for the straight ones of code


class TextLine(NamedTuple):
    """A row. In right-to-left text x is mirrored, so that `start` is less than `end` in any script."""

    row: Row
    text: str
    words: Sequence[WordBox]  # in reading order
    start: float
    end: float
    size: float  # the median by width, so that one large symbol changes nothing
    font: Font  # of most of its characters
    is_bold: bool  # every word is bold
    is_fixed_pitch: bool
    has_fields: bool  # a wide gap or a leader parts it, as in a form
    is_contents_entry: bool  # it ends in the page number of an entry of a table of contents
    ems: float  # its length in ems
    marker: str  # the list marker that starts it, with any space after the marker; or ""

    @property
    def box(self) -> Box:
        return self.row.box

    @property
    def first_word(self) -> float:
        """The width of what would have had to fit on the line before."""
        word = self.words[0]
        return self.row.size if is_unspaced(self.text[0]) else word.x1 - word.x0

    @property
    def second_start(self) -> float:
        """Where its second word starts, or else its end."""
        if len(self.words) == 1:
            return self.end
        return self.words[1].x0 if self.start == self.row.x0 else -self.words[1].x1

    @property
    def text_start(self) -> float:
        """Where its text starts, after any marker."""
        return (
            self.second_start if self.marker.endswith(" ") else self.start + len(self.marker) * self.size / 2
        )


def read_lines(rows: Sequence[Row]) -> list[TextLine]:
    """A TextLine for each row of one region. All are mirrored if the region reads from right to left."""
    mirrored = reads_leftwards(rows)
    texts = [row_text(row) if row.phrases[1:] else row.phrases[0].text for row in rows]
    words = [_words_of(row, mirrored) for row in rows]
    entries = find_entries(rows, texts)
    markers, are_entries = find_markers(texts, words, entries), (at in entries for at in range(len(rows)))
    lines = list(map(_line, rows, texts, words, markers, are_entries, repeat(mirrored)))
    for at in range(1, len(lines)):
        if texts[at].isdecimal() and _numbers_empty_line(lines[at], lines[at - 1]):
            lines[at] = lines[at]._replace(is_fixed_pitch=True, size=lines[at - 1].size)
    return lines


def _numbers_empty_line(number: TextLine, above: TextLine) -> bool:
    """Whether a lone number is the line number of an empty line of code, following the number above."""
    before = above.words[0]
    is_under = abs(before.x1 - number.words[0].x1) < FLUSH * above.size
    return (
        above.is_fixed_pitch
        and is_under
        and before.text.isdecimal()
        and share_counting([before.text, number.text], 1) == 1
    )


def reads_leftwards(rows: Iterable[Row]) -> bool:
    text = " ".join([phrase.text for row in rows for phrase in row.phrases])
    return not text.isascii() and is_right_to_left(text)


def row_text(row: Row) -> str:
    """The row's phrases in reading order, with single spaces."""
    return in_reading_order([phrase.text for phrase in row.phrases])


def _main_font(words: Sequence[WordBox]) -> Font:
    letters: dict[Font, int] = {}
    for word in words:
        letters[word.font] = letters.get(word.font, 0) + len(word.text)
    return max(letters, key=letters.__getitem__)


def _is_fixed_pitch(words: Sequence[WordBox]) -> bool:
    """Whether most of a line's characters are in fixed-pitch words that start in ASCII or with a quote.

    Hebrew, Chinese and the like do not count: they may have one pitch in any font, and are not used for code.
    """
    words = words[words[0].text.isdecimal() and not words[0].pitch :]  # A listing may number its lines.
    comments = (at for at, word in enumerate(words) if word.pitch and word.text in COMMENT_SIGNS)
    words = words[: next(comments, len(words)) + 1]  # Comments may be in another font, so skip them.
    typed = [word.text for word in words if word.pitch and (word.text[0].isascii() or word.text[0] in QUOTES)]
    return bool(typed) and sum(map(len, typed)) >= MOST * sum([len(word.text) for word in words])


def _is_typeset_bullet(marker: WordBox) -> bool:
    """Whether a marker is a bullet or a sign in a proportional font, so that its line is not code."""
    return is_bullet(marker.text) or not (marker.pitch or any(map(str.isalnum, marker.text)))


def _main_size(words: Sequence[WordBox]) -> float:
    """The median size by width. Counting words would favour the larger Latin ones in a line of Chinese."""
    ranked = sorted([(word.size, word.x1 - word.x0) for word in words])
    lengths = list(accumulate(length for _, length in ranked))
    return ranked[bisect_left(lengths, lengths[-1] / 2)][0]


def _has_fields(row: Row) -> bool:
    """Whether a gap between phrases is too wide for a space. A marker or number may have a tab after it."""
    gaps = [right.x0 - left.x1 for left, right in pairwise(row.phrases)]
    opening = row.phrases[0].text
    numbering = numbering_of(opening + " A")
    is_word = opening[:3].isalpha() and len(opening) > 2 and not is_marker(opening)  # such as "Date"
    if (len(opening) <= MARKER_LENGTH and not is_word) or (numbering and numbering.length == len(opening)):
        gaps[0] -= MARKER_TAB * row.size
    return max(gaps) > JUSTIFIED_SPACE * row.size


def _words_of(row: Row, mirrored: bool) -> Sequence[WordBox]:
    phrases = row.phrases
    words = phrases[0].words if len(phrases) == 1 else [word for phrase in phrases for word in phrase.words]
    return words[::-1] if mirrored else words


def _line(
    row: Row, text: str, words: Sequence[WordBox], marker: str, is_entry: bool, mirrored: bool
) -> TextLine:
    first = words[0]
    font, size = first.font, first.size
    is_bold, is_fixed_pitch = font.bold, bool(first.pitch) and _is_fixed_pitch(words)
    if [word for word in words if word.font is not font or word.size != size]:
        font, size, is_fixed_pitch = _main_font(words), _main_size(words), _is_fixed_pitch(words)
        is_bold = is_bold and all(word.font.bold for word in words)
    start, end = (-row.x1, -row.x0) if mirrored else (row.x0, row.x1)
    is_fixed_pitch = is_fixed_pitch and not (marker and _is_typeset_bullet(first))
    has_fields = is_entry or has_leader(text) or (len(row.phrases) > 1 and _has_fields(row))
    traits = is_bold, is_fixed_pitch, has_fields, is_entry
    return TextLine(row, text, words, start, end, size, font, *traits, (end - start) / size, marker)
