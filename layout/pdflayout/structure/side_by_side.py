"""Separate texts that stand side by side but are too short to count as columns of the page.

    Seller               Buyer           The layout keeps these as rows. They are read as two columns if a
    Lock Office          Ada Marsh       white strip runs between them, and the file draws all of one side
    • Oats               • Nets          before the other, or each side is a list or an address.

Headings side by side join the columns or tables under them. A tier is a row, a table or a set of columns,
and a band is a run of tiers that one white strip cuts in two. Each `_count_` function tests one kind of
evidence, and returns how many of the band's first tiers are two texts by that evidence, or 0.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise, takewhile
from math import inf
from operator import sub
from typing import NamedTuple

from pdflayout.base.measures import HEADING_LINES, MIN_GUTTER, TITLE_SIZE
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.lines.rows import find_rows, lines_of, row_of
from pdflayout.geometry.model import (
    Columns,
    Lines,
    Phrase,
    Region,
    Row,
    TableRegion,
    display_of,
    enclose,
    leaves,
)
from pdflayout.structure.spacing import is_larger, same_size
from pdflayout.text.captions import caption_kind
from pdflayout.text.leaders import has_leader
from pdflayout.text.markers import are_fellows, item_marker, may_be_marker
from pdflayout.text.numbering import is_label
from pdflayout.text.patterns import pattern
from pdflayout.text.sentences import runs_into

BAND_END = 3.0  # a taller gap across both sides, in ems, ends a band
MOST_TIERS = 60  # the most in a band; taller columns are found by the geometry
MOST_PHRASES = 8  # of a row, between which a strip is sought; it bounds the work on a crowded page
MOST_HEADINGS = 3  # side by side; more are the header of a table
ADDRESS_LINES = 7  # at most, with the heading
LABEL_WORDS = 3  # at most, as in "Date of birth" or "2019 – 2021"
LARGEST_VALUE = 1.5  # a value is at most this many times the size of its label; larger text is a title

_WORD = pattern(r"[^\W\d_]{3}|[\u3040-\ud7af]{2}")

Tier = Row | TableRegion | Columns  # the things that follow one another down a column


class _Piece(NamedTuple):
    """A part of a tier that no cut may go through: a phrase, a table or a stack of regions."""

    x0: float
    x1: float
    phrases: Sequence[Phrase]
    regions: tuple[Region, ...] = ()


class _Band(NamedTuple):
    """Some consecutive tiers, each cut in two."""

    left: list[list[_Piece]]
    right: list[list[_Piece]]

    def first(self, count: int) -> "_Band":
        return _Band(self.left[:count], self.right[:count])


def with_sides_parted(regions: Sequence[Region]) -> Sequence[Region]:
    """A column's regions, with each band of texts side by side as columns. No phrase is lost or repeated."""
    if not any(row.phrases[1:] for region in regions if isinstance(region, Lines) for row in region.rows):
        return regions
    tiers = [tier for region in regions for tier in _tiers(region)]
    parted: list[Tier | Region] = []
    at = 0
    while at < len(tiers):
        first = tiers[at]
        band = _first_band(first, tiers, at) if isinstance(first, Row) and first.phrases[1:] else None
        parted.append(_as_columns(_as_regions(_side_tiers(side)) for side in band) if band else first)
        at += len(band.left) if band else 1
    return _as_regions(parted) if any(a is not b for a, b in zip(parted, tiers, strict=False)) else regions


def _tiers(region: Region) -> Sequence[Tier | Lines]:
    """The rows of a text region, or else the region whole. A displayed formula has to keep its own region."""
    return region.rows if isinstance(region, Lines) and not display_of(region.rows[0]) else [region]


def _pieces(tier: Tier | Lines) -> list[_Piece]:
    if isinstance(tier, Row):
        return [_Piece(phrase.x0, phrase.x1, [phrase]) for phrase in tier.phrases]
    return list(map(_stack_piece, tier.stacks if isinstance(tier, Columns) else [(tier,)]))


def _stack_piece(stack: tuple[Region, ...]) -> _Piece:
    x0, _, x1, _ = enclose(region.box for region in stack)
    return _Piece(x0, x1, phrases_in(stack), stack)


def phrases_in(regions: Iterable[Region]) -> list[Phrase]:
    return [phrase for leaf in leaves(regions) for row in leaf.rows for phrase in row.phrases]


def _first_band(row: Row, tiers: Sequence[Tier | Lines], at: int) -> _Band | None:
    """The band under the leftmost gap of `row` that starts one, or None. The row is the tier at `at`."""
    below, around = tiers[at + 1 : at + MOST_TIERS], tiers[max(at - 1, 0) : at + 2]
    # Labels and their values may differ in size too, but they do so in row after row.
    may_be_title = sum(isinstance(tier, Row) and _sizes(tier) == _sizes(row) for tier in around) == 1
    for left, right in pairwise(row.phrases[:MOST_PHRASES]):
        if right.x0 - left.x1 > MIN_GUTTER * row.size and _WORD.search(left.text) and not is_label(left.text):
            band = _band(row, below, left.x1, right.x0)
            if count := _count_tiers(band, may_be_title):
                return band.first(count)
    return None


def _sizes(row: Row) -> list[int]:
    return [round(phrase.size) for phrase in row.phrases]


def _band(row: Row, below: Sequence[Tier | Lines], start: float, end: float) -> _Band:
    """The band around the white strip from x = `start` to `end`, as far down as the strip runs."""
    band, bottom, least = _Band([], []), row.box[3], MIN_GUTTER * row.size
    for tier in (row, *below):
        pieces = _pieces(tier)
        starts = [*accumulate([piece.x1 for piece in pieces], max, initial=start)]
        ends = [*[min(piece.x0, end) for piece in pieces], end]
        widths = list(map(sub, ends, starts))
        cut = widths.index(max(widths))
        start, end = starts[cut], ends[cut]
        if end - start < least or tier.box[1] - bottom > BAND_END * row.size:
            break
        band.left.append(pieces[:cut])
        band.right.append(pieces[cut:])
        bottom = max(bottom, tier.box[3])
    return band


def _count_tiers(band: _Band, may_be_title: bool) -> int:
    """How many of a band's first tiers are two texts by any evidence, or 0."""
    if not (band.left and band.left[0] and band.right[0]):  # Phrases may overlap.
        return 0
    count = max(_count_drawn_apart(band), _count_over_columns(band), _count_in_lists(band))
    count = max(count, _count_beside_fields(band), _count_in_addresses(band))
    if count and _are_two_texts(band.first(count)):
        return count
    return _count_beside_label(band) or (_count_beside_title(band) if may_be_title else 0)


def _phrases(side: Iterable[Sequence[_Piece]]) -> list[Phrase]:
    return [phrase for pieces in side for piece in pieces for phrase in piece.phrases]


def _count_drawn_apart(band: _Band) -> int:
    """How many of the first tiers the file draws one side after the other. Headings may be drawn ahead."""
    firsts, lasts, skipped = [inf, inf], [-inf, -inf], _is_headed(band)
    for count, sides in list(enumerate(zip(*band, strict=True)))[skipped:]:
        for side, pieces in enumerate(sides):
            orders = [phrase.order for phrase in _without_markers(_phrases([pieces]))]
            firsts[side], lasts[side] = min([firsts[side], *orders]), max([lasts[side], *orders])
        if lasts[0] > firsts[1] and lasts[1] > firsts[0]:
            return count
    return len(band.left)


def _without_markers(line: Sequence[Phrase]) -> list[Phrase]:
    """Drop bullets and numbers, which may be drawn at any time. Keep a last word such as "[Function]"."""
    return [
        phrase
        for phrase in line
        if not may_be_marker(phrase.text) or (phrase is line[-1] and _WORD.search(phrase.text))
    ]


def _count_over_columns(band: _Band) -> int:
    """2 if the first tier is a heading on each side, and the second is already in columns."""
    are_columns = all(side[1:] and side[1] and side[1][0].regions for side in band)
    is_header = len(band.left[0]) + len(band.right[0]) > MOST_HEADINGS
    return 2 if are_columns and not is_header and _is_headed(band) else 0


def _count_in_lists(band: _Band) -> int:
    """The number of tiers down to the last item, if each side starts a list within two tiers."""
    if not all(any(map(_is_item, side[:2])) for side in band):
        return 0
    items = [[at for at, pieces in enumerate(side) if _is_item(pieces)] for side in band]
    return 0 if _is_numbered_across(band, items[1][0]) else max(map(max, items)) + 1


def _is_numbered_across(band: _Band, at: int) -> bool:
    """Whether the right side's item in a tier is the next after the left's, as in "A. Oats   B. Barley"."""
    left, right = ([item_marker(p.text + " ") for p in _phrases([side[at]])] for side in band)
    before = next(filter(None, reversed(left)), "")
    return before != right[0] and bool(before and right[0]) and are_fellows(before, right[0])


def _count_beside_fields(band: _Band) -> int:
    """The number of tiers whose right side is a label and its value, as beside an invoice's address."""
    count = 1 + len(list(takewhile(_is_label_and_value, band.right[1:])))
    is_enough = count > 2 or (count == 2 and _is_label_and_value(band.right[0]))  # The first may be a title.
    return count if is_enough and not any(pieces[1:] for pieces in band.left[:count]) else 0


def _is_label_and_value(pieces: Sequence[_Piece]) -> bool:
    pair = _phrases([pieces])
    return len(pair) == 2 and bool(_WORD.match(pair[0].text)) and _is_field(*pair)


def _count_in_addresses(band: _Band) -> int:
    """All the tiers, if they are a few plain lines under a heading on each side, as two addresses are."""
    is_plain = all(len(_phrases([pieces])) <= 1 for side in band for pieces in side)
    return len(band.left) if is_plain and len(band.left) <= ADDRESS_LINES and _is_headed(band) else 0


def _count_beside_title(band: _Band) -> int:
    """The number of tiers that a title takes, if the other side starts with far smaller words."""
    left, right = (_phrases(side[:1]) for side in band)
    at_right = right[0].size > left[0].size
    (title, *others), small = (right, left) if at_right else (left, right)
    if others or not _WORD.search(title.text) or _is_item(band[at_right][0]) or not _are_words(small):
        return 0
    ratio = LARGEST_VALUE if at_right else TITLE_SIZE
    if any(ratio * phrase.size > title.size for phrase in small):
        return 0
    if left[-1].text[-1] in ":：" or has_leader(left[-1].text):
        return 0
    tiers = (_phrases([pieces]) for pieces in band[at_right])
    lines = takewhile(lambda line: all(same_size(phrase.size, title.size) for phrase in line), tiers)
    return max(at for at, line in enumerate(lines) if line) + 1


def _count_beside_label(band: _Band) -> int:
    """The number of tiers down to the next label, if a narrow label wraps beside its text.

    Read by rows, the label's second line would stand inside the text's sentence, or after its own value.
    """
    lines, value = (_phrases([pieces]) for pieces in band.left), _phrases(band.right[:1])[0]
    end = len(list(takewhile(lambda line: len(line) == 1 and line[0].order < value.order, lines)))
    if not 1 < end <= HEADING_LINES:
        return 0
    labels, texts = (_phrases(side[:end]) for side in band)
    label_width, text_width = (max(phrase.x1 - phrase.x0 for phrase in side) for side in (labels, texts))
    label_wraps = labels[0].text[0].isupper() and runs_into(labels[0].text, labels[1].text)
    text_wraps = len(texts) > 1 and is_prose(texts[-2]) and runs_into(texts[-2].text, texts[-1].text)
    is_label_of_text = label_width < text_width and _are_words(labels[1:]) and _are_words(texts)
    goes_on = text_wraps or (label_wraps and len(texts) < end)
    return [*map(bool, band.left), True].index(True, end) if is_label_of_text and goes_on else 0


def _is_item(pieces: Sequence[_Piece]) -> bool:
    return bool(item_marker(" ".join(phrase.text for phrase in _phrases([pieces])[:2])))


def _is_headed(band: _Band) -> bool:
    """Whether the first row is in one type, which is larger or bolder than what follows on each side."""
    titles, texts = _phrases(side[0] for side in band), [_phrases(side[1:3]) for side in band]
    size, is_bold = titles[0].size, titles[0].words[0].font.bold
    are_alike = (same_size(title.size, size) and title.words[0].font.bold == is_bold for title in titles)
    are_plainer = (is_larger(size, text[-1].size) or is_bold > text[-1].words[-1].font.bold for text in texts)
    return all(texts) and all(are_alike) and all(are_plainer)


def _are_two_texts(band: _Band) -> bool:
    """Whether the sides are separate texts, and not numbers, a table of contents, or labels and values."""
    if all(caption_kind(side[0][0].phrases[0].text) for side in band):
        return True
    left, right = (_phrases(pieces for pieces in side if not (pieces and pieces[0].regions)) for side in band)
    if _count_beside_fields(band):
        return _are_words(left)
    is_list = sum(map(_is_item, band.right)) > 1  # It may stand beside a chart.
    if not ((is_list or _are_words(left)) and _are_words(right)) or any(has_leader(p.text) for p in left):
        return False
    fewest, most = sorted(sum(map(bool, side)) for side in band)
    if _is_item(band.right[0]):
        return most > 1
    has_parts = any(pieces and (pieces[0].regions or _is_item(pieces)) for pieces in band.right)
    return fewest > 1 and (has_parts or _is_headed(band) or not _are_fields(band))


def _are_words(phrases: Sequence[Phrase]) -> bool:
    """Whether at least half of the phrases, not counting list markers, have a word in them."""
    words = sum(_WORD.search(phrase.text) is not None for phrase in phrases)
    return words > 0 and 2 * words >= sum(not may_be_marker(phrase.text) for phrase in phrases)


def _are_fields(band: _Band) -> bool:
    """Whether most of the rows that have both sides could be a label and its value."""
    rows = [(left, right) for left, right in zip(*band, strict=True) if left and right]
    return 2 * sum(_is_field(left[-1].phrases[0], right[0].phrases[0]) for left, right in rows) >= len(rows)


def _is_field(label: Phrase, value: Phrase) -> bool:
    """Whether `label` ends in a colon, or is the bolder, or is short and just one of the two has digits."""
    if label.text[-1] in ":：" or label.words[-1].font.bold > value.words[0].font.bold:
        return value.text[-1] not in ":："
    has_digits = [any(map(str.isdigit, phrase.text)) for phrase in (label, value)]
    return has_digits[0] != has_digits[1] and len(label.words) <= LABEL_WORDS


def _as_columns(stacks: Iterable[Sequence[Region]]) -> Columns:
    side_by_side = tuple(map(tuple, stacks))
    return Columns(side_by_side, enclose(region.box for stack in side_by_side for region in stack))


def _side_tiers(side: Iterable[list[_Piece]]) -> Iterator[Row | Region]:
    for pieces in filter(None, side):
        if not pieces[0].regions:
            yield row_of([piece.phrases[0] for piece in pieces])
        elif len(pieces) == 1:
            yield from (tier for region in pieces[0].regions for tier in _tiers(region))
        else:
            yield _as_columns(piece.regions for piece in pieces)


def _as_regions(tiers: Iterable[Row | Region]) -> list[Region]:
    """The tiers as regions. Rows are formed anew: the other side may have split a bullet from its text."""
    regions: list[Region] = []
    for _, group in groupby(tiers, lambda tier: isinstance(tier, Row)):
        run = list(group)
        rows = find_rows(phrase for tier in run if isinstance(tier, Row) for phrase in tier.phrases)
        regions += [lines_of(rows)] if rows else [tier for tier in run if not isinstance(tier, Row)]
    return regions
