"""Part the cells that passed for one phrase, before the columns are known."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

from pdflayout.base.content import Floats
from pdflayout.base.measures import LOOSE_SPACE, NARROWEST_SPACE, WIDEST_SPACE, WORD_SPACE, WRAP_STEP
from pdflayout.geometry.lines.phrases import FIXED_SPACE, phrase_of, spaces_between
from pdflayout.geometry.lines.rows import row_of
from pdflayout.geometry.model import Phrase, Row, WordBox
from pdflayout.geometry.tables.spread_names import with_spread_names_whole
from pdflayout.text.amounts import may_precede_figure
from pdflayout.text.leaders import DOTS, without_leaders
from pdflayout.text.markers import is_marker
from pdflayout.text.numbers import CURRENCY_SIGNS, RAISED, is_currency, is_plain_figure, is_value
from pdflayout.text.patterns import pattern
from pdflayout.text.sentences import takes_up

# In ems.
FIGURE_SPACE = 0.3  # a gap between two figures that is wider is not a thousands separator,
DRAWN_FIGURE_SPACE = 0.36  # unless the file draws a space there, which in Verdana is nearly so wide
SIGN_GAP = 1.0  # between a figure and a per cent sign that hangs in a column of its own

HEADER_WORDS = 3  # on one line of a header cell, on average, at the most
LEADING_SIGNS = "$£¥"  # seldom follow their amounts

_GROUPS = pattern(r"(?<![\d.,])\d{1,3} \d{3}(?!\d)")  # "1 250" is one figure, and "0722 0727" two
# Only a phrase that matches this can have two figures, or a sign of another cell.
_MAY_CHANGE = pattern(rf"[\d%] [-−+,.\d{CURRENCY_SIGNS}]|^[.%){RAISED}]|[{CURRENCY_SIGNS}]$")


def part_rows(rows: Sequence[Row]) -> list[Row]:
    """The rows with their cells apart. A lone phrase is cut only if it looks like the next row's header."""
    return [
        part_cells(row) if len(row.phrases) > 1 or _is_even_header(row.phrases[0], below) else row
        for row, below in zip(rows, [*rows[1:], *rows[-1:]], strict=True)
    ]


def _is_even_header(phrase: Phrase, below: Row) -> bool:
    cells = len(below.phrases)
    if cells > 1 and any(word.is_apart for word in phrase.words[1:]):
        return True
    return cells > 2 and " " in phrase.text and len(_cell_gaps(phrase)) >= max(cells - 2, 2)


def part_cells(row: Row) -> Row:
    """The row with the cells apart that passed for one phrase, and with signs and leaders attached."""
    if not (any(map(_may_change, row.phrases)) or any(map(_is_padded_prefix, row.phrases, row.phrases[1:]))):
        return row
    trailing, cells = _trailing_currency(row), [[row.phrases[0].words[0]]]
    for before, phrase in zip((None, *row.phrases), row.phrases, strict=False):
        if before:
            _add_first_word(cells, before, phrase, trailing)
        gaps = set(_cell_gaps(phrase))
        for at, (left, word) in enumerate(pairwise(phrase.words)):
            follows_amount = left.text == trailing and is_plain_figure(word.text)
            if follows_amount or at in gaps or _figures_apart(left, word):
                cells.append([])
            cells[-1].append(word)
    if [len(words) for words in cells] == [len(phrase.words) for phrase in row.phrases]:
        return row
    return row_of([phrase_of(words) for words in cells if words])


def _may_change(phrase: Phrase) -> bool:
    return _MAY_CHANGE.search(phrase.text) is not None or (" " in phrase.text and bool(_cell_gaps(phrase)))


def _add_first_word(cells: list[list[WordBox]], before: Phrase, phrase: Phrase, trailing: str) -> None:
    """Add a phrase's first word to `cells`, usually as the start of a new cell.

    It takes a currency sign from the end of the cell before. A sign such as "%" joins that cell instead.
    """
    first, last = phrase.words[0], cells[-1][-1]
    may_have_sign = last.text != trailing and is_value(first.text) and not phrase.text.endswith("%")
    if may_have_sign and (_is_padded_prefix(before, phrase) or _ends_in_next_sign(cells[-1], before, phrase)):
        cells.append([cells[-1].pop(), first])
    elif _trails(phrase, last) or (first.text == trailing and last.text == "-"):
        cells[-1].append(first)
    else:
        cells.append([first])


def _is_padded_prefix(left: Phrase, right: Phrase) -> bool:
    """Whether spaces fill the room from a "CHF" or "(" to its figure, as in an accounting format.

    A column of currencies has no such spaces, unless a typewriter pads every column with them.
    """
    word = left.words[-1]
    if word.pitch or not word.spaced or (spaces := spaces_between(left, right)) < 2:
        return False
    fill_the_gap = NARROWEST_SPACE < (right.x0 - word.x1) / word.size / spaces < WIDEST_SPACE
    return fill_the_gap and (word.is_apart or len(left.words) == 1) and may_precede_figure(word.text)


def _trailing_currency(row: Row) -> str:
    """The sign in which a row ends, as in "12,50 €" or "- €". Its other amounts then end in it too."""
    *others, last = (word.text for phrase in row.phrases[-2:] for word in phrase.words)
    return last if may_precede_figure(last) and others and is_value(others[-1]) else ""


def _ends_in_next_sign(words: list[WordBox], left: Phrase, right: Phrase) -> bool:
    """Whether a cell's last word is the currency of the next cell, as in "$ 12 $".

    After a drawn space, a sign stays in its cell: "12,50 $", "Share price $". But a label's sign goes to the
    next cell if the file draws spaces between `left`, which ends in the sign, and the phrase `right`.
    """
    if len(words) < 2 or not is_currency(words[-1].text):
        return is_currency(words[-1].text)
    before, sign = words[-2:]
    has_minus = len(sign.text) > 1
    if has_minus or sign.is_apart or _is_wider(before, sign, WIDEST_SPACE) or is_currency(words[0].text[0]):
        return True
    is_padded_label = spaces_between(left, right) > 1 and not is_plain_figure(before.text)
    return sign.text in LEADING_SIGNS and (is_padded_label or not before.spaced)


def _cell_gaps(phrase: Phrase) -> list[int]:
    """The numbers of the wide gaps that part cells. In even columns they pass for justified spaces."""
    return [
        at
        for at, (before, after) in enumerate(pairwise(phrase.words))
        if after.x0 - before.x1 > WORD_SPACE * after.size and _parts_cells(before, after, phrase)
    ]


def _parts_cells(before: WordBox, after: WordBox, phrase: Phrase) -> bool:
    is_sentence = takes_up(after.text) and len(phrase.words) > HEADER_WORDS
    is_loose = _is_wider(before, after, LOOSE_SPACE) and not is_sentence and _may_part(before, after)
    return is_loose or _is_placed_apart(before, after)


def _is_wider(before: WordBox, after: WordBox, ems: float) -> bool:
    """Whether the gap between two words is wider than so many ems, and than one typewriter's space."""
    return after.x0 - before.x1 > max(ems * after.size, FIXED_SPACE * after.pitch)


def _may_part(before: WordBox, after: WordBox) -> bool:
    """Whether a gap may part cells. It may not after a bullet or punctuation, or before a leader."""
    return not (after.text[0] in DOTS or before.text[-1] in ".,:;" or is_marker(before.text))


def _is_placed_apart(before: WordBox, after: WordBox) -> bool:
    """Whether the file places `after` by itself, unless one of the two is only the other's sign."""
    if not after.is_apart:
        return False
    has_sign = (is_currency(before.text) and before.is_apart) or after.text[0] in "%)" + RAISED
    return not has_sign and _may_part(before, after)


def _trails(phrase: Phrase, before: WordBox) -> bool:
    if phrase.text[0] in RAISED and len(phrase.words) == 1:
        return phrase.x0 - before.x1 < SIGN_GAP * before.size
    if phrase.text in ("%", ")", ")%"):
        return before.text[-1].isdigit() and phrase.x0 - before.x1 < SIGN_GAP * phrase.size
    is_leader = phrase.text[0] == "." and not without_leaders(phrase.text)
    return is_leader and (before.text == "." or not is_value(before.text))


def _figures_apart(before: WordBox, after: WordBox) -> bool:
    if not (is_plain_figure(after.text) and is_plain_figure(before.text)) or any(after.shifts[:1]):
        return False
    in_thousands = _GROUPS.search(f"{before.text} {after.text}") is not None
    widest = DRAWN_FIGURE_SPACE if before.spaced else FIGURE_SPACE
    return not in_thousands or _is_wider(before, after, widest)


def as_cells(rows: Sequence[Row], walls: Floats) -> Sequence[Row]:
    """The rows of a table, whose phrases are cut and joined where that needs no columns."""
    return _with_names_apart(with_spread_names_whole(rows, walls))


def _with_names_apart(rows: Sequence[Row]) -> Sequence[Row]:
    """Cut the first lines at narrow gaps that are no spaces, since a column's name may nearly fill its cell.

    Such a gap further down is more often a non-breaking space, which some programs do not draw.
    """
    names = [row for row in rows[:2] if row.baseline - rows[0].baseline < WRAP_STEP * row.size]
    gaps = (pair for row in names for phrase in row.phrases for pair in pairwise(phrase.words))
    starts = {after.order for before, after in gaps if _is_placed_apart(before, after)}
    if not starts:
        return rows
    return [*(row_of(list(cut_before(row, starts))) for row in names), *rows[len(names) :]]


def cut_before(row: Row, starts: Container[int]) -> Iterator[Phrase]:
    """The row's phrases, cut before each word whose order is in `starts`."""
    for phrase in row.phrases:
        words = phrase.words
        cuts = [at for at, word in enumerate(words) if at and word.order in starts]
        yield from (phrase_of(words[a:b]) for a, b in pairwise([0, *cuts, len(words)])) if cuts else [phrase]
