import pytest

from decoding import page
from minipdf import stream

FLIP = "1 0 0 -1 0 792 cm "  # so that coordinates read as they come out


def shapes(operators, **options):
    content = page(FLIP + operators, **options)
    assert not content.damaged
    kinds = {
        kind: sorted(getattr(content, kind).tolist()) for kind in ("rules", "fills", "drawings", "images")
    }
    return {kind: boxes for kind, boxes in kinds.items() if boxes}


SIDES = [[10, 20, 10, 60], [10, 20, 110, 20], [10, 60, 110, 60], [110, 20, 110, 60]]


@pytest.mark.parametrize(
    ("operators", "rules"),
    [
        ("90 20 m 10 20 l S", [[10, 20, 90, 20]]),
        ("10 20 m 1 w 10 50 l % down\n S", [[10, 20, 10, 50]]),
        ("2 0 0 2 0 0 cm 5 10 m 45 10 l S", [[10, 20, 90, 20]]),
        ("10 20 100 40 re S", SIDES),
        ("10 20 m 110 20 l 110 60 l 10 60 l s", SIDES),
        ("9 19 102 42 re 11 21 98 38 re f*", SIDES),
        ("10 21 80 -2 re f", [[10, 20, 90, 20]]),
        ("10 19 80 2 re B", [[10, 20, 90, 20]]),
        ("10 19 m 90 19 l 90 21 l 10 21 l f", [[10, 20, 90, 20]]),
        ("10 19 m 90 19 l 88 21 l 12 21 l h f", [[10, 20, 90, 20]]),
        ("-50 20 m 9000 20 l S", [[0, 20, 612, 20]]),
        ("80 0 0 1 10 19.5 cm BI /W 1 /H 1 /IM true ID \0 EI", [[10, 20, 90, 20]]),
    ],
)
def test_rules(operators, rules):
    assert shapes(operators) == {"rules": rules}


def test_a_bar_is_a_rule_up_to_three_points():
    assert shapes("10 20 80 3 re f") == {"rules": [[10, 21.5, 90, 21.5]]}
    assert shapes("10 20 80 4 re f") == {"fills": [[10, 20, 90, 24]]}


@pytest.mark.parametrize(
    "operators",
    [
        "10 20 80 40 re W n",
        "1 g 10 20 80 40 re f",
        "0 0 0 0 k 10 20 80 1 re f",
        "1 1 1 RG 0 9 m 50 9 l S",
        "9 9 1 1 re f",
        "m l re S",
    ],
)
def test_what_does_not_show_is_no_shape(operators):
    assert shapes(operators) == {}


def test_a_frame_has_no_rule_on_a_side_without_thickness():
    assert shapes("10 20 100 39 re 10 20 100 41 re f*") == {"rules": [[10, 60, 110, 60]]}


def test_a_shape_is_cut_to_its_clip():
    assert shapes("0 0 50 99 re W n 10 20 80 40 re f") == {"fills": [[10, 20, 50, 60]]}
    assert shapes("0 0 50 99 re W n 10 20 m 90 80 l S") == {"drawings": [[10, 20, 50, 80]]}
    assert shapes("0 0 99 50 re W n 10 20 m 90 20 l 10 70 m 90 70 l S") == {"rules": [[10, 20, 90, 20]]}


def test_a_rule_along_the_edge_of_its_clip_shows():
    assert shapes("0 20.4 99 50 re W n 10 20 m 90 20 l S") == {"rules": [[10, 20, 90, 20]]}


def test_transparent_paint_is_no_shape():
    states = "/ExtGState << /Clear << /CA 0 /ca 0 >> /Pale << /CA 0.05 >> >>"
    assert shapes("/Clear gs 10 20 100 40 re S 10 70 80 20 re f 16 w 9 9 m 90 9 l S", resources=states) == {}
    assert shapes("/Pale gs 10 20 100 40 re S", resources=states) == {"rules": SIDES}


def test_a_white_rule_shows_over_a_fill():
    assert shapes("0.5 g 0 0 99 99 re f 1 G 0 9 m 99 9 l S")["rules"] == [[0, 9, 99, 9]]


def test_a_full_tint_is_not_white():
    spaces = "/ColorSpace << /Ink [/Separation /Red] /Grey [/ICCBased 4 0 R] >>"
    assert shapes("/Ink cs 1 scn 0 0 9 9 re f", resources=spaces) == {"fills": [[0, 0, 9, 9]]}
    assert shapes("/Grey cs 1 scn 0 0 9 9 re f", resources=spaces, objects={4: stream(b"")}) == {}


def test_curves_and_slanted_lines_are_drawings():
    assert shapes("10 20 m 20 20 l 50 60 l 60 70 80 70 90 30 c S") == {"drawings": [[10, 20, 90, 70]]}
    assert shapes("10 20 m 20 80 80 80 90 20 c S") == {"drawings": [[10, 20, 90, 80]]}


def test_a_frame_with_round_corners_keeps_its_sides():
    rules = shapes("15 20 m 105 20 l 110 20 110 25 v 110 60 l 10 60 l 10 25 l 10 20 15 20 v S")["rules"]
    assert rules == [[10, 25, 10, 60], [10, 60, 110, 60], [15, 20, 105, 20], [110, 25, 110, 60]]


def test_an_image_is_its_box():
    image = {4: stream(b"", "/Subtype /Image /Width 1 /Height 1")}
    found = shapes("0 40 -80 0 90 20 cm /I Do", resources="/XObject << /I 4 0 R >>", objects=image)
    assert found == {"images": [[10, 20, 90, 60]]}


def test_paths_in_many_batches_are_all_found():
    assert len(page("10.000 20.000 m 90.000 20.000 l S\n" * 20_000).rules) == 20_000


def test_a_stroke_as_thick_as_a_row_is_shading():
    assert shapes("16 w 10 50 m 90 50 l S") == {"fills": [[10, 42, 90, 58]]}
    assert shapes("q 16 w Q 10 50 m 90 50 l S") == {"rules": [[10, 50, 90, 50]]}
    assert shapes("0.1 0 0 0.1 0 0 cm 16 w 100 500 m 900 500 l S") == {"rules": [[10, 50, 90, 50]]}


ROUND_LETTERS = "20 20 m 28 20 28 28 20 28 c h 30 20 m 38 20 38 28 30 28 c h"


def test_the_stem_of_a_letter_among_outlined_letters_is_no_rule():
    assert "rules" not in shapes(f"{ROUND_LETTERS} 40 18 1 10 re f")
    assert shapes(f"{ROUND_LETTERS} f 40 18 1 10 re f")["rules"] == [[40.5, 18, 40.5, 28]]


def test_a_long_bar_in_a_path_of_outlined_letters_is_a_rule():
    assert shapes(f"{ROUND_LETTERS} 10 30 80 1 re f")["rules"] == [[10, 30.5, 90, 30.5]]
