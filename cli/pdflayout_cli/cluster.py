"""A Dask cluster as the executor of a batch."""

import logging
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from typing import Any, ParamSpec, TypeVar

from pdflayout_cli.parser import UsageError

P = ParamSpec("P")
T = TypeVar("T")

# Long enough for a scheduler that is starting, short enough to tell a typing slip from a hang.
CONNECT_SECONDS = 10
WATCH_SECONDS = 0.5


@contextmanager
def dask_executor(address: str) -> Iterator[tuple[Executor, Callable[[], int]]]:
    """The cluster's executor, and a function that says how many tasks it can run at once by now."""
    client = _connect(address)
    with client, _Watched(client) as executor:
        yield executor, lambda: executor.threads


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        remedy = "run pip install '.[dask]' in pdflayout's source folder"
        raise UsageError(f"--scheduler needs the dask extra: {remedy}") from None
    logging.disable()  # Dask logs and warns at length; what matters comes back as a result
    warnings.simplefilter("ignore")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except Exception as error:
        raise UsageError(f"no Dask scheduler answers at {address} ({error})") from None


class _Watched(Executor):
    """Dask's executor, whose futures would wait for ever once the scheduler is gone."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._executor = client.get_executor(pure=False)  # a task writes a file, so none stands for another
        self._pending: set[Future[Any]] = set()
        self._finished = threading.Event()
        self.threads = self._count_threads()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        if self._is_lost():
            raise _lost()
        future: Future[T] = self._executor.submit(fn, *args, **kwargs)
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._finished.set()

    def _is_lost(self) -> bool:
        return self._client.status in ("closing", "closed")

    def _count_threads(self) -> int:
        return sum(
            self._client.sync(self._client.scheduler.ncores, callback_timeout=CONNECT_SECONDS).values()
        )

    def _watch(self) -> None:
        while not self._finished.wait(WATCH_SECONDS):
            with suppress(Exception):  # the scheduler may be gone, which is seen to below
                self.threads = self._count_threads()
            for future in self._pending.copy() if self._is_lost() else ():
                with suppress(InvalidStateError):
                    future.set_exception(_lost())


def _lost() -> ConnectionError:
    return ConnectionError("the scheduler is gone; run again with --resume")
