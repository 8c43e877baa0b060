"""Cut and join the phrases of a table's rows at its dividers, so that each is one line of one cell."""

from bisect import bisect
from collections.abc import Container, Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from pdflayout.base.arrays import median, sample_of, share
from pdflayout.base.content import Floats
from pdflayout.base.measures import FLUSH, MAX_STRETCH, WIDEST_SPACE
from pdflayout.fitted import Choice, Decision
from pdflayout.geometry.lines.phrases import EXACT_EDGE, FIXED_SPACE, phrase_of
from pdflayout.geometry.lines.rows import row_of
from pdflayout.geometry.model import Phrase, Row, WordBox
from pdflayout.geometry.tables.divider_features import SAMPLE
from pdflayout.geometry.tables.dividers import core
from pdflayout.geometry.tables.parting import cut_before
from pdflayout.geometry.tables.spread_names import is_lone_character
from pdflayout.text.leaders import ends_in_leader, without_leaders
from pdflayout.text.numbers import is_quantity, is_value
from pdflayout.text.sentences import takes_up

CUT = Decision("table_cut")

MAX_CELL_SPACE = 2.0  # ems; phrases of one cell that are closer than this are one phrase


class Cut(NamedTuple):
    """A place where a phrase that lies across a divider may be two cells."""

    before: WordBox
    after: WordBox
    features: dict[str, float]


def fit_rows(rows: Sequence[Row], dividers: list[float], walls: Floats) -> tuple[list[Row], list[Choice]]:
    """The rows, cut where text across a divider is likely to be two cells, and the least sure choice."""
    cuts = cut_candidates(rows, dividers, walls)
    features = [cut.features for cut in cuts]
    odds = CUT.odds(features)
    starts = {cut.after.order for cut, each in zip(cuts, odds, strict=True) if each > 0}
    fitted = [
        _joined(row, cut_before(row, starts) if starts else row.phrases, dividers, starts) for row in rows
    ]
    return fitted, CUT.closest_call("text that lies across columns is rightly parted", features, odds)


def cut_rows(rows: Sequence[Row], dividers: list[float]) -> list[Row]:
    """The rows, cut at every divider that the user has given."""
    parts = ([part for p in row.phrases for part in _by_column(p.words, dividers)] for row in rows)
    return [_joined(row, some, dividers) for row, some in zip(rows, parts, strict=True)]


def _joined(row: Row, parts: Iterable[Phrase], dividers: list[float], starts: Container[int] = ()) -> Row:
    """The row with the parts of each cell joined. `starts` has the order of words known to start a cell."""
    phrases: list[Phrase] = []
    for part in parts:
        if phrases and part.words[0].order not in starts and _are_one_cell(phrases[-1], part, dividers):
            part = phrase_of((*phrases.pop().words, *part.words))
        phrases.append(part)
    return row if tuple(phrases) == row.phrases else row_of(phrases)


def _are_one_cell(left: Phrase, right: Phrase, dividers: list[float]) -> bool:
    """Whether two phrases meet in one column, with only a space between them."""
    if bisect(dividers, left.x1) < bisect(dividers, right.x0) or ends_in_leader(left.text):
        return False
    before, after = left.words[-1], right.words[0]
    if _column_of(before, dividers) != _column_of(after, dividers):
        return False
    if is_value(before.text) and is_value(after.text):
        widest = max(WIDEST_SPACE, FIXED_SPACE * after.pitch / after.size)
    else:
        widest = MAX_STRETCH if takes_up(after.text) else MAX_CELL_SPACE
    return 0 < after.x0 - before.x1 < widest * after.size


def _column_of(word: WordBox, dividers: list[float]) -> int:
    return bisect(dividers, (word.x0 + word.x1) / 2)


def cut_candidates(rows: Sequence[Row], dividers: list[float], walls: Floats) -> list[Cut]:
    """The places between the words of each phrase that lies across a divider."""
    cuts: list[Cut] = []
    for number, row in enumerate(rows):
        for phrase in row.phrases:
            words = phrase.words
            if len(words) < 2 or not _straddles(phrase, dividers) or all(map(is_lone_character, words)):
                continue
            nearby = *rows[max(number - 2, 0) : number], *rows[number + 1 : number + 3]
            around = [other for near in nearby for other in near.phrases]
            if len(parts := _best_parts(phrase, dividers, around)) > 1:
                whole = _phrase_features(parts, row, dividers, around)
                whole |= _header_features(phrase, parts, rows, number, dividers)
                # An upright rule that stops short of a phrase leaves room for a wide cell.
                whole["walls_in_line"] = sum(phrase.x0 < x < phrase.x1 for x in walls[:, 0].tolist())
                cuts += [_cut(a, b, whole, around) for a, b in pairwise(parts) if without_leaders(b.text)]
    return cuts


def _phrase_features(
    parts: list[Phrase], row: Row, dividers: list[float], around: list[Phrase]
) -> dict[str, float]:
    spaces = [after.x0 - before.x1 for part in parts for before, after in pairwise(part.words)]
    inner = [word for phrase in (*row.phrases, *around) for word in phrase.words[:-1]]
    return {
        "parts": len(parts),
        "words_a_part": sum(len(part.words) for part in parts) / len(parts),
        "parts_taking_up": share([takes_up(part.text) for part in parts[1:]]),
        "parts_aligned": share([_is_aligned(part, around) for part in parts]),
        "phrases_in_row": len(row.phrases),
        "columns_left_empty": len(dividers) + 2 - len(row.phrases) - len(parts),
        "others_across": sum(_straddles(other, dividers) for other in row.phrases) - 1,
        "drawn_spaces": share([word.spaced for word in inner]),
        "usual_space": median(spaces) / row.size if spaces else 0,
        "is_fixed_pitch": parts[0].pitch > 0,
    }


def _header_features(
    phrase: Phrase, parts: list[Phrase], rows: Sequence[Row], number: int, dividers: list[float]
) -> dict[str, float]:
    """Tell a spanning header, with columns' names under it, from two close names, with cells under them."""
    spanned = {_column_of(word, dividers) for word in phrase.words}
    below = [
        [other for other in row.phrases if bisect(dividers, (other.x0 + other.x1) / 2) in spanned]
        for row in rows[number + 1 : number + 3]
    ]
    under, style = below[0] if below else [], (phrase.words[0].font, phrase.size)
    beside = [other for other in rows[number].phrases if other is not phrase]
    texts, sample = [other.text for other in beside], sample_of(rows, SAMPLE)
    middle = (parts[0].x1 + parts[1].x0) / 2
    columns = [bisect(dividers, p.x0) for row in sample for p in row.phrases if p is not phrase]
    across = {at for at, row in enumerate(sample) for p in row.phrases if p.x0 < middle < p.x1}
    return {
        "line": number,
        "cells_under": len(under) / len(parts),
        "parts_repeated": share([part.text in texts for part in parts]),
        "parts_end_alike": len({part.words[-1].text for part in parts}) == 1,
        "cells_in_columns": min(map(columns.count, spanned)) / len(sample),
        "rows_across": len(across) / len(sample),
        "figures_under": share([is_quantity(other.text) for other in under]),
        "same_style_under": share([(other.words[0].font, other.size) == style for other in under]),
        "figures_two_under": share([is_value(other.text) for other in below[1]]) if len(below) > 1 else -1,
        "figures_beside": share([is_value(other.text) for other in beside]),
        "other_columns_filled": len(beside) / max(len(dividers) + 1 - len(parts), 1),
    }


def _cut(left: Phrase, right: Phrase, whole: dict[str, float], around: list[Phrase]) -> Cut:
    before, after = left.words[-1], right.words[0]
    gap = (right.x0 - left.x1) / right.size
    features = {
        "gap": gap,
        "gap_from_usual": abs(gap - whole["usual_space"]) if whole["usual_space"] else -1,
        "has_drawn_space": before.spaced,
        "is_placed_apart": after.is_apart,
        "left_is_aligned": _is_aligned(left, around),
        "right_is_aligned": _is_aligned(right, around),
        "starts_on_edge": sum(abs(p.x0 - right.x0) < EXACT_EDGE * p.size for p in around),
        "after_figure": _is_whole_figure(before),
        "before_figure": _is_whole_figure(after),
        "right_is_figure": is_value(right.text),
        "after_sign": not before.text[-1].isalnum() and before.text[-1] not in ")%",
        "before_capital": after.text[0].isupper(),
        "takes_up": takes_up(after.text),
        "font_changes": before.font != after.font,
        "is_drawn_later": after.order - before.order - len(before.text),
    }
    return Cut(before, after, whole | features)


def _straddles(phrase: Phrase, dividers: list[float]) -> bool:
    x0, x1 = core(phrase)
    return bisect(dividers, x0) != bisect(dividers, x1)


def _best_parts(phrase: Phrase, dividers: list[float], around: list[Phrase]) -> list[Phrase]:
    """The phrase's words, grouped by column. A cut in two moves by a word if the parts then line up better.

    A header that is wider than its cells may reach into the next column.
    """
    parts = _by_column(phrase.words, dividers)
    if len(parts) != 2:
        return parts
    cut = len(parts[0].words)
    places = (at for at in (cut, cut - 1, cut + 1) if 0 < at < len(phrase.words))
    readings = ([phrase_of(phrase.words[:at]), phrase_of(phrase.words[at:])] for at in places)
    aligned = [halves for halves in readings if _is_aligned(halves[0], around)]
    return max(aligned, key=lambda halves: _is_aligned(halves[1], around), default=parts)


def _is_aligned(part: Phrase, around: list[Phrase]) -> bool:
    return any(lines_up(part, other) for other in around)


def _is_whole_figure(word: WordBox) -> bool:
    return is_value(word.text) and word.text.count("(") == word.text.count(")")


def _by_column(words: Sequence[WordBox], dividers: list[float]) -> list[Phrase]:
    return [phrase_of(tuple(some)) for _, some in groupby(words, lambda word: _column_of(word, dividers))]


def lines_up(phrase: Phrase, other: Phrase, ems: float = FLUSH) -> bool:
    """Whether two phrases agree in their left edge, their right edge or their centre."""
    left, right, slack = phrase.x0 - other.x0, phrase.x1 - other.x1, ems * phrase.size
    return abs(left) < slack or abs(right) < slack or abs(left + right) < 2 * slack
