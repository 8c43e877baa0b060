"""Word's default bullets below the first level, which a file may call a letter o and a section sign."""

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.content import Indices
from pdflayout.base.measures import MAX_INDENT, ROUNDING, WORD_SPACE
from pdflayout.geometry.lines.ink import Ink

# What is typed, its width in ems in Courier New or in Wingdings, and the bullet that it stands for.
_TYPED = (("o", 0.6, "◦"), ("§", 0.458, "▪"))


def with_typed_bullets(ink: Ink, fonts: Indices) -> Ink:
    """Such a bullet starts a line or a cell, a tab before its text, in a font that the text does not use."""
    tab = where(ink.x0[1:] - ink.x1[:-1] > WORD_SPACE * ink.size[1:])
    for typed, width, bullet in _TYPED:
        if not len(at := tab[ink.code[tab] == ord(typed)]):
            continue
        em, font = ink.size[at], fonts[ink.source]
        starts = (at == 0) | (ink.line[at - 1] != ink.line[at]) | (ink.x0[at] - ink.x1[at - 1] > em)
        leads = (ink.line[at + 1] == ink.line[at]) & (ink.x0[at + 1] - ink.x1[at] < MAX_INDENT * em)
        is_foreign = (font[at] != font[at + 1]) & (
            np.abs(ink.x1[at] - ink.x0[at] - width * em) < ROUNDING / 3 * em
        )
        at = at[starts & leads & is_foreign]
        # A variable is followed by an operator, and a bullet by a word or a number.
        is_item = [chr(code).isalnum() or chr(code) in "“\"‘'([$" for code in ink.code[at + 1].tolist()]
        code = ink.code.copy()
        code[at[np.array(is_item, bool)]] = ord(bullet)
        ink = ink._replace(code=code)
    return ink
