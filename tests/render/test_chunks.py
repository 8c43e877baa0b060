import json
import re
from collections import Counter

import pytest

import pdflayout
from command import run, save
from markdown_reading import PARSER
from minipdf import rule, text
from sample_pages import GOLDENS, MARKET, NETS, TIDE, column, lines, pdf


def chunks(size, *pages, **options):
    return list(pdflayout.open(pdf(*pages)).chunks(size, **options))


def heading(y, words, size=13):
    return text(72, y, words, size, "SerifBold")


YEAR = (
    heading(70, "A Year at the Quay", 20)
    + heading(110, "1 Boats")
    + column(72, 130, TIDE)
    + heading(210, "1.1 Nets", 10)
    + column(72, 226, NETS),
    heading(110, "2 Trade") + column(72, 130, MARKET),
)


def test_each_heading_starts_a_chunk_that_has_its_path_and_its_page():
    assert [chunk[:3] for chunk in chunks(5000, *YEAR)] == [
        (f"# A Year at the Quay\n\n## 1 Boats\n\n{TIDE}", ["A Year at the Quay", "1 Boats"], [1]),
        (f"### 1.1 Nets\n\n{NETS}", ["A Year at the Quay", "1 Boats", "1.1 Nets"], [1]),
        (f"## 2 Trade\n\n{MARKET}", ["A Year at the Quay", "2 Trade"], [2]),
    ]


def test_the_boxes_are_those_of_the_blocks():
    document = pdflayout.open(pdf(*YEAR))
    boxes = [box for chunk in document.chunks(5000) for box in chunk.boxes]
    assert boxes == [(page.number, *block[3:]) for page in document.pages for block in page.blocks]


def test_a_chunk_ends_at_a_block_else_at_a_sentence_else_at_a_word():
    page = column(72, 100, f"{TIDE} {NETS}", MARKET, indent=12)
    assert [chunk.text for chunk in chunks(500, page)] == [f"{TIDE} {NETS}", MARKET]
    assert [chunk.text for chunk in chunks(300, page)] == [TIDE, NETS, MARKET]
    assert " ".join(chunk.text for chunk in chunks(60, page)).split() == f"{TIDE} {NETS} {MARKET}".split()


def test_the_pieces_of_a_paragraph_over_two_pages_have_their_own_pages():
    pages = column(72, 600, f"{TIDE} Then they", ends=False), column(72, 100, f"put to sea. {NETS}")
    assert [chunk.pages for chunk in chunks(1000, *pages)] == [[1, 2]]
    assert [(chunk.text, chunk.pages) for chunk in chunks(len(NETS) + 5, *pages)] == [
        (TIDE, [1]),
        ("Then they put to sea.", [1, 2]),
        (NETS, [2]),
    ]


def test_each_part_of_a_long_table_has_the_header_and_the_pages_of_its_rows():
    with pdflayout.open(GOLDENS / "accounts.pdf") as document:
        table, parts = (
            document.tables[2],
            [chunk for chunk in document.chunks(300) if "| Dues |" in chunk.text],
        )
    pages = {table.rows[cell.row][1]: cell.page for cell in table.cells}
    body = []
    for part in parts:
        header, _, *rows = (line[2:-2].split(" | ") for line in part.text.split("\n") if line[:1] == "|")
        assert (header, part.pages) == (table.rows[0], sorted({pages[row[1]] for row in rows}))
        body += rows
    assert len(parts) > 2 and body == table.rows[1:]


def test_all_header_rows_are_repeated_and_a_row_that_cannot_fit_names_its_columns():
    with pdflayout.open(GOLDENS / "financial.pdf") as document:
        table, (narrow, wide) = document.tables[0], (list(document.chunks(size)) for size in (70, 400))
    parts = [re.findall(r"^\|.*", chunk.text, re.M) for chunk in wide if "| ---" in chunk.text]
    assert table.header_rows == 2 and parts[0][:3] == parts[1][:3] and parts[0][3] != parts[1][3]
    row = next(row for row in table.rows[2:] if row[-1])
    assert any(f"{table.rows[1][-1]}: {row[-1]}" in chunk.text for chunk in narrow)


def test_a_fence_is_cut_only_if_it_cannot_fit_and_then_between_lines():
    code = [
        "for boat in fleet:",
        "    if boat.is_late:",
        "        wait(boat)",
        "    else:",
        "        lock(boat)",
    ]
    page = column(72, 100, TIDE) + lines(72, 180, code, font="Mono")
    assert [chunk.text for chunk in chunks(200, page)] == [TIDE, "\n".join(["```", *code, "```"])]
    tokens = [token for chunk in chunks(60, page) for token in PARSER.parse(chunk.text)]
    fences = [token.content for token in tokens if token.type == "fence"]
    assert len(fences) > 1 and "".join(fences).splitlines() == code


def test_a_chunk_that_starts_deep_in_a_list_is_no_code():
    items = [(72, "10. Check the boat"), (95, "• the rope and the oar"), (95, "• the lamp"), (72, "11. Go")]
    page = "".join(text(x, 100 + 12 * at, item, font="Serif") for at, (x, item) in enumerate(items))
    assert [chunk.text for chunk in chunks(43, page)] == [
        "10. Check the boat",
        "- the rope and the oar\n- the lamp\n11. Go",
    ]


@pytest.mark.parametrize("size", [2, 25, 90, 400])
@pytest.mark.parametrize("name", ["paper", "handbook", "financial", "invoice"])
def test_no_chunk_is_too_long_or_has_markup_of_the_file_and_nothing_is_lost(name, size):
    source = GOLDENS / f"{name}.pdf"
    with pdflayout.open(source) as document:
        texts = [chunk.text for chunk in document.chunks(size)]
    whole, cut = (
        Counter(filter(str.isalpha, text))
        for text in (pdflayout.extract_text(source, "markdown"), "".join(texts))
    )
    assert max(map(len, texts)) <= size and not whole - cut


def test_text_that_is_cut_stays_text():
    page = text(72, 100, "Write <b>bold</b> or [a](http://b.example/long/way/round) - # here")
    for size in range(2, 40):
        rendered = "".join(PARSER.render(chunk.text) for chunk in chunks(size, page))
        assert set(re.findall(r"<(\w+)", rendered)) <= {"p", "code"}


def test_pages_are_read_only_as_chunks_are_asked_for(monkeypatch):
    document = pdflayout.open(pdf(*[YEAR[1]] * 30))
    read, analysis = [], document._reader.analysis
    monkeypatch.setattr(document._reader, "analysis", lambda *args: read.append(args[0]) or analysis(*args))
    next(document.chunks(500))
    assert 0 < len(read) < 5


def test_the_command_and_batches_write_json_lines(tmp_path):
    source = save(tmp_path / "a.pdf", pdf(*YEAR))
    written = run("--chunks", 300, source).stdout
    records = list(map(json.loads, written.splitlines()))
    assert list(records[0]) == ["schema_version", "text", "headings", "pages", "boxes"]
    assert list(records[0]["boxes"][0]) == ["page", "x0", "x1", "top", "bottom"]
    assert [tuple(record.values())[1:4] for record in records] == [chunk[:3] for chunk in chunks(300, *YEAR)]
    [result] = pdflayout.convert_many([source], tmp_path / "out", chunks=300)
    assert (result.output.name, result.output.read_bytes()) == ("a.jsonl", written)


def test_an_encoding_costs_chunks_no_character():
    done = run("--chunks", 99, "--encoding", "ascii", "-", input=pdf(text(72, 100, "Café at 5 €")))
    assert (json.loads(done.stdout.decode("ascii"))["text"], done.stderr) == ("Café at 5 €", "")


@pytest.mark.parametrize(
    "flags", ["--chunks 0", "--chunks 99 --csv", "--chunks 99 --page-markers", "--links"]
)
def test_options_that_make_no_sense_are_refused(flags):
    assert run(*flags.split(), "-", input=pdf(*YEAR)).returncode == 99


def test_an_address_in_a_row_that_is_cut_is_marked_up_once():
    rows = [
        ("Lock", "Site", "Remark"),
        ("Upper", "www.a.example/upper", "Closed on all Sundays in the winter months"),
        ("Middle", "www.a.example/mid", "Open"),
        ("Lower", "www.a.example/low", "Open"),
    ]
    page = "".join(
        text(72 + 120 * x, 300 + 14 * y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)
    )
    page += "".join(rule(72, y, 520, y) for y in (290, 304, 348))
    assert "Site: `www.a.example/upper`  \n" in chunks(100, page)[0].text
