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


def fields_of(listed, objects):
    """Every object is also an annotation of the page."""
    form = f"/AcroForm << /Fields [{listed}] >>" if listed else ""
    annotations = f"/Annots [{' '.join(f'{number} 0 R' for number in objects)}]"
    return pdflayout.open(
        document([""], page_entries=annotations, catalog_entries=form, objects=objects)
    ).fields


@pytest.mark.parametrize("listed", ["", "4 0 R", "4 0 R 5 0 R"])
def test_widgets_that_the_form_does_not_list_are_found(listed):
    objects = {
        4: "<< /Subtype /Widget /FT /Tx /T (boat) /V (Teal) >>",
        5: "<< /T (owner) /FT /Tx /Kids [6 0 R] >>",
        6: "<< /Subtype /Widget /Parent 5 0 R /T (name) /V (Ada) >>",
        7: "<< /Subtype /Widget /FT /Btn /T (paid) /AS /Yes >>",
        8: "<< /Subtype /Text /FT /Tx /T (The author of a note) >>",
    }
    assert fields_of(listed, objects) == {"boat": "Teal", "owner.name": "Ada", "paid": True}


@pytest.mark.parametrize(
    "field, widget, value",
    [
        ("/FT /Tx", "/V (Teal)", "Teal"),
        ("/FT /Tx /V ()", "/V (Teal)", "Teal"),
        ("/FT /Tx /V (Coot)", "/V (Teal)", "Coot"),
        ("/FT /Tx", "/Ff 8192 /V (secret)", None),
        ("", "/FT /Ch /V (n) /Opt [[(n) (North)]]", "North"),
        ("/FT /Btn /V /Off", "/V /Yes", True),
    ],
)
def test_a_value_may_be_on_a_widget(field, widget, value):
    objects = {
        4: f"<< /T (a) {field} /Kids [5 0 R 6 0 R] >>",
        5: "<< /Subtype /Widget /Parent 4 0 R >>",
        6: f"<< /Subtype /Widget /Parent 4 0 R {widget} >>",
    }
    assert fields_of("4 0 R", objects) == {"a": value}


@pytest.mark.parametrize("states", ["0 1 2", "1 2 3", "2 0 1", "a b c"])
def test_a_radio_buttons_option_goes_by_its_place_among_the_kids(states):
    kids = " ".join(f"<< /AP << /N << /{state} null /Off null >> >> >>" for state in states.split())
    field = f"<< /T (tide) /FT /Btn /Ff 32768 /Opt [(low) (half) (high)] /V /{states[2]} /Kids [{kids}] >>"
    assert fields_of(field.replace("null", "4 0 R"), {4: "<< >>"}) == {"tide": "half"}
