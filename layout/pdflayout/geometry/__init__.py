"""From a page's glyphs to its regions. Nothing here knows PDF.

lines/     glyphs -> words -> phrases -> rows
columns/   which gaps are gutters between columns of text
tables/    which rows are a table, and its cells
"""

from pdflayout.geometry.sheets import find_layout

__all__ = ["find_layout"]
