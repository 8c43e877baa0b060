"""Find the tables among the rows of a column by the way that their cells line up."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pdflayout.base.content import Floats
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.lines.rows import lines_of, row_of
from pdflayout.geometry.model import Phrase, Region, Row, TableRegion
from pdflayout.geometry.rules import touching
from pdflayout.geometry.tables.cells import finish_table
from pdflayout.geometry.tables.draft import draft_table
from pdflayout.geometry.tables.fitting import lines_up, starts_on_edge
from pdflayout.geometry.tables.plausible import is_aligned_table, may_be_table
from pdflayout.geometry.tables.row_starts import OVERLAPPING_STEP, ROOMIER
from pdflayout.geometry.tables.wording import is_label
from pdflayout.text.leaders import is_typed_rule
from pdflayout.text.numbers import is_value
from pdflayout.text.sentences import takes_up

# In ems.
MAX_ROW_STEP = 3.6  # between two rows of one table, with an empty row between them
HEADER_STEP = 2.2  # between a header's lines; rows further apart have to share their columns
HEAD_STEP = 2.8  # a row with a rule under it and none above is a running head, this far from the next
WRAP_STEP = 1.45  # between the lines of a wrapped cell

MOST = 0.8  # the share of a row that a rule of the whole table, or a line of a paragraph, reaches
SAME_SIZE = 0.95  # the ratio below which a line is a note in smaller type
ONE_TO_ONE = 0.6  # of the overlaps between two rows of one table; the rest are spanning cells
MAX_LONE_ROWS = 12  # rows with one phrase in a run: the lines of a long wrapped cell
GAP_MEMORY = 6  # rows with several phrases that a new row is compared with


def split_off_tables(rows: Sequence[Row], graphics: Graphics) -> list[Region]:
    """The rows of one column as tables and the lines between them."""
    regions: list[Region] = []
    done = 0
    for start, stop in _runs(_with_centred_cells(rows), graphics.separators):
        start = _header_start(rows, start, stop, done, graphics.separators)
        if table := _table_of(rows[start:stop], graphics):
            regions += [lines_of(rows[done:start]), table] if start > done else [table]
            done = stop
    return [*regions, lines_of(rows[done:])] if done < len(rows) else regions


def _table_of(rows: Sequence[Row], graphics: Graphics) -> TableRegion | None:
    draft = draft_table(rows, graphics.rules._replace(horizontal=graphics.separators), in_grid=False)
    if draft is None or not may_be_table(draft):
        return None
    table = finish_table(draft)
    return table if is_aligned_table(draft, table, graphics) else None


def _with_centred_cells(rows: Sequence[Row]) -> list[Row]:
    """The rows, in which a lone phrase half a line below another, and clear of it, counts as beside it."""
    paired = list(rows)
    for number, (above, row) in enumerate(pairwise(rows), 1):
        if (
            row.baseline - above.baseline < OVERLAPPING_STEP * row.size
            and len(row.phrases) == len(above.phrases) == 1
            and max(row.x0 - above.x1, above.x0 - row.x1) > row.size
        ):
            paired[number] = row_of(above.phrases + row.phrases)._replace(baseline=row.baseline)
    return paired


def _runs(rows: Sequence[Row], rules: Floats) -> Iterator[tuple[int, int]]:
    """The stretches of rows that start with several phrases and keep the gaps between them open."""
    start = 0
    while start < len(rows):
        if len(rows[start].phrases) == 1 or is_label(rows[start]) or _is_stray(rows, start, rules):
            start += 1
            continue
        stop = _run_end(rows, start, rules)
        if sum(len(row.phrases) > 1 for row in rows[start:stop]) > 1:
            yield start, stop
        start = stop


def _is_stray(rows: Sequence[Row], number: int, rules: Floats) -> bool:
    """Whether a row is a running head or a heading, above a table with other columns."""
    row = rows[number]
    following = max(rows[number + 1 : number + 1 + GAP_MEMORY], key=lambda row: len(row.phrases), default=row)
    if len(row.phrases) > 3 or following is row:
        return False
    step = _step(row, rows[number + 1])
    fewer = len(row.phrases) == 2 and len(following.phrases) > 2
    if _is_above_top_rule(row, rows[number + 1], following, rules):
        return fewer or step > HEAD_STEP
    return fewer and row.x0 < following.phrases[0].x1 and (step > HEADER_STEP or _lies_across(row, following))


def _is_above_top_rule(row: Row, below: Row, widest: Row, rules: Floats) -> bool:
    """Whether a rule as wide as the table runs under a row, and none over it."""
    return _ruled_between(row.baseline, below.baseline, widest, rules) and not _ruled_between(
        row.baseline - MAX_ROW_STEP * row.size, row.baseline, widest, rules
    )


def _ruled_between(top: float, bottom: float, row: Row, rules: Floats) -> bool:
    """Whether a rule between two heights runs along most of a row."""
    x0, _, x1, _ = touching(rules, (row.x0, top, row.x1, bottom)).T
    return bool((x1 - x0 > MOST * (row.x1 - row.x0)).any())


def _is_ruled_header(split: Sequence[Row], row: Row, rules: Floats) -> bool:
    """Whether the rows so far are a header between two rules, over the columns of a row well below."""
    first, last = split[0], split[-1]
    return (
        len(split) <= GAP_MEMORY
        and _step(last, row) < 2 * MAX_ROW_STEP
        and len(row.phrases) > 2
        and _shares_gaps(row, split)
        and _ruled_between(last.baseline, row.baseline, row, rules)
        and _ruled_between(first.baseline - MAX_ROW_STEP * first.size, first.baseline, row, rules)
        and not any(is_value(phrase.text) for phrase in last.phrases)
    )


def _step(upper: Row, lower: Row) -> float:
    return (lower.baseline - upper.baseline) / max(upper.size, lower.size)


def _run_end(rows: Sequence[Row], start: int, rules: Floats) -> int:
    split = [rows[start]]
    stop = start + 1
    for number in range(start + 1, len(rows)):
        row, step = rows[number], _step(rows[number - 1], rows[number])
        under_header = step > MAX_ROW_STEP and _is_ruled_header(split, row, rules)
        if (step > MAX_ROW_STEP and not under_header) or number - stop > MAX_LONE_ROWS or is_label(row):
            break
        if len(row.phrases) <= 2 and _is_text_between(rows, number, split[-1]):
            break
        if len(row.phrases) > 1:
            if (step > HEADER_STEP or number > stop) and len(split) > 2 and _starts_anew(row, split):
                break
            split.append(row)
            stop = number + 1
        elif number == stop and step < WRAP_STEP and _wraps(rows, number, split, rules):
            stop = number + 1
    return stop


def _starts_anew(row: Row, split: Sequence[Row]) -> bool:
    """Whether a row after a gap has other columns than those before it, or repeats their header."""
    label = row.phrases[0].text
    repeats = label == split[0].phrases[0].text and label != split[1].phrases[0].text and not is_value(label)
    return repeats or not _shares_gaps(row, split[-GAP_MEMORY:])


def _covered(phrase: Phrase, split: Row) -> int:
    return sum(cell.x0 < phrase.x1 and phrase.x0 < cell.x1 for cell in split.phrases)


def _lies_across(row: Row, split: Row) -> bool:
    """Whether the row has a line of prose that reaches from the first cell of another row into the next."""
    if is_value(row.phrases[-1].text) and lines_up(row.phrases[-1], split.phrases[-1]):
        return False  # a long label with its figure
    starts_left = row.x0 < split.phrases[1].x0 and row.x0 < split.phrases[0].x1 + row.size
    return starts_left and any(_covered(phrase, split) > 1 and is_prose(phrase) for phrase in row.phrases)


def _is_text_between(rows: Sequence[Row], number: int, split: Row) -> bool:
    """Whether a row is prose across the cells above or below it, and no heading within their table."""
    row = rows[number]
    following = next((other for other in rows[number + 1 : number + 3] if len(other.phrases) > 1), split)
    if not _lies_across(row, split) and not (len(row.phrases) == 1 and _lies_across(row, following)):
        return False
    if _keeps_edge(row, [split, *rows[number + 1 : number + 2]]):
        return False
    if following is split or len(following.phrases) < 3:
        return True
    short = row.x1 - row.x0 < MOST * (split.x1 - following.x0)
    return not ((short or len(row.phrases) > 1) and _shares_gaps(following, [split]))


def _keeps_edge(row: Row, around: Sequence[Row]) -> bool:
    """Whether a word starts just where a cell does above and below, as after a cell that fills its column."""
    words = (word for phrase in row.phrases if not phrase.pitch for word in phrase.words[1:])
    return any(starts_on_edge(word.x0, around) for word in words)


def _shares_gaps(row: Row, others: Sequence[Row]) -> bool:
    """Whether the row's phrases mostly pair off with those of one of the others."""
    for other in reversed(others):
        covered = [_covered(phrase, other) for phrase in row.phrases]
        covering = [_covered(phrase, row) for phrase in other.phrases]
        paired = min(sum(map(bool, covered)), sum(map(bool, covering)))
        if paired >= max(2, ONE_TO_ONE * sum(covered), min(len(covered), len(covering)) / 2):
            return True
    return False


def _wraps(rows: Sequence[Row], number: int, split: Sequence[Row], rules: Floats) -> bool:
    """Whether a row's one phrase carries on a cell above it."""
    row, above, last = rows[number], rows[number - 1], split[-1]
    phrase = row.phrases[0]
    if is_typed_rule(phrase.text):
        return True
    if _covered(phrase, last) > 1 or _ruled_between(above.baseline, row.baseline, last, rules):
        return False
    step = _step(above, row)
    tighter = len(split) > 1 and step * ROOMIER < _step(split[-2], last) and row.size >= SAME_SIZE * last.size
    closed = _ruled_between(row.baseline, row.baseline + HEADER_STEP * row.size, last, rules)
    return row.x0 > last.phrases[0].x1 or takes_up(phrase.text) or step < WRAP_STEP / 2 or tighter or closed


def _header_start(rows: Sequence[Row], start: int, stop: int, limit: int, rules: Floats) -> int:
    """The start of a run, moved up over header lines that have a single phrase."""
    stub_end = min(row.phrases[0].x1 for row in rows[start:stop])
    widest = max(rows[start:stop], key=lambda row: row.x1 - row.x0)
    while start > limit:
        row, below = rows[start - 1], rows[start]
        step = _step(row, below)
        over_cells = stub_end < row.x0 and row.x1 < widest.x1 + 2 * row.size and step < HEADER_STEP
        if len(row.phrases) > 1 or is_label(row) or row.size > 1.15 * below.size:
            break
        if not over_cells and not (step < WRAP_STEP / 2 and _covered(row.phrases[0], below) <= 1):
            break
        if _is_above_top_rule(row, below, widest, rules):
            break
        start -= 1
    return start
