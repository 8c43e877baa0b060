"""Propose that a wide table is two, which stand side by side on shared lines."""

from typing import NamedTuple

from pdflayout.base.arrays import share
from pdflayout.geometry.lines.rows import row_of
from pdflayout.geometry.model import Row
from pdflayout.geometry.tables.draft import Draft, Entry


class Halves(NamedTuple):
    rows: list[list[Row]]  # of the left table and of the right one; empty if nothing suggests two
    signs: dict[str, float]  # the features that suggest them


def halves_of(draft: Draft) -> Halves:
    entries = [entry for line in draft.lines for entry in line]
    columns = range(2, len(draft.columns) - 1) if not draft.typed_rules else ()
    found = [(_signs(draft, entries, column), column) for column in columns]
    signs, column = max(found, key=lambda pair: sum(pair[0].values()), default=({}, 0))
    if not any(signs.values()):
        return Halves([], {})
    x = draft.dividers[column - 1].x
    sides = (
        [[p for p in row.phrases if (p.x0 < x) == on_left] for row in draft.rows] for on_left in (True, False)
    )
    rows = [[row_of(phrases) for phrases in side if phrases] for side in sides]
    more = {
        "split_signs": sum(signs.values()),
        "split_gap": (draft.columns[column][0] - draft.columns[column - 1][1]) / draft.rows[0].size,
        "split_unshared_lines": 2 - sum(map(len, rows)) / len(draft.rows),
        "split_after_figures": share([entry.is_value for entry in entries if entry.last == column - 1]),
    }
    return Halves(rows, signs | more)


def _signs(draft: Draft, entries: list[Entry], column: int) -> dict[str, float]:
    """What suggests that a second table starts at a column: rules, names or a draw order of its own."""
    start, end = draft.columns[column - 1][1], draft.columns[column][0]
    x0, _, x1, _ = draft.rules.horizontal.T
    labels = [entry for entry in entries if entry.first == column]
    if (
        2 * sum(entry.is_value for entry in labels) > len(labels)
        or ((x0 < start) & (x1 > end)).any()
        or any(entry.first < column <= entry.last for entry in entries)
    ):
        return {}
    left, right = [e for e in entries if e.first < column], [e for e in entries if e.first >= column]
    first, last = draft.columns[0][1], draft.columns[-1][0]
    is_drawn_apart = max(e.phrase.order for e in left) < min(e.phrase.order for e in right)
    last_names = [side[-1].text for side in (_top_line(left), _top_line(right)) if not side[-1].is_value]
    return {
        "split_by_rules": bool(((x0 < first) & (x1 > start)).any() and ((x0 < end) & (x1 > last)).any()),
        "split_by_order": is_drawn_apart and _is_drawn_by_rows(left),
        "split_by_names": last_names[:1] == last_names[1:] != [] and 2 * column == len(draft.columns),
    }


def _top_line(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.line == entries[0].line]


def _is_drawn_by_rows(entries: list[Entry]) -> bool:
    labels = [entry.phrase.order for entry in entries if entry.first == 0]
    return len(entries) > 1 and entries[1].phrase.order < max(labels, default=0)
