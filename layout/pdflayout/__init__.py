"""Turn a PDF into text and keep its layout.

    text = pdflayout.extract_text("paper.pdf")

    with pdflayout.open("report.pdf") as document:
        for page in document.pages:
            print(page.number, page.status, page.tables)

    for result in pdflayout.convert_many(["papers"], "out"):
        print(result.input, result.status)

`__all__` is the whole public API. It reads PDFs; it does not write, render or edit them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pdflayout.errors import (
    Error,
    InputError,
    LimitError,
    NoTextError,
    OcrError,
    OptionError,
    OutputError,
    PasswordError,
)

__version__ = "0.1.0"
__all__ = [
    "Block",
    "Cell",
    "Char",
    "Chunk",
    "Document",
    "Error",
    "Formula",
    "InputError",
    "LimitError",
    "Link",
    "Match",
    "NoTextError",
    "OcrError",
    "OptionError",
    "OutputError",
    "Page",
    "PageBox",
    "PasswordError",
    "Result",
    "Status",
    "Table",
    "Word",
    "convert",
    "convert_many",
    "extract_text",
    "is_compiled",
    "open",
    "tune_process",
]

# Imported on first use: numpy and pdfminer take longer to load than a short file takes to convert.
_HOMES = {
    "Block": "records",
    "Cell": "records",
    "Char": "records",
    "Chunk": "records",
    "Formula": "records",
    "Link": "records",
    "Match": "records",
    "PageBox": "records",
    "Document": "api.document",
    "Page": "api.page",
    "Result": "run.result",
    "Status": "records",
    "Table": "records",
    "Word": "records",
    "convert": "run.single",
    "convert_many": "run.batch",
    "extract_text": "api.document",
    "is_compiled": "base.build",
    "open": "api.document",
    "tune_process": "run.tuning",
}

if TYPE_CHECKING:
    from pdflayout.api.document import Document, extract_text, open
    from pdflayout.api.page import Page
    from pdflayout.base.build import is_compiled
    from pdflayout.records import Block, Cell, Char, Chunk, Formula, Link, Match, PageBox, Status, Table, Word
    from pdflayout.run.batch import convert_many
    from pdflayout.run.result import Result
    from pdflayout.run.single import convert
    from pdflayout.run.tuning import tune_process
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
