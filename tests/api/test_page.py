import pytest

import pdflayout
from minipdf import document, text, text_width
from sample_pages import GOLDENS, pdf, script_pdf

MODES = ["layout", "raw", "flow"]
BANDS = pdf(
    text(72, 40, "head")
    + text(72, 400, "left", 12, "Serif")
    + text(400, 400, "right")
    + text(72, 770, "foot")
)


def first_page(source):
    with pdflayout.open(source) as opened:
        page = opened.pages[0]
        assert page.status == "ok"
    return page


def test_a_char_has_its_box_font_and_size():
    char = first_page(pdf(text(72, 100, "Hi", 20))).chars[1]
    assert (char.text, char.fontname, char.size) == ("i", "Helvetica", 20)
    assert (char.x0, char.x1) == pytest.approx((72 + text_width("H", 20), 72 + text_width("Hi", 20)))
    # One em high, with its foot at the font's descent: Helvetica's is 0.207.
    assert (char.top, char.bottom) == pytest.approx((84.14, 104.14), abs=0.2)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_words_box_encloses_its_chars_on_a_turned_page(rotation):
    page = first_page(document([text(72, 100, "Harbour")], page_entries=f"/Rotate {rotation} "))
    [word] = page.words
    x0, x1, top, bottom = zip(
        *((char.x0, char.x1, char.top, char.bottom) for char in page.chars), strict=True
    )
    assert word.text == "Harbour"
    assert (word.x0, word.x1, word.top, word.bottom) == pytest.approx(
        (min(x0), max(x1), min(top), max(bottom))
    )
    assert 0 < word.x0 < word.x1 < page.width == (792 if rotation % 180 else 612)


def test_chars_are_made_only_when_asked_for(monkeypatch):
    monkeypatch.delattr("pdflayout.render.measure.Char")
    page = first_page(GOLDENS / "invoice.pdf").crop((0, 230, 612, 380))
    assert "Mooring" in page.text()
    assert page.words
    assert page.tables


def test_a_table_has_rows_of_equal_length_and_a_box():
    [table] = first_page(GOLDENS / "invoice.pdf").crop((0, 230, 612, 380)).tables
    assert table.rows[2][1] == "Galvanised bow shackle with a screw pin, tested to two tonnes"
    assert table.rows[-1] == ["", "Delivery", "1", "25.00", "25.00"]
    assert 72 <= table.x0 < table.x1 <= 540
    assert 240 <= table.top < table.bottom <= 372


@pytest.mark.parametrize("mode", MODES)
def test_crop_and_filter_compose_and_leave_the_page_alone(mode):
    page = first_page(BANDS)
    middle = page.crop((0, 60, page.width, 740))
    assert middle.text(mode).split() == ["left", "right"]
    assert middle.filter(lambda char: char.size > 10).text(mode) == "left\n"
    assert page.filter(lambda char: char.size == 10).crop((0, 60, 612, 740)).text(mode) == "right\n"
    assert middle.crop((0, 0, 300, 792)).text(mode) == "left\n"
    assert (middle.number, middle.width, middle.height) == (1, 612, 792)
    assert len(page.text(mode).split()) == 4


@pytest.mark.parametrize("mode", MODES)
def test_an_emptied_page_has_nothing(mode):
    empty = first_page(BANDS).filter(lambda char: False).crop((0, 0, 9, 9)).filter(lambda char: True)
    assert (empty.text(mode), empty.chars, empty.words, empty.tables) == ("", [], [], [])


def test_crops_that_tile_a_page_share_out_its_chars():
    page = first_page(GOLDENS / "paper.pdf")
    tiles = [
        page.crop((x0, top, x1, bottom))
        for x0, x1 in ((0, 200), (200, 612))
        for top, bottom in ((0, 300), (300, 792))
    ]
    assert sorted(char for tile in tiles for char in tile.chars) == sorted(page.chars)


def test_a_box_without_area_is_an_error():
    with pytest.raises(pdflayout.OptionError, match="x0 < x1"):
        first_page(BANDS).crop((0, 700, 612, 60))


@pytest.mark.parametrize("mode", MODES)
def test_margins_and_crop_apply_in_every_mode(mode):
    page = first_page(BANDS)
    assert page.text(mode, margins=(50, 0)).split() == ["left", "right", "foot"]
    assert page.text(mode, margins=(0, 50)).split() == ["head", "left", "right"]
    assert page.text(mode, margins=(50, 50), crop=(0, 0, 300, 792)) == "left\n"
    assert page.text(mode, margins=(500, 500)) == ""


@pytest.mark.parametrize("mode", MODES)
def test_no_diagonal_drops_slanted_text_only(mode):
    turned = "BT /Sans 30 Tf .7 .7 -.7 .7 200 300 Tm (DRAFT) Tj /Sans 9 Tf 0 1 -1 0 30 300 Tm (stamp) Tj ET"
    page = first_page(pdf(text(72, 100, "level text") + turned))
    assert "DRAFT" in page.text(mode)
    assert page.text(mode, no_diagonal=True).split() == ["level", "text", "stamp"]


@pytest.mark.parametrize("mode", ["layout", "flow"])
@pytest.mark.parametrize("ligatures, first", [("expand", '"office"'), ("keep", '"oﬃce"')])
def test_spelling_comes_before_padding(mode, ligatures, first):
    cells = [("“oﬃce”", "one", "1"), ("hall", "two", "2"), ("yard", "six", "6")]
    placed = [(72 + 90 * x, 100 + 14 * y, cell) for y, row in enumerate(cells) for x, cell in enumerate(row)]
    page = first_page(script_pdf(placed, advance=500))
    lines = page.text(mode, ligatures=ligatures, quotes="straight").splitlines()
    assert lines[0].startswith(first)
    assert lines[0].index("one") == lines[1].index("two")
