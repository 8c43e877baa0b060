"""The outlines of an embedded font program: CFF, TrueType or Type 1."""

import io
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from pdflayout.decode.fonts.files import FontFile
from pdflayout.decode.fonts.programs import SFNT_TAGS, GlyphNames, tolerated, top_dictionary
from pdflayout.decode.shapes.features import PolygonPen, Shape, filled
from pdflayout.text.patterns import pattern

_THOUSANDTHS = (0.001, 0, 0, 0.001, 0, 0)
_EEXEC_KEY, _CHARSTRING_KEY = 55665, 4330
_CIPHER_FACTOR, _CIPHER_TERM = 52845, 22719
_FACTORS = np.array([[_CIPHER_FACTOR], [pow(_CIPHER_FACTOR, -1, 1 << 16)]], np.uint16)  # and its inverse
_MAX_TYPE1_BYTES = 1 << 18  # No subset of a Latin font is larger.
_TYPE1_ENTRY = pattern(rb"(?:dup\s++(\d{1,5})|/([^\s/]{1,127}+))\s++(\d{1,5})\s++(?:RD|-\|) ")
_FONT_MATRIX = pattern(rb"/FontMatrix\s*+\[([-+.\deE\s]{11,200}+)\]")
_MAX_CALLS = 2000  # of subroutines in one glyph; each may call others many times over


class Drawings(NamedTuple):
    names: GlyphNames
    draw: Callable[[str, PolygonPen], Sequence[float]]  # gives the matrix that takes the drawing to ems
    glyphs: Mapping[str, Any]  # by name, for composite glyphs

    def shape(self, name: str) -> Shape | None:
        matrix = self.draw(name, pen := PolygonPen(self.glyphs))
        return filled(pen.polygons, matrix)


class _Counted(list[Any]):
    """Subroutines that refuse to be called without end."""

    calls = 0

    def __getitem__(self, index: Any) -> Any:
        self.calls += 1
        if self.calls > _MAX_CALLS:
            raise ValueError("too many calls for a character")
        return super().__getitem__(index)


def drawings_of(file: FontFile) -> Drawings | None:
    """The outlines of a file, which all of its fonts share, or None if it is broken."""
    if file.drawings is None:
        file.drawings = False  # so that a broken program is tried once
        with tolerated():
            file.drawings = read_drawings(file.read())
    return file.drawings or None


def read_drawings(data: bytes) -> Drawings:
    """This and what it returns raise anything on a broken font."""
    if data.startswith(SFNT_TAGS):
        from fontTools.ttLib import TTFont

        font = TTFont(io.BytesIO(data), lazy=True, fontNumber=0)
        return _cff(font.reader["CFF "]) if "CFF " in font else _truetype(font)
    return _cff(data) if data[:1] == b"\1" else _type1(data)


def _truetype(font: Any) -> Drawings:
    names = [f"glyph{number:05d}" for number in range(font["maxp"].numGlyphs)]
    font.setGlyphOrder(names)
    table, unit = font["glyf"], 1 / font["head"].unitsPerEm

    def draw(name: str, pen: PolygonPen) -> Sequence[float]:
        table[name].draw(pen, table)
        return unit, 0, 0, unit, 0, 0

    return Drawings(GlyphNames(names), draw, font.getGlyphSet())


def _cff(data: bytes) -> Drawings:
    top = top_dictionary(data)
    glyphs = top.CharStrings

    def draw(name: str, pen: PolygonPen) -> Sequence[float]:
        glyph, part = glyphs.getItemAndSelector(name)
        _draw_charstring(glyph, pen)
        part_matrix = top.FDArray[part].rawDict.get("FontMatrix") if part is not None else None
        if part_matrix is None or "FontMatrix" not in top.rawDict:
            return list(part_matrix or top.FontMatrix)
        return [top.FontMatrix[0] * value for value in part_matrix]

    return Drawings(GlyphNames(top.charset), draw, glyphs)


def _draw_charstring(glyph: Any, pen: PolygonPen) -> None:
    from fontTools.misc.psCharStrings import T2OutlineExtractor

    private = glyph.private
    local, shared = _Counted(list(getattr(private, "Subrs", []))), _Counted(list(glyph.globalSubrs))
    widths = private.nominalWidthX, private.defaultWidthX
    T2OutlineExtractor(pen, local, shared, *widths, private).execute(glyph)


def decrypt(data: bytes, key: int) -> bytes:
    """Undo Type 1 encryption, in which each byte turns the key into (key + byte) * factor + term, in 16 bits.

    The nth key is factor ** n times a running sum, so numpy can find all keys at once.
    """
    cipher = np.frombuffer(data, np.uint8).astype(np.uint16)
    powers, inverses = _FACTORS.repeat(len(data), axis=1).cumprod(axis=1, dtype=np.uint16)
    sums = ((cipher * _CIPHER_FACTOR + _CIPHER_TERM) * inverses).cumsum(dtype=np.uint16)
    keys = np.concatenate(([key], (sums + key) * powers))[:-1]
    return (cipher ^ keys >> 8).astype(np.uint8).tobytes()


def _type1(data: bytes) -> Drawings:
    from fontTools.misc.psCharStrings import T1CharString

    clear, _, secret = data[:_MAX_TYPE1_BYTES].partition(b"eexec")
    secret = re.sub(rb"\A\s{1,2}(\x80\x02.{4})?", b"", secret, flags=re.DOTALL)
    if hexadecimal := re.match(rb"(?:[0-9A-Fa-f]{2}\s*+){8,}+", secret):
        secret = bytes.fromhex(hexadecimal[0].decode())
    private = decrypt(secret, _EEXEC_KEY)
    padding = int(found[1]) if (found := re.search(rb"/lenIV\s++(\d)", private)) else 4
    subroutines, at = _Counted(), 0
    glyphs: dict[str, Any] = {}
    while entry := _TYPE1_ENTRY.search(private, at):
        at = entry.end() + int(entry[3])
        code = T1CharString(decrypt(private[entry.end() : at], _CHARSTRING_KEY)[padding:], subrs=subroutines)
        if entry[1]:
            subroutines += [None] * (int(entry[1]) + 1 - len(subroutines))
            subroutines[int(entry[1])] = code
        else:
            glyphs[entry[2].decode("latin-1")] = code
    stated = _FONT_MATRIX.search(clear)

    def draw(name: str, pen: PolygonPen) -> Sequence[float]:
        subroutines.calls = 0
        glyphs[name].draw(pen)
        return list(map(float, stated[1].split())) if stated else _THOUSANDTHS

    return Drawings(GlyphNames(glyphs), draw, glyphs)
