"""The table of known characters, and how far a shape is from each."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import run_starts
from pdflayout.base.content import Floats, Indices

TABLE = Path(__file__).with_name("references.npz")
STEP = 0.2  # of the table's whole numbers, in units of distance
# The distance for an em's difference in foot, top, width and room. A small letter's top is 0.2 lower.
PLACING_WEIGHTS = np.array([16.0, 16.0, 7.0, 6.0])


class References(NamedTuple):
    """A glyph of a face that is not in the table lies at about 2 from its character."""

    characters: list[str]
    numbers: dict[str, int]  # each character's place in that list
    starts: Indices  # of each character's references
    projection: Floats  # from edge directions to the few numbers that tell characters apart, and a shift
    rows: Floats  # for each reference, those numbers and then its weighted placing
    squares: Floats  # of each row's length
    form_squares: Floats  # likewise, without the placing

    def form_of(self, directions: Floats) -> Floats:
        form: Floats = directions @ self.projection[:-1] + self.projection[-1]
        return form

    def distances(self, form: Floats, placing: Floats) -> Floats:
        """To the nearest reference of each character."""
        row = np.concatenate((form, placing * PLACING_WEIGHTS)).astype(self.rows.dtype)
        nearest = np.minimum.reduceat(self.squares - 2 * (self.rows @ row), self.starts) + row @ row
        distances: Floats = np.sqrt(nearest.clip(0))
        return distances

    def likely_placing(self, form: Floats) -> Floats:
        """The placing of the reference that is nearest in form alone."""
        products = self.rows[:, : len(form)] @ form.astype(self.rows.dtype)
        placing: Floats = (
            self.rows[(self.form_squares - 2 * products).argmin(), len(form) :] / PLACING_WEIGHTS
        )
        return placing


@cache
def references() -> References:
    with np.load(TABLE) as table:
        codes, rows = table["codes"], table["rows"].astype(np.float32) * STEP
        projection = table["projection"].astype(float)
    starts = run_starts(codes)
    characters = list(map(chr, codes[starts].tolist()))
    numbers, squares = {char: number for number, char in enumerate(characters)}, rows * rows
    forms = squares[:, : -len(PLACING_WEIGHTS)]
    return References(characters, numbers, starts, projection, rows, squares.sum(axis=1), forms.sum(axis=1))
