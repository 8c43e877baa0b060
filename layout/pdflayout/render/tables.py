"""What the outputs that hold nothing but tables share."""

from collections.abc import Iterable, Iterator

from pdflayout.options import Options
from pdflayout.render.outputs import Target
from pdflayout.structure.analysis import Analysis
from pdflayout.structure.table_joins import joined_over_pages
from pdflayout.structure.tables import PageTables, TablePart

MAX_WARNINGS = 20  # about doubts; the last counts the rest


def write_page(page: Analysis, options: Options) -> PageTables:
    return page.tables


class Doubts:
    """Warns of the doubts about the tables that are written, and counts those tables."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._doubted = self.tables = 0

    def tell(self, part: TablePart) -> None:
        self.tables += not part.is_sequel
        self._doubted += bool(part.doubts)
        if part.doubts and self._doubted <= MAX_WARNINGS:
            number = self._target.options.table or self.tables
            self._target.warn(f"page {part.page}: check table {number}: {'; '.join(part.doubts)}")

    def finish(self) -> None:
        if (untold := self._doubted - MAX_WARNINGS) > 0:
            self._target.warn(f"tables are in doubt in {untold} more places, which the JSON output names")


def chosen_parts(pages: Iterable[PageTables], target: Target) -> Iterator[TablePart]:
    """The parts of the tables to be written. A warning tells their doubts, or that there is no table."""
    doubts = Doubts(target)
    for part in joined_over_pages(pages, target.options.table):
        doubts.tell(part)
        yield part
    doubts.finish()
    if not doubts.tables:
        target.warn("no tables were found")
