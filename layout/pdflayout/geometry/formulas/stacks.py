"""Merge the atoms that stand one above the other: fractions, roots, accents, limits and matrices.

Each bar, accent, operator and pair of brackets claims the atoms that belong to it. The narrowest goes first,
so that whatever is inside it is one atom by then.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from pdflayout.base.content import Floats
from pdflayout.base.measures import ROUNDING, SAME_MARGIN, TOUCHING, WORD_SPACE
from pdflayout.geometry.formula_tree import (
    Accented,
    Fraction,
    Node,
    Nodes,
    Root,
    Sign,
    has_rows,
    text_of_sign,
)
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import AXIS, Atom, box_of, centred, merged
from pdflayout.geometry.formulas.board import Board, nearest_line
from pdflayout.geometry.formulas.chains import SAME_AXIS, SAME_BASELINE, SCRIPT_SIZE, read
from pdflayout.geometry.formulas.inline import SHORT_ITALIC
from pdflayout.geometry.formulas.limits import LIMIT_REACH, claim_limits, takes_limits
from pdflayout.geometry.formulas.matrices import claim_matrix, tall_pairs
from pdflayout.geometry.formulas.seeds import BESIDE_BAR, TALL_BAND

# In ems.
CLEARANCE = 0.7  # between a bar and its numerator or denominator
SPARE_BAR = 0.9  # by which a bar is longer than the longer of those
OFF_CENTRE = 0.4  # of the shorter one; a typed space at its end moves it by half as much
ACCENT_CLEARANCE = 0.35  # between an accent or an overline and the height of a capital
OVERLINE_HEIGHT = 0.88  # above the baseline, at most; the bar over a denominator in full size is higher
WIDE_ACCENT = 0.75  # a wider one covers more than one letter

_ARROWS = {"→": "\u20d7", "←": "\u20d6"}  # and the marks that they are over a letter


class Bar(NamedTuple):
    x0: float
    y: float
    x1: float


def merge_stacks(board: Board, rules: Floats, em: float) -> list[int]:
    """Merge what can be. The result has the positions of the rules that have become part of an atom."""
    bars = _Bars(board, rules, em)
    jobs: list[tuple[float, Callable[[], bool]]] = [*bars.jobs(), *_braces(board, bars)]
    for atom in board.atoms():
        if atom.text in signs.ACCENTS:
            width = atom.x1 - atom.x0
            lowest_first = width * (width > WIDE_ACCENT * atom.size) - atom.bottom / 1e4
            jobs.append((lowest_first, partial(_claim_accent, board, atom)))
        if atom.text in _ARROWS:
            jobs.append((2 * em, partial(_claim_arrow, board, atom)))
        if takes_limits(atom) and (atom.size > SCRIPT_SIZE**2 * em or atom.text not in signs.RELATIONS):
            operators_first = (2.5 if atom.text in signs.RELATIONS else 1.5) * em + atom.x0 / 1e4
            jobs.append((operators_first, partial(claim_limits, board, atom, bars.room)))
    for left, right in tall_pairs(board):
        jobs.append(((right.x1 - left.x0) if right else 20 * em, partial(claim_matrix, board, left, right)))
    jobs.sort(key=lambda job: job[0])
    # A bar may have to wait for another of its own length, as when its denominator has an overline.
    for job in [job for _, job in jobs if not job()]:
        job()
    return bars.used


class _Bars:
    """The level rules that are not yet part of anything."""

    def __init__(self, board: Board, rules: Floats, em: float) -> None:
        self._board, self._em, self._rules = board, em, rules
        self._x0, self._y, self._x1 = rules[:, 0].copy(), rules[:, 1].copy(), rules[:, 2].copy()
        self.used: list[int] = []

    def jobs(self) -> Iterator[tuple[float, Callable[[], bool]]]:
        roots = [atom for atom in self._board.atoms() if atom.text == "√"]
        for number, (x0, y, x1, _) in enumerate(self._rules.tolist()):
            bar = Bar(x0, y, x1)
            sign = next((root for root in roots if _carries(root, bar)), None)
            upper_first = x1 - (sign.middle if sign else x0) + y / 100
            yield upper_first, partial(self._claim, number, bar, sign)

    def room(self, x: float, y: float) -> tuple[float, float]:
        """The heights above and below a point up to which no other bar is in the way."""
        heights, reach = self._y[(self._x0 < x) & (x < self._x1)], TALL_BAND * self._em
        return heights[heights < y].max(initial=y - reach), heights[heights > y].min(initial=y + reach)

    def take(self, x0: float, top: float, x1: float, bottom: float) -> None:
        """Use up the bars in a box."""
        inside = (self._x0 >= x0) & (self._x1 <= x1) & (self._y >= top) & (self._y <= bottom)
        self.used += inside.nonzero()[0].tolist()
        self._y[inside] = np.nan

    def _claim(self, number: int, bar: Bar, sign: Atom | None) -> bool:
        if np.isnan(self._y[number]):
            return True
        top, bottom = self.room((bar.x0 + bar.x1) / 2, bar.y)
        below = self._board.within(bar.x0, bar.y, bar.x1, bottom)
        lower = nearest_line([atom for atom in below if atom is not sign], bar.y)
        if not lower:
            return False
        if sign:
            is_done = sign in self._board and _claim_root(self._board, sign, bar, lower)
        else:
            upper = nearest_line(self._board.within(bar.x0, top, bar.x1, bar.y), bar.y)
            is_done = self._claim_fraction(bar, upper, lower) or (
                not _underlines(bar, upper) and _claim_overline(self._board, bar, lower)
            )
        if is_done:
            self.take(bar.x0, bar.y - self._em / 50, bar.x1, bar.y + self._em / 50)
        return is_done

    def _claim_fraction(self, bar: Bar, upper: list[Atom], lower: list[Atom]) -> bool:
        is_bare = any(all(atom.text in signs.PUNCTUATION for atom in part) for part in (upper, lower))
        if is_bare or not _fits_bar(bar, upper, lower):
            return False
        level = int(max(atom.size for atom in (*upper, *lower)) < SCRIPT_SIZE * self._em)
        (numerator, above), (denominator, below) = (read(part, level) for part in (upper, lower))
        if (
            self._runs_past(bar, above)
            or self._runs_past(bar, below)
            or not self._has_host(bar, above, below)
        ):
            return False
        atom = merged(
            Fraction(numerator, denominator), [above, below], max(above, below, key=lambda a: a.size)
        )
        atom.x0, atom.x1 = bar.x0, bar.x1
        return self._board.replace([*upper, *lower], centred(atom, bar.y))

    def _beside(self, bar: Bar, y: float, reach: float) -> list[Atom]:
        """The atoms that end or start within `reach` of the bar's ends, and near a height."""
        em = self._em
        near = self._board.within(bar.x0 - 20 * em, y - em, bar.x1 + 20 * em, y + em)
        return [atom for atom in near if -TOUCHING * em < max(bar.x0 - atom.x1, atom.x0 - bar.x1) < reach]

    def _runs_past(self, bar: Bar, part: Atom) -> bool:
        """Whether a part is only some of a line of text, which happens to have a rule over or under it."""
        level = np.abs(self._y - bar.y) < SAME_AXIS * part.size
        return any(
            abs(atom.y - part.y) < SAME_AXIS / 2 * part.size
            and abs(atom.size - part.size) < SAME_AXIS * part.size
            and not atom.is_centred
            and not (level & (self._x0 < atom.middle) & (atom.middle < self._x1)).any()
            for atom in self._beside(bar, part.axis, WORD_SPACE * part.size)
        )

    def _has_host(self, bar: Bar, above: Atom, below: Atom) -> bool:
        """Whether it is part of a line or a formula, as a sum under a column of figures is not."""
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
        reach = LIMIT_REACH * self._em
        near = self._board.within(bar.x0 - 2 * reach, bar.y - reach, bar.x0, bar.y + reach)
        return any(
            atom.text in signs.OPENING
            and atom.top < bar.y - atom.size / 2 < bar.y + atom.size / 2 < atom.bottom
            for atom in near
        )

    def _is_inside_fraction(self, bar: Bar) -> bool:
        near = (np.abs(self._y - bar.y) < 2 * self._em) & (self._y != bar.y)
        return bool(
            (
                near
                & (np.abs(self._x0 + self._x1 - bar.x0 - bar.x1) < self._em)
                & (self._x1 - self._x0 > bar.x1 - bar.x0 + 0.1)
            ).any()
        )


def _fits_bar(bar: Bar, upper: Sequence[Atom], lower: Sequence[Atom]) -> bool:
    """Whether both parts are near the bar and centred on it, and the longer one is as long as it."""
    em, boxes = max(atom.size for atom in (*upper, *lower)), (box_of(upper), box_of(lower))
    spare = min(bar.x1 - bar.x0 - (x1 - x0) for x0, _, x1, _ in boxes)
    return (
        -2 * SAME_MARGIN * em < spare < SPARE_BAR * em
        and all(abs(x0 + x1 - bar.x0 - bar.x1) < 2 * OFF_CENTRE * em for x0, _, x1, _ in boxes)
        and max(bar.y - boxes[0][3], boxes[1][1] - bar.y) < CLEARANCE * em
    )


def _carries(sign: Atom, bar: Bar) -> bool:
    """Whether a bar starts at the top right of a root's sign."""
    return (
        sign.middle < bar.x0 < sign.x1 + SAME_MARGIN * sign.size
        and abs(bar.y - sign.top) < (SAME_AXIS if sign.is_measured else WORD_SPACE) * sign.size
    )


def _claim_root(board: Board, sign: Atom, bar: Bar, under: list[Atom]) -> bool:
    body, inside = read(under)
    corner = board.within(
        sign.x0 - sign.size / 2,
        sign.top - AXIS * sign.size,
        sign.x1,
        (sign.top + sign.bottom) / 2 + AXIS * sign.size / 2,
    )
    small = [
        atom
        for atom in corner
        if atom.size < SCRIPT_SIZE * inside.size and atom is not sign and atom not in under
    ]
    if not any(atom.x1 > sign.x0 + TOUCHING * sign.size for atom in small):
        small = []
    degree: Nodes = read(small)[0] if small else ()
    atom = merged(Root(body, degree), [sign, inside, *small], inside)
    atom.x1 = bar.x1
    return board.replace([sign, *under, *small], atom)


def _underlines(bar: Bar, above: Sequence[Atom]) -> bool:
    return any(len(atom.text) > 1 and bar.y - atom.y < AXIS * atom.size for atom in above)


def _claim_overline(board: Board, bar: Bar, under: list[Atom]) -> bool:
    x0, top, x1, _ = box_of(under)
    em = max(atom.size for atom in under)
    is_snug = (
        max(abs(x0 - bar.x0), abs(x1 - bar.x1)) < SAME_MARGIN * em and top - bar.y < ACCENT_CLEARANCE * em
    )
    has_word = any(len(atom.text) > SHORT_ITALIC and not atom.is_math for atom in under)
    if (
        not is_snug
        or has_word
        or any(has_rows(atom.node) for atom in under)
        or not any(map(_may_be_variable, under))
    ):
        return False
    body, inside = read(under)
    atom = merged(Accented(body, signs.OVERLINE), [inside], inside)
    return board.replace(under, replace(atom, top=bar.y))


def _may_be_variable(atom: Atom) -> bool:
    is_short = isinstance(atom.node, Sign) and len(atom.text) < 3 and atom.node.style != "upright"
    return atom.is_math or is_short or signs.is_greek(atom.text)


def _claim_accent(board: Board, accent: Atom) -> bool:
    """An accent may be drawn before or after its letter, and stands to the right over a slanted one."""
    if accent not in board:
        return True
    em = accent.size
    near = board.within(accent.x0 - em, accent.bottom - AXIS * em, accent.x1 + em, accent.bottom + em)
    near = [
        atom
        for atom in near
        if atom.text not in signs.ACCENTS and atom.top < accent.bottom + ACCENT_CLEARANCE * em
    ]
    if accent.x1 - accent.x0 > WIDE_ACCENT * em:
        under = nearest_line([atom for atom in near if accent.x0 < atom.middle < accent.x1], accent.bottom)
    else:
        slack = TOUCHING * em * (accent.x0 == accent.x1)
        under = [
            a
            for a in near
            if a.x0 < accent.middle - slack < a.x1 + TOUCHING * em / 2 and a.size > SCRIPT_SIZE * em
        ]
        under = sorted(under, key=lambda atom: abs(atom.middle + TOUCHING * em / 2 - accent.middle))[:1]
    if not under:
        return True
    body, inside = read(under)
    node: Node = Accented(body, signs.ACCENTS[accent.text])
    if under[0].text == "h" and accent.text == "¯" and abs(accent.y - inside.y) < ROUNDING * em:
        node = Sign("ℏ")  # a bar over the letter would be raised to clear it
    atom = merged(node, [inside, accent], inside)
    atom.text, atom.is_sure = text_of_sign(node), inside.is_sure
    atom.x0, atom.x1, atom.is_math = inside.x0, inside.x1, inside.is_math
    atom.top = min(inside.top, accent.bottom - TOUCHING * em)
    return board.replace([*under, accent], atom)


def _claim_arrow(board: Board, head: Atom) -> bool:
    """An arrow over letters has a shaft of minus signs, which overlap it and each other."""
    if head not in board:
        return True
    em, arrow = head.size, [head]
    near = board.within(head.x0 - LIMIT_REACH * em, head.top, head.x1 + LIMIT_REACH * em, head.y + 2 * em)
    for atom in sorted(near, key=lambda atom: abs(atom.x0 - head.x0)):
        if atom.text == "−" and atom.y == head.y and atom.x0 < arrow[-1].x1 and arrow[-1].x0 < atom.x1:
            arrow.append(atom)
    x0, _, x1, _ = box_of(arrow)
    under = nearest_line([atom for atom in near if x0 < atom.middle < x1 and atom.axis > head.y], head.y)
    if not any(atom.top < head.y + AXIS * em and atom.size > SCRIPT_SIZE * em for atom in under):
        return True
    body, inside = read(under)
    atom = merged(Accented(body, _ARROWS[head.text]), [inside, *arrow], inside)
    return board.replace([*under, *arrow], replace(atom, top=head.axis))


def _braces(board: Board, bars: _Bars) -> Iterator[tuple[float, Callable[[], bool]]]:
    """A level brace is one glyph, or pieces that are drawn in a row. TeX's has four, with rules between."""
    pieces = sorted((atom for atom in board.atoms() if atom.text in ("⏞", "⏟")), key=lambda atom: atom.glyphs)
    for _, run in groupby(enumerate(pieces), key=lambda pair: pair[1].glyphs[0] - pair[0]):
        brace = [piece for _, piece in run]
        x0, top, x1, bottom = box_of(brace)
        bars.take(x0, top, x1, bottom)
        yield x1 - x0 + brace[0].size / 2, partial(_claim_brace, board, brace, bars)


def _claim_brace(board: Board, brace: list[Atom], bars: _Bars) -> bool:
    x0, top, x1, bottom = box_of(brace)
    mark, y = brace[0].text, (top + bottom) / 2
    above, below = bars.room((x0 + x1) / 2, y)
    near = board.within(x0, above, x1, top) if mark == "⏟" else board.within(x0, bottom, x1, below)
    if all(piece in board for piece in brace) and (covered := nearest_line(near, y)):
        body, inside = read(covered)
        atom = merged(Accented(body, mark), [inside, *brace], inside)
        if board.replace([*covered, *brace], atom):
            claim_limits(board, atom, bars.room)
    return True
