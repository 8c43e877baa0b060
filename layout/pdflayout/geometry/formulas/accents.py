"""Merge an accent, an arrow or a level brace with what it covers."""

from dataclasses import replace

from pdflayout.base.arrays import runs_of
from pdflayout.base.measures import ROUNDING, TOUCHING
from pdflayout.geometry.formula_tree import Accented, Node, Sign, text_of_sign
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import AXIS, SCRIPT_SIZE, Atom, box_of, merged
from pdflayout.geometry.formulas.bars import ACCENT_CLEARANCE, Bars
from pdflayout.geometry.formulas.baselines import parse
from pdflayout.geometry.formulas.limits import merge_limits
from pdflayout.geometry.formulas.pool import AtomPool, nearest_line

# In ems.
WIDE_ACCENT = 0.75  # a wider accent covers more than one letter
SLANT = 0.1  # from the middle of an italic letter to that of its accent

ARROWS = dict(zip("→⟶←⟵", "\u20d7\u20d7\u20d6\u20d6", strict=True))  # each arrow's combining form


def is_wide(accent: Atom) -> bool:
    return accent.x1 - accent.x0 > WIDE_ACCENT * accent.size


def _covered_by(accent: Atom, pool: AtomPool) -> list[Atom]:
    """The atoms under an accent, by place and not draw order. Over italics it stands a little rightwards."""
    em, y = accent.size, accent.bottom
    near = pool.within(accent.x0 - em, y - AXIS * em, accent.x1 + em, y + em)
    near = [atom for atom in near if atom.text not in signs.ACCENTS and atom.top < y + ACCENT_CLEARANCE * em]
    if is_wide(accent):
        return nearest_line([atom for atom in near if accent.x0 < atom.middle < accent.x1], y)
    x = accent.middle - TOUCHING * em * (accent.x0 == accent.x1)  # a zero-width accent is at its letter's end
    letters = [atom for atom in near if atom.x0 < x < atom.x1 + SLANT * em and atom.size > SCRIPT_SIZE * em]
    return sorted(letters, key=lambda atom: abs(atom.middle + SLANT * em - accent.middle))[:1]


def merge_accent(pool: AtomPool, accent: Atom) -> None:
    if accent not in pool or not (under := _covered_by(accent, pool)):
        return
    em = accent.size
    body, inside = parse(under)
    node: Node = Accented(body, signs.ACCENTS[accent.text])
    if under[0].text == "h" and accent.text == "¯" and abs(accent.y - inside.y) < ROUNDING * em:
        node = Sign("ℏ")  # the bar crosses the stem; the bar of a mean would be raised above the h
    atom = merged(node, [inside, accent], inside)
    atom.text, atom.is_sure = text_of_sign(node), inside.is_sure
    atom.x0, atom.x1, atom.is_math = inside.x0, inside.x1, inside.is_math
    atom.top = min(inside.top, accent.bottom - TOUCHING * em)
    pool.replace([*under, accent], atom)


def merge_arrow(pool: AtomPool, arrow: Atom) -> None:
    """Merge an arrow as an accent if it stands right over letters in full size, as in the vector AB."""
    if arrow not in pool:
        return
    em = arrow.size
    below = pool.within(arrow.x0, arrow.top, arrow.x1, arrow.y + 2 * em)
    under = nearest_line([atom for atom in below if atom.axis > arrow.y], arrow.y)
    is_near = any(atom.top < arrow.y + AXIS * em and atom.size > SCRIPT_SIZE * em for atom in under)
    if is_near and signs.PUNCTUATION.isdisjoint(atom.text for atom in under):
        body, inside = parse(under)
        atom = merged(Accented(body, ARROWS[arrow.text]), [inside, arrow], inside)
        pool.replace([*under, arrow], replace(atom, top=arrow.axis))


def level_braces(pool: AtomPool) -> list[list[Atom]]:
    """The pieces of each horizontal brace: one glyph, or several drawn in a row. TeX draws four."""
    pieces = sorted([atom for atom in pool.atoms() if atom.text in signs.BRACES], key=lambda a: a.glyphs)
    return runs_of(pieces, lambda run, piece: piece.glyphs[0] == run[-1].glyphs[0] + 1)


def merge_brace(pool: AtomPool, brace: list[Atom], bars: Bars) -> None:
    """Merge a horizontal brace with what it covers, and then with its label, which is read as a limit."""
    x0, top, x1, bottom = box_of(brace)
    mark, y = brace[0].text, (top + bottom) / 2
    above, below = bars.clear_range((x0 + x1) / 2, y)
    near = pool.within(x0, above, x1, top) if mark == "⏟" else pool.within(x0, bottom, x1, below)
    if all(piece in pool for piece in brace) and (covered := nearest_line(near, y)):
        body, inside = parse(covered)
        atom = merged(Accented(body, mark), [inside, *brace], inside)
        if pool.replace([*covered, *brace], atom):
            merge_limits(pool, atom, bars)
