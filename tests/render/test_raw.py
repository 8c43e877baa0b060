import pytest

import pdflayout
from minipdf import text, text_width
from sample_pages import pdf, script_pdf


def raw(page, **options):
    data = page if isinstance(page, bytes) else pdf(page)
    return pdflayout.extract_text(data, "raw", **options).removesuffix("\f")


def test_text_comes_as_drawn_with_single_spaces():
    page = (
        text(72, 200, "  drawn   first ")
        + text(400, 200, "far")
        + text(72, 100, "second")
        + text(72, 300, " ")
    )
    assert raw(page) == "drawn first far\nsecond\n"


@pytest.mark.parametrize("size", [2, 10, 40])
@pytest.mark.parametrize("gap, expected", [(0.1, "seaway\n"), (0.115, "seaway\n"), (0.14, "sea way\n")])
def test_a_gap_is_a_space_from_an_eighth_of_an_em(size, gap, expected):
    page = text(72, 100, "sea", size) + text(72 + text_width("sea", size) + gap * size, 100, "way", size)
    assert raw(page) == expected


@pytest.mark.parametrize(
    "rise, expected", [(5, "km2\n"), (6.1, "km\n2\n"), (7, "km\n2\n"), (-5, "km2\n"), (-7, "km\n2\n")]
)
def test_a_superscript_stays_on_its_line(rise, expected):
    assert raw(text(72, 100, "km") + text(72 + text_width("km"), 100 - rise, "2", 7)) == expected


def test_overprinted_text_is_kept():
    assert raw(text(72, 100, "Bold") + text(72.3, 100, "Bold")) == "Bold Bold\n"


@pytest.mark.parametrize("accent_first", [True, False])
def test_a_separate_accent_stays_as_drawn_and_splits_no_word(accent_first):
    x = 72 + text_width("H")
    letter, accent = text(x, 100, "O"), text(x + 2, 98, "´")
    page = text(72, 100, "H") + (accent + letter if accent_first else letter + accent)
    page += text(x + text_width("O"), 100, "LA")
    assert raw(page) == ("H´OLA\n" if accent_first else "HO´LA\n")


def test_sideways_text_is_read_along_its_own_line():
    page = "BT /Sans 10 Tf 0 1 -1 0 100 100 Tm [(up) -300 (wards)] TJ 0 -12 Td (next) Tj ET"
    assert raw(page + "\n" + text(112, 670, "level")) == "up wards\nnext\nlevel\n"


def test_hebrew_drawn_leftwards_has_spaces_only_between_words():
    placed = [(200 - 6 * index, 100, letter) for index, letter in enumerate("שלום עולם") if letter != " "]
    assert raw(script_pdf(placed, advance=600)) == "שלום עולם\n"


def test_spread_japanese_gains_no_spaces():
    assert (
        raw(script_pdf([(72 + 12 * index, 100, char) for index, char in enumerate("港の朝")])) == "港の朝\n"
    )


def test_ligatures_and_quotes_stay_unless_asked():
    page = script_pdf([(72, 100, "“ﬁne”")])
    assert raw(page) == "“ﬁne”\n"
    assert raw(page, ligatures="expand", quotes="straight") == '"fine"\n'
