import pytest

from pdflayout.errors import LimitError
from pdflayout.geometry import find_layout
from pdflayout.geometry.model import Columns, PageLayout, Sheet, enclose
from pdflayout.render import layout
from sketch import PROSE, Sketch, ends, find, starts


def test_there_is_no_common_margin():
    assert Sketch().text(300, 400, "alone").lines() == ["alone"]


def test_a_fixed_pitch_keeps_the_margin():
    assert Sketch().text(30, 50, "one").text(120, 50, "two").lines(pitch=6) == ["     one            two"]


def test_white_space_alone_cannot_make_a_line_wide():
    page = Sketch().text(0, 50, "near", size=1).text(14_000, 50, "far", size=1).text(0, 14_000, "low", size=1)
    lines = page.lines()
    assert len(lines) == 4 and max(map(len, lines)) <= 100


def test_a_long_margin_stamp_is_wrapped():
    stamp = " ".join(["stamped"] * 20)
    page = (
        Sketch().table([50], 50, [["a line of the body of the page"]] * 8).text(20, 700, stamp, 6, angle=270)
    )
    lines = page.lines()
    assert " ".join(lines[9:]) == stamp and max(map(len, lines)) <= 80


def test_a_line_past_the_limit_is_refused():
    page = Sketch().text(0, 50, "ab" * (layout.MAX_LINE_WIDTH // 2 + 1), size=0.1)
    with pytest.raises(LimitError, match="wider than"):
        page.lines()


FARES = [["Boat", "Crew", "Fare"], ["Teal", "12", "4.50"], ["Heron", "9", "12.00"], ["Coot", "140", "7.25"]]


def fares():
    return (
        Sketch()
        .table([50, 300, 500], 100, FARES, [0, 1, 1])
        .grid([45, 200, 400, 505], [90, 103, 116, 129, 142])
    )


def test_lines_around_a_table_stay_in_line_with_its_columns():
    page = fares().text(500, 65, "Pounds", align=1).text(50, 165, "Season")
    lines = page.table([300, 500], 190, [["161", "23.75"]], [1, 1]).lines()
    assert len(ends(lines, "Pounds", "12.00", "23.75")) == len(ends(lines, "140", "161")) == 1
    assert len(starts(lines, "Coot", "Season")) == 1


def test_tables_that_share_their_columns_on_the_page_do_so_in_the_text():
    rows = [["Kind of boat at the quay", "Dues"], ["Barge", "1,204.00"], ["Skiff", "3.10"]]
    lines = fares().table([50, 500], 168, rows, [0, 1]).grid([45, 400, 505], [158, 171, 184, 197]).lines()
    assert len(ends(lines, "12.00", "1,204.00")) == 1


def test_centred_cells_that_are_equally_wide_share_an_edge():
    rows = [["Boat", "Crew"], ["Teal", "5"], ["Heron", "fill it"], ["Coot", "143"], ["Swan", "12345"]]
    lines = Sketch().table([50, 200], 100, rows, [0, 0.5]).lines()
    assert 1 in (len(starts(lines, "fill it", "143")), len(ends(lines, "fill it", "143")))
    assert ends(lines, " 5") == {starts(lines, "12345").pop() + 3}


def test_the_bracket_of_a_negative_figure_hangs_out_of_its_column():
    page = Sketch().table(
        [50, 200], 100, [["Rent", "1,116"], ["Fuel", ""], ["Rope", "77"], ["Tar", "5"]], [0, 1]
    )
    lines = page.text(203.33, 113, "(56.9)", align=1).lines()
    assert len(ends(lines, "1,116", "(56.9", "77")) == 1


def test_short_lines_that_are_level_in_pairs_stay_so_across_a_gutter():
    names = [[f"Lock {n}"] for n in range(6)]
    tolls = Sketch().table([200], 100, [[f"toll {n}"] for n in range(6)], leading=14)
    tolls.text(200, 121, "raised in spring", 4)
    sides = [
        find_layout(side.content()).sheets[0].regions
        for side in (Sketch().table([50], 100, names, leading=14), tolls)
    ]
    columns = Columns(tuple(sides), enclose(region.box for side in sides for region in side))
    lines = layout.layout_text(PageLayout((Sheet(0, (columns,)),))).splitlines()
    assert [line.split() for line in lines if "Lock" in line] == [["Lock", n, "toll", n] for n in "012345"]


def test_pairs_stay_level_under_a_header_that_is_centred_beside_two_lines():
    names = Sketch().table([50], 74, [["Name of the"], ["lock"]], leading=12)
    names.table([50], 100, [[f"Lock {n}"] for n in range(6)], leading=14)
    tolls = Sketch().text(200, 80, "Toll").table([200], 100, [[f"toll {n}"] for n in range(6)], leading=14)
    sides = [find_layout(side.content()).sheets[0].regions for side in (names, tolls)]
    columns = Columns(tuple(sides), enclose(region.box for side in sides for region in side))
    lines = layout.layout_text(PageLayout((Sheet(0, (columns,)),))).splitlines()
    assert [line.split() for line in lines if "Lock" in line] == [["Lock", n, "toll", n] for n in "012345"]


ITEMS = [
    ["Description", "Qty", "Price", "Amount"],
    ["Mooring rope, 12 mm", "2", "14.50", "29.00"],
    ["Brass windlass", "1", "31.00", "32.00"],
    ["Fender", "12", "108.25", "1,299.00"],
]
TOTALS = [["Subtotal", "1,378.30"], ["VAT", "275.66"], ["Total to be paid now", "1,653.96"]]


def invoice():
    return Sketch().table([50, 400, 470, 540], 100, ITEMS, [0, 1, 1, 1], 16)


def test_tables_with_the_same_columns_stay_in_line_across_a_paragraph():
    page = invoice()
    page.column(50, 190, PROSE, 110)
    services = [ITEMS[0], ["Pump out", "1", "15.00", "16.00"], ["Winter mooring", "5", "120.00", "600.00"]]
    lines = page.table([50, 400, 470, 540], 270, services, [0, 1, 1, 1]).lines()
    assert len(ends(lines, "108.25", "120.00")) == len(ends(lines, "1,299.00", "600.00")) == 1


@pytest.mark.parametrize("x", [420, 440, 455])
def test_totals_after_a_paragraph_keep_their_column_and_their_labels_stay_flush(x):
    page = invoice()
    page.column(50, 170, PROSE, 80)
    lines = page.table([x, 540], 280, TOTALS, [1, 1]).lines()
    assert len(ends(lines, "1,299.00", "275.66")) == len(ends(lines, *(label for label, _ in TOTALS))) == 1


def test_labels_of_fields_stay_flush_right_across_the_columns_of_a_wider_table():
    labels = ["Name of the Boatyard:", "Name of Boat or of Other Craft:", "Berth:", "Registered Owner:"]
    fields = zip(
        labels, ["Alder and Sons", "Kingfisher of the Upper Reach", "North", "A. Birch"], strict=True
    )
    page = Sketch().table([235, 246], 50, list(fields), [1, 0])
    log = [["Approved", f"{day}/8/2014", "Passed at the lock"] for day in range(1, 7)]
    page.table([96, 160, 246], 122, [["Status", "Date", "Comments"], *log], leading=16)
    page.grid([91, 154, 240, 420], range(110, 223, 16))
    assert len(ends(page.lines(), *labels)) == 1


@pytest.mark.parametrize("characters", [40, 55, 80])
def test_totals_beside_a_note_end_where_their_table_does(characters):
    page = invoice().table([380, 540], 200, TOTALS, [0, 1], 16)
    page.column(50, 196, PROSE[:350], characters, 8, 10)
    assert len(ends(page.lines(), "1,299.00", "275.66")) == 1


LABELS = [
    "Name of the boat as it is registered",
    "The boat was formerly known by the name of",
    "The boat is usually moored at",
    "The hull was built in the yard of",
    "Maker of the engine and its serial number",
    "Insurer of the boat and policy number",
    "Person to be called in an emergency",
]
ANSWERS = [
    "The Kingfisher of Little Haven",
    "Heron of the Upper Reaches",
    "Mill basin",
    "Yarwood of Northwich in 1936",
    "Lister Petter, number 4411",
    "Canal Mutual, policy 12 345 678",
    "Ann Keeper at the lock cottage",
]


@pytest.mark.parametrize(
    ("filled", "leading", "rise"), [((3, 4), 15, 0), ((0, 2, 3), 15, 2), ((0, 2, 4, 6), 12, 4)]
)
def test_the_answers_of_a_form_stay_beside_their_labels(filled, leading, rise):
    page = Sketch().table([50], 100, [[label] for label in LABELS], leading=leading)
    for number in filled:
        page.text(280, 100 + number * leading - rise, ANSWERS[number])
    lines = page.lines()
    assert all(find(lines, LABELS[number])[0] == find(lines, ANSWERS[number])[0] for number in filled)
