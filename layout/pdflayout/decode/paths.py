"""Sort a page's painted paths into rules, fills and drawings, all at once.

The text of all paths becomes one array of numbers, in which each operator is a huge marker value. A curve
stands as two segments, which meet halfway between its control points.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import columns_of, rolled, run_lengths, run_starts, steps, where
from pdflayout.base.content import Floats, Indices, Mask
from pdflayout.base.evidence import MOST
from pdflayout.base.limits import MAX_PAIRS
from pdflayout.pdf.objects import Matrix, Rectangle, Stream, is_slanted
from pdflayout.text.patterns import pattern

# A path's operators, the CTM, a sum of the flags below, how many strings it could hide, the clip, the width
# of its line, and the operands of its fill's colour.
Painted = tuple[bytes, Matrix, int, int, Rectangle, float, bytes]
# An image's CTM, how many strings it could hide, the clip, and its stream unless it is inline.
Picture = tuple[Matrix, int, Rectangle, Stream | None]
FILL, STROKE, CLOSE, WHITE_FILL, WHITE_STROKE, BLENDED = 1, 2, 4, 8, 16, 32
ODD_CLIP, CLEAR = 64, 128  # it may be cut to another shape; it is too transparent to see

# These are in points, since a path has no em.
_MAX_RULE_THICKNESS = 3.0  # the heaviest table borders
_MIN_BAND_THICKNESS = 2 * _MAX_RULE_THICKNESS  # of the shading of a row
_MIN_BORDER_THICKNESS = 0.01  # less is only the rounding of two equal places
_MIN_RULE_ASPECT = 2.0  # a shorter shape is a dot, or the joint of two borders
_MAX_RULE_DRIFT = 0.5  # how far the ends of a level line may differ; also the shortest rule
_MAX_RULE_SLOPE = 0.005  # for long lines, traced from a scan
_MAX_LETTER_SIZE = 30.0  # the strokes of larger letters are too thick to pass for rules
# Paths are parsed in batches of this many bytes. A page with more than the total is a map or a plot,
# whose further paths would tell us nothing.
_BATCH_BYTES = 1 << 18
_TOTAL_BYTES = 8 << 20

# A rule still shows in part if its centre line is this far outside its clip.
_AROUND_CENTRE = np.array((-1, -1, 1, 1)) * _MAX_RULE_THICKNESS / 2
# The left, top, right and foot of a box, each as a box.
_SIDES = np.array([(0, 1, 0, 3), (0, 1, 2, 1), (2, 1, 2, 3), (0, 3, 2, 3)])
_OPPOSITE, _ARE_X = np.array((2, 3, 0, 1)), np.array((True, False, True, False))  # for each edge of a box
_AREA_ROUNDING = 0.002  # the share of a rectangle's area that the rounding of its corners may change
_MAX_COVER_SHARE = 0.25  # of the page
_PAINTS = np.array([[FILL], [STROKE], [WHITE_FILL], [WHITE_STROKE]])
_NO_BOXES, _NO_COVERS = np.empty((0, 4)), np.empty((0, 5))
_NO_BLOCKS = _NO_BOXES, np.empty(0, np.intp), _NO_BOXES, _NO_COVERS

_MARK = 1e22  # the largest power of ten that float() parses quickly
_PATH, _MOVE, _LINE, _CURVE, _SHUT, _RECTANGLE = range(1, 7)
_MARKERS = {b"re": _RECTANGLE, b"m": _MOVE, b"l": _LINE, b"c": _CURVE, b"h": _SHUT, b"|": _PATH}
_AS_CURVES = bytes.maketrans(b"vy\0", b"cc ")
_WITHOUT_OPERATORS = bytes.maketrans(b"mlcvyhre", b" " * 8)
_MAX_SIMPLE_BYTES = 512
_MAX_RECTANGLE_POINTS = 6  # its corners, the first again, and a close
_OPERAND_COUNT = np.array([0, 0, 2, 2, 4, 0, 4])
_POINT_COUNT = np.array([0, 0, 1, 1, 2, 1, 5])
_ACROSS, _UP = np.array([[0.0, 1, 1, 0, 0], [0, 0, 1, 1, 0]])  # for each point of a rectangle
_NUMBER = pattern(rb"-?(?:\d++\.?\d*+|\.\d++)(?:e-?\d++)?")


class Subpaths(NamedTuple):
    """A batch of paths, as the ends of their segments on the page. A subpath starts at each of `starts`."""

    painted: list[Painted]
    x: Floats
    y: Floats
    curved: Mask  # whether a curve leads to the point
    # The rest have an entry for each subpath.
    starts: Indices
    lengths: Indices  # how many points it has
    path: Indices  # into `painted`
    how: Indices
    boxes: Floats


class Shapes(NamedTuple):
    """Boxes, as `PageContent` describes them."""

    rules: Floats
    fills: Floats
    drawings: Floats
    outlines: Floats
    images: Floats
    shadings: Floats
    covers: Floats  # the opaque rectangles, with a fifth column: how many strings were shown before each
    subpaths: list[Subpaths]
    are_complete: bool  # no path was passed over
    pictures: list[Picture]  # all images, whether or not they are on the page or thin enough to be rules
    picture_boxes: Floats
    scribbles: Sequence[Floats] = ()  # the corners of each stroke of an ink annotation


def find_shapes(
    paths: list[Painted], images: list[Picture], shadings: list[Rectangle], width: float, height: float
) -> Shapes:
    batches = list(_batches(paths))
    subpaths = list(filter(None, map(_subpaths, batches)))
    found = list(map(_classify, subpaths)) or [(*[_NO_BOXES] * 5, _NO_COVERS)]
    *boxes, covers = (np.concatenate(kind) if len(kind) > 1 else kind[0] for kind in zip(*found, strict=True))
    page = np.array((0, 0, width, height))
    rules, white_rules, fills, drawings, outlines = (_clip(kind, page) for kind in boxes)
    if len(white_rules):
        rules = np.concatenate((rules, white_rules[_over(white_rules, fills)]))
    pictures = whole = _NO_BOXES
    if images:
        matrices, before, clips, _ = zip(*images, strict=True)
        pictures = whole = _image_boxes(matrices)
        # A large picture over text is a scan, and the text is its OCR layer.
        is_cover = _extents(pictures).prod(axis=1) < _MAX_COVER_SHARE * width * height
        is_cover &= [not is_slanted(matrix) for matrix in matrices]
        covers = np.concatenate((covers, _covers(pictures, np.array(before), clips)[is_cover]))
        pictures = _clip(pictures, page)
        hairline = _is_thin(pictures)
        rules, pictures = np.concatenate((rules, _centre_lines(pictures[hairline]))), pictures[~hairline]
    areas, are_complete = np.array(shadings).reshape(-1, 4), sum(map(len, batches)) == len(paths)
    covers = covers[covers[:, 4] > 0]
    return Shapes(
        rules, fills, drawings, outlines, pictures, areas, covers, subpaths, are_complete, images, whole
    )


def coloured_boxes(parts: Subpaths) -> Floats:
    """Boxes that hold all paint that may not be white: one for each fill, and each segment of a stroke."""
    how = np.where(parts.how & BLENDED, parts.how & ~(WHITE_FILL | WHITE_STROKE), parts.how)
    filled = how & (FILL | WHITE_FILL) == FILL
    filled &= ~_hollow_frames(parts, filled & are_rectangles(parts))[1]
    ends = np.array((parts.x, parts.y)).T
    begins = rolled(ends, 1)
    begins[parts.starts] = ends[parts.starts]
    # A round or square cap reaches as far beyond the end as the stroke does to each side.
    reach = np.array(list(map(_line_width, parts.painted)))[parts.path.repeat(parts.lengths), None] / 2
    segments = np.hstack((np.minimum(begins, ends) - reach, np.maximum(begins, ends) + reach))
    stroked = how & (STROKE | WHITE_STROKE) == STROKE
    return np.concatenate((parts.boxes[filled], segments[stroked.repeat(parts.lengths)]))


def _line_width(painted: Painted) -> float:
    """The width of a path's stroke on the page, in the direction in which it is widest."""
    a, b, c, d, _, _ = painted[1]
    return abs(painted[5]) * max(math.hypot(a, b), math.hypot(c, d))


def _covers(boxes: Floats, before: Indices, clips: Sequence[Rectangle] | Floats) -> Floats:
    limits = np.array(clips).reshape(-1, 4)
    return np.column_stack(
        (np.maximum(boxes[:, :2], limits[:, :2]), np.minimum(boxes[:, 2:], limits[:, 2:]), before)
    )


def simple_bounds(path: bytes) -> Rectangle | None:
    """The box around a rectangle or a short path of lines and curves, before the CTM."""
    if len(path) > _MAX_SIMPLE_BYTES:
        return None
    try:
        numbers = list(map(float, path.translate(_WITHOUT_OPERATORS).split()))
    except ValueError:
        return None
    if b"re" in path:
        if len(numbers) != 4:
            return None
        x, y, width, height = numbers
        return x, y, x + width, y + height
    xs, ys = numbers[0::2], numbers[1::2]
    return (min(xs), min(ys), max(xs), max(ys)) if xs and len(xs) == len(ys) else None


def as_band(path: bytes, width: float, matrix: Matrix, has_caps: bool) -> bytes | None:
    """The rectangle that a straight stroke fills, if it is too thick for a rule. TeX shades rows so."""
    if width * width * abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]) <= _MIN_BAND_THICKNESS**2:
        return None
    box = simple_bounds(path) if path.count(b"m") == 1 else None
    if box is None or (box[0] == box[2]) == (box[1] == box[3]):
        return None
    x0, y0, x1, y1 = box
    cap = width / 2 * has_caps
    dx, dy = (cap, width / 2) if y0 == y1 else (width / 2, cap)
    return b"%f %f %f %f re" % (x0 - dx, y0 - dy, x1 - x0 + 2 * dx, y1 - y0 + 2 * dy)


def _batches(paths: list[Painted]) -> Iterator[list[Painted]]:
    batch: list[Painted] = []
    size = total = 0
    for path in paths:
        length = len(path[0])
        if total + length > _TOTAL_BYTES:
            continue
        batch.append(path)
        size, total = size + length, total + length
        if size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _numbers(batch: list[Painted]) -> Floats:
    text = b"|".join([b"", *(each[0] + b" h" if each[2] & CLOSE else each[0] for each in batch)])
    text = text.translate(_AS_CURVES)
    for operator, kind in _MARKERS.items():
        text = text.replace(operator, b" %de22 " % kind)
    tokens = text.split()
    try:
        return np.fromiter(map(float, tokens), float, len(tokens))
    except ValueError:
        return np.array(list(map(float, _NUMBER.findall(text))))


def _subpaths(batch: list[Painted]) -> Subpaths | None:
    numbers = _numbers(batch)
    at = where((numbers >= _MARK) & (numbers <= _RECTANGLE * _MARK * 1.01))
    kind = np.rint(numbers[at] / _MARK).astype(np.intp)
    path = np.minimum((kind == _PATH).cumsum() - 1, len(batch) - 1)
    operands = steps(at, -1) - 1
    count = _POINT_COUNT[kind] * (operands >= _OPERAND_COUNT[kind])
    corner = np.arange(count.sum()) - (count.cumsum() - count).repeat(count)
    at, kind, path = at.repeat(count), kind.repeat(count), path.repeat(count)
    x, y = numbers[at - 2], numbers[at - 1]
    begins, curved = (kind == _MOVE) | (steps(path, -1) > 0), kind == _CURVE
    if len(box := where(kind == _RECTANGLE)):
        x[box] = numbers[at[box] - 4] + x[box] * _ACROSS[corner[box]]
        y[box] = numbers[at[box] - 3] + y[box] * _UP[corner[box]]
        begins[box] = corner[box] == 0
    if len(bend := where(curved & (corner == 0))):
        near = at[bend] - 4
        far = near - 2 * (operands.repeat(count)[bend] >= 6)  # v and y have only one control point
        x[bend], y[bend] = (numbers[near] + numbers[far]) / 2, (numbers[near + 1] + numbers[far + 1]) / 2
    if not len(starts := where(begins)):
        return None
    if len(shut := where(kind == _SHUT)):
        origin = starts[starts.searchsorted(shut, "right") - 1]
        x[shut], y[shut] = x[origin], y[origin]
    a, b, c, d, e, f = columns_of([painted[1] for painted in batch]).take(path, axis=1)
    x, y, path = x * a + y * c + e, x * b + y * d + f, path[starts]
    how, boxes = np.array([painted[2] for painted in batch])[path], _boxes((x, y, x, y), starts)
    return Subpaths(batch, x, y, curved, starts, run_lengths(starts, len(x)), path, how, boxes)


def _classify(parts: Subpaths) -> tuple[Floats, ...]:
    """Rules, white rules, fills, drawings, outlines and covers."""
    batch, _, _, _, _, count, path, how, boxes = parts
    filled, stroked, white_fill, white_stroke = how & _PAINTS > 0
    is_side, all_square, is_frame = _straightness(parts)
    clips = columns_of([painted[4] for painted in batch]).T[path]
    thin = filled & is_frame & _is_thin(boxes)
    bars = thin & ~(stroked & ~white_stroke & white_fill)
    drawings = _NO_BOXES
    if not all_square.all():
        bars &= ~_in_lettering(parts, filled & ~all_square, thin)
        drawn = ~all_square & ~thin & ((filled & ~white_fill) | (stroked & ~white_stroke))
        of_drawings = run_starts(path[drawn])
        drawings = _clip(_boxes(boxes[drawn].T, of_drawings), clips[drawn][of_drawings])
    blocks = filled & all_square & (count >= 4) & (_thickness(boxes) > _MAX_RULE_THICKNESS)
    borders, of_borders, fills, covers = _read_blocks(parts, blocks, clips) if blocks.any() else _NO_BLOCKS

    # A thin box that is filled and stroked is one rule.
    sides, of_sides = _segments(parts, is_side & (stroked & is_frame & ~bars).repeat(count))
    rules = _centre_lines(np.concatenate((sides, boxes[bars], borders)))
    white = np.concatenate((white_stroke[of_sides], white_fill[bars], white_fill[of_borders]))
    limits = clips[np.concatenate((of_sides, where(bars), of_borders))] + _AROUND_CENTRE
    dark_rules, white_rules = (_clip(rules[which], limits[which]) for which in (~white, white))
    return dark_rules, white_rules, fills, drawings, boxes[filled & (count > _MAX_RECTANGLE_POINTS)], covers


def _read_blocks(parts: Subpaths, blocks: Mask, clips: Floats) -> tuple[Floats, Indices, Floats, Floats]:
    """Of the fills that are too thick for rules: the sides of frames, their subpaths, fills and covers."""
    boxes, path, coloured = parts.boxes, parts.path, blocks & (parts.how & WHITE_FILL == 0)
    frames, hollow = _hollow_frames(parts, coloured)
    solid = coloured & ~hollow
    plain = where(blocks & are_rectangles(parts) & (np.bincount(path)[path] == 1))
    before = np.array([parts.painted[number][3] for number in path[plain].tolist()], np.intp)
    covers = _covers(boxes[plain], before, clips[plain])
    return *_borders(boxes, frames), _clip(boxes[solid], clips[solid]), covers


def _segments(parts: Subpaths, is_end: Mask) -> tuple[Floats, Indices]:
    """The box from each chosen point back to the point before it, and the subpath of each."""
    x, y, ends = parts.x, parts.y, where(is_end)
    first, second = np.array((x[ends - 1], y[ends - 1])), np.array((x[ends], y[ends]))
    boxes = np.concatenate((np.minimum(first, second), np.maximum(first, second))).T
    return boxes, parts.starts.searchsorted(ends, "right") - 1


def _in_lettering(parts: Subpaths, curved: Mask, thin: Mask) -> Mask:
    """The short parts of paths that are mostly curved, such as the bar of an A in text drawn as outlines."""
    is_lettering = np.bincount(parts.path, curved & ~thin) > np.bincount(parts.path, thin)
    return np.asarray(is_lettering[parts.path] & (_extents(parts.boxes).max(axis=1) < _MAX_LETTER_SIZE))


def are_rectangles(parts: Subpaths) -> Mask:
    """Which subpaths fill their whole box. An L has as few points as a closed rectangle, but less area."""
    x, y = (axis - axis[parts.starts].repeat(parts.lengths) for axis in (parts.x, parts.y))
    area = np.abs(np.add.reduceat(x * rolled(y, 1) - y * rolled(x, 1), parts.starts)) / 2
    is_full = np.abs(area - _extents(parts.boxes).prod(axis=1)) <= _AREA_ROUNDING * area
    return np.asarray(is_full & (parts.lengths <= _MAX_RECTANGLE_POINTS))


def _straightness(parts: Subpaths) -> tuple[Mask, Mask, Mask]:
    """Which points end a level or upright line, and which subpaths have only such lines, or mostly."""
    _, x, y, curved, starts, count, _, _, boxes = parts
    dx, dy = np.abs(steps(x, 0)), np.abs(steps(y, 0))
    dx[starts] = dy[starts] = 0
    length, drift = np.maximum(dx, dy), np.minimum(dx, dy)
    square = drift <= np.minimum(np.maximum(_MAX_RULE_DRIFT, _MAX_RULE_SLOPE * length), length / 4)
    if curved.any():  # some producers draw straight lines as flat curves
        is_flat = _thickness(boxes) <= _MAX_RULE_DRIFT
        square &= ~curved | is_flat.repeat(count)
    straight, whole = np.add.reduceat(length * square, starts), np.add.reduceat(length, starts)
    all_square = np.logical_and.reduceat(square, starts)
    # A frame with round corners is mostly straight, unlike a plotted line.
    return square & (length >= _MAX_RULE_DRIFT), all_square, straight >= MOST * whole


def _hollow_frames(parts: Subpaths, blocks: Mask) -> tuple[Indices, Mask]:
    """The frames that are filled as one rectangle just inside another: the first of each pair, and both."""
    pairs = where(blocks[:-1] & blocks[1:] & (parts.path[:-1] == parts.path[1:]))
    hollow = np.zeros(len(blocks), bool)
    if len(pairs):
        gaps = np.abs(parts.boxes[pairs] - parts.boxes[pairs + 1]).max(axis=1)
        pairs = pairs[(gaps > 0) & (gaps <= _MAX_RULE_THICKNESS)]
        hollow[pairs] = hollow[pairs + 1] = True
    return pairs, hollow


def _borders(boxes: Floats, pairs: Indices) -> tuple[Floats, Indices]:
    """The sides of hollow frames, and the subpath of each.

    A side on which the two rectangles meet has no ink. That is how a border under a cell alone is drawn.
    """
    first, second = boxes[pairs], boxes[pairs + 1]
    has_ink = np.abs(first - second) > _MIN_BORDER_THICKNESS
    return ((first + second) / 2)[:, _SIDES][has_ink], pairs[has_ink.nonzero()[0]]


def _boxes(edges: Sequence[Floats] | Floats, starts: Indices) -> Floats:
    """The box around each run of boxes, which are given as a row for each edge."""
    (x0, top, x1, bottom), least, most = edges, np.minimum.reduceat, np.maximum.reduceat
    return np.array((least(x0, starts), least(top, starts), most(x1, starts), most(bottom, starts))).T


def _extents(boxes: Floats) -> Floats:
    return boxes[:, 2:] - boxes[:, :2]


def _thickness(boxes: Floats) -> Floats:
    return np.minimum(boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1])


def _is_thin(boxes: Floats) -> Mask:
    width, height = _extents(boxes).T
    thickness, length = np.minimum(width, height), np.maximum(width, height)
    long_enough = length >= np.maximum(_MIN_RULE_ASPECT * thickness, _MAX_RULE_DRIFT)
    return np.asarray((thickness <= _MAX_RULE_THICKNESS) & long_enough)


def centres(boxes: Floats) -> Floats:
    """The centre of each box, as a box with no size."""
    return (boxes + boxes.take(_OPPOSITE, axis=1)) / 2


def _centre_lines(boxes: Floats) -> Floats:
    width, height = _extents(boxes).T
    return np.where((width >= height)[:, None] ^ _ARE_X, centres(boxes), boxes)


def _image_boxes(images: Sequence[Matrix]) -> Floats:
    matrices = columns_of(images).T
    across, up, origin = matrices[:, :2], matrices[:, 2:4], matrices[:, 4:]
    low = origin + np.minimum(across, 0) + np.minimum(up, 0)
    return np.hstack((low, low + np.abs(across) + np.abs(up)))


def _clip(boxes: Floats, limits: Floats) -> Floats:
    """What is left of the boxes within one box, or each within its own."""
    if not len(boxes):
        return boxes
    starts, ends = np.maximum(boxes[:, :2], limits[..., :2]), np.minimum(boxes[:, 2:], limits[..., 2:])
    return np.asarray(np.concatenate((starts, ends), axis=1)[(starts <= ends).all(axis=1)])


def _over(rules: Floats, fills: Floats) -> Mask:
    """Which rules touch a fill. A white rule shows nowhere else."""
    if len(rules) * len(fills) > MAX_PAIRS:
        return np.ones(len(rules), bool)
    middle = ((rules[:, :2] + rules[:, 2:]) / 2)[:, None]
    near = (middle >= fills[:, :2] - _MAX_RULE_THICKNESS) & (middle <= fills[:, 2:] + _MAX_RULE_THICKNESS)
    return np.asarray((near[:, :, 0] & near[:, :, 1]).any(axis=1))
