"""Merge a big operator, a word such as "max", an arrow or a level brace with the limits under and over it."""

from collections.abc import Sequence

from pdflayout.base.limits import MAX_TRIED
from pdflayout.base.measures import FLUSH
from pdflayout.geometry.formula_tree import Matrix, Nodes, Scripted, Sign
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import SCRIPT_SIZE, Atom, box_of, merged
from pdflayout.geometry.formulas.bars import Bars
from pdflayout.geometry.formulas.baselines import SMALL_SIGN, parse
from pdflayout.geometry.formulas.pool import AtomPool, nearest_line

# In ems.
LIMIT_CLEARANCE = 0.45  # between an operator and its limit
LABEL_CLEARANCE = 0.05  # the same for a sign of ordinary height, whose box has room to spare
LIMIT_OFF_CENTRE = 0.2  # of a limit from its operator; twice as much under an integral, which slants
LIMIT_GAP = 0.4  # the widest gap inside a limit
LIMIT_REACH = 8.0  # how far a limit is sought to each side of its operator

MAX_LIMIT_LINES = 3
SHORT_STEP = 4  # the most glyphs in the draw order from one line of a limit to the next

_OPERATORS = signs.BIG_OPERATORS | signs.WITH_LIMITS


def takes_limits(atom: Atom) -> bool:
    """Whether it is an operator, a relation, or a letter such as the 𝔼 of an expectation."""
    text = atom.text
    if text in signs.INTEGRALS:  # a small integral always has its limits beside it, as scripts
        return atom.bottom - atom.top > SMALL_SIGN * atom.size
    is_blackboard = isinstance(atom.node, Sign) and atom.node.style == "blackboard"
    return is_blackboard or text in _OPERATORS or text in signs.RELATIONS


def merge_limits(pool: AtomPool, base: Atom, bars: Bars) -> None:
    if base not in pool:
        return
    em, reach = base.size, LIMIT_REACH * base.size
    near = pool.within(base.x0 - reach, base.top - 2 * em, base.x1 + reach, base.bottom + 3 * em)
    small = [atom for atom in near if atom.size < SCRIPT_SIZE * em]
    if not _in_line_with(base, small):
        return
    top, bottom = bars.clear_range(base.middle, base.axis)
    for name in _names(base, near):
        whole = merged(Sign("".join(part.text for part in name)), name, base) if len(name) > 1 else base
        lower = _lines(whole, [atom for atom in small if base.bottom < atom.axis < bottom], 1)
        upper = _lines(whole, [atom for atom in small if top < atom.axis < base.top], -1)[::-1]
        if base.text in signs.WITH_LIMITS:
            upper = []
        if lower or upper:
            (under, below), (over, above) = _limit(lower), _limit(upper)
            atom = merged(Scripted(whole.node, under, over, is_stacked=True), [whole, *below, *above], base)
            pool.replace([*name, *(part for line in (*lower, *upper) for part in line)], atom)
            return


def _in_line_with(base: Atom, atoms: Sequence[Atom]) -> list[Atom]:
    return [atom for atom in atoms if atom.x0 < base.x1 and base.x0 < atom.x1]


def _names(base: Atom, near: Sequence[Atom]) -> list[list[Atom]]:
    """The names that a limit may be centred on: both words of "arg max" first, then the base alone."""
    words = [atom for atom in near if atom.text and atom.text + base.text in signs.WITH_LIMITS]
    gap = LIMIT_GAP * base.size
    return [*([word, base] for word in words if abs(word.y - base.y) + abs(base.x0 - word.x1) < gap), [base]]


def _lines(base: Atom, atoms: list[Atom], side: int) -> list[list[Atom]]:
    """The lines of a limit, from the base outwards. `side` is 1 below it and -1 above."""
    lines: list[list[Atom]] = []
    edge = base.bottom if side > 0 else base.top
    is_operator = base.text in _OPERATORS or not base.text
    clearance = (LIMIT_CLEARANCE if is_operator else LABEL_CLEARANCE) * base.size
    while len(lines) < MAX_LIMIT_LINES:
        # The part that is straight under or over the base, and then all that is level with that.
        if not (core := nearest_line(_in_line_with(base, atoms), edge)):
            break
        _, top, _, bottom = box_of(core)
        level = [a for a in atoms if a.top < bottom - a.size / 4 and top + a.size / 4 < a.bottom]
        line = _centred(base, core, level)
        distance = top - edge if side > 0 else edge - bottom
        # The limits beside an integral reach under and over it, but do not clear it.
        is_beside = base.text in signs.INTEGRALS and distance < -FLUSH * base.size
        if not line or distance > clearance or is_beside:
            break
        steps = (abs(a.glyphs[0] - b.glyphs[0]) for a in line for b in (lines[-1] if lines else [base]))
        if (lines or not is_operator) and min(steps) > SHORT_STEP:
            break  # it is drawn long before or after, so it belongs to another line of the page
        lines.append(line)
        atoms = [atom for atom in atoms if atom not in line]
        edge, clearance = bottom if side > 0 else top, LIMIT_CLEARANCE / 2 * base.size
    return lines


def _centred(base: Atom, core: list[Atom], level: list[Atom]) -> list[Atom]:
    """The longest run around `core` that is centred on the base, without a limit of the next sum."""
    x0, _, x1, _ = box_of(core)
    starts, ends, gap = [x0], [x1], LIMIT_GAP * base.size
    for atom in sorted(level, key=lambda atom: -atom.x1):
        if atom.x0 < starts[-1] < atom.x1 + gap:
            starts.append(atom.x0)
    for atom in sorted(level, key=lambda atom: atom.x0):
        if atom.x0 - gap < ends[-1] < atom.x1:
            ends.append(atom.x1)
    slack = 2 * LIMIT_OFF_CENTRE * base.size * (1 + (base.text in signs.INTEGRALS))
    # Try the leftmost start first: the limits of operators further left have already been merged.
    for start in starts[:MAX_TRIED][::-1]:
        end = min(ends, key=lambda end: abs(start + end - 2 * base.middle))
        if abs(start + end - 2 * base.middle) < slack:
            return [atom for atom in level if start <= atom.middle <= end]
    return []


def _limit(lines: Sequence[list[Atom]]) -> tuple[Nodes, list[Atom]]:
    parts = [parse(line, level=1) for line in lines]
    rows = tuple((nodes,) for nodes, _ in parts)
    return (Matrix(rows),) if len(rows) > 1 else rows[0][0] if rows else (), [atom for _, atom in parts]
