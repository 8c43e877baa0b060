"""Copy what can be read only once, such as a pipe, to a file that can be read anywhere and by any process."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import BinaryIO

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
