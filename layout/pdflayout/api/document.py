"""Open a PDF, or turn all of it into text in one call."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Self, Unpack, overload

from pdflayout.api.keywords import check_values, text_options
from pdflayout.api.page import Page
from pdflayout.api.page_ranges import page_numbers
from pdflayout.api.reader import PageReader
from pdflayout.api.writing import as_text, silent_target, write_or_warn
from pdflayout.errors import NoTextError
from pdflayout.options import Options, Pages, Password, TagUse, TextKeywords, TextMode
from pdflayout.pdf.source import Input
from pdflayout.records import Chunk, FieldValue, Status, Table
from pdflayout.structure.table_joins import joined_over_pages, whole_tables
from pdflayout.verdicts import describe, has_known_text


class Document:
    """An open PDF, as `open` returns it. Use it in a with block, or call `close`."""

    def __init__(self, reader: PageReader) -> None:
        self._reader = reader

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
        return self._reader.metadata

    @cached_property
    def tables(self) -> list[Table]:
        """The tables of all pages, with those that run over pages joined as in the CSV output."""
        return whole_tables(joined_over_pages(self._written_pages(Options(mode="csv"))))

    @cached_property
    def fields(self) -> dict[str, FieldValue]:
        """A form's values by name: text, True or False for a box, and a choice, a list of them or None."""
        return self._reader.fields()

    def chunks(
        self, size: int, *, pages: Pages | None = None, **options: Unpack[TextKeywords]
    ) -> Iterator[Chunk]:
        """The Markdown in pieces of at most `size` characters. Pages are read as the pieces are asked for.

        The options are those that `extract_text` takes for Markdown.
        """
        from pdflayout.render.chunks import chunks_of

        checked = text_options(options, "markdown", chunks=size or 0, pages=pages)
        return chunks_of(self._written_pages(checked), silent_target(checked))

    def close(self) -> None:
        """Release the file. A binary file that the caller opened stays open."""
        self._reader.close()

    def _written_pages(self, options: Options) -> Iterator[Any]:
        reader = self._reader
        numbers = page_numbers(options.pages, reader.page_count)
        return (write_or_warn(reader.analysis(number, options), options, reader.name) for number in numbers)


class _Pages(Sequence[Page]):
    def __init__(self, reader: PageReader, numbers: range) -> None:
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
    source: Input,
    password: Password | None = None,
    *,
    ocr: bool = False,
    ocr_language: str = "eng",
    ocr_all: bool = False,
    tags: TagUse = "use",
) -> Document:
    """Open a PDF from a path, bytes or a binary file.

    With `ocr`, pages that are scanned, outlined or unmapped are recognised by Tesseract when they are read.
    With `ocr_all`, every page is. With `tags="ignore"`, the file is read as if it had no structure tags.
    """
    check_values(password=password, ocr_language=ocr_language, tags=tags)
    reader = PageReader(
        source, Options(password=password, ocr=ocr, ocr_language=ocr_language, ocr_all=ocr_all)
    )
    return Document(reader.untagged if tags == "ignore" else reader)


def extract_text(
    source: Input,
    mode: TextMode = "layout",
    *,
    password: Password | None = None,
    pages: Pages | None = None,
    ocr: bool = False,
    ocr_language: str = "eng",
    ocr_all: bool = False,
    **options: Unpack[TextKeywords],
) -> str:
    """The text of a PDF, with a form feed after each page unless it is Markdown.

    `pages` is a string such as "1-3,7", or page numbers from 1 in the order wanted. docs/python.md has the
    other options. Raises NoTextError if the pages give no text and are not blank.
    """
    checked = text_options(
        options, mode, password=password, pages=pages, ocr=ocr, ocr_language=ocr_language, ocr_all=ocr_all
    )
    statuses: dict[int, Status] = {}
    has_text = False

    def bodies(reader: PageReader) -> Iterator[object]:
        nonlocal has_text
        in_order = page_numbers(checked.pages, reader.page_count)
        for number in checked.pages if isinstance(checked.pages, tuple) else in_order:
            page = reader.analysis(number, checked)
            statuses[number] = page.whole.status
            has_text = has_text or has_known_text(page.whole.content)
            yield write_or_warn(page, checked, reader.name)

    reader = PageReader(source, checked)
    try:
        text = as_text(bodies(reader), checked)
    finally:
        reader.discard()
    if not has_text and set(statuses.values()) - {"blank"}:
        raise NoTextError("; ".join(describe(statuses)) or "the pages hold only graphics, with no text")
    return text
