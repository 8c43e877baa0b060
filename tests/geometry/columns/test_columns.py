"""Columns of text are solid blocks, and what crosses or surrounds them stays in its place."""

import textwrap

import pytest

from pdflayout.geometry import find_layout
from pdflayout.geometry.model import Columns, Lines, leaves
from pdflayout.structure.blocks import find_blocks
from pdflayout.structure.furniture import body_of
from pdflayout.structure.outline import Outline
from pdflayout.structure.roles import with_roles
from sketch import OTHER_PROSE, PROSE, Sketch, find, is_solid, starts, text_width


def passages(page):
    body = body_of(find_layout(page.content()), page.content(), [], find_layout)
    blocks = find_blocks(1, with_roles(1, body, Outline({1: body})), body)
    return [" ".join(block.lines) for block in blocks if block.lines]


def reading_order(page):
    regions = leaves(find_layout(page.content()).sheets[0].regions)
    return [" ".join(phrase.text for phrase in row.phrases) for region in regions for row in region.rows]


@pytest.mark.parametrize("leading", [12, 13.1, 14.5])
def test_each_column_is_solid_whatever_its_neighbour_does(leading):
    page = Sketch()
    left, right = page.column(50, 100, PROSE), page.column(310, 100, OTHER_PROSE, leading=leading)
    lines = page.lines()
    assert is_solid(lines, left) and is_solid(lines, right)
    assert find(lines, left[0])[0] == find(lines, right[0])[0]
    assert page.grids() == []


def test_three_narrow_justified_columns_have_single_spaces():
    page = Sketch()
    texts = (PROSE, OTHER_PROSE, PROSE.replace("e", "a"))
    columns = [page.column(50 + 142 * n, 100, text, 25, justify=130) for n, text in enumerate(texts)]
    assert reading_order(page) == [line for column in columns for line in column]
    assert is_solid(page.lines(), columns[1])


def test_a_title_a_running_head_and_a_footer_stay_outside_the_columns():
    page = Sketch().text(50, 40, "Canal Notes").text(530, 40, "17", align=1)
    left, right = page.column(50, 80, PROSE), page.column(310, 80, OTHER_PROSE)
    page.text(290, 240, "A caption that runs across both of the columns on this page", align=0.5)
    lower = page.column(50, 270, PROSE.upper(), 36, justify=230), page.column(310, 270, OTHER_PROSE.title())
    order = reading_order(page)
    assert order[0] == "Canal Notes 17"
    assert order[1 : 1 + len(left + right)] == left + right
    assert order[2 + len(left + right) :] == lower[0] + lower[1]


def test_paragraph_gaps_that_coincide_do_not_cut_the_columns():
    page = Sketch()
    left = page.column(50, 100, PROSE[:230]) + page.column(50, 190, PROSE[230:].capitalize())
    right = page.column(310, 100, OTHER_PROSE[:230]) + page.column(310, 190, OTHER_PROSE[230:].capitalize())
    assert reading_order(page) == left + right


def test_paragraph_gaps_and_indents_show():
    page = Sketch()
    first = page.column(50, 100, PROSE)
    page.text(65, 106 + 12 * len(first), "Dredging starts in the autumn, when")
    lines = page.lines()
    assert lines == [*first, "", "   Dredging starts in the autumn, when"]


def test_double_spaced_text_has_no_blank_lines():
    page = Sketch()
    expected = page.column(50, 100, PROSE, leading=23)
    assert page.lines() == expected


def test_a_column_resumes_level_with_its_neighbour_after_a_figure():
    page = Sketch()
    right = page.column(310, 100, OTHER_PROSE + " " + PROSE)
    page.column(50, 100, PROSE[:130])
    below = page.column(50, 100 + 12 * 12, OTHER_PROSE[:200].swapcase(), 36)
    lines = page.lines()
    assert find(lines, below[0])[0] == find(lines, right[12])[0]


def test_an_overfull_line_does_not_close_the_gutter():
    page = Sketch()
    left = page.column(50, 100, PROSE, justify=230)
    page.text(50, 100 + 12 * len(left), "and this line is too long to fit into its column today ok")
    right = page.column(292, 103, OTHER_PROSE + " " + PROSE, justify=230)
    assert reading_order(page)[-len(right) :] == right


def test_list_markers_stay_with_their_items_and_later_lines_hang():
    page = Sketch()
    page.column(50, 100, PROSE)
    for number, marker in enumerate(["a)", "b)", "c)"]):
        page.text(300, 100 + 40 * number, marker)
        page.column(318, 100 + 40 * number, OTHER_PROSE[120 * number :][:110].strip(), 44)
    lines = page.lines()
    row, start, _ = find(lines, "Dredging")
    assert "a) Dredging" in lines[row]
    assert lines[row + 1][start - 1] == " " != lines[row + 1][start]
    assert page.grids() == []


def test_a_table_inside_a_column_leaves_the_other_column_alone():
    page = Sketch()
    right = page.column(310, 100, OTHER_PROSE + " " + PROSE)
    page.column(50, 100, PROSE[:190])
    rows = [
        ["Lock", "Rise", "Toll"],
        ["Alder", "2.4", "12"],
        ["Bramble", "13.1", "9"],
        ["Cinder", "0.9", "30"],
    ]
    page.table([50, 180, 240], 175, rows, [0, 1, 1], leading=15)
    assert is_solid(page.lines(), right)
    assert page.grids() == [rows]


def test_address_blocks_with_their_own_leading_are_solid():
    sender, buyer = (
        ["Quay Stores", "1 Quay", "Sampleton", "SA1 2BC", "England"],
        ["Ferry Co", "North Slip", "Otherton", "OT9 8XY"],
    )
    page = Sketch().table([50], 100, [[line] for line in sender], leading=11)
    page.table([300], 104, [[line] for line in buyer], leading=15)
    assert is_solid(page.lines(), sender) and is_solid(page.lines(), buyer)


def test_terms_beside_their_definitions_are_not_columns():
    page = Sketch()
    for number, term in enumerate(["Pound", "Paddle", "Windlass"]):
        page.text(50, 100 + 42 * number, term)
        page.column(130, 100 + 42 * number, PROSE[130 * number :][:130].strip().capitalize())
    assert not any(isinstance(region, Columns) for region in find_layout(page.content()).sheets[0].regions)
    [grid] = page.grids()
    assert [row[0] for row in grid] == ["Pound", "Paddle", "Windlass"]


def test_width_stacks_the_columns_that_do_not_fit_and_cuts_nothing():
    page = Sketch()
    left, right = page.column(50, 100, PROSE), page.column(310, 100, OTHER_PROSE)
    assert page.lines(width=80) == page.lines(width=10) == [*left, "", *right]
    assert page.lines(width=120) == page.lines()


def test_a_margin_stamp_and_watermarks_are_set_apart_whole():
    page = Sketch()
    body = page.column(50, 100, PROSE)
    page.text(20, 300, "Received on the first of March", angle=270)
    page.text(60, 220, "DRAFT", size=60, angle=320).text(60, 170, "COPY", size=60)
    lines = page.lines()
    assert lines[: len(body)] == body
    assert sorted(filter(None, lines[len(body) :])) == ["COPY", "DRAFT", "Received on the first of March"]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_sideways_page_is_turned_upright(angle):
    dx, dy = {90: (-12, 0), 180: (0, -12), 270: (12, 0)}[angle]
    page = (
        Sketch()
        .text(300, 400, "the first line", angle=angle)
        .text(300 + dx, 400 + dy, "the second", angle=angle)
    )
    assert page.lines() == ["the first line", "the second"]
    [region] = find_layout(page.content()).sheets[0].regions
    assert isinstance(region, Lines)


def test_tiny_print_and_a_wide_table_do_not_stretch_the_rest():
    page = Sketch().table([50, 150], 60, [["Ferry", "Berth"], ["Puffin", "North"], ["Curlew", "South"]])
    body = page.column(50, 120, PROSE)
    page.table(
        range(50, 550, 20),
        300,
        [[f"{row}{n:03}.5" for n in range(25)] for row in (1, 2, 3)],
        size=4,
        leading=5,
    )
    page.text(50, 400, OTHER_PROSE, size=1.5)
    lines = page.lines()
    assert is_solid(lines, body) and starts(lines, body[0], "Ferry") == {0}
    assert len(lines[0]) < 30


def test_centred_lines_share_their_centre():
    page = (
        Sketch()
        .text(165, 50, "Locks", size=18, align=0.5)
        .text(165, 70, "A guide for new keepers", align=0.5)
    )
    page.column(50, 100, PROSE, justify=230)
    centres = [sum(find(page.lines(), text)[1:]) / 2 for text in ("Locks", "A guide for new keepers")]
    assert abs(centres[0] - centres[1]) <= 0.5


def test_a_sentence_follows_a_gutter_that_bends_around_a_figure():
    page = Sketch()
    page.column(50, 100, PROSE, justify=230)
    page.column(300, 100, "gates are shut. " + OTHER_PROSE, justify=230)
    page.column(
        50, 270, "Evening work is lighter, since few boats travel after dusk and the upper", 24, justify=120
    )
    page.column(200, 282, "Figure 1. " + OTHER_PROSE[:200], 80, size=8, leading=10)
    assert "few boats travel after dusk and the upper gates are shut." in " ".join(passages(page))


def test_wide_spaces_that_line_up_by_chance_are_no_gutter():
    page = Sketch()
    above = page.column(50, 100, PROSE[:190], justify=230)[:-1]
    page.words = [word for word in page.words if word[0][2] < 100 + 12 * len(above)]
    halves = [
        ("wide spaces may line up", "when a line is very loose"),
        ("and then the next line is", "loose at the same place"),
    ]
    y = 100 + 12 * len(above)
    page.table(
        [50, 280], y, [*halves, ("and a third time as well", "before the text goes on")], [0, 1], leading=12
    )
    page.column(50, y + 36, OTHER_PROSE.lower(), justify=230)
    assert " ".join(halves[0]) in reading_order(page)


def test_text_that_wraps_around_a_figure_keeps_clear_of_its_caption():
    page = Sketch()
    page.column(50, 100, PROSE[:197], 100)
    narrow = page.column(50, 124, OTHER_PROSE.lower()[:260], 40)
    page.column(300, 153, "Figure 2. A dredger at work below the bottom lock", 30, size=8, leading=9.5)
    assert is_solid(page.lines(), narrow)
    rows = reading_order(page)
    assert rows[rows.index(narrow[0]) :][: len(narrow)] == narrow


def test_a_title_that_nearly_fills_the_width_is_still_centred():
    page = Sketch().text(165, 50, "The Keeping of Locks", size=20, align=0.5)
    body = page.column(50, 100, PROSE, justify=230)
    _, start, end = find(page.lines(), "The Keeping of Locks")
    assert abs(start + end - max(map(len, body))) <= 3


def test_two_lists_side_by_side_are_read_one_after_the_other():
    left, right = (
        ["• Tolls up", "• Two new locks", "• Fewer leaks"],
        ["• Slow hiring", "• Costs rose", "• Late frost"],
    )
    page = Sketch().table([50, 300], 100, list(zip(left, right, strict=True)), size=20, leading=26)
    assert reading_order(page) == left + right


def test_equal_indents_are_equal_whatever_the_length_of_their_lines():
    page = Sketch()
    for number, length in enumerate((36, 41, 46)):
        page.text(86, 100 + 36 * number, f"{number} {PROSE[:length]}")
        page.column(50, 112 + 36 * number, OTHER_PROSE[:100], 52)
    assert len(starts(page.lines(), "0 The", "1 The", "2 The")) == 1


def test_a_column_that_runs_on_beside_a_caption_is_read_to_its_foot():
    page = Sketch()
    count = len(page.column(50, 100, PROSE + " " + OTHER_PROSE[:-1] + ", and the", justify=230))
    page.column(300, 100, "gates are shut. " + OTHER_PROSE, justify=230)
    foot = 100 + 12 * count
    page.column(50, foot, "keeper goes home for his supper as soon as all of the upper", 24, justify=120)
    page.column(200, foot, "Figure 1. " + OTHER_PROSE[:200], 80, size=8, leading=10)
    assert "and the keeper goes home for his supper as soon as all of the upper gates are shut." in " ".join(
        passages(page)
    )


def test_headings_in_the_margin_come_before_their_own_text():
    page = Sketch().text(50, 100, "Locks", size=14).text(50, 220, "Dredging", size=14)
    page.column(180, 100, PROSE, 70)
    page.column(180, 220, OTHER_PROSE, 70)
    assert passages(page) == ["Locks", PROSE, "Dredging", OTHER_PROSE]


def test_a_large_section_number_stays_with_its_title():
    page = Sketch().text(50, 220, "2", size=13).text(72, 220, "Dredging", size=13)
    page.column(72, 100, PROSE, 70)
    page.column(72, 240, OTHER_PROSE, 70)
    assert passages(page) == [PROSE, "2 Dredging", OTHER_PROSE]


@pytest.mark.parametrize("step", [1, 5])
def test_line_numbers_stay_out_of_the_sentences(step):
    page = Sketch()
    count = len(page.column(80, 100, PROSE + " " + OTHER_PROSE))
    numbers = [str(number) for number in range(step, count + 1, step)]
    for number in numbers:
        page.text(66, 88 + 12 * int(number), number, size=8, align=1)
    assert passages(page) == [PROSE + " " + OTHER_PROSE, " ".join(numbers)]


def test_a_pull_quote_stays_out_of_the_sentence_that_flows_around_it():
    page = Sketch()
    page.column(50, 100, PROSE[:197], 100)
    page.column(50, 124, "the wall. " + OTHER_PROSE[:175], 48)
    page.column(330, 132, "Silt is spread on the meadow", 16, size=16, leading=18)
    page.column(50, 172, OTHER_PROSE[176:], 100)
    assert passages(page) == [f"{PROSE[:197]} the wall. {OTHER_PROSE}", "Silt is spread on the meadow"]


def test_body_text_beside_a_bibliography_in_small_type_is_one_column():
    page = Sketch()
    left = page.column(50, 100, PROSE[:230]) + page.column(50, 190, PROSE[230:].capitalize())
    right = []
    for number in range(5):
        right += page.column(310, 100 + 45 * number, f"Entry {number}. {OTHER_PROSE[:220]}", 64, 7, leading=8)
    assert reading_order(page) == left + right


def test_the_last_cell_of_a_table_is_not_a_marker_of_the_next_column():
    page = Sketch().table([50, 160, 262], 100, [("Barley", "12", "371.8"), ("Oats", "7", "40.2")] * 2)
    page.column(50, 172, PROSE, justify=238)
    right = page.column(300, 100, OTHER_PROSE, leading=13)
    assert reading_order(page)[-len(right) :] == right


@pytest.mark.parametrize("leader", ["", " ." * 22])
def test_a_contents_list_keeps_its_page_numbers_beside_a_column_of_text(leader):
    titles = ["Locks", "Tolls", "Bridges", "Towpath", "Moorings", "Dredging", "Weirs", "Index"]
    rows = [(title + leader, str(3 * number + 2)) for number, title in enumerate(titles)]
    page = Sketch().table([50, 290], 100, rows, aligns=[0, 1], leading=12)
    right = page.column(310, 100, OTHER_PROSE)
    assert reading_order(page) == [" ".join(row) for row in rows] + right


def test_a_paragraph_goes_on_without_a_gap_under_the_caption_that_it_flows_around():
    page = Sketch()
    narrow = page.column(50, 100, PROSE, justify=230)
    last = 100 + 12 * (len(narrow) - 1)
    page.column(310, last - 35, "Figure 1. " + OTHER_PROSE[:200], 56, size=8, leading=10)
    wide = page.column(50, last + 12, OTHER_PROSE.lower(), 104, justify=480)
    lines = page.lines()
    assert find(lines, wide[0])[0] == find(lines, narrow[-1])[0] + 1


def test_the_ticks_of_a_chart_do_not_push_its_column_down():
    page = Sketch()
    left = page.column(50, 100, PROSE + " " + OTHER_PROSE)
    for number in range(11):
        page.text(330, 100 + 13 * number, str(100 - 10 * number), size=5, align=1)
    right = page.column(310, 256, OTHER_PROSE.upper(), 36)
    lines = page.lines()
    assert abs(find(lines, right[0])[0] - find(lines, left[13])[0]) <= 3


@pytest.mark.parametrize("marker", ["•", "7."])
def test_a_marker_across_a_narrow_gutter_stays_with_its_item(marker):
    page = Sketch()
    left = page.column(50, 100, PROSE)
    longest = max(left, key=text_width)
    row, start = left.index(longest), 50 + text_width(longest) + 9
    page.text(start, 100 + 12 * row, marker)
    right = page.column(start + 18, 100, OTHER_PROSE)
    right[row] = f"{marker} {right[row]}"
    assert reading_order(page) == left + right


@pytest.mark.parametrize(("pitch", "is_ruler"), [(10.9, True), (12, False)])
def test_numbers_down_the_margin_follow_the_text_unless_they_count_its_lines(pitch, is_ruler):
    page = Sketch()
    text = page.column(60, 100, f"{PROSE} {OTHER_PROSE}", 40)
    numbers = [str(90 + row) for row in range(len(text))]
    page.table([40], 100, [(number,) for number in numbers], aligns=[1], leading=pitch, size=7)
    rows = [" ".join(line.split()) for line in page.lines()]
    if is_ruler:
        assert rows[: len(text)] == text and " ".join(rows[len(text) :]).split() == numbers
    else:
        assert rows == [f"{number} {line}" for number, line in zip(numbers, text, strict=True)]


def test_an_index_is_read_in_columns_and_keeps_its_series_of_pages():
    page, sides = Sketch(), []
    for x, words in ((50, PROSE), (270, OTHER_PROSE)):
        rows = [(word + " ." * 14, str(10 + row)) for row, word in enumerate(words.split()[1:9])]
        page.table([x, x + 200], 100, rows, aligns=[0, 1], leading=12)
        series = [f"{first}, {first + 3}, {first + 7}, {first + 9}," for first in (110, 120, 130, 140)]
        for row, line in enumerate(series):
            page.text(x + 20, 196 + 12 * row, line, space=0.7)
        sides += [*map(" ".join, rows), *series]
    assert reading_order(page) == sides
    assert "110, 113, 117, 119," in "".join(page.lines())


VERBS = "open", "shut down", "look closely at", "paint", "grease", "take a picture of"
TASKS = [f"{verb} the {thing}" for thing in ("gates of the lock", "weir", "tail paddles") for verb in VERBS]


@pytest.mark.parametrize("long_command", ["run(p)", "run_all_of_it_a(p)", "run_all_of_them(p)"])
def test_labels_stay_beside_their_commands_in_two_lists_side_by_side(long_command):
    first = [[task, long_command if n in (4, 15) else f"a{n}(p)"] for n, task in enumerate(TASKS * 2)]
    first[21][1] = first[22][1] = long_command + "_at_once"
    second = [[task.replace("the", "one"), f"b{n}(p)"] for n, task in enumerate(TASKS)]
    page = Sketch().table([20, 200], 50, first, leading=12).table([282, 470], 50, second[:9], leading=12)
    page.text(282, 165, "Other tasks", 13).table([282, 470], 184, second[9:], leading=12)
    lines = [" ".join(line.split()) for line in page.lines()]
    assert [pair for pair in first + second if not any(" ".join(pair) in line for line in lines)] == []


@pytest.mark.parametrize(("characters", "phrases"), [(1, 1), (1.4, 2)])
def test_fixed_pitch_text_that_nearly_reaches_the_next_column_is_parted_from_it(characters, phrases):
    page = Sketch().table([50], 50, [["list(i)"]] * 2 + [["list(all, i, j)"]], font="Mono")
    page.table([50 + 6 * (15 + characters)], 50, [["shows them"]] * 3)
    rows = [row for leaf in leaves(find_layout(page.content()).sheets[0].regions) for row in leaf.rows]
    assert len(rows[-1].phrases) == phrases


def test_a_paragraph_is_a_column_beside_as_many_short_lines_on_its_baselines():
    page = Sketch()
    prose = page.column(50, 100, PROSE)
    notes = page.column(310, 100, OTHER_PROSE, 14)[: len(prose)]
    page.words = page.words[: len(" ".join(prose + notes).split())]
    assert reading_order(page) == prose + notes


def test_the_second_line_of_a_paragraph_at_the_foot_of_the_left_column_stays_in_it():
    page = Sketch()
    count = len(page.column(72, 100, PROSE, justify=220, leading=13))
    page.text(84, 100 + 13 * count, "A new paragraph starts here and it runs on to")
    page.text(72, 113 + 13 * count, "its second line, which is the last at the left.")
    right = [
        *textwrap.wrap(f"{OTHER_PROSE} {PROSE}", 48)[:count],
        "and so the crews wait for the water until",
    ]
    page.table([320], 100, [[line] for line in right])
    assert [type(region).__name__ for region in find_layout(page.content()).sheets[0].regions] == ["Columns"]


def test_the_ranks_of_a_small_table_beside_prose_are_no_line_numbers():
    rows = [["Rank", "Lock"], *([str(rank), f"Lock {chr(64 + rank)}"] for rank in range(1, 23))]
    page = Sketch().table([84, 100], 100, rows, [1, 0], leading=11, size=9)
    page.column(320, 100, f"{PROSE} {OTHER_PROSE} " * 2, justify=220)
    assert any(line.split()[:3] == ["22", "Lock", "V"] for line in page.lines())
