import csv
import io

import pytest

import pdflayout
from minipdf import document, text
from pdflayout.structure.table_joins import joined_over_pages, whole_tables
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


def titled(rows, *lines, below=""):
    page = table(rows, y=220)
    for number, line in enumerate(lines):
        page.text(50, 40 + 14 * number, line)
    return page.text(50, 300, below) if below else page


APART, JOINED = [HEADER, *FIRST, [], HEADER, *SECOND], [HEADER, *FIRST, *SECOND]
TITLE = ["Statement of tolls", "Upper lock", "Summer season", "All boats", "All days", "Official results"]


def test_a_long_title_that_every_page_repeats_does_not_stop_a_join():
    first = titled([HEADER, *FIRST], *TITLE, "Printed 09:38:35", "Page 1 of 2")
    assert written(first, titled([HEADER, *SECOND], *TITLE, "Printed 09:38:36", "Page 2 of 2")) == JOINED
    assert written(first, titled([HEADER, *SECOND], *TITLE[:5], "Draft", "Page 2 of 2")) == APART


@pytest.mark.parametrize(
    "one, other, below, rows",
    [
        ("Invoice no. 1042", "Invoice no. 1043", "", APART),
        ("Customer: Teal", "Customer: Coot", "", APART),
        ("Invoice 17", "Invoice 18", "Amount due: 35.36", APART),
        ("Page 1 of 1", "Page 1 of 1", "", APART),
        ("Invoice no. 1042", "Invoice no. 1042 (continued)", "", JOINED),
        ("Invoice no. 1042, page 1", "Invoice no. 1042, page 2", "Carried forward 35.36", JOINED),
        ("Yearbook 17", "Yearbook 18", "", JOINED),
    ],
)
def test_separate_documents_on_following_pages_stay_apart(one, other, below, rows):
    assert written(titled([HEADER, *FIRST], one, below=below), titled([HEADER, *SECOND], other)) == rows


@pytest.mark.parametrize("repeated", [[HEADER], []])
def test_a_last_row_that_stands_alone_overleaf_is_kept(repeated):
    overleaf = table([*repeated, SECOND[0]]).text(50, 60, "The Yearbook")
    overleaf.column(50, 160, PROSE)
    assert written(table([HEADER, *FIRST]), overleaf) == [HEADER, *FIRST, SECOND[0]]


@pytest.mark.parametrize(
    "line",
    [
        ["The Yearbook", "", "18"],
        ["Yearbook", "2024", "18"],
        ["Tolls", "in", "May"],
        ["Next chapter", "", ""],
    ],
)
def test_other_lines_overleaf_are_no_last_row(line):
    assert written(table([HEADER, *FIRST]), table([line])) == [HEADER, *FIRST]


def tasks(*rows):
    header = ["No.", "Task", "Owners", "Cost"]
    page = Sketch().table([50, 80, 260, 400], 100, [header, *rows], [0, 0, 0, 1], leading=20)
    return page.grid([45, 75, 255, 355, 405], [86 + 20 * n for n in range(len(rows) + 2)])


@pytest.mark.parametrize("is_last", [True, False])
@pytest.mark.parametrize(
    "start, rest",
    [
        (["3", "Send the plans of the lock to", "Anna Berg Carl", "9.00"], ["", "the board", "Dunn", ""]),
        (["3", "Send all of the plans to Upper", "Anna Berg Carl", "9.00"], ["", "Quay", "Dunn", ""]),
        (["", "Send the plans of the lock to", "Anna Berg Carl", ""], ["3", "the board", "Dunn", "9.00"]),
    ],
)
def test_a_row_with_several_cells_cut_is_mended(start, rest, is_last):
    first = [["1", "Clear the weir", "Edda Frost", "4.00"], ["2", "Paint the gates", "Hugo Lane", "7.50"]]
    later = [] if is_last else [["4", "Oil the gear", "Iris Moss", "2.00"], ["5", "Mow", "Karl Nash", "3.00"]]
    whole = [" ".join(filter(None, pair)) for pair in zip(start, rest, strict=True)]
    assert written(tasks(*first, start), tasks(rest, *later))[1:] == [*first, whole, *later]


def test_a_table_goes_on_past_a_box_that_both_pages_have():
    box = [["Account", "Branch", "Year"], ["4471", "Quay", "2024"]]

    def page(rows):
        sketch = table([HEADER, *rows], y=200).table([300, 380, 460], 60, box, leading=20)
        return sketch.grid([295, 375, 455, 520], [46, 66, 86])

    assert written(page(FIRST), page(SECOND)) == [*box, [], *JOINED]


@pytest.mark.parametrize(
    "lines, caption",
    [
        ([("Sample Ferry Company", 16), ("Tolls taken", 11)], "Tolls taken"),
        ([("Tolls taken", 14), ("For the year ended 31 March 2024", 11)], "Tolls taken"),
        ([("Tolls taken at the", 11), ("Upper Lock", 11)], "Tolls taken at the Upper Lock"),
        ([("Budget 2024", 11)], "Budget 2024"),
    ],
)
def test_a_caption_is_the_nearest_heading(lines, caption):
    page = table([HEADER, *FIRST])
    for number, (line, size) in enumerate(reversed(lines)):
        page.text(50, 70 - 18 * number, line, size, "SansBold")
    assert [found.caption for found in page.tables().tables] == [caption]


def test_a_row_under_a_label_that_spans_the_break_is_not_mended():
    first = [["1", "Clear the weir", "12 May 2024", "4.00"], ["2", "Mow", "14 May 2024", "7.50"]]
    later = [
        ["", "", "16 May 2024", ""],
        ["3", "Oil", "17 May 2024", "2.00"],
        ["4", "Mow", "18 May 2024", "3.00"],
    ]
    assert written(tasks(*first), tasks(*later))[1:] == first + later


def test_a_last_row_overleaf_keeps_the_line_above_its_centred_cells():
    first = [["1", "Clear the weir and the race", "Edda Frost Lane", "4.00"], ["2", "Mow", "Hugo", "7.50"]]
    lines = [["", "Paint all of the", "Iris", ""], ["3", "gates", "Moss", "2.00"]]
    overleaf = Sketch().table([50, 80, 260, 400], 100, lines, [0, 0, 0, 1])
    assert written(tasks(*first), overleaf)[-1] == ["3", "Paint all of the gates", "Iris Moss", "2.00"]


def test_a_new_sentence_that_leads_into_a_table_makes_it_another():
    second = table(SECOND).text(50, 75, "The tolls that were paid in June were these:")
    assert written(table(FIRST), second) == [*FIRST, [], *SECOND]


def test_the_same_form_filled_in_again_is_another_table_and_keeps_its_first_row():
    forms = [
        [["Owner:", "Lock Office"], ["Boat:", boat], ["Length:", length], ["Berth:", berth]]
        for boat, length, berth in (("Teal", "13.5", "4"), ("Heron", "9.6", "7"))
    ]
    pages = (Sketch().table([50, 180], 100, rows, [0, 0]) for rows in forms)
    assert written(*pages) == [*forms[0], [], *forms[1]]


def test_a_caption_under_the_last_part_names_the_whole_table():
    first = table([HEADER, *FIRST])
    last = table([HEADER, *SECOND]).text(50, 165, "Table 2. Tolls in May")
    [whole] = whole_tables(joined_over_pages([first.tables(1), last.tables(2)]))
    assert (whole.rows, whole.caption) == (JOINED, "Table 2. Tolls in May")
    assert written(first.text(50, 165, "Table 1. Tolls in April"), last) == APART


def test_a_page_number_is_no_caption():
    page = table([HEADER, *FIRST]).text(50, 70, "12", 12)
    assert [found.caption for found in page.tables().tables] == [None]


def test_a_short_sentence_leads_into_another_table_too():
    assert (
        written(table([HEADER, *FIRST]), table([HEADER, *SECOND]).text(50, 75, "Fines are as follows:"))
        == APART
    )


def test_a_heading_keeps_a_table_with_a_caption_under_it_apart():
    last = table([HEADER, *SECOND]).text(50, 75, "South harbour", 13, "SansBold")
    assert written(table([HEADER, *FIRST]), last.text(50, 165, "Table 1. Tolls in May")) == APART


def test_a_time_may_head_a_table():
    pages = [(FIRST, "09:00"), (SECOND, "14:00")]
    assert (
        written(*(table([HEADER, *rows]).text(50, 75, time, 13, "SansBold") for rows, time in pages)) == APART
    )


@pytest.mark.parametrize(
    ("first", "second", "is_one"),
    [
        ("Invoice no. 101", "Invoice no. 102", False),
        ("Room: 101", "Room: 205", False),
        ("Dose: 0.25 mg", "Dose: 0.50 mg", False),
        ("Departure: 09:15", "Departure: 14:40", False),
        ("Customer: Acme", "Customer: Acme Holdings", False),
        ("Customer: Acme", "Customer: Acme (continued)", True),
        ("Printed: 09:59:58", "Printed: 10:00:01", True),
        ("Balance: 1,200.00", "Balance: 310.50", True),
        ("Page no. 1", "Page no. 2", True),
    ],
)
def test_a_field_that_names_something_else_starts_another_table(first, second, is_one):
    pages = table([HEADER, *FIRST]).text(50, 60, first), table([HEADER, *SECOND]).text(50, 60, second)
    assert written(*pages) == [HEADER, *FIRST, *([] if is_one else [[], HEADER]), *SECOND]


@pytest.mark.parametrize("names", [["Debit", "Credit"], ["2012", "2021"]])
def test_a_header_with_its_names_swapped_is_another_header(names):
    one, other = ["Boat", *names], ["Boat", *names[::-1]]
    pages = (
        table(rows[1:], y=113).table([50, 180, 250], 100, rows[:1], [0, 1, 1], font="SansBold")
        for rows in ([one, *FIRST], [other, *SECOND])
    )
    assert written(*pages) == [one, *FIRST, [], other, *SECOND]


def test_a_sentence_with_the_word_continued_does_not_continue_a_table():
    second = table([HEADER, *SECOND]).text(50, 50, "Tolls in May", size=14, font="SansBold")
    second.text(50, 75, "Traffic continued to grow in the second half of the year.")
    assert written(table([HEADER, *FIRST]), second) == [HEADER, *FIRST, [], HEADER, *SECOND]


@pytest.mark.parametrize(("last", "label"), [("Late check in", "Meals"), ("Xperia", "iPads")])
def test_a_label_overleaf_is_no_rest_of_a_cell_in_a_column_that_never_wraps(last, label):
    first, second = [HEADER, *FIRST, [last, "2.0", "40.00"]], [[label, "", ""], *SECOND]
    assert written(table(first), table([HEADER, *second])) == [*first, *second]


def test_rows_of_short_chinese_cells_stay_apart_at_a_page_break():
    header = ["姓名", "部门", "城市"]
    first = [["张伟", "销售", "北京"], ["王芳", "财务", "上海"], ["李娜", "人事", "广州"]]
    second = [["刘洋", "研发", "深圳"], ["陈静", "市场", "杭州"], ["杨帆", "采购", "南京"]]
    pages = (
        Sketch()
        .table([55, 135, 215], 100, [header, *rows], leading=18)
        .grid([50, 130, 210, 290], range(87, 160, 18))
        for rows in (first, second)
    )
    assert written(*pages) == [header, *first, *second]
