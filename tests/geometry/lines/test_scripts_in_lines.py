"""Raised and lowered glyphs keep their meaning."""

import pytest

from decoding import cmap, composite, saved, truetype
from minipdf import document, text_width
from sample_pages import converted
from sketch import Sketch


def test_a_subscript_under_an_equal_superscript_is_no_overprint():
    end = 50 + text_width("the norm N")
    page = Sketch().text(50, 50, "the norm N").text(end, 46, "2", 7).text(end, 52.5, "2", 7)
    (line,) = page.text(end + 8, 50, "is small").lines()
    assert sum(map(line.count, "2²₂")) == 2


@pytest.mark.parametrize(
    ("before", "script", "after", "line"),
    [
        ("at 25", "o", "C or less", "at 25°C or less"),
        ("at 77 ", "O", "F or less", "at 77 °F or less"),
        ("Heat (", "o", "C)", "Heat (°C)"),
        ("at 25 ", "0", "C or less", "at 25 °C or less"),
        ("about 10", "0", "C of charge", "about 10⁰C of charge"),
        ("el 25", "o", " Congreso", "el 25ᵒ Congreso"),
        ("Sala N", "o", " C", "Sala Nᵒ C"),
    ],
)
def test_a_raised_o_is_a_degree_sign_only_before_a_scale(before, script, after, line):
    start = 50 + text_width(before)
    end = start + text_width(script, 7) + 3 * after.startswith(" ")
    page = Sketch().text(50, 50, before.strip()).text(start, 46.5, script, 7).text(end, 50, after.strip())
    assert page.lines() == [line]


@pytest.mark.parametrize(("rise", "expected"), [(350, "48¹"), (-200, "48₁"), (0, "481")])
def test_a_narrow_figure_is_raised_or_lowered_if_its_outline_is(rise, expected):
    font = truetype(["four", "eight", "one"], {})
    font["glyf"]["one"].coordinates.translate((0, rise))
    descendant = "/Subtype /CIDFontType2 /W [1 [500 500 320]] /FontDescriptor << /FontFile2 4 0 R >>"
    data = document(
        ["BT /F 10 Tf 100 692 Td <000100020003> Tj ET"],
        fonts=f"/F << /Type /Font {composite(descendant=descendant, extra='/ToUnicode 5 0 R')} >>",
        objects={
            4: saved(font),
            5: cmap("3 beginbfchar <0001> <0034> <0002> <0038> <0003> <0031> endbfchar"),
        },
    )
    assert converted(data).split() == [expected]


@pytest.mark.parametrize("label", ["Date", "Zip", "CITY"])
@pytest.mark.parametrize(("size", "rise"), [(4, 3), (5, 6), (7, 4)])
def test_the_small_label_of_a_form_is_no_superscript(label, size, rise):
    page = Sketch().text(50, 50, "Ada Keeper").text(53 + text_width("Ada Keeper"), 50 - rise, label, size)
    assert sorted(" ".join(page.lines()).split()) == sorted(["Ada", "Keeper", label])
    page = Sketch().text(50, 50 - rise, label, size).text(53 + text_width(label, size), 50, "Ada Keeper")
    assert " ".join(page.lines()).split() == [label, "Ada", "Keeper"]


def test_a_raised_word_that_touches_its_neighbour_is_a_superscript():
    page = Sketch().text(50, 50, "the gene").text(50 + text_width("the gene"), 46, "Low", 7)
    assert page.lines() == ["the geneᴸᵒʷ"]
