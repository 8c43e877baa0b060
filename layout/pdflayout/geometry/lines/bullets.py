"""Mend the bullets that later stages would miss: those off the baseline, and those encoded as o or §."""

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.content import Indices
from pdflayout.base.limits import MAX_LISTED
from pdflayout.base.measures import MAX_INDENT, MIDDLE, ROUNDING, TOUCHING, WORD_SPACE
from pdflayout.geometry.lines.ink import Ink
from pdflayout.text.markers import is_bullet

LOWEST_BULLET_CODE = ord("•")
MAX_OFFSET = 0.5  # ems between the middles of a bullet and its line; the next line is further
# A dot in the middle of a line may be a table's value, so it needs its text within this many ems.
MAX_INNER_GAP = 2.0

# Word's default bullets below the first level: what is typed, its width in ems in Courier New or in
# Wingdings, and the bullet that it stands for.
_TYPED = (("o", 0.6, "◦"), ("§", 0.458, "▪"))


def with_bullets_on_baseline(ink: Ink) -> Ink:
    """Give each bullet the baseline and size of its text. Slides scale bullets, and raise or lower them."""
    possible = set(ink.code[ink.code >= LOWEST_BULLET_CODE].tolist())
    codes = [code for code in possible if is_bullet(chr(code))]
    if not codes:
        return ink
    are_bullets = np.isin(ink.code, codes)
    bullets = where(are_bullets)
    if len(bullets) > MAX_LISTED:
        return ink
    text = ink.take(~are_bullets)
    y, size = ink.y.copy(), ink.size.copy()
    follows_dot = (np.diff(bullets, prepend=-2) == 1) & (ink.y[bullets] == ink.y[bullets - 1])
    for at in bullets[~follows_dot].tolist():  # A row of dots is a table's values.
        if (first := _first_of_item(text, ink.x0[at], ink.x1[at], y[at] - MIDDLE * size[at])) is not None:
            y[at], size[at] = text.y[first], text.size[first]
    return ink._replace(y=y, size=size)


def _first_of_item(text: Ink, x0: float, x1: float, middle: float) -> int | None:
    """The glyph that follows a bullet. There is none if the bullet is inside a line or lies over text."""
    level = where(np.abs(text.y - MIDDLE * text.size - middle) < MAX_OFFSET * text.size)
    em, start, end = text.size[level], text.x0[level], text.x1[level]
    reach = MAX_INNER_GAP if (start < x0).any() else MAX_INDENT
    after = level[(start > x1 - TOUCHING * em) & (start < x1 + reach * em)]
    if not len(after) or ((end > x0 - em) & (start <= x1 - TOUCHING * em)).any():
        return None
    return int(after[text.x0[after].argmin()])


def with_typed_bullets(ink: Ink, fonts: Indices) -> Ink:
    """Replace Word's o and § where they start a line or a cell, a tab before text in another font."""
    tab = where(ink.x0[1:] - ink.x1[:-1] > WORD_SPACE * ink.size[1:])
    for typed, width, bullet in _TYPED:
        if not len(at := tab[ink.code[tab] == ord(typed)]):
            continue
        em, font = ink.size[at], fonts[ink.source]
        starts = (at == 0) | (ink.line[at - 1] != ink.line[at]) | (ink.x0[at] - ink.x1[at - 1] > em)
        leads = (ink.line[at + 1] == ink.line[at]) & (ink.x0[at + 1] - ink.x1[at] < MAX_INDENT * em)
        has_bullet_font = (font[at] != font[at + 1]) & (
            np.abs(ink.x1[at] - ink.x0[at] - width * em) < ROUNDING / 3 * em
        )
        at = at[starts & leads & has_bullet_font]
        # A variable is followed by an operator, and a bullet by a word or a number.
        is_item = [chr(code).isalnum() or chr(code) in "“\"‘'([$" for code in ink.code[at + 1].tolist()]
        code = ink.code.copy()
        code[at[np.array(is_item, bool)]] = ord(bullet)
        ink = ink._replace(code=code)
    return ink
