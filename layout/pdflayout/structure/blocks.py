"""The stage from a page's layout to its blocks."""

from pdflayout.geometry.model import PageLayout, Sheet, TableRegion, enclose
from pdflayout.structure.model import Block, Form
from pdflayout.structure.order import Passage, reading_order
from pdflayout.structure.paragraphs import Paragraph
from pdflayout.structure.text_lines import row_text


def find_blocks(layout: PageLayout) -> tuple[Block, ...]:
    """The page's blocks in reading order. Each word of the layout is in exactly one."""
    return tuple(
        _block(passage, sheet) for sheet in layout.sheets for passage in reading_order(sheet.regions)
    )


def _block(passage: Passage, sheet: Sheet) -> Block:
    if isinstance(passage, TableRegion):
        texts = tuple(map(row_text, passage.rows))
        return Block("table", "placed", sheet.to_page(passage.box), passage.rows, texts, passage)
    lines = [line for part in passage for line in part.lines]
    box = sheet.to_page(enclose(part.box for part in passage))
    rows, texts = tuple(line.row for line in lines), tuple(line.text for line in lines)
    kind = passage[0].kind
    return Block(kind if kind in ("item", "code") else "paragraph", _form(passage[0]), box, rows, texts)


def _form(paragraph: Paragraph) -> Form:
    if paragraph.kind != "unwrapped":
        return "listing" if paragraph.kind == "code" else "wrapped"
    lines = paragraph.lines
    centres = [(line.start + line.end) / 2 for line in lines]
    ends = [line.end for line in lines]
    is_ranged = min(max(centres) - min(centres), max(ends) - min(ends)) < lines[0].size / 2
    return "separate" if is_ranged and not any(line.has_fields for line in lines) else "placed"
