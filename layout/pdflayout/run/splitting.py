"""The pages of one document, written in order: in this process, or by workers if the document is long."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pdflayout.options import Options
from pdflayout.pdf.source import Input
from pdflayout.run.open_file import (
    OpenFile,
    WrittenPage,
    load,
    open_in_worker,
    outline_in_worker,
    write_in_worker,
)
from pdflayout.run.sources import can_be_reopened, for_workers, without_pipe

if TYPE_CHECKING:
    from pdflayout.run.pool import Pool, TimeLimit

# A worker takes about as long to start as this many pages take to convert, so fewer do not pay for one.
PAGES_PER_WORKER = 40
# Enough to make up for a call and for the neighbours that no_headers reads; few enough to end together.
PAGES_PER_CALL = 16
# With OCR a single page may take longer than starting a worker does.
OCR_PAGES_PER_WORKER = 2


class WrittenPages(NamedTuple):
    page_count: int  # of the selection
    metadata: dict[str, str]
    pages: Iterator[WrittenPage]


@contextmanager
def written_pages(
    source: Input, options: Options, jobs: int, timeout: float | None
) -> Iterator[WrittenPages]:
    """Open a document. With a timeout all the work is done by workers, since only they can be stopped."""
    with without_pipe(source) as source, ExitStack() as opened:
        if timeout is None:
            file, limit = opened.enter_context(closing(OpenFile(source, options))), None
            numbers, metadata = file.outline()
            pages = file.write(numbers)
        else:
            from pdflayout.run.pool import TimeLimit

            pool, limit = opened.enter_context(_start(1, load)), TimeLimit(timeout)
            pool.submit(open_in_worker, for_workers(source), options, limit=limit).result()
            numbers, metadata = pool.submit(outline_in_worker, limit=limit).result()
            pages = _written_by(pool, 1, numbers, options, limit)
        count = min(jobs, len(numbers) // (OCR_PAGES_PER_WORKER if options.uses_ocr else PAGES_PER_WORKER))
        if count > 1 and can_be_reopened(source):
            opened.close()
            pool = opened.enter_context(_start(count, open_in_worker, for_workers(source), options))
            pages = _written_by(pool, count, numbers, options, limit)
        yield WrittenPages(len(numbers), metadata, pages)


def _start(count: int, *prepare: object) -> "Pool":
    from pdflayout.run.pool import Pool  # a short document need not pay for importing subprocess

    return Pool(count, prepare=prepare)


def _written_by(
    pool: "Pool", count: int, numbers: Sequence[int], options: Options, limit: "TimeLimit | None"
) -> Iterator[WrittenPage]:
    from pdflayout.run.in_flight import run_tasks

    step = 1 if options.uses_ocr else PAGES_PER_CALL
    parts = (numbers[start : start + step] for start in range(0, len(numbers), step))
    for _, future in run_tasks(
        partial(pool.submit, write_in_worker, limit=limit), parts, count, in_order=True
    ):
        yield from future.result()
