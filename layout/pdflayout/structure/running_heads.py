"""Find running heads, footers, page numbers and printer's marks by their repetition on nearby pages.

    page 4                     page 5                     page 6
    4      The Handbook        Working the Lock    5      6      The Handbook     <- removed
                                                                                     (a gap)
    Time   Boat    Toll        Time   Boat    Toll        After the last boat     <- the body
    10:20  Heron   5.20        13:40  Teal    8.16        Leave the chamber ...

A line at a page's edge is removed if a nearby page has the same words at the same distance from the edge, or
a page number there that counts along with its own. A head that changes wholly on every page and carries no
page number is not found.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from pdflayout.base.content import Box
from pdflayout.base.evidence import BEYOND_CHANCE, MANY
from pdflayout.base.measures import FLUSH, TITLE_SIZE
from pdflayout.structure.edges import MARGIN_SHARE, OUTER_SHARE, SIDE_MARGIN, Edge, EdgeLine

# Lines on two pages are at one place within this distance, in ems. Scanned pages shift by about that.
SAME_PLACE = 0.8

# Another page's edge, with the distance to that page.
Nearby = Sequence[tuple[int, Edge]]


def running_heads(number: int, pages: Mapping[int, Sequence[Edge]]) -> list[Box]:
    """The boxes of the lines to remove from one page, given the edges of it and of its neighbours."""
    nearby = [(other - number, edge) for other, edges in pages.items() if other != number for edge in edges]
    is_excerpt = _is_in_excerpt(number, pages[number], nearby)
    found = [(line, edge) for edge in pages[number] for line in _lines_to_remove(edge, nearby, is_excerpt)]
    if any(line.folios and edge.side != SIDE_MARGIN for line, edge in found):
        found = [(line, edge) for line, edge in found if edge.side != SIDE_MARGIN]  # the page has its number
    elif not any(line.folios for line, _ in found):
        # A section's number may stand in the side margin too, so it goes only if other pages confirm it.
        ends = (edge for edge in pages[number] if edge.side != SIDE_MARGIN)
        candidates = ((line, edge) for edge in ends for line in edge.candidates)
        found += [(line, edge) for line, edge in candidates if _is_page_number(line, number, nearby)][:1]
    has_body = any(
        edge.body_depth < (1 - MARGIN_SHARE) * edge.length for edges in pages.values() for edge in edges
    )
    lines = sum(len(edge.candidates) for edge in pages[number])
    if not has_body and len(found) == lines:
        # The pages have nothing else, so at least the innermost of these lines are their text.
        found = [(line, edge) for line, edge in found if not line.words or _is_outer(line, edge)]
        return [line.box for line, _ in found] if len(found) < lines else []
    return [line.box for line, _ in found]


def _is_in_excerpt(number: int, edges: Sequence[Edge], nearby: Nearby) -> bool:
    """Whether the page's printed number shows that the file starts after its document's first page."""
    folios = {folio for edge in edges for line in edge.candidates for folio in line.folios if folio > number}
    return not folios.isdisjoint(_counted_folios(nearby))


def _counted_folios(nearby: Nearby) -> list[int]:
    """The numbers that a page would have, going by those of the nearby pages."""
    return [
        folio - distance for distance, edge in nearby for twin in edge.candidates for folio in twin.folios
    ]


def _is_outer(line: EdgeLine, edge: Edge) -> bool:
    return line.depth <= OUTER_SHARE * edge.length


def _lines_to_remove(edge: Edge, nearby: Nearby, is_excerpt: bool) -> Iterator[EdgeLine]:
    """The lines before the page's own text starts, and its number wherever that is."""
    in_margin = True
    for group in edge.groups:
        for line in group:
            is_banner = is_excerpt and line.is_title and _is_part_of_head(line, edge, nearby)
            if (in_margin or not line.words) and _repeats_nearby(line, edge, nearby, is_banner):
                yield line
            # A single line at the very edge that no other page has is a stamp, and does not end the margin.
            elif len(group) > 1 or not _is_outer(line, edge):
                in_margin = False
    if in_margin:
        yield from takewhile(lambda line: _repeats_exactly(line, edge, nearby), edge.without_gap)


def _is_part_of_head(title: EdgeLine, edge: Edge, nearby: Nearby) -> bool:
    """Whether a large line has fields, or stands outside a line that repeats. A heading does neither."""
    inner = [line for line in edge.candidates if line.depth > title.depth and not line.is_title]
    return bool(title.parts or title.folios) or any(_repeats_nearby(line, edge, nearby) for line in inner[:1])


def _repeats_exactly(line: EdgeLine, edge: Edge, nearby: Nearby) -> bool:
    """Whether all nearby pages, or several, have the line at exactly its place, so that it needs no gap."""
    same_side = [(distance, other) for distance, other in nearby if other.side == edge.side]
    copies = sum(
        abs(line.depth - twin.depth) + abs(line.box[0] - twin.box[0]) < FLUSH * line.size
        and _say_the_same(line, twin, distance)
        for distance, other in same_side
        if other.middle_text != edge.middle_text
        for twin in (*other.candidates, *other.without_gap)
    )
    return copies >= max(1, min(len(same_side), BEYOND_CHANCE)) and not line.is_title


def _repeats_nearby(line: EdgeLine, edge: Edge, nearby: Nearby, is_banner: bool = False) -> bool:
    """Whether the line comes again on more of the nearby pages than have their body at its place.

    A large line needs more copies, unless it is a banner: part of the head of an excerpt.
    """
    same_side = [(distance, other) for distance, other in nearby if other.side == edge.side]
    if not _is_outer(line, edge):
        same_side = [
            (distance, other) for distance, other in same_side if other.middle_text != edge.middle_text
        ]
    twins = [
        (distance, twin)
        for distance, other in same_side
        for twin in (*other.candidates, *other.without_gap)
        if _at_one_place(line, twin)
        or (edge.side[1] and line.folios and line.parts and line.words == twin.words)
    ]
    # Where bodies reach, one of many pages may agree by chance, as "3 Method" on page 6 and "6 Use" on 9 do.
    needed = 2 if line.words and not _is_outer(line, edge) and len(same_side) > BEYOND_CHANCE else 1
    if sum(folio + distance in twin.folios for distance, twin in twins for folio in line.folios) >= needed:
        return True
    # Further in, "Question 1" and "Question 2" count along with the pages too.
    may_count = not line.is_title and (_is_outer(line, edge) or (edge.side[1] and line in edge.groups[0]))
    count = sum(_say_the_same(line, twin, distance if may_count else 0) for distance, twin in twins)
    if _is_outer(line, edge) and not line.is_title and not edge.side[1]:
        count = max(count, sum(not line.parts.isdisjoint(twin.parts) for _, twin in twins))
    if line.is_title and not is_banner:
        if line.words and not any(distance < 0 for distance, _ in twins):
            return False  # Where it first stands, it is the title.
        return count > 1 and count >= len({distance for distance, _ in same_side}) - 1
    return count >= max(needed, sum(_has_body_at(line, other) for _, other in same_side))


def _has_body_at(line: EdgeLine, edge: Edge) -> bool:
    """Whether another page's own text, or a paragraph that it may start with, reaches the line's place."""
    if line.words in (edge.body_words, *(twin.words for twin in edge.candidates)):
        return False
    depths = [group[0].depth for group in edge.groups if len(group) > 2]
    return min([edge.body_depth, *depths]) < line.depth + SAME_PLACE * line.size


def _at_one_place(line: EdgeLine, twin: EdgeLine) -> bool:
    smaller, larger = sorted((line.size, twin.size))
    return abs(line.depth - twin.depth) <= SAME_PLACE * line.size and larger <= TITLE_SIZE * smaller


def _say_the_same(line: EdgeLine, twin: EdgeLine, step: int) -> bool:
    """Whether the words are equal, and most numbers equal or `step` apart."""
    if line.words != twin.words or len(line.numbers) != len(twin.numbers):
        return False
    if not line.words:  # a publisher's logo may be the digits of a font of its own
        return line.is_title and line.numbers == twin.numbers != ()
    # Facing pages have their numbers at opposite ends of the line.
    changed = Counter(line.numbers) - Counter(twin.numbers)
    unexplained = sum(ours + step not in twin.numbers for ours in changed.elements())
    return unexplained <= MANY * len(line.numbers)  # as in a time stamp; in a row of figures all change


def _is_page_number(line: EdgeLine, number: int, nearby: Nearby) -> bool:
    """Whether the line is just this page's number, which on a chapter's first page has a place of its own."""
    if line.words or line.is_title or len(line.folios) != 1:
        return False
    return line.folios[0] in (_counted_folios(nearby) or [number])
