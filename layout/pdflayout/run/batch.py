"""Many documents, each to a file of its own, on this machine's cores or on any Executor."""

import atexit
import os
import shutil
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Unpack
from weakref import WeakSet

from pdflayout.api.keywords import check_values, file_options
from pdflayout.errors import OutputError
from pdflayout.options import FileKeywords, Options
from pdflayout.render.outputs import suffix_of
from pdflayout.run.cores import usable_cores
from pdflayout.run.destination import DiskFullError, output_errors
from pdflayout.run.in_flight import run_tasks
from pdflayout.run.ledger import Ledger
from pdflayout.run.open_file import load
from pdflayout.run.plan import PlannedFile, plan
from pdflayout.run.pool import Pool
from pdflayout.run.report import Reword, reporting
from pdflayout.run.result import Result, failure
from pdflayout.run.tally import Progress
from pdflayout.run.tasks import Outcome, Submit, Task, convert_task, outcome_of, run_here, run_in_pool

_unfinished: WeakSet[Generator[Result, None, None]] = WeakSet()


def convert_many(
    inputs: Iterable[str | os.PathLike[str]] | str | os.PathLike[str],
    output_dir: str | os.PathLike[str],
    *,
    executor: Executor | None = None,
    jobs: int | Callable[[], int] | None = None,
    resume: bool = False,
    timeout: float | None = None,
    report: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
    reword: Reword | None = None,
    **options: Unpack[FileKeywords],
) -> Generator[Result, None, None]:
    """Convert files and folders into `output_dir`, and yield a result for each PDF as it is finished.

    The work is done while the results are iterated over, and closing the generator stops it. A bad file
    raises nothing: its result has the status "failed".

    Args:
        inputs: Files, and folders that are searched for `.pdf` files and whose tree is mirrored.
        output_dir: Made if it does not exist.
        executor: Where to run, in place of worker processes of our own. It must see the same files under
            the same absolute paths, and is not shut down.
        jobs: The number of worker processes, or of the executor's workers to keep busy. The default is the
            usable cores. For an executor that grows, it may be a function that counts them.
        resume: Skip each input whose output was made from it, as it is now, with these options.
        timeout: Seconds after which a file fails with LimitError.
        report: A file that gets each result as a line of JSON.
        progress: Called with the number of inputs done and their total, at the start and after each.
        reword, **options: As for `convert`.

    Raises:
        OptionError or OcrError at once; OutputError if the folder or the report cannot be written, or the
        disk is full.
    """
    checked = file_options(options)
    check_values(
        output_dir=output_dir,
        jobs=None if callable(jobs) else jobs,
        timeout=timeout,
        report=report,
        progress=progress,
        reword=reword,
    )
    if checked.uses_ocr and executor is None:
        from pdflayout.ocr import check_installed

        check_installed(checked.ocr_language)
    paths = [Path(inputs)] if isinstance(inputs, str | os.PathLike) else list(map(Path, inputs))
    base, absolute = Path.cwd(), frozenset(filter(Path.is_absolute, paths))
    batch = _Batch(
        absolute, Path(output_dir), base, checked, executor, jobs or usable_cores(), resume, timeout
    )
    found, report = [base / path for path in paths], None if report is None else base / report
    results = _tracked(batch, found, report, reword, progress or (lambda done, total: None))
    _unfinished.add(results)
    return results


@atexit.register
def _stop_unfinished() -> None:
    """A script may end, or fail, halfway through the results and still hold their generator."""
    for results in list(_unfinished):
        with suppress(ValueError):  # a daemon thread is in it
            results.close()


@dataclass(frozen=True, slots=True)
class _Batch:
    absolute: frozenset[Path]  # the inputs that the caller spelled so
    folder: Path  # as the caller spelled it
    base: Path  # the working directory at the time of the call
    options: Options
    executor: Executor | None
    jobs: int | Callable[[], int]
    resume: bool
    timeout: float | None

    def results(self, entries: list[PlannedFile], staging: str) -> Generator[Result, None, None]:
        ledger = Ledger(self.base / self.folder, self.options, self.resume)
        due = []
        for entry in entries:
            if entry.error:
                yield failure(self._spelled(entry.source), entry.error)
            elif self.resume and (earlier := ledger.earlier(entry.name, entry.source)):
                yield replace(earlier, input=self._spelled(entry.source), output=self.folder / entry.name)
            else:
                due.append(entry)
        with ExitStack() as stack:
            start = self._starter(stack, len(due), staging, ledger)
            for entry, future in stack.enter_context(
                closing(run_tasks(start, due, self.jobs, in_order=False))
            ):
                result, source, checksum = outcome_of(future)
                if isinstance(result.error, DiskFullError):
                    raise result.error
                ledger.end(entry.name, result, source, checksum)
                yield self._named(result, entry)

    def _starter(
        self, stack: ExitStack, count: int, staging: str, ledger: Ledger
    ) -> Callable[[PlannedFile], Future[Outcome]]:
        """A function that starts an entry's conversion. Cores that have no file of their own share one."""
        submit: Submit
        workers = max(self.jobs() if callable(self.jobs) else self.jobs, 1)
        jobs, timeout = max(1, workers // max(1, count)), self.timeout
        if self.executor:
            submit, jobs = self.executor.submit, 1
        elif count == 1:
            submit = run_here
        else:
            pool = stack.enter_context(Pool(min(workers, count), prepare=(load,)))
            submit, timeout = partial(run_in_pool, pool, timeout), None

        def start(entry: PlannedFile) -> Future[Outcome]:
            source, output = str(entry.source), str(self.base / self.folder / entry.name)
            if source.startswith("/dev/"):
                source = os.path.realpath(source)  # a worker's /dev/stdin is where it gets its tasks
            ledger.begin(entry.name)
            try:
                return submit(convert_task, Task(source, output, self.options, staging, jobs, timeout))
            except Exception as error:  # a broken executor takes no more tasks
                refused: Future[Outcome] = Future()
                refused.set_exception(error)
                return refused

        return start

    def _named(self, result: Result, entry: PlannedFile) -> Result:
        """The result with its paths as the caller spelled them."""
        output = self.folder / entry.name if result.output else None
        clash = [f"written to {output}, since its usual name is taken"] if output and entry.renamed else []
        return replace(
            result, input=self._spelled(entry.source), output=output, warnings=(*result.warnings, *clash)
        )

    def _spelled(self, source: Path) -> Path:
        was_absolute = not self.absolute.isdisjoint((source, *source.parents))
        return (
            source if was_absolute or not source.is_relative_to(self.base) else source.relative_to(self.base)
        )


def _tracked(
    batch: _Batch,
    inputs: list[Path],
    report: str | os.PathLike[str] | None,
    reword: Reword | None,
    progress: Progress,
) -> Generator[Result, None, None]:
    with _staging(batch.folder, batch.base) as staging, reporting(report, reword) as record:
        ignores_case = staging.with_name(staging.name.upper()).exists()
        entries = plan(
            inputs, suffix_of(batch.options), _names_within(batch.base / batch.folder, report), ignores_case
        )
        progress(0, len(entries))
        with closing(batch.results(entries, str(staging))) as results:
            for done, result in enumerate(results, 1):
                record(result)
                progress(done, len(entries))
                yield result


@contextmanager
def _staging(folder: Path, base: Path) -> Iterator[Path]:
    """A hidden folder for all drafts. Removing it clears up after killed workers, wherever they ran."""
    if os.path.lexists(base / folder) and not os.path.isdir(base / folder):
        raise OutputError(f"cannot write into {folder}: it is not a folder")
    staging = base / folder / f".pdflayout-{os.urandom(6).hex()}"
    try:
        with output_errors(f"into {folder}"):
            staging.mkdir(parents=True)
        yield staging
    finally:
        with suppress(OSError):  # under another name, a task that still runs elsewhere can add nothing to it
            staging = staging.rename(f"{staging}.old")
        shutil.rmtree(staging, ignore_errors=True)


def _names_within(folder: Path, report: str | os.PathLike[str] | None) -> list[Path]:
    if report is None:
        return []
    path, root = Path(os.path.realpath(report)), os.path.realpath(folder)
    return [path.relative_to(root)] if path.is_relative_to(root) else []
