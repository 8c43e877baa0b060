"""Cut and join the phrases of a table's rows, so that each is one line of one cell."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise, starmap

from pdflayout.base.arrays import median
from pdflayout.base.evidence import ALMOST_ALL, FAIR, STRONG, WEAK
from pdflayout.base.measures import FLUSH, KERNING, LOOSE_SPACE, MAX_STRETCH
from pdflayout.geometry.lines.phrases import EXACT_EDGE, FIXED_SPACE, in_series, phrase_of
from pdflayout.geometry.lines.rows import row_of
from pdflayout.geometry.model import Phrase, Row, WordBox
from pdflayout.geometry.tables.dividers import core
from pdflayout.text.leaders import DOTS, ends_in_leader, without_leaders
from pdflayout.text.markers import is_marker
from pdflayout.text.numbers import CURRENCY_SIGNS, RAISED, is_currency, is_period, is_plain_figure, is_value
from pdflayout.text.sentences import takes_up

# In ems.
WIDEST_SPACE = 0.4  # of any proportional font, unless it is stretched
FIGURE_SPACE = 0.3  # a gap between two figures that is wider is not a thousands separator
MAX_CELL_SPACE = 2.0  # phrases of one cell that are closer than this are one phrase
SIGN_GAP = 1.0  # between a figure and a per cent sign that hangs in a column of its own

HEADER_WORDS = 3  # on one line of a header cell, on average, at the most

# A quick test for part_cells.
_MAY_CHANGE = re.compile(rf"[\d%] [-−+,.\d{CURRENCY_SIGNS}]|^[.%){RAISED}]|[{CURRENCY_SIGNS}]$")


def part_cells(row: Row) -> Row:
    """The row with the cells apart that passed for one phrase, and with signs and leaders attached."""
    if not any(_MAY_CHANGE.search(phrase.text) or _is_loose(phrase) for phrase in row.phrases):
        return row
    cells: list[list[WordBox]] = []
    for phrase in row.phrases:
        first, before = phrase.words[0], cells[-1][-1] if cells else None
        if before and is_currency(before.text) and is_value(first.text):
            cells.append([cells[-1].pop(), first])
        elif before and _trails(phrase, before):
            cells[-1].append(first)
        else:
            cells.append([first])
        for left, word in pairwise(phrase.words):
            if _figures_apart(left, word) or _is_quad(left, word):
                cells.append([])
            cells[-1].append(word)
    if [len(words) for words in cells] == [len(phrase.words) for phrase in row.phrases]:
        return row
    return row_of([phrase_of(words) for words in cells if words])


def _is_loose(phrase: Phrase) -> bool:
    return " " in phrase.text and any(starmap(_is_quad, pairwise(phrase.words)))


def _is_quad(before: WordBox, after: WordBox) -> bool:
    """Whether a gap passed for a justified space only because the columns are evenly spaced."""
    is_wide = after.x0 - before.x1 > max(LOOSE_SPACE * after.size, FIXED_SPACE * after.pitch)
    return is_wide and not (
        takes_up(after.text) or after.text[0] in DOTS or before.text[-1] in ".,:;" or is_marker(before.text)
    )


def _trails(phrase: Phrase, before: WordBox) -> bool:
    if phrase.text[0] in RAISED and len(phrase.words) == 1:
        return phrase.x0 - before.x1 < SIGN_GAP * before.size
    if phrase.text in ("%", ")", ")%"):
        return before.text[-1].isdigit() and phrase.x0 - before.x1 < SIGN_GAP * phrase.size
    return (
        phrase.text[0] == "."
        and (before.text == "." or not is_value(before.text))
        and not without_leaders(phrase.text)
    )


def _figures_apart(before: WordBox, after: WordBox) -> bool:
    if not (is_plain_figure(after.text) and is_plain_figure(before.text)) or any(after.shifts[:1]):
        return False
    in_thousands = before.text[-3:].isdigit() and after.text[:3].isdigit()
    return not in_thousands or after.x0 - before.x1 > max(
        FIGURE_SPACE * after.size, FIXED_SPACE * after.pitch
    )


def part_undrawn(rows: Sequence[Row]) -> Sequence[Row]:
    """Where the file draws its spaces, a gap without one before a capitalised word is between two cells."""
    gaps = [pair for row in rows for phrase in row.phrases for pair in pairwise(phrase.words)]
    drawn, cuts = sum(before.spaced for before, _ in gaps), sum(starmap(_is_undrawn, gaps))
    if not cuts or drawn <= max(cuts, ALMOST_ALL * (len(gaps) - cuts)):
        return rows
    return [row_of([part for phrase in row.phrases for part in _at_undrawn_gaps(phrase)]) for row in rows]


def _is_undrawn(before: WordBox, after: WordBox) -> bool:
    is_word = after.text[0].isupper() and after.text[1:2].isalpha()
    return is_word and not before.spaced and before.text[-1].isalnum()


def _at_undrawn_gaps(phrase: Phrase) -> list[Phrase]:
    words = phrase.words
    cuts = [at for at, pair in enumerate(pairwise(words), 1) if _is_undrawn(*pair)]
    return [phrase_of(words[a:b]) for a, b in pairwise([0, *cuts, len(words)])] if cuts else [phrase]


def fit_rows(rows: Sequence[Row], dividers: list[float], always_cut: bool = False) -> list[Row]:
    fitted = []
    for number, row in enumerate(rows):
        around = [*rows[max(number - 2, 0) : number], *rows[number + 1 : number + 3]]
        phrases: list[Phrase] = []
        for phrase in row.phrases:
            first, *rest = (
                _by_column(phrase.words, dividers) if always_cut else _cut(phrase, row, dividers, around)
            )
            if phrases and _are_one_cell(phrases[-1], first, dividers):
                first = phrase_of((*phrases.pop().words, *first.words))
            phrases += [first, *rest]
        fitted.append(row if tuple(phrases) == row.phrases else row_of(phrases))
    return fitted


def _are_one_cell(before: Phrase, phrase: Phrase, dividers: list[float]) -> bool:
    if bisect(dividers, before.x1) < bisect(dividers, phrase.x0) or ends_in_leader(before.text):
        return False
    return _is_space(before.words[-1], phrase.words[0], dividers)


def _is_space(before: WordBox, after: WordBox, dividers: list[float]) -> bool:
    """Whether two words are in one cell, with only a space between them."""
    if _column_of(before, dividers) != _column_of(after, dividers):
        return False
    if is_value(before.text) and is_value(after.text):
        widest = max(WIDEST_SPACE, FIXED_SPACE * after.pitch / after.size)
    else:
        widest = MAX_STRETCH if takes_up(after.text) else MAX_CELL_SPACE
    return 0 < after.x0 - before.x1 < widest * after.size


def _column_of(word: WordBox, dividers: list[float]) -> int:
    return bisect(dividers, (word.x0 + word.x1) / 2)


def _cut(phrase: Phrase, row: Row, dividers: list[float], around: Sequence[Row]) -> list[Phrase]:
    """A phrase as the cells that it runs together, if it does."""
    if not _straddles(phrase, dividers):
        return [phrase]
    parts = _best_parts(phrase, dividers, around)
    aligned = [_is_aligned(part, around) for part in parts]
    base = -WEAK - FAIR * _is_sentence(parts) - WEAK * (len(row.phrases) == 1 and len(parts) == 2)
    # Where every other column has a name of its own, these have too.
    base += (FAIR * (len(row.phrases) > 1) if _is_sentence(parts) else STRONG) * (
        len(row.phrases) + len(parts) - 2 == len(dividers) > 2
    )
    # Beside a word that spans columns, these words may do so too.
    base -= FAIR * any(len(other.words) == 1 and _straddles(other, dividers) for other in row.phrases)
    draws_spaces = any(
        word.spaced for near in (row, *around) for own in near.phrases for word in own.words[:-1]
    )
    cells = parts[:1]
    for (left, part), in_line, is_odd in zip(
        pairwise(parts), pairwise(aligned), _odd_gaps(parts, around), strict=True
    ):
        before, after = left.words[-1], part.words[0]
        is_odd &= not (before.text[-1] == "." and takes_up(after.text))  # TeX widens the space in "No. of"
        odds = (
            base
            + FAIR * all(in_line)
            + (STRONG + FAIR) * (is_odd or all(map(_is_whole_figure, (before, after))))
            + STRONG * (in_line[1] and len(parts) == 2 and is_value(part.text) and not is_period(part.text))
            + (-FAIR if before.spaced else FAIR * draws_spaces)
        )
        if odds > 0 and without_leaders(part.text) and not in_series(before.text, part.text):
            cells.append(part)
        else:
            cells[-1] = phrase_of((*cells[-1].words, *part.words))
    return cells if len(cells) > 1 else [phrase]


def _straddles(phrase: Phrase, dividers: list[float]) -> bool:
    x0, x1 = core(phrase)
    return bisect(dividers, x0) != bisect(dividers, x1)


def _best_parts(phrase: Phrase, dividers: list[float], around: Sequence[Row]) -> list[Phrase]:
    """The words in each column. A header that is wider than its cells may reach into the next one's."""
    parts = list(_by_column(phrase.words, dividers))
    if len(parts) != 2:
        return parts
    cut = len(parts[0].words)
    places = (at for at in (cut, cut - 1, cut + 1) if 0 < at < len(phrase.words))
    readings = ([phrase_of(phrase.words[:at]), phrase_of(phrase.words[at:])] for at in places)
    aligned = [halves for halves in readings if _is_aligned(halves[0], around)]
    return max(aligned, key=lambda halves: _is_aligned(halves[1], around), default=parts)


def _is_aligned(part: Phrase, around: Sequence[Row]) -> bool:
    return any(lines_up(part, other) for row in around for other in row.phrases)


def _is_whole_figure(word: WordBox) -> bool:
    return is_value(word.text) and word.text.count("(") == word.text.count(")")


def _is_sentence(parts: list[Phrase]) -> bool:
    """Whether the parts have too many words to be headers. A paragraph's ends line up in any case."""
    return sum(len(part.words) for part in parts) > HEADER_WORDS * len(parts) or (
        any(len(part.words) > 1 for part in parts) and all(takes_up(part.text) for part in parts[1:])
    )


def _odd_gaps(parts: list[Phrase], around: Sequence[Row]) -> list[bool]:
    """Which gaps between the parts are not the space that their words have."""
    em, pitch = parts[0].size, parts[0].pitch
    gaps = [right.x0 - left.x1 for left, right in pairwise(parts)]
    spaces = [after.x0 - before.x1 for part in parts for before, after in pairwise(part.words)]
    if not spaces:
        return [gap > max(WIDEST_SPACE * em, FIXED_SPACE * pitch) for gap in gaps]
    usual = median(spaces)
    # The spaces of a sentence vary more than those of a header, but do not end on the edge of a column.
    slack, sentence = max(KERNING * em, usual / 4), _is_sentence(parts)
    return [
        abs(gap - usual) > (usual if sentence and not starts_on_edge(part.x0, around) else slack)
        for gap, part in zip(gaps, parts[1:], strict=True)
    ]


def starts_on_edge(x: float, around: Sequence[Row]) -> bool:
    """Whether phrases start exactly at `x` in at least two of the rows."""
    return sum(any(abs(p.x0 - x) < EXACT_EDGE * row.size for p in row.phrases) for row in around) > 1


def _by_column(words: Sequence[WordBox], dividers: list[float]) -> Iterator[Phrase]:
    columns = [_column_of(word, dividers) for word in words]
    starts = [0, *(n for n in range(1, len(words)) if columns[n] != columns[n - 1]), len(words)]
    return (phrase_of(words[start:stop]) for start, stop in pairwise(starts))


def lines_up(phrase: Phrase, other: Phrase, ems: float = FLUSH) -> bool:
    """Whether two phrases agree in their left edge, their right edge or their centre."""
    left, right, slack = phrase.x0 - other.x0, phrase.x1 - other.x1, ems * phrase.size
    return abs(left) < slack or abs(right) < slack or abs(left + right) < 2 * slack
