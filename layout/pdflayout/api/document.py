"""Open a PDF, or turn all of it into text in one call."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO, Self, Unpack, overload

from pdflayout.api.page import Page
from pdflayout.api.reader import Reader
from pdflayout.base.content import Status
from pdflayout.decode import Decoder
from pdflayout.errors import NoTextError, OptionError
from pdflayout.options import TextKeywords, TextMode, is_whole_number, text_options
from pdflayout.verdicts import describe

Source = str | os.PathLike[str] | bytes | BinaryIO


class Document:
    """An open PDF, as `open` returns it. Use it in a with block, or call `close`."""

    def __init__(self, pdf: Decoder, ocr_language: str | None) -> None:
        self._pdf = pdf
        self._reader = Reader(pdf, ocr_language)

    def __repr__(self) -> str:
        return f"<pdflayout.Document of {len(self.pages)} page(s)>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pages(self) -> Sequence[Page]:
        """The pages, indexed from 0. The document keeps none, so a loop over them needs little memory."""
        return _Pages(self._reader, range(1, self._reader.page_count + 1))

    @property
    def metadata(self) -> dict[str, str]:
        """The document's information entries, such as Title and Author."""
        return self._pdf.metadata

    def close(self) -> None:
        """Release the file. A binary file that the caller opened stays open."""
        self._reader.close()


class _Pages(Sequence[Page]):
    def __init__(self, reader: Reader, numbers: range) -> None:
        self._reader = reader
        self._numbers = numbers

    def __repr__(self) -> str:
        return f"<{len(self)} pdflayout page(s)>"

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[Page]:
        return (Page(self._reader, number) for number in self._numbers)

    @overload
    def __getitem__(self, index: int) -> Page: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Page]: ...
    def __getitem__(self, index: int | slice) -> Page | Sequence[Page]:
        if isinstance(index, slice):
            return _Pages(self._reader, self._numbers[index])
        if not -len(self) <= index < len(self):
            raise IndexError(f"no page at index {index}: there are {len(self)}, indexed from 0")
        return Page(self._reader, self._numbers[index])


def open(
    source: Source, password: str | None = None, *, ocr: bool = False, ocr_language: str = "eng"
) -> Document:
    """Open a PDF from a path, bytes or a binary file.

    With `ocr`, pages that are scanned, outlined or unmapped are recognised by Tesseract when they are read.
    """
    if ocr:
        from pdflayout.ocr import check_installed

        check_installed(ocr_language)
    return Document(Decoder(source, password), ocr_language if ocr else None)


def extract_text(
    source: Source,
    mode: TextMode = "layout",
    *,
    password: str | None = None,
    pages: Iterable[int] | None = None,
    ocr: bool = False,
    ocr_language: str = "eng",
    **options: Unpack[TextKeywords],
) -> str:
    """The text of a PDF as the command writes it, with a form feed after each page.

    `pages` are page numbers from 1. The other options are the command's: crop, margins, no_headers,
    no_diagonal, ligatures, quotes, remove_hyphens, keep_lines and width. Raises NoTextError if the pages
    give no text and are not blank.
    """
    checked = text_options(mode, options)
    texts: list[str] = []
    statuses: dict[int, Status] = {}
    has_text = False
    with open(source, password, ocr=ocr, ocr_language=ocr_language) as document:
        for page in document.pages if pages is None else _numbered(document.pages, pages):
            texts.append(page._render(mode, checked) + "\f")
            statuses[page.number] = page.status
            has_text = has_text or page._has_text()
    if not has_text and set(statuses.values()) - {"blank"}:
        raise NoTextError("; ".join(describe(statuses)) or "the pages hold only graphics, with no text")
    return "".join(texts)


def _numbered(pages: Sequence[Page], numbers: Iterable[int]) -> Iterator[Page]:
    if isinstance(numbers, str) or not isinstance(numbers, Iterable):
        raise OptionError(f"pages takes page numbers, such as [1, 3] or range(2, 6), not {numbers!r}")
    for number in numbers:
        if not (is_whole_number(number) and 1 <= number <= len(pages)):
            raise OptionError(f"there is no page {number!r}: pages run from 1 to {len(pages)}")
        yield pages[number - 1]
