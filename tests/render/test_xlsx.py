import io
import os
import pty
import resource

import openpyxl
import pytest

import pdflayout
from command import only_line, run, save
from minipdf import document, text
from reports import STOCK, report, spanned, table


def workbook(source, **options):
    pdflayout.convert(source, output := io.BytesIO(), mode="xlsx", **options)
    return openpyxl.load_workbook(output)


def test_each_table_has_a_sheet_with_numbers_and_its_source():
    book = workbook(report())
    assert book.sheetnames == ["Stores", "Table 2. Tolls in May"]
    sheet = book.worksheets[1]
    rows = list(sheet.values)
    assert rows[1:4] == [
        ("Teal", "007", 13.5, 1210.8),
        ("Heron", "112", 9.6, -7.68),
        ("Coot", "450", 21.1, None),
    ]
    assert rows[-1][0] == "Source: pages 1-2. Table 2. Tolls in May"
    assert (sheet["D2"].number_format, sheet["D3"].number_format) == ("#,##0.00", "0.00;(0.00)")
    assert (sheet["A1"].font.bold, sheet["A2"].font.bold, sheet.freeze_panes) == (True, False, "A2")
    assert sheet.column_dimensions["D"].width > len("1,210.80")


def test_spans_are_merged_and_lose_no_neighbour():
    sheet = workbook(spanned()).active
    assert {str(span) for span in sheet.merged_cells.ranges} == {"A1:A2", "B1:C1"}
    assert list(sheet.values)[:2] == [("Grain", "Sold in the year", None), (None, "Sacks", "Price")]


def test_text_is_never_a_formula_or_a_link():
    rows = [["Part", "Count"], ["=1+1", "1"], ["http://a.example", "2"], ["{=A1}", "3"], ["@SUM(A1)", "4"]]
    cells = workbook(document([table(100, rows)]), columns="auto").active["A"][1:5]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in cells] == [
        (r[0], "s", None) for r in rows[1:]
    ]


def test_sheets_have_valid_names_of_their_own():
    page = text(72, 100, "Table 1. In/out [kg]: 'what was sold at the quay?'") + table(130, STOCK)
    page += "".join(text(72, 300 + 12 * line, "and so on") for line in range(8))
    assert workbook(document([page, page])).sheetnames == [
        "Table 1. In out kg what was",
        "Table 1. In out kg what was (2)",
    ]


def test_a_document_without_tables_gives_a_valid_workbook_and_a_message():
    result = pdflayout.convert(document([text(72, 100, "Nothing")]), output := io.BytesIO(), mode="xlsx")
    assert (result.warnings, list(openpyxl.load_workbook(output).active.values)) == (
        ("no tables were found",),
        [],
    )


def test_many_sheets_need_few_open_files_and_give_the_same_bytes_from_workers(tmp_path):
    pages = [text(72, 100, f"Table {n}. Stores") + table(130, STOCK) for n in range(1, 91)]
    source = save(tmp_path / "a.pdf", document(pages))
    few = lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40))  # noqa: E731
    one, two = (run("--xlsx", "-j", jobs, source, preexec_fn=few).stdout for jobs in (1, 2))
    assert one == two
    assert len(openpyxl.load_workbook(io.BytesIO(one)).sheetnames) == 90


def test_it_is_refused_on_a_terminal(tmp_path):
    near, far = pty.openpty()
    done = run("--xlsx", save(tmp_path / "a.pdf", report()), stdout=far)
    os.close(near), os.close(far)
    assert (done.returncode, "--xlsx is not for a terminal" in only_line(done.stderr)) == (99, True)


def test_a_failure_leaves_the_earlier_workbook(tmp_path):
    output = save(tmp_path / "a.xlsx", b"earlier")
    with pytest.raises(pdflayout.OptionError):
        pdflayout.convert(report(), output, mode="xlsx", table=9)
    assert (output.read_bytes(), os.listdir(tmp_path)) == (b"earlier", ["a.xlsx"])


def test_credits_are_negative_and_shown_as_printed():
    rows = [["Entry", "Amount"], ["Shop", "1,234.50"], ["Refund", "200.00 CR"], ["Fuel", "45.10"]]
    cells = workbook(document([table(100, rows)])).active["B"][1:4]
    assert [cell.value for cell in cells] == [1234.5, -200, 45.1]
    assert cells[1].number_format == '0.00;0.00" CR"'


def test_a_later_page_can_show_the_decimal_mark():
    header = ["Boat", "Toll", "Share"]
    first = [header, ["Teal", "1.250", "12"], ["Coot", "2.300", "14"], ["Swan", "4.100", "9"]]
    second = [header, ["Rail", "3.250", "47,5"], ["Tern", "1.300", "8"], ["Gull", "1.100", "9"]]
    source = document([table(700, first), table(90, second)])
    assert (
        workbook(source).active["B2"].value == pdflayout.open(source).tables[0].to_pandas()["Toll"][0] == 1250
    )


def test_text_that_looks_like_the_workbooks_markup_stays_text():
    rows = [["Element", "Example"], ["Run", "<r>a & b</r>"], ["Text", "<t>text</t>"], ["Cell", "plain"]]
    assert list(workbook(document([table(100, rows)]), columns="auto").active.values)[:4] == list(
        map(tuple, rows)
    )
