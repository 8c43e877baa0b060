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


def chosen_parts(pages: Iterable[PageTables], target: Target) -> Iterator[TablePart]:
    """The parts of the tables to be written. A warning tells their doubts, or that there is no table."""
    only, count, doubted = target.options.table, 0, 0
    for part in joined_over_pages(pages, only):
        count += not part.is_sequel
        doubted += bool(part.doubts)
        if part.doubts and doubted <= MAX_WARNINGS:
            target.warn(f"page {part.page}: check table {only or count}: {'; '.join(part.doubts)}")
        yield part
    if doubted > MAX_WARNINGS:
        target.warn(
            f"tables are in doubt in {doubted - MAX_WARNINGS} more places, which the JSON output names"
        )
    if not count:
        target.warn("no tables were found")
