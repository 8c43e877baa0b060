"""Place the phrases of a table: each column is laid out on its own, and then the columns are packed."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from pdflayout.base.arrays import median
from pdflayout.base.measures import FLUSH, LETTER_WIDTH
from pdflayout.geometry.model import Phrase, Row, TableRegion
from pdflayout.geometry.tables.dividers import column_spans
from pdflayout.geometry.tables.draft import is_rule
from pdflayout.geometry.tables.header_spans import Span
from pdflayout.render.grid.anchors import CENTRE, LEFT, SAME_EDGE, Anchor, find_anchors
from pdflayout.render.grid.nudging import SHIFTS, nudged
from pdflayout.render.grid.placed import CELL_GAP, USUAL_PAGE_WIDTH, GridScale, PlacedRow, write_row
from pdflayout.text.leaders import ends_in_leader
from pdflayout.text.numbers import is_value
from pdflayout.text.widths import display_width

MAX_CELL_GAP = 4  # spaces; the eye loses the row across more
ROOMY_WIDTH = 120  # characters; a wider table gets the narrowest gaps
HEADER_OFFSET = 0.6  # ems between the centres of a header and its cells
FAR_APART = 18.0  # ems between two columns that are hardly read across


class _Slot(NamedTuple):
    """The phrases of one row that share columns: nearly always just one."""

    row: int
    first: int
    last: int
    phrase: Phrase  # all of them as one


def place_table(table: TableRegion, scale: GridScale, min_end: int) -> list[PlacedRow]:
    table = _with_rules_to_scale(table)
    slots = _slots(table)
    places, widths = _place_columns(slots, len(table.columns))
    spanning = [
        (slot, places[number][0] if number in places else 0)
        for number, slot in enumerate(slots)
        if slot.first != slot.last
    ]
    starts = _pack(table, widths, spanning, scale, min_end)
    ends = sorted(
        (slot.phrase.x1, starts[slot.first] + places[number][0] + display_width(slot.phrase.text))
        for number, slot in enumerate(slots if spanning else ())
        if slot.first == slot.last
    )
    found = [
        places.get(n) or _place_by_end(slot, ends, starts) or _place_spanning(slot, table, starts, widths)
        for n, slot in enumerate(slots)
    ]
    wanted = [starts[slot.first] + offset for slot, (offset, _) in zip(slots, found, strict=True)]
    if spanning:
        wanted = _with_labels_aligned(slots, _with_overlaps_kept(slots, wanted, places), table.rows)
    phrases, xs = [slot.phrase for slot in slots], [x for _, x in found]
    firsts = accumulate(Counter([slot.row for slot in slots]).values(), initial=0)
    return [
        write_row(Row(tuple(phrases[a:b]), *row[1:]), wanted[a:b], xs[a:b])
        for row, (a, b) in zip(table.rows, pairwise(firsts), strict=True)
    ]


def _with_overlaps_kept(slots: list[_Slot], starts: list[int], fixed: Container[int]) -> list[int]:
    """The starts, with each spanning cell nudged so as to overlap the cells that it does on the page.

    Only the cells of the next row up and down count. Slots at the positions in `fixed` stay where they are.
    """
    moved, by_row = starts.copy(), defaultdict(list)
    for slot, start in zip(slots, starts, strict=True):
        by_row[slot.row].append((slot.phrase, start))
    for number, (row, _, _, phrase) in enumerate(slots):
        near = () if number in fixed else (*by_row[row - 1], *by_row[row + 1])
        if met := [(other, start) for other, start in near if other.x0 < phrase.x1 and phrase.x0 < other.x1]:
            least = max(start for _, start in met) - display_width(phrase.text) + 1
            most = min(start + display_width(other.text) for other, start in met) - 1
            nearby = (starts[number] + shift for shift in SHIFTS)
            moved[number] = next((start for start in nearby if least <= start <= most), starts[number])
    return moved


def _with_labels_aligned(slots: list[_Slot], starts: list[int], rows: Sequence[Row]) -> list[int]:
    """The starts, with labels of totals or of fields aligned by the longest, whichever columns they cross."""
    starts, labels = starts.copy(), []
    for number, (row, first, _, phrase) in enumerate(slots):
        if phrase is rows[row].phrases[0] and not is_value(phrase.text):
            after = slots[number + 1 : number + 2]
            is_total = first and any(slot.row == row and is_value(slot.phrase.text) for slot in after)
            if is_total or phrase.text[-1] in ":：":
                labels.append(number)
    for anchor in find_anchors([slots[number].phrase for number in labels]):
        offsets = {labels[n]: offset for n, offset in anchor.offsets.items()}
        if any(slots[number].first < slots[number].last for number in offsets):
            longest = max(offsets, key=lambda number: display_width(slots[number].phrase.text))
            for number, offset in offsets.items():
                starts[number] = starts[longest] + offsets[longest] - offset
    return starts


def _with_rules_to_scale(table: TableRegion) -> TableRegion:
    """The table with its typed rules cut to their printed width, since tiny dots take too much room."""
    if not any(len(phrase.text) > USUAL_PAGE_WIDTH for row in table.rows for phrase in row.phrases):
        return table
    pitch = LETTER_WIDTH * max(row.size for row in table.rows)

    def shortened(row: Row) -> Row:
        phrases = (p._replace(text=p.text[: int((p.x1 - p.x0) / pitch) + 1]) for p in row.phrases)
        return row._replace(phrases=tuple(phrases))

    return replace(table, rows=tuple(shortened(row) if is_rule(row) else row for row in table.rows))


def _whole_span(phrase: Phrase, span: Span, row: list[Span], table: TableRegion) -> Span:
    """All the columns that a phrase stands over, unless another phrase of its row is in one of them."""
    first, last = table.spans.get(phrase, span) if len(row) < len(table.columns) else span
    if (first, last) == span or sum(first <= end and start <= last for start, end in row) > 1:
        return span
    return first, last


def _place_columns(slots: list[_Slot], count: int) -> tuple[dict[int, tuple[int, float]], list[int]]:
    """The place of each slot within its column, by position, and the columns' widths.

    A spanning slot has a place here only if it starts at the same x as another that starts in its column.
    """
    starting: list[list[int]] = [[] for _ in range(count)]
    for number, slot in enumerate(slots):
        starting[slot.first].append(number)
    places: dict[int, tuple[int, float]] = {}
    widths = []
    for column, numbers in enumerate(starting):
        edges = sorted(slots[n].phrase.x0 for n in numbers)
        members = [n for n in numbers if slots[n].last == column or _shares_start(slots[n].phrase, edges)]
        flush = {position for position, n in enumerate(members) if slots[n].last != column}
        placed = _place_column([slots[n].phrase for n in members], flush, has_indents=column == 0)
        places.update(zip(members, placed, strict=True))
        ending = (n for n in members if slots[n].last == column)
        widths.append(max((places[n][0] + display_width(slots[n].phrase.text) for n in ending), default=0))
    return places, widths


def _shares_start(phrase: Phrase, edges: list[float]) -> bool:
    slack = SAME_EDGE * phrase.size
    return bisect(edges, phrase.x0 + slack) - bisect(edges, phrase.x0 - slack) > 1


def spans_of(row: Row, table: TableRegion) -> list[Span]:
    """The first and last column of each of a row's phrases."""
    spans = column_spans(row, table.dividers)
    if len(spans) == 1 and is_rule(row):
        return [(spans[0][0], bisect(table.dividers, row.x1))]  # A rule of dots is no leader.
    if len(spans) == 2 and spans[0][1] == spans[1][0] > 0:
        label, figure = row.phrases
        if label.text[0].isalpha() and is_value(figure.text):
            return [(0, spans[1][0] - 1), spans[1]]  # The label of a total may stand in its figure's column.
    return spans


def _slots(table: TableRegion) -> list[_Slot]:
    slots: list[_Slot] = []
    for number, row in enumerate(table.rows):
        spans = spans_of(row, table)
        for phrase, span in zip(row.phrases, spans, strict=True):
            first, last = _whole_span(phrase, span, spans, table) if table.spans else span
            if slots and slots[-1].row == number and slots[-1].last >= first:
                _, first, _, before = slots.pop()
                text = before.text + " " * CELL_GAP + phrase.text
                phrase = before._replace(text=text, x1=phrase.x1, words=(*before.words, *phrase.words))
            slots.append(_Slot(number, first, max(first, last), phrase))
    return slots


def _place_column(phrases: Sequence[Phrase], flush: set[int], has_indents: bool) -> list[tuple[int, float]]:
    """For each cell of a column, its start within the column and the x that it is aligned by."""
    if not phrases:
        return []
    main, *others = find_anchors(phrases, keep_left=flush)
    pitch = median([phrase.pitch or LETTER_WIDTH * phrase.size for phrase in phrases])
    placed = {n: (-offset, main.x) for n, offset in main.offsets.items()}
    for anchor in others:
        if found := _column_by_neighbour(anchor, phrases, placed):
            column, x = found
        else:
            column, x = _column_by_distance(anchor, main, phrases, pitch), anchor.x
            if not has_indents and max(anchor.offsets) < min(main.offsets):
                column = _tucked_in(column, anchor, main, phrases)
        placed.update((n, (column - offset, x)) for n, offset in anchor.offsets.items())
    loose = [main, *others] if main.kind == CENTRE else others
    movable = {n for anchor in loose for n in anchor.offsets}
    starts = nudged(phrases, [placed[n][0] for n in range(len(phrases))], movable)
    least = min(starts)
    return [(start - least, placed[n][1]) for n, start in enumerate(starts)]


def _tucked_in(column: int, header: Anchor, main: Anchor, phrases: Sequence[Phrase]) -> int:
    """A header's column: centred over the main anchor's cells if it is on the page, or else within them."""
    (left, right, x0, x1), (before, after, start, end) = _reach(main, phrases), _reach(header, phrases)
    flush_left, flush_right = left - before, right - after
    if abs(x0 + x1 - start - end) < 2 * HEADER_OFFSET * phrases[0].size:
        return (flush_left + flush_right + 1) // 2
    return min(max(column, min(flush_left, flush_right)), max(flush_left, flush_right))


def _reach(anchor: Anchor, phrases: Sequence[Phrase]) -> tuple[int, int, float, float]:
    """Where an anchor's cells start and end: in characters from the anchor, and on the page."""
    cells = [(phrases[n], offset) for n, offset in anchor.offsets.items()]
    right = max(display_width(phrase.text) - offset for phrase, offset in cells)
    return -max(anchor.offsets.values()), right, min(p.x0 for p, _ in cells), max(p.x1 for p, _ in cells)


def _column_by_neighbour(
    anchor: Anchor, phrases: Sequence[Phrase], placed: dict[int, tuple[int, float]]
) -> tuple[int, float] | None:
    """The anchor's column, if one of its cells shares an edge with a placed cell just above or below."""
    for number, offset in anchor.offsets.items():
        phrase = phrases[number]
        for near in (number - 1, number + 1):
            if near in placed:
                other, start = phrases[near], placed[near][0]
                if abs(other.x0 - phrase.x0) < SAME_EDGE * phrase.size:
                    return start + offset, phrase.x0
                if abs(other.x1 - phrase.x1) < SAME_EDGE * phrase.size and not ends_in_leader(phrase.text):
                    return start + display_width(other.text) - display_width(phrase.text) + offset, phrase.x1
    return None


def _column_by_distance(anchor: Anchor, main: Anchor, phrases: Sequence[Phrase], pitch: float) -> int:
    """The anchor's column, from how far its first cell is from the column's main anchor."""
    number, offset = next(iter(anchor.offsets.items()))
    phrase = phrases[number]
    width = display_width(phrase.text)
    if main.x <= phrase.x0 or (main.kind == LEFT and phrase.x0 > main.x - pitch):
        start = round((phrase.x0 - main.x) / pitch)
    elif main.x >= phrase.x1:
        start = round((phrase.x1 - main.x) / pitch) - width
    else:
        start = -round(width * (main.x - phrase.x0) / (phrase.x1 - phrase.x0))
    return start + offset


def _pack(
    table: TableRegion, widths: list[int], spanning: list[tuple[_Slot, int]], scale: GridScale, min_end: int
) -> list[int]:
    """The start of each column, with as much room between them as the page has and the scale allows."""
    room = [round((right[0] - left[1]) / scale.pitch) for left, right in pairwise(table.columns)]
    for limit in range(MAX_CELL_GAP, CELL_GAP - 1, -1):
        starts, end = _sweep(widths, [max(CELL_GAP, min(gap, limit)) for gap in room], spanning)
        if end <= min(scale.width, ROOMY_WIDTH):
            break
    indent = max(0, min(scale.column(table.box[0]), max(scale.width, scale.widest) - end))
    # If the widest gap is very wide, as in a letterhead, the columns after it stay at the right.
    gap, after = max((gap, after) for after, gap in enumerate(room, 1))
    is_far = gap * scale.pitch > FAR_APART * median([row.size for row in table.rows])
    spare = max(max(min_end, scale.column(table.box[2]) if is_far else 0) - indent - end, 0)
    return [start + indent + spare * (column >= after) for column, start in enumerate(starts)]


def _sweep(widths: list[int], gaps: list[int], spanning: list[tuple[_Slot, int]]) -> tuple[list[int], int]:
    """Pack the columns from the left. Those under a longer spanning cell share out the room it needs."""
    widths, gaps = widths.copy(), [*gaps, 0]
    for slot, indent in sorted(spanning, key=lambda pair: pair[0].last - pair[0].first):
        inner = range(slot.first, slot.last)
        room = sum(widths[n] + gaps[n] for n in inner) + widths[slot.last]
        lacking = max(indent + display_width(slot.phrase.text) - room, 0)
        if slot.first == 0:  # a long label or note only needs room to its right
            widths[slot.last] += lacking
        else:
            for count, column in enumerate(inner):
                gaps[column] += (lacking + count) // len(inner)
    starts = [0, *accumulate(width + gap for width, gap in zip(widths, gaps, strict=True))]
    return starts[:-1], starts[-1]


def _place_by_end(slot: _Slot, ends: list[tuple[float, int]], starts: list[int]) -> tuple[int, float] | None:
    """The place of a spanning cell that ends where another cell does. `ends` are each cell's x and column."""
    phrase, slack = slot.phrase, FLUSH * slot.phrase.size
    at = bisect(ends, (phrase.x1 - slack, 0))
    if at == len(ends) or ends[at][0] > phrase.x1 + slack:
        return None
    offset = ends[at][1] - display_width(phrase.text) - starts[slot.first]
    return (offset, phrase.x1) if offset >= 0 else None


def _place_spanning(
    slot: _Slot, table: TableRegion, starts: list[int], widths: list[int]
) -> tuple[int, float]:
    """A spanning cell is centred over its columns, unless it keeps to one side of them on the page."""
    phrase = slot.phrase
    spare = starts[slot.last] + widths[slot.last] - starts[slot.first] - display_width(phrase.text)
    before = max(phrase.x0 - table.columns[slot.first][0], 0)
    after = max(table.columns[slot.last][1] - phrase.x1, 0)
    if min(before, after) > phrase.size or before + after < phrase.size / 2:
        share = 0.5 if slot.first or before > phrase.size else 0.0
    else:
        share = before / (before + after)
    return round(max(spare, 0) * share), phrase.x0 + share * (phrase.x1 - phrase.x0)
