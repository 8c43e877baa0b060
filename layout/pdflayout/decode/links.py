"""Read where a page's link annotations are, and where they lead."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any
from urllib.parse import urljoin

from pdflayout.base.links import LinkArea
from pdflayout.decode.annotations import NOT_SHOWN, marked_lines
from pdflayout.decode.page_content import page_frame
from pdflayout.pdf.objects import (
    Dictionary,
    Rectangle,
    Ref,
    as_bytes,
    as_dict,
    as_int,
    as_list,
    as_name,
    as_rectangle,
    bounds,
    resolve,
)
from pdflayout.pdf.pagetree import PageEntry
from pdflayout.pdf.text_strings import as_text
from pdflayout.pdf.trees import tree_entries
from pdflayout.text.cleaning import clean

MAX_LINES = 64  # of one link; with more, its rectangle stands for them


class Links:
    """The links of one file's pages."""

    def __init__(self, catalog: Dictionary, pages: Sequence[PageEntry]) -> None:
        self._catalog = catalog
        self._pages = pages

    def areas(self, entry: PageEntry) -> Iterator[LinkArea]:
        """Those that lead to an address or to a page of this file, and not to a script or another file."""
        page = entry.attributes()
        matrix = page_frame(page).matrix
        for link in map(as_dict, as_list(page.get("Annots"))):
            box = as_rectangle(link.get("Rect"))
            if as_name(link.get("Subtype")) != "Link" or not box or as_int(link.get("F")) & NOT_SHOWN:
                continue
            action = as_dict(link.get("A"))
            kind = as_name(action.get("S"))
            uri = self._uri(action.get("URI")) if kind == "URI" else None
            target = self._page(action.get("D") if kind == "GoTo" else link.get("Dest"))
            if uri or target:
                yield LinkArea(uri, target, [bounds(line, matrix) for line in _lines(link, box)])

    def _uri(self, entry: Any) -> str | None:
        try:
            text = as_bytes(entry).decode("utf-8-sig")  # It should be ASCII, and most others are UTF-8.
        except UnicodeDecodeError:
            text = as_text(entry)
        uri = clean(text).strip()
        if uri and (base := clean(as_text(as_dict(self._catalog.get("URI")).get("Base")))):
            with suppress(ValueError):
                return urljoin(base, uri)
        return uri or None

    def _page(self, destination: Any) -> int | None:
        destination = resolve(destination)
        if type(destination) in (str, bytes):
            destination = self._named.get(as_bytes(destination) or as_name(destination).encode())
        target = next(iter(as_list(as_dict(destination).get("D", destination))), None)
        if type(target) is int:  # Some producers give the page's index in place of a reference.
            return target + 1 if 0 <= target < len(self._pages) else None
        return self._numbers.get(target.number) if type(target) is Ref else None

    @cached_property
    def _named(self) -> dict[bytes, Any]:
        tree = tree_entries(as_dict(self._catalog.get("Names")).get("Dests"), "Names")
        plain = {name.encode(): value for name, value in as_dict(self._catalog.get("Dests")).items()}
        return plain | {as_bytes(name): value for name, value in tree}

    @cached_property
    def _numbers(self) -> dict[int, int]:
        """The pages' numbers by those of their objects."""
        return {page.node.number: n for n, page in enumerate(self._pages, 1) if type(page.node) is Ref}


def _lines(link: Dictionary, box: Rectangle) -> list[Rectangle]:
    """The lines of a link that wraps. Viewers go by its rectangle if any of them lies outside that."""
    points = as_list(link.get("QuadPoints"))
    lines = marked_lines(points) if len(points) <= 8 * MAX_LINES else []
    are_inside = all(
        box[0] < (x0 + x1) / 2 < box[2] and box[1] < (y0 + y1) / 2 < box[3] for x0, y0, x1, y1 in lines
    )
    return lines if lines and are_inside else [box]
