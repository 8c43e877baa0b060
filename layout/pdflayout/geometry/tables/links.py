"""Weigh whether two lines that stand one under the other in a column are one cell."""

from collections import Counter
from typing import NamedTuple

from pdflayout.base.arrays import median, records, share
from pdflayout.base.measures import SAME_INDENT, STAGGERED, WRAP_STEP
from pdflayout.fitted import Choice, Decision
from pdflayout.geometry.model import step_between
from pdflayout.geometry.tables.draft import Draft, Entry
from pdflayout.geometry.tables.draw_order import DrawOrder, glyphs_between, stacked_pairs
from pdflayout.geometry.tables.fitting import lines_up
from pdflayout.geometry.tables.wording import count_words, is_unit, tagged_together
from pdflayout.text.leaders import ends_in_leader
from pdflayout.text.markers import opening_marker
from pdflayout.text.numbers import CURRENCY_SIGNS, digit_form, is_date, is_plain_figure
from pdflayout.text.patterns import pattern
from pdflayout.text.scripts import is_unspaced
from pdflayout.text.sentences import breaks_off, leaves_bracket_open

LINK = Decision("table_link")

SURE = 12.0  # odds that stand for certainty; a link across a rule or between two figures gets -SURE
SAME_STEP = 0.015  # ems by which a program's rounding changes the step between the lines of a cell
ROOMIER = 1.13  # a step between lines is wide if it is over this many times the table's leading

# Without these, "-1,20 EUR" is "EUR", "2.2 ± 0.1" is "±", and nothing is left of "$ 5" or "<0.1".
_NUMBERS = pattern(rf"^[-−+<>≤≥]|[\d.,'’ {CURRENCY_SIGNS}]")


class EntryLink(NamedTuple):
    upper: Entry
    lower: Entry
    odds: float


class Habits(NamedTuple):
    """The usual spacing and wording of a table's body, against which each pair of lines is measured."""

    leading: float  # the least step between two lines of a column, in ems
    row_step: float  # the lower quartile of the steps to lines that surely start a row; 0 if none does
    small_starts: list[float]  # for each column, the share of its cells that start with a small letter
    wraps: Counter[int]  # for each column, how many of its lines plainly wrap
    figures: list[int]  # for each line of the table, how many it has
    figured: set[int]  # the lines with a figure under a figure
    openings: Counter[tuple[int, str]]  # how many lines of each column start with each word
    wrap_step: float  # the usual step to a line that plainly wraps; 0 if none does
    labels_at_foot: float  # the share of wraps with a label beside only the lower line, as in a spreadsheet

    def is_wide(self, step: float) -> bool:
        return step > ROOMIER * self.leading

    def compare_to_wrap(self, step: float) -> int:
        """0 if `step` equals `wrap_step`, 1 if it is more, -1 if it is less, and 2 if no cell wraps.

        The tolerance is tiny, since rows may be only a fiftieth of an em further apart than a cell's lines.
        """
        excess = step - self.wrap_step
        return int(excess > SAME_STEP) - int(excess < -SAME_STEP) if self.wrap_step else 2


def find_links(
    draft: Draft, header: int, order: DrawOrder, habits: Habits
) -> tuple[list[EntryLink], list[Choice]]:
    """A link for each two stacked entries of the header or the body, and the header's least sure choice."""
    pairs = link_candidates(draft, header)
    doubtful = [(a, b) for a, b in pairs if not are_surely_apart(a, b, draft, header)]
    features = [link_features(a, b, draft, header, order, habits) for a, b in doubtful]
    odds = LINK.odds(features)
    weighed = {(a.key, b.key): each for (a, b), each in zip(doubtful, odds, strict=True)}
    in_header = odds[: sum(upper.line < header for upper, _ in doubtful)]
    links = records(EntryLink, [(a, b, weighed.get((a.key, b.key), -SURE)) for a, b in pairs])
    return links, LINK.closest_call("the lines of its header make the right cells", features, in_header)


def link_candidates(draft: Draft, header: int) -> list[tuple[Entry, Entry]]:
    return stacked_pairs(draft.lines[:header]) + stacked_pairs(draft.lines[header:])


def are_surely_apart(upper: Entry, lower: Entry, draft: Draft, header: int) -> bool:
    """Whether two entries are separate figures of the body, or have a rule between them."""
    for ruled in draft.ruled[upper.line + 1 : lower.line + 1]:
        if lower.first in ruled:
            return True
    are_values = upper.is_value and lower.is_value and upper.line >= header
    # Two dates may be one cell: a bank prints a payment's value date under its booking date.
    return are_values and _are_two_figures(upper.text, lower.text) and not is_date(lower.text)


def _are_two_figures(upper: str, lower: str) -> bool:
    """Whether two values are plain figures, or are written with the same unit or kind of error term.

    Dates, times, ranges and unfinished lists do not count, since one cell often has two of them. Nor does a
    lower value without digits, such as "X".
    """
    if is_plain_figure(upper) and is_plain_figure(lower):
        return True
    kind = _NUMBERS.sub("", upper)
    if upper[-1] in ",." or leaves_bracket_open(upper) or not any(map(str.isdigit, lower)):
        return False
    return kind == _NUMBERS.sub("", lower) and set(kind).isdisjoint("/:-–")


def habits_of(draft: Draft, header: int) -> Habits:
    pairs = stacked_pairs(draft.lines[header:])
    leading = min([step for a, b in pairs if (step := _step(a, b)) > STAGGERED], default=WRAP_STEP)
    figured: set[int] = set()
    for upper, lower in pairs:
        if lower.line not in figured and _are_figures(upper, lower):
            figured.add(lower.line)
    labelled = [line for line in figured if draft.lines[line][0].first == 0] or figured
    steps = sorted(step for line in labelled if (step := draft.steps[line]) > STAGGERED)
    starts: list[list[bool]] = [[] for _ in draft.columns]
    for number in range(header, len(draft.lines)):
        if number == header or number in figured or draft.parted[number] or draft.steps[number] > WRAP_STEP:
            for entry in draft.lines[number]:
                starts[entry.first].append(_starts_small(entry))
    wrapping = [(a, b) for a, b in pairs if _starts_small(b) and count_words(a.text) > 2]
    wraps = Counter(lower.first for _, lower in wrapping)
    wrap_step = median([_step(*pair) for pair in wrapping] or [0])
    at_foot = share([draft.lines[b.line][0].first == 0 < draft.lines[a.line][0].first for a, b in wrapping])
    small = list(map(share, starts))
    openings = Counter([_opening(entry) for line in draft.lines[header:] for entry in line])
    figures = [sum([entry.is_value for entry in line]) for line in draft.lines]
    row_step = steps[len(steps) // 4] if steps else 0.0
    return Habits(max(leading, 1.0), row_step, small, wraps, figures, figured, openings, wrap_step, at_foot)


def _opening(entry: Entry) -> tuple[int, str]:
    return entry.first, entry.text.partition(" ")[0]


def _step(upper: Entry, lower: Entry) -> float:
    return step_between(upper.phrase, lower.phrase)


def _starts_small(entry: Entry) -> bool:
    """Whether it starts in lower case or a caseless script. "pH" and "b." never change, so do not count."""
    text = entry.text
    if text[0].isalpha() and text[0].lower() == text[0].upper():
        return True
    return text[0].islower() and text[:5].partition(" ")[0].islower() and not opening_marker(text)


def _are_figures(upper: Entry, lower: Entry) -> bool:
    are_values = upper.is_value and lower.is_value and not is_date(lower.text)
    return are_values and not (breaks_off(upper.text) or leaves_bracket_open(upper.text))


def link_features(
    upper: Entry, lower: Entry, draft: Draft, header: int, order: DrawOrder, habits: Habits
) -> dict[str, float]:
    above, below = draft.lines[upper.line], draft.lines[lower.line]
    following = draft.lines[lower.line + 1] if lower.line + 1 < len(draft.lines) else []
    under = next((entry for entry in following if entry.first == lower.first), None)
    return {
        "in_header": upper.line < header,
        "in_grid": draft.in_grid,
        "ruled_lines": draft.ruled_share,
        "is_shaded": any(lower.first in draft.parted[n] for n in range(upper.line + 1, lower.line + 1)),
        "others_are_ruled": len(draft.ruled[lower.line]) / len(draft.columns),
        "lines_apart": lower.line - upper.line,
        "column": lower.first,
        "upper_span": upper.last - upper.first,
        "span_change": upper.last - upper.first - lower.last + lower.first,
        "upper_line_filled": len(above) / len(draft.columns),
        "lower_line_filled": len(below) / len(draft.columns),
        "upper_line_figures": habits.figures[upper.line],
        "lower_line_figures": habits.figures[lower.line],
        "lower_line_stops_short": above[-1].last - below[-1].last,
        "next_line_figures": habits.figures[lower.line + 1] if following else 0,
        "lower_line_is_labelled": below[0].first == 0,
        "label_starts_beside": below[0].first == 0 < above[0].first,
        "whole_line_after_gap": len(below) == len(draft.columns) and habits.is_wide(draft.steps[lower.line]),
        "lower_line_is_figured": lower.line in habits.figured,
        "figured_lines": len(habits.figured) / len(draft.lines),
        "next_indent": (under.phrase.x0 - lower.phrase.x0) / lower.phrase.size if under else 0,
        "next_step": _step(lower, under) / max(_step(upper, lower), 0.1) if under else 0,
        "header_lines_left": max(header - lower.line, 0),
        "upper_repeats": [entry.text for entry in above].count(upper.text),
        "lower_repeats": [entry.text for entry in below].count(lower.text),
        "tagged_cell": tagged_together(upper.phrase.tag.cell, lower.phrase.tag.cell),
        "order_is_known": bool(order.following),
        "is_drawn_next": order.follows(upper, lower),
        "is_drawn_as_wrapped": upper.key in order.wrapped,
        "wrapped_in_table": len(order.wrapped),
        "drawn_between": glyphs_between(upper.phrase, lower.phrase),
        "labels_at_foot": habits.labels_at_foot,
        "upper_line_is_labelled": above[0].first == 0,
        **_by_place(upper, lower, draft, habits),
        **_by_words(upper, lower, habits),
    }


def _by_place(upper: Entry, lower: Entry, draft: Draft, habits: Habits) -> dict[str, float]:
    step, above, below = _step(upper, lower), upper.phrase, lower.phrase
    before, word, em = above.words[-1], below.words[0], above.size
    left, right = draft.columns[upper.first][0], draft.columns[upper.last][1]
    # A line that had room for the next word did not wrap.
    needed = word.size if is_unspaced(word.text[0]) else word.x1 - word.x0
    room = right - above.x1 + (0 if abs(below.x0 - above.x0) < SAME_INDENT * em else above.x0 - left)
    return {
        "step": step,
        "step_to_leading": step / habits.leading,
        "step_to_row_step": step / habits.row_step if habits.row_step else 0,
        "step_to_wrap_step": habits.compare_to_wrap(step),
        "indent": (below.x0 - above.x0) / em,
        "upper_indent": (above.x0 - left) / em,
        "centre_offset": abs(below.x0 + below.x1 - above.x0 - above.x1) / 2 / em,
        "lines_up": lines_up(below, above, SAME_INDENT),
        "spare_room": (room - needed) / em,
        "column_width": (right - left) / em,
        "width_change": (below.x1 - below.x0) / max(above.x1 - above.x0, 0.1 * em),
        "size_change": below.size / em,
        "upper_is_bold": before.font.bold,
        "bold_change": word.font.bold - before.font.bold,
        "font_changes": before.font != word.font
        and {each.font for each in above.words}.isdisjoint(each.font for each in below.words),
        "italic_change": word.font.italic - before.font.italic,
        "ends_in_drawn_space": before.spaced,
    }


def _by_words(upper: Entry, lower: Entry, habits: Habits) -> dict[str, float]:
    text, following = upper.text, lower.text
    return {
        "leaves_bracket_open": leaves_bracket_open(text),
        "breaks_off": breaks_off(text),
        "ends_in_bracket": text[-1] == ")",
        "ends_in_colon": text[-1] == ":",
        "ends_in_full_stop": text[-1] == ".",
        "ends_in_leader": ends_in_leader(upper.phrase.text),
        "upper_words": count_words(text),
        "upper_starts_small": _starts_small(upper),
        "upper_is_figure": upper.is_value,
        "upper_has_marker": bool(opening_marker(text)),
        "lower_words": count_words(following),
        "lower_is_unit": is_unit(following),
        "lower_is_figure": lower.is_value,
        "lower_is_capitals": following.isupper(),
        "lower_has_marker": bool(opening_marker(following)),
        "starts_bracket": following[0] in "([（",
        "starts_small": _starts_small(lower),
        "starts_capital": following[0].isupper(),
        "is_unspaced": is_unspaced(following[0]),
        "start_alike": text[:3] == following[:3],
        "have_one_form": digit_form(text) == digit_form(following),
        "upper_opens_as_others": habits.openings[_opening(upper)],
        "lower_opens_as_others": habits.openings[_opening(lower)],
        "small_starts_in_column": habits.small_starts[lower.first],
        "wraps_in_column": habits.wraps[lower.first],
    }
