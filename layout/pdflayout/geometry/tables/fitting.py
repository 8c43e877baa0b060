"""Cut and join the phrases of a table's rows at its dividers, so that each is one line of one cell."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pdflayout.base.arrays import median
from pdflayout.base.evidence import FAIR, STRONG, WEAK
from pdflayout.base.measures import FLUSH, KERNING, MAX_STRETCH
from pdflayout.geometry.lines.phrases import EXACT_EDGE, FIXED_SPACE, in_series, phrase_of
from pdflayout.geometry.lines.rows import row_of
from pdflayout.geometry.model import Phrase, Row, WordBox
from pdflayout.geometry.tables.dividers import core
from pdflayout.text.leaders import ends_in_leader, without_leaders
from pdflayout.text.numbers import is_period, is_value
from pdflayout.text.sentences import takes_up

# In ems.
WIDEST_SPACE = 0.4  # of any proportional font, unless it is stretched
MAX_CELL_SPACE = 2.0  # phrases of one cell that are closer than this are one phrase

HEADER_WORDS = 3  # on one line of a header cell, on average, at the most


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
        # TeX widens the space in "No. of".
        is_odd &= not (before.text[-1] == "." and before.text[:-1].isalpha())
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
