"""One document to one output."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, Unpack

from pdflayout.api.keywords import check_values, file_options
from pdflayout.options import FileKeywords, Options
from pdflayout.pdf.source import Input
from pdflayout.render.encoding import Encoder
from pdflayout.render.outputs import Target, output_of
from pdflayout.run.cores import usable_cores
from pdflayout.run.destination import Destination, open_output
from pdflayout.run.report import Reword, reporting
from pdflayout.run.result import Result, failure
from pdflayout.run.splitting import written_pages
from pdflayout.run.tally import Progress, Tally

_LINE_ENDS = {"unix": "\n", "dos": "\r\n", "mac": "\r"}


def convert(
    source: Input,
    output: str | os.PathLike[str] | BinaryIO,
    *,
    jobs: int | None = None,
    timeout: float | None = None,
    report: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
    reword: Reword | None = None,
    **options: Unpack[FileKeywords],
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
        reword: Applied to each message in the report, as the command puts its flags for our keywords.
        **options: `mode`, `pages`, `password`, `encoding` and the others of docs/python.md.

    Raises:
        InputError, OutputError, OptionError or OcrError, all of them an Error.
    """
    checked = file_options(options)
    check_values(jobs=jobs, timeout=timeout, report=report, progress=progress, reword=reword)
    start = time.perf_counter()
    with reporting(report, reword) as record:
        try:
            result = convert_document(source, output, checked, jobs or usable_cores(), timeout, progress)
        except Exception as error:
            record(failure(_path(source), error, time.perf_counter() - start))
            raise
        record(result)
    return result


def convert_document(
    source: Input,
    output: str | os.PathLike[str] | BinaryIO,
    options: Options,
    jobs: int,
    timeout: float | None = None,
    progress: Progress | None = None,
    staging: str | None = None,
    watch: Callable[[bytes], object] | None = None,
) -> Result:
    """`watch` is shown each piece of the output."""
    start = time.perf_counter()
    tally, encoder = Tally(), Encoder(options.encoding)
    notes: list[str] = []
    with written_pages(source, options, jobs, timeout) as pages, open_output(output, staging) as stream:
        target = Target(options, pages.metadata, encoder, notes.append)
        written = _write(_pieces(tally.count(pages, progress), target, watch), stream, tally, options)
    return Result(
        input=_path(source),
        output=_path(output) if written else None,
        status="converted" if tally.has_readable_text or tally.is_blank() else "no_text",
        pages=pages.page_count,
        unreadable=tally.unreadable(),
        recognised=tuple(tally.recognised),
        unknown_characters=tally.unknown_characters,
        warnings=(*tally.warnings(), *(notes if written else ()), *encoder.warnings()),
        seconds=time.perf_counter() - start,
    )


def _pieces(
    bodies: Iterable[Any], target: Target, watch: Callable[[bytes], object] | None
) -> Iterator[bytes]:
    """The output, a page or so at a time, in the chosen encoding and with the chosen line ends."""
    for text in output_of(target.options).writer.join_pages(bodies, target):
        if target.options.eol:
            text = text.replace("\r\n", "\n").replace("\n", _LINE_ENDS[target.options.eol])
        piece = text if isinstance(text, bytes) else target.encoder.encode(text)
        if watch:
            watch(piece)
        yield piece


def _write(pieces: Iterator[bytes], stream: Destination, tally: Tally, options: Options) -> bool:
    """Write the output, unless it turns out to have no characters. Says whether it was written."""
    # A pipe gets no bare form feeds before the first character. Other formats say something of every page.
    holds_back = output_of(options).is_text and not options.write_empty
    held: list[bytes] = []
    for piece in pieces:
        held.append(piece)
        if tally.has_characters or not holds_back:
            stream.write(b"".join(held))
            held.clear()
    if not (tally.has_characters or tally.is_blank() or options.write_empty):
        return False
    stream.write(b"".join(held))
    stream.commit()
    return True


def _path(place: object) -> Path | None:
    return Path(place) if isinstance(place, str | os.PathLike) else None
