"""Decide whether each line of a region goes on from the line above it, or starts something new.

    2  Method                                 new: the type changes
    We fixed a float gauge in each pond       new
    and read it once a minute.                goes on: "and" would not have fitted above
       Gauges drift as weed grows on them,    new: "Gauges" would have fitted, and the line is indented
    so we checked them for these faults:      goes on

Fixed tests settle the plain cases, so a page of prose asks the fitted decision about few of its lines.
"""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from operator import sub
from statistics import median

from pdflayout.base.measures import BLANK_LINE, FLUSH, WORD_ROOM
from pdflayout.fitted import Decision, Features
from pdflayout.structure.hanging import hanging_joins
from pdflayout.structure.item_markers import opens_before_tab
from pdflayout.structure.line_features import EvenLines, LineFeatures
from pdflayout.structure.listings import closes_block, opens_block, setting_of
from pdflayout.structure.spacing import (
    EDGE_TOLERANCE,
    FAR,
    NARROWEST_COLUMN,
    PARAGRAPH_GAP,
    PROSE_MEASURE,
    TIGHTEST_LEADING,
    USUAL_LEADING,
    WIDEST_LEADING,
    is_larger,
    same_size,
)
from pdflayout.structure.text_lines import COMMENT_SIGNS, TextLine
from pdflayout.text.captions import caption_kind, caption_label
from pdflayout.text.joining import is_address
from pdflayout.text.leaders import is_typed_rule
from pdflayout.text.markers import is_bullet
from pdflayout.text.numbering import is_division_label, numbering_of
from pdflayout.text.numbers import RAISED
from pdflayout.text.scripts import is_unspaced
from pdflayout.text.sentences import ends_in_hyphen, ends_sentence, runs_into, starts_without_case

LINE_JOINS = Decision("line_joins")

# A line was ended on purpose if the next line's first word would fit on it with this many ems to spare.
AMPLE_ROOM = 3.0


class RegionLines:
    """A region's lines, measured for the question which of them go on."""

    def __init__(self, lines: Sequence[TextLine]) -> None:
        self.lines = lines
        pairs = list(pairwise(lines))
        # For line n, the distance from line n - 1 in ems, and whether its wording shows that it goes on.
        self._steps = [FAR, *[line.step_from(above) for above, line in pairs], FAR]
        self._runs_on = [False, *[runs_into(above.text, line.text) for above, line in pairs], False]
        self._gaps = self._find_gaps()
        self._end = max([line.end for line in lines])
        self._has_markers = any(line.marker for line in lines)
        self._hanging = hanging_joins(lines, self._steps, self._end)
        beside_code = [at for at, (a, b) in enumerate(pairs, 1) if a.words[-1].pitch or b.words[0].pitch]
        self._wrapped_at_code = set(filter(self._wraps_at_code, beside_code))
        bounds, setting = [0, *filter(self._starts_run, range(1, len(lines))), len(lines)], setting_of(lines)
        self.runs: list[EvenLines] = []  # that of each line
        for first, stop in pairwise(bounds):
            self.runs += [EvenLines(lines, first, stop, setting)] * (stop - first)
        self._certain = [False, *map(self._certain_join, range(1, len(lines)))]

    def joins(self) -> list[bool]:
        """For each line, whether it goes on from the one above."""
        odds = iter(LINE_JOINS.odds([features for _, features in self.questions()]))
        return [next(odds) > 0 if join is None else join for join in self._certain]

    def questions(self) -> list[tuple[int, Features]]:
        """The position and the features of each line that no fixed test settles."""
        places = [at for at, join in enumerate(self._certain) if join is None]
        features = LineFeatures(self.lines, self.runs, self._steps, self._gaps, self._runs_on)
        return list(zip(places, features.of(places), strict=True)) if places else []

    def _find_gaps(self) -> list[float]:
        """Each line's distance from the one above, less the usual one inside a paragraph of its size."""
        inside: dict[int, list[float]] = {}
        for at, (above, line) in enumerate(pairwise(self.lines), 1):
            step = self._steps[at]
            goes_on = self._runs_on[at] or (
                (step < USUAL_LEADING or starts_without_case(line.text)) and not ends_sentence(above.text)
            )
            if goes_on and TIGHTEST_LEADING < step < WIDEST_LEADING and same_size(above.size, line.size):
                inside.setdefault(round(line.size), []).append(step)
        leadings = {size: median(steps) for size, steps in inside.items()}
        usual = [leadings.get(round(line.size), USUAL_LEADING) for line in self.lines]
        return list(map(sub, self._steps, usual))

    def _starts_run(self, at: int) -> bool:
        """Whether a line follows a gap, a change of size, or a change to or from a typewriter font."""
        above, line = self.lines[at - 1], self.lines[at]
        if at in self._wrapped_at_code:
            return False
        # The font does not change if the words on both sides of the break are typed, as in a wrapped URL.
        changes_pitch = above.is_fixed_pitch != line.is_fixed_pitch and not (
            above.words[-1].pitch and line.words[0].pitch
        )
        if changes_pitch and not (self._runs_on[at] and min(above.ems, line.ems) > PROSE_MEASURE):
            return True
        return self._gaps[at] > PARAGRAPH_GAP or not same_size(above.size, line.size)

    def _wraps_at_code(self, at: int) -> bool:
        """Whether a full line of prose wraps beside a word of code, as between "returns" and "NULL."

        If the lower line is only code, it must end in punctuation, and no more code may follow it.
        """
        above, line = self.lines[at - 1], self.lines[at]
        if line.marker or is_unspaced(line.text[0]):
            return False
        is_over_code = at + 1 < len(self.lines) and self.lines[at + 1].is_fixed_pitch
        ends_sentence_alone = line.text[-1] in ".,:" and not is_over_code
        is_unfinished = _has_ordinary_word(above) and (above.text[-1].isalnum() or above.text[-1] == ",")
        if not (is_unfinished and (_has_ordinary_word(line) or ends_sentence_alone)):
            return False
        is_flush = abs(line.start - above.text_start) < EDGE_TOLERANCE * line.size
        return self._is_full(above, line) and is_flush and self._gaps[at] < PARAGRAPH_GAP

    def _certain_join(self, at: int) -> bool | None:
        """True if a line surely goes on, False if it surely does not, and None if it has to be weighed."""
        above, line, run = self.lines[at - 1], self.lines[at], self.runs[at]
        if self._steps[at] > BLANK_LINE or _are_notes(above, line):
            return False
        if not run.is_code and ((line.marker and is_bullet(line.marker[0])) or _opens_clause(above, line)):
            return False
        if at in self._hanging:
            return self._hanging[at]
        if at in self._wrapped_at_code:
            return True
        # The lines of one listing always join, and a listing of several never joins the text around it.
        if run.is_code or self.runs[at - 1].is_code:
            if at > run.first:
                return True
            if any(each.is_code and each.stop - each.first > 1 for each in (run, self.runs[at - 1])):
                return False
        if line.start - above.start > EDGE_TOLERANCE * line.size and opens_block(above.text):
            return False
        if above.start - line.start > EDGE_TOLERANCE * line.size and closes_block(line.text):
            return False
        if self._runs_on[at] and (self._is_plainly_wrapped(at) or self._wraps_after_lead(at)):
            return True
        if _is_caption_label(above) and not self._finishes_sentence(at - 1):
            return not line.has_fields and not caption_kind(line.text)  # This line is the caption's text.
        if is_division_label(above.text) and _is_title_under(above, line):
            return True
        if len(line.words) == 1 and _is_lone_address(above, line):
            return False
        if above.is_contents_entry or is_typed_rule(line.text) or is_typed_rule(above.text):
            return False
        return False if not self._runs_on[at] and self._has_plainly_ended(at) else None

    def _finishes_sentence(self, at: int) -> bool:
        """Whether a line ends a sentence that fills the line above, as "Figure 1." after "is shown in"."""
        above, line, run = self.lines[at - 1], self.lines[at], self.runs[at]
        is_wrapped = at > run.first and above.font == line.font and not ends_sentence(above.text)
        return is_wrapped and line.text[-1] in ".:" and self._is_full(above, line)

    def _is_full(self, above: TextLine, line: TextLine) -> bool:
        """Whether `above` is a line of prose on which the first word of `line` would not have fitted."""
        return above.ems > PROSE_MEASURE and self._end - above.end < line.first_word + WORD_ROOM * line.size

    def _is_plainly_wrapped(self, at: int) -> bool:
        """Whether the line above is wide, and ends in a hyphen or is full or justified in the same font."""
        above, line, run = self.lines[at - 1], self.lines[at], self.runs[at]
        if line.is_contents_entry and not (line.marker or above.is_contents_entry):
            return above.ems > PROSE_MEASURE  # the rest of a long entry
        if at == run.first or line.has_fields or line.marker or above.is_contents_entry:
            return False
        if above.ems <= NARROWEST_COLUMN or ends_in_hyphen(above.text):
            return above.ems > NARROWEST_COLUMN
        if line.start - above.start >= FLUSH * line.size or above.font != line.font or " " not in above.text:
            return False
        if run.end - above.end - line.first_word < AMPLE_ROOM * line.size and above.ems > PROSE_MEASURE:
            return True
        # Justified lines may narrow beside a picture, and then end level with each other.
        ends = [other.end for other in self.lines[max(at - 2, run.first) : min(at + 2, run.stop)]]
        return sum(abs(end - above.end) < FLUSH * line.size for end in ends) > 2

    def _wraps_after_lead(self, at: int) -> bool:
        """Whether the full line above is mostly in another font, but its last word is in this line's.

        That happens where a long bold heading and the first words of its paragraph share a line.
        """
        above, line = self.lines[at - 1], self.lines[at]
        last = above.words[-1]
        ends_alike = above.font != last.font == line.font and same_size(last.size, line.size)
        is_full = above.ems > PROSE_MEASURE and line.end - above.end < line.first_word + line.size
        is_plain = not (line.marker or above.has_fields)
        return ends_alike and is_full and is_plain and self._gaps[at] < PARAGRAPH_GAP

    def _has_plainly_ended(self, at: int) -> bool:
        """Whether the line above is a row of a form, ends a reference, or plainly ends a paragraph.

        For the last, it must end a sentence, and either leave ample room or come before a gap or a bold line.
        """
        above, line = self.lines[at - 1], self.lines[at]
        if above.has_fields and abs(line.row.x0 - above.row.phrases[-1].x0) >= line.size:
            return True
        if self._runs_on[at - 1] and _hangs(self.lines[at - 2], above, line):
            return True
        room = self.runs[at - 1].end - above.end - line.first_word
        is_parted = room > AMPLE_ROOM * above.size or self._gaps[at] > 2 * PARAGRAPH_GAP
        # After a list, a line opens a paragraph if its sentence goes on further to the left on the next line.
        if self._has_markers and self._runs_on[at + 1] and not line.marker:
            is_parted |= line.start - self.lines[at + 1].start > EDGE_TOLERANCE * line.size
        is_parted |= line.is_bold and not above.words[-1].font.bold
        return is_parted and ends_sentence(above.text) and above.text[-1] not in ":："


def _opens_clause(above: TextLine, line: TextLine) -> bool:
    """Whether a line starts with a number and a tab, and the line above does too or is further right."""
    is_further_out = above.start - line.start > EDGE_TOLERANCE * line.size
    return opens_before_tab(line.words) and (is_further_out or opens_before_tab(above.words))


def _is_lone_address(above: TextLine, line: TextLine) -> bool:
    """Whether a line is a web or e-mail address that ends a letterhead, or is the next of a list of them."""
    may_precede = above.text[-1].isalnum() and (above.ems < NARROWEST_COLUMN or is_address(above.text))
    return may_precede and is_address(line.text)


def _hangs(before: TextLine, middle: TextLine, after: TextLine) -> bool:
    """Whether `middle` is indented while the other two share a left edge, as in a bibliography."""
    slack = EDGE_TOLERANCE * middle.size
    return abs(after.start - before.start) < FLUSH * middle.size and middle.start - after.start > slack


def _is_caption_label(line: TextLine) -> bool:
    """Whether a line has nothing but a label such as "Figure 1."."""
    label = caption_label(line.text) if len(line.words) < 4 else ""
    return bool(label) and label == line.text.rstrip(".:")


def _is_title_under(label: TextLine, line: TextLine) -> bool:
    """Whether a line is the title of "§ 13" or "ARTICLE IX" above it, and not the first line of its text."""
    if line.marker or line.has_fields or numbering_of(line.text) or ends_sentence(line.text):
        return False
    is_centred = abs(line.start + line.end - label.start - label.end) < line.size and line.ems < PROSE_MEASURE
    is_alike = line.font == label.font and same_size(line.size, label.size) and ": " not in line.text
    is_emphasised = line.is_bold or line.text.isupper()
    return is_centred or is_larger(line.size, label.size) or (is_alike and is_emphasised)


def _has_ordinary_word(line: TextLine) -> bool:
    """Whether a line has a word of letters in a proportional font, before any sign that opens a comment."""
    words = takewhile(lambda word: word.text not in COMMENT_SIGNS, line.words)
    return any(not word.pitch and word.text.rstrip(".,:").isalpha() for word in words)


def _are_notes(above: TextLine, line: TextLine) -> bool:
    """Whether both start with a raised mark, and the lower goes on with a capital, as in "²See above"."""
    return line.text[0] in RAISED and line.text.lstrip(RAISED + " ")[:2].istitle() and above.text[0] in RAISED
