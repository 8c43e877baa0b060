"""Find where tables start and end among rows.

Rows with several phrases are the backbone of a table. Between each two lies a seam, with any lone rows in
it, and the signs at that seam are weighed: is it one table on both sides? The lone rows at either end are
then weighed one by one.
"""

from bisect import bisect, bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from operator import itemgetter
from typing import NamedTuple

from pdflayout.base.arrays import median
from pdflayout.base.content import Floats
from pdflayout.base.evidence import CERTAIN, FAIR, MOST, MOSTLY, STRONG, WEAK
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.lines.rows import row_of
from pdflayout.geometry.measures import OTHER_SIZE, STAGGERED
from pdflayout.geometry.model import Row, middle_of
from pdflayout.geometry.rules import touching
from pdflayout.geometry.tables.draft import is_rule
from pdflayout.geometry.tables.fitting import lines_up, starts_on_edge
from pdflayout.geometry.tables.frames import Frame
from pdflayout.geometry.tables.links import ROOMIER, WRAP_STEP
from pdflayout.geometry.tables.wording import covered, is_label, is_total
from pdflayout.text.captions import caption_kind
from pdflayout.text.joining import is_address
from pdflayout.text.markers import note_mark, opening_marker
from pdflayout.text.numbers import is_period, is_value
from pdflayout.text.sentences import ends_sentence, takes_up

# In ems.
ROW_STEP = 2.2  # rows that are further apart have a gap between them
EMPTY_ROW_STEP = 3.6  # between two rows with an empty one between them
IN_COLUMN = 0.5  # between the edges or centres of a header and its cells

SENTENCE_WORDS = 8  # a heading among the rows has fewer
MAX_LONE_ROWS = 12  # rows with one phrase in a run: the lines of a long wrapped cell
MEMORY = 6  # rows with several phrases that are compared across a seam

_Y = itemgetter(1)


class _Page(NamedTuple):
    rows: Sequence[Row]
    rules: list[list[float]]  # from the top down
    walls: Floats  # upright rules
    fills: Floats
    frame: Frame | None

    def holds(self, *rows: Row) -> bool:
        """Whether the rows are all inside the frame."""
        frame = self.frame
        return frame is not None and all(frame.box[1] < middle_of(row) < frame.box[3] for row in rows)

    def hold_on(self, upper: Row, lower: Row) -> float:
        """How much the frame binds two rows: by a caption, a rule between columns, or only its edges."""
        if self.frame is None or not self.holds(upper, lower):
            return 0.0
        return WEAK + CERTAIN * self.shared_walls(upper, lower) ** 2 + CERTAIN * self.frame.is_captioned

    def shared_walls(self, upper: Row, lower: Row) -> float:
        """The share of the upright rules inside the frame that pass both rows, of those that pass one."""
        if self.frame is None or not len(self.walls):
            return 0.0
        x0, x1 = self.frame.box[0] + upper.size, self.frame.box[2] - upper.size
        first, second = (touching(self.walls, (x0, y, x1, y))[:, 0] for y in map(middle_of, (upper, lower)))
        fewer, more = sorted((first, second), key=len)
        return (
            float((abs(fewer[:, None] - more) < IN_COLUMN * upper.size).any(axis=1).mean())
            if len(fewer)
            else 0.0
        )

    def is_ruled(self, top: float, bottom: float, row: Row) -> bool:
        """Whether a rule between two heights runs along most of a row."""
        between = self.rules[bisect_left(self.rules, top, key=_Y) : bisect(self.rules, bottom, key=_Y)]
        return any(
            x1 - x0 > MOST * (row.x1 - row.x0) and x0 <= row.x1 and row.x0 <= x1 for x0, _, x1, _ in between
        )


def find_runs(rows: Sequence[Row], graphics: Graphics, frame: Frame | None = None) -> Iterator[slice]:
    """The stretches of rows that may each be a table."""
    paired = _with_centred_cells(rows)
    backbone = [n for n, row in enumerate(paired) if len(row.phrases) > 1 and not is_label(row)]
    if len(backbone) < (1 if frame else 2):
        return
    rules = sorted(graphics.separators.tolist(), key=_Y)
    page = _Page(paired, rules, graphics.rules.vertical, graphics.fills, frame)
    runs = [backbone[:1]]
    for at, number in enumerate(backbone[1:], 1):
        if _seam_odds(page, runs[-1], backbone[at : at + MEMORY]) >= 0:
            runs[-1].append(number)
        else:
            runs.append([number])
    done = 0
    for run, following in pairwise([*runs, [len(rows)]]):
        if len(run) > 1 or page.holds(rows[run[0]]):
            start, stop = run[0], run[-1] + 1
            split = [page.rows[number] for number in run]
            while start > done and _head_odds(page, start - 1, split) > 0:
                start -= 1
            while stop < following[0] and _tail_odds(page, stop, run) > 0:
                stop += 1
            yield slice(start, done := stop)


def _with_centred_cells(rows: Sequence[Row]) -> list[Row]:
    """The rows, in which a lone phrase half a line below another, and clear of it, counts as beside it."""
    paired = list(rows)
    for number, (above, row) in enumerate(pairwise(rows), 1):
        if (
            len(row.phrases) == len(above.phrases) == 1
            and max(row.x0 - above.x1, above.x0 - row.x1) > row.size
            and _step(above, row) < STAGGERED
        ):
            paired[number] = row_of(above.phrases + row.phrases)._replace(baseline=row.baseline)
    return paired


def _step(upper: Row, lower: Row) -> float:
    return (lower.baseline - upper.baseline) / max(upper.size, lower.size)


def _seam_odds(page: _Page, run: list[int], later: list[int]) -> float:
    """The odds that the first of the later rows goes on with the run."""
    rows = page.rows
    above, row, between = rows[run[-1]], rows[later[0]], rows[run[-1] + 1 : later[0]]
    if len(between) > MAX_LONE_ROWS and _lies_across(between[0], above) and not page.holds(row):
        return -CERTAIN  # a paragraph
    step = max(_step(*pair) for pair in pairwise(rows[run[-1] : later[0] + 1]))
    has_figures = _has_figures(row) and _has_figures(above)
    is_twin = _pair_off(above, row) and (has_figures or (len(row.phrases) > 3 and not _is_bold(row)))
    if is_twin and has_figures and not between and step < ROW_STEP:
        return CERTAIN
    uppers = [rows[number] for number in run[-MEMORY:]]
    widest = max((rows[number] for number in _until_gap(rows, later)), key=lambda own: len(own.phrases))
    is_head = len(run) <= MEMORY and not any(map(_has_figures, uppers))
    is_ruled = page.is_ruled(above.baseline, row.baseline, widest)
    has_break = is_ruled or bool(between) or step > ROW_STEP
    in_columns = is_in_columns(row, uppers)
    agrees = in_columns or _shares_gaps(row, uppers) or _shares_gaps(widest, uppers)
    is_header = is_head and (is_ruled or _is_bold(above)) and (agrees or _names_columns(uppers, widest))
    has_fields = sum(":" in phrase.text for own in uppers for phrase in own.phrases) > len(uppers)
    is_over_cells = above.x0 > min(
        rows[number].phrases[0].x1 for number in later if rows[number].x0 <= row.x0
    )
    is_across = len(row.phrases) == 2 and _lies_across(row, above)
    return (
        FAIR
        + _by_frame(page, above, row, is_head) * (not _repeats_header(page, run, later[0]))
        + _by_gap(step, page, run, later)
        + _by_lone_rows(between, uppers, row)
        + (WEAK * in_columns if agrees or is_header else -WEAK - (FAIR + WEAK * (not is_head)) * has_break)
        + FAIR * (step < STAGGERED and not between)
        + STRONG * _counts_on(row, uppers)
        + FAIR * ((is_header or is_twin) and len(above.phrases) > 2)
        + FAIR * (is_total(row) and _has_figures(row) and lines_up(row.phrases[-1], above.phrases[-1]))
        - (STRONG + FAIR)
        * (
            has_break
            and (not is_head or len(run) > 3 or (_is_bold(row) and not _is_bold(above)))
            and _opens_table(page, run, later)
        )
        - FAIR * (has_break and not (is_head or in_columns or _has_figures(row)))
        - FAIR * (has_break and not is_head and row.size * OTHER_SIZE < above.size and not _has_figures(row))
        - (STRONG + FAIR) * (has_break and has_fields and not in_columns)
        - STRONG * (len(run) == 1 and _is_stray(page, above, row, widest, is_over_cells))
        - STRONG
        * (
            is_across
            or (
                len(above.phrases) == 2
                and row.x0 < above.x0 + row.size
                and not is_over_cells
                and _lies_across(above._replace(phrases=above.phrases[:1]), row)
            )
        )
    )


def _counts_on(row: Row, uppers: Sequence[Row]) -> bool:
    """Whether a row of figures has the number after that of an earlier one, as an invoice's items have."""
    number = row.phrases[0]
    if not (number.text.isdecimal() and len(number.text) < 4 and len(row.phrases) > 2 and _has_figures(row)):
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
        if _step(rows[b - 1], rows[b]) > ROW_STEP or b > a + 2
    )
    return later[: next(ends, len(later))]


def _by_frame(page: _Page, above: Row, row: Row, is_head: bool) -> float:
    if page.frame is None or page.holds(above) == page.holds(row):
        return page.hold_on(above, row) + FAIR * (page.holds(row) and not (page.frame and page.frame.is_grid))
    is_text = all(map(is_prose, (row if page.holds(above) else above).phrases))
    is_closed = page.holds(above) and not is_head and (page.frame.is_captioned or page.frame.is_grid)
    return -WEAK * (not is_head) - FAIR * is_closed - STRONG * is_text


def _by_gap(step: float, page: _Page, run: list[int], later: list[int]) -> float:
    """A gap counts as far as it exceeds those between the rows on either side."""
    if step < ROW_STEP:
        return 0.0
    rows = page.rows
    sides = (run[1:][-MEMORY:], later[1:3])
    usual = max((min(_step(rows[n - 1], rows[n]) for n in side) for side in sides if side), default=0.0)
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
        + STRONG * (len(texts) > MAX_LONE_ROWS)
    )


def _repeats_header(page: _Page, run: list[int], number: int) -> bool:
    """Whether a row after a gap names the first column as the run's first row does."""
    name = page.rows[number].phrases[0].text
    is_again = (
        len(run) > MEMORY and name == page.rows[run[0]].phrases[0].text != page.rows[run[1]].phrases[0].text
    )
    is_apart = _step(*page.rows[run[-1] : run[-1] + 2]) > WRAP_STEP and number > run[-1] + 1
    return is_again and is_apart and name.isalpha()


def _opens_table(page: _Page, run: list[int], later: list[int]) -> bool:
    """Whether the rows after a break start with a header: the run's own again, or words over figures."""
    rows = page.rows
    row, first = rows[later[0]], rows[run[0]]
    if len(run) < 2:
        return False
    names = [phrase.text for phrase in row.phrases]
    repeats = names[0] == first.phrases[0].text != rows[run[1]].phrases[0].text
    if _has_figures(row):
        return _repeats_header(page, run, later[0])
    repeats = repeats or names[-2:] == [phrase.text for phrase in first.phrases[-2:]]
    is_set_off = _step(rows[later[0] - 1], row) > ROW_STEP or later[0] > run[-1] + 1
    is_other = _has_figures(rows[run[-1]]) or not is_in_columns(row, [rows[n] for n in run[-MEMORY:]])
    over_figures = is_other and any(_has_figures(rows[n]) for n in later[1:])
    is_marked = _is_bold(row) or is_period(names[-1]) or row.x0 > rows[run[-1]].phrases[0].x1
    return is_set_off and (repeats or (over_figures and is_marked))


def _is_stray(page: _Page, row: Row, below: Row, widest: Row, is_over_cells: bool) -> bool:
    """Whether a row is a running head or a heading, above a table with other columns."""
    if len(row.phrases) > 3:
        return False
    has_fewer = len(row.phrases) == 2 < len(widest.phrases) and not is_over_cells
    is_far = _step(row, below) > ROW_STEP
    if _is_above_top_rule(page, row, below, widest):
        return has_fewer or (is_far and not is_in_columns(row, [widest]))
    return has_fewer and is_far


def _is_above_top_rule(page: _Page, row: Row, below: Row, widest: Row) -> bool:
    """Whether a rule as wide as the table runs under a row, and none over it."""
    over = row.baseline - EMPTY_ROW_STEP * row.size
    return page.is_ruled(row.baseline, below.baseline, widest) and not page.is_ruled(
        over, row.baseline, widest
    )


def _has_figures(row: Row) -> bool:
    return any(is_value(phrase.text) and not is_period(phrase.text) for phrase in row.phrases[1:])


def _is_bold(row: Row) -> bool:
    return all(phrase.words[0].font.bold for phrase in row.phrases)


def is_in_columns(row: Row, others: Sequence[Row]) -> bool:
    cells = [cell for other in others for cell in other.phrases]
    return sum(any(lines_up(p, cell, IN_COLUMN) for cell in cells) for p in row.phrases) >= MOST * len(
        row.phrases
    )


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


def _head_odds(page: _Page, number: int, split: list[Row]) -> float:
    """The odds that a lone row above a table is a line of its header."""
    row, below = page.rows[number], page.rows[number + 1]
    if len(row.phrases) > 1 or is_label(row):
        return -CERTAIN
    widest = max(split, key=lambda own: own.x1 - own.x0)
    step = _step(row, below)
    is_over_cells = min(own.phrases[0].x1 for own in split) < row.x0 and row.x1 < widest.x1 + 2 * row.size
    top = row.baseline - ROW_STEP * row.size
    hold = page.hold_on(row, below)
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
        - STRONG * (not hold and _is_above_top_rule(page, row, below, widest))
        - WEAK
    )


def _starts_band(page: _Page, row: Row, widest: Row) -> bool:
    """Whether a row lies on a shaded band of its own, which the table's rows follow directly."""
    x0, top, x1, bottom = touching(page.fills, (row.x0, middle_of(row), row.x0, middle_of(row))).T
    return bool(
        ((x1 - x0 > MOST * (widest.x1 - widest.x0)) & (bottom - top < EMPTY_ROW_STEP * row.size)).any()
    )


def _is_in_caption(page: _Page, number: int, widest: Row) -> bool:
    """Whether a row only goes on with a caption, with no rule between them."""
    row = page.rows[number]
    for above, below in reversed(list(pairwise(page.rows[max(number - MEMORY, 0) : number + 1]))):
        if _step(above, below) > WRAP_STEP or page.is_ruled(above.baseline, row.baseline, widest):
            return False
        if is_label(above):
            return True
    return False


def _tail_odds(page: _Page, number: int, run: list[int]) -> float:
    """The odds that a lone row under a table is the rest of a cell, or a last row."""
    rows = page.rows
    row, above, last = rows[number], rows[number - 1], rows[run[-1]]
    phrase, step = row.phrases[0], _step(above, row)
    if is_rule(row) or caption_kind(phrase.text):
        return CERTAIN if is_rule(row) and step < WRAP_STEP else -CERTAIN
    widest = max((rows[n] for n in run[-MEMORY:]), key=lambda own: len(own.phrases))
    is_ruled = page.is_ruled(above.baseline, row.baseline, widest)
    is_tighter = len(run) > 1 and step * ROOMIER < _step(rows[run[-1] - 1], last)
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
        and step < ROOMIER * _step(rows[n], rows[n + 1])
        for n in run[-MEMORY:-1]
        if _has_figures(rows[n]) and _step(rows[n], rows[n + 1]) < ROW_STEP
    )
    return (
        _hold_on_tail(page, number, run[-1], widest)
        + FAIR * (not is_in_stub or takes_up(phrase.text) or step < STAGGERED)
        + FAIR * (is_closed or (is_tighter and not is_smaller))
        + STRONG * (is_like_others and not is_ruled)
        - (FAIR + WEAK) * (is_ruled or step > WRAP_STEP)
        - STRONG * (covered(phrase, widest) > 1)
        - STRONG * (is_note or (is_ruled and is_smaller) or step > EMPTY_ROW_STEP)
        - WEAK
    )


def _hold_on_tail(page: _Page, number: int, last: int, widest: Row) -> float:
    """A frame's last band may hold the notes. It is the others, and that of the last cells, that it binds."""
    row, cells = page.rows[number], page.rows[last]
    hold = page.hold_on(cells, row)
    if page.frame is None or hold <= WEAK:
        return hold
    if page.is_ruled(row.baseline, page.frame.box[3] - row.size, widest):
        return 2 * CERTAIN
    is_own_band = page.is_ruled(cells.baseline, row.baseline, widest)
    return WEAK if is_own_band and not page.shared_walls(cells, row) else STRONG + WEAK
