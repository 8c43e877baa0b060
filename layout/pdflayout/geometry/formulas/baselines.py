"""Follow baselines from left to right, and give each smaller atom to the base that it is a script of.

       2                  The bases are a, +, x, = and b. The scripts of x are 2, i, − and 1.
a  +  x     =  b          Those are split into baselines in their turn: the one above that of x is its
       i−1                superscript, and the one below is its subscript. A base with its scripts is an item.
"""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter

from pdflayout.base.limits import MAX_FORMULA_DEPTH, MAX_TRIED
from pdflayout.base.measures import MAX_RAISE
from pdflayout.geometry.formula_tree import Fenced, Node, Nodes, Scripted, Sign, Space, core_of
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import AXIS, SCRIPT_SIZE, Atom, gap_between, joined_sign, merged

# In ems.
SAME_BASELINE = 0.2  # baselines of one size agree within this; Word shifts bracketed text by a third of it
EXACT_BASELINE = 0.06  # the same for different sizes; the shallowest subscripts are twice as low
SAME_AXIS = 0.15  # a script's axis is 0.2 or more away from that of its base
SCRIPT_GAP = 0.3  # between a base and its script, which makes room for a slanted letter
INNER_GAP = 0.45  # inside a script, which may have spaces
ABOVE_BASE = 0.15  # from the top of a base to the baseline of its superscript, at most
BELOW_BASE = 0.42  # from its bottom to that of its subscript
THIN_SPACE = 0.15  # TeX's narrowest space is a sixth, and the room for a letter's slant is less
SLANT_ROOM = 0.3  # the widest gap that TeX leaves after a slanted capital, as in V(x)
QUAD = 0.8  # a wider gap was typed on purpose
SMALL_SIGN = 1.3  # a sum or a bracket that is shorter than this can stand in a script
BAND = 0.7  # how far above and below a base its scripts, and their scripts, can be

GAP_COST = 0.25  # the cost of a horizontal gap, relative to a vertical step of the same length

# Signs that TeX builds from two that overlap. Each entry has the two, and then the sign.
_PAIRS = "↦→↦", "↦⟶⟼", "=⇒⟹", "⇐=⟸", "⇐⇒⟺", "↪→↪", "∼=≅", "=∼≅", "/∈∉", "∈/∉", "=/≠", "/=≠", "|=⊨", "⊥⊥⫫"
_COMPOSED = {entry[:2]: entry[2] for entry in _PAIRS}
_AFTER_SLANT = frozenset("()[]{}⟩|‖,.;/")
_ELLIPSES = {".": "...", "·": "···", "⋅": "···"}


class Baseline:
    """Atoms on one baseline, each with the atoms that are its scripts."""

    __slots__ = ("bases", "main", "scripts", "x1")

    def __init__(self, first: Atom) -> None:
        self.bases, self.main, self.x1 = [first], first, first.x1  # `main` gives the height and the size
        self.scripts: list[list[Atom]] = [[]]

    def add(self, atom: Atom, is_script: bool) -> None:
        if atom.x1 > self.x1:
            self.x1 = atom.x1
        if is_script:
            self.scripts[-1].append(atom)
            return
        self.bases.append(atom)
        self.scripts.append([])
        if not atom.is_centred and (self.main.is_centred or atom.size > SCRIPT_SIZE * self.main.size):
            self.main = atom

    def cost_as_base(self, atom: Atom, is_in_script: bool) -> float:
        """How far the atom is from being the next base, in ems. It is infinite if the atom cannot be."""
        main = self.main
        em = main.size if main.size > atom.size else atom.size
        is_smaller = atom.size < SCRIPT_SIZE * main.size
        if is_smaller and self.scripts[-1] and atom.text and not main.is_centred:
            return math.inf
        if atom.is_centred or main.is_centred:
            step, limit = abs(atom.axis - main.axis), SAME_AXIS
        elif is_smaller or main.size <= SCRIPT_SIZE * atom.size:
            step, limit = abs(atom.y - main.y), EXACT_BASELINE
        else:
            step, limit = abs(atom.y - main.y), SAME_BASELINE / 2 if is_in_script else SAME_BASELINE
        return (step + GAP_COST * abs(atom.x0 - self.x1)) / em if step < limit * em else math.inf

    def cost_as_script(self, atom: Atom, is_in_script: bool, slack: float) -> float:
        """How far the atom is from being a script of the last base. Nested scripts may be as large as it."""
        base, em, y = self.bases[-1], self.main.size, atom.y
        is_smaller = atom.size <= SCRIPT_SIZE * em
        if not is_smaller:
            if atom.is_centred and atom.text and atom.bottom - atom.top < SMALL_SIGN * em:
                y = atom.axis + AXIS * SCRIPT_SIZE * em  # LaTeX has only one size of its font of big signs
            elif not is_in_script or not _may_be_deep_script(atom, base, em):
                return math.inf
        if atom.middle < base.middle:
            return math.inf
        # By how much it is too high or too low to start a script. It is negative within the limits.
        excess = max(base.top - y - ABOVE_BASE * em, y - base.bottom - BELOW_BASE * em) / em - slack
        gap, cost = (atom.x0 - base.x1) / em, math.inf
        if excess < 0 and gap < SCRIPT_GAP and (is_smaller or atom.is_math or is_in_script):
            cost = SAME_BASELINE + abs(gap) + max(excess + slack + BELOW_BASE, 0)
        for script in self.scripts[-1][-MAX_TRIED:]:  # or it may continue a script that the base already has
            gap, step = abs(atom.x0 - script.x1) / em, abs(y - script.y) / em
            if gap < INNER_GAP and step < INNER_GAP and excess < INNER_GAP:
                cost = min(cost, GAP_COST * gap + step)
            elif gap < THIN_SPACE and excess < 0 and is_smaller:
                cost = min(cost, gap + step)  # a superscript after a subscript, or vice versa
        return cost


def _may_be_deep_script(atom: Atom, base: Atom, em: float) -> bool:
    """Whether an atom is placed as a script of a script. Those get no smaller, so size cannot tell."""
    is_beside = atom.x0 > base.x1 - SAME_AXIS * em and abs(atom.y - base.y) < MAX_RAISE * em
    return is_beside and SCRIPT_SIZE * atom.size < em


def find_baselines(
    atoms: Iterable[Atom], max_gap: float = math.inf, level: int = 0, slack: float = 0.0
) -> list[Baseline]:
    """Add each atom, from the left, to the baseline on which it costs least, as a base or as a script.

    A gap of more than `max_gap` ems ends a baseline. `level` counts the scripts that the atoms are inside.
    Scripts may stand `slack` ems further from their bases, for use where no other line is near.
    """
    ordered = sorted(atoms, key=attrgetter("x0"))
    if len(ordered) < 2:
        return list(map(Baseline, ordered))
    baselines: list[Baseline] = []
    # The page is cut into strips, each of which has the baselines that its atoms may join.
    strips: dict[float, dict[Baseline, None]] = defaultdict(dict)
    height, is_in_script = ordered[len(ordered) // 2].size, level > 0
    for atom in ordered:
        best, least, is_script = None, math.inf, False
        near = strips[atom.y // height]
        for baseline in [*near][-MAX_TRIED:]:
            if atom.x0 - baseline.x1 > max_gap * baseline.main.size:
                del near[baseline]
                continue
            if (cost := baseline.cost_as_base(atom, is_in_script)) < least:
                best, least, is_script = baseline, cost, False
            if cost > SAME_AXIS and (cost := baseline.cost_as_script(atom, is_in_script, slack)) < least:
                best, least, is_script = baseline, cost, True
        if best:
            last = best.bases[-1]
            best.add(atom, is_script)
            if is_script or (atom.top == last.top and atom.bottom == last.bottom and atom.size == last.size):
                continue  # the baseline reaches no further strip
        else:
            baselines.append(best := Baseline(atom))
        first = int((atom.top - BAND * atom.size) // height)
        final = int((atom.bottom + BAND * atom.size) // height)
        for strip in range(first, min(final, first + MAX_TRIED) + 1):
            strips[strip][best] = None
    return baselines


def items_of(baseline: Baseline, level: int = 0) -> list[Atom]:
    """An item for each base with its scripts, and for each pair of tall brackets with what it encloses."""
    items: list[Atom] = []
    for base, scripts in zip(baseline.bases, baseline.scripts, strict=True):
        if items and (gap_between(items[-1], base) < EXACT_BASELINE or items[-1].text == signs.NEGATION):
            base = _overlapping(items, base)
        items.append(_with_scripts(base, scripts, baseline.main, level) if scripts else base)
        if base.text in _ELLIPSES and [item.text for item in items[-3:]] == [base.text] * 3:
            items[-3:] = [joined_sign(_ELLIPSES[base.text], items[-3:], base)]
    return _with_fences(items) if len(items) > 1 else items


def parse(atoms: Sequence[Atom], level: int = 0) -> tuple[Nodes, Atom]:
    """The tree of atoms that should form one baseline, and one atom for them all."""
    baselines = find_baselines(atoms, level=level, slack=SCRIPT_GAP)
    items = [item for baseline in baselines for item in items_of(baseline, level)]
    whole = merged(items[0].node, items, baselines[0].main)
    whole.is_sure &= len(baselines) == 1
    return nodes_of(items), whole


def nodes_of(items: Sequence[Atom]) -> Nodes:
    """The items' nodes, with a space for each gap between them."""
    nodes = [items[0].node] if items else []
    for before, item in pairwise(items):
        gap = gap_between(before, item)
        if gap > THIN_SPACE and (gap > SLANT_ROOM or not (item.text in _AFTER_SLANT and is_letter(before))):
            nodes.append(Space(gap > QUAD))
        nodes.append(item.node)
    return tuple(nodes)


def is_letter(atom: Atom) -> bool:
    """Whether the atom is a single letter. A small gap after one is room for its slant, and not a space."""
    return len(atom.symbol) == 1 and atom.symbol.isalpha()


def _overlapping(items: list[Atom], atom: Atom) -> Atom:
    """The sign that an atom forms with the last item, which is then removed; or else the atom itself."""
    before = items[-1]
    pair, text = before.text + atom.text, None
    if pair in _COMPOSED and (-gap_between(before, atom) > EXACT_BASELINE or before.x0 == before.x1):
        text = _COMPOSED[pair]
    if signs.NEGATION in pair and (negated := pair.strip(signs.NEGATION)) in signs.RELATIONS | {"|", "∃"}:
        text = unicodedata.normalize("NFC", negated + signs.NEGATION)
    if text:
        return replace(joined_sign(text, [items.pop(), atom], atom), is_sure=True)
    is_collision = before.text and atom.text and atom.middle < before.x1 and before.middle > atom.x0
    return replace(atom, is_sure=False) if is_collision else atom


def _with_scripts(base: Atom, scripts: list[Atom], main: Atom, level: int) -> Atom:
    if level >= MAX_FORMULA_DEPTH:
        flat = Sign(base.text + "".join(atom.text for atom in scripts))
        return replace(merged(flat, [base, *scripts], base), is_sure=False)
    lower: list[Atom] = []
    upper: list[Atom] = []
    baselines, axis = find_baselines(scripts, level=level + 1), (base if base.is_centred else main).axis
    for baseline in baselines:
        (upper if baseline.main.axis < axis else lower).extend(items_of(baseline, level + 1))
    node = Scripted(base.node, nodes_of(lower), nodes_of(upper))
    if _follows(upper, lower, base):
        node = Scripted(node._replace(upper=()), (), node.upper)
    elif _follows(lower, upper, base):
        node = Scripted(node._replace(lower=()), node.lower, ())
    atom = merged(node, [base, *lower, *upper], base)
    # Two baselines on one side are doubtful. So is a sum with both limits and scripts, since it has probably
    # taken the limits from another line.
    has_limits = isinstance(base.node, Scripted) and base.symbol in signs.BIG_OPERATORS
    atom.is_sure &= len(baselines) == bool(lower) + bool(upper) and not has_limits
    return atom


def _follows(script: Sequence[Atom], other: Sequence[Atom], base: Atom) -> bool:
    """Whether one script starts where the other ends, as a tensor's indices do, whose order has a meaning."""
    if not script or not other or base.is_centred:
        return False
    return script[0].x0 > max(other[-1].x1, base.x1 + SCRIPT_GAP * base.size)


def _with_fences(items: list[Atom]) -> list[Atom]:
    """The items, with each pair of tall brackets and what it encloses as one."""
    done: list[Atom] = []
    opened: list[int] = []  # the places in `done` of the tall brackets that are open
    for item in items:
        if item.symbol in signs.FENCES and isinstance(sign := core_of(item.node), Sign) and sign.is_tall:
            left = done[opened[-1]].text if opened else ""
            closes = left == sign.text if sign.text in signs.BARS else sign.text in signs.CLOSING
            while closes and sign.text not in signs.BARS and opened and done[opened[-1]].text in signs.BARS:
                opened.pop()  # a bar without a partner, as in a conditional probability
            if closes and opened and max(atom.depth for atom in done[opened[-1] :]) < MAX_FORMULA_DEPTH:
                first, *body = done[opened[-1] :]
                del done[opened.pop() :]
                node: Node = Fenced(first.text, nodes_of(body), sign.text)
                node = item.node._replace(base=node) if isinstance(item.node, Scripted) else node
                item = merged(node, [first, *body, item], item)
            elif item.text and sign.text not in signs.CLOSING:
                opened.append(len(done))
        done.append(item)
    return done
