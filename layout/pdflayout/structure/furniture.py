"""Take the running heads out of a page's layout."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pdflayout.base.arrays import median
from pdflayout.base.content import Box, Floats, PageContent
from pdflayout.base.tags import PageTags
from pdflayout.geometry.lines.rows import find_rows, lines_of, row_of
from pdflayout.geometry.model import Columns, Lines, PageLayout, Phrase, Region, Sheet, enclose, leaves
from pdflayout.geometry.selection import Selection, selected
from pdflayout.structure.candidates import Candidate, find_candidates, type_weights
from pdflayout.structure.model import PlacedBlock
from pdflayout.structure.text_lines import row_text
from pdflayout.structure.typefaces import Type
from pdflayout.structure.units import Unit, find_units

# A slide's type is larger than this share of the page's height. 12-point print on a landscape page is not.
SLIDE_TYPE = 1 / 45


def furniture_blocks(layout: PageLayout, heads: Sequence[Box]) -> list[PlacedBlock]:
    """A block for each running head, footer or page number, from the top down."""
    blocks = []
    for head in sorted(heads, key=lambda box: box[1]):
        for sheet in layout.sheets:
            near = (leaf for leaf in leaves(sheet.regions) if _touches(sheet.to_page(leaf.box), head))
            phrases = (phrase for leaf in near for row in leaf.rows for phrase in row.phrases)
            if rows := tuple(find_rows(phrase for phrase in phrases if _is_in_heads(phrase, sheet, [head]))):
                box = sheet.to_page(enclose(row.box for row in rows))
                blocks.append(PlacedBlock("furniture", "separate", box, rows, tuple(map(row_text, rows))))
    return blocks


class Body(NamedTuple):
    """A page without its running heads."""

    layout: PageLayout
    units: list[Unit]
    figures: list[Box]
    candidates: list[Candidate]
    weights: dict[Type, int]  # how much of its text is in each type
    size: tuple[float, float]  # the page's width and height
    rules: Floats
    fills: Floats
    heads: Sequence[Box]  # where the running heads were
    tags: PageTags | None

    @property
    def is_slide(self) -> bool:
        width, height = self.size
        sizes = (candidate.style.type.size for candidate in self.candidates)
        return width > height and median([*sizes] or [0]) > SLIDE_TYPE * height


def body_of(
    layout: PageLayout,
    content: PageContent,
    heads: Sequence[Box],
    lay_out: Callable[[PageContent], PageLayout],
) -> Body:
    """The page without the text in `heads`. It is laid out anew if a head was read as part of a table."""
    try:
        sheets = [replace(each, regions=_without_heads(each.regions, each, heads)) for each in layout.sheets]
        layout = PageLayout(tuple(sheet for sheet in sheets if sheet.regions))
    except _InTableError:
        layout = lay_out(selected(content, Selection(), heads))
    units, figures = find_units(layout, content)
    candidates, size = list(find_candidates(units)), (content.width, content.height)
    weights, tags = type_weights(candidates, units), content.glyphs.tags
    return Body(layout, units, figures, candidates, weights, size, content.rules, content.fills, heads, tags)


class _InTableError(Exception):
    """A running head lies inside a table, so it cannot simply be cut out."""


def _without_heads(regions: Iterable[Region], sheet: Sheet, heads: Sequence[Box]) -> tuple[Region, ...]:
    kept: list[Region] = []
    for region in regions:
        if not any(_touches(sheet.to_page(region.box), head) for head in heads):
            kept.append(region)
        elif isinstance(region, Columns):
            stacks = tuple(filter(None, (_without_heads(stack, sheet, heads) for stack in region.stacks)))
            inner = [part for stack in stacks for part in stack]
            kept += [Columns(stacks, enclose(part.box for part in inner))] if len(stacks) > 1 else inner
        elif isinstance(region, Lines):
            phrases = ([p for p in row.phrases if not _is_in_heads(p, sheet, heads)] for row in region.rows)
            rows = [row_of(rest) for rest in phrases if rest]
            kept += [lines_of(rows)] if rows else []
        elif any(_is_in_heads(phrase, sheet, heads) for row in region.rows for phrase in row.phrases):
            raise _InTableError
        else:
            kept.append(region)
    return tuple(kept)


def _is_in_heads(phrase: Phrase, sheet: Sheet, heads: Sequence[Box]) -> bool:
    x0, top, x1, bottom = sheet.to_page(phrase.box)
    x, y = (x0 + x1) / 2, (top + bottom) / 2
    return any(_touches((x, y, x, y), head) for head in heads)


def _touches(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]
