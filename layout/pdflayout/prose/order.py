"""Put a sheet's paragraphs and tables in reading order, with each paragraph whole.

A  A  A       Table         Columns are read one after the other: A, B1, note, Table, B2, C.
B1 B1 B1      B2 B2 B2      B1 breaks off and B2 takes it up, so they are one paragraph,
note          C  C  C       and what stood between them follows it: A, B1 B2, note, Table, C.
"""

from collections.abc import Iterable, Iterator, Sequence

from pdflayout.geometry.model import Columns, Lines, Region, Table, leaves
from pdflayout.prose.lines import reads_leftwards
from pdflayout.prose.paragraphs import Paragraph, paragraphs
from pdflayout.prose.sequels import Piece, find_sequels

Passage = list[Paragraph] | Table  # a paragraph is the list of its parts


def reading_order(regions: Sequence[Region]) -> list[Passage]:
    """The paragraphs and tables of a sheet. Each row of the regions is in exactly one."""
    pieces = list(_pieces(regions, stack=()))
    sequels = find_sequels(pieces)
    taken_up = set(sequels.values())
    passages: list[Passage] = []
    for index, piece in enumerate(pieces):
        if isinstance(piece.body, Table):
            passages.append(piece.body)
        elif index not in taken_up:
            chain = [index]
            while chain[-1] in sequels:
                chain.append(sequels[chain[-1]])
            passages.append([body for part in chain if isinstance(body := pieces[part].body, Paragraph)])
    return passages


def _pieces(regions: Iterable[Region], stack: tuple[int, ...]) -> Iterator[Piece]:
    for place, region in enumerate(regions):
        if isinstance(region, Lines):
            yield from (Piece(paragraph, paragraph.box, stack) for paragraph in paragraphs(region))
        elif isinstance(region, Table):
            yield Piece(region, region.box, stack)
        else:
            for column, inner in enumerate(_stacks_in_order(region)):
                yield from _pieces(inner, (*stack, place, column))


def _stacks_in_order(columns: Columns) -> Sequence[Sequence[Region]]:
    leftwards = reads_leftwards(row for leaf in leaves([columns]) for row in leaf.rows)
    return columns.stacks[::-1] if leftwards else columns.stacks
