"""Put a page's drawn signs among its glyphs, in place of their shapes."""

from dataclasses import replace
from typing import Any

import numpy as np

from pdflayout.base.content import DRAWN_SIGNS, Floats, Glyphs, PageContent
from pdflayout.base.measures import MIDDLE, SPACE_WIDTH
from pdflayout.decode.paths import Shapes
from pdflayout.decode.signs.drawn import EDGE, find_drawings, lie_in
from pdflayout.decode.signs.meanings import LABEL_GAP, DrawnSign, find_signs, typed_ticks


def with_signs(content: PageContent, shapes: Shapes, has_typed_boxes: bool) -> PageContent:
    signs = find_signs(find_drawings(shapes), content.glyphs, shapes)
    if has_typed_boxes:
        taken = {sign.neighbour for sign in signs if sign.replaces}
        signs += [sign for sign in typed_ticks(content.glyphs) if sign.neighbour not in taken]
    if not signs:
        return content
    boxes = np.array([sign.drawing.box for sign in signs])

    def others(shapes: Floats) -> Floats:
        for box in boxes:
            shapes = shapes[~lie_in(shapes, box, EDGE)]
        return shapes

    return replace(
        content,
        glyphs=_inserted(content.glyphs, signs, boxes),
        rules=others(content.rules),
        fills=others(content.fills),
        drawings=others(content.drawings),
    )


def _inserted(glyphs: Glyphs, signs: list[DrawnSign], boxes: Floats) -> Glyphs:
    """Each sign sits on its neighbour's baseline, and comes next to it in draw order.

    A sign that replaces its neighbour gets the same place, which tells `visible_ink` to drop the neighbour.
    """
    neighbour, em = np.array([sign.neighbour for sign in signs]), np.array([sign.em for sign in signs])
    x0, top, x1, bottom = boxes.T
    margin = np.minimum(SPACE_WIDTH * em, x1 - x0) / 2 * (x1 - x0 > em / 2)  # a box may touch its label
    x, advance, replaces = x0 + margin, x1 - x0 - 2 * margin, np.array([sign.replaces for sign in signs])
    x[replaces], advance[replaces] = glyphs.x[neighbour[replaces]], glyphs.advance[neighbour[replaces]]
    at = np.where(neighbour < 0, len(glyphs), neighbour + (glyphs.x[neighbour] <= x))
    is_labelled = (neighbour >= 0) & (np.abs(glyphs.x[neighbour] - x1) < LABEL_GAP * em)

    def plus(array: Any, values: Any) -> Any:
        return None if array is None else np.insert(array, at, values, axis=0)

    return replace(
        glyphs,
        code=plus(glyphs.code, [ord(sign.text) for sign in signs]),
        x=plus(glyphs.x, x),
        y=plus(glyphs.y, np.where(neighbour < 0, (top + bottom) / 2 + MIDDLE * em, glyphs.y[neighbour])),
        advance=plus(glyphs.advance, advance),
        size=plus(glyphs.size, em),
        angle=plus(glyphs.angle, 0),
        font=plus(glyphs.font, len(glyphs.fonts)),
        fonts=(*glyphs.fonts, DRAWN_SIGNS),
        hidden=plus(glyphs.hidden, 0),
        ink_box=plus(glyphs.ink_box, np.nan),
        mark=None if glyphs.mark is None else plus(glyphs.mark, glyphs.mark[neighbour] * is_labelled),
        run=plus(glyphs.run, -1),
    )
