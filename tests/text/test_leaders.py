"""Dots that mean something are not dropped with the leaders."""

import pytest

from pdflayout.text.leaders import without_leaders
from sketch import Sketch


@pytest.mark.parametrize("mark", ["....", "……"])
def test_the_mark_of_a_missing_value_stays_in_its_cell(mark):
    rows = [
        ["Country", "2020", "2021", "2022"],
        ["Albania", "12.5", mark, "13.1"],
        ["Belgium", mark, "7.2", "7.9"],
        ["Denmark", "4.4", "4.5", mark],
    ]
    assert Sketch().table([72, 220, 280, 340], 100, rows, [0, 1, 1, 1]).grids() == [rows]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("甲、乙……等", "甲、乙……等"),
        ("总则……12", "总则 12"),
        ("总则…………", "总则"),
        ("Locks . . . . .25", "Locks 25"),
    ],
)
def test_an_ellipsis_is_told_from_a_leader(text, expected):
    assert without_leaders(text) == expected


def test_a_figure_after_a_leader_keeps_its_decimal_point():
    rows = [["Copper", "1.25", "12"], ["Zinc", ".25", "14"], ["Lead", ".08", "17"], ["Tin", "2.50", "11"]]
    page = Sketch()
    for number, (metal, price, count) in enumerate(rows):
        page.text(250, 100 + 13 * number, f"{metal}{'.' * (40 - 2 * len(metal))} {price}", align=1)
        page.text(300, 100 + 13 * number, count)
    assert page.grids() == [rows]
