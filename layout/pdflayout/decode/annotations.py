"""Draw the annotations that a viewer shows as part of the page: filled fields, typed notes and stamps."""

from typing import Any

import numpy as np

from pdflayout.decode.fonts import substitute_font
from pdflayout.decode.interpreter import Interpreter
from pdflayout.decode.paths import STROKE
from pdflayout.decode.placement import Show
from pdflayout.decode.resources import Resources
from pdflayout.decode.state import NO_CLIP
from pdflayout.pdf.objects import (
    Dictionary,
    Matrix,
    Rectangle,
    Stream,
    as_dict,
    as_int,
    as_list,
    as_matrix,
    as_name,
    as_number,
    as_rectangle,
    bounds,
    multiply,
    resolve,
)

NOT_SHOWN = 2 | 32  # the flags Hidden and NoView
_FIELD_COST = 50  # in simple operators
# These only mark up the page's own text, or open in a window of their own.
_WITHOUT_TEXT = frozenset(
    ("Link", "Popup", "Text", "Highlight", "Underline", "Squiggly", "FileAttachment", "Sound")
)


def draw_annotations(
    annotations: list[Any], interpreter: Interpreter, resources: Resources, page: Matrix
) -> None:
    interpreter.end_content()
    for annotation in map(as_dict, annotations):
        kind = as_name(annotation.get("Subtype"))
        if kind in _WITHOUT_TEXT or as_int(annotation.get("F")) & NOT_SHOWN:
            continue
        box = as_rectangle(annotation.get("Rect"))
        if box is None or resources.shared.layers.hides(annotation.get("OC")):
            continue
        if kind in ("Widget", "FreeText"):
            _draw_field(annotation, box, interpreter, resources, page)
        elif kind == "StrikeOut":
            _strike_out(annotation, box, interpreter, page)
        elif kind == "Ink":
            _note_ink(annotation, interpreter, page)
        else:
            _draw(annotation, box, interpreter, resources, page)


def _draw_field(
    annotation: Dictionary, box: Rectangle, interpreter: Interpreter, resources: Resources, page: Matrix
) -> None:
    """Draw a field's own appearance. If that is stale or shows no text, draw its value instead."""
    from pdflayout.decode.fields import Field

    form = as_dict(resources.shared.catalog.get("AcroForm"))
    field = Field(annotation, form)
    interpreter.spend(_FIELD_COST + len(field.value) + field.option_count)
    resources = Resources(as_dict(form.get("DR")), resources.shared, resources)
    before = len(interpreter.shows)
    _draw(annotation, box, interpreter, resources, page)
    lacks_font = any(font is substitute_font() for _, font, *_ in interpreter.shows[before:])
    if field.is_secret or (field.value and (field.is_stale or lacks_font)):
        del interpreter.shows[before:]
    if field.value and not any(map(_has_text, interpreter.shows[before:])):
        interpreter.shows += field.shows(box, page, resources)


def _has_text(show: Show) -> bool:
    """Whether a string is not blank and has a size. Some programs copy a field's automatic size of 0."""
    operands, *_, (_, _, size, *_) = show
    return bool(size and operands.strip(b"()<>[] \t\r\n"))


def _strike_out(annotation: Dictionary, box: Rectangle, interpreter: Interpreter, page: Matrix) -> None:
    """Draw a stroke along the middle of each marked line of text."""
    points = as_list(annotation.get("QuadPoints"))
    interpreter.spend(len(points))
    for left, bottom, right, top in marked_lines(points) or [box]:
        y = (bottom + top) / 2
        interpreter.paths.append((b"%f %f m %f %f l" % (left, y, right, y), page, STROKE, 0, NO_CLIP, 1, b""))


def marked_lines(points: list[Any]) -> list[Rectangle]:
    """The box around each quadrilateral of an annotation's /QuadPoints."""
    quads = (list(map(as_number, points[start : start + 8])) for start in range(0, len(points) - 7, 8))
    return [(min(quad[::2]), min(quad[1::2]), max(quad[::2]), max(quad[1::2])) for quad in quads]


def _note_ink(annotation: Dictionary, interpreter: Interpreter, page: Matrix) -> None:
    """Keep a pen's strokes, which may be a tick, apart from the paths: they are never a table's rules."""
    for stroke in as_list(annotation.get("InkList")):
        numbers = list(map(as_number, as_list(stroke)))
        interpreter.spend(1 + len(numbers))
        if points := list(zip(numbers[::2], numbers[1::2], strict=False)):
            interpreter.scribbles.append(np.array(points) @ np.reshape(page[:4], (2, 2)) + page[4:])


def _appearance(annotation: Dictionary) -> Stream | None:
    normal = resolve(as_dict(annotation.get("AP")).get("N"))
    if type(normal) is dict:
        normal = resolve(normal.get(as_name(annotation.get("AS")) or as_name(annotation.get("V"))))
    return normal if type(normal) is Stream else None


def _draw(
    annotation: Dictionary, box: Rectangle, interpreter: Interpreter, resources: Resources, page: Matrix
) -> None:
    """Draw an appearance, scaled to fit the annotation's rectangle."""
    form = _appearance(annotation)
    if form is None:
        return
    form_box = as_rectangle(form.entries.get("BBox")) or (0, 0, box[2] - box[0], box[3] - box[1])
    left, bottom, right, top = bounds(form_box, as_matrix(form.entries.get("Matrix")))
    if right > left and top > bottom:
        across, up = (box[2] - box[0]) / (right - left), (box[3] - box[1]) / (top - bottom)
        interpreter.reset(multiply((across, 0, 0, up, box[0] - left * across, box[1] - bottom * up), page))
        if as_number(annotation.get("CA"), 1) < 1 or "BM" in annotation:
            interpreter.veil()
        interpreter.draw_form(form, None, resources)
