"""What every kind of font has: a name, a ToUnicode map, and a symbol for each code, found on first use."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from pdflayout.base.content import Box, Font
from pdflayout.decode.fonts import standard
from pdflayout.decode.fonts.files import FontFile, font_file
from pdflayout.decode.fonts.names import (
    from_private_use,
    from_radical,
    from_tex_code,
    is_private_use,
    one_of_synonyms,
    wingdings_of,
)
from pdflayout.decode.fonts.style import described, is_anonymous
from pdflayout.pdf import filters
from pdflayout.pdf.objects import Dictionary, Stream, as_dict, as_name, as_number, is_lost, resolve
from pdflayout.pdf.text_strings import as_text
from pdflayout.text.cleaning import UNKNOWN, clean

if TYPE_CHECKING:
    from pdflayout.decode.fonts.cmap import CMap
    from pdflayout.decode.fonts.programs import GlyphNames, Program

# In ems. Descriptors outside these ranges describe a bounding box or use other units.
_SANE_ASCENT = (0.5, 1.25)
_SANE_DESCENT = (0.05, 0.6)

_MAX_PARENTS = 4  # of a CMap; without a bound, one that builds on itself would never end


class Symbol(NamedTuple):
    """What a character code means."""

    text: str
    width: float  # in the direction of writing, for a font size of 1
    takes_word_spacing: bool
    is_guess: bool = False  # the font does not say, or names a character for private use


class PdfFont(dict[int, Symbol]):
    """The symbols of a font by character code."""

    code_length = 1  # in bytes: 1, 2, or 0 where only `code_lengths` can tell
    vertical = False
    shape_reader: Any = None  # what has been seen of its shapes
    em = 1.0  # the height of an em for a font size of 1
    # Fonts are compared by identity, and not by the symbols that they have found so far.
    __eq__, __hash__ = object.__eq__, object.__hash__  # type: ignore[assignment]

    def __init__(self, entries: Dictionary, glyph_source: Dictionary) -> None:
        """`glyph_source` has the descriptor: it is the font itself, or a composite font's descendant."""
        self.entries = entries
        self.ink_boxes: dict[int, Box | None] = {}  # of the codes that have been measured
        self.descriptor = as_dict(glyph_source.get("FontDescriptor"))
        self.name = _name(self.descriptor.get("FontName")) or _name(entries.get("BaseFont"))
        self.base_name = _name(entries.get("BaseFont")) or self.name
        self._has_tex_codes = "CM_Maths" in self.base_name or "AdvP4C4E" in self.base_name
        # Some producers keep the real name only in the descriptor.
        self.sign_font_name = self.name if wingdings_of(self.name) else self.base_name
        self._wingdings = wingdings_of(self.sign_font_name)
        needed = entries.get("Encoding"), entries.get("Widths"), glyph_source.get("W")
        self.damaged = any(map(is_lost, needed))
        self._to_unicode = self.read_cmap(entries.get("ToUnicode"))

    def __missing__(self, code: int) -> Symbol:
        is_space = code == 32 and (self.code_length or next(self.code_lengths(b" "))) == 1
        text, is_guess = self._text(code)
        text = from_radical(text) if "\u2e80" <= text < "\u2fe0" else text
        text = from_tex_code(text, self.base_name) if self._has_tex_codes else text
        self[code] = symbol = Symbol(text, self.width(code), is_space, is_guess and text != " ")
        return symbol

    def width(self, code: int) -> float:
        raise NotImplementedError

    def encoded_text(self, code: int) -> str | None:
        """What the encoding, the character collection or the font program says that a code means."""
        raise NotImplementedError

    def guessed_text(self, code: int) -> str | None:
        """The likeliest meaning of a code about which the font says nothing."""
        raise NotImplementedError

    def code_lengths(self, string: bytes) -> Iterator[int]:
        """The length of each code in a string."""
        raise NotImplementedError

    def few_codes(self, limit: int) -> list[int] | None:
        """All the font's codes, if it has no more than `limit`."""
        return None

    def glyph_name(self, code: int, names: "GlyphNames") -> str | None:
        """Which of the program's glyphs a code draws, given their names by number. Never the missing one."""
        return None

    @cached_property
    def has_drawings(self) -> bool:
        return self.file is not None

    def mapped_text(self, code: int) -> str | None:
        text = self._to_unicode.text(code) if self._to_unicode else None
        return one_of_synonyms(text) if text and len(text) > 1 else text

    def read_cmap(self, entry: object, depth: int = _MAX_PARENTS) -> "CMap | None":
        stream = resolve(entry)
        if type(stream) is not Stream:
            self.damaged |= is_lost(entry) or "Length" in as_dict(stream)
            return None
        from pdflayout.decode.fonts.cmap import parse_cmap

        data, damaged = filters.read(stream, for_parsing=True)
        self.damaged |= damaged
        cmap = parse_cmap(data)
        if depth and type(resolve(stream.entries.get("UseCMap"))) is Stream:
            cmap.build_on(self.read_cmap(stream.entries["UseCMap"], depth - 1))
        return cmap

    def _text(self, code: int) -> tuple[str, bool]:
        """The text, and whether it is only a guess."""
        private = None
        for source in (self.mapped_text, self.encoded_text):
            text = source(code)
            if not text or UNKNOWN in text:
                continue
            if text.isalnum() and not self._wingdings:  # as nearly all are, which need no cleaning
                return text, False
            if is_private_use(text):
                private = private or text
            elif (cleaned := clean(text)) or _is_zero_width(text):
                cleaned = cleaned.strip() or cleaned[:1]  # a blank beside ink would split the glyph's word
                # For Wingdings, a map may give only the key that was typed, such as § for ▪.
                return cleaned.translate(self._wingdings), False
        if private:
            text = clean(from_private_use(private, self.sign_font_name))
            return text, is_private_use(text)
        return clean(self.guessed_text(code) or "") or UNKNOWN, True

    @cached_property
    def file(self) -> FontFile | None:
        streams = (resolve(self.descriptor.get(key)) for key in ("FontFile", "FontFile2", "FontFile3"))
        return next((font_file(stream) for stream in streams if type(stream) is Stream), None)

    @property
    def program(self) -> "Program":
        """What the embedded font file says about its glyphs. Only for a font that has one."""
        assert self.file
        return self.file.program

    @cached_property
    def description(self) -> Font:
        ascent = as_number(self.descriptor.get("Ascent")) / 1000
        descent = abs(as_number(self.descriptor.get("Descent"))) / 1000
        if not self.descriptor:
            ascent, descent = standard.extent(self.base_name)
        usual = described(self.name or _name(self.entries.get("Name")) or "unknown", self.descriptor)
        return usual._replace(
            ascent=ascent if _SANE_ASCENT[0] <= ascent <= _SANE_ASCENT[1] else usual.ascent,
            descent=descent if _SANE_DESCENT[0] <= descent <= _SANE_DESCENT[1] else usual.descent,
        )

    @cached_property
    def styled_description(self) -> Font:
        """With the style that the program tells, where the name cannot. Raw text is spared reading it."""
        font = self.description
        if not (is_anonymous(font.name) and "FontFile2" in self.descriptor and self.file):
            return font
        program = self.file.program
        return font._replace(bold=font.bold or program.is_bold, italic=font.italic or program.is_italic)


def _is_zero_width(text: str) -> bool:
    """Whether text that cleans to nothing was meant to be invisible, rather than being a bad mapping."""
    return all("\u200b" <= char <= "\u2069" or char in "\u061c\ufeff" for char in text)


def _name(value: object) -> str:
    name = as_name(value)
    try:
        return clean(name.encode("latin-1").decode() or as_text(value))
    except UnicodeDecodeError:
        return clean(name)
