"""The table of outputs. It imports no writer until one is used, since writers load numpy."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from pdflayout.options import Mode, Options
from pdflayout.render.encoding import Encoder

if TYPE_CHECKING:
    from pdflayout.structure.analysis import Analysis


class Target(NamedTuple):
    """What a writer has, besides the pages, to make one output of them."""

    options: Options
    metadata: Mapping[str, str]
    encoder: Encoder
    warn: Callable[[str], None]


class Writer(Protocol):
    """The two functions of a writer's module."""

    def write_page(self, page: "Analysis", options: Options) -> Any:
        """A page's share of the output. This may run in a worker, so the result has to pickle."""

    def join_pages(self, pages: Iterable[Any], target: Target) -> Iterator[Any]:
        """The whole output, a page or so at a time: as bytes, or in characters that the encoding has."""


class Output(NamedTuple):
    module: str  # of its writer, in this folder
    suffix: str
    takes: tuple[str, ...]  # the options that only some outputs can honour. The others apply to all.
    is_text: bool = False  # it is nothing but the pages' text, which `extract_text` can return

    @property
    def writer(self) -> Writer:
        writer: Writer = import_module(f"{__package__}.{self.module}")
        return writer


_ENCODED = ("encoding", "eol")
_REGIONS = ("column_gap", "columns")
_TABLES = (*_REGIONS, "table", "table_with", "join_tables")
_TEXT = (*_ENCODED, "page_breaks", "htmlmeta", "urls")
_MARKDOWN = ("page_breaks", "remove_hyphens", "math", "join_tables", "links", "keep_headers", "page_markers")
_LAYOUT = (*_TEXT, *_REGIONS, "width", "pitch", "poppler_spacing")
_FLOW = (*_TEXT, *_REGIONS, "remove_hyphens", "keep_lines", "width")
_BOXES = (*_ENCODED, "column_gap", "htmlmeta", "resolution")

OUTPUTS: dict[Mode, Output] = {
    "layout": Output("layout", ".txt", _LAYOUT, is_text=True),
    "raw": Output("raw", ".txt", (*_TEXT, "remove_hyphens"), is_text=True),
    "flow": Output("flow", ".txt", _FLOW, is_text=True),
    "markdown": Output("markdown", ".md", (*_ENCODED, *_REGIONS, *_MARKDOWN, "chunks"), is_text=True),
    "csv": Output("csv", ".csv", (*_ENCODED, *_TABLES)),
    "xlsx": Output("xlsx", ".xlsx", _TABLES),
    "json": Output("json", ".jsonl", (*_ENCODED, *_REGIONS, "width", "chars", "blocks")),
    "explain": Output("explain", ".svg", _REGIONS),
    "bbox": Output("boxes", ".html", _BOXES),
    "bbox-layout": Output("boxes", ".html", _BOXES),
    "tsv": Output("boxes", ".tsv", _BOXES),
}


def output_of(options: Options) -> Output:
    """Chunks take the options of Markdown, and have a writer and a suffix of their own."""
    return Output("chunks", ".jsonl", ()) if options.chunks else OUTPUTS[options.mode]


def suffix_of(options: Options) -> str:
    """What ends the name of an output file."""
    return ".html" if options.htmlmeta else output_of(options).suffix
