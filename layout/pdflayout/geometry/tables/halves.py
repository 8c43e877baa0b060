"""Tell two tables that stand side by side on shared lines from one wide table."""

from pdflayout.base.evidence import CERTAIN, FAIR, STRONG, WEAK
from pdflayout.geometry.lines.rows import row_of
from pdflayout.geometry.model import Row
from pdflayout.geometry.tables.draft import Draft, Entry


def halves_of(draft: Draft) -> list[list[Row]]:
    """The rows of the left table and those of the right one, if there are two."""
    if len(draft.columns) < 4 or draft.typed_rules:
        return []
    odds, column = max((_odds(draft, column), column) for column in range(2, len(draft.columns) - 1))
    if odds <= 0:
        return []
    x = draft.dividers[column - 1].x
    sides = (
        [[p for p in row.phrases if (p.x0 < x) == on_left] for row in draft.rows] for on_left in (True, False)
    )
    return [[row_of(phrases) for phrases in side if phrases] for side in sides]


def _odds(draft: Draft, column: int) -> float:
    """The odds that a second table starts at a column."""
    labels = [entry for line in draft.lines for entry in line if entry.first == column]
    if 2 * sum(entry.is_value for entry in labels) > len(labels):
        return -CERTAIN
    entries = [entry for line in draft.lines for entry in line]
    if any(entry.first < column <= entry.last for entry in entries):
        return -CERTAIN
    left, right = [e for e in entries if e.first < column], [e for e in entries if e.first >= column]
    start, end = draft.columns[column - 1][1], draft.columns[column][0]
    x0, _, x1, _ = draft.rules.horizontal.T
    is_spanned = ((x0 < start) & (x1 > end)).any()
    first, last = draft.columns[0][1], draft.columns[-1][0]
    has_own_rules = ((x0 < first) & (x1 > start) & (x1 < end)).any() and (
        (x0 > start) & (x0 < end) & (x1 > last)
    ).any()
    gaps = [b[0] - a[1] for a, b in zip(draft.columns, draft.columns[1:], strict=False)]
    return (
        STRONG * bool(has_own_rules)
        + STRONG
        * (max(e.phrase.order for e in left) < min(e.phrase.order for e in right) and _is_drawn_by_rows(left))
        + WEAK * (left[-1].line != right[-1].line)
        + WEAK * (end - start == max(gaps))
        - CERTAIN * bool(is_spanned)
        - FAIR
        - WEAK
    )


def _is_drawn_by_rows(entries: list[Entry]) -> bool:
    return entries[1].phrase.order < max(entry.phrase.order for entry in entries if entry.first == 0)
