"""Real Tesseract on pictures of the goldens."""

import importlib.util
import math
import re
import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

import pdflayout
from decoding import deflated
from minipdf import document, text
from pdflayout import ocr
from pdflayout.errors import OcrError

GOLDENS = Path(__file__).parents[2] / "goldens"
needs_ocr = pytest.mark.skipif(
    not (shutil.which("tesseract") and importlib.util.find_spec("pypdfium2")),
    reason="needs the tesseract program and the ocr extra",
)


def scan(source, rotation=0, skew=0.0, more_pages=()):
    """A file whose first page is a 200 dpi picture of the first page of `source`."""
    import pypdfium2

    with closing(pypdfium2.PdfDocument(source)) as original:
        pixels = (
            original[0].render(scale=200 / 72, grayscale=True, rotation=rotation).to_numpy().squeeze().copy()
        )
    rows, columns = pixels.shape
    width, height, turn = columns * 0.36, rows * 0.36, math.radians(skew)
    turning = f"1 {turn} {-turn} 1 {turn * height / 2} {-turn * width / 2} cm"
    entries = f"/Subtype /Image /Width {columns} /Height {rows} /ColorSpace /DeviceGray /BitsPerComponent 8"
    return document(
        [
            f"{turning} {width} 0 0 {height} 0 0 cm /I Do",
            *more_pages,
        ],
        page_entries=f"/MediaBox [0 0 {width} {height}]",
        resources="/XObject << /I 4 0 R >>",
        objects={4: deflated(pixels.tobytes(), entries)},
    )


def first_page(source, **options):
    with pdflayout.open(source, **options) as opened:
        return opened.pages[0].text()


def share_of_words(found, wanted):
    wanted = Counter(re.findall(r"\w+", wanted))
    return (wanted & Counter(re.findall(r"\w+", found))).total() / wanted.total()


def cells(layout):
    return [re.split(r" {2,}", line.strip()) for line in layout.splitlines() if line.strip()]


@needs_ocr
def test_a_skewed_paper_keeps_its_two_columns():
    with pdflayout.open(scan(GOLDENS / "paper.pdf", skew=1), ocr=True) as opened:
        page = opened.pages[0]
        layout, flow = page.text(), page.text("flow")
        assert page.recognised
    assert share_of_words(layout, first_page(GOLDENS / "paper.pdf")) >= 0.95
    right_column = ("Table 1 gives", "widest pond", "ground the least", "the wheel within")
    lines = [next(line for line in layout.splitlines() if words in line) for words in right_column]
    (indent,) = {line.index(words) for line, words in zip(lines, right_column, strict=True)}
    assert indent > 50 and any(line[:indent].strip() for line in lines)
    assert flow.index("We fixed a float gauge") < flow.index("Table 1 gives")


@needs_ocr
def test_a_table_keeps_its_rows():
    with pdflayout.open(scan(GOLDENS / "financial.pdf"), ocr=True) as opened:
        layout, (table,) = opened.pages[0].text(), opened.pages[0].tables
    assert share_of_words(layout, first_page(GOLDENS / "financial.pdf")) >= 0.95
    for row in (["Freight", "12,034", "13,420", "(10.3)"], ["Repairs", "6,205", "4,118", "50.7"]):
        assert row in cells(layout) and row in map(list, table.rows)


@needs_ocr
def test_an_upside_down_invoice_keeps_its_column_of_short_figures():
    layout = first_page(scan(GOLDENS / "invoice.pdf", rotation=180), ocr=True)
    assert ["LM-003", "Masthead lamp bulb", "10", "2.05", "20.50"] in cells(layout)


@needs_ocr
def test_words_are_where_they_stand_and_good_pages_are_untouched(tmp_path):
    path = tmp_path / "mixed.pdf"
    picture = document([text(100, 200, "Harbour dues are payable monthly", 14)])
    path.write_bytes(b"junk " * 500 + scan(picture, more_pages=[text(50, 50, "typed")]))
    with pdflayout.open(path, ocr=True) as opened:
        word = opened.pages[0].words[0]
        assert (word.text, word.x0, word.bottom) == (
            "Harbour",
            pytest.approx(100, abs=2),
            pytest.approx(203, abs=2),
        )
        assert (opened.pages[1].text(), opened.pages[1].recognised) == ("typed\n", False)


@needs_ocr
def test_time_and_size_are_bounded(monkeypatch):
    huge = document(
        ["14400 0 0 14400 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \xff EI"],
        page_entries="/MediaBox [0 0 14400 14400]",
    )
    sizes, read = [], ocr._read
    monkeypatch.setattr(ocr, "_RECOGNISE_SECONDS", 0.001)
    monkeypatch.setattr(ocr, "_read", lambda image, *rest: sizes.append(len(image)) or read(image, *rest))
    with pytest.raises(OcrError, match="page 1: Tesseract took more than"):
        first_page(huge, ocr=True)
    assert 17_000_000 < sizes[0] < 18_100_000


@needs_ocr
def test_a_missing_language_names_its_package():
    with pytest.raises(OcrError, match=r"no language 'xx_old'.*tesseract-ocr-xx-old"):
        ocr.check_installed("eng+xx_old")


def test_a_missing_extra_or_program_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(OcrError, match=r"pip install '\.\[ocr\]'"):
        ocr.check_installed("eng")
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: object())
    with pytest.raises(OcrError, match="apt install tesseract-ocr"):
        ocr.check_installed("eng")
