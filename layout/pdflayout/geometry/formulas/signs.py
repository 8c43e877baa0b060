"""The classes of characters and fonts that mathematics is set in."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from pdflayout.base.content import Font, Style
from pdflayout.text.patterns import pattern

RELATIONS = frozenset("=<>≤≥⩽⩾≦≧≠≈≃≅≡≢∼∝≪≫≲≳≺≻⪯⪰≼≽≍≜≔≐∈∉∋⊂⊃⊆⊇⊊⊑⊥⊢⊨⫫→←↔⇒⇐⇔↦⟶⟵⟷⟹⟸⟺⟼↪⇌⇄⇀")
COMPARISONS = frozenset("<>≤≥⩽⩾≦≧")  # the relations that labels and cells have too, as in "Age < 40"
BINARY = frozenset("+−-–±∓×·⋅∙÷∗*∘◦⊕⊗⊙⊖∪∩∧∨∖⊔⊓⋆/:")
SIGNS = frozenset("+−-–±∓")  # of a term, as in −x
OPERATORS = RELATIONS | BINARY
LINE_BREAKERS = OPERATORS - set("-–:/")  # a formula may wrap after these; prose also ends in - – : /
INTEGRALS = frozenset("∫∬∭∮∯")
BIG_OPERATORS = frozenset("∑∏∐⋂⋃⋀⋁⨀⨁⨂⨄⨆") | INTEGRALS
OPENING, CLOSING, BARS = frozenset("([{⟨⌊⌈⟦"), frozenset(")]}⟩⌋⌉⟧"), frozenset("|‖")
FENCES = OPENING | CLOSING | BARS
BRACES = frozenset("⏞⏟")  # horizontal braces, over or under part of a formula
ELLIPSES = frozenset({"…", "⋯", "⋮", "⋱", "...", "···"})
PUNCTUATION = frozenset(".,;")
WITH_LIMITS = frozenset({"lim", "max", "min", "sup", "inf", "argmax", "argmin", "liminf", "limsup"})
FUNCTIONS = frozenset(
    re.findall(
        r"\w+",
        "sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan exp log ln lg lim max min sup inf "
        "arg det dim ker deg gcd Pr",
    )
)
# The tall sign that each piece is part of. A plain upright piece, which several signs use, maps to "|".
PIECES = {
    piece: sign
    for sign, pieces in zip(
        "()[]{}∫√‖|", ("⎛⎜⎝", "⎞⎟⎠", "⎡⎢⎣", "⎤⎥⎦", "⎧⎨⎩", "⎫⎬⎭", "⌠⎮⌡", "√⎷", "‖", "|⎪│⏐"), strict=True
    )
    for piece in pieces
}
# TeX's big forms of these signs are often mapped to the small ones.
BIG_FORMS = dict(zip("∪∩∧∨⊕⊗⊙⊎⊔", "⋃⋂⋀⋁⨁⨂⨀⨄⨆", strict=True))
OVERLINE, UNDERLINE, NEGATION = "\u0305", "\u0332", "\u0338"
# The combining form of each accent.
ACCENTS = {
    accent: accents[-1]
    for accents in ("ˆ^\u0302", "˜~\u0303", "¯ˉ‾\u0305\u0304", "˙\u0307", "¨\u0308", "ˇ\u030c", "˘\u0306")
    for accent in accents
} | {"´": "\u0301", "`": "\u0300", "˚": "\u030a", "\u20d7": "\u20d7", "\u20d1": "\u20d7"}
# Characters that look the same, in the form that the rest of the parser knows.
USUAL_FORMS = str.maketrans("∣∥\u2329\u232a\u3008\u3009\u2126∆", "|‖⟨⟩⟨⟩ΩΔ")

_MATH_LETTERS = pattern(
    r"(?i)cmmi|mathitalic|maths_italic|(tx|px|mt2?|nx?|lb|xcharter)b?(math)?mi(?![nc])|eur[mb]|mathmi"
)
_MATH_SIGNS = pattern(
    r"(?i)math(?!ematicalpi)|cmb?sy|cmex|ms[ab]m|(tx|px|mt2?)b?(sy|ex(?!tra))|eu(f[mb]|s[mb]|ex)|rsfs|mnsymbol|stmary"
    r"|dsrom|bbm\d|bbold"
)
_NO_NAME = pattern(r"unknown|[A-Z]{1,2}\d*")
_ALPHABETS: tuple[tuple[str, Style], ...] = (
    ("msbm|blackboard|dsrom|bbm|bbold|(tx|px)syb|double-struck", "blackboard"),
    ("euf[mb]|fraktur|black-letter", "fraktur"),
    (r"cmb?sy|maths?_?symbols|(tx|px|mt2?)b?sy|eus[mb]|rsfs|\bscript\b", "script"),
    ("cmmib|bmi|bold.?italic", "bold italic"),
)


class Face(NamedTuple):
    """What a font says of its glyphs."""

    style: Style  # of its letters
    is_math: bool  # the font is used only for mathematics
    has_variables: bool  # its plain letters are variables, and never spell words
    is_nameless: bool = False  # as TeX's bitmap fonts are, whose characters can only be guessed


@lru_cache(maxsize=512)
def face_of(font: Font) -> Face:
    name = font.name.rpartition("+")[2]
    has_variables = bool(_MATH_LETTERS.search(name))
    is_math = has_variables or bool(_MATH_SIGNS.search(name))
    if is_math and (style := _alphabet(name)):
        return Face(style, True, True)
    is_nameless = bool(_NO_NAME.fullmatch(name))
    return Face(_style(font.bold, font.italic or has_variables), is_math, has_variables, is_nameless)


@lru_cache(maxsize=1024)
def styled_letter(char: str) -> tuple[str, Style] | None:
    """The plain form and the style of one of Unicode's mathematical letters, such as 𝑥 or ℝ."""
    if char == "ℓ" or not unicodedata.decomposition(char).startswith("<font>"):
        return None
    if char == "ℏ":
        return char, "italic"
    name, plain = unicodedata.name(char), chr(int(unicodedata.decomposition(char).split()[1], 16))
    return plain, _alphabet(name) or _style("BOLD" in name, "ITALIC" in name or char == "ℎ")


def is_greek(text: str) -> bool:
    return len(text) == 1 and ("Α" <= text <= "ϵ" or text == "µ")


def _alphabet(name: str) -> Style | None:
    return next((style for pattern, style in _ALPHABETS if re.search(pattern, name, re.IGNORECASE)), None)


def _style(is_bold: bool, is_italic: bool) -> Style:
    if is_bold:
        return "bold italic" if is_italic else "bold"
    return "italic" if is_italic else "upright"
