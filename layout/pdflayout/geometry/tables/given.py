"""Read all the selected phrases as one table, as `--columns` asks."""

from collections.abc import Sequence

from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.rows import find_rows, lines_of
from pdflayout.geometry.model import Lines, Phrase, TableRegion
from pdflayout.geometry.tables.cells import finish_table
from pdflayout.geometry.tables.draft import draft_table
from pdflayout.geometry.tables.parting import part_cells


def as_one_table(
    phrases: Sequence[Phrase], graphics: Graphics, dividers: Sequence[float] | None
) -> TableRegion | Lines:
    """The phrases as a table, or as lines if all are rules and leaders. Finds `dividers` if they are None."""
    rows = [row if dividers else part_cells(row) for row in find_rows(phrases)]
    lines = lines_of(rows)
    draft = draft_table(rows, graphics, dividers) or draft_table(rows, graphics, ())
    return finish_table(draft) if draft else lines
