"""Check the keywords of a call, and make them one `Options`. Each message starts with a keyword."""

import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields
from itertools import pairwise
from numbers import Integral, Real
from typing import Any, NamedTuple, get_args

from pdflayout.api.page_ranges import parse_ranges
from pdflayout.errors import OptionError
from pdflayout.options import (
    FileKeywords,
    HiddenText,
    Hyphens,
    Ligatures,
    LineEnd,
    Math,
    Options,
    Quotes,
    TableJoins,
    TagUse,
    TextKeywords,
)
from pdflayout.render.encoding import encoder_for
from pdflayout.render.outputs import OUTPUTS

_WIDEST_COLUMN_GAP = 10  # ems; pdftotext's own bound


class _Rule(NamedTuple):
    accepts: Callable[[Any], bool]
    wanted: str


def _either(choices: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(choices[:-1]), choices[-1])))


def _one_of(choices: Sequence[str]) -> _Rule:
    return _Rule(choices.__contains__, _either(choices))


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _is_positive(value: object) -> bool:
    return isinstance(value, Real) and 0 < float(value) < math.inf


def _are_numbers(values: object, count: int) -> bool:
    if not isinstance(values, tuple | list) or len(values) != count:
        return False
    return all(isinstance(value, Real) and math.isfinite(value) for value in values)


def _are_dividers(xs: Any) -> bool:
    if not isinstance(xs, tuple):
        return isinstance(xs, str) and xs == "auto"
    return _are_numbers(xs, len(xs)) and all(left < right for left, right in pairwise(xs))


def _is_password(value: object) -> bool:
    return isinstance(value, Sequence) and all(isinstance(part, str) for part in value)


_COUNT = _Rule(lambda value: _is_whole(value) and value > 0, "a whole number from 1 up")
_POSITIVE = _Rule(_is_positive, "a number above 0")
_NAME = _Rule(lambda value: isinstance(value, str), "a name")
_PATH = _Rule(lambda value: isinstance(value, str | os.PathLike), "a path")
_FUNCTION = _Rule(callable, "a function")
# A switch has no rule: it takes any value, as `if` does.
_RULES = {
    "mode": _one_of(tuple(OUTPUTS)),
    "pages": _Rule(
        lambda pages: isinstance(pages, str) or (isinstance(pages, tuple) and all(map(_is_whole, pages))),
        "page numbers or a string such as '1-3,7'",
    ),
    "crop": _Rule(
        lambda box: _are_numbers(box, 4) and box[0] < box[2] and box[1] < box[3],
        "x0, top, x1, bottom in points, with x0 < x1 and top < bottom",
    ),
    "window": _Rule(lambda box: _are_numbers(box, 4), "x0, top, x1, bottom in points"),
    "margins": _Rule(
        lambda margins: _are_numbers(margins, 2) and min(margins) >= 0,
        "two distances in points, top and bottom",
    ),
    "column_gap": _Rule(
        lambda gap: _is_positive(gap) and gap <= _WIDEST_COLUMN_GAP,
        f"ems above 0 and up to {_WIDEST_COLUMN_GAP}",
    ),
    "ligatures": _one_of(get_args(Ligatures)),
    "math": _one_of(get_args(Math)),
    "quotes": _one_of(get_args(Quotes)),
    "tags": _one_of(get_args(TagUse)),
    "remove_hyphens": _one_of(get_args(Hyphens)),
    "hidden_text": _one_of(get_args(HiddenText)),
    "join_tables": _one_of(get_args(TableJoins)),
    "table_with": _Rule(lambda text: isinstance(text, str) and bool(text.strip()), "some text to look for"),
    "eol": _one_of(get_args(LineEnd)),
    # An escaped sign takes two characters.
    "chunks": _Rule(lambda size: _is_whole(size) and size > 1, "a whole number from 2 up"),
    "columns": _Rule(_are_dividers, "auto, or x positions in points from left to right"),
    **dict.fromkeys(("width", "jobs", "table"), _COUNT),
    **dict.fromkeys(("pitch", "resolution", "timeout"), _POSITIVE),
    **dict.fromkeys(("encoding", "ocr_language"), _NAME),
    **dict.fromkeys(("report", "output_dir"), _PATH),
    **dict.fromkeys(("progress", "reword"), _FUNCTION),
}


def check_values(**values: object) -> None:
    """Raise OptionError for a value that its keyword cannot take. None stands for the default."""
    for name, value in values.items():
        if value is not None and name in _RULES and not _RULES[name].accepts(value):
            raise OptionError(f"{name} takes {_RULES[name].wanted}, not {value!r}")
    if not _is_password(values.get("password") or ""):  # a message must not show it
        raise OptionError("password takes a string, or several to try in turn")


def text_options(keywords: TextKeywords, mode: str, **named: object) -> Options:
    """The options of a call that returns text. `named` are those in its own signature."""
    modes = [name for name, output in OUTPUTS.items() if output.is_text]
    if mode not in modes:
        raise OptionError(f"mode takes {_either(modes)}, not {mode!r}")
    for name in sorted(keywords.keys() & FileKeywords.__annotations__ - TextKeywords.__annotations__.keys()):
        raise OptionError(f"{name} is not an option here; convert and convert_many take it")
    return _options({**keywords, **named, "mode": mode})


def file_options(keywords: FileKeywords) -> Options:
    """The options of a call that writes files."""
    options = _options(keywords)
    encoder_for(options.encoding)
    if options.pages == ():
        raise OptionError("pages selects no page")
    if keywords.get("ocr_language") not in (None, Options().ocr_language) and not options.uses_ocr:
        raise OptionError("ocr_language applies only with OCR turned on")
    return options


def _options(keywords: Mapping[str, Any]) -> Options:
    for name in sorted(keywords.keys() - FileKeywords.__annotations__):
        raise OptionError(f"{name} is not an option")
    given = {name: value for name, value in keywords.items() if value is not None}
    for name in ("pages", "columns"):
        if isinstance(given.get(name), Iterable) and not isinstance(given[name], str):
            given[name] = tuple(given[name])
    if "chunks" in given:
        given.setdefault("mode", "markdown")
    check_values(**given)
    options = Options(**given)
    parse_ranges(options.pages)
    _check_that_all_apply(options)
    if options.urls and options.htmlmeta:
        raise OptionError("urls does not apply to HTML output")
    if options.page_markers and options.chunks:
        raise OptionError("page_markers does not apply to chunks, which name their pages")
    if options.keep_headers and options.no_headers:
        raise OptionError("keep_headers cannot keep the headers that another option drops")
    return options


def _check_that_all_apply(options: Options) -> None:
    for field in fields(options):
        modes = [mode for mode, output in OUTPUTS.items() if field.name in output.takes]
        if modes and options.mode not in modes and getattr(options, field.name) != field.default:
            raise OptionError(
                f"{field.name} does not apply to {options.mode} output; use it with {_either(modes)}"
            )
