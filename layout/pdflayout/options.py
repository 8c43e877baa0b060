"""The options of a conversion, as one value that can be sent to another process."""

from dataclasses import dataclass
from typing import Literal

Mode = Literal["layout", "raw", "flow", "csv", "json", "explain"]


@dataclass(frozen=True, slots=True, kw_only=True)
class TextOptions:
    """What to take from a page and how to spell it. None leaves the choice to the mode."""

    crop: tuple[float, float, float, float] | None = None
    margins: tuple[float, float] | None = None
    no_headers: bool = False
    no_diagonal: bool = False
    ligatures: Literal["expand", "keep"] | None = None
    quotes: Literal["keep", "straight"] = "keep"
    remove_hyphens: Literal["auto", "all", "soft", "none"] | None = None
    keep_lines: bool = False
    width: int | None = None
    chars: bool = False
