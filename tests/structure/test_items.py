"""The markers that make a line an item, and the openings that only look like them."""

import pytest

import pdflayout
from minipdf import text
from pdflayout.geometry import find_layout
from pdflayout.structure.text_lines import read_lines
from sample_pages import MARKET, NETS, TIDE, column, lines, pdf, script_pdf
from sketch import Sketch


def markers(*printed, font="Sans"):
    sketch = Sketch()
    for at, line in enumerate(printed):
        sketch.text(72, 100 + 14 * at, line, 10, font)
    return [
        line.marker.strip() for line in read_lines(find_layout(sketch.content()).sheets[0].regions[0].rows)
    ]


@pytest.mark.parametrize(
    "first, second",
    [
        ("> ", "> "),
        ("1 – ", "2 – "),
        ("1 - ", "2 – "),
        ("I. ", "II. "),
        ("(1)", "(2)"),
        ("1.- ", "2.- "),
        ("1º ", "2º "),
        ("1° ", "2° "),
        ("(aa) ", "(bb) "),
        ("가. ", "나. "),
        ("(ア) ", "(イ) "),
        ("α) ", "β) "),
        ("–", "–"),
        ("1/ ", "2/ "),
    ],
)
def test_an_unsure_marker_needs_a_fellow(first, second):
    assert markers(f"{first}Oats", f"{second}Barley") == [first.strip(), second.strip()]
    assert markers(f"{first}Oats", "Barley") == ["", ""]


@pytest.mark.parametrize(
    "printed",
    [
        ("1 - 2 days", "2 - 3 days"),
        ("1 Example Quay", "2 Mill Lane"),
        ("-Wall warns of much", "-Wextra warns of more"),
        ("20° North", "25° South"),
        ("J. Marsh", "K. Reed"),
        ("(555) 867-5309", "(556) 867-5309"),
    ],
)
def test_ranges_addresses_and_names_have_no_markers(printed):
    assert markers(*printed) == ["", ""]


def test_dashes_that_touch_their_words_make_a_list():
    page = lines(72, 100, ["–Moor the boat", "–Pay the toll"])
    assert pdflayout.extract_text(pdf(page), "markdown") == "- Moor the boat\n- Pay the toll\n"


def test_a_prompt_in_code_is_no_marker():
    assert markers("> Moor(boat)", "> Pay(toll)", font="Mono") == ["", ""]


def test_small_bare_numbers_count_items():
    page = "".join(
        text(72, 99 + 16 * n, str(n + 1), 7) + text(84, 100 + 16 * n, step)
        for n, step in enumerate(["Moor the boat", "Pay the toll"])
    )
    assert pdflayout.extract_text(pdf(page), "markdown") == "1. Moor the boat\n2. Pay the toll\n"


def test_a_number_with_a_full_stop_and_a_bracket_is_a_marker():
    page = lines(72, 100, ["1.) Moor the boat", "2.) Pay the toll"])
    assert pdflayout.extract_text(pdf(page), "markdown") == "1) Moor the boat\n2) Pay the toll\n"


def test_items_in_a_typewriter_font_are_no_code():
    page = "".join(
        text(72, y, "-") + text(84, y, word, font="Mono") for y, word in ((100, "moor"), (114, "pay"))
    )
    assert pdflayout.extract_text(pdf(page), "markdown") == "- moor\n- pay\n"


def test_a_small_raised_bullet_is_no_exponent():
    sketch = Sketch().text(72, 96, "●", 9).text(84, 100, "Moor the boat", 20)
    assert find_layout(sketch.content()).sheets[0].regions[0].rows[0].phrases[0].text[0] == "●"


@pytest.mark.parametrize(("size", "rise"), [(3, 3), (5, 2), (10, 4), (10, -4), (26, -5)])
def test_a_bullet_of_any_size_or_height_starts_its_item(size, rise):
    page = "".join(
        text(72, y - rise, "•", size) + text(92, y, step)
        for y, step in ((100, "Moor the boat"), (114, "Pay the toll"), (128, "Work the gates"))
    )
    assert (
        pdflayout.extract_text(pdf(page), "markdown") == "- Moor the boat\n- Pay the toll\n- Work the gates\n"
    )


def test_the_dot_of_a_radical_stays_raised():
    sketch = Sketch().text(72, 100, "OH").text(87, 96, "•", 7).text(93, 100, "attacks the ring")
    assert sketch.lines() == ["OH^(•) attacks the ring"]


def test_small_raised_dashes_are_no_exponents():
    page = "".join(
        text(72, y - 3, "-", 7) + text(80, y, step)
        for y, step in ((100, "Moor the boat"), (114, "Pay the toll"))
    )
    assert pdflayout.extract_text(pdf(page), "markdown") == "- Moor the boat\n- Pay the toll\n"


def test_a_plus_sign_marks_items_but_not_the_terms_of_a_sum():
    assert markers("+ Oats", "+ Barley") == ["+", "+"]
    assert markers("+ 4 oats", "+ barley") == ["", ""]


def test_an_emoji_before_a_tab_is_a_bullet_and_no_column():
    sketch = Sketch().table(
        [72, 96], 100, [["✅", step] for step in ("Moor the boat", "Pay the toll", "Leave")]
    )
    assert sketch.lines() == ["✅ Moor the boat", "✅ Pay the toll", "✅ Leave"]


def test_a_line_between_two_dashes_is_no_item():
    assert markers("– The end –", "– Oats") == ["", "–"]


def test_contents_on_a_picture_are_not_its_labels():
    titles = ["Boats", "Tolls", "Tides", "Dredging"]
    entries = lines(
        100, 200, [f"{title} {'.' * 60} {page}" for page, title in enumerate(titles, 3)], leading=18
    )
    panel = "0.9 g 90 500 m 400 500 l 420 560 l 400 620 l 90 620 l f 0 g\n"
    written = pdflayout.extract_text(pdf(panel + entries), "markdown")
    assert written == pdflayout.extract_text(pdf(entries), "markdown")
    assert "```" not in written


def test_two_lists_on_one_panel_are_no_table():
    rows = [
        ["• Slow in dry summers", "• Cheap for heavy loads"],
        ["• Closed by ice in winter", "• Quiet and clean"],
        ["• Few places to unload", "• Needs only a small crew"],
    ]
    page = Sketch().table([60, 300], 100, [["Against the canal", "For the canal"]], font="SansBold")
    page.table([60, 300], 118, rows, leading=16)
    page.fills.append((50, 85, 500, 160))
    assert page.grids() == []


@pytest.mark.parametrize(
    "first, second", [("1° ", "2° "), ("1°) ", "2°) "), ("1ª.- ", "2ª.- "), ("› ", "› ")]
)
def test_items_that_go_on_with_a_sentence_start_in_lower_case(first, second):
    assert markers(f"{first}l'avoine ;", f"{second}de l'orge.") == [first.strip(), second.strip()]


def test_a_formula_that_goes_on_after_a_sign_is_no_list():
    assert markers("∪ all boats", "∪ all barges") == ["", ""]


def test_a_bracket_that_does_not_close_makes_no_marker():
    assert markers("(p. 12) has the rest", "(a) Oats", "(b.) Barley") == ["", "(a)", "(b.)"]


def test_a_bullet_that_is_read_as_half_width_kana_is_a_marker():
    sketch = Sketch().text(72, 100, "ｴ", 10, "Serif").text(84, 100, "Oats for the horses")
    assert read_lines(find_layout(sketch.content()).sheets[0].regions[0].rows)[0].marker == "ｴ "


@pytest.mark.parametrize("labels", [("•",) * 3, ("(a)", "(b)", "(c)"), ("I.", "II.", "III.")])
def test_markers_half_an_inch_from_their_text_are_no_column(labels):
    page = "".join(
        column(112, 100 + 50 * at, item, width=330) for at, item in enumerate([TIDE, NETS, MARKET])
    )
    page += "".join(text(72, 100 + 50 * at, label, 10, "SerifBold") for at, label in enumerate(labels))
    items = pdflayout.extract_text(pdf(page), "markdown").splitlines()
    assert [(item[:2], item[-20:]) for item in items] == [("- ", each[-20:]) for each in (TIDE, NETS, MARKET)]


@pytest.mark.parametrize(("letters", "are_markers"), [("ABC", True), ("BCD", False), ("ABF", False)])
def test_capitals_before_small_letters_are_markers_if_they_count_from_a(letters, are_markers):
    found = markers(
        *(f"{letter}. the {word}" for letter, word in zip(letters, ["oats", "rye", "hay"], strict=True))
    )
    assert found == [f"{letter}." * are_markers for letter in letters]


def test_a_capital_before_a_tab_needs_no_fellow():
    page = text(72, 100, "K.") + text(100, 100, "Gates, lower pair:")
    assert pdflayout.extract_text(pdf(page), "markdown") == "- K. Gates, lower pair:\n"


def test_counting_letters_in_a_font_of_one_pitch_are_markers():
    page = script_pdf([(72, 100, "가. 보리 가게"), (72, 114, "나. 귀리 가게")])
    assert pdflayout.extract_text(page, "markdown") == "- 가. 보리 가게\n- 나. 귀리 가게\n"


def test_the_figures_of_a_chart_at_the_right_stay_out_of_a_list():
    items = ["• More barges came", "• The weir was mended", "• Tolls were lowered"]
    figures = ((400, 100), (400, 130), (450, 118), (500, 139), (400, 160), (550, 109))
    chart = "".join(text(x, y, f"{y / 10}", 10) for x, y in figures)
    found = pdflayout.extract_text(pdf(lines(72, 100, items, 16, "Sans", 20) + chart), "markdown")
    assert found.startswith("- More barges came\n- The weir was mended\n- Tolls were lowered\n\n")


def test_a_list_beside_a_chart_keeps_out_of_its_figures():
    chart = (
        text(72, 100, "Boats a day") + text(90, 128, "15.8") + text(150, 142, "13.0") + text(200, 156, "9.1")
    )
    items = ["• More barges came", "• The weir was mended", "• Tolls were lowered"]
    page = chart + text(320, 100, "What drove it") + lines(320, 114, items, leading=14, font="Sans")
    assert "- More barges came\n- The weir was mended\n- Tolls" in pdflayout.extract_text(
        pdf(page), "markdown"
    )


def test_a_lone_asterisk_is_the_mark_of_a_note_and_several_are_bullets():
    def written(*printed):
        page = column(72, 100, TIDE, width=300) + lines(72, 160, printed)
        page += column(72, 200, NETS, MARKET, TIDE, NETS, width=300, indent=12)
        return pdflayout.extract_text(pdf(page), "markdown").split("\n\n")[1]

    assert written("* Data not available") == "\\* Data not available"
    assert written("* Tolls are estimated.", "* Fines are not.") == "- Tolls are estimated.\n- Fines are not."


def test_a_lone_sign_in_a_font_of_its_own_is_not_dropped_as_a_bullet():
    sketch = Sketch().text(72, 100, "√", 10, "Serif").text(84, 100, "Applies to barges")
    assert read_lines(find_layout(sketch.content()).sheets[0].regions[0].rows)[0].marker == ""
