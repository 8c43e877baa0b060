"""Ledgers and bank statements: where their signs stand, and records that take several lines."""

import pytest

import pdflayout
from minipdf import rule, text, text_width
from pdflayout.text.numbers import is_plain_figure, is_value
from sample_pages import converted, pdf, tables_of

LEDGER = [("Rent", "-693.37"), ("Fees", "72.63"), ("Grants", "-1,896.32"), ("Tolls", "4,183.76")]


def padded(figure, width=70):
    """A figure as the accounting format prints it: any minus at the left, and spaces to fill the cell."""
    sign = "-" * figure.startswith("-")
    return sign + " " * int((width - text_width(figure)) / text_width(" ")) + figure.lstrip("-") + " "


def ledger(rows, width=70):
    page = text(72, 100, "Item", font="SansBold") + text(250, 100, "Amount", font="SansBold", align=1)
    for at, (label, figure) in enumerate(rows, 1):
        page += text(72, 100 + 14 * at, label) + text(250, 100 + 14 * at, padded(figure, width), align=1)
    return page


def test_a_minus_at_the_left_of_its_cell_stays_with_its_figure():
    assert tables_of(ledger(LEDGER)) == [[["Item", "Amount"], *map(list, LEDGER)]]
    assert "  -693.37\n" in pdflayout.extract_text(pdf(ledger(LEDGER)))


def test_so_does_one_whose_figure_leaves_room_for_only_one_space():
    assert padded("-1,896.32", 46) == "- 1,896.32 "
    assert tables_of(ledger(LEDGER, 46))[0][3] == ["Grants", "-1,896.32"]


def test_a_dash_before_every_value_but_the_total_is_no_minus():
    rows = [(label, "-" + figure.lstrip("-")) for label, figure in LEDGER]
    assert "-693.37" not in pdflayout.extract_text(pdf(ledger([*rows, ("Total", "6,846.08")])))


def test_the_dash_of_a_padded_range_is_no_minus():
    bands = ["under 1 ", "1 -   4 ", "5 -   9 ", "10 - 14 ", "over 15 "]
    page = "".join(text(120, 100 + 14 * at, band, align=1) for at, band in enumerate(bands))
    assert "-9" not in pdflayout.extract_text(pdf(page))


def test_a_minus_and_a_currency_at_the_left_of_a_cell_stay_with_its_figure():
    rows = [
        ["-£ 844.68", "-£ 458.26"],
        ["£ 1,068.27", "-£ 497.73"],
        ["-£ 81.57", "-£ 298.50"],
        ["£ 7.09", "-£ 6.46"],
    ]
    page = text(55, 100, "Item") + text(167, 100, "Jan") + text(245, 100, "Feb")
    for at, (row, (label, _)) in enumerate(zip(rows, LEDGER, strict=True), 1):
        page += text(55, 100 + 14 * at, label)
        for x, (sign, figure) in zip((167, 245), map(str.split, row), strict=True):
            page += text(x, 100 + 14 * at, sign) + text(x + 72, 100 + 14 * at, figure, align=1)
    assert [row[1:] for row in tables_of(page)[0][1:]] == rows


def test_a_dash_for_nil_that_spaces_lead_to_is_no_minus():
    rows = [("Rent", "-", "693"), ("Fees", "18", "726"), ("Tolls", "-", "183")]
    page = "".join(
        text(72, 100 + 14 * at, label) + text(250, 100 + 14 * at, f"      {first}          {second}", align=1)
        for at, (label, first, second) in enumerate(rows)
    )
    assert "-693" not in pdflayout.extract_text(pdf(page))


def table(stops, lines, font="Sans"):
    """Operators for a header over a rule, and for lines that are each given with their height."""
    page = rule(stops[0][0], 105, stops[-1][0], 105)
    for y, cells in lines:
        face = font + "Bold" * (y == 100 and font == "Sans")
        page += "".join(
            text(x, y, cell, 9, face, align) for cell, (x, align) in zip(cells, stops, strict=True) if cell
        )
    return page


@pytest.mark.parametrize(("cell", "is_one"), [("150,00-", True), ("791.26 CR", True), ("18-", False)])
def test_a_figure_may_have_its_sign_after_the_cents(cell, is_one):
    assert is_value(cell) == is_plain_figure(cell) == is_one


def test_a_minus_after_the_cents_is_no_hyphen():
    rows = [
        ["Code", "Item", "Amount"],
        ["2000", "Salary", "4.200,00"],
        ["4010", "Pension", "150,00-"],
        ["", "Gross pay", "4.050,00"],
        ["", "Income tax", "671,33-"],
        ["", "Health cover", "353,86-"],
        ["", "Net pay", "3.024,81"],
    ]
    lines = [(100 + 12 * at + 4 * bool(at), row) for at, row in enumerate(rows)]
    assert tables_of(table([(72, 0), (120, 0), (330, 1)], lines, "Mono")) == [rows]


PAYMENTS = [
    ("Lock Office", "8.74"),
    ("Mill Stores", "125.20"),
    ("Harbour Dues", "82.50"),
    ("Ferry Co", "7.14"),
]


def test_amounts_on_the_last_line_of_each_record_join_its_date():
    lines = [(100, ["Date", "Transaction", "Debit", "Balance"])]
    for at, (payee, amount) in enumerate(PAYMENTS):
        lines += [(117 + 24 * at, [f"0{at + 1} Jul", payee, "", ""])]
        lines += [(129 + 24 * at, ["", f"Card 4412 Ref {880 + at}", amount, f"79{at}.26 CR"])]
    rows = tables_of(table([(72, 0), (130, 0), (400, 1), (500, 1)], lines))[0]
    assert rows[1:] == [
        [f"0{at + 1} Jul", f"{payee} Card 4412 Ref {880 + at}", amount, f"79{at}.26 CR"]
        for at, (payee, amount) in enumerate(PAYMENTS)
    ]


def test_a_second_date_under_the_first_starts_no_record_and_raises_no_doubt():
    lines = [(100, ["Booked", "Transaction", "Amount"])]
    for at, (payee, amount) in enumerate(PAYMENTS):
        lines += [(119 + 28 * at, [f"0{at + 1}.05.2024", payee, amount])]
        lines += [(130 + 28 * at, [f"0{at + 2}.05.2024", f"Customer no. {19058 + at}", ""])]
    (found,) = pdflayout.open(pdf(table([(72, 0), (150, 0), (500, 1)], lines))).pages[0].tables
    assert found.rows[1] == ["01.05.2024 02.05.2024", "Lock Office Customer no. 19058", "8.74"]
    assert (len(found.rows), found.doubts) == (5, [])


def test_labels_of_one_length_stay_with_their_figures():
    rows = [[f"Ward 11 Precinct {at}", f"1,{at}51", f"8{at}9", f"5{at}.2%"] for at in range(1, 7)]
    stops = (55, 0), (230, 1), (280, 1), (330, 1)
    page = "".join(
        text(x, 100 + 14 * at, cell, align=align)
        for at, row in enumerate(rows)
        for cell, (x, align) in zip(row, stops, strict=True)
    )
    assert tables_of(page) == [rows]


@pytest.mark.parametrize(("signs", "is_doubted"), [("-+--", True), ("–+–+", True), ("----", False)])
def test_a_column_of_signs_is_doubted_and_one_of_nils_is_not(signs, is_doubted):
    rows = [["Payee", "Amount", "Side"], *([*pair, sign] for pair, sign in zip(PAYMENTS, signs, strict=True))]
    page = table([(72, 0), (250, 1), (310, 1)], [(100 + 16 * at, row) for at, row in enumerate(rows)])
    (found,) = pdflayout.open(pdf(page)).pages[0].tables
    assert found.rows == rows
    assert any("the signs in column 3" in doubt for doubt in found.doubts) == is_doubted


def test_a_euro_sign_after_a_nil_is_not_that_of_the_next_amount():
    rows = [
        ["860.00 €", "-   €", "408.47 €"],
        ["676.17 €", "835.19 €", "-   €"],
        ["-   €", "119.45 €", "172.01 €"],
    ]
    lines = [(100, ["Item", "Jan", "Feb", "Mar"])]
    lines += [(117 + 14 * at, [LEDGER[at][0], *row]) for at, row in enumerate(rows)]
    (found,) = tables_of(table([(55, 0), (170, 1), (240, 1), (310, 1)], lines))
    assert [row[1:] for row in found[1:]] == [[" ".join(cell.split()) for cell in row] for row in rows]


@pytest.mark.parametrize(("cell", "field"), [("-£ 8.50", "-£ 8.50"), ("- €", "- €"), ("-£ A1", "'-£ A1")])
def test_an_amount_with_its_currency_needs_no_guard_in_csv(cell, field):
    rows = [["Item", "Amount"], ["Rent", "£ 12.00"], ["Fees", cell], ["Tolls", "£ 7.25"]]
    page = table([(72, 0), (250, 1)], [(100 + 16 * at, row) for at, row in enumerate(rows)])
    assert f"Fees,{field}\r\n" in converted(pdf(page), mode="csv")


@pytest.mark.parametrize("prefixes", [("CHF", "CHF"), ("R$", "-R$")])
def test_a_currency_in_letters_that_spaces_part_from_its_figure_stays_with_it(prefixes):
    cells = [(prefixes[figure[0] == "-"], figure.lstrip("-")) for _, figure in LEDGER]
    page = text(72, 100, "Item") + text(160, 100, "Amount")
    for at, ((label, _), (prefix, figure)) in enumerate(zip(LEDGER, cells, strict=True), 1):
        page += text(72, 100 + 14 * at, label) + text(
            250, 100 + 14 * at, prefix + padded(figure, 90 - text_width(prefix)), align=1
        )
    assert [row[1:] for row in tables_of(page)[0][1:]] == [[" ".join(cell)] for cell in cells]


@pytest.mark.parametrize("plan", ["300.00 ", padded("-300.00")])
def test_a_column_of_nothing_but_negatives_keeps_its_signs(plan):
    page = text(72, 100, "Item") + text(170, 100, "Plan", align=1) + text(250, 100, "Change", align=1)
    for at, (label, figure) in enumerate(LEDGER, 1):
        page += text(72, 100 + 14 * at, label) + text(170, 100 + 14 * at, plan, align=1)
        page += text(250, 100 + 14 * at, padded("-" + figure.lstrip("-")), align=1)
    assert [row[2] for row in tables_of(page)[0][1:]] == ["-" + figure.lstrip("-") for _, figure in LEDGER]


def test_cents_in_small_digits_do_not_join_their_dollars():
    page = text(72, 100, "$12") + text(72 + text_width("$12"), 100, "99", 7)
    assert pdflayout.extract_text(pdf(page)).split() == ["$12", "99"]


def test_a_rate_with_enlarged_digits_is_one_figure():
    pips = 72 + text_width("1.08")
    page = text(72, 100, "1.08") + text(pips, 100, "45", 14) + text(pips + text_width("45", 14), 100, "2")
    assert pdflayout.extract_text(pdf(page)).split() == ["1.08452"]


def test_a_column_that_is_printed_alone_on_the_next_page_raises_a_doubt():
    lines = [(100 + 16 * at, row) for at, row in enumerate([("Payee", "Amount"), *PAYMENTS])]
    overleaf = "".join(text(120, y, row[1], 9, align=1) for y, row in lines)
    (found,) = pdflayout.open(pdf(table([(72, 0), (250, 1)], lines), overleaf)).tables
    assert found.doubts == ["page 1: page 2 has only a column of figures, which may belong to it"]


def test_a_column_of_currencies_stays_one_although_spaces_stand_around_its_cells():
    rows = [["Payee", "Currency", "Amount"], *([payee, "CHF", amount] for payee, amount in PAYMENTS)]
    lines = [(100 + 16 * at, [f" {cell} " for cell in row]) for at, row in enumerate(rows)]
    assert tables_of(table([(72, 0), (180, 0), (300, 1)], lines)) == [rows]


def test_a_typed_bullet_before_a_number_is_no_minus():
    items = ["-   12 boxes of 6 lamps", "-   40 ropes of 20 metres"]
    page = "".join(text(72, 100 + 14 * at, item) for at, item in enumerate(items))
    assert "-12" not in pdflayout.extract_text(pdf(page))


def test_a_dash_in_a_cell_of_its_own_is_not_the_minus_of_the_next():
    rows = [
        ("Rent", "35.00", "72.63"),
        ("Fees", "-", "120.00"),
        ("Tolls", "-", "85.00"),
        ("Fuel", "9.50", "4.10"),
    ]
    page = "".join(
        text(72, y, label) + text(150, y, debit) + text(250, y, padded(credit), align=1)
        for y, (label, debit, credit) in zip(range(100, 160, 14), rows, strict=False)
    )
    assert "-120.00" not in pdflayout.extract_text(pdf(page))


def test_a_dash_before_a_number_of_weeks_is_no_minus():
    page = "".join(
        text(72, 100 + 14 * at, f"Phase {at + 1}") + text(150, 100 + 14 * at, f"-     {weeks} weeks")
        for at, weeks in enumerate((12, 16, 20))
    )
    assert "-12" not in pdflayout.extract_text(pdf(page))
