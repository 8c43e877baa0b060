"""Type 0 fonts, whose codes have one to four bytes and select glyphs by CID."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from math import inf, isclose
from typing import TYPE_CHECKING, Any

from pdflayout.decode.fonts import encodings, predefined, standard
from pdflayout.decode.fonts.base import PdfFont
from pdflayout.decode.fonts.cmap import Ranges
from pdflayout.decode.fonts.names import is_private_use, is_sign_font, symbol_character, wingding_of_glyph
from pdflayout.pdf import filters
from pdflayout.pdf.objects import (
    Dictionary,
    Stream,
    as_bytes,
    as_dict,
    as_list,
    as_name,
    as_number,
    item_of,
    resolve,
)

if TYPE_CHECKING:
    from pdflayout.decode.fonts.programs import GlyphNames

# Most Latin fonts begin with ASCII in order: TrueType from glyph 3, and CFF from glyph 1. In others the
# CID is the character itself.
_USUAL_SHIFTS = (29, 31, 0)
# By glyph number. They have no code point, so producers leave them out of an otherwise good map.
_CALIBRI_LIGATURES = {0x14C: "ft", 0x19F: "ti", 0x1A9: "tt", 0x1AB: "tti"}
_NARROWEST_LIGATURE = 0.4  # ems; a plain i or l of a proportional font is narrower
_LIGATURE_SLACK = 0.1  # the share by which a ligature's width differs from that of its letters
_SAMPLE = 256  # glyphs; enough to tell whether a font's pen ever moves, and to hold a Latin subset
# Punctuation that is turned for vertical writing is still the same punctuation.
_HORIZONTAL_FORMS = {
    **dict(enumerate("，、。：；！？〖〗…", 0xFE10)),
    **dict(enumerate("‥—–＿＿（）｛｝〔〕【】《》〈〉「」『』", 0xFE30)),
    **dict(enumerate("［］", 0xFE47)),
}


class CompositeFont(PdfFont):
    """A code's text comes from a Unicode encoding, the character collection or the font program."""

    def __init__(self, entries: Dictionary) -> None:
        self._descendant = as_dict(item_of(entries.get("DescendantFonts")))
        super().__init__(entries, self._descendant)
        self.damaged |= not self._descendant
        encoding = entries.get("Encoding")
        self._cmap = cmap = self.read_cmap(encoding)
        stream = as_dict(encoding)
        name = as_name(encoding) or as_name(stream.get("UseCMap")) or (cmap.parent if cmap else "")
        if cmap and not name and not cmap.source_lengths:
            name = as_name(stream.get("CMapName")) or "Identity-H"
        self._predefined = predefined.load(name) if name or not cmap else None
        self.vertical = name.endswith("-V") or name == "V" or resolve(stream.get("WMode")) == 1
        self.vertical |= bool(cmap and cmap.vertical)
        self._codespaces = sorted(cmap.codespaces, key=lambda space: len(space[0])) if cmap else []
        named = as_name(entries.get("ToUnicode")) or (self._to_unicode.parent if self._to_unicode else "")
        self._map_name = named  # of the predefined map that /ToUnicode is, or builds on
        self._is_identity_mapped = named.startswith("Identity")  # it says only that codes are Unicode
        self._lengths: dict[bytes, int] = {}
        self.code_length = self._fixed_length()
        self._step_down = -as_number(item_of(self._descendant.get("DW2"), 1), -1000) / 1000
        self._widths = _read_widths(self._descendant.get("W2") if self.vertical else None, 3)
        # Ghostscript writes vertical fonts whose pen never moves down, and sets their letters side by side.
        self.vertical &= bool(self._step_down) or any(map(self._stated_width, islice(self._widths, _SAMPLE)))
        if not self.vertical:
            self._widths = _read_widths(self._descendant.get("W"), 1)

    def _fixed_length(self) -> int:
        lengths = {len(low) for low, _ in self._codespaces}
        if not lengths and self._predefined:
            return self._predefined.code_length
        if self._cmap and len(lengths) <= 1 and len(self._cmap.source_lengths) == 1 and not self._predefined:
            lengths = self._cmap.source_lengths  # what is mapped is a better guide than what is declared
        if not lengths:
            return 2
        return min(lengths) if lengths in ({1}, {2}) else 0

    def code_lengths(self, string: bytes) -> Iterator[int]:
        at = 0
        while at < len(string):
            head = string[at : at + 2]  # in every real CMap, two bytes settle the length
            if head not in self._lengths:
                self._lengths[head] = self._length(head)
            yield self._lengths[head]
            at += self._lengths[head]

    def _length(self, head: bytes) -> int:
        if self._predefined and not self._codespaces:
            return self._predefined.length(head)
        for low, high in self._codespaces:
            if all(least <= byte <= most for least, byte, most in zip(low, head, high, strict=False)):
                return len(low)
        partial = (len(low) for low, high in self._codespaces if low[0] <= head[0] <= high[0])
        return next(partial, len(self._codespaces[0][0]) if self._codespaces else 2)

    def _cid(self, code: int) -> int:
        cid = self._cmap.cid(code) if self._cmap else None
        if cid is None and self._predefined:
            return self._predefined.cid(code)
        return cid or 0

    def width(self, code: int) -> float:
        stated = self._stated_width(self._cid(code))
        if self.vertical:
            return self._step_down if stated is None else -stated
        return as_number(self._descendant.get("DW"), 1000) / 1000 if stated is None else stated

    def _stated_width(self, cid: int) -> float | None:
        found = self._widths.find(cid)
        if found is None:
            return None
        value, offset = found
        return as_number(value[offset] if type(value) is list else value) / 1000

    def _text(self, code: int) -> tuple[str, bool]:
        text, is_guess = super()._text(code)
        return text.translate(_HORIZONTAL_FORMS) if self.vertical else text, is_guess

    def few_codes(self, limit: int) -> list[int] | None:
        return self._to_unicode.few_codes(limit) if self._to_unicode else None

    def glyph_name(self, code: int, names: "GlyphNames") -> str | None:
        cid = self._cid(code)
        if names[-1].startswith("cid"):
            return f"cid{cid:05d}" if cid else None
        return names[glyph] if (glyph := self._glyph(cid)) else None

    def mapped_text(self, code: int) -> str | None:
        text = super().mapped_text(code)
        if text is None and self._map_name.endswith("-UCS2"):
            return predefined.collection_text(self._map_name.removesuffix("-UCS2"), self._cid(code))
        if self._wingdings and (not text or text == chr(code)):  # Distiller maps each glyph to its number.
            return wingding_of_glyph(self._glyph(self._cid(code)), self.sign_font_name) or text
        return f"f{text}" if text in ("i", "l") and self._is_ligature(code, text) else text

    def _is_ligature(self, code: int, letter: str) -> bool:
        """Whether an i or an l is as wide as the font's own f and that letter, as InDesign's fi and fl are.

        A small capital may be so too, but then other letters also have two glyphs.
        """
        if self.width(code) < _NARROWEST_LIGATURE:
            return False
        widths: defaultdict[str, list[float]] = defaultdict(list)
        for other in self.few_codes(_SAMPLE) or ():
            widths[PdfFont.mapped_text(self, other) or ""].append(self.width(other))
        if any(len(some) > 1 for text, some in widths.items() if text.islower() and text not in "fil"):
            return False
        together = min(widths["f"], default=inf) + min(widths[letter], default=inf)
        return isclose(self.width(code), together, rel_tol=_LIGATURE_SLACK)

    def encoded_text(self, code: int) -> str | None:
        cid = self._cid(code)
        text = self._predefined.text(code) if self._predefined else None
        if cid and (not text or is_private_use(text)):
            text = predefined.collection_text(self._collection, cid) or text
        if text:
            return text
        if self._is_identity_mapped or not self.file:
            return None
        glyph = self._glyph(cid)
        return self.program.texts.get(glyph) or self._mac_text(glyph) if glyph else None

    def _mac_text(self, glyph: int) -> str | None:
        """A symbol font has its own codes in its Macintosh cmap. Read as MacRoman, Symbol's • would be ∑."""
        code = self.program.mac_codes.get(glyph)
        if code is None:
            return None
        is_sign = self.program.has_symbol_cmap and (code > 127 or is_sign_font(self.sign_font_name))
        return symbol_character(code) if is_sign else encodings.MAC_ROMAN.get(code)

    def guessed_text(self, code: int) -> str | None:
        if self._is_identity_mapped:
            return chr(code) if code <= 0xFFFF else None
        cid = self._cid(code)
        if self._to_unicode and self.file and self._glyph(cid) in self.program.blank_glyphs:
            return " "  # producers often leave the space out of the map
        if self._to_unicode and "Calibri" in self.base_name and self._glyph(cid) in _CALIBRI_LIGATURES:
            return _CALIBRI_LIGATURES[self._glyph(cid)]
        if self._shift == 0:
            return chr(cid) if 32 <= cid <= 0xFFFF else None
        if self._shift and 32 <= cid + self._shift < 127:
            return chr(cid + self._shift)
        return None

    @cached_property
    def _shift(self) -> int | None:
        """What to add to a CID to get its character, where there is evidence that one number does it."""
        for shift in _USUAL_SHIFTS:
            stated = {
                chr(code): width for code in range(32, 127) if (width := self._stated_width(code - shift))
            }
            if standard.has_latin_widths(stated, self.base_name):
                return shift
        if self._glyph_table and self._glyph(32) and not any(map(self._glyph, range(1, 9))):
            return 0  # CIDs start at the space, as characters do
        return _USUAL_SHIFTS[0] if standard.standard_name(self.base_name) and not self.file else None

    @cached_property
    def _collection(self) -> str:
        if self._predefined and self._predefined.collection:
            return self._predefined.collection
        ordering = as_dict(self._descendant.get("CIDSystemInfo")).get("Ordering")
        return "Adobe-" + re.sub(r"\W", "", as_bytes(ordering).decode("latin-1") or as_name(ordering))

    def _glyph(self, cid: int) -> int:
        table = self._glyph_table
        return int.from_bytes(table[2 * cid : 2 * cid + 2]) if table else cid

    @cached_property
    def _glyph_table(self) -> bytes:
        stream = resolve(self._descendant.get("CIDToGIDMap"))
        return filters.read(stream).content[: 2 << 16] if type(stream) is Stream else b""


def _read_widths(entry: Any, stride: int) -> Ranges[Any]:
    """A /W or /W2 array, which has `stride` numbers for each CID, of which the first is its advance."""
    widths: Ranges[Any] = Ranges()
    items, at = as_list(entry), 0
    while at + 1 < len(items):
        first, second = int(as_number(items[at])), resolve(items[at + 1])
        if type(second) is list:
            values = second[::stride] if stride > 1 else second
            widths.add(first, first + len(values) - 1, values)
            at += 2
        else:
            if at + 2 < len(items):
                widths.add(first, int(as_number(second)), as_number(items[at + 2]))
            at += 2 + stride
    return widths
