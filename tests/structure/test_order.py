import re
import unicodedata
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pdflayout
from minipdf import document, text
from pdflayout.geometry import find_layout
from pdflayout.structure.ruby import apart_from_ruby
from sample_pages import MARKET, NETS, TIDE, column, flow, lines, pdf, script_pdf
from sketch import Sketch
from typeset import row, shade

OPENING = (
    "Late in the day a fog came up from the south and hid the far shore, so that the last boats had to feel"
    " their way home by the sound of the bell on the end of the breakwater and by the smell of the smoke from"
)
SEQUEL = "the curing sheds, which never went out between the first of May and the end of the herring season."
NOTE = "1The bell was rung by hand until the year of the great gale, and by a float after that."
CAPTION = "Figure 1: The harbour and its approaches, as they are seen from the top of the church tower."


def two_columns(opening=OPENING, sequel=SEQUEL, right_top=100):
    left = column(72, 100, TIDE, NETS, opening, indent=12, ends=False)
    return left + column(320, right_top, sequel, MARKET, TIDE, indent=12)


def test_a_paragraph_goes_on_in_the_next_column():
    assert flow(two_columns()) == [TIDE, NETS, f"{OPENING} {SEQUEL}", MARKET, TIDE]


def test_a_word_goes_on_in_the_next_column():
    found = flow(two_columns(OPENING + " the long row of cur-", SEQUEL.removeprefix("the cur")))
    assert found[2] == f"{OPENING} the long row of {SEQUEL.removeprefix('the ')}"


def test_a_paragraph_goes_on_with_a_capital_if_it_is_not_indented():
    sequel = "Sampleton, where the curing sheds never went out between May and the end of the season."
    page = column(72, 100, TIDE, NETS, OPENING, indent=12, ends=False)
    page += column(320, 100, sequel) + column(320, 124, MARKET, TIDE, indent=12)
    assert flow(page)[2] == f"{OPENING} {sequel}"


def test_a_finished_paragraph_does_not_go_on():
    page = column(72, 100, TIDE, NETS, indent=12) + column(320, 100, MARKET, TIDE, indent=12)
    assert flow(page) == [TIDE, NETS, MARKET, TIDE]


def test_a_footnote_follows_the_paragraph_that_it_would_interrupt():
    page = two_columns() + column(320, 220, NETS, MARKET, indent=12)
    found = flow(page + column(72, 280, "^" + NOTE, size=8, leading=10))
    assert found == [TIDE, NETS, f"{OPENING} {SEQUEL}", "¹" + NOTE[1:], MARKET, TIDE, NETS, MARKET]


@pytest.mark.parametrize("note", [NOTE, NOTE[1:]])
def test_a_footnote_in_the_type_of_the_body_is_an_aside_too(note):
    page = two_columns() + column(320, 220, NETS, MARKET, indent=12)
    assert flow(page + column(72, 280, note))[2:4] == [f"{OPENING} {SEQUEL}", note]


def test_a_heading_under_a_figure_starts_a_new_section():
    page = column(72, 100, TIDE, NETS, OPENING + " Sampleton.", indent=12, ends=False) + column(
        320, 100, CAPTION
    )
    page += text(320, 145, "2 The Market", 12, "SerifBold") + column(320, 163, MARKET, TIDE)
    assert flow(page)[2:6] == [OPENING + " Sampleton.", CAPTION, "2 The Market", MARKET]


def test_a_figure_and_its_caption_follow_the_paragraph_that_they_would_interrupt():
    figure = shade(340, 92, 520, 130) + text(400, 115, "Breakwater") + column(320, 145, CAPTION)
    found = flow(two_columns(right_top=185) + figure)
    assert found == [TIDE, NETS, f"{OPENING} {SEQUEL}", "Breakwater", CAPTION, MARKET, TIDE]


def test_text_in_a_figure_takes_no_part_in_the_sentence():
    legend = ["bar: shallow water at the mouth of the", "creek, which is marked with two buoys"]
    figure = lines(345, 100, legend) + column(320, 135, CAPTION)
    assert f"{OPENING} {SEQUEL}" in flow(two_columns(right_top=175) + figure)


def test_a_figure_precedes_a_paragraph_that_has_barely_begun():
    opening = "Late in the day a fog came up from the south"
    sequel = "and hid the far shore. " + NETS
    page = two_columns(opening, sequel, right_top=150) + column(320, 100, CAPTION)
    assert flow(page)[:4] == [TIDE, NETS, CAPTION, f"{opening} {sequel}"]


def test_a_table_inside_a_column_stays_padded_and_outside_the_sentence():
    cells = ("Boat", "Crew", "Catch"), ("Heron", "4", "1,200"), ("Teal", "12", "85"), ("Grebe", "3", "640")
    stops = (72, 0), (200, 1), (292, 1)
    table = text(72, 175, "Table 1: Boats.", font="Serif")
    table += "".join(row(192 + 12 * index, boat, stops, 10, "Serif") for index, boat in enumerate(cells))
    found = flow(column(72, 100, OPENING, ends=False) + table + column(72, 260, SEQUEL))
    assert found[:2] == [f"{OPENING} {SEQUEL}", "Table 1: Boats."]
    assert [tuple(re.split(" {2,}", line)) for line in found[2:]] == list(cells)
    assert len({len(line) for line in found[2:]}) == 1


def test_a_formula_stays_inside_its_sentence():
    page = column(72, 100, OPENING, ends=False) + text(150, 158, "t = d / v") + column(72, 178, SEQUEL)
    assert flow(page) == [OPENING, "t = d / v", SEQUEL]


@pytest.mark.parametrize("sidebar_x, body_x", [(400, 72), (72, 240)])
def test_a_sidebar_does_not_land_inside_a_sentence(sidebar_x, body_x):
    sidebar = [
        "Did you know? The bell weighs",
        "as much as a horse, and it was",
        "cast from the fittings of a ship",
        "that sank on the bar.",
    ]
    page = column(body_x, 100, TIDE, NETS, OPENING, width=300, indent=12, ends=False)
    page += lines(sidebar_x, 130, sidebar, 9, "Sans", leading=11) + column(
        72, 208, SEQUEL + " " + MARKET, width=468
    )
    found = flow(page)
    assert f"{OPENING} {SEQUEL} {MARKET}" in found
    assert " ".join(sidebar) in found


def test_a_spanning_heading_has_its_place_between_two_bands_of_columns():
    page = column(72, 100, TIDE) + column(320, 100, NETS) + column(72, 210, MARKET) + column(320, 210, NETS)
    heading = "The Second Day of the Fishing and What Came of It"
    assert flow(page + text(306, 180, heading, 14, "SerifBold", 0.5)) == [TIDE, NETS, heading, MARKET, NETS]


def test_a_margin_stamp_comes_after_the_body():
    stamp = "BT /Sans 9 Tf 0 1 -1 0 40 600 Tm (Library copy) Tj ET\n"
    assert flow(stamp + two_columns())[2:] == [f"{OPENING} {SEQUEL}", MARKET, TIDE, "Library copy"]


def test_draw_order_does_not_matter():
    page = two_columns()
    assert flow("\n".join(reversed(page.splitlines()))) == flow(page)


def test_right_to_left_columns_are_read_from_the_right():
    right = [
        "הספינה יוצאת מן הנמל הישן בכל",
        "בוקר לפני הזריחה ושבה אליו רק",
        "בערב כאשר הרוח נחלשת והים שקט",
        "ואז הדייגים פורקים את כל השלל",
    ]
    left = [
        "על הרציף ומוכרים אותו לכל אדם",
        "אשר בא מן העיר הגדולה עם עגלה",
        "ועם קרח רב כדי לשמור על הדגים",
        "עד בוא הלילה.",
    ]
    placed = []
    for edge, printed in ((500, right), (300, left)):
        for index, line in enumerate(printed):
            width = sum(2.8 if char == " " else 6 for char in line)
            placed.append((edge - width, 100 + 13 * index, line[::-1]))
    assert pdflayout.extract_text(script_pdf(placed, advance=600), "flow") == " ".join(right + left) + "\n\f"


def test_vertical_japanese_is_read_from_the_right():
    printed = [
        "港の朝は早くて漁師たちは夜が明ける前に",
        "船を出して沖へ向かい昼過ぎには戻ってき",
        "て魚を市場へ運びます。",
    ]
    system = "/CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >>"
    font = (
        "/Tate << /Subtype /Type0 /BaseFont /Mincho /Encoding /UniJIS-UCS2-V"
        f" /DescendantFonts [<< /Subtype /CIDFontType0 /BaseFont /Mincho {system} >>] >>"
    )
    shown = [
        f"BT /Tate 10 Tf {500 - 16 * index} 700 Td <{line.encode('utf-16-be').hex()}> Tj ET"
        for index, line in enumerate(printed)
    ]
    page = document(["\n".join(reversed(shown))], fonts=font)
    found = unicodedata.normalize("NFKC", pdflayout.extract_text(page, "flow"))
    assert found == "".join(printed) + "\n\f"


SCRAPS = st.sampled_from(
    ["Figure 1:", "•", "1.", "ends here.", "and so on for a good long way be-", "x", TIDE[:60], NETS[5:70]]
)
PLACED = st.tuples(
    st.sampled_from([72, 84, 320]),
    st.integers(0, 25),
    SCRAPS,
    st.sampled_from([8, 10]),
    st.sampled_from(["Serif", "SerifBold", "Mono"]),
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(PLACED, min_size=1, max_size=25, unique_by=lambda item: (item[0] > 100, item[1])), st.booleans()
)
def test_flow_has_the_characters_of_the_layout(placed, keep_lines):
    page = pdf("".join(text(x, 100 + 12 * line, *shown) for x, line, *shown in placed))
    flowed = pdflayout.extract_text(page, "flow", remove_hyphens="none", keep_lines=keep_lines)
    assert Counter("".join(flowed.split())) == Counter("".join(pdflayout.extract_text(page).split()))
    assert " \n" not in flowed


def test_the_left_of_two_equal_columns_is_no_side_column_before_a_heading():
    page = column(72, 80, TIDE, NETS, MARKET, indent=12, width=200) + column(320, 80, NETS, width=200)
    page += text(320, 150, "Winter works", 13, "SansBold") + column(320, 170, MARKET, width=200)
    assert flow(page + column(72, 300, f"{NETS} {TIDE}", width=500))[:3] == [TIDE, NETS, MARKET]


@pytest.mark.parametrize(("small", "is_ruby"), [("Report 2024", False), ("うんがのほうこく", True)])
def test_a_small_line_over_a_japanese_title_is_ruby_only_if_it_is_a_reading(small, is_ruby):
    page = Sketch().text(72, 80, small).text(72, 108, "運河管理局年度報告", size=24)
    rest, ruby = apart_from_ruby(find_layout(page.content()).sheets[0].regions[0])
    assert (len(rest.rows), bool(ruby)) == (2 - is_ruby, is_ruby)
