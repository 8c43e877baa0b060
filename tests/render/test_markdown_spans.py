"""Links, footnotes, code spans and page markers, read back with a real parser."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pdflayout
from command import run
from markdown_reading import EMPHASIS, PARSER, PLAIN, seeded, text_of, texts
from minipdf import document, rule, text, text_width
from pdflayout.render.encoding import Encoder
from pdflayout.render.markdown_text import line_of, with_spans
from pdflayout.render.spans import hold
from pdflayout.structure.passages import Span
from reports import report
from sample_pages import GOLDENS, MARKET, NETS, TIDE, column, lines, pdf
from typeset import BODY_FONT

PICTURE = "q 400 0 0 300 100 200 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"


def markdown(*pages, **options):
    return pdflayout.extract_text(pdf(*pages), "markdown", **options)


def line(y, *runs, size=10):
    """Operators for runs of (words, font), one after the other. The font "up" is raised and small."""
    shown, x = "", 72
    for words, font in runs:
        place = (y - 0.35 * size, words, 0.7 * size, "Serif") if font == "up" else (y, words, size, font)
        shown += text(x, *place)
        x += text_width(*place[1:])
    return shown


def link(x, y, words, uri):
    box = f"{x - 1} {789 - y} {x + text_width(words) + 1} {801 - y}"
    return f"<< /Subtype /Link /Rect [{box}] /A << /S /URI /URI <{uri.encode().hex()}> >> >>"


def linked(page, *links):
    return document([page], page_entries=f"/Annots [{' '.join(links)}]")


@pytest.mark.parametrize(
    "uri, written",
    [
        ("https://a.example/x", "[See tide](https://a.example/x)"),
        ("MAILTO:a@b.example", "[See tide](MAILTO:a@b.example)"),
        ("http://a.example/a) <b>&lt;é", "[See tide](http://a.example/a%29%20%3Cb%3E\\&lt;%C3%A9)"),
        ("javascript:go()", "See tide"),
        ("file:///notes", "See tide"),
    ],
)
def test_only_web_and_mail_targets_become_links(uri, written):
    source = linked(text(72, 100, "See tide tables at www.b.example now."), link(72, 100, "See tide", uri))
    rest = " tables at `www.b.example` now.\n"
    assert run("--markdown", "--links", "-", input=source).stdout.decode() == written + rest
    assert pdflayout.extract_text(source, "markdown") == "See tide" + rest


def test_a_link_in_a_cell():
    rows = [
        ("Lock", "Toll", "Rise"),
        ("Upper gate", "4", "2.5"),
        ("Middle", "5", "3.0"),
        ("Lower", "6", "1.5"),
    ]
    page = "".join(
        text(72 + 100 * x, 100 + 14 * y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)
    )
    source = linked(page, link(72, 114, "Upper", "https://a.example/"))
    assert "| [Upper](https://a.example/) gate | 4 |" in pdflayout.extract_text(
        source, "markdown", links=True
    )


def test_a_link_stays_a_link_in_a_row_that_is_too_long_for_a_chunk():
    rows = [("Lock", "Toll", "Remark"), ("Upper", "4", "Closed on all Sundays in the winter months")]
    rows += [("Middle", "5", "Open"), ("Lower", "6", "Open")]
    page = "".join(
        text(72 + 100 * x, 100 + 14 * y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)
    )
    page += "".join(rule(72, y, 520, y) for y in (90, 104, 148))
    source = linked(page, link(72, 114, "Upper", "https://a.example/"))
    first, *_ = pdflayout.open(source).chunks(100, links=True)
    assert first.text.startswith("Lock: [Upper](https://a.example/)  \n")


@seeded
@given(texts, texts.filter(bool), texts, st.sampled_from(["link", "code"]), st.integers(0, 7))
def test_a_span_adds_only_itself_to_any_text(before, inside, after, kind, mark):
    if kind == "code":  # It is made of whole words.
        before, after = (before + " ").lstrip(), (" " + after).rstrip()
    printed = before + inside + after
    span = Span(kind, len(before), inside, "https://a.example/")
    held, emphasis, spans = hold(printed, bytes([mark]) * len(printed), [span])
    opening, token, _ = PARSER.parse(with_spans(line_of(held, emphasis), spans, Encoder("UTF-8")))
    links = [child.attrs["href"] for child in token.children if child.type == "link_open"]
    assert (opening.type, links) == ("paragraph_open", ["https://a.example/"] * (kind == "link"))
    assert text_of(token, PLAIN | EMPHASIS | {"link_open", "link_close"}) == printed


def noted(*runs, note="Counted by the harbour office at the end of each month.", body=TIDE):
    page = column(72, 100, body, NETS, width=400, indent=12) + line(180, *runs)
    return page + "0.5 w 72 104 m 180 104 l S\n" + line(700, ("1", "up"), (note, "Serif"), size=8)


SAILED = ("Forty boats sailed.", "Serif"), ("1", "up"), (" Ten stayed.", "Serif")


def test_a_footnote_and_its_mark_are_linked_and_no_label_is_used_twice():
    written = markdown(noted(*SAILED), noted(*SAILED, note="Not all came back that year.", body=MARKET))
    assert re.findall(r"\w*\.?\[\^.*?\]:? \w+", written) == [
        "sailed.[^1] Ten",
        "[^1]: Counted",
        "sailed.[^1-2] Ten",
        "[^1-2]: Not",
    ]


@pytest.mark.parametrize(
    "runs",
    [
        [("Nothing refers to it.", "Serif")],
        [("The rise was 10", "Serif"), ("1", "up"), (" feet.", "Serif")],
        [*SAILED, ("1", "up")],
    ],
    ids=["no mark", "an exponent", "two marks"],
)
def test_a_footnote_without_one_sure_mark_stays_a_paragraph(runs):
    written = markdown(noted(*runs))
    assert "[^" not in written and "\n\n¹Counted by" in written


def test_fixed_pitch_words_in_a_sentence_are_code():
    runs = ("Call ", "Serif"), ("open_gate(*all)", "Mono"), (" and then ", "Serif"), ("git pull", "Mono")
    written = markdown(line(100, *runs, (", or wait for the keeper.", "Serif")))
    assert written == "Call `open_gate(*all)` and then `git pull`, or wait for the keeper.\n"


def test_a_typewritten_page_has_no_code_spans():
    typed = ["The keeper opens the upper gates at first light and", "waits for the pound to settle."]
    assert not re.search("(?<!`)`(?!`)", markdown(lines(72, 100, typed, font="Mono")))


def test_running_heads_can_be_kept():
    with_heads, without = (
        run("--markdown", *flags, GOLDENS / "handbook.pdf").stdout.decode()
        for flags in (["--keep-headers"], [])
    )
    assert with_heads.count("Handbook") > without.count("Handbook")
    assert not {*without.split()} - {*with_heads.split()}
    with pytest.raises(pdflayout.OptionError, match="keep_headers"):
        markdown("", keep_headers=True, no_headers=True)


def test_every_page_has_a_marker_with_its_label_and_a_picture_leaves_a_comment():
    labels = "/PageLabels << /Nums [0 << /S /r /St 12 >> 1 << /S /D /St 2 >> 2 << /P (--><b>) >>] >>"
    source = document([column(72, 100, TIDE), PICTURE, ""], fonts=BODY_FONT, catalog_entries=labels)
    assert run("--markdown", "--page-markers", "-", input=source).stdout.decode().split("\n\n") == [
        "<!-- page 1 (xii) -->",
        TIDE,
        "<!-- page 2 -->",
        "<!-- figure -->",
        "<!-- page 3 (-&#45;&gt;&lt;b&gt;) -->\n",
    ]
    assert pdflayout.extract_text(source, "markdown") == TIDE + "\n"


def test_a_marker_follows_the_paragraph_that_runs_onto_its_page():
    pages = column(72, 600, TIDE + " Then they", ends=False), column(72, 100, "put to sea.", NETS, indent=12)
    assert markdown(*pages, page_markers=True).split("\n\n") == [
        "<!-- page 1 -->",
        TIDE + " Then they put to sea.",
        "<!-- page 2 -->",
        NETS + "\n",
    ]


LIST = lines(72, 700, ["1. Open the gate", "2. Check the rope"]), lines(72, 100, ["3. Shut it", "4. Go home"])


@pytest.mark.parametrize("source", [report(), pdf(*LIST)], ids=["table", "list"])
def test_markers_break_no_table_or_list(source):
    marked, plain = (
        PARSER.parse(pdflayout.extract_text(source, "markdown", page_markers=flag)) for flag in (True, False)
    )
    assert [(token.type, token.content) for token in marked if token.type != "html_block"] == [
        (token.type, token.content) for token in plain
    ]
    assert len(marked) - len(plain) == len(pdflayout.open(source).pages)


def test_a_marker_stands_between_the_items_of_its_pages():
    assert "rope\n   <!-- page 2 -->\n3. Shut it" in markdown(*LIST, page_markers=True)


def test_tables_can_be_kept_apart():
    joined, apart = (
        pdflayout.extract_text(report(), "markdown", join_tables=way) for way in ("auto", "none")
    )
    assert apart.count("\n| ---") == joined.count("\n| ---") + 1


def in_fonts(*runs):
    """One line of prose, of texts that touch and each have their own font."""
    x, operators = 72, ""
    for words, font in runs:
        operators += text(x, 200, words, 10, font)
        x += text_width(words, 10, font)
    return markdown(column(72, 100, TIDE, width=440) + operators).splitlines()[-1]


@pytest.mark.parametrize(
    ("runs", "written"),
    [
        (
            [("the keeper (", "Serif"), ("Grebe", "SerifItalic"), (") came.", "Serif")],
            "the keeper (*Grebe*) came.",
        ),
        (
            [
                ("Call both ", "Serif"),
                ("open", "Mono"),
                (", ", "Serif"),
                ("shut", "Mono"),
                (" at dawn.", "Serif"),
            ],
            "Call both `open`, `shut` at dawn.",
        ),
        (
            [("Call it with ", "Serif"), ("a, b", "Mono"), (" at dawn.", "Serif")],
            "Call it with `a, b` at dawn.",
        ),
        (
            [("Call it (", "Serif"), ("list", "Mono"), (" is its name).", "Serif")],
            "Call it (`list` is its name).",
        ),
        ([("Go up (or ", "Serif"), ("list ..", "Mono"), (") now.", "Serif")], "Go up (or `list ..`) now."),
        ([("Call it (", "Serif"), ("list", "Mono"), (") now.", "Serif")], "Call it (`list`) now."),
        ([("It is rare, at p<0.05 or so.", "Serif")], "It is rare, at p<0.05 or so."),
        ([("Write to <1st@quay> today.", "Serif")], "Write to \\<1st@quay> today."),
    ],
)
def test_punctuation_beside_a_word_in_another_font_is_no_part_of_its_markup(runs, written):
    assert in_fonts(*runs) == written


def test_a_small_mark_that_hangs_before_its_note_stays_on_the_notes_line():
    note = text(72, 695.6, "(1)", 6.2) + text(95, 700, "The bell was rung by hand until the great gale.")
    assert "(1) The bell was rung" in " ".join(pdflayout.extract_text(pdf(note)).replace("\n", "|").split())


def test_a_link_over_a_whole_footnote_keeps_its_text():
    words = "See the report of the lock office."
    page = lines(72, 100, [TIDE[:90], NETS[:90]]) + line(
        150, ("Boats are counted here.", "Serif"), ("1", "up")
    )
    page += rule(72, 700, 200, 700) + line(715, ("1", "up"), (words, "Serif"), size=8)
    data = linked(page, link(72, 715, words, "https://a.example/r"))
    assert f"[^1]: [{words}](https://a.example/r)" in pdflayout.extract_text(data, "markdown", links=True)


def test_an_item_keeps_its_level_past_a_footnote():
    first = noted(*SAILED) + lines(72, 220, ["1. Boats"]) + lines(90, 232, ["a) Yawls", "b) Smacks"])
    second = lines(90, 100, ["c) Ketches"]) + lines(72, 112, ["2. Nets"]) + column(72, 150, MARKET, width=400)
    written = markdown(first, second)
    assert "\n   [^1]: Counted" in written and "\n   - c) Ketches\n2. Nets" in written


@pytest.mark.parametrize("note", ["Ibid.", "https://a.example/tides"])
def test_a_short_note_at_the_foot_is_no_footer(note):
    page = column(72, 100, TIDE, NETS, width=440) + line(
        200, ("Boats are counted here.", "Serif"), ("1", "up")
    )
    page += line(745, ("1", "up"), (f" {note}", "Serif"), size=8)
    assert markdown(page).replace("`", "").endswith(f" {note}\n")
