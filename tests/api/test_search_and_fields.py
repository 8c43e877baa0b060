import re

import pytest

import pdflayout
from minipdf import document, text, text_width


@pytest.fixture
def page():
    lines = text(72, 100, "Total") + text(300, 100, "1,961.16") + text(72, 114, "Ref:WW-17 of the total")
    return pdflayout.open(document([lines])).pages[0]


def test_a_match_may_cross_words_and_lines(page):
    [found] = page.search(r"Total\s+\S+")
    assert (found.text, found.x0, round(found.x1)) == (
        "Total 1,961.16",
        72,
        round(300 + text_width("1,961.16")),
    )
    [found] = page.search(r"16\sRef")
    assert found.top < 100 < 114 < found.bottom
    assert [match.text for match in page.search(re.compile("total", re.IGNORECASE))] == ["Total", "total"]


def test_part_of_a_word_has_the_box_of_its_own_characters(page):
    [found] = page.search("WW")
    assert (found.x0, found.x1) == pytest.approx((72 + text_width("Ref:"), 72 + text_width("Ref:WW")))


def test_empty_matches_are_left_out_and_a_bad_pattern_is_named(page):
    assert page.search(r"\s|x*") == []
    with pytest.raises(pdflayout.OptionError, match="pattern takes a regular expression"):
        page.search("(")


def test_fields_have_full_names_and_plain_values():
    fields = (
        "<< /T (owner) /FT /Tx /Kids [<< /T (name) /V (Ada) >> << /T (town) >>] >>",
        "<< /T (pin) /FT /Tx /Ff 8192 /V (1234) >>",
        "<< /T (paid) /FT /Btn /V /Yes >> << /T (insured) /FT /Btn /AS /Off >>",
        "<< /T (size) /FT /Btn /Ff 32768 /V /Large >> << /T (hull) /FT /Btn /Ff 32768 >>",
        "<< /T (berth) /FT /Ch /V (n) /Opt [[(n) (North)] [(s) (South)]] >>",
        "<< /T (gear) /FT /Ch /Ff 2097152 /V [(Oar) (Pump)] >>",
        "<< /T (print) /FT /Btn /Ff 65536 >> 4 0 R",
    )
    form = f"/AcroForm << /Fields [{' '.join(fields)}] >>"
    source = document([""], catalog_entries=form, objects={4: "<< /T (loop) /Kids [4 0 R] >>"})
    assert pdflayout.open(source).fields == {
        "owner.name": "Ada",
        "owner.town": "",
        "pin": None,
        "paid": True,
        "insured": False,
        "size": "Large",
        "hull": None,
        "berth": "North",
        "gear": ["Oar", "Pump"],
    }
    assert pdflayout.open(document([""])).fields == {}
