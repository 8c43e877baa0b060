"""An open file's pages, each with its verdict, and recognised by OCR where that is asked for and needed."""

from collections import OrderedDict
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pdflayout.base.content import PageContent, Status
from pdflayout.decode import Decoder
from pdflayout.errors import Error
from pdflayout.verdicts import judge

if TYPE_CHECKING:
    from pdflayout.structure.neighbours import Neighbours

_NEEDS_OCR = ("scanned", "outlined", "unmapped")
# A page that was read as evidence about another is kept until its own turn, within these bounds (some 15 MB).
_KEPT_GLYPHS = 250_000
_KEPT_PAGES = 64


class Reading(NamedTuple):
    content: PageContent
    status: Status
    recognised: bool


class Reader:
    """Reads pages on demand. It keeps only those that `peek` was asked for, and only the latest of them."""

    def __init__(self, pdf: Decoder, ocr_language: str | None) -> None:
        self._pdf = pdf
        self._ocr_language = ocr_language
        self._kept: OrderedDict[int, Reading] = OrderedDict()
        self._closed = False
        self.page_count = pdf.page_count

    @cached_property
    def neighbours(self) -> "Neighbours":
        from pdflayout.structure.neighbours import Neighbours

        return Neighbours(self)

    def read(self, number: int) -> Reading:
        """A page as its user gets it."""
        reading = self._kept.get(number) or self._decode(number)
        return self._recognise(number, reading)

    def peek(self, number: int) -> Reading:
        """A page as `read` gives it, kept so that reading it soon afterwards costs nothing."""
        return self._keep(number, self.read(number))

    def peek_without_ocr(self, number: int) -> PageContent | None:
        """What a page holds if it has good text of its own, kept likewise."""
        reading = self._keep(number, self._kept.get(number) or self._decode(number))
        return None if reading.recognised or reading.status in _NEEDS_OCR else reading.content

    def close(self) -> None:
        self._closed = True
        self._kept.clear()
        self._pdf.close()

    def _decode(self, number: int) -> Reading:
        if self._closed:
            raise Error("the document is closed; read its pages inside the with block")
        content = self._pdf.content(number)
        return Reading(content, judge(content), recognised=False)

    def _recognise(self, number: int, reading: Reading) -> Reading:
        if self._ocr_language is None or reading.status not in _NEEDS_OCR:
            return reading
        from pdflayout.ocr import recognise

        content = recognise(self._pdf, number, reading.content, self._ocr_language)
        # Where OCR finds nothing, the page keeps its verdict and whatever text it had.
        return Reading(content, "ok", recognised=True) if len(content.glyphs) else reading

    def _keep(self, number: int, reading: Reading) -> Reading:
        self._kept[number] = reading
        glyphs = sum(len(kept.content.glyphs) for kept in self._kept.values())
        while glyphs > _KEPT_GLYPHS or len(self._kept) > _KEPT_PAGES:
            glyphs -= len(self._kept.popitem(last=False)[1].content.glyphs)
        return reading
