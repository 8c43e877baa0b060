"""Make more examples of a labelled page, by changing it in ways whose effect on its labels is known.

A real table has one length, one ruling and one draw order, so the decision trees could memorise it by
those. Its variants show them which features do not matter.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

import numpy as np

from pdflayout.base.arrays import where, with_first
from pdflayout.base.content import Floats, Mask, PageContent
from pdflayout.base.measures import DESCENT, SAME_ROW, STAGGERED, WORD_SPACE
from pdflayout.geometry.model import WordBox
from training.alignment import LabelledTable
from training.table_scores import Grid, plain

RULE_REACH = 1.5  # ems above a table's text and under it, within which rules and shading are its own
KEPT_ROWS = 3  # at most, at each end of a shortened table's body

Variant = tuple[PageContent, Grid]  # the changed page, and the table's expected cells


def variants(page: PageContent, table: LabelledTable, random: Random) -> Iterator[Variant]:
    """One of each kind that the table allows. It must not be rotated, and aligned with its label."""
    made = (change(page, table, random) for change in (shorter, narrower, plainer, reordered))
    return filter(None, made)


def shorter(page: PageContent, table: LabelledTable, random: Random) -> Variant | None:
    """Without some rows from the middle of its body. All that is under them moves up."""
    rows, em = _words_by(table, axis=0), table.rows[0].size
    first = (table.header_rows or 1) + 1
    has_row_labels = any(row[0] for row in table.grid[first - 1 :])
    cuts = {}  # for each row that starts clear of those above it, a height just under those
    for row in sorted(rows.keys() & range(first, len(table.grid))):
        above = max((word.baseline for other in rows if other < row for word in rows[other]), default=0)
        below = min(word.baseline for other in rows if other >= row for word in rows[other])
        if below - above > STAGGERED * em and (table.grid[row][0] or not has_row_labels):
            cuts[row] = above + DESCENT * em
    if len(cuts) < 2:
        return None
    cuts[len(table.grid)] = table.rows[-1].baseline + DESCENT * em
    start = random.choice(list(cuts)[: min(KEPT_ROWS, len(cuts) // 2)])
    stop = random.choice([row for row in cuts if row > start][-KEPT_ROWS - 1 :])
    return _without_y_range(page, cuts[start], cuts[stop]), [*table.grid[:start], *table.grid[stop:]]


def narrower(page: PageContent, table: LabelledTable, random: Random) -> Variant | None:
    """Without some of its columns, never the first. Those at their right move left."""
    cuts = _column_cuts(table)
    if len(cuts) < 2:
        return None
    start, stop = sorted(random.sample(sorted(cuts), 2))
    grid = [[*row[:start], *row[stop:]] for row in table.grid]
    if not any(grid[0][1:]) or not all(plain("".join(row)) for row in grid):
        return None
    return _without_x_range(page, table, cuts[start], cuts[stop]), grid


def plainer(page: PageContent, table: LabelledTable, random: Random) -> Variant | None:
    """Without its vertical rules, without its shading, or with nothing drawn at all."""
    is_vertical, none = page.rules[:, 0] == page.rules[:, 2], page.rules[:0]
    pages = [replace(page, rules=page.rules[~is_vertical])] if is_vertical.any() else []
    pages += [replace(page, fills=none)] if len(page.fills) else []
    pages += [replace(page, rules=none, fills=none)] if len(page.rules) else []
    return (random.choice(pages), table.grid) if pages else None


def reordered(page: PageContent, table: LabelledTable, _: Random) -> Variant | None:
    """Untagged and drawn line by line, as a printer driver would, in place of cell by cell."""
    glyphs, em = page.glyphs, page.glyphs.size[1:]
    jumps = np.abs(np.diff(glyphs.x) - glyphs.advance[:-1]) > WORD_SPACE * em
    starts = with_first(jumps | (np.abs(np.diff(glyphs.y)) > SAME_ROW * em))
    first = where(starts)[starts.cumsum() - 1]  # of each glyph's run
    order = np.lexsort((glyphs.x[first], (glyphs.y[first] / 2).round()))
    if (np.diff(order) == 1).all():
        return None
    return replace(page, glyphs=glyphs.take(order)).untagged(), table.grid


def _words_by(table: LabelledTable, axis: int) -> dict[int, list[WordBox]]:
    """The words of each row of the label, or of each column."""
    words = defaultdict(list)
    for word in (word for row in table.rows for phrase in row.phrases for word in phrase.words):
        if word.order in table.cells:
            words[table.cells[word.order][axis]].append(word)
    return words


def _column_cuts(table: LabelledTable) -> dict[int, float]:
    """For each column that no cell or header reaches into from the left, where the text before it ends."""
    columns, names = _words_by(table, axis=1), table.grid[0]
    phrases = [phrase for row in table.rows for phrase in row.phrases]
    cuts = {}
    for column in (before + 1 for before in columns if before < len(names)):
        end = max(word.x1 for other in columns if other < column for word in columns[other])
        end = max(phrase.x1 for phrase in phrases if phrase.x0 < end)
        is_clear = all(word.x0 > end for other in columns if other >= column for word in columns[other])
        if is_clear and (column == len(names) or names[column]):
            cuts[column] = end
    return cuts


def _without_y_range(page: PageContent, top: float, bottom: float) -> PageContent:
    glyphs = page.glyphs.take((page.glyphs.y <= top) | (page.glyphs.y > bottom))
    page = replace(page, glyphs=replace(glyphs, y=_closed_up(glyphs.y, top, bottom)))
    return _with_shapes(page, lambda boxes: _cut(boxes, np.full(len(boxes), True), 1, top, bottom))


def _without_x_range(page: PageContent, table: LabelledTable, left: float, right: float) -> PageContent:
    """Only the table is cut, and not the text above it or below."""
    top, bottom, reach = table.rows[0].box[1], table.rows[-1].box[3], RULE_REACH * table.rows[0].size
    glyphs = page.glyphs
    middles, is_level = glyphs.x + glyphs.advance / 2, (glyphs.y > top) & (glyphs.y < bottom)
    moved = replace(glyphs, x=glyphs.x - (right - left) * (is_level & (middles > right)))
    page = replace(page, glyphs=moved.take(~(is_level & (middles > left) & (middles <= right))))

    def cut(boxes: Floats) -> Floats:
        return _cut(boxes, (boxes[:, 3] > top - reach) & (boxes[:, 1] < bottom + reach), 0, left, right)

    return _with_shapes(page, cut)


def _with_shapes(page: PageContent, change: Callable[[Floats], Floats]) -> PageContent:
    rules, fills, drawings, images = map(change, (page.rules, page.fills, page.drawings, page.images))
    return replace(page, rules=rules, fills=fills, drawings=drawings, images=images)


def _cut(boxes: Floats, which: Mask, axis: int, start: float, end: float) -> Floats:
    """Remove the range from `start` to `end` along an axis from `which` boxes, and close the gap."""
    cut = boxes.copy()
    cut[which, axis::2] = _closed_up(boxes[which, axis::2], start, end)
    kept: Floats = cut[~(which & (boxes[:, axis] > start) & (boxes[:, axis + 2] <= end))]
    return kept


def _closed_up(places: Floats, start: float, end: float) -> Floats:
    moved: Floats = places - (places - start).clip(0, end - start)
    return moved
