"""The features of the decisions about tables tell apart the pages that they are meant to."""

import pytest

from pdflayout.geometry.lines.rows import find_rows
from pdflayout.geometry.sheets import text_parts
from pdflayout.geometry.tables import TableFinder
from pdflayout.geometry.tables.cells import finish_table
from pdflayout.geometry.tables.draft import draft_table
from pdflayout.geometry.tables.extents import likely_extents
from pdflayout.geometry.tables.header import header_features
from pdflayout.geometry.tables.judging import table_features
from pdflayout.geometry.tables.neighbours import TableSurroundings
from pdflayout.geometry.tables.seams import seam_features
from pdflayout.geometry.tables.stretches import stretches
from sketch import PROSE, Sketch, text_width

TOLLS = [["Boat", "Trips", "Toll"], ["Heron", "12", "5.20"], ["Otter", "7", "13.00"], ["Vole", "31", "2.75"]]
STOPS = [("Lock", 10), ("Weir", 22), ("Mill", 31), ("Wharf", 45), ("Basin", 58)]


def tolls(rows=TOLLS, y=50):
    return Sketch().table([50, 180, 250], y, rows, [0, 1, 1])


def ruled(page):
    return page.grid([45, 120, 190, 255], [40, 53, 66, 79, 92])


def read(page, keep=lambda phrase: True):
    (part,) = text_parts(page.content())
    return find_rows(filter(keep, part.phrases)), part, TableFinder(part.phrases, part.graphics).frames


def last_seam(page):
    rows, part, frames = read(page)
    return seam_features(rows, part.graphics, frames)[-1]


def as_one_extent(page, keep=lambda phrase: True):
    rows, part, frames = read(page, keep)
    draft = draft_table(rows, part.graphics)
    table = finish_table(draft)
    features = table_features(draft, table, part.graphics)
    return features | TableSurroundings(part.phrases, frames, part.graphics).features(draft, table.box)


@pytest.mark.parametrize(
    ("feature", "last_row"),
    [
        ("lower_is_total", ["Total", "50", "20.95"]),
        ("lower_is_note", ["Source: the toll book", "", ""]),
        ("lower_is_caption", ["Table 2. Fines", "", ""]),
        ("row_to_columns_above_bridges", [PROSE[:44], "", ""]),
        ("words_at_figures_above", ["Barge", "Days", "Fine"]),
        ("row_to_columns_above_skips_labels", ["", "4", "1.10"]),
    ],
)
def test_a_seam_tells_an_odd_row_from_one_more_record(feature, last_row):
    assert last_seam(tolls([*TOLLS, last_row]))[feature]
    assert not last_seam(tolls([*TOLLS, ["Barge", "4", "1.10"]]))[feature]


def test_a_seam_sees_what_is_drawn_in_it():
    assert last_seam(ruled(tolls()))["grid_going_on"] and last_seam(ruled(tolls()))["ruled"] == 1
    assert last_seam(ruled(tolls()).text(50, 105, "A note"))["grid_ending"]
    assert not last_seam(tolls()).get("ruled")


@pytest.mark.parametrize(
    ("feature", "rows"),
    [
        ("names_repeated", TOLLS + TOLLS[:1] + [["Barge", "4", "1.10"]]),
        ("labels_repeated", TOLLS + TOLLS[1:]),
        ("words_among_figures", [*TOLLS, ["Barge", "Days", "Fine"]]),
        ("labels_count", [[str(number), *row[1:]] for number, row in enumerate(TOLLS, 41)]),
        ("ends_in_pages", [[*row[:2], "12, 30"] for row in TOLLS]),
        ("lone_letters", [*TOLLS[:3], ["V", "", ""], TOLLS[3]]),
        ("ends_in_total", [*TOLLS, ["Total", "50", "20.95"]]),
        ("first_row_figures", TOLLS[1:]),
        ("last_lines_alone", [*TOLLS, ["Paid in coin", "", ""]]),
        (
            "markers",
            [[mark, *row[1:]] for mark, row in zip(["(a)", "(b)", "(c)", "(d)"], TOLLS, strict=True)],
        ),
    ],
)
def test_an_extent_tells_what_is_odd_in_it(feature, rows):
    assert as_one_extent(tolls(rows))[feature]
    assert not as_one_extent(tolls())[feature]


def test_an_extent_tells_how_it_differs_from_its_grid():
    page = ruled(tolls()).text(50, 105, "A note")
    whole = as_one_extent(page, lambda phrase: phrase.baseline < 100)
    assert whole["grid_is_whole"] and not whole["grid_rows_under"]
    assert as_one_extent(page)["grid_rows_under"] == 1 and not as_one_extent(page)["grid_is_whole"]
    assert as_one_extent(page, lambda phrase: 55 < phrase.baseline < 100)["grid_phrases_over"] == 3


def test_an_extent_tells_what_it_leaves_out_at_its_sides():
    without_labels = as_one_extent(tolls(), lambda phrase: phrase.x0 > 100)
    assert without_labels["left_level"] == 1 and "right_level" not in without_labels
    assert "left_level" not in as_one_extent(tolls())


@pytest.mark.parametrize(("left", "covers_labels"), [(45, 1), (120, -1)], ids=["title", "spanning header"])
def test_a_seam_sees_whether_the_box_of_a_lone_line_reaches_over_the_labels(left, covers_labels):
    page = tolls(y=63).text(170, 50, "Summer").grid([45, 120, 190, 255], [53, 66, 79, 92, 105])
    rows, part, frames = read(page.grid([left, 255], [40, 53]))
    assert seam_features(rows, part.graphics, frames)[0]["upper_box_ruled_over_labels"] == covers_labels


def test_an_extent_tells_that_its_columns_go_on_under_it():
    assert as_one_extent(tolls(), lambda phrase: phrase.baseline < 80)["cells_below"] == 1
    assert as_one_extent(tolls())["cells_below"] == 0


@pytest.mark.parametrize(("width", "expected"), [(60, 1), (90, 0)], ids=["apart", "touching"])
def test_an_extent_tells_boxes_that_stand_apart_from_shaded_cells(width, expected):
    page = Sketch().table([50, 140, 230], 50, [["Open", "Fill", "Drain"], ["gates", "lock", "pound"]])
    page.fills += [(x, 38, x + width, 70) for x in (45, 135, 225)]
    assert as_one_extent(page)["boxes_apart"] == expected


@pytest.mark.parametrize(
    ("text", "expected"), [("$000", 1), ("£m", 1), ("[kg]", 1), ("(12)", 0), ("Fine", 0)]
)
def test_a_header_tells_a_line_of_units(text, expected):
    rows, part, _ = read(tolls([TOLLS[0], ["", text, text], *TOLLS[1:]]))
    assert header_features(draft_table(rows, part.graphics))[2]["last_units"] == expected


def test_a_header_counts_the_records_that_it_would_take_in():
    rows, part, _ = read(tolls())
    lengths = header_features(draft_table(rows, part.graphics))
    assert [length["records_above"] for length in lengths] == [0, 0, 1, 2]


def test_a_grid_is_proposed_with_and_without_the_title_in_its_first_cell():
    rows, part, frames = read(
        tolls(y=63)
        .text(50, 50, "Tolls")
        .grid([45, 255], [40, 53])
        .grid([45, 120, 190, 255], [53, 66, 79, 92, 105])
    )
    proposed = {(extent.start, extent.stop) for extent in likely_extents(rows, part.graphics, frames)}
    assert {(0, 5), (1, 5)} <= proposed


@pytest.mark.parametrize("rows_under_grid", [0, 4])
def test_the_extents_at_a_frame_are_the_same_if_distant_seams_are_skipped(rows_under_grid):
    page = ruled(tolls([*TOLLS, *[["Barge", "4", "1.10"]] * rows_under_grid]))
    page.column(50, 180, PROSE, 60)
    rows, part, frames = read(page)
    near, every = (
        [e for e in likely_extents(rows, part.graphics, frames, in_frames=in_frames) if e.start < len(TOLLS)]
        for in_frames in (True, False)
    )
    assert near == every and any(extent.stop == len(TOLLS) + rows_under_grid for extent in near)


def test_figures_at_the_right_of_the_rules_are_in_the_table():
    rows = [[*row, change] for row, change in zip(TOLLS, ["Change", "7.2", "(1.3)", "4.0"], strict=True)]
    page = Sketch().table([50, 180, 250, 320], 50, rows, [0, 1, 1, 1])
    page.rules += [(130, y, 255, y) for y in (40, 53, 79, 92)]
    assert page.grids() == [rows]


def test_paragraphs_and_numbered_headings_are_not_searched_for_tables():
    page = Sketch().table([50, 80], 50, [["2.1", "Locks"]]).table([50, 80], 90, [["2.2", "Weirs"]])
    page.column(50, 110, PROSE * 2, 60)
    rows, _, frames = read(page)
    assert list(stretches(rows, frames)) == []
    rows, _, frames = read(page.table([50, 180, 250], 340, TOLLS))
    (stretch,) = stretches(rows, frames)
    assert len(TOLLS) < len(rows[stretch]) <= len(TOLLS) + 3


def test_labels_beside_a_grid_stay_in_their_rows():
    page = tolls().grid([130, 190, 255], [40, 53, 66, 79, 92])
    assert page.grids() == [TOLLS]


def test_an_arrow_in_a_column_of_times_is_no_rule_between_columns():
    rows = [[stop, *(f"{hour:02}{minute}" for hour in (7, 8, 9))] for stop, minute in STOPS]
    rows[2][2] = ""
    page = Sketch().table([50, 120, 148, 176], 50, rows)
    page.rules.append((159, 67, 159, 79))
    assert page.grids() == [rows]


def test_an_underline_beside_a_staggered_label_is_no_rule():
    link = "tolls.example.org/licences"
    page = Sketch().table([50, 125], 52, [["Service", "Where to ask"]])
    page.table([125], 68, [["Write to the office at"], [link], ["or call at the lock house"]], leading=12)
    page.text(50, 85, "Licences").table([50, 125], 118, [["Moorings", "Ask the keeper"]])
    page.rules.append((125, 83, 125 + text_width(link, 10, "Sans"), 83))
    rows, part, _ = read(page)
    assert not any(draft_table(rows, part.graphics).ruled)


def test_a_stretch_starts_with_its_grid_although_the_first_label_is_centred_far_below():
    page = Sketch().grid([45, 140, 400], [38, 250, 290])
    lines = page.column(145, 52, PROSE, characters=30)
    page.text(50, 52 + 12 * 8, "Locking").table([50, 145], 272, [["Dredging", "In the autumn"]])
    rows, _, frames = read(page)
    assert list(stretches(rows, frames)) == [slice(0, len(lines) + 1)]
