"""Bring column headers that are printed sideways into their table, as if they were upright.

             s   s        In a grid, the lines in one ruled cell are one header.
             e   e        Without one, headers stand side by side, each over a column of short cells.
             t   l
Lock         a   d        They are only offered to the search for tables. Those that no table takes
Alder        1   2        stay with the other text of their direction.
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

REACH = 10.0  # ems under unruled headers, within which their columns show
MIN_FULL_ROWS = 2  # under unruled headers, with a cell for most of them


class TurnedHeader(NamedTuple):
    upright: Phrase
    lines: list[Phrase]  # as they are printed
    is_ruled: bool  # it stands in a cell of a grid


class _Line(NamedTuple):
    phrase: Phrase
    box: Box  # among the upright text


def turned_headers(
    phrases: Sequence[Phrase], angle: float, text: Sequence[Phrase], grids: Sequence[Rules]
) -> list[TurnedHeader]:
    """`angle` is the phrases' direction in the sheet that has the upright `text` and the grids."""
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
    return headers + [
        each for band in _bands(cells.get(None, [])) for each in _over_columns(band, angle, text)
    ]


def _cell_around(box: Box, grid: Rules) -> Box | None:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    x0, top, x1, bottom = grid.box
    if not (x0 < x < x1 and top < y < bottom):
        return None
    xs, ys = (
        touching(grid.vertical, (x0, y, x1, y))[:, 0],
        touching(grid.horizontal, (x, top, x, bottom))[:, 1],
    )
    return (
        xs[xs < x].max(initial=x0),
        ys[ys < y].max(initial=top),
        xs[xs > x].min(initial=x1),
        ys[ys > y].min(initial=bottom),
    )


def _bands(lines: list[_Line]) -> Iterator[list[_Line]]:
    """The sets of lines that stand side by side."""
    band: list[_Line] = []
    for line in sorted(lines, key=lambda line: line.box[1]):
        if band and line.box[1] > min(other.box[3] for other in band):
            yield band
            band = []
        band.append(line)
    yield band


def _over_columns(band: list[_Line], angle: float, text: Sequence[Phrase]) -> list[TurnedHeader]:
    """The band's headers, if rows of cells follow it. The labels of a chart's bars have none under them."""
    if len(band) < 2:
        return []
    em, (_, top, _, foot) = band[0].phrase.size, enclose(line.box for line in band)
    if any(top < phrase.baseline < foot and _is_in_line(phrase, band) for phrase in text):
        return []
    rows = find_rows(p for p in text if foot < p.baseline < foot + REACH * em)
    columns = _by_column(band, rows)
    full = [row for row in rows if 2 * _count_cells(columns, row) > len(columns)]
    if len(columns) < 2 or len(full) < MIN_FULL_ROWS:
        return []
    baseline = _baseline(top, foot, full[0], text)
    return [_header(lines, angle, baseline, is_ruled=False) for lines in columns]


def _is_in_line(cell: Phrase, lines: list[_Line]) -> bool:
    """Whether an upright phrase lies in the strip of any of the lines, or within half an em of it."""
    return any(box[0] - cell.size / 2 < cell.x1 and cell.x0 < box[2] + cell.size / 2 for _, box in lines)


def _by_column(band: list[_Line], rows: list[Row]) -> list[list[_Line]]:
    """The lines of each header. Two are one header if they are close, and nearest to the same cell."""
    cells = max((row.phrases for row in rows), key=len, default=())

    def nearest(line: _Line) -> Phrase | None:
        middle = line.box[0] + line.box[2]
        return min(cells, key=lambda cell: abs(cell.x0 + cell.x1 - middle), default=None)

    lines = sorted(band, key=lambda line: line.phrase.baseline)
    columns = [lines[:1]]
    for before, line in pairwise(lines):
        if step_between(before.phrase, line.phrase) > WRAP_STEP or nearest(before) is not nearest(line):
            columns.append([])
        columns[-1].append(line)
    return columns


def _count_cells(columns: list[list[_Line]], row: Row) -> int:
    """How many of the headers have a cell of their own in the row."""
    cells = (phrase for phrase in row.phrases if not is_prose(phrase))
    under = ([at for at, lines in enumerate(columns) if _is_in_line(cell, lines)] for cell in cells)
    return len({places[0] for places in under if len(places) == 1})


def _baseline(top: float, foot: float, first_row: Row, text: Sequence[Phrase]) -> float:
    """That of an upright header beside the band, such as the first column's, or else a line over the row."""
    em = first_row.size
    highest = max(top, foot - BLANK_LINE * em)
    beside = (phrase.baseline for phrase in text if highest < phrase.baseline < foot + LEVEL * em)
    return max(beside, default=max(foot, first_row.baseline - WRAP_STEP * em))


def _header(lines: list[_Line], angle: float, baseline: float, is_ruled: bool) -> TurnedHeader:
    x0, _, x1, _ = enclose(line.box for line in lines)
    phrases = [line.phrase for line in lines]
    words = tuple(
        word._replace(x0=x0, x1=x1, baseline=baseline, pitch=0.0, turned=turn_box(word.box, angle))
        for phrase in phrases
        for word in phrase.words
    )
    text, first = " ".join(phrase.text for phrase in phrases), phrases[0]
    return TurnedHeader(
        Phrase(text, x0, x1, baseline, first.size, words, 0.0, first.order), phrases, is_ruled
    )
