"""Generated pages are sound PDFs, and their labels say what is on them."""

from collections import Counter

import pytest

import pdflayout
from training.generated import write_pages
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
