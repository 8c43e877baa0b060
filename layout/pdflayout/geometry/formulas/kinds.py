"""Tell the mathematics on a line from its prose, one item at a time.

    where   f          (       x_i        )       =          sin     θ          ,
    prose   variable   other   variable   other   operator   name    variable   punctuation

An item first gets a kind from its text and its font. Then the neighbours of a word may change it.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from pdflayout.base.measures import NARROWEST_SPACE
from pdflayout.geometry.formula_tree import Accented, Fenced, Scripted, Sign, core_of, text_of_sign
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import Atom, Kind, gap_between

WORD_GAP = 0.235  # ems; a word space is more, and a thin space or the room for a letter's slant is less
SHORT_ITALIC = 3  # up to this many italic letters may be a product of variables; more are a word
ARGUMENT_WORDS = 6  # the most words in a formula's brackets; more are a remark in the sentence

_ACCENTS_OF_PROSE = "\u0300\u0301\u0308\u030c\u0306"  # as in à, é, ü, č and ğ
_RING = "\u030a"  # of Å, which is a unit
_OTHER_SIGNS = frozenset("!%′″'°_¼½¾⅓⅔⅛⅜⅝⅞\ufffd") | signs.ELLIPSES | signs.FENCES
_ARITHMETIC = signs.BINARY - {"-", "–", ":"}  # those three join words as well


def set_kinds(items: Sequence[Atom], has_math_letters: bool) -> None:
    for item in items:
        item.kind = _kind_alone(item, has_math_letters)
    for item, before, after in zip(items, [None, *items], [*items[1:], None], strict=False):
        if item.kind == "prose" and item.symbol.isalpha() and item.symbol.isascii():
            item.kind = _kind_of_word(item, before, after, has_math_letters)
        if item.kind == "variable" and _is_part_of_word(item, before, after, items):
            item.kind = "prose"
    for argument in _arguments(items):
        words = [item for item in argument if item.kind == "prose"]
        if len(words) <= ARGUMENT_WORDS and all(word.symbol.isalpha() for word in words):
            for word in words:
                word.kind = "name"


def _arguments(items: Sequence[Atom]) -> Iterator[Sequence[Atom]]:
    """The items inside each pair of brackets that is plainly a formula's, as in P(no rain) or ⟨x, state⟩."""
    opened = []
    for at, item in enumerate(items):
        if item.text in signs.OPENING:
            opened.append(at)
        elif opened and item.symbol in signs.CLOSING:
            first = items[start := opened.pop()]
            is_call = start and items[start - 1].kind == "variable"
            is_call = is_call and gap_between(items[start - 1], first) < WORD_GAP
            if is_call or (first.is_math and first.text in "⟨{"):
                yield items[start + 1 : at]


def _kind_alone(item: Atom, has_math_letters: bool) -> Kind:
    core = item.node if item.text else core_of(item.node)
    if isinstance(core, Sign):
        kind = _kind_of_sign(core, item.is_math, has_math_letters)
        return "prose" if kind == "punctuation" and not item.text else kind  # a stop with a note mark
    if isinstance(core, Accented):
        is_upright = any(isinstance(n, Sign) and n.style == "upright" and n.text.isascii() for n in core.body)
        is_letter = not item.is_math and (is_upright or core.mark in _ACCENTS_OF_PROSE)
        return "prose" if is_letter or core.mark == _RING else "variable"
    return "structure"


@lru_cache(maxsize=4096)
def _kind_of_sign(sign: Sign, is_math: bool, has_math_letters: bool) -> Kind:
    text = sign.text
    if text in signs.BIG_OPERATORS:
        return "structure"
    if text in signs.FUNCTIONS or text in signs.WITH_LIMITS or text == "mod":
        return "name"
    if text.isalpha() and text not in signs.ACCENTS:
        is_styled = sign.style == "italic" or (sign.style != "upright" and has_math_letters)
        is_variable = is_math or signs.is_greek(text) or (is_styled and text.isascii())
        return "variable" if is_variable and len(text) == 1 else "prose"
    if text in signs.OPERATORS:
        return "operator"
    if text in signs.PUNCTUATION:
        return "punctuation"
    return "other" if text in _OTHER_SIGNS or unicodedata.category(text[0]) in ("Nd", "Sm") else "prose"


def _touching(item: Atom, before: Atom | None, after: Atom | None) -> tuple[Atom | None, Atom | None]:
    """The two neighbours, or None for one that a space parts from the item."""
    return (
        before if before and gap_between(before, item) < NARROWEST_SPACE else None,
        after if after and gap_between(item, after) < NARROWEST_SPACE else None,
    )


def _kind_of_word(word: Atom, before: Atom | None, after: Atom | None, has_math_letters: bool) -> Kind:
    """The rank of rank(A) and the d of dx are names. The italics of 2ab, RH = 1 or Ex_f are variables."""
    core = core_of(word.node)
    assert isinstance(core, Sign)
    if after and (after.text in ("(", "[") if after.text else isinstance(core_of(after.node), Fenced)):
        follows_operator = before is not None and before.kind == "operator"
        if gap_between(word, after) < (WORD_GAP if follows_operator else NARROWEST_SPACE):
            return "name"
    has_index = isinstance(word.node, Scripted) and bool(word.node.lower)
    if core.style == "upright":
        if has_math_letters and has_index and len(core.text) == 1 and core.text.islower():
            return "variable"  # as v₀ is, whereas H₂ is chemistry
        is_prefix = core.text in ("d", "e") and after and after.is_math and _touching(word, None, after)[1]
        return "name" if is_prefix or (has_index and word.is_math and not _has_count(word)) else "prose"
    touching = list(filter(None, _touching(word, before, after)))
    touches_math = any(other.kind in ("variable", "structure") for other in touching)
    is_operand = (
        touches_math
        or any(other.text in _ARITHMETIC for other in touching)
        or any(other and other.text in signs.RELATIONS for other in (before, after))
    )
    if len(core.text) > SHORT_ITALIC:
        is_variable = has_index and (is_operand or word.is_math or core.style == "italic")
    else:
        is_variable = (has_index or is_operand) and ("italic" in core.style or touches_math)
    return "variable" if is_variable else "prose"


def _is_part_of_word(letter: Atom, before: Atom | None, after: Atom | None, line: Sequence[Atom]) -> bool:
    """Whether a letter that looks like a variable belongs to a word or a unit.

    Examples are μm², δ¹³C, TNF-α, an italic word with an accent, and the H₂O or W/m² of an italic title.
    """
    text, node = letter.symbol, letter.node
    if letter.is_math and not signs.is_greek(text):
        return False
    left, right = _touching(letter, before, after)
    if signs.is_greek(text):
        word = _as_word(right)
        is_prefix = word and word.style == "upright" and word.text.isascii()
        return bool((word and is_prefix and word.text not in signs.FUNCTIONS) or (left and left.text == "-"))
    words = [word for word in map(_as_word, (left, right)) if word]
    if not isinstance(node, Scripted):
        return bool(words) and not text
    is_after_amount = before and (before.text == "/" or (before.text.isdigit() and not left))
    is_unit = text == "m" and not node.lower and is_after_amount
    is_compound = len(text) > 1 or any(word.text.isupper() for word in words)
    is_chemical = text.isupper() and is_compound and (not node.lower or _has_count(letter))
    return bool(is_unit or is_chemical) and any(
        other.font == letter.font and len(other.text) > SHORT_ITALIC for other in line
    )


def _has_count(item: Atom) -> bool:
    """Whether its subscript is a number, as in CO₂."""
    return isinstance(item.node, Scripted) and "".join(map(text_of_sign, item.node.lower)).isdigit()


def _as_word(item: Atom | None) -> Sign | None:
    """The item without its scripts, if it is letters of a text font."""
    if item and not item.is_math and isinstance(core := core_of(item.node), Sign):
        return core if core.text.isalpha() and not signs.is_greek(core.text) else None
    return None
