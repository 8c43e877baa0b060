"""Find the entries that have a hanging indent and no marker, as references and glossaries do.

    Adams, R. (2018). Household debt and rural welfare.
        Development Studies, 54, 412–430.                 Short and indented, between a full line and one
    Baker, T. (2015). The price of water. Oxford.         at the margin: it cannot start a paragraph.
    Chen, L. (2020). Measuring resilience over time.

One such line gives an outer and an inner edge. Its neighbours are read as entries while they keep to them.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from pdflayout.base.measures import FLUSH, MAX_INDENT, WORD_ROOM
from pdflayout.structure.spacing import EDGE_TOLERANCE, PROSE_MEASURE, WIDEST_LEADING
from pdflayout.structure.text_lines import TextLine
from pdflayout.text.sentences import breaks_off, ends_sentence, runs_into


def hanging_joins(lines: Sequence[TextLine], steps: Sequence[float], end: float) -> dict[int, bool]:
    """For the lines of such entries, whether each goes on from the one above.

    `steps` has each line's distance from the one above, in ems, and `end` is the right margin.
    """
    joins: dict[int, bool] = {}
    for at, (above, line, below) in enumerate(zip(lines, lines[1:], lines[2:], strict=False), 1):
        if line.start <= below.start or at in joins or not _ends_entry(above, line, below, end):
            continue
        follows_paragraph = at > 1 and _wraps_at_margin(lines[at - 2], above, end)
        if _has_no_gap_above(steps, at) and not follows_paragraph:
            edges = below.start, line.start
            for places in (range(at, 0, -1), range(at + 1, len(lines))):
                joins.update(_joins(lines, _evenly_spaced(places, steps, steps[at]), edges, end))
    return joins


def _wraps_at_margin(above: TextLine, line: TextLine, end: float) -> bool:
    is_flush = abs(above.start - line.start) < FLUSH * line.size
    return is_flush and _is_full(above, line, end) and not _may_start_entry(above, line)


def _may_start_entry(above: TextLine, line: TextLine) -> bool:
    return ends_sentence(above.text) or _starts_with_term(line)


def _has_no_gap_above(steps: Sequence[float], at: int) -> bool:
    """Whether a line has no more room above it than its neighbours do. A displayed quotation has more."""
    return steps[at] < min(steps[at - 1], steps[at + 1], WIDEST_LEADING) + FLUSH


def _evenly_spaced(places: range, steps: Sequence[float], step: float) -> Iterator[int]:
    return takewhile(lambda at: abs(steps[at] - step) < FLUSH, places)


def _ends_entry(above: TextLine, line: TextLine, below: TextLine, end: float) -> bool:
    """Whether `line` is short and indented, between a full line and another that both start further out."""
    if not EDGE_TOLERANCE * line.size < line.start - below.start < MAX_INDENT * line.size:
        return False
    is_hung = abs(above.start - below.start) < FLUSH * line.size and _is_full(above, line, end)
    is_last = not (_is_full(line, below, end) or _runs_on(line, below))
    return is_hung and is_last and all(map(_is_plain, (above, line, below)))


def _joins(
    lines: Sequence[TextLine], places: Iterable[int], edges: tuple[float, float], end: float
) -> Iterator[tuple[int, bool]]:
    """Each position with whether its line continues the one above, until a line does not fit the pattern."""
    for at in places:
        above, line = lines[at - 1], lines[at]
        is_outer, is_inner = (abs(line.start - edge) < FLUSH * line.size for edge in edges)
        if not (_is_plain(above) and _is_plain(line)):
            return
        if is_inner and _is_full(above, line, end):
            yield at, True
        elif not is_outer or _runs_on(above, line):
            return
        elif _may_start_entry(above, line):
            yield at, False


def _is_plain(line: TextLine) -> bool:
    return not (line.marker or line.has_fields or line.is_fixed_pitch or line.is_bold)


def _is_full(line: TextLine, below: TextLine, end: float) -> bool:
    """Whether a line is too full for the first word below. That may be a long URL, after a short line."""
    reach = line.end + below.first_word + WORD_ROOM * line.size
    return reach > end and reach - line.start > PROSE_MEASURE * line.size


def _runs_on(line: TextLine, below: TextLine) -> bool:
    return (runs_into(line.text, below.text) or breaks_off(line.text)) and not _starts_with_term(below)


def _starts_with_term(line: TextLine) -> bool:
    """Whether it starts with a bold term, which may be in lower case."""
    return line.words[0].font.bold and not line.words[-1].font.bold
