"""The cells of a table are aligned exactly in the layout."""

import pytest

from sketch import GRAIN, Sketch, ends, find, starts, text_width


def test_left_right_and_centred_columns_are_exact():
    rows = [["Tin whistle", "6", "ill"], ["WARDROBE", "1,407,333", "WWW mm"], ["Ink", "811", "centred text"]]
    lines = Sketch().table([50, 220, 300], 50, rows, [0, 1, 0.5]).lines()
    assert len(starts(lines, "Tin", "WARD", "Ink")) == len(ends(lines, "6", "333", "811")) == 1
    centres = [sum(find(lines, row[2])[1:]) / 2 for row in rows]
    assert max(centres) - min(centres) <= 0.5


def test_decimal_points_line_up():
    figures = [("1,203", ".5"), ("7", ".125"), ("48", ".75"), ("(310", ".2)")]
    page = Sketch()
    for number, (whole, rest) in enumerate(figures):
        page.text(50, 50 + 13 * number, "Item").text(200, 50 + 13 * number, whole, align=1)
        page.text(200, 50 + 13 * number, rest)
    assert len({line.index(".") for line in page.lines()}) == 1


def test_wide_characters_count_twice():
    rows = [["品名", "A10"], ["りんごジュース", "B27"], ["Green tea", "C38"]]
    assert len(starts(Sketch().table([50, 160], 50, rows).lines(), "A10", "B27", "C38")) == 1


def test_right_aligned_figures_stay_so_under_a_header_that_is_nearly_centred_on_them():
    figures = ["(9.6)", "(10.3)", "(7.9)", "(11.2)", "(5.5)", "(10.1)"]
    page = Sketch().table([50, 200], 113, list(zip("ABCDEF", figures, strict=True)), aligns=[0, 1])
    lines = page.text(50, 100, "Ward").text(188.4, 100, "(%)", align=0.5).lines()
    assert len(ends(lines, *figures)) == 1


def _with_leaders(rows):
    """A page from rows of an x, texts and a figure. The indented ones get a leader."""
    page = Sketch()
    for number, (left, *texts, figure) in enumerate(rows):
        x, y = left, 100 + 14 * number
        for text in texts:
            page.text(x, y, text)
            x += text_width(text) + 12
        for dot in range(int(370 - x) // 8 if left > 50 else 0):
            page.text(370 - 8 * dot, y, ".")
        page.text(400, y, figure, align=1)
    return page


def test_labels_with_leaders_keep_their_indents():
    labels = [(50, "Locks"), (68, "Gates"), (95, "Paddles"), (95, "Beams"), (68, "Walls"), (50, "Tolls")]
    page = _with_leaders([(x, label, f"{70 - x // 3}.50") for x, label in [*labels, (50, "Weirs")]])
    lines = page.lines()
    assert [find(lines, label)[1] for _, label in labels] == [0, 4, 9, 9, 4, 0]  # at half an em a character
    assert [row[0] for row in page.grids()[0][:3]] == ["Locks", "Gates", "Paddles"]


@pytest.mark.parametrize("deepest", [68, 94], ids=["two levels", "three levels"])
def test_a_list_of_contents_is_no_table_and_no_wider_than_its_lines(deepest):
    deeper = [(deepest, "1.2" + ".1" * (deepest > 68), "Paddles and beams", "7")] * 3
    rows = [(50, "1", "Locks", "2"), (68, "1.1", "Gates", "3"), *deeper, (68, "1.3", "Walls", "11")]
    page = _with_leaders([*rows, (50, "2", "Tolls", "12")])
    lines = page.lines()
    assert page.grids() == []
    assert len(set(map(len, lines))) == 1 and len(lines[0]) < 100
    assert find(lines, "Locks")[1] < find(lines, "Gates")[1] <= find(lines, "Paddles")[1] < 25


def test_a_rule_of_tiny_dots_does_not_spread_the_columns():
    page = Sketch().table([50, 180, 250], 50, GRAIN, [0, 1, 1], leading=20)
    for y in (57, 77, 97):
        page.text(50, y, "." * 180, size=4)
    assert max(map(len, page.lines())) < 50


def test_a_spanning_header_overlaps_each_name_that_it_does_on_the_page():
    rows = [
        ["Boat", "Security", "Other"],
        ["Heron", "X", "Towed through the tunnel"],
        ["Teal", "X", "Moored"],
    ]
    page = Sketch().table([50, 150, 215], 113, [*rows, ["Coot", "X", "Sold"]])
    lines = page.text(184, 100, "Testing Scenarios", font="SansBold").lines()
    _, start, end = find(lines, "Testing Scenarios")
    assert start < find(lines, "Security")[2] and find(lines, "Other")[1] < end
