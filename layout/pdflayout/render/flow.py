"""The flow mode: text in the order in which it is read, a paragraph a line."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from textwrap import dedent

from pdflayout.geometry.model import Lines, PageLayout, Row, TableRegion
from pdflayout.render.grid import place_rows
from pdflayout.structure.order import Passage, reading_order
from pdflayout.structure.paragraphs import Paragraph
from pdflayout.text.joining import Joiner

# A step between baselines this many times the smallest is an empty line in a listing.
EMPTY_LINE = 1.6


def flow_text(layout: PageLayout, joiner: Joiner, keep_lines: bool) -> str:
    """The page's passages with an empty line between them, except between the items of a list."""
    passages = [passage for sheet in layout.sheets for passage in reading_order(sheet.regions)]
    lines: list[str] = []
    for index, passage in enumerate(passages):
        if index and not (_is_item(passages[index - 1]) and _is_item(passage)):
            lines.append("")
        lines += _lines(passage, joiner, keep_lines)
    return "".join(line + "\n" for line in lines)


def _is_item(passage: Passage) -> bool:
    return not isinstance(passage, TableRegion) and passage[0].kind == "item"


def _lines(passage: Passage, joiner: Joiner, keep_lines: bool) -> list[str]:
    if isinstance(passage, TableRegion):
        kept = _padded(passage)
    elif passage[0].kind == "code":
        kept = list(_with_empty_lines(_padded(Lines(passage[0].rows, passage[0].box)), passage[0].rows))
    elif passage[0].kind == "unwrapped":
        kept = _unwrapped(passage[0])
    else:
        printed = [line.text for part in passage for line in part.lines]
        return joiner.lines(printed) if keep_lines else [joiner.paragraph(printed)]
    return [joiner.padded(line) for line in kept]


def _unwrapped(paragraph: Paragraph) -> list[str]:
    """Lines keep their places where those mean something: in a form, a formula or an algorithm."""
    lines = paragraph.lines
    centres = [(line.start + line.end) / 2 for line in lines]
    ends = [line.end for line in lines]
    is_ranged = min(max(centres) - min(centres), max(ends) - min(ends)) < lines[0].size / 2
    if is_ranged and not any(line.has_fields for line in lines):
        return [line.text for line in lines]
    return _padded(Lines(paragraph.rows, paragraph.box))


def _padded(region: Lines | TableRegion) -> list[str]:
    return dedent("\n".join(placed.text.rstrip() for placed in place_rows(region))).split("\n")


def _with_empty_lines(lines: list[str], rows: Sequence[Row]) -> Iterator[str]:
    steps = [below.baseline - above.baseline for above, below in pairwise(rows)]
    leading = max(min(steps, default=0), rows[0].size)
    for line, step in zip(lines, [0, *steps], strict=True):
        if step > EMPTY_LINE * leading:
            yield ""
        yield line
