"""Read a specimen's labels from its HTML. docs/fitting.md has the classes that they use."""

from collections.abc import Iterator
from itertools import product
from typing import Any
from xml.etree.ElementTree import Element

from tinyhtml5 import parse

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {"br", "p", "div", "li", "dt", "dd", "td", "th", "caption", "section", "ul", "ol", *_HEADINGS}
_UNPRINTED = {"head", "style", "title"}


def labels_of(html: str) -> dict[str, Any]:
    root: Element = parse(html, namespace_html_elements=False)
    elements = list(root.iter())
    tables = (_table(element) for element in elements if _is_table(element))
    return {
        "tables": [table for table in tables if table["rows"]],
        "other tables": [_text(element) for element in elements if _is_doubtful(element)],
        "headings": [
            [_text(element), _HEADINGS[element.tag]] for element in elements if element.tag in _HEADINGS
        ],
        "may head": [_text(element) for element in elements if _has(element, "may-head")],
        "furniture": [meta.get("content") for meta in root.iter("meta") if meta.get("name") == "furniture"],
        "paragraphs": [[text, ""] for text in _paragraphs(root)],
    }


def _has(element: Element, name: str) -> bool:
    return name in element.get("class", "").split()


def _is_table(element: Element) -> bool:
    return element.tag == "table" and not _has(element, "layout") and not _has(element, "maybe")


def _is_doubtful(element: Element) -> bool:
    """Whether a block may be read as a table or not. Stacks of lines, as addresses are, should not be."""
    return _has(element, "maybe") and element.find(".//br") is None


def _pieces(element: Element, with_tables: bool) -> Iterator[str]:
    """Its text, with a line break only where a block starts or ends."""
    is_skipped = not with_tables and (_is_table(element) or element.tag == "pre")
    if not isinstance(element.tag, str) or element.tag in _UNPRINTED or is_skipped:
        return
    edge = "\n" * (element.tag in _BLOCKS)
    yield edge + (element.text or "").replace("\n", " ")
    for child in element:
        yield from _pieces(child, with_tables)
        yield (child.tail or "").replace("\n", " ")
    yield edge


def _text(element: Element) -> str:
    return " ".join("".join(_pieces(element, with_tables=True)).split())


def _paragraphs(root: Element) -> list[str]:
    blocks = "".join(_pieces(root, with_tables=False)).split("\n")
    return [" ".join(block.split()) for block in blocks if block.strip()]


def _table(table: Element) -> dict[str, Any]:
    """Empty rows and columns only make room, and are left out."""
    rows: list[dict[int, str]] = []
    header_rows = 0
    for line, is_header, cells in _printed_rows(table):
        if _has(line, "more") and rows:
            rows[-1] |= {
                column: f"{rows[-1].get(column, '')} {text}".strip() for column, text in cells.items()
            }
        elif any(cells.values()) and not _has(line, "outside"):
            rows.append(cells)
            header_rows += is_header
    columns = sorted({column for row in rows for column, text in row.items() if text})
    return {"rows": [[row.get(column, "") for column in columns] for row in rows], "header_rows": header_rows}


def _printed_rows(table: Element) -> Iterator[tuple[Element, bool, dict[int, str]]]:
    """Each <tr>, whether it is in the header, and the text of its cells by their first columns."""
    lines = [(tag, line) for tag in ("thead", "tbody", "tfoot") for line in table.findall(f"{tag}/tr")]
    taken: set[tuple[int, int]] = set()
    for row, (part, line) in enumerate(lines):
        cells: dict[int, str] = {}
        column = 0
        for cell in (cell for cell in line if cell.tag in ("td", "th")):
            while (row, column) in taken:
                column += 1
            height, width = int(cell.get("rowspan", 1)), int(cell.get("colspan", 1))
            taken.update(product(range(row, row + height), range(column, column + width)))
            place = max(cells) if cells and _has(cell, "unit") else column
            cells[place] = cells.get(place, "") + ("" if _has(cell, "outside") else _text(cell))
        yield line, part == "thead", cells
