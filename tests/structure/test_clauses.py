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


def in_margin(numbers, printed):
    return "".join(
        text(72, 100 + 13 * at, number) + text(96, 100 + 13 * at, line)
        for at, (number, line) in enumerate(zip(numbers, printed, strict=True))
    )


DUTIES = [
    "keep the house clean and in good repair at all times;",
    "pay the rent on the first day of each month;",
    "not keep any animals without the consent of the owner;",
    "allow the owner to enter on reasonable notice;",
    "not sublet the house or any part of it;",
    "insure the contents against fire and theft; and",
    "leave the house as it was found.",
]
POINTS = [
    "points for each boat that is brought in on time",
    "points for each boat that is brought in undamaged",
    "points for the best crew of the day as judged by us",
    "points for the winner of the race",
]


@pytest.mark.parametrize("numbers, printed", [("1 2 3 4 5 6 7", DUTIES), ("5 10 15 20", POINTS)])
def test_the_numbers_of_clauses_and_quantities_are_no_line_numbers(numbers, printed):
    found = " ".join(markdown(in_margin(numbers.split(), printed)))
    assert all(f"{number} {line}" in found for number, line in zip(numbers.split(), printed, strict=True))


def test_marks_in_fives_stay_with_their_questions():
    page = "".join(
        column(72, 250 + 50 * at, question, width=380) + text(500, 250 + 50 * at, marks)
        for at, (marks, question) in enumerate([("10", TIDE), ("5", NETS), ("20", MARKET)])
    )
    assert markdown(page) == ["10", TIDE, "5", NETS, "20", MARKET]


def test_quantities_that_count_on_by_chance_are_no_list():
    page = lines(72, 100, ["1", "2", "6", "4"], font="SerifBold")
    page += lines(81, 100, ["Zwiebel", "Eier", "Tomaten", "Kartoffeln"])
    assert [line.split()[0] for line in markdown(page)] == ["**1**", "**2**", "**6**", "**4**"]
