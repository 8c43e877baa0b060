"""Merge the atoms that stand one above the other: fractions, roots, accents, limits and matrices.

Each bar, accent, operator and pair of brackets is merged with the atoms that belong to it. The narrowest goes
first: in a fraction under a root, the fraction is one atom by the time that the root looks for its contents.
"""

from collections.abc import Callable, Iterator
from functools import partial

from pdflayout.base.content import Floats
from pdflayout.geometry.formulas import accents, signs
from pdflayout.geometry.formulas.atoms import SCRIPT_SIZE, box_of
from pdflayout.geometry.formulas.bars import Bars
from pdflayout.geometry.formulas.limits import merge_limits, takes_limits
from pdflayout.geometry.formulas.matrices import merge_matrix, tall_pairs
from pdflayout.geometry.formulas.pool import AtomPool

# Merges are sorted by width. These widths, in ems, stand in where the true one is known only after merging.
OPERATOR_TURN, ARROW_TURN, RELATION_TURN, CASES_TURN = 1.5, 2.0, 2.5, 20.0

_STACKED = signs.BIG_OPERATORS | signs.WITH_LIMITS | signs.RELATIONS | signs.ACCENTS.keys()


def merge_stacks(pool: AtomPool, rules: Floats, em: float) -> Floats:
    """Merge the stacked atoms in the pool, and return the rules that became part of no atom."""
    bars = Bars(pool, rules, em)
    for _, _, merge in sorted(_merges(pool, bars, em), key=lambda merge: merge[:2]):
        merge()
    return bars.unused()


def _merges(pool: AtomPool, bars: Bars, em: float) -> Iterator[tuple[float, float, Callable[[], None]]]:
    """Each merge to try: its width, a position that breaks ties, and the function that does it."""
    braces = accents.level_braces(pool)
    for brace in braces:
        bars.use_up(*box_of(brace))
    for bar in bars.all:
        yield bar.turn, 0, partial(bars.merge, bar)
    for brace in braces:
        x0, _, x1, _ = box_of(brace)
        yield x1 - x0 + brace[0].size / 2, 0, partial(accents.merge_brace, pool, brace, bars)
    for atom in [atom for atom in pool.atoms() if atom.text in _STACKED or atom.is_math]:
        if atom.text in signs.ACCENTS:
            width = (atom.x1 - atom.x0) * accents.is_wide(atom)
            yield width, -atom.bottom, partial(accents.merge_accent, pool, atom)
        if atom.text in accents.ARROWS:
            yield ARROW_TURN * em, 0, partial(accents.merge_arrow, pool, atom)
        is_relation = atom.text in signs.RELATIONS
        if takes_limits(atom) and (atom.size > SCRIPT_SIZE**2 * em or not is_relation):
            turn = RELATION_TURN if is_relation else OPERATOR_TURN
            yield turn * em, atom.x0, partial(merge_limits, pool, atom, bars)
    for left, right in tall_pairs(pool):
        yield (right.x1 - left.x0) if right else CASES_TURN * em, 0, partial(merge_matrix, pool, left, right)
