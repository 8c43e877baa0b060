"""`make accuracy LABELS=FOLDER` gives each measure, and refuses bad labels."""

import json

import pytest

import pdflayout
from minipdf import document, text
from training.accuracy import compare, main

ROWS = [
    ["Grain", "Sacks", "Price"],
    ["Barley", "1,200", "35.50"],
    ["Oats", "98", "410.00"],
    ["Rye", "7", "2.25"],
]


def labelled(folder, *changes):
    """A folder with one PDF, and an entry for each change to its right labels."""
    cells = (
        text(50 + 100 * x, 50 + 13 * y, cell) for y, row in enumerate(ROWS) for x, cell in enumerate(row)
    )
    (folder / "grain.pdf").write_bytes(document(["".join(cells)]))
    right = {"file": "grain.pdf", "page": 1, "tables": [{"rows": ROWS}]}
    (folder / "labels.json").write_text(json.dumps([right | change for change in changes]))
    return str(folder)


def figures(output):
    return {line[:22].strip(): line[22:].split()[::2] for line in output.splitlines() if line[0] == " "}


def measures(rows, wanted, others=(), doubts=()):
    found = [pdflayout.Table(rows, 0, 1, 0, 1, doubts=list(doubts))] if rows else []
    return {score.measure: score.value for score in compare(found, wanted, list(others))}


def test_each_measure_is_given_with_its_count_and_failures_are_named(tmp_path, capsys):
    main(
        [
            labelled(tmp_path, {}, {"page": None}, {"tables": [{"rows": ROWS[:3]}]}, {"tables": []}),
            "--failures",
        ]
    )
    output = capsys.readouterr().out
    assert figures(output) == {
        "tables exact": ["66.7", "3"],
        "table F1": ["94.3", "3"],
        "found tables real": ["75.0", "4"],
        "wrong pages doubted": ["0.0", "2"],
        "right pages quiet": ["100.0", "2"],
    }
    assert "grain.pdf, page 1: tables exact: table 1 has an F1 of 0.83" in output


def test_a_missed_table_makes_its_page_wrong():
    assert measures(None, [ROWS]) == {"tables exact": 0, "table F1": 0, "wrong pages doubted": 0}


def test_a_doubt_counts_for_a_wrong_page_and_against_a_right_one():
    assert measures(ROWS[1:], [ROWS], doubts=["check row 1"])["wrong pages doubted"] == 1
    assert measures(ROWS, [ROWS], doubts=["check row 1"])["right pages quiet"] == 0


def test_other_tables_may_be_found():
    assert measures(ROWS, [], [" ".join(map(" ".join, ROWS))])["found tables real"] == 1
    assert measures(ROWS, [], ["*"]) == {"right pages quiet": 1}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"file": "lost.pdf"}, "lost.pdf, which is not there"),
        ({"file": "labels.json"}, "cannot read .*labels.json"),
        ({"page": 2}, "page 2, which is not there"),
        ({"page": 0}, "whole number from 1"),
        ({"page": "1"}, "whole number from 1"),
        ({"tables": None}, '"tables" must be a list'),
        ({"tables": [ROWS]}, 'table 1 must have "rows"'),
        ({"tables": [{"rows": [["Rye", 7]]}]}, "each a list of strings"),
        ({"other tables": "Rye"}, "list of strings"),
    ],
)
def test_bad_labels_are_refused(tmp_path, change, message):
    with pytest.raises(SystemExit, match=message):
        main([labelled(tmp_path, change)])


def test_labels_without_tables_are_refused(tmp_path):
    with pytest.raises(SystemExit, match=r'no entry of the labels in .* has "tables"'):
        main([labelled(tmp_path)])


def test_without_labels_pages_are_generated_from_seeds_that_fitting_never_takes(tmp_path, capsys):
    main(["--seeds", "1", "--keep", str(tmp_path)])
    assert min(int(path.stem) for path in tmp_path.glob("generated/*.pdf")) == 10_000
    assert int(figures(capsys.readouterr().out)["tables exact"][1]) > 20
