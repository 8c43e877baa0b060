"""What makes one heading, and how the headings of a document rank."""

import pytest

import pdflayout
from minipdf import text
from pdflayout.structure import levels
from pdflayout.text.numbering import numbering_of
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


def test_a_heading_in_a_format_that_has_no_tier_is_ranked_against_those_that_have(monkeypatch):
    monkeypatch.setattr(levels, "MAX_FORMATS", 1)
    large, small = (16, "SerifBold"), (11, "SerifBold")
    page = sections(("Boats", *large), ("Hulls", *small), ("Locks", *large), ("Tolls", *large))
    assert [line.count("#") for line in headings(page)] == [1, 2, 1, 1]


def test_the_article_a_in_a_title_is_no_number():
    assert numbering_of("Planning a Visit") is None
    assert numbering_of("Annex A Visits").scheme == numbering_of("Annex b. Visits").scheme == "annex "


def test_a_smaller_heading_under_the_number_of_a_part_stays_apart():
    page = text(72, 150, "Part 1", 16, "SerifBold") + text(72, 176, "Background", 12, "SerifBold")
    assert headings(prose(80) + page + prose(194)) == ["# Part 1", "## Background"]


def test_versions_have_one_depth_whatever_zeros_they_end_in():
    assert [numbering_of(f"{number} Fixes").depth for number in ("2.1.0", "2.0.1", "2.0.0")] == [3, 3, 3]


def test_parts_have_one_level_whatever_their_type():
    page = sections(
        ("Part 1 Boats", 16, "SerifBold"), ("Hulls", 11, "SerifBold"), ("Part 2 Locks", 13, "SerifBold")
    )
    assert [line.count("#") for line in headings(page)] == [1, 2, 1]


def test_large_titles_that_differ_only_in_a_number_are_kept():
    titles = [
        text(72, 50, f"Week {n}", 18, "SansBold") + text(540, 50, "Timetable", 18, "SansBold", 1)
        for n in (4, 5, 6)
    ]
    written = pdflayout.extract_text(
        pdf(*(title + prose(100 + at) for at, title in enumerate(titles))), "markdown"
    )
    assert [f"Week {n}" in written for n in (4, 5, 6)] == [True] * 3
