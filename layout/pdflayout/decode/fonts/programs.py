"""What an embedded font program says about its glyphs. It is read only when the PDF says too little.

fontTools raises all manner of errors on broken fonts. A program that cannot be read just says nothing.
"""

import io
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.decode.fonts.names import is_private_use, name_to_text
from pdflayout.text.patterns import pattern

SFNT_TAGS = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf")
_TYPE1_ENTRY = pattern(rb"dup\s{1,8}+(8#[0-7]{1,3}+|\d{1,3}+)\s{0,8}+/([^\s/]{1,127}+)\s{1,8}+put")
_TYPE1_ARRAY = pattern(rb"/Encoding\s{0,8}+\[([^\]]{0,32768}+)\]")
# Formats 12 and 13 can make fontTools build a table of every code point for each few bytes.
_MAX_CMAP_ENTRIES = 1 << 18


@dataclass
class Program:
    """The parts of a font program that tell which character a glyph is, and in what style."""

    has_names: bool = False  # its glyphs are chosen by name, as in Type 1 and CFF
    is_standard: bool = False  # its encoding is StandardEncoding
    names: dict[int, str] = field(default_factory=dict)  # by code
    glyphs: dict[int, int] = field(default_factory=dict)  # glyph numbers by code
    texts: dict[int, str] = field(default_factory=dict)  # by glyph number
    mac_codes: dict[int, int] = field(default_factory=dict)  # likewise, from a Macintosh cmap
    has_symbol_cmap: bool = False  # for Windows; its Macintosh cmap then need not be MacRoman
    blank_glyphs: set[int] = field(default_factory=set)
    is_bold: bool = False  # only a TrueType or OpenType program says
    is_italic: bool = False

    @cached_property
    def glyphs_by_text(self) -> dict[str | None, int]:
        return {text: glyph for glyph, text in reversed(self.texts.items())}


class GlyphNames(list[str]):
    """The names of a program's glyphs by number."""

    @cached_property
    def distinct(self) -> set[str]:
        return set(self)

    @cached_property
    def by_text(self) -> dict[str | None, str]:
        """The first name for each text, but for variants such as `a.sc`."""
        return {name_to_text(name): name for name in reversed(self) if "." not in name}


def read_program(data: bytes) -> Program:
    program = Program()
    if data.startswith(SFNT_TAGS):
        _read_sfnt(data, program)
    elif data[:1] == b"\1":
        _read_cff(data, program)
    else:
        _read_type1(data, program)
    return program


@cache
def tolerated() -> suppress:
    """Around every use of fontTools, which both raises and logs on a broken font."""
    import logging

    logging.getLogger("fontTools").addHandler(logging.NullHandler())
    return suppress(Exception)


def _read_type1(data: bytes, program: Program) -> None:
    clear_text = data.partition(b"eexec")[0]
    program.has_names = True
    program.is_standard = bool(re.search(rb"/Encoding\s++StandardEncoding", clear_text))
    for code, name in _TYPE1_ENTRY.findall(clear_text):
        program.names[int(code[2:], 8) if b"#" in code else int(code)] = name.decode("latin-1")
    if not program.names and (array := _TYPE1_ARRAY.search(clear_text)):
        program.names = dict(enumerate(array[1].decode("latin-1").replace("/", " ").split()))


def top_dictionary(cff: bytes) -> Any:
    from fontTools.cffLib import CFFFontSet

    fonts = CFFFontSet()
    fonts.decompile(io.BytesIO(cff), None, isCFF2=False)
    top = fonts.topDictIndex[0]
    if "charset" not in top.rawDict:  # fontTools lacks the default, which is the ISOAdobe names or the CIDs
        top.rawDict["charset"] = 0
        if hasattr(top, "ROS"):
            top.charset = [".notdef", *(f"cid{cid:05d}" for cid in range(1, top.numGlyphs))]
    return top


def _read_cff(data: bytes, program: Program) -> None:
    with tolerated():
        top = top_dictionary(data)
        if hasattr(top, "ROS"):
            return  # its glyphs have CIDs, not names
        program.has_names = True
        with tolerated():
            program.is_standard = top.Encoding == "StandardEncoding"
            if not isinstance(top.Encoding, str):
                program.names = {code: name for code, name in enumerate(top.Encoding) if name != ".notdef"}
                program.names |= _name_of_code_0(data[top.rawDict["Encoding"] :], top.charset)
        _add_named_glyphs(top.charset, program)


def _name_of_code_0(encoding: bytes, charset: list[str]) -> dict[int, str]:
    """fontTools skips code 0 in a list of codes, but TeX's fonts have − and Γ there. Several mean none."""
    codes = encoding[2 : 2 + encoding[1]] if encoding[0] & 0x7F == 0 else b""
    return {0: charset[1 + codes.index(0)]} if codes.count(0) == 1 else {}


def _add_named_glyphs(names: list[str], program: Program) -> None:
    for glyph, name in enumerate(names):
        text = name_to_text(name)
        if text and (glyph not in program.texts or is_private_use(program.texts[glyph])):
            program.texts[glyph] = text


def _read_sfnt(data: bytes, program: Program) -> None:
    from fontTools.ttLib import TTFont

    with tolerated():
        font = TTFont(io.BytesIO(data), lazy=True, fontNumber=0)
        if "CFF " in font:
            _read_cff(font.reader["CFF "], program)
        font.setGlyphOrder([])  # glyphs are then named after their numbers, without other tables
        with tolerated():
            mac_style = font.reader["head"][45]
            program.is_bold, program.is_italic = bool(mac_style & 1), bool(mac_style & 2)
        with tolerated():
            _read_cmaps(font["cmap"].tables, font, program)
        with tolerated():
            offset_type = ">u4" if font.reader["head"][51] else ">u2"
            offsets = np.frombuffer(font.reader["loca"][: 4 << 16], offset_type)
            program.blank_glyphs = set(where(offsets[1:] == offsets[:-1]).tolist()) - {0}
        if font.reader["post"].startswith(b"\0\2"):
            _add_named_glyphs(font["post"].getGlyphOrder(), program)


def _read_cmaps(tables: list[Any], font: Any, program: Program) -> None:
    unicode_texts: dict[int, str] = {}
    for table in tables[:8]:
        with tolerated():
            if _entry_count(table) > _MAX_CMAP_ENTRIES:
                continue
            glyphs = {code: font.getGlyphID(name) for code, name in sorted(table.cmap.items(), reverse=True)}
            kind = table.platformID, table.platEncID
            if kind[0] == 0 or kind in ((3, 1), (3, 10)):
                # The lowest code point wins, but not over the ideograph that a radical looks like.
                for code in sorted(glyphs, key=lambda code: not (0x2E80 <= code < 0x2FE0 or code < 32)):
                    unicode_texts[glyphs[code]] = chr(code)
            elif kind == (3, 0):
                program.has_symbol_cmap = True
                program.glyphs |= {
                    code & 255: glyph for code, glyph in glyphs.items() if code >> 8 in (0, 0xF0)
                }
            elif kind == (1, 0):
                program.glyphs = glyphs | program.glyphs
                program.mac_codes = {glyph: code for code, glyph in glyphs.items()}
    program.texts |= {glyph: text for glyph, text in unicode_texts.items() if glyph}


def _entry_count(table: Any) -> int:
    """How many codes a subtable covers, without expanding it."""
    data = table.data or b""
    # Each range has a first and a last code, of `size` bytes each and `apart` bytes from each other.
    if table.format in (12, 13):
        places, size, apart = range(0, len(data) - 11, 12), 4, 4
    elif table.format == 4:
        length = int.from_bytes(data[:2])
        places, size, apart = range(8, 8 + length, 2), 2, length + 2
    else:
        return 0
    pairs = ((data[at : at + size], data[at + apart : at + apart + size]) for at in places)
    return sum(abs(int.from_bytes(first) - int.from_bytes(second)) for first, second in pairs)
