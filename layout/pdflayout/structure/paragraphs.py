"""Split the rows of a region into paragraphs.

    2  Method                               a change of type or a gap parts blocks
    We fixed a float gauge in each pond
    and read it once a minute.              a paragraph ends where the next word would have fitted,
       Gauges drift as weed grows on them,  or before an indent,
    so we checked them for these faults:
    • a float that sticks in its tube and   or before a marker
      reads the same all day;

Lines that were not wrapped by a typesetter, such as code, addresses and formulas, stay together as they are.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from pdflayout.base.content import Box
from pdflayout.base.measures import BLANK_LINE, FLUSH, OCR_SIZE_STEP, TITLE_SIZE
from pdflayout.geometry.model import Lines, Row, enclose
from pdflayout.structure.spacing import (
    DEEPEST_INDENT,
    EDGE_TOLERANCE,
    ENOUGH_LINES,
    NARROWEST_COLUMN,
    PARAGRAPH_GAP,
    PROSE_MEASURE,
    TIGHTEST_LEADING,
    USUAL_LEADING,
    are_wrapped,
    even_runs,
    is_code,
    is_full,
    same_size,
)
from pdflayout.structure.text_lines import TextLine, read_lines
from pdflayout.text.captions import caption_kind, caption_label
from pdflayout.text.markers import is_bullet, opening_marker, starts_note
from pdflayout.text.numbers import heading_number
from pdflayout.text.sentences import ends_in_hyphen, ends_sentence, runs_into

# A line that stops inside a sentence may fall short of the margin by this further share of the measure.
RAGGED_SHARE = 0.2
# A block that shows no margins of its own takes them from this many lines to either side.
MARGIN_REACH = 4
# The lines of an address or a list of terms seldom have this many spaces and end in a small word.
PHRASE_SPACES = 4

Kind = Literal["prose", "item", "unwrapped", "code"]


class Paragraph(NamedTuple):
    lines: tuple[TextLine, ...]
    kind: Kind
    start: float  # the margins of the text around it, mirrored as its lines are
    end: float

    @property
    def rows(self) -> tuple[Row, ...]:
        return tuple(line.row for line in self.lines)

    @property
    def box(self) -> Box:
        return self.lines[0].box if len(self.lines) == 1 else enclose([line.box for line in self.lines])


def paragraphs(region: Lines) -> list[Paragraph]:
    """The region's paragraphs from top to bottom. Each of its rows is in exactly one."""
    lines = read_lines(region.rows)
    found: list[Paragraph] = []
    for run in even_runs(lines):
        around = lines[max(0, run.start - MARGIN_REACH) : run.stop + MARGIN_REACH]
        found += _Run(lines[run], around).paragraphs()
    return _gathered(found)


class _Run:
    """Evenly spaced lines in one type, with the margins against which they are judged."""

    def __init__(self, lines: list[TextLine], around: list[TextLine]) -> None:
        self._lines = lines
        self._em = lines[0].size
        self._is_wrapped = are_wrapped(lines)
        self._is_code = is_code(lines)
        # Lines that do not show their own margins may all be short, so they take those of the text around.
        goes_on = any(
            above.ems > PROSE_MEASURE and runs_into(above.text, line.text) for above, line in pairwise(lines)
        )
        measured = lines if self._is_wrapped or goes_on else around
        self._start = min(line.start for line in measured)
        self._end = max(line.end for line in measured)
        self._slack = RAGGED_SHARE * (self._end - self._start)
        self._is_prose = (
            self._is_wrapped or self._end - self._start > PROSE_MEASURE * self._em or are_wrapped(around)
        )
        flush = sum(self._end - line.end < EDGE_TOLERANCE * self._em / 2 for line in lines)
        self._is_justified = flush > max(2, len(lines) / 2)

    def paragraphs(self) -> Iterator[Paragraph]:
        first = 0
        for index in range(1, len(self._lines) + 1):
            if index == len(self._lines) or not (self._is_code or self._continues(first, index)):
                lines = tuple(self._lines[first:index])
                yield Paragraph(lines, self._kind(lines), self._start, self._margin(index - 1))
                first = index

    def _kind(self, lines: Sequence[TextLine]) -> Kind:
        is_typescript = all(line.is_fixed_pitch for line in self._lines)
        if self._is_code or (len(lines) < len(self._lines) and not is_typescript and is_code(lines)):
            return "code"
        if opening_marker(lines[0].text) and not lines[0].is_bold and not lines[0].has_fields:
            return "item"
        return "prose"

    def _margin(self, index: int) -> float:
        """Where a full line would end, near the line at `index`. Justified text narrows around a picture."""
        line = self._lines[index]
        if line.end == self._end:
            return line.end
        near = self._lines[max(0, index - 2) : index + 3]
        flush = sum(abs(other.end - line.end) < FLUSH * self._em for other in near)
        is_justified = flush > 2 and line.ems > NARROWEST_COLUMN and " " in line.text
        return line.end if is_justified else self._end

    def _continues(self, first: int, index: int) -> bool:
        """Whether the line at `index` belongs to the paragraph that starts at `first`."""
        above, line = self._lines[index - 1], self._lines[index]
        if self._lines[first].is_fixed_pitch and not self._lines[0].is_fixed_pitch and line.is_fixed_pitch:
            return False  # a listing that follows its sentence with no gap
        if ends_in_hyphen(above.text) and not starts_note(line.text):
            return True
        margin = self._margin(index - 1)
        if runs_into(above.text, line.text):
            is_long = above.ems > NARROWEST_COLUMN and is_full(above, line, margin, self._slack)
            if not self._is_wrapped and " " not in above.text + line.text:
                return False  # a list of addresses or file names
            is_displayed = min(line.start - above.start, margin - line.end) > DEEPEST_INDENT * self._em
            is_title = above.is_bold and line.is_bold
            return (is_long or is_title) and not line.has_fields and (is_title or not is_displayed)
        if above.has_fields or line.has_fields or self._starts_item(first, index):
            return False
        if starts_note(line.text) or (caption_kind(line.text) and ends_sentence(above.text)):
            return False
        if line.is_bold != above.is_bold or (above.is_bold and not self._is_wrapped):
            return self._heading_goes_on(above, line, margin, is_first=index - first == 1)
        if self._is_centred(above, line):
            return not ends_sentence(above.text) and is_full(above, line, margin)
        return self._was_wrapped(above, line, margin) and self._keeps_edge(first, index)

    def _heading_goes_on(self, above: TextLine, line: TextLine, margin: float, is_first: bool) -> bool:
        """A bold line stands by itself, unless its words plainly run over into the line next to it."""
        has_subtitle = above.text[-1] == ":" and above.ems > PROSE_MEASURE
        if ends_sentence(above.text) and not ((heading_number(above.text) or has_subtitle) and line.is_bold):
            return False
        if above.is_bold and line.is_bold and self._is_centred(above, line):
            return above.text.isupper() == line.text.isupper()
        is_title = len(self._lines) <= ENOUGH_LINES or above.ems > PROSE_MEASURE
        if above.is_bold and line.is_bold and above.font == line.font and is_title:
            return not heading_number(line.text) and above.text.isupper() == line.text.isupper()
        if above.is_bold and (line.starts_bold or not is_first):
            return above.ems > NARROWEST_COLUMN and is_full(above, line, margin)
        return self._is_justified and margin - above.end < FLUSH * self._em

    def _starts_item(self, first: int, index: int) -> bool:
        """A sentence may have "(2)" or a dash at a line's start by chance, so a marker needs support."""
        above, line = self._lines[index - 1], self._lines[index]
        if not opening_marker(line.text):
            return False
        opener = self._lines[first]
        in_list = opening_marker(opener.text) and line.start < opener.start + self._em
        is_sign = is_bullet(line.text[0])
        is_inline = self._is_justified and self._end - above.end < FLUSH * self._em and line.text[0] == "("
        if (
            is_inline
            and not in_list
            and not self._returns_in(index)
            and line.start - self._start < self._em / 2
        ):
            return False
        return in_list or is_sign or ends_sentence(above.text) or above.text.endswith(";")

    def _is_centred(self, above: TextLine, line: TextLine) -> bool:
        shift, shortening = line.start - above.start, above.end - line.end
        return abs(shift) > EDGE_TOLERANCE * self._em and abs(shift - shortening) < self._em / 5

    def _was_wrapped(self, above: TextLine, line: TextLine, margin: float) -> bool:
        if self._is_justified and ends_sentence(above.text):
            return margin - above.end < EDGE_TOLERANCE * self._em
        # In ragged text, a line that ends in a plain word was wrapped even if it is a little short.
        is_open = above.text[-1].isalpha() and above.text.rpartition(" ")[2].islower()
        slack = self._slack if is_open and self._is_wrapped and not self._is_justified else 0
        is_sentence = above.text.endswith(",") or (is_open and above.text.count(" ") >= PHRASE_SPACES)
        return (self._is_prose or is_sentence) and is_full(above, line, margin, slack)

    def _keeps_edge(self, first: int, index: int) -> bool:
        """Whether the line starts where its paragraph's lines do. Only a first line stands in or out."""
        above, line = self._lines[index - 1], self._lines[index]
        shift = (line.start - above.start) / self._em
        if abs(shift) < EDGE_TOLERANCE:
            is_indented = line.start - self._start > EDGE_TOLERANCE * self._em
            may_open = index - first == 1 or self._leaves_list(first, index)
            return not (may_open and ends_sentence(above.text) and is_indented and self._returns(index))
        if index - first > 1 or abs(shift) > DEEPEST_INDENT:
            # An edge also moves where text flows around a picture or a drop cap.
            return not ends_sentence(above.text) and (shift > 0 or not self._returns_in(index))
        return shift < 0 or not (ends_sentence(above.text) and self._returns(index)) or self._hangs(first)

    def _leaves_list(self, first: int, index: int) -> bool:
        """Whether a line under an item runs on into the next. It may be indented as far as the item hangs."""
        line, following = self._lines[index], self._lines[index + 1 : index + 2]
        if not following or not opening_marker(self._lines[first].text):
            return False
        return not ends_sentence(line.text) and not opening_marker(following[0].text)

    def _returns(self, index: int) -> bool:
        """Whether the next line starts further out than this one, as after an indented first line."""
        following = self._lines[index + 1 : index + 2]
        return any(self._lines[index].start - line.start > EDGE_TOLERANCE * self._em for line in following)

    def _returns_in(self, index: int) -> bool:
        """Whether the next line starts further in than this one, as after a first line that hangs out."""
        following = self._lines[index + 1 : index + 2]
        return any(line.start - self._lines[index].start > EDGE_TOLERANCE * self._em for line in following)

    def _hangs(self, first: int) -> bool:
        return any(opening_marker(self._lines[n].text) for n in (0, first)) or self._returns_in(0)


def _gathered(found: list[Paragraph]) -> list[Paragraph]:
    """Put each run of code, or of single lines that follow each other closely, into one paragraph."""
    runs: list[list[Paragraph]] = []
    for paragraph in found:
        if runs and _is_label_of(runs[-1][-1], paragraph):
            runs[-1][-1] = paragraph._replace(lines=runs[-1][-1].lines + paragraph.lines, kind="prose")
        elif runs and _stay_together(runs[-1][-1], paragraph):
            runs[-1].append(paragraph)
        else:
            runs.append([paragraph])
    return [_as_one(run) for run in runs]


def _is_label_of(label: Paragraph, text: Paragraph) -> bool:
    """Whether "Figure 1" has a line to itself, over the rest of its caption."""
    own, first = label.lines[-1], text.lines[0]
    is_bare = len(label.lines) == 1 and caption_label(own.text) == own.text.rstrip(".:")
    is_near = first.row.baseline - own.row.baseline < BLANK_LINE * min(own.size, first.size)
    return is_bare and is_near and not first.has_fields and not caption_kind(first.text)


def _stands_out(line: TextLine, below: TextLine) -> bool:
    """Whether a line may be a heading over the next."""
    if line.has_fields or below.has_fields or line.text[-1] == ",":
        return False
    is_other_type = line.font != below.font or line.text.isupper() > below.text.isupper()
    is_marked = line.font.bold or line.font.italic or line.text.isupper() or heading_number(line.text)
    return bool(
        (
            (is_marked or line.text.replace(" ", "").isalpha())
            and (is_other_type or (is_marked and line.text[-1] == ":"))
        )
        or "." in heading_number(below.text)[:-1]
    )


def _stay_together(above: Paragraph, below: Paragraph) -> bool:
    last, first = above.lines[-1], below.lines[0]
    if above.kind == below.kind == "code":
        return same_size(last, first, OCR_SIZE_STEP)
    if len(above.lines) > 1 or len(below.lines) > 1 or "item" in (above.kind, below.kind):
        return False
    step = (first.row.baseline - last.row.baseline) / max(last.size, first.size)
    are_entries = all(line.has_fields and line.text[-1].isdigit() for line in (last, first))
    if step < (BLANK_LINE if are_entries else TIGHTEST_LEADING):
        return are_entries or min(last.ems, first.ems) < NARROWEST_COLUMN / 2 or not _stands_out(last, first)
    is_title = last.size > TITLE_SIZE * first.size
    are_sentences = ends_sentence(last.text) and not last.text.endswith(":") and not last.has_fields
    return (
        step < USUAL_LEADING + PARAGRAPH_GAP
        and not are_sentences
        and not _stands_out(last, first)
        and (same_size(last, first) or last.has_fields or (first.has_fields and not is_title))
    )


def _as_one(run: list[Paragraph]) -> Paragraph:
    if len(run) == 1 and not (len(run[0].lines) == 1 and run[0].lines[0].has_fields):
        return run[0]
    kind: Kind = "code" if all(paragraph.kind == "code" for paragraph in run) else "unwrapped"
    return run[0]._replace(lines=tuple(line for paragraph in run for line in paragraph.lines), kind=kind)
