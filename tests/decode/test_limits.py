"""Each limit refuses what is past it, and lets through what is not. Most are lowered to keep this quick."""

import zlib

import pytest

from decoding import START, cmap, composite, deflated, form, letters, page, pages_of, shown
from minipdf import document, stream, text
from pdflayout.base import limits
from pdflayout.decode import Decoder
from pdflayout.errors import LimitError

HELLO = text(50, 50, "hello")


@pytest.fixture
def lower(monkeypatch):
    return lambda name, most: monkeypatch.setattr(limits, name, getattr(limits, name)._replace(most=most))


def chain(depth, calls):
    """Forms that each draw the next one `calls` times."""
    objects = {
        4 + level: form("/X Do " * calls, f"/Resources << /XObject << /X {5 + level} 0 R >> >>")
        for level in range(depth - 1)
    }
    return page("/X Do", resources="/XObject << /X 4 0 R >>", objects={**objects, 3 + depth: form(HELLO)})


def test_a_small_file_that_inflates_to_gigabytes():
    packer = zlib.compressobj(wbits=-15)
    megabyte = packer.compress(b" " * (1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    bomb = stream(zlib.compress(b"\x78\x9c" + megabyte * 4096), "/Filter [/FlateDecode /FlateDecode]")
    with pytest.raises(LimitError, match=r"page 1: a stream inflates to more than 134,217,728 bytes"):
        page("", page_entries="/Contents 4 0 R", objects={4: bomb})


def test_many_streams_count_together(lower):
    def repeated(times):
        return page(
            "",
            page_entries=f"/Contents [{'4 0 R ' * times}]",
            objects={4: deflated(HELLO.encode().ljust(1000))},
        )

    lower("PAGE_BYTES", 10_500)
    assert letters(repeated(10)) == "hello" * 10
    with pytest.raises(LimitError, match="content inflates"):
        repeated(11)


def test_fonts_count_towards_what_a_page_inflates(lower):
    def with_fonts(count):
        fonts = " ".join(f"/F{index} << /Subtype /Type1 /ToUnicode 4 0 R >>" for index in range(count))
        operators = " ".join(f"/F{index} 9 Tf (a) Tj" for index in range(count))
        return page(f"BT 9 9 Td {operators}", fonts=fonts, objects={4: deflated(b" " * 100_000)})

    lower("INFLATED_BYTES", 2_000_000)
    assert letters(with_fonts(2)) == "aa"
    with pytest.raises(LimitError, match="streams in use"):
        with_fonts(4)


def test_heavy_pages_count_together_but_each_only_once(lower):
    lower("HEAVY_PAGE_BYTES", 20 << 20)
    pdf = Decoder(document([""] * 3, page_entries="/Contents 4 0 R", objects={4: deflated(b" " * (9 << 20))}))
    for number in (1, 2, 1):
        pdf.content(number)
    with pytest.raises(LimitError, match="page 3: the file's largest pages"):
        pdf.content(3)


def test_the_markers_of_a_huge_plot_are_skipped_but_not_forms_with_text():
    forms = {4: form("0 0 m 5 5 l S"), 5: form(text(50, 50, "a"))}
    content = page("/M Do /T Do " * 2500, resources="/XObject << /M 4 0 R /T 5 0 R >>", objects=forms)
    assert (len(content.drawings), len(content.glyphs)) == (1000, 2500)


def test_a_form_that_draws_itself_twice_is_drawn_once():
    content = page("/X Do", resources="/XObject << /X 4 0 R >>", objects={4: form(HELLO + "/X Do /X Do")})
    assert (letters(content), content.damaged) == ("hello", True)


def test_nesting_of_forms():
    assert letters(chain(64, 1)) == "hello"
    with pytest.raises(LimitError, match="forms are nested more than 64"):
        chain(65, 1)


def test_forms_that_multiply_run_out_of_operators(lower):
    lower("OPERATORS", 20_000)
    assert letters(chain(5, 2)) == "hello" * 16
    with pytest.raises(LimitError, match="more than 20,000 operators"):
        chain(40, 2)


def test_nesting_of_arrays():
    assert letters(page(HELLO, page_entries=f"/Deep {'[' * 190}{']' * 190}")) == "hello"
    with pytest.raises(LimitError, match="nested more than 200"):
        page(HELLO, page_entries=f"/Deep {'[' * 100_000}")


def test_glyphs_are_counted_after_they_are_spelt_out(lower):
    def ligatures(count):
        to_unicode = cmap(f"1 beginbfchar <0001> <{'0061' * 10}> endbfchar")
        return shown(f"<{'0001' * count}>", composite(extra="/ToUnicode 4 0 R"), o4=to_unicode)

    lower("GLYPHS", 100)
    assert len(ligatures(10).glyphs) == 100
    with pytest.raises(LimitError, match="more than 100 glyphs"):
        ligatures(11)


@pytest.mark.parametrize(
    ("name", "most", "options"),
    [
        ("TEXT_BYTES", 1000, {"content": f"{START}[{'1 ' * 600}] TJ"}),
        ("OBJECT_BYTES", 5000, {"content": "", "page_entries": f"/Long ({'a' * 50_000})"}),
        (
            "FILTERS",
            2,
            {
                "content": "",
                "page_entries": "/Contents 4 0 R",
                "objects": {4: stream(b"", "/Filter [/Fl /Fl /Fl]")},
            },
        ),
        ("OBJECTS", 3, {"content": ""}),
        ("PAGES", 0, {"content": ""}),
    ],
)
def test_other_limits(lower, name, most, options):
    page(**options)
    lower(name, most)
    with pytest.raises(LimitError, match="which is the limit"):
        page(**options)


def test_circular_references_end():
    loops = {4: "4 0 R", 5: "6 0 R", 6: "5 0 R", 7: "<< /Subtype /Widget /Parent 7 0 R /Rect [0 0 9 9] >>"}
    entries = "/Rotate 4 0 R /CropBox [5 0 R 6 0 R 4 0 R 4 0 R] /Annots [7 0 R 5 0 R]"
    assert pages_of(document([HELLO], page_entries=entries, objects=loops)) == ["hello"]
