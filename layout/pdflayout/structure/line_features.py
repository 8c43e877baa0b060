"""Measure a line and the one above it, for the fitted decision whether it goes on from that one."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from pdflayout.base.measures import FLUSH, WORD_ROOM
from pdflayout.fitted import Features
from pdflayout.structure.listings import Setting, is_statement, is_typed_code
from pdflayout.structure.spacing import FAR
from pdflayout.structure.text_lines import TextLine
from pdflayout.text.languages import CONNECTIVES
from pdflayout.text.markers import marker_kind, starts_note
from pdflayout.text.numbering import numbering_of
from pdflayout.text.sentences import (
    breaks_off,
    ends_sentence,
    leaves_bracket_open,
    share_capitalised,
    starts_in_lower_case,
    starts_without_case,
)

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


class LineFeatures(NamedTuple):
    """What is known of a region's lines. Each sequence has an entry for each line."""

    lines: Sequence[TextLine]
    runs: Sequence[EvenLines]
    steps: Sequence[float]  # the distance from the line above, in ems; one more entry follows the last line
    gaps: Sequence[float]  # that distance, less the usual one inside a paragraph
    runs_on: Sequence[bool]  # its wording shows that it goes on from the line above; also with one more entry

    def of(self, places: Sequence[int]) -> list[Features]:
        """The features of the lines at some positions."""
        size = median([line.size for line in self.lines])
        markers = Counter(marker_kind(line.marker) for line in self.lines if line.marker)
        return [self._features(at, size, markers) for at in places]

    def _features(self, at: int, size: float, markers: Counter[str]) -> Features:
        above, line, run = self.lines[at - 1], self.lines[at], self.runs[at - 1]
        nearby = self.lines[max(at - 2, 0) : at + 2]
        return {
            **_word_features(above.text, line.text),
            **_type_features(above, line),
            **self._spacing_features(at),
            **self._edge_features(at),
            "runs_on": self.runs_on[at],
            "next_runs_on": self.runs_on[at + 1],
            "like_markers": markers[marker_kind(line.marker)] if line.marker else 0,
            "above_has_marker": bool(above.marker),
            "has_marker": bool(line.marker),
            "has_fields": line.has_fields,
            "above_words": len(above.words),
            "words": len(line.words),
            "above_share_capitalised": share_capitalised(above.text),
            "run_lines_running_on": sum(self.runs_on[run.first + 1 : run.stop][:NEARBY_LINES]),
            "above_size_to_region": above.size / size,
            "statements_nearby": sum([is_statement(other.text) for other in nearby]),
            "same_tag": _same_element(above, line),
        }

    def _spacing_features(self, at: int) -> Features:
        step = self.steps[at]
        return {
            "step": step,
            "gap": self.gaps[at],
            "step_less_step_above": step - self.steps[at - 1],
            "step_less_step_below": step - self.steps[at + 1],
            "step_less_least_near": step - min(self.steps[max(0, at - NEARBY_LINES) : at + NEARBY_LINES]),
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
        end_nearby = max(near[0].end, (before or above).end, line.end, (after or line).end)
        return {
            "room": (max(run.end, line.end) - needed) / em,
            "room_nearby": (end_nearby - needed) / em,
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
