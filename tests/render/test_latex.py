"""The LaTeX of a formula is valid, and no character of a PDF becomes a command."""

import json
import shutil
import subprocess
import unicodedata
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import pdflayout
from pdflayout.geometry.formula_tree import (
    Accented,
    Fenced,
    Matrix,
    ParsedFormula,
    Root,
    Scripted,
    Segment,
    Sign,
    Space,
)
from pdflayout.geometry.formulas.signs import ACCENTS, FENCES
from pdflayout.render.latex import latex_of

ROOT = Path(__file__).parents[2]
KATEX = ROOT / "build/katex/node_modules/katex"
CHECK = """
const katex = require(process.argv[1]);
for (const latex of JSON.parse(require("fs").readFileSync(0, "utf8")))
    try { katex.renderToString(latex, {displayMode: true, strict: false}); }
    catch (error) { console.log(latex); }
"""
X = (Sign("x", "italic"),)


def written(*nodes):
    return latex_of(ParsedFormula(nodes, (Segment("x", 0, 1, 0),), (0, 0, 1, 1)))


def typed(text):
    return written(*(Sign(char, "italic" if char.isalpha() else "upright") for char in text))


@pytest.mark.parametrize(
    ("text", "latex"),
    [(r"\input{x}", r"\backslash input\{x\}"), ("$%#_", r"\$\%\#\_"), ("a&b^^5c", r"a\& b\wedge\wedge5c")],
)
def test_the_characters_of_a_pdf_are_escaped(text, latex):
    assert typed(text) == latex


@pytest.mark.parametrize(
    "text", ["<img/src=x>", "[a](b)", "![a](b)", "http://a.org", "www.a.org", "a@b.org", "`a`"]
)
def test_a_reader_that_knows_no_formulas_finds_no_markup_in_one(text):
    [_, paragraph, _] = MarkdownIt("gfm-like").parse(f"${typed(text)}$")
    assert {token.type for token in paragraph.children} == {"text"}


def test_an_unknown_glyph_leaves_a_formula_without_latex():
    assert latex_of(ParsedFormula(X, (Segment("x\ufffd", 0, 1, 0),), (0, 0, 1, 1))) is None


def all_kinds():
    """Every character of the usual blocks in every place, every accent and bracket, and two typeset pages."""
    blocks = (0x21, 0x17F), (0x2B0, 0x3FF), (0x2010, 0x23FF), (0x27C0, 0x27FF), (0x2A00, 0x2AFF)
    for sign in (
        Sign(chr(code))
        for first, last in blocks
        for code in range(first, last)
        if unicodedata.category(chr(code))[0] in "LNPS"
    ):
        yield written(
            Scripted(sign, (sign,), (sign, sign)), Root((sign,), (sign,)), Matrix(((X,), ((sign,),)))
        )
    for mark in {*ACCENTS.values(), "⏞", "⏟", "\u0305", "\u20d6"}:
        yield written(Scripted(Accented(X * 2, mark), X, X, is_stacked=True), Accented(X, mark))
    for fence in FENCES:
        yield written(Fenced(fence, (Matrix(((X, X, X), (X, (), X))),), ""), Fenced("(", X, fence))
    yield written(Scripted(Scripted(Sign("∑"), X, X, is_stacked=True), X, (Sign("′"),)))
    for name in ("tex.pdf", "typst.pdf"):
        with pdflayout.open(ROOT / "tests/geometry/formulas" / name) as document:
            yield from (
                formula.latex for page in document.pages for formula in page.formulas if formula.latex
            )


@pytest.mark.skipif(
    not (shutil.which("node") and KATEX.exists()),
    reason="needs KaTeX: npm install --no-save --prefix build/katex katex",
)
def test_katex_accepts_whatever_is_written():
    broken = r"x^{1}^{2}"
    given = json.dumps([*all_kinds(), broken])
    result = subprocess.run(
        ["node", "-e", CHECK, KATEX], input=given, text=True, capture_output=True, check=True
    )
    assert [line for line in result.stdout.splitlines() if not line.startswith("No character metrics")] == [
        broken
    ]


def test_two_units_keep_the_space_between_them():
    assert written(Sign("m"), Space(False), Sign("K")) == r"\mathrm{m\ K}"
