"""Bring column headers that are printed sideways into their table, as if they were upright."""

from collections.abc import Sequence

from pdflayout.base.content import Box
from pdflayout.base.limits import MAX_LISTED
from pdflayout.geometry.model import Phrase, enclose, turn_box
from pdflayout.geometry.rules import Rules, touching


def turned_headers(
    phrases: Sequence[Phrase], angle: float, grids: Sequence[Rules]
) -> list[tuple[Phrase, list[Phrase]]]:
    """For each ruled cell that holds sideways phrases, an upright phrase and those that it stands for.

    `angle` is the phrases' direction in the sheet that the grids belong to.
    """
    bands: dict[tuple[int, float], dict[Box, list[Phrase]]] = {}
    for phrase in phrases if len(phrases) <= MAX_LISTED else ():
        for number, grid in enumerate(grids):
            if cell := _cell_around(turn_box(phrase.box, angle), grid):
                bands.setdefault((number, round(cell[3])), {}).setdefault(cell, []).append(phrase)
                break
    return [
        (_upright(lines, angle, cell), lines) for cells in bands.values() for cell, lines in cells.items()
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


def _upright(lines: list[Phrase], angle: float, cell: Box) -> Phrase:
    x0, _, x1, _ = enclose(turn_box(line.box, angle) for line in lines)
    size = lines[0].size
    baseline = cell[3] - size / 2
    words = tuple(
        word._replace(x0=x0, x1=x1, baseline=baseline, pitch=0.0, turned=turn_box(word.box, angle))
        for line in lines
        for word in line.words
    )
    return Phrase(" ".join(line.text for line in lines), x0, x1, baseline, size, words, 0.0, lines[0].order)
