"""The flow mode: text in the order in which it is read, a paragraph a line."""

from collections.abc import Iterable, Iterator

from pdflayout.render import plain
from pdflayout.render.outputs import Target
from pdflayout.render.passages import passages_of as write_page
from pdflayout.structure.page_breaks import PagePassages, run_on
from pdflayout.structure.passages import Passage
from pdflayout.text.widths import display_width
from pdflayout.text.wrapping import wrap

__all__ = ["join_pages", "write_page"]

LEVEL_INDENT = "  "  # of a list inside a list, in wrapped text


def join_pages(pages: Iterable[PagePassages], target: Target) -> Iterator[str]:
    width = target.options.width
    if target.options.runs_over_pages:
        return plain.join_pages(_texts(run_on(pages), width), target)
    return plain.join_pages(("".join(_texts(page.passages, width)) for page in pages), target)


def _texts(passages: Iterable[Passage], width: int | None) -> Iterator[str]:
    """An empty line stands between passages, except between the items of a list."""
    before, lead = None, []
    for passage in passages:
        if passage.runs_in:
            lead = passage.lines
            continue
        lines = [*lead[:-1], " ".join([*lead[-1:], passage.lines[0]]), *passage.lines[1:]]
        if width and passage.form in ("wrapped", "separate"):
            lines = [part for line in lines for part in _wrapped(line, passage, width)]
        gap = "\n" if before and not before == passage.role == "item" else ""
        yield gap + "".join(line + "\n" for line in lines)
        before, lead = passage.role, []


def _wrapped(line: str, passage: Passage, width: int) -> list[str]:
    if passage.role != "item":
        return wrap(line, width)
    indent = LEVEL_INDENT * ((passage.level or 1) - 1)
    return wrap(line, width, indent, indent + " " * display_width(passage.marker))
