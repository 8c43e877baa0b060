"""Copy what can be read only once, such as a pipe, to a file that can be read anywhere and by any process."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, BinaryIO

from pdflayout.errors import InputError

CHUNK_BYTES = 1 << 20


def chunks_of(pipe: BinaryIO) -> Iterator[bytes]:
    return iter(lambda: pipe.read(CHUNK_BYTES), b"")


@contextmanager
def spooled(chunks: Iterable[bytes]) -> Iterator[str]:
    """The path of a temporary file that holds the chunks."""
    import tempfile

    with ExitStack() as stack:
        try:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="pdflayout-"))
            with open(os.path.join(folder, "input"), "wb") as copy:
                copy.writelines(chunks)
        except OSError as error:
            raise InputError(f"cannot be copied to a temporary file: {error.strerror or error}") from error
        yield copy.name


def can_seek(file: Any) -> bool:
    """Whether an open file can be read again. On Windows a pipe says that it can."""
    if not (hasattr(file, "seekable") and file.seekable()):
        return False
    try:
        mode = os.fstat(file.fileno()).st_mode
    except (AttributeError, OSError):  # it is no file of the system
        return True
    return not (stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode))
