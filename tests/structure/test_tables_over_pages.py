import csv
import io

import pytest

import pdflayout
from minipdf import document, text
from reports import table as drawn_table
from sketch import PROSE, Sketch, as_csv

HEADER = ["Boat", "Length", "Toll"]
FIRST = [["Teal", "13.5", "10.80"], ["Heron", "9.6", "7.68"], ["Coot", "21.1", "16.88"]]
SECOND = [["Grebe", "17.2", "13.76"], ["Swan", "20.9", "16.72"], ["Rail", "9.8", "7.84"]]


def table(rows, y=100):
    return Sketch().table([50, 180, 250], y, rows, [0, 1, 1])


def written(*pages, numbers=None):
    numbered = zip(numbers or range(1, len(pages) + 1), pages, strict=True)
    output = as_csv(*(page.tables(number) for number, page in numbered))
    return list(csv.reader(io.StringIO(output, newline="")))


@pytest.mark.parametrize("repeated", [[HEADER], []])
def test_a_table_that_runs_over_pages_has_one_header(repeated):
    assert written(table([HEADER, *FIRST]), table([*repeated, *SECOND])) == [HEADER, *FIRST, *SECOND]


def test_a_table_with_its_own_header_or_caption_is_another_table():
    other = [["Lock", "Rise", "Gates"], *SECOND]
    assert written(table([HEADER, *FIRST]), table(other)) == [HEADER, *FIRST, [], *other]
    captioned = table([HEADER, *SECOND]).text(50, 60, "Table 2. Tolls in May")
    assert written(table([HEADER, *FIRST]), captioned) == [HEADER, *FIRST, [], HEADER, *SECOND]


def test_a_caption_that_says_continued_continues():
    captioned = table([HEADER, *SECOND]).text(50, 60, "Table 1 (continued)")
    assert written(table([HEADER, *FIRST]), captioned) == [HEADER, *FIRST, *SECOND]


def test_text_or_a_skipped_page_between_tables_keeps_them_apart():
    apart = [HEADER, *FIRST, [], HEADER, *SECOND]
    assert written(table([HEADER, *FIRST]), table([HEADER, *SECOND]), numbers=[1, 3]) == apart
    with_text = table([HEADER, *FIRST])
    with_text.column(50, 200, PROSE)
    assert written(with_text, table([HEADER, *SECOND])) == apart


def test_a_table_under_its_own_heading_is_another_table():
    def headed(title, rows):
        return table([HEADER, *rows]).text(50, 70, title, size=13, font="SansBold")

    first = headed("Tolls of the upper lock", FIRST)
    assert written(first, headed("Tolls of the lower lock", SECOND)) == [HEADER, *FIRST, [], HEADER, *SECOND]
    assert written(first, headed("Tolls of the upper lock", SECOND)) == [HEADER, *FIRST, *SECOND]


def test_rows_that_are_alike_are_data_and_no_header():
    assert written(table([HEADER, *FIRST]), table([HEADER, *FIRST])) == [HEADER, *FIRST, *FIRST]
    assert written(table(FIRST), table(FIRST)) == [*FIRST, *FIRST]


def test_a_column_that_is_empty_on_a_later_page_keeps_its_place():
    xs, aligns = [50, 180, 250, 320], [0, 1, 1, 1]
    first = [[*HEADER, "Fine"], *([*row, "5.00"] for row in FIRST)]
    later = [[name, "", toll, "2.00"] for name, _, toll in SECOND]
    assert written(*(Sketch().table(xs, 100, rows, aligns) for rows in (first, later))) == first + later


def test_the_end_of_a_paragraph_in_larger_type_does_not_name_the_table_under_it():
    page = table([HEADER, *FIRST]).text(50, 60, "and so the tolls that were taken came to these sums:", 12)
    assert [found.caption for found in page.tables().tables] == [None]
    page = table([HEADER, *FIRST]).text(50, 60, "Tolls taken", 12)
    assert [found.caption for found in page.tables().tables] == ["Tolls taken"]


@pytest.mark.parametrize("spelling", ["co-operate", "cooperate"])
def test_a_cell_that_the_break_cuts_is_spelt_as_the_document_spells_it(spelling):
    header, xs = ["Part", "Count", "Price"], (72, 340, 400)
    first = [header, ["Rope", "2", "4.05"], ["Lamp", "1", "2.05"], ["Winch for keepers who co-", "1", "5.00"]]
    second = [
        header,
        ["operate in summer"],
        ["Oar", "4", "8.20"],
        ["Pump", "1", "3.10"],
        ["Pole", "2", "1.10"],
    ]
    prose = text(72, 100, f"Boats {spelling} here, and the crews {spelling} too.")
    source = document([prose + drawn_table(690, first, xs), drawn_table(90, second, xs)])
    whole = f"Winch for keepers who {spelling} in summer"
    assert pdflayout.open(source).tables[0].rows[3] == [whole, "1", "5.00"]
    assert whole in pdflayout.extract_text(source, "markdown")
