"""A table of contents is an entry a line, also where an entry has no room for a leader."""

import pytest

import pdflayout
from minipdf import text, text_width
from pdflayout.geometry import find_layout
from pdflayout.structure.text_lines import read_lines
from sample_pages import converted, pdf
from sketch import Sketch

ENTRIES = [
    ("1", "Tides", "2"),
    ("2", "Boats", "3"),
    ("2.1", "Moorings", "3"),
    ("2.2", "How do I bring a boat alongside the quay when the wind is up", "4"),
    ("2.3", "what the keeper of the lock asks of every boat that passes by", "4"),
    ("2.4", "Anchors", "7"),
]


def entry(y, number, title, page):
    font = "Serif" if "." in number else "SerifBold"
    dots = " ." * int((246 - text_width(title, 10, font)) / 5) * ("." in number)
    return (
        text(72, y, number, 10, font) + text(92, y, title + dots, 10, font) + text(350, y, page, 10, font, 1)
    )


def test_each_entry_is_one_line_with_its_number_as_printed():
    page = "".join(entry(100 + 12 * at, *each) for at, each in enumerate(ENTRIES))
    written = converted(pdf(page), mode="markdown").replace("**", "").splitlines()
    assert [line.strip() for line in written if line] == [" ".join(each) for each in ENTRIES]


@pytest.mark.parametrize(("numbers", "are_entries"), [("2 5 9", True), ("9 5 2", False), ("2 5", False)])
def test_numbers_without_leaders_must_be_several_and_in_order(numbers, are_entries):
    sketch = Sketch()
    for at, number in enumerate(numbers.split()):
        sketch.text(72, 100 + 14 * at, "The bell on the quay").text(170, 100 + 14 * at, number)
    rows = [row for region in find_layout(sketch.content()).sheets[0].regions for row in region.rows]
    assert {line.is_contents_entry for line in read_lines(rows)} == {are_entries}


def test_a_long_entry_that_wraps_is_one_line():
    entries = [
        (100, "Chapter 1", "Tides", "3"),
        (124, "Chapter 2", "How the keeper reads the gauge at every turn of the tide and", ""),
        (136, "", "enters it in the log", "7"),
        (160, "Chapter 3", "Nets", "12"),
    ]
    page = "".join(
        text(72, y, label, 10, "SansBold")
        + text(132, y, title, 10, "SansBold")
        + text(540, y, number, align=1)
        for y, label, title, number in entries
    )
    assert "the tide and enters it in the log" in pdflayout.extract_text(pdf(page), "markdown")


def test_an_entry_of_an_index_may_have_several_pages():
    entries = [("anchors", "2, 13"), ("barges", "9"), ("cleats", "3, 9"), ("docks", "5")]
    page = "".join(
        text(72, 100 + 12 * at, f"{word} {'.' * 40} {pages}") for at, (word, pages) in enumerate(entries)
    )
    found = converted(pdf(page), mode="markdown").splitlines()
    assert [line.strip() for line in found] == [f"{word} {pages}" for word, pages in entries]
