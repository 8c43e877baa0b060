"""Find running heads, footers, page numbers and printer's marks by their repetition on nearby pages.

    page 4                     page 5                     page 6
    4      The Handbook        Working the Lock    5      6      The Handbook     <- removed
                                                                                     (a gap)
    Time   Boat    Toll        Time   Boat    Toll        After the last boat     <- the body
    10:20  Heron   5.20        13:40  Teal    8.16        Leave the chamber ...

A line at a page's edge is removed if a nearby page has the same words at the same distance from the edge, or
a page number there that is in sequence with this line's, as 5 is two pages after 3. A head that changes
wholly on every page and carries no page number is found only if facing pages have it at opposite sides.
A folio is a printed page number. A line's twins are the lines that nearby pages have in the same place.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from pdflayout.base.content import Box
from pdflayout.base.evidence import BEYOND_CHANCE, MANY
from pdflayout.base.measures import FLUSH, TITLE_SIZE
from pdflayout.structure.edges import MARGIN_SHARE, OUTER_SHARE, SIDE_MARGIN, Edge, EdgeLine
from pdflayout.structure.spacing import is_larger
from pdflayout.text.numbers import MAX_FOLIO

# Lines on two pages are at one place within this distance, in ems. Scanned pages shift by about that.
SAME_PLACE = 0.8

# The edges of nearby pages, each with the distance to its page, which is negative for an earlier page.
Nearby = Sequence[tuple[int, Edge]]
LineAtEdge = tuple[EdgeLine, Edge]


class Pagination(NamedTuple):
    """What a page's printed number shows about the document."""

    is_continuous: bool  # It is in sequence with a nearby page's, unlike in a batch of one-page invoices.
    is_excerpt: bool  # It exceeds the page's position in the file, so the document's first page is missing.


def running_heads(number: int, pages: Mapping[int, Sequence[Edge]]) -> list[Box]:
    """The boxes of the lines to remove from one page, given the edges of it and of its neighbours."""
    nearby = [(other - number, edge) for other, edges in pages.items() if other != number for edge in edges]
    pagination = _pagination(number, pages[number], nearby)
    found = [(line, edge) for edge in pages[number] for line in _lines_to_remove(edge, nearby, pagination)]
    if any(line.folios and edge.side != SIDE_MARGIN for line, edge in found):
        found = [(line, edge) for line, edge in found if edge.side != SIDE_MARGIN]  # the page has its number
    elif not any(line.folios for line, _ in found):
        # Look for a page number in an unusual place, but not in the side margin, where it may be a section's.
        top_and_foot = (edge for edge in pages[number] if edge.side != SIDE_MARGIN)
        candidates = ((line, edge) for edge in top_and_foot for line in edge.candidates)
        found += [pair for pair in candidates if _is_page_number(*pair, number, nearby)][:1]
    others = [pair for pair in _set_with_heads(found, pages[number]) if pair not in found]
    found += [pair for pair in others if _is_of_template(*pair, nearby, pagination)]
    found = [(line, edge) for line, edge in found if not _is_particular(line, edge, nearby)]
    has_body = any(edge.body_depth < (1 - MARGIN_SHARE) * edge.length for edge in chain(*pages.values()))
    candidate_count = sum(len(edge.candidates) for edge in pages[number])
    if not has_body and len(found) == candidate_count:
        # The pages have nothing else, so at least the innermost of these lines are their text.
        found = [(line, edge) for line, edge in found if not line.words or _is_outer(line, edge)]
        return [line.box for line, _ in found] if len(found) < candidate_count else []
    return [line.box for line, _ in found]


def _set_with_heads(heads: list[LineAtEdge], edges: Sequence[Edge]) -> Iterator[LineAtEdge]:
    """The lines that are drawn apart from the body if a head is too, or are boxed with a head or "Page 3"."""
    is_drawn_apart = any(line.is_drawn_apart for line, _ in heads)
    for edge in edges:
        has_box = any(line.is_boxed and (line.page_named or (line, edge) in heads) for line in edge.lines)
        for line in edge.lines:
            if (is_drawn_apart and line.is_drawn_apart) or (has_box and line.is_boxed):
                yield line, edge


def _is_of_template(line: EdgeLine, edge: Edge, nearby: Nearby, pagination: Pagination) -> bool:
    """Whether an earlier page has the line too, or in an excerpt all nearby pages do.

    A letterhead repeats as well, and has to stay on the page where its document starts.
    """
    copies = [step for step, twin in _twins(line, edge, nearby) if _say_the_same(line, twin, step)]
    if not copies:
        return False
    is_on_all = len(copies) >= len(_comparable(line, edge, nearby))
    return min(copies) < 0 or (pagination.is_excerpt and is_on_all)


def _is_particular(line: EdgeLine, edge: Edge, nearby: Nearby) -> bool:
    """Whether a line says something that would be lost with it, although a part of it is furniture."""
    twins = _twins(line, edge, nearby)
    if edge.side[1] and line.dwarfs_folio and all(twin.words != line.words for _, twin in twins):
        return True  # A slide's last line may be level with the slide's number.
    return _opens_record(line, nearby) or _has_new_value(line, twins)


def _has_new_value(line: EdgeLine, twins: list[tuple[int, EdgeLine]]) -> bool:
    """Whether a twin has another value under one of the line's labels, and no earlier twin has the same."""
    return any(
        any(twin.values.get(label, value) != value for _, twin in twins)
        and not any(distance < 0 and twin.values.get(label) == value for distance, twin in twins)
        for label, value in line.values.items()
    )


def _opens_record(line: EdgeLine, nearby: Nearby) -> bool:
    """Whether the line has an invoice's number, a person's name or a scale that no earlier page has."""
    earlier = (twin for distance, edge in nearby if distance < 0 for twin in edge.lines)
    return bool(line.record) and all(twin.record != line.record for twin in earlier)


def _pagination(number: int, edges: Sequence[Edge], nearby: Nearby) -> Pagination:
    printed = {folio for edge in edges for line in edge.candidates for folio in line.folios}
    confirmed = printed.intersection(_expected_folios(nearby))
    named = {line.page_named or 0 for edge in edges for line in edge.lines}  # "Page 7" needs no support
    return Pagination(bool(confirmed), max(confirmed | named, default=0) > number)


def _expected_folios(nearby: Nearby) -> list[int]:
    """The numbers that a page would have, going by those of the nearby pages."""
    return [folio - step for step, edge in nearby for twin in edge.candidates for folio in twin.folios]


def _is_outer(line: EdgeLine, edge: Edge) -> bool:
    return line.depth <= OUTER_SHARE * edge.length


def _lines_to_remove(edge: Edge, nearby: Nearby, pagination: Pagination) -> Iterator[EdgeLine]:
    """The heads from the edge inwards until the page's own text starts, and a page number even after that."""
    in_margin = True
    for group in edge.groups:
        for line in group:
            if (in_margin or not line.words) and _is_head(line, edge, nearby, pagination):
                yield line
            # A single line at the very edge that no other page has is a stamp, and does not end the margin.
            elif len(group) > 1 or not _is_outer(line, edge):
                in_margin = False
    if in_margin:
        yield from takewhile(lambda line: _needs_no_gap(line, edge, nearby), edge.without_gap)


def _needs_no_gap(line: EdgeLine, edge: Edge, nearby: Nearby) -> bool:
    """Whether a line that touches the body repeats exactly, or has a page number in sequence with others."""
    if line.is_boxed and not _is_outer(line, edge):
        return False  # It may be a form's field, so it is removed only with the rest of its box.
    is_numbered = not line.is_title and any(
        folio + distance in twin.folios and abs(line.depth - twin.depth) < FLUSH * line.size
        for distance, other in _comparable(line, edge, nearby)
        for twin in other.candidates
        for folio in line.folios
    )
    return is_numbered or _repeats_exactly(line, edge, nearby)


def _is_head(line: EdgeLine, edge: Edge, nearby: Nearby, pagination: Pagination) -> bool:
    """Whether a line or a block with a gap after it is a running head or footer."""
    if line.is_block:
        return _is_block_again(line, edge, nearby, pagination)
    if _is_in_sequence(line, edge, nearby) or (pagination.is_excerpt and _faces_head(line, edge, nearby)):
        return True
    if not line.is_title or (pagination.is_excerpt and _is_part_of_head(line, edge, nearby, pagination)):
        return _repeats_nearby(line, edge, nearby)
    # A large line at the very edge is not the document's title in an excerpt, or over a larger title.
    has_larger_title = pagination.is_continuous and is_larger(edge.largest, line.size)
    is_banner = _is_outer(line, edge) and (pagination.is_excerpt or has_larger_title)
    return _is_title_again(line, edge, nearby, is_banner)


def _faces_head(line: EdgeLine, edge: Edge, nearby: Nearby) -> bool:
    """Whether a line at one side of the page has another line at the opposite side of the facing page.

    A book has its title on the left-hand page and its chapter's on the right. An excerpt may have each once.
    """
    if line.is_title or edge.groups[0] != [line] or not _is_outer(line, edge):
        return False
    others = _comparable(line, edge, nearby)
    facing = (other.groups[0] for distance, other in others if abs(distance) == 1 and other.groups)
    return not any(_has_body_at(line, other) for _, other in others) and any(
        line.side * twin.side < 0
        and abs(line.depth - twin.depth) + abs(line.size - twin.size) < FLUSH * line.size
        for twin, *more in facing
        if not more
    )


def _is_block_again(block: EdgeLine, edge: Edge, nearby: Nearby, pagination: Pagination) -> bool:
    """Whether an earlier page of the same document has the block, and all other nearby pages do too.

    If the block says "Page 3", one copy is enough, and in an excerpt that copy may be on a later page.
    """
    copies = {distance for distance, twin in _twins(block, edge, nearby) if twin.words == block.words}
    if not (copies and pagination.is_continuous):
        return False
    if block.page_named:
        return pagination.is_excerpt or min(copies) < 0
    return copies == {distance for distance, _ in nearby} and min(copies) < 0


def _is_part_of_head(title: EdgeLine, edge: Edge, nearby: Nearby, pagination: Pagination) -> bool:
    """Whether a large line has several parts or a page number, or lies outside a head, unlike a heading."""
    inner = [line for line in edge.candidates if line.depth > title.depth and not line.is_title]
    return bool(title.parts or title.folios or (inner and _is_head(inner[0], edge, nearby, pagination)))


def _is_title_again(title: EdgeLine, edge: Edge, nearby: Nearby, is_banner: bool = False) -> bool:
    """Whether nearly all nearby pages repeat a large line. Its first copy stays, unless a banner or logo."""
    twins, may_count = _twins(title, edge, nearby), bool(title.page_named)
    copies = [distance for distance, twin in twins if _say_the_same(title, twin, distance * may_count)]
    pages = len({distance for distance, _ in _comparable(title, edge, nearby)})
    # Two pages may start with one heading by chance, but headings seldom stand at the very edge.
    needed = max(pages - 1, 1 if pages == 1 and _is_outer(title, edge) else 2)
    return len(copies) >= needed and (is_banner or min(copies) < 0 or not title.words)


def _repeats_exactly(line: EdgeLine, edge: Edge, nearby: Nearby) -> bool:
    """Whether three nearby pages, or all if there are fewer, have the line at exactly the same place."""
    same_side = [(distance, other) for distance, other in nearby if other.side == edge.side]
    copies = sum(
        abs(line.depth - twin.depth) + abs(line.box[0] - twin.box[0]) < FLUSH * line.size
        and _say_the_same(line, twin, distance)
        for distance, other in same_side
        if other.middle_text != edge.middle_text
        for twin in other.lines
    )
    is_repeated = copies >= max(1, min(len(dict(same_side)), BEYOND_CHANCE))
    return is_repeated and (not line.is_title or _is_title_again(line, edge, nearby))


def _copies_needed(line: EdgeLine, edge: Edge, nearby: Nearby) -> int:
    """How many other pages have to agree with a line: 1, or 2 for words far in among many pages.

    Far from the edge, one page of many may agree by chance, as "3 Method" on page 6 and "6 Use" on page 9 do.
    """
    is_among_many = len(_comparable(line, edge, nearby)) > BEYOND_CHANCE
    return 2 if line.words and not _is_outer(line, edge) and is_among_many else 1


def _is_in_sequence(line: EdgeLine, edge: Edge, nearby: Nearby) -> bool:
    """Whether the line has a page number that is in sequence with those of enough of its twins."""
    twins = _twins(line, edge, nearby)
    count = sum(folio + distance in twin.folios for distance, twin in twins for folio in line.folios)
    return count >= _copies_needed(line, edge, nearby)


def _repeats_nearby(line: EdgeLine, edge: Edge, nearby: Nearby) -> bool:
    """Whether enough nearby pages repeat the line, and no fewer than have body text at its place."""
    twins = _twins(line, edge, nearby)
    # Numbers may rise with the pages only where a folio is likely, since "Question 1", "Question 2" do too.
    is_last = edge.side[1] and line in edge.groups[0]
    may_count = not line.is_title and (_is_outer(line, edge) or is_last or line.page_named)
    count = sum(_say_the_same(line, twin, distance if may_count else 0) for distance, twin in twins)
    if _is_outer(line, edge) and not line.is_title and not edge.side[1]:
        count = max(count, sum(not line.parts.isdisjoint(twin.parts) for _, twin in twins))
    bodies = sum(_has_body_at(line, other) for _, other in _comparable(line, edge, nearby))
    return count >= max(_copies_needed(line, edge, nearby), bodies)


def _comparable(line: EdgeLine, edge: Edge, nearby: Nearby) -> Nearby:
    """The same edge of nearby pages. For a line far from the edge, duplicates of this page are left out."""
    same_side = [(distance, other) for distance, other in nearby if other.side == edge.side]
    if _is_outer(line, edge):
        return same_side
    return [(distance, other) for distance, other in same_side if other.middle_text != edge.middle_text]


def _twins(line: EdgeLine, edge: Edge, nearby: Nearby) -> list[tuple[int, EdgeLine]]:
    """The lines that nearby pages have in the line's place, each with the distance to its page.

    A footer with several parts and a page number may be at any height, if its words are the same. So may
    a page's last lines, and its first lines if the page has another size or orientation.
    """
    return [
        (distance, twin)
        for distance, other in _comparable(line, edge, nearby)
        for twin in other.lines
        if _at_one_place(line, twin)
        or (edge.side[1] and line.folios and line.parts and line.words == twin.words)
        or (line.words == twin.words and _may_have_moved(line, edge, twin, other))
    ]


def _may_have_moved(line: EdgeLine, edge: Edge, twin: EdgeLine, other: Edge) -> bool:
    """Whether each line is in its page's outermost group, in ordinary type, and one is at the very edge.

    At the top the pages must differ in length, since a chapter's heading may be the next page's head.
    """
    is_same_top = not edge.side[1] and abs(edge.length - other.length) <= line.size
    if is_same_top or line.is_title or twin.is_title:
        return False
    is_near = _is_outer(line, edge) or _is_outer(twin, other)
    return is_near and line in chain(*edge.groups[:1]) and twin in chain(*other.groups[:1])


def _has_body_at(line: EdgeLine, edge: Edge) -> bool:
    """Whether another page has body text, or a paragraph of three lines or more, at the line's place."""
    if line.words in (edge.body_words, *(twin.words for twin in edge.candidates)):
        return False
    depths = [group[0].depth for group in edge.groups if len(group) > 2]
    return min([edge.body_depth, *depths]) < line.depth + SAME_PLACE * line.size


def _at_one_place(line: EdgeLine, twin: EdgeLine) -> bool:
    is_level = abs(line.depth - twin.depth) <= SAME_PLACE * line.size
    return is_level and max(line.size, twin.size) <= TITLE_SIZE * min(line.size, twin.size)


def _say_the_same(line: EdgeLine, twin: EdgeLine, step: int) -> bool:
    """Whether the words are equal, and most numbers equal or `step` apart.

    A few small numbers may change freely, such as that of a section, or a page's where pages are missing.
    """
    if line.words != twin.words or len(line.numbers) != len(twin.numbers):
        return False
    if not line.words:  # Large equal digits match, since a logo may be the digits of a font of its own.
        return line.is_title and line.numbers == twin.numbers != ()
    if line.page_named and line.page_named == twin.page_named:  # invoices 51 and 52 may both say "Page 1"
        return line.numbers == twin.numbers
    # The order of the numbers is ignored, since facing pages have theirs at opposite ends of the line.
    changed = Counter(line.numbers) - Counter(twin.numbers)
    others = [ours for ours in changed.elements() if ours + step not in twin.numbers]
    return len(others) <= MANY * len(line.numbers) and max(others, default=0) <= MAX_FOLIO


def _is_page_number(line: EdgeLine, edge: Edge, number: int, nearby: Nearby) -> bool:
    """Whether the line has this page's number, wherever it stands: a chapter's first page may move it.

    Words may stand with the number only if it is at the far end of the line, unlike a section's number.
    """
    if line.is_title or len(line.folios) != 1:
        return False
    if line.words:
        return line.has_far_folio and edge.groups[0] == [line] and line.folios[0] in _expected_folios(nearby)
    return line.folios[0] in (_expected_folios(nearby) or [number])
