"""The flow mode: text in the order in which it is read, a paragraph a line."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from textwrap import dedent

from pdflayout.geometry.model import Lines, Row, enclose
from pdflayout.options import Options
from pdflayout.render.grid import place_rows
from pdflayout.render.plain import join_pages
from pdflayout.structure.analysis import Analysis
from pdflayout.structure.model import Block
from pdflayout.text.joining import Joiner

__all__ = ["join_pages", "write_page"]

# A step between baselines this many times the smallest is an empty line in a listing.
EMPTY_LINE = 1.6


def write_page(page: Analysis, options: Options) -> str:
    """The page's blocks with an empty line between them, except between the items of a list."""
    joiner = page.joiner(options.remove_hyphens or ("none" if options.keep_lines else "auto"))
    blocks = [block for block in page.blocks if block.lines]
    lines: list[str] = []
    for index, block in enumerate(blocks):
        if index and not blocks[index - 1].role == block.role == "item":
            lines.append("")
        lines += _lines(block, joiner, options.keep_lines)
    return "".join(line + "\n" for line in lines)


def _lines(block: Block, joiner: Joiner, keep_lines: bool) -> list[str]:
    if block.form == "wrapped":
        return joiner.lines(block.lines) if keep_lines else [joiner.paragraph(block.lines)]
    lines = block.lines if block.form == "separate" else _padded(block)
    return list(
        map(joiner.padded, _with_empty_lines(lines, block.rows) if block.form == "listing" else lines)
    )


def _padded(block: Block) -> list[str]:
    region = block.table or Lines(block.rows, enclose(row.box for row in block.rows))
    return dedent("\n".join(placed.text.rstrip() for placed in place_rows(region))).split("\n")


def _with_empty_lines(lines: Sequence[str], rows: Sequence[Row]) -> Iterator[str]:
    steps = [below.baseline - above.baseline for above, below in pairwise(rows)]
    leading = max(min(steps, default=0), rows[0].size)
    for line, step in zip(lines, [0, *steps], strict=True):
        if step > EMPTY_LINE * leading:
            yield ""
        yield line
