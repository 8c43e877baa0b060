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
MAX_INDENT = 3.5  # a line that starts further in is placed, not indented
CENTRED = 1.5  # the most by which the margins of a centred line differ
HANGING = 0.2  # a line that starts this near to the text of a list item hangs under it

MIN_WIDE_INDENT = 4  # spaces that remain of a deep indent when the line leaves no room for it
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
    indents = [0] * len(rows)
    indented = [n for n, row in enumerate(rows) if row.x0 - scale.left > SAME_INDENT * row.size]
    for group in _starting_together(rows, indented):
        hanging = {
            number: indents[number - 1] + display_width(rows[number - 1].phrases[0].words[0].text) + 1
            for number in sorted(group)
            if number and _hangs_under(rows[number], rows[number - 1])
        }
        indent = next(iter(hanging.values())) if hanging else _indent([rows[n] for n in group], scale)
        members = set(group)
        for number in sorted(group):
            indent = hanging.get(number, indent)
            alone = not hanging and members.isdisjoint((number - 1, number + 1))
            centred = alone and _is_centred(rows[number], scale)
            indents[number] = _lone_indent(rows[number], scale) if centred else indent
    return indents


def _starting_together(rows: Sequence[Row], positions: list[int]) -> list[list[int]]:
    """The positions, grouped by where their rows start, from left to right."""
    groups: list[list[int]] = []
    first = latest = -math.inf
    for number in sorted(positions, key=lambda number: rows[number].x0):
        x0, slack = rows[number].x0, SAME_INDENT * rows[number].size
        if x0 - first > (slack if x0 - latest > slack / 2 else 2 * slack):
            groups.append([])
            first = x0
        groups[-1].append(number)
        latest = x0
    return groups


def _indent(rows: Sequence[Row], scale: Scale) -> int:
    """The indent of rows that start together."""
    before, after = _margins(rows[0], scale)
    indent = max(scale.column(rows[0].x0), 1)
    if before < MAX_INDENT * rows[0].size:
        return indent
    if len(rows) == 1 and len(rows[0].phrases) == 1 and after < 2 * before:
        return _lone_indent(rows[0], scale)
    widest = max(display_width(row.phrases[0].text) for row in rows)
    return max(min(indent, scale.width - widest), min(indent, MIN_WIDE_INDENT))


def _margins(row: Row, scale: Scale) -> tuple[float, float]:
    return row.x0 - scale.left, max(scale.left + scale.width * scale.pitch - row.x1, 0)


def _is_centred(row: Row, scale: Scale) -> bool:
    before, after = _margins(row, scale)
    return (
        len(row.phrases) == 1 and abs(before - after) < CENTRED * row.size and before > MAX_INDENT * row.size
    )


def _lone_indent(row: Row, scale: Scale) -> int:
    """A line that lines up with no other divides the spare room as it does on the page."""
    before, after = _margins(row, scale)
    share = 0.5 if _is_centred(row, scale) else before / (before + after)
    return max(int((scale.width - display_width(row.phrases[0].text)) * share + 0.5), 0)


def _hangs_under(row: Row, item: Row) -> bool:
    """Whether a row starts under the text of a list item, after its marker."""
    words = item.phrases[0].words
    return len(words) > 1 and abs(row.x0 - words[1].x0) < HANGING * row.size and is_marker(words[0].text)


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
                if anchor.x - scale.left < MAX_INDENT * rows[0].size
                else column
            )
        for n, offset in anchor.offsets.items():
            starts[n], xs[n] = column - offset, anchor.x
    spans = map(slice, indent_of, [*list(indent_of)[1:], None])
    return [write_row(row, starts[span], xs[span]) for row, span in zip(rows, spans, strict=True)]
