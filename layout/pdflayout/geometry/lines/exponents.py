"""Keep a raised or lowered digit apart from the figure that it touches: 10⁶ is not 106."""

import re
from itertools import pairwise

import numpy as np

from pdflayout.base.arrays import run_starts
from pdflayout.geometry.lines.ink import Ink, text_of

TOUCHING = 0.2  # ems; anything further off has a space before it

_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LOWERED = str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋")
_SCRIPT_FIGURE = re.compile(r"[-−+]?\d[\d,]*")
_ENDS_A_FIGURE = re.compile(r"\d[.,]?$")


def mark_figure_scripts(ink: Ink) -> Ink:
    """The glyphs, with superscript or subscript characters for the digits that would change a figure."""
    if not np.count_nonzero(ink.shift):
        return ink
    text, code = text_of(ink.code), ink.code.copy()
    edges = [*run_starts(ink.shift).tolist(), len(text)]
    for start, stop in pairwise(edges):
        if not (_SCRIPT_FIGURE.fullmatch(text, start, stop) and ink.shift[start]):
            continue
        follows = _ENDS_A_FIGURE.search(text, max(start - 2, 0), start) and _touches_next(ink, start - 1)
        precedes = text[stop : stop + 1].isdigit() and _touches_next(ink, stop - 1)
        if follows or precedes:
            marked = text[start:stop].translate(_RAISED if ink.shift[start] < 0 else _LOWERED)
            code[start:stop] = list(map(ord, marked))
    return ink._replace(code=code)


def _touches_next(ink: Ink, glyph: int) -> bool:
    same_line = ink.line[glyph] == ink.line[glyph + 1]
    return bool(same_line and ink.x0[glyph + 1] - ink.x1[glyph] < TOUCHING * ink.size[glyph])
