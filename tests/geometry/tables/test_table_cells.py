"""A table's rows and cells are the ones that a reader sees."""

import re

import pytest

from pdflayout.geometry.tables.cells import _take_room
from sketch import GRAIN, PROSE, Sketch, ends, starts, text_width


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


def test_spanning_cells_never_overlap():
    taken = {(0, 2), (1, 0)}
    assert _take_room((0, 2), (2, 3), taken) == (3, 2)
    assert _take_room((1, 0), (1, 4), taken) == (1, 2)


def test_a_wide_space_that_recurs_in_the_cells_of_a_grid_is_no_column():
    page = Sketch().grid([45, 120, 300], [38, 53, 68, 83, 98])
    stops = [50, 125, 125 + text_width("harbour", 10) + 7]
    page.table(stops, 49, [[day, "harbour", "or web"] for day in ("Mon", "Tue", "Wed", "Thu")], leading=15)
    assert page.grids()[0][0] == ["Mon", "harbour or web"]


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


def test_all_paragraphs_of_a_cell_that_is_drawn_before_the_next_stay_in_it():
    first, second = ["Leaks at the sill", "and the heel."], ["Paddle stiff", "and worn."]
    page = Sketch().table([50, 170, 330], 50, [["Gate", "Findings", "Visits"]], font="SansBold")
    for number, name in enumerate(["Upper", "Lower", "Stop"]):
        y = 66 + 60 * number
        page.text(50, y, name).table([170], y, zip(first), leading=12)
        page.table([170], y + 30, zip(second), leading=12).text(330, y, f"{number + 2}")
    assert [row[1] for row in page.grids()[0][1:]] == [" ".join(first + second)] * 3


def test_figures_one_under_the_other_are_never_one_cell_however_their_labels_wrap():
    page = Sketch().table([50, 220, 290], 50, [["Asset", "Cost", "Value"]], [0, 1, 1])
    places = [["Alder", "1,467", "418"], ["Bramble", "1,893", "696"], ["Cinder", "515", "77"]]
    for number, (place, *figures) in enumerate(places):
        rows = [["Dredging and survey of the", "", ""], [f"pound at {place}", *figures]]
        page.table([50, 220, 290], 66 + 22 * number, rows, [0, 1, 1], leading=11)
    (grid,) = page.grids()
    assert grid[1:] == [[f"Dredging and survey of the pound at {place}", *rest] for place, *rest in places]


def test_a_rule_parts_two_rows_beside_a_cell_that_spans_both():
    page = Sketch().grid([45, 100, 200, 300], [40, 54, 68, 96])
    page.rules.append((45, 82, 200, 82))
    rows = [["Week", "Lock", "Crew"], ["1", "Alder", "Brill"], ["3", "Bramble", ""], ["5", "Cinder", ""]]
    page.table([50, 105, 205], 51, rows, leading=14).text(205, 86, "Corvin")
    rows[2][2] = "Corvin"
    assert page.grids() == [rows]


def test_a_value_that_is_centred_over_two_columns_stands_in_the_first():
    rows = [
        ["Pump", "Small", "Large"],
        ["Power", "250", "245"],
        ["Head", "30.8", "30.6"],
        ["Flow", "8.13", "8.06"],
    ]
    page = Sketch().table([50, 200, 300], 50, rows, [0, 0.5, 0.5])
    page.table([50, 254], 102, [["Fuse", "15"]], [0, 0.5]).table(
        [50, 200, 300], 115, [["Mass", "17", "19"]], [0, 0.5, 0.5]
    )
    assert page.grids()[0][4] == ["Fuse", "15", ""]


def test_a_name_that_is_spread_over_its_ruled_cell_is_one_cell():
    page = Sketch().grid([45, 150, 220], [40, 54, 68, 82, 96])
    page.table(
        [50, 135, 215], 51, [["科", "目", "金額"], ["合", "計", "1,250"], ["雜", "費", "450"]], [0, 0, 1], 14
    )
    page.table([50, 215], 93, [["水門", "800"]], [0, 1])
    assert [[cell.replace(" ", "") for cell in row] for row in page.grids()[0]] == [
        ["科目", "金額"],
        ["合計", "1,250"],
        ["雜費", "450"],
        ["水門", "800"],
    ]


def test_the_last_of_a_row_of_dots_is_not_the_bullet_of_the_next_cell():
    rows = [
        ["Task", "Day", "Eve", "Note"],
        *([task, "●", "●", "all year"] for task in ("Gates", "Tolls", "Lamps")),
    ]
    assert Sketch().table([50, 120, 155, 185], 50, rows).grids() == [rows]


@pytest.mark.parametrize(("x", "cells"), [(268, ["-40 to 90", ""]), (296, ["", "-40 to 90"])])
def test_a_rows_only_value_spans_the_columns_that_it_stands_amid(x, cells):
    rows = [
        ["", "Pump A 250", "Pump A 245"],
        ["Power", "250", "245"],
        ["Head", "31", "30"],
        ["Flow", "8", "7"],
    ]
    page = Sketch().table([50, 240, 310], 50, rows, [0, 1, 1]).text(50, 102, "Range")
    page.text(x, 102, "-40 to 90", align=0.5).table([50, 240, 310], 115, [["Mass", "17", "16"]], [0, 1, 1])
    assert page.grids()[0][4] == ["Range", *cells]


def test_labels_that_are_spread_to_one_width_are_whole_without_rules():
    page = Sketch().table([250, 330], 50, [["1,200", "300"], ["450", "20"], ["780", "60"]], [1, 1], 14)
    for y, label in zip((50, 64, 78), ("売上高", "利益", "合計"), strict=True):
        for at, letter in enumerate(label):
            page.text(50 + 80 * at / (len(label) - 1), y, letter)
    assert [row[0].replace(" ", "") for row in page.grids()[0]] == ["売上高", "利益", "合計"]


def test_two_columns_of_single_ideographs_stay_apart():
    rows = [["氏名", "性別", "年齢"], ["林", "男", "34"], ["森", "女", "28"], ["原", "女", "51"]]
    assert Sketch().table([50, 130, 250], 50, rows, [0, 0, 1], 14).grids() == [rows]


def test_labels_that_drawn_spaces_spread_are_whole():
    page = Sketch()
    for y, label, amount in ((50, "売  上", "1,200"), (64, "利  益", "450"), (78, "合  計", "780")):
        page.words.append([(char, 50 + 10 * at, y, 10, 10, 0, "Sans") for at, char in enumerate(label)])
        page.table([250, 330], y, [[amount, "20"]], [1, 1])
    assert [row[0].replace(" ", "") for row in page.grids()[0]] == ["売上", "利益", "合計"]
