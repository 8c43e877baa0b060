"""Labels that give only text become the right examples for each decision about tables."""

import json
from random import Random

import pytest

from pdflayout.decode import Decoder
from pdflayout.geometry import find_layout
from pdflayout.geometry.model import leaves
from pdflayout.geometry.tables.judging import EXACT, NO_TABLE
from training import finding_examples, tables, variants
from training.generated.canvas import Canvas, Font
from training.labels import read_labels
from training.table_pages import read_pages, words_of

TOLLS = [["Boat", "Trips", "Toll"], ["Heron", "12", "5.20"], ["Otter", "7", "13.00"], ["Vole", "31", "2.75"]]


@pytest.fixture
def labelled(tmp_path):
    def page_with(labels):
        canvas, font = Canvas(612, 792), Font("sans", 10)
        canvas.text(50, 30, "The Heron and the Otter paid these tolls in the spring.", font)
        for number, row in enumerate(TOLLS):
            for x, text in zip((50, 150, 220), row, strict=True):
                canvas.text(x, 60 + 13 * number, text, font)
        canvas.text(150, 150, "1", font)  # the page's number, which is also a part of some cells
        (tmp_path / "a.pdf").write_bytes(canvas.pdf(drawn_spaces=True))
        (tmp_path / "labels.json").write_text(json.dumps([{"file": "a.pdf", "page": 1, "tables": labels}]))
        (page,) = read_pages(read_labels([tmp_path]))
        return page

    return page_with


def test_a_unit_that_is_placed_by_itself_belongs_to_its_own_row(tmp_path):
    rows = [["Boat", "Load"], ["Heron", "12 kg"], ["Otter", "17 kg"], ["Vole", "31 kg"]]
    canvas = Canvas(612, 792)
    for number, (boat, load) in enumerate(rows):
        canvas.text(50, 60 + 13 * number, boat, Font("sans", 10))
        canvas.text(150, 60 + 13 * number, load, Font("sans", 10))
    canvas.place_units_apart(0.8)
    (tmp_path / "a.pdf").write_bytes(canvas.pdf(drawn_spaces=True))
    (tmp_path / "labels.json").write_text(
        json.dumps([{"file": "a.pdf", "page": 1, "tables": [{"rows": rows}]}])
    )
    (page,) = read_pages(read_labels([tmp_path]))
    units = [word for word in words_of(page.parts[0]) if word.text == "kg"]
    assert [page.tables[0].cells.get(word.order) for word in units] == [(1, 1), (2, 1), (3, 1)]


def answers(name, page):
    step = next(step for step in tables.STEPS if step.decision.name == name)
    return [int(answer) for _, answer in step.answers(page)]


def test_a_label_finds_its_own_words_and_not_the_same_ones_elsewhere(labelled):
    page = labelled([{"rows": TOLLS}])
    places = {
        word.text: page.tables[0].cells.get(word.order)
        for word in words_of(page.parts[0])
        if 50 < word.baseline < 140
    }
    assert places == {text: (n, m) for n, row in enumerate(TOLLS) for m, text in enumerate(row)}
    assert len(page.tables[0].place.words) == 12


def test_a_label_that_differs_from_its_page_is_not_learnt_from(labelled):
    page = labelled([{"rows": [*TOLLS, ["Kingfisher", "9", "4.10"]]}])
    assert not page.tables[0].rows and not answers("table_header", page)


def test_the_examples_follow_the_label(labelled):
    page = labelled([{"rows": TOLLS, "header_rows": 1}])
    assert answers("table_header", page) == [0, 1, 0, 0]
    assert answers("table_divider", page) == [1, 1]
    assert answers("table_seam", page) == [0, 1, 1, 1, 0]
    assert EXACT in answers("table_extent", page)
    assert ("tables exact", True) in tables.checks(page)


def test_a_page_without_tables_gives_examples_of_no_table(labelled):
    page = labelled([])
    assert {answer for _, answer in finding_examples.extents(page)} == {NO_TABLE}
    assert ("found tables real", False) in tables.checks(page)


def test_the_variants_of_a_page_are_read_as_their_new_labels_say(tmp_path):
    rows = [*TOLLS, ["Coot", "9", "4.10"], ["Teal", "3", "8.60"], ["Swan", "5", "6.45"]]
    canvas = Canvas(612, 792)
    for column, x in enumerate((50, 150, 220)):
        for number, row in enumerate(rows):
            canvas.text(x, 60 + 14 * number, row[column], Font("sans", 10))
    for number in range(len(rows) + 1):
        canvas.shape(45, 50 + 14 * number, 260, 50 + 14 * number)
    (tmp_path / "a.pdf").write_bytes(canvas.pdf(drawn_spaces=True))
    (tmp_path / "labels.json").write_text(
        json.dumps([{"file": "a.pdf", "page": 1, "tables": [{"rows": rows}]}])
    )
    page, shorter, *others = read_pages(read_labels([tmp_path]), with_variants=True)
    plainer, reordered = others[-2:]
    assert not page.is_variant and all(variant.is_variant for variant in (shorter, *others))
    assert shorter.tables[0].grid[:2] == rows[:2] and len(shorter.tables[0].grid) < len(rows)
    assert not len(plainer.parts[0].graphics.rules.horizontal)
    assert [word.text for word in sorted(words_of(reordered.parts[0]), key=lambda word: word.order)][
        :3
    ] == rows[0]
    for variant in (shorter, *others):
        assert ("tables exact", True) in tables.checks(variant)


def test_a_narrower_table_closes_up(labelled, tmp_path):
    table = labelled([{"rows": TOLLS}]).tables[0]
    content = Decoder(tmp_path / "a.pdf", None).content(1)
    made = filter(None, (variants.narrower(content, table, Random(seed)) for seed in range(9)))
    labels = [
        (grid, [each.grid() for each in leaves(find_layout(page).sheets[0].regions) if hasattr(each, "grid")])
        for page, grid in made
    ]
    assert {grid[0][1] for grid, _ in labels} == {"Trips", "Toll"}
    assert all(found == [grid] for grid, found in labels)
