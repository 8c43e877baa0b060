"""An amount stays whole, and in the row and the column in which it is printed."""

import pytest

import pdflayout
from minipdf import document, rule, text, text_width
from pdflayout.decode import Decoder
from pdflayout.geometry.lines.rows import find_rows
from pdflayout.geometry.sheets import text_parts
from pdflayout.geometry.tables.frames import Frame
from pdflayout.geometry.tables.lanes import find_lanes
from pdflayout.geometry.tables.parting import part_cells
from pdflayout.text.numbers import is_value
from reports import table
from sample_pages import pdf, tables_of
from sketch import Sketch

HEADER = ["Boat", "Nights", "Toll"]


@pytest.mark.parametrize("amount", ["130 zł", "180,00 TL", "1,020円", "Rp1.890.000", "CHF 12.50", "Rs. 400"])
def test_an_amount_may_name_its_currency_in_letters(amount):
    assert is_value(amount)


@pytest.mark.parametrize("code", ["ISO 9001", "Route 66", "3 Oaks", "3月"])
def test_other_letters_make_no_amount(code):
    assert not is_value(code)


def test_thousands_stay_together_in_a_font_with_wide_spaces():
    rows = [HEADER, ["Teal", "1", "1 204 880"], ["Heron", "2", "3 466 019"], ["Coot", "3", "2 318 402"]]
    [found] = pdflayout.open(document(["0.6 Tw " + table(100, rows, (72, 200, 300))])).tables
    assert found.rows == rows


def test_a_unit_that_is_centred_beside_three_rows_is_in_the_first():
    page = Sketch().table([50, 150, 220, 280], 50, [["Gauge", "Season", "Depth", "Unit"]], font="SansBold")
    for y, gauge in ((68, "Upper"), (113, "Lower")):
        page.text(50, y + 13, gauge).table([150, 220], y, [["Spring", "1.25"]]).text(280, y + 13, "metres")
        page.table([150, 220], y + 13, [["Summer", "0.80"], ["Autumn", "1.05"]])
    page.table([50, 150, 220, 280], 158, [[f"Weir {n}", "Winter", "2.40", "feet"] for n in range(4)])
    page.rules += [(45, y, 320, y) for y in (38, 55, 100, 145, 201)]
    assert [row[3] for row in page.grids()[0][:7]] == ["Unit", "metres", "", "", "metres", "", ""]


def test_a_wrapped_line_keeps_its_column_where_only_the_first_rows_have_upright_rules():
    rows = [
        ["Code", "Goods", "Tons"],
        ["00", "All goods", "940"],
        ["03", "Fish and", "84"],
        ["", "shellfish", ""],
    ]
    rows += [["10", "Cereals", "792"], ["22", "Drinks", "64"]]
    page = (
        Sketch().table([50, 90, 220], 50, rows, [0, 0, 1], leading=14).grid([45, 85, 170, 225], [39, 53, 67])
    )
    assert page.grids()[0][2] == ["03", "Fish and shellfish", "84"]


def test_short_labels_stay_in_a_table_whose_leaders_are_drawn():
    labels = ["Master of a barge, first licence", "Mate", "Pilot of the lower reach, by day", "Deck hand"]
    rows = [[label, f"${fee}"] for label, fee in zip(labels, (185, 95, 110, 40), strict=True)]
    page = Sketch().table([50, 330], 50, rows, [0, 1])
    page.rules += [(95, 50 + 13 * at + 2, 330, 50 + 13 * at + 2) for at in range(-1, 4)]
    assert page.grids() == [rows]


def test_a_wide_space_parts_two_figures_only_if_the_file_does_not_draw_it():
    def cells(drawing):
        [part] = text_parts(Decoder(document([drawing]), None).content(1))
        return [phrase.text for phrase in part_cells(find_rows(part.phrases)[0]).phrases]

    assert cells("0.6 Tw " + text(72, 100, "204 880")) == ["204 880"]
    assert cells(text(72, 100, "204") + text(72 + text_width("204") + 3.38, 100, "880")) == ["204", "880"]


def test_every_lane_of_a_frame_that_has_the_long_labels_has_the_short_ones():
    labels = ["Master of a barge, first licence", "Mate", "Pilot of the lower reach, by day", "Cook"]
    [part] = text_parts(Sketch().table([50, 330], 50, [[label, "$40"] for label in labels], [0, 1]).content())
    lanes = find_lanes(part.phrases, [Frame((95, 39, 330, 92), False, False)], 10)
    assert {tuple(phrase.text for phrase in lane if phrase.x0 < 60) for lane in lanes} == {tuple(labels)}


@pytest.mark.parametrize("cell", ["39,- €", "120.–", "△300"])
def test_a_value_may_lack_cents_or_have_a_triangle_for_its_minus(cell):
    assert is_value(cell)


@pytest.mark.parametrize("cell", ["18-", "25 °C", "12 V"])
def test_an_open_range_or_a_setting_that_may_name_a_column_is_no_value(cell):
    assert not is_value(cell)


def grid(rows, wall=200, height=18):
    """A ruled table of two columns. A cell may be a list of lines."""
    foot = 86 + height * len(rows)
    page = "".join(rule(x, 86, x, foot) for x in (70, wall, 320))
    page += "".join(rule(70, y, 320, y) for y in range(86, foot + 1, height))
    for at, row in enumerate(rows):
        for x, cell in zip((72, wall + 2), row, strict=True):
            lines = [cell] if isinstance(cell, str) else cell
            page += "".join(text(x, 98 + height * at + 11 * n, line) for n, line in enumerate(lines))
    return page


FEES = [["Service", "Fee"], ["Mooring", "140"], ["Pilot", "95"], ["Towing", "310"], ["Water", "12"]]


def test_a_label_that_runs_through_its_rule_does_not_take_the_next_cell():
    rows = [*FEES, ["Winter storage under cover", "201"]]
    assert tables_of(grid(rows, wall=70.5 + text_width(rows[-1][0]))) == [rows]


@pytest.mark.parametrize("length", [1, 7])
def test_a_word_that_is_drawn_in_pieces_across_a_rule_is_whole(length):
    word = "Harbourmaster"
    pieces = (text(170 + text_width(word[:at]), 100, word[at : at + length]) for at in range(0, 13, length))
    assert pdflayout.extract_text(pdf("".join(pieces) + rule(203, 80, 203, 120))).split() == [word]


def test_two_figures_on_two_lines_of_a_cell_do_not_make_one_number():
    pytest.importorskip("pandas")
    (found,) = pdflayout.open(
        pdf(grid([*FEES, [["Hire of the", "crane"], ["120", "100"]]], height=30))
    ).tables
    assert found.rows[-1] == ["Hire of the crane", "120  100"]
    assert list(found.to_pandas()["Fee"])[-2:] == ["12", "120  100"]


@pytest.mark.parametrize("lines", [["12 250", "500"], ["640", "000"]])
def test_a_long_figure_may_wrap_between_its_groups(lines):
    found = tables_of(grid([*FEES, [["Hire of the", "crane"], lines]], height=30))
    assert found[0][-1][1] == " ".join(lines)


@pytest.mark.parametrize(("before", "after"), [("1", "2,450.00"), ("T", "oronto")])
def test_a_figure_or_a_word_is_not_cut_where_a_rule_and_a_new_run_meet(before, after):
    x = 72 + text_width(f"Total of {before}")
    page = text(72, 100, f"Total of {before}") + text(x + 0.4, 100, after) + rule(x + 8, 80, x + 8, 120)
    assert pdflayout.extract_text(pdf(page)).split()[-1] == before + after


def test_a_figure_that_is_struck_out_raises_a_doubt():
    (found,) = pdflayout.open(pdf(grid(FEES) + rule(202, 131, 202 + text_width("95"), 131))).tables
    assert found.rows == FEES
    assert found.doubts == ["page 1: text is struck out in row 3"]


def test_a_short_arrow_in_line_with_a_column_of_times_parts_no_columns():
    times = [[f"{hour}{minute}" for hour in (14, 16, 18, 20)] for minute in range(10, 58, 4)]
    rows = [[f"Stop {chr(65 + at)}", *row] for at, row in enumerate(times)]
    for row in rows[4:10]:
        row[3:] = ["", ""]
    page = Sketch().table([50, 120, 150, 180, 210], 50, rows)
    page.rules += [(x, 98, x, 112) for x in (191, 221)]
    assert page.grids() == [rows]


@pytest.mark.parametrize("currency", ["US$", "R$", "kr"])
def test_a_currency_in_letters_far_from_its_figures_is_no_column(currency):
    rows = [["", "2024", "2023"], ["Tolls", "12,480", "11,305"], ["Wages", "7,120", "6,884"]]
    rows += [["Fines", "95", "310"], ["Tax", "1,002", "940"], ["Net profit", "4,453", "3,791"]]
    page = Sketch().table([50, 330, 450], 50, rows, [0, 1, 1])
    page.table([250, 370], 63, [[currency] * 2] * 2, leading=52)
    assert page.grids()[0][:3] == [rows[0], ["Tolls", f"{currency} 12,480", f"{currency} 11,305"], rows[2]]


def test_a_currency_sign_at_the_end_of_a_label_stays_there():
    [part] = text_parts(
        Decoder(pdf(text(72, 100, "Share price $") + text(230, 100, "0.40")), None).content(1)
    )
    [row] = find_rows(part.phrases)
    assert [phrase.text for phrase in part_cells(row).phrases] == ["Share price $", "0.40"]


def test_a_total_without_a_label_under_a_grid_stays_in_its_column():
    rows = [
        ["Item", "Qty", "Amount"],
        ["Rope", "2", "9.00"],
        ["Paint", "10", "320.00"],
        ["Tar", "8", "760.00"],
    ]
    page = (
        Sketch()
        .table([55, 230, 375], 100, rows, [0, 1, 1], leading=16)
        .grid([50, 180, 235, 380], range(88, 153, 16))
    )
    page.text(375, 164, "1,089.00", align=1).grid([235, 380], [152, 168])
    assert page.grids() == [[*rows, ["", "", "1,089.00"]]]


def test_the_only_word_of_a_row_stays_in_the_column_that_it_is_flush_with():
    rows = [
        ["Week", "Monday", "Tuesday", "Friday"],
        ["One", "Alder", "Birch", "Cedar"],
        ["Two", "Brill", "Corvin", "Edda"],
        ["", "", "Hazel", ""],
        ["Three", "Fen", "Garth", "Holt"],
        ["Four", "Ivy", "Juniper", "Kemp"],
    ]
    assert Sketch().table([50, 130, 210, 290], 100, rows, leading=18).grids() == [rows]


def test_columns_of_lone_ideographs_beside_one_upright_rule_stay_apart():
    rows = [
        ["氏名", *"月火水木金"],
        ["山田", *"早遅休早遅"],
        ["佐藤", *"遅休早早休"],
        ["鈴木", *"休早遅遅早"],
    ]
    page = Sketch().table([55, 120, 160, 200, 240, 280], 100, rows, leading=16)
    page.rules += [*((50, y, 300, y) for y in range(88, 153, 16)), (100, 88, 100, 152)]
    assert page.grids() == [rows]


@pytest.mark.parametrize("form", ["{}.24 ± 0.10", "{},20 EUR", "<0.0{}"])
def test_figures_with_a_unit_or_an_error_term_between_two_rules_are_separate_rows(form):
    page = Sketch().table([50, 110, 230, 310], 100, [["Site", "Depth", "Lead", "Zinc"]], [0, 0, 1, 1])
    rows = [[depth, form.format(n), form.format(n + 4)] for n, depth in enumerate(["top", "mid", "bed"], 1)]
    for y, site in ((116, "Pond"), (156, "Weir")):
        page.text(50, y, site)
        for x, align, cells in zip([110, 230, 310], [0, 1, 1], zip(*rows, strict=True), strict=True):
            page.table([x], y, [[cell] for cell in cells], [align], leading=11.5)
    page.rules += [(45, y, 315, y) for y in (88, 104, 144, 184)]
    assert [row[1:] for row in page.grids()[0][1:]] == rows * 2


def test_an_error_term_stays_with_its_figure_unless_its_column_has_a_name():
    rows = [["Rod", "12.0", "± 0.1"], ["Pin", "3.5", "± 0.5"], ["Hub", "40.0", "± 0.2"]]
    pages = [Sketch().table([50, 200, 212], 116, rows, [0, 1, 0]).text(50, 100, "Part") for _ in range(2)]
    for page in pages:
        page.rules += [(45, y, 260, y) for y in (88, 104, 147)]
    assert pages[0].text(208, 100, "Length", align=0.5).grids()[0][1] == ["Rod", "12.0 ± 0.1"]
    assert pages[1].text(200, 100, "Size", align=1).text(212, 100, "Tolerance").grids()[0][1:] == rows


def test_the_second_words_of_justified_lines_are_no_column():
    duties = [
        ["Regional planning", "authority and", "its contractor"],
        ["Consulting engineers", "separately by", "the owner"],
        ["Municipal water", "department or", "agents"],
    ]
    page = Sketch().table([50, 110, 250], 100, [["No", "Duty", "Fee"]], font="SansBold")
    for number, (*full, last) in enumerate(duties):
        y = 116 + 40 * number
        page.text(50, y, str(number + 1)).text(250, y, "12.00")
        for at, line in enumerate(full):
            page.text(110, y + 12 * at, line, space=(100 - text_width(line.replace(" ", ""))) / 10)
        page.text(110, y + 24, last)
    page.rules += [(45, y, 285, y) for y in (88, 104, 144, 184, 224)]
    assert [row[1] for row in page.grids()[0][1:]] == [" ".join(lines) for lines in duties]


def test_the_only_figure_of_a_column_keeps_its_row_if_the_items_are_drawn_column_by_column():
    xs, aligns = [50, 130, 290, 340, 400], [0, 0, 1, 1, 1]
    items = [
        ["A-11", "Oak table", "1", "", "450.00"],
        ["B-12", "Chair", "4", "", "320.00"],
        ["C-13", "Lamp", "2", "5.00", "35.00"],
        ["D-14", "Rug", "1", "", "90.00"],
    ]
    page = Sketch().table(xs, 100, [["Code", "Item", "Qty", "Rebate", "Amount"]], aligns, font="SansBold")
    for x, align, cells in zip(xs, aligns, zip(*items, strict=True), strict=True):
        page.table([x], 116, [[cell] for cell in cells], [align])
    page.table(xs, 172, [["", "Net", "", "", "895.00"], ["", "Total", "", "", "995.00"]], aligns)
    assert page.grids()[0][1:5] == items


@pytest.mark.parametrize("total", ["EUR 12,895.00", "1,212,895.00"])
def test_a_long_total_is_in_the_column_with_which_it_ends(total):
    rows = [
        ["Item", "Qty", "Price", "Sum"],
        ["Table", "1", "450.00", "450.00"],
        ["Chair", "4", "80.00", "320.00"],
        ["Lamp", "2", "17.50", "35.00"],
        ["Rug", "1", "90.00", "90.00"],
    ]
    page = Sketch().table([50, 200, 250, 295], 100, rows, [0, 1, 1, 1])
    page.text(50, 168, "Total", 12, "SansBold").text(295, 168, total, 12, "SansBold", 1)
    assert page.grids() == [[*rows, ["Total", "", "", total]]]


def test_a_rows_only_figure_keeps_the_column_whose_decimal_points_it_lines_up_with():
    rows = [
        ["Iron", "3.25", "4.10", "5.22"],
        ["Zinc", "1.25", "2.10", "3.22"],
        ["Lead", "", "", ""],
        ["Tin", "7.25", "6.15", "5.02"],
        ["Gold", "2.25", "1.15", "1.02"],
    ]
    page = Sketch().table([50, 200, 270, 340], 100, [["Test", "Jan", "Feb", "Mar"]], font="SansBold")
    page.table([50, 200, 270, 340], 116, rows).text(270 + text_width("4"), 142, "1200", align=1)
    assert page.grids()[0][3] == ["Lead", "", "1200", ""]


def test_a_currency_sign_never_goes_with_a_percentage():
    rows = [["Seil", "2,50", "€", "7%"], ["Farbe", "12,00", "€", "19%"], ["Teer", "8,20", "€", "7%"]]
    page = Sketch().table([50, 200, 215, 290], 100, [["Ware", "Preis", "", "MwSt"], *rows], [0, 1, 0, 1])
    [grid] = page.grids()
    assert [row[-1] for row in grid] == ["MwSt", "7%", "19%", "7%"]
