from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdflayout.text.amounts import Amount, decimal_mark, readings
from pdflayout.text.number_columns import NumberColumns


def read_rows(rows, on_page=None):
    columns = NumberColumns(len(rows[0]), rows)
    values = columns.values(rows, columns.decimal_mark(on_page))
    return [[float(value.value) if isinstance(value, Amount) else value for value in row] for row in values]


def read(*texts, around=None):
    return [row[1] for row in read_rows([["Label", text] for text in texts], around)]


@pytest.mark.parametrize(
    "texts, values",
    [
        (["1,234.50", "7", "(1,528)"], [1234.5, 7, -1528]),
        (["1.234,50", "189,00-", "-12,50 €"], [1234.5, -189, -12.5]),
        (["33 003", "1'200", "$ 5", "₹12,34,567"], [33003, 1200, 5, 1234567]),
        (["12.5%", "−3 %", "—", ""], [0.125, -0.03, None, None]),
        (["1,234,567", "2,345"], [1234567, 2345]),
        (["0.125", "2.345", "1e-3"], [0.125, 2.345, 0.001]),
        (
            ["12", "n/a", "14", "£'000", "16", "31 March 2024", "7"],
            [12, "n/a", 14, "£'000", 16, "31 March 2024", 7],
        ),
        (["1.250", "2.300", "980", "12.400"], [1250, 2300, 980, 12400]),
        (["1,250", "(724)"], [1250, -724]),
        (["1,234.50", "200.00 CR"], [1234.5, -200]),
        (["12.00 Dr", "200.00 Cr", "0.00"], [12, -200, 0]),
        (["1,234.50", "200.00 DR"], [1234.5, -200]),
        (["120.–", "1'200.--", "7.50"], [120, 1200, 7.5]),
        (["200,-", "1.200,- €", "7,50"], [200, 1200, 7.5]),
        (["1,250", "△300", "△ 12"], [1250, -300, -12]),
        (["12,50 kr", "kr. 7", "1 200 zł"], [12.5, 7, 1200]),
        (["Rs. 1,23,456", "Rs.500", "Rs 7.50"], [123456, 500, 7.5]),
        (["1.10", "1.25", "2.00"], [1.1, 1.25, 2]),
        (["1.5", "1.10", "0.05"], [1.5, 1.1, 0.05]),
        (["(12)", "40", "(5)"], [-12, 40, -5]),
        (["(1,200.50)", "(17.20)"], [-1200.5, -17.2]),
    ],
)
def test_a_column_of_figures_becomes_numbers(texts, values):
    assert read(*texts) == values


@pytest.mark.parametrize(
    "texts",
    [
        ["007", "120", "450"],
        ["40512345678", "12"],
        ["1234567890.1234567", "9876543210.1234567"],
        ["12.03.2024", "13.03.2024"],
        ["03/21/2016", "2016-03-21"],
        ["01.03", "12.03"],
        ["1,234", "2,345", "12"],
        ["1.5", "2,5"],
        ["12-15", "3 4", "(5", "--5"],
        ["Teal", "12", "Heron", "-"],
        ["1.1", "1.2", "1.9", "1.10"],
        ["(2019)", "(2020)", "14"],
        ["(1)", "(2)", "(4)"],
        ["12.50", "(1)", "13.75"],
        ["5", "12", "18-"],
        ["¥1,200-", "¥800"],
        ["1.250", "980", "1250"],
        ["3", "4,5", "1,250"],
        ["12.50 Cr", "7.00 Cr"],
        ["1.00 CR", "2.00 DR", "3.00"],
        ["1.00 CR", "-2.00"],
        ["-0.52", "(0.11)", "1.3"],
        ["(17.2)", "(82.8)"],
        ["(17%)", "(83%)"],
        ["+49 171 234 567", "+44 207 946 085"],
        ["+4917123456", "+4420794608"],
        ["12E3", "14E2"],
    ],
)
def test_codes_dates_and_ambiguous_figures_stay_as_printed(texts):
    assert read(*texts) == texts


@pytest.mark.parametrize(
    "odd", ["15ᵃ", "<5", "12 per day", "1.2m", "50¢", "▲3", "½", "１２", "10-12", "7 XYZ"]
)
def test_one_amount_that_cannot_be_read_leaves_its_whole_column_as_text(odd):
    assert read("12", "14", odd, "16") == ["12", "14", odd, "16"]


def test_the_figures_around_settle_an_ambiguous_column():
    assert read("1,234", around=decimal_mark(["a rise of 2.5 m"])) == [1234]
    assert read("1,234", around=decimal_mark(["um 2,5 m"])) == [1.234]
    assert decimal_mark(["$1,200 in all"]) == decimal_mark(["$ 1,200"]) == decimal_mark(["1,200.50"]) == "."
    assert decimal_mark(["2.5% or 2,5 %"]) is None
    assert read_rows([["1.250", "47,5"], ["2.300", "12,1"]]) == [[1250, 47.5], [2300, 12.1]]
    assert read_rows([["1.250", "980"], ["2.300", "1.100"]]) == [[1250, 980], [2300, 1100]]


@pytest.mark.parametrize(
    "line", ["Tabelle 3.1: Einwohner", "um 10.30 Uhr", "shown before [4,5]", "on 12.03.2024", "2.1 Methods"]
)
def test_a_section_a_time_or_a_citation_does_not_decide_the_decimal_mark(line):
    assert decimal_mark([line]) is None


@pytest.mark.parametrize("references", [["3.1", "3.2"], ["10.30", "9.15"], ["4,5", "11,12"]])
def test_nor_does_a_column_of_them(references):
    rows = [[reference, "1.250", "2,500"] for reference in references]
    assert [row[1:] for row in read_rows(rows)] == [["1.250", "2,500"]] * 2


def test_a_column_that_contradicts_the_figures_around_stays_as_printed():
    assert read("4.167", "150", around=".") == ["4.167", "150"]
    assert read("3", "4,5", around=".") == ["3", "4,5"]


def test_brackets_in_a_row_without_a_label_are_a_minus_only_if_labelled_rows_have_them():
    assert read_rows([["Age", "0.52"], ["", "(0.11)"]]) == [["Age", "0.52"], [None, "(0.11)"]]
    assert read_rows([["Rent", "($0.52)"], ["", "($0.52)"]]) == [["Rent", -0.52], [None, -0.52]]


def test_a_row_that_numbers_the_columns_holds_no_amounts():
    rows = [["(1)", "(2)", "(3)"], ["Teal", "12", "7"]]
    assert read_rows(rows) == [rows[0], ["Teal", 12, 7]]


@settings(derandomize=True, deadline=None)
@given(
    st.decimals(-(10**9), 10**9, places=2),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(["-{}", "({})", "{}-", "$ −{}", "-{} €"]),
)
def test_a_figure_is_never_changed_in_value(value, marks, negative):
    digits = f"{abs(value):,}".translate(str.maketrans(",.", marks))
    assert readings(negative.format(digits) if value < 0 else digits)[marks[1]].value == Decimal(value)


def test_the_rate_in_the_label_of_a_total_is_no_amount():
    rows = [["Rope", "6.45", "12.90"], ["Oar", "8.20", "8.20"], ["", "Tax at 20%", "4.22"]]
    assert [row[1] for row in read_rows(rows)] == [6.45, 8.2, "Tax at 20%"]
    rows[-1][0] = "Pump"
    assert [row[1] for row in read_rows(rows)] == ["6.45", "8.20", "Tax at 20%"]
