import io

import pytest

import pdflayout
from minipdf import document, rule, stream, text
from pdflayout.decode import visibility

OLD, NEW = text(72, 100, "Due on 3 March"), text(72, 100, "Paid in full")
COVER = "1 g 70 688 200 16 re f 0 g\n"


PICTURE = "q 200 0 0 16 70 688 cm /{} Do Q "
RESOURCES = (
    "/ExtGState << /Clear << /ca 0.3 >> /Invert << /BM /Difference >> /Plain << /BM /Normal >> >> "
    "/XObject << /Patch 4 0 R /Picture 5 0 R /White 6 0 R >> "
    "/ColorSpace << /NoInk [/Separation /None /DeviceGray null] /Lab [/ICCBased 7 0 R] >>"
)
OBJECTS = {
    4: stream(b"", "/Subtype /Image /Width 2 /Height 2"),
    5: stream(b"", "/Subtype /Image /Width 400 /Height 32"),
    6: stream(f"/Plain gs 1 g {OLD}".encode(), "/Subtype /Form /BBox [0 0 612 792]"),
    7: stream(b"", "/N 3 /Range [0 100 -128 127 -128 127]"),
}
HIDING = {
    "painted over": OLD + COVER,
    "under a patch of colour": OLD + PICTURE.format("Patch"),
    "white": f"1 g {OLD} 0 g",
    "white in a frame": f"60 680 300 30 re S 1 g {OLD} 0 g",
    "outside its clip": f"q 70 700 200 16 re W n {OLD} Q",
}
SHOWING = {
    "white on black": f"0 g 70 688 200 16 re f 1 g {OLD}",
    "white on a triangle": f"0 0 m 0 790 l 600 790 l f 1 g {OLD}",
    "white on a round cap": f"1 J 200 w 100 695 m 100 695 l S 1 g {OLD}",
    "white on a thick curve": f"30 w 60 690 m 90 699 120 699 150 690 c S 1 g {OLD}",
    "white on a large bullet": f"{text(65, 185, '•', 250)} 1 g {OLD}",
    "white that inverts": f"/Invert gs 1 g {OLD}",
    "white in a group that inverts": "/Invert gs /White Do",
    "white on white that inverts": f"q /Invert gs {COVER} Q 1 g {OLD}",
    "ones in Lab": f"/Lab cs 1 1 1 sc {OLD}",
    "under a tint": f"{OLD} /Clear gs {COVER}",
    "under no ink": f"{OLD} /NoInk cs 1 scn 70 688 200 16 re f",
    "under a picture of itself": OLD + PICTURE.format("Picture"),
    "under a box that is too low": OLD + "1 g 70 688 200 9.5 re f",
    "under a hole in a clip": f"{OLD} 0 0 600 790 re 70 688 m 270 688 l 270 704 l 70 704 l W* n {COVER}",
    "in the notch of a fill": OLD + "60 680 m 300 680 l 300 685 l 65 685 l 65 710 l 60 710 l f",
    "a clip for a fill": f"7 Tr {OLD} 70 688 200 16 re f",
    "with only its top in the clip": f"70 698 200 16 re W n {OLD}",
    "over a box": COVER + OLD,
}


def made(page):
    return document([page], resources=RESOURCES, objects=OBJECTS)


@pytest.mark.parametrize("page", HIDING.values(), ids=HIDING)
def test_what_cannot_be_seen_is_set_apart_or_dropped(page):
    source = made(f"{page} {NEW}")
    assert pdflayout.extract_text(source) == "Paid in full\n\nDue on 3 March\n\f"
    assert pdflayout.extract_text(source, hidden_text="drop") == "Paid in full\n\f"
    assert pdflayout.extract_text(source, "raw").split() == "Due on 3 March Paid in full".split()
    assert [block.role for block in pdflayout.open(source).pages[0].blocks][-1] == "furniture"


@pytest.mark.parametrize("page", SHOWING.values(), ids=SHOWING)
def test_what_can_be_seen_stays(page):
    source = made(f"q {page} Q {text(72, 200, 'Signed')}")
    assert "Due on 3 March\n" in pdflayout.extract_text(source, hidden_text="drop")


@pytest.mark.parametrize("hidden_text", ["keep", "drop"])
def test_a_glyph_that_its_clip_cuts_stays_and_keeps_out_of_the_next_cell(hidden_text):
    cell = f"q 70 680 20 30 re W n {text(72, 100, '1000000')} Q"
    source = made(cell + rule(90, 82, 90, 112) + text(92, 100, "45"))
    assert pdflayout.extract_text(source, hidden_text=hidden_text).split()[:2] == ["1000", "45"]


@pytest.mark.parametrize("watermark", ["50 Tf 1 0 0 1 57 680 Tm", "10 Tf 0 1 -1 0 78 692 Tm"])
def test_a_watermark_hides_nothing_in_the_ocr_layer_of_a_scan(watermark):
    layer = f"q 3 Tr {text(72, 100, '7')} {text(300, 100, 'crates')} Q"
    source = made(f"{layer} BT /Sans {watermark} (COPY) Tj ET")
    assert "7" in pdflayout.extract_text(source, hidden_text="drop")


def test_blank_tiles_after_a_cell_are_no_text_and_take_none():
    font = "/Subtype /Type3 /FontMatrix [1 0 0 1 0 0] /FirstChar 12 /Widths [1]"
    font += " /CharProcs << /Icircumflex 4 0 R >> /Encoding << /Differences [12 /Icircumflex] >>"
    tiles = "q 70 688 40 16 re W n BT /T 15 Tf 100 690 Td <0c0c0c0c> Tj ET Q"
    source = document(
        [text(72, 100, "100") + tiles],
        fonts=f"/T << {font} >>",
        objects={4: stream(b"1 0 0 0 1 1 d1 BI /W 8 /H 2 /IM true ID \xff\xff\nEI")},
    )
    assert pdflayout.extract_text(source) == "100\n\f"


@pytest.mark.parametrize("page", [HIDING["painted over"], HIDING["white in a frame"]])
def test_past_the_cap_the_text_is_shown_with_a_warning(page, monkeypatch):
    source = made(page + text(72, 200, "Signed"))
    assert not pdflayout.convert(source, io.BytesIO()).warnings
    monkeypatch.setattr(visibility, "MAX_COMPARED", 3)
    result = pdflayout.convert(source, output := io.BytesIO(), hidden_text="drop")
    assert result.warnings == (f"page 1: {visibility.UNCHECKED}",)
    assert output.getvalue().startswith(b"Due on 3 March")
