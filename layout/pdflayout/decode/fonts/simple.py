"""Fonts with one byte for each code: Type 1, TrueType and Type 3."""

import re
import unicodedata
from functools import cached_property
from typing import TYPE_CHECKING

from pdflayout.base.content import Font
from pdflayout.base.measures import EM_SAMPLE
from pdflayout.decode.fonts import encodings, names, standard
from pdflayout.decode.fonts.base import PdfFont
from pdflayout.decode.fonts.names import name_to_text
from pdflayout.decode.fonts.style import described
from pdflayout.pdf import filters
from pdflayout.pdf.objects import (
    Dictionary,
    Matrix,
    as_bytes,
    as_dict,
    as_int,
    as_list,
    as_matrix,
    as_name,
    as_number,
    multiply,
    resolve,
)
from pdflayout.text.lookalikes import are_alike
from pdflayout.text.patterns import pattern

if TYPE_CHECKING:
    from pdflayout.decode.fonts.programs import GlyphNames

_SYMBOLIC = 4  # a flag of the font descriptor
_BLANK_CODES = (9, 10, 13, 32)
# Names that spell out a character code: G41 and C65 from printer drivers, a65 from TeX's bitmap fonts.
_HEX_NAME = pattern(r"(?:G|[cC]0x|#)([0-9A-Fa-f]{2})")
_BARE_HEX_NAME = pattern(r"[aCc]([0-9A-Fa-f]{2})")
_DECIMAL_NAME = pattern(r"(?:[aCc]|MT|char)(\d{1,3})")
_COMMON_LETTERS = b"aeinost"  # a text font has most of these, and a font of symbols does not
_OLD_FI = 12  # the code of ﬁ in TeX's old encoding
_CORK_CODES = (17, 28, 29, 30)  # of ”, ﬁ, ﬂ and ﬃ in the Cork encoding. The old one has rare letters there.
_FIRST_SERIAL = int("A0", 36)
# In ems: the mean width of a text font's glyphs, and the range in which a font's own em is believed.
_USUAL_WIDTH = 0.52
_BELIEVABLE_WIDTHS = (0.3, 1.05)
_POSSIBLE_WIDTHS = (0.15, 1.6)  # for a font with few glyphs, which may be a full stop or an emoji
_WIDER_THAN_TIMES = 1.08  # as most text fonts are, Computer Modern among them


class SimpleFont(PdfFont):
    """A code's text comes from /Differences, the named encoding or the font program, in that order."""

    width_unit = 0.001

    def __init__(self, entries: Dictionary) -> None:
        super().__init__(entries, entries)
        encoding = resolve(entries.get("Encoding"))
        self._base = encodings.NAMED.get(as_name(encoding) or as_name(as_dict(encoding).get("BaseEncoding")))
        self._flags = as_int(self.descriptor.get("Flags"))
        self._standard = standard.standard_name(self.base_name)
        self._widths = as_list(entries.get("Widths"))
        self._first = as_int(entries.get("FirstChar"))
        self._is_truetype = as_name(entries.get("Subtype")) == "TrueType"
        self._pictorial = encodings.NAMED.get(f"{self._standard}Encoding")  # Symbol's or ZapfDingbats'

    def width(self, code: int) -> float:
        if 0 <= code - self._first < len(self._widths) and self._has_widths:
            return as_number(self._widths[code - self._first]) * self.width_unit
        missing = as_number(self.descriptor.get("MissingWidth")) * self.width_unit
        if self._has_widths and (missing or self.file or not self._standard):
            return missing
        text = self.encoded_text(code) or self.mapped_text(code) or self.guessed_text(code)
        if missing and not self._standard:
            return missing
        return standard.width(standard.nearest_name(self.base_name, self._flags), text) if text else 0.0

    def mapped_text(self, code: int) -> str | None:
        text = super().mapped_text(code)
        if not text or len(text) > 1:
            return text
        if name := self._differences.get(code):
            named = self._text_of_name(name)
            if named and _garbles_sign(text, named):
                return named
        else:
            named = self._base.get(code) if self._base and not self._is_truetype else None
        return named if named and named != text and _is_as_typed(text, named) else text

    def encoded_text(self, code: int) -> str | None:
        if code in self._differences:
            return self._text_of_name(self._differences[code])
        # macOS embeds a symbol font under the MacRoman codes of the characters that were typed.
        is_recoded = self._base is encodings.MAC_ROMAN and self.file is not None
        if self._wingdings and not is_recoded:
            return names.wingding_to_text(code, self.sign_font_name)
        is_truetype, pictorial = self._is_truetype, self._pictorial
        if pictorial and not is_recoded and (is_truetype or not self.file):
            return pictorial.get(code)
        if self._base and code in self._base:
            return self._base[code]
        if self.file:
            return self._built_in_text(code) or (pictorial.get(code) if pictorial else None)
        if self._base or (is_truetype and self._flags & _SYMBOLIC):
            return None
        return encodings.STANDARD.get(code)

    def guessed_text(self, code: int) -> str | None:
        name = self._differences.get(code, "")
        if name == ".notdef":
            return " " if code in _BLANK_CODES else None
        if match := _HEX_NAME.fullmatch(name) or (self._has_hex_names and _BARE_HEX_NAME.fullmatch(name)):
            code = int(match[1], 16)
        elif match := _DECIMAL_NAME.fullmatch(name):
            code = int(match[1])
        elif code in _BLANK_CODES and not name:
            return " "
        return encodings.WIN_ANSI.get(code)

    def few_codes(self, limit: int) -> list[int] | None:
        return self._listed_codes if 0 < len(self._listed_codes) <= limit else None

    def glyph_name(self, code: int, names: "GlyphNames") -> str | None:
        program, name = self.program, self._differences.get(code)
        if name and name in names.distinct:
            return None if name == ".notdef" else name
        is_encoded = name or (self._base and code in self._base) or program.is_standard
        text = self.encoded_text(code) if is_encoded else None
        if program.has_names and not text:
            return None if name else program.names.get(code)
        if program.has_names:
            return names.by_text.get(text)
        by_text = program.glyphs_by_text.get(text)
        by_code = program.glyphs.get(code)
        # Viewers choose between the two in ways of their own, so only what they agree on is safe.
        glyph = by_text or by_code if by_text == by_code or None in (by_text, by_code) else None
        is_recoded = by_text is None and (name or code > 127) and not self._flags & _SYMBOLIC
        return names[glyph] if glyph and not is_recoded else None

    @cached_property
    def _listed_codes(self) -> list[int]:
        """The codes that have a width. If a subset gives all codes one, /CharSet names those that it has."""
        codes = [code for code, width in enumerate(self._widths[:256], self._first) if width]
        listed = as_bytes(self.descriptor.get("CharSet")).decode("latin-1").replace("/", " ").split()
        if not 0 < len(listed) < len(codes) / 2:
            return codes
        texts = set(map(name_to_text, listed))
        base = self._base or encodings.STANDARD
        named = self._differences
        return [c for c in codes if (named[c] in listed if c in named else base.get(c, "") in texts)]

    def _text_of_name(self, name: str) -> str | None:
        if self._standard == "ZapfDingbats" and re.fullmatch(r"a\d+", name):
            return names.dingbat_to_text(name)
        if self._standard == "Symbol" and name in ("Delta", "Omega", "mu"):
            return {"Delta": "Δ", "Omega": "Ω", "mu": "μ"}[name]
        if text := names.name_to_text(name):
            return text
        numbered = re.fullmatch(r"(?:g|glyph|index|gid)(\d{1,5})", name)
        return self.program.texts.get(int(numbered[1])) if numbered and self.file else None

    def _built_in_text(self, code: int) -> str | None:
        program = self.program
        if code in program.names:
            return self._text_of_name(program.names[code])
        if program.is_standard:
            return encodings.STANDARD.get(code)
        return program.texts.get(program.glyphs.get(code, -1))

    @cached_property
    def _has_hex_names(self) -> bool:
        """Whether a name such as C4f shows that C41 is in hexadecimal too."""
        numbers = (match[1] for match in map(_BARE_HEX_NAME.fullmatch, self._differences.values()) if match)
        return any(number[0].isdigit() and not number.isdigit() for number in numbers)

    @cached_property
    def _has_widths(self) -> bool:
        return any(map(as_number, self._widths))

    @cached_property
    def _differences(self) -> dict[int, str]:
        glyph_names, code = {}, 0
        for item in as_list(as_dict(self.entries.get("Encoding")).get("Differences")):
            if type(item) is str or type(item := resolve(item)) is str:
                glyph_names[code] = item
                code += 1
            else:
                code = as_int(item, code)
        return glyph_names


class Type3Font(SimpleFont):
    """A font drawn with PDF's own operators, in units of its own."""

    has_drawings = True

    def __init__(self, entries: Dictionary) -> None:
        super().__init__(entries)
        a, b, c, d, _, _ = self._matrix = as_matrix(entries.get("FontMatrix"), (0.001, 0, 0, 0.001, 0, 0))
        self.width_unit = a or abs(b) or 0.001
        widths = sorted(abs(width * self.width_unit) for width in map(as_number, self._widths[:256]) if width)
        usual = widths[len(widths) // 2] if widths else _USUAL_WIDTH
        narrowest, widest = _BELIEVABLE_WIDTHS if len(widths) >= EM_SAMPLE else _POSSIBLE_WIDTHS
        if not narrowest <= usual <= widest:
            # Nothing says how large an em is, so it is judged from the widths.
            self.em = self._em_from_letters() or usual / _USUAL_WIDTH
            self.em *= abs((d or c or self.width_unit) / self.width_unit)

    @property
    def drawn_codes(self) -> list[int]:
        return sorted(self._differences)

    def matrix_to_ems(self, is_mirrored: bool) -> Matrix:
        return multiply(self._matrix, (1 / self.em, 0, 0, (-1 if is_mirrored else 1) / self.em, 0, 0))

    def glyph_content(self, code: int) -> bytes:
        return filters.read(resolve(as_dict(self.entries.get("CharProcs"))[self._differences[code]])).content

    def _em_from_letters(self) -> float | None:
        """The em at which the font's letters are as wide as those of Times."""
        times = standard.widths("Times-Roman")
        stated = usual = 0.0
        for code in self._differences:
            text = self.encoded_text(code) or chr(code) if 0 <= code < 256 else ""
            if text.isalnum() and text in times and (width := abs(self.width(code))):
                stated, usual = stated + width, usual + times[text]
        return 1000 * stated / usual / _WIDER_THAN_TIMES if stated else None

    def mapped_text(self, code: int) -> str | None:
        """TeX's bitmap fonts name code 97 `a97`, which Ghostscript takes for a dingbat and maps to ❛."""
        text, name = super().mapped_text(code), f"a{code}"
        is_numbered = text and not text.isascii() and self._differences.get(code) == name
        return None if is_numbered and text == names.dingbat_to_text(name) else text

    def _text_of_name(self, name: str) -> str | None:
        return None if self._has_serial_names else super()._text_of_name(name)

    def guessed_text(self, code: int) -> str | None:
        name = self._differences.get(code, "")
        is_numbered = self._has_serial_names or name in (f"a{code}", str(code))
        if is_numbered and code in self._tex_encoding:
            return self._tex_encoding[code]
        return encodings.WIN_ANSI.get(code) if self._has_serial_names else super().guessed_text(code)

    @cached_property
    def _tex_encoding(self) -> encodings.Encoding:
        """Which of TeX's encodings the font's codes suggest. None, if it has a space or few letters."""
        codes = self._differences.keys()
        if 32 in codes or len(codes & set(_COMMON_LETTERS)) <= len(_COMMON_LETTERS) / 2:
            return {}
        is_cork = _OLD_FI not in codes and not codes.isdisjoint(_CORK_CODES)
        return encodings.TEX_CORK if is_cork else encodings.TEX_OLD

    @cached_property
    def _has_serial_names(self) -> bool:
        """Whether glyphs are named after their codes in base 36, so that `AE` is no ligature."""
        serial = (
            re.fullmatch(r"[A-H][0-9A-Z]", name) and int(name, 36) == _FIRST_SERIAL + code
            for code, name in self._differences.items()
        )
        return bool(self._differences) and all(serial)

    @cached_property
    def description(self) -> Font:
        return described(self.name or "Type3", self.descriptor)


def _is_as_typed(mapped: str, named: str) -> bool:
    """InDesign's maps may give a capital as it was typed, or one letter of a ligature."""
    letters = unicodedata.normalize("NFKC", named)
    is_ligature = len(letters) > 1 and letters.isascii() and letters.isalpha()
    return mapped.islower() and (named == mapped.upper() or (is_ligature and mapped in letters))


def _garbles_sign(mapped: str, named: str) -> bool:
    """Some versions of Ghostscript map Greek letters and mathematical signs into Latin-1: θ to ¹, ≤ to f."""
    if mapped + named in ("ǫϵ", "\u033aϱ", "\u031fϖ"):  # others have these for TeX's variants
        return True
    if len(named) > 1 or not mapped <= "ÿ" < named:
        return False
    if "Α" <= named <= "ϵ":
        return mapped != "µ" or named == "γ"  # µ is Greek itself, but is also what they make of γ
    return unicodedata.category(named) == "Sm" and not are_alike(named, mapped)
