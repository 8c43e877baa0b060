"""Find what names a table: its caption, or else the heading above it."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pdflayout.base.measures import HEADING_LINES, SENTENCE_WORDS
from pdflayout.geometry.lines.rows import lines_of
from pdflayout.geometry.model import Lines, Row, TableRegion
from pdflayout.structure.spacing import PROSE_MEASURE, is_larger
from pdflayout.structure.text_lines import TextLine, read_lines, row_text
from pdflayout.text.captions import caption_kind, says_continued
from pdflayout.text.numbers import MAX_FOLIO, heading_number
from pdflayout.text.patterns import pattern
from pdflayout.text.sentences import breaks_off, ends_sentence, runs_into, takes_up

CAPTION_STEP = 4.5  # ems between the baselines of a table, its subtitle and its title
MAX_CAPTION_LINES = 10

# A line that gives a period, a unit or a field: "As at 31 March 2024", "In £'000" or "Currency: EUR".
_SUBTITLE = pattern(r"(?:19|20)\d\d(?!\d)|\D000\b|[:：] ?\S|\bin (?:thousands|millions)\b", re.IGNORECASE)


class Caption(NamedTuple):
    lines: list[str]  # empty, if nothing names the table
    is_below: bool = False  # it stands under the table, and no heading stands above


def find_captions(
    regions: Sequence[Lines | TableRegion], is_running_head: Callable[[Row], bool]
) -> list[tuple[TableRegion, Caption]]:
    """Each table with its caption. `regions` are all the regions of one sheet."""
    tables = [region for region in regions if isinstance(region, TableRegion)]
    rows = [[_rows_next_to(table, regions, upwards) for upwards in (True, False)] for table in tables]
    sides = [(_caption_above(above), _caption_below(below)) for above, below in rows]
    # A caption between two tables belongs to the upper one if most captions stand below their tables.
    stand_below = sum(bool(below) - bool(above) for above, below in sides) > 0
    taken = {id(side[stand_below][0]) for side in sides if side[stand_below]}
    captions = []
    for table, (above, _), side in zip(tables, rows, sides, strict=True):
        other = side[not stand_below]
        caption = side[stand_below] or (other if other and id(other[0]) not in taken else [])
        if caption and caption is not side[1]:
            captions.append((table, Caption(_first_paragraph(caption))))
        else:
            heading = _heading(read_lines(above[: HEADING_LINES + 1]), table, is_running_head)
            named = Caption(_first_paragraph(caption), not heading) if caption else Caption(heading)
            captions.append((table, named))
    return captions


def _caption_above(above: list[Row]) -> list[Row]:
    starts = [number for number, row in enumerate(above) if caption_kind(row_text(row)) == "table"]
    return above[starts[0] :: -1] if starts else []


def _caption_below(below: list[Row]) -> list[Row]:
    return below if below and caption_kind(row_text(below[0])) == "table" else []


def _rows_next_to(table: TableRegion, regions: Sequence[Lines | TableRegion], upwards: bool) -> list[Row]:
    """The lines of text over or under a table, nearest first, as far as a wide gap or another table."""
    sign, edge = (-1, table.rows[0]) if upwards else (1, table.rows[-1])
    beyond = [
        (row, region)
        for region in regions
        if region is not table and region.box[0] < table.box[2] and table.box[0] < region.box[2]
        for row in region.rows
        if sign * (row.baseline - edge.baseline) > 0
    ]
    rows = [edge]
    for row, region in sorted(beyond, key=lambda pair: sign * pair[0].baseline)[:MAX_CAPTION_LINES]:
        is_far = abs(row.baseline - rows[-1].baseline) > CAPTION_STEP * max(row.size, edge.size)
        if is_far or isinstance(region, TableRegion):
            break
        rows.append(row)
    return rows[1:]


def _first_paragraph(rows: Sequence[Row]) -> list[str]:
    from pdflayout.structure.paragraphs import paragraphs

    return [line.text for line in paragraphs(lines_of(rows))[0].lines]


def _heading(above: list[TextLine], table: TableRegion, is_running_head: Callable[[Row], bool]) -> list[str]:
    """The lines of the nearest heading above the table. The search stops at a sentence or a running head.

    A subtitle such as "For the year ended 31 March 2024" is taken only if no heading stands over it.
    """
    subtitle: list[str] = []
    for number, line in enumerate(above):
        is_sentence = line.text.endswith(".") and ends_sentence(line.text)
        if says_continued(line.text) and not (is_sentence and len(line.words) >= SENTENCE_WORDS):
            return [line.text]
        if is_sentence and (not line.is_bold or line.ems > 2 * PROSE_MEASURE):
            break
        if not _is_heading(line, above[max(number - 1, 0)], table.rows[-1].size):
            continue
        is_page_number = line.text.isdecimal() and len(line.text) <= len(str(MAX_FOLIO))
        if is_page_number or is_running_head(line.row):
            break
        upper = above[number + 1 : number + 2]
        lines = [other.text for other in upper if _wraps_onto(other, line)] + [line.text]
        if takes_up(lines[0]) and len(lines) > 1:  # These are the last lines of a bold paragraph.
            break
        if not _SUBTITLE.search(" ".join(lines)):
            return lines
        subtitle = subtitle or lines
    return subtitle


def _is_heading(line: TextLine, below: TextLine, table_size: float) -> bool:
    """Whether a line is bold, numbered, in capitals or larger than the table, and is no field or unit."""
    is_marked = line.is_bold or bool(heading_number(line.text)) or line.text[:20].isupper()
    is_large = is_larger(line.size, table_size) and not _is_in_sentence(line, below)
    return (is_marked or is_large) and not line.has_fields and line.text[0] not in "(（"


def _wraps_onto(upper: TextLine, line: TextLine) -> bool:
    """Whether two lines are one heading: they are of one type, and their words run on."""
    is_alike = (upper.is_bold, round(upper.size)) == (line.is_bold, round(line.size))
    return is_alike and (runs_into(upper.text, line.text) or breaks_off(upper.text.lower()))


def _is_in_sentence(line: TextLine, below: TextLine) -> bool:
    """Whether a long line is part of a sentence. Prose is often larger than a table, but is no heading."""
    is_open = takes_up(line.text) or line.text.endswith(":") or runs_into(line.text, below.text)
    return is_open and len(line.words) >= SENTENCE_WORDS
