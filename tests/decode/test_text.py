"""Where the text operators put glyphs. Courier is 0.6 em wide, so a glyph of size 10 takes 6 points."""

import pytest
from pytest import approx

from decoding import composite, form, letters, page, pages_of, shown
from minipdf import assemble, document, stream
from pdflayout.base.content import CLIPPED, SHOWN
from pdflayout.decode import Decoder

MONO = "BT /Mono 10 Tf 100 700 Td "


@pytest.mark.parametrize(
    ("operators", "xs"),
    [
        ("(ab) Tj (c) Tj", [100, 106, 112]),
        ("[-100 (a) -500 (b) 200 100] TJ (c) Tj", [101, 112, 115]),
        ("2 Tc (ab) Tj", [100, 108]),
        ("5 Tw (a b) Tj", [100, 106, 117]),
        ("50 Tz 2 Tc [(a) -1000 (b)] TJ", [100, 109]),
        ("(a) Tj 200 Tz (b) Tj 100 Tz (c) Tj", [100, 106, 118]),
        ("(abc) Tj 50 0 Td (d) Tj", [100, 106, 112, 150]),
        ("() Tj [] TJ [-1000] TJ (a) Tj", [110]),
        ("[(a) 1 Tc -1000 (b) 0 Tc (c)] TJ", [100, 116, 123]),
        ("9 9 20 % note\n 0 Td (a) Tj", [120]),
        ("--20 0 Td (a) Tj", [80]),
        ("q 4 Tc Q (ab) Tj", [100, 106]),
    ],
)
def test_positions_along_the_line(operators, xs):
    content = page(f"{MONO}{operators} ET")
    assert content.glyphs.x.tolist() == approx(xs)
    assert not content.damaged


def test_line_operators():
    glyphs = page(MONO + "12 TL (a) ' 0 -20 TD (b) Tj T* 3 Ts (c) Tj 0 Ts 4 1 (d e) \" ET").glyphs
    assert glyphs.y.tolist() == [104, 124, 141, 164, 164, 164]
    assert glyphs.x.tolist() == [100, 100, 100, 100, 107, 118]
    assert glyphs.advance.tolist() == approx([6] * 6)


@pytest.mark.parametrize(
    ("setup", "size", "angle"),
    [
        ("BT /Mono 1 Tf 12 0 0 12 100 100 Tm", 12, 0),
        ("0.1 0 0 0.1 0 0 cm BT /Mono 120 Tf 1000 1000 Td", 12, 0),
        ("BT /Mono -12 Tf -1 0 0 -1 100 100 Tm", 12, 0),
        ("BT /Mono 12 Tf 1 0 0.3 1 100 100 Tm", 12, 0),
        ("BT /Mono 12 Tf 0 1 -1 0 100 100 Tm", 12, 270),
        ("BT /Mono 12 Tf 0 -1 1 0 100 100 Tm", 12, 90),
    ],
)
def test_size_and_direction(setup, size, angle):
    glyphs = page(f"{setup} (a) Tj ET").glyphs
    assert (glyphs.size[0], glyphs.angle[0], glyphs.advance[0]) == approx((size, angle, 0.6 * size))


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ("/Rotate 90", (792, 612, 700, 100, 90)),
        ("/Rotate 180", (612, 792, 512, 700, 180)),
        ("/Rotate -90", (792, 612, 92, 512, 270)),
        ("/MediaBox [400 800 50 600]", (350, 200, 50, 100, 0)),
        ("/UserUnit 2", (1224, 1584, 200, 184, 0)),
        ("/MediaBox [0 0 0 0] /CropBox 77 0 R", (612, 792, 100, 92, 0)),
    ],
)
def test_the_page_as_displayed(entries, expected):
    content = page(MONO + "(a) Tj ET", page_entries=entries)
    glyphs = content.glyphs
    assert (content.width, content.height, glyphs.x[0], glyphs.y[0], glyphs.angle[0]) == expected


def test_the_crop_box_is_reported_and_hides_nothing():
    content = page(MONO + "(a) Tj ET", page_entries="/CropBox [200 0 900 392]")
    assert (letters(content), content.crop_box) == ("a", (200, 400, 612, 792))


def test_text_off_the_page_or_without_size_is_dropped():
    off = "BT /Mono 10 Tf -16 700 Td (abcd) Tj 100 200 Td (e) Tj ET "
    assert letters(page(off + "BT /Mono 0 Tf 9 9 Td (f) Tj ET")) == "cd"


def test_an_absurd_kern_does_not_move_later_lines():
    assert page(MONO + f"[(a) {'9' * 400} (b)] TJ 0 -20 Td (cd) Tj ET").glyphs.x.tolist() == [100, 100, 106]


def test_a_form_inherits_the_font_and_cannot_disturb_the_page():
    content = page(
        MONO + "ET /X Do BT 100 600 Td (b) Tj ET",
        resources="/XObject << /X 4 0 R >>",
        objects={4: form("Q BT 10 10 Td (a) Tj /Sans 30 Tf ET q 9 0 0 9 0 0 cm", "/Matrix [2 0 0 2 0 0]")},
    )
    assert (content.glyphs.x.tolist(), content.glyphs.size.tolist()) == ([20, 100], [20, 10])


def test_a_font_may_come_from_the_graphics_state():
    font = "<< /Subtype /Type1 /BaseFont /Courier >>"
    content = page(
        "/G gs BT 9 9 Td (a) Tj ET", resources="/ExtGState << /G << /Font [4 0 R 14] >> >>", objects={4: font}
    )
    assert (content.glyphs.fonts[0].name, content.glyphs.size[0], content.damaged) == ("Courier", 14, False)


def test_an_operator_may_follow_its_operands_in_the_next_stream():
    parts = {4: stream(b"BT /Sans 9 Tf 9 9"), 5: stream(b"Td (a)"), 6: stream(b"Tj ET")}
    assert letters(page("", page_entries="/Contents [4 0 R 5 0 R 6 0 R]", objects=parts)) == "a"


@pytest.mark.parametrize(
    "image",
    [
        "/W 14 /H 1 /BPC 8 /CS /G ID  EI q (x) Tj ( EI",
        "/W 9 /H 9 /BPC 8 /CS /G /F /DCT ID \xff EI \xff(\x01\x02 EI",
        "/W 9 /H 9 /BPC 8 /CS /G /F [/A85] ID abc\nEI\n(abcdefghijk~>\nEI",
    ],
)
def test_inline_image_data_is_not_read_as_operators(image):
    content = page(f"q 50 0 0 50 0 0 cm BI {image} Q {MONO}(a) Tj ET")
    assert (letters(content), content.images.tolist(), content.damaged) == ("a", [[0, 742, 50, 792]], False)


def test_odd_but_harmless_syntax():
    content = page("qBT /Mono 10 Tf 9 9 Td (((((a))))) Tj ETQ BX " + "private " * 20 + "EX")
    assert (letters(content), content.damaged) == ("((((a))))", False)


def test_a_string_that_never_closes_costs_nothing_after_it():
    content = page(MONO + "(sad :-( face) Tj\n0 -20 Td (next) Tj ET")
    assert (letters(content), content.damaged) == ("sad :-( facenext", True)


def marked(actual, operators):
    string = f"<feff{actual.encode('utf-16-be').hex()}>"
    return page(f"{MONO}/Span << /ActualText {string} >> BDC {operators} EMC (!) Tj ET")


@pytest.mark.parametrize(
    ("actual", "drawn", "xs"),
    [
        ("ffi", "(?) Tj", [100, 102, 104, 106]),
        ("Abc", "(ABC) Tj", [100, 106, 112, 118]),
        ("é", "(e') Tj", [100, 112]),
        ("offer", "(o?er) Tj", [100, 106, 109, 112, 118, 124]),
        ("", "(shadow) Tj", [136]),
        ("xy", "/Span << /ActualText (inner) >> BDC (a) Tj EMC /P BMC (b) Tj EMC", [100, 106, 112]),
    ],
)
def test_actual_text_takes_the_place_of_its_glyphs(actual, drawn, xs):
    content = marked(actual, drawn)
    assert (letters(content), content.glyphs.x.tolist()) == (actual + "!", approx(xs))


def test_actual_text_is_shared_among_lines_and_loses_outer_blanks():
    content = marked("one two", "(????) Tj 0 -20 Td (???) Tj")
    assert (letters(content), content.glyphs.y.tolist()) == ("one two!", [92] * 4 + [112] * 4)
    assert letters(marked("\t.\x07", "(?) Tj")) == letters(marked(".", "( ) Tj")) == ".!"


def test_actual_text_does_not_lower_one_capital_by_itself():
    assert (letters(marked("a", "(A) Tj")), letters(marked("A", "(a) Tj"))) == ("A!", "A!")


def test_actual_text_that_never_ends_replaces_nothing():
    assert (
        letters(page(MONO + "/Span << /ActualText (x) >> BDC (the rest of the page) Tj"))
        == "the rest of the page"
    )


def test_hidden_layers_are_left_out():
    content = page(
        MONO + " ".join(f"/OC /{name} BDC ({name}) Tj EMC" for name in "abcd") + " (e) Tj ET",
        resources="/Properties << /a 4 0 R /b 5 0 R /c << /Type /OCMD /OCGs [4 0 R 5 0 R] /P /AllOn >> "
        "/d << /Type /OCMD /VE [/Not 5 0 R] >> >>",
        catalog_entries="/OCProperties << /OCGs [4 0 R 5 0 R] /D << /OFF [5 0 R] >> >>",
        objects={4: "<< /Type /OCG >>", 5: "<< /Type /OCG >>"},
    )
    assert letters(content) == "ade"


@pytest.mark.parametrize(("default", "usage", "seen"), [("OFF", "ON", "ab"), ("ON", "OFF", "b")])
def test_a_layer_follows_its_usage_for_viewing(default, usage, seen):
    content = page(
        MONO + "/OC /a BDC (a) Tj EMC (b) Tj ET",
        resources="/Properties << /a 4 0 R >>",
        catalog_entries=f"/OCProperties << /OCGs [4 0 R] /D << /{default} [4 0 R] >> >>",
        objects={4: f"<< /Type /OCG /Usage << /View << /ViewState /{usage} >> >> >>"},
    )
    assert letters(content) == seen


def test_glyphs_outside_the_clip_are_marked():
    clipped = f"q 90 690 15 30 re W n {MONO}(abcdef) Tj 0 -99 Td (g) Tj ET Q {MONO}0 -99 Td (h) Tj ET"
    assert page(clipped).glyphs.hidden.tolist() == [SHOWN, *[CLIPPED] * 6, SHOWN]
    assert page(MONO + "(a) Tj ET").glyphs.hidden is None


def test_vertical_writing_is_a_line_that_runs_down():
    font = composite("/UniJIS-UCS2-V", "/W2 [843 4 0 R]", ordering="Japan1")
    content = shown("<304230443001ff08>", font, o4="[-500 500 880]")
    glyphs = content.glyphs
    assert (letters(content), set(glyphs.angle), set(glyphs.x)) == ("あい、（", {90}, {97})
    assert glyphs.y.tolist() == [92, 97, 107, 117]


def test_a_vertical_font_whose_pen_never_moves_down_is_horizontal():
    font = composite("/UniJIS-UCS2-V", "/DW 600 /DW2 [0 0] /W2 [843 [0 0 0]]", ordering="Japan1")
    glyphs = shown("<3042>", font).glyphs
    assert (glyphs.angle.tolist(), glyphs.advance.tolist()) == ([0], [6])
    font = composite("/UniJIS-UCS2-V", "/DW2 [0 0] /W2 [843 [-1000 500 880]]", ordering="Japan1")
    assert shown("<3042>", font).glyphs.angle.tolist() == [90]


def test_metadata_is_text_without_controls():
    info = r"<< /Title <feff00e9001b20ac> /Author (A\204B) /Trapped /False /Count 3 >>"
    pdf = Decoder(document([""], objects={4: info}, trailer="/Info 4 0 R"))
    assert pdf.metadata == {"Title": "é€", "Author": "A—B", "Trapped": "False"}


def test_page_trees_without_types_with_direct_kids_and_with_loops():
    font = "/Resources << /Font << /F << /Subtype /Type1 /BaseFont /Courier >> >> >>"
    objects = {
        1: "<< /Pages 2 0 R >>",
        2: f"<< /Kids [3 0 R null 4 0 R << /Contents 6 0 R >> 3 0 R] {font} >>",
        3: "<< /Contents 5 0 R >>",
        4: "<< /Kids [2 0 R] >>",
        5: stream(b"BT /F 9 Tf 9 9 Td (a) Tj"),
        6: stream(b"BT /F 9 Tf 9 9 Td (b) Tj"),
    }
    assert pages_of(assemble(objects)) == ["a", "b", "a"]


@pytest.mark.parametrize(
    ("state", "is_bold"),
    [("2 Tr 0.3 w", True), ("2 Tr 0.05 w", False), ("0 Tr 0.3 w", False), ("1 Tr 0.3 w", False)],
)
@pytest.mark.parametrize("scale", [1, 0.1])
def test_a_stroke_around_filled_glyphs_makes_them_bold(state, is_bold, scale):
    shows = f"BT /F 10 Tf 90 90 Td (a) Tj {state} (b) Tj ET"
    glyphs = page(f"{scale} 0 0 {scale} 0 0 cm {shows}", fonts="/F << /BaseFont /Helvetica >>").glyphs
    assert [glyphs.fonts[font].bold for font in glyphs.font] == [False, is_bold]
    assert {glyphs.fonts[font].name for font in glyphs.font} == {"Helvetica"}
