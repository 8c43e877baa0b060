"""Place a form as a whole. Its lines pass for several small tables, which would each be packed apart."""

from collections.abc import Sequence
from itertools import pairwise

from pdflayout.base.measures import LINES_AMID_TABLE
from pdflayout.geometry.model import Columns, Lines, Region, TableRegion, enclose
from pdflayout.geometry.tables.wording import is_label

FORM_STEP = 1.9  # ems between the lines of a form; tables that follow each other stand further apart


def with_forms_joined(regions: Sequence[Region]) -> list[Region]:
    """The regions, with tables that run on into each other as one region of lines."""
    tables = [number for number, region in enumerate(regions) if isinstance(region, TableRegion)]
    forms: list[range] = []
    for upper, lower in pairwise(tables):
        if _runs_on(regions[upper : lower + 1]):
            forms.append(range(forms.pop().start if forms and upper in forms[-1] else upper, lower + 1))
    joined = list(regions)
    for form in reversed(forms):
        parts = [part for part in regions[form.start : form.stop] if not isinstance(part, Columns)]
        rows = tuple(row for part in parts for row in part.rows)
        joined[form.start : form.stop] = [Lines(rows, enclose(part.box for part in parts))]
    return joined


def _runs_on(regions: Sequence[Region]) -> bool:
    parts = [part for part in regions if not isinstance(part, Columns)]
    between = [row for part in parts[1:-1] for row in part.rows]
    if len(parts) < len(regions) or len(between) > LINES_AMID_TABLE or any(map(is_label, between)):
        return False
    if isinstance(parts[-1], TableRegion) and parts[-1].header_rows:
        return False
    rows = [parts[0].rows[-1], *between, parts[-1].rows[0]]
    return all(lower.baseline - upper.baseline < FORM_STEP * lower.size for upper, lower in pairwise(rows))
