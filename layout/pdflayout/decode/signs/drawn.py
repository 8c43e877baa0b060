"""Find the small drawings of a page that have the form of a sign, whatever they turn out to be for."""

from collections.abc import Iterator, Sequence
from itertools import compress, repeat
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import components, where
from pdflayout.base.content import Floats, Indices, Mask
from pdflayout.base.limits import MAX_LISTED, MAX_TRIED
from pdflayout.decode.paths import (
    BLENDED,
    CLEAR,
    FILL,
    ODD_CLIP,
    STROKE,
    WHITE_FILL,
    WHITE_STROKE,
    Picture,
    Shapes,
    Subpaths,
    are_rectangles,
    image_boxes,
)
from pdflayout.decode.signs import SIDES, are_small, box_sides
from pdflayout.decode.signs.bitmaps import ink_of
from pdflayout.decode.signs.figures import Figure, frame_figure, stroke_figure, traced
from pdflayout.pdf.objects import as_int

EDGE = 1.6  # points; how far the lines of one box's side or corner lie apart
SQUARENESS = 1.3  # the most that a box or a bullet is wider than tall, or taller than wide
INNER_EDGE = 0.7  # of a frame's size; a smaller figure within it is its content
MAX_PIECES = 2 * MAX_LISTED  # a page with more small shapes is a plot or a map
MAX_PARTS = 8  # of one sign: its shading, border and tick, each perhaps drawn twice
MAX_CORNERS = 80  # of a sign's outline
BLOT_CORNERS = 12  # of a triangle, an arrow or a star; an icon or a letter in outlines has more

WHITE = b"white"  # the colour of a shape that shows only on a dark background

_SHADED = b"shaded"  # in place of an image's name, for a gradient such as the balls of a slide's list


class SmallDrawing(NamedTuple):
    """Small shapes that overlap each other."""

    box: Floats
    frame: Figure = ""
    is_solid: bool = False  # its frame is filled with a colour
    content: Figure = ""  # a circle is the dot of a radio button
    colour: bytes = b""  # of a solid shape; of an image, what its copies have in common
    is_blot: bool = False  # it is one solid shape or one image, which may be a bullet in any form

    @property
    def may_be_sign(self) -> bool:
        return bool(self.frame or self.content or self.is_blot)


class _SmallShape(NamedTuple):
    box: Floats
    points: Floats | None  # None if they are unknown
    frame: Figure = ""
    how: int = STROKE
    path: int = -1
    subpath: int = -1  # if it is one, which is traced only when it may be part of a sign
    image: bytes = b""  # if it is one, what its copies have in common

    @property
    def is_filled(self) -> bool:
        return self.how & (FILL | WHITE_FILL) == FILL

    @property
    def is_coloured(self) -> bool:
        return self.is_filled or self.how & (STROKE | WHITE_STROKE) == STROKE


def find_drawings(
    shapes: Shapes, images: Sequence[Picture], scribbles: Sequence[Floats]
) -> list[SmallDrawing]:
    """`scribbles` has the corners of each stroke of an ink annotation."""
    pieces = [
        *_stamped(images),
        *(
            _SmallShape(box, None, image=_SHADED)
            for box in shapes.shadings[are_small(shapes.shadings)][:MAX_PIECES]
        ),
        *(_SmallShape(_around(each), traced(each)) for each in scribbles[:MAX_LISTED]),
    ]
    parts = shapes.subpaths[0] if len(shapes.subpaths) == 1 else None  # more paths than one batch make a map
    if parts and len(small := where(are_small(parts.boxes))) <= MAX_PIECES:
        ruled = [_ruled(box, parts) for box in _ruled_boxes(shapes.rules)]
        frames = np.vstack((parts.boxes[small], *(piece.box for piece in ruled)))
        small = np.union1d(small, _narrow_within(frames, parts))
        hows, paths = parts.how[small].tolist(), parts.path[small].tolist()
        drawn = map(_SmallShape, parts.boxes[small], repeat(None), repeat(""), hows, paths, small.tolist())
        pieces += _visible([*drawn, *ruled], parts)
    if not 0 < len(pieces) <= 2 * MAX_PIECES:
        return []
    boxes = np.array([piece.box for piece in pieces])
    firsts, seconds = np.triu(meet(boxes[:, None], boxes, EDGE / 2), 1).nonzero()
    groups: dict[int, list[_SmallShape]] = {}
    for piece, group in zip(
        pieces, components(len(pieces), zip(firsts.tolist(), seconds.tolist(), strict=True)), strict=True
    ):
        groups.setdefault(group, []).append(piece)
    coloured = [_read(group, parts) for group in groups.values() if any(piece.is_coloured for piece in group)]
    lone = (piece for piece, *others in groups.values() if not (others or piece.is_coloured))
    white = (_traced(piece, parts) for piece in lone if parts and piece.how & FILL)
    return coloured + [SmallDrawing(each.box, each.frame, True, colour=WHITE) for each in white if each.frame]


def _narrow_within(frames: Floats, parts: Subpaths) -> Indices:
    """The narrow subpaths in the middle of a small shape, such as a dash or one arm of a tick in a box."""
    length = (parts.boxes[:, 2:] - parts.boxes[:, :2]).max(axis=1)
    narrow = where((length >= SIDES[0]) & (length <= SIDES[1]) & ~are_small(parts.boxes))[:MAX_PIECES]
    boxes = parts.boxes[narrow][:, None]
    centres = (boxes + boxes[..., [2, 3, 0, 1]]) / 2
    return narrow[(lie_in(boxes, frames, EDGE) & lie_in(centres, frames, -EDGE)).any(axis=1)]


def _visible(pieces: list[_SmallShape], parts: Subpaths) -> list[_SmallShape]:
    """Without those that are transparent, cut by their clips, or wholly under a later opaque rectangle."""
    if not pieces:
        return pieces
    boxes = np.array([piece.box for piece in pieces])
    clips = np.array([parts.painted[piece.path][4] for piece in pieces])
    covers = where((parts.how & (FILL | CLEAR | ODD_CLIP | BLENDED) == FILL) & are_rectangles(parts))
    covers = np.array([n for n in covers[-MAX_PIECES:].tolist() if parts.painted[parts.path[n]][3]], np.intp)
    is_later = parts.path[covers] > np.array([piece.path for piece in pieces])[:, None]
    cover_clips = np.array([parts.painted[path][4] for path in parts.path[covers].tolist()]).reshape(-1, 4)
    is_under = lie_in(boxes[:, None], parts.boxes[covers], -EDGE / 4) & lie_in(boxes[:, None], cover_clips)
    is_covered = (is_under & is_later).any(axis=1)
    is_seen = ~is_covered & lie_in(boxes, clips, EDGE)
    return [piece for piece in compress(pieces, is_seen) if not piece.how & CLEAR]


def meet(boxes: Floats, box: Floats, margin: float = 0.0) -> Mask:
    meets: Mask = (boxes[..., 0] <= box[..., 2] + margin) & (boxes[..., 2] >= box[..., 0] - margin)
    return meets & (boxes[..., 1] <= box[..., 3] + margin) & (boxes[..., 3] >= box[..., 1] - margin)


def lie_in(boxes: Floats, box: Floats, margin: float = 0.0) -> Mask:
    inside: Mask = (boxes[..., :2] >= box[..., :2] - margin) & (boxes[..., 2:] <= box[..., 2:] + margin)
    return inside[..., 0] & inside[..., 1]


def _around(points: Floats) -> Floats:
    return np.concatenate((points.min(axis=0), points.max(axis=0)))


def _is_square(box: Floats) -> bool:
    width, height = box[2:] - box[:2]
    return bool(width < SQUARENESS * height and height < SQUARENESS * width)


def _traced(piece: _SmallShape, parts: Subpaths) -> _SmallShape:
    start, length = parts.starts[piece.subpath], parts.lengths[piece.subpath]
    if piece.subpath < 0 or length > MAX_CORNERS:
        return piece
    corners = np.array((parts.x[start : start + length], parts.y[start : start + length])).T
    points = traced(np.vstack((corners, corners[:1])) if piece.how & FILL else corners)
    frame = frame_figure(points) if length > 3 and _is_square(piece.box) else ""
    if frame and piece.how & ODD_CLIP and lie_in(np.array(parts.painted[piece.path][4]), piece.box, EDGE / 4):
        frame = "circle"  # a browser fills a square through a round clip
    return piece._replace(points=points, frame=frame)


def _stamped(images: Sequence[Picture]) -> Iterator[_SmallShape]:
    inks: dict[int, Floats | None] = {}
    boxes = image_boxes([picture[0] for picture in images]) if images else np.empty((0, 4))
    for number in where(are_small(boxes))[:MAX_PIECES].tolist():
        matrix, _, _, image = images[number]
        if image and id(image) not in inks and len(inks) < MAX_TRIED:
            inks[id(image)] = ink_of(image)
        # Images of one length count as copies, since a file may store each copy as a separate object.
        name = b"%d" % as_int(image.entries.get("Length")) if image else b"inline"
        if (ink := inks.get(id(image))) is None:
            yield _SmallShape(boxes[number], None, image=name)
        else:
            points = ink @ np.reshape(matrix[:4], (2, 2)) + matrix[4:]
            yield _SmallShape(_around(points), points, image=b"%b %d" % (name, len(ink)))


def _ruled_boxes(rules: Floats) -> Iterator[Floats]:
    """Small squares of rules that no other rule touches, as one would a table's cell."""
    level, upright = (sides[: 2 * MAX_PIECES] for sides in box_sides(rules))
    if not len(level) or not len(upright):
        return
    tops, lefts = (np.abs(level[:, None, :2] - upright[:, :2]).max(axis=2) < EDGE).nonzero()
    corners = np.column_stack((upright[lefts, 0], level[tops, 1], level[tops, 2], upright[lefts, 3]))
    for box in corners[:MAX_PIECES]:
        sides = rules[meet(rules, box, EDGE)]
        if _is_square(box) and lie_in(sides, box, EDGE).all():
            is_side = np.abs(sides - box) < EDGE
            if (is_side.sum(axis=1) == 3).all() and (~is_side).any(axis=0).all():  # just four edges
                yield box


def _ruled(box: Floats, parts: Subpaths) -> _SmallShape:
    """A square of rules, which is painted as the first small path within it is."""
    number = int(lie_in(parts.boxes, box, EDGE).argmax())
    return _SmallShape(box, None, "square", STROKE | int(parts.how[number]) & CLEAR, int(parts.path[number]))


def _read(group: list[_SmallShape], parts: Subpaths | None) -> SmallDrawing:
    group = [piece for piece in group if piece.image != _SHADED] or group  # It may only shade a box.
    box = _around(np.array([piece.box for piece in group]).reshape(-1, 2))
    if (
        len(group) > MAX_PARTS
        and np.ptp([piece.box[:2] + piece.box[2:] for piece in group], axis=0).max() < EDGE
    ):
        return SmallDrawing(box, colour=_SHADED, is_blot=True)  # rings that stand for a shaded ball
    if len(group) > MAX_PARTS or not are_small(box[None])[0]:  # such as a word in outlines
        return SmallDrawing(box)
    group = [_traced(piece, parts) for piece in group] if parts else group
    outer = max(group, key=lambda piece: (bool(piece.frame), piece.box[2] - piece.box[0]))
    size = outer.box[2] - outer.box[0]
    edges = [p for p in group if p.frame == outer.frame != "" and p.box[2] - p.box[0] > INNER_EDGE * size]
    rest = [piece for piece in group if not any(piece is edge for edge in edges)]
    # The last fill decides whether the frame is solid. Two outlines in one path are a ring, which is not.
    fills = [piece for piece in edges if piece.how & FILL]
    is_solid = bool(fills) and fills[-1].is_filled and sum(p.path == fills[-1].path for p in fills) == 1
    rest = [piece for piece in rest if is_solid or piece.is_coloured]  # a white tick on white is switched off
    content = _content(rest, is_solid)
    if rest and not content:
        return _blot(box, group, parts)
    frame = outer.frame if any(piece.is_coloured for piece in edges) else ""
    return SmallDrawing(
        box, frame, is_solid, content, _colour(fills[-1], parts) if parts and is_solid else b""
    )


def _colour(piece: _SmallShape, parts: Subpaths) -> bytes:
    """The operands of a shape's fill, evenly spaced. Black has none, as on a page that sets no colour."""
    operands = b" ".join(parts.painted[piece.path][6].split())
    return operands if operands.strip(b"0. ") else b""


def _blot(box: Floats, group: list[_SmallShape], parts: Subpaths | None) -> SmallDrawing:
    """A drawing of no known form. It may be drawn twice, as a fill and as its outline."""
    piece = group[0]
    if not all(lie_in(box, other.box, EDGE) for other in group):
        return SmallDrawing(box)
    if piece.is_filled and parts and parts.lengths[piece.subpath] <= BLOT_CORNERS:
        return SmallDrawing(box, colour=_colour(piece, parts), is_blot=True)
    return SmallDrawing(box, colour=piece.image, is_blot=bool(piece.image))


def _content(pieces: list[_SmallShape], is_on_colour: bool) -> Figure:
    points = [piece.points for piece in pieces if piece.points is not None]
    if not points or len(points) < len(pieces):
        return ""
    if all(piece.frame == "circle" for piece in pieces):
        return "circle" if pieces[-1].is_filled and not is_on_colour else ""
    figure = stroke_figure(np.concatenate(points))
    # A dark cross on a solid square is a chart's marker.
    return "" if figure == "cross" and is_on_colour and pieces[0].is_coloured else figure
