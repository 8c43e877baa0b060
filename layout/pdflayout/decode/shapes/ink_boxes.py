"""Measure the outlines of the few glyphs whose size and baseline do not say where their ink is.

A font may have a bracket or a sum in many sizes, all mapped to one character, and a raised 2 that is mapped
to a plain one. Other glyphs are not measured, since that means parsing the font's program.
"""

from collections.abc import Mapping, Sequence
from itertools import chain

from pdflayout.base.content import Box
from pdflayout.decode.fonts import PdfFont, Symbol
from pdflayout.text.patterns import pattern

NARROW_FIGURE = 0.8  # of the font's widest; raised and lowered figures are about two thirds as wide

# Brackets and their pieces, roots, big operators, wide accents and braces. Word maps some of them to a space.
_STRETCHY = pattern(
    "[][ (){}|/‖∣∥⟨⟩〈〉⌈-⌋⟦⟧√│∪∩∧∨⊕⊗⊙⊎⊔∏-∑∫-∳⋀-⋃⨀-⨆⌠⌡⎛-⎷⏐⏞⏟‾ˆ˜\u0300-\u0338\u20d0-\u20ef\u2329\u232a\ufffd]"
)
_ONLY_IN_MATH_FONTS = pattern("[∏-∑∫√⎛-⎭\U0001d400-\U0001d7ff]")
_MAX_WORDLESS = 4  # letters in a font of signs, some of whose glyphs are mapped to letters


def measure_ink(fonts: Sequence[PdfFont], used: Sequence[Mapping[int, Symbol]]) -> dict[int, Box]:
    """Such glyphs' left, bottom, right and top in ems from their origin, by their place in all `used`."""
    boxes: dict[int, Box] = {}
    first = 0
    for font, symbols in zip(fonts, used, strict=True):
        if measured := _boxes_by_code(font, symbols):
            boxes |= {at: measured[code] for at, code in enumerate(symbols, first) if code in measured}
        first += len(symbols)
    return boxes


def _boxes_by_code(font: PdfFont, used: Mapping[int, Symbol]) -> dict[int, Box]:
    codes = _doubtful_codes(used) if font.file else []
    if missing := [code for code in codes if code not in font.ink_boxes]:
        from pdflayout.decode.fonts.programs import tolerated

        font.ink_boxes.update(dict.fromkeys(missing))
        with tolerated():
            _measure(font, missing)
    return {code: box for code in codes if (box := font.ink_boxes[code])}


def _doubtful_codes(used: Mapping[int, Symbol]) -> list[int]:
    text = "".join([symbol.text for symbol in used.values()])
    figures = {code: symbol.width for code, symbol in used.items() if "0" <= symbol.text <= "9"}
    narrow = NARROW_FIGURE * max(figures.values(), default=0)
    codes = [code for code, width in figures.items() if width < narrow]
    if _ONLY_IN_MATH_FONTS.search(text) or not (figures or sum(map(str.isalpha, text)) > _MAX_WORDLESS):
        codes += [
            code for code, symbol in used.items() if symbol.is_guess or _STRETCHY.fullmatch(symbol.text)
        ]
    return codes


def _measure(font: PdfFont, codes: list[int]) -> None:
    from pdflayout.decode.shapes.features import PolygonPen
    from pdflayout.decode.shapes.programs import drawings_of

    drawings = drawings_of(font.file) if font.file else None
    for code in codes:
        if drawings and (name := font.glyph_name(code, drawings.names)):
            across, _, _, up, *_ = drawings.draw(name, pen := PolygonPen(drawings.glyphs))
            if points := list(chain(*pen.polygons)):
                xs, ys = zip(*points, strict=True)
                font.ink_boxes[code] = min(xs) * across, min(ys) * up, max(xs) * across, max(ys) * up
