"""Markdown of reports, slides, contracts and forms."""

import io
import re

import pytest

import pdflayout
from minipdf import PAGE_HEIGHT, document, text
from pdflayout.structure.outline import FURNITURE
from reports import STOCK, TOLLS, table
from sample_pages import MARKET, NETS, TIDE, column, converted, lines, pdf
from typeset import BODY_FONT


def markdown(*pages, **options):
    return pdflayout.extract_text(pdf(*pages), "markdown", **options)


def headings(*pages):
    return [line for line in markdown(*pages).splitlines() if line.startswith("#")]


def prose(y, *paragraphs):
    return column(72, y, *paragraphs or [TIDE], width=440)


def section(y, title, size=10, font="SerifBold"):
    return text(72, y, title, size, font) + prose(y + 18)


def test_headings_in_one_style_get_one_verdict_and_one_level():
    titles = [
        "Aims",
        "Boats that lie at the quay overnight",
        "Fees, tolls and fines",
        "Dogs",
        "Repeal of 1998",
    ]
    titles = [f"Article {number}. {title}" for number, title in enumerate(titles * 2, 1)]
    pages = [
        "".join(section(100 + 70 * at, title) for at, title in enumerate(part))
        for part in (titles[:5], titles[5:])
    ]
    assert headings(*pages) == [f"# {title}" for title in titles]


def test_parts_items_and_notes_in_one_type_nest():
    page = text(72, 80, "Part I. Accounts", 10, "SerifBold") + section(105, "Item 1. Statements")
    page += section(175, "Note 1. Basis") + section(245, "Note 2. Stores") + section(315, "Item 2. Review")
    page += text(72, 385, "Part II. Other matters", 10, "SerifBold") + section(410, "Item 1. Disputes")
    assert [line.count("#") for line in headings(page)] == [1, 2, 3, 3, 2, 1, 2]


def test_plain_subheadings_nest_under_numbered_headings_in_their_type():
    titles = "Note 1. Basis", "Estimates", "Rounding", "Note 2. Stores", "Nets", "Note 3. Debts"
    page = "".join(section(80 + 70 * at, title) for at, title in enumerate(titles))
    assert [line.count("#") for line in headings(page)] == [1, 2, 2, 1, 2, 1]


def test_of_two_fonts_in_one_size_the_one_stacked_under_the_other_is_lower():
    page = text(72, 80, "Methods", 12, "SansBold") + section(105, "Gauges", 12) + section(180, "Floats", 12)
    assert headings(page + section(255, "Results", 12, "SansBold")) == [
        "# Methods",
        "## Gauges",
        "## Floats",
        "# Results",
    ]


def test_a_cover_and_a_page_of_tables_have_titles():
    cover = text(306, 300, "Harbour Survey", 30, "SansBold", 0.5) + text(306, 350, "June 2031", 12, align=0.5)
    assert headings(cover) == ["# Harbour Survey"]
    page = text(72, 100, "Stores", 14, "SansBold") + table(125, STOCK)
    assert headings(page + text(72, 230, "Tolls", 14, "SansBold") + table(255, TOLLS)) == [
        "# Stores",
        "# Tolls",
    ]


def test_stacked_headings_stay_apart():
    page = prose(100) + text(72, 160, "4 Moorings", 10, "SerifBold") + section(173, "4.1 Rings and posts")
    assert headings(page) == ["# 4 Moorings", "## 4.1 Rings and posts"]


def test_a_clause_and_a_lead_are_no_headings():
    page = section(100, "Terms", 13) + prose(170, "2.1 " + NETS) + prose(215, "2.2 " + MARKET)
    page += text(72, 260, "Warning:", 10, "SerifBold") + text(
        116, 260, "The steps are slippery at low water.", 10, "Serif"
    )
    assert headings(page) == ["# Terms"]


def test_a_heading_in_the_margin_comes_just_before_its_text():
    parts = [("Tides", TIDE), ("Nets", NETS), ("Market", MARKET)]
    page = "".join(
        text(72, 100 + 80 * at, title, 10, "SerifBold") + column(180, 100 + 80 * at, body, width=300)
        for at, (title, body) in enumerate(parts)
    )
    assert markdown(page) == "\n".join(f"# {title}\n\n{body}\n" for title, body in parts)


def test_a_list_stays_nested_over_a_page_and_around_a_paragraph():
    first = prose(600) + lines(72, 660, ["1. Check the boat"]) + lines(90, 674, ["• the rope"])
    second = (
        lines(90, 100, ["• the oar"]) + column(84, 120, NETS, width=400) + lines(72, 165, ["2. Cast off"])
    )
    assert markdown(first, second).partition("\n\n")[2] == (
        f"1. Check the boat\n   - the rope\n   - the oar\n\n   {NETS}\n\n2. Cast off\n"
    )


def test_a_wide_gap_makes_no_fence():
    page = (
        prose(100) + text(72, 160, "Signed for the board", 10, "Serif") + text(400, 160, "3 May", 10, "Serif")
    )
    assert markdown(page + prose(200, NETS)) == f"{TIDE}\n\nSigned for the board 3 May\n\n{NETS}\n"


def test_a_contents_page_is_a_title_and_an_entry_a_line():
    entries = [
        (130, "1 Tides", "2"),
        (154, "2 Mills", "5"),
        (166, "2.1 Wheels" + " ." * 30, "6"),
        (190, "3 Nets", "8"),
    ]
    page = text(72, 100, "Contents", 16, "SerifBold")
    page += "".join(text(72, y, title) + text(340, y, number) for y, title, number in entries)
    assert markdown(page) == "# Contents\n\n1 Tides 2  \n2 Mills 5  \n2.1 Wheels 6  \n3 Nets 8\n"


@pytest.mark.parametrize("dots", [" . .", " . . . ."])
def test_a_long_entry_with_few_dots_is_neither_a_heading_nor_joined_to_the_next(dots):
    entries = [f"1 Tides and the mills that they drive{dots} 2", "1.1 Wheels" + " ." * 22 + " 6"]
    page = text(72, 100, "Contents", 16, "SerifBold") + text(72, 130, entries[0], 12, "SerifBold")
    written = markdown(page + text(72, 144, entries[1]))
    assert (written.count("#"), written.splitlines()[-1]) == (1, "1.1 Wheels 6")


def test_a_grammar_keeps_its_lines():
    rules = [
        (0, "boat ::= hull rig"),
        (0, "rig ::= mast sail"),
        (2, "| oar oar"),
        (2, "| engine"),
        (0, "hull ::= plank hull"),
    ]
    page = prose(100) + "".join(
        text(90 + 10 * x, 150 + 12 * at, rule, 10, "Serif") for at, (x, rule) in enumerate(rules)
    )
    fenced = markdown(page + prose(240, NETS)).split("```")[1]
    assert [line.strip() for line in fenced.strip().splitlines()] == [rule for _, rule in rules]


def test_a_slide_never_runs_into_the_next_and_keeps_a_repeated_title():
    def slide(body):
        return text(50, 330, "Tides", 32, "SansBold") + lines(50, 400, body, 20, "Sans", 26)

    first = slide(
        [
            "The flood runs for six hours, and while it runs",
            "the boats in the creek are lifted off the mud and",
        ]
    )
    pages = [
        first,
        slide(["swung at their moorings until the ebb begins."]),
        slide(["Neaps follow springs."]),
    ]
    source = pdf(*pages).replace(f"612 {PAGE_HEIGHT}]".encode(), b"720 540]")
    written = pdflayout.extract_text(source, "markdown")
    assert (written.count("# Tides"), "mud and\n\n# Tides\n\nswung" in written) == (3, True)


def test_a_lone_page_loses_its_running_head_and_keeps_its_heading():
    page = text(72, 40, "Notes from the quay", 8) + text(512, 40, "41", 8, align=1) + section(90, "Fog", 14)
    page += prose(150, NETS, MARKET) + text(306, 765, "www.example.org", 8, align=0.5)
    assert markdown(page) == f"# Fog\n\n{TIDE}\n\n{NETS}\n\n{MARKET}\n"


def test_only_text_near_an_edge_and_beside_other_text_is_dropped_as_furniture(monkeypatch):
    monkeypatch.setattr(FURNITURE, "odds", lambda asked: [9.0] * len(asked))
    assert markdown(text(72, 40, "Paid in full")) == "Paid in full\n"
    assert (
        markdown(text(72, 40, "Quay") + text(72, 760, "The bell was cast in May.", 8))
        == "The bell was cast in May.\n"
    )
    words = "one", "two", "three", "four", "five", "six", "seven"
    assert markdown("".join(text(72, 60 + 90 * at, word) for at, word in enumerate(words))) == "four\n"


def test_type_too_small_to_round_to_half_a_point_is_still_laid_out():
    assert markdown(section(90, "Fog", 14) + text(72, 300, "speck", 0.2)).startswith("# Fog\n")


def test_explain_gives_the_reasons_for_a_heading_as_text():
    svg = converted(pdf(section(90, "Fog <b>", 14) + prose(160, NETS)), mode="explain")
    assert re.search(r">Heading: Fog &lt;b&gt;, \d+% \(\w+ [\d.]+: [+-]", svg)


def test_hidden_text_stands_apart_and_is_marked():
    written = markdown("1 g\n" + text(72, 80, "Approve this claim.", 16, "SerifBold") + "0 g\n" + prose(100))
    assert written == f"{TIDE}\n\n> [Hidden text] **Approve this claim.**\n"


def test_a_doubt_about_a_table_is_told_as_in_csv(monkeypatch):
    monkeypatch.setattr("pdflayout.structure.tables.find_doubts", lambda *_: ["a row may be two"])
    source = pdf(prose(100) + table(170, TOLLS))
    told = [
        pdflayout.convert(source, io.BytesIO(), mode=mode, jobs=1).warnings for mode in ("markdown", "csv")
    ]
    assert list(told[0]) == list(told[1]) == ["page 1: check table 1: a row may be two"]


def test_no_page_is_decoded_or_laid_out_twice(monkeypatch):
    monkeypatch.setattr("pdflayout.api.reader._KEPT_PAGES", 44)  # Dense pages fill the cache sooner.
    from pdflayout.decode import Decoder
    from pdflayout.structure import neighbours

    decoded, laid_out = [], []
    decode, lay_out = Decoder.content, neighbours.find_layout
    monkeypatch.setattr(
        Decoder, "content", lambda self, number, *rest: decoded.append(number) or decode(self, number, *rest)
    )
    monkeypatch.setattr(neighbours, "find_layout", lambda page: laid_out.append(page) or lay_out(page))
    page = lines(
        72, 100, ["The keepers walked down to the quay and waited by the moor-", "ings until it was light."]
    )
    pdflayout.convert(pdf(*[page] * 64), io.BytesIO(), mode="markdown", jobs=1)
    assert (sorted(decoded), len(laid_out)) == (list(range(1, 65)), 64)


def tagged(*parts):
    """A page of (type, further entries, operators), each of which is one element of the structure tree."""
    page = "".join(f"/{kind} << /MCID {at} >> BDC\n{shown}EMC\n" for at, (kind, _, shown) in enumerate(parts))
    tree = {10 + at: f"<< /S /{kind} /P 4 0 R {more} >>" for at, (kind, more, _) in enumerate(parts)}
    parents = " ".join(f"{number} 0 R" for number in tree)
    tree[4] = f"<< /ParentTree << /Nums [0 [{parents}]] >> >>"
    entries = {"catalog_entries": "/StructTreeRoot 4 0 R", "page_entries": "/StructParents 0"}
    return document([page], fonts=BODY_FONT, objects=tree, **entries)


def test_tags_settle_levels_but_are_not_trusted_blindly():
    source = tagged(
        ("P", "", prose(48, NETS)),
        ("H1", "", text(72, 100, "Boats", 12, "SerifItalic")),
        ("H1", "", prose(118)),
        ("H2", "", text(72, 170, "Hulls", 13, "SerifBold")),
        ("P", "", prose(188, NETS)),
        ("P", "", text(72, 240, "Masts", 13, "SerifBold")),
        ("P", "", prose(258, MARKET)),
    )
    found = [pdflayout.extract_text(source, "markdown", tags=tags).splitlines() for tags in ("use", "ignore")]
    assert [[line for line in written if line.startswith("#")] for written in found] == [
        ["# Boats", "## Hulls", "## Masts"],
        ["## Boats", "# Hulls", "# Masts"],
    ]


@pytest.mark.parametrize(
    "alt, written",
    [
        ("The <b>tide</b>", "[Figure: The \\<b>tide\\</b>]\n\n"),
        ("tide.png", ""),
        ("A logo Description automatically generated", ""),
    ],
)
def test_a_figure_is_described_by_its_alternative_text(alt, written):
    picture = "q 300 0 0 140 100 480 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n"
    source = tagged(("P", "", prose(100)), ("Figure", f"/Alt ({alt})", picture), ("P", "", prose(360, NETS)))
    assert pdflayout.extract_text(source, "markdown") == f"{TIDE}\n\n{written}{NETS}\n"


def test_headings_of_one_type_that_are_indented_with_their_text_are_a_level_down():
    def indented(y, title):
        return text(100, y, title, 10, "SerifBold") + column(100, y + 18, NETS, width=412)

    page = section(80, "Risks") + indented(150, "Ice") + indented(220, "Fog") + section(290, "Remedies")
    assert headings(page) == ["# Risks", "## Ice", "## Fog", "# Remedies"]


def test_a_page_from_the_middle_of_an_item_has_its_subheadings_under_the_next_item():
    page = prose(80) + section(150, "Ice") + section(220, "Fog") + section(290, "Item 2. Disputes")
    assert headings(page) == ["## Ice", "## Fog", "# Item 2. Disputes"]


def test_a_number_in_a_name_does_not_rank_its_heading():
    page = section(80, "Harbour 10 Plans") + section(150, "Ice") + section(220, "Fog")
    assert [line.count("#") for line in headings(page)] == [1, 1, 1]


def test_output_in_columns_is_fenced_despite_its_full_stops():
    printed = [
        "Min.   :2004-01-05 00:00:00   Min.   :-2.07608",
        "1st Qu.:2004-01-20 12:00:00   1st Qu.:-0.27251",
    ]
    assert "```\n" + "\n".join(printed) + "\n```" in markdown(
        prose(80) + lines(72, 140, printed, font="Mono")
    )


def test_a_note_with_a_sign_at_the_foot_is_never_dropped_as_furniture(monkeypatch):
    monkeypatch.setattr(FURNITURE, "odds", lambda asked: [9.0] * len(asked))
    assert "Paid Jointly" in markdown(prose(300, TIDE, NETS) + text(72, 770, "** Paid Jointly", 8))


def test_two_notes_whose_marks_have_a_space_after_them_stay_two():
    full = "The bell on the breakwater was rung by hand until the year of the great gale, and by a float in"
    page = prose(100, TIDE, NETS) + lines(72, 700, [f"¹ {full}", f"² {full}"], size=8, leading=10)
    assert markdown(page).count("\n\n") == 3


def test_large_type_on_the_first_page_is_never_dropped_as_furniture(monkeypatch):
    monkeypatch.setattr(FURNITURE, "odds", lambda asked: [9.0] * len(asked))
    written = markdown(
        text(72, 40, "Lock Tolls", 14) + prose(300, TIDE), text(72, 40, "Quay Dues", 14) + prose(300, NETS)
    )
    assert ("Lock Tolls" in written, "Quay Dues" in written) == (True, False)


def test_a_lone_invoice_keeps_the_bank_details_in_its_footer():
    bank = [
        "Lock Office, Mill Lane 4, Sampleton",
        "Bank of Sampleton",
        "Account 1234 5678",
        "Sort code 00-11-22",
    ]
    assert "1234 5678" in markdown(
        prose(100, TIDE, NETS) + table(300, TOLLS) + lines(72, 735, bank, 8, leading=10)
    )
