"""Write a document as GitHub-flavoured Markdown."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, groupby
from textwrap import indent

from pdflayout.render.markdown_text import fenced, inline, line_of
from pdflayout.render.outputs import Target
from pdflayout.render.passages import passages_of as write_page
from pdflayout.render.tables import Doubts
from pdflayout.structure.lists import Nesting
from pdflayout.structure.page_breaks import PagePassages, run_on
from pdflayout.structure.passages import Passage
from pdflayout.structure.tables import TablePart
from pdflayout.text.markers import BALLOT_BOXES, CHOSEN_MARKS, EMPTY_MARKS

__all__ = ["join_pages", "write_page"]

LINE_BREAK = "  \n"  # inside a paragraph. A backslash would do too, but shows to those who read the source.

_LEADER_TO_PAGE = re.compile(r"(?<=[^.·… ]) ?(?:[.·…] ?){4,}+(?=(?:\w{1,2}-)?\d{1,4}$|[ivxlIVXL]{1,7}$)")
_NUMBER = re.compile(r"(0|[1-9][0-9]*)([.)]) ")


def join_pages(pages: Iterable[PagePassages], target: Target) -> Iterator[str]:
    lists, doubts, gap = _Lists(), Doubts(target), ""
    for passage, box in _with_task_boxes(run_on(pages)):
        if passage.role == "item":
            is_tight, text = lists.add_item(passage, box, target)
        else:
            is_tight = bool(passage.table and passage.table.is_sequel)
            text = _table(passage.table, target) if passage.table else _written(passage, target)
            text = indent(text, lists.add_text(passage))
        if passage.table:
            doubts.tell(passage.table)
        yield ("" if is_tight else gap) + text
        gap = "\n"
    doubts.finish()


def _written(passage: Passage, target: Target) -> str:
    text = _text(_spelt(passage, target))
    if not passage.formulas:
        return text
    from pdflayout.render.formula_markup import with_formulas

    return with_formulas(text, passage.formulas, target.encoder)


def _spelt(passage: Passage, target: Target) -> Passage:
    """With lookalikes for what the encoding lacks. They come before escaping, since one may be a sign."""
    spelt = [target.encoder.approximate(line) for line in passage.lines]
    return passage if spelt == passage.lines else replace(passage, lines=spelt, emphasis=b"")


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
    if passage.form in ("placed", "listing"):
        return fenced(passage.lines)
    starts = accumulate((len(line) + 1 for line in passage.lines), initial=0)
    lines = (
        _line(line, passage.emphasis[at : at + len(line)])
        for line, at in zip(passage.lines, starts, strict=False)
    )
    text = LINE_BREAK.join(lines) + "\n"
    return indent(f"[Hidden text] {text}", "> ") if passage.is_hidden else text


def _line(text: str, emphasis: bytes) -> str:
    """An entry of a table of contents loses the dots before its page number."""
    leader = _LEADER_TO_PAGE.search(text)
    if leader:
        start, end = leader.span()
        text, emphasis = f"{text[:start]} {text[end:]}", emphasis[:start] + b"\0" + emphasis[end:]
    return line_of(text, emphasis)


def _table(part: TablePart, target: Target) -> str:
    """Markdown has one header row: further ones go into the body, and a table with none gets a blank one."""
    rows = [[inline(target.encoder.approximate(cell), in_table=True) for cell in row] for row in part.rows]
    if not part.is_sequel:
        header = rows.pop(0) if part.header_rows else [""] * len(part.columns)
        rows = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


class _Lists:
    """The lists that are open, with the Markdown marker of the latest item of each, from the outermost in."""

    def __init__(self) -> None:
        self._nesting = Nesting()
        self._markers: list[str] = []
        self._follows_item = False

    def add_item(self, item: Passage, box: str, target: Target) -> tuple[bool, str]:
        """Whether the item can follow what went before with no empty line, and its line."""
        assert item.indent
        depth = self._nesting.add_item(item.indent) - 1
        before = self._markers[depth] if depth < len(self._markers) else ""
        marker, printed = _marker(item, before)
        is_tight = self._follows_item and (marker in ("- ", "1. ", "1) ") or marker[-2:] == before[-2:])
        self._markers[depth:], self._follows_item = [marker], True
        text = _written(
            replace(item, lines=[item.lines[0][printed:]], emphasis=item.emphasis[printed:]), target
        )
        return is_tight, f"{self._indent(depth)}{marker}{box}{text}"

    def add_text(self, passage: Passage) -> str:
        """The spaces that keep a passage inside the items under which it is indented."""
        belongs = passage.role in ("paragraph", "code", "formula")
        del self._markers[self._nesting.add_text(passage.indent if belongs else None) :]
        self._follows_item = False
        return self._indent(len(self._markers))

    def _indent(self, depth: int) -> str:
        return " " * sum(map(len, self._markers[:depth]))


def _marker(item: Passage, before: str) -> tuple[str, int]:
    """Markdown's marker for an item, and how many of the item's characters it stands for."""
    number, earlier = _NUMBER.match(item.lines[0]), _NUMBER.match(before)
    if not number:
        return "- ", 0 if any(map(str.isalnum, item.marker)) else len(item.marker)
    if not earlier:
        return number[0], number.end()
    # A renderer would count on from the item before, unless another delimiter starts a new list.
    counts_on = int(number[1]) == int(earlier[1]) + 1
    return f"{number[1]}{earlier[2] if counts_on else '.)'.replace(earlier[2], '')} ", number.end()
