"""Place the phrases of a table: each column is laid out on its own, and then the columns are packed."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pdflayout.geometry.arrays import median
from pdflayout.geometry.grid.anchors import LEFT, Anchor, find_anchors
from pdflayout.geometry.grid.placed import CELL_GAP, PlacedRow, Scale, write_row
from pdflayout.geometry.model import Phrase, Table
from pdflayout.geometry.spelling import display_width

MAX_CELL_GAP = 4  # spaces; the eye loses the row across more
SAME_EDGE = 0.14  # ems between the edges of two cells that a reader sees as aligned
PITCH = 0.5  # ems; the width of a digit, and of an average letter with its share of spaces


class _Slot(NamedTuple):
    """The phrases of one row that share columns: nearly always just one."""

    row: int
    first: int
    last: int
    phrase: Phrase  # all of them as one


def place_table(table: Table, scale: Scale) -> list[PlacedRow]:
    slots = _slots(table)
    offsets: dict[_Slot, tuple[int, float]] = {}
    widths = []
    own: list[list[_Slot]] = [[] for _ in table.columns]
    for slot in slots:
        if slot.first == slot.last:
            own[slot.first].append(slot)
    for column in own:
        placed = _place_column([slot.phrase for slot in column])
        offsets.update(zip(column, placed, strict=True))
        ends = (
            start + display_width(slot.phrase.text) for slot, (start, _) in zip(column, placed, strict=True)
        )
        widths.append(max(ends, default=0))
    spanning = [slot for slot in slots if slot.first != slot.last]
    starts = _pack(table, widths, spanning, scale)
    offsets.update((slot, _place_spanning(slot, table, starts, widths)) for slot in spanning)

    lines: list[list[_Slot]] = [[] for _ in table.rows]
    for slot in slots:
        lines[slot.row].append(slot)
    return [
        write_row(
            row._replace(phrases=tuple(slot.phrase for slot in line)),
            [starts[slot.first] + offsets[slot][0] for slot in line],
            [offsets[slot][1] for slot in line],
        )
        for row, line in zip(table.rows, lines, strict=True)
    ]


def _slots(table: Table) -> list[_Slot]:
    lefts, rights = ([column[side] for column in table.columns] for side in (0, 1))
    slots: list[_Slot] = []
    for number, row in enumerate(table.rows):
        for phrase in row.phrases:
            first, last = bisect(rights, phrase.x0), bisect(lefts, phrase.x1) - 1
            if first > last or lefts[first] > phrase.x0 or rights[last] < phrase.x1:
                first, last = _nearest_columns(phrase, lefts, rights)
            if slots and slots[-1].row == number and slots[-1].last >= first:
                _, first, _, before = slots.pop()
                text = before.text + " " * CELL_GAP + phrase.text
                phrase = before._replace(text=text, x1=phrase.x1, words=before.words + phrase.words)
            slots.append(_Slot(number, first, max(first, last), phrase))
    return slots


def _nearest_columns(phrase: Phrase, lefts: list[float], rights: list[float]) -> tuple[int, int]:
    middles = [(right + left) / 2 for right, left in zip(rights, lefts[1:], strict=False)]
    return bisect(middles, phrase.x0), bisect(middles, phrase.x1)


def _place_column(phrases: Sequence[Phrase]) -> list[tuple[int, float]]:
    """For each cell of a column, its start within the column and the x that it is aligned by."""
    if not phrases:
        return []
    pitch = median(phrase.words[0].pitch or PITCH * phrase.size for phrase in phrases)
    placed: dict[int, tuple[int, float]] = {}
    main, *others = find_anchors(phrases)
    placed.update((n, (-offset, main.x)) for n, offset in main.offsets.items())
    for anchor in others:
        column, x = _column_by_neighbour(anchor, phrases, placed) or _column_by_distance(
            anchor, main, phrases, pitch
        )
        placed.update((n, (column - offset, x)) for n, offset in anchor.offsets.items())
    least = min(start for start, _ in placed.values())
    return [(placed[n][0] - least, placed[n][1]) for n in range(len(phrases))]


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
                if abs(other.x1 - phrase.x1) < SAME_EDGE * phrase.size:
                    return start + display_width(other.text) - display_width(phrase.text) + offset, phrase.x1
    return None


def _column_by_distance(
    anchor: Anchor, main: Anchor, phrases: Sequence[Phrase], pitch: float
) -> tuple[int, float]:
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
    return start + offset, anchor.x


def _pack(table: Table, widths: list[int], spanning: list[_Slot], scale: Scale) -> list[int]:
    """The start of each column, with as much room between them as the page has and the scale allows."""
    room = [round((right[0] - left[1]) / scale.pitch) for left, right in pairwise(table.columns)]
    for limit in range(MAX_CELL_GAP, CELL_GAP - 1, -1):
        starts, end = _sweep(widths, [max(CELL_GAP, min(gap, limit)) for gap in room], spanning)
        if end <= scale.width:
            break
    indent = max(0, min(scale.column(table.box[0]), scale.width - end))
    return [start + indent for start in starts]


def _sweep(widths: list[int], gaps: list[int], spanning: list[_Slot]) -> tuple[list[int], int]:
    """Pack the columns from the left. Those under a longer spanning cell share out the room it needs."""
    gaps = [*gaps, 0]
    for slot in sorted(spanning, key=lambda slot: slot.last - slot.first):
        inner = range(slot.first, slot.last)
        lacking = (
            display_width(slot.phrase.text) - sum(widths[n] + gaps[n] for n in inner) - widths[slot.last]
        )
        for count, column in enumerate(inner):
            gaps[column] += max(0, (lacking + count) // len(inner))
    starts = [0]
    for width, gap in zip(widths, gaps, strict=True):
        starts.append(starts[-1] + width + gap)
    return starts[:-1], starts[-1]


def _place_spanning(slot: _Slot, table: Table, starts: list[int], widths: list[int]) -> tuple[int, float]:
    """A spanning cell divides the spare room of its columns as it does on the page."""
    phrase = slot.phrase
    spare = starts[slot.last] + widths[slot.last] - starts[slot.first] - display_width(phrase.text)
    before = max(phrase.x0 - table.columns[slot.first][0], 0)
    after = max(table.columns[slot.last][1] - phrase.x1, 0)
    share = before / (before + after) if before + after > phrase.size / 2 else 0.5 * (slot.first > 0)
    return round(spare * share), phrase.x0 + share * (phrase.x1 - phrase.x0)
