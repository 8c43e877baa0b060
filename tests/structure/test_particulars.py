"""What a page says about itself near its edge stays, and the furniture around it goes."""

import pytest

import pdflayout
from minipdf import document, rule, text
from sample_pages import MARKET, NETS, TIDE, column, pdf

NAMES = "Ada Marsh", "Ben Reed", "Cora Lind"
BODIES = (TIDE, NETS), (NETS, MARKET), (MARKET, TIDE)


def body(at):
    return column(72, 130, *BODIES[at], width=400 + 10 * at, indent=12)


def markdown(*margins):
    """The Markdown of a page for each of the margins, which are drawn with a body."""
    return pdflayout.extract_text(pdf(*(margin + body(at) for at, margin in enumerate(margins))), "markdown")


@pytest.mark.parametrize(
    "lines",
    [
        ["Patient: Ada Marsh"],
        ["Employee: Ada Marsh", "Employee: Ben Reed"],
        ["Driver: Ada Marsh", "Driver: Ben Reed"],
        ["Daily report for 11 March 2024", "Daily report for 12 March 2024"],
        ["Shift of 13/03/24", "Shift of 16/03/24"],
        ["Opening balance 311.20", "Opening balance 622.20"],
    ],
)
def test_what_each_page_of_a_batch_says_beside_its_head_stays(lines):
    written = markdown(
        *(text(72, 50, "Harbour Works Limited") + text(540, 50, line, align=1) for line in lines)
    )
    assert all(line in written for line in lines)


@pytest.mark.parametrize("pages", [1, 3])
@pytest.mark.parametrize("scale", ["(all amounts are in thousands of dollars)", "Angaben in TEUR"])
def test_the_scale_of_the_figures_is_written_once(scale, pages):
    head = text(72, 40, "Notes to the accounts", 8) + text(72, 50, scale, 7)
    assert markdown(*[head] * pages).count(scale) == 1


@pytest.mark.parametrize("date", ["2024-03-12", "12 March 2024", "Mar. 12, 2024"])
def test_the_date_of_a_lone_page_stays(date):
    assert date in markdown(text(540, 40, date, 8, align=1))


def test_a_name_that_every_page_has_is_written_once():
    assert markdown(*[text(72, 50, "Patient: Ada Marsh")] * 3).count("Ada Marsh") == 1


@pytest.mark.parametrize(
    "sums",
    [
        ["Total: $157.50"],
        ["1,157.00"],
        ["33%"],
        ["Total: 1,157,000", "Total: 1,294,000"],
        ["Total 49.00"] * 2,
    ],
)
def test_a_sum_at_the_foot_stays(sums):
    written = markdown(*(text(520, 745, line, align=1) for line in sums))
    assert all(written.count(line) == sums.count(line) for line in sums)


@pytest.mark.parametrize("note", ["1 Provisional", "(1) Unaudited", "a Excluding VAT", "p < 0.05"])
def test_a_short_note_over_the_page_number_stays(note):
    assert note[-4:] in markdown(text(72, 745, note, 8) + text(306, 770, "1", 8), text(306, 770, "2", 8))


def test_a_slides_last_line_stays_although_it_is_level_with_the_slides_number():
    def slide(at):
        items = (
            text(60, 490 + 45 * n, "• " + " ".join(TIDE.split()[4 * n + at :][:5]), 18) for n in range(6)
        )
        last = text(60, 775, f"{NAMES[at]} leads the work", 18) + text(690, 777, str(at + 1))
        return text(50, 437, ("Plans", "Costs")[at], 28) + "".join(items) + last

    data = document([slide(0), slide(1)], page_entries="/MediaBox [0 0 720 405]")
    assert pdflayout.extract_text(data, "markdown").count("leads the work") == 2


@pytest.mark.parametrize("cells", [("Code LO-7", "Page No. {}"), ("Page:", "{} of 40")])
def test_a_box_goes_whose_page_number_has_a_longer_label_or_a_cell_of_its_own(cells):
    def box(number):
        xs, ys = (72, 250, 420, 540), (30, 50, 70)
        grid = [rule(x, 30, x, 70) for x in xs] + [rule(72, y, 540, y) for y in ys]
        texts = "Lock Office", "Procedure", "Issue B", "Weirs", cells[0], cells[1].format(number)
        return "".join(grid + [text(xs[at % 3] + 4, ys[at // 3] + 14, cell) for at, cell in enumerate(texts)])

    assert "Lock Office" not in markdown(box(7), box(8))


def test_a_head_in_the_columns_of_the_table_under_it_goes_if_it_names_its_page():
    def page(number):
        rows = [("Item", "Count", "Price")]
        rows += [
            (word, str(at * number), f"{at + number}.50")
            for at, word in enumerate(TIDE.split()[number:][:30])
        ]
        cells = (
            text(x, 70 + 15 * at, cell)
            for at, row in enumerate(rows)
            for x, cell in zip((72, 340, 490), row, strict=True)
        )
        return (
            text(72, 50, "Price list")
            + text(340, 50, "Spring")
            + text(490, 50, f"Page {number}")
            + "".join(cells)
        )

    written = pdflayout.extract_text(pdf(page(7), page(8)), no_headers=True)
    assert (written.count("Price list"), written.count("Item")) == (0, 2)


def test_a_footer_that_ends_in_a_full_stop_is_no_note_if_its_number_is_far_from_it():
    feet = (text(72, 745, str(7 + at), 8) + text(540, 745, "Harbour Works Inc.", 8, align=1) for at in (0, 1))
    data = pdf(*(foot + body(at) for at, foot in enumerate(feet)))
    assert "Works Inc." not in pdflayout.extract_text(data, no_headers=True)


def test_a_head_goes_although_a_page_of_another_size_has_it_further_in():
    data = pdf(*(text(72, 50 + 12 * at, "Harbour Notes") + body(at) for at in (0, 1)))
    data = data.replace(b"/Contents 103 0 R ", b"/Contents 103 0 R /MediaBox [0 -50 595 792]")
    assert "Harbour Notes" not in pdflayout.extract_text(data, no_headers=True)


def test_a_footer_goes_although_the_first_page_has_it_higher():
    data = pdf(*(body(at) + text(72, 735 + 20 * at, "Harbour Notes") for at in (0, 1)))
    assert "Harbour Notes" not in pdflayout.extract_text(data, no_headers=True)


def test_a_heading_stays_although_the_next_page_has_it_as_its_head():
    data = pdf(*(text(72, 70 - 20 * at, "Harbour Notes") + body(at) for at in (0, 1)))
    assert "Harbour Notes" in pdflayout.extract_text(data, no_headers=True)


def test_a_version_at_the_foot_is_no_sum():
    assert "1.02" not in markdown(text(540, 765, "Revision: 1.02", 8, align=1))
