"""Nudge a column's cells so that each relates to the one above it as it does on the page.

on the page    centred    nudged       Letters differ in width and characters do not. "Ituri" is as wide
   Ituri        Ituri      Ituri       as "143" on the page, so the two share their edges there, while
   143           143       143         centring them by their lengths would share neither.
"""

from collections.abc import Collection, Sequence
from itertools import pairwise

from pdflayout.geometry.model import Phrase
from pdflayout.render.grid.anchors import SAME_EDGE
from pdflayout.text.leaders import ends_in_leader
from pdflayout.text.widths import display_width

SHIFTS = (0, -1, 1, -2, 2, -3, 3)  # characters; a larger one would take a cell out of its column's alignment
MISMATCH_COST = 6  # against one for each character by which a cell is shifted


def nudged(phrases: Sequence[Phrase], starts: list[int], movable: Collection[int]) -> list[int]:
    """The starts after the fewest shifts of the `movable` cells, by Viterbi's search from the top down."""
    if all(map(_agree, phrases, phrases[1:], starts, starts[1:])):
        return starts
    # For each cell and each start that it may have: the least cost so far, and the start of the cell above.
    best = [{starts[0] + shift: (abs(shift), 0) for shift in (SHIFTS if 0 in movable else [0])}]
    for number, (upper, lower) in enumerate(pairwise(phrases), 1):
        choices = {}
        for shift in SHIFTS if number in movable else [0]:
            start = starts[number] + shift
            choices[start] = min(
                (cost + abs(shift) + MISMATCH_COST * (not _agree(upper, lower, above, start)), above)
                for above, (cost, _) in best[-1].items()
            )
        best.append(choices)
    path = [min(best[-1], key=lambda start: best[-1][start][0])]
    for choices in best[:0:-1]:
        path.append(choices[path[-1]][1])
    return path[::-1]


def _agree(upper: Phrase, lower: Phrase, upper_start: int, lower_start: int) -> bool:
    """Cells that share an edge or overlap on the page must do so in the text."""
    if ends_in_leader(upper.text) or ends_in_leader(lower.text):
        return True  # A leader ends at the column's edge however long its label is.
    upper_end, lower_end = upper_start + display_width(upper.text), lower_start + display_width(lower.text)
    left, right, slack = abs(upper.x0 - lower.x0), abs(upper.x1 - lower.x1), SAME_EDGE * lower.size
    if left < slack or right < slack:
        start_together = left < 2 * slack and upper_start == lower_start
        return start_together or (right < 2 * slack and upper_end == lower_end)
    overlap_on_page = lower.x0 < upper.x1 and upper.x0 < lower.x1
    return not overlap_on_page or (upper_start < lower_end and lower_start < upper_end)
