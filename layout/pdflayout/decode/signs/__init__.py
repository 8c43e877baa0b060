"""Bullets, ticks and boxes that are drawn or stamped, as characters."""

from collections.abc import Sequence

import numpy as np

from pdflayout.base.content import Floats, Glyphs, Mask
from pdflayout.decode.paths import Picture, Shapes, image_boxes
from pdflayout.text.markers import EMPTY_MARKS

# In points, since a drawing has no em.
SIDES = (1.8, 26.0)  # from the bullet of small print to a tick on a slide
MIN_BOX = 4.5  # the side of a box that can be ticked

MAX_ASPECT = 2.0  # a longer shape is a dash or a bar


def has_small_shapes(shapes: Shapes, images: Sequence[Picture], scribbles: Sequence[Floats]) -> bool:
    """Whether a page may have a sign. Most have none, and need not load the rest of this folder."""
    if scribbles or (images and are_small(image_boxes([picture[0] for picture in images])).any()):
        return True
    if len(shapes.shadings) and are_small(shapes.shadings).any():
        return True
    return any(are_small(parts.boxes).any() for parts in shapes.subpaths) or (
        len(shapes.rules) > 0 and all(map(len, box_sides(shapes.rules)))
    )


def has_typed_boxes(glyphs: Glyphs) -> bool:
    """Whether a page has an empty box or circle as a character, which another character may tick."""
    high = glyphs.code[glyphs.code >= ord(min(EMPTY_MARKS))]
    return not set(map(ord, EMPTY_MARKS)).isdisjoint(high.tolist())


def are_small(boxes: Floats) -> Mask:
    width, height = (boxes[:, 2:] - boxes[:, :2]).T
    least, most = np.minimum(width, height), np.maximum(width, height)
    small: Mask = (least >= SIDES[0]) & (most <= SIDES[1]) & (most <= MAX_ASPECT * least)
    return small


def box_sides(rules: Floats) -> list[Floats]:
    """The level rules and the upright ones that are as long as the side of a box."""
    return [rules[(side >= MIN_BOX) & (side <= SIDES[1])] for side in (rules[:, 2:] - rules[:, :2]).T]
