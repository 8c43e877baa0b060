"""Write tables as CSV (RFC 4180), with an empty line between them."""

import re
from collections.abc import Iterable, Iterator

from pdflayout.options import Options
from pdflayout.render.outputs import Target
from pdflayout.structure.analysis import Analysis
from pdflayout.structure.tables import PageTables, joined_over_pages
from pdflayout.text.numbers import is_plain_figure

_FORMULA_START = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_page(page: Analysis, options: Options) -> PageTables:
    return page.tables


def join_pages(pages: Iterable[PageTables], target: Target) -> Iterator[str]:
    is_first = True
    for rows, starts_table in joined_over_pages(pages):
        # Lookalikes come before quoting and guarding, since one may be a quote or start a formula.
        lines = (",".join(_field(target.encoder.approximate(cell)) for cell in row) + "\r\n" for row in rows)
        yield ("\r\n" if starts_table and not is_first else "") + "".join(lines)
        is_first = False
    if is_first:
        target.warn("no tables were found")


def _field(text: str) -> str:
    if text.startswith(_FORMULA_START) and text.strip("-") and not is_plain_figure(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",\r\n]', text) else text
