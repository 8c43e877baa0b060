"""The metrics of the 14 standard fonts, under all the names by which files ask for them."""

import re
import unicodedata
from functools import cache, lru_cache

import numpy as np

from pdflayout.base.measures import MIN_ALPHABET, WIDTH_ROUNDING
from pdflayout.decode.fonts.names import dingbat_to_text
from pdflayout.decode.fonts.published import published
from pdflayout.pdf.objects import as_number

_FAMILIES = {
    "Courier": r"courier|nimbusmon|liberationmono",
    "Helvetica": r"helv|arial|nimbussan|liberationsans",
    "Times": r"times|nimbusrom|liberationserif",
    "Symbol": r"symbol(?:mt|ps)?(?:bold|italic|regular)*\Z|standardsym",
    "ZapfDingbats": r"(?:itc)?(?:zapf)?dingbats|zadb",
}
_FIXED_PITCH, _SERIF = 1, 2  # flags of a font descriptor
# Widths that match exactly are convincing in small numbers. Those of another typeface take more.
_MIN_CORRELATED = 16
_MIN_CORRELATION = 0.88
# pdfminer lists Symbol's widths under the Adobe Glyph List's characters.
_LISTED_AS = {"Δ": "∆", "Ω": "\u2126", "μ": "µ", "⟨": "\u2329", "⟩": "\u232a", "€": "0", "\xad": "-"}


@lru_cache(maxsize=256)
def standard_name(name: str) -> str | None:
    """The standard font that a name such as `ABCDEF+Arial-BoldMT` stands for."""
    plain = re.sub(r"[^a-z]", "", name.rpartition("+")[2].lower())
    family = next((family for family, pattern in _FAMILIES.items() if re.match(pattern, plain)), None)
    return family if family in (None, "Symbol", "ZapfDingbats") else _styled(str(family), plain)


@lru_cache(maxsize=256)
def nearest_name(name: str, flags: int) -> str:
    """The standard font that a viewer would show in place of one that it lacks."""
    family = "Courier" if flags & _FIXED_PITCH else "Times" if flags & _SERIF else "Helvetica"
    return standard_name(name) or _styled(family, name.lower())


def _styled(family: str, name: str) -> str:
    slant = ("Italic" if family == "Times" else "Oblique") if re.search("ital|obli", name) else ""
    style = ("Bold" if "bold" in name else "") + slant or ("Roman" if family == "Times" else "")
    return f"{family}-{style}" if style else family


@cache
def widths(standard: str) -> dict[str, float]:
    """A standard font's widths by character, in thousandths of an em."""
    listed = published("fontmetrics", "FONT_METRICS")[standard][1]
    if standard == "ZapfDingbats":  # listed by the number in each glyph's name
        named = {dingbat_to_text(f"a{ord(key)}") or "": width for key, width in listed.items()}
        return {**named, " ": 278}
    return dict(listed)


@lru_cache(maxsize=2048)
def width(standard: str, text: str) -> float:
    """The width of a glyph in ems. One that the font lacks is as wide as its letter, or as a figure."""
    known = widths(standard)
    if text not in known:
        if unicodedata.combining(text[0]):
            return 0.0
        text = _LISTED_AS.get(text) or unicodedata.normalize("NFKD", text)
    usual = known.get("0", 788)
    return sum(known.get(char, 0 if unicodedata.combining(char) else usual) for char in text) / 1000


def has_latin_widths(stated: dict[str, float], name: str) -> bool:
    """Whether the widths of some supposed characters, in ems, bear the supposition out."""
    widths_stated = list(stated.values())
    if len(set(widths_stated)) < MIN_ALPHABET:
        return False
    for standard in filter(None, (standard_name(name), "Helvetica", "Times-Roman")):
        usual = [width(standard, char) for char in stated]
        if all(abs(a - b) <= WIDTH_ROUNDING for a, b in zip(widths_stated, usual, strict=True)):
            return True
        can_correlate = len(widths_stated) >= _MIN_CORRELATED and len(set(usual)) > 1
        if can_correlate and np.corrcoef(widths_stated, usual)[0, 1] >= _MIN_CORRELATION:
            return True
    return False


def extent(name: str) -> tuple[float, float]:
    """A standard font's ascent and descent in ems, or zeros."""
    standard = standard_name(name)
    descriptor = published("fontmetrics", "FONT_METRICS")[standard][0] if standard else {}
    return as_number(descriptor.get("Ascent")) / 1000, -as_number(descriptor.get("Descent")) / 1000
