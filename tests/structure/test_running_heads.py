import pytest

import pdflayout
from minipdf import document, rule, text, text_width
from sample_pages import BODY_FONT, GOLDENS, MARKET, NETS, TIDE, column, converted, pdf
from typeset import row, shade

BODIES = [(TIDE, NETS), (NETS, MARKET), (MARKET, TIDE), (TIDE, MARKET), (NETS, TIDE), (MARKET, NETS)]


def body(number, y=100):
    return column(72, y, *BODIES[number - 1], width=300 + 10 * number, indent=12)


def words_removed(furniture, count=6, **options):
    """For each page with this furniture around a body, the words that no_headers removes."""
    data = pdf(*(furniture(number) + body(number) for number in range(1, count + 1)))
    before = pdflayout.extract_text(data, "raw", **options).split("\f")[:-1]
    after = pdflayout.extract_text(data, "raw", no_headers=True, **options).split("\f")[:-1]
    removed = []
    for whole, left in zip(before, after, strict=True):
        assert set(left.splitlines()) <= set(whole.splitlines())
        removed.append(" ".join(line for line in whole.splitlines() if line not in left.splitlines()))
    return removed


@pytest.mark.parametrize("count", [2, 6])
def test_a_head_and_a_footer_go(count):
    def furniture(number):
        return text(72, 50, "Harbour Notes") + text(306, 750, f"Page {number} of {count}", align=0.5)

    expected = [f"Harbour Notes Page {number} of {count}" for number in range(1, count + 1)]
    assert words_removed(furniture, count) == expected


def test_odd_and_even_heads_go_when_one_page_is_selected():
    def furniture(number):
        return text(72, 50, "Harbour Notes" if number % 2 else "The Spring Tides")

    assert words_removed(furniture, pages=[1]) == ["Harbour Notes"]
    assert words_removed(furniture, pages=[6]) == ["The Spring Tides"]


def test_a_head_that_changes_goes_with_its_page_number():
    titles = "Boats", "Nets", "Tides", "Fog", "Ice", "Gulls"
    removed = words_removed(lambda number: text(72, 50, titles[number - 1]) + text(540, 50, str(number + 40)))
    assert removed == [f"{title} {number}" for number, title in enumerate(titles, start=41)]


@pytest.mark.parametrize("head", ["{title} | {number}", "{title} | Annual Report"])
def test_a_head_goes_although_its_section_changes(head):
    titles = "Boats", "Nets", "Tides", "Fog", "Ice", "Gulls"
    heads = [head.format(title=title, number=number) for number, title in enumerate(titles, start=1)]
    assert words_removed(lambda number: text(72, 50, heads[number - 1])) == heads


def test_roman_page_numbers_go():
    numerals = ["vii", "viii", "ix", "x", "xi", "xii"]
    assert words_removed(lambda number: text(306, 750, numerals[number - 1])) == numerals


def test_a_sideways_printers_mark_goes():
    mark = "BT /Sans 6 Tf 0 1 -1 0 20 100 Tm (Proof copy) Tj ET\n"
    assert words_removed(lambda _: mark) == ["Proof copy"] * 6


@pytest.mark.parametrize(
    "furniture",
    [
        pytest.param(lambda number: text(72, 720, f"{number} Ibid.", 8), id="footnotes"),
        pytest.param(lambda number: text(72, 60, f"Chapter {number}", 20), id="chapter titles"),
        pytest.param(lambda number: text(72, 72, f"Question {number}"), id="numbered headings"),
        pytest.param(lambda number: text(72, 60, "Table 4 (continued)"), id="a caption"),
        pytest.param(lambda number: text(72, 720, "Source: the harbour log"), id="a source"),
        pytest.param(lambda number: text(72, 720, f"Carried forward {number * 137}"), id="totals"),
        pytest.param(lambda number: text(72, 88, "The same first line of text"), id="no gap"),
        pytest.param(lambda number: text(72, 400, "The same line in the middle"), id="no margin"),
        pytest.param(lambda number: text(72, 15 + 11 * number, "A line that wanders"), id="no one place"),
        pytest.param(lambda number: text(72, 50, "Once only") * (number == 3), id="no repetition"),
    ],
)
def test_what_belongs_to_the_body_stays(furniture):
    assert words_removed(furniture) == [""] * 6


def test_a_heading_that_opens_two_pages_stays():
    pages = [text(72, 70, "Exercises") + body(n) if n in (2, 4) else body(n, y=70) for n in range(1, 7)]
    assert pdflayout.extract_text(pdf(*pages), no_headers=True).count("Exercises") == 2


@pytest.mark.parametrize("gap", [14, 26])
def test_a_tables_repeated_header_stays(gap):
    stops = (72, 0), (250, 1), (350, 1)

    def page(number):
        rows = [(f"Boat {number}{index}", str(index * number), str(index + 7 * number)) for index in range(9)]
        table = "".join(
            row(60 + gap + 14 * index, cells, stops, 10, "Sans") for index, cells in enumerate(rows)
        )
        return (
            text(72, 30, "Harbour Notes") + row(60, ("Name", "Crew", "Catch"), stops, 10, "SansBold") + table
        )

    found = pdflayout.extract_text(pdf(*map(page, range(1, 5))), no_headers=True)
    assert [page.split()[:3] for page in found.split("\f")[:-1]] == [["Name", "Crew", "Catch"]] * 4


def test_pages_with_nothing_else_keep_their_line():
    data = pdf(*(text(72, 72, f"This is page {number}") for number in (1, 2, 3)))
    assert pdflayout.extract_text(data, no_headers=True) == pdflayout.extract_text(data)


@pytest.mark.parametrize("line", ["The only line", "The only line of page {}"])
def test_a_body_of_one_line_stays_between_head_and_footer(line):
    pages = (
        text(72, 40, "Harbour Notes") + text(72, 100, line.format(n)) + text(306, 720, str(n))
        for n in (1, 2, 3)
    )
    found = pdflayout.extract_text(pdf(*pages), no_headers=True)
    assert found == "".join(line.format(number) + "\n\f" for number in (1, 2, 3))


def test_copies_of_a_page_keep_their_opening():
    data = pdf(*[text(72, 90, "Invoice 147") + column(72, 200, TIDE, NETS)] * 2)
    assert pdflayout.extract_text(data, no_headers=True).count("Invoice 147") == 2


@pytest.mark.parametrize("mode", ["layout", "raw", "flow"])
def test_the_handbook_loses_its_furniture_and_nothing_else(mode):
    found = pdflayout.extract_text(GOLDENS / "handbook.pdf", mode, no_headers=True)
    by_hand = pdflayout.extract_text(GOLDENS / "handbook.pdf", mode, margins=(53, 70))
    assert found == by_hand
    assert "Proof" not in found
    assert found.count("Measure this") == 2
    assert found.count("Direction") == 3


@pytest.mark.parametrize("logo", ["123", "1 3"])
def test_a_logo_that_is_set_as_digits_goes(logo):
    assert words_removed(lambda number: text(500, 750, logo, 15)) == [logo] * 6


def test_a_page_number_in_the_side_margin_goes_and_a_section_number_stays():
    assert words_removed(lambda number: text(560, 120, str(number + 20))) == [str(n) for n in range(21, 27)]
    assert words_removed(lambda number: text(40, 120, "1"), count=1) == [""]


def test_a_stamp_that_starts_above_the_head_and_the_head_come_out_once():
    stamp = f"BT /Sans 7 Tf 0 -1 1 0 590 780 Tm ({'Copy of the harbour library. ' * 6}) Tj ET\n"
    data = pdf(*(stamp + text(72, 50, "Harbour Notes") + body(number) for number in (1, 2, 3)))
    furniture = [
        block.text[:13] for block in pdflayout.open(data).pages[0].blocks if block.role == "furniture"
    ]
    assert furniture == ["Harbour Notes", "Copy of the h"]


def test_a_fault_in_finding_the_heads_is_reported(monkeypatch):
    monkeypatch.setattr("pdflayout.structure.edges.page_edges", lambda *_: [][0])
    monkeypatch.delenv("PDFLAYOUT_RAISE")
    with pytest.warns(RuntimeWarning, match="page 1: could not be laid out"):
        assert "The tide came in" in pdflayout.extract_text(pdf(body(1)), "markdown")


@pytest.mark.parametrize(("shift", "stays"), [(0, False), (30, True)])
def test_a_head_with_no_gap_goes_only_if_it_repeats_exactly(shift, stays):
    pages = [
        text(72 + shift * n, 50, "Harbour Notes") + column(72, 62, *BODIES[n] * 2, width=300)
        for n in range(2)
    ]
    left = pdflayout.extract_text(pdf(*pages), "raw", no_headers=True)
    assert ("Harbour Notes" in left) == stays


@pytest.mark.parametrize(("opening", "removed"), [("", "Pay the toll"), ("• ", "")])
def test_an_item_that_slides_repeat_is_no_footer(opening, removed):
    assert words_removed(lambda number: text(72, 740, opening + "Pay the toll"), 3) == [removed] * 3


@pytest.mark.parametrize(
    "printed", [{2: "Comments", 5: "Comments"}, {2: "3        Boats", 5: "6        Nets"}]
)
def test_a_heading_that_agrees_with_one_of_many_pages_stays(printed):
    def opening(number):
        return text(72, 75, printed.get(number, "Fog" + " and ice" * number))

    assert words_removed(opening) == [""] * 6


@pytest.mark.parametrize("at_right", ["0 -1 1 0 588 400", "0 1 -1 0 596 300"])
def test_a_tab_goes_although_facing_pages_have_it_at_opposite_sides(at_right):
    def furniture(number):
        place = "0 1 -1 0 24 300" if number % 2 else at_right
        return f"BT /Sans 8 Tf {place} Tm (Harbour Notes) Tj ET\n"

    assert words_removed(furniture, 2) == ["Harbour Notes"] * 2


@pytest.mark.parametrize(("line", "goes"), [("Page {number}", True), ("Sign here", False)])
def test_only_a_numbered_footer_may_float_far_above_the_foot(line, goes):
    lines = [line.format(number=number + 6) for number in (1, 2)]
    assert words_removed(lambda number: text(72, 570, lines[number - 1]), 2) == (lines if goes else ["", ""])


def test_the_edges_are_those_of_the_crop_box():
    data = pdf(*(text(72, 230, "Harbour Notes") + body(number, 280) for number in (1, 2)))
    cropped = data.replace(b"/MediaBox", b"/CropBox [0 0 612 592] /MediaBox")
    assert "Harbour Notes" in pdflayout.extract_text(data, "raw", no_headers=True)
    assert "Harbour Notes" not in pdflayout.extract_text(cropped, "raw", no_headers=True)


@pytest.mark.parametrize(
    ("stamped", "size", "options", "count"),
    [((1, 2), 60, {}, 1), ((1,), 60, {}, 1), ((1, 2), 10, {}, 2), ((1, 2), 60, {"keep_headers": True}, 2)],
)
def test_markdown_has_a_large_watermark_once(stamped, size, options, count):
    mark = f"BT /Sans {size} Tf 0.7 0.7 -0.7 0.7 200 400 Tm (SPECIMEN) Tj ET\n"
    data = pdf(*(body(number) + mark * (number in stamped) for number in (1, 2)))
    assert pdflayout.extract_text(data, "markdown", **options).count("SPECIMEN") == count


@pytest.mark.parametrize("counts", [(4, 4), (4, 5)])
def test_a_total_far_above_the_foot_is_no_footer(counts):
    assert words_removed(lambda n: text(72, 570, "Parcels") + text(300, 570, str(counts[n - 1])), 2) == [
        "",
        "",
    ]


def test_lines_that_differ_in_an_amount_are_no_footer():
    amounts = "1,300.00", "1,420.00"
    assert words_removed(lambda number: text(72, 750, f"Balance due {amounts[number - 1]}"), 2) == ["", ""]


def test_a_footer_goes_whose_parts_change_sides_on_facing_pages():
    def furniture(number):
        left, right = ("Lock Office", "Spring issue")[:: 1 if number % 2 else -1]
        return text(72, 750, left) + text(540, 750, right, align=1)

    assert [len(words.split()) for words in words_removed(furniture, 2)] == [4, 4]


@pytest.mark.parametrize(("first_page", "is_removed"), [(17, True), (1, False)])
def test_a_large_name_over_a_head_goes_from_an_excerpt_and_stays_where_the_document_starts(
    first_page, is_removed
):
    def furniture(number):
        folio = text(306, 750, str(first_page + number - 1))
        return text(72, 45, "Harbour Gazette", 20) + text(72, 70, "Notices to boatmen") + folio

    assert ["Gazette" in words for words in words_removed(furniture, 2)] == [is_removed, True]


def test_a_heading_that_both_pages_of_an_excerpt_start_with_stays():
    def furniture(number):
        return text(306, 750, str(16 + number)) + text(72, 70, "Worked Example", 20)

    assert words_removed(furniture, 2) == ["17", "18"]


@pytest.mark.parametrize(("first_page", "goes"), [(1, [False, True]), (17, [True, True])])
def test_a_large_line_that_is_drawn_before_the_footer_is_a_head_but_where_its_document_starts(
    first_page, goes
):
    def furniture(number):
        return text(72, 70, "Harbour Works", 20) + text(306, 750, str(first_page + number - 1))

    assert ["Harbour Works" in words for words in words_removed(furniture, 2)] == goes


def test_a_title_of_one_page_stays_although_it_is_drawn_before_the_footer():
    def furniture(number):
        name = ("Ada Marsh", "Ben Reed")[number - 1]
        return text(72, 70, f"Timesheet for {name}", 12, "SansBold") + text(306, 750, f"Page {number}")

    assert words_removed(furniture, 2) == ["Page 1", "Page 2"]


def test_all_lines_of_a_head_that_is_drawn_after_the_text_go_without_a_gap():
    lines = "Harbour Works", "Notes to the Accounts", "For the year to 31 March"
    head = "".join(text(72, 50 + 13 * at, line) for at, line in enumerate(lines))
    bodies = [column(72, 90, *paragraphs * 3, width=300) for paragraphs in BODIES[:2]]
    data = pdf(*(body + head + text(306, 750, str(26 + at)) for at, body in enumerate(bodies)))
    left = pdflayout.extract_text(data, "raw", no_headers=True)
    assert left == pdflayout.extract_text(pdf(*bodies), "raw")


@pytest.mark.parametrize(("line", "goes"), [("Notes to the Accounts", True), ("Note: in thousands", False)])
def test_a_note_at_the_top_stays_and_a_section_of_notes_is_a_head(line, goes):
    assert words_removed(lambda _: text(72, 50, line), 3) == [line * goes] * 3


def test_lines_with_the_same_words_in_another_order_are_no_head():
    routes = "From the lock to the weir", "From the weir to the lock"
    assert words_removed(lambda number: text(72, 50, routes[number - 1]), 2) == ["", ""]


def test_large_titles_that_count_along_are_no_page_numbers_of_an_excerpt():
    def furniture(number):
        return text(72, 60, f"Week {number + 3}", 18) + text(540, 60, "Timetable", 18, align=1)

    assert words_removed(furniture, 3) == ["", "", ""]


def control_box(*cells):
    """A ruled grid of two rows and three columns at the top of the page."""
    xs, ys = (72, 220, 420, 540), (30, 48, 66)
    grid = [rule(x, ys[0], x, ys[-1]) for x in xs] + [rule(xs[0], y, xs[-1], y) for y in ys]
    return "".join(grid + [text(xs[at % 3] + 4, ys[at // 3] + 12, cell, 9) for at, cell in enumerate(cells)])


@pytest.mark.parametrize(("first_page", "goes"), [(1, [False, True, True]), (5, [True, True, True])])
def test_a_ruled_box_goes_but_for_the_first_page_of_its_document(first_page, goes):
    def furniture(number):
        page = f"Page: {first_page + number - 1} of 9"
        return control_box("Lock Office", "Procedure", "Code LO-7", "Weirs", "Drawing the sluices", page)

    assert ["Drawing the sluices" in words for words in words_removed(furniture, 3)] == goes


def test_a_box_whose_other_numbers_change_stays():
    def furniture(number):
        return control_box("Customer", "Invoice", "Date", "Lock Office", str(100 + number), "4 May 2021")

    assert words_removed(furniture, 3) == ["", "", ""]


def test_a_large_name_over_a_larger_title_goes_from_the_first_page_too():
    def furniture(number):
        title = text(72, 80, "Spring Tides", 24) * (number == 1)
        return text(72, 40, "Harbour Works", 15) + title + text(306, 750, str(number))

    assert words_removed(furniture, 2) == ["Harbour Works 1", "Harbour Works 2"]


def test_a_large_head_with_no_gap_goes_whole_after_its_first_page():
    def furniture(number):
        names = "Count of Votes", "Lock Ward", "Spring Election", "Final Results"
        head = "".join(text(200, 40 + 16 * at, name, 14) for at, name in enumerate(names))
        return head + text(480, 56, f"Page:{number} of 6")

    assert ["Final Results" in words for words in words_removed(furniture)] == [False] + [True] * 5


def test_sideways_lines_that_differ_stay():
    assert words_removed(
        lambda n: f"BT /Sans 8 Tf 0 1 -1 0 24 400 Tm (Voucher {'AB'[n - 1]}X) Tj ET\n", 2
    ) == ["", ""]


@pytest.mark.parametrize(
    "answers", [[("Pass", "Fail"), ("Fail", "Pass")], [("7 of 20", "Good"), ("8 of 20", "Good")]]
)
def test_a_box_whose_answers_change_stays(answers):
    def furniture(number):
        return control_box("Test", "Gates", "Lamps", "Result", *answers[number - 1]) + text(
            306, 750, str(number)
        )

    assert words_removed(furniture, 2) == ["1", "2"]


def test_a_box_stays_on_each_of_a_batch_of_documents():
    box = control_box("Net", "Tax", "Total", "100.00", "20.00", "120.00")
    assert words_removed(lambda _: box, 3) == ["", "", ""]


def test_a_large_total_does_not_make_a_head_of_the_title_over_it():
    page = text(72, 45, "Invoice", 18) + text(72, 400, "Total 120.00", 26)
    assert words_removed(lambda _: page, 2)[0] == ""


@pytest.mark.parametrize(("has_panel", "count"), [(True, 1), (False, 3)])
def test_an_outline_on_a_panel_at_the_side_is_written_once(has_panel, count):
    outline = "".join(
        text(6, 95 + 27 * at, name, 7) for at, name in enumerate(["Aims", "Gauges", "Findings"])
    )
    pages = (
        shade(0, 0, 55, 792) * has_panel + outline + body(number) + text(306, 750, str(number))
        for number in (1, 2, 3)
    )
    assert pdflayout.extract_text(pdf(*pages), "markdown").count("Gauges") == count


def test_a_footer_that_ends_in_its_page_goes_from_above_a_line_of_small_print():
    def furniture(number):
        return text(72, 722, f"Harbour Notes Page {number} of 9") + text(72, 750, "Lock Office", 6)

    assert words_removed(furniture, 2) == [f"Harbour Notes Page {n} of 9 Lock Office" for n in (1, 2)]


def test_a_footer_that_the_text_comes_close_to_goes_if_its_number_counts_along():
    def furniture(number):
        footer = text(72, 750, str(320 + number)) + text(400, 750, ("Tolls", "Harbour Notes")[number - 1])
        near = "".join(text(72, 678 + 12 * at, f"and so on to the lock of {'ABCDEF'[at]}") for at in range(6))
        return footer + near * (number == 1)

    assert words_removed(furniture, 2) == ["321 Tolls", "322 Harbour Notes"]


def test_a_clause_whose_number_counts_along_is_no_head():
    def furniture(number):
        first = (
            "The skipper shall pay the toll before the gates are",
            "The keeper shall hold the deposit until the boat has",
        )
        return text(72, 50, str(number)) + text(110, 50, first[number - 1]) + text(110, 62, "moved away.")

    assert words_removed(furniture, 2) == ["", ""]


def test_a_number_that_changes_from_one_first_page_to_the_next_is_no_head():
    assert words_removed(lambda n: text(72, 75, f"Ticket {1000 + n}, seat {10 + n}, Page 1 of 1"), 2) == [
        "",
        "",
    ]


def test_a_title_that_ends_in_order_is_no_order():
    assert (
        words_removed(lambda number: text(72, 40, f"Law and Order {100 + number}"))[2] == "Law and Order 103"
    )


@pytest.mark.parametrize("label", ["Invoice No. ", "Rechnungsnummer: RE-", "Order #"])
@pytest.mark.parametrize("numbers", [[1001], [1001, 1002, 1003], [1001, 1001, 1057]])
def test_the_number_of_each_invoice_is_written_once(label, numbers):
    pages = [
        text(72, 36, f"{label}{number}", 9) + text(480, 36, f"Page {numbers[: at + 1].count(number)}", 9)
        for at, number in enumerate(numbers)
    ]
    markdown = converted(pdf(*(page + body(at) for at, page in enumerate(pages, 1))), mode="markdown")
    assert {markdown.count(str(number)) for number in numbers} == {1}


def test_a_footnote_that_cites_a_page_is_no_footer():
    notes = text(72, 716, "1. Harbour Office, Tolls (Sampleton, 2020), p. 14.", 8) + text(
        72, 727, "2. Ibid., p. 22.", 8
    )
    page = column(72, 100, *[TIDE, NETS, MARKET] * 4, width=440) + notes
    assert "Ibid., p. 22." in pdflayout.extract_text(pdf(page), "markdown")


def test_nor_is_one_whose_number_the_text_cites():
    cited = text(72, 80, "The tolls rose.") + text(72 + text_width("The tolls rose."), 76, "5", 6)
    page = (
        cited + column(72, 100, *[TIDE, NETS, MARKET] * 4, width=440) + text(72, 740, "5 Smith, Tides, 22", 8)
    )
    assert "Smith, Tides, 22" in pdflayout.extract_text(pdf(page), "markdown")


def test_a_slides_title_stays_although_it_is_smaller_than_its_text():
    titles = "Northern sales fell", "Costs are under control", "The tolls will rise"
    slides = [
        text(40, 290, title, 14) + column(40, 400, paragraph, width=620, size=20, leading=26)
        for title, paragraph in zip(titles, (TIDE, NETS, MARKET), strict=True)
    ]
    data = document(slides, fonts=BODY_FONT, page_entries="/MediaBox [0 0 720 540]")
    assert all(title in pdflayout.extract_text(data, "markdown") for title in titles)


def facing_pages(first_number, heads=("Harbour Notes", "The Spring Tides"), **style):
    def furniture(number):
        x, align = (72, 0) if number == 1 else (400, 1)
        folio = text(220, 750, str(first_number + number - 1))
        return text(x, 50, heads[number - 1], align=align, **style) + folio

    return words_removed(furniture, 2)


def test_the_heads_of_facing_pages_go_from_an_excerpt():
    assert facing_pages(16) == ["Harbour Notes 16", "The Spring Tides 17"]


def test_lines_that_only_resemble_facing_heads_stay():
    assert facing_pages(1) == ["1", "2"]
    assert facing_pages(16, font="SansBold") == ["16", "17"]
    assert facing_pages(16, ("and so the tide turned.", "Annex A")) == ["16", "17"]


@pytest.mark.parametrize(("x", "removed"), [(520, "Harbour Notes 8"), (150, "")])
def test_a_head_after_a_chapters_first_page_goes_if_its_number_is_at_the_far_end(x, removed):
    pages = text(300, 750, "7"), text(72, 70, "Harbour Notes") + text(x, 70, "8")
    assert words_removed(lambda number: pages[number - 1], 2) == ["7", removed]


@pytest.mark.parametrize(("first_number", "copies"), [(1, 1), (3, 0)])
def test_a_box_with_the_pages_number_goes_whole(first_number, copies):
    def page(number):
        lines = "Statement of Catches", "Sampleton Harbour", "Spring Season", "Final Figures"
        box = "0.5 w 60 684 490 80 re S\n" + text(470, 53, f"Page {first_number + number - 1} of 9", 9)
        return box + "".join(text(220, 44 + 18 * at, line, 14) for at, line in enumerate(lines))

    found = pdflayout.extract_text(pdf(*(page(n) + body(n, y=120) for n in (1, 2))), no_headers=True)
    assert [found.count(words) for words in ("Catches", "Spring Season", "Final Figures")] == [copies] * 3


def test_a_page_number_is_no_footnote_although_its_first_digit_ends_a_word():
    def furniture(number):
        return text(72, 742, "Harbour Notes V1 and V2", 8) + text(500, 748, f"{number} of 3", 8)

    assert words_removed(furniture, 2) == [f"Harbour Notes V1 and V2 {number} of 3" for number in (1, 2)]


def test_a_tab_of_two_lines_loses_the_one_at_the_edge():
    tab = "BT /Sans 10 Tf 0 -1 1 0 570 700 Tm (Harbour Notes) Tj 0 -12 Td (Spring) Tj ET\n"
    assert all("Harbour Notes" in words for words in words_removed(lambda _: tab, 2))


def test_a_boxed_field_that_touches_the_body_stays_although_every_page_has_it():
    field = "0.5 w 66 692 300 20 re S\n" + text(72, 94, "Keeper of the lock: Ada Marsh")
    found = pdflayout.extract_text(pdf(*(field + body(n, y=108) for n in (1, 2))), no_headers=True)
    assert found.count("Ada Marsh") == 2


def test_a_panel_at_the_side_of_a_cropped_page_is_written_once():
    outline = "".join(
        text(26, 95 + 27 * at, name, 7) for at, name in enumerate(["Aims", "Gauges", "Findings"])
    )
    pages = [shade(20, 0, 65, 792) + outline + body(n) + text(306, 750, str(n)) for n in (1, 2, 3)]
    data = document(pages, fonts=BODY_FONT, page_entries="/CropBox [20 0 612 792]")
    assert pdflayout.extract_text(data, "markdown").count("Gauges") == 1


@pytest.mark.parametrize(
    ("heads", "goes"),
    [
        (["Minutes of 12.03.2024", "Minutes of 19.03.2024", "Minutes of 26.03.2024"], False),
        (["Boat 88213, built 4/7/1961", "Boat 10457, built 4/7/1961", "Boat 55120, built 4/7/1961"], False),
        (["Printed at 09:15:58", "Printed at 09:16:03", "Printed at 09:16:11"], True),
    ],
)
def test_a_line_whose_date_or_number_changes_stays_but_a_time_stamp_goes(heads, goes):
    assert words_removed(lambda number: text(72, 50, heads[number - 1]), 3) == (heads if goes else [""] * 3)


def test_a_title_on_the_line_of_page_one_stays_there():
    def furniture(number):
        return text(72, 50, "Harbour Notes", 18) + text(480, 50, f"Page {number} of 3", 9)

    data = pdf(*(furniture(number) + body(number) for number in (1, 2, 3)))
    written = pdflayout.extract_text(data, "markdown")
    assert (written.count("Harbour Notes"), written.count("of 3")) == (1, 0)
