"""Small stacked fractions are written on their line."""

import pytest

from minipdf import text_width
from sketch import Sketch


def with_fraction(before, numerator, denominator, after, size=7, room=1.2):
    """A line at y = 100, with a fraction set as TeX does."""
    x0 = 72 + text_width(before, 10, "Sans") + room
    x1 = x0 + max(text_width(part, size, "Sans") for part in (numerator, denominator))
    page = Sketch().text(72, 100, before.strip())
    page.text((x0 + x1) / 2, 96, numerator, size, align=0.5)
    page.text((x0 + x1) / 2, 96.5 + size, denominator, size, align=0.5)
    page.rules.append((x0, 97.5, x1, 97.5))
    return page.text(x1 + room + 3 * after.startswith(" "), 100, after.strip())


@pytest.mark.parametrize(
    ("parts", "line"),
    [
        (("Add 3", "1", "2", " cups of flour"), "Add 3 1/2 cups of flour"),
        (("Add 3", "11", "11", " cups of flour"), "Add 3 11/11 cups of flour"),
        (("The mean is ", "a+b", "2c", " at most"), "The mean is (a+b)/(2c) at most"),
        (("The rate is ", "1", "n-1", " at most"), "The rate is 1/(n-1) at most"),
        (("The area is ", "1", "2", "bh at most"), "The area is 1/2 bh at most"),
    ],
)
@pytest.mark.parametrize("room", [0, 1.2])
def test_a_fraction_keeps_its_value(parts, line, room):
    assert with_fraction(*parts, room=room).lines() == [line]


def test_a_displayed_fraction_keeps_its_layout():
    page = Sketch().text(72, 100, "y =").text(92, 93, "ab").text(92, 107, "cd").text(108, 100, "+ 1")
    page.rules.append((92, 97.5, 103, 97.5))
    assert [line.split() for line in page.lines()] == [["ab"], ["y", "=", "──", "+", "1"], ["cd"]]


def test_a_total_under_a_rule_is_no_denominator():
    page = Sketch().text(72, 100, "Tolls").text(200, 100, "1,200").text(200, 113, "3,400")
    page.text(72, 113, "Total").rules.append((200, 103, 225, 103))
    assert [line.split() for line in page.lines()] == [["Tolls", "1,200"], ["Total", "3,400"]]


def test_an_exponent_stays_with_a_sign_that_understates_its_width():
    page = Sketch().text(72, 100, "About 10")
    x = 72 + text_width("About 10", 10, "Sans")
    page.text(x, 96, "-", 6).text(x + 4.5, 96, "3", 6).text(x + 11, 100, "litres")
    assert page.lines() == ["About 10⁻³ litres"]
