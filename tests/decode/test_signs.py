"""Bullets, ticks and boxes that are drawn or stamped, and the shapes that only look like them."""

import numpy as np
import pytest

import pdflayout
from decoding import deflated, form, letters, shown
from minipdf import document, text

TICK, CROSS = "0 4 m 3 0 l 9 9 l S", "0 0 m 9 9 l 0 9 m 9 0 l S"
BOLD_TICK = "0 4 m 3.5 0 l 10 7.5 l 8.5 9 l 3.5 3 l 1.5 5.5 l f"
BOX, SQUARE = "0 0 9 9 re S", "3 2 3 3 re f"
TRIANGLE, DIAMOND = "0 0 m 6 3.5 l 0 7 l f", "0 3.5 m 3 0 l 6 3.5 l 3 7 l f"
FOUR_LINES = "0 0 m 9 0 l S 0 9 m 9 9 l S 0 0 m 0 9 l S 9 0 m 9 9 l S"


def circle(radius, paint):
    near = 0.5523 * radius
    arcs = [(radius, near, near, radius, 0, radius), (-near, radius, -radius, near, -radius, 0)]
    arcs += [tuple(-value for value in arc) for arc in arcs]
    curves = " ".join(" ".join(f"{value:.3f}" for value in arc) + " c" for arc in arcs)
    return f"q 1 0 0 1 4.5 3.5 cm {radius} 0 m {curves} {paint} Q"


DISC = circle(1.7, "f")


def at(x, y, shape):
    return f"q 1 0 0 1 {x} {792 - y} cm {shape} Q\n"


def listed(*shapes):
    """A line for each shape, with its label after it."""
    labels = ("Ropes", "Sails", "Oars")
    return "".join(text(90, 100 + 16 * n, labels[n]) + at(72, 100 + 16 * n, s) for n, s in enumerate(shapes))


def words(content, mode="layout", **options):
    options.setdefault("resources", "/ExtGState << /Clear << /CA 0 >> >>")
    return " ".join(pdflayout.extract_text(document([content], **options), mode).split())


@pytest.mark.parametrize(
    ("first", "second", "signs"),
    [
        (DISC, DISC, "••"),
        (TRIANGLE, TRIANGLE, "●●"),
        (DIAMOND, DIAMOND, "●●"),
        ("0 0 7 7 re f", "0 0 7 7 re f", "●●"),
        (SQUARE, SQUARE, "▪▪"),
        (circle(1.7, "S"), circle(1.7, "S"), "◦◦"),
        (TICK, BOLD_TICK, "✓✓"),
        (TICK, CROSS, "✓✗"),
        (BOX, f"{BOX} {TICK}", "☐☑"),
        (FOUR_LINES, f"{FOUR_LINES} {CROSS}", "☐☒"),
        (BOX, f"0 0 1 rg 0 0 9 9 re f 1 G .7 0 0 .7 1 1 cm {TICK}", "☐☑"),
        (f"{BOX} 1 G .7 0 0 .7 1 1 cm {TICK}", f"{BOX} /Clear gs {TICK}", "☐☐"),
        (BOX, f"{BOX} BT /Sans 9 Tf 1.5 1 Td (X) Tj ET", "☐☒"),
        (circle(4, "S"), circle(4, "S") + " " + DISC, "○◉"),
        (BOX, f"{BOX} 2.5 4 m 4 1 l S 4 1 m 7 8.5 l S", "☐☑"),
        (BOX, f"{BOX} {TICK} 0 -200 99 20 re W n .9 g -72 -600 612 792 re f", "☐☑"),
        (DISC, f"0 g {DISC}", "••"),
        (f"0 0 1 rg {DISC}", f"1 w\n0 0  1 rg {DISC}", "••"),
    ],
)
def test_drawn_signs_become_characters(first, second, signs):
    assert words(listed(first, second)) == f"{signs[0]} Ropes {signs[1]} Sails"


NO_SIGNS = {
    "a legend": listed(f"1 0 0 rg {SQUARE}", f"0 0 1 rg {SQUARE}"),
    "a legend with a white swatch": listed(BOX, "0 0 9 9 re B"),
    "markers": listed(DISC, DISC) + "".join(at(200 + 20 * n, 300 - 15 * n, DISC) for n in range(4)),
    "markers on lines": listed(*[DISC + " -5 3.5 m 14 3.5 l S"] * 2),
    "cells": listed(*["0 -4 m 0 12 l 16 12 l 16 -4 l h S 0 12 m 200 12 l S"] * 2),
    "towns": text(90, 100, "Ropes") + at(78, 100, DISC) + text(150, 140, "Sails") + at(138, 140, DISC),
    "crosses alone": listed(CROSS, CROSS),
    "arrowheads": listed(*["0 8 m 4.5 0 l 9 8 l S"] * 2),
    "a triangle and a diamond": listed(TRIANGLE, f"0 0 1 rg {DIAMOND}"),
    "a lone triangle": listed(TRIANGLE, ""),
    "a root": listed(TICK + " 9 9 m 50 9 l S", ""),
    "a scribble in a box": listed(f"{BOX} 1 1 m 3 8 l 5 1 l 7 8 l S", ""),
    "a dash in a box": listed(f"{BOX} 2 4 5 1.5 re f", ""),
    "a tick painted over": listed(f"{TICK} 1 g -3 -3 15 15 re f", ""),
    "a tick outside its clip": listed(f"20 0 5 5 re W n {TICK}", ""),
    "the end of a proof": listed("", "") + at(120, 116, BOX),
}


@pytest.mark.parametrize("content", NO_SIGNS.values(), ids=NO_SIGNS)
def test_other_shapes_do_not(content):
    assert words(content) == "Ropes Sails"


RING = circle(5, "S")


def test_a_cross_in_one_of_some_circles_is_kept():
    assert words(listed(RING, f"{RING} 1 0 m 8 7 l 1 7 m 8 0 l S", RING)) == "○ Ropes ✗ Sails ○ Oars"


def test_a_grid_of_radio_buttons_keeps_the_chosen_ones():
    page = text(190, 84, "Poor") + text(250, 84, "Fair") + text(310, 84, "Good")
    for y, label, chosen in ((104, "Speed", 0), (124, "Price", 2), (144, "Service", 1)):
        page += text(72, y, label) + "".join(at(195 + 60 * n, y, RING) for n in range(3))
        page += at(195 + 60 * chosen, y, DISC)
    assert "| Speed | ◉ | | | | Price | | | ◉ | | Service | | ◉ | |" in words(page, "markdown")


def test_a_field_or_a_typed_x_ticks_a_typed_box():
    boxes = "".join(f"BT /D 10 Tf 73 {y} Td (o) Tj ET " for y in (692, 676, 660))
    page = listed("", "", "") + boxes + text(73.5, 116, "X", 9)
    options = {
        "fonts": "/D << /Subtype /Type1 /BaseFont /ZapfDingbats >>",
        "page_entries": "/Annots [<< /Subtype /Widget /FT /Btn /V /Yes /Rect [72 691 82 701] >>]",
    }
    assert words(page, **options) == "☑ Ropes ☒ Sails ❏ Oars"
    assert words(page, "markdown", **options) == "- [x] Ropes - [x] Sails - [ ] Oars"


def test_shaded_balls_are_bullets():
    shading = "/Shading << /Ball << /ShadingType 3 /ColorSpace /DeviceGray /Coords [2 3 0 2 3 3] >> >>"
    assert words(listed(*["0 1 5 5 re W n /Ball sh"] * 2), resources=shading) == "● Ropes ● Sails"


def test_copies_of_an_image_are_bullets_even_if_their_ink_reaches_its_edge():
    mask = np.fromfunction(lambda y, x: 255 * (np.hypot(x - 5, y - 14) < 5), (24, 24)).astype(np.uint8)
    image = "/Subtype /Image /Width 24 /Height 24 /BitsPerComponent 8"
    objects = {4: deflated(bytes(24 * 24 * 3), f"{image} /SMask 5 0 R"), 5: deflated(mask.tobytes(), image)}
    page = listed(*["9 0 0 9 0 0 cm /Dot Do"] * 2)
    assert words(page, resources="/XObject << /Dot 4 0 R >>", objects=objects) == "● Ropes ● Sails"


def test_a_triangle_before_a_figure_is_no_bullet():
    assert words("".join(text(90, y, "5%") + at(78, y, TRIANGLE) for y in (100, 116))) == "5% 5%"


def test_a_triangle_before_a_quotation_or_a_path_is_a_bullet():
    page = "".join(text(90, y, label) + at(78, y, TRIANGLE) for y, label in ((100, "/usr"), (116, '"Teal"')))
    assert words(page) == '● /usr ● "Teal"'


def annotated(annotation, content=None, mode="layout", **objects):
    numbered = {int(name[1:]): body for name, body in objects.items()}
    entries = f"/Annots [<< {annotation} /Rect [72 691 84 703] >>]"
    return words(content or text(90, 100, "Ropes"), mode, page_entries=entries, objects=numbered)


def stamp_of(is_inked):
    """A stamp whose image is all black, with a mask that has the shape."""
    mask = np.fromfunction(lambda y, x: 255 * is_inked(x, y), (24, 24)).astype(np.uint8)
    image = "/Subtype /Image /Width 24 /Height 24 /BitsPerComponent 8"
    return {
        "o4": form("612 0 0 792 0 0 cm /Im Do", "/Resources << /XObject << /Im 5 0 R >> >>"),
        "o5": deflated(bytes(24 * 24 * 3), f"{image} /SMask 6 0 R"),
        "o6": deflated(mask.tobytes(), image),
    }


STAMP = "/Subtype /Stamp /AP << /N 4 0 R >>"
TICK_STAMP = stamp_of(lambda x, y: (abs(y - 19 + abs(x - 8)) < 2) & (x > 2) & (x < 22))


def test_a_stamped_or_penned_tick_is_one_and_another_stamp_is_not():
    assert annotated(STAMP, **TICK_STAMP) == "✓ Ropes"
    assert annotated("/Subtype /Ink /InkList [[72 696 75 692 82 702]]") == "✓ Ropes"
    assert annotated(STAMP, **stamp_of(lambda x, y: np.hypot(x - 12, y - 12) < 9)) == "Ropes"


def test_a_tick_on_a_typed_box_ticks_it_in_all_but_raw():
    source = document(
        [
            listed("", "")
            + "".join(f"BT /D 10 Tf 73 {y} Td (o) Tj ET " for y in (692, 676))
            + at(73, 100, TICK)
        ],
        fonts="/D << /Subtype /Type1 /BaseFont /ZapfDingbats >>",
    )
    assert pdflayout.extract_text(source).split() == ["☑", "Ropes", "❏", "Sails"]
    assert pdflayout.extract_text(source, "raw").split() == ["Ropes", "Sails", "❏", "❏"]
    assert pdflayout.open(source).pages[0].text(mode="raw").split() == ["Ropes", "Sails", "❏", "❏"]
    assert pdflayout.extract_text(source, "markdown").split("\n")[0] == "- [x] Ropes"


@pytest.mark.parametrize(
    ("name", "typed", "signs"), [("Wingdings#202", "\\227R\\243", "•☑□"), ("Wingdings3", "}ug", "▸▶→")]
)
def test_wingdings_2_and_3(name, typed, signs):
    assert letters(shown(f"({typed})", f"/Subtype /TrueType /BaseFont /{name}")) == signs


def test_words_letter_o_is_a_bullet_only_in_its_own_font_before_a_tab():
    def line(font, x, rest="Ropes", rest_font="Sans"):
        return text(72, 100, "o", font=font) + text(x, 100, rest, font=rest_font)

    assert (words(line("Mono", 90)), words(line("Mono", 90), "raw")) == ("◦ Ropes", "o Ropes")
    others = line("Sans", 90), line("Mono", 81), line("Mono", 90, rest_font="Mono"), line("Mono", 90, "= 3")
    assert [words(each)[0] for each in others] == ["o"] * 4


@pytest.mark.parametrize(("ground", "bullet"), [("0 0 0.4 rg 0 0 612 792 re f", "• "), ("", "")])
def test_white_bullets_count_only_on_a_dark_ground(ground, bullet):
    page = f"{ground} 0.6 g\n" + listed(f"1 g {DISC}", f"1 g {DISC}")
    assert words(page) == f"{bullet}Ropes {bullet}Sails"


@pytest.mark.parametrize(
    ("label", "bullet"), [("Make fast at both ends of the lock", "• "), ("Lockford", "")]
)
def test_a_lone_dot_is_a_bullet_only_before_a_long_line(label, bullet):
    assert words(text(90, 100, label) + at(72, 100, DISC)) == bullet + label


def test_bullets_may_stand_half_an_inch_from_their_text():
    assert words(listed(*[f"1 0 0 1 -20 0 cm {DISC}"] * 2)) == "• Ropes • Sails"


def test_a_list_with_bullets_in_a_colour_of_its_own_is_no_legend():
    page = listed(*[f"0 0 1 rg {DISC}"] * 2) + at(0, 892, listed(DISC, DISC, DISC))
    assert words(page) == "• Ropes • Sails • Ropes • Sails • Oars"


def test_a_dot_drawn_on_a_typed_circle_chooses_it():
    circles = "".join(f"BT /D 10 Tf 72 {y} Td (m) Tj ET " for y in (692, 676, 660))
    page = listed("", DISC, f"1 g {DISC}") + circles
    fonts = "/D << /Subtype /Type1 /BaseFont /ZapfDingbats >>"
    assert words(page, fonts=fonts) == "❍ Ropes ◉ Sails ❍ Oars"


def test_triangles_that_point_up_and_down_keep_their_directions():
    up, down = "0 0 m 7 0 l 3.5 6 l f", "0 6 m 7 6 l 3.5 0 l h f"
    assert words(listed(up, down, up)) == "▲ Ropes ▼ Sails ▲ Oars"
