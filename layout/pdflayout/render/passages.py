"""Set a page's blocks as lines of text, for the outputs that are read from end to end."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from textwrap import dedent

from pdflayout.geometry.model import Lines, Row, enclose
from pdflayout.options import Options
from pdflayout.render.grid import place_rows
from pdflayout.structure.analysis import Analysis
from pdflayout.structure.model import Block
from pdflayout.structure.page_breaks import PagePassages
from pdflayout.structure.passages import Passage, wrapped_passage
from pdflayout.structure.tables import PageTables
from pdflayout.text.joining import Joiner

# A step between baselines this many times the smallest is an empty line in a listing.
EMPTY_LINE = 1.6


def passages_of(page: Analysis, options: Options) -> PagePassages:
    """Only Markdown needs emphasis, and the cells of tables."""
    is_rich = options.mode == "markdown"
    joiner = page.joiner(options.remove_hyphens or ("none" if options.keep_lines else "auto"))
    tables = page.body_tables if is_rich else PageTables(page.number, [])
    parts = {part.box: part for part in tables.tables}
    passages = []
    for block in page.blocks:
        if block.table and is_rich:
            passages.append(Passage(block.role, block.form, [], table=parts[block.box]))
        elif block.form == "wrapped" and not options.keep_lines:
            passages.append(wrapped_passage(block, joiner, is_rich))
            passages[-1].joiner = joiner.for_end_of(block.lines[-1]) if options.runs_over_pages else None
        elif block.lines:
            passages.append(
                Passage(block.role, block.form, block_lines(block, joiner), block.level, block.runs_in)
            )
    return PagePassages(passages, tables)


def block_lines(block: Block, joiner: Joiner) -> list[str]:
    """A block's printed lines, padded if their places matter."""
    if block.form == "wrapped":
        return joiner.lines(block.lines)
    lines = block.lines if block.form == "separate" or not block.rows else _padded(block)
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
