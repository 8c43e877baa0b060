"""Decode labelled pages, and find the words of each labelled table on them."""

from collections.abc import Container, Iterable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from pdflayout.base.content import PageContent
from pdflayout.decode import Decoder
from pdflayout.geometry.lines.hidden import shown_then_hidden
from pdflayout.geometry.lines.phrases import phrase_of
from pdflayout.geometry.lines.rows import find_rows
from pdflayout.geometry.model import Row, WordBox
from pdflayout.geometry.sheets import Part, text_parts
from pdflayout.geometry.tables.parting import part_cells
from training.alignment import LabelledTable, Place, find_place
from training.cell_words import find_cells
from training.labels import Labelled
from training.table_scores import Grid, plain
from training.variants import variants

MAX_ERROR = 0.02  # the share of letters by which a label may differ from its page, and still be learnt from
VARIANT_ERROR = 0.003  # by which that share may grow in a variant, whose table has fewer letters
SIGN_REACH = 1.5  # ems; signs such as "%" and "–" that are this near to a table's words are in it


class TablePage(NamedTuple):
    name: str
    template: str
    source: str
    parts: list[Part]
    tables: list[LabelledTable]
    optional: str  # the plain text of what may be taken for tables or not; "*" if anything may
    weight: float  # of its examples
    is_variant: bool = False  # it was made from a real page, and is not scored


def read_pages(labelled: Iterable[Labelled], with_variants: bool = False) -> Iterator[TablePage]:
    """Labels for a whole file are given to the pages that match them best."""
    for entry in labelled:
        tables = entry.labels.get("tables", [{"rows": grid} for grid in entry.labels.get("grids", [])])
        if not tables and "tables" not in entry.labels and entry.labels.get("has table", True):
            continue
        others = entry.labels.get("other tables", [])
        optional = "*" if "*" in others else plain(" ".join(others))
        contents, weight = _contents(entry), entry.labels.get("weight", 1.0)
        pages = [
            TablePage(
                f"{entry.path.name} p{n}", entry.template, entry.source, _parts(page), [], optional, weight
            )
            for n, page in contents.items()
        ]
        for table in tables:
            _give_to_page(table["rows"], table.get("header_rows"), pages)
        # A table that matches no page well may go on over several.
        is_placed = entry.page or all(table.rows for page in pages for table in page.tables)
        for page, content in zip(pages, contents.values(), strict=True):
            page = page if is_placed else page._replace(optional="*")
            yield page
            yield from _varied(page, content) if with_variants else ()


def _contents(entry: Labelled) -> dict[int, PageContent]:
    """What shows on each of its pages, by their numbers."""
    decoder = Decoder(entry.path, None)
    contents = {
        n: decoder.content(n) for n in ([entry.page] if entry.page else range(1, decoder.page_count + 1))
    }
    for content in contents.values():
        if content.glyphs.tags:
            content.glyphs.tags[0]  # tags are read on first use, which needs the open file
    decoder.close()
    return {number: next(iter(shown_then_hidden(content))) for number, content in contents.items()}


def _varied(page: TablePage, content: PageContent) -> Iterator[TablePage]:
    """Its variants, but for those in which a table no longer matches its label as well as it did."""
    upright = [table for table in page.tables if not page.parts[table.part].angle]
    if not upright or not all(table.rows for table in page.tables):
        return
    random = Random(page.name)
    chosen = random.choice(upright)
    for changed, grid in variants(content, chosen, random):
        variant = page._replace(parts=_parts(changed), tables=[], is_variant=True)
        for table in page.tables:
            _give_to_page(grid if table is chosen else table.grid, table.header_rows, [variant])
        if _error(variant) <= _error(page) + VARIANT_ERROR:
            yield variant


def _error(page: TablePage) -> float:
    return max(table.place.error if table.place and table.rows else 1 for table in page.tables)


def _parts(content: PageContent) -> list[Part]:
    parts = text_parts(content)
    return [part._replace(phrases=[p._replace(words=tuple(p.words)) for p in part.phrases]) for part in parts]


def words_of(part: Part) -> list[WordBox]:
    return [word for phrase in part.phrases for word in phrase.words]


def _free_words(page: TablePage, part: int) -> list[WordBox]:
    """Those that no earlier label has taken, since two tables of a page may say much the same."""
    places = [table.place for table in page.tables if table.rows and table.part == part]
    taken = {order for place in places if place for order in place.words}
    return [word for word in words_of(page.parts[part]) if word.order not in taken]


def _give_to_page(grid: Grid, header_rows: int | None, pages: list[TablePage]) -> None:
    wanted = {plain(word) for row in grid for cell in row for word in cell.split()}
    parts = [(page, number, _free_words(page, number)) for page in pages for number in range(len(page.parts))]
    shared = [len(wanted.intersection(plain(word.text) for word in words)) for _, _, words in parts]
    found = [
        (place, page, number)
        for count, (page, number, words) in zip(shared, parts, strict=True)
        if count >= 0.9 * max(shared) and (place := find_place(grid, words))
    ]
    if not found:
        pages[0].tables.append(LabelledTable(grid, header_rows, 0, None, [], {}))
        return
    place, page, number = min(found, key=lambda each: each[0].error)
    rows = _rows_in(place, page.parts[number]) if place.error <= MAX_ERROR else []
    cells = find_cells(grid, rows)
    if any(map(partial(_is_stray, cells), rows[:1] + rows[-1:])):
        rows, cells = [], {}
    page.tables.append(LabelledTable(grid, header_rows, number, place, rows, cells))


def _is_stray(cells: Container[int], row: Row) -> bool:
    """Whether a row has words, and no cell has any. At a table's end, it was taken in by chance."""
    words = [word for phrase in row.phrases for word in phrase.words if plain(word.text)]
    return bool(words) and not any(word.order in cells for word in words)


def _rows_in(place: Place, part: Part) -> list[Row]:
    words = [word for word in words_of(part) if word.order in place.words]
    reach = SIGN_REACH * words[0].size
    left, right = min(word.x0 for word in words) - reach, max(word.x1 for word in words) + reach
    top, bottom = place.box[1], place.box[3] + reach / 2

    def is_in(word: WordBox) -> bool:
        is_near = left < word.x1 and word.x0 < right and top < word.baseline < bottom
        return word.order in place.words or (is_near and not plain(word.text))

    kept = ((phrase, list(filter(is_in, phrase.words))) for phrase in part.phrases)
    phrases = [phrase if len(some) == len(phrase.words) else phrase_of(some) for phrase, some in kept if some]
    return list(map(part_cells, find_rows(phrases)))
