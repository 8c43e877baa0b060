"""Walk a sheet's regions in the order in which they are read: column after column."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from pdflayout.base.measures import BLANK_LINE
from pdflayout.geometry.lines.rows import as_one_line, lines_of
from pdflayout.geometry.model import Columns, Lines, Region, Row, TableRegion, enclose, leaves
from pdflayout.structure.line_numbers import apart_from_numbers
from pdflayout.structure.paragraphs import Paragraph, wrapped_paragraphs
from pdflayout.structure.ruby import apart_from_ruby
from pdflayout.structure.side_by_side import phrases_in, with_sides_parted
from pdflayout.structure.text_boxes import MOST_LINES, are_drawn_down, with_boxes_whole
from pdflayout.text.bidi import is_right_to_left
from pdflayout.text.sentences import ends_sentence

# A heading or a label in the margin has at most this many lines,
MARGIN_LINES = 4
# and starts within this distance of the top of its text, in ems.
MARGIN_LEVEL = 0.8

# A paragraph or a table, and its column: a region's index and a stack's for each `Columns` around it.
InColumn = tuple[Paragraph | TableRegion, tuple[int, ...]]


def in_column_order(regions: Sequence[Region]) -> tuple[list[InColumn], list[Paragraph]]:
    """A sheet's paragraphs and tables, and separately its line numbers and ruby. Each word occurs once."""
    asides: list[Paragraph] = []
    return _walk(regions, (), asides), asides


def _walk(regions: Iterable[Region], column: tuple[int, ...], asides: list[Paragraph]) -> list[InColumn]:
    placed: list[InColumn] = []
    for place, region in enumerate(_as_read(regions)):
        if isinstance(region, Lines):
            placed += [(paragraph, column) for paragraph in _paragraphs(region, asides)]
        elif isinstance(region, TableRegion):
            placed.append((region, column))
        else:
            stacks = enumerate(_stacks_in_order(region))
            first, second, *others = (_walk(stack, (*column, place, at), asides) for at, stack in stacks)
            placed += chain(_with_margin_headings(first, second), *others)
    return placed


def _as_read(regions: Iterable[Region]) -> Sequence[Region]:
    return with_sides_parted([*with_boxes_whole(_with_bends_joined(regions))])


def text_regions(regions: Iterable[Region]) -> Iterator[Lines]:
    """The regions whose lines are grouped into paragraphs."""
    for region in _as_read(regions):
        if isinstance(region, Columns):
            yield from (inner for stack in region.stacks for inner in text_regions(stack))
        elif isinstance(region, Lines):
            yield region


def _paragraphs(region: Lines, asides: list[Paragraph]) -> Iterator[Paragraph]:
    """The region's paragraphs, each after its number in the margin. Line numbers and ruby go to `asides`."""
    text, ruby = apart_from_ruby(region)
    text, line_numbers, numbers = apart_from_numbers(text)
    for words in filter(None, (line_numbers, ruby)):
        asides += wrapped_paragraphs(as_one_line(words))
    for paragraph in wrapped_paragraphs(text):
        while numbers and numbers[0].baseline < paragraph.box[3] + numbers[0].size / 2:
            yield from wrapped_paragraphs(as_one_line([numbers.pop(0)]))
        yield paragraph
    if numbers:
        yield from wrapped_paragraphs(as_one_line(numbers))


def _with_margin_headings(margin: list[InColumn], text: list[InColumn]) -> list[InColumn]:
    """Two columns in reading order. If the first has only narrow labels, each precedes the text beside it."""
    if any(len(body.rows) > MARGIN_LINES for body, _ in margin):
        return margin + text
    widths = [max([body.box[2] - body.box[0] for body, _ in column], default=0) for column in (margin, text)]
    if 2 * widths[0] > widths[1]:
        return margin + text
    tops = [body.box[1] for body, _ in text]
    levels = [(_top_of_text(body, text), MARGIN_LEVEL * body.rows[0].size) for body, _ in margin]
    if not all(any(abs(top - level) < slack for top in tops) for level, slack in levels):
        return margin + text
    places = [next(at for at, top in enumerate(tops) if top > level - slack) - 0.5 for level, slack in levels]
    ordered = sorted(zip([*places, *range(len(text))], margin + text, strict=True), key=lambda pair: pair[0])
    return [placed for _, placed in ordered]


def _top_of_text(label: Paragraph | TableRegion, text: list[InColumn]) -> float:
    """The top of the short paragraph that a label stands beside, or the label's own top if there is none."""
    middle = (label.box[1] + label.box[3]) / 2
    beside = (body.box for body, _ in text if len(body.rows) <= MOST_LINES)
    return next((top for _, top, _, bottom in beside if top < middle < bottom), label.box[1])


def _with_bends_joined(regions: Iterable[Region]) -> list[Region]:
    """The regions, with two sets of columns as one where the gutter only bends around a figure."""
    joined: list[Region] = []
    for lower in regions:
        upper = joined[-1] if joined else None
        if isinstance(upper, Columns) and isinstance(lower, Columns) and _is_one_set_of_columns(upper, lower):
            stacks = tuple(map(_as_one_stack, upper.stacks, lower.stacks))
            joined[-1] = Columns(stacks, enclose([upper.box, lower.box]))
        else:
            joined.append(lower)
    return joined


def _as_one_stack(above: tuple[Region, ...], below: tuple[Region, ...]) -> tuple[Region, ...]:
    last, first = above[-1], below[0]
    if isinstance(last, Lines) and isinstance(first, Lines) and _is_next_line(last.rows[-1], first.rows[0]):
        return (*above[:-1], lines_of([*last.rows, *first.rows]), *below[1:])
    return above + below


def _is_next_line(upper: Row, lower: Row) -> bool:
    return lower.baseline - upper.baseline < BLANK_LINE * upper.size


def _is_one_set_of_columns(upper: Columns, lower: Columns) -> bool:
    """Whether two sets of columns, one above the other, are the same columns with a bend in the gutter.

    They are if the file draws them so, or if a sentence runs from the lower first column to the upper second.
    """
    if len(upper.stacks) != len(lower.stacks):
        return False
    if are_drawn_down(upper, lower):
        return True
    upper_end, lower_end = ([*leaves(part.stacks[0])][-1].rows[-1] for part in (upper, lower))
    opening = next(leaves(upper.stacks[1])).rows[0].phrases[0].text
    # The first column may also go straight on, with its next line beside the figure's caption.
    goes_on = _is_next_line(upper_end, next(leaves(lower.stacks[0])).rows[0])
    is_free = goes_on or ends_sentence(upper_end.phrases[-1].text)
    return opening[0].islower() and is_free and not ends_sentence(lower_end.phrases[-1].text)


def _stacks_in_order(columns: Columns) -> Sequence[Sequence[Region]]:
    texts = [phrase.text for phrase in phrases_in([columns])]
    return columns.stacks[::-1] if is_right_to_left("".join(texts)) else columns.stacks
