"""Weigh whether a lone row just above or below a table belongs to it."""

from collections.abc import Sequence
from itertools import pairwise

from pdflayout.base.arrays import median
from pdflayout.base.evidence import CERTAIN, FAIR, MOST, STRONG, WEAK
from pdflayout.base.measures import OTHER_SIZE, SENTENCE_WORDS, STAGGERED, WRAP_STEP
from pdflayout.geometry.model import Phrase, Row, middle_of
from pdflayout.geometry.rules import touching
from pdflayout.geometry.tables.candidates import (
    EMPTY_ROW_STEP,
    IN_COLUMN,
    MEMORY,
    ROW_STEP,
    Rows,
    has_figures,
    is_above_top_rule,
    step_between,
)
from pdflayout.geometry.tables.draft import is_rule
from pdflayout.geometry.tables.links import ROOMIER
from pdflayout.geometry.tables.wording import covered, is_label
from pdflayout.text.captions import caption_kind
from pdflayout.text.joining import is_address
from pdflayout.text.markers import note_mark, opening_marker
from pdflayout.text.sentences import takes_up


def head_odds(page: Rows, number: int, split: list[Row]) -> float:
    """The odds that a lone row above a table is a line of its header."""
    row, below = page.rows[number], page.rows[number + 1]
    if len(row.phrases) > 1 or is_label(row):
        return -CERTAIN
    widest = max(split, key=lambda own: own.x1 - own.x0)
    step = step_between(row, below)
    is_over_cells = min(own.phrases[0].x1 for own in split) < row.x0 and row.x1 < widest.x1 + 2 * row.size
    top = row.baseline - ROW_STEP * row.size
    hold = 0.0 if _is_between_tables(page, number, split[:2]) else page.hold_on(row, below)
    is_enclosed = page.is_ruled(top, row.baseline, widest) and len(row.phrases[0].words) < SENTENCE_WORDS
    is_in_band = is_enclosed and step < ROW_STEP and not page.is_ruled(row.baseline, below.baseline, widest)
    is_larger = row.size > ROOMIER * median(own.size for own in split)
    text = row.phrases[0].text
    is_unit = text[0] + text[-1] == "()" and row.x1 < below.x0 and abs(row.x0 - widest.x0) < row.size
    return (
        FAIR * (is_over_cells and step < ROW_STEP)
        + STRONG * (step < STAGGERED and covered(row.phrases[0], below) <= 1)
        + min(hold - WEAK, STRONG) * bool(hold)
        + FAIR * (is_in_band or (is_enclosed and _starts_band(page, row, widest)))
        + (STRONG + FAIR) * (is_unit and step < EMPTY_ROW_STEP)
        - STRONG * (is_larger and not is_enclosed)
        - STRONG * (text.isupper() and " " in text and hold <= WEAK)
        - STRONG * (row.size > WRAP_STEP * below.size)
        - CERTAIN * (is_address(text) or _is_in_caption(page, number, widest))
        - STRONG * (not hold and is_above_top_rule(page, row, below, widest))
        - WEAK
    )


def _starts_band(page: Rows, row: Row, widest: Row) -> bool:
    """Whether a row lies on a shaded band of its own, which the table's rows follow directly."""
    x0, top, x1, bottom = touching(page.fills, (row.x0, middle_of(row), row.x0, middle_of(row))).T
    return bool(
        ((x1 - x0 > MOST * (widest.x1 - widest.x0)) & (bottom - top < EMPTY_ROW_STEP * row.size)).any()
    )


def _is_in_caption(page: Rows, number: int, widest: Row) -> bool:
    """Whether a row only goes on with a caption, with no rule between them."""
    row = page.rows[number]
    for above, below in reversed(list(pairwise(page.rows[max(number - MEMORY, 0) : number + 1]))):
        if step_between(above, below) > WRAP_STEP or page.is_ruled(above.baseline, row.baseline, widest):
            return False
        if is_label(above):
            return True
    return False


def tail_odds(page: Rows, number: int, run: list[int]) -> float:
    """The odds that a lone row under a table is the rest of a cell, or a last row."""
    rows = page.rows
    row, above, last = rows[number], rows[number - 1], rows[run[-1]]
    phrase, step = row.phrases[0], step_between(above, row)
    if is_rule(row) or caption_kind(phrase.text):
        return CERTAIN if is_rule(row) and step < WRAP_STEP else -CERTAIN
    widest = max((rows[n] for n in run[-MEMORY:]), key=lambda own: len(own.phrases))
    is_ruled = page.is_ruled(above.baseline, row.baseline, widest)
    is_tighter = len(run) > 1 and step * ROOMIER < step_between(rows[run[-1] - 1], last)
    is_closed = page.is_ruled(row.baseline, row.baseline + ROW_STEP * row.size, widest)
    is_smaller = row.size * OTHER_SIZE < last.size
    is_in_stub = row.x0 < widest.phrases[0].x1
    first = phrase.words[0]
    is_raised = any(first.shifts[:1]) or first.size * ROOMIER < phrase.size
    is_marked = is_raised or bool(note_mark(phrase.text) or opening_marker(phrase.text))
    is_note = is_in_stub and (is_label(row) or is_address(phrase.text) or (is_marked and " " in phrase.text))
    # The details of an earlier item stand just so.
    is_like_others = any(
        n + 1 not in run
        and abs(rows[n + 1].x0 - row.x0) < IN_COLUMN * row.size
        and step < ROOMIER * step_between(rows[n], rows[n + 1])
        for n in run[-MEMORY:-1]
        if has_figures(rows[n]) and step_between(rows[n], rows[n + 1]) < ROW_STEP
    )
    return (
        _hold_on_tail(page, number, run[-1], widest)
        + FAIR * (not is_in_stub or takes_up(phrase.text) or step < STAGGERED)
        + FAIR * (is_closed or (is_tighter and not is_smaller))
        + STRONG * (is_like_others and not is_ruled)
        + STRONG * (len(run) > 2 and _is_drawn_within(phrase, last, rows[run[-2]]))
        - (FAIR + WEAK) * (is_ruled or step > WRAP_STEP)
        - STRONG * (covered(phrase, widest) > 1)
        - STRONG * (is_note or (is_ruled and is_smaller) or step > EMPTY_ROW_STEP)
        - WEAK
    )


def _is_drawn_within(phrase: Phrase, row: Row, earlier: Row) -> bool:
    """Whether a phrase comes between the cells of a row, in a table that is drawn row by row."""
    return earlier.phrases[-1].order < row.phrases[0].order < phrase.order < row.phrases[-1].order


def _is_between_tables(page: Rows, number: int, pair: Sequence[Row]) -> bool:
    """Whether a row inside a frame has wider gaps on both sides than a pair of the table's rows has."""
    around = page.rows[number - 1 : number + 2]
    if len(around) < 3 or not page.holds(*around) or page.shared_walls(*around[:2]):
        return False
    gap = max(ROW_STEP, ROOMIER * step_between(pair[0], pair[-1]))
    return all(step_between(*own) > gap for own in pairwise(around))


def _hold_on_tail(page: Rows, number: int, last: int, widest: Row) -> float:
    """A frame's last band may hold the notes. It is the others, and that of the last cells, that it binds."""
    row, cells = page.rows[number], page.rows[last]
    hold = page.hold_on(cells, row)
    if (
        page.frame is None
        or not hold
        or _is_between_tables(page, number, page.rows[max(last - 1, 0) : last + 1])
    ):
        return 0.0
    is_bound = hold > WEAK
    if is_bound and page.is_ruled(row.baseline, page.frame.box[3] - row.size, widest):
        return 2 * CERTAIN
    if page.is_ruled(cells.baseline, row.baseline, widest) and not page.shared_walls(cells, row):
        return WEAK + FAIR * (row.x1 < widest.phrases[1].x0)  # a label keeps to its column, unlike a note
    return WEAK + STRONG * is_bound
