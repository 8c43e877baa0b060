"""Find tables, and the cells in them.

extent    frames (what rules and captions bound) -> framed; within a column, runs: seams, ends
columns   parting -> draft: dividers, fitting
rows      links (which lines are one cell) -> row_starts -> row_spans; header -> header_spans; cells
verdict   reading tries one table and two, and judging weighs whether it is a table at all
"""

from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.tables.framed import find_framed_tables
from pdflayout.geometry.tables.reading import split_off_tables

__all__ = ["Graphics", "find_framed_tables", "split_off_tables"]
