"""Standard error: one line for each message, and a progress bar if a person is watching."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

# Control characters, line separators, direction overrides, and the bytes of a name that are not text.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
# A document gets a bar if it has this many pages, or has kept the user waiting for this many seconds.
LONG_PAGES = 50
LONG_SECONDS = 1.0


class Messages:
    def __init__(self, program: str) -> None:
        self.program = program
        self.quiet = False
        self._bar: Any = None

    def say(self, *parts: object) -> None:
        """Print the parts on one line. File names and passages of a PDF cannot command the terminal."""
        if self.quiet or sys.stderr is None:
            return
        line = re.sub(_UNPRINTABLE, _escaped, ": ".join(map(str, (self.program, *parts))))
        with suppress(OSError):  # there is nowhere left to complain
            if self._bar is not None:
                self._bar.write(line, file=sys.stderr)
            else:
                sys.stderr.write(line + "\n")

    @contextmanager
    def progress(self, unit: str, long: int = 0) -> Iterator[Callable[[int, int], None] | None]:
        """A function that draws a bar once the work proves `long`, or None where no bar is wanted."""
        start = time.monotonic()

        def show(done: int, total: int) -> None:
            if self._bar is not None:
                self._bar.update(done - self._bar.n)
            elif done < total and (total >= long or time.monotonic() - start > LONG_SECONDS):
                self._bar = _new_bar(done, total, unit)

        try:
            yield show if not self.quiet and os.isatty(2) else None
        finally:
            if self._bar is not None:
                self._bar.close()
                self._bar = None


def _new_bar(done: int, total: int, unit: str) -> object:
    from threading import RLock

    from tqdm import tqdm

    tqdm.set_lock(RLock())  # its default is a semaphore between processes, which a signal would leak
    columns, lines = os.get_terminal_size(2)  # a serial line or a container's terminal may say 0
    return tqdm(
        initial=done, total=total, unit=unit, leave=False, ncols=(columns or 80) - 1, nrows=lines or 24
    )


def _escaped(match: re.Match[str]) -> str:
    if "\udc80" <= match[0] <= "\udcff":
        return f"\\x{ord(match[0]) & 0xFF:02x}"
    return match[0].encode("unicode_escape").decode()
