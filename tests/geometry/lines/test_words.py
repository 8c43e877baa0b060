"""Words come out as a reader sees them."""

import math
import pickle
import re
from dataclasses import replace

import numpy as np
import pytest

import pdflayout
from pdflayout.geometry import find_layout
from pdflayout.geometry.lines.words import fixed_pitches
from pdflayout.render.layout import layout_text
from pdflayout.text.bidi import logical_order
from pdflayout.text.spelling import Spelling
from sample_pages import script_pdf
from sketch import PROSE, Sketch, is_solid, text_width


@pytest.mark.parametrize(("gap", "expected"), [(0.09, "mainsail"), (0.13, "main sail")])
def test_a_gap_is_a_space_from_about_a_ninth_of_an_em(gap, expected):
    assert Sketch().text(50, 50, "main sail", space=gap).lines() == [expected]


@pytest.mark.parametrize(("gap", "expected"), [(0.15, "the matrix P."), (0.25, "the matrix P .")])
def test_room_for_an_italic_slant_is_no_space(gap, expected):
    page = Sketch().text(50, 50, "the matrix P").text(50 + text_width("the matrix P") + 10 * gap, 50, ".")
    assert page.lines() == [expected]


def _set_in_parts(*parts, space=None):
    """The line that texts make, with a gap in ems between each two."""
    page, x = Sketch(), 50
    for part in parts:
        if isinstance(part, str):
            _, x, _, advance, *_ = page.text(x, 50, part, space=space).words[-1][-1]
            x += advance
        else:
            x += 10 * part
    return page.lines()[0]


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (("the value of f", 0.13, "(x) is low"), "the value of f(x) is low"),
        (("the value of f", 0.17, "(x) is low"), "the value of f (x) is low"),
        (("about 2,", 0.13, "000 of the sacks"), "about 2,000 of the sacks"),
        (("open the", 0.18, ".txt file"), "open the .txt file"),
        (("so on", 0.17, ".", 0.17, ".", 0.17, ".", 0.17, ", he said"), "so on . . . , he said"),
        (("so on..., he said",), "so on..., he said"),
    ],
)
def test_narrow_gaps_around_marks(parts, expected):
    assert _set_in_parts(*parts) == expected


def test_a_narrow_gap_after_a_comma_is_a_space_in_a_tight_line():
    assert _set_in_parts("oats, rye (dry), and barley", space=0.13) == "oats, rye (dry), and barley"


@pytest.mark.parametrize("spacing", [0.15, 0.3, 0.5])
def test_letter_spaced_headings_are_words(spacing):
    assert Sketch().text(50, 50, "HARBOUR DUES", spacing=spacing).lines() == ["HARBOUR DUES"]


@pytest.mark.parametrize("font", ["Sans", "Serif"])
def test_three_capitals_with_spaces_between_them_are_not_one_word(font):
    assert Sketch().text(50, 50, "S M L", font=font).lines() == ["S M L"]
    assert Sketch().text(50, 50, "FAQ", font=font, spacing=0.15).lines() == ["FAQ"]


def test_words_of_one_letter_are_not_letter_spacing():
    assert Sketch().text(50, 50, "byl jsem a v Praze").lines() == ["byl jsem a v Praze"]


@pytest.mark.parametrize(
    ("line", "font"), [("A or C", "Sans"), ("x in Y", "Serif"), ("n i 4 CU", "Mono"), ("a b c d e", "Mono")]
)
def test_a_line_of_short_words_keeps_its_spaces(line, font):
    assert Sketch().text(50, 50, line, font=font).lines() == [line]


@pytest.mark.parametrize(("size", "expected"), [(10, "make-all"), (12, "make -all")])
def test_a_narrow_gap_in_one_typewriter_font_is_no_space(size, expected):
    page = Sketch().text(50, 50, "make", font="Mono").text(75.6, 50, "-all", size, "Mono")
    assert page.lines() == [expected]


def test_small_capitals_join_their_initials():
    page = Sketch().text(50, 50, "T").text(50 + text_width("T"), 50, "IDE", size=8)
    page.text(73.5, 50, "T").text(73.5 + text_width("T"), 50, "ABLES", size=8)
    assert page.lines() == ["TIDE TABLES"]


@pytest.mark.parametrize("offset", [(0.3, 0), (0, 0.3), (1.2, 1.2)])
def test_fake_bold_and_shadows_are_written_once(offset):
    page = Sketch().text(50, 50, "Still 1100 bills").text(50 + offset[0], 50 + offset[1], "Still 1100 bills")
    assert page.lines() == ["Still 1100 bills"]


def test_scripts_stay_on_their_line_and_apart_from_each_other():
    end = 50 + text_width("the sum x")
    page = Sketch().text(50, 38, "the line above is longer").text(50, 50, "the sum x")
    page.text(end, 46, "max", size=7).text(end + 0.1, 52, "ijk", size=7).text(end + 16.5, 50, "grows")
    assert page.lines() == ["the line above is longer", "the sum xᵐᵃˣijk grows"]


def test_accents_are_composed():
    page = Sketch().text(50, 50, "naıve Ecole")
    page.text(50 + text_width("na") + 1.1, 50, "¨").text(50 + text_width("naıve ") + 1.6, 47.6, "´")
    assert page.lines() == ["naïve École"]


def test_an_accent_without_width_over_the_middle_of_its_letter_is_composed():
    page = Sketch().text(50, 50, "Glockner")
    page.words[0].insert(3, ("¨", 50 + text_width("Gl") + 0.55 * text_width("o"), 50, 0, 10, 0, "Sans"))
    assert page.lines() == ["Glöckner"]


def test_an_answer_typed_over_underscores_is_whole():
    page = Sketch().text(50, 50, "Vessel: " + "_" * 24).text(100, 49, "Marsh Harrier", font="Serif")
    [line] = page.lines()
    assert " Marsh Harrier " in line
    assert line.replace("_", "").split() == ["Vessel:", "Marsh", "Harrier"]


def test_colliding_texts_are_not_shuffled_together():
    page = Sketch().text(50, 50, "Northern Waterways Company").text(130, 50, "Kingfisher")
    assert page.lines()[0].split() == ["Northern", "Waterways", "Company", "Kingfisher"]


def test_a_drop_cap_joins_its_word():
    page = Sketch().text(50, 74, "W", size=40)
    page.table(
        [90],
        50,
        [["hen the water is low the"], ["boats wait in the basin for"], ["the rain to come back."]],
        leading=12,
    )
    assert page.lines()[0] == "When the water is low the"


@pytest.mark.parametrize("degrees", [-1.2, 0.4, 1.5])
def test_a_skewed_ocr_layer_keeps_its_lines(degrees):
    page = Sketch()
    expected = page.column(50, 100, PROSE, characters=90)
    slope = math.tan(math.radians(degrees))
    page.words = [
        [(char, x - slope * word[0][2], y + slope * word[0][1], *rest) for char, x, y, *rest in word]
        for word in page.words
    ]
    assert page.lines() == expected


def test_a_level_page_with_many_subscripts_is_not_turned():
    page = Sketch()
    for row in range(12):
        y = 100 + 20 * row
        page.text(50, y, "I").text(52.7, y + 2.5, "CE").text(69, y, "= 10 mA").text(300, y, f"{row} V")
    assert [sheet.angle for sheet in find_layout(page.content()).sheets] == [0]


def test_code_keeps_its_columns():
    code = [
        "for boat in queue:",
        "    if boat.paid:",
        "        admit(boat)   # in turn",
        "    else:",
        "        wait()",
    ]
    page = Sketch()
    for number, line in enumerate(code):
        page.text(50, 50 + 12 * number, line, font="Mono")
    assert page.lines() == code


def test_ligatures_and_quotes_are_spelled_as_asked():
    content = Sketch().text(50, 50, "“ﬁne”").content()
    assert layout_text(find_layout(content)) == "“fine”\n"
    assert layout_text(find_layout(content, Spelling(False, True))) == '"ﬁne"\n'


def test_justified_japanese_gets_no_spaces():
    assert Sketch().text(50, 50, "港の船は朝に出る", spacing=0.3).lines() == ["港の船は朝に出る"]


@pytest.mark.parametrize(
    ("seen", "read"),
    [
        ("14:35 " + "בשעה"[::-1], "בשעה 14:35"),
        ("(" + "שלום"[::-1] + ") 12.5% " + "מחיר"[::-1], "מחיר 12.5% (שלום)"),
        ("the word " + "שלום עולם"[::-1] + " is a greeting", "the word שלום עולם is a greeting"),
        ("בנמל"[::-1] + " Blue Sky " + "הספינה"[::-1], "הספינה Blue Sky בנמל"),
    ],
)
def test_right_to_left_text_is_in_logical_order(seen, read):
    assert logical_order(seen) == read
    assert Sketch().text(50, 50, seen).lines() == [read]


def test_a_non_joiner_stays_between_its_letters():
    word = "می\u200cشود"
    assert logical_order(word[::-1]) == word


def test_a_rule_does_not_strike_or_part_hidden_text():
    page = Sketch().text(50, 50, "Shown").text(50, 100, "Constants")
    page.rules.append((50, 97, 57, 97))
    content = page.content()
    glyphs = replace(content.glyphs, hidden=np.arange(len(content.glyphs)) >= len("Shown"))
    assert layout_text(find_layout(replace(content, glyphs=glyphs))).split() == ["Shown", "Constants"]


def test_text_that_a_clip_hides_is_set_apart():
    page = Sketch()
    body = page.column(50, 100, PROSE)
    shown = len(page.content().glyphs)
    content = page.text(80, 113, "cropped label").content()
    hidden = np.arange(len(content.glyphs)) >= shown
    lines = layout_text(
        find_layout(replace(content, glyphs=replace(content.glyphs, hidden=hidden)))
    ).splitlines()
    assert is_solid(lines, body)
    assert lines[-1] == "cropped label"


@pytest.mark.parametrize(("size", "shift"), [(8, 5), (9, -4.5), (10, -4)])
def test_a_script_that_touches_its_word_joins_it_from_half_an_em_away(size, shift):
    end = 50 + text_width("levels of CO")
    page = Sketch().text(50, 50, "levels of CO").text(end, 50 + shift, "2", size).text(end + 7.8, 50, "rose")
    assert page.lines() == ["levels of CO² rose" if shift < 0 and size < 10 else "levels of CO2 rose"]


def test_a_note_mark_stays_raised_beside_a_dagger_in_a_larger_font():
    end = 50 + text_width("said by A. Carter")
    page = Sketch().text(50, 50, "said by A. Carter").text(end, 46.5, "1,", 7).text(end + 6.5, 46.5, "†", 7.7)
    assert page.lines() == ["said by A. Carter¹,†"]


@pytest.mark.parametrize("brackets", ["()", ")("])
def test_brackets_open_before_they_close_however_the_font_maps_them(brackets):
    assert logical_order(f"בכ {brackets[0]}גד{brackets[1]} וה") == "הו (דג) כב"


@pytest.mark.parametrize(("base", "expected"), [("about 10", "about 10⁶"), ("about km", "about km⁶")])
def test_a_raised_digit_never_changes_a_figure(base, expected):
    assert Sketch().text(50, 50, base).text(50 + text_width(base), 46.5, "6", size=7).lines() == [expected]


def test_a_letter_with_a_subscript_stays_in_its_line():
    page = Sketch().text(50, 50, "V").text(56.7, 52, "O", size=7).text(65, 50, "is the output")
    assert page.lines() == ["VO is the output"]


@pytest.mark.parametrize("overlap", [2, 4, 7, 9, 12, 20])
def test_a_cell_that_runs_through_its_rule_stays_apart_from_the_next(overlap):
    end = 50 + text_width("07/02/2024")
    page = Sketch().text(50, 50, "07/02/2024").text(end - overlap, 50, "POS Purchase")
    page.rules.append((end - overlap / 2, 38, end - overlap / 2, 56))
    assert page.lines()[0].split() == ["07/02/2024", "POS", "Purchase"]


def test_a_word_that_a_rule_merely_crosses_is_whole():
    page = Sketch().text(50, 50, "Waterways", spacing=-0.05)
    page.rules.append((70, 38, 70, 56))
    assert page.lines() == ["Waterways"]


def test_a_letter_in_a_drawn_circle_is_the_sign_of_copyright():
    page = script_pdf([(100, 100, "◯"), (100.5, 100, "c"), (130, 100, "x")])
    assert pdflayout.extract_text(page).split() == ["©", "x"]


def test_a_variation_selector_stays_with_the_sign_before_it():
    page = Sketch().text(50, 50, "! Warning")
    page.words[0].append(("\ufe0f", page.words[1][0][1] + 2, 50, 0, 10, 0, "Sans"))
    assert page.lines() == ["!\ufe0f Warning"]


def test_a_second_copy_of_a_typewriter_font_has_its_pitch():
    glyphs = Sketch().text(50, 50, "fill", font="Mono").text(80, 50, "==", font="Mono").content().glyphs
    twice = replace(glyphs, fonts=[glyphs.fonts[glyphs.font[0]]] * 2, font=np.array([0, 0, 0, 0, 1, 1]))
    assert fixed_pitches(twice).tolist() == pytest.approx([0.6, 0.6])


@pytest.mark.parametrize("line", ["TOTAL $1,250.00", "12 May 2024", "Haifa 31016"])
def test_letter_spaced_figures_are_whole(line):
    assert Sketch().text(50, 50, line, spacing=0.15).lines() == [line]


@pytest.mark.parametrize(("line", "space"), [("1 2 3 4 5", 0.25), ("3 × 3 × 3", 0.17)])
def test_digits_between_spaces_or_operators_stay_apart(line, space):
    assert Sketch().text(50, 50, line, space=space).lines() == [line]


def test_the_tick_of_an_axis_does_not_strike_its_label():
    page = Sketch().text(50, 50, "1050")
    page.rules += [(55, 47, 59, 47), (59, 20, 59, 200)]
    assert page.lines() == ["1050"]


@pytest.mark.parametrize("shift", range(6))
def test_an_answer_typed_on_dots_keeps_its_decimal_point(shift):
    page = Sketch().text(50, 50, "Sum: " + "." * 30).text(100 + 0.45 * shift, 49, "12.50")
    assert "12.50" in " ".join(page.lines()).split()


def test_colliding_figures_keep_the_digits_that_coincide():
    page = Sketch().text(50, 50, "Account 10203040").text(50 + text_width("Account 1020"), 50, "5067 EUR")
    assert page.lines()[0].split() == ["Account", "10203040", "5067", "EUR"]


def test_an_answer_typed_over_underscores_keeps_an_underscore_between_its_letters():
    page = Sketch().text(50, 50, "Mail: " + "_" * 30).text(100, 49, "jo_li@example.org")
    assert "jo_li@example.org" in page.lines()[0].split()


@pytest.mark.parametrize("figure", [" .75", "-12.50", "+3.10"])
def test_a_figure_after_a_leader_keeps_its_point_and_its_sign(figure):
    assert Sketch().text(50, 50, "Rate .........." + figure).lines()[0].split()[-1] == figure.strip()


def test_ellipses_for_missing_values_stay_in_their_columns():
    rows = [["Land", "2001", "2002", "2003"], ["Chad", "12", ". . .", ". . ."], ["Mali", ". . .", "7", "15"]]
    lines = Sketch().table([50, 150, 178, 206], 50, rows, [0, 1, 1, 1]).lines()
    assert [re.split("  +", line) for line in lines] == rows


@pytest.mark.parametrize(("large", "text"), [("5M", "users in all"), ("Q", "How do I pay?")])
def test_a_key_figure_or_a_label_is_no_drop_cap(large, text):
    x = 55 + text_width(large, 30)
    page = Sketch().text(50, 62, large, 30).text(x, 50, text).text(x, 62, "the towns by the river")
    assert page.lines()[0].split()[0] == large


@pytest.mark.parametrize("line", ["dry oats", "the keeper opens the upper gates"])
def test_the_words_of_a_phrase_are_a_sequence_that_can_be_pickled(line):
    (region,) = find_layout(Sketch().text(50, 50, line).content()).sheets[0].regions
    (phrase,) = region.rows[0].phrases
    copy = pickle.loads(pickle.dumps(phrase))
    assert len(phrase.words) == len(line.split())
    assert [word.text for word in phrase.words] == line.split()
    assert phrase.words[-1] is next(reversed(phrase.words))
    assert list(copy.words[1:]) == list(phrase.words)[1:]
