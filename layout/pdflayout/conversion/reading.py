"""The pages of one document, rendered in order: in this process, or by workers if the document is long."""

import os
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple, TypeVar

from pdflayout.conversion.settings import Settings
from pdflayout.errors import InputError, PasswordError
from pdflayout.options import TextOptions

if TYPE_CHECKING:
    from concurrent.futures import Future

    from pdflayout.content import Status
    from pdflayout.conversion.workers import Workers
    from pdflayout.document import Document
    from pdflayout.page import Page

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
    source = _reopenable(source)
    deadline = _Deadline(timeout)
    with ExitStack() as stack:
        if timeout is None:
            document = stack.enter_context(_open(source, settings))
            numbers, metadata = _outline(document, settings)
        else:
            workers = stack.enter_context(_start(1, source, settings))
            numbers, metadata = deadline.result(workers.submit(_outline_in_worker, settings))
        count = min(jobs, len(numbers) // (OCR_PAGES_PER_WORKER if settings.ocr else PAGES_PER_WORKER))
        if count > 1:
            stack.close()
            workers = stack.enter_context(_start(count, source, settings))
        if count > 1 or timeout is not None:
            pages = _render_by(workers, max(count, 1), numbers, settings, deadline)
        else:
            pages = _render(document, numbers, settings)
        yield Reading(len(numbers), metadata, pages)


class _Deadline:
    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds
        self._start = time.monotonic()

    def result(self, future: "Future[T]") -> T:
        from threading import TIMEOUT_MAX

        from pdflayout.conversion.workers import timed_out

        if self._seconds is None:
            return future.result()
        try:
            return future.result(min(self._start + self._seconds - time.monotonic(), TIMEOUT_MAX))
        except TimeoutError:
            raise timed_out(self._seconds) from None


def _reopenable(source: Source) -> str | bytes:
    """The source in a form that another process can open too. A pipe can be read only once."""
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    try:
        if not isinstance(source, str | os.PathLike):
            return source.read()
        path = os.path.realpath(source)
        if os.path.isfile(path) or os.path.isdir(path) or not os.path.exists(source):
            return path
        with open(source, "rb") as pipe:
            return pipe.read()
    except OSError as error:
        raise InputError(f"cannot be read: {(error.strerror or str(error)).lower()}") from error


def _open(source: str | bytes, settings: Settings) -> "Document":
    from pdflayout.document import open as open_document

    given = settings.password
    passwords = [given] if isinstance(given, str) else list(given or [None])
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
        has_characters = bool((page._selected(TextOptions()).glyphs.code != ord(" ")).any())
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


def _start(count: int, source: str | bytes, settings: Settings) -> "Workers":
    from pdflayout.conversion.workers import Workers

    return Workers(count, prepare=(_open_in_worker, source, settings))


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
