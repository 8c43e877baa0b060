"""The options of a conversion, as one value that can be sent to another process."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Literal, TypedDict, get_args

from pdflayout.errors import OptionError

Mode = Literal["layout", "raw", "flow", "csv", "json", "explain"]
TextMode = Literal["layout", "raw", "flow"]
Ligatures = Literal["expand", "keep"]
Quotes = Literal["keep", "straight"]
Hyphens = Literal["auto", "all", "soft", "none"]


@dataclass(frozen=True, slots=True, kw_only=True)
class TextOptions:
    """What to take from a page and how to spell it. None leaves the choice to the mode."""

    crop: tuple[float, float, float, float] | None = None
    margins: tuple[float, float] | None = None
    no_headers: bool = False
    no_diagonal: bool = False
    ligatures: Ligatures | None = None
    quotes: Quotes = "keep"
    remove_hyphens: Hyphens | None = None
    keep_lines: bool = False
    width: int | None = None
    chars: bool = False
    # These three serve pdftotext's flags.
    window: tuple[float, float, float, float] | None = None  # a crop by Poppler's rule; it may be empty
    pitch: float | None = None  # the width of a character column, in points
    column_gap: float | None = None  # the least gap between text columns, in ems


class TextKeywords(TypedDict, total=False):
    """The options that `extract_text` and `Page.text` take as keywords."""

    crop: tuple[float, float, float, float] | None
    margins: tuple[float, float] | None
    no_headers: bool
    no_diagonal: bool
    ligatures: Ligatures | None
    quotes: Quotes
    remove_hyphens: Hyphens | None
    keep_lines: bool
    width: int | None


# The options that only some outputs can honour. The others apply to all.
_APPLIES_TO = {
    "remove_hyphens": ("flow", "raw"),
    "keep_lines": ("flow",),
    "width": ("layout", "json"),
    "chars": ("json",),
    "pitch": ("layout",),
    "column_gap": ("layout", "flow", "csv", "json", "explain"),
}
# pdftotext's own bound, in ems.
_WIDEST_COLUMN_GAP = 10


def check(mode: Mode, options: TextOptions) -> None:
    """Raise OptionError for a value that cannot be used, or an option that does not apply to `mode`.

    Each message starts with the option's name.
    """
    _check_choice("mode", mode, get_args(Mode))
    _check_choice("quotes", options.quotes, get_args(Quotes))
    if options.ligatures is not None:
        _check_choice("ligatures", options.ligatures, get_args(Ligatures))
    if options.remove_hyphens is not None:
        _check_choice("remove_hyphens", options.remove_hyphens, get_args(Hyphens))
    if options.crop is not None:
        check_box(options.crop)
    if options.margins is not None and not (_are_numbers(options.margins, 2) and min(options.margins) >= 0):
        raise OptionError(f"margins takes two distances in points, top and bottom, not {options.margins!r}")
    if options.width is not None and not (is_whole_number(options.width) and options.width > 0):
        raise OptionError(f"width takes a number of characters from 1 up, not {options.width!r}")
    if options.window is not None and not _are_numbers(options.window, 4):
        raise OptionError(f"window takes x0, top, x1, bottom in points, not {options.window!r}")
    if options.pitch is not None and not 0 < options.pitch < math.inf:
        raise OptionError(f"pitch takes a width above 0, not {options.pitch!r}")
    if options.column_gap is not None and not 0 < options.column_gap <= _WIDEST_COLUMN_GAP:
        raise OptionError(
            f"column_gap takes ems above 0 and up to {_WIDEST_COLUMN_GAP}, not {options.column_gap!r}"
        )
    for field in fields(options):
        modes = _APPLIES_TO.get(field.name)
        if modes and mode not in modes and getattr(options, field.name) != field.default:
            raise OptionError(f"{field.name} does not apply to {mode} output; use it with {_either(modes)}")


def text_options(mode: TextMode, keywords: TextKeywords) -> TextOptions:
    """The checked options of a call that returns plain text."""
    _check_choice("mode", mode, get_args(TextMode))
    known = tuple(TextKeywords.__annotations__)
    for name in keywords:
        if name not in known:
            raise OptionError(f"{name} is not an option; use {_either(known)}")
    options = TextOptions(**keywords)
    check(mode, options)
    return options


def check_box(box: Sequence[float]) -> None:
    """Raise OptionError unless `box` is x0, top, x1, bottom and has an area."""
    if not (_are_numbers(box, 4) and box[0] < box[2] and box[1] < box[3]):
        raise OptionError(
            f"crop takes x0, top, x1, bottom in points, with x0 < x1 and top < bottom, not {box!r}"
        )


def is_whole_number(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise OptionError(f"{name} takes {_either(choices)}, not {value!r}")


def _either(choices: tuple[str, ...]) -> str:
    return " or ".join(filter(None, (", ".join(choices[:-1]), choices[-1])))


def _are_numbers(values: object, count: int) -> bool:
    if not isinstance(values, tuple | list) or len(values) != count:
        return False
    return all(isinstance(value, Real) and math.isfinite(value) for value in values)
