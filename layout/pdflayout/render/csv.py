"""Write tables as CSV (RFC 4180), with an empty line between them."""

import re
from collections.abc import Iterable, Iterator

from pdflayout.render.outputs import Target
from pdflayout.render.tables import chosen_parts, write_page
from pdflayout.structure.tables import PageTables
from pdflayout.text.amounts import is_missing, readings
from pdflayout.text.numbers import is_plain_figure

__all__ = ["join_pages", "write_page"]

_FORMULA_START = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def join_pages(pages: Iterable[PageTables], target: Target) -> Iterator[str]:
    for number, part in enumerate(chosen_parts(pages, target)):
        # Lookalikes come before quoting and guarding, since one may be a quote or start a formula.
        rows = (",".join(_field(target.encoder.approximate(cell)) for cell in row) for row in part.rows)
        gap = "\r\n" if number and not part.is_sequel else ""
        yield gap + "".join(row + "\r\n" for row in rows)


def _field(text: str) -> str:
    if text.startswith(_FORMULA_START) and text.strip("+-/") and not _is_amount(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",\r\n]', text) else text


def _is_amount(text: str) -> bool:
    """Whether the text is one figure, or a dash for nil, with any currency. Neither can do harm."""
    return is_plain_figure(text) or is_missing(text) or bool(readings(text))
