"""The report of a run: JSON Lines, a record for each input, each written as soon as it is known."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pdflayout.errors import OutputError
from pdflayout.run.destination import is_pdf, open_directly, output_errors, write_all
from pdflayout.run.result import Result

# Fields may be added under one version. It changes when one is removed or changes its meaning.
SCHEMA_VERSION = 1

Reword = Callable[[str], str]


@contextmanager
def reporting(
    path: str | os.PathLike[str] | None, reword: Reword | None
) -> Iterator[Callable[[Result], None]]:
    """A function that records a result in the file at `path`, or nowhere if that is None."""
    if path is None:
        yield lambda result: None
        return
    name = os.fspath(path)
    if is_pdf(name):
        raise OutputError(f"will not write the report over the PDF {name}: give it another name")

    def record(result: Result) -> None:
        with output_errors(f"the report {name}"):
            write_all(file, _line(result, reword or str))

    with output_errors(f"the report {name}"):
        file = open_directly(name)
    with file:
        yield record


def _line(result: Result, reword: Reword) -> bytes:
    import json

    record = {
        "schema_version": SCHEMA_VERSION,
        "input": result.input and str(result.input),
        "output": result.output and str(result.output),
        "status": result.status,
        "pages": result.pages,
        "unreadable_pages": [{"page": page, "status": status} for page, status in result.unreadable.items()],
        "recognised_pages": result.recognised,
        "unknown_characters": [
            {"page": page, "count": count} for page, count in result.unknown_characters.items()
        ],
        "warnings": list(map(reword, result.warnings)),
        "error": result.error and reword(str(result.error)),
        "seconds": round(result.seconds, 3),
    }
    return json.dumps(record).encode("ascii") + b"\n"
