from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdflayout.text.amounts import Amount, Column, decimal_mark, read_amount, values_of


def read(*texts, around=None):
    column = Column()
    for text in texts:
        column.see(text)
    values = [column.value(text, around, is_gloss=False) for text in texts]
    return [float(value.value) if isinstance(value, Amount) else value for value in values]


@pytest.mark.parametrize(
    "texts, values",
    [
        (["1,234.50", "7", "(1,528)"], [1234.5, 7, -1528]),
        (["1.234,50", "189,00-", "-12,50 €"], [1234.5, -189, -12.5]),
        (["33 003", "1'200", "$ 5", "₹12,34,567"], [33003, 1200, 5, 1234567]),
        (["12.5%", "−3 %", "—", ""], [0.125, -0.03, None, None]),
        (["1,234,567", "2,345"], [1234567, 2345]),
        (["0.125", "2.345", "1e-3"], [0.125, 2.345, 0.001]),
        (["12", "n/a", "14", "15ᵃ", "16"], [12, "n/a", 14, "15ᵃ", 16]),
        (["-0.52", "(0.11)", "1.3"], [-0.52, "(0.11)", 1.3]),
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
    ],
)
def test_codes_dates_and_ambiguous_figures_stay_as_printed(texts):
    assert read(*texts) == texts


def test_the_figures_around_settle_an_ambiguous_column():
    assert read("1,234", around=decimal_mark(["a rise of 2.5 m"])) == [1234]
    assert read("1,234", around=decimal_mark(["um 2,5 m"])) == [1.234]
    assert decimal_mark(["$1,200 in all"]) == "."
    assert decimal_mark(["2.5 or 2,5", "on 12.03.2024"]) is None


def test_brackets_in_a_row_without_a_label_are_no_minus():
    columns = [Column(), Column()]
    columns[1].see("(0.11)")
    assert values_of(["", "(0.11)"], columns, None) == [None, "(0.11)"]


@settings(derandomize=True, deadline=None)
@given(
    st.decimals(-(10**9), 10**9, places=2),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(["-{}", "({})", "{}-", "$ −{}", "-{} €"]),
)
def test_a_figure_is_never_changed_in_value(value, marks, negative):
    digits = f"{abs(value):,}".translate(str.maketrans(",.", marks))
    assert read_amount(negative.format(digits) if value < 0 else digits, marks[1]).value == Decimal(value)
