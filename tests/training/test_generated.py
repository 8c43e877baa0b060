"""Generated pages are sound PDFs, and their labels say what is on them."""

from collections import Counter
from itertools import combinations

import pytest

import pdflayout
from training.generated import write_pages
from training.generated.pages import make_page, make_spreadsheet_page, make_statement_page
from training.generated.wording import Chooser
from training.labels import read_labels
from training.table_scores import neighbour_pairs, plain


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    write_pages(folder, range(40))
    return list(read_labels([folder]))


def test_a_seed_gives_the_same_page_whatever_came_before(pages, tmp_path):
    write_pages(tmp_path, range(7, 8))
    [again] = read_labels([tmp_path])
    assert again.path.read_bytes() == pages[7].path.read_bytes() != pages[8].path.read_bytes()
    assert (again.page, again.template, again.labels) == (1, "generated 7", pages[7].labels)


def test_tables_are_rectangular_with_a_body_and_no_empty_row(pages):
    tables = [table for page in pages for table in page.labels["tables"]]
    assert {0, 1, 2} <= {table["header_rows"] for table in tables}
    for table in tables:
        rows = table["rows"]
        assert len(rows) > max(table["header_rows"], 1) and len(rows[0]) > 1
        assert all(len(row) == len(rows[0]) and any(row) for row in rows)


def test_only_pages_of_tables_have_them(pages):
    has_tables = {(page.labels["kind"], bool(page.labels["tables"])) for page in pages}
    assert {pair for pair in has_tables if pair[0] != "mixed"} == {
        ("tables", True),
        ("bare table", True),
        ("no table", False),
        ("bare lookalike", False),
    }


def test_every_labelled_letter_is_on_its_page(pages):
    for page in pages:
        cells = "".join(text for table in page.labels["tables"] for row in table["rows"] for text in row)
        shown = pdflayout.extract_text(page.path, "raw")
        assert not Counter(plain(cells)) - Counter(plain(shown)), page.template


def test_the_labels_of_most_lone_tables_are_what_is_read(pages):
    verdicts = []
    for page in pages:
        if page.labels["kind"] == "bare table":
            with pdflayout.open(page.path) as document:
                found = [neighbour_pairs(table.rows) for table in document.pages[0].tables]
            verdicts += [neighbour_pairs(table["rows"]) in found for table in page.labels["tables"]]
    assert sum(verdicts) > len(verdicts) / 2


@pytest.mark.parametrize("seed", range(100, 130))
def test_text_stays_on_the_page_and_off_other_text(seed):
    _, page, _ = make_page(Chooser(seed))
    assert collisions(page) == []


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("make", [make_spreadsheet_page, make_statement_page])
def test_a_spreadsheet_or_statement_shows_its_labelled_cells_clear_of_each_other(make, seed):
    _, page, data = make(Chooser(seed))
    [table] = page.tables
    cells = "".join(text for row in table["rows"] for text in row)
    assert len(table["rows"]) > 1 and collisions(page) == []
    assert not Counter(plain(cells)) - Counter(plain(pdflayout.extract_text(data, "raw")))


def collisions(page):
    boxes = [
        (run.y - 0.7 * run.font.size, run.y, run.x, run.x + run.font.width(run.text.rstrip()), run.text)
        for run in page.runs
        if not run.angle
    ]
    outside = [box for box in boxes if min(box[:4]) < 0 or box[1] > page.height or box[3] > page.width]
    pairs = combinations(boxes, 2)
    return outside + [(a, b) for a, b in pairs if a[0] < b[1] and b[0] < a[1] and a[2] < b[3] and b[2] < a[3]]
