"""Decide the column at which each row starts: at the margin, indented, hanging, centred or flush right."""

import math
from collections.abc import Sequence

from pdflayout.base.measures import MAX_INDENT, ROUNDING, SAME_INDENT, SAME_MARGIN
from pdflayout.geometry.model import Row
from pdflayout.render.grid.placed import GridScale
from pdflayout.text.markers import may_be_marker
from pdflayout.text.widths import display_width

# In ems.
CENTRED = 1.5  # the most by which the margins of a centred line differ

MIN_WIDE_INDENT = 4  # spaces that remain of a deep indent when the line leaves no room for it


def find_indents(rows: Sequence[Row], scale: GridScale) -> list[int]:
    """The column at which each row starts. Rows that start together on the page do so in the text."""
    indents = [0] * len(rows)
    indented = [n for n, row in enumerate(rows) if row.x0 - scale.left > SAME_INDENT * row.size]
    for group in _starting_together(rows, indented):
        members = sorted(group)
        hanging = {
            number: indents[number - 1] + display_width(rows[number - 1].phrases[0].words[0].text) + 1
            for number in members
            if number and _hangs_under(rows[number], rows[number - 1])
        }
        indent = next(iter(hanging.values())) if hanging else _indent([rows[n] for n in group], scale)
        exact = len(group) > 1 and rows[group[-1]].x0 - rows[group[0]].x0 < ROUNDING * rows[group[0]].size
        lone = set() if hanging or exact else set(group) - {n + step for n in group for step in (-1, 1)}
        for number in members:
            indent = hanging.get(number, indent)
            centred = number in lone and _is_centred(rows[number], scale)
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


def _indent(rows: Sequence[Row], scale: GridScale) -> int:
    """The indent of rows that start together."""
    before, after = _margins(rows[0], scale)
    indent = max(scale.column(rows[0].x0), 1)
    if before < MAX_INDENT * rows[0].size:
        return indent
    if len(rows) == 1 and len(rows[0].phrases) == 1 and after < 2 * before:
        return _lone_indent(rows[0], scale)
    widest = max(display_width(row.phrases[0].text) for row in rows)
    return max(min(indent, scale.width - widest), min(indent, MIN_WIDE_INDENT))


def _margins(row: Row, scale: GridScale) -> tuple[float, float]:
    return row.x0 - scale.left, max(scale.left + scale.width * scale.pitch - row.x1, 0)


def _is_centred(row: Row, scale: GridScale) -> bool:
    before, after = _margins(row, scale)
    return len(row.phrases) == 1 and abs(before - after) < min(CENTRED * row.size, before / 4)


def _lone_indent(row: Row, scale: GridScale) -> int:
    """A line that lines up with no other divides the spare room as it does on the page."""
    before, after = _margins(row, scale)
    share = 0.5 if _is_centred(row, scale) else before / (before + after)
    return max(int((scale.width - display_width(row.phrases[0].text)) * share + 0.5), 0)


def _hangs_under(row: Row, item: Row) -> bool:
    """Whether a row starts under the text of a list item, after its marker."""
    phrase = item.phrases[0]
    return (
        row.x0 > item.x0
        and len(phrase.words) > 1
        and abs(row.x0 - phrase.words[1].x0) < SAME_MARGIN * row.size
        and may_be_marker(phrase.text.partition(" ")[0])
    )
