import json

import pdflayout
from minipdf import text
from sample_pages import GOLDENS, converted, pdf, script_pdf


def record(source, **options):
    line = converted(source, mode="json", pages=[1], **options)
    assert len(line.splitlines()) == 1
    assert line.endswith("}\n")
    return json.loads(line)


def test_a_page_has_its_size_verdict_text_words_and_tables():
    found = record(GOLDENS / "paper.pdf")
    assert found.pop("formulas") == []
    words, tables, layout = found.pop("words"), found.pop("tables"), found.pop("text")
    assert found == {
        "schema_version": 1,
        "number": 1,
        "label": "1",
        "links": [],
        "width": 612,
        "height": 792,
        "status": "ok",
        "recognised": False,
        "unknown_characters": 0,
    }
    assert layout + "\f" == pdflayout.extract_text(GOLDENS / "paper.pdf")
    assert sorted(word["text"] for word in words) == sorted(layout.split())
    [table] = tables
    assert table["rows"][1] == ["North Creek", "2.4", "1.85", "1,240"]
    assert (table["x0"], table["x1"]) == (318, 538)
    assert 146 < table["top"] < table["bottom"] < 216


def test_chars_come_only_when_asked_for():
    page = script_pdf([(72, 100, "ab")], advance=500)
    assert "chars" not in record(page)
    second = record(page, chars=True)["chars"][1]
    assert list(second) == ["text", "x0", "x1", "top", "bottom", "fontname", "size"]
    assert [second[key] for key in ("text", "x0", "x1", "fontname", "size")] == ["b", 77, 82, "Any", 10]
    assert second["top"] < 100 < second["bottom"] == second["top"] + 10


def test_selection_and_spelling_reach_every_field():
    page = script_pdf([(72, 100, "“ﬁ”"), (72, 700, "gone")])
    found = record(page, chars=True, margins=(0, 200), ligatures="keep", quotes="straight")
    assert found["text"] == '"ﬁ"\n'
    assert [word["text"] for word in found["words"]] == ['"ﬁ"']
    assert [char["text"] for char in found["chars"]] == ['"', "ﬁ", '"']


def test_cells_are_verbatim():
    cells = [("Name", "Formula", "Value"), ("one", "=A1", "1"), ("two", "=B2", "2"), ("six", "@C3", "6")]
    placed = [(72 + 90 * x, 100 + 14 * y, cell) for y, row in enumerate(cells) for x, cell in enumerate(row)]
    assert record(pdf("".join(text(*item) for item in placed)))["tables"][0]["rows"] == [
        list(row) for row in cells
    ]


def test_a_blank_page_has_a_record():
    found = record(pdf(""), chars=True)
    assert [found[key] for key in ("status", "text", "words", "tables", "chars")] == ["blank", "", [], [], []]
