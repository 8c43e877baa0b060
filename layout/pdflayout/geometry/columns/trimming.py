"""Trim two columns of the text above and below them that is not theirs, though it does not cross the gutter.

Canal Notes                    17       a running head
   A. Keeper        B. Clerk            rows that are level across the gutter
   Lock Office      Toll Office
running text, line  more running        the columns
after line          text
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import count_between, greatest, least, where, with_first
from pdflayout.base.content import Floats, Indices
from pdflayout.base.evidence import BEYOND_CHANCE
from pdflayout.base.limits import MAX_TRIED
from pdflayout.base.measures import FLUSH, LEVEL, NEARBY, ROUNDING, SAME_MARGIN
from pdflayout.geometry.columns.sheet_arrays import SheetArrays
from pdflayout.geometry.columns.sides import ALL_IN_STEP, HEADING_SIZE, count_starts
from pdflayout.text.sentences import ends_sentence

# In ems.
BAND_GAP = 0.75  # a taller gap across both columns starts a new band, such as a running head or a table
HEADING_GAP = 1.5  # a heading stands closer than this to its text


class _Gutter(NamedTuple):
    sheet: SheetArrays
    x: float
    margins: Floats  # where the lines of running text start, in order
    separators: Floats
    em: float


def trim_to_columns(
    sheet: SheetArrays, inside: Indices, x: float, limits: tuple[float, float], separators: Floats, em: float
) -> Indices:
    """The items of `inside` that belong to the columns at `x`. `limits` are the gutter's top and bottom."""
    top, bottom = sheet.top[inside], sheet.bottom[inside]
    starts = where(with_first(top[1:] - np.maximum.accumulate(bottom)[:-1] > BAND_GAP * em))
    has_block = np.maximum.reduceat(sheet.block[inside], starts) >= 0
    is_tall = np.maximum.reduceat(bottom, starts) - top[starts] > NEARBY * em
    is_ruled = np.maximum.reduceat(sheet.ruled[inside], starts) >= 0
    body = where(has_block & (is_tall | is_ruled)).tolist() or where(has_block).tolist()
    edges = [*starts.tolist(), len(inside)]
    bands = [inside[start:stop] for start, stop in pairwise(edges)]
    gutter = _Gutter(sheet, x, np.sort(sheet.x0[sheet.running]), separators, em)
    head = _count_foreign_bands(gutter, bands[: body[0] + 1], limits[0])
    tail = _count_foreign_bands(gutter, bands[body[-1] :][::-1], limits[1])
    kept = inside[edges[head] : edges[len(bands) - tail]]
    return kept[:-1] if _returns_to_margin(gutter, kept) else kept


def _returns_to_margin(gutter: _Gutter, items: Indices) -> bool:
    """Whether the last item is the next line of the paragraph at the right, back at the left margin."""
    (sheet, x, _, _, em), last = gutter, items[-1]
    if sheet.x0[last] > x or sheet.continues[last] or not sheet.lower[last]:
        return False
    right = items[sheet.x0[items] > x]
    if not len(right) or ends_sentence(sheet.text[line := right[-1]]):
        return False
    step = sheet.baseline[last] - sheet.baseline[line]
    if not abs(step - sheet.leading[line]) < FLUSH * em < step:
        return False
    # The left column may have an unfinished line there too, such as the indented first line of a paragraph.
    is_level = np.abs(sheet.baseline[items] - sheet.baseline[line]) < LEVEL * em
    is_alike = np.abs(sheet.size[items] - sheet.size[last]) < ROUNDING * em
    rivals = items[is_level & is_alike & sheet.prose[items] & (sheet.x0[items] < x)]
    return all(ends_sentence(sheet.text[at]) for at in rivals)


def _count_foreign_bands(gutter: _Gutter, bands: list[Indices], limit: float) -> int:
    """How many bands to trim. They run from the gutter's end inwards, and the last is always kept."""
    for count in range(min(len(bands) - 1, MAX_TRIED), 0, -1):
        if _is_spanning_table(gutter, bands[:count]):
            return count
    count = 0
    while count + 1 < len(bands) and _is_running_head(gutter, bands[count], bands[count + 1]):
        count += 1
    return count or int(len(bands) > 1 and _belongs_beyond(gutter, bands[0], bands[1], limit))


def _is_spanning_table(gutter: _Gutter, bands: list[Indices]) -> bool:
    """Whether the bands are rows that are level across the gutter, with no running text and no rules."""
    sheet, zone = gutter.sheet, np.concatenate(bands)
    if np.count_nonzero(sheet.running[zone]) or not _is_on_both_sides(gutter, bands[-1]):
        return False
    on_left = sheet.x0[zone] < gutter.x
    if count_between(gutter.margins, sheet.x0[zone[~on_left & sheet.prose[zone]]], LEVEL * gutter.em).any():
        return False
    starts = count_starts(sheet, zone[on_left], zone[~on_left], gutter.em)
    y = gutter.separators[:, 1]
    # A rule among these rows does not cross the gutter, so it shows that each side has a table of its own.
    rules_inside = (y > sheet.top[zone].min()) & (y < sheet.bottom[zone].max())
    return starts.both >= BEYOND_CHANCE and starts.in_step >= ALL_IN_STEP and not rules_inside.any()


def _is_on_both_sides(gutter: _Gutter, band: Indices) -> bool:
    return least(gutter.sheet.x0[band]) < gutter.x <= greatest(gutter.sheet.x0[band])


def _is_running_head(gutter: _Gutter, band: Indices, following: Indices) -> bool:
    """Whether a band is a running head or footer, rather than the first or last line of a column."""
    sheet, em = gutter.sheet, gutter.em
    top, bottom = sheet.top[band[0]], greatest(sheet.bottom[band])
    if min(bottom - least(sheet.top), greatest(sheet.bottom) - top) > NEARBY * em:
        return False
    if any(" = " in sheet.text[at] for at in band.tolist()):
        return False  # a displayed equation
    if _is_next_row(gutter, band, following):
        return False
    white = max(sheet.top[following[0]] - bottom, top - greatest(sheet.bottom[following]))
    at_margins = count_between(gutter.margins, sheet.x0[band], SAME_MARGIN * em).all()
    is_heading = least(sheet.size[band]) > HEADING_SIZE * em
    return not (
        at_margins and (is_heading or white < HEADING_GAP * em or (sheet.prose & sheet.lower)[band].any())
    )


def _is_next_row(gutter: _Gutter, band: Indices, following: Indices) -> bool:
    """Whether a band is several cells on one side of the gutter, each in line with one of the next band."""
    sheet, slack = gutter.sheet, FLUSH * gutter.em
    if len(band) < 2 or _is_on_both_sides(gutter, band):
        return False
    left, right = (count_between(np.sort(x[following]), x[band], slack) for x in (sheet.x0, sheet.x1))
    return bool((left + right).all())


def _belongs_beyond(gutter: _Gutter, band: Indices, following: Indices, limit: float) -> bool:
    """Whether a short band, all on the left, is nearer to the gutter's end at `limit` than to the next band.

    It is then the last line of a full-width paragraph above, or the heading of one below.
    """
    sheet, x, _, _, em = gutter
    if greatest(sheet.x0[band]) >= x or greatest(sheet.bottom[band]) - sheet.top[band[0]] > NEARBY * em:
        return False
    baseline = sheet.baseline.item(band[0])
    return abs(limit - baseline) < least(np.abs(sheet.baseline[following] - baseline))
