"""Tell whether a parse can be trusted, and keep a displayed formula as it is printed where it cannot.

A wrong formula that looks right is the worst result. So a parse must account for every glyph and stroke in
and around its box: a limit that was not found, or a bar that made no fraction, is a reason to give it up.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pdflayout.base.arrays import cluster, where
from pdflayout.base.content import Box, Floats
from pdflayout.base.measures import LETTER_WIDTH, LEVEL, TOUCHING, WORD_SPACE
from pdflayout.geometry.formula_tree import Matrix, Sign
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import AXIS, DRAWN_APART, SCRIPT_SIZE, Atom, box_of, merged
from pdflayout.geometry.formulas.equations import MathLine
from pdflayout.geometry.formulas.pool import AtomPool
from pdflayout.geometry.formulas.seeds import LONGEST_BAR, TALL_GLYPH
from pdflayout.text.bidi import has_right_to_left

FEW_ITEMS = 6  # a line of up to this many items may be a script that lost its base, even if it has a word


class Leftovers:
    """The atoms and strokes of a sheet that have become part of no formula and no line of prose."""

    def __init__(self, pool: AtomPool, lines: Sequence[MathLine], strokes: Floats) -> None:
        self._pool, self._strokes = pool, strokes
        self._loose = {item.glyphs[0] for line in lines if _is_loose(line) for item in line.items}

    def is_sure(self, items: Sequence[Atom], margin: float) -> bool:
        """Whether the items were parsed in one way only, with nothing left within `margin` ems of them."""
        faces_away = _is_lone_bracket(items[-1], signs.OPENING) or _is_lone_bracket(items[0], signs.CLOSING)
        if faces_away or any(map(_is_doubtful, items)):
            return False
        box, em = box_of(items), max([item.size for item in items])
        (x0, top, x1, bottom), reach = box, margin * em
        if has_right_to_left("".join([item.text for item in items])) or self._has_strokes(box, em, reach):
            return False
        glyphs = {glyph for item in items for glyph in item.glyphs}
        near = self._pool.within(x0, top - WORD_SPACE * em, x1 + 2 * em, bottom + WORD_SPACE * em)
        for atom in [atom for atom in near if atom.glyphs[0] not in glyphs]:
            if atom.glyphs[0] in self._loose and atom.size < SCRIPT_SIZE * em and atom.x0 < x1 + reach:
                return False  # a script or a limit that has found no base
            x, y = atom.middle, atom.axis
            if x < x1 and any(item.x0 < x < item.x1 and item.top < y < item.bottom for item in items):
                return False  # it lies inside an item without being part of it
        return True

    def _has_strokes(self, box: Box, em: float, reach: float) -> bool:
        """Whether a curve or a rule lies in the box, or a short rule beside it. Underlines do not count."""
        if not len(self._strokes):
            return False
        x0, top, x1, bottom = box
        slack, heights = TOUCHING * em, self._strokes[:, 1]
        level = where((heights > top - reach - slack) & (heights < bottom + reach + slack))
        if not len(level):
            return False
        left, upper, right, lower = self._strokes[level].T
        is_rule, is_above_foot = upper == lower, upper < bottom - AXIS * em
        is_inside = (left > x0 - slack) & (right < x1 + slack) & (lower < bottom + reach + slack)
        is_beside = (np.maximum(left - x1, x0 - right) < reach) & (right - left < LONGEST_BAR / 2 * em)
        is_beside &= is_rule & (upper > top)
        return bool(((is_inside & ~is_rule) | ((is_inside | is_beside) & is_above_foot)).any())


def _is_doubtful(item: Atom) -> bool:
    """Whether it has a doubtful reading, or is a level brace or a tall root that covers nothing."""
    return not item.is_sure or item.text in signs.BRACES or (item.text == "√" and item.is_centred)


def _is_lone_bracket(item: Atom, brackets: frozenset[str]) -> bool:
    """Whether a tall bracket faces away from its line, towards the rows of a matrix that was not found."""
    return item.text in brackets and item.bottom - item.top > TALL_GLYPH * item.size


def _is_loose(line: MathLine) -> bool:
    """Whether a line is short or has no words, so that it may be a stray part of a formula and not prose."""
    return len(line.items) <= FEW_ITEMS or not line.words


def parts_around(equation: MathLine, others: Sequence[MathLine]) -> list[MathLine]:
    """The equation, and the loose lines that are drawn with it and stand at its height."""
    parts, em = [equation], equation.main.size
    (_, top, _, bottom), first, last = box_of(equation.items), equation.first_glyph, equation.last_glyph
    for line in sorted(filter(_is_loose, others), key=lambda line: abs(line.items[0].glyphs[0] - first)):
        (_, upper, _, lower), start, end = box_of(line.items), line.first_glyph, line.last_glyph
        reach = WORD_SPACE * em * (line.main.size < SCRIPT_SIZE * em)
        is_level = upper < bottom + reach and top - reach < lower
        is_level &= not line.words or (top < upper and lower < bottom and line.main.x0 > equation.main.x0)
        is_numbered_too = line.number and any(part.number for part in parts)
        if is_level and max(start - last, first - end) <= DRAWN_APART and not is_numbered_too:
            parts.append(line)
            top, bottom, first, last = min(top, upper), max(bottom, lower), min(first, start), max(last, end)
    return parts


def as_printed(parts: Sequence[MathLine], atoms: Sequence[Atom], bars: Floats) -> MathLine:
    """The parts as one line with one item: a matrix with a row of text for each printed baseline and bar.

    `atoms` are the sheet's atoms before any were merged.
    """
    items = [item for part in parts for item in part.items]
    main, (x0, top, x1, bottom) = parts[0].main, box_of(items)
    pitch, glyphs = LETTER_WIDTH * main.size, {glyph for item in items for glyph in item.glyphs}
    marks = [(atom.axis, atom.x0, atom.text) for atom in atoms if atom.glyphs[0] in glyphs]
    for left, y, right, _ in bars.tolist():
        if x0 - pitch < left and right < x1 + pitch and top - pitch < y < bottom:
            marks.append((y, left, "─" * max(round((right - left) / pitch), 1)))
    heights = cluster(np.array([y for y, _, _ in marks]), LEVEL / 2 * main.size).tolist()
    rows: dict[int, str] = {}
    for row, x, sign in sorted((row, x, sign) for row, (_, x, sign) in zip(heights, marks, strict=True)):
        rows[row] = rows.get(row, "").ljust(round((x - x0) / pitch)) + sign
    matrix = Matrix(tuple(((Sign(text),),) for text in rows.values()))
    whole = replace(merged(matrix, items, main), is_sure=False)
    return MathLine([whole], main, next((part.number for part in parts if part.number), None))
