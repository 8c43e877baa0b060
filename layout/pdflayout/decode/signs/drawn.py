"""Find the small drawings of a page that have the form of a sign, whatever they turn out to be for."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import components, expand_ranges, where
from pdflayout.base.content import Box, Floats, Indices, Mask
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
    centres,
)
from pdflayout.decode.signs import SIDES, are_small, box_sides
from pdflayout.decode.signs.bitmaps import ink_of
from pdflayout.decode.signs.figures import POINTS_PER_LINE, Figure, frame_figures, stroke_figure, traced
from pdflayout.pdf.objects import around, as_int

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
    arrow: str = ""  # ▲ or ▼, if that shape is a triangle that points up or down

    @property
    def may_be_sign(self) -> bool:
        return bool(self.frame or self.content or self.is_blot)


class _SmallShape(NamedTuple):
    box: Box
    points: Floats | None  # None if they are unknown
    frame: Figure = ""
    how: int = STROKE
    path: int = -1
    corners: int = 0  # of a subpath
    colour: bytes = b""  # the operands of a subpath's fill
    image: bytes = b""  # if it is one, what its copies have in common

    @property
    def is_filled(self) -> bool:
        return self.how & (FILL | WHITE_FILL) == FILL

    @property
    def is_coloured(self) -> bool:
        return self.is_filled or self.how & (STROKE | WHITE_STROKE) == STROKE

    @property
    def width(self) -> float:
        return self.box[2] - self.box[0]


def find_drawings(shapes: Shapes) -> list[SmallDrawing]:
    shadings = shapes.shadings[are_small(shapes.shadings)][:MAX_PIECES].tolist()
    pieces = [
        *_stamped(shapes.pictures, shapes.picture_boxes),
        *(_SmallShape(box, None, image=_SHADED) for box in shadings),
        *map(_scribbled, shapes.scribbles[:MAX_LISTED]),
    ]
    if len(shapes.subpaths) == 1:  # more paths than one batch make a map
        pieces += _painted(shapes.subpaths[0], shapes.rules)
    if not 0 < len(pieces) <= 2 * MAX_PIECES:
        return []
    boxes = np.array([piece.box for piece in pieces])
    firsts, seconds = np.triu(meet(boxes[:, None], boxes, EDGE / 2), 1).nonzero()
    links = zip(firsts.tolist(), seconds.tolist(), strict=True)
    groups: dict[int, list[_SmallShape]] = {}
    for piece, group in zip(pieces, components(len(pieces), links), strict=True):
        groups.setdefault(group, []).append(piece)
    coloured = [_read(group) for group in groups.values() if any(piece.is_coloured for piece in group)]
    lone = (piece for piece, *others in groups.values() if not (others or piece.is_coloured))
    white = (piece for piece in lone if piece.how & FILL and piece.frame)
    return coloured + [SmallDrawing(np.array(each.box), each.frame, True, colour=WHITE) for each in white]


def _painted(parts: Subpaths, rules: Floats) -> list[_SmallShape]:
    """The small subpaths and the squares of rules that can be seen."""
    is_small = are_small(parts.boxes)
    if np.count_nonzero(is_small) > MAX_PIECES:
        return []
    ruled = [_ruled(box, parts) for box in _ruled_boxes(rules)]
    if not (ruled or is_small.any()):
        return []
    frames = np.vstack((parts.boxes[is_small], *(piece.box for piece in ruled)))
    is_small[_narrow_within(frames, parts.boxes, is_small)] = True
    return _visible([*_traced(where(is_small), parts), *ruled], parts)


def _narrow_within(frames: Floats, boxes: Floats, is_small: Mask) -> Indices:
    """The narrow boxes in the middle of a small shape, such as a dash or one arm of a tick in a box."""
    length = np.maximum(*(boxes[:, 2:] - boxes[:, :2]).T)
    narrow = where((length >= SIDES[0]) & (length <= SIDES[1]) & ~is_small)[:MAX_PIECES]
    boxes = boxes[narrow]
    is_within = lie_in(boxes[:, None], frames, EDGE) & lie_in(centres(boxes)[:, None], frames, -EDGE)
    return narrow[is_within.any(axis=1)]


def _traced(numbers: Indices, parts: Subpaths) -> Iterator[_SmallShape]:
    """Some subpaths, each with the points along it and its figure, unless it has too many corners."""
    if not len(numbers):
        return
    first, corners, hows = parts.starts[numbers], parts.lengths[numbers], parts.how[numbers]
    # A fill has one more line, back to its start. One line holds the place of an outline that is not traced.
    lines = np.where(corners > MAX_CORNERS, 1, corners - 1 + (hows & FILL > 0))
    owner, begins = expand_ranges(first, first + lines)
    ends = np.where(begins + 1 < (first + corners)[owner], begins + 1, first[owner])
    points = traced(*(np.array((parts.x[at], parts.y[at])).T for at in (begins, ends)))
    stops = POINTS_PER_LINE * lines.cumsum()
    starts = stops - POINTS_PER_LINE * lines
    columns = (column.tolist() for column in (parts.boxes[numbers], hows, parts.path[numbers], corners))
    outlines = map(slice, starts.tolist(), stops.tolist()), frame_figures(points, starts)
    for box, how, path, count, outline, figure in zip(*columns, *outlines, strict=True):
        *_, clip, _, colour = parts.painted[path]
        frame: Figure = figure if figure and 3 < count <= MAX_CORNERS and _is_square(box) else ""
        if frame and how & ODD_CLIP and _lies_in(clip, box, EDGE / 4):
            frame = "circle"  # a browser fills a square through a round clip
        along = points[outline] if count <= MAX_CORNERS else None
        yield _SmallShape(box, along, frame, how, path, count, colour)


def _visible(pieces: list[_SmallShape], parts: Subpaths) -> list[_SmallShape]:
    """Without those that are transparent, cut by their clips, or wholly under a later opaque rectangle."""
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
    inside: Mask = (boxes[..., 0] >= box[..., 0] - margin) & (boxes[..., 2] <= box[..., 2] + margin)
    return inside & (boxes[..., 1] >= box[..., 1] - margin) & (boxes[..., 3] <= box[..., 3] + margin)


def _lies_in(box: Box, outer: Box, margin: float) -> bool:
    return all(box[at] >= outer[at] - margin and box[at + 2] <= outer[at + 2] + margin for at in (0, 1))


def _is_square(box: Box) -> bool:
    width, height = box[2] - box[0], box[3] - box[1]
    return width < SQUARENESS * height and height < SQUARENESS * width


def _of_points(points: Floats, image: bytes = b"") -> _SmallShape:
    return _SmallShape((*points.min(axis=0), *points.max(axis=0)), points, image=image)


def _scribbled(corners: Floats) -> _SmallShape:
    points = traced(corners[:-1], corners[1:]) if len(corners) > 1 else corners
    return _of_points(corners)._replace(points=points)


def _stamped(images: Sequence[Picture], boxes: Floats) -> Iterator[_SmallShape]:
    inks: dict[int, Floats | None] = {}
    for number in where(are_small(boxes))[:MAX_PIECES].tolist():
        matrix, _, _, image = images[number]
        if image and id(image) not in inks and len(inks) < MAX_TRIED:
            inks[id(image)] = ink_of(image)
        # Images of one length count as copies, since a file may store each copy as a separate object.
        name = b"%d" % as_int(image.entries.get("Length")) if image else b"inline"
        if (ink := inks.get(id(image))) is None:
            yield _SmallShape(boxes[number].tolist(), None, image=name)
        else:
            yield _of_points(ink @ np.reshape(matrix[:4], (2, 2)) + matrix[4:], b"%b %d" % (name, len(ink)))


def _ruled_boxes(rules: Floats) -> Iterator[Floats]:
    """Small squares of rules that no other rule touches, as one would a table's cell."""
    level, upright = (sides[: 2 * MAX_PIECES] for sides in box_sides(rules))
    if not len(level) or not len(upright):
        return
    tops, lefts = (np.abs(level[:, None, :2] - upright[:, :2]).max(axis=2) < EDGE).nonzero()
    corners = np.column_stack((upright[lefts, 0], level[tops, 1], level[tops, 2], upright[lefts, 3]))
    for box in corners[:MAX_PIECES]:
        if _is_square(box) and lie_in(sides := rules[meet(rules, box, EDGE)], box, EDGE).all():
            is_side = np.abs(sides - box) < EDGE
            if (is_side.sum(axis=1) == 3).all() and (~is_side).any(axis=0).all():  # just four edges
                yield box


def _ruled(box: Floats, parts: Subpaths) -> _SmallShape:
    """A square of rules, which is painted as the first small path within it is."""
    number = int(lie_in(parts.boxes, box, EDGE).argmax())
    how = STROKE | int(parts.how[number]) & CLEAR
    return _SmallShape(box.tolist(), None, "square", how, int(parts.path[number]))


def _read(group: list[_SmallShape]) -> SmallDrawing:
    group = [piece for piece in group if piece.image != _SHADED] or group  # It may only shade a box.
    bounds = around([piece.box for piece in group])
    box = np.array(bounds)
    if len(group) > MAX_PARTS:
        boxes = np.array([piece.box for piece in group])
        is_ball = np.ptp(boxes[:, :2] + boxes[:, 2:], axis=0).max() < EDGE  # rings that stand for its shading
        return SmallDrawing(box, colour=_SHADED, is_blot=True) if is_ball else SmallDrawing(box)
    if not are_small(box):  # such as a word in outlines
        return SmallDrawing(box)
    outer = max(group, key=lambda piece: (bool(piece.frame), piece.width))
    edges = [p for p in group if p.frame == outer.frame != "" and p.width > INNER_EDGE * outer.width]
    rest = [piece for piece in group if not any(piece is edge for edge in edges)]
    # The last fill decides whether the frame is solid. Two outlines in one path are a ring, which is not.
    fills = [piece for piece in edges if piece.how & FILL]
    is_solid = bool(fills) and fills[-1].is_filled and sum(p.path == fills[-1].path for p in fills) == 1
    rest = [piece for piece in rest if is_solid or piece.is_coloured]  # a white tick on white is switched off
    content = _content(rest, is_solid)
    if rest and not content:
        return _blot(bounds, group)
    frame = outer.frame if any(piece.is_coloured for piece in edges) else ""
    return SmallDrawing(box, frame, is_solid, content, _colour(fills[-1]) if is_solid else b"")


def _colour(piece: _SmallShape) -> bytes:
    """The operands of a shape's fill, evenly spaced. Black has none, as on a page that sets no colour."""
    operands = b" ".join(piece.colour.split())
    return operands if operands.strip(b"0. ") else b""


def _blot(bounds: Box, group: list[_SmallShape]) -> SmallDrawing:
    """A drawing of no known form. It may be drawn twice, as a fill and as its outline."""
    box, piece = np.array(bounds), group[0]
    if not all(_lies_in(bounds, other.box, EDGE) for other in group):
        return SmallDrawing(box)
    if piece.is_filled and piece.corners <= BLOT_CORNERS:
        return SmallDrawing(box, colour=_colour(piece), is_blot=True, arrow=_arrow(piece))
    return SmallDrawing(box, colour=piece.image, is_blot=bool(piece.image))


def _arrow(piece: _SmallShape) -> str:
    """A triangle points up if its two lower corners are level, and down if its two upper ones are."""
    corners = () if piece.points is None else set(map(tuple, piece.points[::POINTS_PER_LINE].tolist()))
    is_level = (np.diff(sorted(y for _, y in corners)) < EDGE / 4).tolist()
    return "▲" if is_level == [False, True] else "▼" if is_level == [True, False] else ""


def _content(pieces: list[_SmallShape], is_on_colour: bool) -> Figure:
    points = [piece.points for piece in pieces if piece.points is not None]
    if not points or len(points) < len(pieces):
        return ""
    if all(piece.frame == "circle" for piece in pieces):
        return "circle" if pieces[-1].is_filled and not is_on_colour else ""
    figure = stroke_figure(np.concatenate(points))
    # A dark cross on a solid square is a chart's marker.
    return "" if figure == "cross" and is_on_colour and pieces[0].is_coloured else figure
