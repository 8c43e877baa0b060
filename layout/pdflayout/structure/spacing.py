"""The measures by which lines are compared: their sizes, their edges, and the room left at their ends."""

from math import isclose

from pdflayout.base.measures import SIZE_STEP

# A line this much further down than the leading leads one to expect, in ems, starts a new run of lines.
PARAGRAPH_GAP = 0.25
# The leading taken where a size has too few lines to show one, in ems.
USUAL_LEADING = 1.3
# The range of leadings, in ems. Closer lines are parts of a formula, and the widest is double spacing.
TIGHTEST_LEADING, WIDEST_LEADING = 0.9, 2.6
# Edges closer than this are the same, in ems. Indents are 1 or more, and hanging punctuation is less.
EDGE_TOLERANCE = 0.6
# No paragraph's first line is indented further, in ems.
DEEPEST_INDENT = 6.0
# A shorter line, in ems, is a label or part of a formula, and was not wrapped.
NARROWEST_COLUMN = 7.0
# Lines longer than this, in ems, are taken for prose. A shorter one may be the longest line of an address.
PROSE_MEASURE = 18.0
# Fewer lines than this show no pattern of wrapping or of indenting.
ENOUGH_LINES = 4
# The value of a feature that is a distance, in ems, when there is nothing to measure it to.
FAR = 20.0


def same_size(size: float, other: float, step: float = SIZE_STEP) -> bool:
    return isclose(size, other, rel_tol=step)


def is_larger(size: float, other: float) -> bool:
    return size > other and not isclose(size, other, rel_tol=SIZE_STEP)
