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

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import Literal, NamedTuple

from pdflayout.content import Box
from pdflayout.geometry.model import Lines, Row, enclose
from pdflayout.prose.hyphens import ends_in_hyphen
from pdflayout.prose.lines import Line, read_lines
from pdflayout.prose.sentences import (
    ends_sentence,
    starts_caption,
    starts_in_lower_case,
    starts_with_bullet,
    starts_with_marker,
    starts_without_case,
)

# Sizes that differ by a larger share are different type. One point in ten must tell, and rounding must not.
SIZE_STEP = 0.06
# The sizes of an OCR layer wander by up to this share within one sentence.
LOOSE_SIZE_STEP = 0.25
# A line this much further down than the leading leads one to expect, in ems, starts a paragraph.
PARAGRAPH_GAP = 0.25
# Inside a sentence, a tall formula may push a line down by this much more, in ems.
FORMULA_GAP = 0.7
# The leading taken where a size has too few lines to show its own, in ems.
USUAL_LEADING = 1.3
# Closer lines are parts of a formula, and the widest leading is double spacing, in ems.
TIGHTEST_LEADING, WIDEST_LEADING = 0.9, 2.6
# Edges closer than this are the same, in ems. Indents are 1 or more, and hanging punctuation is less.
EDGE_TOLERANCE = 0.6
# No paragraph's first line is indented further, in ems.
DEEPEST_INDENT = 6.0
# Room for a space and for a ragged margin that was not filled greedily, in ems.
WORD_ROOM = 1.0
# A line that stops inside a sentence may fall short of the margin by this further share of the measure.
RAGGED_SHARE = 0.2
# A narrower measure, in ems, may be only the longest line of an address or a label.
PROSE_MEASURE = 18.0
# The margin is taken from this many lines to either side, so that it follows text around a picture.
MARGIN_REACH = 3
# Text in a fixed-pitch font is prose, not code, if this share of its words are plain ones.
PLAIN_WORD_SHARE = 0.85

_PLAIN_WORD = re.compile(r"""["“(]?[^\W_]+(['’-]\w+)*[-.,;:!?"”)]{0,2}""")

Kind = Literal["prose", "item", "unwrapped", "code"]


class Paragraph(NamedTuple):
    lines: tuple[Line, ...]
    kind: Kind
    start: float  # the margins of the text around it, mirrored as its lines are
    end: float

    @property
    def rows(self) -> tuple[Row, ...]:
        return tuple(line.row for line in self.lines)

    @property
    def box(self) -> Box:
        return enclose(line.row.box for line in self.lines)


def paragraphs(region: Lines) -> list[Paragraph]:
    """The region's paragraphs from top to bottom. Each of its rows is in exactly one."""
    lines = read_lines(region.rows)
    blocks = [_Block(block, lines, first) for first, block in _blocks(lines)]
    return _gathered([paragraph for block in blocks for paragraph in block.paragraphs()])


def same_size(one: Line, other: Line, step: float = SIZE_STEP) -> bool:
    return abs(one.size - other.size) <= step * max(one.size, other.size)


def runs_into(line: Line, following: Line) -> bool:
    """Whether the words alone say that a sentence goes on from one line to the other."""
    if starts_with_marker(following.text) and not ends_in_hyphen(line.text):
        return False
    return ends_in_hyphen(line.text) or (
        starts_in_lower_case(following.text) and not ends_sentence(line.text)
    )


def is_full(line: Line, following: Line, margin: float, slack: float = 0) -> bool:
    """Whether the following line's first word would not have fitted before the margin."""
    return margin - line.end < following.first_word + WORD_ROOM * line.size + slack


def _blocks(lines: list[Line]) -> Iterator[tuple[int, list[Line]]]:
    """Runs of evenly spaced lines in one type, each with the position of its first."""
    leadings = _leadings(lines)
    first = 0
    for index, (above, below) in enumerate(pairwise(lines), start=1):
        if _parts_blocks(above, below, leadings.get(round(below.size), USUAL_LEADING)):
            yield first, lines[first:index]
            first = index
    if lines:
        yield first, lines[first:]


def _leadings(lines: list[Line]) -> dict[int, float]:
    """For each size, the distance between baselines inside a paragraph, in ems."""
    inside: dict[int, list[float]] = {}
    for above, below in pairwise(lines):
        step = (below.row.baseline - above.row.baseline) / below.size
        is_evidence = runs_into(above, below) or (
            (step < USUAL_LEADING or starts_without_case(below.text)) and not ends_sentence(above.text)
        )
        if is_evidence and same_size(above, below) and TIGHTEST_LEADING < step < WIDEST_LEADING:
            inside.setdefault(round(below.size), []).append(step)
    return {size: median(steps) for size, steps in inside.items()}


def _parts_blocks(above: Line, below: Line, leading: float) -> bool:
    gap = (below.row.baseline - above.row.baseline) / max(above.size, below.size) - leading
    if runs_into(above, below) and abs(above.start - below.start) < DEEPEST_INDENT * below.size:
        is_code = below.is_fixed_pitch != above.is_fixed_pitch and gap > PARAGRAPH_GAP
        return is_code or gap > FORMULA_GAP or not same_size(above, below, LOOSE_SIZE_STEP)
    return gap > PARAGRAPH_GAP or not same_size(above, below)


class _Block:
    """Evenly spaced lines in one type, with the margins against which they are judged."""

    def __init__(self, lines: list[Line], region: list[Line], first: int) -> None:
        self._lines = lines
        self._em = lines[0].size
        # A few lines may all be short, so their margins are those of the text around them.
        around = region[max(0, first - MARGIN_REACH) : first + len(lines) + MARGIN_REACH]
        own_margins = len(lines) > MARGIN_REACH or any(map(runs_into, lines, lines[1:]))
        self._start = min(line.start for line in (lines if own_margins else around))
        self._end = max(line.end for line in (lines if own_margins else around))
        self._own_margins = own_margins
        flush = sum(self._end - line.end < EDGE_TOLERANCE * self._em / 2 for line in lines)
        self._is_justified = flush > max(2, len(lines) / 2)
        full = sum(is_full(line, following, self._end) for line, following in pairwise(lines))
        self._is_wrapped = full > len(lines) / 2 and len(lines) > MARGIN_REACH

    def paragraphs(self) -> Iterator[Paragraph]:
        first = 0
        for index in range(1, len(self._lines) + 1):
            if index == len(self._lines) or not self._continues(first, index):
                lines = tuple(self._lines[first:index])
                yield Paragraph(lines, self._kind(lines), self._start, self._margin(index - 1))
                first = index

    def _kind(self, lines: Sequence[Line]) -> Kind:
        if all(line.is_fixed_pitch for line in lines) and not _is_plain_prose(lines):
            return "code"
        if starts_with_marker(lines[0].text) and not lines[0].is_bold and not lines[0].has_fields:
            return "item"
        return "prose"

    def _margin(self, index: int) -> float:
        """Where a full line would end, near the line at `index`."""
        near = self._lines[max(0, index - 1) : index + 2]
        own = self._lines[index].end
        if self._own_margins and len(near) > 2 and all(abs(line.end - own) < self._em / 10 for line in near):
            return own
        return self._end

    def _continues(self, first: int, index: int) -> bool:
        """Whether the line at `index` belongs to the paragraph that starts at `first`."""
        above, line = self._lines[index - 1 : index + 1]
        margin = self._margin(index - 1)
        if above.is_fixed_pitch and line.is_fixed_pitch and not _is_plain_prose([above, line]):
            return False
        if runs_into(above, line):
            is_wrapped = is_full(above, line, margin, RAGGED_SHARE * (margin - self._start))
            return ends_in_hyphen(above.text) or (is_wrapped and not line.has_fields)
        if above.has_fields or line.has_fields or self._starts_item(first, index):
            return False
        if starts_caption(line.text) and ends_sentence(above.text):
            return False
        if above.is_bold != line.is_bold and (line.is_bold or index - first == 1):
            return above.is_bold and self._end - above.end < EDGE_TOLERANCE * self._em and self._is_justified
        if self._is_centred(above, line):
            return not ends_sentence(above.text) and (above.is_bold or is_full(above, line, margin))
        return self._was_wrapped(above, line, margin) and self._keeps_edge(first, index)

    def _starts_item(self, first: int, index: int) -> bool:
        """A sentence may have "(2)" or a dash at a line's start by chance, so a marker needs support."""
        above, line = self._lines[index - 1 : index + 1]
        if not starts_with_marker(line.text):
            return False
        opener = self._lines[first]
        in_list = starts_with_marker(opener.text) and line.start < opener.start + self._em
        is_sign = starts_with_bullet(line.text) and line.text[0] not in "–—-*∗·\ufffd"
        return in_list or is_sign or ends_sentence(above.text) or above.text.endswith(";")

    def _is_centred(self, above: Line, line: Line) -> bool:
        shift, shortening = line.start - above.start, above.end - line.end
        return abs(shift) > EDGE_TOLERANCE * self._em and abs(shift - shortening) < self._em / 5

    def _was_wrapped(self, above: Line, line: Line, margin: float) -> bool:
        if self._is_justified and ends_sentence(above.text):
            return margin - above.end < EDGE_TOLERANCE * self._em
        is_prose = self._is_wrapped or margin - self._start > PROSE_MEASURE * self._em
        return (is_prose or above.text.endswith(",")) and is_full(above, line, margin)

    def _keeps_edge(self, first: int, index: int) -> bool:
        """Whether the line starts where its paragraph's lines do. Only a first line stands in or out."""
        above, line = self._lines[index - 1 : index + 1]
        shift = (line.start - above.start) / self._em
        if abs(shift) < EDGE_TOLERANCE:
            is_indented = line.start - self._start > EDGE_TOLERANCE * self._em
            return not (
                index - first == 1 and ends_sentence(above.text) and is_indented and self._returns(index)
            )
        if index - first > 1:
            # An edge also moves where text flows around a picture or a drop cap.
            return not ends_sentence(above.text) and (shift > 0 or not self._returns_in(index))
        return shift < 0 or not (ends_sentence(above.text) and self._returns(index)) or self._hangs()

    def _returns(self, index: int) -> bool:
        """Whether the next line starts further out than this one, as after an indented first line."""
        following = self._lines[index + 1 : index + 2]
        return any(self._lines[index].start - line.start > EDGE_TOLERANCE * self._em for line in following)

    def _returns_in(self, index: int) -> bool:
        """Whether the next line starts further in than this one, as after a first line that hangs out."""
        following = self._lines[index + 1 : index + 2]
        return any(line.start - self._lines[index].start > EDGE_TOLERANCE * self._em for line in following)

    def _hangs(self) -> bool:
        return starts_with_marker(self._lines[0].text) or self._returns_in(0)


def _is_plain_prose(lines: Sequence[Line]) -> bool:
    words = [word for line in lines for word in line.text.split()]
    plain = sum(bool(_PLAIN_WORD.fullmatch(word)) for word in words)
    widest = max((line.end - line.start) / line.size for line in lines)
    return widest > PROSE_MEASURE and plain >= PLAIN_WORD_SHARE * len(words)


def _gathered(found: list[Paragraph]) -> list[Paragraph]:
    """Put each run of code, or of single lines that follow each other closely, into one paragraph."""
    runs: list[list[Paragraph]] = []
    for paragraph in found:
        if runs and _stay_together(runs[-1][-1], paragraph):
            runs[-1].append(paragraph)
        else:
            runs.append([paragraph])
    return [_as_one(run) for run in runs]


def _stay_together(above: Paragraph, below: Paragraph) -> bool:
    last, first = above.lines[-1], below.lines[0]
    if above.kind == below.kind == "code":
        return same_size(last, first, LOOSE_SIZE_STEP)
    if len(above.lines) > 1 or len(below.lines) > 1 or "item" in (above.kind, below.kind):
        return False
    is_close = first.row.baseline - last.row.baseline < (USUAL_LEADING + PARAGRAPH_GAP) * max(
        last.size, first.size
    )
    are_sentences = ends_sentence(last.text) and not last.text.endswith(":") and not last.has_fields
    return is_close and not are_sentences and (same_size(last, first) or last.has_fields or first.has_fields)


def _as_one(run: list[Paragraph]) -> Paragraph:
    if len(run) == 1 and not (len(run[0].lines) == 1 and run[0].lines[0].has_fields):
        return run[0]
    kind: Kind = "code" if all(paragraph.kind == "code" for paragraph in run) else "unwrapped"
    return run[0]._replace(lines=tuple(line for paragraph in run for line in paragraph.lines), kind=kind)
