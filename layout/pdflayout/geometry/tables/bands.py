"""Describe each band, the lines between two rules, for the decision whether it is one row or several.

---------------------------------      ---------------------------------
Bolt     Zinc plated, with     4       Cavity    Length    2.24 mm
         a flanged nut                           Width     2.34 mm
---------------------------------      ---------------------------------
one row: its figure is alone           two rows: their cells are level, and figures stand under figures
"""

from collections import Counter, defaultdict
from itertools import pairwise

from pdflayout.base.measures import LEVEL
from pdflayout.geometry.tables.draft import Draft, Entry
from pdflayout.geometry.tables.wording import is_measure


def band_features(draft: Draft, header: int) -> dict[int, dict[str, float]]:
    """For each line of the body that is not the first of its band."""
    count = len(draft.lines)
    edges = [header, *(line for line in range(header + 1, count) if draft.parted[line]), count]
    features: dict[int, dict[str, float]] = {}
    for start, stop in pairwise(edges):
        if stop - start > 1:
            features |= dict.fromkeys(range(start + 1, stop), _of_band(draft, range(start, stop)))
    return features


def _of_band(draft: Draft, lines: range) -> dict[str, float]:
    by_column: defaultdict[int, list[Entry]] = defaultdict(list)
    for entry in (entry for line in lines for entry in draft.lines[line]):
        by_column[entry.first].append(entry)
    stacks, first, last = by_column.values(), draft.rows[lines[0]], draft.rows[lines[-1]]
    level = Counter(tuple(entry.line for entry in stack) for stack in stacks if len(stack) > 1)
    middles = (
        stack[0].phrase.baseline + stack[-1].phrase.baseline for stack in stacks if stack[0].line > lines[0]
    )
    measures = [sum(entry.is_value or is_measure(entry.text) for entry in stack) for stack in stacks]
    counts = {
        "band_lone_columns": sum(len(stack) == 1 for stack in stacks),
        "band_level_columns": max(level.values(), default=0),
        "band_centred_columns": sum(
            abs(middle - first.baseline - last.baseline) < 2 * LEVEL * first.size for middle in middles
        ),
        "band_lone_measures": measures.count(1),
        "band_stacked_measures": sum(count > 1 for count in measures),
    }
    return {"band_lines": len(lines), **{name: count / len(stacks) for name, count in counts.items()}}
