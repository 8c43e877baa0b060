"""Whether a font is bold or italic. Its descriptor says so, or its name does: many have only one of them."""

from pdflayout.base.content import Font
from pdflayout.pdf.objects import Dictionary, as_int, as_number
from pdflayout.text.patterns import pattern

_BOLD_NAME = pattern(
    r"(?i:bold|black|heavy|demi|medi(?!um)|cm(ss)?bx|cmb\d|sf[bs]x|[-.]b(d|i|dit|dcn)?(\+\w+)?$)"
    r"|TBI?$|Bd(It|Cn)?$|-Sb|Smbd|-W[6-9]"
)
_ITALIC_NAME = pattern(r"(?i:ital|oblique|kursiv|cmti|sfti|[-.]b?i(\+\w+)?$)|It(Cn)?$|TB?I$")
_WORD = pattern(r"[a-z]{3}")
_ITALIC_FLAG, _FORCE_BOLD_FLAG = 1 << 6, 1 << 18
_BOLD_WEIGHT = 600  # semibold, on the scale on which regular is 400
_MIN_SLANT = 4  # degrees; some upright fonts give a rounding error


def described(name: str, descriptor: Dictionary) -> Font:
    """A font of this name with its style. The width of the stems is left out: producers guess it."""
    flags = as_int(descriptor.get("Flags"))
    is_heavy = as_number(descriptor.get("FontWeight")) >= _BOLD_WEIGHT or flags & _FORCE_BOLD_FLAG
    is_slanted = abs(as_number(descriptor.get("ItalicAngle"))) >= _MIN_SLANT or flags & _ITALIC_FLAG
    base_name = name.partition("+")[2] if name[6:7] == "+" else name  # without the tag of a subset
    is_bold = bool(is_heavy or _BOLD_NAME.search(base_name))
    return Font(name, bold=is_bold, italic=bool(is_slanted or _ITALIC_NAME.search(base_name)))


def is_anonymous(name: str) -> bool:
    """Whether a name has no word that could tell the style, as the "CIDFont+F2" of Print to PDF has none."""
    return not _WORD.search(name.rpartition("+")[2])
