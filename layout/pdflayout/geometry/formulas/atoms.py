"""Turn glyphs into atoms, the pieces that the parser moves: a node of the tree, and where it stands."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pdflayout.base.arrays import where, with_first
from pdflayout.base.content import Box, Floats, Glyphs, Indices
from pdflayout.base.measures import DESCENT, NARROWEST_SPACE, ROUNDING
from pdflayout.geometry.formula_tree import Node, Sign, Style
from pdflayout.geometry.formulas import seeds, signs
from pdflayout.geometry.formulas.signs import Face, face_of, styled_letter
from pdflayout.geometry.lines.ink import Ink, text_of

# In ems.
AXIS = 0.26  # above the baseline: the height of a minus sign, on which bars and brackets are centred
CAPITAL = 0.7  # the height of one
BIG = 0.9  # a big operator in a line of text is taller, and a binary one is not
TALL = 1.12  # a plain bracket is no taller, and TeX's next size is 1.2


@dataclass(slots=True, eq=False)
class Atom:
    node: Node
    x0: float
    x1: float
    y: float  # its baseline
    size: float
    top: float
    bottom: float
    glyphs: list[int]  # of the ink
    text: str = ""  # of a plain sign
    is_math: bool = False  # some of it comes from a font that is only used for mathematics
    is_centred: bool = False  # it is set on the axis, and its own baseline and size say little
    is_measured: bool = False  # its top and bottom are those of its outline
    is_sure: bool = True
    depth: int = 0  # of its tree
    font: int = -1

    @property
    def axis(self) -> float:
        return self.y - AXIS * self.size

    @property
    def middle(self) -> float:
        return (self.x0 + self.x1) / 2


def box_of(atoms: Iterable[Atom]) -> Box:
    x0, top, x1, bottom = zip(*[(atom.x0, atom.top, atom.x1, atom.bottom) for atom in atoms], strict=True)
    return min(x0), min(top), max(x1), max(bottom)


def merged(node: Node, parts: Sequence[Atom], like: Atom) -> Atom:
    """One atom for several, which has the baseline and the size of `like`."""
    x0, top, x1, bottom = box_of(parts)
    return Atom(
        node,
        *(x0, x1, like.y, like.size, top, bottom),
        glyphs=[glyph for part in parts for glyph in part.glyphs],
        is_math=any(part.is_math for part in parts),
        is_centred=like.is_centred,
        is_sure=all(part.is_sure for part in parts),
        depth=1 + max(part.depth for part in parts),
        font=like.font,
    )


def centred(atom: Atom, axis: float) -> Atom:
    atom.y, atom.is_centred = axis + AXIS * atom.size, True
    return atom


def atoms_of(ink: Ink, glyphs: Glyphs, chosen: Indices, kinds: seeds.Flags) -> list[Atom]:
    """The chosen glyphs of the ink as atoms. `kinds` has the flags of each."""
    part = ink.take(chosen)
    font, faces = glyphs.font[part.source], list(map(face_of, glyphs.fonts))
    start = _word_starts(part, font, kinds)
    text, numbers = text_of(part.code).translate(signs.USUAL_FORMS), chosen.tolist()
    boxes = np.full((len(start), 4), np.nan) if glyphs.ink_box is None else glyphs.ink_box[part.source[start]]
    arrays = part.x0[start], np.maximum.reduceat(part.x1, start), part.y[start], part.size[start], font[start]
    atoms = []
    for (first, stop), x0, x1, y, size, slot, box in zip(
        pairwise([*start.tolist(), len(text)]), *(array.tolist() for array in (*arrays, boxes)), strict=True
    ):
        sign, is_math = _sign(text[first:stop], faces[slot])
        top, bottom, members = y - CAPITAL * size, y + DESCENT * size, numbers[first:stop]
        atom = Atom(sign, x0, x1, y, size, top, bottom, members, sign.text, is_math, font=slot)
        is_mark = unicodedata.category(sign.text[0]) in ("Mn", "Me", "Mc")  # which must find its base
        atom.is_sure = not is_mark and (stop - first > 1 or not faces[slot].is_nameless)
        atoms.append(atom if sign.text.isalnum() and sign.text not in signs.ACCENTS else _placed(atom, box))
    return atoms


def _word_starts(ink: Ink, font: Indices, kinds: seeds.Flags) -> Indices:
    """Letters that touch are one atom, unless they may be variables or one of them has an accent."""
    is_letter = (kinds & (seeds.LETTER | seeds.VARIABLE) == seeds.LETTER) | (
        (ink.code >= 0xC0) & (ink.code < 0x250) & (ink.code & 0xDF != 0xD7)
    )
    is_letter |= (ink.code >= 0xFB00) & (ink.code <= 0xFB04)
    accents = where(kinds == seeds.ACCENT)
    for near in (accents - 1, np.minimum(accents + 1, len(font) - 1)):
        is_near = (
            np.abs(ink.x0[near] - ink.x0[accents]) + np.abs(ink.y[near] - ink.y[accents]) < ink.size[near]
        )
        is_letter[near[is_near]] = False
    gap = np.abs(ink.x0[1:] - ink.x1[:-1]) / ink.size[1:]
    joins = is_letter[1:] & is_letter[:-1] & (font[1:] == font[:-1]) & (gap < NARROWEST_SPACE)
    joins &= (np.abs(ink.y[1:] - ink.y[:-1]) < ROUNDING * ink.size[1:]) & (ink.size[1:] == ink.size[:-1])
    return where(with_first(~joins))


def _sign(text: str, face: Face) -> tuple[Sign, bool]:
    """The sign, and whether it is plainly mathematics."""
    if len(text) > 1:
        return Sign(text if text.isascii() else unicodedata.normalize("NFKC", text), face.style), face.is_math
    if text > "\u2100" and (letter := styled_letter(text)):
        return Sign(*letter), True
    is_latin = text.isascii() and text.isalpha()
    style: Style = face.style if is_latin or (text.isalnum() and "bold" in face.style) else "upright"
    # A dagger, a bullet or a minus sign is borrowed from such a font for prose too.
    is_telling = text.isalnum() or text in signs.FENCES or text in signs.BIG_OPERATORS or text in ",.∂∞"
    return Sign(text, style), face.is_math and is_telling


def _placed(atom: Atom, box: Floats) -> Atom:
    """Put a bracket, a big operator or an accent where its ink is. TeX's hang below their baseline."""
    left, bottom, right, top = box
    text, is_measured = atom.text, top > bottom
    if text in signs.BIG_FORMS:
        is_measured = top - bottom > BIG
        text = atom.text = signs.BIG_FORMS[text] if is_measured else text
    if is_measured:
        atom.is_measured = True
        atom.top, atom.bottom = atom.y - top * atom.size, atom.y - bottom * atom.size
    if text in signs.ACCENTS or text in "⏞⏟":
        if is_measured:
            atom.x0, atom.x1 = atom.x0 + left * atom.size, atom.x0 + right * atom.size
        else:
            atom.bottom = atom.y - CAPITAL * CAPITAL * atom.size
    elif text in signs.FENCES or text in signs.BIG_OPERATORS or (is_measured and top - bottom > TALL):
        atom.node = Sign(text, is_tall=is_measured and top - bottom > TALL)
        centred(atom, (atom.top + atom.bottom) / 2)
        if is_measured and text in signs.INTEGRALS:  # TeX's leans far beyond its advance
            atom.x1 = max(atom.x1, atom.x0 + right * atom.size)
    return atom
