import pytest

import pdflayout
from minipdf import text
from sample_pages import MARKET, NETS, TIDE, column, flow, lines, pdf, script_pdf


@pytest.mark.parametrize("justified", [True, False])
@pytest.mark.parametrize("width", [150, 220, 440])
def test_indents_part_paragraphs(justified, width):
    page = column(72, 100, TIDE, NETS, MARKET, width=width, indent=12, justified=justified)
    assert flow(page) == [TIDE, NETS, MARKET]


@pytest.mark.parametrize("leading", [12, 15, 24])
def test_gaps_part_paragraphs_at_any_leading(leading):
    style = {"width": 300, "leading": leading, "justified": False}
    page = column(72, 100, TIDE, **style) + column(72, 100 + 3.6 * leading, NETS, **style)
    assert flow(page) == [TIDE, NETS]


def test_a_short_last_line_parts_paragraphs_with_no_indent_or_gap():
    assert flow(column(72, 100, TIDE, NETS, MARKET)) == [TIDE, NETS, MARKET]


def test_a_sentence_that_ends_at_the_margin_does_not_end_its_paragraph():
    printed = [
        "The tide came in over the flats an hour before the dawn.",
        "Every boat in the creek was lifted off the mud by it and",
        "swung at its mooring.",
    ]
    assert flow(lines(72, 100, printed)) == [" ".join(printed)]


def test_an_empty_line_parts_paragraphs_and_none_ends_the_page():
    page = column(72, 100, TIDE, NETS, indent=12)
    assert pdflayout.extract_text(pdf(page), "flow") == f"{TIDE}\n\n{NETS}\n\f"


def test_a_bold_heading_in_the_size_of_the_text_stands_alone():
    page = text(72, 88, "What happened in the harbour on the first day", font="SerifBold")
    assert flow(page + column(72, 100, TIDE)) == ["What happened in the harbour on the first day", TIDE]


def test_a_centred_title_of_two_lines_is_one():
    title = text(306, 80, "A Year in the Life of a", 18, "SerifBold", 0.5)
    title += text(306, 101, "Fishing Village", 18, "SerifBold", 0.5)
    assert flow(title + column(72, 140, TIDE, width=468)) == ["A Year in the Life of a Fishing Village", TIDE]


@pytest.mark.parametrize(
    "markers", [("•", "•", "•"), ("1.", "2.", "3."), ("(a)", "(b)", "(c)"), ("-", "-", "-")]
)
def test_each_list_item_has_a_line(markers):
    items = [
        "rope",
        "a lamp that will stay alight in a gale and can be seen from the far side of the bay",
        "tar",
    ]
    page = text(72, 88, "Bring these:", font="Serif")
    for marker, item, y in zip(markers, items, (100, 112, 136), strict=True):
        page += text(72, y, marker, font="Serif") + column(90, y, item, justified=False)
    listed = "".join(f"{marker} {item}\n" for marker, item in zip(markers, items, strict=True))
    assert pdflayout.extract_text(pdf(page), "flow") == f"Bring these:\n\n{listed}\f"


def test_a_number_at_the_start_of_a_line_is_no_list_inside_a_sentence():
    printed = [
        "The level of the pond at any hour follows from equation",
        "(2) once the area of the gates and the time of high water",
        "are known.",
    ]
    assert flow(lines(72, 100, printed)) == [" ".join(printed)]


def test_hanging_indents_part_references():
    entries = [
        (
            "Harbour Board. Tables of the tides for the creek and its",
            "approaches, with notes on the bar. Second edition.",
        ),
        (
            "Pilots’ Guild. Marks and soundings of the outer channel,",
            "as they were found after the great gale of that year.",
        ),
    ]
    page = "".join(
        text(72, 100 + 24 * index, first, font="Serif") + text(84, 112 + 24 * index, second, font="Serif")
        for index, (first, second) in enumerate(entries)
    )
    assert flow(page) == [" ".join(entry) for entry in entries]


def test_code_keeps_its_lines_indents_and_empty_lines():
    code = ["def level(hour):", "    depth = gauge.read(hour) - sill", "", "    return depth"]
    page = column(72, 100, TIDE) + lines(84, 160, code, 9, "Mono") + column(72, 220, NETS)
    listing = "\n".join(code)
    assert pdflayout.extract_text(pdf(page), "flow") == f"{TIDE}\n\n{listing}\n\n{NETS}\n\f"


def test_pseudocode_in_a_text_font_keeps_its_lines():
    steps = [
        (0, "while the pond is above the sill do"),
        (1, "if the wheel has stopped then"),
        (2, "clear the weed"),
    ]
    steps += [(1, "read the gauge and the counter"), (0, "end")]
    page = "".join(text(72 + 15 * depth, 100 + 12 * row, step) for row, (depth, step) in enumerate(steps))
    found = flow(page)
    assert [line.strip() for line in found] == [step for _, step in steps]
    assert 0 < found[1].index("if") < found[2].index("clear")


def test_typewritten_prose_is_no_code():
    printed = [
        "The committee met on 3 March (at 7.30 p.m.) and",
        "agreed that the slipway, which was damaged in",
        "the gale, should be rebuilt before the summer.",
    ]
    assert flow(lines(72, 100, printed, font="Mono")) == [" ".join(printed)]


def test_an_address_keeps_its_lines():
    address = ["Sample Ferry Company", "12 Example Street", "Sampleton"]
    assert pdflayout.extract_text(pdf(lines(72, 100, address)), "flow") == "\n".join(address) + "\n\f"


def test_footnotes_do_not_run_together():
    notes = (
        "^1The first note is long enough to fill its line, or very nearly so, here",
        "^2The second is short.",
    )
    assert flow(column(72, 700, *notes, size=8, leading=10)) == [
        "¹²³"[int(note[1]) - 1] + note[2:] for note in notes
    ]


def test_a_drop_cap_joins_its_word():
    beside = [
        "he tide came in over the flats an hour before",
        "dawn and lifted every boat in the creek off the",
    ]
    under = ["mud, one after another, until the whole fleet was", "swinging at its moorings."]
    page = text(72, 112, "T", 28, "Serif") + lines(91, 100, beside) + lines(72, 124, under)
    assert flow(page) == ["T" + " ".join(beside + under)]


def test_japanese_lines_join_without_spaces():
    printed = [
        "港の朝は早くて漁師たちは夜が明ける前に",
        "船を出して沖へ向かい昼過ぎには戻ってき",
        "て魚を市場へ運びます。",
    ]
    page = script_pdf([(72, 100 + 16 * index, line) for index, line in enumerate(printed)])
    assert pdflayout.extract_text(page, "flow") == "".join(printed) + "\n\f"


def test_keep_lines_keeps_every_printed_line_and_its_hyphen():
    printed = [
        "The tide came in over the flats an hour be-",
        "fore dawn and lifted every boat in the creek",
        "off the mud.",
    ]
    assert flow(lines(72, 100, printed), keep_lines=True) == printed


def test_a_formula_under_a_short_paragraph_does_not_make_it_code():
    printed = [
        "We compare the level of the pond with the level calcu-",
        "lated from the tables by the following rule",
    ]
    page = (
        lines(72, 100, printed)
        + text(150, 124, "h = a + b", font="Serif")
        + text(110, 136, "for all t", font="Serif")
    )
    assert flow(page)[0] == "".join(printed).replace("-", "")


def test_mail_addresses_keep_their_lines():
    addresses = ["harbour.master@example.com", "lock.keeper@example.com", "ferry.office@example.com"]
    assert flow(lines(72, 100, addresses)) == addresses


def test_the_entries_of_a_list_of_contents_are_aligned_across_its_gaps():
    entries = [
        (100, "1 Tides", "2"),
        (124, "2 Mills", "5"),
        (136, "2.1 Wheels" + " ." * 30, "6"),
        (160, "3 Nets", "8"),
    ]
    page = "".join(text(72, y, title) + text(340, y, number) for y, title, number in entries)
    printed = pdflayout.extract_text(pdf(page), "flow").rstrip("\n\f").split("\n")
    assert [line.split()[0] for line in printed] == ["1", "2", "2.1", "3"]
    assert len(set(map(len, printed))) == 1


def test_an_indented_paragraph_after_a_list_is_not_part_of_the_last_item():
    item = [
        "Nets are dried on the quay when the boats are in and",
        "are mended there by their owners before the tide.",
    ]
    prose = [
        "The market opens as soon as the first catch is",
        "landed, and it closes when the last box has been sold to",
        "the inns.",
    ]
    page = text(72, 100, "1.") + lines(86, 100, item) + text(86, 124, prose[0]) + lines(72, 136, prose[1:])
    assert flow(page) == ["1. " + " ".join(item), " ".join(prose)]


def test_a_title_goes_on_after_its_colon():
    title = "A framework for saving water at the locks of canals:", "Lessons from six rivers"
    page = "".join(text(72, 100 + 18 * n, line, 16, "SansBold") for n, line in enumerate(title))
    assert pdflayout.extract_text(pdf(page), "flow").splitlines()[0] == " ".join(title)


def test_a_sentence_goes_on_from_a_line_that_is_mostly_a_lead():
    lead = "Gauges on the lower reach of the cut in winter."
    page = text(72, 100, lead, 11, "SansBold") + text(330, 100, "They were read", 9, "Serif")
    page += text(72, 111, "by the keeper once an hour, and by his mate at dusk and dawn.", 9, "Serif")
    assert "were read by the keeper" in pdflayout.extract_text(pdf(page), "flow")


def test_a_paragraph_that_ends_in_the_name_of_a_figure_does_not_take_the_next():
    printed = [
        "The tide came in over the flats an hour before the dawn, and",
        "the heights that it reached at the gauges are all set out in",
        "Figure 1.",
    ]
    page = lines(72, 100, printed) + column(72, 136, NETS, width=245, indent=12)
    assert flow(page) == [" ".join(printed), NETS]
