"""Markdown has a page's formulas as LaTeX, and its other text as ever."""

from pathlib import Path

import pytest

import pdflayout
from minipdf import document, text, text_width
from sample_pages import converted

TEX = Path(__file__).parents[1] / "geometry/formulas/tex.pdf"


def line_with_variable(before, after, y=700, font="Serif", script="1"):
    x = 72 + text_width(before, 10, font)
    parts = text(72, y, before.strip(), 10, font), text(x, y, "x", 10, "SerifItalic")
    return "".join([*parts, text(x + 4.5, y + 1.5, script, 7, "Serif"), text(x + 11, y, after, 10, font)])


def test_displays_and_formulas_in_lines_are_latex_and_prices_are_not():
    markdown = converted(TEX, mode="markdown")
    assert "\n\n$$p_{2} = q + 2 \\tag{4}$$\n\n" in markdown
    assert (
        r"when the mean $\bar{y}$ is low and the toll is \$5 or \$7 for each 40 km2 of the basin.[^1]"
        in markdown
    )
    assert "tolls $t_{1} + t_{2} + t_{3} + t_{4} + t_{5} + t_{6} + 1 = 0$ in this one" in markdown
    assert "#" not in markdown


def test_a_command_that_is_printed_in_a_formula_is_not_run():
    assert r"= \backslash\mathrm{input}\{\mathrm{x}\}\%\$" in converted(TEX, mode="markdown")


@pytest.mark.parametrize("math", ["latex", "text"])
def test_a_doubtful_display_is_fenced(math):
    assert "```\n    a\nr = ─ + xy  (6)\n" in converted(TEX, mode="markdown", math=math)


def test_math_text_writes_the_linear_form():
    markdown = converted(TEX, mode="markdown", math="text")
    assert "\n\np₂ = q + 2 (4)\n\n" in markdown
    assert "The level xᵢ₋₁ of the pound" in markdown
    assert "frac" not in markdown


def test_math_applies_only_to_markdown():
    with pytest.raises(pdflayout.OptionError, match="math does not apply to flow"):
        pdflayout.extract_text(TEX, "flow", math="text")


@pytest.mark.parametrize(
    ("before", "after", "font", "written"),
    [
        ("It costs $5 when ", "is low.", "Serif", r"It costs \$5 when $x_{1}$ is low."),
        ("It holds when ", "is low.", "SerifItalic", "*It holds when $x_{1}$ is low.*"),
    ],
)
def test_a_formula_keeps_its_place_among_escapes_and_emphasis(before, after, font, written):
    assert (
        converted(document([line_with_variable(before, after, font=font)]), mode="markdown").strip()
        == written
    )


@pytest.mark.parametrize("word", ["as", "box"])
def test_a_formula_is_latex_after_a_word_that_ends_in_its_letter(word):
    before = f"The level is given {word} "
    x = 72 + text_width(before, 10, "Serif")
    page = text(72, 100, before.strip(), 10, "Serif") + text(x, 100, "x", 10, "SerifItalic")
    page += text(x + 7, 100, "=", 10, "Serif") + text(x + 15, 100, "y", 10, "SerifItalic")
    page += text(x + 19.5, 101.5, "1", 7, "Serif") + text(x + 26, 100, "in every pond.", 10, "Serif")
    assert converted(document([page]), mode="markdown") == before + "$x = y_{1}$ in every pond.\n"
