"""Cards, labels and answers that stand side by side, and are read as they are drawn."""

import pdflayout
from minipdf import text
from sample_pages import MARKET, TIDE, column, lines, pdf

FIGURES = [("$86M", "Annual revenue"), ("42%", "Growth"), ("500+", "Employees")]
CROPS, BIRDS = ["Oats", "Barley", "Wheat", "Rye"], ["Coot", "Teal", "Grebe", "Swan"]


def words(*pages):
    return " ".join(pdflayout.extract_text(pdf(*pages), "markdown").replace("*", "").replace("#", "").split())


def cards(y, pairs):
    return "".join(
        text(140 + 160 * at, y, figure, 26, "SansBold", 0.5)
        + text(140 + 160 * at, y + 20, caption, align=0.5)
        for at, (figure, caption) in enumerate(pairs)
    )


def test_each_key_figure_is_followed_by_its_caption():
    page = column(72, 100, TIDE, width=460) + cards(170, FIGURES) + column(72, 260, MARKET, width=460)
    assert "$86M Annual revenue 42% Growth 500+ Employees" in words(page)


def test_so_it_is_on_two_rows_of_cards_with_round_corners():
    outline = "{0} {1} m {2} {1} l {3} {1} {3} {1} {3} {4} c {3} {5} l {0} {5} l h S\n"
    frames = "".join(
        outline.format(x, y, x + 130, x + 145, y + 15, y + 100) for x in (68, 228, 388) for y in (570, 460)
    )
    more = [("18", "Countries"), ("94%", "Retention"), ("3.1x", "Return")]
    page = text(72, 70, "Results", 20) + frames + cards(170, FIGURES) + cards(280, more)
    assert "Growth 500+ Employees 18 Countries 94% Retention" in words(page)


def test_a_label_that_is_centred_beside_its_text_comes_before_it():
    printed = ["Part of the answer lies in the way that the tolls are set by the", "Lock Office each year."]
    page = "".join(
        text(72, y + 13.5, label, 12, "SansBold") + lines(200, y, printed)
        for y, label in ((100, "Lower cost"), (170, "Faster setup"))
    )
    assert words(page) == f"Lower cost {' '.join(printed)} Faster setup {' '.join(printed)}"


def test_answers_that_count_across_the_page_stay_with_their_question():
    page = text(72, 100, "1. Which of these is sown first in the spring?")
    page += "".join(text(90 + 110 * at, 118, f"{'ABCD'[at]}. {crop}") for at, crop in enumerate(CROPS))
    page += text(72, 138, "2. Which of these birds nests in the reeds?")
    page += "".join(text(90 + 110 * at, 156, f"{'ABCD'[at]}. {bird}") for at, bird in enumerate(BIRDS))
    assert "C. Wheat D. Rye 2. Which" in words(page)


def test_the_name_under_a_quotation_is_no_item():
    page = lines(72, 100, ["Nature does not make leaps.", "— Ada Marsh"], leading=20)
    assert "\n— Ada Marsh" in pdflayout.extract_text(pdf(page + column(72, 170, TIDE, width=440)), "markdown")
