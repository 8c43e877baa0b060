"""Find tables, and the cells in them.

extent    frames (what rules and captions bound) -> lanes; row_traits -> seams -> extents
columns   parting, spread_names -> draft: dividers, fitting
rows      links (which lines are one cell) -> row_starts -> row_spans; header -> header_spans; cells
verdict   finding reads each extent, and keeps the best by the features of judging and charts
"""

from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.tables.finding import TableFinder

__all__ = ["Graphics", "TableFinder"]
