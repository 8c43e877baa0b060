"""Find a sheet's formulas, and parse the glyphs and rules of each into a tree.

    seeds.py       picks the glyphs that may be mathematics; on most pages there are none
    atoms.py       makes atoms of them: a letter, a word or a sign, with its box; pieces.py joins ⎛ ⎜ ⎝
    stacks.py      merges those that stand one above the other: bars.py, accents.py, limits.py, matrices.py
    baselines.py   puts the atoms in lines of items; an item is a base with its scripts
    kinds.py       says which items are prose, variables, operators and so on
    equations.py   picks the lines that may be displayed, and gives them their numbers
    inline.py      cuts the formulas out of the other lines
    doubts.py      rejects a parse that leaves a glyph or a stroke unexplained
    finding.py     runs all those; rewriting.py puts each formula's linear.py form in the place of its glyphs
    displays.py    decides which equations are displayed, once columns and tables are known

The parse is a baseline structure tree (Zanibbi, Blostein and Cordy, 2002), but it is built from the inside
out and on the whole page, so that a formula's bounds need not be known first.
"""
