"""Find where a paragraph that breaks off is taken up: in the next column, past a figure, or overleaf.

    A  A  A       Table         Columns are read one after the other: A, B1, note, Table, B2, C.
    B1 B1 B1      B2 B2 B2      B1 breaks off and B2 takes it up, so they are one paragraph,
    note          C  C  C       and what stood between them follows it: A, B1 B2, note, Table, C.

Each text that ends on a full line is paired with the later ones in its size, and a fitted decision weighs
the pairs. It sees only the `Summary` of each unit, which is small enough to pass between processes.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import islice
from math import inf
from typing import NamedTuple

from pdflayout.base.content import Box
from pdflayout.base.measures import FLUSH, WORD_ROOM
from pdflayout.fitted import Decision, Features
from pdflayout.records import Role
from pdflayout.structure.paragraphs import Paragraph
from pdflayout.structure.spacing import EDGE_TOLERANCE, FAR, NARROWEST_COLUMN, is_larger, same_size
from pdflayout.structure.text_lines import TextLine
from pdflayout.structure.typefaces import family_of
from pdflayout.structure.units import Unit
from pdflayout.text.sentences import (
    ends_in_hyphen,
    ends_sentence,
    runs_into,
    starts_in_lower_case,
    starts_without_case,
)

CONTINUATIONS = Decision("continuations")

# A line that stops inside a sentence may fall short of the margin by this share of the measure.
RAGGED_SHARE = 0.3
# A gap this tall, in ems, holds a picture and does not merely separate paragraphs.
FIGURE_HEIGHT = 4.0
# The search for the rest of a paragraph passes at most so many units, and so many paragraphs like it.
MOST_UNITS, MOST_ALIKE = 100, 2
# At most this many texts are weighed as the rest of one paragraph. A form has dozens that could be.
MOST_TRIED = 8
# A text is like another only if its lines are at least this share as long.
WIDTH_RATIO = 0.6

_WRAPPED_ROLES = ("paragraph", "item", "footnote", "caption")


class EndLine(NamedTuple):
    """The first or the last line of a paragraph. Its lengths are in ems."""

    text: str
    size: float
    family: str
    length: float
    inset: float  # of a first line from the start of the others; of a last line from the far margin
    indent: float  # from the near margin
    first_word: float


class Summary(NamedTuple):
    """What is known of a unit for finding the rest of a paragraph."""

    page: int
    position: int  # among the page's units
    role: Role
    box: Box
    column: tuple[float, ...]  # its sheet's angle, then `Unit.column`, which identifies its column
    first: EndLine | None = None  # None in a table, a figure or furniture
    last: EndLine | None = None
    lines: int = 0
    measure: float = 0  # the width between its margins, in ems
    is_justified: bool = False
    is_wrapped: bool = False
    may_break_off: bool = False  # it is wrapped, and its last line comes near the margin


class Pair(NamedTuple):
    """A text that may break off and one that may continue it, as positions in a sequence of summaries."""

    before: int
    after: int
    features: Features


def summary_of(unit: Unit, page: int, position: int) -> Summary:
    place = page, position, unit.role, unit.box, (unit.sheet.angle, *unit.column)
    paragraph = unit.paragraph
    if paragraph is None or unit.role in ("figure", "furniture"):
        return Summary(*place)
    lines = paragraph.lines
    is_justified = len(lines) > 2 and abs(lines[-2].end - lines[-3].end) < FLUSH * lines[-1].size
    margin = lines[-2].end if is_justified else paragraph.end  # Justified text narrows beside a picture.
    first = _end_line(lines[0], lines[0].start - (lines[1] if lines[1:] else paragraph).start, paragraph)
    last = _end_line(lines[-1], margin - lines[-1].end, paragraph)
    measure = (paragraph.end - paragraph.start) / first.size
    is_wrapped = paragraph.kind in ("prose", "item") and unit.role in _WRAPPED_ROLES
    may_break_off = is_wrapped and _is_near_margin(last, measure)
    return Summary(*place, first, last, len(lines), measure, is_justified, is_wrapped, may_break_off)


def _is_near_margin(last: EndLine, measure: float) -> bool:
    """Whether a last line comes near enough to the margin to go on. After a full stop it has to be nearer."""
    room = NARROWEST_COLUMN / 2 if ends_sentence(last.text) else NARROWEST_COLUMN + RAGGED_SHARE * measure
    return last.length > NARROWEST_COLUMN and last.inset < room


def _end_line(line: TextLine, inset: float, paragraph: Paragraph) -> EndLine:
    em, family, indent = line.size, family_of(line.font), line.start - paragraph.start
    return EndLine(line.text, em, family, line.ems, inset / em, indent / em, line.first_word / em)


def find_continuations(pairs: Sequence[Pair]) -> dict[int, int]:
    """Map the position of each text that goes on to that of its rest. The surest pairs are settled first."""
    fitted = CONTINUATIONS.odds([pair.features for pair in pairs])
    odds = [inf if _is_certain(pair.features) else value for pair, value in zip(pairs, fitted, strict=True)]
    continuations: dict[int, int] = {}
    taken: set[int] = set()
    for sureness, (before, after, _) in sorted(zip(odds, pairs, strict=True), key=lambda both: -both[0]):
        if sureness > 0 and before not in continuations and after not in taken:
            continuations[before] = after
            taken.add(after)
    return continuations


def _is_certain(features: Features) -> bool:
    """Whether a hyphenated word goes on in lower case in the very next text, in the same font and role."""
    is_next = not features.get("units_between") and features["gap_to_caption"] == FAR
    is_alike = features["same_family"] and features["role"] == features["above_role"]
    return bool(features["word_is_broken"] and is_next and is_alike)


def is_like(summary: Summary, line: EndLine) -> bool:
    """Whether a unit is a paragraph or item of several lines, in the type of `line` and not much narrower."""
    first = summary.first
    if first is None or summary.lines < 2 or summary.role not in ("paragraph", "item"):
        return False
    is_as_wide = first.length > WIDTH_RATIO * line.length
    return is_as_wide and first.family == line.family and same_size(first.size, line.size)


def find_pairs(summaries: Sequence[Summary], first_after: int = 0, closed: Container[int] = ()) -> list[Pair]:
    """The pairs to weigh on one page, or across a page break if a new page starts at `first_after`.

    The texts at the positions in `closed` cannot break off, as when their rest has been found already.
    """
    firsts = [each.first for each in summaries if each.first and each.lines > 1 and each.role == "paragraph"]
    indented = min(sum([first.inset > EDGE_TOLERANCE for first in firsts]), 3)
    return [
        Pair(at, after, {**_pair_features(before, summaries[after], indented), **between})
        for at, before in enumerate(summaries[: first_after or None])
        if at not in closed and before.may_break_off
        for after, between in islice(_later_texts(summaries, at, first_after), MOST_TRIED)
    ]


def _later_texts(summaries: Sequence[Summary], at: int, first: int) -> Iterator[tuple[int, Features]]:
    """The position of each text that could take up the one at `at`, and the features of what is between."""
    before, last = summaries[at], summaries[at].last
    assert last
    most_alike = 0 if ends_sentence(last.text) else MOST_ALIKE
    counts: defaultdict[str, int] = defaultdict(int)
    between: list[Summary] = []
    for after in range(at + 1, min(at + MOST_UNITS, len(summaries))):
        rest = summaries[after]
        if rest.role == "furniture":
            continue
        if rest.role == "formula" and not between:  # it is the sentence's next part, and cannot be skipped
            return
        if after >= first and _could_join(before, rest, is_next=not between):
            following = summaries[min(after + 1, len(summaries) - 1)]
            to_caption = _gap(rest, following, last.size) if following.role == "caption" else FAR
            yield after, {**counts, **_between_features(before, between, rest), "gap_to_caption": to_caption}
        between.append(rest)
        kind = _kind_between(rest, last)
        counts[kind] += 1
        if kind == "alike_between":
            # One of the same width is skipped, as it may be a footnote. Others may be a sidebar.
            counts["as_wide_between"] += abs(rest.measure - before.measure) < 1
            if counts["as_wide_between"] > 1 or counts[kind] > most_alike:
                return


def _kind_between(summary: Summary, line: EndLine) -> str:
    """The name of the feature that counts this unit when it stands between `line` and its rest."""
    if summary.role not in ("paragraph", "item") or summary.first is None:
        return f"{summary.role}_between" if summary.role in ("heading", "caption") else "asides_between"
    if is_like(summary, line):
        return "alike_between"
    return "smaller_between" if is_larger(line.size, summary.first.size) else "other_between"


def _could_join(before: Summary, rest: Summary, is_next: bool) -> bool:
    last, first = before.last, rest.first
    if not (last and first and rest.is_wrapped and same_size(last.size, first.size)):
        return False
    is_turned = before.page == rest.page and before.column[0] != rest.column[0]
    if is_turned or (rest.role == "caption" and before.role != "caption"):
        return False
    # `line_joins` has already separated consecutive paragraphs of a column, unless a picture is between.
    is_in_region = is_next and _in_one_column(before, rest)
    return not (is_in_region and rest.box[1] - before.box[3] < FIGURE_HEIGHT * first.size)


def _pair_features(before: Summary, rest: Summary, indented: int) -> Features:
    last, first = before.last, rest.first
    assert last and first and rest.last
    return {
        "above_ends_sentence": ends_sentence(last.text),
        "starts_small": starts_in_lower_case(first.text),
        "starts_without_case": starts_without_case(first.text),
        "runs_on": runs_into(last.text, first.text),
        "word_is_broken": ends_in_hyphen(last.text) and first.text[0].islower(),
        "same_family": last.family == first.family,
        "room": last.inset - first.first_word - WORD_ROOM,
        "above_short_by": last.inset,
        "above_length": last.length,
        "above_lines": min(before.lines, 5),
        "above_is_justified": before.is_justified,
        "above_role": _WRAPPED_ROLES.index(before.role),
        "role": _WRAPPED_ROLES.index(rest.role),
        "lines": min(rest.lines, 5),
        "length_ratio": first.length / last.length,
        "measure_ratio": rest.measure / max(before.measure, 1),
        "first_line_inset": first.inset,
        "indent_change": abs(first.indent - last.indent * (before.lines > 1)),
        "ends_finished": ends_sentence(rest.last.text),
        "pages_on": rest.page - before.page,
        "same_column": _in_one_column(before, rest),
        "indented_paragraphs": indented,
        "distance_down": _gap(before, rest, first.size),
    }


def _between_features(before: Summary, between: Sequence[Summary], rest: Summary) -> Features:
    """The features of the units between a text and its rest.

    A formula or a listing stands close to both parts of its sentence, unlike a float or a sidebar.
    """
    assert rest.first
    em = rest.first.size
    if not between:
        return {"gap_to_first_between": FAR, "gap_from_last_between": FAR}
    head, tail = between[0], between[-1]
    ends_column = len(between) == 1 and _in_one_column(head, before) and not _in_one_column(before, rest)
    return {
        "units_between": len(between),
        "small_start_between": any(each.first and each.first.text[0].islower() for each in between),
        "open_end_between": any(each.may_break_off and is_like(each, rest.first) for each in between),
        "between_ends_its_column": ends_column and _gap(before, head, em) > 1,
        "gap_to_first_between": _gap(before, head, em),
        "gap_from_last_between": _gap(tail, rest, em),
        "last_between_is_aside": tail.role in ("footnote", "caption", "figure", "table"),
        "last_between_size": tail.first.size / em if tail.first else 0,
        "share_beside": len(_beside(before, between) | _beside(rest, between)) / len(between),
    }


def _gap(upper: Summary, lower: Summary, em: float) -> float:
    """The vertical gap between two units in ems, or FAR unless `lower` stands under `upper`."""
    gap = (lower.box[1] - upper.box[3]) / em
    is_under = upper.page == lower.page and gap > -1 and _overlap_in_x(upper.box, lower.box)
    return min(gap, FAR) if is_under else FAR


def _overlap_in_x(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2]


def _beside(text: Summary, others: Sequence[Summary]) -> set[int]:
    """The positions of the others that stand level with a text, to its left or its right."""
    _, top, _, bottom = text.box
    level = [(at, each) for at, each in enumerate(others) if each.box[1] < bottom and top < each.box[3]]
    return {at for at, each in level if each.page == text.page and not _overlap_in_x(each.box, text.box)}


def _in_one_column(one: Summary, other: Summary) -> bool:
    return one.page == other.page and one.column == other.column
