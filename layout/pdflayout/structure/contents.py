"""Find which of a region's lines end an entry of a table of contents.

2    Tides                            4      No leader, but its number is in line with the others.
2.1  Spring tides . . . . . . . . .   4      A leader and a number are enough.
2.2  Neap tides, and how to tell
     them from the others . . . . .   7
"""

from collections.abc import Sequence
from typing import NamedTuple

from pdflayout.base.evidence import BEYOND_CHANCE
from pdflayout.base.measures import BLANK_LINE, FLUSH, HEADING_LINES, WORD_SPACE
from pdflayout.geometry.model import Row
from pdflayout.text.leaders import is_contents_entry
from pdflayout.text.numbers import is_value

MOST_DIGITS = 3  # of a page number without a leader; a longer number is more likely a year or an amount


class _Ending(NamedTuple):
    at: int
    number: int
    row: Row


def find_entries(rows: Sequence[Row], texts: Sequence[str]) -> set[int]:
    """The positions of the rows that end in an entry's page number."""
    entries = {at for at, text in enumerate(texts) if text[-1].isalnum() and is_contents_entry(text)}
    runs: list[list[_Ending]] = []
    for at, row in enumerate(rows):
        last = row.phrases[-1].words[-1].text
        if last.isdecimal() and len(last) <= MOST_DIGITS:
            ending = _Ending(at, int(last), row)
            if not (runs and _follows(runs[-1][-1], ending)):
                runs.append([])
            runs[-1].append(ending)
    for run in runs:
        if sum(ending.at in entries or _has_title_and_gap(ending.row) for ending in run) >= BEYOND_CHANCE:
            entries.update(ending.at for ending in run)
    return entries


def _has_title_and_gap(row: Row) -> bool:
    """Whether a wide gap precedes a row's last word, after text that ends in no figure or full stop."""
    *title, number = (word for phrase in row.phrases for word in phrase.words)
    if not any(character.isalpha() for word in title for character in word.text):
        return False
    last = title[-1]
    is_title = not is_value(last.text) and not (last.text[-1] == "." and last.text[0].isalpha())
    return is_title and number.x0 - last.x1 > WORD_SPACE * number.size


def _follows(above: _Ending, below: _Ending) -> bool:
    """Whether two page numbers are right-aligned, in order, and at most a wrapped title apart."""
    lines, em = below.at - above.at, below.row.size
    distance = below.row.baseline - above.row.baseline
    is_near = lines <= HEADING_LINES and distance < (lines + 1) * BLANK_LINE * em
    return is_near and abs(above.row.x1 - below.row.x1) < FLUSH * em and above.number <= below.number
