"""Each word of a labelled table is given to the cell in which it stands."""

import pytest

from pdflayout.geometry.lines.rows import find_rows
from pdflayout.geometry.sheets import text_parts
from sketch import Sketch
from training.cell_words import find_cells
from training.reading_examples import _header_rows


def cells_by_line(grid, page):
    (part,) = text_parts(page.content())
    rows = find_rows(part.phrases)
    cells = find_cells(grid, rows)
    return [[cells.get(word.order) for phrase in row.phrases for word in phrase.words] for row in rows]


def test_a_cell_does_not_take_its_words_from_a_higher_cell_in_another_column():
    grid = [["Boat", "Licensed", "Insured"], ["Heron", "Yes", "Yes until May"], ["Otter", "No", "No"]]
    lines = [grid[0], ["", "", "Yes"], ["Heron", "Yes", "until May"], grid[2]]
    found = cells_by_line(grid, Sketch().table([50, 150, 250], 50, lines))
    assert found[1:3] == [[(1, 2)], [(1, 0), (1, 1), (1, 2), (1, 2)]]


def test_a_cell_is_not_pieced_together_from_the_start_of_one_line_and_the_end_of_the_next():
    grid = [["Boats new", "4"], ["Tolls due", "7"], ["Boats due", "9"]]
    found = cells_by_line([grid[2], *grid[:2]], Sketch().table([50, 150], 50, grid))
    assert found[2] == [(0, 0), (0, 0), (0, 1)]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["|Boats seen|||", "|Spring||Autumn|", "|Up|Down|Up|Down", "Heron|1|2|3|4"], 3),
        (["Boat||Trips|Toll", "Heron|barge|12|paid", "Otter|tug|7|due"], 1),
        (["Heron|08/02/2022|Lock", "Otter|15/02/2022|Weir", "Vole|22/02/2022|Mill"], None),
    ],
    ids=["levels", "unnamed column", "unclear"],
)
def test_a_label_without_header_rows_implies_them(rows, expected):
    assert _header_rows([row.split("|") for row in rows]) == expected
