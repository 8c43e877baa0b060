"""Tell the mathematics in a chain from its prose, and find where each formula starts and ends.

A formula is a stretch without words that has a variable with a script or an accent, a fraction, a root or a
big operator. So 10⁶, km², CO₂, a note mark and a plain "x = 3" are none.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import groupby

from pdflayout.base.measures import NARROWEST_SPACE
from pdflayout.geometry.formula_tree import Accented, Fenced, Scripted, Sign, core_of, text_of_sign
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import Atom
from pdflayout.geometry.formulas.chains import QUAD, SLANT_ROOM, gap_between, is_slanted

WORD_GAP = (
    0.235  # ems; the room for a letter's slant and a formula's thin space are less, and a word space more
)
SHORT_ITALIC = 3  # letters; so few may be variables that are multiplied, and more are a word

_OF_LANGUAGES = "\u0300\u0301\u0308\u030c\u0306"  # accents that mathematics seldom has
_RING = "\u030a"  # of Å, which is a unit
_OTHER_SIGNS = frozenset("!%′″'°_\ufffd") | signs.ELLIPSES


class Kind(Enum):
    PROSE = auto()
    VARIABLE = auto()
    STRUCTURE = auto()  # a fraction, a root, a matrix or a big operator
    NAME = auto()  # of a function
    OPERATOR = auto()
    PUNCTUATION = auto()
    OTHER = auto()  # a figure, a bracket, or a sign such as ∞


def kinds_of(items: Sequence[Atom], has_math_letters: bool) -> list[Kind]:
    kinds = [_kind(item, has_math_letters) for item in items]
    texts = [text_of_sign(item.node) for item in items]
    for at, item in enumerate(items):
        if texts[at].isalpha() or isinstance(core_of(item.node), Accented):
            near = [other for other in (at - 1, at + 1) if 0 <= other < len(items)]
            glued = [n for n in near if gap_between(items[min(n, at)], items[max(n, at)]) < NARROWEST_SPACE]
            if kinds[at] is Kind.PROSE:
                kinds[at] = _kind_of_word(at, items, kinds, near, glued)
            elif kinds[at] is Kind.VARIABLE and _is_in_word(at, items, near, glued):
                kinds[at] = Kind.PROSE
    return kinds


def _kind(item: Atom, has_math_letters: bool) -> Kind:
    """What an item is, whatever stands beside it."""
    core = core_of(item.node)
    if isinstance(core, Accented):
        is_upright = any(isinstance(n, Sign) and n.style == "upright" and n.text.isascii() for n in core.body)
        is_letter = core.mark == _RING or (not item.is_math and (is_upright or core.mark in _OF_LANGUAGES))
        return Kind.PROSE if is_letter else Kind.VARIABLE
    if not isinstance(core, Sign) or core.text in signs.BIG_OPERATORS:
        return Kind.STRUCTURE
    text = core.text
    if text.isalpha() and text not in signs.ACCENTS:
        if text in signs.FUNCTIONS or text in signs.WITH_LIMITS:
            return Kind.NAME
        is_styled = core.style == "italic" or (core.style != "upright" and has_math_letters)
        is_variable = len(text) == 1 and (signs.is_greek(text) or (is_styled and text.isascii()))
        return Kind.VARIABLE if is_variable or (item.is_math and len(text) == 1) else Kind.PROSE
    if text in signs.OPERATORS:
        return Kind.OPERATOR
    if text in signs.PUNCTUATION:
        return Kind.PUNCTUATION if item.text else Kind.PROSE
    is_sign = text in _OTHER_SIGNS or text in signs.FENCES or unicodedata.category(text[0]) in ("Nd", "Sm")
    return Kind.OTHER if is_sign else Kind.PROSE


def _kind_of_word(
    at: int, items: Sequence[Atom], kinds: list[Kind], near: list[int], glued: list[int]
) -> Kind:
    """A word is a name if its argument touches it, and italics are variables if they are used as such."""
    node, core = items[at].node, core_of(items[at].node)
    if not isinstance(core, Sign) or not core.text.isascii():
        return Kind.PROSE
    after = items[at + 1] if at + 1 in near else None
    opens = after is not None and (after.text in ("(", "[") or isinstance(core_of(after.node), Fenced))
    if opens and (
        at + 1 in glued
        or (at and kinds[at - 1] is Kind.OPERATOR and gap_between(items[at], items[at + 1]) < WORD_GAP)
    ):
        return Kind.NAME
    is_beside_math = any(kinds[n] in (Kind.VARIABLE, Kind.STRUCTURE) for n in glued)
    is_compared = any(items[n].text in signs.RELATIONS for n in near)
    has_index = isinstance(node, Scripted) and bool(node.lower)
    if core.style == "upright":
        is_name = (has_index and items[at].is_math) or (
            core.text in "de" and at + 1 in glued and items[at + 1].is_math
        )
        return Kind.NAME if is_name else Kind.PROSE
    is_used = (
        is_beside_math or is_compared or any(items[n].text in signs.BINARY - {"-", "–", ":"} for n in glued)
    )
    if len(core.text) > SHORT_ITALIC:
        return (
            Kind.VARIABLE
            if has_index and (is_used or items[at].is_math or core.style == "italic")
            else Kind.PROSE
        )
    return (
        Kind.VARIABLE if (has_index or is_used) and ("italic" in core.style or is_beside_math) else Kind.PROSE
    )


def _is_in_word(at: int, items: Sequence[Atom], near: list[int], glued: list[int]) -> bool:
    """As in μm², δ¹³C, TNF-α, an italic word with an accent, and the H₂O or W/m² of an italic title."""
    item, text = items[at], text_of_sign(items[at].node)
    words = {
        n: core
        for n in near
        if isinstance(core := core_of(items[n].node), Sign)
        and core.text.isalpha()
        and not signs.is_greek(core.text)
        and not items[n].is_math
    }
    if signs.is_greek(text):
        is_prefix = (
            at + 1 in glued
            and at + 1 in words
            and words[at + 1].style == "upright"
            and words[at + 1].text not in signs.FUNCTIONS
            and words[at + 1].text.isascii()
        )
        return is_prefix or (at - 1 in glued and items[at - 1].text == "-")
    if item.is_math:
        return False
    is_in_italics = any(other.font == item.font and len(other.text) > SHORT_ITALIC for other in items)
    is_per = at > 0 and (items[at - 1].text == "/" or (items[at - 1].text.isdigit() and at - 1 not in glued))
    if is_per and text == "m" and isinstance(item.node, Scripted) and not item.node.lower:
        return is_in_italics
    if not text:
        return any(n in words for n in glued) and not isinstance(item.node, Scripted)
    is_compound = len(text) > 1 or any(n in words and words[n].text.isupper() for n in glued)
    has_count = isinstance(item.node, Scripted) and all(text_of_sign(n).isdigit() for n in item.node.lower)
    return is_in_italics and text.isupper() and has_count and is_compound


def find_spans(items: Sequence[Atom], kinds: Sequence[Kind], has_math_letters: bool) -> Iterator[range]:
    """The places of the items of each formula."""
    start = 0
    for is_prose, run in groupby(kinds, key=lambda kind: kind is Kind.PROSE):
        stop = start + len(list(run))
        if not is_prose and any(
            not item.text or item.text in signs.BIG_OPERATORS for item in items[start:stop]
        ):
            for span in _cut(items, kinds, range(start, stop)):
                span = _trimmed(items, kinds, span)
                if has_structure([items[at] for at in span], [kinds[at] for at in span], has_math_letters):
                    yield span
        start = stop


def has_structure(items: Sequence[Atom], kinds: Sequence[Kind], has_math_letters: bool) -> bool:
    """Where variables have no font of their own, the script of a figure or a bracket may be a note mark."""
    has_variable = Kind.VARIABLE in kinds or any(item.is_math and not item.text for item in items)
    return any(
        (kind is Kind.STRUCTURE and (len(items) > 1 or not item.text))
        or (
            not item.text
            and (kind is Kind.VARIABLE or (has_variable and (has_math_letters or kind is Kind.NAME)))
        )
        for item, kind in zip(items, kinds, strict=True)
    )


def _cut(items: Sequence[Atom], kinds: Sequence[Kind], run: range) -> Iterator[range]:
    """Cut at each bracket without a partner, and at the word spaces outside brackets."""
    opened: list[int] = []
    inside: set[int] = set()
    unpaired = set()
    for at in run:
        text = text_of_sign(items[at].node)
        if text in signs.OPENING:
            opened.append(at)
        elif text in signs.CLOSING and opened:
            inside.update(range(opened.pop() + 1, at + 1))
        elif text in signs.CLOSING and items[at].text:
            unpaired.add(at)
    unpaired = {at for at in (*unpaired, *opened) if items[at].text not in ("⟨", "⟩")}  # as in |x⟩
    start = run.start
    for at in run:
        if at in unpaired:
            yield range(start, at)
            start = at + 1
        elif at > start and _is_parted(items[at - 1], items[at], kinds[at - 1], kinds[at], at in inside):
            yield range(start, at)
            start = at
    yield range(start, run.stop)


def _is_parted(left: Atom, right: Atom, left_kind: Kind, right_kind: Kind, is_inside: bool) -> bool:
    gap = gap_between(left, right)
    is_argument = is_slanted(left) and right.text in signs.OPENING and gap < SLANT_ROOM
    if is_inside or is_argument:
        return False
    if left_kind is Kind.PUNCTUATION:  # the comma of a formula is followed by a thin space
        is_listing = left.is_math and left.text == ","
        return gap > (QUAD if is_listing else WORD_GAP - NARROWEST_SPACE / 2 * (not left.is_math))
    kinds, texts = {left_kind, right_kind}, {left.text, right.text}
    if kinds & {Kind.OPERATOR, Kind.NAME} or texts & (signs.BARS | signs.ELLIPSES):
        return gap > QUAD
    return gap > WORD_GAP * (2 if Kind.STRUCTURE in kinds and left_kind is not Kind.OTHER else 1)


def _trimmed(items: Sequence[Atom], kinds: Sequence[Kind], span: range) -> range:
    """Without the punctuation, the loose operators and the round brackets of the sentence around it."""
    first, last = span.start, span.stop - 1
    prose_fonts = {item.font for item, kind in zip(items, kinds, strict=True) if kind is Kind.PROSE}
    while first < last:
        head, tail = items[first], items[last]
        is_signed = head.text in ("−", "+", "±", "∓") and gap_between(head, items[first + 1]) < WORD_GAP
        inner = [text_of_sign(item.node) for item in items[first + 1 : last]]
        if kinds[last] in (Kind.PUNCTUATION, Kind.OPERATOR, Kind.NAME) and tail.text:
            last -= 1
        elif kinds[first] in (Kind.PUNCTUATION, Kind.OPERATOR) and head.text and not is_signed:
            first += 1
        elif head.text + tail.text == "()" and head.font in prose_fonts and _is_aside(inner):
            first, last = first + 1, last - 1
        else:
            break
    return range(first, last + 1)


def _is_aside(texts: Sequence[str]) -> bool:
    """Whether what round brackets enclose is one thing, and no pair such as (x, y) or product (a)(b)."""
    depth = 0
    for text in texts:
        depth += (text in signs.OPENING) - (text in signs.CLOSING)
        if depth < 0 or (text == "," and not depth and signs.RELATIONS.isdisjoint(texts)):
            return False
    return True
