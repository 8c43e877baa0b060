"""Mend the bullets that later stages would miss: those off the baseline, and those encoded as o or §."""

import numpy as np

from pdflayout.base.arrays import steps, where
from pdflayout.base.content import Indices
from pdflayout.base.limits import MAX_LISTED
from pdflayout.base.measures import MAX_INDENT, MIDDLE, ROUNDING, TOUCHING, WORD_SPACE
from pdflayout.geometry.lines.ink import Ink
from pdflayout.text.markers import is_bullet

LOWEST_BULLET_CODE = ord("•")
MAX_OFFSET = 0.5  # The middles of a bullet and its line are within so many ems. The next line is further.
# A dot with text before it is a bullet only if its item starts within so many ems. It may be a table's value.
MAX_INNER_GAP = 2.0

# Word's default bullets below the first level: what is typed, its width in ems in Courier New or in
# Wingdings, and the bullet that it stands for.
_TYPED = (("o", 0.6, "◦"), ("§", 0.458, "▪"))


def with_bullets_on_baseline(ink: Ink) -> Ink:
    """Give each bullet the baseline and size of its text. Slides scale bullets, and raise or lower them."""
    high = where(ink.code >= LOWEST_BULLET_CODE)
    codes = {code for code in set(ink.code[high].tolist()) if is_bullet(chr(code))}
    if not codes:
        return ink
    bullets = high[[code in codes for code in ink.code[high].tolist()]]
    if len(bullets) > MAX_LISTED:
        return ink
    y, size, middles = ink.y.copy(), ink.size.copy(), ink.y - MIDDLE * ink.size
    reach = MAX_OFFSET * ink.size
    reach[bullets] = 0  # No bullet is the text of another.
    follows_dot = (steps(bullets, -2) == 1) & (ink.y[bullets] == ink.y[bullets - 1])
    for at in bullets[~follows_dot].tolist():  # Dots in a row are the values of a table.
        if (first := _first_of_item(ink, at, where(np.abs(middles - middles[at]) < reach))) is not None:
            y[at], size[at] = ink.y[first], ink.size[first]
    return ink._replace(y=y, size=size)


def _first_of_item(ink: Ink, bullet: int, level: Indices) -> int | None:
    """Which of the level glyphs follows a bullet, or None if it is inside a line or lies over text."""
    x0, x1, em, start = ink.x0[bullet], ink.x1[bullet], ink.size[level], ink.x0[level]
    reach = MAX_INNER_GAP if np.count_nonzero(start < x0) else MAX_INDENT
    is_after = start > x1 - TOUCHING * em
    after = level[is_after & (start < x1 + reach * em)]
    if not len(after) or np.count_nonzero((ink.x1[level] > x0 - em) & ~is_after):
        return None
    return int(after[ink.x0[after].argmin()])


def with_typed_bullets(ink: Ink, fonts: Indices) -> Ink:
    """Replace Word's o and § by bullets, where they start a line or a cell and a tab follows."""
    tab = where(ink.x0[1:] - ink.x1[:-1] > WORD_SPACE * ink.size[1:])
    for typed, width, bullet in _TYPED:
        tabbed = tab[ink.code[tab] == ord(typed)].tolist()
        if found := [at for at in tabbed if _is_typed_bullet(ink, fonts, at, width)]:
            ink = ink._replace(code=ink.code.copy())
            ink.code[found] = ord(bullet)
    return ink


def _is_typed_bullet(ink: Ink, fonts: Indices, at: int, width: float) -> bool:
    """Whether an o or a § before a gap has a bullet's width and a font of its own, and opens an item."""
    em, following = ink.size[at], chr(ink.code[at + 1])
    return bool(
        abs(ink.x1[at] - ink.x0[at] - width * em) < ROUNDING / 3 * em
        and fonts[ink.source[at]] != fonts[ink.source[at + 1]]
        and (at == 0 or ink.line[at - 1] != ink.line[at] or ink.x0[at] - ink.x1[at - 1] > em)
        and (ink.line[at + 1] == ink.line[at] and ink.x0[at + 1] - ink.x1[at] < MAX_INDENT * em)
        # A variable is followed by an operator, and a bullet by a word or a number.
        and (following.isalnum() or following in "“\"‘'([$")
    )
