"""The atoms of a sheet, to be looked up by place and merged."""

from collections.abc import Iterable, Sequence

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.limits import MAX_FORMULA_DEPTH
from pdflayout.geometry.formulas.atoms import Atom

SHARED_HEIGHT = 0.2  # ems; an atom overlaps its own line vertically by more, and the next line by less


class AtomPool:
    """The atoms not yet merged or removed. A merged atom reuses its first part's slot in the arrays."""

    def __init__(self, atoms: Sequence[Atom]) -> None:
        self._atoms = list(atoms)
        self._slots = {atom: slot for slot, atom in enumerate(atoms)}
        self._x = np.array([(atom.x0 + atom.x1) / 2 for atom in atoms])
        self._y = np.array([(atom.top + atom.bottom) / 2 for atom in atoms])

    def __contains__(self, atom: Atom) -> bool:
        return atom in self._slots

    def atoms(self) -> list[Atom]:
        return list(self._slots)

    def within(self, x0: float, top: float, x1: float, bottom: float) -> list[Atom]:
        """The atoms whose centres lie in a box. A merged atom's centre is on its axis."""
        inside = (self._x >= x0) & (self._x <= x1) & (self._y > top) & (self._y < bottom)
        return [self._atoms[slot] for slot in where(inside).tolist()]

    def remove(self, atoms: Iterable[Atom]) -> None:
        for atom in atoms:
            self._x[self._slots.pop(atom)] = np.nan

    def replace(self, parts: Sequence[Atom], whole: Atom) -> bool:
        """Replace the parts with the whole and return True, unless the whole is nested too deeply."""
        if whole.depth > MAX_FORMULA_DEPTH:
            return False
        slot = self._slots[parts[0]]
        self.remove(parts)
        self._atoms[slot], self._slots[whole] = whole, slot
        self._x[slot], self._y[slot] = whole.middle, whole.axis
        return True


def nearest_line(atoms: Sequence[Atom], y: float) -> list[Atom]:
    """The atom nearest to the height `y`, with all that overlap it vertically, directly or via others."""
    ordered = sorted(atoms, key=lambda atom: max(atom.top - y, y - atom.bottom))
    line = ordered[:1]
    if line:
        top, bottom = line[0].top, line[0].bottom
        for atom in ordered[1:]:
            if min(bottom, atom.bottom) - max(top, atom.top) > SHARED_HEIGHT * min(atom.size, line[0].size):
                line.append(atom)
                top, bottom = min(top, atom.top), max(bottom, atom.bottom)
    return line
