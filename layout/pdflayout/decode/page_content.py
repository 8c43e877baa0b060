"""One page, from its dictionary to its `PageContent`."""

from typing import Any, NamedTuple

import numpy as np

from pdflayout.base import limits
from pdflayout.base.content import Box, PageContent
from pdflayout.decode.interpreter import Interpreter
from pdflayout.decode.marks import tree_key_of
from pdflayout.decode.paths import Shapes, find_shapes
from pdflayout.decode.placement import place_glyphs
from pdflayout.decode.resources import Resources, Shared
from pdflayout.decode.signs import has_small_shapes, has_typed_boxes
from pdflayout.decode.underscores import with_underscores
from pdflayout.pdf import filters
from pdflayout.pdf.objects import (
    Data,
    Dictionary,
    Matrix,
    Stream,
    as_dict,
    as_int,
    as_list,
    as_name,
    as_number,
    as_rectangle,
    bounds,
    is_lost,
    one_or_many,
    resolve,
)
from pdflayout.pdf.pagetree import PageEntry

_LETTER = (0.0, 0.0, 612.0, 792.0)  # what viewers assume
_MAX_USER_UNIT = 75_000  # Acrobat's limit


class PageFrame(NamedTuple):
    """The page as displayed, and the matrix that takes PDF's coordinates to it."""

    width: float
    height: float
    matrix: Matrix
    rotation: int


def decode_page(entry: PageEntry, shared: Shared, with_shapes: bool = True) -> PageContent:
    page = entry.attributes()
    frame = page_frame(page)
    content, damaged = _contents(page.get("Contents"))
    interpreter = Interpreter(frame.matrix, tree_key_of(as_dict(entry.node), "StructParents"))
    damaged |= bool(content) and is_lost(as_dict(entry.node).get("Resources"))
    damaged |= shared.is_cut_short and _has_lost_annotations(page.get("Annots"))
    resources = Resources(as_dict(page.get("Resources")), shared)
    interpreter.run(content, resources)
    if annotations := as_list(page.get("Annots")):
        from pdflayout.decode.annotations import draw_annotations

        draw_annotations(annotations, interpreter, resources, frame.matrix)
    with np.errstate(all="ignore"):  # what overflows is off the page, and dropped
        shapes = find_shapes(
            interpreter.paths, interpreter.images, interpreter.shadings, frame.width, frame.height
        )
        are_complete = shapes.are_complete and not interpreter.has_skipped_forms
        shapes = shapes._replace(are_complete=are_complete, scribbles=interpreter.scribbles)
        tags = shared.tags.of_page(interpreter.marks, interpreter.marked_images, frame.matrix)
        text = place_glyphs(interpreter.shows, shapes, tags, frame.width, frame.height, with_shapes)
    decoded = PageContent(
        frame.width,
        frame.height,
        text.glyphs,
        rules=shapes.rules,
        fills=shapes.fills,
        drawings=shapes.drawings,
        images=shapes.images,
        outlines=shapes.outlines,
        crop_box=_crop_box(page, frame),
        damaged=entry.damaged or damaged or interpreter.damaged or text.damaged,
        rotation=frame.rotation,
        invisible_text=interpreter.invisible_text,
        unknown_codes=text.unknown_codes,
        read_by_shape=text.read_by_shape,
        warnings=text.warnings,
    )
    with np.errstate(all="ignore"):
        return _with_drawn_characters(decoded, shapes) if with_shapes and len(text.glyphs) else decoded


def _with_drawn_characters(content: PageContent, shapes: Shapes) -> PageContent:
    content, has_boxes = with_underscores(content), has_typed_boxes(content.glyphs)
    if not (has_boxes or has_small_shapes(shapes)):
        return content
    from pdflayout.decode.signs.typeset import with_signs

    return with_signs(content, shapes, has_boxes)


def _has_lost_annotations(entry: Any) -> bool:
    """Intact files often refer to deleted annotations, so this matters only in a file that is cut short."""
    parts = [entry]
    for item in as_list(entry):
        annotation = as_dict(item)
        normal = as_dict(annotation.get("AP")).get("N")
        state = as_dict(normal).get(as_name(annotation.get("AS")))
        parts += [item, normal, state, *(annotation.get(key) for key in ("AP", "Parent", "V"))]
    return any(map(is_lost, parts))


def page_frame(page: Dictionary) -> PageFrame:
    box = as_rectangle(page.get("MediaBox")) or as_rectangle(page.get("CropBox")) or _LETTER
    unit = as_number(page.get("UserUnit"), 1.0)
    unit = unit if 0 < unit <= _MAX_USER_UNIT else 1.0
    turns = {90: (0, unit, unit, 0), 180: (-unit, 0, 0, unit), 270: (0, -unit, -unit, 0)}
    rotation = as_int(page.get("Rotate")) % 360
    a, b, c, d = turns.get(rotation, (unit, 0, 0, -unit))
    x0, top, x1, bottom = bounds(box, (a, b, c, d, 0, 0))
    return PageFrame(x1 - x0, bottom - top, (a, b, c, d, -x0, -top), rotation if rotation in turns else 0)


def _crop_box(page: Dictionary, frame: PageFrame) -> Box | None:
    stated = as_rectangle(page.get("CropBox"))
    if stated is None:
        return None
    x0, top, x1, bottom = bounds(stated, frame.matrix)
    box = max(x0, 0.0), max(top, 0.0), min(x1, frame.width), min(bottom, frame.height)
    is_part = box != (0, 0, frame.width, frame.height) and box[0] < box[2] and box[1] < box[3]
    return box if is_part else None


def _contents(entry: Any) -> Data:
    """The page's streams as one, since an operator may be in the stream after its operands."""
    parts, size, damaged = [], 0, False
    for item in one_or_many(entry):
        stream = resolve(item)
        if type(stream) is not Stream:
            damaged |= is_lost(item) or bool(as_int(as_dict(stream).get("Length"), bool(stream)))
            continue
        data = filters.read(stream)
        parts.append(data.content)
        damaged |= data.damaged
        size += len(data.content)
        limits.PAGE_BYTES.check(size)
    return Data(b"\n".join(parts), damaged)
