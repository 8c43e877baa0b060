"""The stage from a page's units to its blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from pdflayout.geometry.lines.phrases import phrase_of
from pdflayout.geometry.lines.rows import find_rows, row_of
from pdflayout.geometry.model import WordBox, enclose
from pdflayout.records import Role
from pdflayout.structure.headings import Heading
from pdflayout.structure.model import Block, Form
from pdflayout.structure.outline import Outline
from pdflayout.structure.paragraphs import Paragraph
from pdflayout.structure.roles import find_roles
from pdflayout.structure.spacing import DEEPEST_INDENT, EDGE_TOLERANCE
from pdflayout.structure.text_lines import TextLine, read_lines, row_text
from pdflayout.structure.units import Unit
from pdflayout.text.markers import marker_kind


def find_blocks(units: Sequence[Unit], outline: Outline, height: float, is_first: bool) -> list[Block]:
    """The page's blocks in reading order. Each word of the units is in exactly one."""
    headings = outline.headings(units)
    blocks: list[Block] = []
    roles = find_roles(units, outline.body, height)
    title = next((at for at, heading in headings.items() if is_first and outline.is_title(heading)), 0)
    for at in _title_first(units, title):
        unit, role = units[at], roles[at]
        if (
            at in headings
            and role not in ("caption", "formula")
            and not (role == "footnote" and headings[at].words)
        ):
            blocks += _heading_blocks(unit, headings[at], outline.level(headings[at]))
        else:
            blocks.append(_block(unit, role))
    runs = groupby(blocks, key=lambda block: block.role == "item")
    return [block for are_items, run in runs for block in (_nested(list(run)) if are_items else run)]


def _title_first(units: Sequence[Unit], title: int) -> list[int]:
    """The units' positions. A side column that would be read before the title goes to the page's end."""
    beside = [at for at in range(title) if units[at].box[3] > units[title].box[3]]
    return [*(at for at in range(len(units)) if at not in beside), *beside]


def _block(unit: Unit, role: Role) -> Block:
    if unit.table:
        return Block(
            role, "placed", unit.box, unit.table.rows, tuple(map(row_text, unit.table.rows)), unit.table
        )
    if unit.is_figure:
        rows = tuple(find_rows(phrase for part in unit.parts for row in part.rows for phrase in row.phrases))
        return Block(
            role, "separate" if unit.sheet.angle else "placed", unit.box, rows, tuple(map(row_text, rows))
        )
    lines = [line for part in unit.parts for line in part.lines]
    form = _form(unit.parts[0], role)
    rows, texts = tuple(line.row for line in lines), tuple(line.text for line in lines)
    return Block(role, form, unit.box, rows, texts, parts=unit.parts)


def _form(paragraph: Paragraph, role: Role) -> Form:
    if role in ("heading", "code"):
        return "listing" if role == "code" else "wrapped"
    if paragraph.kind in ("prose", "item"):
        return "wrapped"
    lines = paragraph.lines
    has_fields = any(line.has_fields for line in lines)
    starts, ends = [line.start for line in lines], [line.end for line in lines]
    centres = [(line.start + line.end) / 2 for line in lines]
    is_ranged = min(max(edges) - min(edges) for edges in (starts, centres, ends)) < lines[0].size / 2
    return "separate" if is_ranged and not has_fields and role != "formula" else "placed"


def _heading_blocks(unit: Unit, heading: Heading, level: int) -> Iterator[Block]:
    if not heading.words:
        yield replace(_block(unit, "heading"), level=level)
        return
    first, *later = unit.parts
    lead, rest = _split(first.lines, heading.words)
    for parts, role in (
        ((first._replace(lines=lead),), "heading"),
        ((first._replace(lines=rest, kind="prose"), *later), "paragraph"),
    ):
        own = unit._replace(parts=parts, box=unit.sheet.to_page(enclose(part.box for part in parts)))
        yield (
            replace(_block(own, "heading"), level=level, runs_in=True)
            if role == "heading"
            else _block(own, "paragraph")
        )


def _split(lines: Sequence[TextLine], count: int) -> tuple[tuple[TextLine, ...], tuple[TextLine, ...]]:
    """The lines up to so many words, and those after."""
    at = 0
    while count >= len(lines[at].words):
        count -= len(lines[at].words)
        at += 1
    lead, rest = lines[at].words[:count], lines[at].words[count:]
    return (*lines[:at], *_as_line(lead)), (*_as_line(rest), *lines[at + 1 :])


def _as_line(words: Sequence[WordBox]) -> list[TextLine]:
    return read_lines([row_of([phrase_of(sorted(words, key=lambda word: word.x0))])]) if words else []


def _nested(items: list[Block]) -> Iterator[Block]:
    """The items of a list with their levels: by their indents, and in a new column by their markers."""
    open_lists: list[tuple[float, str]] = []
    for item in items:
        line = item.parts[0].lines[0]
        start, kind = line.start, marker_kind(line.text)
        # Numbers may be ranged right, so that a longer one starts further out.
        slack = line.size * (1.0 if kind in [own for _, own in open_lists[-1:]] else EDGE_TOLERANCE)
        if open_lists and abs(start - open_lists[-1][0]) > 2 * DEEPEST_INDENT * line.size:
            kinds = [own for _, own in open_lists]
            shift = start - open_lists[kinds.index(kind) if kind in kinds else -1][0]
            open_lists = [(x + shift, own) for x, own in open_lists]
        while open_lists and not _is_inside(start, kind, *open_lists[-1], slack):
            open_lists.pop()
        open_lists.append((start, kind))
        yield replace(item, level=len(open_lists))


def _is_inside(start: float, kind: str, outer_start: float, outer_kind: str, slack: float) -> bool:
    """Letters and bullets under numbers are a level down, even at the same indent."""
    return start > outer_start + slack or (
        start > outer_start - slack and "1" in outer_kind and "1" not in kind
    )
