"""Tables are aligned exactly, and their cells are the ones that a reader sees."""

import re

import pytest

from pdflayout.geometry.tables.cells import _take_room
from sketch import PROSE, Sketch, ends, find, starts, text_width

GRAIN = [
    ["Grain", "Sacks", "Price"],
    ["Barley", "1,200", "35.50"],
    ["Oats", "98", "410.00"],
    ["Rye", "7", "2.25"],
]


def test_left_right_and_centred_columns_are_exact():
    rows = [["Tin whistle", "6", "ill"], ["WARDROBE", "1,407,333", "WWW mm"], ["Ink", "811", "centred text"]]
    lines = Sketch().table([50, 220, 300], 50, rows, [0, 1, 0.5]).lines()
    assert len(starts(lines, "Tin", "WARD", "Ink")) == len(ends(lines, "6", "333", "811")) == 1
    centres = [sum(find(lines, row[2])[1:]) / 2 for row in rows]
    assert max(centres) - min(centres) <= 0.5


def test_decimal_points_line_up():
    figures = [("1,203", ".5"), ("7", ".125"), ("48", ".75"), ("(310", ".2)")]
    page = Sketch()
    for number, (whole, rest) in enumerate(figures):
        page.text(50, 50 + 13 * number, "Item").text(200, 50 + 13 * number, whole, align=1)
        page.text(200, 50 + 13 * number, rest)
    assert len({line.index(".") for line in page.lines()}) == 1


def test_empty_cells_keep_their_place():
    rows = [["Duty", "Monday", "Friday"], ["Gate", "", "Brill"], ["Pumps", "Corvin", ""], ["", "Edda", "Fen"]]
    page = Sketch().table([50, 120, 200], 50, rows)
    assert page.grids() == [rows]
    assert len(starts(page.lines(), "Friday", "Brill", "Fen")) == 1


def test_a_rule_parts_cells_however_close_they_are():
    page = Sketch().grid([50, 100, 150], [40, 54, 68])
    page.table([99.6, 100.4], 51, [["1 234", "567"], ["89", "10"]], [1, 0], leading=14)
    assert page.lines() == ["1 234  567", "   89  10"]
    assert page.grids() == [[["1 234", "567"], ["89", "10"]]]


def test_figures_that_are_only_a_space_apart_are_cells():
    rows = [["Lock", "2024", "2025"], ["Alder", "26.1", "16.3"], ["Bramble", "20.7", "11.5"]]
    assert Sketch().table([50, 150, 175], 50, rows, [0, 1, 1]).grids() == [rows]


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


def test_wrapped_cells_are_one_cell_and_stay_in_their_column():
    rows = [
        ["Code", "Description", "Price"],
        ["R1", "Bow shackle with a screw pin,", "8.20"],
        ["", "tested to two tonnes", ""],
        ["P9", "Paint", "129.90"],
        ["L3", "Lamp", "2.05"],
    ]
    page = Sketch().table([50, 100, 300], 50, rows, [0, 0, 1])
    assert page.grids()[0][1] == ["R1", "Bow shackle with a screw pin, tested to two tonnes", "8.20"]
    assert len(starts(page.lines(), "Bow", "tested", "Paint")) == 1


def test_a_cell_centred_beside_two_lines_joins_the_first():
    page = Sketch().grid([45, 150, 200], [40, 56, 86, 102]).table([50, 160], 52, [["Item", "Count"]])
    page.text(50, 68, "Boats raised").text(50, 80, "Before Noon").text(160, 74, "12").table(
        [50, 160], 98, [["Other", "3"]]
    )
    assert page.lines()[1].split() == ["Boats", "raised", "12"]
    assert page.grids() == [[["Item", "Count"], ["Boats raised Before Noon", "12"], ["Other", "3"]]]


def test_rows_that_share_a_ruled_band_stay_rows():
    page = Sketch().table([50, 180, 250], 50, GRAIN, [0, 1, 1]).grid([45, 120, 190, 255], [40, 53, 95])
    assert page.grids() == [GRAIN]


def test_a_cell_that_spans_rows_stands_in_the_first():
    page = Sketch().table(
        [110, 170], 50, [["Lock", "Rise"], ["Alder", "2"], ["Bramble", "3"], ["Cinder", "4"]], leading=14
    )
    page.text(50, 50, "Canal").text(50, 78, "North").grid([45, 105, 165, 210], [40, 54, 96])
    page.rules += [(105, y, 210, y) for y in (68, 82)]
    assert [row[0] for row in page.grids()[0]] == ["Canal", "North", "", ""]


def test_leaders_are_dropped_and_currency_signs_stay_with_their_figures():
    rows = [
        ["Fares . . . . . . . . . . .", "$", "48,210"],
        ["Freight and mail........", "", "12,034"],
        ["Total.......................", "$", "60,244"],
    ]
    page = Sketch().table([50, 170, 230], 50, rows, [0, 0, 1])
    assert page.grids() == [[["Fares", "$ 48,210"], ["Freight and mail", "12,034"], ["Total", "$ 60,244"]]]
    assert starts(page.lines(), "Fares", "Freight", "Total") == {0}
    assert len(ends(page.lines(), "48,210", "12,034", "60,244")) == 1


def test_a_contents_page_has_its_page_numbers_aligned():
    entries = [["Locks", "3"], ["Weirs and sluices", "27"], ["Index", "114"]]
    page = Sketch()
    for number, (title, folio) in enumerate(entries):
        dots = "." * int((200 - text_width(title + folio)) / text_width("."))
        page.text(50, 50 + 13 * number, title).text(250, 50 + 13 * number, dots + folio, align=1)
    assert len(ends(page.lines(), "3", "27", "114")) == 1
    assert page.grids() == []


def test_a_typed_rule_is_no_row():
    page = (
        Sketch()
        .table([50, 182, 254], 50, GRAIN[:1], [0, 1, 1], font="Mono")
        .text(50, 62, "-" * 34, font="Mono")
    )
    page.table([50, 182, 254], 74, GRAIN[1:], [0, 1, 1], font="Mono")
    assert page.grids() == [GRAIN]
    assert "-" * 34 in page.lines()


def test_sideways_headers_stand_in_their_cells():
    rows = [["Alder", "1", "2"], ["Bramble", "3", "4"]]
    page = (
        Sketch().grid([45, 110, 130, 150], [40, 100, 114, 128]).table([50, 117, 137], 111, rows, leading=14)
    )
    page.text(50, 95, "Lock").text(123, 96, "Gates", angle=270).text(143, 96, "Paddles", angle=270)
    assert page.grids() == [[["Lock", "Gates", "Paddles"], *rows]]
    assert page.lines()[0].split() == ["Lock", "Gates", "Paddles"]


def test_a_caption_and_notes_inside_the_frame_are_not_cells():
    page = (
        Sketch().table([50, 180, 250], 66, GRAIN, [0, 1, 1]).grid([45, 120, 190, 255], [56, 69, 82, 95, 108])
    )
    page.grid([45, 255], [40, 124]).text(50, 52, "Table 4. Grain sold").text(50, 120, "Source: the toll book")
    assert page.grids() == [GRAIN]


def test_a_running_head_is_not_the_first_row():
    page = (
        Sketch()
        .text(50, 20, "4")
        .text(250, 20, "The Handbook", align=1)
        .table([50, 180, 250], 52, GRAIN, [0, 1, 1])
    )
    page.rules.append((50, 24, 250, 24))
    assert page.grids() == [GRAIN]


def test_totals_under_a_ruled_table_end_with_its_last_column():
    page = (
        Sketch().table([50, 300, 500], 50, GRAIN, [0, 1, 1]).grid([45, 200, 400, 505], [40, 53, 66, 79, 93])
    )
    page.table([420, 500], 115, [["Subtotal", "447.75"], ["Tax", "89.55"], ["Due", "537.30"]], [1, 1])
    assert len(ends(page.lines(), "35.50", "447.75", "89.55", "537.30")) == 1


def test_wide_characters_count_twice():
    rows = [["品名", "A10"], ["りんごジュース", "B27"], ["Green tea", "C38"]]
    assert len(starts(Sketch().table([50, 160], 50, rows).lines(), "A10", "B27", "C38")) == 1


@pytest.mark.parametrize(
    "rows",
    [
        [["1.", "Open the gates"], ["2.", "Wait for the water"], ["3.", "Close the gates"]],
        [["x", "= a + b", "(1)"], ["y", "= a − b", "(2)"], ["z", "= x y", "(3)"]],
        [["40", "", "Oats"], ["30", "Rye", ""], ["20", "", ""], ["10", "", "Barley"], ["0", "2024", "2025"]],
        [["Keeper", "Clerk"], ["Lock Office", "Toll Office"], ["lock@example.com", "toll@example.com"]],
        [["365", "Notes", "July"], ["", "Of", "Volume Two"], ["", "The Canal", "Number Six"]],
    ],
    ids=["list", "equations", "axis", "authors", "footer"],
)
def test_other_things_that_line_up_are_not_tables(rows):
    assert Sketch().table([50, 150, 250][: len(rows[0])], 50, rows).grids() == []


def test_the_labels_of_a_bar_chart_are_not_a_table():
    page = Sketch().table(
        [60, 110, 160], 60, [["", "", "41"], ["", "33", "12"], ["22", "17", ""], ["11", "", "9"]]
    )
    assert page.grids() != []
    page.fills += [(55, 75, 80, 110), (105, 62, 130, 110), (155, 48, 180, 110)]
    assert page.grids() == []


def test_a_framed_page_of_prose_is_not_a_table():
    page = Sketch().grid([40, 295, 550], [40, 70, 400]).text(50, 60, "Canal Notes").text(310, 60, "Spring")
    page.column(50, 90, PROSE * 2)
    page.column(310, 90, PROSE * 2)
    assert page.grids() == []


def test_a_header_just_outside_the_grid_belongs_to_the_table():
    page = Sketch().table([50, 180, 250], 50, GRAIN, [0, 1, 1]).grid([45, 120, 190, 255], [53, 66, 79, 92])
    assert page.grids() == [GRAIN]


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


def test_a_legend_is_not_a_table():
    page = Sketch().table([70, 170], 50, [["Barley", "Oats"], ["Rye", "Wheat"], ["Spelt", "Millet"]])
    assert page.grids() != []
    page.fills += [(x, y, x + 7, y + 7) for x in (60, 160) for y in (43, 56, 69)]
    assert page.grids() == []


def test_the_parts_of_a_form_share_their_alignment():
    upper = [["Boats raised", "10"], ["Boats lowered", "11"], ["Boats turned away", "12"]]
    lower = [["Tolls taken in coin at the lock house", "20"], ["Tolls owed", "21"], ["Fines", "22"]]
    page = Sketch().table([50, 300], 50, upper).table([50, 300], 115, lower)
    page.column(50, 89, PROSE[:120], 62, leading=13)
    assert len(page.grids()) == 2
    assert len(starts(page.lines(), "10", "12", "20", "22")) == 1


@pytest.mark.parametrize("space", [0.5, 1.0])
def test_spaced_leaders_are_not_columns(space):
    entries = [["Locks", "31.50"], ["Weirs and sluices", "2.75"], ["Moorings", "11.40"]]
    page = Sketch().table([50, 290], 50, entries, [0, 1])
    step = text_width(".") + 10 * space
    for number, (title, _) in enumerate(entries):
        dots = " ".join("." * int((200 - text_width(title)) / step))
        page.text(255 - step * dots.count("."), 50 + 13 * number, dots, space=space)
    assert page.grids() == [entries]
    assert [len(re.split("  +", line)) for line in page.lines()] == [2, 2, 2]


def test_repeated_column_names_show_what_the_headers_over_them_span():
    rows = [
        ["Region", *["Number", "Percent"] * 2, "Total"],
        *([name, *["1,204", "48.1"] * 2, "2,503"] for name in "AB"),
    ]
    page = Sketch().table([50, 180, 250, 320, 390, 460], 50, rows, [0, *[1] * 5])
    page.text(180, 37, "Men", align=1).text(322, 37, "Women", align=0.5)
    assert page.grids()[0][0] == ["Region", "Men", "", "Women", "", "Total"]


def test_shaded_bands_part_rows():
    page = Sketch().table([50, 130], 50, [["Term", "Meaning"]])
    for y, term, lines in [
        (66, "Pound", ["The Water Between", "Two Locks"]),
        (94, "Paddle", ["A Sliding", "Sluice"]),
    ]:
        page.text(50, y + 6, term).table([130], y, [[line] for line in lines], leading=12)
    page.fills += [(45, 40, 260, 55), (45, 83, 260, 111)]
    assert page.grids() == [
        [["Term", "Meaning"], ["Pound", "The Water Between Two Locks"], ["Paddle", "A Sliding Sluice"]]
    ]


def test_a_label_that_wraps_in_the_last_row_is_whole():
    page = Sketch().table([50, 180, 250], 50, [*GRAIN, ["Winter", "3", "1.00"]], [0, 1, 1], leading=16)
    assert page.text(50, 126, "Wheat").grids()[0][-1] == ["Winter Wheat", "3", "1.00"]


def test_two_rows_with_figures_are_a_table_even_under_headers_that_miss_them():
    page = Sketch().table([50, 140, 240], 50, [["Name", "Quantity", "Price"]])
    page.table([50, 230, 300], 64, [["Widget", "12", "4.50"]], [0, 1, 1])
    assert page.grids() == [[["Name", "Quantity", "Price"], ["Widget", "12", "4.50"]]]


def test_tables_side_by_side_between_their_own_rules_stay_two():
    page = Sketch().table([50, 150, 220], 50, GRAIN, [0, 1, 1]).table([300, 400, 470], 50, GRAIN, [0, 1, 1])
    page.rules += [(x - 5, y, x + 175, y) for x in (50, 300) for y in (40, 53, 93)]
    assert page.grids() == [GRAIN, GRAIN]


def test_a_table_beside_a_chart_is_found():
    page = Sketch().table([50, 150, 220], 50, GRAIN, [0, 1, 1])
    page.table([320], 46, [["30"], ["20"], ["10"], ["0"]], [1], leading=17)
    page.rules += [(45, y, 225, y) for y in (40, 53, 93)]
    page.fills += [(330 + 40 * n, 50 + 9 * n, 355 + 40 * n, 95) for n in range(3)]
    assert page.table([335, 375, 415], 108, [["Jan", "Feb", "Mar"]]).grids() == [GRAIN]


def test_a_leader_leaves_an_abbreviation_its_full_stop():
    rows = [
        ["Ohio . . . . . . . . . .", "12"],
        ["D.C. . . . . . . . . . .", "7"],
        ["Utah . . . . . . . . . .", "3"],
    ]
    assert [row[0] for row in Sketch().table([50, 180], 50, rows, [0, 1]).grids()[0]] == [
        "Ohio",
        "D.C.",
        "Utah",
    ]


@pytest.mark.parametrize("indent", [0, 8])
def test_a_label_that_wraps_before_a_capital_is_one_row(indent):
    page = Sketch().table([50, 220, 280], 50, GRAIN[:2], [0, 1, 1]).text(50, 76, "Winter Wheat from the")
    page.table([50 + indent, 220, 280], 89, [["Low Meadow", "3", "1.00"]], [0, 1, 1])
    page.table([50, 220, 280], 102, GRAIN[2:], [0, 1, 1])
    assert page.grids()[0][2] == ["Winter Wheat from the Low Meadow", "3", "1.00"]


def test_a_long_heading_over_indented_rows_is_a_row_of_its_own():
    page = Sketch().table([50, 220, 280], 50, GRAIN[:1], [0, 1, 1]).text(50, 63, "Grain from the Low Meadow")
    page.table([58, 220, 280], 76, GRAIN[1:], [0, 1, 1])
    assert page.grids() == [[GRAIN[0], ["Grain from the Low Meadow", "", ""], *GRAIN[1:]]]


def test_the_label_of_a_panel_stands_over_all_the_figures():
    rows = [
        ["Lock", "Up", "Down", "All"],
        ["", "", "", ""],
        ["Alder", "12", "14", "26"],
        ["Bramble", "5", "6", "11"],
    ]
    page = Sketch().table([50, 200, 320, 440], 50, rows, [0, 1, 1, 1]).text(300, 63, "Boats a day", align=0.5)
    page.rules.append((45, 53, 445, 53))
    assert page.grids()[0][1] == ["", "Boats a day", "", ""]


def test_a_ruled_checklist_without_answers_is_a_table():
    rows = [["Question", "Yes", "No"], ["Gates shut?", "", ""], ["Paddles down?", "", ""]]
    assert Sketch().table([50, 160, 200], 50, rows).grid([45, 155, 195, 235], [40, 53, 66, 79]).grids() == [
        rows
    ]


def test_the_labels_in_stacked_bars_are_not_a_table():
    shares = [(28, 72), (52, 48), (40, 60), (35, 65)]
    page = Sketch()
    for number, (agree, rest) in enumerate(shares):
        y = 50 + 20 * number
        page.table([50, 110, 280], y, [["Crew", str(agree), str(rest)]])
        page.fills += [(100, y - 10, 100 + 2 * agree, y + 3), (100 + 2 * agree, y - 10, 300, y + 3)]
    assert page.grids() == []


def test_right_aligned_figures_stay_so_under_a_header_that_is_nearly_centred_on_them():
    figures = ["(9.6)", "(10.3)", "(7.9)", "(11.2)", "(5.5)", "(10.1)"]
    page = Sketch().table([50, 200], 113, list(zip("ABCDEF", figures, strict=True)), aligns=[0, 1])
    lines = page.text(50, 100, "Ward").text(188.4, 100, "(%)", align=0.5).lines()
    assert len(ends(lines, *figures)) == 1


def _with_leaders(rows):
    """A page from rows of an x, texts and a figure. The indented ones get a leader."""
    page = Sketch()
    for number, (left, *texts, figure) in enumerate(rows):
        x, y = left, 100 + 14 * number
        for text in texts:
            page.text(x, y, text)
            x += text_width(text) + 12
        for dot in range(int(370 - x) // 8 if left > 50 else 0):
            page.text(370 - 8 * dot, y, ".")
        page.text(400, y, figure, align=1)
    return page


def test_labels_with_leaders_keep_their_indents():
    labels = [(50, "Locks"), (68, "Gates"), (95, "Paddles"), (95, "Beams"), (68, "Walls"), (50, "Tolls")]
    page = _with_leaders([(x, label, f"{70 - x // 3}.50") for x, label in [*labels, (50, "Weirs")]])
    lines = page.lines()
    assert [find(lines, label)[1] for _, label in labels] == [0, 4, 9, 9, 4, 0]  # at half an em a character
    assert [row[0] for row in page.grids()[0][:3]] == ["Locks", "Gates", "Paddles"]


@pytest.mark.parametrize("deepest", [68, 94], ids=["two levels", "three levels"])
def test_a_list_of_contents_is_no_table_and_no_wider_than_its_lines(deepest):
    deeper = [(deepest, "1.2" + ".1" * (deepest > 68), "Paddles and beams", "7")] * 3
    rows = [(50, "1", "Locks", "2"), (68, "1.1", "Gates", "3"), *deeper, (68, "1.3", "Walls", "11")]
    page = _with_leaders([*rows, (50, "2", "Tolls", "12")])
    lines = page.lines()
    assert page.grids() == []
    assert len(set(map(len, lines))) == 1 and len(lines[0]) < 100
    assert find(lines, "Locks")[1] < find(lines, "Gates")[1] <= find(lines, "Paddles")[1] < 25


def test_a_label_that_fills_its_column_does_not_end_the_table():
    edge = 50 + text_width("Maintenance") + 4.5
    rows = [("Tolls", "Paid at the first lock"), ("Fines", "Paid at the office"), ("Rent", "Paid each year")]
    page = Sketch().table([50, edge], 100, [*rows, ("Maintenance", "Shared among all the holders of a")])
    page.text(edge, 152, "mooring").table([50, edge], 165, [("Coal", "Paid by the sack")])
    [grid] = page.grids()
    assert [row[0] for row in grid] == ["Tolls", "Fines", "Rent", "Maintenance", "Coal"]


def test_a_tall_table_between_rules_stays_whole_when_one_column_wraps():
    page = Sketch()
    page.rules += [(50, y, 540, y) for y in (70, 88, 345)]
    page.table([50, 130, 310], 82, [("Work", "Done by", "Notes")])
    works = ["Locks", "Reeds", "Silt", "Gates", "Weirs"]
    for number, work in enumerate(works):
        page.table([50, 130], 100 + 50 * number, [(work, "Keepers, clerks and their crews")])
        notes = ["Each spring and autumn, and", "after any flood", "Bring waders", "Bring a rope", "No dogs"]
        page.table([310], 100 + 50 * number, [(note,) for note in notes], leading=10, size=9)
    assert [row[0] for grid in page.grids() for row in grid] == ["Work", *works]


@pytest.mark.parametrize("ruled", [False, True])
@pytest.mark.parametrize("drop", [0, 6, 12], ids=["top", "middle", "foot"])
def test_labels_that_wrap_stay_with_their_figures(drop, ruled):
    page = Sketch().table([50, 260, 330], 84, [("Work", "Days", "Cost")], aligns=[0, 1, 1])
    if ruled:
        page.rules += [(50, y, 330, y) for y in (72, 89, 275)]
    rows = []
    for number, place in enumerate(["lock", "weir", "bridge", "wharf", "towpath", "sluice"]):
        label = [f"Repairs to the old {place} and to", "the ground that lies around it"]
        figures = (str(3 + 5 * number), f"{17 * number + 9}.50")
        page.table([50], 102 + 30 * number, [(line,) for line in label], leading=12)
        page.table([260, 330], 102 + 30 * number + drop, [figures], aligns=[1, 1])
        rows.append([" ".join(label), *figures])
    assert page.grids() == [[["Work", "Days", "Cost"], *rows]]


def test_indented_rows_under_a_label_stay_rows_between_two_rules():
    page = Sketch().grid([45, 100, 300, 350], [38, 53, 92, 107, 122])
    page.table([50, 105, 305], 49, [["Symbol", "Parameter", "Value"]])
    page.text(50, 64, "VCE").text(105, 64, "Breakdown voltage between the two ends of")
    page.table([200, 305], 76, [["Type A", "45"], ["Type B", "25"]], leading=12)
    page.table([50, 105, 305], 103, [["IC", "Current", "800"], ["PC", "Power", "625"]], leading=15)
    assert [row[1:] for row in page.grids()[0][2:4]] == [["Type A", "45"], ["Type B", "25"]]


def test_numbered_items_are_one_table_however_much_stands_between_them():
    page = Sketch().table(
        [50, 80, 250, 320], 50, [["No.", "Item", "Days", "Price"], ["1", "Van", "2", "86.50"]]
    )
    page.text(80, 105, "Plate: HB 204").text(80, 125, "Fuel: diesel")
    page.table([50, 80, 250, 320], 205, [["2", "Map", "2", "5.04"], ["3", "Cover", "2", "23.10"]])
    (grid,) = page.grids()
    assert [row[0] for row in grid if row[0]] == ["No.", "1", "2", "3"]


def test_spanning_cells_never_overlap():
    taken = {(0, 2), (1, 0)}
    assert _take_room((0, 2), (2, 3), taken) == (3, 2)
    assert _take_room((1, 0), (1, 4), taken) == (1, 2)


def test_a_wide_space_that_recurs_in_the_cells_of_a_grid_is_no_column():
    page = Sketch().grid([45, 120, 300], [38, 53, 68, 83, 98])
    stops = [50, 125, 125 + text_width("harbour", 10) + 7]
    page.table(stops, 49, [[day, "harbour", "or web"] for day in ("Mon", "Tue", "Wed", "Thu")], leading=15)
    assert page.grids()[0][0] == ["Mon", "harbour or web"]


def test_seasons_name_columns_as_years_do():
    page = Sketch().text(215, 37, "Harvest", align=0.5)
    page.table([50, 190, 260], 50, [["Grain", "23/24", "24/25"], *GRAIN[1:]], [0, 1, 1])
    assert page.tables().tables[0].header_rows == 2


def test_a_unit_over_the_top_rule_is_the_corner_of_the_header():
    page = Sketch().text(50, 30, "(In tons)").table([50, 180, 250], 50, [["", "Sacks", "Price"]], [0, 1, 1])
    page.table([50, 180, 250], 66, GRAIN[1:], [0, 1, 1])
    page.rules += [(50, y, 250, y) for y in (36, 55, 98)]
    assert page.grids() == [[["(In tons)", "Sacks", "Price"], *GRAIN[1:]]]


def test_the_paragraphs_under_an_item_are_its_description():
    page = Sketch().table([50, 80, 280, 340], 50, [["No.", "Item", "Days", "Price"]])
    for number, name in enumerate(["Van", "Map", "Cover"]):
        y = 80 + 70 * number
        page.table([50, 80, 280, 340], y, [[str(number + 1), name, "2", f"{number + 7}.50"]])
        page.text(80, y + 11, "for hire by the day from our yard").text(80, y + 32, f"Code {name.upper()}")
    (grid,) = page.grids()
    assert grid[1][1] == "Van for hire by the day from our yard Code VAN"


def test_a_label_over_indented_rows_is_no_rest_of_the_label_above():
    page = Sketch().grid([45, 200, 260], [38, 53, 122, 137])
    page.table([50, 205], 49, [["Work", "Cost"]]).table([50, 205], 133, [["Total", "510"]])
    page.table([50, 205], 64, [["Body work", "300"], ["Mechanical work and tests", "120"], ["Supplies", ""]])
    page.table([70, 205], 103, [["Paint", "60"], ["Filler", "30"]])
    assert ["Supplies", ""] in page.grids()[0]


def test_dashes_before_the_items_of_a_cell_are_no_column():
    page = Sketch().table([50, 130, 300], 50, [["Part", "Faults that we found", "Cost"]])
    for number, (part, fault) in enumerate(
        [("Gate", "Rotten beam"), ("Weir", "Loose stones"), ("Pump", "Leak")]
    ):
        page.table([50, 130, 143, 300], 65 + 13 * number, [[part, "-", fault, f"{number + 1}20"]])
    assert page.grids()[0][1] == ["Gate", "- Rotten beam", "120"]


def test_a_gap_without_a_drawn_space_parts_cells_where_other_spaces_are_drawn():
    page = Sketch()
    for number, name in enumerate(["The Old Lock Inn", "The Blue Boat House", "The Weir and Wheel"]):
        y = 50 + 13 * number
        page.text(80, y, f"{6431 + 17 * number}", align=1).text(83, y, "BAR").text(330, y, f"{number}.50")
        page.text(130, y, name.replace(" ", "!"))
    page.words = [[(char.replace("!", " "), *rest) for char, *rest in word] for word in page.words]
    assert page.grids()[0][0] == ["6431", "BAR", "The Old Lock Inn", "0.50"]


def test_a_row_with_a_date_like_the_next_is_no_header():
    rows = [["Boat", "Owner", "Expires"], *([f"Heron {n}", "Brill", f"2014/0{n}/16"] for n in range(1, 6))]
    page = Sketch().table([50, 130, 220], 50, rows)
    page.fills += [(45, 66, 290, 79), (45, 92, 290, 105)]
    assert page.grids() == [rows]


def test_the_last_dots_of_a_leader_leave_a_long_label():
    labels = [
        "Barley . . . . . . . . . . . . . .",
        "Oats . . . . . . . . . . . . . . .",
        "Rye and other grain . .",
    ]
    page = Sketch().table(
        [50, 200, 250], 50, [[label, *row[1:]] for label, row in zip(labels, GRAIN[1:], strict=True)]
    )
    assert [row[0] for row in page.grids()[0]] == ["Barley", "Oats", "Rye and other grain"]


def test_a_caption_between_two_tables_goes_by_the_side_of_the_others():
    page = Sketch()
    for y, caption in ((50, "Table 1: Spring sales"), (150, "Table 2: Autumn sales")):
        page.table([50, 180, 250], y, GRAIN, [0, 1, 1]).text(50, y + 65, caption)
    assert [table.caption for table in page.tables().tables] == [
        "Table 1: Spring sales",
        "Table 2: Autumn sales",
    ]


def test_a_heading_between_a_grid_and_more_rows_parts_two_tables():
    rows = [["Gate", "Brill", "North"], ["Pump", "Edda", "South"], ["Weir", "Fen", "East"]]
    page = Sketch().grid([45, 120, 200, 280], [38, 53, 68, 83]).table([50, 125, 205], 49, rows, leading=15)
    page.text(45, 110, "Night duties").table([50, 125, 205], 135, rows[::-1], leading=15)
    assert page.grids() == [rows, rows[::-1]]


def test_a_rule_of_tiny_dots_does_not_spread_the_columns():
    page = Sketch().table([50, 180, 250], 50, GRAIN, [0, 1, 1], leading=20)
    for y in (57, 77, 97):
        page.text(50, y, "." * 180, size=4)
    assert max(map(len, page.lines())) < 50


def test_a_label_that_wraps_above_the_rule_is_in_the_header():
    page = Sketch().text(50, 50, "Crops of the").text(50, 62, "Lower Valley")
    page.table([180, 250], 50, [GRAIN[0][1:]], [1, 1]).table([50, 180, 250], 80, GRAIN[1:], [0, 1, 1])
    page.rules += [(50, y, 250, y) for y in (39, 67, 112)]
    assert page.grids() == [[["Crops of the Lower Valley", "Sacks", "Price"], *GRAIN[1:]]]


def test_a_last_column_of_dashes_is_no_list():
    names = ["Heat that the boiler gives off in an", "hour of work at the usual pressure and", "full load"]
    rows = [[f"Q{n}", name, "–" * (n > 2)] for n, name in enumerate([*names, *["Loss", "Gain", "Yield"] * 3])]
    page = Sketch().table([50, 120, 450], 50, rows).text(450, 56, "EUR").text(450, 69, "kWh")
    assert page.grids()[0][-1] == ["Q11", "Yield", "–"]


def test_empty_columns_keep_their_own_names_under_a_spanning_header():
    page = Sketch().text(215, 37, "This year", align=0.5).text(307, 37, "Last year", align=0.5)
    rows = [[*GRAIN[0], "Sacks", "Price"], *([*row, "", ""] for row in GRAIN[1:])]
    assert page.table([50, 200, 250, 300, 335], 50, rows, [0, 1, 1, 1, 1]).grids()[0][1:] == [
        ["", *rows[0][1:]],
        *rows[1:],
    ]


def test_a_note_after_the_total_is_no_row():
    rows = [*GRAIN, ["Total", "1,305", "447.75"]]
    page = Sketch().table([50, 180, 250], 50, rows).text(50, 128, "Terms").text(180, 128, "Cash")
    assert page.grids() == [rows]


def test_a_last_row_without_cells_is_kept_by_its_rules():
    rows = [*GRAIN, ["Spelt", "", ""]]
    page = Sketch().table([50, 180, 250], 50, rows, [0, 1, 1])
    page.rules += [(45, y, 255, y) for y in range(40, 106, 13)]
    assert page.grids() == [rows]


def test_numbered_notes_between_rules_are_no_table():
    notes = [[f"{n}.", f"Prices of year {n} are for dry grain at the wharf."] for n in range(1, 5)]
    page = Sketch().table([50, 90], 50, notes)
    page.rules += [(45, y, 300, y) for y in (39, 53, 94)]
    assert page.grids() == []


def test_all_paragraphs_of_a_cell_that_is_drawn_before_the_next_stay_in_it():
    first, second = ["Leaks at the sill", "and the heel."], ["Paddle stiff", "and worn."]
    page = Sketch().table([50, 170, 330], 50, [["Gate", "Findings", "Visits"]], font="SansBold")
    for number, name in enumerate(["Upper", "Lower", "Stop"]):
        y = 66 + 60 * number
        page.text(50, y, name).table([170], y, zip(first), leading=12)
        page.table([170], y + 30, zip(second), leading=12).text(330, y, f"{number + 2}")
    assert [row[1] for row in page.grids()[0][1:]] == [" ".join(first + second)] * 3


def test_a_continued_table_of_text_needs_no_rules_or_bold():
    rows = [
        [
            f"Lock {name} of the old cut",
            "rebuilt in brick and stone",
            "by the canal company",
            "as the deeds show",
        ]
        for name in ("one", "two", "three", "four", "five", "six", "seven", "eight")
    ]
    page = Sketch().text(50, 36, "Table 2 (continued)").table([50, 190, 330, 450], 50, rows)
    assert page.grids() == [rows]


def test_evenly_spaced_cells_of_a_small_table_are_no_justified_line():
    rows = [["Lock", "Rise", "Width", "Tolls"], ["Aa", "Bb", "12.64", "37.66"]]
    page = Sketch().text(50, 30, "Table 1. Locks").table([60, 95, 134, 210], 50, rows, [0.5] * 4)
    page.rules += [(45, y, 230, y) for y in (39, 53, 68)]
    assert page.grids() == [rows]


@pytest.mark.parametrize("rest", ["of harvested acres", "Harvested Acres"])
def test_the_wide_space_after_an_abbreviation_does_not_cut_a_spanning_header(rest):
    rows = [["", "None", "<10", "10-20", ">20"], *([name, "91", "7", "15", "21"] for name, *_ in GRAIN[1:])]
    page = Sketch().text(150, 37, "No.").text(170, 37, rest)
    grid = page.table([50, 163, 192, 230, 260], 50, rows, [0, 1, 1, 1, 1]).grids()[0]
    assert grid == [["", f"No. {rest}", "", "", ""], *rows]


def test_a_larger_heading_between_rules_is_no_row():
    page = Sketch().table([50, 74, 140], 50, [["a", "Sacks", "Price"], ["b", "1,200", "35.50"]])
    page.text(50, 100, "5", 14).text(74, 100, "Tolls", 14)
    page.rules += [(45, y, 200, y) for y in (39, 53, 120)]
    assert page.grids() == [[["a", "Sacks", "Price"], ["b", "1,200", "35.50"]]]


def test_a_heading_between_two_tables_under_one_caption_is_in_neither():
    rows = [*GRAIN, *([f"{name} meal", *figures] for name, *figures in GRAIN[1:]), ["Total", "9", "8.00"]]
    page = Sketch().text(50, 30, "Table 1. Tolls").text(160, 170, "Lower wharf")
    page.table([50, 180, 250], 50, rows).table([50, 180, 250], 198, rows)
    page.rules += [(45, y, 290, y) for y in (53, 131, 201, 279, 294)] + [(45, 39, 290, 39)]
    assert page.grids() == [rows, rows]


def test_a_running_head_with_its_page_number_is_no_header():
    rows = [
        ["Gate", "Findings"],
        ["Upper", "Leaks at the sill"],
        ["Lower", "Paddle is stiff"],
        ["Stop", "Sound"],
    ]
    page = Sketch().text(43, 24, "22").text(170, 24, "The Old Canal").table([50, 150], 50, rows)
    page.rules += [(45, y, 300, y) for y in (53, 79, 94)]
    assert page.grids() == [rows]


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
