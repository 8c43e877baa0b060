"""A region's rows as a reader meets them: their text, their type, and where they start and end."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise, repeat
from operator import attrgetter
from typing import NamedTuple

from pdflayout.base.content import Font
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
    first_word: float  # the width of what would have had to fit on the line before
    marker: str  # the list marker that starts it, with any space after the marker; or ""

    @property
    def second_start(self) -> float:
        """Where its second word starts, or else its end."""
        if len(self.words) == 1:
            return self.end
        return self.words[1].x0 if self.start == self.row.x0 else -self.words[1].x1

    @property
    def text_start(self) -> float:
        """Where its text starts, after any marker."""
        if self.marker.endswith(" "):
            return self.second_start
        return self.start + len(self.marker) * self.size / 2

    def step_from(self, above: "TextLine") -> float:
        """The distance between the baselines, in ems of the larger line."""
        return (self.row.baseline - above.row.baseline) / max(above.size, self.size)


def read_lines(rows: Sequence[Row]) -> list[TextLine]:
    """A TextLine for each row of one region. All are mirrored if the region reads from right to left."""
    texts = [row_text(row) for row in rows]
    mirrored = is_right_to_left(" ".join(texts))
    words = [_words_of(row, mirrored) for row in rows]
    entries = find_entries(rows, texts)
    markers, are_entries = find_markers(texts, words, entries), [at in entries for at in range(len(rows))]
    lines = list(map(_line, rows, texts, words, markers, are_entries, repeat(mirrored)))
    for at in range(1, len(lines)):
        if texts[at].isdecimal() and _numbers_empty_line(lines[at], lines[at - 1]):
            lines[at] = lines[at]._replace(is_fixed_pitch=True, size=lines[at - 1].size)
    return lines


def _numbers_empty_line(number: TextLine, above: TextLine) -> bool:
    """Whether a lone number is the line number of an empty line of code, following the number above."""
    before = above.words[0]
    if not (above.is_fixed_pitch and before.text.isdecimal()):
        return False
    is_under = abs(before.x1 - number.words[0].x1) < FLUSH * above.size
    return is_under and share_counting([before.text, number.text], 1) == 1


def row_text(row: Row) -> str:
    """The row's phrases in reading order, with single spaces."""
    phrases = row.phrases
    return phrases[0].text if len(phrases) == 1 else in_reading_order([phrase.text for phrase in phrases])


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
    lengths = list(accumulate([length for _, length in ranked]))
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
    is_bold, has_pitch = font.bold, bool(first.pitch)
    if others := [word for word in words if word.font is not font or word.size != size]:
        font, has_pitch = _main_font(words), any(map(attrgetter("pitch"), words))
        size = _main_size(words) if [word for word in others if word.size != size] else size
        is_bold = is_bold and all(word.font.bold for word in others)
    start, end = (-row.x1, -row.x0) if mirrored else (row.x0, row.x1)
    is_fixed_pitch = has_pitch and _is_fixed_pitch(words) and not (marker and _is_typeset_bullet(first))
    has_fields = is_entry or has_leader(text) or (len(row.phrases) > 1 and _has_fields(row))
    first_word = row.size if is_unspaced(text[0]) else first.x1 - first.x0
    traits, ems = (is_bold, is_fixed_pitch, has_fields, is_entry), (end - start) / size
    return TextLine(row, text, words, start, end, size, font, *traits, ems, first_word, marker)
