import json

import pytest

import pdflayout
from minipdf import document, text
from reports import STOCK, table
from sample_pages import GOLDENS, MARKET, NETS, TIDE, column, converted, lines, pdf, script_pdf
from typeset import BODY_FONT


def blocks(source, page=0):
    return [(block.role, block.text, block.level) for block in pdflayout.open(source).pages[page].blocks]


def headings(source):
    pages = pdflayout.open(source).pages
    return [(block.text, block.level) for page in pages for block in page.blocks if block.role == "heading"]


def section(y, title, size=10, font="SerifBold"):
    return text(72, y, title, size, font) + column(72, y + 16, TIDE, width=400)


def test_each_part_of_a_page_has_its_role():
    page = section(80, "The creek", 14) + lines(72, 150, ["• Rope", "• Oar"]) + table(200, STOCK)
    page += (
        "100 380 m 200 480 300 380 400 480 c S\n" + text(110, 330, "Depth", 7) + text(300, 400, "Hours", 7)
    )
    page += (
        text(72, 440, "Figure 1. The tide.", 9) + text(200, 475, "h = a + 2 b", 10) + text(460, 475, "(1)")
    )
    page += lines(72, 505, ["x = f(y)", "z = g(x)"], font="Mono") + column(72, 560, NETS, width=400)
    page += column(72, 720, "^1Measured at the sill.", size=8) + text(300, 760, "1", 8)
    found = blocks(pdf(page))
    roles = "heading paragraph item item table figure caption formula code paragraph footnote furniture"
    assert [role for role, _, _ in found] == roles.split()
    assert found[5][1].split() == ["Depth", "Hours"]
    assert [level for _, _, level in found[:4]] == [1, None, 1, 1]


def test_blocks_hold_every_word_and_can_be_cited():
    source = GOLDENS / "handbook.pdf"
    records = map(json.loads, converted(source, mode="json", blocks=True).splitlines())
    for page, record in zip(pdflayout.open(source).pages, records, strict=True):
        assert [block.text for block in page.blocks] == [block["text"] for block in record["blocks"]]
        for word in page.words:
            x, y = (word.x0 + word.x1) / 2, (word.top + word.bottom) / 2
            assert any(own.x0 <= x <= own.x1 and own.top <= y <= own.bottom for own in page.blocks), word
    assert "blocks" not in json.loads(converted(source, mode="json", pages=[1]))


def test_levels_agree_across_pages_whichever_is_asked():
    first = section(100, "Boats", 14) + section(200, "Hulls") + section(300, "Nets", 14)
    source = pdf(
        first, section(100, "Twine") + section(200, "Knots", font="SerifItalic") + section(300, "Floats")
    )
    assert headings(source) == [
        ("Boats", 1),
        ("Hulls", 2),
        ("Nets", 1),
        ("Twine", 2),
        ("Knots", 3),
        ("Floats", 2),
    ]


def test_numbers_rank_headings_of_one_style():
    titles = ["1 Boats", "1.1 Hulls", "1.1.1 Planks", "2 Nets"]
    page = "".join(section(100 + 90 * at, title) for at, title in enumerate(titles))
    assert headings(pdf(page)) == list(zip(titles, [1, 2, 3, 1], strict=True))


def test_a_bookmark_makes_a_heading_of_a_plain_line():
    page = (
        column(72, 100, NETS, width=400)
        + text(72, 150, "Low water, at noon on 3 May", 10, "Serif")
        + column(72, 162, TIDE, width=400)
    )
    outline = {4: "<< /Title (Low water, at noon on 3 May) /Next 4 0 R >>"}
    marked = document(
        [page], fonts=BODY_FONT, catalog_entries="/Outlines << /First 4 0 R >>", objects=outline
    )
    assert (headings(pdf(page)), headings(marked)) == ([], [("Low water, at noon on 3 May", 1)])


def test_a_heading_that_runs_in_is_a_block_but_keeps_its_line_in_flow():
    page = column(72, 100, NETS, width=400) + text(72, 160, "2.1.1 Low water.", 10, "SerifBold")
    page += text(147, 160, "The boats then lie on the mud until the next flood.", 10, "Serif")
    assert blocks(pdf(page))[1:] == [
        ("heading", "2.1.1 Low water.", 1),
        ("paragraph", "The boats then lie on the mud until the next flood.", None),
    ]
    assert "\n2.1.1 Low water. The boats then" in pdflayout.extract_text(pdf(page), "flow")


def test_a_first_page_reads_title_first():
    side = column(40, 120, MARKET, width=110, size=8, leading=10)
    page = (
        side
        + text(200, 100, "A Year at the Old Quay", 20, "SerifBold")
        + column(200, 130, TIDE, NETS, width=330)
    )
    assert blocks(pdf(page))[0] == ("heading", "A Year at the Old Quay", 1)


def test_a_title_stays_apart_from_the_authors_close_under_it():
    authors = "".join(text(x, 124, name, 12) for x, name in ((80, "A. Carter"), (260, "B. Miller")))
    page = text(130, 100, "A Year at the Old Quay", 17, "SerifBold") + authors
    assert blocks(pdf(page + column(72, 170, TIDE, NETS, width=330)))[0][:2] == (
        "heading",
        "A Year at the Old Quay",
    )


def test_an_author_and_a_date_between_the_title_and_the_text_are_no_headings():
    page = text(72, 80, "How much work can a tide mill do", 20, "SerifBold")
    page += text(72, 115, "Ada Marsh", 14) + text(72, 145, "Spring Term", 14) + section(180, "Method", 12)
    assert [title for title, _ in headings(pdf(page))][1:] == ["Method"]


def test_cards_side_by_side_are_columns():
    cards = [
        ["Day pass", "One lock", "No mooring"],
        ["Week pass", "Any lock", "Two nights"],
        ["Season", "All locks", "Any berth"],
    ]
    page = "".join(
        f"0.9 g {62 + 170 * at} 620 150 90 re f 0 g\n" + lines(72 + 170 * at, 105, card, leading=18)
        for at, card in enumerate(cards)
    )
    assert pdflayout.open(pdf(page)).tables == []
    assert pdflayout.extract_text(pdf(page), "flow").split() == " ".join(map(" ".join, cards)).split()


def test_korean_joins_inside_a_word_and_parts_between_words():
    printed = [
        "우리는 오늘 아침에 항구로 가서 작은 배를 타고 섬",
        "으로 떠났고 저녁이 되어서야 다시 마을로 돌아온",
        "사람들과 함께 밥을 먹었다.",
    ]
    source = script_pdf([(72, 100 + 14 * at, line) for at, line in enumerate(printed)])
    assert pdflayout.extract_text(source, "flow") == f"{printed[0]}{printed[1]} {printed[2]}\n\f"


@pytest.mark.parametrize(
    "line", ["Ada R. Marsh", "Ada Marsh, Ben Reed and Cy Fenn, Di Moor", "Subject area:"]
)
def test_authors_and_labels_under_a_title_are_no_headings(line):
    page = text(72, 80, "How much work can a tide mill do", 20, "SerifBold") + text(
        72, 110, line, 11, "SerifBold"
    )
    page += text(72, 124, "Harbour studies", 10, "Serif") + section(170, "Appendix A. Proofs", 11)
    assert [title for title, _ in headings(pdf(page))][1:] == ["Appendix A. Proofs"]


def test_an_item_that_holds_a_relation_is_still_an_item():
    page = column(72, 80, TIDE, width=400) + lines(72, 150, ["• Boats at the quay", "• n = 12", "• p < 0.05"])
    assert [role for role, _, _ in blocks(pdf(page))] == ["paragraph", "item", "item", "item"]


def test_small_print_goes_with_a_caption_only_if_it_stands_under_it():
    page = column(72, 80, TIDE, NETS, MARKET, width=460) + text(72, 300, "Figure 1. The tide.", 9)
    page += column(72, 420, MARKET, TIDE, NETS, width=460)
    under, beside = (blocks(pdf(page + column(x, 322, NETS, size=9, width=200))) for x in (72, 330))
    assert [role for role, _, _ in under].count("caption") == 2
    assert [role for role, _, _ in beside].count("caption") == 1
