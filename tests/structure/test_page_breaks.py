import pytest

import pdflayout
from minipdf import text
from sample_pages import MARKET, NETS, TIDE, column, lines, pdf

OPENING = TIDE + " The harbour master rang the bell twice and the crews of the first"
SEQUEL = "boats cast off their lines. " + MARKET
NOTE = "The bell was cast in the year of the great gale."


def read(*pages, **options):
    return pdflayout.extract_text(pdf(*pages), "flow", page_breaks=False, **options).rstrip().split("\n\n")


def framed(number, body):
    return text(72, 40, "Notes from the quay", 8) + body + text(300, 760, str(number), 8)


def test_what_lay_between_the_halves_follows_the_whole():
    first = framed(1, column(72, 600, OPENING, ends=False) + text(72, 720, NOTE, 8, "Serif"))
    figure = framed(
        2, "100 300 m 200 600 300 300 400 600 c S\n" + text(72, 520, "Figure 1. The creek at dawn.", 9)
    )
    last = framed(3, column(72, 100, SEQUEL))
    whole = f"{OPENING} {SEQUEL}"
    assert read(first, figure, last, no_headers=True) == [whole, NOTE, "Figure 1. The creek at dawn."]
    head = "Notes from the quay"
    assert read(first, figure, last)[:5] == [head, whole, NOTE, "1", head]


def test_a_paragraph_does_not_go_on_past_a_displayed_formula():
    display = text(150, 70, "Na + e = K", 10, "Serif") + text(290, 70, "(3)", 10, "Serif")
    found = read(column(72, 600, OPENING, ends=False), display + column(72, 100, SEQUEL))
    assert found == [OPENING, "Na + e = K (3)", SEQUEL]


def test_with_page_breaks_or_printed_lines_text_stays_on_its_page():
    source = pdf(column(72, 600, OPENING, ends=False), column(72, 100, SEQUEL))
    assert pdflayout.extract_text(source, "flow") == f"{OPENING}\n\f{SEQUEL}\n\f"
    assert "first\nboats" in pdflayout.extract_text(source, "flow", keep_lines=True, page_breaks=False)


@pytest.mark.parametrize(
    "head, tail, word", [("moor", "ings", "moorings"), ("sea", "keepers", "sea-keepers")]
)
def test_a_word_is_whole_and_its_hyphen_is_judged(head, tail, word):
    first = lines(
        72,
        600,
        [
            "The sea-keepers walked down to the quay at dawn and",
            f"waited there for a long time by the {head}-",
        ],
    )
    second = lines(72, 100, [f"{tail} until the light was good enough to work by."])
    assert f"by the {word} until" in read(first, second)[0]


def test_a_finished_paragraph_a_heading_or_a_skipped_page_joins_nothing():
    assert read(column(72, 600, TIDE), column(72, 100, NETS)) == [TIDE, NETS]
    headed = text(72, 80, "The market", 13, "SerifBold") + column(72, 100, MARKET)
    assert read(column(72, 600, OPENING, ends=False), headed) == [OPENING, "The market", MARKET]
    pages = column(72, 600, OPENING, ends=False), column(72, 100, NETS), column(72, 100, SEQUEL)
    assert read(*pages, pages=[1, 3]) == [OPENING, SEQUEL]


def test_a_paragraph_may_fill_a_page_and_go_on():
    middle = "boats cast off. " + NETS + " The crews of the last"
    pages = column(72, 600, OPENING, ends=False), column(72, 100, middle, ends=False), column(72, 100, SEQUEL)
    assert read(*pages) == [f"{OPENING} {middle} {SEQUEL}"]


def test_paragraphs_wrap_and_items_hang_but_code_does_not():
    page = column(72, 100, TIDE) + lines(
        72, 200, ["• Nets were carried down from the lofts", "• Buyers came"]
    )
    page += lines(72, 260, ["total = sum(toll for toll in tolls if toll > 0)"], font="Mono")
    paragraph, items, code = read(page, width=24)
    assert (max(map(len, paragraph.splitlines())), paragraph.split()) == (24, TIDE.split())
    assert items == "• Nets were carried down\n  from the lofts\n• Buyers came"
    assert code == "total = sum(toll for toll in tolls if toll > 0)"


def test_an_endless_paragraph_does_not_hold_back_the_document(monkeypatch):
    monkeypatch.setattr("pdflayout.structure.page_breaks.MAX_PARAGRAPH", len(OPENING) + 1)
    again = "and " + OPENING[0].lower() + OPENING[1:]
    pages = [column(72, 100 + 50 * n, again if n else OPENING, ends=False) for n in range(4)]
    assert read(*pages) == [f"{OPENING} {again}", again, again]
