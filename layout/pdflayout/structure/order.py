"""Put a sheet's paragraphs and tables in reading order, with each paragraph whole.

A  A  A       Table         Columns are read one after the other: A, B1, note, Table, B2, C.
B1 B1 B1      B2 B2 B2      B1 breaks off and B2 takes it up, so they are one paragraph,
note          C  C  C       and what stood between them follows it: A, B1 B2, note, Table, C.
"""

from collections.abc import Iterable, Iterator, Sequence

from pdflayout.geometry.lines.rows import as_one_line
from pdflayout.geometry.model import Columns, Lines, Region, TableRegion, enclose, leaves
from pdflayout.structure.continuations import Piece, find_continuations
from pdflayout.structure.line_numbers import apart_from_numbers
from pdflayout.structure.paragraphs import Paragraph, paragraphs
from pdflayout.structure.ruby import apart_from_ruby
from pdflayout.structure.text_lines import reads_leftwards
from pdflayout.text.sentences import ends_sentence

# Asides go before a paragraph that has at most this many lines ahead of them, and more to come.
BARELY_BEGUN = 3


def pieces_of(regions: Sequence[Region]) -> tuple[list[Piece], list[Paragraph]]:
    """A sheet's paragraphs and tables, column after column, and its line numbers. Each word is in one."""
    line_numbers: list[Paragraph] = []
    return list(_pieces(regions, (), line_numbers)), line_numbers


def reading_order(pieces: Sequence[Piece]) -> list[list[int]]:
    """The positions of the pieces, with those that are one paragraph together."""
    continuations = find_continuations(pieces)
    placed: list[tuple[int, list[int]]] = []
    for index in set(range(len(pieces))) - set(continuations.values()):
        chain = [index]
        while chain[-1] in continuations:
            chain.append(continuations[chain[-1]])
        parts = [text for part in chain if isinstance(text := pieces[part].body, Paragraph)]
        waits = len(parts) > 1 and _has_barely_begun(parts, pieces[index - 1] if index else None)
        placed.append((chain[1] if waits else index, chain))
    return [chain for _, chain in sorted(placed)]


def _has_barely_begun(parts: list[Paragraph], above: Piece | None) -> bool:
    """Whether the asides had better precede the paragraph. They never part it from its heading or list."""
    text = above.running_text if above else None
    follows_prose = text is not None and len(text.lines) > 1 and parts[0].kind == "prose"
    return follows_prose and len(parts[0].lines) <= min(BARELY_BEGUN, len(parts[1].lines) - 1)


def _pieces(regions: Iterable[Region], stack: tuple[int, ...], asides: list[Paragraph]) -> Iterator[Piece]:
    """The regions' pieces in order. Line numbers and ruby go to `asides` instead."""
    for place, region in enumerate(_with_bends_joined(regions)):
        if isinstance(region, Lines):
            yield from (Piece.of(paragraph, stack) for paragraph in _paragraphs(region, asides))
        elif isinstance(region, TableRegion):
            yield Piece.of(region, stack)
        else:
            for column, inner in enumerate(_stacks_in_order(region)):
                yield from _pieces(inner, (*stack, place, column), asides)


def _paragraphs(region: Lines, asides: list[Paragraph]) -> Iterator[Paragraph]:
    """A paragraph's number goes before it."""
    text, ruby = apart_from_ruby(region)
    text, line_numbers, numbers = apart_from_numbers(text)
    asides += [own for words in (line_numbers, ruby) if words for own in paragraphs(as_one_line(words))]
    for paragraph in paragraphs(text):
        while numbers and numbers[0].baseline < paragraph.box[3] + numbers[0].size / 2:
            yield from paragraphs(as_one_line([numbers.pop(0)]))
        yield paragraph
    if numbers:
        yield from paragraphs(as_one_line(numbers))


def _with_bends_joined(regions: Iterable[Region]) -> list[Region]:
    """The regions, with two sets of columns as one where the gutter only bends around a figure."""
    joined: list[Region] = []
    for lower in regions:
        upper = joined[-1] if joined else None
        if isinstance(upper, Columns) and isinstance(lower, Columns) and _bends(upper, lower):
            stacks = tuple(above + below for above, below in zip(upper.stacks, lower.stacks, strict=True))
            joined[-1] = Columns(stacks, enclose([upper.box, lower.box]))
        else:
            joined.append(lower)
    return joined


def _bends(upper: Columns, lower: Columns) -> bool:
    """Whether the sentence that opens the upper second column began at the foot of the lower first one."""
    if len(upper.stacks) != len(lower.stacks):
        return False
    upper_end, lower_end = (
        [*leaves(part.stacks[0])][-1].rows[-1].phrases[-1].text for part in (upper, lower)
    )
    opening = next(leaves(upper.stacks[1])).rows[0].phrases[0].text
    return opening[0].islower() and ends_sentence(upper_end) and not ends_sentence(lower_end)


def _stacks_in_order(columns: Columns) -> Sequence[Sequence[Region]]:
    leftwards = reads_leftwards(row for leaf in leaves([columns]) for row in leaf.rows)
    return columns.stacks[::-1] if leftwards else columns.stacks
