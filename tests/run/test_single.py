import csv
import gc
import io
import json
import shutil
from xml.etree import ElementTree

import pytest

import pdflayout
from command import GOLDENS, PAPER, SCAN, files_in, line, numbered, pdf, save
from minipdf import rule, text
from pdflayout.geometry.model import PageLayout
from pdflayout.run import pool, splitting


def converted(source, **options):
    output = io.BytesIO()
    pdflayout.convert(source, output, **options)
    return output.getvalue()


def test_the_result_tells_what_happened(tmp_path):
    source = save(tmp_path / "in.pdf", pdf(line("One"), SCAN, "", line("Four")))
    seen = []
    result = pdflayout.convert(source, tmp_path / "out.txt", progress=lambda *counts: seen.append(counts))
    assert (result.input, result.output, result.status) == (source, tmp_path / "out.txt", "converted")
    assert (result.pages, result.unreadable, result.error) == (4, {2: "scanned"}, None)
    assert result.output.read_text() == "One\n\f\f\fFour\n\f"
    assert seen == [(1, 4), (2, 4), (3, 4), (4, 4)]


@pytest.mark.parametrize(
    ("pages", "numbers"),
    [
        ("2", [2]),
        ("4-", [4, 5]),
        ("-2", [1, 2]),
        ("4-99", [4, 5]),
        ("5, 1-2,2", [1, 2, 5]),
        (range(2, 4), [2, 3]),
    ],
)
def test_page_selection(pages, numbers):
    assert converted(numbered(5), pages=pages).decode() == "".join(f"Page {n}\n\f" for n in numbers)


@pytest.mark.parametrize("pages", ["", "-", "1,,2", "a", "0", "3-2", "6", "1,6-7", [], [1.5], ["1"], 3])
def test_pages_that_cannot_be_selected(pages):
    with pytest.raises(pdflayout.OptionError, match="page"):
        converted(numbered(5), pages=pages)


@pytest.mark.parametrize(
    "options",
    [
        {"mode": "pdf"},
        {"colour": 1},
        {"eol": "vms"},
        {"mode": "explain", "encoding": "Latin1"},
        {"jobs": 1.5},
        {"timeout": 0},
        {"timeout": float("nan")},
        {"resolution": 96},
    ],
)
def test_options_are_checked_before_any_file_is_opened(options):
    with pytest.raises(pdflayout.OptionError, match=f"^{list(options)[-1]} "):
        converted("missing.pdf", **options)


def test_a_blank_page_among_readable_ones_gets_no_warning():
    assert pdflayout.convert(pdf(line("One"), ""), io.BytesIO()).warnings == ()


def test_a_scan_leaves_the_earlier_file_unless_asked(tmp_path):
    output = save(tmp_path / "out.txt", b"earlier")
    result = pdflayout.convert(pdf(SCAN), output)
    assert (result.status, result.output, output.read_bytes()) == ("no_text", None, b"earlier")
    assert converted(pdf(SCAN)) == b""
    assert converted(pdf(SCAN), write_empty=True) == b"\f"


def test_the_stamp_on_a_scan_is_written_but_is_no_readable_text(tmp_path):
    result = pdflayout.convert(pdf(SCAN + " " + line("Received")), tmp_path / "out.txt")
    assert (result.status, result.output.read_text()) == ("no_text", "Received\n\f")


def test_a_failure_is_reported_and_raised(tmp_path):
    with pytest.raises(pdflayout.InputError):
        converted(b"", report=tmp_path / "report")
    assert json.loads((tmp_path / "report").read_text())["status"] == "failed"


def test_a_file_opened_as_text_is_refused():
    with pytest.raises(pdflayout.InputError, match="text mode"):
        converted(io.StringIO("%PDF-1.7"))


def test_json_loses_nothing_to_a_narrow_encoding():
    data = converted(pdf(line("“Café”")), mode="json", encoding="ASCII7")
    assert json.loads(data.decode("ascii"))["text"] == "“Café”\n"


def test_csv_stays_csv_in_a_narrow_encoding():
    cells = [("Name", "Note"), ("Oar", "“long”"), ("Sail", "–A1+B1"), ("Rope", "‚short‘")]
    page = "".join(
        text(x, 100 + 14 * index, cell)
        for index, row in enumerate(cells)
        for x, cell in zip((75, 205), row, strict=True)
    )
    page += "".join(rule(72, 90 + 14 * n, 300, 90 + 14 * n) for n in range(5))
    page += "".join(rule(x, 90, x, 146) for x in (72, 200, 300))
    data = converted(pdf(page), mode="csv", encoding="ASCII7", eol="unix").decode("ascii")
    assert "\r" not in data
    assert [row[1] for row in csv.reader(io.StringIO(data))] == ["Note", '"long"', "'-A1+B1", "'short'"]


def test_explain_gives_one_svg_for_all_pages():
    assert ElementTree.fromstring(converted(numbered(2), mode="explain")).tag.endswith("svg")


@pytest.fixture
def pools(monkeypatch):
    """Makes every document long, and lists the size of each pool that is started."""
    sizes = []
    start = pool.Pool.__init__
    monkeypatch.setattr(
        pool.Pool,
        "__init__",
        lambda self, count, **rest: (sizes.append(count), start(self, count, **rest))[1],
    )
    monkeypatch.setattr(splitting, "PAGES_PER_CALL", 1)
    return sizes


@pytest.mark.parametrize(
    "options", [{"mode": "flow", "no_headers": True}, {"mode": "csv"}, {"mode": "explain"}, {"mode": "bbox"}]
)
def test_a_split_document_gives_the_same_bytes(pools, monkeypatch, options):
    monkeypatch.setattr(splitting, "PAGES_PER_WORKER", 3)
    source = GOLDENS / "handbook.pdf"
    assert converted(source, jobs=2, **options) == converted(source, jobs=1, **options) != b""
    assert pools == [2]


def test_only_a_long_document_starts_a_pool(pools):
    long = 2 * splitting.PAGES_PER_WORKER
    converted(numbered(long - 1), jobs=8)
    converted(numbered(long), jobs=8, pages="2-")
    assert pools == []
    assert converted(io.BytesIO(numbered(long)), jobs=8).decode().endswith(f"Page {long}\n\f")
    assert pools == [2]


def test_a_generous_timeout_changes_nothing(tmp_path):
    assert converted(PAPER, timeout=1e12) == converted(PAPER)
    with pytest.raises(pdflayout.InputError, match="empty"):
        pdflayout.convert(b"", tmp_path / "out.txt", timeout=600)
    assert files_in(tmp_path) == []


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_recognised_pages_are_named(tmp_path):
    pdfium = pytest.importorskip("pypdfium2")
    from minipdf import document, stream

    picture = pdfium.PdfDocument(pdf(text(72, 100, "The ferry leaves at noon", 24)))[0].render(
        2, grayscale=True
    )
    entries = f"/Subtype /Image /Width {picture.width} /Height {picture.height} /ColorSpace /DeviceGray "
    image = stream(picture.to_numpy().tobytes(), entries + "/BitsPerComponent 8 ")
    data = document([line("Typed"), SCAN], resources="/XObject << /Scan 4 0 R >> ", objects={4: image})
    source = save(tmp_path / "in.pdf", data)
    (result,) = pdflayout.convert_many([source], tmp_path, ocr=True, report=tmp_path / "report")
    assert result.output.read_text() == "Typed\n\fThe ferry leaves at noon\n\f"
    assert (result.recognised, result.unreadable) == ((2,), {})
    assert result.warnings == ("page 2: recognised by OCR",)
    assert json.loads((tmp_path / "report").read_text())["recognised_pages"] == [2]


def test_a_converted_documents_layouts_do_not_wait_for_the_garbage_collector():
    def layouts():
        return sum(isinstance(each, PageLayout) for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = layouts()
        pdflayout.convert(PAPER, io.BytesIO(), mode="markdown", jobs=1)
        pdflayout.extract_text(PAPER, "markdown", tags="ignore")
        assert layouts() == before
    finally:
        gc.enable()
