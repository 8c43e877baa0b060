"""Worker processes that can be lost or killed one at a time.

ProcessPoolExecutor cannot stop a task, and loses every task when one process dies. Here each of several
threads owns one process and passes calls to it through a pipe. A process is a fresh interpreter that never
imports the caller's main module, so scripts need no `__main__` guard and nothing is forked.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Self, TypeVar

from pdflayout.errors import Error, LimitError

T = TypeVar("T")
Call = tuple[Any, ...]  # a function, then its arguments

# The worker finds modules where this process found them, whatever lies in the working directory.
_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from pdflayout.run.worker_process import serve; serve()"
# Otherwise glibc gives each page's arrays back to the kernel, and the next page faults them in again.
_KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(32 << 20), "MALLOC_MMAP_THRESHOLD_": str(16 << 20)}


class TimedFuture(Future[T]):
    seconds = 0.0  # how long a call had run when it failed, since a dead process cannot say


class TimeLimit:
    """Seconds for one call, or for several together. They count from the start of the first."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._end: float | None = None

    def seconds_left(self) -> float:
        self._end = self._end or time.monotonic() + self._seconds
        return min(self._end - time.monotonic(), threading.TIMEOUT_MAX)

    def error(self) -> LimitError:
        return LimitError(f"timed out after {self._seconds:g} s: raise the timeout to convert it")


class Pool:
    """`count` processes, started as needed and all gone when the `with` block ends.

    A call that runs past its time limit raises LimitError, and one whose process dies raises Error.
    The next call gets a new process. Each process first runs `prepare`, outside any limit.
    """

    def __init__(self, count: int, *, prepare: Call) -> None:
        self._prepare = prepare
        self._calls: SimpleQueue[tuple[TimedFuture[Any], Call, TimeLimit | None] | None] = SimpleQueue()
        self._processes: dict[int, _Process] = {}
        self._lock = threading.Lock()
        self._closed = False
        self._threads = [threading.Thread(target=self._serve, daemon=True) for _ in range(count)]
        for thread in self._threads:
            thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes.values():
                process.kill()
        for _ in self._threads:
            self._calls.put(None)
        for thread in self._threads:
            thread.join()
        for process in self._processes.values():
            process.close()

    def submit(
        self, function: Callable[..., T], *arguments: object, limit: TimeLimit | None = None
    ) -> Future[T]:
        future: TimedFuture[T] = TimedFuture()
        self._calls.put((future, (function, *arguments), limit))
        return future

    def _serve(self) -> None:
        for future, call, limit in iter(self._calls.get, None):
            if future.set_running_or_notify_cancel():
                start = time.perf_counter()
                try:
                    future.set_result(self._process_of_thread().call(call, limit))
                except Exception as error:
                    future.seconds = time.perf_counter() - start
                    future.set_exception(error)

    def _process_of_thread(self) -> "_Process":
        with self._lock:
            if self._closed:
                raise Error("the run was stopped")
            if process := self._processes.get(threading.get_ident()):
                if process.is_alive():
                    return process
                process.close()
            process = self._processes[threading.get_ident()] = _Process()
        try:
            process.call(self._prepare, None)
        except Error:
            process.close()
            raise
        return process


class _Process:
    def __init__(self) -> None:
        try:
            self._popen = subprocess.Popen(
                [sys.executable, "-P", "-c", _BOOT, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=_KEEP_MEMORY | dict(os.environ),
                start_new_session=True,  # Ctrl-C does not reach it, and it can be killed with its children
            )
        except OSError as error:
            raise Error(f"cannot start a worker process ({error.strerror}): try fewer jobs") from error

    def is_alive(self) -> bool:
        return self._popen.poll() is None

    def call(self, call: Call, limit: TimeLimit | None) -> Any:
        if limit is None:
            return self._exchange(call)
        expired = threading.Event()

        def expire() -> None:
            expired.set()
            self.kill()

        timer = threading.Timer(limit.seconds_left(), expire)
        timer.start()
        try:
            return self._exchange(call)
        except Error:
            if expired.is_set():
                raise limit.error() from None
            raise
        finally:
            timer.cancel()
            timer.join()
            if expired.is_set():
                self.close()  # also when it answered just in time, so that the next call finds it gone

    def kill(self) -> None:
        if self._popen.returncode is None:  # once it has been waited for, its number may be another's
            with suppress(OSError):
                if sys.platform == "win32":
                    self._popen.kill()
                else:
                    os.killpg(self._popen.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        with suppress(OSError):
            self._popen.__exit__(None, None, None)

    def _exchange(self, call: Call) -> Any:
        assert self._popen.stdin and self._popen.stdout
        try:
            pickle.dump(call, self._popen.stdin)
            self._popen.stdin.flush()
            value, error = pickle.load(self._popen.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            code = self._popen.returncode
            cause = f"was killed by signal {-code}" if code < 0 else f"died with exit code {code}"
            raise Error(f"its worker process {cause}, perhaps for lack of memory") from None
        if error:
            raise error
        return value
