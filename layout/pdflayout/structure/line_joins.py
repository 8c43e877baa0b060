"""Decide whether each line of a region goes on from the line above it, or starts something new.

    2  Method                                 new: the type changes
    We fixed a float gauge in each pond       new
    and read it once a minute.                goes on: "and" would not have fitted above
       Gauges drift as weed grows on them,    new: "Gauges" would have fitted, and the line is indented
    so we checked them for these faults:      goes on

Fixed tests settle the plain cases, so a page of prose asks the fitted decision about few of its lines.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from statistics import median

from pdflayout.base.measures import BLANK_LINE, FLUSH, WORD_ROOM
from pdflayout.fitted import Decision, Features
from pdflayout.structure.hanging import hanging_joins
from pdflayout.structure.item_markers import opens_before_tab
from pdflayout.structure.listings import (
    Setting,
    closes_block,
    is_statement,
    is_typed_code,
    opens_block,
    setting_of,
)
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
from pdflayout.text.languages import CONNECTIVES
from pdflayout.text.leaders import is_typed_rule
from pdflayout.text.markers import is_bullet, marker_kind, starts_note
from pdflayout.text.numbering import is_division_label, numbering_of
from pdflayout.text.numbers import RAISED
from pdflayout.text.scripts import is_unspaced
from pdflayout.text.sentences import (
    breaks_off,
    ends_in_hyphen,
    ends_sentence,
    leaves_bracket_open,
    runs_into,
    share_capitalised,
    starts_in_lower_case,
    starts_without_case,
)

LINE_JOINS = Decision("line_joins")

# A line was ended on purpose if the next line's first word would fit on it with this many ems to spare.
AMPLE_ROOM = 3.0
NEARBY_LINES = 4  # lines above and below that count as nearby, for margins, spacing and list markers


class EvenLines:
    """A run of evenly spaced lines in one size, from the index `first` up to `stop`.

    `start` and `end` are their left and right margins, and the outer ones take in the nearby lines too.
    `flush_share` is the share of lines that reach the right margin, and `full_share` that of the lines on
    which the next word would not have fitted.
    """

    def __init__(self, lines: Sequence[TextLine], first: int, stop: int, setting: Setting) -> None:
        self.first, self.stop = first, stop
        inside, around = lines[first:stop], lines[max(0, first - NEARBY_LINES) : stop + NEARBY_LINES]
        self.start, self.end = min([line.start for line in inside]), max([line.end for line in inside])
        self.outer_start = min([line.start for line in around])
        self.outer_end = max([line.end for line in around])
        self.is_code = is_typed_code(inside, setting)
        rooms = [(self.end - line.end, line.size, below.first_word) for line, below in pairwise(inside)]
        self.flush_share = sum([room < FLUSH * em for room, em, _ in rooms]) / len(inside)
        self.full_share = sum([room < word + WORD_ROOM * em for room, em, word in rooms]) / len(inside)


class RegionLines:
    """A region's lines, measured for the question which of them go on."""

    def __init__(self, lines: Sequence[TextLine]) -> None:
        self.lines = lines
        # For line n, the distance from line n - 1 in ems, and whether its wording shows that it goes on.
        self._steps = [FAR, *(_step(above, line) for above, line in pairwise(lines)), FAR]
        self._runs_on = [False, *(runs_into(above.text, line.text) for above, line in pairwise(lines)), False]
        self._size = median([line.size for line in lines])
        self._end = max([line.end for line in lines])
        self._leadings = self._find_leadings()
        self._markers = Counter(marker_kind(line.marker) for line in lines if line.marker)
        self._hanging = hanging_joins(lines, self._steps, self._end)
        starts = [at for at in range(len(lines)) if not at or self._starts_run(at)]
        setting = setting_of(lines)
        runs = [EvenLines(lines, first, stop, setting) for first, stop in pairwise([*starts, len(lines)])]
        self.runs = [run for run in runs for _ in range(run.first, run.stop)]  # that of each line

    def joins(self) -> list[bool]:
        """For each line, whether it goes on from the one above."""
        joins = [self._certain_join(at) for at in range(len(self.lines))]
        odds = iter(LINE_JOINS.odds([self._features(at) for at, join in enumerate(joins) if join is None]))
        return [next(odds) > 0 if join is None else join for join in joins]

    def questions(self) -> Iterator[tuple[int, Features]]:
        """The position and the features of each line that no fixed test settles."""
        return ((at, self._features(at)) for at in range(len(self.lines)) if self._certain_join(at) is None)

    def _find_leadings(self) -> dict[int, float]:
        """For each size, the distance between baselines inside a paragraph, in ems."""
        inside: dict[int, list[float]] = {}
        for at, (above, line) in enumerate(pairwise(self.lines), 1):
            step = self._steps[at]
            goes_on = self._runs_on[at] or (
                (step < USUAL_LEADING or starts_without_case(line.text)) and not ends_sentence(above.text)
            )
            if goes_on and TIGHTEST_LEADING < step < WIDEST_LEADING and same_size(above.size, line.size):
                inside.setdefault(round(line.size), []).append(step)
        return {size: median(steps) for size, steps in inside.items()}

    def _gap(self, at: int) -> float:
        """The distance from the line above, less the usual distance inside a paragraph, in ems."""
        return self._steps[at] - self._leadings.get(round(self.lines[at].size), USUAL_LEADING)

    def _starts_run(self, at: int) -> bool:
        """Whether a line follows a gap, a change of size, or a change to or from a typewriter font."""
        above, line = self.lines[at - 1], self.lines[at]
        if self._wraps_at_code(at):
            return False
        # The font does not change if the words on both sides of the break are typed, as in a wrapped URL.
        changes_pitch = above.is_fixed_pitch != line.is_fixed_pitch and not (
            above.words[-1].pitch and line.words[0].pitch
        )
        if changes_pitch and not (self._runs_on[at] and min(above.ems, line.ems) > PROSE_MEASURE):
            return True
        return self._gap(at) > PARAGRAPH_GAP or not same_size(above.size, line.size)

    def _wraps_at_code(self, at: int) -> bool:
        """Whether a full line of prose wraps beside a word of code, as between "returns" and "NULL."

        If the lower line is only code, it must end in punctuation, and no more code may follow it.
        """
        above, line = self.lines[at - 1], self.lines[at]
        if not (line.words[0].pitch or above.words[-1].pitch) or line.marker or is_unspaced(line.text[0]):
            return False
        ends_sentence_alone = line.text[-1] in ".,:" and not any(
            below.is_fixed_pitch for below in self.lines[at + 1 : at + 2]
        )
        is_unfinished = _has_ordinary_word(above) and (above.text[-1].isalnum() or above.text[-1] == ",")
        if not (is_unfinished and (_has_ordinary_word(line) or ends_sentence_alone)):
            return False
        is_flush = abs(line.start - above.text_start) < EDGE_TOLERANCE * line.size
        return self._is_full(above, line) and is_flush and self._gap(at) < PARAGRAPH_GAP

    def _certain_join(self, at: int) -> bool | None:
        """True if a line surely goes on, False if it surely does not, and None if it has to be weighed."""
        above, line, run = self.lines[at - 1], self.lines[at], self.runs[at]
        if self._steps[at] > BLANK_LINE or _are_notes(above, line):
            return False
        if not run.is_code and ((line.marker and is_bullet(line.marker[0])) or _opens_clause(above, line)):
            return False
        if at in self._hanging:
            return self._hanging[at]
        if self._wraps_at_code(at):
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
        if (
            len(line.words) == 1
            and above.text[-1].isalnum()
            and (above.ems < NARROWEST_COLUMN or is_address(above.text))
            and is_address(line.text)
        ):
            return False  # A lone web or e-mail address ends a letterhead, or is the next of a list.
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
        return (
            ends_alike and is_full and not (line.marker or above.has_fields) and self._gap(at) < PARAGRAPH_GAP
        )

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
        is_parted = room > AMPLE_ROOM * above.size or self._gap(at) > 2 * PARAGRAPH_GAP
        # After a list, a line opens a paragraph if its sentence goes on further to the left on the next line.
        if self._markers and self._runs_on[at + 1] and not line.marker:
            is_parted |= line.start - self.lines[at + 1].start > EDGE_TOLERANCE * line.size
        is_parted |= line.is_bold and not above.words[-1].font.bold
        return is_parted and ends_sentence(above.text) and above.text[-1] not in ":："

    def _features(self, at: int) -> Features:
        above, line, run = self.lines[at - 1], self.lines[at], self.runs[at - 1]
        return {
            **_word_features(above.text, line.text),
            **_type_features(above, line),
            **self._spacing_features(at),
            **self._edge_features(at),
            "runs_on": self._runs_on[at],
            "next_runs_on": self._runs_on[at + 1],
            "like_markers": self._markers[marker_kind(line.marker)] if line.marker else 0,
            "above_has_marker": bool(above.marker),
            "has_marker": bool(line.marker),
            "has_fields": line.has_fields,
            "above_words": len(above.words),
            "words": len(line.words),
            "above_share_capitalised": share_capitalised(above.text),
            "run_lines_running_on": sum(self._runs_on[run.first + 1 : run.stop][:NEARBY_LINES]),
            "above_size_to_region": above.size / self._size,
            "statements_nearby": sum(
                is_statement(other.text) for other in self.lines[max(at - 2, 0) : at + 2]
            ),
            "same_tag": _same_element(above, line),
        }

    def _spacing_features(self, at: int) -> Features:
        step = self._steps[at]
        return {
            "step": step,
            "gap": self._gap(at),
            "step_less_step_above": step - self._steps[at - 1],
            "step_less_step_below": step - self._steps[at + 1],
            "step_less_least_near": step - min(self._steps[max(0, at - NEARBY_LINES) : at + NEARBY_LINES]),
        }

    def _edge_features(self, at: int) -> Features:
        """A "room" is what would have been left of the line above, had this line's first word stood there."""
        lines, run = self.lines, self.runs[at - 1]
        above, line = lines[at - 1], lines[at]
        before = lines[at - 2] if at - 1 > run.first else None
        after = lines[at + 1] if at + 1 < self.runs[at].stop else None
        em, needed = above.size, above.end + line.first_word
        near = lines[max(run.first, at - NEARBY_LINES) : at]
        item = next((other for other in reversed(near) if other.marker), None)
        return {
            "room": (max(run.end, line.end) - needed) / em,
            "room_nearby": (max(near[0].end, (before or above).end, line.end, (after or line).end) - needed)
            / em,
            "room_around": (run.outer_end - needed) / em,
            "room_on_both_sides": (run.outer_end - needed + above.start - run.outer_start) / em,
            "above_short_by": (run.end - above.end) / em,
            "above_share_of_measure": (above.end - run.start) / max(run.outer_end - run.start, em),
            "above_ends_as_line_before": abs(above.end - before.end) / em if before else FAR,
            "above_length": above.ems,
            "length": line.ems,
            "measure": (run.outer_end - run.outer_start) / em,
            "flush_share": run.flush_share,
            "full_share": run.full_share,
            "run_lines": run.stop - run.first,
            "above_place_in_run": at - 1 - run.first,
            "indent": (line.start - self.runs[at].start) / em,
            "shift": (line.start - above.start) / em,
            "run_hangs": (lines[min(run.first + 1, run.stop - 1)].start - lines[run.first].start) / em,
            "shift_from_run_opening": abs(line.start - lines[run.first].start) / em,
            "shift_of_centre": abs(line.start + line.end - above.start - above.end) / 2 / em,
            "shift_of_end": abs(line.end - above.end) / em,
            "shift_below": (after.start - line.start) / em if after else FAR,
            "shift_from_item_text": abs(line.start - item.text_start) / em if item else FAR,
            "shift_from_second_word": abs(line.start - above.second_start) / em,
        }


def _step(above: TextLine, line: TextLine) -> float:
    return (line.row.baseline - above.row.baseline) / max(above.size, line.size)


def _opens_clause(above: TextLine, line: TextLine) -> bool:
    """Whether a line starts with a number and a tab, and the line above does too or is further right."""
    is_further_out = above.start - line.start > EDGE_TOLERANCE * line.size
    return opens_before_tab(line.words) and (is_further_out or opens_before_tab(above.words))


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
    return (
        is_centred or is_larger(line.size, label.size) or (is_alike and (line.is_bold or line.text.isupper()))
    )


def _has_ordinary_word(line: TextLine) -> bool:
    """Whether a line has a word of letters in a proportional font, before any sign that opens a comment."""
    words = takewhile(lambda word: word.text not in COMMENT_SIGNS, line.words)
    return any(not word.pitch and word.text.rstrip(".,:").isalpha() for word in words)


def _are_notes(above: TextLine, line: TextLine) -> bool:
    """Whether both start with a raised mark, and the lower goes on with a capital, as in "²See above"."""
    return line.text[0] in RAISED and line.text.lstrip(RAISED + " ")[:2].istitle() and above.text[0] in RAISED


def _same_element(above: TextLine, line: TextLine) -> int:
    """1 if the file's tags put both lines in one paragraph, -1 if in two, and 0 if they do not say."""
    last, first = above.words[-1].tag.element, line.words[0].tag.element
    return 0 if not (last and first) else 1 if last == first else -1


def _word_features(above: str, line: str) -> Features:
    return {
        "above_ends_sentence": ends_sentence(above),
        "above_starts_with_digit": above[0].isdigit(),
        "above_ends_in_digit": above[-1].isdigit(),
        "above_breaks_off_in_any_case": breaks_off(above.lower()),
        "starts_with_connective": line.partition(" ")[0].lower() in CONNECTIVES,
        "in_capitals": line.isupper(),
        "above_breaks_off": breaks_off(above),
        "starts_small": starts_in_lower_case(line),
        "starts_with_capital": line[0].isupper(),
        "starts_with_digit": line[0].isdigit(),
        "starts_without_case": starts_without_case(line),
        "is_numbered": bool(numbering_of(line)),
        "starts_note": starts_note(line),
        "starts_with_label": ": " in line[:20],
        "ends_sentence": ends_sentence(line),
        "starts_with_bracket": line[0] in "(（",
        "share_capitalised": share_capitalised(line),
        "above_in_capitals": above.isupper(),
        "above_is_numbered": bool(numbering_of(above)),
        "above_leaves_bracket_open": leaves_bracket_open(above),
        "above_digits": sum(map(str.isdigit, above)) / len(above),
        "digits": sum(map(str.isdigit, line)) / len(line),
    }


def _type_features(above: TextLine, line: TextLine) -> Features:
    last, first = above.words[-1], line.words[0]
    return {
        "size_ratio": line.size / above.size,
        "size_ratio_at_break": first.size / last.size,
        "size": line.size,
        "same_font": above.font == line.font,
        "same_font_at_break": last.font == first.font,
        "is_bold": line.is_bold,
        "above_is_bold": above.is_bold,
        "bold_ends": above.is_bold and not first.font.bold,
    }
