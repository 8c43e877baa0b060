"""From hOCR to glyphs, without Tesseract."""

import pytest

from pdflayout.errors import OcrError
from pdflayout.ocr.hocr import read_hocr
from pdflayout.ocr.typeset import typeset


def line(words, top, size=23, slope=0.0, confidence=90):
    spans = "".join(
        f"<span class='ocrx_word' title='bbox {x} {top} {x + 250} {top + 20}; x_wconf {confidence}'>"
        f"{word}</span>"
        for x, word in zip(range(100, 900, 300), words.split(), strict=False)
    )
    title = f"bbox 100 {top} 650 {top + 20}; baseline {slope} 0; x_size {size}; x_descenders 5"
    return f"<span class='ocr_line' title='{title}'>{spans}</span>"


def set_page(body):
    page = f"<div class='ocr_page' title='image \"stdin\"; bbox 0 0 1000 1000'>{body}</div>"
    glyphs, rules = typeset(read_hocr(page.encode()), (10, 20, 510, 520))
    return "".join(map(chr, glyphs.code)), glyphs, rules


def test_a_skewed_line_is_made_level():
    text, glyphs, _ = set_page(line("one two", 480, slope=0.02))
    assert text == "one two" and len(set(glyphs.y)) == 1
    assert (glyphs.x[0], glyphs.y[0]) == pytest.approx((60, 274), abs=1)


def test_sizes_that_only_wander_are_made_one():
    _, glyphs, _ = set_page(
        line("a b", 100) + line("c d", 200) + line("e", 300, size=27) + line("f", 400, size=46)
    )
    assert glyphs.size.tolist() == pytest.approx([12.5] * 7 + [25])


def test_scripts():
    assert set_page(line("日本 語", 100))[0] == "日本語"
    assert set_page(line("אב12", 100))[0] == "12בא"


def test_noise_is_dropped_and_rules_are_kept():
    rule = "<div class='ocr_separator' title='bbox 100 499 900 501'></div>"
    text, _, rules = set_page(line("a |", 100) + line("~x", 200, confidence=5) + rule)
    assert (text, rules.tolist()) == ("a", [[60, 270, 460, 270]])


def test_an_empty_page_and_output_that_is_not_hocr():
    assert set_page("")[0] == ""
    with pytest.raises(OcrError, match="not hOCR"):
        read_hocr(b"plain text")
