"""Group a region's lines into paragraphs, and gather the lines that were not wrapped, such as an address."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from pdflayout.base.content import Box
from pdflayout.base.measures import BLANK_LINE, OCR_SIZE_STEP
from pdflayout.geometry.model import Lines, Row, enclose
from pdflayout.structure.line_features import EvenLines
from pdflayout.structure.line_joins import RegionLines
from pdflayout.structure.listings import is_pseudocode
from pdflayout.structure.spacing import (
    PARAGRAPH_GAP,
    PROSE_MEASURE,
    TIGHTEST_LEADING,
    USUAL_LEADING,
    same_size,
)
from pdflayout.structure.text_lines import TextLine, read_lines
from pdflayout.text.sentences import ends_sentence

Kind = Literal["prose", "item", "unwrapped", "code"]


class Paragraph(NamedTuple):
    lines: tuple[TextLine, ...]
    kind: Kind
    start: float  # the margins of the text around it, mirrored as its lines are
    end: float

    @property
    def rows(self) -> list[Row]:
        return [line.row for line in self.lines]

    @property
    def box(self) -> Box:
        return enclose([line.row.box for line in self.lines]) if self.lines[1:] else self.lines[0].row.box


def paragraphs(region: Lines) -> list[Paragraph]:
    """The region's paragraphs from top to bottom, with unwrapped lines gathered. Each row is in one."""
    runs: list[list[Paragraph]] = []
    for paragraph in wrapped_paragraphs(region):
        if runs and stay_together(runs[-1][-1], paragraph):
            runs[-1].append(paragraph)
        else:
            runs.append([paragraph])
    return list(map(gathered, runs))


def wrapped_paragraphs(region: Lines) -> list[Paragraph]:
    """The region's paragraphs, in which each unwrapped line stays by itself, since it may be a heading."""
    measured = RegionLines(read_lines(region.rows))
    starts = [at for at, goes_on in enumerate(measured.joins()) if not goes_on]
    return [
        _paragraph(tuple(measured.lines[first:stop]), measured.runs[first], measured.runs[stop - 1])
        for first, stop in pairwise([*starts, len(region.rows)])
    ]


def _paragraph(lines: tuple[TextLine, ...], first: EvenLines, last: EvenLines) -> Paragraph:
    is_code = first.is_code and first is last
    kind: Kind = "item" if lines[0].marker else "prose"
    if is_code and not (kind == "item" and len(lines) == 1):
        kind = "code"
    # Lines that were not wrapped may all be short, so they take the margins of the text around them.
    is_wrapped = len(lines) > 1 and (lines[0].ems > PROSE_MEASURE or last.full_share > 0.5)
    start, end = (first.start, last.end) if is_wrapped else (first.outer_start, last.outer_end)
    return Paragraph(lines, kind, start, end)


def stay_together(above: Paragraph, below: Paragraph) -> bool:
    """Whether two paragraphs belong in one block: both are code, or both are single lines close together."""
    last, first = above.lines[-1], below.lines[0]
    step = first.step_from(last)
    if "code" in (above.kind, below.kind):
        return above.kind == below.kind and step > 0 and same_size(last.size, first.size, OCR_SIZE_STEP)
    if len(above.lines) > 1 or len(below.lines) > 1 or "item" in (above.kind, below.kind):
        return False
    are_entries = all(line.has_fields and line.text[-1].isdigit() for line in (last, first))
    if step < (BLANK_LINE if are_entries else TIGHTEST_LEADING):
        return step > -TIGHTEST_LEADING
    is_sentence = ends_sentence(last.text) and not last.text.endswith(":") and not last.has_fields
    is_alike = same_size(last.size, first.size) or last.has_fields or first.has_fields
    return step < USUAL_LEADING + PARAGRAPH_GAP and is_alike and not is_sentence


def gathered(run: Sequence[Paragraph]) -> Paragraph:
    """Merge paragraphs that stay together into one, of the kind "code" or "unwrapped"."""
    first = run[0]
    if len(run) == 1 and not (first.kind == "prose" and len(first.lines) == 1 and first.lines[0].has_fields):
        return first
    lines = tuple(line for paragraph in run for line in paragraph.lines)
    is_code = first.kind == "code" or is_pseudocode(lines)
    return first._replace(lines=lines, kind="code" if is_code else "unwrapped")
