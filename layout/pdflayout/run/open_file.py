"""A document that is being converted, in whichever process holds it."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pdflayout.api.page_ranges import page_numbers
from pdflayout.options import Options
from pdflayout.pdf.source import Input
from pdflayout.records import Status
from pdflayout.render.outputs import suffix_of


class WrittenPage(NamedTuple):
    number: int
    status: Status
    recognised: bool
    has_characters: bool
    unknown_characters: int
    remarks: tuple[str, ...]
    has_failed: bool  # through a fault of ours, so that it is only in draw order
    body: Any  # what the output's writer made of it


class OpenFile:
    def __init__(self, source: Input, options: Options) -> None:
        from pdflayout.api.reader import PageReader

        self._reader = PageReader(source, options)
        self._options = options

    def outline(self) -> tuple[list[int], dict[str, str]]:
        """The selected pages, and the metadata if the output shows any."""
        metadata = self._reader.metadata if suffix_of(self._options) == ".html" else {}
        return page_numbers(self._options.pages, self._reader.page_count), metadata

    def write(self, numbers: Iterable[int]) -> Iterator[WrittenPage]:
        from pdflayout.api.writing import write_page
        from pdflayout.verdicts import remarks, unknown_characters

        for number in numbers:
            page = self._reader.analysis(number, self._options)
            content, status, recognised = page.whole
            has_characters = bool((content.glyphs.code != ord(" ")).any())
            body, fault = write_page(page, self._options)
            said = (*remarks(content), *filter(None, [fault]))
            yield WrittenPage(
                number,
                status,
                recognised,
                has_characters,
                unknown_characters(content),
                said,
                bool(fault),
                body,
            )

    def close(self) -> None:
        self._reader.discard()


def load() -> None:
    """Import what reading takes, ahead of a call that is timed."""
    import pdflayout.api.reader  # noqa: F401


_workers_file: OpenFile  # a worker serves one document, and ends with it


def open_in_worker(source: str | bytes, options: Options) -> None:
    global _workers_file
    _workers_file = OpenFile(source, options)


def outline_in_worker() -> tuple[list[int], dict[str, str]]:
    return _workers_file.outline()


def write_in_worker(numbers: Iterable[int]) -> list[WrittenPage]:
    return list(_workers_file.write(numbers))
