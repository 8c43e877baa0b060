"""Rejoin the lines of prose that wide gaps broke into phrases. Only a column's own rows can tell."""

from itertools import pairwise

from pdflayout.base.measures import MAX_STRETCH, NEARBY, SAME_MARGIN, SENTENCE_STRETCH
from pdflayout.geometry.lines.phrases import MARKER_GAP, phrase_of
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.lines.rows import row_of
from pdflayout.geometry.model import Phrase, Row
from pdflayout.geometry.rules import Rules, touching
from pdflayout.text.markers import may_be_marker
from pdflayout.text.sentences import ends_sentence

# In ems.
FIRST_LINE_INDENT = 2.0  # A paragraph's first line starts less than this far in.
MAX_RUN_IN_GAP = 1.6  # A heading or a caption's number may have a quad and a space before its text.


def mend_rows(rows: list[Row], rules: Rules) -> list[Row]:
    """The rows, with the phrases of each joined if they are one line of text and no rule parts them."""
    mended = rows.copy()
    for number, row in enumerate(rows):
        if len(row.phrases) > 1 and _is_one_line(rows, number) and not _is_ruled(row, rules):
            mended[number] = row_of([phrase_of([word for phrase in row.phrases for word in phrase.words])])
    return mended


def _is_one_line(rows: list[Row], number: int) -> bool:
    row = rows[number]
    gaps = [(after.x0 - before.x1) / after.size for before, after in pairwise(row.phrases)]
    if len(gaps) == 1 and gaps[0] < MARKER_GAP and _is_list_item(*row.phrases):
        return True
    if row.phrases[0].pitch:  # Typewritten text is not justified, and its gaps are meant.
        return False
    near = rows[max(number - 2, 0) : number] + rows[number + 1 : number + 3]
    around = [other for other in near if abs(other.baseline - row.baseline) < NEARBY * row.size]
    return _is_stretched(row, around) or (min(gaps) > 0 and _runs_in(row, max(gaps), around))


def _is_ruled(row: Row, rules: Rules) -> bool:
    between = row.phrases[0].x1 - SAME_MARGIN * row.size, row.phrases[-1].x0 + SAME_MARGIN * row.size
    return len(touching(rules.vertical, (between[0], row.box[1], between[1], row.baseline))) > 0


def _is_list_item(marker: Phrase, item: Phrase) -> bool:
    return (
        not (marker.pitch and item.pitch) and may_be_marker(marker.text) and any(map(str.isalpha, item.text))
    )


def _is_stretched(row: Row, around: list[Row]) -> bool:
    """Whether the row fills the measure of the justified lines around it, with even spaces."""
    if not any(
        len(other.phrases) == 1
        and abs(other.x1 - row.x1) < SAME_MARGIN * row.size
        and abs(other.x0 - row.x0) < FIRST_LINE_INDENT * row.size
        for other in around
    ):
        return False
    words = [word for phrase in row.phrases for word in phrase.words]
    gaps = sorted((after.x0 - before.x1) / row.size for before, after in pairwise(words))
    wordy = 2 * sum(word.text[:2].isalpha() for word in words) > len(words)
    return (
        wordy and gaps[0] > 0 and gaps[-1] <= min(MAX_STRETCH, SENTENCE_STRETCH * gaps[(len(gaps) - 1) // 2])
    )


def _runs_in(row: Row, widest_gap: float, around: list[Row]) -> bool:
    """Whether the row is prose with a wide space in it, and no row nearby has a gap at that place."""
    if widest_gap >= MARKER_GAP or not any(map(is_prose, row.phrases)):
        return False
    if widest_gap >= MAX_RUN_IN_GAP:  # Such a gap must follow a sentence, in a paragraph that goes on below.
        goes_on = next((o.phrases[0].text[0].islower() for o in around if o.baseline > row.baseline), False)
        if not (goes_on and ends_sentence(row.phrases[0].text)):
            return False
    return not any(
        left.x1 < after.x0 and before.x1 < right.x0
        for other in around
        for left, right in pairwise(other.phrases)
        for before, after in pairwise(row.phrases)
    )
