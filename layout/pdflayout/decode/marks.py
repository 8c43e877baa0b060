"""Tie a page's marked content to the file's structure tree."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from pdflayout.base.content import Box
from pdflayout.base.tags import UNTAGGED, PageTags, Tag, Tagging
from pdflayout.errors import Error
from pdflayout.pdf.file import PdfFile
from pdflayout.pdf.objects import (
    Dictionary,
    Matrix,
    around,
    as_dict,
    as_list,
    as_rectangle,
    bounds,
    one_or_many,
    resolve,
)

if TYPE_CHECKING:
    from pdflayout.pdf.structure_tree import StructureTree

Images = Sequence[tuple[int, Matrix]]  # the mark and the matrix of each marked image

MAX_MARKS = 50_000  # on a page, each of which may cost a few objects; a page with more counts as untagged
WHOLE = -1  # in place of an identifier, for an image or a form that is an item of the tree as a whole


class Mark(NamedTuple):
    """A stretch of marked content."""

    key: int | None = None  # in the parent tree
    identifier: int = WHOLE  # its MCID
    is_artifact: bool = False


def tree_key_of(entries: Dictionary, name: str, default: int | None = None) -> int | None:
    key = resolve(entries.get(name))
    return key if type(key) is int else default


class FileTags:
    """Gives pages their tags, which are read later, if at all, and perhaps in another thread."""

    def __init__(self, file: PdfFile) -> None:
        self._file = file

    def of_page(self, marks: Sequence[Mark], images: Images, page: Matrix) -> PageTags | None:
        if "StructTreeRoot" not in self._file.catalog and not any(mark.is_artifact for mark in marks):
            return None
        return PageTags(partial(self._read, marks, images, page)) if 1 < len(marks) <= MAX_MARKS else None

    def _read(self, marks: Sequence[Mark], images: Images, page: Matrix) -> Tagging:
        """Text does not depend on tags, so a tree that is past a limit, or in a closed file, is left out."""
        with self._file.lock, suppress(Error):
            return _read_tags(self._file.structure_tree(), marks, images, page)
        return [UNTAGGED] * len(marks), []


def _read_tags(tree: "StructureTree", marks: Sequence[Mark], images: Images, page: Matrix) -> Tagging:
    elements = [_element(tree, mark) for mark in marks]
    tags = [
        Tag("Artifact") if mark.is_artifact else tree.tag(element)
        for mark, element in zip(marks, elements, strict=True)
    ]
    corners: dict[Tag, list[Box]] = {}
    for tag, element in zip(tags, elements, strict=True):
        if tag.alt and tag.role == "Figure":
            attributes = map(as_dict, one_or_many(as_dict(element).get("A")))
            stated = (as_rectangle(each.get("BBox")) for each in attributes)
            corners.setdefault(tag, [bounds(box, page) for box in stated if box])
    for number, matrix in images:
        corners.get(tags[number], []).append(bounds((0, 0, 1, 1), matrix))
    return tags, [(tag.alt, around(boxes)) for tag, boxes in corners.items() if boxes]


def _element(tree: "StructureTree", mark: Mark) -> Any:
    entry = None if mark.key is None else tree.parent_entry(mark.key)
    if mark.identifier == WHOLE:
        return entry
    elements = as_list(entry)
    return elements[mark.identifier] if 0 <= mark.identifier < len(elements) else None
