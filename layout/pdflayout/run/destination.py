"""Where output goes. A file is written whole or not at all, and never over a PDF."""

import errno
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from pdflayout.base.spooling import CHUNK_BYTES
from pdflayout.errors import OutputError
from pdflayout.text.patterns import pattern

# Viewers look this far into a file for its header.
_HEADER_BYTES = 1024
# Text that merely mentions a header is not a PDF: after leading junk, an object has to follow.
_PDF_START = pattern(rb"\A%PDF-|%PDF-\d.{0,200}?\d\s+obj\b", re.DOTALL)
_REMEDIES = {
    errno.ENOSPC: "the disk is full (no space left on device)",
    errno.ENOENT: "its folder does not exist",
    errno.EISDIR: "it is a folder; name a file, or use convert_many to write into a folder",
}


class DiskFullError(OutputError):
    """No later output would fare better."""


@contextmanager
def output_errors(what: str) -> Iterator[None]:
    """Turn the system's errors into OutputError, with the original as its cause."""
    try:
        yield
    except OSError as error:
        cause = _REMEDIES.get(error.errno or 0) or (error.strerror or str(error)).lower()
        kind = DiskFullError if error.errno in (errno.ENOSPC, errno.EDQUOT) else OutputError
        raise kind(f"cannot write {what}: {cause}") from error


def is_pdf(path: str) -> bool:
    """Whether a path is named like a PDF or holds one."""
    if any(name.lower().endswith(".pdf") for name in (path, os.path.realpath(path))):
        return True
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return bool(_PDF_START.search(file.read(2 * _HEADER_BYTES)))
    return False


def open_directly(path: str) -> BinaryIO:
    """Open for unbuffered writing. /dev/stdout and the like go on from where the shell has got to."""
    descriptor = _descriptor(path)
    return open(path if descriptor is None else os.dup(descriptor), "wb", buffering=0)


def _descriptor(path: str) -> int | None:
    match = re.fullmatch(r"/(?:dev|proc/self)/fd/([0-9]{1,9})", path)
    return int(match[1]) if match else {"/dev/stdout": 1, "/dev/stderr": 2}.get(path)


def _is_file_name(path: str) -> bool:
    """Whether a path names an ordinary file, or could."""
    if _descriptor(path) is not None or not os.path.basename(path):
        return False
    return os.path.isfile(path) or not os.path.exists(path)


def write_all(file: BinaryIO, data: bytes) -> None:
    """Write to a file that may be unbuffered, and so take only a part at a time."""
    while data:
        written: int | None = file.write(data)
        if written is None:
            import select

            select.select([], [file], [])  # a full pipe that its other user made non-blocking
        data = data[written or 0 :]


class Destination:
    """A pipe, a device or the caller's own file: what is written cannot be taken back."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self._file = file
        self._name = name

    def write(self, data: bytes) -> None:
        with output_errors(self._name):
            write_all(self._file, data)
            self._file.flush()

    def commit(self) -> None:
        """Everything has been written already."""


class PartialFile(Destination):
    """A hidden file that takes the target's place once it is whole."""

    def __init__(self, path: str, staging: str | None) -> None:
        self._target = os.path.realpath(path)  # a link stays, and the file behind it is replaced
        folder = staging or os.path.dirname(self._target)
        if not staging and os.path.exists(path) and not os.access(folder, os.W_OK):
            import tempfile

            folder = tempfile.gettempdir()
        self._path = os.path.join(folder, f".pdflayout-{os.urandom(6).hex()}.part")
        self._name = path

    def open(self) -> None:
        # A draft must be no easier to read than the file that it replaces.
        mode = os.stat(self._target).st_mode & 0o777 if os.path.exists(self._target) else 0o666
        self._file = open(self._path, "x+b", 0, opener=lambda path, flags: os.open(path, flags, mode))  # noqa: SIM115

    def commit(self) -> None:
        with output_errors(self._name):
            os.makedirs(os.path.dirname(self._target), exist_ok=True)
            # Without this, a power cut can leave the new name on a file that is short or empty.
            sync_file(self._file.fileno())
            if not self._replace():
                self._copy()
            _sync_folder(os.path.dirname(self._target))

    def discard(self) -> None:
        with suppress(OSError, AttributeError):
            self._file.close()
        with suppress(OSError):
            os.unlink(self._path)

    def _replace(self) -> bool:
        """Rename the draft, unless the target must keep its identity or cannot be renamed over."""
        with suppress(FileNotFoundError):
            old = os.stat(self._target)
            # An empty file is likely to be a caller's temporary one, read through a handle that it holds.
            if not old.st_size or old.st_nlink > 1:
                return False
            with suppress(OSError, AttributeError):
                os.chown(self._path, old.st_uid, old.st_gid)
            with suppress(OSError):
                os.chmod(self._path, stat.S_IMODE(old.st_mode))
        self._file.close()  # a network file system reports a full disk only now
        try:
            os.replace(self._path, self._target)
        except OSError as error:
            if error.errno not in (errno.EXDEV, errno.EBUSY, errno.EACCES, errno.EPERM):
                raise
            return False
        return True

    def _copy(self) -> None:
        """Write into the target itself. The new tail goes first, so that a full disk harms nothing old."""
        existed = os.path.exists(self._target)
        with open(self._path, "rb") as draft, open(self._target, "r+b" if existed else "xb", 0) as target:
            old_size, new_size = os.path.getsize(self._target), os.path.getsize(self._path)
            try:
                _copy_range(draft, target, old_size, new_size)
            except BaseException:
                target.truncate(old_size)
                if not existed:
                    os.unlink(self._target)
                raise
            _copy_range(draft, target, 0, min(old_size, new_size))
            target.truncate(new_size)
            sync_file(target.fileno())


def sync_file(descriptor: int) -> None:
    """Wait until a file is on the disk, where its file system can say so."""
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise


def _sync_folder(path: str) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and elsewhere it may be unreadable.
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _copy_range(source: BinaryIO, target: BinaryIO, start: int, end: int) -> None:
    source.seek(start)
    target.seek(start)
    for position in range(start, end, CHUNK_BYTES):
        write_all(target, source.read(min(CHUNK_BYTES, end - position)))


@contextmanager
def open_output(
    output: str | os.PathLike[str] | BinaryIO, staging: str | None = None
) -> Iterator[Destination]:
    """Somewhere to write. A file changes only on `commit`; its draft lies beside it or in `staging`."""
    if not isinstance(output, str | os.PathLike):
        yield Destination(output, "the output")
        return
    path = os.fspath(output)
    if is_pdf(path):
        refusal = "overwrite the PDF" if os.path.exists(path) else "write text to"
        raise OutputError(f"will not {refusal} {path}: to convert several files, use convert_many")
    if not _is_file_name(path):
        with output_errors(path):
            device = open_directly(path)
        with device:
            yield Destination(device, path)
        return
    draft = PartialFile(path, staging)
    try:
        with output_errors(path):
            if os.path.exists(path) and not os.access(path, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
            draft.open()
        yield draft
    finally:
        draft.discard()
