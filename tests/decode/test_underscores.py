"""A short rule in a word is an underscore, and other rules are none."""

import pytest

import pdflayout
from minipdf import PAGE_HEIGHT, text, text_width
from sample_pages import pdf


def drawn(printed, font="Serif", length=3.0, rise=0.0, room=0.6):
    """A page with a line in which each underscore is a rule, as TeX draws it."""
    page, x = "", 72.0
    for number, part in enumerate(printed.split("_")):
        if number:
            page += f"{x + room:.2f} {PAGE_HEIGHT - 100 + rise} {length} 0.4 re f\n"
            x += length + 2 * room - 0.6  # TeX leaves 0.6 points before the rule, and none after it
        page += text(x, 100, part, 10, font) if part else ""
        x += text_width(part, 10, font)
    return pdf(page)


@pytest.mark.parametrize("printed", ["max_toll", "set the_upper_gate", "call __init__ first"])
def test_rules_in_a_word_are_underscores(printed):
    assert pdflayout.extract_text(drawn(printed)).strip() == printed


@pytest.mark.parametrize("unlike", [{"length": 8.0}, {"rise": 2.5}, {"room": 2.5}])
def test_a_long_raised_or_lone_rule_is_none(unlike):
    assert pdflayout.extract_text(drawn("max_toll", **unlike)).split() == ["max", "toll"]


def test_raw_text_has_only_the_characters_of_the_file():
    assert pdflayout.extract_text(drawn("max_toll"), "raw").split() == ["max", "toll"]


def test_a_typewriter_font_keeps_its_pitch():
    assert "```\nmax_toll = 4\n```" in pdflayout.extract_text(drawn("max_toll = 4", "Mono"), "markdown")
