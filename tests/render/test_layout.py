import pytest

from pdflayout.errors import LimitError
from pdflayout.geometry import find_layout
from pdflayout.geometry.model import Columns, PageLayout, Sheet, enclose
from pdflayout.render import layout
from sketch import Sketch, ends, starts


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
