"""A table's header has the levels and the spans that a reader sees."""

from random import Random

import pytest

from pdflayout.geometry.lines.rows import find_rows
from pdflayout.geometry.sheets import text_parts
from pdflayout.geometry.tables.draft import draft_table
from pdflayout.geometry.tables.header_cells import header_cells
from pdflayout.geometry.tables.links import EntryLink
from pdflayout.geometry.tables.parting import as_cells
from sketch import GRAIN, PROSE, Sketch, find, text_width


def test_a_spanning_header_stands_over_its_columns_and_in_its_first_place():
    page = Sketch().text(205, 37, "Sold in the year", align=0.5).table([50, 180, 250], 50, GRAIN, [0, 1, 1])
    lines = page.lines()
    _, start, end = find(lines, "Sold in the year")
    assert find(lines, "Sacks")[1] <= start and end <= find(lines, "Price")[2]
    assert page.grids() == [[["Grain", "Sold in the year", ""], ["", "Sacks", "Price"], *GRAIN[1:]]]


def test_a_header_of_several_lines_is_one_row():
    page = (
        Sketch()
        .table([180, 250], 38, [["Number of", "Average"]], [1, 1])
        .table([50, 180, 250], 50, GRAIN, [0, 1, 1])
    )
    assert page.grids()[0][:2] == [["Grain", "Number of Sacks", "Average Price"], GRAIN[1]]


def test_sideways_headers_stand_in_their_cells():
    rows = [["Alder", "1", "2"], ["Bramble", "3", "4"]]
    page = (
        Sketch().grid([45, 110, 130, 150], [40, 100, 114, 128]).table([50, 117, 137], 111, rows, leading=14)
    )
    page.text(50, 95, "Lock").text(123, 96, "Gates", angle=270).text(143, 96, "Paddles", angle=270)
    assert page.grids() == [[["Lock", "Gates", "Paddles"], *rows]]
    assert page.lines()[0].split() == ["Lock", "Gates", "Paddles"]


VOTES = [["Alder", "120", "34", "5"], ["Bramble", "98", "410", "7"], ["Cress", "7", "22", "0"]]


@pytest.mark.parametrize(("angle", "shift", "start"), [(270, 3, 96), (90, -3, 50)])
@pytest.mark.parametrize("is_ruled", [False, True])
def test_sideways_headers_need_no_upright_rules(angle, shift, start, is_ruled):
    page = Sketch().table([50, 140, 180, 220], 111, VOTES, [0, 0.5, 0.5, 0.5], leading=14)
    for x, name in ((140, "Paddles"), (180, "Gates"), (220, "Ladders")):
        page.text(x + shift, start, name, angle=angle)
    page.rules += [(45, y, 235, y) for y in (45, 100, 144) if is_ruled]
    assert page.grids() == [[["", "Paddles", "Gates", "Ladders"], *VOTES]]


def test_a_sideways_header_of_two_lines_is_level_with_an_upright_one():
    page = (
        Sketch().text(50, 96, "Lock").table([50, 140, 180, 220], 111, VOTES, [0, 0.5, 0.5, 0.5], leading=14)
    )
    for x, name in ((137, "Ground"), (149, "paddles"), (183, "Gates"), (223, "Ladders")):
        page.text(x, 96, name, angle=270)
    assert page.grids() == [[["Lock", "Ground paddles", "Gates", "Ladders"], *VOTES]]


@pytest.mark.parametrize("between", [["Lock", "2020", "2021", "2022"], ["Table 2. Faults", "", "", ""]])
def test_the_labels_of_a_chart_are_no_header_of_the_table_under_it(between):
    page = Sketch().table([50, 140, 180, 220], 111, [between, *VOTES], [0, 0.5, 0.5, 0.5], leading=14)
    for x, name in ((143, "Paddles"), (183, "Gates"), (223, "Ladders")):
        page.text(x, 96, name, angle=270)
    [grid] = page.grids()
    assert grid[-3:] == VOTES and "Gates" not in str(grid)


def test_sideways_labels_over_prose_stay_sideways():
    page = Sketch().text(143, 96, "Paddles", angle=270).text(183, 96, "Gates", angle=270)
    lines = page.column(50, 111, PROSE)
    assert page.lines()[: len(lines)] == lines
    assert page.grids() == []


def test_spanning_headers_share_out_the_columns():
    xs = range(150, 420, 50)
    page = (
        Sketch()
        .text(165, 37, "Up", align=0.5)
        .text(265, 37, "Down", align=0.5)
        .text(365, 37, "Both", align=0.5)
    )
    rows = [["Lock", *["Day", "Eve"] * 3], *([name, *["120", "345"] * 3] for name in ("Alder", "Bramble"))]
    page.table([50, *xs], 50, rows, [0, *[1] * 6])
    assert page.grids()[0][0] == ["Lock", "Up", "", "Down", "", "Both", ""]


def test_repeated_column_names_show_what_the_headers_over_them_span():
    rows = [
        ["Region", *["Number", "Percent"] * 2, "Total"],
        *([name, *["1,204", "48.1"] * 2, "2,503"] for name in "AB"),
    ]
    page = Sketch().table([50, 180, 250, 320, 390, 460], 50, rows, [0, *[1] * 5])
    page.text(180, 37, "Men", align=1).text(322, 37, "Women", align=0.5)
    assert page.grids()[0][0] == ["Region", "Men", "", "Women", "", "Total"]


def test_seasons_name_columns_as_years_do():
    page = Sketch().text(215, 37, "Harvest", align=0.5)
    page.table([50, 190, 260], 50, [["Grain", "23/24", "24/25"], *GRAIN[1:]], [0, 1, 1])
    assert page.tables().tables[0].header_rows == 2


def test_a_unit_over_the_top_rule_is_the_corner_of_the_header():
    page = Sketch().text(50, 30, "(In tons)").table([50, 180, 250], 50, [["", "Sacks", "Price"]], [0, 1, 1])
    page.table([50, 180, 250], 66, GRAIN[1:], [0, 1, 1])
    page.rules += [(50, y, 250, y) for y in (36, 55, 98)]
    assert page.grids() == [[["(In tons)", "Sacks", "Price"], *GRAIN[1:]]]


def test_a_row_with_a_date_like_the_next_is_no_header():
    rows = [["Boat", "Owner", "Expires"], *([f"Heron {n}", "Brill", f"2014/0{n}/16"] for n in range(1, 6))]
    page = Sketch().table([50, 130, 220], 50, rows)
    page.fills += [(45, 66, 290, 79), (45, 92, 290, 105)]
    assert page.grids() == [rows]


def test_a_label_that_wraps_above_the_rule_is_in_the_header():
    page = Sketch().text(50, 50, "Crops of the").text(50, 62, "Lower Valley")
    page.table([180, 250], 50, [GRAIN[0][1:]], [1, 1]).table([50, 180, 250], 80, GRAIN[1:], [0, 1, 1])
    page.rules += [(50, y, 250, y) for y in (39, 67, 112)]
    assert page.grids() == [[["Crops of the Lower Valley", "Sacks", "Price"], *GRAIN[1:]]]


def test_empty_columns_keep_their_own_names_under_a_spanning_header():
    page = Sketch().text(215, 37, "This year", align=0.5).text(307, 37, "Last year", align=0.5)
    rows = [[*GRAIN[0], "Sacks", "Price"], *([*row, "", ""] for row in GRAIN[1:])]
    assert page.table([50, 200, 250, 300, 335], 50, rows, [0, 1, 1, 1, 1]).grids()[0][1:] == [
        ["", *rows[0][1:]],
        *rows[1:],
    ]


@pytest.mark.parametrize("rest", ["of harvested acres", "Harvested Acres"])
def test_the_wide_space_after_an_abbreviation_does_not_cut_a_spanning_header(rest):
    rows = [["", "None", "<10", "10-20", ">20"], *([name, "91", "7", "15", "21"] for name, *_ in GRAIN[1:])]
    page = Sketch().text(150, 37, "No.").text(170, 37, rest)
    grid = page.table([50, 163, 192, 230, 260], 50, rows, [0, 1, 1, 1, 1]).grids()[0]
    assert grid == [["", f"No. {rest}", "", "", ""], *rows]


def test_a_header_in_small_letters_is_parted_at_its_even_gaps():
    rows = [["Sack", "weight", "price"], ["Large", "15.4", "0.5"], ["Small", "11.09", "0.55"]]
    assert Sketch().table([50, 96, 149], 50, rows[:1]).table([50, 92, 145], 63, rows[1:]).grids() == [rows]


@pytest.mark.parametrize(("name", "align", "cell"), [("Quantity", 0, "12 m"), ("Sum with tax", 1, "399.00")])
def test_two_names_that_are_only_a_space_apart_each_head_their_column(name, align, cell):
    rows = [[goods, "49.99", "21%", cell] for goods in ("Rope", "Tar", "Canvas", "Twine")]
    page = Sketch().text(50, 50, "Goods").text(200, 50, "Price", align=1).text(240, 50, f"Tax {name}")
    lefts = [50, 200, 240 + align * text_width("Tax"), 234 + 6 * align + text_width(f"Tax {name}")]
    page.table(lefts, 63, rows, [0, 1, align, 1])
    assert page.grids() == [[["Goods", "Price", "Tax", name], *rows]]


@pytest.mark.parametrize("wrapped", [0, 1, 2])
def test_the_second_line_of_a_spanning_header_spans_the_columns_of_the_first(wrapped):
    names = ["Spring tide", "Low-water", "Neap tide"]
    rows = [
        ["", *["Mean", "Range"] * 3],
        *([mill, *["59.8", "19-34"] * 3] for mill in ("Quay", "Creek", "Ferry")),
    ]
    page = Sketch().text(50, 50, "Mill")
    for number, name in enumerate(names):
        page.text(175 + 100 * number, 50, name, align=0.5)
        if number == wrapped:
            page.text(175 + 100 * number, 63, "measurements", align=0.5)
    page.table([50, *range(150, 450, 50)], 82, rows, [0, *[0.5] * 6], leading=18)
    names[wrapped] += " measurements"
    assert page.grids() == [[["Mill", names[0], "", names[1], "", names[2], ""], *rows]]


def test_two_long_spanning_headers_between_the_same_walls_stay_two():
    halves = [f"Tolls taken in the {half} half of the year" for half in ("first", "second")]
    rows = [["Lock", "2024", "2025", "2024", "2025"], ["Alder", "1,200", "1,310", "980", "1,005"]]
    rows += [["Bramble", "740", "802", "655", "690"], ["Cinder", "88", "91", "70", "64"]]
    page = Sketch().grid([45, 150, 490], [40, 54, 68, 82, 96, 110])
    page.rules += [(x, 54, x, 110) for x in (235, 320, 405)]
    page.table([235, 405], 51, [halves], [0.5, 0.5], size=8)
    page.table([50, 230, 315, 400, 485], 65, rows, [0, 1, 1, 1, 1], 14)
    assert page.grids() == [[["", halves[0], "", halves[1], ""], *rows]]


WORDS = [
    ["Inspector", "J. Smith"],
    ["Result", "Passed"],
    ["Location", "Birch Lock"],
    ["Method", "Bank transfer"],
]
FIGURES = [
    ["Amount due", "EUR 1,250.00"],
    ["Term in days", "30"],
    ["Weight", "18.5 kg"],
    ["Deposit", "300.00"],
]


def test_facts_in_words_are_seldom_taken_for_a_header_of_the_facts_in_figures():
    misread = 0
    for random in map(Random, range(50)):
        rows = random.sample(WORDS, random.randint(1, 4)) + random.sample(FIGURES, random.randint(1, 4))
        page = Sketch().table(
            [50, random.choice([160, 200, 260])], 150, rows, leading=random.choice([12, 15, 18])
        )
        page.column(50, 50, PROSE, 90)
        misread += page.grids() not in ([rows], [])
    assert misread <= 5


def test_names_under_one_rule_share_a_row_however_many_levels_stand_over_them():
    page = Sketch().table([50, 130, 180, 230, 280], 93, [["Alder", *"1234"], ["Cress", *"5678"]], leading=14)
    page.text(50, 68, "Lock").text(165, 61, "Depth", align=0.5)
    page.text(265, 54, "Boats", align=0.5).text(265, 68, "By day", align=0.5)
    page.table([125, 175, 225, 275], 80, [["Least", "Most", "Up", "Down"]])
    page.rules += [(45, y, 315, y) for y in (43, 83, 97, 111)] + [(215, 57, 315, 57), (115, 71, 315, 71)]
    page.rules += [(x, 43, x, 111) for x in (45, 115, 215, 315)] + [(x, 71, x, 111) for x in (165, 265)]
    assert page.grids()[0][:3] == [
        ["Lock", "Depth", "", "Boats", ""],
        ["", "", "", "By day", ""],
        ["", "Least", "Most", "Up", "Down"],
    ]


@pytest.mark.parametrize(
    ("odds", "rows"), [((-0.5, 2, 2), [0, 0, 0]), ((0.5, -2, -2), [0, 0, 0, 1, 1, 1])], ids=["wrap", "levels"]
)
def test_a_doubtful_name_goes_with_the_others_on_its_line(odds, rows):
    (part,) = text_parts(Sketch().table([50, 180, 250], 38, [["Kind of", "Full", "Mean"], *GRAIN]).content())
    draft = draft_table(find_rows(part.phrases), part.graphics)
    links = [EntryLink(*pair) for pair in zip(*draft.lines[:2], odds, strict=True)]
    assert [cell.row for cell in header_cells(draft, 2, links)] == rows


def test_a_name_that_is_spread_over_its_cell_is_whole_with_its_brackets():
    page = Sketch().table([120, 150, 180, 210, 240], 50, [["員", "額", "(", "單", "人)"]])
    page.rules += [(x, 40, x, 55) for x in (110, 260)]
    (part,) = text_parts(page.content())
    (row,) = as_cells(find_rows(part.phrases), part.graphics.rules.vertical)
    assert [phrase.text.replace(" ", "") for phrase in row.phrases] == ["員額(單人)"]
