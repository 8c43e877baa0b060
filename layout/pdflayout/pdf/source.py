"""Random access to the bytes of the input, without holding them all in memory."""

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack
from typing import BinaryIO

from pdflayout.base.spooling import CHUNK_BYTES, can_seek, chunks_of, spooled
from pdflayout.errors import InputError

Input = str | os.PathLike[str] | bytes | BinaryIO

# Most objects fit in this many bytes, and so does the end of a file with its padding.
FIRST_READ = 4096
# Mail headers and web servers' chatter before the header run to a few kilobytes.
_HEADER_WITHIN = 1 << 20
_LOOK_ALIKES = {
    b"PK\x03\x04": "a ZIP archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"%!PS": "PostScript; convert it with ps2pdf first",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"{\\rtf": "an RTF document",
}


class Source:
    """The input, with positions counted from its `%PDF` header."""

    def __init__(self, given: Input) -> None:
        self._opened = ExitStack()
        self._owned = False  # whether the file is ours to close
        self._origin = 0
        try:
            self._file = self._open(given)
            self.size = self._file.seek(0, os.SEEK_END)
            self._origin = self._find_header()
            self.size -= self._origin
        except BaseException as error:
            self.close()
            if isinstance(error, OSError | ValueError):
                raise InputError(_cause(error)) from error
            raise

    def read(self, start: int, length: int) -> bytes:
        """Up to `length` bytes. There are none outside the file."""
        length = min(length, self.size - start)
        if start < 0 or length <= 0:
            return b""
        try:
            if self._owned:  # a descriptor's position is shared with forked processes
                return _read_at(self._file, self._origin + start, length)
            self._file.seek(self._origin + start)
            return self._file.read(length)
        except (OSError, ValueError) as error:
            raise InputError(_cause(error)) from error

    def tail(self) -> bytes:
        """The end of the file, where `startxref` stands."""
        return self.read(max(self.size - FIRST_READ, 0), FIRST_READ)

    def find_all(self, word: bytes, start: int, end: int) -> Iterator[int]:
        """Each position of `word` between `start` and `end`."""
        position, step = start, FIRST_READ
        while position < min(end, self.size):
            chunk = self.read(position, min(step + len(word) - 1, end - position))
            found = chunk.find(word)
            while found >= 0:
                yield position + found
                found = chunk.find(word, found + 1)
            position, step = position + step, min(4 * step, CHUNK_BYTES)

    def as_file(self) -> BinaryIO:
        """A file of the operating system that starts at the header, for another process to read."""
        if self._origin or not self._owned:
            chunks = (self.read(start, CHUNK_BYTES) for start in range(0, self.size, CHUNK_BYTES))
            self._file, self._origin = self._open_copy(chunks), 0
        return self._file

    def close(self) -> None:
        self._opened.close()

    def _open(self, given: Input) -> BinaryIO:
        """A seekable file."""
        if isinstance(given, bytes | bytearray | memoryview):
            return io.BytesIO(given)
        if isinstance(given, str | os.PathLike):
            given = self._open_path(given)
        if isinstance(given, io.TextIOBase):
            raise InputError("the file is open in text mode; open it with 'rb'")
        if not hasattr(given, "read"):
            raise InputError(f"expected a path, bytes or a binary file, not {type(given).__name__}")
        return given if can_seek(given) else self._open_copy(chunks_of(given))

    def _open_copy(self, chunks: Iterator[bytes]) -> BinaryIO:
        return self._open_path(self._opened.enter_context(spooled(chunks)))

    def _open_path(self, path: str | os.PathLike[str]) -> BinaryIO:
        self._owned = True
        return self._opened.enter_context(open(path, "rb"))

    def _find_header(self) -> int:
        head = self.read(0, 1024)
        if head.startswith(b"%PDF-"):
            return 0
        if not head:
            raise InputError("the file is empty")
        for signature, kind in _LOOK_ALIKES.items():
            if head.startswith(signature):
                raise InputError(f"not a PDF: it is {kind}")
        head = self.read(0, _HEADER_WITHIN)
        if b"%PDF-" in head:
            return head.index(b"%PDF-")
        if b" obj" in head and b"endobj" in head:
            return 0
        if any(tag in head[:4096].lower() for tag in (b"<html", b"<!doctype html", b"<head", b"<body")):
            raise InputError("not a PDF: it is an HTML page, perhaps an error page; download it again")
        raise InputError("not a PDF: it has no %PDF header")


def _read_at(file: BinaryIO, position: int, length: int) -> bytes:
    if hasattr(os, "pread"):
        return os.pread(file.fileno(), length, position)
    file.seek(position)
    return file.read(length)


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "no such file"
    if isinstance(error, IsADirectoryError):
        return "it is a folder (a directory), not a PDF"
    return f"cannot be read: {(getattr(error, 'strerror', None) or str(error)).lower()}"
