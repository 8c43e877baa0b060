"""What is written is read back with a real CommonMark parser, with GitHub's extensions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pdflayout
from command import run, save
from markdown_reading import EMPHASIS, PARSER, PLAIN, seeded, text_of, texts
from minipdf import rule, text, text_width
from pdflayout.render.markdown import table_head
from pdflayout.render.markdown_text import fenced, inline, line_of
from reports import MORE_TOLLS, TOLLS, report
from sample_pages import NETS, TIDE, column, converted, lines, pdf, script_pdf


def html(*pages):
    return PARSER.render(pdflayout.extract_text(pdf(*pages), "markdown")).replace("\n", "")


@seeded
@given(texts.filter(bool))
def test_any_text_stays_text(printed):
    opening, token, _ = PARSER.parse(line_of(printed))
    assert (opening.type, text_of(token)) == ("paragraph_open", printed)
    cells = [token for token in PARSER.parse(table_head([[inline(printed)]], 1)) if token.type == "inline"]
    assert list(map(text_of, cells)) == [printed]
    assert [token.content for token in PARSER.parse(fenced([printed]))] == [printed + "\n"]


@seeded
@given(st.lists(st.tuples(texts.filter(bool), st.integers(0, 7)), min_size=1, max_size=4))
def test_emphasis_adds_nothing_to_any_text(runs):
    printed = " ".join(own for own, _ in runs)
    emphasis = b"\0".join(bytes([mark]) * len(own) for own, mark in runs)
    opening, token, _ = PARSER.parse(line_of(printed, emphasis))
    assert (opening.type, text_of(token, PLAIN | EMPHASIS)) == ("paragraph_open", printed)


def test_headings_have_levels_and_cannot_be_closed_by_their_text():
    page = text(72, 70, "A Year at the Quay", 20, "SerifBold") + text(
        72, 110, "1 Boats in C#", 13, "SerifBold"
    )
    page += column(72, 130, TIDE) + text(72, 210, "1.1 Nets", 10, "SerifBold") + column(72, 226, NETS)
    assert (
        html(page)
        == f"<h1>A Year at the Quay</h1><h2>1 Boats in C#</h2><p>{TIDE}</p><h3>1.1 Nets</h3><p>{NETS}</p>"
    )


def test_bold_italic_and_struck_words():
    page, x = "", 72
    for word, font in [
        ("The", ""),
        ("fee", "Bold"),
        ("for", ""),
        ("Anas,", "Italic"),
        ("is", ""),
        ("ten", ""),
        ("six.", ""),
    ]:
        page += text(x, 100, word, font="Serif" + font) + rule(x, 97, x + 12.2, 97) * (word == "ten")
        x += text_width(word + " ", font="Serif" + font)
    assert html(page) == "<p>The <strong>fee</strong> for <em>Anas</em>, is <s>ten</s> six.</p>"


def test_lists_nest_and_keep_their_numbers():
    page = lines(72, 100, ["1. Open the gate", "2. Check these:"]) + lines(
        90, 124, ["• the rope", "• the oar"]
    )
    page += lines(72, 148, ["3. Shut it", "7. Go home"])
    nested = "<ul><li>the rope</li><li>the oar</li></ul>"
    assert html(page) == (
        f"<ol><li>Open the gate</li><li>Check these:{nested}</li><li>Shut it</li></ol>"
        '<ol start="7"><li>Go home</li></ol>'
    )


def test_code_is_fenced():
    page = column(72, 100, TIDE) + lines(72, 180, ["if x < 3:", "    y = `z`"], font="Mono")
    assert "<pre><code>if x &lt; 3:    y = `z`</code></pre>" in html(page)


def test_a_table_is_one_over_pages():
    tokens = PARSER.parse(pdflayout.extract_text(report(), "markdown"))
    start = [at for at, token in enumerate(tokens) if token.type == "table_open"][-1]
    cells = [text_of(token) for token in tokens[start:] if token.type == "inline"]
    assert cells == [cell for row in TOLLS + MORE_TOLLS for cell in row]


def test_a_lookalike_is_escaped_too(tmp_path):
    done = run(
        "--markdown", "--encoding", "ascii", save(tmp_path / "a.pdf", pdf(text(72, 100, "See ‹b›that‹/b›.")))
    )
    assert PARSER.render(done.stdout.decode()) == "<p>See &lt;b&gt;that&lt;/b&gt;.</p>\n"


@pytest.mark.parametrize("flags", [["--markdown"], ["--flow", "--no-page-breaks"], ["--json", "--blocks"]])
def test_workers_give_the_same_bytes(tmp_path, flags):
    heading = text(72, 400, "The market", 13, "SerifBold")
    page = column(72, 100, "put to sea. " + NETS) + heading + column(72, 420, TIDE + " Then they", ends=False)
    source = save(tmp_path / "a.pdf", pdf(*[page] * 85))
    one, two = (run(*flags, "-j", jobs, source).stdout for jobs in (1, 2))
    assert (one, one.count(b"Nets were")) == (two, 85 * (1 + ("--json" in flags)))


def test_a_batch_writes_md_files(tmp_path):
    [result] = pdflayout.convert_many([save(tmp_path / "a.pdf", report())], tmp_path / "out", mode="markdown")
    assert (result.output.name, result.output.read_text("utf-8").splitlines()[0]) == ("a.md", "# Stores")


def marked_list(*marks, indents=(0, 0, 0)):
    """The words are Russian, since Latin letters of one width would be code."""
    items = zip(marks, indents, ["Канат", "Весло", "Лампа"], strict=True)
    placed = [(72 + x, 100 + 14 * at, f"{mark} {name}") for at, (mark, x, name) in enumerate(items)]
    return pdflayout.extract_text(script_pdf(placed, advance=550), "markdown").splitlines()


@pytest.mark.parametrize("empty, chosen", ["○●", "□■", "□✔", "☐☒", "❒☑"])
def test_the_answers_of_a_form_are_task_list_items(empty, chosen):
    assert marked_list(empty, chosen, empty) == ["- [ ] Канат", "- [x] Весло", "- [ ] Лампа"]


def test_squares_and_discs_of_one_kind_on_each_level_are_bullets():
    assert marked_list(*"■■■") == ["- Канат", "- Весло", "- Лампа"]
    assert marked_list(*"●○●", indents=(0, 18, 0)) == ["- Канат", "  - Весло", "- Лампа"]
    assert marked_list(*"☐☐☐") == ["- [ ] Канат", "- [ ] Весло", "- [ ] Лампа"]


def test_a_run_that_holds_an_address_keeps_its_strike_and_emphasis():
    old = "old@example.org"
    page = text(72, 100, f"{old} is now", font="Serif") + rule(72, 97, 72 + text_width(old, font="Serif"), 97)
    page += text(176, 100, "at www.example.org", font="SerifBold")
    assert html(page) == (
        f"<p><s><code>{old}</code></s> is now <strong>at <code>www.example.org</code></strong></p>"
    )


@pytest.mark.parametrize("line", ["-5% on the year", "--help lists all", "+3 boats", "#7 is the best"])
def test_a_sign_that_starts_no_block_is_not_escaped(line):
    assert pdflayout.extract_text(pdf(text(72, 100, line)), "markdown").removeprefix("# ") == line + "\n"


def test_a_closing_quotation_mark_is_no_part_of_an_address():
    page = column(72, 100, TIDE + ' See "http://example.org/tolls" for more.', width=400)
    assert '"`http://example.org/tolls`"' in pdflayout.extract_text(pdf(page), "markdown")


@pytest.mark.parametrize(
    ("signs", "kept"),
    [("✓✓✗", "✓✓✗"), ("++–", "++–"), ("▲▲▼", "▲▲▼"), ("▲▲▲", ""), ("✗✗✗", "✗✗✗"), ("✓✓✓", ""), ("–––", "")],
)
def test_a_marker_that_says_yes_or_no_is_kept(signs, kept):
    names = ["Fresh water", "Night mooring", "Electric power"]
    placed = [
        (72, 100 + 14 * at, f"{sign} {name}")
        for at, (sign, name) in enumerate(zip(signs, names, strict=True))
    ]
    written = PARSER.render(pdflayout.extract_text(script_pdf(placed, advance=800), "markdown"))
    items = (f"<li>{kept[at : at + 1]} {name}</li>".replace("> ", ">") for at, name in enumerate(names))
    assert written.replace("\n", "") == f"<ul>{''.join(items)}</ul>"


@pytest.mark.parametrize("title", ["Berth #", "Notes on https://a.example/guide#tolls"])
def test_a_heading_keeps_its_hash_signs(title):
    written = html(text(72, 70, title, 16, "SansBold") + column(72, 100, TIDE))
    assert written.replace("<code>", "").replace("</code>", "").startswith(f"<h1>{title}</h1>")


def test_struck_text_stays_struck_in_an_encoding_that_lacks_a_character():
    before, struck = "The keeper’s toll is ", "five pounds"
    x = 72 + text_width(before, 10, "Serif")
    page = column(72, 100, TIDE) + text(72, 180, f"{before}{struck} six pounds a day.", 10, "Serif")
    page += rule(x, 177, x + text_width(struck, 10, "Serif"), 177)
    written = converted(pdf(page), mode="markdown", encoding="ASCII7")
    assert "The keeper's toll is ~~five pounds~~ six pounds a day." in written


@pytest.mark.parametrize(
    "printed, shown",
    [
        (["> 50 kg: two people", "> 100 kg: a crane"], ["&gt; 50 kg: two people", "&gt; 100 kg: a crane"]),
        (["~ 5 min on foot", "~ 10 min by bus"], ["~ 5 min on foot", "~ 10 min by bus"]),
        (["– 25.00 EUR discount"], ["– 25.00 EUR discount"]),
        (["- 4.5", "- 3.2"], ["- 4.5", "- 3.2"]),
        (["- 20.00 discount", "- 1,250.00 deposit"], ["- 20.00 discount", "- 1,250.00 deposit"]),
        (["- 12.03.2024 sent", "- 14.03.2024 paid"], ["12.03.2024 sent", "14.03.2024 paid"]),
        (["- 2 eggs", "- 3 plums"], ["2 eggs", "3 plums"]),
        (["> 2 eggs", "> Salt"], ["2 eggs", "Salt"]),
    ],
)
def test_the_sign_of_a_figure_is_not_dropped_as_a_bullet(printed, shown):
    page = column(72, 100, TIDE, width=400) + lines(72, 160, printed) + column(72, 220, NETS, width=400)
    assert "".join(f"<li>{item}</li>" for item in shown) in html(page)


def test_dollar_signs_in_different_runs_of_emphasis_are_escaped():
    assert line_of("$5 or 3$", b"\0\0\0\1\1\0\0\0") == r"\$5 **or** 3\$"


def test_a_paragraph_at_the_margin_is_not_inside_an_item_with_a_narrow_marker():
    page = lines(72, 160, ["- Oats", "- Barley"]) + column(72, 200, NETS, width=400)
    assert html(page) == f"<ul><li>Oats</li><li>Barley</li></ul><p>{NETS}</p>"
