"""Find a sheet's formulas, and parse the glyphs and rules of each into a tree.

    seeds.py       the bands of the page that may hold mathematics; on most pages there are none
    atoms.py       their glyphs as atoms: a letter, a word, a sign, or a bracket joined from its pieces
    stacks.py      fractions, roots, accents and limits, each of which merges some atoms into one
    matrices.py    the same for the rows between tall brackets
    chains.py      the atoms that follow each other on a baseline, with their scripts
    inline.py      the stretches of a chain that are formulas amid prose
    equations.py   the chains that may be displayed, with their numbers
    finding.py     runs those, and puts each formula's linear form in the place of its glyphs
    displays.py    decides which equations are displayed, once columns and tables are known

The parse is a baseline structure tree (Zanibbi, Blostein and Cordy, 2002), but it is built from the inside
out and on the whole page, so that a formula's bounds need not be known first.
"""
