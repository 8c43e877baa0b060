"""What became of one input."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pdflayout.errors import Error
from pdflayout.records import default_of


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """The outcome of converting one document.

    Attributes:
        input: The PDF, or None if it was given as bytes or a file object.
        output: The file that holds the output, or None if there is none.
        status: "converted"; "no_text" if no page is readable and not all are blank; "failed", with an
            `error`; or "skipped" by `resume`.
        pages: How many pages were converted.
        unreadable: The status of each page that is neither "ok" nor "blank", by page number. It is "failed"
            where a fault of pdflayout left the page in draw order.
        recognised: The pages that were read by OCR.
        warnings: What the user should be told, a line each, without the file's name.
        error: Why the conversion failed.
        seconds: How long it took.
        unknown_characters: How many characters have no known meaning, for each page that has any.
    """

    input: Path | None
    output: Path | None = None
    status: Literal["converted", "no_text", "failed", "skipped"]
    pages: int = 0
    unreadable: Mapping[int, str] = field(default_factory=dict)
    recognised: tuple[int, ...] = ()
    warnings: tuple[str, ...] = ()
    error: Error | None = None
    seconds: float = 0.0
    unknown_characters: Mapping[int, int] = field(default_factory=dict)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            """A result that was pickled by an earlier release lacks the later fields."""
            return default_of(self, name)


def failure(source: Path | None, cause: BaseException, seconds: float = 0.0) -> Result:
    """The result for an input whose conversion ended in `cause`, foreseen or not."""
    if isinstance(cause, Error):
        error = type(cause)(*cause.args)  # without the traceback, which would keep the document in memory
    elif isinstance(cause, MemoryError):
        error = Error("ran out of memory")
    else:
        error = Error(f"the conversion failed unexpectedly ({type(cause).__name__}: {cause})")
    return Result(input=source, status="failed", error=error, seconds=seconds)
