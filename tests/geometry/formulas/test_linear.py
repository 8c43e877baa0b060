"""The form of a formula on one line keeps its value."""

import pytest

from pdflayout.geometry.formula_tree import Accented, Fraction, Root, Scripted, Sign
from pdflayout.geometry.formulas.linear import linear
from pdflayout.geometry.formulas.signs import OVERLINE

A, B, X = (Sign(letter, "italic") for letter in "abx")
ONE, TWO, THREE = map(Sign, "123")


def power(base, exponent):
    return Scripted(base, (), (exponent,))


@pytest.mark.parametrize(
    ("nodes", "text"),
    [
        ([Fraction((ONE,), (power(TWO, A), power(THREE, B)))], "1/(2ᵃ3ᵇ)"),
        ([Fraction((ONE,), (TWO, power(THREE, B)))], "1/23ᵇ"),
        ([Root((Sign("("), A, Sign("−"), B, power(Sign(")"), TWO)), ())], "√((a−b)²)"),
        ([X, Sign("÷"), Fraction((A,), (B,))], "x÷(a/b)"),
        ([Accented((power(X, TWO),), OVERLINE)], f"x{OVERLINE}²{OVERLINE}"),
        ([power(Accented((X,), OVERLINE), TWO)], "x\u0304²"),
    ],
)
def test_brackets_and_bars_show_what_belongs_together(nodes, text):
    assert linear(tuple(nodes)) == text
