"""The shape of a Type 3 glyph that is one bitmap or some filled paths, as nearly all letters are."""

import re

import numpy as np

from pdflayout.base.content import Floats
from pdflayout.decode.shapes.fax import undo_fax
from pdflayout.decode.shapes.features import PolygonPen, Shape, filled, scaled
from pdflayout.pdf import filters, syntax
from pdflayout.pdf.objects import (
    Dictionary,
    Matrix,
    as_dict,
    as_int,
    as_list,
    as_name,
    bounds,
    multiply,
    one_or_many,
)
from pdflayout.text.patterns import pattern

_MAX_BYTES = 1 << 16
_MAX_PIXELS = 1 << 20
_IMAGE = pattern(rb"\bBI\b(.{1,1000}?)\bID\s(.*)EI\b", re.DOTALL)
_OPERATION = pattern(rb"((?:[-+.\d]++\s++)*+)([A-Za-z][A-Za-z01*]?)\b")


def type3_shape(content: bytes, matrix: Matrix) -> Shape | None:
    """`matrix` takes the glyph's space to ems. Raises anything on a glyph that is drawn otherwise."""
    image = _IMAGE.search(content[:_MAX_BYTES])
    pen, saved = PolygonPen(), []
    for operands, operator in _OPERATION.findall(content[: image.start() if image else _MAX_BYTES]):
        numbers = list(map(float, operands.split()))
        if operator == b"cm":
            a, b, c, d, e, f = numbers
            matrix = multiply((a, b, c, d, e, f), matrix)
        elif operator == b"q":
            saved.append(matrix)
        elif operator == b"Q":
            matrix = saved.pop()
        elif operator in (b"S", b"s", b"Do", b"BT"):
            raise ValueError("not filled paths")
        else:
            _add_to_path(pen, operator, numbers, matrix)
    return _bitmap_shape(image[1], image[2], matrix) if image else filled(pen.polygons, (1, 0, 0, 1, 0, 0))


def _add_to_path(pen: PolygonPen, operator: bytes, numbers: list[float], matrix: Matrix) -> None:
    a, b, c, d, e, f = matrix
    if operator == b"re":
        x, y, width, height = numbers
        numbers = [x, y, x + width, y, x + width, y + height, x, y + height]
    points = [
        (x * a + y * c + e, x * b + y * d + f) for x, y in zip(numbers[::2], numbers[1::2], strict=False)
    ]
    if operator in (b"m", b"re"):
        pen.moveTo(points.pop(0))
    if operator in (b"l", b"re"):
        for point in points:
            pen.lineTo(point)
    elif operator in (b"c", b"v", b"y"):
        pen.curveTo(
            *{b"c": points, b"v": [pen.polygons[-1][-1], *points], b"y": [*points, points[-1]]}[operator]
        )


def _bitmap_shape(header: bytes, data: bytes, matrix: Matrix) -> Shape | None:
    items = syntax.parse_all(header)
    entries = dict(zip(items[::2], items[1::2], strict=True))
    bitmap = _bits(entries, data)
    is_inverted = as_list(entries.get("D", entries.get("Decode")))[:1] == [1]
    ink = bitmap if is_inverted else 1 - bitmap
    if matrix[1] or matrix[2]:
        raise ValueError("a turned bitmap")
    upright = ink[:: -1 if matrix[3] > 0 else 1, :: 1 if matrix[0] > 0 else -1]
    return scaled(upright, bounds((0, 0, 1, 1), matrix))


def _bits(entries: Dictionary, data: bytes) -> Floats:
    width, height = (as_int(entries.get(key[0], entries.get(key))) for key in ("Width", "Height"))
    if not 0 < width * height <= _MAX_PIXELS:
        raise ValueError("no bitmap of a character")
    all_settings = one_or_many(entries.get("DP", entries.get("DecodeParms")))
    for name in map(as_name, one_or_many(entries.get("F", entries.get("Filter")))):
        if name.startswith("CC"):
            data = undo_fax(data, width, height, as_dict(all_settings[-1]))
        elif name:
            data = filters.undo(name, data)
    stride = (width + 7) // 8
    rows = np.frombuffer(data[: stride * height], np.uint8).reshape(height, stride)
    return np.unpackbits(rows, axis=1)[:, :width].astype(float)
