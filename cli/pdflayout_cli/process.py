"""Sets up the process, and ends it without a traceback whatever happens."""

import gc
import io
import os
import signal
import sys
import threading
import time
import weakref
from types import FrameType

from pdflayout import tune_process
from pdflayout_cli import arguments, pdftotext
from pdflayout_cli.messages import Messages
from pdflayout_cli.parser import UsageError
from pdflayout_cli.run import Exit, run

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
# Clearing up takes less than this many seconds, and an impatient second Ctrl-C must not cut it short.
_CLEARING_SECONDS = 2
_RETRY_SECONDS = 0.01  # after which the code that swallowed a signal has returned


class _Stopped(BaseException):
    """A signal, raised so that drafts are removed and workers are ended on the way out."""


class _Signals:
    """Remembers a signal, since code that is interrupted may swallow the exception or raise another."""

    def __init__(self, messages: Messages) -> None:
        self._messages = messages
        self._received: int | None = None
        self._deaf_until = 0.0
        for number in _STOP_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                signal.signal(number, self._stop)

    def _stop(self, number: int, _: FrameType | None) -> None:
        if time.monotonic() >= self._deaf_until:
            self._received, self._deaf_until = number, time.monotonic() + _CLEARING_SECONDS
            self._messages.quiet = True
            sys.unraisablehook = lambda swallowed: None
            raise self._watched(_Stopped(), number)

    def _watched(self, stopped: _Stopped, number: int) -> _Stopped:
        """The exception lives until the process ends, unless code swallows it, as a finalizer does."""
        weakref.finalize(stopped, self._send_again, number).atexit = False
        return stopped

    def _send_again(self, number: int) -> None:
        self._deaf_until = 0.0
        threading.Timer(_RETRY_SECONDS, signal.raise_signal, [number]).start()

    def pass_on(self) -> None:
        """Die of the signal, if there was one. A shell ends its own loop only then, and not on an exit."""
        for number in _STOP_SIGNALS:
            if signal.getsignal(number) == self._stop:
                signal.signal(number, signal.SIG_DFL)
        if self._received:
            signal.raise_signal(self._received)


def run_command() -> int:
    is_stand_in = os.path.splitext(os.path.basename(sys.argv[0]))[0] == "pdftotext"
    messages = Messages("pdftotext" if is_stand_in else "pdflayout")
    signals = _Signals(messages)
    try:
        tune_process()
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(write_through=False)  # so that only `_flush` can fail, even under -u
        return _answer(is_stand_in, messages)
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        cause = "ran out of memory" if isinstance(error, MemoryError) else f"{type(error).__name__}: {error}"
        messages.say(f"failed unexpectedly ({cause}): PYTHONDEVMODE=1 shows where")
        return Exit.BAD_INPUT
    finally:
        signals.pass_on()
        gc.freeze()  # Python need not look through every module for garbage as it exits


def _answer(is_stand_in: bool, messages: Messages) -> Exit:
    try:
        request = (pdftotext if is_stand_in else arguments).read_arguments(sys.argv[1:])
        messages.quiet = request.quiet
        return run(request, messages)
    except UsageError as error:
        messages.quiet = is_stand_in and "-q" in sys.argv  # our own -q never hides a slip in the options
        messages.say(f"{error} (see {messages.program} --help)")
        return Exit.BAD_USAGE
    except SystemExit:  # --help and the like have printed their answer
        return _flush(messages)


def _flush(messages: Messages) -> Exit:
    try:
        print(end="", flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try again, and complain, as it exits
        if not isinstance(error, BrokenPipeError):
            messages.say("cannot write the output", error.strerror)
            return Exit.BAD_OUTPUT
    return Exit.DONE
