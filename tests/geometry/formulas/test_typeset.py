"""Formulas as pdfLaTeX and Typst set them. The sources of the two PDFs are beside them."""

import re
import unicodedata
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import pdflayout
from sample_pages import converted

TEX, TYPST = (Path(__file__).with_name(name) for name in ("tex.pdf", "typst.pdf"))


@cache
def formulas(path):
    with pdflayout.open(path) as document:
        return [formula for page in document.pages for formula in page.formulas]


def has_block(text, block):
    """Whether the lines stand one under the other in the text, at one indent."""
    wanted, lines = block.strip("\n").split("\n"), text.split("\n")
    return any(
        all(line[indent:].startswith(part) for line, part in zip(lines[at:], wanted, strict=False))
        for at in range(len(lines) - len(wanted) + 1)
        for indent in range(60)
    )


@pytest.mark.parametrize(
    ("latex", "text", "number"),
    [
        (r"s = \sum_{i=1}^{n} \left( \frac{x_{i} - \mu}{\sigma} \right)^{2}", "s = ∑ᵢ₌₁ⁿ ((xᵢ−µ)/σ)²", "(1)"),
        (
            r"y = \sqrt[3]{\frac{1}{1 + e^{-t^{2}}}} + \int_{0}^{\infty} f(u)\,du",
            "y = ∛(1/(1+e^(−t²))) + ∫₀^(∞) f(u) du",
            None,
        ),
        (
            r"A = \begin{pmatrix} a_{1} & 0 & 0 \\ 0 & b & 0 \\ 0 & 0 & c \\ 1 & 2 & 3 \end{pmatrix}",
            "A = (a₁, 0, 0; 0, b, 0; 0, 0, c; 1, 2, 3)",
            None,
        ),
        (
            r"w_{k} = \begin{cases} 1 & \mathrm{if}\ k \notin \mathbb{Z} \\ "
            r"0 & \mathrm{otherwise} \end{cases}",
            "wₖ = {1, if k ∉ ℤ; 0, otherwise}",
            None,
        ),
        (
            r"\begin{aligned} z & = \hat{a} + \overline{bc} \\ & \neq \lim_{t\to0} \vec{v} \end{aligned}",
            "z = â + b̅c̅ ≠ lim_(t→0) v⃗",
            "(2)",
        ),
        ("p_{2} = q + 2", "p₂ = q + 2", "(4)"),
    ],
)
def test_a_display_has_its_structure_its_text_and_its_number(latex, text, number):
    assert (latex, text, True, number) in [formula[:4] for formula in formulas(TEX)]


@pytest.mark.parametrize(
    "part",
    [r"\hbar\omega", r"\underbrace{\overrightarrow{AB} \cdot n}_{=0}", r"\bigcup_{\substack{i< j \\ j< m}}"],
)
def test_rarer_signs_are_read(part):
    assert any(part in (formula.latex or "") for formula in formulas(TEX))


@pytest.mark.parametrize(
    "latex",
    [
        r"B = \begin{bmatrix} b_{1} & \cdots & 0 \\ \vdots & \ddots & \vdots \\ "
        r"0 & \cdots & b_{n} \end{bmatrix}",
        r"{R^{\mu}}_{\nu\rho} = \underline{u} \overset{D}{\longrightarrow} {S_{ab}}^{c}",
        r"\min_{x} \quad c^{T} x",
        r"P(X_{i} = \mathrm{no\ rain})",
        r"\mathrm{v}_{0} = 2",
        r"U_{1} \setminus V",
        r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}",
        r"\theta = \arccos \frac{k}{2}",
    ],
)
def test_a_formula_is_read_whole(latex):
    assert latex in [formula.latex for formula in formulas(TEX)]


def test_an_ordinal_a_chemical_name_and_a_mark_are_no_formulas_when_set_as_mathematics():
    assert not [formula for formula in formulas(TEX) if re.match("8|CO|.*0.05", formula.text)]


def test_a_high_exponent_between_brackets_is_no_row_of_a_matrix():
    assert not [each for each in formulas(TEX) if "matrix" in (each.latex or "") and "η" in each.text]


def test_only_what_has_structure_is_a_formula_in_a_line():
    first_display = next(at for at, formula in enumerate(formulas(TEX)) if formula.is_display)
    assert [formula[:2] for formula in formulas(TEX)[:first_display]] == [
        ("x_{i-1}", "xᵢ₋₁"),
        (r"x_{\mathrm{tr}}", "x_(tr)"),
        (r"\sqrt{g + k}", "√(g+k)"),
        (r"\frac{a+b}{2h}", "(a+b)/(2h)"),
        (r"\bar{y}", "ȳ"),
    ]


def test_a_formula_that_is_broken_over_two_lines_is_one():
    assert "t₁ + t₂ + t₃ + t₄ + t₅ + t₆ + 1 = 0" in [formula.text for formula in formulas(TEX)]


def test_a_line_of_prose_stays_one_line():
    assert "xᵢ₋₁ of the pound and the trace x_(tr) both depend on √(g+k) and\non (a+b)/(2h) in" in converted(
        TEX
    )


@pytest.mark.parametrize(
    "block",
    [
        """
     n  ⎛xᵢ − µ⎞²
s =  ∑  ⎜──────⎟                             (1)
    i=1 ⎝  σ   ⎠
""",
        """
    ⎛a₁  0  0⎞
A = ⎜0   b  0⎟
    ⎜0   0  c⎟
    ⎝1   2  3⎠
""",
        """
wₖ = ⎧ 1  if k ∉ ℤ
     ⎩ 0  otherwise
""",
        """
 µ       D
R    = u̲ ⟶ S  ᶜ
  νρ        ab
""",
    ],
)
def test_a_display_is_drawn_on_the_grid(block):
    assert has_block(converted(TEX), block)


@pytest.mark.parametrize("options", [{"poppler_spacing": True}, {"encoding": "ASCII7"}])
def test_the_drawing_is_ascii_for_pdftotext_and_other_encodings(options):
    text = converted(TEX, **options)
    assert "|------|" in text
    assert "\\/1 + e" in text
    assert not set("─⎛⎜⎝⎧│") & set(text)


def test_a_doubtful_display_has_no_latex_and_keeps_its_rows():
    assert [formula.number for formula in formulas(TEX) if formula.latex is None] == ["(6)", None, "(7)"]
    assert has_block(converted(TEX), "    a\nr = ─ + xy")


def test_numbered_equations_are_no_table_and_cells_are_no_displays():
    with pdflayout.open(TEX) as document:
        assert not any("q + 1" in cell for table in document.tables for row in table.rows for cell in row)
    assert has_block(converted(TEX), "Upper    h₁ = 2   t₁ = 4\nMiddle   h₂ = 3   t₂ = 5")
    assert not any(formula.is_display for formula in formulas(TEX) if formula.text.startswith("h"))


def test_typst_is_read_too():
    assert [formula.latex for formula in formulas(TYPST)] == [
        "x_{i-1}",
        r"\sqrt{g + k}",
        r"s = \sum_{i=1}^{n} \left( \frac{x_{i} - \mu}{\sigma} \right)^{2}",
        r"\hat{A} = \begin{pmatrix} a_{1} & 0 \\ 0 & b \\ 1 & 2 \\ 3 & 4 \end{pmatrix}"
        r" + \sqrt{\frac{1}{1 + t^{2}}}",
    ]


@pytest.mark.parametrize("path", [TEX, TYPST])
@pytest.mark.parametrize("mode", ["layout", "flow"])
def test_no_letter_or_figure_is_lost_or_doubled(path, mode):
    def counted(text):
        plain = unicodedata.normalize("NFKD", text.replace("∛", "3").replace("ℏ", "h"))
        return Counter(filter(str.isalnum, plain.replace("ˆ", "")))

    assert counted(converted(path, mode=mode)) == counted(converted(path, mode="raw"))
