"""Merge each level rule with the atoms around it, as a root, a fraction, an overline or an underline.

 _____     a + b     __        A rule that starts at a root's sign is that root's. Any other is a fraction
√a + b     ─────     ab        if it has text centred over and under it and stands in a line or a formula.
             2                 Failing that, it marks the variables that it just covers.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.content import Floats
from pdflayout.base.measures import FLUSH, SAME_MARGIN, TOUCHING, WORD_SPACE
from pdflayout.geometry.formula_tree import Accented, Fraction, Nodes, Root, Sign, has_rows
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import AXIS, SCRIPT_SIZE, Atom, box_of, centred, merged
from pdflayout.geometry.formulas.baselines import SAME_AXIS, SAME_BASELINE, parse
from pdflayout.geometry.formulas.kinds import SHORT_ITALIC
from pdflayout.geometry.formulas.pool import AtomPool, nearest_line
from pdflayout.geometry.formulas.seeds import BESIDE_BAR, LONGEST_BAR, OVERLINE_HEIGHT, TALL_BAND

# In ems.
CLEARANCE = 0.7  # the widest gap between a bar and its numerator or denominator
SPARE_BAR = 0.9  # the most by which a bar is longer than both of those parts
OFF_CENTRE = 0.4  # from a part's centre to the bar's, at most; a typed space after it shifts it half as far
ACCENT_CLEARANCE = 0.35  # between an accent or an overline and the height of a capital
BRACKET_REACH = 16.0  # from a fraction in a matrix back to the opening bracket
LONGEST_DEGREE = 2.0  # how far the degree of a root, such as n+1, reaches to the left of its sign
SAME_RULE = 0.02  # between a rule and a copy that is drawn over it


class Bar(NamedTuple):
    number: int  # of its rule
    x0: float
    y: float
    x1: float
    root: Atom | None  # the √ at its left end, if it has one

    @property
    def turn(self) -> float:
        """The sort key for merging: the narrowest bar first, and of two about as wide, the upper one."""
        return self.x1 - (self.root.middle if self.root else self.x0) + self.y / 100


class Bars:
    """The horizontal rules. A rule that has become part of an atom is marked by a y of NaN."""

    def __init__(self, pool: AtomPool, rules: Floats, em: float) -> None:
        self._pool, self._em, self._rules = pool, em, rules
        self._x0, self._y, self._x1 = rules[:, 0], rules[:, 1].copy(), rules[:, 2]
        roots = [atom for atom in pool.atoms() if atom.text == "√"]
        roots = [root for root in roots if not self._is_under_border(root)]
        self.all = [
            Bar(number, x0, y, x1, next((root for root in roots if _starts_at(root, x0, y)), None))
            for number, (x0, y, x1, _) in enumerate(rules.tolist())
        ]

    def _is_under_border(self, sign: Atom) -> bool:
        """Whether a rule passes over a √ and is level with its would-be bar. It is then a tick in a cell."""
        heights = self._y[(self._x0 < sign.x0) & (sign.middle < self._x1)]
        bars = [y for x0, y, _, _ in self._rules.tolist() if _starts_at(sign, x0, y)]
        return bool(bars) and all((np.abs(heights - y) < SAME_RULE * self._em).any() for y in bars)

    def unused(self) -> Floats:
        unused: Floats = self._rules[~np.isnan(self._y)]
        return unused

    def use_up(self, x0: float, top: float, x1: float, bottom: float) -> None:
        self._y[(self._x0 >= x0) & (self._x1 <= x1) & (self._y >= top) & (self._y <= bottom)] = np.nan

    def clear_range(self, x: float, y: float) -> tuple[float, float]:
        """The heights of the nearest unused bars above and below a point, at most TALL_BAND ems away."""
        heights, reach = self._y[(self._x0 < x) & (x < self._x1)].tolist(), TALL_BAND * self._em
        above, below = [other for other in heights if other < y], [other for other in heights if other > y]
        return max([y - reach, *above]), min([y + reach, *below])

    def merge(self, bar: Bar) -> None:
        """Merge a bar. One with the same ends just under it goes first, as its denominator's overline."""
        same_ends = np.abs(self._x0 - bar.x0) + np.abs(self._x1 - bar.x1) < FLUSH * self._em
        drop = (self._y - bar.y) / self._em
        for number in where(same_ends & (drop > SAME_RULE) & (drop < CLEARANCE))[:1].tolist():
            if not self._pool.within(bar.x0, bar.y, bar.x1, self._y[number]):
                self._merge(self.all[number])
        self._merge(bar)

    def _merge(self, bar: Bar) -> None:
        if np.isnan(self._y[bar.number]):
            return
        pool, (top, bottom) = self._pool, self.clear_range((bar.x0 + bar.x1) / 2, bar.y)
        below = pool.within(bar.x0, bar.y, bar.x1, bottom)
        lower = nearest_line([atom for atom in below if atom is not bar.root], bar.y)
        if bar.root:
            is_merged = bool(lower) and bar.root in pool and _merge_root(pool, bar.root, bar, lower)
        else:
            upper = nearest_line(pool.within(bar.x0, top, bar.x1, bar.y), bar.y)
            is_merged = (
                self._merge_fraction(bar, upper, lower)
                or (not _is_under_word(bar, upper) and _merge_line(pool, bar, lower, signs.OVERLINE))
                or _merge_line(pool, bar, upper, signs.UNDERLINE)
            )
        if is_merged:
            self.use_up(bar.x0, bar.y - SAME_RULE * self._em, bar.x1, bar.y + SAME_RULE * self._em)

    def _merge_fraction(self, bar: Bar, upper: list[Atom], lower: list[Atom]) -> bool:
        is_bare = any(all(atom.text in signs.PUNCTUATION for atom in part) for part in (upper, lower))
        if is_bare or not _fits_bar(bar, upper, lower):
            return False
        level = int(max(atom.size for atom in (*upper, *lower)) < SCRIPT_SIZE * self._em)
        (numerator, above), (denominator, below) = (parse(part, level) for part in (upper, lower))
        is_cut_out = self._runs_past(bar, above) or self._runs_past(bar, below)
        if is_cut_out or not self._is_in_a_line(bar, above, below):
            return False
        larger = below if below.size > above.size else above
        atom = merged(Fraction(numerator, denominator), [above, below], larger)
        atom.x0, atom.x1 = bar.x0, bar.x1
        return self._pool.replace([*upper, *lower], centred(atom, bar.y))

    def _beside(self, bar: Bar, y: float, reach: float) -> list[Atom]:
        """The atoms that end or start within `reach` of the bar's ends, and near a height."""
        em, widest = self._em, LONGEST_BAR * self._em
        near = self._pool.within(bar.x0 - widest / 2, y - em, bar.x1 + widest / 2, y + em)
        return [atom for atom in near if -TOUCHING * em < max(bar.x0 - atom.x1, atom.x0 - bar.x1) < reach]

    def _runs_past(self, bar: Bar, part: Atom) -> bool:
        """Whether text goes on beside a would-be numerator or denominator, which is then part of a line."""
        level = np.abs(self._y - bar.y) < SAME_AXIS * part.size
        return any(
            abs(atom.y - part.y) < SAME_AXIS / 2 * part.size
            and abs(atom.size - part.size) < SAME_AXIS * part.size
            and not atom.is_centred
            and not (level & (self._x0 < atom.middle) & (atom.middle < self._x1)).any()
            for atom in self._beside(bar, part.axis, WORD_SPACE * part.size)
        )

    def _is_in_a_line(self, bar: Bar, above: Atom, below: Atom) -> bool:
        """Whether a would-be fraction stands in a line or a formula. A column's total under a rule fails."""
        size = max(above.size, below.size)
        may_be_overline = size > SCRIPT_SIZE * self._em and below.y - bar.y < OVERLINE_HEIGHT * size
        if (above.is_math or below.is_math) and not may_be_overline:
            return True
        if size < SCRIPT_SIZE * self._em and (self._is_inside_fraction(bar) or self._is_inside_brackets(bar)):
            return True
        beside = self._beside(bar, bar.y, BESIDE_BAR * self._em)
        level = [atom for atom in beside if abs(atom.axis - bar.y) < SAME_BASELINE * atom.size]
        return (
            any(size < SCRIPT_SIZE * atom.size for atom in beside)
            or any(atom.text in signs.OPERATORS for atom in level)
            or any(not may_be_overline if atom.is_centred else atom.is_math for atom in level)
        )

    def _is_inside_brackets(self, bar: Bar) -> bool:
        reach = BRACKET_REACH * self._em
        near = self._pool.within(bar.x0 - reach, bar.y - reach / 2, bar.x0, bar.y + reach / 2)
        return any(
            atom.text in signs.OPENING and min(bar.y - atom.top, atom.bottom - bar.y) > atom.size / 2
            for atom in near
        )

    def _is_inside_fraction(self, bar: Bar) -> bool:
        """Whether a longer bar is centred just over or under it."""
        is_near = (np.abs(self._y - bar.y) < 2 * self._em) & (self._y != bar.y)
        is_centred = np.abs(self._x0 + self._x1 - bar.x0 - bar.x1) < self._em
        is_longer = self._x1 - self._x0 > bar.x1 - bar.x0 + SAME_RULE / 2 * self._em
        return bool((is_near & is_centred & is_longer).any())


def _fits_bar(bar: Bar, upper: Sequence[Atom], lower: Sequence[Atom]) -> bool:
    """Whether both parts are near the bar and centred on it, and the longer one is as long as it."""
    em, boxes = max(atom.size for atom in (*upper, *lower)), (box_of(upper), box_of(lower))
    spare = min(bar.x1 - bar.x0 - (x1 - x0) for x0, _, x1, _ in boxes)
    return (
        -2 * SAME_MARGIN * em < spare < SPARE_BAR * em
        and all(abs(x0 + x1 - bar.x0 - bar.x1) < 2 * OFF_CENTRE * em for x0, _, x1, _ in boxes)
        and max(bar.y - boxes[0][3], boxes[1][1] - bar.y) < CLEARANCE * em
    )


def _starts_at(sign: Atom, x: float, y: float) -> bool:
    """Whether a point is at the top right of a root's sign."""
    slack = SAME_AXIS if sign.is_measured else WORD_SPACE
    return sign.middle < x < sign.x1 + SAME_MARGIN * sign.size and abs(y - sign.top) < slack * sign.size


def _merge_root(pool: AtomPool, sign: Atom, bar: Bar, under: list[Atom]) -> bool:
    body, inside = parse(under)
    em, middle = sign.size, (sign.top + sign.bottom) / 2
    # A degree, such as the 3 of a cube root, is small and reaches over the left of the sign.
    corner = pool.within(sign.x0 - LONGEST_DEGREE * em, sign.top - AXIS * em, sign.x1, middle + AXIS * em / 2)
    near = [a for a in corner if a.size < SCRIPT_SIZE * inside.size and a is not sign and a not in under]
    small, reach = [], sign.x0 + TOUCHING * em
    for part in sorted(near, key=lambda atom: -atom.x1):
        if part.x1 > reach:  # after a gap comes the exponent of the factor before the root
            small.append(part)
            reach = min(reach, part.x0 - TOUCHING * em)
    degree: Nodes = parse(small)[0] if small else ()
    atom = merged(Root(body, degree), [sign, inside, *small], inside)
    atom.x1 = bar.x1
    return pool.replace([sign, *under, *small], atom)


def _is_under_word(bar: Bar, above: Sequence[Atom]) -> bool:
    """Whether the bar underlines a word or is a fraction's, as under the kJ of kJ/kg: not an overline."""
    return any(
        len(atom.text) > 1
        and bar.y - atom.y < (WORD_SPACE if _has_same_ends(bar, [atom]) else AXIS) * atom.size
        for atom in above
    )


def _has_same_ends(bar: Bar, atoms: Sequence[Atom]) -> bool:
    x0, _, x1, _ = box_of(atoms)
    return max(abs(x0 - bar.x0), abs(x1 - bar.x1)) < SAME_MARGIN * max(atom.size for atom in atoms)


def _merge_line(pool: AtomPool, bar: Bar, atoms: list[Atom], mark: str) -> bool:
    """Merge an overline or an underline with the variables that it marks."""
    if not any(map(_may_be_variable, atoms)) or not _has_same_ends(bar, atoms):
        return False
    (_, top, _, bottom), em = box_of(atoms), max(atom.size for atom in atoms)
    if mark == signs.OVERLINE:
        fits = top - bar.y < ACCENT_CLEARANCE * em
    else:  # italics are underlined for emphasis too
        fits = bar.y - bottom < TOUCHING * em and any(atom.is_math for atom in atoms)
    has_word = any(len(atom.text) > SHORT_ITALIC and not atom.is_math for atom in atoms)
    if not fits or has_word or any(has_rows(atom.node) for atom in atoms):
        return False
    body, inside = parse(atoms)
    atom = merged(Accented(body, mark), [inside], inside)
    return pool.replace(atoms, replace(atom, top=min(top, bar.y)))


def _may_be_variable(atom: Atom) -> bool:
    is_styled = isinstance(atom.node, Sign) and atom.node.style != "upright"
    is_short = atom.text.isalpha() and len(atom.text) < 3
    return atom.is_math or signs.is_greek(atom.text) or (is_styled and is_short)
