"""In ordinary type, only a variable with some structure is mathematics."""

import pytest

from minipdf import text_width
from pdflayout.base.limits import MAX_FORMULA_DEPTH
from pdflayout.geometry import find_layout
from pdflayout.geometry.formulas.seeds import find_seeds
from pdflayout.geometry.lines.ink import visible_ink
from pdflayout.render.latex import latex_of
from pdflayout.render.layout import layout_text
from sketch import PROSE, Sketch

# The font, the size and the rise of a part of a line, by its first character.
TYPE = {"/": ("SerifItalic", 10, 0), "^": ("Serif", 7, 3.6), "_": ("Serif", 7, -1.5)}


def line(*parts, page=None, x=72, y=100):
    page = page or Sketch()
    for part in parts:
        font, size, rise = TYPE.get(part[0], ("Serif", 10, 0))
        text = part[1:] if part[0] in TYPE else part
        page.text(x + 2.5 * text.startswith(" "), y - rise, text.strip(), size, font)
        x += text_width(text, size, font)
    return page


def latex(page):
    return [latex_of(formula) for sheet in find_layout(page.content()).sheets for formula in sheet.formulas]


@pytest.mark.parametrize(
    ("parts", "written", "text"),
    [
        (("the level ", "/x", "_1", " = 3, they say"), "x_{1} = 3", "the level x₁ = 3, they say"),
        (("a fit (", "/R", "^2", " = 0.9) is good"), "R^{2} = 0.9", "a fit (R² = 0.9) is good"),
        (("the most, ", "/V", "_max", ", is low"), r"V_{\max}", "the most, Vmax, is low"),
    ],
)
def test_an_italic_letter_with_a_script_is_a_formula(parts, written, text):
    assert (latex(line(*parts)), line(*parts).lines()) == ([written], [text])


@pytest.mark.parametrize(
    "parts",
    [
        ("as the tide", "^1", " turns"),
        ("about 10", "^6", " litres of CO", "_2"),
        ("over 40 km", "^2", " at $5 or $7"),
        ("as seen ", "/in vivo", "^12", " before"),
        ("a small change (", "/p", " < 0.05)", "^12", " in size"),
        ("/The uptake of H", "_2", "/O in winter"),
        ("/Measured at 1000 W/m", "^2", "/ in summer"),
        ("/The uptake of CO", "_2", "/ in winter"),
        ("where ", "/x", " = 3 and more"),
    ],
)
def test_marks_units_prices_and_flat_signs_are_no_formulas(parts):
    assert latex(line(*parts)) == []


def test_a_page_of_prose_and_a_table_is_not_parsed():
    page = (
        Sketch()
        .table([72, 160], 300, [["Tolls", "(1)"], ["Rents", "(12)"]])
        .grid([70, 150, 220], [290, 303, 316])
    )
    page.column(72, 100, PROSE)
    content = line("as the tide", "^1", " turns ", "/in vivo", "^2", page=page, y=400).content()
    assert find_seeds(visible_ink(content.glyphs), content, 10) is None


def test_upright_signs_with_a_number_are_a_display():
    page = line("Na", "^+", " + e = Na", x=150, y=120).text(300, 120, "(3)", font="Serif")
    [formula] = (
        find_layout(page.text(72, 100, "The cell works by this change alone:").content()).sheets[0].formulas
    )
    assert (formula.text, formula.is_display, formula.number) == ("Na⁺ + e = Na", True, "(3)")


@pytest.mark.parametrize(("x", "numbers"), [(130, 0), (170, 1)])
def test_an_equation_s_number_has_no_text_close_on_both_sides(x, numbers):
    page = line("/x", "_1", " = 3").text(105, 100, "(12)", font="Serif").text(x, 100, "or 4", font="Serif")
    content = page.content()
    assert len(find_seeds(visible_ink(content.glyphs), content, 10).numbers) == numbers


def test_a_line_of_prose_beside_a_formula_is_not_parsed():
    content = line("/x", "_1", page=Sketch().text(320, 100, PROSE[:50])).content()
    assert len(find_seeds(visible_ink(content.glyphs), content, 10).glyphs) == 2


@pytest.mark.parametrize(
    ("start", "period", "text"), [("0.", "3", "0.3\u0304"), ("0,1", "42", "0,14\u03052\u0305")]
)
def test_a_recurring_decimal_keeps_its_bar(start, period, text):
    page = line(f"a share of {start}{period} is left")
    x0 = 72 + text_width(f"a share of {start}", 10, "Serif")
    page.rules.append((x0, 92, x0 + text_width(period, 10, "Serif"), 92))
    assert page.lines() == [f"a share of {text} is left"]
    assert latex(page) == [rf"{start}\overline{{{period}}}"]


def test_a_rule_over_bold_figures_is_no_overline():
    page = line("a year of ", "/x", "_1", " and").text(200, 100, "8", font="SerifBold")
    page.rules.append((200, 91.5, 205, 91.5))
    assert latex(page) == ["x_{1}"]


def test_an_equation_at_the_foot_of_a_column_stays_in_it():
    page = Sketch()
    lines = max(len(page.column(x, 100, PROSE)) for x in (72, 320))
    line("/x", "_1", " = 3", page=page, x=130, y=112 + 12 * lines)
    [columns] = find_layout(page.content()).sheets[0].regions
    assert columns.stacks[0][-1].rows[-1].phrases[0].text == "x₁ = 3"


@pytest.mark.parametrize("options", [{"poppler_spacing": True}, {"pitch": 4.5}])
def test_a_number_stays_in_its_column_when_places_are_fixed(options):
    page = Sketch()
    for x, y in ((72, 100), (72, 270), (320, 100), (320, 232)):
        page.column(x, y, PROSE)
    line("/x", "_1", " = 3", page=page, x=130, y=245).text(270, 245, "(3)", font="Serif")
    lines = layout_text(find_layout(page.content()), **options).splitlines()
    assert max(map(len, lines)) < 130
    assert any("x" in line and "= 3" in line and "(3)" in line[:70] for line in lines)


def test_a_short_band_of_columns_under_a_wide_equation_is_read_column_by_column():
    page = Sketch()
    for x in (72, 320):
        page.column(x, 100, PROSE, justify=230)
    line("/x", "_1", " = 3 + 4 + 5 + 6 + 7 + 8 + 9 + 10 + 11 + 12 + 13 + 14 + 15", page=page, x=170, y=250)
    page.text(84, 290, "Here the keeper takes the level of the pound as")
    full = "one that is still to be found, and so he can solve"
    page.text(
        72, 302, full, space=(230 - text_width(full.replace(" ", ""), 10, "Sans")) / 10 / full.count(" ")
    )
    page.text(320, 290, "the whole system at once.")
    last = find_layout(page.content()).sheets[0].regions[-1]
    assert [stack[0].rows[0].phrases[0].text[:9] for stack in last.stacks] == ["Here the ", "the whole"]


def test_the_short_last_line_of_a_paragraph_is_no_display():
    page = Sketch().text(72, 88, "The keeper reads the gauge and finds that", font="Serif")
    [formula] = find_layout(line("/x", "_1", " = 3.", page=page).content()).sheets[0].formulas
    assert not formula.is_display


@pytest.mark.parametrize("depth", [5, 3 * MAX_FORMULA_DEPTH])
def test_nesting_has_a_limit_beyond_which_no_glyph_is_lost(depth):
    page = line("/y", " =", x=50)
    for level in range(depth):  # a continued fraction
        left, y, right = 68 + 16 * level, 100 + 16 * level, 70 + 16 * depth + level / -100
        page.text((left + right) / 2, y - 6.8, "x", font="SerifItalic", align=0.5)
        page.rules.append((left, y - 2.6, right, y - 2.6))
        if level + 1 < depth:
            page.text(left, y + 16, "1+", font="Serif")
        else:
            page.text((left + right) / 2, y + 7, "234", font="Serif", align=0.5)
    assert "".join(page.lines()).count("x") == depth
    deepest = max((written.count("frac") for written in latex(page) if written), default=0)
    assert deepest == depth if depth == 5 else deepest <= MAX_FORMULA_DEPTH


@pytest.mark.parametrize("last", [[], [["Smokers", "211", "(20.3)"]]])
def test_a_row_with_a_relation_and_a_share_in_brackets_is_no_numbered_equation(last):
    rows = [["Group", "No.", "(%)"], ["Men", "100", "(11.0)"], ["Women", "137", "(14.1)"]]
    rows += [["Age < 40", "174", "(17.2)"], *last]
    page = Sketch().table([72, 190, 230], 100, rows, [0, 1, 1])
    assert (page.grids(), latex(page)) == ([rows], [])


def test_a_share_in_brackets_stays_in_its_row_under_a_row_with_a_relation():
    rows = [
        ["Income", "No.", "(%)", "Odds", "Range"],
        ["<25,000", "2,771", "(9.4)", "4.9", "[4.1 to 5.9]"],
        ["Middle", "1,650", "(5.3)", "2.6", "[2.2 to 3.2]"],
        ["High", "700", "(3.7)", "1.8", "[1.4 to 2.3]"],
    ]
    assert Sketch().table([72, 170, 200, 250, 330], 100, rows, [0, 1, 1, 1, 1]).grids() == [rows]


@pytest.mark.parametrize("label", ["Loans < 1 year", "= Net result"])
def test_a_negative_amount_after_a_label_with_a_relation_stays_in_its_table(label):
    rows = [["Item", "2024"], ["Cash", "120"], ["Stock", "220"], [label, "(45)"]]
    page = Sketch().table([72, 230], 100, rows, [0, 1])
    assert (page.grids(), latex(page)) == ([rows], [])


@pytest.mark.parametrize("xs", [[72, 130, 230], [72, 190, 290]])
def test_a_note_s_number_after_a_label_and_a_count_stays_in_its_table(xs):
    rows = [["Arm", "Size", "Note"], ["Control", "n = 98", "(2)"], ["Group", "n = 120", "(1)"]]
    page = Sketch().table(xs, 100, rows)
    assert (page.grids(), latex(page)) == ([rows], [])


def test_the_number_of_a_clause_stays_before_it():
    rows = [["(1)", "Fee = 5% of the price"], ["(2)", "It is due at once."]]
    assert Sketch().table([72, 110], 100, rows).lines() == [" ".join(row) for row in rows]


def test_a_symbol_and_its_limit_are_two_cells():
    page = Sketch().table([72, 120], 100, [["Symbol", "Value"]], font="Serif")
    for row, value in enumerate(["< 5 pF", "+12", "5 ns", "> 0.99"], 1):
        line("/V", f"_{row}", page=page, y=100 + 13 * row).text(120, 100 + 13 * row, value, font="Serif")
    assert page.grids()[0][1:] == [["V₁", "< 5 pF"], ["V₂", "+12"], ["V₃", "5 ns"], ["V₄", "> 0.99"]]


def test_a_label_keeps_the_brackets_of_its_subscript():
    assert line("/R", "_DS(on)").lines() == ["RDS(on)"]


def test_the_sides_of_a_typed_box_are_no_matrix():
    rows = [["│", name, "│", "√", "│"] for name in ("Export", "Import", "Print")]
    lines = Sketch().table([72, 82, 130, 140, 156], 100, rows, leading=10).lines()
    assert [text.split() for text in lines] == rows


def test_a_tick_under_the_border_of_its_cell_is_no_root():
    page = Sketch().text(72, 100, "Nuts").text(130, 100, "√", align=1).text(133, 100, "12")
    page.rules += [(70, 91, 131, 91), (131, 91, 150, 91)]
    assert latex(page) == []


@pytest.mark.parametrize(
    ("parts", "written"),
    [
        (("a load of ", "/F", "_1", " = 12 500 N"), r"F_{1} = 12\ 500"),
        (("a load of ", "/F", "_1", " = 1'200 N"), r"F_{1} = 1\text{’}200"),
        (("a load of ", "/F", "_1", " = 2½ tons"), r"F_{1} = 2\text{½}"),
        (("the term -3", "/x", "^2", " is small"), "-3x^{2}"),
        (("the term .5", "/x", "^2", " is small"), ".5x^{2}"),
        (("the pseudo-", "/R", "^2", " is small"), "R^{2}"),
    ],
)
def test_a_formula_has_the_whole_of_its_figure(parts, written):
    assert latex(line(*parts)) == [written]


def test_an_equation_that_starts_with_a_sign_does_not_carry_on_the_one_above():
    page = line("2", "/x", "_1", " = 1", x=150)
    line("-", "/x", "_2", " = 2", page=page, x=151.7, y=114)
    [formula] = find_layout(page.content()).sheets[0].formulas
    assert formula.text == "2x₁ = 1; -x₂ = 2"


@pytest.mark.parametrize("degree", ["3", "12+1"])
def test_the_degree_of_a_root_is_whole_and_without_the_exponent_before_it(degree):
    page = line("/x", "^2")
    x = 83 + text_width(degree, 5, "Serif")
    page.text(x, 96, degree, 5, "Serif", align=1).text(x - 4, 100, "√", font="Serif")
    start = x - 4 + text_width("√", 10, "Serif")
    page.text(start, 100, "y", font="SerifItalic").rules.append((start, 92, start + 4.5, 92))
    [written] = latex(page)
    assert written.startswith("x^{2}") and degree in written.partition("sqrt")[2]


def test_a_denominator_may_have_an_overline_as_long_as_the_bar():
    page = line("/y", " =").text(92, 93, "1", font="Serif").text(92, 108, "z", font="SerifItalic")
    page.rules += [(92, 97.5, 97, 97.5), (92, 101, 97, 101)]
    assert latex(page) == [r"y = \frac{1}{\overline{z}}"]


def test_the_bar_of_a_denominator_in_a_line_of_prose_stays_on_its_letter():
    page = line("in every case that we saw the ratio was ", "/y", " =")
    x = page.words[-1][-1][1] + 9
    page.text(x, 93, "1", font="Serif").text(x, 108, "z", font="SerifItalic").text(
        x + 9, 100, "or less", font="Serif"
    )
    page.rules += [(x, 97.5, x + 5, 97.5), (x, 101, x + 5, 101)]
    assert "y = 1/z\u0304 or less" in page.lines()[0]
