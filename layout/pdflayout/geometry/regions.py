"""Cut a sheet into regions: columns of text first, and then the tables within each column."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.content import Floats, Indices
from pdflayout.base.limits import MAX_LISTED
from pdflayout.base.measures import MIN_GUTTER, MIN_PICTURE
from pdflayout.geometry.columns.gutters import GutterCut, SheetContext, find_gutter
from pdflayout.geometry.columns.second_reading import may_be_cells
from pdflayout.geometry.columns.sheet_arrays import SheetArrays, sheet_arrays
from pdflayout.geometry.columns.sides import are_side_headings
from pdflayout.geometry.lines.mending import mend_rows
from pdflayout.geometry.lines.rows import find_rows, lines_of
from pdflayout.geometry.model import Columns, Lines, Phrase, Region, TableRegion, enclose
from pdflayout.geometry.tables import TableFinder

MAX_DEPTH = 40  # of cuts within cuts; a newspaper page needs a dozen


def find_regions(
    phrases: Sequence[Phrase], tables: Sequence[TableRegion], finder: TableFinder, column_gap: float | None
) -> tuple[Region, ...]:
    """The regions that the ruled tables and the phrases outside them form."""
    graphics, em = finder.graphics, finder.graphics.em
    sheet = sheet_arrays(phrases, tables, graphics)
    pictures = _bare_pictures(graphics.images, sheet, em)
    around = SheetContext(em, graphics.separators, pictures, column_gap or MIN_GUTTER)
    return tuple(_cut(sheet, sheet.top.argsort(kind="stable"), around, finder, MAX_DEPTH))


def _bare_pictures(images: Floats, sheet: SheetArrays, em: float) -> Floats:
    """The images that are figures, rather than backgrounds or the scan under an OCR layer."""
    if not len(images):
        return images
    large = images[(images[:, 2:] - images[:, :2]).min(axis=1) > MIN_PICTURE * em][:MAX_LISTED]
    x, y = (sheet.x0 + sheet.x1)[sheet.running] / 2, sheet.baseline[sheet.running]
    x0, top, x1, bottom = large.T[:, :, None]
    bare: Floats = large[~((x > x0) & (x < x1) & (y > top) & (y < bottom)).any(axis=1)]
    return bare


def _cut(
    sheet: SheetArrays, members: Indices, around: SheetContext, finder: TableFinder, depth: int
) -> list[Region]:
    if not len(members):
        return []
    cut = find_gutter(sheet, members, around) if depth else None
    if cut is None:
        return _stack([sheet.items[member] for member in members.tolist()], finder)
    if rest := _with_tables_across(sheet, members, cut, finder):
        return _cut(rest, rest.top.argsort(kind="stable"), around, finder, depth - 1)
    inner = partial(_cut, sheet, around=around, finder=finder, depth=depth - 1)
    sections = _sections(sheet, cut.left, cut.right, around.em)
    columns = [_side_by_side([inner(left), inner(right)]) for left, right in sections]
    return [*inner(cut.above), *columns, *inner(cut.below)]


def _with_tables_across(
    sheet: SheetArrays, members: Indices, cut: GutterCut, finder: TableFinder
) -> SheetArrays | None:
    """The members anew, if the gutter runs through a table. That then stands in place of its phrases."""
    if not may_be_cells(sheet, cut.left, cut.right):
        return None
    items = [sheet.items[member] for member in members.tolist()]
    phrases = [item for item in items if isinstance(item, Phrase)]
    x, inside = sheet.x0[cut.right].min(), np.concatenate((cut.left, cut.right))
    gutter = x, sheet.top[inside].min(), x, sheet.bottom[inside].max()
    tables, loose = finder.across(mend_rows(find_rows(phrases), finder.graphics.rules), gutter)
    earlier = [item for item in items if isinstance(item, TableRegion)]
    return sheet_arrays(loose, earlier + tables, finder.graphics) if tables else None


def _sections(sheet: SheetArrays, left: Indices, right: Indices, em: float) -> list[tuple[Indices, Indices]]:
    """The two sides, cut across above each heading that stands in the margin beside the start of its text."""
    if not are_side_headings(sheet, left, right):
        return [(left, right)]
    headings = where(sheet.top[left[1:]] - sheet.bottom[left[:-1]] > em) + 1
    reached = np.maximum.accumulate(sheet.bottom[right])
    starts = reached.searchsorted(sheet.top[left[headings]] + em / 2).clip(0, len(right) - 1)
    clean = ~sheet.continues[right[starts]] & (np.diff(starts, prepend=0) > 0)
    return list(zip(np.split(left, headings[clean]), np.split(right, starts[clean]), strict=True))


def _side_by_side(stacks: Sequence[Sequence[Region]]) -> Columns:
    """Columns of the stacks, in which a stack that is nothing but columns stands as those."""
    flat: list[tuple[Region, ...]] = []
    for stack in stacks:
        only = stack[0] if len(stack) == 1 else None
        flat.extend(only.stacks if isinstance(only, Columns) else [tuple(stack)])
    return Columns(tuple(flat), enclose(region.box for stack in flat for region in stack))


def _stack(items: Sequence[Phrase | TableRegion], finder: TableFinder) -> list[Region]:
    """The regions of a column that has no gutter. Items are in order of their tops."""
    regions: list[Region] = []
    for band in _bands(items):
        has_table = TableRegion in map(type, band)
        regions += _beside_tables(band, finder) if has_table else _unruled(band, finder)  # type: ignore[arg-type]
    return regions


def _unruled(phrases: Sequence[Phrase], finder: TableFinder) -> list[Region]:
    """The tables among a column's phrases, and the lines between them."""
    rows = mend_rows(find_rows(phrases), finder.graphics.rules)
    tables, loose = finder.in_column(rows)
    if not tables:
        return [lines_of(rows)] if rows else []
    regions: list[Region] = []
    for band in filter(None, _bands(sorted([*tables, *loose], key=_top))):
        groups = [_overlapping(group) for group in _groups_across(band)]
        regions += groups[0] if len(groups) == 1 else [_side_by_side(groups)]
    return regions


def _top(item: Phrase | TableRegion) -> float:
    return item.box[1]


def _bands(items: Sequence[Phrase | TableRegion]) -> list[list[Phrase | TableRegion]]:
    """The items in groups that alternate: phrases, which may be none, and tables with their neighbours."""
    if TableRegion not in map(type, items):
        return [list(items)]
    edges: list[float] = []
    for table in (item for item in items if isinstance(item, TableRegion)):
        if edges and table.box[1] < edges[-1]:
            edges[-1] = max(edges[-1], table.box[3])
        else:
            edges += [table.box[1], table.box[3]]
    bands: list[list[Phrase | TableRegion]] = [[] for _ in range(len(edges) + 1)]
    centres = [(item.box[1] + item.box[3]) / 2 for item in items]
    for item, number in zip(items, np.searchsorted(edges, centres).tolist(), strict=True):
        bands[number].append(item)
    return bands


def _beside_tables(band: Sequence[Phrase | TableRegion], finder: TableFinder) -> list[Region]:
    groups = _groups_across(band)
    if len(groups) == 1:
        return _overlapping(band)
    return [_side_by_side([_stack(sorted(group, key=_top), finder) for group in groups])]


def _groups_across(band: Sequence[Phrase | TableRegion]) -> list[list[Phrase | TableRegion]]:
    """The band, cut from top to bottom on both sides of each table."""
    groups: list[list[Phrase | TableRegion]] = []
    reached, ends_in_table = -np.inf, False
    for item in sorted(band, key=lambda item: item.box[0]):
        is_table = isinstance(item, TableRegion)
        if item.box[0] >= reached and (is_table or ends_in_table or not groups):
            groups.append([])
            ends_in_table = False
        groups[-1].append(item)
        reached, ends_in_table = max(reached, item.box[2]), ends_in_table or is_table
    return groups


def _overlapping(band: Sequence[Phrase | TableRegion]) -> list[Region]:
    """Tables and phrases that no straight cut separates, one after the other."""
    regions: list[Lines | TableRegion] = [item for item in band if isinstance(item, TableRegion)]
    if rows := find_rows(item for item in band if isinstance(item, Phrase)):
        regions.append(lines_of(rows))
    return sorted(regions, key=lambda region: region.box[1])
