"""What the outputs that hold nothing but tables share."""

from collections.abc import Iterable, Iterator
from itertools import chain
from unicodedata import normalize

from pdflayout.base.spooling import CHUNK_BYTES
from pdflayout.errors import OptionError, OutputError
from pdflayout.options import Options
from pdflayout.render.outputs import Target
from pdflayout.structure.analysis import Analysis
from pdflayout.structure.table_joins import joined_over_pages, parts_by_table
from pdflayout.structure.tables import PageTables, TablePart

MAX_WARNINGS = 20  # about doubts; the last counts the rest


def write_page(page: Analysis, options: Options) -> PageTables:
    return page.tables


class Doubts:
    """Warns of the doubts about the tables that are written, which it numbers."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._doubted = self._tables = 0

    def tell(self, part: TablePart) -> None:
        self._tables += not part.is_sequel
        self._doubted += bool(part.doubts)
        if part.doubts and self._doubted <= MAX_WARNINGS:
            number = self._target.options.table or self._tables
            self._target.warn(f"page {part.page}: check table {number}: {'; '.join(part.doubts)}")

    def finish(self) -> None:
        if (untold := self._doubted - MAX_WARNINGS) > 0:
            self._target.warn(f"tables are in doubt in {untold} more places, which the JSON output names")


def chosen_parts(pages: Iterable[PageTables], target: Target) -> Iterator[TablePart]:
    """The parts of the tables to be written. A warning tells their doubts, or that there is no table."""
    only, wanted = target.options.table, target.options.table_with
    parts = joined_over_pages(pages, target.options.join_tables)
    if wanted:
        parts = (part for table in parts_by_table(parts) for part in _if_it_holds(wanted, table))
    doubts = Doubts(target)
    count = 0
    for part in parts:
        count += not part.is_sequel
        if only in (None, count):
            doubts.tell(part)
            yield part
    doubts.finish()
    holding = f" with {wanted!r}" if wanted else ""
    if only and only > count:
        there_are = {0: "there is none", 1: "there is only 1"}.get(count, f"there are only {count}")
        raise OptionError(f"no table {only}{holding} was found: {there_are}")
    if not count:
        target.warn(f"no tables{holding} were found")


def _if_it_holds(wanted: str, parts: Iterator[TablePart]) -> Iterator[TablePart]:
    """All of a table's parts if a caption or a cell has the text. Until then they wait in a file."""
    import pickle
    from tempfile import SpooledTemporaryFile

    key = _searchable(wanted)
    try:
        with SpooledTemporaryFile(CHUNK_BYTES) as waiting:
            for count, part in enumerate(parts):
                texts = part.caption or "", *(cell.text for cell in part.cells)
                if any(key in _searchable(text) for text in texts):
                    waiting.seek(0)
                    yield from (pickle.load(waiting) for _ in range(count))
                    yield from chain([part], parts)
                    return
                pickle.dump(part, waiting)
    except OSError as error:
        raise OutputError(f"cannot write a table to a temporary file: {error}") from error


def _searchable(text: str) -> str:
    """The text without differences of case, spacing, ligatures or apostrophes."""
    return " ".join(normalize("NFKC", text).casefold().replace("’", "'").split())
