"""A doubt is raised where data may be lost or misread, and only there."""

from dataclasses import replace

import pytest

from pdflayout.geometry import find_layout
from pdflayout.geometry.model import leaves
from pdflayout.structure.table_doubts import MIN_CHANCE, find_doubts
from sketch import Sketch

TOLLS = [
    ["Lock", "Boats", "Tolls", "Fines"],
    ["Alder", "120", "1,200.50", "35.00"],
    ["Bramble", "98", "410.00", "12.25"],
    ["Cinder", "7", "52.25", "8.00"],
    ["Total", "225", "1,662.75", "55.25"],
]


def region_of(page, **options):
    return next(leaves(find_layout(page.content(), **options).sheets[0].regions))


def table_of(rows, **options):
    return region_of(Sketch().table([50, 180, 260, 340], 50, rows, [0, 1, 1, 1]), **options)


def doubts(table, beside=(), hidden=()):
    return list(find_doubts(table, [table, *beside], hidden))


def with_cell(row, column, text):
    rows = [list(cells) for cells in TOLLS]
    rows[row][column] = text
    return rows


def test_a_plain_table_raises_none():
    assert doubts(table_of(TOLLS)) == []


@pytest.mark.parametrize(
    ("total", "expected"),
    [("1,762.75", ["the total in row 5 is not the sum in column 3"]), ("1,662.76", []), ("554.25", [])],
    ids=["wrong", "rounded", "a mean"],
)
def test_a_total_must_add_up_where_the_other_columns_do(total, expected):
    assert doubts(table_of(with_cell(4, 2, total))) == expected


@pytest.mark.parametrize(
    ("x", "y", "is_doubted"),
    [(385, 76, True), (340, 118, True), (500, 76, False), (340, 200, False)],
    ids=["beside", "under", "far beside", "far under"],
)
def test_an_amount_that_is_in_no_cell(x, y, is_doubted):
    stray = region_of(Sketch().text(x, y, "1,204.00", align=1))
    assert doubts(table_of(TOLLS), [stray]) == ["a figure in or beside it is in no cell"] * is_doubted


@pytest.mark.parametrize(("y", "is_doubted"), [(76, True), (300, False)])
def test_hidden_figures_within_the_table(y, is_doubted):
    hidden = region_of(Sketch().text(200, y, "999")).rows
    assert (
        doubts(table_of(TOLLS), hidden=hidden) == ["it has hidden figures, which are in no cell"] * is_doubted
    )


def test_a_header_of_amounts():
    assert "its header is made of figures" in doubts(replace(table_of(TOLLS), header_rows=2))
    years = [["Lock", "2023", "2024", "2025"], *TOLLS[1:]]
    assert doubts(table_of(years)) == []


def unsure(table, chance):
    verdict, *choices = table.choices
    choices = [c._replace(probability=0.55) if "header" in c.claim else c for c in choices]
    return replace(table, choices=(verdict._replace(probability=chance), *choices))


def test_an_unsure_table_names_its_closest_call():
    table = table_of(TOLLS)
    assert doubts(unsure(table, MIN_CHANCE - 0.01)) == ["it is not sure that its header ends with line 1"]
    assert doubts(unsure(table, MIN_CHANCE + 0.01)) == []


def test_a_table_that_the_user_marked_out_has_no_verdict():
    table = table_of(TOLLS, columns="auto")
    assert doubts(replace(table, choices=tuple(c._replace(probability=0.5) for c in table.choices))) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Refund $52.25", ["an amount shares its cell with words in row 4"]),
        ("Refund 52,25 €", ["an amount shares its cell with words in row 4"]),
        ("5,25 € 7,50 €", ["two figures stand in one cell in row 4"]),
        ("52.2\ufffd", ["a character could not be read in row 4"]),
        ("see note 2", []),
    ],
)
def test_a_cell_among_figures_that_is_no_plain_one(text, expected):
    table = table_of(TOLLS)
    cells = [cell._replace(lines=(text,)) if cell.lines == ("52.25",) else cell for cell in table.cells]
    assert doubts(replace(table, cells=tuple(cells))) == expected
