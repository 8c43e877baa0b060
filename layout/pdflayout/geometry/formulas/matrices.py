"""Read what stands in several rows between tall brackets, or after a tall brace, as a grid of cells."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from pdflayout.base.arrays import runs_of
from pdflayout.base.limits import MAX_TRIED
from pdflayout.base.measures import LEVEL, STAGGERED
from pdflayout.geometry.formula_tree import Fenced, Matrix, Nodes, Sign
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import DRAWN_APART, SCRIPT_SIZE, Atom, gap_between, merged
from pdflayout.geometry.formulas.baselines import QUAD, Baseline, find_baselines, items_of, nodes_of
from pdflayout.geometry.formulas.pool import AtomPool

# In ems.
COLUMN_GAP = 0.45  # a wider gap parts two columns; the spaces around a relation are narrower
CASE_GAP = 6.0  # the widest gap between a case and its condition


def tall_pairs(pool: AtomPool) -> Iterator[tuple[Atom, Atom | None]]:
    """Each opening bracket that may hold a matrix, with its partner, or None for the lone brace of cases."""
    fences = [atom for atom in pool.atoms() if atom.text in signs.FENCES]
    fences = [fence for fence in fences if _is_tall(fence) or (fence.is_math and fence.text in "[]")]
    opened: list[Atom] = []
    for fence in sorted(fences, key=lambda atom: atom.x0):
        left = next((atom for atom in opened[: -MAX_TRIED - 1 : -1] if _closes(atom, fence)), None)
        if left:
            opened.remove(left)
            yield left, fence
        elif fence.text not in signs.CLOSING:
            opened.append(fence)
    yield from ((brace, None) for brace in opened if brace.text == "{" and _is_tall(brace))


def merge_matrix(pool: AtomPool, left: Atom, right: Atom | None) -> None:
    """Merge two brackets and the rows between them as a matrix. Without `right`, the rows are cases."""
    fences = [left, right] if right else [left]
    if not all(fence in pool for fence in fences):
        return
    inside = pool.within(left.x1, left.top, right.x0, left.bottom) if right else _cases(pool, left)
    baselines = sorted(find_baselines(inside), key=lambda baseline: baseline.main.y)
    if not right:  # a full stop after the cases stands between their rows
        baselines = [row for row in baselines if any(b.text not in signs.PUNCTUATION for b in row.bases)]
    if not baselines or not all(_are_rows(upper.main, lower.main) for upper, lower in pairwise(baselines)):
        return
    rows = list(map(items_of, baselines))
    narrowest = QUAD if len(rows) == 1 else COLUMN_GAP / 2 if _is_small(baselines, left) else COLUMN_GAP
    dividers = _dividers(rows, narrowest * left.size)
    if len(rows) > 1 or (dividers and left.text in "[(" and not _is_list(rows[0])):
        matrix = Matrix(tuple(_cells(row, dividers) for row in rows))
        node = Fenced(left.text, (matrix,), right.text if right else "")
        parts = [part for row in baselines for atoms in (row.bases, *row.scripts) for part in atoms]
        pool.replace([*fences, *parts], merged(node, [*fences, *chain(*rows)], left))


def _are_rows(upper: Atom, lower: Atom) -> bool:
    """Whether two baselines are a line apart, and neither is only a script that has lost its base."""
    small, large = sorted([upper.size, lower.size])
    is_script = small < SCRIPT_SIZE**2 * large and not (upper.is_centred or lower.is_centred)
    return lower.y - upper.y >= STAGGERED * small and not is_script


def _is_small(rows: Sequence[Baseline], bracket: Atom) -> bool:
    """Whether the matrix is set in script size, which has no spaces and so less room between cells."""
    return all(base.size < SCRIPT_SIZE**2 * bracket.size for row in rows for base in row.bases)


def _is_list(row: Sequence[Atom]) -> bool:
    return any(left.text == "," and gap_between(left, right) > QUAD for left, right in pairwise(row))


def _cells(row: Sequence[Atom], dividers: Sequence[float]) -> tuple[Nodes, ...]:
    cells: list[list[Atom]] = [[] for _ in range(len(dividers) + 1)]
    for item in row:
        cells[bisect(dividers, item.middle)].append(item)
    return tuple(map(nodes_of, cells))


def _is_tall(atom: Atom) -> bool:
    return isinstance(atom.node, Sign) and atom.node.is_tall


def _closes(left: Atom, right: Atom) -> bool:
    is_alike = abs(left.top - right.top) + abs(left.bottom - right.bottom) < LEVEL * left.size
    return is_alike and (left.text == right.text if left.text in signs.BARS else right.text in signs.CLOSING)


def _cases(pool: AtomPool, brace: Atom) -> list[Atom]:
    """The atoms to the right of a brace that are drawn together. The next column's text is drawn apart."""
    beside = sorted(pool.within(brace.x1, brace.top, float("inf"), brace.bottom), key=lambda atom: atom.x0)
    reached = brace.x1
    for at, atom in enumerate(beside):
        if atom.x0 - reached > CASE_GAP * brace.size:
            del beside[at:]
            break
        reached = max(reached, atom.x1)
    drawn = sorted(beside, key=lambda atom: min(atom.glyphs))
    runs = runs_of(drawn, lambda run, atom: min(atom.glyphs) - max(run[-1].glyphs) <= DRAWN_APART)
    return [atom for run in runs if beside[0] in run for atom in run]


def _dividers(rows: Sequence[Sequence[Atom]], narrowest: float) -> list[float]:
    """The places of the gaps that go through all rows."""
    items = sorted((item for row in rows for item in row), key=lambda item: item.x0)
    dividers, reached = [], items[0].x1
    for item in items:
        if item.x0 - reached > narrowest:
            dividers.append(item.x0)
        reached = max(reached, item.x1)
    return dividers
