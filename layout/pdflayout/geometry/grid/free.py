"""Place rows that are not a table: prose, headings, code, forms and the labels of figures.

A line of prose starts at its indent. Where rows have several phrases, those that share an edge share an
anchor. Every anchor lies inside its phrases, so in order of x each depends only on earlier ones, and one
sweep puts each as near to its true place as its left neighbours allow.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pdflayout.geometry.grid.anchors import find_anchors
from pdflayout.geometry.grid.placed import CELL_GAP, MAX_PADDED_WIDTH, PlacedRow, Scale, write_row
from pdflayout.geometry.model import Row
from pdflayout.geometry.phrases import is_marker
from pdflayout.geometry.spelling import display_width

# In ems.
SAME_INDENT = 0.35  # optical margins and OCR shift a line's start by less, and real indents by more
SECTION_GAP = 4.0  # rows further apart than this are aligned separately
HANGING = 0.2  # a line that starts this near to the text of a list item hangs under it

MAX_LONE_ROWS = 3  # lines with one phrase that a section bridges


def place_freely(rows: Sequence[Row], scale: Scale) -> list[PlacedRow]:
    if scale.fixed:
        return [_place_fixed(row, scale) for row in rows]
    indents = _indents(rows, scale)
    placed = []
    for section in _sections(rows):
        own = rows[section]
        if _is_typewritten(own[0]):
            placed += _place_typewritten(own, min(indents[section]))
        elif len(own[0].phrases) > 1:
            placed += _place_by_anchors(own, indents[section], scale)
        else:
            placed += [
                PlacedRow(row, " " * indent + row.phrases[0].text, (row.x0,))
                for row, indent in zip(own, indents[section], strict=True)
            ]
    return placed


def _place_fixed(row: Row, scale: Scale) -> PlacedRow:
    starts = [min(scale.column(phrase.x0), 4 * MAX_PADDED_WIDTH) for phrase in row.phrases]
    return write_row(row, starts, [phrase.x0 for phrase in row.phrases])


def _indents(rows: Sequence[Row], scale: Scale) -> list[int]:
    """The column at which each row starts. Rows that start together on the page do so in the text."""
    groups: list[list[int]] = []
    latest = scale.left
    first = -float("inf")
    for number in sorted(range(len(rows)), key=lambda number: rows[number].x0):
        row = rows[number]
        if (
            row.x0 - latest > SAME_INDENT * row.size / 2 and row.x0 - first > SAME_INDENT * row.size
        ) or row.x0 - first > 2 * SAME_INDENT * row.size:
            groups.append([])
            first = row.x0
        groups[-1].append(number)
        latest = row.x0
    indents = [0] * len(rows)
    for group in groups:
        start = rows[group[0]]
        if start.x0 - scale.left > SAME_INDENT * start.size:
            indent = _indent([rows[number] for number in group], scale)
            for number in group:
                indents[number] = indent
    return _hang(rows, indents) if any(indents) else indents


def _indent(rows: Sequence[Row], scale: Scale) -> int:
    """The indent of rows that start together. A lone line keeps its centre or its right edge instead."""
    indent = max(scale.column(rows[0].x0), 1)
    widest = max(display_width(row.phrases[0].text) for row in rows)
    row = rows[0]
    before, after = row.x0 - scale.left, scale.left + scale.width * scale.pitch - row.x1
    if len(rows) == 1 and len(row.phrases) == 1 and before > 3 * row.size and after < before + row.size:
        return max(round((scale.width - widest) * before / (before + max(after, 0))), 0)
    return indent if before < 4 * row.size else max(min(indent, scale.width - widest), min(indent, 4))


def _hang(rows: Sequence[Row], indents: list[int]) -> list[int]:
    """Put the later lines of a list item exactly under the start of its text."""
    hang_x, hang_indent = -math.inf, 0
    for number, row in enumerate(rows):
        words = row.phrases[0].words
        if abs(row.x0 - hang_x) < HANGING * row.size:
            indents[number] = hang_indent
        elif len(words) > 1 and is_marker(words[0].text):
            hang_x, hang_indent = words[1].x0, indents[number] + display_width(words[0].text) + 1
        else:
            hang_x = -math.inf
    return indents


def _is_typewritten(row: Row) -> bool:
    return bool(row.phrases[0].words[0].pitch) and all(
        word.pitch for phrase in row.phrases for word in phrase.words
    )


def _sections(rows: Sequence[Row]) -> Iterator[slice]:
    """Runs of typewritten rows, runs of rows with several phrases, and the runs of plain lines between."""
    kinds = [
        "typewritten" if _is_typewritten(row) else "split" if len(row.phrases) > 1 else "plain"
        for row in rows
    ]
    split = [number for number, kind in enumerate(kinds) if kind == "split"]
    for upper, lower in pairwise(split):
        if (
            lower - upper <= MAX_LONE_ROWS + 1
            and rows[lower].baseline - rows[upper].baseline < 2 * SECTION_GAP * rows[lower].size
        ):
            kinds[upper:lower] = ["split"] * (lower - upper)
    start = 0
    for number in range(1, len(rows) + 1):
        if number == len(rows) or kinds[number] != kinds[start]:
            yield slice(start, number)
            start = number


def _place_typewritten(rows: Sequence[Row], indent: int) -> list[PlacedRow]:
    """Fixed-pitch text keeps its own columns."""
    left = min(row.x0 for row in rows)
    placed = []
    for row in rows:
        xs = [phrase.x0 for phrase in row.phrases]
        pitch = row.phrases[0].words[0].pitch or row.size / 2
        placed.append(
            write_row(row, [min(indent + round((x - left) / pitch), MAX_PADDED_WIDTH) for x in xs], xs)
        )
    return placed


def _place_by_anchors(rows: Sequence[Row], indents: Sequence[int], scale: Scale) -> list[PlacedRow]:
    phrases = [phrase for row in rows for phrase in row.phrases]
    widths = [display_width(phrase.text) for phrase in phrases]
    indent_of = {}  # by the position of each row's first phrase
    position = 0
    for row, indent in zip(rows, indents, strict=True):
        indent_of[position] = indent
        position += len(row.phrases)
    anchors = sorted(
        find_anchors(phrases, keep_left={n for n in indent_of if not indent_of[n]}),
        key=lambda anchor: anchor.x,
    )

    # From the right: how far each anchor can go without pushing a row past the width.
    starts, limits = [scale.width] * len(phrases), []
    for anchor in reversed(anchors):
        ends = {
            n: scale.width if n + 1 in indent_of or n + 1 == len(phrases) else starts[n + 1] - CELL_GAP
            for n in anchor.offsets
        }
        limits.append(min(ends[n] - widths[n] + offset for n, offset in anchor.offsets.items()))
        for n, offset in anchor.offsets.items():
            starts[n] = limits[-1] - offset

    starts, xs = [0] * len(phrases), [0.0] * len(phrases)
    for anchor, limit in zip(anchors, reversed(limits), strict=True):
        least = max(
            offset + (0 if n in indent_of else starts[n - 1] + widths[n - 1] + CELL_GAP)
            for n, offset in anchor.offsets.items()
        )
        column = max(least, min(scale.column(anchor.x), limit))
        if not any(anchor.offsets.values()) and all(n in indent_of for n in anchor.offsets):
            column = (
                max(indent_of[n] for n in anchor.offsets)
                if anchor.x - scale.left < 4 * rows[0].size
                else column
            )
        for n, offset in anchor.offsets.items():
            starts[n], xs[n] = column - offset, anchor.x
    spans = map(slice, indent_of, [*list(indent_of)[1:], None])
    return [write_row(row, starts[span], xs[span]) for row, span in zip(rows, spans, strict=True)]
