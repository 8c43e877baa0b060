"""Gather the entries of a draft into cells, and give spanning cells their first place."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.geometry.lines.rows import row_of
from pdflayout.geometry.model import GridCell, Row, TableRegion, enclose
from pdflayout.geometry.tables.dividers import DOUBLE_RULE
from pdflayout.geometry.tables.draft import Draft, Entry, middle_of
from pdflayout.geometry.tables.header import Place, header_cells, header_length, over_its_columns
from pdflayout.geometry.tables.row_starts import OVERLAPPING_STEP, WRAP_STEP, row_starts, ruled_columns
from pdflayout.text.scripts import is_unspaced


def finish_table(draft: Draft) -> TableRegion:
    parted = ruled_columns(draft)
    header = header_length(draft, parted)
    lines = _spanned(draft, header) if draft.in_grid else draft.lines
    places = header_cells(draft, lines[:header], parted)
    depth = max((row + 1 for row, _ in places), default=0)
    for (row, column), entry in _body_places(draft, lines, parted, header):
        places.setdefault((depth + row, column), []).append(entry)
    numbers = {row: number for number, row in enumerate(sorted({row for row, _ in places}))}
    cells = tuple(_cell(entries, numbers[row], column) for (row, column), entries in sorted(places.items()))
    rows = sorted([*_level_rows(draft, parted), *draft.typed_rules], key=lambda row: row.baseline)
    box = enclose(row.box for row in [*rows, draft.rows[-1]])
    dividers = tuple(divider.x for divider in draft.dividers)
    spans = {e.phrase: (e.first, e.last) for own in places.values() for e in own if 0 < e.first < e.last}
    return TableRegion(tuple(rows), box, tuple(draft.columns), dividers, cells, spans)


def _level_rows(draft: Draft, parted: list[set[int]]) -> list[Row]:
    """The printed rows, with a cell that is centred beside two lines of another moved up to the first."""
    rows, taken = [draft.rows[0]], _columns_of(draft.lines[0])
    top = draft.rows[0].baseline
    for row, line, ruled in zip(draft.rows[1:], draft.lines[1:], parted[1:], strict=True):
        own = _columns_of(line)
        if row.baseline - top < OVERLAPPING_STEP * row.size and own.isdisjoint(taken | ruled):
            rows[-1] = row_of(rows[-1].phrases + row.phrases)._replace(baseline=top)
            taken |= own
        else:
            rows.append(row)
            taken, top = own, row.baseline
    return rows


def _columns_of(line: list[Entry]) -> set[int]:
    return {column for entry in line for column in range(entry.first, entry.last + 1)}


def _cell(entries: list[Entry], row: int, column: int) -> GridCell:
    text = entries[0].text
    for entry in entries[1:]:
        hyphenated = text[-1] in "-\xad" and text[-2:-1].isalnum()
        closed_up = hyphenated or (is_unspaced(text[-1]) and is_unspaced(entry.text[0]))
        text = text.removesuffix("\xad") + ("" if closed_up else " ") + entry.text
    return GridCell(text, row, column, enclose(entry.phrase.box for entry in entries))


def _spanned(draft: Draft, header: int) -> list[list[Entry]]:
    """The lines of a grid, with each entry over all the columns that no rule parts it from."""
    x, top, _, bottom = draft.rules.vertical.T
    y = np.array([middle_of(row) for row in draft.rows])[:, None]
    near = np.abs(x[:, None] - [divider.x for divider in draft.dividers]) <= DOUBLE_RULE * draft.rows[0].size
    walled = ((top < y) & (y < bottom)).astype(float) @ near > 0
    walled[:, ~near.any(axis=0)] = True
    # Rules that only the header has say nothing about the body.
    walled[header:, 2 * walled[header:].sum(axis=0) < len(walled) - header] = True
    return [
        line if walls.all() else _fill_rooms(line, (where(walls) + 1).tolist(), len(draft.columns))
        for line, walls in zip(draft.lines, walled, strict=True)
    ]


def _fill_rooms(line: list[Entry], walls: list[int], columns: int) -> list[Entry]:
    """Widen each entry that is alone between two walls, which are given as the columns after them."""
    edges = [0, *walls, columns]
    rooms = [(bisect(walls, entry.first), bisect(walls, entry.last)) for entry in line]
    crowd = Counter(room for first, last in rooms for room in {first, last})
    return [
        entry._replace(first=edges[first], last=edges[last + 1] - 1)
        if crowd[first] == crowd[last] == 1
        else entry
        for entry, (first, last) in zip(line, rooms, strict=True)
    ]


def _body_places(
    draft: Draft, lines: list[list[Entry]], parted: list[set[int]], header: int
) -> Iterator[tuple[Place, Entry]]:
    starts = row_starts(draft, parted, header)
    rows = [lines[start:stop] for start, stop in pairwise([*starts, len(lines)])]
    if not draft.in_grid:
        rows = [
            [[over_its_columns(row[0][0], draft)]] if len(row) == len(row[0]) == 1 else row for row in rows
        ]
    tops = _span_tops(draft, rows, [parted[start] for start in starts])
    for number, row in enumerate(rows):
        for line in row:
            for entry in line:
                yield (tops.get((number, entry.first), number), entry.first), entry


def _span_tops(draft: Draft, rows: list[list[list[Entry]]], parted: list[set[int]]) -> dict[Place, int]:
    """For each place in a cell that spans several rows between two rules, the cell's first row."""
    tops: dict[Place, int] = {}
    for column in range(len(draft.columns) if draft.in_grid else 1):
        edges = [0, *(n for n in range(1, len(rows)) if column in parted[n]), len(rows)]
        for start, stop in pairwise(edges):
            own = [e for row in rows[start:stop] for line in row for e in line if e.first == column]
            if stop - start > 1 and own and _is_one_text(own):
                others_ruled = draft.in_grid and all(parted[start + 1 : stop])
                heads_group = column == 0 and len(edges) > 2 and len(own) < stop - start
                if others_ruled or (
                    heads_group and _is_centred(own, rows[start][0][0], rows[stop - 1][-1][0])
                ):
                    tops.update({(row, column): start for row in range(start, stop)})
    return tops


def _is_centred(label: list[Entry], first: Entry, last: Entry) -> bool:
    """Whether a label is halfway down between two lines."""
    offset = (
        label[0].phrase.baseline + label[-1].phrase.baseline - first.phrase.baseline - last.phrase.baseline
    )
    return abs(offset) < OVERLAPPING_STEP * first.phrase.size


def _is_one_text(entries: list[Entry]) -> bool:
    steps = ((b.phrase.baseline - a.phrase.baseline) / b.phrase.size for a, b in pairwise(entries))
    return sum(entry.is_value for entry in entries) <= 1 and all(step < WRAP_STEP for step in steps)
