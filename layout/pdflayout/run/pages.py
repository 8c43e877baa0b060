"""The pages of one document, rendered in order: in this process, or by workers if the document is long."""

import io
import os
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple, TypeVar

from pdflayout.errors import InputError, PasswordError
from pdflayout.options import TextOptions
from pdflayout.run.settings import Settings

if TYPE_CHECKING:
    from concurrent.futures import Future

    from pdflayout.api.document import Document
    from pdflayout.api.page import Page
    from pdflayout.base.content import Status
    from pdflayout.run.pool import Workers

T = TypeVar("T")
Source = str | os.PathLike[str] | bytes | BinaryIO

# A worker takes about as long to start as this many pages take to convert, so fewer do not pay for one.
PAGES_PER_WORKER = 40
# Enough to make up for a call and for the neighbours that no_headers reads; few enough to end together.
PAGES_PER_CALL = 16
# With OCR a single page may take longer than starting a worker does.
OCR_PAGES_PER_WORKER = 2


class Rendered(NamedTuple):
    number: int
    status: "Status"
    recognised: bool
    has_characters: bool
    body: Any  # text, or what the format's writer makes text of


class Reading(NamedTuple):
    page_count: int  # of the selection
    metadata: dict[str, str]
    pages: Iterator[Rendered]


@contextmanager
def read(source: Source, settings: Settings, jobs: int, timeout: float | None) -> Iterator[Reading]:
    """Open a document. With a timeout all the work is done by workers, since only they can be stopped."""
    with ExitStack() as stack:
        if _is_pipe(source):
            source = stack.enter_context(_spooled(source))
        opened = stack.enter_context(ExitStack())
        if timeout is None:
            document, deadline = opened.enter_context(_open(source, settings)), _Deadline(None)
            numbers, metadata = _outline(document, settings)
        else:
            workers = opened.enter_context(_start(1, load))
            workers.submit(load).result()  # starting a process does not count against the file
            deadline = _Deadline(timeout)
            deadline.result(workers.submit(_open_in_worker, _for_workers(source), settings))
            numbers, metadata = deadline.result(workers.submit(_outline_in_worker, settings))
        count = min(jobs, len(numbers) // (OCR_PAGES_PER_WORKER if settings.ocr else PAGES_PER_WORKER))
        if count > 1 and _can_be_reopened(source):
            opened.close()
            workers = stack.enter_context(_start(count, _open_in_worker, _for_workers(source), settings))
            pages = _render_by(workers, count, numbers, settings, deadline)
        elif timeout is None:
            pages = _render(document, numbers, settings)
        else:
            pages = _render_by(workers, 1, numbers, settings, deadline)
        yield Reading(len(numbers), metadata, pages)


def load() -> None:
    """Import what reading takes, ahead of a call that is timed."""
    import pdflayout.api.document  # noqa: F401


class _Deadline:
    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds
        self._start = time.monotonic()

    def result(self, future: "Future[T]") -> T:
        from threading import TIMEOUT_MAX

        from pdflayout.run.pool import timed_out

        if self._seconds is None:
            return future.result()
        try:
            return future.result(min(self._start + self._seconds - time.monotonic(), TIMEOUT_MAX))
        except TimeoutError:
            raise timed_out(self._seconds) from None


def _is_pipe(source: Source) -> bool:
    """Whether only this process can read the source, and only once: standard input, or a shell's <(...)."""
    if isinstance(source, str | os.PathLike):
        return os.path.exists(source) and not os.path.exists(os.path.realpath(source))
    return (
        isinstance(source, io.BufferedIOBase | io.RawIOBase) and not source.closed and not source.seekable()
    )


def _can_be_reopened(source: Source) -> bool:
    if isinstance(source, str | os.PathLike):
        return os.path.isfile(source)  # and not a named pipe
    return isinstance(source, bytes | io.IOBase)


@contextmanager
def _spooled(pipe: Any) -> Iterator[str]:
    import shutil
    import tempfile

    with ExitStack() as stack:
        try:
            if isinstance(pipe, str | os.PathLike):
                pipe = stack.enter_context(open(pipe, "rb"))
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="pdflayout-"))
            with open(os.path.join(folder, "input"), "wb") as copy:
                shutil.copyfileobj(pipe, copy)
        except OSError as error:
            raise InputError(f"cannot be copied to a temporary file: {error.strerror or error}") from error
        yield copy.name


def _for_workers(source: Source) -> str | bytes:
    if isinstance(source, str | os.PathLike):
        return os.path.realpath(source)  # /dev/stdin would be another file there
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    source.seek(0)
    return source.read()


def _open(source: Source, settings: Settings) -> "Document":
    from pdflayout.api.document import open as open_document

    given = settings.password
    passwords: Sequence[str | None] = [given] if isinstance(given, str) else given or [None]
    open_with = partial(open_document, source, ocr=settings.ocr, ocr_language=settings.ocr_language)
    for password in passwords[:-1]:
        with suppress(PasswordError):
            return open_with(password)
    return open_with(passwords[-1])


def _outline(document: "Document", settings: Settings) -> tuple[list[int], dict[str, str]]:
    return settings.page_numbers(len(document.pages)), dict(document.metadata) if settings.is_html else {}


def _render(document: "Document", numbers: Iterable[int], settings: Settings) -> Iterator[Rendered]:
    for number in numbers:
        page = document.pages[number - 1]
        body = _body(page, settings)
        has_characters = bool((page._content.glyphs.code != ord(" ")).any())
        yield Rendered(number, page.status, page.recognised, has_characters, body)


def _body(page: "Page", settings: Settings) -> object:
    options = _within_crop_box(page, settings.text) if settings.cropbox else settings.text
    match settings.mode:
        case "csv":
            from pdflayout.render.csv import page_tables

            return page_tables(page._layout(options))
        case "explain":
            from pdflayout.render.explain import explain_page

            return explain_page(page, options)
        case "bbox" | "bbox-layout" | "tsv" as mode:
            from pdflayout.render.boxes import page_boxes

            content, layout = page._selected(TextOptions()), page._layout(options)
            return page_boxes(mode, page.number, content, layout, settings.resolution, settings.cropbox)
        case mode:
            return page._render(mode, options)


def _within_crop_box(page: "Page", options: TextOptions) -> TextOptions:
    box = page._selected(TextOptions()).crop_box
    if box is None:
        return options
    x0, top, x1, bottom = zip(box, options.window or box, strict=True)
    return replace(options, window=(max(x0), max(top), min(x1), min(bottom)))


def _start(count: int, *prepare: object) -> "Workers":
    from pdflayout.run.pool import Workers

    return Workers(count, prepare=prepare)


def _render_by(
    workers: "Workers", count: int, numbers: Sequence[int], settings: Settings, deadline: _Deadline
) -> Iterator[Rendered]:
    """Each worker has a call running and one waiting, so that a slow reader cannot make pages pile up."""
    step = 1 if settings.ocr else PAGES_PER_CALL
    calls = (
        workers.submit(_render_in_worker, numbers[start : start + step], settings)
        for start in range(0, len(numbers), step)
    )
    running = deque(islice(calls, 2 * count))
    while running:
        pages = deadline.result(running.popleft())
        running.extend(islice(calls, 1))
        yield from pages


_worker_document: "Document"  # a worker serves one document, and ends with it


def _open_in_worker(source: str | bytes, settings: Settings) -> None:
    global _worker_document
    _worker_document = _open(source, settings)


def _outline_in_worker(settings: Settings) -> tuple[list[int], dict[str, str]]:
    return _outline(_worker_document, settings)


def _render_in_worker(numbers: Sequence[int], settings: Settings) -> list[Rendered]:
    return list(_render(_worker_document, numbers, settings))
