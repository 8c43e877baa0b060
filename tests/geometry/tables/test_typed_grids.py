"""Tables of typewritten reports, whose rules are typed too."""

import pytest

import pdflayout
from sample_pages import MARKET, NETS, TIDE, column, converted, lines, pdf, tables_of

GRAIN = [
    ["Grain", "Sacks", "Store"],
    ["Barley", "1,200", "old mill"],
    ["Oats", "", "quay"],
    ["Rye", "7", "loft"],
]
BOXED = """\
+--------+-------+----------+
| Grain  | Sacks | Store    |
+--------+-------+----------+
| Barley | 1,200 | old mill |
| Oats   |       | quay     |
| Rye    |     7 | loft     |
+--------+-------+----------+"""
TIGHT = """\
-----------------------
|Grain |Sacks|Store   |
|---------------------|
|Barley|1,200|old mill|
|Oats  |     |quay    |
|Rye   |    7|loft    |
-----------------------"""
OPEN = """\
Grain  | Sacks | Store
-------+-------+---------
Barley | 1,200 | old mill
Oats   |       | quay
Rye    |     7 | loft"""
UNDERLINED = """\
=======  =====  ========
Grain    Sacks  Store
=======  =====  ========
Barley   1,200  old mill
Oats            quay
Rye          7  loft
=======  =====  ========"""


def typed(report, y=100):
    return lines(72, y, report.split("\n"), font="Mono")


@pytest.mark.parametrize(
    "report", [BOXED, TIGHT, OPEN, UNDERLINED], ids=["boxed", "tight", "open", "underlined"]
)
def test_typed_rules_are_in_no_cell(report):
    assert tables_of(typed(report)) == [GRAIN]


@pytest.mark.parametrize("report", [BOXED, TIGHT, OPEN], ids=["boxed", "tight", "open"])
def test_a_typed_grid_keeps_its_shape(report):
    assert pdflayout.extract_text(pdf(typed(report))).rstrip("\n\f") == report


def test_the_lines_between_two_rules_are_one_row():
    rule = "+--------+----------+"
    rows = ["| Grain  | Store    |", "| Barley | the old  |\n|        | mill     |", "| Oats   | quay     |"]
    report = "\n".join([rule, *(f"{row}\n{rule}" for row in [*rows, "| Rye    | loft     |"])])
    assert tables_of(typed(report)) == [
        [["Grain", "Store"], ["Barley", "the old mill"], ["Oats", "quay"], ["Rye", "loft"]]
    ]


def test_a_typed_grid_among_ordinary_text_stays_code():
    page = column(72, 100, TIDE, NETS, MARKET, width=330) + typed(BOXED, 260)
    assert f"```\n{BOXED}\n```" in converted(pdf(page), mode="markdown")


@pytest.mark.parametrize(
    "drawing",
    [
        "+------------+\n| Lock shut  |\n| until May  |\n+------------+",
        "+------+-----+--------+\n| Kind | Gate| Length |\n+------+--+--+--------+\n"
        "| Boat    | Toll      |\n+---------+-----------+",
        "------------------------\ncat a.txt | sort | uniq\ncat b.txt | sort | head\ncat c.txt | sort | tail",
        "+------+     +------+\n| Lock |---->| Weir |\n| gate |---->| pool |\n+------+     +------+",
    ],
    ids=["notice", "bit fields", "pipelines", "boxes"],
)
def test_a_typed_drawing_is_no_table(drawing):
    assert f"```\n{drawing}\n```" in converted(pdf(typed(drawing)), mode="markdown")


def test_dashes_for_missing_values_are_no_rule():
    report = "Grain     May    June\nBarley     12      35\n--        ---     ---\n"
    report += "Rye         7       2\nOats        9      41"
    assert ["--", "---", "---"] in tables_of(typed(report))[0]


def test_a_bar_inside_a_cell_stays():
    assert tables_of(typed(BOXED.replace("old mill", "mill|inn")))[0][1] == ["Barley", "1,200", "mill|inn"]


def test_a_page_without_rules_goes_on_with_the_grid():
    top, middle, foot = (
        [f"| Bay {at:<2} | {at:>5} | quay     |" for at in range(n, n + 4)] for n in (0, 4, 8)
    )
    rule, header = BOXED.split("\n")[:2]
    pages = ([rule, header, rule, *top], middle, [*foot, rule])
    [table] = pdflayout.open(pdf(*(typed("\n".join(page)) for page in pages))).tables
    assert table.rows[1:] == [[f"Bay {at}", str(at), "quay"] for at in range(12)]


def test_rows_of_words_between_two_rules_stay_apart():
    rule, rows = (
        "+------+------+",
        [["Team", "Name"], ["Red", "Ann"], ["Blue", "Bob"], ["Pink", "Di"], ["Tan", "Ed"]],
    )
    header, *body, spare, last = (f"| {team:4} | {name:4} |" for team, name in rows)
    assert tables_of(typed("\n".join([rule, header, rule, *body, rule, spare, rule, last, rule]))) == [rows]


def test_two_grids_that_touch_are_two_tables():
    assert tables_of(typed(f"{BOXED}\n{BOXED}")) == [GRAIN, GRAIN]


def test_a_first_cell_wraps_between_typed_rules():
    rule = "+------------+-------+"
    printed = [rule, "| Grain      | Sacks |", rule, "| Barley for | 1,200 |", "| malting    |       |", rule]
    printed += ["| Oats       |    98 |", rule, "| Rye        |     7 |", rule]
    rows = [["Grain", "Sacks"], ["Barley for malting", "1,200"], ["Oats", "98"], ["Rye", "7"]]
    assert tables_of(lines(72, 100, printed, font="Mono")) == [rows]
