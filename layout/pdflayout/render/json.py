"""The JSON output: one object on one line for each page."""

import json
import re
from typing import TYPE_CHECKING

from pdflayout.options import TextOptions
from pdflayout.records import Char, Table, Word
from pdflayout.render.measure import tables_of, words_of

if TYPE_CHECKING:
    from pdflayout.api.page import Page

# Raised when a key is removed or changes its meaning. Adding a key leaves it alone.
SCHEMA_VERSION = 1
# A hundredth of a point is finer than any printer, and keeps rounding noise out of the output.
_DECIMALS = 2
# JSON allows these inside a string, but some readers end a line at them and terminals obey them.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029]")


def json_line(page: "Page", options: TextOptions) -> str:
    """The page's size, verdict, layout text, words and tables, and with `options.chars` its characters."""
    layout = page._layout(options)
    record = {
        "schema_version": SCHEMA_VERSION,
        "number": page.number,
        "width": _rounded(page.width),
        "height": _rounded(page.height),
        "status": page.status,
        "recognised": page.recognised,
        "text": page._render("layout", options),
        "words": [_text_record(word) for word in words_of(layout)],
        "tables": [{"rows": table.rows, **_box(table)} for table in tables_of(layout)],
    }
    if options.chars:
        record["chars"] = [_text_record(char) for char in page._chars(options)]
    line = json.dumps(record, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def _text_record(item: Char | Word) -> dict[str, object]:
    return {"text": item.text, **_box(item), "fontname": item.fontname, "size": _rounded(item.size)}


def _box(item: Char | Word | Table) -> dict[str, float]:
    return {
        "x0": _rounded(item.x0),
        "x1": _rounded(item.x1),
        "top": _rounded(item.top),
        "bottom": _rounded(item.bottom),
    }


def _rounded(value: float) -> float:
    return round(value, _DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0
