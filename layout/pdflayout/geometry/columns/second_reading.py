"""Choose the columns of text that are also read as a table, which wins if it is likely to be whole."""

import numpy as np

from pdflayout.base.content import Indices
from pdflayout.base.evidence import BEYOND_CHANCE, MANY, MOSTLY
from pdflayout.base.measures import MAX_CELL_LINES
from pdflayout.geometry.columns.sheet_arrays import SheetArrays
from pdflayout.geometry.columns.sides import as_drawn, fill_their_lines
from pdflayout.text.patterns import pattern

_PUNCTUATED = pattern(r"[^\W\d]{2}[.,](?: |$)")


def may_be_cells(sheet: SheetArrays, left: Indices, right: Indices) -> bool:
    """Whether two sides that pass for columns of text are worth reading as a table too.

    Both must be short enough to be one row of a table, or be drawn alternately, as rows are. And they must be
    drawn a cell at a time, or one of them must not be running text.
    """
    drawn, turns = as_drawn(sheet, left, right)
    if len(turns) < BEYOND_CHANCE and max(len(left), len(right)) > MAX_CELL_LINES:
        return False
    # A cell that wraps is drawn in one turn. Text that is drawn line by line mostly turns in mid-sentence.
    has_tall_turn = len(turns) > BEYOND_CHANCE and np.diff(turns).max() > 1
    if has_tall_turn and sheet.continues[drawn[turns]].mean() < MANY:
        return True
    return not all(_is_running_text(sheet, side, drawn[turns]) for side in (left, right))


def _is_running_text(sheet: SheetArrays, side: Indices, turns: Indices) -> bool:
    """Whether a side has paragraphs. `turns` are the first items drawn after each change of side.

    Some programs draw columns line by line, so many of their turns start in lower case, in mid-sentence.
    So do the turns in a list of commands, which is why the side must have punctuation too.
    """
    if sum(_is_one_word(sheet.text[item]) for item in side.tolist()) >= MOSTLY * len(side):
        return False
    wraps = np.count_nonzero(sheet.continues[side])
    if wraps > max(MAX_CELL_LINES, len(side) / 2) or fill_their_lines(sheet, side):
        return True
    has_sentences = any(_PUNCTUATED.search(sheet.text[item]) for item in side.tolist())
    return has_sentences and bool(sheet.lower[side[np.isin(side, turns)]].mean() > MANY)


def _is_one_word(text: str) -> bool:
    """A long name in code passes for a line of prose. Chinese has no spaces either, but is not ASCII."""
    return text.isascii() and " " not in text
