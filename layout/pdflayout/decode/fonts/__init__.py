"""Fonts: from a character code to its text and width."""

from functools import cache

from pdflayout.decode.fonts.base import PdfFont, Symbol
from pdflayout.decode.fonts.simple import SimpleFont, Type3Font
from pdflayout.pdf.objects import Dictionary, as_name

__all__ = ["PdfFont", "Symbol", "Type3Font", "load_font", "substitute_font"]


def load_font(entries: Dictionary) -> PdfFont:
    if not entries:
        return substitute_font()
    kind = as_name(entries.get("Subtype"))
    if kind == "Type0" or "DescendantFonts" in entries:
        from pdflayout.decode.fonts.composite import CompositeFont

        return CompositeFont(entries)
    return Type3Font(entries) if kind == "Type3" else SimpleFont(entries)


@cache
def substitute_font(is_damage: bool = True) -> PdfFont:
    """Stands in for a font that is missing. Its text is a guess, so it counts as damaged."""
    font = SimpleFont({"BaseFont": "Helvetica", "Encoding": "WinAnsiEncoding"})
    font.damaged = is_damage
    return font
