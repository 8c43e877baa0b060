"""Everything that decides the bytes of an output, checked once and sent to workers as one value."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from pdflayout.errors import OptionError
from pdflayout.options import Mode, TextOptions, check, is_whole_number
from pdflayout.render.encoding import encoder_for

Format = Mode | Literal["bbox", "bbox-layout", "tsv"]
PageRanges = tuple[tuple[int, int | None], ...]  # inclusive; None runs to the last page

TEXT_FORMATS = ("layout", "raw", "flow")
BOX_FORMATS = ("bbox", "bbox-layout", "tsv")
LINE_ENDS = {"unix": "\n", "dos": "\r\n", "mac": "\r"}

_SUFFIXES = {
    **dict.fromkeys(TEXT_FORMATS, ".txt"),
    "csv": ".csv",
    "json": ".jsonl",
    "explain": ".svg",
    "bbox": ".html",
    "bbox-layout": ".html",
    "tsv": ".tsv",
}
_APPLIES_TO = {
    "encoding": (*TEXT_FORMATS, *BOX_FORMATS, "csv", "json"),
    "eol": (*TEXT_FORMATS, *BOX_FORMATS, "csv", "json"),
    "page_breaks": TEXT_FORMATS,
    "htmlmeta": (*TEXT_FORMATS, *BOX_FORMATS),
    "resolution": BOX_FORMATS,
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    mode: Format = "layout"
    pages: PageRanges = ((1, None),)
    password: str | Sequence[str] | None = field(default=None, repr=False)
    ocr: bool = False
    ocr_language: str = "eng"
    encoding: str = "UTF-8"
    eol: str | None = None
    page_breaks: bool = True
    write_empty: bool = False
    htmlmeta: bool = False
    resolution: float = 72
    cropbox: bool = False
    text: TextOptions = field(default_factory=TextOptions)

    @property
    def suffix(self) -> str:
        """What ends the name of an output file."""
        return ".html" if self.is_html else _SUFFIXES[self.mode]

    @property
    def is_html(self) -> bool:
        return self.htmlmeta or _SUFFIXES[self.mode] == ".html"

    def page_numbers(self, page_count: int) -> list[int]:
        """The selected pages, in order. A range may end past the last page, but not start there."""
        numbers: set[int] = set()
        for first, last in self.pages:
            if first > page_count:
                raise OptionError(f"there is no page {first}: the last page is {page_count}")
            numbers.update(range(first, min(last or page_count, page_count) + 1))
        return sorted(numbers)


def settle(options: Mapping[str, Any]) -> Settings:
    """Settings from the keywords of `convert` and `convert_many`."""
    text_names = {option.name for option in fields(TextOptions)}
    own_names = {option.name for option in fields(Settings)} - {"text"}
    for name in options.keys() - text_names - own_names:
        raise OptionError(f"{name} is not an option")
    own = {name: value for name, value in options.items() if name in own_names and value is not None}
    if "pages" in own:
        own["pages"] = _page_ranges(own["pages"])
    text = TextOptions(**{name: value for name, value in options.items() if name in text_names})
    settings = Settings(text=text, **own)
    _check(settings)
    return settings


def check_run(jobs: int | None, timeout: float | None) -> None:
    """Check the options that decide how the work is done, and not what comes of it."""
    if jobs is not None and not (is_whole_number(jobs) and jobs > 0):
        raise OptionError(f"jobs must be a whole number from 1 up, not {jobs!r}")
    _check_positive("timeout", timeout)


def _check_positive(name: str, value: float | None) -> None:
    if value is not None and not 0 < value < math.inf:
        raise OptionError(f"{name} must be a number above 0, not {value}")


def _check(settings: Settings) -> None:
    mode, defaults = settings.mode, Settings()
    if mode not in _SUFFIXES:
        raise OptionError(f"mode must be one of {', '.join(_SUFFIXES)}, not {mode!r}")
    for name, modes in _APPLIES_TO.items():
        if mode not in modes and getattr(settings, name) != getattr(defaults, name):
            raise OptionError(f"{name} does not apply to {mode} output")
    if settings.eol is not None and settings.eol not in LINE_ENDS:
        raise OptionError(f"eol must be unix, dos or mac, not {settings.eol!r}")
    if settings.ocr_language != defaults.ocr_language and not settings.ocr:
        raise OptionError("ocr_language applies only with OCR turned on")
    _check_positive("resolution", settings.resolution)
    encoder_for(settings.encoding)
    if mode == "bbox" or mode == "bbox-layout" or mode == "tsv":
        _check_for_boxes(mode, settings.text)
    else:
        check(mode, settings.text)


def _check_for_boxes(mode: str, options: TextOptions) -> None:
    """Word boxes take the options that tables take: both are the words of a page, with no lines to set."""
    try:
        check("csv", options)
    except OptionError as error:
        raise OptionError(str(error).replace("to csv", f"to {mode}")) from None


def _page_ranges(pages: str | Iterable[int]) -> PageRanges:
    if isinstance(pages, str):
        ranges = tuple(_page_range(part, pages) for part in pages.split(","))
    elif isinstance(pages, Iterable) and all(map(is_whole_number, numbers := list(pages))):
        ranges = tuple((number, number) for number in numbers)
    else:
        raise OptionError(f"pages takes page numbers or a string such as '1-3,7', not {pages!r}")
    if not ranges:
        raise OptionError("pages selects no page")
    for first, last in ranges:
        if first < 1:
            raise OptionError(f"pages counts from 1: there is no page {first}")
        if last is not None and first > last:
            raise OptionError(f"pages takes ranges that run forwards, not {first}-{last}")
    return ranges


def _page_range(part: str, whole: str) -> tuple[int, int | None]:
    match = re.fullmatch(r"([0-9]{0,18})(-?)([0-9]{0,18})", part.strip())
    if not match or not (match[1] or match[3]):
        raise OptionError(f"pages must look like 1-3,7,10-, not {whole!r}")
    first = int(match[1] or 1)
    if not match[2]:
        return first, first
    return first, int(match[3]) if match[3] else None
