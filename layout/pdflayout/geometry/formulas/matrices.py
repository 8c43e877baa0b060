"""Read what stands in several rows between tall brackets, or after a tall brace, as a grid of cells."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pdflayout.base.limits import MAX_TRIED
from pdflayout.base.measures import LEVEL, STAGGERED
from pdflayout.geometry.formula_tree import Fenced, Matrix, Sign
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import DRAWN_APART, Atom, gap_between, merged
from pdflayout.geometry.formulas.baselines import QUAD, find_baselines, items_of, nodes_of
from pdflayout.geometry.formulas.pool import AtomPool

# In ems.
COLUMN_GAP = 0.45  # the spaces around a relation are narrower
CASE_GAP = 6.0  # between a case and its condition


def tall_pairs(pool: AtomPool) -> Iterator[tuple[Atom, Atom | None]]:
    """Each bracket that may hold a matrix, with its partner. Only a brace can do without one."""
    fences = [
        atom
        for atom in pool.atoms()
        if atom.text in signs.FENCES and (_is_tall(atom) or (atom.is_math and atom.text in "[]"))
    ]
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
    fences = [left, right] if right else [left]
    if not all(fence in pool for fence in fences):
        return
    inside = pool.within(left.x1, left.top, right.x0, left.bottom) if right else _cases(pool, left)
    baselines = sorted(find_baselines(inside), key=lambda baseline: baseline.main.y)
    if not right:  # a full stop after the cases stands between their rows
        baselines = [
            row for row in baselines if any(base.text not in signs.PUNCTUATION for base in row.bases)
        ]
    if any(b.main.y - a.main.y < STAGGERED * min(a.main.size, b.main.size) for a, b in pairwise(baselines)):
        return
    rows = list(map(items_of, baselines))
    dividers = _dividers(rows, (COLUMN_GAP if len(rows) > 1 else QUAD) * left.size)
    is_vector = (
        len(rows) == 1
        and dividers
        and left.text in "[("
        and not any(a.text == "," and gap_between(a, b) > QUAD for a, b in pairwise(rows[0]))
    )
    if len(rows) > 1 or is_vector:
        cells = tuple(
            tuple(
                nodes_of([i for i in row if bisect(dividers, i.middle) == n])
                for n in range(len(dividers) + 1)
            )
            for row in rows
        )
        node = Fenced(left.text, (Matrix(cells),), right.text if right else "")
        atom = merged(node, [*fences, *(item for row in rows for item in row)], left)
        parts = [
            part for baseline in baselines for atoms in (baseline.bases, *baseline.scripts) for part in atoms
        ]
        pool.replace([*fences, *parts], atom)


def _is_tall(atom: Atom) -> bool:
    return isinstance(atom.node, Sign) and atom.node.is_tall


def _closes(left: Atom, right: Atom) -> bool:
    is_alike = abs(left.top - right.top) + abs(left.bottom - right.bottom) < LEVEL * left.size
    if left.text in signs.BARS:
        return is_alike and left.text == right.text
    return is_alike and right.text in signs.CLOSING


def _cases(pool: AtomPool, brace: Atom) -> list[Atom]:
    """What stands to the right of a brace and is drawn with it, as the next column's text is not."""
    beside = sorted(pool.within(brace.x1, brace.top, float("inf"), brace.bottom), key=lambda atom: atom.x0)
    reached = brace.x1
    for at, atom in enumerate(beside):
        if atom.x0 - reached > CASE_GAP * brace.size:
            del beside[at:]
            break
        reached = max(reached, atom.x1)
    runs: list[list[Atom]] = []
    for atom in sorted(beside, key=lambda atom: min(atom.glyphs)):
        if not runs or min(atom.glyphs) - max(runs[-1][-1].glyphs) > DRAWN_APART:
            runs.append([])
        runs[-1].append(atom)
    return [atom for run in runs if beside[0] in run for atom in run]


def _dividers(rows: Sequence[Sequence[Atom]], narrowest: float) -> list[float]:
    """The places of the gaps that go through all rows."""
    items = sorted((item for row in rows for item in row), key=lambda item: item.x0)
    dividers, reached = [], items[0].x1 if items else 0
    for item in items:
        if item.x0 - reached > narrowest:
            dividers.append(item.x0)
        reached = max(reached, item.x1)
    return dividers
