"""One document to one output."""

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from pdflayout.run.cores import usable_cores
from pdflayout.run.destination import Stream, open_output
from pdflayout.run.pages import Reading, Source, read
from pdflayout.run.report import reporting
from pdflayout.run.result import Result, failure
from pdflayout.run.settings import TEXT_FORMATS, Settings, check_run, settle
from pdflayout.run.writing import Writer

if TYPE_CHECKING:
    from pdflayout.base.content import Status

Progress = Callable[[int, int], object]


def convert(
    source: Source,
    output: str | os.PathLike[str] | BinaryIO,
    *,
    jobs: int | None = None,
    timeout: float | None = None,
    report: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Result:
    """Convert one PDF, page by page, as the command does.

    A file is written whole or not at all, and never over a PDF. A document that has no characters and is not
    blank leaves no file; its result has the status "no_text".

    Args:
        source: A path, the file's bytes, or a binary file.
        output: A path or a binary file.
        jobs: The most processes that a long document is split over. The default is the usable cores.
        timeout: Seconds after which to give up with LimitError.
        report: A file that gets the result as a line of JSON.
        progress: Called after each page with the number of pages done and their total.
        **options: `mode`, `pages`, `password`, `encoding` and the others of docs/batches.md.

    Raises:
        InputError, OutputError, OptionError or OcrError, all of them an Error.
    """
    settings = settle(options)
    check_run(jobs, timeout)
    start = time.perf_counter()
    with reporting(report) as record:
        try:
            result = convert_document(source, output, settings, jobs or usable_cores(), timeout, progress)
        except Exception as error:
            record(failure(_path(source), error, time.perf_counter() - start))
            raise
        record(result)
    return result


def convert_document(
    source: Source,
    output: str | os.PathLike[str] | BinaryIO,
    settings: Settings,
    jobs: int,
    timeout: float | None = None,
    progress: Progress | None = None,
    staging: str | None = None,
) -> Result:
    start = time.perf_counter()
    writer, tally = Writer(settings), _Tally()
    with read(source, settings, jobs, timeout) as reading, open_output(output, staging) as stream:
        pieces = writer.pieces(tally.count(reading, progress), reading.metadata)
        written = _write(pieces, stream, tally, settings)
    no_tables = ["no tables were found"] if writer.found_no_tables and written else []
    return Result(
        input=_path(source),
        output=_path(output) if written else None,
        status="converted" if tally.has_readable_text or tally.is_blank() else "no_text",
        pages=reading.page_count,
        unreadable=tally.unreadable(),
        recognised=tuple(tally.recognised),
        warnings=(*tally.warnings(), *no_tables, *writer.warnings()),
        seconds=time.perf_counter() - start,
    )


class _Tally:
    """What the pages that have passed so far turned out to be."""

    def __init__(self) -> None:
        self.statuses: dict[int, Status] = {}
        self.recognised: list[int] = []
        self.has_characters = False
        self.has_readable_text = False

    def count(self, reading: Reading, progress: Progress | None) -> Iterator[tuple[int, Any]]:
        for page in reading.pages:
            self.statuses[page.number] = page.status
            if page.recognised:
                self.recognised.append(page.number)
            self.has_characters |= page.has_characters
            self.has_readable_text |= page.has_characters and page.status in ("ok", "damaged")
            yield page.number, page.body
            if progress:
                progress(len(self.statuses), reading.page_count)

    def is_blank(self) -> bool:
        return all(status == "blank" for status in self.statuses.values())

    def unreadable(self) -> dict[int, str]:
        return {page: status for page, status in self.statuses.items() if status not in ("ok", "blank")}

    def warnings(self) -> list[str]:
        from pdflayout.verdicts import describe, name_pages

        # Blank pages among readable ones are nothing to speak of.
        is_sound = self.has_readable_text and not self.unreadable()
        warnings = [] if is_sound else describe(self.statuses)
        graphics = [page for page, status in self.statuses.items() if status == "ok"]
        if graphics and not self.has_readable_text:
            warnings.append(f"{name_pages(graphics)}: only graphics, with no text")
        if self.recognised:
            warnings.append(f"{name_pages(self.recognised)}: recognised by OCR")
        return warnings


def _write(pieces: Iterator[bytes], stream: Stream, tally: _Tally, settings: Settings) -> bool:
    """Write the output, unless it turns out to have no characters. Says whether it was written."""
    # A pipe gets no bare form feeds before the first character. Other formats say something of every page.
    holds_back = settings.mode in TEXT_FORMATS and not settings.write_empty
    held: list[bytes] = []
    for piece in pieces:
        held.append(piece)
        if tally.has_characters or not holds_back:
            stream.write(b"".join(held))
            held.clear()
    if not (tally.has_characters or tally.is_blank() or settings.write_empty):
        return False
    stream.write(b"".join(held))
    stream.commit()
    return True


def _path(place: object) -> Path | None:
    return Path(place) if isinstance(place, str | os.PathLike) else None
