"""Join the characters of a short Chinese or Japanese name that is spread over its cell.

| 合      計 |        between two upright rules
売␣上␣高              with ideographic spaces, which the file draws
売  上  高            or to one width, whatever their number
利      益
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby, pairwise, takewhile

from pdflayout.base.content import Floats
from pdflayout.base.evidence import BEYOND_CHANCE, MOSTLY
from pdflayout.base.measures import FLUSH
from pdflayout.geometry.lines.phrases import phrase_of, spaces_between
from pdflayout.geometry.lines.rows import row_of
from pdflayout.geometry.model import Phrase, Row, WordBox, middle_of
from pdflayout.geometry.rules import walls_at
from pdflayout.text.numbers import is_value
from pdflayout.text.scripts import is_unspaced


def with_spread_names_whole(rows: Sequence[Row], walls: Floats) -> Sequence[Row]:
    if not any(is_lone_character(phrase.words[0]) for row in rows for phrase in row.phrases[1:]):
        return rows
    rows = [_joined(row, _by_spaces(row)) for row in rows]
    if not _have_columns_of_characters(rows, walls):
        rows = [_joined(row, _by_walls(row, walls)) for row in rows]
    if not (end := _end_of_labels(rows)):
        return rows
    return [_joined(row, [at if p.x1 > end else 0 for at, p in enumerate(row.phrases)]) for row in rows]


def is_lone_character(word: WordBox) -> bool:
    return len(word.text) == 1 and is_unspaced(word.text)


def _joined(row: Row, groups: Iterable[int]) -> Row:
    """The row with each group joined that is a spread name. `groups` has the group number of each phrase."""
    phrases: list[Phrase] = []
    for some in _grouped(row, groups):
        words = [word for phrase in some for word in phrase.words]
        phrases += [phrase_of(words)] if len(some) > 1 and _is_spread_name(words) else some
    return row_of(phrases)


def _grouped(row: Row, groups: Iterable[int]) -> list[list[Phrase]]:
    runs = groupby(zip(groups, row.phrases, strict=True), lambda pair: pair[0])
    return [[phrase for _, phrase in run] for _, run in runs]


def _by_spaces(row: Row) -> Iterable[int]:
    """A group number for each phrase, shared by neighbours whose gap is filled with drawn em-wide spaces."""

    def are_apart(left: Phrase, right: Phrase) -> bool:
        word, spaces = left.words[-1], spaces_between(left, right)
        return not word.spaced or abs((right.x0 - word.x1) / word.size - spaces) > FLUSH

    return accumulate(map(are_apart, row.phrases, row.phrases[1:]), initial=0)


def _by_walls(row: Row, walls: Floats) -> Iterable[int]:
    """A group number for each phrase, shared by those that no upright rule separates, if the row has one."""
    passing = sorted(walls_at(walls, middle_of(row)).tolist())
    return (bisect(passing, (p.x0 + p.x1) / 2) if passing else at for at, p in enumerate(row.phrases))


def _have_columns_of_characters(rows: Sequence[Row], walls: Floats) -> bool:
    """Whether most rows have several lone characters at the same places, with no rule between them.

    Those are cells, such as the shifts of a rota. Spread names differ in length, or have two characters.
    """
    places: Counter[tuple[int, ...]] = Counter()
    for row in rows:
        for some in _grouped(row, _by_walls(row, walls)):
            lone = tuple(round(p.x0 / p.size) for p in some if is_lone_character(p.words[0]))
            places[lone] += len(lone) >= BEYOND_CHANCE
    return max(places.values()) >= max(MOSTLY * len(rows), BEYOND_CHANCE)


def _end_of_labels(rows: Sequence[Row]) -> float | None:
    """The x just past where spread labels with different numbers of characters end together, or None.

    Characters that really stood in columns would end further right, the more of them there are.
    """
    labels = (takewhile(lambda phrase: not is_value(phrase.text), row.phrases) for row in rows)
    names = filter(_is_spread_name, ([word for p in label for word in p.words] for label in labels))
    ends = sorted((words[-1].x1, len(words)) for words in names if len(words) > 1)
    slack = FLUSH * rows[0].size
    shared = [x for (before, other), (x, count) in pairwise(ends) if count != other and x - before < slack]
    return shared[-1] + slack if shared else None


def _is_spread_name(words: Sequence[WordBox]) -> bool:
    """Whether the words are lone ideographs, perhaps with brackets and colons, as in "額 ( 單 位 ： 人)"."""
    letters = ["".join(filter(str.isalnum, word.text)) for word in words]
    return any(map(is_lone_character, words)) and all(
        len(text) == 1 and is_unspaced(text) for text in letters if text
    )
