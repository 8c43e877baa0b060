import pytest

from sketch import as_csv, table_of


def record(*texts):
    return as_csv(table_of([texts]))


def test_fields_are_quoted_as_rfc_4180_says():
    assert record("1,200", 'a "fair" price', "", "plain") == '"1,200","a ""fair"" price",,plain\r\n'


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "-cmd", "＝1", "-1-1"])
def test_a_formula_is_defused(cell):
    assert record(cell, "x") == f"'{cell},x\r\n"


@pytest.mark.parametrize(
    "cell", ["-3.5", "+7", "-", "--", "+", "+/-", "-12%", "-$4.50", "-1e-3", "-12 €", "a=b"]
)
def test_numbers_and_bare_signs_are_left_alone(cell):
    assert record(cell, "x") == f"{cell},x\r\n"


def test_a_negative_amount_with_a_decimal_comma_gets_no_apostrophe():
    assert record("-12,50 €", "x") == '"-12,50 €",x\r\n'
