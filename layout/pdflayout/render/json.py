"""The JSON output: one object on one line for each page."""

import json
from collections.abc import Iterable, Iterator

from pdflayout.options import Options
from pdflayout.records import Block, Cell, Char, Formula, Link, PageBox, Table, Word
from pdflayout.render import layout
from pdflayout.render.encoding import Encoder
from pdflayout.render.measure import blocks_of, chars_of, formulas_of, tables_of, words_of
from pdflayout.render.outputs import Target
from pdflayout.structure.analysis import Analysis
from pdflayout.structure.links import links_of
from pdflayout.text.patterns import pattern
from pdflayout.verdicts import unknown_characters

# Raised when a key is removed or changes its meaning. Adding a key leaves it alone.
SCHEMA_VERSION = 1
# A hundredth of a point is finer than any printer, and keeps rounding noise out of the output.
_DECIMALS = 2
# JSON allows these inside a string, but some readers end a line at them and terminals obey them.
_UNSAFE = pattern("[\x7f-\x9f\u2028\u2029]")


def write_page(page: Analysis, options: Options) -> str:
    """The page's size, verdict, layout text, words, tables, formulas and links, and on request more."""
    content, status, recognised = page.whole
    record = {
        "schema_version": SCHEMA_VERSION,
        "number": page.number,
        "label": page.file.label(page.number),
        "width": _rounded(content.width),
        "height": _rounded(content.height),
        "status": status,
        "recognised": recognised,
        "unknown_characters": unknown_characters(content),
        "text": layout.write_page(page, options),
        "words": [rounded_record(word) for word in words_of(page)],
        "tables": [_table_record(table) for table in tables_of(page)],
        "formulas": [rounded_record(formula) for formula in formulas_of(page)],
        "links": [rounded_record(placed.link) for placed in links_of(page)],
    }
    if options.blocks:
        record["blocks"] = [rounded_record(block) for block in blocks_of(page)]
    if options.chars:
        record["chars"] = [rounded_record(char) for char in chars_of(page)]
    return json_line(record)


def json_line(record: dict[str, object]) -> str:
    line = json.dumps(record, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def join_pages(pages: Iterable[str], target: Target) -> Iterator[str]:
    return (in_encoding(page, target.encoder) for page in pages)


def in_encoding(line: str, encoder: Encoder) -> str:
    return encoder.escape(line, lambda char: json.dumps(char)[1:-1])


def rounded_record(item: Char | Word | Cell | Block | Formula | Link | PageBox) -> dict[str, object]:
    fields = zip(item._fields, item, strict=True)
    return {name: _rounded(value) if isinstance(value, float) else value for name, value in fields}


def _table_record(table: Table) -> dict[str, object]:
    return {
        "rows": table.rows,
        **{side: _rounded(getattr(table, side)) for side in ("x0", "x1", "top", "bottom")},
        "cells": list(map(rounded_record, table.cells)),
        **{name: getattr(table, name) for name in ("header_rows", "caption", "pages", "doubts")},
    }


def _rounded(value: float) -> float:
    return round(value, _DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0
