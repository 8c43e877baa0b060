"""Sheets that nobody has formatted: figures at the right of their cells, and all words at the left."""

from itertools import accumulate

import pytest

import pdflayout
from minipdf import PAGE_HEIGHT, text, text_width
from pdflayout.decode import Decoder
from pdflayout.geometry.sheets import text_parts
from sample_pages import TIDE, pdf, tables_of

BOATS = [
    ["boat", "tons", "cargo", "crew", "berth"],
    ["Heron", "43", "coal", "2", "north"],
    ["Teal", "7", "timber", "11", "south"],
    ["Coot", "120", "salt", "3", "north"],
    ["Grebe", "18", "coal", "4", "east"],
    ["Swan", "64", "grain", "2", "south"],
]
TOLLS = [
    ["", "may", "june", "july"],
    ["1", "4", "0", "1"],
    ["2", "9", "1", "1"],
    ["3", "3", "1", "0"],
    ["4", "9", "0", "7"],
    ["5", "1", "0", "2"],
]


def sheet(rows, widths, top=100):
    """Operators that show each cell by itself, a point from its edge."""
    edges, shown = list(accumulate(widths, initial=54)), ""
    for at, row in enumerate(rows):
        for cell, left, right in zip(row, edges, edges[1:], strict=False):
            is_figure = any(map(str.isdigit, cell))
            shown += text(right - 1 if is_figure else left + 1, top + 14 * at, cell, align=is_figure)
    return shown


def placed_apart(page):
    [part] = text_parts(Decoder(pdf(page), None).content(1))
    return [word.text for phrase in part.phrases for word in phrase.words[1:] if word.is_apart]


@pytest.mark.parametrize("width", [36, 50])
def test_a_figure_and_the_word_that_it_nearly_touches_are_two_cells(width):
    assert tables_of(sheet(BOATS, [width] * 5)) == [BOATS]


def test_a_figure_and_a_word_with_a_drawn_space_between_them_are_one_cell():
    rows = [
        ["boat", "load", "berth"],
        *([boat, f"{tons[0]} {cargo}", berth] for boat, tons, cargo, _, berth in BOATS[1:]),
    ]
    page = "".join(
        text(x, 100 + 14 * at, cell)
        for at, row in enumerate(rows)
        for x, cell in zip((54, 120, 200), row, strict=True)
    )
    assert tables_of(page) == [rows]


@pytest.mark.parametrize("width", [30, 50])
def test_a_name_at_the_left_of_its_cell_is_over_the_figures_at_the_right(width):
    assert tables_of(sheet(TOLLS, [width] * 4)) == [TOLLS]


def test_the_name_of_the_sheet_is_no_part_of_its_table():
    assert tables_of(text(306, 62, "Sheet1", align=0.5) + sheet(BOATS, [62] * 5)) == [BOATS]


def word_by_word(y, line, space=0.8):
    starts = accumulate((text_width(word) + space * text_width(" ") for word in line.split()), initial=72)
    return "".join(text(x, y, word) for x, word in zip(starts, line.split(), strict=False))


def with_skips(y, line):
    """One run of text without drawn spaces, as TeX sets it."""
    words = " -330 ".join(f"({word})" for word in line.split())
    return f"BT /Sans 10 Tf 72 {PAGE_HEIGHT - y} Td [{words}] TJ ET\n"


def with_spaces(y, line):
    return text(72, y, line)


@pytest.mark.parametrize(
    "usual, other, expected",
    [
        (with_spaces, word_by_word, ["coal"]),
        (with_spaces, with_skips, ["coal"]),
        (with_skips, word_by_word, ["coal"]),
        (with_skips, with_skips, []),
        (with_skips, with_spaces, []),
        (word_by_word, word_by_word, []),
    ],
)
def test_a_gap_is_no_space_if_the_file_makes_its_spaces_in_another_way(usual, other, expected):
    assert placed_apart(usual(100, TIDE[:80]) + other(130, "43 coal")) == expected


def test_two_columns_that_nearly_touch_are_a_table():
    rows = [row[1:3] for row in BOATS]
    assert tables_of(sheet(rows, [50, 50])) == [rows]


@pytest.mark.parametrize("amount", ["{},50 €", "{},50 $", "$ {}.50 "], ids=["euros", "dollars", "accounting"])
def test_an_amount_keeps_its_own_currency_sign(amount):
    body = [
        [boat, amount.format(tons), amount.format(crew), berth] for boat, tons, _, crew, berth in BOATS[1:]
    ]
    rows = [["boat", "toll", "wages", "berth"], *body]
    expected = [[cell.strip() for cell in row] for row in rows]
    assert tables_of(sheet(rows, [60] * 4)) == [expected]


def test_room_for_exactly_one_space_is_a_space_although_none_is_drawn():
    assert placed_apart(with_spaces(100, TIDE[:80]) + word_by_word(130, "43 coal", 1)) == []


def test_a_field_in_sentences_that_line_up_gains_no_space():
    before = "Pay within 12"
    page = "".join(
        text(72, y, before) + text(74 + text_width(before), y, "days from now.") for y in (100, 112, 124)
    )
    assert pdflayout.extract_text(pdf(page)).splitlines()[:3] == ["Pay within 12 days from now."] * 3


def test_names_that_end_in_digits_are_no_column_of_figures():
    page = "".join(
        text(72, 100 + 12 * at, f"lift{at}") + text(74 + text_width("lift0"), 100 + 12 * at, "is a function")
        for at in range(3)
    )
    assert pdflayout.extract_text(pdf(page)).startswith("lift0 is a function")


def test_a_unit_that_is_placed_by_itself_under_one_name_is_no_column():
    page = text(54, 100, "Boat") + text(130, 100, "Weight") + text(220, 100, "Berth at noon")
    for at, (boat, *_, berth) in enumerate(BOATS[1:], 1):
        cells = (54, boat), (130, f"1{at}"), (143.2, "kg"), (220, f"the {berth} quay")
        page += "".join(text(x, 100 + 14 * at, cell) for x, cell in cells)
    assert tables_of(page)[0][1] == ["Heron", "11 kg", "the north quay"]


def test_a_word_in_a_column_of_figures_is_apart_from_the_figure_that_it_nearly_touches():
    rows = [["fee", "small", "large"], ["berth", "42", "48"], ["crane", "100", "none"], ["lock", "19", "16"]]
    rows += [["fuel", "21", "27"], ["water", "3", "5"]]
    assert tables_of(sheet(rows, [60] * 3)) == [rows]
