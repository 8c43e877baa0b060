"""The record, in an output folder, of how each output was made and how its conversion ended.

It is a file of JSON Lines that is only ever appended to, a whole line in one write. So two runs can share
it, and a run that is killed leaves at worst half a line, which is passed over. An output is noted before it
is begun, and again when it is on the disk.
"""

import json
import os
import zlib
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

from pdflayout.options import Options
from pdflayout.run.destination import output_errors, sync_file
from pdflayout.run.result import Result

NAME = ".pdflayout-resume.jsonl"
SCHEMA_VERSION = 1
_SAMPLE_BYTES = 1 << 16  # at each end of an input; an edit changes its end, which holds the index
_OCR_OPTIONS = {"ocr", "ocr_language"}

Record = dict[str, Any]


def fingerprint(source: str | Path) -> list[int] | None:
    """What tells an input from another of its name, and from an earlier state of itself."""
    if not os.path.isfile(source):
        return None
    try:
        with open(source, "rb") as file:
            status = os.fstat(file.fileno())
            head = file.read(_SAMPLE_BYTES)
            file.seek(max(status.st_size - _SAMPLE_BYTES, len(head)))
            return [status.st_size, status.st_mtime_ns, zlib.crc32(head + file.read(_SAMPLE_BYTES))]
    except OSError:
        return None


class Ledger:
    def __init__(self, folder: Path, options: Options, resume: bool) -> None:
        self._folder = folder
        self._options = _chosen(options)
        self._run = os.urandom(4).hex()
        self._records: dict[str, list[Record]] = {}
        if resume:
            with suppress(OSError):
                for record in filter(None, map(_parsed, (folder / NAME).read_bytes().splitlines())):
                    self._records.setdefault(record["output"], []).append(record)

    def begin(self, name: Path) -> None:
        """This line must outlast a power cut, or half an output could pass for its user's edit."""
        self._append({"output": name.as_posix()}, sync=True)

    def end(self, name: Path, result: Result, source: list[int] | None, checksum: int | None) -> None:
        """`source` is the input's fingerprint from before it was read, and `checksum` that of the output."""
        outcome = {
            "status": result.status,
            "pages": result.pages,
            "unreadable": list(result.unreadable.items()),
            "recognised": result.recognised,
            "unknown_characters": list(result.unknown_characters.items()),
            "warnings": result.warnings,
        }
        made = {"input": source, "options": self._options, "checksum": checksum if result.output else None}
        self._append({"output": name.as_posix(), **made, **outcome})

    def earlier(self, name: Path, source: Path) -> Result | None:
        """How an output ended that need not be made again, if there is one."""
        output, records = self._folder / name, self._records.get(name.as_posix())
        try:
            if records is None:  # an earlier release made it, and left only the times to judge by
                status = output.stat()
                is_done = (
                    output.is_file() and status.st_size and status.st_mtime_ns > source.stat().st_mtime_ns
                )
                return Result(input=source, output=output, status="skipped") if is_done else None
            record = _maker(records, output)
            return _skipped(record, source, output) if record and self._holds(record, source) else None
        except (OSError, KeyError, TypeError, ValueError):
            return None

    def _holds(self, record: Record, source: Path) -> bool:
        """Whether converting again would give the same. OCR changes nothing if no page needs it."""
        theirs, ours = record["options"], self._options
        differences = {key for key in theirs.keys() | ours.keys() if theirs.get(key) != ours.get(key)}
        if not (record["unreadable"] or record["recognised"]):
            differences -= _OCR_OPTIONS
        is_same_input = record["input"] is not None and record["input"] == fingerprint(source)
        return record["status"] == "converted" and not differences and is_same_input

    def _append(self, record: Record, sync: bool = False) -> None:
        line = json.dumps({"schema_version": SCHEMA_VERSION, "run": self._run, **record})
        with output_errors(f"into {self._folder}"), open(self._folder / NAME, "ab", buffering=0) as file:
            file.write(f"\n{line}\n".encode("ascii"))  # the first line end closes any half of a line
            if sync:
                sync_file(file.fileno())


def _chosen(options: Options) -> Record:
    """The options that are not the default, as they read back from JSON. Never the password."""
    values = {
        field.name: getattr(options, field.name) for field in fields(options) if field.name != "password"
    }
    chosen = {name: value for name, value in values.items() if value != getattr(Options(), name)}
    plain: Record = json.loads(json.dumps(chosen, default=float))
    return plain


def _parsed(line: bytes) -> Record | None:
    try:
        record = json.loads(line)
    except ValueError:
        return None
    return record if isinstance(record, dict) and isinstance(record.get("output"), str) else None


def _maker(records: list[Record], output: Path) -> Record | None:
    """The record of the run that made the output as it stands, or before its user edited it."""
    checksum = 0
    with open(output, "rb") as file:
        for chunk in iter(lambda: file.read(_SAMPLE_BYTES), b""):
            checksum = zlib.crc32(chunk, checksum)
    written = [record for record in records if record.get("checksum") is not None]
    if same := [record for record in written if record["checksum"] == checksum]:
        return same[-1]
    if not output.stat().st_size:  # A crash or a failed copy empties a file, and an edit seldom does.
        return None
    is_settled = (
        len(records) > 1 and written[-1:] == records[-1:] and records[-2]["run"] == records[-1]["run"]
    )
    return records[-1] if is_settled else None


def _skipped(record: Record, source: Path, output: Path) -> Result:
    return Result(
        input=source,
        output=output,
        status="skipped",
        unreadable=dict(record["unreadable"]),
        recognised=tuple(record["recognised"]),
        unknown_characters=dict(record["unknown_characters"]),
        warnings=tuple(record["warnings"]) if record["unreadable"] else (),
    )
