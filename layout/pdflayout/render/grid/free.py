"""Place rows that are not a table: prose, headings, code, forms and the labels of figures.

A line of prose starts at its indent. Where rows have several phrases, those that share an edge share an
anchor. Every anchor lies inside its phrases, so in order of x each depends only on earlier ones, and one
sweep puts each as near to its true place as its left neighbours allow.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import Literal

from pdflayout.base.arrays import records
from pdflayout.base.measures import MAX_INDENT
from pdflayout.geometry.model import Row
from pdflayout.render.grid.anchors import LEFT, Anchor, find_anchors
from pdflayout.render.grid.indents import find_indents
from pdflayout.render.grid.placed import CELL_GAP, MAX_PADDED_WIDTH, GridScale, PlacedRow, write_row
from pdflayout.text.numbers import is_value
from pdflayout.text.widths import display_width

SECTION_GAP = 8.0  # ems; rows further apart than this are aligned separately
MAX_BRIDGED_ROWS = 3  # lines with one phrase that a section bridges
MAX_FIXED_COLUMN = 1000  # bounds the padding that a very fine pitch can ask for

_Kind = Literal["plain", "split", "typewritten"]


def place_freely(rows: Sequence[Row], scale: GridScale) -> list[PlacedRow]:
    if scale.fixed and not scale.ruler:
        return [_at_true_columns(row, scale.left, scale.pitch, 0, MAX_FIXED_COLUMN) for row in rows]
    indents = [scale.column(row.x0) for row in rows] if scale.ruler else find_indents(rows, scale)
    placed = []
    for kind, section in _sections(rows):
        if kind == "typewritten":
            placed += _place_typewritten(rows[section], min(indents[section]))
        elif kind == "split":
            placed += _place_by_anchors(rows[section], indents[section], scale)
        else:
            plain = zip(rows[section], indents[section], strict=True)
            fields = [(row, " " * indent + row.phrases[0].text, (row.x0,)) for row, indent in plain]
            placed += records(PlacedRow, fields)
    return placed


def _kind(row: Row) -> _Kind:
    if row.phrases[0].pitch and all(word.pitch for phrase in row.phrases for word in phrase.words):
        return "typewritten"
    return "split" if len(row.phrases) > 1 else "plain"


def _sections(rows: Sequence[Row]) -> Iterator[tuple[_Kind, slice]]:
    """Runs of typewritten rows, runs of rows with several phrases, and the runs of plain lines between."""
    kinds = list(map(_kind, rows))
    for upper, lower in pairwise([number for number, kind in enumerate(kinds) if kind == "split"]):
        near = rows[lower].baseline - rows[upper].baseline < SECTION_GAP * rows[lower].size
        if near and lower - upper <= MAX_BRIDGED_ROWS + 1:
            kinds[upper:lower] = [kinds[upper]] * (lower - upper)
    start = 0
    for kind, run in groupby(kinds):
        stop = start + len(list(run))
        yield kind, slice(start, stop)
        start = stop


def _place_typewritten(rows: Sequence[Row], indent: int) -> list[PlacedRow]:
    """Fixed-pitch text keeps its own columns."""
    left = min(row.x0 for row in rows)
    return [_at_true_columns(row, left, row.phrases[0].pitch, indent, MAX_PADDED_WIDTH) for row in rows]


def _at_true_columns(row: Row, left: float, pitch: float, indent: int, limit: int) -> PlacedRow:
    xs = [phrase.x0 for phrase in row.phrases]
    return write_row(row, [min(indent + round((x - left) / pitch), limit) for x in xs], xs)


def _place_by_anchors(rows: Sequence[Row], indents: Sequence[int], scale: GridScale) -> list[PlacedRow]:
    phrases = [phrase for row in rows for phrase in row.phrases]
    widths = [display_width(phrase.text) for phrase in phrases]
    edges = [0, *accumulate(len(row.phrases) for row in rows)]
    indent_of = dict(zip(edges, indents, strict=False))  # by the position of each row's first phrase
    at_margin = {first for first, indent in indent_of.items() if not indent}
    if scale.ruler:  # Programs count a label's indent, so no other edge may move it.
        at_margin = {first for first in indent_of if not is_value(phrases[first].text)}
    anchors = sorted(find_anchors(phrases, keep_left=at_margin), key=lambda anchor: anchor.x)
    limits = _furthest_columns(anchors, widths, set(edges), scale.width)

    starts, xs = [0] * len(phrases), [0.0] * len(phrases)
    for anchor, limit in zip(anchors, limits, strict=True):
        column = min(scale.column(anchor.x), limit)
        if scale.ruler:
            column = min(scale.column(phrases[n].x0) + offset for n, offset in anchor.offsets.items())
        elif anchor.kind == LEFT and anchor.x - scale.left < MAX_INDENT * rows[0].size:
            column = max((indent_of[n] for n in anchor.offsets if n in indent_of), default=column)
        for n, offset in anchor.offsets.items():
            column = max(column, offset + (0 if n in indent_of else starts[n - 1] + widths[n - 1] + CELL_GAP))
        for n, offset in anchor.offsets.items():
            starts[n], xs[n] = column - offset, anchor.x
    return [write_row(row, starts[a:b], xs[a:b]) for row, (a, b) in zip(rows, pairwise(edges), strict=True)]


def _furthest_columns(anchors: list[Anchor], widths: list[int], edges: set[int], width: int) -> list[int]:
    """How far right each anchor can go without pushing a row past the width. `edges` are between rows."""
    starts, limits = [width] * len(widths), []
    for anchor in reversed(anchors):
        ends = {n: width if n + 1 in edges else starts[n + 1] - CELL_GAP for n in anchor.offsets}
        limits.append(min([ends[n] - widths[n] + offset for n, offset in anchor.offsets.items()]))
        for n, offset in anchor.offsets.items():
            starts[n] = limits[-1] - offset
    return limits[::-1]
