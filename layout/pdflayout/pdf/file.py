"""An open PDF: its catalog, its metadata and the list of its pages."""

import threading
from functools import cached_property
from typing import TYPE_CHECKING

from pdflayout.errors import Error, InputError
from pdflayout.pdf import pagetree
from pdflayout.pdf.objects import Dictionary, Ref, as_dict, as_int, as_list, as_name
from pdflayout.pdf.source import Input, Source
from pdflayout.pdf.store import Store
from pdflayout.pdf.text_strings import as_text
from pdflayout.pdf.xref import BrokenIndexError
from pdflayout.records import FieldValue
from pdflayout.text.cleaning import clean

if TYPE_CHECKING:
    from pdflayout.pdf.page_labels import PageLabels
    from pdflayout.pdf.structure_tree import StructureTree

_BEYOND_REPAIR = "the file is damaged beyond repair"


class PdfFile:
    """A PDF given as a path, bytes or a binary file. A file that is passed in is left open."""

    def __init__(self, source: Input, password: str | None = None) -> None:
        self.source = Source(source)
        self.password = password
        self._closed = False
        # Its position, caches and meter serve one reader at a time. Callers hold this while they read.
        self.lock = threading.RLock()
        try:
            self._load()
        except BaseException as error:
            self.source.close()
            if isinstance(error, Exception) and not isinstance(error, Error):
                raise InputError(f"{_BEYOND_REPAIR}; get a fresh copy") from error
            raise

    def _load(self) -> None:
        """Read what all pages need. Whatever goes wrong here is damage that makes the file useless."""
        self._store, self.catalog, self._pages = self._open()

    def _open(self) -> tuple[Store, Dictionary, list[pagetree.PageEntry]]:
        try:
            store = Store(self.source, self.password)
            catalog = pagetree.find_catalog(store, search=False)
            pages = pagetree.walk(catalog)
            lost = sum(page.damaged for page in pages)
            if lost < len(pages):
                # A lost node with many pages under it stands as only one, though they may still be there.
                lacks_branch = lost and as_int(as_dict(catalog["Pages"]).get("Count")) > len(pages)
                return store, catalog, pagetree.salvage(store, catalog) if lacks_branch else pages
        except BrokenIndexError:
            pass
        store = Store(self.source, self.password, trust_index=False)
        catalog = pagetree.find_catalog(store, search=True)
        pages = pagetree.salvage(store, catalog)
        if pages:
            return store, catalog, pages
        if store.meter.unknown_filters:
            names = ", ".join(map(clean, sorted(store.meter.unknown_filters)))
            raise InputError(f"the file is encoded with the filter {names}, which is not supported")
        if as_dict(catalog.get("Pages")).get("Kids") == []:
            raise InputError("the file has no pages")
        raise InputError(f"{_BEYOND_REPAIR}: no page was found in it; get a fresh copy")

    @property
    def page_count(self) -> int:
        return len(self._pages)

    @cached_property
    def metadata(self) -> dict[str, str]:
        """The entries of the document information dictionary that hold text."""
        self._start_outside_pages()
        entries = as_dict(self._store.trailer.get("Info"))
        texts = {clean(key): clean(as_text(value) or as_name(value)) for key, value in entries.items()}
        return {key: text for key, text in texts.items() if text}

    def fields(self) -> dict[str, FieldValue]:
        from pdflayout.pdf.form import field_values

        self._start_outside_pages()
        pages = (as_dict(self.start_page(number).node) for number in range(1, self.page_count + 1))
        return field_values(self.catalog, (item for page in pages for item in as_list(page.get("Annots"))))

    def bookmarks(self) -> list[tuple[str, int]]:
        from pdflayout.pdf.bookmarks import read_bookmarks

        self._start_outside_pages()
        return read_bookmarks(self.catalog)

    def label(self, number: int) -> str:
        self._start_outside_pages()
        return self._labels.label(number)

    @cached_property
    def _labels(self) -> "PageLabels":
        from pdflayout.pdf.page_labels import PageLabels

        return PageLabels(self.catalog)

    def _start_outside_pages(self) -> None:
        self._check_open()
        self._store.meter.start(0)

    def start_page(self, number: int) -> pagetree.PageEntry:
        """A page's entry. What is inflated from now on counts towards its limits. The first is number 1."""
        self._check_open()
        if not 1 <= number <= self.page_count:
            raise IndexError(f"there is no page {number}")
        self._store.meter.start(number)
        return self._pages[number - 1]

    @property
    def unknown_filters(self) -> tuple[str, ...]:
        """Those that were met since the latest page was started."""
        return tuple(map(clean, sorted(self._store.meter.unknown_filters)))

    def structure_tree(self) -> "StructureTree":
        self._start_outside_pages()
        return self._structure_tree

    @cached_property
    def _structure_tree(self) -> "StructureTree":
        from pdflayout.pdf.structure_tree import StructureTree

        return StructureTree(self.catalog)

    def update_for_one_page(self, number: int) -> bytes:
        """If the file states a wrong number of pages: what to append to make it a file of this page alone."""
        from pdflayout.pdf.update import one_page_update

        node, trailer = self._pages[number - 1].node, self._store.trailer
        stated = as_int(as_dict(self.catalog.get("Pages")).get("Count"))
        if stated == self.page_count or type(node) is not Ref:
            return b""
        return one_page_update(self.source, trailer, self.catalog, node)

    def close(self) -> None:
        self._closed = True
        self.source.close()

    def _check_open(self) -> None:
        if self._closed:
            raise Error("the document is closed")
