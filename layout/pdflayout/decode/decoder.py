"""An open PDF, from which pages are decoded one at a time."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from pdflayout.base.content import PageContent
from pdflayout.base.links import LinkArea
from pdflayout.decode.marks import FileTags
from pdflayout.decode.page_content import decode_page
from pdflayout.decode.resources import Shared
from pdflayout.errors import Error, LimitError
from pdflayout.pdf.file import PdfFile
from pdflayout.pdf.pagetree import PageEntry
from pdflayout.pdf.xref import is_cut_short

if TYPE_CHECKING:
    from pdflayout.decode.links import Links


class Decoder(PdfFile):
    """A file, with the fonts and forms that its pages share."""

    def _load(self) -> None:
        super()._load()
        self._shared = Shared(self.catalog, FileTags(self), is_cut_short(self.source))

    def content(self, number: int, with_shapes: bool = True) -> PageContent:
        """Decode a page. The first is number 1. Without shapes, it has no drawn signs and no ink boxes."""
        entry = self.start_page(number)
        try:
            content = decode_page(entry, self._shared, with_shapes)
            return replace(content, unknown_filters=self.unknown_filters) if content.damaged else content
        except LimitError as error:
            raise LimitError(f"page {number}: {error}") from None
        except MemoryError:
            raise LimitError(f"page {number}: there is not enough memory to decode it") from None
        except Error:
            raise
        except Exception:  # Damage of an unexpected kind must cost only this page.
            return decode_page(PageEntry({}, {}, damaged=True), self._shared)

    def link_areas(self, number: int) -> list[LinkArea]:
        return list(self._links.areas(self.start_page(number)))

    @cached_property
    def _links(self) -> "Links":
        from pdflayout.decode.links import Links

        return Links(self.catalog, self._pages)
