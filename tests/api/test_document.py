import gc
import io
import weakref

import pytest

import pdflayout
from minipdf import document, stream, text
from sample_pages import GOLDENS, pdf

THREE_PAGES = pdf(*(text(72, 100, word) for word in ("one", "two", "three")))
PICTURE = stream(b"\x80", "/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8 ")
SCAN = "612 0 0 792 0 0 cm /Scan Do"


def with_scan(*pages):
    return document(pages, resources="/XObject << /Scan 4 0 R >> ", objects={4: PICTURE})


def test_a_path_bytes_and_a_file_give_the_same_text(tmp_path):
    path = tmp_path / "three.pdf"
    path.write_bytes(THREE_PAGES)
    file = io.BytesIO(THREE_PAGES)
    for source in (path, str(path), THREE_PAGES, file):
        assert pdflayout.extract_text(source) == "one\n\ftwo\n\fthree\n\f"
    assert not file.closed


def test_pages_are_chosen_by_number():
    assert pdflayout.extract_text(THREE_PAGES, pages=[3, 1]) == "three\n\fone\n\f"


@pytest.mark.parametrize("pages", [[0], [4], [-1], [1.0], [True], "4-", "one", 2])
def test_a_page_that_is_not_there_is_an_error(pages):
    with pytest.raises(pdflayout.OptionError, match="page"):
        pdflayout.extract_text(THREE_PAGES, pages=pages)


def test_pages_are_a_sequence():
    with pdflayout.open(THREE_PAGES) as opened:
        pages = opened.pages
        assert len(pages) == 3
        assert [page.number for page in reversed(pages)] == [3, 2, 1]
        assert [page.text() for page in pages[1:]] == ["two\n", "three\n"]
        assert pages[-1].number == 3
        assert pages.index(pages[1]) == 1
        with pytest.raises(IndexError, match="there are 3"):
            pages[3]


def test_the_document_keeps_no_page():
    with pdflayout.open(THREE_PAGES) as opened:
        page = opened.pages[0]
        assert page.words
        kept = weakref.ref(page)
        del page
        gc.collect()
        assert kept() is None


def test_a_closed_document_says_so_and_what_was_read_stays():
    with pdflayout.open(THREE_PAGES) as opened:
        read, unread = opened.pages[:2]
        assert read.status == "ok"
    assert read.text() == read.text("flow") == "one\n"
    with pytest.raises(pdflayout.Error, match="closed"):
        unread.text()


def test_metadata():
    with pdflayout.open(GOLDENS / "paper.pdf") as opened:
        assert opened.metadata["Title"] == "How Much Work Can a Tide Mill Do?"


def test_a_scan_raises_unless_another_page_has_text():
    with pytest.raises(pdflayout.NoTextError, match="scan"):
        pdflayout.extract_text(with_scan(SCAN, ""))
    assert pdflayout.extract_text(with_scan(SCAN, text(72, 100, "typed"))) == "\ftyped\n\f"


def test_blank_and_emptied_pages_do_not_raise():
    assert pdflayout.extract_text(pdf("", "")) == "\f\f"
    assert pdflayout.extract_text(THREE_PAGES, crop=(0, 0, 10, 10)) == "\f\f\f"


@pytest.mark.parametrize(
    "mode, options, message",
    [
        ("csv", {}, "mode takes layout, raw, flow or markdown"),
        ("layout", {"keep_lines": True}, "keep_lines does not apply to layout"),
        ("layout", {"remove_hyphens": "all"}, "remove_hyphens does not apply to layout"),
        ("raw", {"width": 80}, "width does not apply to raw"),
        ("flow", {"remove_hyphens": "some"}, "remove_hyphens takes auto, all, soft or none"),
        ("raw", {"quotes": "curly"}, "quotes takes"),
        ("raw", {"ligatures": True}, "ligatures takes"),
        ("layout", {"width": 0}, "width takes"),
        ("layout", {"crop": (100, 0, 50, 50)}, "crop takes"),
        ("layout", {"crop": (0, 0, float("nan"), 50)}, "crop takes"),
        ("layout", {"crop": "0,0,9,9"}, "crop takes"),
        ("layout", {"margins": (10,)}, "margins takes"),
        ("layout", {"margins": (-1, 0)}, "margins takes"),
        ("layout", {"no_header": True}, "no_header is not an option"),
        ("layout", {"pitch": "x"}, "pitch takes"),
        ("layout", {"encoding": "ascii"}, "encoding is not an option here"),
    ],
)
def test_a_bad_option_is_named_before_the_file_is_opened(mode, options, message):
    with pytest.raises(pdflayout.OptionError, match=message):
        pdflayout.extract_text("missing.pdf", mode, **options)


def test_a_page_of_graphics_alone_raises():
    with pytest.raises(pdflayout.NoTextError, match="only graphics"):
        pdflayout.extract_text(
            pdf(" ".join(f"{100 + 50 * bar} 100 30 {90 + 40 * bar} re f" for bar in range(5)))
        )
