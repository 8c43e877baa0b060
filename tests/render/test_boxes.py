"""pdftotext's structured outputs, where they are not compared with Poppler's own."""

import io
from xml.etree import ElementTree

import pytest

import pdflayout
from minipdf import document, text
from pdflayout.options import Options
from pdflayout.render.encoding import Encoder
from pdflayout.render.outputs import Target
from pdflayout.render.xhtml import text_document

MARKUP = "</pre><script>&\"'"


def without_pages(metadata):
    return "".join(text_document([], Target(Options(), metadata, Encoder("UTF-8"), print)))


def converted(*pages, **options):
    output = io.BytesIO()
    pdflayout.convert(document(pages), output, **options)
    return output.getvalue().decode()


@pytest.mark.parametrize(
    "options", [{"mode": "bbox"}, {"mode": "bbox-layout"}, {"htmlmeta": True, "page_breaks": False}]
)
def test_text_stays_text_in_any_encoding(options):
    xhtml = converted(text(72, 100, f"{MARKUP}‹é›"), encoding="ASCII7", **options)
    assert xhtml.isascii()
    assert "".join(ElementTree.fromstring(xhtml).itertext()).strip() == f"{MARKUP}‹é›"


def test_metadata_is_escaped_and_keeps_to_its_line():
    head = without_pages({"Title": f"{MARKUP}\n\x1b2", "Author": MARKUP}).split("\n")[2:4]
    assert ElementTree.fromstring(head[0]).text == f"{MARKUP} 2"
    assert ElementTree.fromstring(head[1]).attrib == {"name": "Author", "content": MARKUP}


@pytest.mark.parametrize(
    ("date", "iso"),
    [
        ("D:20250303101500Z", ["2025-03-03T10:15:00Z"]),
        ("D:20250303101500-08'00'", ["2025-03-03T10:15:00-08"]),
        ("D:20250303101500+05'30'", ["2025-03-03T10:15:00+05:30"]),
        ("2025", ["2025-01-01T00:00:00Z"]),
        ("last Tuesday", []),
    ],
)
def test_dates_are_iso_8601(date, iso):
    page = ElementTree.fromstring(without_pages({"ModDate": date}))
    assert [meta.get("content") for meta in page.findall(".//{*}meta")] == iso


def test_tsv_counts_within_each_parent_and_keeps_the_real_page_number():
    page = text(72, 100, "one two") + text(72, 112, "three") + text(72, 140, "Four", 16)
    rows = [line.split("\t") for line in converted("", page, mode="tsv", pages="2").splitlines()]
    assert [" ".join([*row[1:6], row[11]]) for row in rows if row[0] == "5"] == [
        "2 0 0 0 0 one",
        "2 0 0 0 1 two",
        "2 0 0 1 0 three",
        "2 0 1 0 0 Four",
    ]


def test_a_word_at_the_edge_has_no_negative_coordinate():
    word = ElementTree.fromstring(converted(text(-1, 4, "Edge"), mode="bbox")).find(".//{*}word")
    assert (word.get("xMin"), word.get("yMin")) == ("0.000000", "0.000000")
