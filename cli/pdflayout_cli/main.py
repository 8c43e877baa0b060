"""The entry point: sets up the process, and ends it without a traceback whatever happens."""

import gc
import os
import signal
import sys
from types import FrameType

from pdflayout_cli import arguments, pdftotext
from pdflayout_cli.messages import Messages
from pdflayout_cli.parser import UsageError
from pdflayout_cli.run import Exit, run

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
# A page makes tens of thousands of tuples and next to no cycles; the default of 700 only wastes time.
_ALLOCATIONS_PER_COLLECTION = 100_000


class _Stopped(BaseException):
    """A signal, raised so that drafts are removed and workers are ended on the way out."""


def main() -> int:
    _tune_process()
    is_stand_in = os.path.splitext(os.path.basename(sys.argv[0]))[0] == "pdftotext"
    messages = Messages("pdftotext" if is_stand_in else "pdflayout")
    try:
        request = (pdftotext if is_stand_in else arguments).read_arguments(sys.argv[1:])
        messages.quiet = request.quiet
        return run(request, messages)
    except UsageError as error:
        messages.say(f"{error} (see {messages.program} --help)")
        return Exit.BAD_USAGE
    except SystemExit:  # --help and the like have printed their answer
        return _flush(messages)
    except _Stopped as stop:
        return _die_of(stop.args[0])
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        cause = "ran out of memory" if isinstance(error, MemoryError) else f"{type(error).__name__}: {error}"
        messages.say(f"failed unexpectedly ({cause}): PYTHONDEVMODE=1 shows where")
        return Exit.BAD_INPUT
    finally:
        gc.freeze()  # Python need not look through every module for garbage as it exits


def _tune_process() -> None:
    # numpy's linear algebra starts a thread for each core as it loads, and we use none of it.
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    for number in _STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _stop)


def _flush(messages: Messages) -> Exit:
    try:
        print(end="", flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try again, and complain, as it exits
        if not isinstance(error, BrokenPipeError):
            messages.say("cannot write the output", error.strerror)
            return Exit.BAD_OUTPUT
    return Exit.DONE


def _stop(number: int, _: FrameType | None) -> None:
    for other in _STOP_SIGNALS:
        signal.signal(other, signal.SIG_IGN)  # a second Ctrl-C must not cut the clearing up short
    raise _Stopped(number)


def _die_of(number: int) -> int:
    """A shell ends its own loop only if the command died of the signal, rather than exiting."""
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    return 128 + number
