"""Find tables, and the cells in them."""

from pdflayout.geometry.tables.graphics import Graphics
from pdflayout.geometry.tables.ruled import find_ruled_tables
from pdflayout.geometry.tables.unruled import split_off_tables

__all__ = ["Graphics", "find_ruled_tables", "split_off_tables"]
