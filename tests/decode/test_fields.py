"""Filled form fields and other annotations count as text."""

import pytest
from pytest import approx

import pdflayout
from decoding import letters, page
from minipdf import document, stream

DINGBATS = "/Resources << /Font << /Z << /Subtype /Type1 /BaseFont /ZapfDingbats >> >> >>"
APPEARANCES = {
    5: stream(b"/Tx BMC BT /Sans 10 Tf 2 6 Td (drawn) Tj ET EMC", "/BBox [0 0 100 20]"),
    6: stream(b"BT /Z 10 Tf 2 6 Td (8) Tj ET", f"/BBox [0 0 100 20] {DINGBATS}"),
    7: stream(b"0 0 m 9 9 l S", "/BBox [0 0 100 20]"),
    8: "<< /FT /Tx /V (inherited) >>",
    9: stream(b"BT /Sans 0 Tf 2 6 Td (value) Tj ET", "/BBox [0 0 100 20]"),
}


def annotated(entries, form=""):
    widget = f"<< /Subtype /Widget /Rect [100 700 200 720] {entries} >>"
    content = page(
        "q 3 0 0 3 0 0 cm /Span << /ActualText (left open) >> BDC",
        page_entries="/Annots [4 0 R null]",
        catalog_entries=f"/AcroForm << /DA (/Sans 10 Tf) {form} >>",
        objects={4: widget, **APPEARANCES},
    )
    assert not content.damaged
    return content


@pytest.mark.parametrize(
    ("entries", "text"),
    [
        ("/FT /Tx /V (value) /AP << /N 5 0 R >>", "drawn"),
        ("/FT /Tx /V (value) /AP << /N 7 0 R >>", "value"),
        ("/FT /Tx /V <feff041665e5>", "Ж日"),
        ("/FT /Tx /V <feff05d005d1002000310032>", "12 בא"),
        ("/Parent 8 0 R", "inherited"),
        ("/Parent 8 0 R /V ()", "inherited"),
        ("/FT /Tx /V (value) /AP << /N 9 0 R >>", "value"),
        ("/FT /Tx /V (value) /F 2", ""),
        ("/FT /Tx /V (secret) /Ff 8192", ""),
        ("/FT /Ch /V (no) /Opt [[(se) (Sweden)] [(no) (Norway)]]", "Norway"),
        ("/FT /Btn /AS /Yes /AP << /N << /Yes 6 0 R >> >>", "✘"),
        ("/FT /Btn /AS /Yes /AP << /N << /Yes 7 0 R >> >>", "✔"),
        ("/FT /Btn /V /Yes", "✔"),
        ("/FT /Btn /V /Yes /AS /Off /AP << /N << /Yes 6 0 R >> >>", ""),
        ("/FT /Btn /Ff 32768 /V /B /AP << /N << /B 7 0 R >> >>", "●"),
        ("/FT /Btn /Ff 32768 /V /B /AP << /N << /A 7 0 R >> >>", ""),
        ("/FT /Btn /Ff 32768 /V /B /AS /B /AP << /N << /A 7 0 R >> >>", ""),
        ("/FT /Btn /V /Yes /AP << /N 7 0 R >>", "✔"),
        ("/Subtype /FreeText /Contents (typed)", "typed"),
        ("/Subtype /Stamp /AP << /N 5 0 R >>", "drawn"),
        ("/Subtype /Text /Contents (a closed note)", ""),
    ],
)
def test_what_an_annotation_says(entries, text):
    assert letters(annotated(entries)) == text


def test_a_stale_appearance_gives_way_to_the_value():
    assert letters(annotated("/FT /Tx /V (value) /AP << /N 5 0 R >>", "/NeedAppearances true")) == "value"


def test_an_appearance_is_fitted_to_its_rectangle():
    glyphs = annotated("/Rect [100 700 300 740] /AP << /N 5 0 R >>").glyphs
    assert (glyphs.x[0], glyphs.y[0], glyphs.size[0]) == (104, 80, 20)


def test_a_value_is_aligned_and_turned_as_the_field_asks():
    right = annotated("/FT /Tx /V (12) /Q 2").glyphs
    assert right.x[-1] + right.advance[-1] == approx(198)
    assert annotated("/FT /Tx /V (12) /MK << /R 90 >>").glyphs.angle[0] == 270


def test_a_long_value_is_wrapped_inside_its_box():
    content = annotated(f"/FT /Tx /Ff 4096 /Rect [100 660 200 720] /V ({'word ' * 24})")
    glyphs = content.glyphs
    assert letters(content).count("word") == 24
    assert glyphs.x.max() < 200 and glyphs.y.min() > 72 and glyphs.y.max() < 132


def test_a_value_without_spaces_is_wrapped_too():
    content = annotated(f"/FT /Tx /Ff 4096 /Rect [400 600 600 720] /V <feff{'65e5672c' * 30}>")
    assert letters(content) == "日本" * 30
    assert content.glyphs.x.max() < 600


@pytest.mark.parametrize("quads", ["", "/QuadPoints [118 708 136 708 118 698 136 698]"])
def test_an_annotation_strikes_text_out(quads):
    source = document(
        ["BT /Mono 10 Tf 100 700 Td (is tensix.) Tj ET"],
        page_entries="/Annots [4 0 R]",
        objects={4: f"<< /Subtype /StrikeOut /Rect [118 698 136 708] {quads} >>"},
    )
    assert pdflayout.extract_text(source).split() == ["is", "ten", "six."]
