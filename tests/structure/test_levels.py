"""What makes one heading, and how the headings of a document rank."""

import pytest

import pdflayout
from minipdf import rule, text, text_width
from pdflayout.structure import levels
from sample_pages import TIDE, column, pdf


def headings(*pages):
    return [line for line in pdflayout.extract_text(pdf(*pages), "markdown").splitlines() if line[:1] == "#"]


def prose(y):
    return column(72, y, TIDE, width=440)


def sections(*titles):
    """Each is a title with its size and font, over a paragraph. The page starts within a section."""
    return prose(80) + "".join(
        text(72, 150 + 75 * at, *title) + prose(168 + 75 * at) for at, title in enumerate(titles)
    )


@pytest.mark.parametrize("label", ["§ 13", "ARTICLE IX", "CHAPTER FIVE", "Schedule 9"])
def test_the_number_of_a_part_and_the_title_under_it_are_one_heading(label):
    page = text(292, 150, label, 10, "SerifBold", 0.5) + text(292, 164, "Night Passage", 10, "SerifBold", 0.5)
    assert headings(prose(80) + page + prose(186)) == [f"# {label} Night Passage"]


def test_the_text_under_the_number_of_a_part_is_not_its_title():
    assert headings(sections(("Article 5", 10, "SerifBold"), ("Article 6", 10, "SerifBold"))) == [
        "# Article 5",
        "# Article 6",
    ]


def test_a_number_that_ends_in_zero_is_a_level_above_the_next():
    titles = "5.0 Method", "5.1 Gates", "5.2 Paddles", "6.0 Records"
    found = headings(sections(*((title, 10, "SerifBold") for title in titles)))
    assert [line.count("#") for line in found] == [1, 2, 2, 1]


def test_steps_in_italics_stand_under_a_numbered_heading_in_bold():
    bold, italic = (10, "SerifBold"), (10, "SerifItalic")
    page = sections(
        ("17.01 Disputes", *bold), ("Step 1", *italic), ("Step 2", *italic), ("17.02 Delays", *bold)
    )
    assert [line.count("#") for line in headings(page)] == [1, 2, 2, 1]


def test_an_underline_tells_two_levels_in_one_type_apart():
    titles = "Planning a Visit", "Coaches", "Cars", "Staying Overnight", "Fire Drills"
    page = sections(*((title, 10, "SerifBold") for title in titles))
    for at in (0, 3):
        page += rule(72, 151.5 + 75 * at, 72 + text_width(titles[at], 10, "SerifBold"), 151.5 + 75 * at)
    assert [line.count("#") for line in headings(page)] == [1, 2, 2, 1, 2]


def test_a_heading_in_a_format_that_has_no_tier_is_ranked_against_those_that_have(monkeypatch):
    monkeypatch.setattr(levels, "MAX_FORMATS", 1)
    large, small = (16, "SerifBold"), (11, "SerifBold")
    page = sections(("Boats", *large), ("Hulls", *small), ("Locks", *large), ("Tolls", *large))
    assert [line.count("#") for line in headings(page)] == [1, 2, 1, 1]
