"""Join the pieces of a sign that is taller or wider than any glyph of its font."""

from collections.abc import Sequence

import numpy as np

from pdflayout.base.arrays import cluster, runs_of, where
from pdflayout.base.content import Floats, Glyphs, Mask
from pdflayout.base.limits import MAX_LISTED
from pdflayout.base.measures import FLUSH, ROUNDING, TOUCHING, WORD_SPACE
from pdflayout.geometry.formula_tree import Sign
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import Atom, box_of, centred, gap_between, joined_sign
from pdflayout.geometry.formulas.baselines import EXACT_BASELINE
from pdflayout.geometry.lines.ink import SPACE

_TOPS, _FEET, _MIDDLES = "⎛⎞⎡⎤⎧⎫⌠", "⎝⎠⎣⎦⎩⎭⌡√⎷", "⎪⎜⎟⎢⎥⎮"
_NO_BOXES = np.empty((0, 4))
_ARROWS = {"−−": "−", "−→": "⟶", "←−": "⟵", "⟵−": "⟵", "←→": "⟷", "⟵→": "⟷"}


def join_pieces(atoms: list[Atom], glyphs: Glyphs) -> tuple[list[Atom], Floats, Floats]:
    """The atoms with each such sign as one, the bars of roots that are typed, and the unused blank pieces."""
    atoms, root_bars = _with_bars_joined(_with_stacks_joined(_with_runs_joined(atoms)))
    return atoms, root_bars, _join_blank_pieces(atoms, glyphs)


def _with_stacks_joined(atoms: list[Atom]) -> list[Atom]:
    """The atoms, with each stack of pieces such as ⎛ ⎜ ⎝ as one sign."""
    pieces = [atom for atom in atoms if atom.text in signs.PIECES]
    if not pieces:
        return atoms
    column = cluster(np.array([piece.x0 for piece in pieces]), FLUSH * pieces[0].size).tolist()
    order = sorted(range(len(pieces)), key=lambda at: (column[at], pieces[at].top))
    joined = []
    for stack in runs_of([pieces[at] for at in order], _lengthens):
        # │ lengthens a root or a bracket. A stack of nothing else is the side of a typed box.
        joined += stack if all(piece.text == "│" for piece in stack) else [_sign_of_stack(stack)]
    return [*(atom for atom in atoms if atom.text not in signs.PIECES), *joined]


def _lengthens(stack: list[Atom], lower: Atom) -> bool:
    """Whether a piece touches the foot of an open stack. Plain bars on two lines of text do not touch."""
    upper, reach = stack[-1], (ROUNDING if lower.text in signs.BARS else TOUCHING) * lower.size
    is_end = upper.text in _FEET or lower.text in _TOPS
    if is_end and upper.text not in _MIDDLES and lower.text not in _MIDDLES:
        return False
    return abs(lower.x0 - upper.x0) < TOUCHING * lower.size and upper.top <= lower.top < upper.bottom + reach


def _sign_of_stack(stack: list[Atom]) -> Atom:
    if len(stack) == 1 and stack[0].text in "|‖√":
        return stack[0]
    texts = "".join(piece.text for piece in stack)
    text = min((signs.PIECES[piece] for piece in texts), key=lambda sign: sign == "|")
    has_top, has_foot = texts[0] in _TOPS, texts[-1] in _FEET
    if text in "[]" and has_top != has_foot:  # a ceiling has no foot, and a floor no top
        text = ("⌈⌉" if has_top else "⌊⌋")[text == "]"]
    atom = joined_sign(text, stack, stack[0], is_tall=True)
    return centred(atom, (atom.top + atom.bottom) / 2)


def _with_runs_joined(atoms: Sequence[Atom]) -> list[Atom]:
    """The atoms, with TeX's ⋮ and ⋱ (three stops) and long arrows (minus signs and a head) each as one."""
    done: list[Atom] = []
    for atom in atoms:
        done.append(atom)
        if atom.text == "." and len(done) > 2 and (text := _steep_dots(*done[-3:])):
            done[-3:] = [joined_sign(text, done[-3:], atom)]
        elif atom.text in "−→" and len(done) > 1 and (text := _longer_arrow(*done[-2:])):
            done[-2:] = [joined_sign(text, done[-2:], atom)]
    return done


def _steep_dots(first: Atom, second: Atom, third: Atom) -> str | None:
    if not first.text == second.text == ".":
        return None
    step, em = second.y - first.y, first.size
    if not FLUSH * em < step < WORD_SPACE * em or abs(third.y - second.y - step) > ROUNDING * em:
        return None
    return "⋮" if abs(third.x0 - first.x0) < FLUSH * em else "⋱" if 0 < third.x0 - first.x0 < 2 * em else None


def _longer_arrow(left: Atom, right: Atom) -> str | None:
    overlaps = left.y == right.y and left.x0 < right.x1 and gap_between(left, right) < -EXACT_BASELINE
    return _ARROWS.get(left.text + right.text) if overlaps else None


def _with_bars_joined(atoms: list[Atom]) -> tuple[list[Atom], Floats]:
    """The atoms without the overlines that some journals set as a root's bar, and a rule for each bar."""
    pieces = sorted([atom for atom in atoms if atom.text == "‾"], key=lambda atom: atom.x0)
    if not pieces:
        return atoms, _NO_BOXES
    bars, joined = [], set()
    for sign in [atom for atom in atoms if atom.text == "√"][:MAX_LISTED]:
        x1, slack = sign.x1, TOUCHING * sign.size
        for piece in pieces:
            if abs(piece.bottom - sign.top) < slack and sign.middle < piece.x0 < x1 + slack:
                x1 = max(x1, piece.x1)
                sign.glyphs += piece.glyphs
                joined.add(piece)
        if x1 > sign.x1:
            bars.append((sign.x1, sign.top, x1, sign.top))
    return [atom for atom in atoms if atom not in joined], np.array(bars).reshape(-1, 4)


def _join_blank_pieces(atoms: Sequence[Atom], glyphs: Glyphs) -> Floats:
    """Extend each sign over the blank pieces that touch it, and return the boxes of those left over.

    Word builds a tall sign from pieces, but maps only one to the sign's character, and the rest to a space.
    """
    if glyphs.ink_box is None:
        return _NO_BOXES
    pieces = where((glyphs.code == SPACE) & ~np.isnan(glyphs.ink_box[:, 0]))[:MAX_LISTED]
    if not len(pieces):
        return _NO_BOXES
    left, bottom, right, top = glyphs.ink_box[pieces].T * glyphs.size[pieces]
    x, y = glyphs.x[pieces], glyphs.y[pieces]
    boxes = np.column_stack([x + left, y - top, x + right, y - bottom])
    for atom in atoms:
        if atom.text in signs.FENCES or atom.text in signs.BRACES or atom.text == "√":
            while (fits := _touching(atom, boxes)).any():
                both, boxes = np.vstack([boxes[fits], box_of([atom])]), boxes[~fits]
                atom.x0, atom.top = both[:, :2].min(axis=0).tolist()
                atom.x1, atom.bottom = both[:, 2:].max(axis=0).tolist()
                atom.node = Sign(atom.text, is_tall=True)
                centred(atom, (atom.top + atom.bottom) / 2)
    return boxes


def _touching(sign: Atom, boxes: Floats) -> Mask:
    """Which boxes lengthen a level brace to either side, or another sign up or down."""
    left, top, right, bottom = boxes.T
    if sign.text not in signs.BRACES:
        left = right = (left + right) / 2
    slack = FLUSH * sign.size
    is_level = (top < sign.bottom + slack) & (sign.top - slack < bottom)
    touches: Mask = is_level & (left < sign.x1 + slack) & (sign.x0 - slack < right)
    return touches
