"""From glyphs to the structure of a page. Nothing here knows PDF.

directions -> lines -> overprint -> words -> phrases -> regions (gutters, rows, tables) -> grid
"""

from pdflayout.geometry.sheets import analyse

__all__ = ["analyse"]
