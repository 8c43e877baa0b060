"""Turn glyphs into atoms, the pieces that the parser moves: a node of the tree, and where it stands."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal

import numpy as np

from pdflayout.base.arrays import in_ranges, where, with_first
from pdflayout.base.content import Box, Glyphs, Indices, Style
from pdflayout.base.measures import DESCENT, NARROWEST_SPACE, ROUNDING, TOUCHING
from pdflayout.geometry.formula_tree import Node, Sign, text_of_sign
from pdflayout.geometry.formulas import seeds, signs
from pdflayout.geometry.formulas.signs import Face, face_of, styled_letter
from pdflayout.geometry.lines.ink import Ink, text_of

# In ems.
AXIS = 0.26  # above the baseline: the height of a minus sign, on which bars and brackets are centred
CAPITAL = 0.7  # the height of a capital letter
ACCENT_FOOT = 0.49  # from the baseline up to an accent's bottom, assumed if its outline is not known
BIG = 0.9  # a sign such as ∪ that is taller than this is the big operator ⋃
TALL = 1.12  # a bracket above this height is tall; a plain one is below it, and TeX's next size is 1.2

SCRIPT_SIZE = 0.88  # a script is at most this share of its base's size
DRAWN_APART = 12  # glyphs that may be drawn between two parts of one formula, such as its number

_OTHER_LATIN = 0xC0, 0xD7, 0xD8, 0xF7, 0xF8, 0x250, 0xFB00, 0xFB05  # the ranges of é, ß, ﬁ and their like
_NO_OUTLINE = 0.0, 0.0, 0.0, 0.0
_PLACED_BY_OUTLINE = signs.FENCES | signs.BIG_OPERATORS | signs.BRACES | signs.ACCENTS.keys()

# What an item of a line is, as kinds.py decides. A structure is a fraction, a root, a matrix or a big
# operator, and a name is a function's. The others are figures, brackets and signs such as ∞.
Kind = Literal["prose", "variable", "structure", "name", "operator", "punctuation", "other"]


@dataclass(slots=True, eq=False)
class Atom:
    node: Node
    x0: float
    x1: float
    y: float  # its baseline
    size: float
    top: float
    bottom: float
    glyphs: list[int]  # their positions in the ink
    text: str  # of a single sign or word; an atom with a script, an accent or other parts has none
    symbol: str  # its text without its scripts: "x" for x₁; a fraction, a root or an accented letter has none
    is_math: bool  # some of it is in a font that is only used for mathematics, or is a recurring figure
    font: int
    is_sure: bool  # nothing in it has a doubtful reading
    is_centred: bool = False  # on the axis, as a bracket or a fraction is; its baseline and size say little
    is_measured: bool = False  # its top and bottom are those of its outline
    depth: int = 0  # how deeply its node is nested
    kind: Kind = "structure"

    @property
    def axis(self) -> float:
        return self.y - AXIS * self.size

    @property
    def middle(self) -> float:
        return (self.x0 + self.x1) / 2


def gap_between(left: Atom, right: Atom) -> float:
    """The gap in ems of the larger atom. It is negative if they overlap."""
    return (right.x0 - left.x1) / (left.size if left.size > right.size else right.size)


def box_of(atoms: Sequence[Atom]) -> Box:
    first = atoms[0]
    x0, top, x1, bottom = first.x0, first.top, first.x1, first.bottom
    for atom in atoms:
        x0 = atom.x0 if atom.x0 < x0 else x0
        x1 = atom.x1 if atom.x1 > x1 else x1
        top = atom.top if atom.top < top else top
        bottom = atom.bottom if atom.bottom > bottom else bottom
    return x0, top, x1, bottom


def merged(node: Node, parts: Sequence[Atom], like: Atom) -> Atom:
    """One atom for several, which has the baseline and the size of `like`."""
    (x0, top, x1, bottom), symbol = box_of(parts), text_of_sign(node)
    whole = Atom(node, x0, x1, like.y, like.size, top, bottom, [], "", symbol, False, like.font, True)
    whole.is_centred = like.is_centred
    for part in parts:
        whole.glyphs += part.glyphs
        whole.is_math |= part.is_math
        whole.is_sure &= part.is_sure
        whole.depth = whole.depth if whole.depth > part.depth else part.depth + 1
    return whole


def joined_sign(text: str, pieces: Sequence[Atom], like: Atom, is_tall: bool = False) -> Atom:
    """One sign that is drawn in several pieces, as ⟹ is from = and ⇒."""
    whole = merged(Sign(text, is_tall=is_tall), pieces, like)
    whole.text, whole.depth = text, 0
    return whole


def centred(atom: Atom, axis: float) -> Atom:
    atom.y, atom.is_centred = axis + AXIS * atom.size, True
    return atom


def atoms_of(ink: Ink, glyphs: Glyphs, chosen: seeds.Seeds) -> list[Atom]:
    """An atom for each word, and for each other glyph."""
    ink, faces = ink.take(chosen.glyphs), list(map(face_of, glyphs.fonts))
    fonts = glyphs.font[ink.source]
    start = _word_starts(ink, fonts, chosen.flags)
    text, positions = text_of(ink.code), chosen.glyphs.tolist()
    outlines, recurring = _outlines(glyphs, ink.source), set(chosen.recurring.tolist())
    arrays = ink.x0[start], np.maximum.reduceat(ink.x1, start), ink.y[start], ink.size[start], fonts[start]
    atoms = []
    for (first, stop), x0, x1, y, size, font in zip(
        pairwise([*start.tolist(), len(text)]), *(array.tolist() for array in arrays), strict=True
    ):
        sign, is_math, is_sure = _sign(text[first:stop], faces[font])
        top, bottom, members, word = y - CAPITAL * size, y + DESCENT * size, positions[first:stop], sign.text
        is_math = is_math or members[0] in recurring
        atom = Atom(sign, x0, x1, y, size, top, bottom, members, word, word, is_math, font, is_sure)
        if word in _PLACED_BY_OUTLINE or (first in outlines and not word.isalnum()):
            _move_to_outline(atom, outlines.get(first, _NO_OUTLINE))
        atoms.append(atom)
    return atoms


def _outlines(glyphs: Glyphs, chosen: Indices) -> dict[int, list[float]]:
    """The outline of each chosen glyph that is measured, by its place among them."""
    if glyphs.ink_box is None:
        return {}
    boxes = glyphs.ink_box.take(chosen, axis=0)
    measured = where(boxes[:, 3] > boxes[:, 1])
    return dict(zip(measured.tolist(), boxes[measured].tolist(), strict=True))


def _word_starts(ink: Ink, font: Indices, flags: seeds.Flags) -> Indices:
    """The first glyph of each atom. Touching letters are one atom, unless they are variables or accented."""
    is_letter = (flags & (seeds.LETTER | seeds.VARIABLE) == seeds.LETTER) | in_ranges(ink.code, _OTHER_LATIN)
    accents = where(flags == seeds.ACCENT)
    for near in (accents - 1, np.minimum(accents + 1, len(font) - 1)):
        gap = np.maximum(ink.x0[accents] - ink.x1[near], ink.x0[near] - ink.x1[accents])
        is_near = (gap < ROUNDING * ink.size[near]) & (np.abs(ink.y[near] - ink.y[accents]) < ink.size[near])
        is_letter[near[is_near]] = False
    gap = (ink.x0[1:] - ink.x1[:-1]) / ink.size[1:]
    joins = is_letter[1:] & is_letter[:-1] & (gap > -TOUCHING) & (gap < NARROWEST_SPACE)
    joins &= (font[1:] == font[:-1]) & (ink.size[1:] == ink.size[:-1])
    joins &= np.abs(ink.y[1:] - ink.y[:-1]) < ROUNDING * ink.size[1:]
    return where(with_first(~joins))


@lru_cache(maxsize=4096)
def _sign(text: str, face: Face) -> tuple[Sign, bool, bool]:
    """The sign, whether its font is proof of mathematics, and whether its meaning is sure."""
    text = text.translate(signs.USUAL_FORMS)
    if len(text) > 1:
        return Sign(unicodedata.normalize("NFKC", text), face.style), face.is_math, True
    if face.is_math and text == "\\":
        text = "∖"
    # A lone combining mark is doubtful. So is a letter such as ÿ in a math font, whose code must be misread.
    is_misread = face.is_math and "À" <= text <= "ÿ" and text.isalpha()
    is_sure = not (face.is_nameless or is_misread or unicodedata.category(text)[0] == "M")
    if text > "\u2100" and (letter := styled_letter(text)):
        return Sign(*letter), True, is_sure
    is_latin = text.isascii() and text.isalpha()
    style: Style = face.style if is_latin or (text.isalnum() and "bold" in face.style) else "upright"
    # Prose borrows daggers, bullets and minus signs from math fonts, so those prove nothing.
    is_proof = text.isalnum() or text in signs.FENCES or text in signs.BIG_OPERATORS or text in ",.∂∞"
    return Sign(text, style), face.is_math and is_proof, is_sure


def _move_to_outline(atom: Atom, outline: Sequence[float]) -> None:
    """Fit a bracket, big operator or accent to its outline. TeX's big signs hang below their baseline."""
    left, bottom, right, top = outline
    text, is_measured = atom.text, top > bottom
    if text in signs.BIG_FORMS:
        is_measured = top - bottom > BIG
        text = atom.text = atom.symbol = signs.BIG_FORMS[text] if is_measured else text
    if is_measured:
        atom.is_measured = True
        atom.top, atom.bottom = atom.y - top * atom.size, atom.y - bottom * atom.size
    if text in signs.ACCENTS or text in signs.BRACES:
        if is_measured:
            atom.x0, atom.x1 = atom.x0 + left * atom.size, atom.x0 + right * atom.size
        else:
            atom.bottom = atom.y - ACCENT_FOOT * atom.size
    elif text in signs.FENCES or text in signs.BIG_OPERATORS or top - bottom > TALL:
        atom.node = Sign(text, is_tall=top - bottom > TALL)
        centred(atom, (atom.top + atom.bottom) / 2)
        if is_measured and text in signs.INTEGRALS:  # TeX's integral leans far beyond its advance
            atom.x1 = max(atom.x1, atom.x0 + right * atom.size)
