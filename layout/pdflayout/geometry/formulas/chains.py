"""Follow baselines from left to right, and give each smaller atom to the base that it is a script of.

       2                  A chain has bases on one baseline, and each base has a heap of scripts.
a  +  x     =  b          A heap is split into chains in its turn: those above the baseline are the
       i−1                superscript, and those below it the subscript.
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
from pdflayout.geometry.formula_tree import Fenced, Node, Nodes, Scripted, Sign, Space, core_of, text_of_sign
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import AXIS, Atom, merged

# In ems.
SAME_BASELINE = 0.2  # for type of one size; Word moves what stands in brackets by a third of this
EXACT_BASELINE = 0.06  # for type of another size; the shallowest subscripts are twice as low
SAME_AXIS = 0.15  # a script's axis is 0.2 or more away from that of its base
SCRIPT_GAP = 0.3  # between a base and its script, which makes room for a slanted letter
INNER_GAP = 0.45  # inside a script, which may have spaces
ABOVE_BASE, BELOW_BASE = (
    0.15,
    0.42,
)  # how far beyond the top and the bottom of its base a script's baseline is
THIN_SPACE = 0.15  # TeX's narrowest space is a sixth, and the room for a letter's slant is less
SLANT_ROOM = 0.3  # the most that a slanted capital takes, as in V(x)
QUAD = 0.8  # a wider gap was typed on purpose
SMALL_SIGN = 1.3  # the height of a sum or a bracket that can stand in a script
BAND = 0.7  # around a base, where its scripts and theirs can be

SCRIPT_SIZE = 0.88  # a script is at most this share of its base's size

# Signs that TeX builds from two that overlap.
_COMPOSED = {
    **{"↦→": "↦", "↦−": "↦", "−→": "⟶", "←−": "⟵", "←→": "⟷", "=⇒": "⟹", "⇐=": "⟸", "⇐⇒": "⟺", "↪→": "↪"},
    **{
        "∼=": "≅",
        "=∼": "≅",
        "/∈": "∉",
        "∈/": "∉",
        "=/": "≠",
        "/=": "≠",
        "−−": "−",
        "−⟶": "⟶",
        "|=": "⊨",
        "⊥⊥": "⫫",
    },
}
_AFTER_SLANT = "()[]{}⟩|‖,.;/"
_ELLIPSES = {".": "...", "·": "···", "⋅": "···"}


class Chain:
    """Atoms on one baseline, each with the atoms that are its scripts."""

    __slots__ = ("bases", "heaps", "lead", "x1")

    def __init__(self, first: Atom) -> None:
        self.bases, self.lead, self.x1 = [first], first, first.x1  # the lead gives the baseline and the size
        self.heaps: list[list[Atom]] = [[]]

    def add(self, atom: Atom, is_script: bool) -> None:
        self.x1 = max(self.x1, atom.x1)
        if is_script:
            self.heaps[-1].append(atom)
            return
        self.bases.append(atom)
        self.heaps.append([])
        if not atom.is_centred and (self.lead.is_centred or atom.size > SCRIPT_SIZE * self.lead.size):
            self.lead = atom

    def cost_as_base(self, atom: Atom, is_in_script: bool) -> float:
        """How badly the atom would go on along the baseline, in ems."""
        lead = self.lead
        em, is_small = max(lead.size, atom.size), atom.size < SCRIPT_SIZE * lead.size
        if is_small and self.heaps[-1] and atom.text and not lead.is_centred:
            return math.inf
        if atom.is_centred or lead.is_centred:
            step, most = abs(atom.axis - lead.axis), SAME_AXIS
        else:
            is_alike = not is_small and lead.size > SCRIPT_SIZE * atom.size
            step, most = (
                abs(atom.y - lead.y),
                SAME_BASELINE / (1 + is_in_script) if is_alike else EXACT_BASELINE,
            )
        return (step + abs(atom.x0 - self.x1) / 4) / em if step < most * em else math.inf

    def cost_as_script(self, atom: Atom, may_be_as_large: bool, slack: float) -> float:
        """How badly the atom would be a script of the last base, in ems."""
        base, heap, em = self.bases[-1], self.heaps[-1], self.lead.size
        y = atom.y
        if atom.middle < base.middle:
            return math.inf
        if atom.size > SCRIPT_SIZE * em:
            touches = atom.x0 > base.x1 - SAME_AXIS * em and abs(y - base.y) < MAX_RAISE * em
            if atom.is_centred and atom.text and atom.bottom - atom.top < SMALL_SIGN * em:
                y = atom.axis + AXIS * SCRIPT_SIZE * em  # LaTeX has only one size of its font of big signs
            elif not (may_be_as_large and touches and SCRIPT_SIZE * atom.size < em):
                return math.inf
        beyond = max(base.top - y - ABOVE_BASE * em, y - base.bottom - BELOW_BASE * em) / em - slack
        gap, cost = (atom.x0 - base.x1) / em, math.inf
        if (
            beyond < 0
            and gap < SCRIPT_GAP
            and (atom.size <= SCRIPT_SIZE * em or atom.is_math or may_be_as_large)
        ):
            cost = SAME_BASELINE + abs(gap) + max(beyond + slack + BELOW_BASE, 0)
        for other in heap[-MAX_TRIED:]:
            gap, step = abs(atom.x0 - other.x1) / em, abs(y - other.y) / em
            if gap < INNER_GAP and step < INNER_GAP and beyond < INNER_GAP:
                cost = min(cost, gap / 4 + step)
        return cost


def find_chains(
    atoms: Iterable[Atom], reach: float = math.inf, level: int = 0, slack: float = 0.0
) -> list[Chain]:
    """A gap of more than `reach` ems ends a chain. `level` counts the scripts that the atoms are inside.

    Scripts may stand `slack` ems further from their bases, where no other line is near to claim them.
    """
    chains: list[Chain] = []
    by_height: dict[int, dict[Chain, None]] = defaultdict(dict)
    ordered = sorted(atoms, key=attrgetter("x0"))
    band = max([atom.size for atom in ordered[len(ordered) // 2 :][:1]], default=1)
    for atom in ordered:
        best, least, is_script = None, math.inf, False
        near = by_height[int(atom.y // band)]
        for chain in list(near)[-MAX_TRIED:]:
            if atom.x0 - chain.x1 > reach * chain.lead.size:
                del near[chain]
                continue
            if (cost := chain.cost_as_base(atom, level > 0)) < least:
                best, least, is_script = chain, cost, False
            if cost > SAME_AXIS and (cost := chain.cost_as_script(atom, level > 0, slack)) < least:
                best, least, is_script = chain, cost, True
        if best:
            best.add(atom, is_script)
        else:
            chains.append(best := Chain(atom))
        if not is_script:
            first, last = (
                int((atom.top - BAND * atom.size) // band),
                int((atom.bottom + BAND * atom.size) // band),
            )
            for height in range(first, min(last, first + MAX_TRIED) + 1):
                by_height[height][best] = None
    return chains


def items_of(chain: Chain, level: int = 0) -> list[Atom]:
    """The chain's bases, each merged with its scripts, and with what tall brackets enclose as one."""
    items: list[Atom] = []
    for base, heap in zip(chain.bases, chain.heaps, strict=True):
        if items and (
            base.x0 < items[-1].x1 + EXACT_BASELINE * base.size or items[-1].text == signs.NEGATION
        ):
            base = _overlapping(items, base)
        items.append(_with_scripts(base, heap, chain.lead, level) if heap else base)
        if base.text in _ELLIPSES and not heap and _ends_in_ellipsis(items):
            dots = merged(Sign(_ELLIPSES[base.text]), items[-3:], base)
            items[-3:] = [replace(dots, text=_ELLIPSES[base.text])]
    return _with_fences(items)


def read(atoms: Sequence[Atom], level: int = 0) -> tuple[Nodes, Atom]:
    """The tree of atoms that should form one chain, and one atom for them all."""
    chains = find_chains(atoms, level=level, slack=SCRIPT_GAP)
    items = [item for chain in chains for item in items_of(chain, level)]
    whole = merged(items[0].node, items, chains[0].lead)
    whole.is_sure &= len(chains) == 1
    return nodes_of(items), whole


def nodes_of(items: Sequence[Atom]) -> Nodes:
    """The items' nodes, with a space for each gap between them."""
    nodes = [item.node for item in items[:1]]
    for before, item in pairwise(items):
        gap = gap_between(before, item)
        if gap > (
            SLANT_ROOM if is_slanted(before) and item.text and item.text in _AFTER_SLANT else THIN_SPACE
        ):
            nodes.append(Space(gap > QUAD))
        nodes.append(item.node)
    return tuple(nodes)


def is_slanted(atom: Atom) -> bool:
    """Whether it is a single letter, after which TeX leaves room that is no space."""
    text = text_of_sign(atom.node)
    return len(text) == 1 and text.isalpha()


def gap_between(left: Atom, right: Atom) -> float:
    return (right.x0 - left.x1) / max(left.size, right.size)


def _ends_in_ellipsis(items: Sequence[Atom]) -> bool:
    return len(items) > 2 and items[-3].text == items[-2].text == items[-1].text


def _overlapping(items: list[Atom], atom: Atom) -> Atom:
    """The sign that an atom forms with the last item, which is then removed; or else the atom itself."""
    before = items[-1]
    pair, overlap = before.text + atom.text, -gap_between(before, atom)
    text = _COMPOSED.get(pair) if overlap > EXACT_BASELINE or before.x0 == before.x1 else None
    if signs.NEGATION in pair and (negated := pair.strip(signs.NEGATION)) in signs.RELATIONS | {"|", "∃"}:
        text = unicodedata.normalize("NFC", negated + signs.NEGATION)
    if text:
        return replace(merged(Sign(text), [items.pop(), atom], atom), text=text, depth=0, is_sure=True)
    is_collision = before.text and atom.text and atom.middle < before.x1 and before.middle > atom.x0
    return replace(atom, is_sure=False) if is_collision else atom


def _with_scripts(base: Atom, heap: list[Atom], lead: Atom, level: int) -> Atom:
    if level >= MAX_FORMULA_DEPTH:
        flat = Sign(base.text + "".join(atom.text for atom in heap))
        return replace(merged(flat, [base, *heap], base), is_sure=False)
    sides: tuple[list[list[Atom]], list[list[Atom]]] = [], []
    for chain in find_chains(heap, level=level + 1):
        is_upper = chain.lead.axis < (base.axis if base.is_centred else lead.axis)
        sides[is_upper].append(items_of(chain, level + 1))
    lower, upper = ([item for items in side for item in items] for side in sides)
    atom = merged(Scripted(base.node, nodes_of(lower), nodes_of(upper)), [base, *lower, *upper], base)
    atom.is_sure &= max(map(len, sides)) == 1
    return atom


def _with_fences(items: list[Atom]) -> list[Atom]:
    done: list[Atom] = []
    opened: list[int] = []  # the places in `done` of the tall brackets that are open
    for item in items:
        sign = core_of(item.node)
        if isinstance(sign, Sign) and sign.is_tall and sign.text in signs.FENCES:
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
