"""Find what names a table: its caption, or else the heading above it."""

from collections.abc import Sequence

from pdflayout.base.measures import HEADING_LINES, SENTENCE_WORDS
from pdflayout.geometry.lines.rows import lines_of
from pdflayout.geometry.model import Lines, Row, TableRegion
from pdflayout.structure.spacing import PROSE_MEASURE, is_larger
from pdflayout.structure.text_lines import TextLine, read_lines, row_text
from pdflayout.text.captions import caption_kind, says_continued
from pdflayout.text.numbers import heading_number
from pdflayout.text.sentences import ends_sentence, runs_into, takes_up

CAPTION_STEP = 4.5  # ems between the baselines of a table, its subtitle and its title
MAX_CAPTION_LINES = 10


def find_captions(regions: Sequence[Lines | TableRegion]) -> list[list[str]]:
    """The lines of each table's caption. `regions` are all of a sheet."""
    tables = [region for region in regions if isinstance(region, TableRegion)]
    rows = [[rows_next_to(table, regions, upwards) for upwards in (True, False)] for table in tables]
    sides = [(_caption_above(above), _caption_below(below)) for above, below in rows]
    # A caption between two tables goes by the side on which the other tables have theirs.
    stand_below = sum(bool(below) - bool(above) for above, below in sides) > 0
    taken = {id(side[stand_below][0]) for side in sides if side[stand_below]}
    captions = []
    for table, (above, _), side in zip(tables, rows, sides, strict=True):
        other = side[not stand_below]
        own = side[stand_below] or (other if other and id(other[0]) not in taken else [])
        captions.append(
            _first_paragraph(own) if own else _heading(read_lines(above[: HEADING_LINES + 1]), table)
        )
    return captions


def _caption_above(above: list[Row]) -> list[Row]:
    starts = [number for number, row in enumerate(above) if caption_kind(row_text(row)) == "table"]
    return above[starts[0] :: -1] if starts else []


def _caption_below(below: list[Row]) -> list[Row]:
    return below if below and caption_kind(row_text(below[0])) == "table" else []


def rows_next_to(table: TableRegion, regions: Sequence[Lines | TableRegion], upwards: bool) -> list[Row]:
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


def _heading(above: Sequence[TextLine], table: TableRegion) -> list[str]:
    """The most prominent of the lines above, short of any sentence. Of two alike, the nearer."""
    size = table.rows[-1].size
    best, prominence = [], (0.0, False, False)
    for number, line in enumerate(above):
        if says_continued(line.text):
            return [line.text]
        if (
            line.text.endswith(".")
            and ends_sentence(line.text)
            and (not line.is_bold or line.ems > 2 * PROSE_MEASURE)
        ):
            break
        is_marked = line.is_bold or bool(heading_number(line.text))
        own = round(line.size) * is_larger(line.size, size), is_marked, line.text[:20].isupper()
        is_prose = not any(own[1:]) and _is_in_sentence(line, above[max(number - 1, 0)])
        if own > prominence and not (is_prose or line.has_fields or line.text[0] in "(（"):
            is_wrapped = takes_up(line.text) and any(
                runs_into(up.text, line.text) for up in above[number + 1 :][:1]
            )
            best, prominence = [up.text for up in above[number : number + 1 + is_wrapped]][::-1], own
    return best


def _is_in_sentence(line: TextLine, below: TextLine) -> bool:
    """Running text is often larger than its table, and is no heading for that."""
    is_open = takes_up(line.text) or line.text.endswith(":") or runs_into(line.text, below.text)
    return is_open and len(line.words) >= SENTENCE_WORDS
