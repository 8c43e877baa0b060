"""Read glyphs by their shapes, where a font says nothing of them or says what is not so.

suspects    which fonts of a page are worth the cost
programs    an embedded font's outlines, and type3 those of a font that is drawn with PDF's operators
features    an outline or a bitmap as a few numbers
references  the same numbers for known characters, from the table that build makes
reading     the verdict on a whole font

Only suspects is imported until a font is suspect.
"""
