"""Find where each formula in a line of prose starts and ends.

A formula is a run of items without prose that has a variable with a script or an accent, a fraction, a root
or a big operator. So 10⁶, km², CO₂, a note mark and a plain "x = 3" are none.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from pdflayout.base.measures import NARROWEST_SPACE, WORD_SPACE
from pdflayout.geometry.formula_tree import Scripted, text_of_sign
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import Atom, gap_between
from pdflayout.geometry.formulas.baselines import QUAD, SLANT_ROOM, is_letter
from pdflayout.geometry.formulas.kinds import WORD_GAP
from pdflayout.text.languages import ORDINAL_ENDINGS

PADDED_GAP = 2 * WORD_GAP  # ems; typesetters leave room on both sides of a fraction, a root or a big operator

_SPACED_SIGNS = signs.BARS | signs.ELLIPSES  # they have room around them, as operators do


def find_inline(items: Sequence[Atom], has_math_letters: bool) -> Iterator[list[Atom]]:
    """The items of each formula."""
    if not any(map(_is_compound, items)):
        return
    prose_fonts = {item.font for item in items if item.kind == "prose"}
    attached = {b for a, b in pairwise(items) if b.text in ("-", "–", ".") and _is_attached(a, b)}
    for is_prose, group in groupby(items, key=lambda item: item.kind == "prose"):
        if not is_prose and any(map(_is_compound, run := list(group))):
            for part in _split(run):
                if has_structure(formula := _trimmed(part, prose_fonts, attached), has_math_letters):
                    yield formula


def _is_attached(before: Atom, mark: Atom) -> bool:
    """Whether a hyphen or a stop touches what is before it, and so is no sign or decimal point."""
    return gap_between(before, mark) < NARROWEST_SPACE and before.text not in signs.OPENING


def _is_compound(item: Atom) -> bool:
    """Whether it is a big operator or has parts, such as a script. An item with parts has no `text`."""
    return not item.text or item.kind == "structure"


def has_structure(items: Sequence[Atom], has_math_letters: bool) -> bool:
    """Whether there is a fraction, a root, a big operator, or a script that is no note mark.

    The script of a figure or a bracket, as in (x + 1)², counts only if the page has a font for variables,
    or if a function name has a script too, as in sin²x.
    """
    compounds = [item for item in items if not item.text and not _has_prose_script(item)]
    kinds = {item.kind for item in compounds}
    if kinds & {"variable", "structure"}:
        return True
    if len(items) > 1 and any(item.kind == "structure" for item in items):
        return True
    has_variable = any(item.kind == "variable" for item in items) or any(c.is_math for c in compounds)
    return bool(compounds) and has_variable and (has_math_letters or "name" in kinds)


def _has_prose_script(item: Atom) -> bool:
    """Whether its script is the ending of an ordinal, or a mark on what follows, as in (*P < 0.05)."""
    if not isinstance(item.node, Scripted) or item.node.lower:
        return False
    ending = "".join(map(text_of_sign, item.node.upper))
    is_ordinal = item.symbol.isdigit() and len(ending) > 1 and ending in ORDINAL_ENDINGS
    return is_ordinal or item.symbol in signs.OPENING


def _split(run: Sequence[Atom]) -> Iterator[list[Atom]]:
    """Cut at each bracket without a partner, which is left out, and at the word spaces outside brackets."""
    opened: list[int] = []
    enclosed: set[int] = set()
    unpaired = []
    for at, item in enumerate(run):
        if item.symbol in signs.OPENING:
            opened.append(at)
        elif item.symbol in signs.CLOSING and opened:
            enclosed.update(range(opened.pop() + 1, at + 1))
        elif item.text in signs.CLOSING:
            unpaired.append(at)
    left_out = {at for at in (*unpaired, *opened) if run[at].text not in ("⟨", "⟩")}  # as in |x⟩
    part: list[Atom] = []
    for at, item in enumerate(run):
        if part and (at in left_out or (at not in enclosed and _is_word_space(part[-1], item))):
            yield part
            part = []
        if at not in left_out:
            part.append(item)
    yield part


def _is_word_space(left: Atom, right: Atom) -> bool:
    """Whether the gap between two items is wider than any that a formula has between items of their kinds."""
    gap = gap_between(left, right)
    if gap < NARROWEST_SPACE or (gap < SLANT_ROOM and right.text in signs.OPENING and is_letter(left)):
        return False
    if left.kind == "punctuation":
        if left.is_math:  # the commas of x₁, x₂ are in the font of the variables
            return gap > (QUAD if left.text == "," else WORD_GAP)
        return gap > WORD_GAP - NARROWEST_SPACE / 2
    if left.text.isdigit() and right.text.isdigit():  # the groups of 12 500 are one number
        return gap > WORD_SPACE
    kinds = left.kind, right.kind
    if "operator" in kinds or "name" in kinds or left.text in _SPACED_SIGNS or right.text in _SPACED_SIGNS:
        return gap > QUAD
    is_padded = "structure" in kinds and left.kind != "other"
    return gap > (PADDED_GAP if is_padded else WORD_GAP)


def _trimmed(items: list[Atom], prose_fonts: set[int], attached: set[Atom]) -> list[Atom]:
    """The items without the surrounding sentence's punctuation, dangling operators and round brackets."""
    while len(items) > 1:
        first, last = items[0], items[-1]
        is_sign = first.text in signs.SIGNS or (first.text == "." and items[1].text.isdigit())
        is_signed = is_sign and first not in attached and gap_between(first, items[1]) < WORD_GAP
        if last.kind in ("punctuation", "operator", "name", "structure") and last.text:
            del items[-1]
        elif first.kind in ("punctuation", "operator") and first.text and not is_signed:
            del items[0]
        elif first.text + last.text == "()" and first.font in prose_fonts and _is_parenthetical(items[1:-1]):
            del items[0], items[-1]
        else:
            break
    return items


def _is_parenthetical(items: Sequence[Atom]) -> bool:
    """Whether the items in round brackets are one thing, and not a pair (x, y) or a product (a)(b)."""
    texts, depth = [item.symbol for item in items], 0
    for text in texts:
        depth += (text in signs.OPENING) - (text in signs.CLOSING)
        if depth < 0 or (text == "," and not depth and signs.RELATIONS.isdisjoint(texts)):
            return False
    return True
