"""Short texts that stand side by side, and rows that only look like them."""

import pdflayout
from minipdf import text
from sample_pages import MARKET, TIDE, column, flow, lines, pdf

SELLER = ["Lock Office", "Mill Lane", "Sampleton"]
BUYER = ["Ada Marsh", "North Slipway", "Upper Creek"]


def between_prose(content):
    return column(72, 100, TIDE, width=440) + content + column(72, 260, MARKET, width=440)


def words(page):
    return " ".join(" ".join(flow(page)).split())


def test_texts_that_are_drawn_one_after_the_other_are_read_so():
    page = between_prose(lines(72, 160, SELLER[:2]) + lines(320, 160, BUYER[:2]))
    assert " ".join(SELLER[:2] + BUYER[:2]) in words(page)


def test_lines_that_are_drawn_across_stay_rows():
    rows = [
        text(72, 160 + 12 * n, SELLER[n], font="Serif") + text(320, 160 + 12 * n, BUYER[n], font="Serif")
        for n in range(2)
    ]
    assert "Lock Office Ada Marsh Mill Lane North Slipway" in words(between_prose("".join(rows)))


def test_labels_stay_with_their_values_in_any_order_of_drawing():
    page = between_prose(lines(72, 160, ["Keeper:", "Berth:"]) + lines(200, 160, BUYER[:2]))
    assert "Keeper: Ada Marsh Berth: North Slipway" in words(page)


def test_two_lists_keep_their_headings_and_neither_nests_in_the_other():
    page = text(72, 160, "Stores", 13, "SansBold") + text(180, 160, "Gear", 13, "SansBold")
    for y, left, right in ((180, "Oats", "Nets"), (194, "Barley", "Oars")):
        page += text(72, y, f"- {left}", font="Serif") + text(180, y, f"- {right}", font="Serif")
    markdown = pdflayout.extract_text(pdf(between_prose(page)), "markdown")
    assert "# Stores\n\n- Oats\n- Barley\n\n# Gear\n\n- Nets\n- Oars\n" in markdown


def test_two_captions_in_one_row_are_two_blocks():
    page = text(72, 200, "Figure 1: The weir", font="Serif") + text(
        320, 200, "Figure 2: The lock", font="Serif"
    )
    assert flow(between_prose(page))[1:3] == ["Figure 1: The weir", "Figure 2: The lock"]


def test_a_title_is_parted_from_the_small_print_beside_it():
    page = text(72, 80, "Statement of Tolls", 18, "SansBold") + text(440, 80, "Printed on Monday", 8)
    written = pdflayout.extract_text(pdf(page + column(72, 120, TIDE, MARKET, width=440)), "markdown")
    assert written.startswith("# Statement of Tolls\n\nPrinted on Monday\n")


def test_a_tag_at_the_end_of_each_line_stays_on_it_although_it_is_drawn_first():
    names = ["The depth of the lock", "The width of the gates", "The height of the sill"]
    tags = ["[Lock record]", "[Constant]", "[Constant]"]
    rows = (
        text(512, 160 + 30 * at, tag, align=1) + text(72, 160 + 30 * at, name)
        for at, (name, tag) in enumerate(zip(names, tags, strict=True))
    )
    assert f"{names[0]} {tags[0]} {names[1]} {tags[1]}" in words(between_prose("".join(rows)))


def test_small_labels_stay_beside_their_larger_values():
    fields = [("Name of the boat", "Grey Heron"), ("Home port", "Upper Creek"), ("Bound for", "Mill Lock")]
    rows = (
        text(72, 160 + 22 * at, label, 8) + text(220, 160 + 22 * at, value, 13)
        for at, (label, value) in enumerate(fields)
    )
    assert " ".join(" ".join(field) for field in fields) in words(between_prose("".join(rows)))


def test_a_label_that_wraps_stays_out_of_the_sentence_beside_it():
    value = [
        "The keeper opens the upper gates when the water in the",
        "chamber stands level with the water in the pound.",
    ]
    page = between_prose(lines(72, 160, ["Upper gate", "procedure:"]) + lines(180, 160, value))
    assert "Upper gate procedure: " + " ".join(value) in words(page)
