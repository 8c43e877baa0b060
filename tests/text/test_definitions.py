"""The definitions that all stages share."""

import subprocess
import sys
import unicodedata

import pytest
from wcwidth import wcswidth

from pdflayout.text import numbers
from pdflayout.text.bidi import logical_order, seen_order
from pdflayout.text.captions import caption_kind
from pdflayout.text.leaders import ends_in_leader, has_leader, without_leaders
from pdflayout.text.markers import is_marker, opening_marker, starts_note
from pdflayout.text.scripts import is_unspaced
from pdflayout.text.widths import _NOT_ONE_CELL, display_width
from sketch import Sketch


@pytest.mark.parametrize(
    "line", ["Table 1 gives the yield", "Fig. 2, left", "table 1", "Tables 1", "Table Ivy"]
)
def test_a_sentence_about_a_table_is_no_caption(line):
    assert caption_kind(line) is None


@pytest.mark.parametrize("marker", ["•", "♦", "・", "–", "A.", "(a)", "iv.", "12)", "[Smi01]"])
def test_a_marker_is_one_alone_and_before_its_item(marker):
    assert is_marker(marker)
    assert opening_marker(f"{marker} Open the gates") == marker + " "


@pytest.mark.parametrize(
    "line", ["J. Smith wrote", "A. B. Jones", "C. Lee, D. Poe", "E. coli grows", "-5 °C"]
)
def test_an_initial_or_a_sign_opens_no_item(line):
    assert not opening_marker(line)


@pytest.mark.parametrize("dots", ["....", " . . . . .", "……", "·····", " ______"])
def test_a_leader_is_one_to_all_who_ask(dots):
    assert has_leader("Locks" + dots) and ends_in_leader("Locks" + dots)
    assert without_leaders("Locks" + dots) == "Locks"


@pytest.mark.parametrize("text", ["Wait...", "Wait . . .", "Wait…", "So.... Then"])
def test_an_ellipsis_is_no_leader(text):
    assert not has_leader(text) and not ends_in_leader(text)
    assert without_leaders(text) == text


@pytest.mark.parametrize("line", ["1The toll", "¹²See above", "†A guest", "**https://example.com"])
def test_a_note_starts_with_its_mark(line):
    assert starts_note(line)


def test_every_currency_of_unicode_makes_a_figure():
    signs = [chr(code) for code in range(sys.maxunicode) if unicodedata.category(chr(code)) == "Sc"]
    assert all(
        numbers.is_value(f"{sign}1,200") and numbers.is_plain_figure(f"-12,50 {sign}") for sign in signs
    )


@pytest.mark.parametrize("sign", "$₹₴")
def test_a_table_of_two_rows_is_found_in_any_currency(sign):
    rows = [["Name", "Paid", "Due"], ["Teal", f"{sign}12", f"{sign}4.50"]]
    assert Sketch().table([50, 150, 250], 50, rows).grids() == [rows]


@pytest.mark.parametrize(("text", "number"), [("- vii -", 7), ("p.12", 12), ("7 s", None), ("Lock 7", None)])
def test_page_numbers(text, number):
    assert numbers.page_number(text) == number


def test_scripts_without_spaces():
    assert [is_unspaced(char) for char in "水のกກa한"] == [True, True, True, True, False, False]


@pytest.mark.parametrize(("text", "cells"), [("Ωμέγα", 5), ("水門", 4), ("น้ำ", 2), ("\u1112\u1161\u11ab", 2)])
def test_display_width(text, cells):
    assert display_width(text) == cells


def test_the_characters_that_need_no_table_have_one_cell_in_it():
    quick = "".join(char for char in map(chr, range(0xAE, 0x20000)) if not _NOT_ONE_CELL.match(char))
    assert [char for char in quick if wcswidth(char) != 1] == []


def test_european_text_needs_no_table_of_widths():
    code = "import sys, pdflayout.text.widths as w; w.display_width('é ± α ж – ≤')"
    code += "; print('wcwidth' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize("text", ["שלום 12.5 (עולם)", "see שלום עולם now"])
def test_the_two_orders_undo_each_other(text):
    assert seen_order(text) != text == logical_order(seen_order(text))
