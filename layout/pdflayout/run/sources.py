"""Put an input into a form that worker processes can open too."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from pdflayout.base.spooling import can_seek, chunks_of, spooled
from pdflayout.pdf.source import Input


@contextmanager
def without_pipe(source: Input) -> Iterator[Input]:
    """The source, or a copy if only this process can read it, and only once: standard input or <(...)."""
    if isinstance(source, str | os.PathLike):
        is_pipe = os.path.exists(source) and not os.path.exists(os.path.realpath(source))
    else:
        is_pipe = (
            isinstance(source, io.BufferedIOBase | io.RawIOBase)
            and not source.closed
            and not can_seek(source)
        )
    if not is_pipe:
        yield source
        return
    with spooled(_chunks(source)) as copy:
        yield copy


def _chunks(pipe: Any) -> Iterator[bytes]:
    with open(pipe, "rb") if isinstance(pipe, str | os.PathLike) else nullcontext(pipe) as file:
        yield from chunks_of(file)


def can_be_reopened(source: Input) -> bool:
    if isinstance(source, str | os.PathLike):
        return os.path.isfile(source)  # and not a named pipe
    return isinstance(source, bytes | io.IOBase)


def for_workers(source: Input) -> str | bytes:
    if isinstance(source, str | os.PathLike):
        return os.path.realpath(source)  # /dev/stdin would be another file there
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    source.seek(0)
    return source.read()
