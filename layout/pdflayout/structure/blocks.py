"""The stage from a page's units, with their roles, to its blocks in reading order."""

import re
from collections.abc import Iterator, Sequence
from operator import attrgetter

from pdflayout.base.content import Box
from pdflayout.base.tags import Description
from pdflayout.geometry.lines.rows import find_rows
from pdflayout.geometry.model import TableRegion, enclose, has_centre_in
from pdflayout.structure.continuations import Summary, find_continuations, find_pairs, summary_of
from pdflayout.structure.furniture import Body
from pdflayout.structure.lists import Indent, Nesting
from pdflayout.structure.model import Form, PlacedBlock
from pdflayout.structure.paragraphs import Paragraph
from pdflayout.structure.text_lines import row_text
from pdflayout.structure.units import Unit
from pdflayout.text.markers import marker_kind
from pdflayout.text.patterns import pattern

# Notes or figures that interrupt a paragraph go before it if at most this many of its lines precede them.
BARELY_BEGUN = 3
# A side column is at most this share as wide as the text beside it.
SIDE_COLUMN = 0.6

# A file's name describes nothing, and Word's own descriptions are guesses such as "A close-up of a logo".
_NO_DESCRIPTION = pattern(
    r"\.(?:png|jpe?g|gif|bmp|tiff?|svg|[ew]mf|eps|pdf)\b|automatically generated|AI-generated content",
    re.IGNORECASE,
)


def find_blocks(number: int, units: Sequence[Unit], page: Body) -> list[PlacedBlock]:
    """The blocks of the page with this number, in reading order. Each word is in exactly one."""
    summaries = [summary_of(unit, number, at) for at, unit in enumerate(units)]
    labels: dict[Box | None, list[int]] = {figure: [] for figure in page.figures}
    for at, unit in enumerate(units):
        if unit.role == "figure":
            labels[unit.figure].append(at)
    blocks: list[PlacedBlock] = []
    for chain in _chains(summaries):
        first = units[chain[0]]
        if first.role != "figure":
            blocks.append(_block([units[at] for at in chain], tuple(summaries[at] for at in chain)))
        elif first.figure and chain[0] == (members := labels[first.figure])[0]:
            blocks.append(_figure(first.figure, [units[at] for at in members], summaries[chain[0]]))
    for figure in page.figures:
        if not labels[figure]:
            blocks.insert(_place_of(figure, blocks), PlacedBlock("figure", "placed", figure, (), ()))
    if page.tags and page.figures:
        blocks = [_described(each, page.tags.figures) if each.role == "figure" else each for each in blocks]
    return list(_nested(_title_first(blocks) if number == 1 else blocks))


def _chains(summaries: Sequence[Summary]) -> list[list[int]]:
    """The units' positions in reading order, as one list for each block. A paragraph may have several."""
    continuations = find_continuations(find_pairs(summaries))
    placed: list[tuple[int, list[int]]] = []
    for at in set(range(len(summaries))) - set(continuations.values()):
        chain = [at]
        while chain[-1] in continuations:
            chain.append(continuations[chain[-1]])
        may_wait = at > 0 and len(chain) > 1
        is_deferred = may_wait and _has_barely_begun(summaries[at - 1], summaries[at], summaries[chain[1]])
        placed.append((chain[1] if is_deferred else at, chain))
    return [chain for _, chain in sorted(placed)]


def _has_barely_begun(above: Summary, opening: Summary, rest: Summary) -> bool:
    """Whether so little of a paragraph precedes an interruption that all of it should follow instead.

    This holds only after prose, so that a paragraph is never parted from its heading or its list.
    """
    follows_prose = above.is_wrapped and above.lines > 1 and opening.role == "paragraph"
    return follows_prose and opening.lines <= min(BARELY_BEGUN, rest.lines - 1)


def _block(units: Sequence[Unit], summaries: tuple[Summary, ...]) -> PlacedBlock:
    first = units[0]
    box = first.sheet.to_page(enclose([unit.box for unit in units]) if units[1:] else first.box)
    if isinstance(first.body, TableRegion):
        texts = tuple(map(row_text, first.body.rows))
        return PlacedBlock("table", "placed", box, first.body.rows, texts, first.body, summaries=summaries)
    parts = tuple(unit.body for unit in units if isinstance(unit.body, Paragraph))
    lines = [line for part in parts for line in part.lines]
    line, column = lines[0], (summaries[0].page, *summaries[0].column)
    start = line.start if first.role == "item" else min([other.start for other in parts[0].lines])
    return PlacedBlock(
        first.role,
        _form(first.body, first),
        box,
        tuple(map(attrgetter("row"), lines)),
        tuple(map(attrgetter("text"), lines)),
        level=first.level,
        parts=parts,
        runs_in=first.runs_in,
        summaries=summaries,
        indent=Indent(start, line.text_start, line.size, marker_kind(line.marker), column),
        is_aside=first.is_aside,
        is_hidden=first.sheet.is_hidden,
    )


def _form(paragraph: Paragraph, unit: Unit) -> Form:
    if unit.role == "code":
        return "listing"
    if unit.role == "heading" or (paragraph.kind in ("prose", "item") and not unit.is_formula):
        return "wrapped"
    lines = paragraph.lines
    has_fields = any(line.has_fields for line in lines)
    starts, ends = [line.start for line in lines], [line.end for line in lines]
    centres = [(line.start + line.end) / 2 for line in lines]
    is_aligned = min(max(edges) - min(edges) for edges in (starts, centres, ends)) < lines[0].size / 2
    return "separate" if is_aligned and not has_fields and unit.role != "formula" else "placed"


def _figure(figure: Box, labels: Sequence[Unit], summary: Summary) -> PlacedBlock:
    """A figure's block. Labels in the direction of the first keep their positions, and the others follow."""
    sheet = labels[0].sheet
    level = [row for unit in labels if unit.sheet is sheet for row in unit.body.rows]
    rows = tuple(find_rows(phrase for row in level for phrase in row.phrases))
    turned = [row_text(row) for unit in labels if unit.sheet is not sheet for row in unit.body.rows]
    box = enclose([figure, *(unit.sheet.to_page(unit.box) for unit in labels)])
    form: Form = "separate" if sheet.angle else "placed"
    return PlacedBlock("figure", form, box, rows, (*map(row_text, rows), *turned), summaries=(summary,))


def _described(figure: PlacedBlock, descriptions: Sequence[Description]) -> PlacedBlock:
    """The figure, with the alternative texts of the pictures inside it as its description."""
    inside = (text for text, box in descriptions if has_centre_in(box, figure.box))
    texts = (text for text in inside if not _NO_DESCRIPTION.search(text))
    return figure._replace(description=" ".join(" ".join(dict.fromkeys(texts)).split()))


def _place_of(figure: Box, blocks: Sequence[PlacedBlock]) -> int:
    """The index at which to insert a figure without labels: that of the first block under it."""
    x0, top, x1, bottom = figure
    boxes = [block.box for block in blocks]
    are_under = [box[0] < x1 and x0 < box[2] and 2 * box[1] > top + bottom for box in boxes]
    return [*are_under, True].index(True)


def _title_first(blocks: list[PlacedBlock]) -> list[PlacedBlock]:
    """Move a narrow side column to the end of page 1 if it would be read before the largest heading."""
    headings = (at for at, block in enumerate(blocks) if block.role == "heading")
    title = max(headings, key=lambda at: blocks[at].rows[0].size, default=0)
    beside = [at for at in range(title) if blocks[at].box[3] > blocks[title].box[3]]
    if not beside:
        return blocks
    widths = [block.box[2] - block.box[0] for block in blocks]
    foot = max(blocks[at].box[3] for at in beside)
    level = [widths[at] for at in range(title, len(blocks)) if blocks[at].box[1] < foot]
    if max(widths[at] for at in beside) > SIDE_COLUMN * max(level):
        return blocks
    return [*(block for at, block in enumerate(blocks) if at not in beside), *(blocks[at] for at in beside)]


def _nested(blocks: Sequence[PlacedBlock]) -> Iterator[PlacedBlock]:
    """The blocks, with the levels that the items have on this page."""
    nesting = Nesting()
    for block in blocks:
        if block.role == "item" and block.indent:
            yield block._replace(level=nesting.add_item(block.indent))
        else:
            nesting.add_text(block.indent if block.role != "heading" else None)
            yield block
