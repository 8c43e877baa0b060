"""An open file's pages, each with its verdict, and recognised by OCR where that is asked for and needed."""

import os
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from weakref import WeakValueDictionary

from pdflayout.base.cache import Cache
from pdflayout.base.content import JudgedPage, PageContent
from pdflayout.base.links import LinkArea
from pdflayout.decode import Decoder
from pdflayout.errors import Error, PasswordError
from pdflayout.options import Options, Password
from pdflayout.pdf.source import Input
from pdflayout.records import FieldValue
from pdflayout.structure.analysis import Analysis
from pdflayout.structure.neighbours import Neighbours
from pdflayout.verdicts import judge

_NEEDS_OCR = ("scanned", "outlined", "unmapped")
# A page that was read as evidence about another is kept until its own turn, within these bounds (some 15 MB).
_KEPT_GLYPHS = 250_000
_KEPT_PAGES = 64


class PageReader:
    """Reads pages on demand. It keeps only those that `peek` was asked for, and only the latest of them."""

    def __init__(self, source: Input, options: Options) -> None:
        self._ocr_language = options.ocr_language if options.uses_ocr else None
        self._ocr_all = options.ocr_all
        self._needs_shapes = options.needs_shapes
        if options.uses_ocr:
            from pdflayout.ocr import check_installed

            check_installed(options.ocr_language)
        self._pdf = _unlocked(source, options.password)
        self._kept: Cache[JudgedPage] = Cache(_KEPT_GLYPHS)
        self._in_use = WeakValueDictionary[int, PageContent]()  # held elsewhere, as by the outline's sample
        self._lock = self._pdf.lock  # the later stages need none
        self._uses_tags = True
        self._twins = [self]  # with the one that ignores tags
        self.name = os.fspath(source) if isinstance(source, str | os.PathLike) else "the document"
        self.is_closed = False
        self.page_count = self._pdf.page_count
        self.neighbours = Neighbours(self)

    @cached_property
    def untagged(self) -> "PageReader":
        """A reader of the same open file, to which no page has tags."""
        if not self._uses_tags:
            return self
        twin = copy(self)
        vars(twin).update(_uses_tags=False, _kept=Cache(_KEPT_GLYPHS), neighbours=Neighbours(twin))
        self._twins.append(twin)
        return twin

    @property
    def metadata(self) -> dict[str, str]:
        with self._lock:
            return self._pdf.metadata

    def fields(self) -> dict[str, FieldValue]:
        with self._lock:
            return self._pdf.fields()

    def bookmarks(self) -> list[tuple[str, int]]:
        with self._lock:
            return self._pdf.bookmarks()

    def label(self, number: int) -> str:
        with self._lock:
            return self._pdf.label(number)

    def link_areas(self, number: int) -> list[LinkArea]:
        with self._lock:
            return self._pdf.link_areas(number)

    def read(self, number: int) -> JudgedPage:
        """A page as its user gets it."""
        with self._lock:
            return self._recognise(number, self._kept.pop(number) or self._decode(number))

    def analysis(self, number: int, options: Options) -> Analysis:
        if options.tags == "ignore" and self._uses_tags:
            return self.untagged.analysis(number, options)
        with self._lock:
            page = self.read(number)
            if options.mode in ("flow", "markdown") or options.blocks:
                self._keep(number, page)  # later pages ask how this one spells its words
        return Analysis(number, page, page.content, options, self.neighbours)

    def peek(self, number: int) -> PageContent:
        """What `read` finds on a page, kept so that reading it soon afterwards costs nothing."""
        with self._lock:
            return self._keep(number, self.read(number)).content

    def peek_without_ocr(self, number: int) -> PageContent | None:
        """What a page holds if it has good text of its own, kept likewise."""
        with self._lock:
            page = self._keep(number, self._kept.get(number) or self._decode(number))
        return None if self._ocr_all or page.recognised or page.status in _NEEDS_OCR else page.content

    def close(self) -> None:
        with self._lock:
            for reader in self._twins:
                vars(reader).update(is_closed=True, _kept=Cache(_KEPT_GLYPHS))
            self._pdf.close()

    def discard(self) -> None:
        """Close a reader that no `Page` has, and free its layouts now.

        The reader and its `Neighbours` refer to each other, so they would wait for the garbage collector.
        """
        self.close()
        for reader in self._twins:
            vars(reader.neighbours).clear()
        self._twins.clear()

    def _decode(self, number: int) -> JudgedPage:
        if self.is_closed:
            raise Error("the document is closed; read its pages inside the with block")
        content = self._in_use.get(number) or self._pdf.content(number, self._needs_shapes)
        self._in_use[number] = content
        content = content if self._uses_tags else content.untagged()
        return JudgedPage(content, judge(content), recognised=False)

    def _recognise(self, number: int, page: JudgedPage) -> JudgedPage:
        if self._ocr_language is None or page.recognised or not (self._ocr_all or page.status in _NEEDS_OCR):
            return page
        from pdflayout.ocr import recognise

        content = recognise(self._pdf, number, page.content, self._ocr_language)
        # Where OCR finds nothing, the page keeps its verdict and whatever text it had.
        return JudgedPage(content, "ok", recognised=True) if len(content.glyphs) else page

    def _keep(self, number: int, page: JudgedPage) -> JudgedPage:
        return self._kept.put(number, page, max(len(page.content.glyphs), _KEPT_GLYPHS // _KEPT_PAGES))


def _unlocked(source: Input, given: Password | None) -> Decoder:
    passwords: Sequence[str | None] = [given] if isinstance(given, str) else given or [None]
    for password in passwords[:-1]:
        with suppress(PasswordError):
            return Decoder(source, password)
    return Decoder(source, passwords[-1])
