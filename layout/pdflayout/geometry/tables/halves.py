"""Tell when a wide draft is really two tables that stand side by side on shared lines.

Crop     Acres      Month      Rain       Each has rules of its own,
--------------      ---------------       or the left one is drawn row by row before the right one.
Barley     120      January      88
"""

from pdflayout.geometry.lines.rows import row_of
from pdflayout.geometry.model import Row
from pdflayout.geometry.tables.draft import Draft, Entry


def halves_of(draft: Draft) -> list[list[Row]]:
    """The rows of the left table and those of the right one, if there are two."""
    if len(draft.columns) < 4 or draft.typed_rules:
        return []
    entries = [entry for line in draft.lines for entry in line]
    signs, column = max((_count_signs(draft, entries, n), n) for n in range(2, len(draft.columns) - 1))
    if not signs:
        return []
    x = draft.dividers[column - 1].x
    sides = (
        [[p for p in row.phrases if (p.x0 < x) == on_left] for row in draft.rows] for on_left in (True, False)
    )
    return [[row_of(phrases) for phrases in side if phrases] for side in sides]


def _count_signs(draft: Draft, entries: list[Entry], column: int) -> int:
    """How many of two signs show that a second table starts at a column: separate rules, and draw order."""
    start, end = draft.columns[column - 1][1], draft.columns[column][0]
    x0, _, x1, _ = draft.rules.horizontal.T
    if ((x0 < start) & (x1 > end)).any() or any(entry.first < column <= entry.last for entry in entries):
        return 0
    left, right = [e for e in entries if e.first < column], [e for e in entries if e.first >= column]
    labels = [entry.is_value for entry in right if entry.first == column]
    if 2 * sum(labels) > len(labels) or not (left and right):  # A side is empty if it has only leaders.
        return 0
    first, last = draft.columns[0][1], draft.columns[-1][0]
    has_rules = ((x0 < first) & (x1 > start)).any() and ((x0 < end) & (x1 > last)).any()
    is_drawn_apart = max(e.phrase.order for e in left) < min(e.phrase.order for e in right)
    is_drawn_apart &= _is_drawn_by_rows(left) and _is_drawn_by_rows(right)
    return bool(has_rules) + is_drawn_apart


def _is_drawn_by_rows(entries: list[Entry]) -> bool:
    """Whether some cell of a later column is drawn before the first column is finished."""
    first = min(entry.first for entry in entries)
    last_label = max(entry.phrase.order for entry in entries if entry.first == first)
    return any(entry.phrase.order < last_label for entry in entries if entry.first > first)
