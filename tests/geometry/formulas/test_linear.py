"""The form of a formula on one line keeps its value."""

import pytest

from pdflayout.geometry.formula_tree import Accented, Fraction, Root, Scripted, Sign, Space
from pdflayout.geometry.formulas.linear import linear
from pdflayout.geometry.formulas.signs import OVERLINE

A, B, X = (Sign(letter, "italic") for letter in "abx")
ONE, TWO, THREE = map(Sign, "123")
HALF, SPACE = Fraction((ONE,), (TWO,)), Space(False)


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
        ([Fraction((ONE, SPACE, HALF), (THREE,))], "(1 1/2)/3"),
        ([TWO, power(HALF, Sign("◦"))], "2 1/2°"),
        ([TWO, power(HALF, THREE)], "2(1/2)³"),
        ([Fraction((Sign("W"),), (Sign("m"), SPACE, Sign("K")))], "W/(m K)"),
    ],
)
def test_brackets_and_bars_show_what_belongs_together(nodes, text):
    assert linear(tuple(nodes)) == text
