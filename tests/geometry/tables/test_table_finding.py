"""A table is found whole, and other things that line up are left alone."""

import textwrap

import numpy as np
import pytest

from pdflayout.geometry.lines.rows import find_rows
from pdflayout.geometry.rules import tidy_rules
from pdflayout.geometry.sheets import text_parts
from pdflayout.geometry.tables import extents, finding
from pdflayout.geometry.tables.draft import draft_table
from pdflayout.geometry.tables.halves import halves_of
from pdflayout.geometry.tables.judging import EXTENT
from sketch import GRAIN, OTHER_PROSE, PROSE, Sketch, ends, text_width


def test_a_caption_and_notes_inside_the_frame_are_not_cells():
    page = (
        Sketch().table([50, 180, 250], 66, GRAIN, [0, 1, 1]).grid([45, 120, 190, 255], [56, 69, 82, 95, 108])
    )
    page.grid([45, 255], [40, 124]).text(50, 52, "Table 4. Grain sold").text(50, 120, "Source: the toll book")
    assert page.grids() == [GRAIN]


def test_a_running_head_is_not_the_first_row():
    page = (
        Sketch()
        .text(50, 20, "4")
        .text(250, 20, "The Handbook", align=1)
        .table([50, 180, 250], 52, GRAIN, [0, 1, 1])
    )
    page.rules.append((50, 24, 250, 24))
    assert page.grids() == [GRAIN]


def test_totals_under_a_ruled_table_end_with_its_last_column():
    page = (
        Sketch().table([50, 300, 500], 50, GRAIN, [0, 1, 1]).grid([45, 200, 400, 505], [40, 53, 66, 79, 93])
    )
    page.table([420, 500], 115, [["Subtotal", "447.75"], ["Tax", "89.55"], ["Due", "537.30"]], [1, 1])
    assert len(ends(page.lines(), "35.50", "447.75", "89.55", "537.30")) == 1


@pytest.mark.parametrize(
    "rows",
    [
        [["1.", "Open the gates"], ["2.", "Wait for the water"], ["3.", "Close the gates"]],
        [["x", "= a + b", "(1)"], ["y", "= a − b", "(2)"], ["z", "= x y", "(3)"]],
        [["40", "", "Oats"], ["30", "Rye", ""], ["20", "", ""], ["10", "", "Barley"], ["0", "2024", "2025"]],
        [["Keeper", "Clerk"], ["Lock Office", "Toll Office"], ["lock@example.com", "toll@example.com"]],
        [["365", "Notes", "July"], ["", "Of", "Volume Two"], ["", "The Canal", "Number Six"]],
    ],
    ids=["list", "equations", "axis", "authors", "footer"],
)
def test_other_things_that_line_up_are_not_tables(rows):
    assert Sketch().table([50, 150, 250][: len(rows[0])], 50, rows).grids() == []


def test_the_labels_of_a_bar_chart_are_not_a_table():
    page = Sketch().table(
        [60, 110, 160], 60, [["", "", "41"], ["", "33", "12"], ["22", "17", ""], ["11", "", "9"]]
    )
    assert page.grids() != []
    page.fills += [(55, 75, 80, 110), (105, 62, 130, 110), (155, 48, 180, 110)]
    assert page.grids() == []


def test_a_framed_page_of_prose_is_not_a_table():
    page = Sketch().grid([40, 295, 550], [40, 70, 400]).text(50, 60, "Canal Notes").text(310, 60, "Spring")
    page.column(50, 90, PROSE * 2)
    page.column(310, 90, PROSE * 2)
    assert page.grids() == []


def test_a_header_just_outside_the_grid_belongs_to_the_table():
    page = Sketch().table([50, 180, 250], 50, GRAIN, [0, 1, 1]).grid([45, 120, 190, 255], [53, 66, 79, 92])
    assert page.grids() == [GRAIN]


def test_a_legend_is_not_a_table():
    page = Sketch().table([70, 170], 50, [["Barley", "Oats"], ["Rye", "Wheat"], ["Spelt", "Millet"]])
    assert page.grids() != []
    page.fills += [(x, y, x + 7, y + 7) for x in (60, 160) for y in (43, 56, 69)]
    assert page.grids() == []


def test_two_rows_with_figures_are_a_table_even_under_headers_that_miss_them():
    page = Sketch().table([50, 140, 240], 50, [["Name", "Quantity", "Price"]])
    page.table([50, 230, 300], 64, [["Widget", "12", "4.50"]], [0, 1, 1])
    assert page.grids() == [[["Name", "Quantity", "Price"], ["Widget", "12", "4.50"]]]


def test_tables_side_by_side_between_their_own_rules_stay_two():
    page = Sketch().table([50, 150, 220], 50, GRAIN, [0, 1, 1]).table([300, 400, 470], 50, GRAIN, [0, 1, 1])
    page.rules += [(x - 5, y, x + 175, y) for x in (50, 300) for y in (40, 53, 93)]
    assert page.grids() == [GRAIN, GRAIN]


def test_a_table_beside_a_chart_is_found():
    page = Sketch().table([50, 150, 220], 50, GRAIN, [0, 1, 1])
    page.table([320], 46, [["30"], ["20"], ["10"], ["0"]], [1], leading=17)
    page.rules += [(45, y, 225, y) for y in (40, 53, 93)]
    page.fills += [(330 + 40 * n, 50 + 9 * n, 355 + 40 * n, 95) for n in range(3)]
    assert page.table([335, 375, 415], 108, [["Jan", "Feb", "Mar"]]).grids() == [GRAIN]


def test_a_ruled_checklist_without_answers_is_a_table():
    rows = [["Question", "Yes", "No"], ["Gates shut?", "", ""], ["Paddles down?", "", ""]]
    assert Sketch().table([50, 160, 200], 50, rows).grid([45, 155, 195, 235], [40, 53, 66, 79]).grids() == [
        rows
    ]


def test_the_labels_in_stacked_bars_are_not_a_table():
    shares = [(28, 72), (52, 48), (40, 60), (35, 65)]
    page = Sketch()
    for number, (agree, rest) in enumerate(shares):
        y = 50 + 20 * number
        page.table([50, 110, 280], y, [["Crew", str(agree), str(rest)]])
        page.fills += [(100, y - 10, 100 + 2 * agree, y + 3), (100 + 2 * agree, y - 10, 300, y + 3)]
    assert page.grids() == []


def test_a_label_that_fills_its_column_does_not_end_the_table():
    edge = 50 + text_width("Maintenance") + 4.5
    rows = [("Tolls", "Paid at the first lock"), ("Fines", "Paid at the office"), ("Rent", "Paid each year")]
    page = Sketch().table([50, edge], 100, [*rows, ("Maintenance", "Shared among all the holders of a")])
    page.text(edge, 152, "mooring").table([50, edge], 165, [("Coal", "Paid by the sack")])
    [grid] = page.grids()
    assert [row[0] for row in grid] == ["Tolls", "Fines", "Rent", "Maintenance", "Coal"]


def test_a_tall_table_between_rules_stays_whole_when_one_column_wraps():
    page = Sketch()
    page.rules += [(50, y, 540, y) for y in (70, 88, 345)]
    page.table([50, 130, 310], 82, [("Work", "Done by", "Notes")])
    works = ["Locks", "Reeds", "Silt", "Gates", "Weirs"]
    for number, work in enumerate(works):
        page.table([50, 130], 100 + 50 * number, [(work, "Keepers, clerks and their crews")])
        notes = ["Each spring and autumn, and", "after any flood", "Bring waders", "Bring a rope", "No dogs"]
        page.table([310], 100 + 50 * number, [(note,) for note in notes], leading=10, size=9)
    assert [row[0] for grid in page.grids() for row in grid] == ["Work", *works]


def test_numbered_items_are_one_table_however_much_stands_between_them():
    page = Sketch().table(
        [50, 80, 250, 320], 50, [["No.", "Item", "Days", "Price"], ["1", "Van", "2", "86.50"]]
    )
    page.text(80, 105, "Plate: HB 204").text(80, 125, "Fuel: diesel")
    page.table([50, 80, 250, 320], 205, [["2", "Map", "2", "5.04"], ["3", "Cover", "2", "23.10"]])
    (grid,) = page.grids()
    assert [row[0] for row in grid if row[0]] == ["No.", "1", "2", "3"]


def test_a_caption_between_two_tables_goes_by_the_side_of_the_others():
    page = Sketch()
    for y, caption in ((50, "Table 1: Spring sales"), (150, "Table 2: Autumn sales")):
        page.table([50, 180, 250], y, GRAIN, [0, 1, 1]).text(50, y + 65, caption)
    assert [table.caption for table in page.tables().tables] == [
        "Table 1: Spring sales",
        "Table 2: Autumn sales",
    ]


def test_a_heading_between_a_grid_and_more_rows_parts_two_tables():
    rows = [["Gate", "Brill", "North"], ["Pump", "Edda", "South"], ["Weir", "Fen", "East"]]
    page = Sketch().grid([45, 120, 200, 280], [38, 53, 68, 83]).table([50, 125, 205], 49, rows, leading=15)
    page.text(45, 110, "Night duties").table([50, 125, 205], 135, rows[::-1], leading=15)
    assert page.grids() == [rows, rows[::-1]]


def test_a_last_column_of_dashes_is_no_list():
    names = ["Heat that the boiler gives off in an", "hour of work at the usual pressure and", "full load"]
    rows = [[f"Q{n}", name, "–" * (n > 2)] for n, name in enumerate([*names, *["Loss", "Gain", "Yield"] * 3])]
    page = Sketch().table([50, 120, 450], 50, rows).text(450, 56, "EUR").text(450, 69, "kWh")
    assert page.grids()[0][-1] == ["Q11", "Yield", "–"]


def test_a_note_after_the_total_is_no_row():
    rows = [*GRAIN, ["Total", "1,305", "447.75"]]
    page = Sketch().table([50, 180, 250], 50, rows).text(50, 128, "Terms").text(180, 128, "Cash")
    assert page.grids() == [rows]


def test_a_last_row_without_cells_is_kept_by_its_rules():
    rows = [*GRAIN, ["Spelt", "", ""]]
    page = Sketch().table([50, 180, 250], 50, rows, [0, 1, 1])
    page.rules += [(45, y, 255, y) for y in range(40, 106, 13)]
    assert page.grids() == [rows]


def test_numbered_notes_between_rules_are_no_table():
    notes = [[f"{n}.", f"Prices of year {n} are for dry grain at the wharf."] for n in range(1, 5)]
    page = Sketch().table([50, 90], 50, notes)
    page.rules += [(45, y, 300, y) for y in (39, 53, 94)]
    assert page.grids() == []


def test_a_continued_table_of_text_needs_no_rules_or_bold():
    rows = [
        [
            f"Lock {name} of the old cut",
            "rebuilt in brick and stone",
            "by the canal company",
            "as the deeds show",
        ]
        for name in ("one", "two", "three", "four", "five", "six", "seven", "eight")
    ]
    page = Sketch().text(50, 36, "Table 2 (continued)").table([50, 190, 330, 450], 50, rows)
    assert page.grids() == [rows]


def test_evenly_spaced_cells_of_a_small_table_are_no_justified_line():
    rows = [["Lock", "Rise", "Width", "Tolls"], ["Aa", "Bb", "12.64", "37.66"]]
    page = Sketch().text(50, 30, "Table 1. Locks").table([60, 95, 134, 210], 50, rows, [0.5] * 4)
    page.rules += [(45, y, 230, y) for y in (39, 53, 68)]
    assert page.grids() == [rows]


def test_a_larger_heading_between_rules_is_no_row():
    page = Sketch().table([50, 74, 140], 50, [["a", "Sacks", "Price"], ["b", "1,200", "35.50"]])
    page.text(50, 100, "5", 14).text(74, 100, "Tolls", 14)
    page.rules += [(45, y, 200, y) for y in (39, 53, 120)]
    assert page.grids() == [[["a", "Sacks", "Price"], ["b", "1,200", "35.50"]]]


def test_a_heading_between_two_tables_under_one_caption_is_in_neither():
    rows = [*GRAIN, *([f"{name} meal", *figures] for name, *figures in GRAIN[1:]), ["Total", "9", "8.00"]]
    page = Sketch().text(50, 30, "Table 1. Tolls").text(160, 170, "Lower wharf")
    page.table([50, 180, 250], 50, rows).table([50, 180, 250], 198, rows)
    page.rules += [(45, y, 290, y) for y in (53, 131, 201, 279, 294)] + [(45, 39, 290, 39)]
    assert page.grids() == [rows, rows]


def test_a_running_head_with_its_page_number_is_no_header():
    rows = [
        ["Gate", "Findings"],
        ["Upper", "Leaks at the sill"],
        ["Lower", "Paddle is stiff"],
        ["Stop", "Sound"],
    ]
    page = Sketch().text(43, 24, "22").text(170, 24, "The Old Canal").table([50, 150], 50, rows)
    page.rules += [(45, y, 300, y) for y in (53, 79, 94)]
    assert page.grids() == [rows]


def test_an_index_with_leaders_and_letters_is_no_table():
    entries = ["B", ("barge", "17, 42"), ("bollard", "8"), "L", ("lock", "3, 9"), "W", ("weir", "11, 60")]
    page = Sketch()
    for number, entry in enumerate(entries):
        y = 50 + 14 * number
        if isinstance(entry, str):
            page.text(120, y, entry, font="SansBold")
        else:
            page.text(50, y, entry[0] + " ." * 12).text(200, y, entry[1], align=1)
    assert page.grids() == []


def test_a_title_in_a_cell_as_wide_as_the_grid_is_no_row():
    page = Sketch().text(150, 50, "Grain carried in the last quarter", font="SansBold", align=0.5)
    page.grid([45, 255], [40, 54]).grid([45, 120, 190, 255], [54, 68, 82, 96, 110])
    assert page.table([50, 185, 250], 65, GRAIN, [0, 1, 1], 14).grids() == [GRAIN]


@pytest.mark.parametrize(("dash", "gap"), [(3, 2), (6, 4), (9, 6)])
def test_a_border_that_is_drawn_dash_by_dash_is_one_rule(dash, gap):
    starts = np.arange(50, 250, dash + gap, dtype=float)
    strokes = np.array([(x, 80, x + dash, 80) for x in starts])
    assert tidy_rules(strokes, 10).horizontal.tolist() == [[50, 80, starts[-1] + dash, 80]]


def test_the_underlines_of_neighbouring_columns_stay_apart():
    strokes = np.array([(x, 80, x + 30, 80) for x in range(50, 250, 36)], dtype=float)
    assert len(tidy_rules(strokes, 10).horizontal) == len(strokes)


@pytest.mark.parametrize(("answer", "is_table"), [("✓", True), ("maybe", False)])
def test_a_grid_of_ticks_is_a_table_whatever_the_weights_say(monkeypatch, answer, is_table):
    monkeypatch.setattr(
        EXTENT, "probabilities", lambda found: np.tile([0.8, 0.05, 0.05, 0.1], (len(found), 1))
    )
    rows = [["Question", "Y", "N"], ["Is the lock drained?", answer, ""], ["Is the gate shut?", "", answer]]
    page = Sketch().table([54, 304, 354], 64, rows, leading=20).grid([50, 300, 350, 400], [50, 70, 90, 110])
    assert page.grids() == [rows] * is_table


@pytest.mark.parametrize("rows_left_out", [0, 2])
def test_more_extents_are_read_only_if_the_likely_ones_are_parts_of_a_table(monkeypatch, rows_left_out):
    searches = []

    def propose(rows, graphics, frames, search, in_frames):
        searches.append(search)
        if search is extents.THOROUGH:
            return extents.propose_extents(rows, graphics, frames, search)
        every = extents.propose_extents(rows, graphics, frames, extents.Search(0, 0, 0, 99))
        return [extent for extent in every if (extent.start, extent.stop) == (0, len(rows) - rows_left_out)]

    monkeypatch.setattr(finding, "propose_extents", propose)
    rows = [*GRAIN, ["Wheat", "310", "52.00"], ["Maize", "45", "8.75"]]
    assert Sketch().table([50, 180, 250], 50, rows, [0, 1, 1]).grids() == [rows]
    assert (extents.THOROUGH in searches) == bool(rows_left_out)


COMMANDS = [
    ["command", "description"],
    ["lock --fill upper chamber", "fill the chamber from above"],
    ["lock --drain lower chamber", "drain the chamber into the pound that lies below it"],
    ["lock --open gate by name", "open a gate that is level"],
    ["lock --shut gate by name", "shut a gate and drop its paddles"],
    ["lock --list boats in turn", "list the boats that are waiting"],
    ["lock --toll boat by name", "print the toll for one boat"],
]


def test_a_table_whose_cells_read_like_prose_is_not_taken_for_two_columns():
    page = Sketch().table([50, 240], 50, COMMANDS, leading=16)
    page.rules.append((50, 55, 420, 55))
    assert page.grids() == [COMMANDS]


def test_a_table_of_long_names_in_code_is_not_taken_for_two_columns():
    names = ["upper_gate_paddles", "lower_gate_paddles", "chamber_water_level", "landing_stage_lamp"]
    rows = [["Old name", "New name"], *([f"lock_read_{name}", f"sensors.read_{name}"] for name in names)]
    page = Sketch().table([50, 290], 50, rows, leading=14)
    page.rules.append((50, 54, 460, 54))
    assert page.grids() == [rows]


def test_a_table_of_prose_whose_cells_wrap_is_not_taken_for_two_columns():
    rows = [
        [["void *state"], ["the state of the lock, as it was read"]],
        [["void drain(chamber, level)"], ["drain it"]],
        [["int open(gate, keeper, boat, long", "wait)"], ["open a gate that is level with the", "pound"]],
        [["int shut(gate, keeper, boat, long", "wait)"], ["shut a gate, and drop its paddles"]],
    ]
    page, y = Sketch().table([50, 290], 50, [["Function", "Meaning"]]), 67
    page.rules.append((50, 55, 460, 55))
    for row in rows:
        for x, lines in zip((50, 290), row, strict=True):
            page.table([x], y, [[line] for line in lines], leading=12)
        y += 12 * len(row[0]) + 2
    assert page.grids() == [[["Function", "Meaning"], *([" ".join(cell) for cell in row] for row in rows)]]


@pytest.mark.parametrize(("by_rows", "is_read"), [(True, True), (False, False)])
def test_only_sides_that_are_drawn_in_turn_are_read_as_a_table_too(monkeypatch, by_rows, is_read):
    gutters = []
    monkeypatch.setattr(
        finding.TableFinder, "across", lambda _, rows, gutter: gutters.append(gutter) or ([], [])
    )
    page = Sketch().table([50, 240], 50, COMMANDS + COMMANDS[1:], leading=16)
    if not by_rows:
        page.words.sort(key=lambda word: word[0][1] >= 240)
    page.grids()
    assert bool(gutters) == is_read


def test_columns_of_nothing_but_dots_are_no_half_of_a_table():
    rows = [[name, toll, ". . . . .", ". . . . ."] for name, toll in (("Heron", "5.20"), ("Otter", "13.00"))]
    (part,) = text_parts(Sketch().table([50, 150, 250, 350], 50, rows).content())
    draft = draft_table(find_rows(part.phrases), part.graphics, given=[140, 240, 340])
    assert len(draft.columns) == 4 and halves_of(draft) == []


@pytest.mark.parametrize("width", [24, 44])
@pytest.mark.parametrize("lines", [5, 8, 12])
def test_two_paragraphs_that_are_drawn_line_by_line_are_no_table(width, lines):
    rows = list(zip(*(textwrap.wrap(prose, width)[:lines] for prose in (PROSE, OTHER_PROSE)), strict=True))
    assert Sketch().table([50, 290], 50, rows, leading=12).grids() == []


def test_rows_with_a_line_whose_signs_join_into_a_leader_are_no_table():
    page = Sketch().table([50, 150, 250], 50, GRAIN).table([50, 66, 82, 98], 102, [["_"] * 4])
    (part,) = text_parts(page.content())
    rows = find_rows(part.phrases)
    assert len(rows[-1].phrases) == 4 and draft_table(rows, part.graphics, given=[140, 240]) is None
