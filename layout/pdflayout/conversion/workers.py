"""Worker processes that can be lost or killed one at a time.

ProcessPoolExecutor cannot stop a task, and loses every task when one process dies. Here each thread of a
ThreadPoolExecutor owns one process and passes calls to it through a pipe. A process is a fresh interpreter
that never imports the caller's main module, so scripts need no `__main__` guard and nothing is forked.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Self, TypeVar

from pdflayout.errors import Error, LimitError

T = TypeVar("T")

# The worker finds modules where this process found them, whatever lies in the working directory.
_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from pdflayout.conversion.worker import serve; serve()"
# numpy's linear algebra starts a thread for each core as it loads, and we use none of it.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


class _Process:
    def __init__(self) -> None:
        # In a session of its own it does not get the terminal's Ctrl-C, and its children die with it.
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=_ONE_THREAD | dict(os.environ),
            start_new_session=True,
        )

    def is_alive(self) -> bool:
        return self._popen.poll() is None

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        assert self._popen.stdin and self._popen.stdout
        try:
            pickle.dump((function, arguments), self._popen.stdin)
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
        self._popen.wait()


class Workers:
    """Up to `count` processes, started as needed and all gone when the `with` block ends.

    A call that takes more than `timeout` seconds raises LimitError, and one whose process dies raises Error.
    The next call gets a new process. `prepare`, a function and its arguments, is called first in each.
    """

    def __init__(
        self, count: int, timeout: float | None = None, prepare: tuple[Any, ...] | None = None
    ) -> None:
        self._threads = ThreadPoolExecutor(count, "pdflayout")
        self._timeout = timeout
        self._prepare = prepare
        self._processes: dict[int, _Process] = {}
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes.values():
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes.values():
            process.close()

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        return self._threads.submit(self._call, function, arguments)

    def _call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        process = self._own_process()
        if self._timeout is None:
            return process.call(function, arguments)
        expired = threading.Event()

        def expire() -> None:
            expired.set()
            process.kill()

        timer = threading.Timer(min(self._timeout, threading.TIMEOUT_MAX), expire)
        timer.start()
        try:
            return process.call(function, arguments)
        except Error:
            if expired.is_set():
                raise timed_out(self._timeout) from None
            raise
        finally:
            timer.cancel()
            timer.join()
            if expired.is_set():
                process.close()  # also when it answered just in time, so that the next call finds it gone

    def _own_process(self) -> _Process:
        with self._lock:
            if self._closed:
                raise Error("the run was stopped")
            process = self._processes.get(threading.get_ident())
            if process and process.is_alive():
                return process
            if process:
                process.close()
            process = self._processes[threading.get_ident()] = _Process()
        if self._prepare:
            process.call(self._prepare[0], self._prepare[1:])
        return process


def timed_out(seconds: float) -> LimitError:
    return LimitError(f"timed out after {seconds:g} s: raise the timeout to convert it")
