"""Say which fonts of a page are worth reading by shape. Reading all would take twice as long as decoding."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import attrgetter

from pdflayout.base.measures import MIN_ALPHABET
from pdflayout.decode.fonts import PdfFont, Symbol
from pdflayout.pdf.objects import as_int
from pdflayout.text.patterns import pattern
from pdflayout.text.widths import USUAL_WIDTHS

FEW_GLYPHS = 12  # the most that a publisher's font of signs, such as μ and ±, has in one article
MAX_GLYPHS = 300  # of one font on a page; a font with more is of another script
# What one page may spend on reading by shape, which is a few seconds.
PAGE_GLYPHS = 4000
PAGE_PROGRAM_BYTES = 8 << 20
UNREAD = "too many doubtful fonts to check them all by their shapes, so some characters may be wrong"
_SHORT_PROGRAM = 1500  # bytes; a font program so short holds no more than FEW_GLYPHS outlines
_MAX_MISFIT = 0.2  # by which the logarithms of honest widths miss the usual ones, on average
_WELL_KNOWN = pattern(
    r"(?i)^(cm|lm|sf|ms[ab]m|eu[fs]|rsfs|r?[tp]x|ntx)[a-z]*\d|times|arial|helvetica|courier|calibri|cambria|nimbus"
    r"|liberation|dejavu|noto|verdana|tahoma|georgia|segoe|roboto|minion|myriad|stix|libertin|palatino|dings|dingbat"
)


@lru_cache(maxsize=256)
def _is_well_known(name: str) -> bool:
    family = name[7:] if name[6:7] == "+" else name
    return _WELL_KNOWN.search(family) is not None and "greek" not in family.lower()


def is_suspect(font: PdfFont, used: Mapping[int, Symbol]) -> bool:
    """Whether glyphs have no meaning, the widths do not fit the letters, or it may be a font of signs."""
    if not font.has_drawings:
        return False
    if any(map(attrgetter("is_guess"), used.values())) or _misfits(used):
        return True
    if len(used) > FEW_GLYPHS or _is_well_known(font.base_name):
        return False
    claims_latin = any("!" <= symbol.text <= "ÿ" for symbol in used.values())
    is_short = font.file is not None and as_int(font.file.stream.entries.get("Length")) < _SHORT_PROGRAM
    return claims_latin and (is_short or font.few_codes(FEW_GLYPHS) is not None)


def affordable(fonts: Iterable[tuple[PdfFont, int]]) -> int:
    """How many of some fonts, each with the number of its codes in use, fit a page's budget.

    What earlier pages have read counts too, so that a page's text does not depend on which came before it.
    """
    files, glyphs, size, count = set(), 0, 0, 0
    for font, used in fonts:
        if glyphs > PAGE_GLYPHS or size > PAGE_PROGRAM_BYTES:
            break
        glyphs, count = glyphs + min(max(used, FEW_GLYPHS), MAX_GLYPHS), count + 1
        if font.file and font.file not in files:
            files.add(font.file)
            size += font.file.size
    return count


def _misfits(used: Mapping[int, Symbol]) -> bool:
    letters = [symbol for symbol in used.values() if symbol.text in USUAL_WIDTHS]
    widths = [letter.width for letter in letters]
    if len(widths) < MIN_ALPHABET or not 0 < min(widths) < max(widths):
        return False
    ratios = [math.log(letter.width / USUAL_WIDTHS[letter.text]) for letter in letters]
    mean = sum(ratios) / len(ratios)
    return sum([abs(ratio - mean) for ratio in ratios]) > _MAX_MISFIT * len(ratios)
