"""Keep whole the boxes of text that a file draws one after another, where rows would mix their lines.

 $86M          42%                         Part of the answer lies in
Revenue       Growth        Lower cost     how decisions are made, and
                                           in who is asked.
Key figures over captions   A label that is centred beside its text
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from operator import attrgetter
from typing import NamedTuple

from pdflayout.base.arrays import records, runs_of
from pdflayout.base.measures import BLANK_LINE, FLUSH, STAGGERED
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.lines.rows import find_rows, lines_of
from pdflayout.geometry.model import Columns, Lines, Phrase, Region, Row, enclose
from pdflayout.geometry.tables.fitting import lines_up
from pdflayout.structure.side_by_side import LARGEST_VALUE, phrases_in

HANGING = 1.0  # ems by which a bullet stands out from the lines of its item
MOST_LINES = 6  # the most in a labelled text; a note beside a longer text is about only a part of it


class _Line(NamedTuple):
    row: int
    phrase: Phrase


_TextBox = list[_Line]  # in draw order


def with_boxes_whole(regions: Iterable[Region]) -> Iterator[Region]:
    """A column's regions, with a region for each key figure, label or labelled text. Every phrase is kept."""
    for region in regions:
        if isinstance(region, Lines) and _may_mix_boxes(region.rows):
            yield from _parted(region.rows)
        else:
            yield region


def _may_mix_boxes(rows: Sequence[Row]) -> bool:
    return any(
        upper.phrases[1:] or lower.phrases[1:] or lower.baseline - upper.baseline < STAGGERED * upper.size
        for upper, lower in pairwise(rows)
    )


def _parted(rows: Sequence[Row]) -> Iterator[Region]:
    done = 0
    for band in _bands(_boxes(rows)):
        if len(band) > 1 and _stand_side_by_side(band) and (_are_cards(band) or _is_labelled(band)):
            start = min(box[0].row for box in band)
            yield from [lines_of(rows[done:start])] if start > done else ()
            yield from (lines_of(find_rows(line.phrase for line in box)) for box in band)
            done = max(box[-1].row for box in band) + 1
    yield from [lines_of(rows[done:])] if done < len(rows) else ()


def _boxes(rows: Sequence[Row]) -> list[_TextBox]:
    lines = records(_Line, [(at, phrase) for at, row in enumerate(rows) for phrase in row.phrases])
    lines.sort(key=attrgetter("phrase.order"))
    return runs_of(lines, lambda box, line: _is_in_same_box(box[-1], line))


def _is_in_same_box(before: _Line, line: _Line) -> bool:
    """Whether a phrase is beside the one that was drawn before it, or right under it."""
    upper, lower = before.phrase, line.phrase
    if abs(lower.baseline - upper.baseline) < FLUSH * upper.size:
        return line.row == before.row
    is_near = lower.baseline - upper.baseline < BLANK_LINE * max(upper.size, lower.size)
    smaller, larger = (upper, lower) if upper.size < lower.size else (lower, upper)
    return line.row > before.row and is_near and lines_up(smaller, larger, HANGING)


def _bands(boxes: list[_TextBox]) -> list[list[_TextBox]]:
    """Group the boxes whose rows overlap. The groups run from the top down, and each from left to right."""
    bands: list[list[_TextBox]] = []
    reached = -1
    for box in sorted(boxes, key=lambda box: box[0].row):
        if box[0].row > reached:
            bands.append([])
        bands[-1].append(box)
        reached = max(reached, box[-1].row)
    return [sorted(band, key=lambda box: box[0].phrase.x0) for band in bands]


def _stand_side_by_side(band: list[_TextBox]) -> bool:
    """Whether the boxes have one phrase to a line, and do not overlap."""
    if any(upper.row == lower.row for box in band for upper, lower in pairwise(box)):
        return False
    extents = [enclose(line.phrase.box for line in box) for box in band]
    return all(left[2] < right[0] for left, right in pairwise(extents))


def _are_cards(band: list[_TextBox]) -> bool:
    """Whether each box has a key figure: a line with a digit, in far larger type than its caption."""
    by_size = (sorted((line.phrase for line in box), key=lambda phrase: phrase.size) for box in band)
    return all(is_key_figure(phrases[-1], phrases[0]) for phrases in by_size)


def is_key_figure(figure: Phrase, caption: Phrase) -> bool:
    return figure.size > LARGEST_VALUE * caption.size and any(map(str.isdigit, figure.text))


def _is_labelled(band: list[_TextBox]) -> bool:
    """Whether the band is a short text and, at its left, a lower label that is not a line number."""
    label, text, *others = ([line.phrase for line in box] for box in band)
    is_within = band[1][0].row < band[0][0].row and band[0][-1].row <= band[1][-1].row
    if others or not is_within or not len(label) < len(text) <= MOST_LINES:
        return False
    first = label[0]
    is_level = any(abs(line.baseline - first.baseline) < FLUSH * first.size for line in text)
    is_name = first.text[0].isalpha() or (first.text[0].isdigit() and not is_level)
    return is_name and any(map(is_prose, text))


def are_drawn_down(upper: Columns, lower: Columns) -> bool:
    """Whether the file draws each of the upper columns on into the lower one before it starts the next."""
    stacks = chain(*zip(upper.stacks, lower.stacks, strict=True))
    orders = [[phrase.order for phrase in phrases_in(stack)] for stack in stacks]
    return all(max(before) < min(after) for before, after in pairwise(orders))
