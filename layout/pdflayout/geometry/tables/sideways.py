"""Bring column headers that are printed sideways into their table, as if they were upright.

             s        These headers read "Ins" and "Outs" upwards. In a grid, the lines in one ruled
         s   t        cell are one header. Without a grid, headers stand side by side, each over a
         n   u        column of values.
Lock     I   O
Alder    1   2        They are only offered to the search for tables. Those that no table takes
Birch    3   4        stay with the other text of their direction.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pdflayout.base.content import Box
from pdflayout.base.limits import MAX_LISTED
from pdflayout.base.measures import BLANK_LINE, LEVEL, WRAP_STEP
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.lines.rows import find_rows
from pdflayout.geometry.model import Phrase, Row, enclose, step_between, turn_box
from pdflayout.geometry.rules import Rules, touching
from pdflayout.geometry.tables.wording import is_label
from pdflayout.text.numbers import is_period, is_value

MAX_DEPTH = 10.0  # ems below unruled headers in which to look for rows
MIN_FULL_ROWS = 2  # unruled headers need this many rows with a value under more than half of them
MAX_MARK = 3  # characters of a value that is no figure, such as "x" or "yes"


class SidewaysHeader(NamedTuple):
    upright: Phrase
    lines: list[Phrase]  # as they are printed
    is_ruled: bool  # it stands in a cell of a grid


class _Line(NamedTuple):
    phrase: Phrase
    box: Box  # in the coordinates of the upright text


def sideways_headers(
    phrases: Sequence[Phrase], angle: float, text: Sequence[Phrase], grids: Sequence[Rules]
) -> list[SidewaysHeader]:
    """The sideways `phrases` that may be column headers. `angle` is their direction relative to `text`."""
    if len(phrases) > MAX_LISTED:
        return []
    cells: dict[Box | None, list[_Line]] = {}
    for line in (_Line(phrase, turn_box(phrase.box, angle)) for phrase in phrases):
        cell = next(filter(None, (_cell_around(line.box, grid) for grid in grids)), None)
        cells.setdefault(cell, []).append(line)
    headers = [
        _header(lines, angle, cell[3] - lines[0].phrase.size / 2, is_ruled=True)
        for cell, lines in cells.items()
        if cell
    ]
    for band in _bands(cells.get(None, [])):
        headers += _over_columns(band, angle, text)
    return headers


def _cell_around(box: Box, grid: Rules) -> Box | None:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    x0, top, x1, bottom = grid.box
    if not (x0 < x < x1 and top < y < bottom):
        return None
    xs = touching(grid.vertical, (x0, y, x1, y))[:, 0]
    ys = touching(grid.horizontal, (x, top, x, bottom))[:, 1]
    left, right = xs[xs < x].max(initial=x0), xs[xs > x].min(initial=x1)
    return left, ys[ys < y].max(initial=top), right, ys[ys > y].min(initial=bottom)


def _bands(lines: list[_Line]) -> Iterator[list[_Line]]:
    """The sets of lines that stand side by side."""
    band: list[_Line] = []
    for line in sorted(lines, key=lambda line: line.box[1]):
        if band and line.box[1] > min(other.box[3] for other in band):
            yield band
            band = []
        band.append(line)
    yield band


def _over_columns(band: list[_Line], angle: float, text: Sequence[Phrase]) -> list[SidewaysHeader]:
    """The band's headers, if rows of values follow it. Under a chart's labels is a caption or a header."""
    if len(band) < 2:
        return []
    em, (_, top, _, foot) = band[0].phrase.size, enclose(line.box for line in band)
    if any(top < phrase.baseline < foot and _overlaps_in_x(phrase, band) for phrase in text):
        return []
    rows = find_rows(p for p in text if foot < p.baseline < foot + MAX_DEPTH * em)
    columns = _by_column(band, rows)
    full = [row for row in rows if 2 * _count_cells(columns, row) > len(columns)]
    if len(columns) < 2 or len(full) < MIN_FULL_ROWS:
        return []
    if not all(map(_is_section_label, rows[: rows.index(full[0])])):
        return []
    baseline = _baseline(top, foot, full[0], text)
    return [_header(lines, angle, baseline, is_ruled=False) for lines in columns]


def _is_section_label(row: Row) -> bool:
    return len(row.phrases) == 1 and not is_label(row) and not is_prose(row.phrases[0])


def _overlaps_in_x(cell: Phrase, lines: list[_Line]) -> bool:
    """Whether an upright phrase lies in the strip of any of the lines, or within half an em of it."""
    return any(box[0] - cell.size / 2 < cell.x1 and cell.x0 < box[2] + cell.size / 2 for _, box in lines)


def _by_column(band: list[_Line], rows: list[Row]) -> list[list[_Line]]:
    """The lines of each header. Two lines are one header if they are close, and nearest to the same cell."""
    cells = max((row.phrases for row in rows), key=len, default=())

    def nearest(line: _Line) -> Phrase | None:
        middle = (line.box[0] + line.box[2]) / 2
        return min(cells, key=lambda cell: abs((cell.x0 + cell.x1) / 2 - middle), default=None)

    lines = sorted(band, key=lambda line: line.phrase.baseline)
    columns = [lines[:1]]
    for before, line in pairwise(lines):
        if step_between(before.phrase, line.phrase) > WRAP_STEP or nearest(before) is not nearest(line):
            columns.append([])
        columns[-1].append(line)
    return columns


def _count_cells(columns: list[list[_Line]], row: Row) -> int:
    """How many of the headers have a value of their own in the row."""
    cells = (phrase for phrase in row.phrases if _is_cell_value(phrase.text))
    under = ([at for at, lines in enumerate(columns) if _overlaps_in_x(cell, lines)] for cell in cells)
    return len({places[0] for places in under if len(places) == 1})


def _is_cell_value(text: str) -> bool:
    """Whether a text is a figure or a short mark such as "x". Years do not count, since they name columns."""
    return (is_value(text) or len(text) <= MAX_MARK) and not is_period(text)


def _baseline(top: float, foot: float, first_row: Row, text: Sequence[Phrase]) -> float:
    """The baseline for the headers: that of upright text beside them, or else a line above `first_row`."""
    em = first_row.size
    highest = max(top, foot - BLANK_LINE * em)
    beside = (phrase.baseline for phrase in text if highest < phrase.baseline < foot + LEVEL * em)
    return max(beside, default=max(foot, first_row.baseline - WRAP_STEP * em))


def _header(lines: list[_Line], angle: float, baseline: float, is_ruled: bool) -> SidewaysHeader:
    x0, _, x1, _ = enclose(line.box for line in lines)
    phrases = [line.phrase for line in lines]
    words = tuple(
        word._replace(x0=x0, x1=x1, baseline=baseline, pitch=0.0, turned=turn_box(word.box, angle))
        for phrase in phrases
        for word in phrase.words
    )
    text, first = " ".join(phrase.text for phrase in phrases), phrases[0]
    upright = Phrase(text, x0, x1, baseline, first.size, words, 0.0, first.order)
    return SidewaysHeader(upright, phrases, is_ruled)
