"""Weigh whether two lines that stand one under the other in a column are one cell."""

from collections import Counter
from typing import NamedTuple

from pdflayout.base.evidence import CERTAIN, FAIR, STRONG, WEAK
from pdflayout.base.measures import FLUSH, OTHER_SIZE, SAME_INDENT, STAGGERED, WRAP_STEP
from pdflayout.geometry.tables.draft import Draft, Entry
from pdflayout.geometry.tables.drawing import Drawing, stacked_pairs
from pdflayout.geometry.tables.fitting import lines_up
from pdflayout.text.leaders import ends_in_leader
from pdflayout.text.markers import opening_marker
from pdflayout.text.numbers import is_plain_figure
from pdflayout.text.scripts import is_unspaced
from pdflayout.text.sentences import breaks_off, leaves_bracket_open

# In ems.
CELL_ROOM = 0.6  # for a space, and for the padding by which a cell's widest line may still fall short
NARROWEST_WRAP = 6.0  # a narrower column is only as wide as its words, so that all its lines seem full

ROOMIER = 1.13  # the ratio from which two steps between lines are not one leading
SMALL_STARTS = 0.4  # if this share of a column's cells start with a small letter, that says nothing


class Link(NamedTuple):
    upper: Entry
    lower: Entry
    odds: float


class Habits(NamedTuple):
    """How a table's body is set."""

    leading: float  # the least step between two lines of a column, in ems
    row_step: float  # the usual least step to a line that surely starts a row; 0 if there is none
    capitals: set[int]  # the columns whose cells seldom start with a small letter
    measured: set[int]  # those in which lines plainly wrap, so that the widest shows the room
    figured: set[int]  # the lines with a figure under a figure
    by_cells: float  # how much it counts against a link that its lines are not drawn one after the other

    def is_wide(self, step: float) -> bool:
        return step > ROOMIER * self.leading


def find_links(draft: Draft, header: int, drawing: Drawing) -> tuple[list[Link], Habits]:
    """The odds for each pair of lines in the body."""
    pairs = stacked_pairs(draft.lines[header:])
    habits = _habits(draft, header, pairs, drawing)
    return [Link(upper, lower, _odds(upper, lower, draft, habits, drawing)) for upper, lower in pairs], habits


def _habits(draft: Draft, header: int, pairs: list[tuple[Entry, Entry]], drawing: Drawing) -> Habits:
    leading = min((step for pair in pairs if (step := _step(*pair)) > STAGGERED), default=WRAP_STEP)
    figured = {lower.line for upper, lower in pairs if _are_figures(upper, lower)}
    labelled = [line for line in figured if draft.lines[line][0].first == 0] or figured
    steps = sorted(step for line in labelled if (step := draft.step_to(line)) > STAGGERED)
    starts = [
        entry
        for number in range(header, len(draft.lines))
        if number == header or number in figured or _seems_to_start(draft, number)
        for entry in draft.lines[number]
    ]
    small = [0.0] * len(draft.columns)
    for entry in starts:
        small[entry.first] += _starts_small(entry) - SMALL_STARTS
    wraps = (low.first for up, low in pairs if _starts_small(low) and up.text.count(" ") > 1)
    wrapped = sum(line >= header for line, _ in drawing.wrapped)
    return Habits(
        max(leading, 1.0),
        steps[len(steps) // 4] if steps else 0.0,
        {column for column, excess in enumerate(small) if excess <= 0},
        {column for column, count in Counter(wraps).items() if count > 1},
        figured,
        STRONG if wrapped > 1 else FAIR if drawing.wrapped else WEAK * bool(drawing.following),
    )


def _seems_to_start(draft: Draft, number: int) -> bool:
    line = draft.lines[number]
    has_short_label = len(line) == len(draft.columns) and line[0].text.istitle() and " " not in line[0].text
    return has_short_label or bool(draft.parted[number]) or draft.step_to(number) > WRAP_STEP


def _step(upper: Entry, lower: Entry) -> float:
    above, below = upper.phrase, lower.phrase
    return (below.baseline - above.baseline) / max(above.size, below.size)


def _starts_small(entry: Entry) -> bool:
    """Not "pH", "mRNA" or "b.", which start so wherever they stand."""
    text = entry.text
    return text[0].islower() and text[:5].partition(" ")[0].islower() and not opening_marker(text)


def _are_figures(upper: Entry, lower: Entry) -> bool:
    return (
        upper.is_value and lower.is_value and not (breaks_off(upper.text) or leaves_bracket_open(upper.text))
    )


def _odds(upper: Entry, lower: Entry, draft: Draft, habits: Habits, drawing: Drawing) -> float:
    between = range(upper.line + 1, lower.line + 1)
    if any(lower.first in draft.ruled[line] for line in between):
        return -2 * CERTAIN
    if _are_figures(upper, lower):
        is_gloss = upper.key in drawing.wrapped and lower.text[0] in "([" and upper.text[0] not in "(["
        are_plain = is_plain_figure(upper.text) and is_plain_figure(lower.text)
        return STRONG if is_gloss else -STRONG - FAIR - CERTAIN * are_plain
    if _opens_sub_rows(upper, lower, draft):
        return -STRONG - FAIR
    drawn = -habits.by_cells
    if drawing.follows(upper, lower):
        # Beside a stack of figures, the lines of a cell are as likely to be parallel rows.
        is_parallel = lower.line in habits.figured and lower.line == upper.line + 1
        drawn = (
            (STRONG + FAIR)
            * (upper.key in drawing.wrapped)
            * (1 - (is_parallel or habits.is_wide(_step(upper, lower))) / 2)
        )
    is_shaded = any(lower.first in draft.parted[line] for line in between)
    words = _by_words(upper, lower, draft, habits) - FAIR * _heads_sub_rows(upper, lower, draft)
    return drawn + words + _by_place(upper, lower, habits) + _by_type(upper, lower, draft) - FAIR * is_shaded


def _opens_sub_rows(upper: Entry, lower: Entry, draft: Draft) -> bool:
    """Whether, under a line without figures, an indented line with some is the first of several alike."""
    first, *lines = (draft.lines[upper.line], *draft.lines[lower.line : lower.line + 2])
    if len(lines) < 2 or lower.phrase.x0 - upper.phrase.x0 < SAME_INDENT * upper.phrase.size:
        return False
    own, following = ([(entry.first, entry.is_value) for entry in line] for line in lines)
    if own != following or any(e.is_value for e in first) or not any(e.is_value for e in lines[0]):
        return False
    sibling = lines[1][lines[0].index(lower)]
    return abs(sibling.phrase.x0 - lower.phrase.x0) < FLUSH * lower.phrase.size and not _starts_small(lower)


def _heads_sub_rows(upper: Entry, lower: Entry, draft: Draft) -> bool:
    """Whether, under a row of figures, a label stands alone over an indented row of figures."""
    above, (own, *following) = draft.lines[upper.line], draft.lines[lower.line : lower.line + 2]
    if len(own) > 1 or not following or following[0][0].first != lower.first or not lower.text[0].isupper():
        return False
    is_indented = following[0][0].phrase.x0 - lower.phrase.x0 > SAME_INDENT * lower.phrase.size
    return is_indented and all(line[-1].is_value for line in (above, *following))


def _by_place(upper: Entry, lower: Entry, habits: Habits) -> float:
    step, above, below = _step(upper, lower), upper.phrase, lower.phrase
    is_outdented = below.x0 < above.x0 - SAME_INDENT * below.size and not lines_up(below, above, SAME_INDENT)
    return (
        FAIR * (step * ROOMIER < habits.row_step and not habits.is_wide(step))
        - FAIR * habits.is_wide(step)
        - WEAK * (step > WRAP_STEP)
        - WEAK * (step > WRAP_STEP * habits.leading)
        - FAIR * is_outdented
        - WEAK * (upper.first != lower.first)
    )


def _by_type(upper: Entry, lower: Entry, draft: Draft) -> float:
    """A heading among the rows is bolder, larger or in italics. The details of an item are plainer."""
    before, after = upper.phrase.words[-1], lower.phrase.words[0]
    if lower.phrase.size > OTHER_SIZE * upper.phrase.size or (lower.is_bold and not upper.is_bold):
        return -STRONG
    if before.font.bold != after.font.bold:
        return -FAIR * (not any(entry.is_value for entry in draft.lines[upper.line]))
    return -WEAK * (before.font.italic != after.font.italic)


def _by_words(upper: Entry, lower: Entry, draft: Draft, habits: Habits) -> float:
    text, following = upper.text, lower.text
    if leaves_bracket_open(text) or (breaks_off(text) and text != following):
        return STRONG
    if text == following or ends_in_leader(upper.phrase.text):
        return -STRONG
    if following[0] == "(" and upper.text[-1] != ")":
        return FAIR
    if upper.is_value or lower.is_value:
        return -FAIR - WEAK * upper.is_value
    case = 0.0
    if lower.first in habits.capitals:
        case = FAIR + WEAK if _starts_small(lower) else -WEAK * following[0].isupper()
    return (
        case + _by_room(upper, lower, draft, habits) - FAIR * text.endswith(":") - WEAK * text.endswith(".")
    )


def _by_room(upper: Entry, lower: Entry, draft: Draft, habits: Habits) -> float:
    """A line that had room for the next word did not wrap."""
    above, word = upper.phrase, lower.phrase.words[0]
    left, right = draft.columns[upper.first][0], draft.columns[upper.last][1]
    needed = word.size if is_unspaced(word.text[0]) else word.x1 - word.x0
    is_flush_left = abs(lower.phrase.x0 - above.x0) < SAME_INDENT * above.size
    room = right - above.x1 + (0 if is_flush_left else above.x0 - left)
    if room > needed + CELL_ROOM * above.size:
        return -FAIR
    if " " not in upper.text and not is_unspaced(upper.text[-1]):
        return -WEAK / 2
    return WEAK * (right - left > NARROWEST_WRAP * above.size) * (1 + (upper.first in habits.measured))
