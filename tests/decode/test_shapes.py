"""Reading by shape, on fonts that are made to lie."""

import io
import json
import random
from pathlib import Path

import pytest
from fontTools import subset
from fontTools.misc import eexec
from fontTools.ttLib import TTFont

import pdflayout
from decoding import cmap, composite, saved, truetype
from minipdf import document, stream, text
from pdflayout.decode.shapes import programs, references, suspects
from pdflayout.decode.shapes.features import PolygonPen
from pdflayout.decode.shapes.programs import decrypt
from sample_pages import converted

FACE = Path("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf")
needs_face = pytest.mark.skipif(not FACE.exists(), reason="needs the fonts of fonts-dejavu-core")
SENTENCE = "The quick brown fox jumps over the lazy dog while five boats wait"


def in_font(drawn, claimed, before=""):
    """A page that draws one text, in a font without glyph names whose ToUnicode map claims another."""
    font, trimmer = TTFont(FACE), subset.Subsetter(subset.Options(drop_tables=["FFTM"]))
    trimmer.populate(text=drawn)
    trimmer.subset(font)
    names = font.getBestCmap()
    ids = {char: font.getGlyphID(names[ord(char)]) for char in drawn}
    widths = " ".join(f"{ids[char]} [{font['hmtx'][names[ord(char)]][0] / 2.048:.0f}]" for char in ids)
    font["cmap"].tables = []
    pairs = "".join(
        f"<{ids[a]:04x}> <{ord(b):04x}>\n" for a, b in dict(zip(drawn, claimed, strict=True)).items()
    )
    descendant = f"/Subtype /CIDFontType2 /W [{widths}] /FontDescriptor << /FontFile2 4 0 R >>"
    shown = f"BT /F 10 Tf 100 692 Td <{''.join(f'{ids[char]:04x}' for char in drawn)}> Tj ET"
    return document(
        [before + shown],
        fonts=f"/F << /Type /Font {composite(descendant=descendant, extra='/ToUnicode 5 0 R')} >>",
        objects={4: saved(font), 5: cmap(f"{len(ids)} beginbfchar\n{pairs}endbfchar")},
    )


@needs_face
def test_a_font_of_signs_that_claims_letters_is_read_by_its_shapes():
    assert pdflayout.extract_text(in_font("μ ± ×", "m 6 3", text(72, 100, "Dose"))).split() == [
        "Dose",
        "μ",
        "±",
        "×",
    ]


@needs_face
def test_a_whole_font_that_lies_is_read_and_the_page_says_so():
    shifted = "".join(chr(ord(char) + (char != " ")) for char in SENTENCE)
    result = pdflayout.convert(in_font(SENTENCE, shifted), output := io.BytesIO())
    assert (output.getvalue().decode().strip(), result.unreadable) == (SENTENCE, {})
    assert "read mostly by the shapes" in result.warnings[0]


@needs_face
@pytest.mark.parametrize("honest", [SENTENCE, "m 6 3", "Il1 O0 АВС", "μ ± ×"])
def test_an_honest_font_is_never_changed(honest):
    assert pdflayout.extract_text(in_font(honest, honest)).strip() == honest


def test_a_shape_like_no_character_stays_unknown_and_is_counted():
    descendant = "/Subtype /CIDFontType2 /FontDescriptor << /FontFile2 4 0 R >>"
    source = document(
        [text(72, 100, "Plots that are marked so have a tap:") + "BT /F 10 Tf 240 692 Td <00010001> Tj ET"],
        fonts=f"/F << /Type /Font {composite(descendant=descendant)} >>",
        objects={4: saved(truetype(["wedge"], {}))},
    )
    result = pdflayout.convert(source, io.BytesIO())
    assert result.warnings == ("page 1: 2 characters have no known meaning, and are written as U+FFFD",)
    assert result.unknown_characters == {1: 2}
    assert json.loads(converted(source, mode="json"))["unknown_characters"] == 2


def in_tex_font(drawn):
    """A page in a Type 3 font that only numbers its glyphs. `drawn` has each code's character."""
    face = TTFont(FACE)
    glyphs, names = face.getGlyphSet(), face.getBestCmap()
    outlines = {}
    for number, char in enumerate(drawn.values(), 4):
        glyphs[names[ord(char)]].draw(pen := PolygonPen(glyphs))
        corners = [(*point, "l" if at else "m") for each in pen.polygons for at, point in enumerate(each)]
        outlines[number] = stream(
            " ".join(f"{x:.0f} {y:.0f} {verb}" for x, y, verb in corners).encode() + b" f"
        )
    widths = " ".join(str(glyphs[names[ord(drawn[c])]].width) if c in drawn else "0" for c in range(256))
    font = (
        f"/Subtype /Type3 /FontMatrix [0.000488 0 0 0.000488 0 0] /FirstChar 0 /Widths [{widths}] "
        f"/Encoding << /Differences [{' '.join(f'{code} /a{code}' for code in drawn)}] >> "
        f"/CharProcs << {' '.join(f'/a{code} {number} 0 R' for number, code in enumerate(drawn, 4))} >>"
    )
    shown = f"BT /F 10 Tf 100 692 Td <{bytes(drawn).hex()}> Tj ET"
    return document([shown], fonts=f"/F << /Type /Font {font} >>", objects=outlines)


@needs_face
@pytest.mark.parametrize(("char", "expected"), [("œ", "œ"), ("ﬀ", "ff")])
def test_the_shape_decides_where_the_encodings_of_tex_differ(char, expected):
    letters = "abdeghikmnoprst"
    drawn = {ord(letter): letter for letter in letters} | {27: char}
    assert pdflayout.extract_text(in_tex_font(drawn)).strip() == letters + expected


@needs_face
def test_cyrillic_in_a_font_that_only_numbers_its_glyphs_is_not_made_into_latin_lookalikes():
    drawn = {ord(letter): letter for letter in "abdeghikmnoprst"}
    drawn |= {letter.encode("cp1251")[0]: letter for letter in "еорсухНВ"}
    assert not any(map(str.isascii, pdflayout.extract_text(in_tex_font(drawn)).strip()[15:]))


def of_one_program(count):
    """A page with some suspect fonts, which all have the same program."""
    font = composite(descendant="/Subtype /CIDFontType2 /FontDescriptor << /FontFile2 4 0 R >>")
    return document(
        ["".join(f"BT /F{n} 10 Tf 100 {700 - 20 * n} Td <0001> Tj ET " for n in range(count))],
        fonts=" ".join(f"/F{n} << {font} >>" for n in range(count)),
        objects={4: saved(truetype(["wedge"], {}))},
    )


def test_fonts_that_share_a_program_read_it_once(monkeypatch):
    calls, read = [], programs.read_drawings
    monkeypatch.setattr(programs, "read_drawings", lambda data: calls.append(data) or read(data))
    drawn, fill = [], programs.filled
    monkeypatch.setattr(programs, "filled", lambda *outline: drawn.append(outline) or fill(*outline))
    pdflayout.convert(of_one_program(5), io.BytesIO())
    assert len(calls) == len(drawn) == 1


@pytest.mark.parametrize(("budget", "most"), [("PAGE_GLYPHS", 40), ("PAGE_PROGRAM_BYTES", 10)])
def test_past_the_budget_of_a_page_fonts_are_not_read_and_it_says_so(budget, most, monkeypatch):
    def warns(count):
        return f"page 1: {suspects.UNREAD}" in pdflayout.convert(of_one_program(count), io.BytesIO()).warnings

    assert not warns(5)
    monkeypatch.setattr(suspects, budget, most)
    assert (warns(1), warns(5)) == (False, True)


def test_the_table_of_shapes_is_small():
    assert Path(references.__file__).with_suffix(".npz").stat().st_size < 400_000


@pytest.mark.parametrize("length", [0, 1, 70_000])
def test_type1_programs_are_decrypted_as_fonttools_does(length):
    data = random.Random(length).randbytes(length)
    assert decrypt(data, 55665) == eexec.decrypt(data, 55665)[0]
