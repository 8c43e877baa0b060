"""Weigh a seam: whether two rows of several phrases, and any lone rows between them, are in one table."""

from collections.abc import Sequence
from itertools import islice, pairwise

from pdflayout.base.evidence import CERTAIN, FAIR, MOST, MOSTLY, STRONG, WEAK
from pdflayout.base.measures import MAX_CELL_LINES, OTHER_SIZE, SENTENCE_WORDS, STAGGERED, WRAP_STEP
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.model import Row
from pdflayout.geometry.tables.candidates import (
    EMPTY_ROW_STEP,
    IN_COLUMN,
    MEMORY,
    ROW_STEP,
    Rows,
    has_figures,
    is_above_top_rule,
    is_bold,
    is_in_columns,
    step_between,
)
from pdflayout.geometry.tables.draft import is_rule
from pdflayout.geometry.tables.fitting import lines_up, starts_on_edge
from pdflayout.geometry.tables.links import ROOMIER
from pdflayout.geometry.tables.wording import covered, is_label, is_total
from pdflayout.text.captions import caption_kind
from pdflayout.text.numbers import is_period, is_value
from pdflayout.text.sentences import ends_sentence, takes_up


def seam_odds(page: Rows, run: list[int], later: list[int]) -> float:
    """The odds that the first of the later rows goes on with the run."""
    rows = page.rows
    above, row, between = rows[run[-1]], rows[later[0]], rows[run[-1] + 1 : later[0]]
    if len(between) > MAX_CELL_LINES and _lies_across(between[0], above) and not page.holds(row):
        return -CERTAIN  # a paragraph
    step = max(step_between(*pair) for pair in pairwise(rows[run[-1] : later[0] + 1]))
    are_figures = has_figures(row) and has_figures(above)
    is_twin = _pair_off(above, row) and (are_figures or (len(row.phrases) > 3 and not is_bold(row)))
    if is_twin and are_figures and not between and step < ROW_STEP:
        return CERTAIN
    uppers = [rows[number] for number in run[-MEMORY:]]
    widest = max((rows[number] for number in _until_gap(rows, later)), key=lambda own: len(own.phrases))
    is_head = len(run) <= MEMORY and not any(map(has_figures, uppers))
    is_ruled = page.is_ruled(above.baseline, row.baseline, widest)
    has_break = is_ruled or bool(between) or step > ROW_STEP
    in_columns = is_in_columns(row, uppers)
    agrees = in_columns or _shares_gaps(row, uppers) or _shares_gaps(widest, uppers)
    is_header = is_head and (is_ruled or is_bold(above)) and (agrees or _names_columns(uppers, widest))
    return (
        FAIR
        + _by_frame(page, above, row, is_head, bool(between) and len(run) > 2)
        * (not _repeats_header(page, run, later[0]))
        + _by_gap(step, page, run, later)
        + _by_lone_rows(between, uppers, row)
        + _by_strays(page, run, later, widest)
        + (_by_break(page, run, later, is_head, in_columns) if has_break else 0)
        + (WEAK * in_columns if agrees or is_header else -WEAK - (FAIR + WEAK * (not is_head)) * has_break)
        + FAIR * (step < STAGGERED and not between)
        + STRONG * _counts_on(row, uppers)
        + FAIR * ((is_header or is_twin) and len(above.phrases) > 2)
        + FAIR * (is_total(row) and has_figures(row) and lines_up(row.phrases[-1], above.phrases[-1]))
    )


def _by_break(page: Rows, run: list[int], later: list[int], is_head: bool, in_columns: bool) -> float:
    """After a rule, a gap or a lone row, another header, a note or type of another size ends the table."""
    above, row = page.rows[run[-1]], page.rows[later[0]]
    uppers = [page.rows[number] for number in run[-MEMORY:]]
    may_be_whole = not is_head or len(run) > 3 or (is_bold(row) and not is_bold(above))
    is_text = not (is_head or has_figures(row))
    is_set_off = later[0] == run[-1] + 1 and step_between(above, row) > ROW_STEP
    is_title = row.size > OTHER_SIZE * above.size and not has_figures(row)
    has_fields = sum(":" in phrase.text for own in uppers for phrase in own.phrases) > len(uppers)
    return -(
        (STRONG + FAIR) * (may_be_whole and _opens_table(page, run, later))
        + FAIR * (is_text and not in_columns)
        + STRONG * (is_text and is_set_off and is_total(above))
        + FAIR * (is_text and row.size * OTHER_SIZE < above.size)
        + (STRONG + FAIR) * (is_title and may_be_whole and is_set_off)
        + (STRONG + FAIR) * (has_fields and not in_columns)
    )


def _by_strays(page: Rows, run: list[int], later: list[int], widest: Row) -> float:
    """A running head, a heading or a line of prose may have a gap in it, and still be no row."""
    rows = page.rows
    above, row = rows[run[-1]], rows[later[0]]
    is_over_cells = above.x0 > min(rows[n].phrases[0].x1 for n in later if rows[n].x0 <= row.x0)
    is_prose_below = len(row.phrases) == 2 and _lies_across(row, above)
    is_prose_above = (
        len(above.phrases) == 2
        and row.x0 < above.x0 + row.size
        and not is_over_cells
        and _lies_across(above._replace(phrases=above.phrases[:1]), row)
    )
    is_stray = len(run) == 1 and _is_stray(page, run[0], later[0], widest, is_over_cells)
    return -STRONG * (is_stray + (is_prose_below or is_prose_above))


def _counts_on(row: Row, uppers: Sequence[Row]) -> bool:
    """Whether a row of figures has the number after that of an earlier one, as an invoice's items have."""
    number = row.phrases[0]
    if not (number.text.isdecimal() and len(number.text) < 4 and len(row.phrases) > 2 and has_figures(row)):
        return False
    earlier = (own.phrases[0] for own in uppers)
    return any(own.text == str(int(number.text) - 1) and lines_up(number, own, IN_COLUMN) for own in earlier)


def _names_columns(header: Sequence[Row], row: Row) -> bool:
    """Whether the row's cells start or end where words of a header do, which is set too tightly to part."""
    words = [word for own in header for phrase in own.phrases for word in phrase.words]
    slack = IN_COLUMN * row.size
    named = sum(any(min(abs(w.x0 - p.x0), abs(w.x1 - p.x1)) < slack for w in words) for p in row.phrases)
    return named >= max(3, MOSTLY * len(row.phrases))


def _until_gap(rows: Sequence[Row], later: list[int]) -> list[int]:
    ends = (
        n
        for n, (a, b) in enumerate(pairwise(later), 1)
        if step_between(rows[b - 1], rows[b]) > ROW_STEP or b > a + 2
    )
    return later[: next(ends, len(later))]


def _by_frame(page: Rows, above: Row, row: Row, is_head: bool, has_heading: bool) -> float:
    if page.frame is None or page.holds(above) == page.holds(row):
        return page.hold_on(above, row) + FAIR * (page.holds(row) and not (page.frame and page.frame.is_grid))
    is_text = all(map(is_prose, (row if page.holds(above) else above).phrases))
    is_closed = page.holds(above) and not is_head and (page.frame.is_captioned or page.frame.is_grid)
    is_over_heading = page.holds(above) and page.frame.is_grid and has_heading
    return -WEAK * (not is_head) - FAIR * is_closed - STRONG * is_text - (STRONG + WEAK) * is_over_heading


def _by_gap(step: float, page: Rows, run: list[int], later: list[int]) -> float:
    """A gap counts as far as it exceeds those between the rows on either side."""
    if step < ROW_STEP:
        return 0.0
    rows = page.rows
    sides = (run[1:][-MEMORY:], later[1:3])
    usual = max(
        (min(step_between(rows[n - 1], rows[n]) for n in side) for side in sides if side), default=0.0
    )
    if step < ROOMIER * usual and step < 3 * EMPTY_ROW_STEP and len(rows[later[0]].phrases) > 2:
        return 0.0
    return -WEAK - (FAIR + WEAK) * (step > EMPTY_ROW_STEP) - STRONG * (step > 2 * EMPTY_ROW_STEP)


def _by_lone_rows(between: Sequence[Row], uppers: Sequence[Row], below: Row) -> float:
    """Headings and the ends of cells stand among a table's rows. Captions, titles and sentences do not."""
    if not between:
        return 0.0
    if any(caption_kind(row.phrases[0].text) for row in between):
        return -3 * CERTAIN
    above = max(uppers, key=lambda own: len(own.phrases))
    stub = min(above.phrases[0].x1, below.phrases[0].x1)
    texts = [row for row in between if not is_rule(row)]
    wide = (row for row in texts if _lies_across(row, above) or _lies_across(row, below))
    across = list(islice((r for r in wide if r.x0 < stub + r.size and not _keeps_edge(r, [above, below])), 2))
    sentences = [
        row
        for row in texts
        if ends_sentence(row.phrases[0].text)
        and len(row.phrases[0].words) >= SENTENCE_WORDS
        and row.x0 < above.phrases[0].x1
        and not takes_up(row.phrases[0].text)
    ]
    is_long = any(row.x1 - row.x0 > MOST * (above.x1 - above.x0) for row in across)
    is_title = any(row.size > OTHER_SIZE * max(above.size, below.size) for row in texts)
    return -(
        FAIR * bool(across)
        + FAIR * (is_long or len(across) > 1 or (bool(across) and len(below.phrases) < 3))
        + FAIR * bool(sentences)
        + (FAIR + WEAK) * is_title
        + STRONG * any(map(is_label, texts))
        + STRONG * (len(texts) > MAX_CELL_LINES)
    )


def _repeats_header(page: Rows, run: list[int], number: int) -> bool:
    """Whether a row after a gap names the first column as the run's first row does."""
    name = page.rows[number].phrases[0].text
    is_again = (
        len(run) > MEMORY and name == page.rows[run[0]].phrases[0].text != page.rows[run[1]].phrases[0].text
    )
    is_apart = step_between(*page.rows[run[-1] : run[-1] + 2]) > WRAP_STEP and number > run[-1] + 1
    return is_again and is_apart and name.isalpha()


def _opens_table(page: Rows, run: list[int], later: list[int]) -> bool:
    """Whether the rows after a break start with a header: the run's own again, or words over figures."""
    rows = page.rows
    row, first = rows[later[0]], rows[run[0]]
    if len(run) < 2:
        return False
    names = [phrase.text for phrase in row.phrases]
    repeats = names[0] == first.phrases[0].text != rows[run[1]].phrases[0].text
    if has_figures(row):
        return _repeats_header(page, run, later[0])
    repeats = repeats or names[-2:] == [phrase.text for phrase in first.phrases[-2:]]
    is_set_off = step_between(rows[later[0] - 1], row) > ROW_STEP or later[0] > run[-1] + 1
    is_other = has_figures(rows[run[-1]]) or not is_in_columns(row, [rows[n] for n in run[-MEMORY:]])
    over_figures = is_other and any(has_figures(rows[n]) for n in later[1:])
    is_marked = is_bold(row) or is_period(names[-1]) or row.x0 > rows[run[-1]].phrases[0].x1
    return is_set_off and (repeats or (over_figures and is_marked))


def _is_stray(page: Rows, number: int, later: int, widest: Row, is_over_cells: bool) -> bool:
    """Whether a row is a running head or a heading, above a table with other columns."""
    row, below = page.rows[number], page.rows[later]
    if len(row.phrases) > 3:
        return False
    has_fewer = len(row.phrases) == 2 < len(widest.phrases) and not is_over_cells
    is_far = any(step_between(*pair) > ROW_STEP for pair in pairwise(page.rows[number : later + 1]))
    is_numbered = any(own.text.isdecimal() and not is_period(own.text) for own in row.phrases)  # as a page
    if is_above_top_rule(page, row, below, widest) or (is_numbered and is_far):
        return has_fewer or (is_far and not is_in_columns(row, [widest]))
    return has_fewer and is_far


def _lies_across(row: Row, split: Row) -> bool:
    """Whether the row has a line of prose that reaches from the first cell of another row into the next."""
    if is_value(row.phrases[-1].text) and lines_up(row.phrases[-1], split.phrases[-1]):
        return False  # a long label with its figure
    starts_left = row.x0 < split.phrases[1].x0 and row.x0 < split.phrases[0].x1 + row.size
    return starts_left and any(covered(phrase, split) > 1 and is_prose(phrase) for phrase in row.phrases)


def _keeps_edge(row: Row, around: Sequence[Row]) -> bool:
    """Whether a word starts just where a cell does above and below, as after a cell that fills its column."""
    if not any(starts_on_edge(phrase.x0, around) for phrase in around[0].phrases[1:]):
        return False
    words = (word for phrase in row.phrases if not phrase.pitch for word in phrase.words[1:])
    return any(starts_on_edge(word.x0, around) for word in words)


def _pair_off(above: Row, row: Row) -> bool:
    return len(above.phrases) == len(row.phrases) and all(
        a.x0 < b.x1 and b.x0 < a.x1 for a, b in zip(above.phrases, row.phrases, strict=True)
    )


def _shares_gaps(row: Row, others: Sequence[Row]) -> bool:
    """Whether the row's phrases mostly pair off with those of one of the others."""
    for other in reversed(others):
        over = [covered(phrase, other) for phrase in row.phrases]
        under = [covered(phrase, row) for phrase in other.phrases]
        paired = min(sum(map(bool, over)), sum(map(bool, under)))
        if paired >= max(2, MOSTLY * sum(over), min(len(over), len(under)) / 2):
            return True
    return False
