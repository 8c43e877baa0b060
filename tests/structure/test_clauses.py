"""The numbers of a contract's headings and clauses stay with their text, however wide the tab."""

from textwrap import wrap

import pytest

import pdflayout
from minipdf import text
from sample_pages import MARKET, NETS, TIDE, column, lines, pdf


def markdown(page):
    return [line for line in pdflayout.extract_text(pdf(page), "markdown").splitlines() if line]


def contract(labels, tab):
    page = ""
    for at, (label, title, clause) in enumerate(
        zip(labels, ["Tides", "Nets", "Market"], [TIDE, NETS, MARKET], strict=True)
    ):
        y = 100 + 90 * at
        page += text(72, y, label, 12, "SerifBold") + text(72 + tab, y, title, 12, "SerifBold")
        page += text(72, y + 20, f"{at + 1}.1", 10, "SerifBold") + column(72 + tab, y + 20, clause, width=330)
    return page


@pytest.mark.parametrize(
    ("labels", "tab"),
    [(("1", "2", "3"), 45), (("I.", "II.", "III."), 60), (("Article 1", "Article 2", "Article 3"), 72)],
)
def test_bold_numbers_in_the_margin_are_no_column(labels, tab):
    found = markdown(contract(labels, tab))
    assert found[::2] == [f"# {labels[0]} Tides", f"# {labels[1]} Nets", f"# {labels[2]} Market"]
    assert found[1::2] == [f"**1.1** {TIDE}", f"**2.1** {NETS}", f"**3.1** {MARKET}"]


def test_a_clause_starts_at_its_number_although_the_line_above_is_full():
    clauses = [
        "keep the gates shut while any boat is moving in the chamber of the lock and",
        "enter the reading of the gauge in the log at every turn of the tide and then",
        "light the lamps at dusk.",
    ]
    page = "".join(text(72, 100 + 12 * at, f"4.{at + 1}") for at in range(3)) + lines(98, 100, clauses)
    assert [line.strip() for line in markdown(page)] == [f"4.{at + 1} {c}" for at, c in enumerate(clauses)]


def test_the_clauses_of_a_typewritten_contract_are_no_listing():
    opening = lines(72, 100, wrap(f"{TIDE} {NETS} {MARKET}", 66), font="Mono")
    page = opening + lines(90, 230, ["(a) ropes and sails;", "(b) oars;"], font="Mono")
    found = markdown(page + text(72, 300, "[Rest of page left blank]", 10, "Mono"))
    assert found[-3:] == ["- (a) ropes and sails;", "- (b) oars;", "[Rest of page left blank]"]


def test_a_typed_o_is_a_bullet_and_is_not_written():
    page = "".join(text(72, y, "o", 10, "SerifItalic") for y in (100, 112)) + lines(90, 100, ["Oats", "Rye"])
    assert markdown(page) == ["- Oats", "- Rye"]


def test_line_numbers_that_also_count_empty_lines_are_no_list():
    printed = [
        *("Each boat needs:", "1. A name", "2. A lamp", "3. Two ropes", ""),
        *("The keeper opens the upper gates at first light and waits for the", "pound to settle.", ""),
        *("Crews are asked to stay aboard and to keep their lines short while", "the water moves."),
    ]
    page = "".join(
        text(50, 100 + 13 * at, str(440 + at)) + (text(80, 100 + 13 * at, line) if line else "")
        for at, line in enumerate(printed)
    )
    found = markdown(page)
    assert found[:4] == printed[:4]
    assert found[-1] == " ".join(map(str, range(440, 450)))
