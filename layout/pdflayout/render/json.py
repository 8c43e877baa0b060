"""The JSON output: one object on one line for each page."""

import json
import re
from collections.abc import Iterable, Iterator

from pdflayout.options import Options
from pdflayout.records import Char, Table, Word
from pdflayout.render import layout
from pdflayout.render.measure import chars_of, tables_of, words_of
from pdflayout.render.outputs import Target
from pdflayout.structure.analysis import Analysis
from pdflayout.verdicts import unknown_characters

# Raised when a key is removed or changes its meaning. Adding a key leaves it alone.
SCHEMA_VERSION = 1
# A hundredth of a point is finer than any printer, and keeps rounding noise out of the output.
_DECIMALS = 2
# JSON allows these inside a string, but some readers end a line at them and terminals obey them.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029]")


def write_page(page: Analysis, options: Options) -> str:
    """The page's size, verdict, layout text, words and tables, and with `options.chars` its characters."""
    content, status, recognised = page.whole
    record = {
        "schema_version": SCHEMA_VERSION,
        "number": page.number,
        "width": _rounded(content.width),
        "height": _rounded(content.height),
        "status": status,
        "recognised": recognised,
        "unknown_characters": unknown_characters(content),
        "text": layout.write_page(page, options),
        "words": [_text_record(word) for word in words_of(page)],
        "tables": [{"rows": table.rows, **_box(table)} for table in tables_of(page)],
    }
    if options.chars:
        record["chars"] = [_text_record(char) for char in chars_of(page)]
    line = json.dumps(record, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def join_pages(pages: Iterable[str], target: Target) -> Iterator[str]:
    return (target.encoder.escape(page, lambda char: json.dumps(char)[1:-1]) for page in pages)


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
