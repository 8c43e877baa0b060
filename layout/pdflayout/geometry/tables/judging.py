"""Describe an extent that has been read as a table, so that it can be weighed against its rivals.

It may be a whole table with every cell right (EXACT) or some wrong (MISREAD), a part of one table or of
several (PART), or no table at all (NO_TABLE): a list, code, a chart, or columns of prose.
"""

from collections import Counter
from itertools import pairwise, takewhile

from pdflayout.base.arrays import median, sample_of, share
from pdflayout.base.content import Box
from pdflayout.base.measures import SAME_MARGIN
from pdflayout.fitted import Decision
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.model import Phrase, TableRegion, middle_of
from pdflayout.geometry.rules import touching
from pdflayout.geometry.tables.charts import chart_features
from pdflayout.geometry.tables.draft import Draft, Entry
from pdflayout.geometry.tables.fitting import lines_up
from pdflayout.geometry.tables.lists import list_features
from pdflayout.geometry.tables.row_traits import FAR
from pdflayout.geometry.tables.wording import has_code_sign, is_total, may_be_postal
from pdflayout.text.numbers import is_quantity, is_value

EXTENT = Decision("table_extent")
NO_TABLE, PART, MISREAD, EXACT = range(4)  # the last two have the right extent

SAMPLE = 100  # entries whose wording is read, which is enough for their shares
ACROSS = 0.8  # the share of a table's width along which a rule runs, if it belongs to the whole table

Grid = list[list[str]]  # the texts of the cells, row by row


def table_features(draft: Draft, table: TableRegion, graphics: Graphics) -> dict[str, float]:
    grid, entries = table.grid(), [entry for line in draft.lines for entry in line]
    body = grid[table.header_rows :] or grid
    return {
        **_by_shape(draft, entries, table, grid),
        **_by_choices(table),
        **_by_ends(draft, table, grid),
        **_by_repeats(draft, table, grid),
        **_by_wording(draft, entries, body),
        **list_features(draft, body),
        **_by_rules(draft, table.box, graphics),
        **chart_features(table, grid, graphics),
    }


def _by_shape(draft: Draft, entries: list[Entry], table: TableRegion, grid: Grid) -> dict[str, float]:
    em, columns = draft.rows[-1].size, len(draft.columns)
    filled = [share(column) for column in zip(*grid, strict=True)]
    gaps = [(right[0] - left[1]) / em for left, right in pairwise(draft.columns)]
    sizes = [row.size for row in draft.rows]
    labels, rest = ([e.phrase.order for e in entries if (e.first > 0) == later] for later in (False, True))
    return {
        "labels_drawn_apart": bool(labels and rest) and (max(labels) < min(rest) or min(labels) > max(rest)),
        "last_column_filled": filled[-1],
        "columns": columns,
        "rows": len(grid),
        "split_rows": len([row for row in grid if len(row) - row.count("") > 1]),
        "full_rows": share([all(row) for row in grid]),
        "lines_a_row": len(draft.lines) / len(grid),
        "most_lines_in_cell": max(len(cell.lines) for cell in table.cells),
        "filled": len(table.cells) / len(grid) / columns,
        "emptiest_column": min(filled),
        "first_column_filled": filled[0],
        "spanning": share([entry.first != entry.last for entry in entries]),
        "aligned": _aligned_share(entries, columns),
        "width": (table.box[2] - table.box[0]) / em,
        "first_column_width": (draft.columns[0][1] - draft.columns[0][0]) / em,
        "narrowest_gap": min(gaps),
        "widest_gap": max(gaps),
        "size_range": max(sizes) / min(sizes),
    }


def _by_choices(table: TableRegion) -> dict[str, float]:
    """The chance that some choice in reading the table was wrong, in all and for each kind of decision."""
    chances: dict[str, float] = {"unsure_of_reading": 1}
    for choice in table.choices:
        for name in ("unsure_of_reading", f"unsure_of_{choice.decision.name}"):
            chances[name] = chances.get(name, 1) * choice.probability
    return {name: 1 - chance for name, chance in chances.items()}


def _by_ends(draft: Draft, table: TableRegion, grid: Grid) -> dict[str, float]:
    """What the first and last rows look like."""
    first, last, size = grid[0], grid[-1], median([row.size for row in draft.rows])
    steps = draft.steps[1:]
    step = max(median(steps), 1)
    header = [cell for cell in table.cells if cell.row < table.header_rows]
    named = {cell.column + n for cell in header for n in range(cell.column_span)}
    return {
        "header_rows": table.header_rows,
        "named_columns": len(named - {0}) / (len(first) - 1),
        "first_row_filled": share(first),
        "first_row_is_label": not any(first[1:]),
        "first_row_figures": share([is_quantity(text) for text in first[1:]]),
        "first_row_words": max(text.count(" ") for text in first),
        "first_line_phrases": len(draft.lines[0]),
        "first_line_span": (draft.lines[0][0].last - draft.lines[0][0].first) / len(first),
        "first_cell_span": table.cells[0].column_span / len(first),
        "first_cell_column": table.cells[0].column,
        "corner_is_raised": draft.lines[0][-1].last == 0 and draft.lines[1][0].first > 0,
        "first_line_is_bold": draft.lines[0][0].is_bold,
        "last_row_filled": share(last),
        "last_row_is_label": not any(last[1:]),
        "last_row_words": max(text.count(" ") for text in last),
        "last_line_span": (draft.lines[-1][0].last - draft.lines[-1][0].first) / len(first),
        "ends_in_total": is_total(phrase.text for phrase in draft.rows[-1].phrases),
        "first_line_size": draft.rows[0].size / size,
        "last_line_size": draft.rows[-1].size / size,
        "first_step": steps[0] / step,
        "last_step": steps[-1] / step,
        "widest_step": max(steps) / step,
        "last_lines_alone": len(list(takewhile(lambda line: len(line) == 1, reversed(draft.lines)))),
        "first_lines_alone": len(list(takewhile(lambda line: len(line) == 1, draft.lines))),
    }


def _by_repeats(draft: Draft, table: TableRegion, grid: Grid) -> dict[str, float]:
    """The signs that a second table starts further down."""
    body = grid[table.header_rows :]
    is_record = [any(map(is_quantity, row[1:])) for row in body]
    names = {text for row in grid[: table.header_rows] for text in row[1:] if text}
    labels = [row[0] for row in body if row[0]]
    is_bold = [line[-1].is_bold and not line[-1].is_value for line in draft.lines if len(line) > 1]
    return {
        "records": share(is_record),
        "names_repeated": max((len(names.intersection(row)) for row in body), default=0) / max(len(names), 1),
        "words_among_figures": _words_among_figures(body),
        "labels_repeated": 1 - len(set(labels)) / max(len(labels), 1),
        "bold_names_after_plain": sum(lower and not upper for upper, lower in pairwise(is_bold)),
    }


def _words_among_figures(body: Grid) -> float:
    """The largest share of the columns of figures in which one row has words, as a second header does."""
    kinds = [[text and (1 if is_value(text) else -1) for text in row[1:]] for row in body[:SAMPLE]]
    columns = [column for column in zip(*kinds, strict=True) if column.count(1) > column.count(-1)]
    return max((row.count(-1) / len(row) for row in zip(*columns, strict=True)), default=0)


def _by_wording(draft: Draft, entries: list[Entry], body: Grid) -> dict[str, float]:
    sample = sample_of(entries, SAMPLE)
    labels = [row[0] for row in body if row[0]]
    # An address has a street and a town once. A column of a table has them in every row, or not at all.
    postal = Counter(entry.first for entry in sample if may_be_postal(entry.text))
    return {
        "columns_like_addresses": share([0 < postal[at] <= 2 for at in range(len(draft.columns))]),
        "figures": share([entry.is_value for entry in entries]),
        "label_figures": share([is_value(label) for label in labels]),
        "prose": share([is_prose(entry.phrase) for entry in sample]),
        "starts_small": share([entry.text[0].islower() for entry in sample]),
        "letters_a_line": sum(len(entry.text) for entry in sample) / len(sample),
        "fixed_pitch": share([entry.phrase.pitch for entry in sample]),
        "italic": share([entry.phrase.words[0].font.italic for entry in sample]),
        "code_signs": share([has_code_sign(entry.text) for entry in sample]),
        "tagged_in_table": share([entry.phrase.tag.table for entry in sample]),
        "addresses": share(["@" in entry.text for entry in sample]),
        "colons": share([":" in label for label in labels]),
    }


def _by_rules(draft: Draft, box: Box, graphics: Graphics) -> dict[str, float]:
    x0, top, x1, bottom = box
    em, level = draft.rows[0].size, draft.rules.horizontal.tolist()
    across = [y for left, y, right, _ in level if right - left > ACROSS * (x1 - x0)]
    heights = [top, *[rule[1] for rule in level], bottom]
    first, last = middle_of(draft.rows[0]), middle_of(draft.rows[-1])
    _, wall_tops, _, wall_feet = draft.rules.vertical.T.tolist()
    features: dict[str, float] = {
        "in_grid": draft.in_grid,
        "ruled_dividers": share([divider.ruled for divider in draft.dividers]),
        "ruled_lines": share(draft.shaded),
        "rules_across": len(across),
        "has_top_rule": any(y < first for y in across),
        "has_foot_rule": any(y > last for y in across),
        "walls_stick_up": (top - min([top, *wall_tops])) / em,
        "walls_stick_down": (max([bottom, *wall_feet]) - bottom) / em,
        "tallest_band": max(lower - upper for upper, lower in pairwise(heights)) / em,
        "fills": len(touching(graphics.fills, box)) / len(draft.lines),
        "size": em / graphics.em,
        "has_caption_inside": 0,
    }
    for kind in ("table", "figure"):
        near = [c.baseline for c in graphics.captions.get(kind, ()) if c.x0 < x1 and c.x1 > x0 - FAR * em]
        features[f"{kind}_caption_above"] = min([FAR, *((top - y) / em for y in near if y < first)])
        features[f"{kind}_caption_below"] = min([FAR, *((y - bottom) / em for y in near if y > bottom)])
        features["has_caption_inside"] += any(first <= y <= bottom for y in near)
    return features


def _aligned_share(entries: list[Entry], columns: int) -> float:
    """The share of entries that have the same edge or centre as the next entry in their column."""
    stacks: list[list[Phrase]] = [[] for _ in range(columns)]
    for entry in entries:
        stacks[entry.first].append(entry.phrase)
    return share([lines_up(*pair, SAME_MARGIN) for stack in stacks for pair in pairwise(stack)])
