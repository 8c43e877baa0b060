"""Find tables, and the cells in them."""

from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.tables.by_alignment import split_off_tables
from pdflayout.geometry.tables.in_grids import find_ruled_tables

__all__ = ["Graphics", "find_ruled_tables", "split_off_tables"]
