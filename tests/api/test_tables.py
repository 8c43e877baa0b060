import json
import pickle

import pytest

import pdflayout
from command import only_line, run, save
from minipdf import document, text
from reports import MORE_TOLLS, STOCK, TOLLS, report, spanned, table
from sample_pages import converted

# One ordinary space parts its last two columns, so that only a reader can tell them apart.
CRAMPED = [["Boat", "Crew Home"], ["Teal", "Anna York"], ["Heron", "Edda Hull"], ["Coot", "Hugo Bath"]]
CRAMPED_PAGE = text(72, 60, "Moorings") + "".join(
    text(72, 100 + 14 * n, a, font="Mono") + text(150, 100 + 14 * n, b, font="Mono")
    for n, (a, b) in enumerate(CRAMPED)
)
CORRECTED = [[boat, *rest.split()] for boat, rest in CRAMPED]


def test_a_documents_tables_are_joined_and_know_where_they_stand():
    with pdflayout.open(report()) as opened:
        stock, tolls = opened.tables
        assert [len(page.tables) for page in opened.pages] == [2, 1]
    assert (stock.rows, stock.caption, stock.pages, stock.header_rows) == (STOCK, "Stores", [1], 1)
    assert (tolls.rows, tolls.caption, tolls.pages) == (TOLLS + MORE_TOLLS, "Table 2. Tolls in May", [1, 2])
    assert all(tolls.rows[cell.row][cell.column] == cell.text for cell in tolls.cells)
    last = tolls.cells[-1]
    assert (last.text, last.page, round(last.x1)) == ("16.72", 2, 400)
    assert last.top < 118 < last.bottom
    assert tolls.doubts == []
    assert pickle.loads(pickle.dumps(tolls)).cells == tolls.cells


def test_a_spanned_place_can_be_told_from_an_empty_one():
    [found] = json.loads(converted(spanned(), mode="json"))["tables"]
    spans = {cell["text"]: (cell["row_span"], cell["column_span"]) for cell in found["cells"]}
    assert (spans["Grain"], spans["Sold in the year"], spans["Sacks"]) == ((2, 1), (1, 2), (1, 1))
    assert (found["header_rows"], found["caption"], found["pages"], found["doubts"]) == (2, None, [1], [])


def test_a_table_equals_one_that_is_built_from_its_five_fields():
    found = pdflayout.open(spanned()).tables[0]
    assert found == pdflayout.Table(found.rows, found.x0, found.x1, found.top, found.bottom)


def test_one_table_can_be_picked(tmp_path):
    assert converted(report(), mode="csv", table=2).splitlines()[::5] == [
        "Boat,Licence,Length,Toll",
        "Swan,310,20.9,16.72",
    ]
    done = run("--csv", "--table", 3, save(tmp_path / "a.pdf", report()), tmp_path / "a.csv")
    assert (done.returncode, (tmp_path / "a.csv").exists()) == (99, False)
    assert only_line(done.stderr).endswith("no table 3 was found: there are only 2")


def test_a_crop_is_one_table_with_the_dividers_given():
    page = pdflayout.open(document([CRAMPED_PAGE])).pages[0]
    assert page.crop((0, 80, 612, 200)).table().rows == CRAMPED
    assert page.crop((0, 80, 612, 200)).table(columns=[140, 177]).rows == CORRECTED
    assert page.crop((0, 80, 612, 200)).table([140, 177, 300]).rows == [[*row, ""] for row in CORRECTED]
    assert page.crop((0, 0, 612, 70)).table().rows == [["Moorings"]]
    assert page.crop((0, 500, 612, 600)).table().rows == []


def test_a_correction_serves_every_page_and_file(tmp_path):
    for name in "ab":
        save(tmp_path / "in" / f"{name}.pdf", document([CRAMPED_PAGE] * 2))
    done = run(
        "--csv", "--crop", "0,80,612,200", "--columns", "140,177", "-d", tmp_path / "out", tmp_path / "in"
    )
    assert done.returncode == 0
    for name in "ab":
        rows = [line.split(",") for line in (tmp_path / "out" / f"{name}.csv").read_text().splitlines()]
        assert rows == CORRECTED + CORRECTED[1:]


@pytest.mark.parametrize("columns", ["left", [200, 100], [float("nan")], 3])
def test_bad_dividers_are_refused(columns):
    with pytest.raises(pdflayout.OptionError, match="columns takes auto, or x positions"):
        pdflayout.open(spanned()).pages[0].table(columns)


def test_two_figures_in_one_cell_are_a_doubt(tmp_path):
    rows = [*TOLLS, ["Swan", "310", "20.9", "16.72"]]
    source = save(tmp_path / "a.pdf", document([table(100, rows) + text(330, 156, "55", align=1)]))
    done = run("--csv", "--columns", "150,240,305", source)
    assert (done.returncode, b"55 16.72" in done.stdout) == (0, True)
    assert "page 1: check table 1: two figures stand in one cell in row 5" in only_line(done.stderr)


def test_pandas_keeps_a_column_of_several_currencies_as_printed():
    pytest.importorskip("pandas")
    rows = [["Port", "Toll", "Fee"], ["Hull", "£5.50", "$ 2.00"], ["Riga", "6.20 €", "3.00"]]
    frame = pdflayout.Table(rows, 0, 1, 0, 1, header_rows=1).to_pandas()
    assert (list(frame["Toll"]), list(frame["Fee"])) == (["£5.50", "6.20 €"], [2, 3])


def test_pandas_gets_names_and_numbers():
    pandas = pytest.importorskip("pandas")
    tolls = pdflayout.open(report()).tables[1].to_pandas()
    assert list(tolls.columns) == TOLLS[0]
    assert list(tolls["Licence"]) == ["007", "112", "450", "093", "310"]
    assert tolls["Toll"].sum() == pytest.approx(1210.80 - 7.68 + 13.76 + 16.72)
    assert pandas.isna(tolls["Toll"][2])
    grain = pdflayout.open(spanned()).tables[0].to_pandas()
    assert list(grain.columns) == ["Grain", "Sold in the year Sacks", "Sold in the year Price"]
    assert grain.dtypes.iloc[1] == "int64"
    twins = pdflayout.Table([["n", "n"], ["1", "2"]], 0, 1, 0, 1, header_rows=1).to_pandas()
    assert list(twins.columns) == ["n", "n.1"]


def test_tables_can_be_picked_by_their_text(tmp_path):
    tolls = converted(report(), mode="csv", table=2)
    for wanted in ("tolls  in MAY", "Licence", "Swan"):  # in the caption, in the header, and on a later page
        assert converted(report(), mode="csv", table_with=wanted, table=1) == tolls
    source = save(tmp_path / "a.pdf", report())
    done = run("--csv", "--table-with", "Anchor", source)
    assert (done.returncode, done.stdout) == (0, b"")
    assert only_line(done.stderr).endswith("no tables with 'Anchor' were found")
    assert "--table-with takes some text" in run("--csv", "--table-with", " ", source).stderr
    assert "--table-with does not apply to layout" in run("--table-with", "Swan", source).stderr


def test_a_join_over_pages_can_be_forced_or_forbidden(tmp_path):
    def lengths(source, joins):
        output = run("--csv", "--join-tables", joins, "-", input=source).stdout.decode()
        return [len(rows.splitlines()) for rows in output.split("\r\n\r\n")]

    assert [lengths(report(), joins) for joins in ("auto", "none")] == [[4, 6], [4, 4, 3]]
    pages = [text(72, 100, f"Table {n}. Stores") + table(130, STOCK) for n in (1, 2)]
    apart = document([pages[0], text(72, 100, "A page between"), pages[1], table(130, TOLLS)])
    assert [lengths(apart, joins) for joins in ("auto", "all")] == [[4, 4, 4], [7, 4]]


def test_pandas_can_be_told_the_header_rows():
    pytest.importorskip("pandas")
    found = pdflayout.Table([["Boat", "Toll"], ["", "in 2024"], ["Teal", "4.50"]], 0, 1, 0, 1, header_rows=1)
    assert found.to_pandas(header_rows=2).to_dict("list") == {"Boat": ["Teal"], "Toll in 2024": [4.5]}
    assert found.to_pandas(header_rows=0).shape == (3, 2)
    for bad in (-1, 4, "1", True):
        with pytest.raises(pdflayout.OptionError, match="header_rows takes a whole number from 0 to 3"):
            found.to_pandas(header_rows=bad)
