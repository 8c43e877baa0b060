"""An open PDF, from which pages are decoded one at a time."""

from functools import cached_property

from pdflayout.content import PageContent
from pdflayout.decode import pagetree
from pdflayout.decode.objects import Dictionary, as_dict, as_int, as_name
from pdflayout.decode.page import decode_page
from pdflayout.decode.resources import Shared
from pdflayout.decode.source import Input, Source
from pdflayout.decode.store import Store
from pdflayout.decode.text import as_text, clean
from pdflayout.decode.xref import BrokenIndexError, is_cut_short
from pdflayout.errors import Error, InputError, LimitError

_BEYOND_REPAIR = "the file is damaged beyond repair"


class PdfFile:
    """A PDF given as a path, bytes or a binary file. A file that is passed in is left open."""

    def __init__(self, source: Input, password: str | None = None) -> None:
        self.source = Source(source)
        self.password = password
        self._closed = False
        try:
            self._store, catalog, self._pages = self._open()
            self._shared = Shared(catalog, is_cut_short(self.source))
        except BaseException as error:
            self.source.close()
            if isinstance(error, Exception) and not isinstance(error, Error):
                raise InputError(f"{_BEYOND_REPAIR}; get a fresh copy") from error
            raise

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
        if as_dict(catalog.get("Pages")).get("Kids") == []:
            raise InputError("the file has no pages")
        raise InputError(f"{_BEYOND_REPAIR}: no page was found in it; get a fresh copy")

    @property
    def page_count(self) -> int:
        return len(self._pages)

    @cached_property
    def metadata(self) -> dict[str, str]:
        """The entries of the document information dictionary that hold text."""
        self._check_open()
        self._store.meter.start(0)
        entries = as_dict(self._store.trailer.get("Info"))
        texts = {clean(key): clean(as_text(value) or as_name(value)) for key, value in entries.items()}
        return {key: text for key, text in texts.items() if text}

    def content(self, number: int) -> PageContent:
        """Decode a page. The first is number 1."""
        self._check_open()
        if not 1 <= number <= self.page_count:
            raise IndexError(f"there is no page {number}")
        self._store.meter.start(number)
        try:
            return decode_page(self._pages[number - 1], self._shared)
        except LimitError as error:
            raise LimitError(f"page {number}: {error}") from None
        except MemoryError:
            raise LimitError(f"page {number}: there is not enough memory to decode it") from None
        except Error:
            raise
        except Exception:  # damage of a kind that nothing below expects costs this page only
            return decode_page(pagetree.PageEntry({}, {}, damaged=True), self._shared)

    def close(self) -> None:
        self._closed = True
        self.source.close()

    def _check_open(self) -> None:
        if self._closed:
            raise Error("the document is closed")
