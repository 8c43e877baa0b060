"""One conversion of a batch, which may run in this process, in a worker or on another machine."""

import time
import zlib
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import NamedTuple

from pdflayout.errors import Error
from pdflayout.options import Options
from pdflayout.run.ledger import fingerprint
from pdflayout.run.pool import Pool, TimedFuture, TimeLimit
from pdflayout.run.result import Result, failure
from pdflayout.run.single import convert_document


@dataclass(frozen=True, slots=True)
class Task:
    source: str  # absolute, as the output is
    output: str
    options: Options
    staging: str
    jobs: int
    timeout: float | None


class Outcome(NamedTuple):
    result: Result
    source: list[int] | None = None  # the input's fingerprint
    checksum: int = 0  # of the output


Submit = Callable[[Callable[[Task], Outcome], Task], Future[Outcome]]


def convert_task(task: Task) -> Outcome:
    start, source, checksum = time.perf_counter(), fingerprint(task.source), 0

    def watch(piece: bytes) -> None:
        nonlocal checksum
        checksum = zlib.crc32(piece, checksum)

    try:
        result = convert_document(
            task.source, task.output, task.options, task.jobs, task.timeout, staging=task.staging, watch=watch
        )
    except Exception as error:
        result = failure(None, error, time.perf_counter() - start)
    return Outcome(result, source, checksum)


def outcome_of(future: Future[Outcome]) -> Outcome:
    if future.cancelled():
        return Outcome(failure(None, Error("its task was cancelled by the executor")))
    error = future.exception()
    if error is None:
        return future.result()
    if not isinstance(error, Error):
        error = Error(f"the executor lost its task ({type(error).__name__}: {error})")
    return Outcome(failure(None, error, future.seconds if isinstance(future, TimedFuture) else 0.0))


def run_here(function: Callable[[Task], Outcome], task: Task) -> Future[Outcome]:
    future: Future[Outcome] = Future()
    future.set_result(function(task))
    return future


def run_in_pool(
    pool: Pool, timeout: float | None, function: Callable[[Task], Outcome], task: Task
) -> Future[Outcome]:
    return pool.submit(function, task, limit=TimeLimit(timeout) if timeout else None)
