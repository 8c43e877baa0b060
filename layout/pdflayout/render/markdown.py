"""Write a document as GitHub-flavoured Markdown."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from pdflayout.render.markdown_text import fenced, inline, line_of
from pdflayout.render.outputs import Target
from pdflayout.render.passages import passages_of as write_page
from pdflayout.structure.page_breaks import PagePassages, run_on
from pdflayout.structure.passages import Passage
from pdflayout.structure.tables import TablePart
from pdflayout.text.markers import BALLOT_BOXES, CHOSEN_MARKS, EMPTY_MARKS, opening_marker

__all__ = ["join_pages", "write_page"]

_NUMBER = re.compile(r"(0|[1-9][0-9]*)([.)]) ")


def join_pages(pages: Iterable[PagePassages], target: Target) -> Iterator[str]:
    """Lookalikes come before escaping, since one may be a sign of Markdown's."""
    items, gap = _Lists(), ""
    for passage, box in _with_task_boxes(run_on(pages)):
        spelt = [target.encoder.approximate(line) for line in passage.lines]
        if spelt != passage.lines:
            passage.lines, passage.emphasis = spelt, b""
        if passage.role == "item":
            is_tight, text = items.add(passage, box)
        else:
            items = _Lists()
            is_tight = bool(passage.table and passage.table.is_sequel)
            text = _table(passage.table, target) if passage.table else _text(passage)
        yield ("" if is_tight else gap) + text
        gap = "\n"


def _with_task_boxes(passages: Iterable[Passage]) -> Iterator[tuple[Passage, str]]:
    """Each passage with "[x] " or "[ ] " if it is an answer in a form, and otherwise with nothing.

    Squares and discs are bullets too. They are answers if one level of a list has empty and chosen ones.
    """
    for is_marked, run in groupby(passages, _may_be_answer):
        if not is_marked:
            yield from ((passage, "") for passage in run)
            continue
        items = [(item, item.lines[0][0]) for item in run]
        empty = {item.level for item, mark in items if mark in EMPTY_MARKS}
        chosen = {item.level for item, mark in items if mark in CHOSEN_MARKS}
        for item, mark in items:
            is_answer = mark in BALLOT_BOXES or (item.level in empty and item.level in chosen)
            yield item, ("[ ] " if mark in EMPTY_MARKS else "[x] ") * is_answer


def _may_be_answer(passage: Passage) -> bool:
    return passage.role == "item" and passage.lines[0][0] in EMPTY_MARKS + CHOSEN_MARKS


def _text(passage: Passage) -> str:
    if passage.role == "heading":
        title = passage.lines[0].removesuffix(".") if passage.runs_in else passage.lines[0]
        return f"{'#' * (passage.level or 1)} {inline(title).replace('#', chr(92) + '#')}\n"
    if passage.form in ("placed", "listing") or passage.role in ("figure", "formula"):
        return fenced(passage.lines)
    return "\\\n".join(line_of(line, passage.emphasis) for line in passage.lines) + "\n"


def _table(part: TablePart, target: Target) -> str:
    """Markdown has one header row: further ones go into the body, and a table with none gets a blank one."""
    rows = [[inline(target.encoder.approximate(cell), in_table=True) for cell in row] for row in part.rows]
    if not part.is_sequel:
        header = rows.pop(0) if part.header_rows else [""] * len(part.columns)
        rows = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


class _Lists:
    """The lists that are open, from the outermost in."""

    def __init__(self) -> None:
        self._markers: list[str] = []

    def add(self, item: Passage, box: str) -> tuple[bool, str]:
        """Whether the item can follow the one before directly, and its line."""
        text, depth = item.lines[0], min(item.level or 1, len(self._markers) + 1) - 1
        before = self._markers[depth] if depth < len(self._markers) else ""
        marker, printed = _marker(text, before)
        is_tight = bool(self._markers) and (marker in ("- ", "1. ", "1) ") or marker[-2:] == before[-2:])
        indent = " " * sum(map(len, self._markers[:depth]))
        self._markers[depth:] = [marker]
        return is_tight, f"{indent}{marker}{box}{line_of(text[printed:], item.emphasis[printed:])}\n"


def _marker(text: str, before: str) -> tuple[str, int]:
    """Markdown's marker for an item, and how many of the item's characters it stands for."""
    number, earlier = _NUMBER.match(text), _NUMBER.match(before)
    if not number:
        printed = opening_marker(text)
        return "- ", 0 if any(map(str.isalnum, printed)) else len(printed)
    if not earlier:
        return number[0], number.end()
    # A renderer would count on from the item before, unless another delimiter starts a new list.
    counts_on = int(number[1]) == int(earlier[1]) + 1
    return f"{number[1]}{earlier[2] if counts_on else '.)'.replace(earlier[2], '')} ", number.end()
