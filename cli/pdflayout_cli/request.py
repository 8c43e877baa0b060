"""What a command line asks for, under either name of the command."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pdflayout_cli.parser import UsageError

# The options whose flag is not their keyword with two dashes.
_FLAGS = {
    "page_breaks": "--no-page-breaks",
    "pitch": "-fixed",
    "column_gap": "-colspacing",
    "htmlmeta": "-htmlmeta",
    "urls": "-urls",
    "resolution": "-r",
}
# The remedies in the library's messages, as the command's user would type them.
_REMEDIES = {
    "use ocr=True": "use --ocr",
    "use ocr_all=True": "use --ocr-all",
    "give it with password=...": "give it with --password",
    "use convert_many": "use -d DIR",
}


class Request(NamedTuple):
    inputs: list[str]
    options: dict[str, Any]  # keywords for `convert` or `convert_many`
    output: str = "-"
    output_dir: str | None = None
    scheduler: str | None = None
    strict: bool = False
    quiet: bool = False
    no_text_is_success: bool = False
    warnings: Sequence[str] = ()

    def in_flags(self, message: str) -> str:
        """A message of the library, with the flag in place of the keyword that it starts with."""
        keyword, _, rest = message.partition(" ")
        if keyword not in self.options:
            return message
        return f"{_FLAGS.get(keyword, '--' + keyword.replace('_', '-'))} {rest}"


def with_flags(message: object) -> str:
    """A message of the library, whose remedy names a flag and not a keyword."""
    text = str(message)
    for keyword, flag in _REMEDIES.items():
        text = text.replace(keyword, flag)
    return text


def page_range(first: int, last: int) -> str:
    """-f and -l as pdftotext reads them: below 1 means the first page, or the last."""
    if 1 <= last < first:
        raise UsageError(f"the first page ({first}) comes after the last ({last})")
    return f"{max(first, 1)}-{last if last >= 1 else ''}"
