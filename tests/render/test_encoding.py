import pytest

from pdflayout import OptionError
from pdflayout.render.encoding import Encoder, encoder_for
from pdflayout_cli.pdftotext import ENCODINGS


@pytest.mark.parametrize("name", ENCODINGS)
def test_every_listed_encoding_works(name):
    assert Encoder(name).encode(" ") in (b" ", b"\0 ")


@pytest.mark.parametrize(
    "name", ["", "Klingon", "hex", "rot13", "idna", "unicode_escape", "undefined", "a\0"]
)
def test_what_is_no_character_set_is_refused(name):
    with pytest.raises(OptionError, match="is not known"):
        encoder_for(name)


def test_a_byte_order_mark_comes_once_and_only_under_pythons_name():
    python, poppler = Encoder("utf-16"), Encoder("UTF-16")
    assert python.encode("a") + python.encode("b") == "ab".encode("utf-16")
    assert poppler.encode("a") + poppler.encode("b") == b"\0a\0b"


@pytest.mark.parametrize(
    ("name", "text", "data"),
    [
        ("ASCII7", "“Café” — ﬁne… ½ €5 水", b'"Cafe" -- fine... 1/2 EUR5 ?'),
        ("Latin1", "“Café” Łódź", b'"Caf\xe9" L\xf3dz'),
        ("ASCII7", "a ≠ b ∉ c", b"a != b ? c"),
        ("ASCII7", "a ≮ b", b"a ? b"),
        ("Symbol", "αβ ≤ 1 ж\n\f", b"ab \xa3 1 ?\n\f"),
        ("ZapfDingbats", "✔ ✈\n", b"4 (\n"),
    ],
)
def test_what_an_encoding_lacks_is_approximated_or_marked(name, text, data):
    encoder = Encoder(name)
    assert encoder.encode(encoder.approximate(text)) == data


def test_one_warning_however_much_is_replaced():
    encoder = Encoder("Latin1")
    encoder.approximate("Café")
    assert encoder.warnings() == []
    encoder.approximate("€")
    encoder.approximate("水 €")
    assert len(encoder.warnings()) == 1 and "U+20AC, U+6C34" in encoder.warnings()[0]


def test_columns_stay_aligned():
    table = "Fare in €      12\n水道           34\nToll           56\n€€€  78\n"
    expected = "Fare in EUR    12\n??             34\nToll           56\nEUREUREUR  78\n"
    assert Encoder("ASCII7").approximate_aligned(table) == expected
