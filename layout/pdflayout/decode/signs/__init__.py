"""Bullets, ticks and boxes that are drawn or stamped, as characters."""

from pdflayout.base.content import Floats, Glyphs, Mask
from pdflayout.decode.paths import Shapes
from pdflayout.text.markers import EMPTY_MARKS

# In points, since a drawing has no em.
SIDES = (1.8, 26.0)  # from the bullet of small print to a tick on a slide
MIN_BOX = 4.5  # the side of a box that can be ticked

MAX_ASPECT = 2.0  # a longer shape is a dash or a bar

_EMPTY_CODES = frozenset(map(ord, EMPTY_MARKS))


def has_small_shapes(shapes: Shapes) -> bool:
    """Whether a page may have a sign. Most have none, and need not load the rest of this folder."""
    all_boxes = shapes.picture_boxes, shapes.shadings, *(parts.boxes for parts in shapes.subpaths)
    if shapes.scribbles or any(len(boxes) and are_small(boxes).any() for boxes in all_boxes):
        return True
    return len(shapes.rules) > 1 and all(map(len, box_sides(shapes.rules)))


def has_typed_boxes(glyphs: Glyphs) -> bool:
    """Whether a page has an empty box or circle as a character, which another character may tick."""
    return not _EMPTY_CODES.isdisjoint(glyphs.code[glyphs.code >= min(_EMPTY_CODES)].tolist())


def are_small(boxes: Floats) -> Mask:
    """Which boxes have the size and proportions of a sign, or whether a single box has."""
    x0, top, x1, bottom = boxes.T
    width, height = x1 - x0, bottom - top
    small: Mask = (width >= SIDES[0]) & (width <= SIDES[1]) & (width <= MAX_ASPECT * height)
    small &= (height >= SIDES[0]) & (height <= SIDES[1]) & (height <= MAX_ASPECT * width)
    return small


def box_sides(rules: Floats) -> list[Floats]:
    """The level rules and the upright ones that are as long as the side of a box."""
    return [rules[(side >= MIN_BOX) & (side <= SIDES[1])] for side in (rules[:, 2:] - rules[:, :2]).T]
