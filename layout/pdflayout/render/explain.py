"""The explain output: an SVG of the pages with the words, regions, rules and anchors that were found."""

import math
from collections.abc import Iterable, Iterator
from html import escape
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from pdflayout.base.content import Box
from pdflayout.base.measures import ASCENT
from pdflayout.base.spooling import CHUNK_BYTES
from pdflayout.fitted import Choice
from pdflayout.geometry.model import Columns, Lines, PageLayout, Region, Sheet, TableRegion, WordBox, leaves
from pdflayout.options import Options
from pdflayout.render.grid import place_rows
from pdflayout.render.outputs import Target
from pdflayout.structure.analysis import Analysis
from pdflayout.text.patterns import pattern

# The space around pages, which holds their titles, and the room for the legend, in points.
_GUTTER = 36
_LEGEND_WIDTH, _LEGEND_HEIGHT = 580, 24
# Frames stand this far off their regions, in points, so that they hide neither text nor each other.
_REGION_PADDING, _COLUMN_PADDING = 2, 4
_NOTE_STEP = 10  # points between the lines under a page, which tell its fitted choices

# The scale's ticks are this many points apart, or tens of times that on a huge page.
_TICK_STEP, _TICKS_A_LABEL, _MAX_TICKS = 10, 5, 400

# Times is narrow, so words stay apart even in viewers that do not fit them to their lengths.
_STYLE = """<style>
text { font-family: 'Times New Roman', Times, serif; fill: #222 }
.title { font: 10px sans-serif }
rect, line { fill: none; stroke-width: 0.6 }
.desk { fill: #e8e8e8 }
.paper { fill: #fff; stroke: #999 }
.fill { fill: #000; fill-opacity: 0.05 }
.image { fill: #000; fill-opacity: 0.05; stroke: #bbb }
.scale, .note { font: 7px sans-serif }
.tick { stroke: #555 }
.rule { stroke: #000 }
.phrase { fill: #f0e442; fill-opacity: 0.3 }
.lines { stroke: #0072b2 }
.table { stroke: #009e73; stroke-width: 1.2 }
.cell { stroke: #009e73; stroke-width: 0.3 }
.column { stroke: #e69f00; stroke-width: 1; stroke-dasharray: 4 2 }
.anchor { stroke: #b0309a; stroke-width: 1 }
.removed { fill: #d00; fill-opacity: 0.2; stroke: #d00 }
</style>
"""
_LEGEND = ("phrase", "lines", "table", "cell", "column", "anchor", "rule", "removed")
_NOT_XML = pattern("[^\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class Picture(NamedTuple):
    """One page's SVG elements, in the page's own coordinates."""

    title: str
    width: float
    height: float
    elements: str


def write_page(page: Analysis, options: Options) -> Picture:
    """Draw what the options leave of a page, and in red what they remove."""
    content, (_, status, recognised) = page.content, page.whole
    parts = [_rect("paper", (0, 0, content.width, content.height))]
    parts += [_rect("fill", box) for box in content.fills.tolist()]
    parts += [_rect("image", box) for box in content.images.tolist()]
    parts += [_line("rule", rule) for rule in content.rules.tolist()]
    for sheet in page.layout.sheets:
        parts += _turned(sheet, _regions(sheet.regions))
    for sheet in page.removed.sheets:
        removed = (part for leaf in leaves(sheet.regions) for part in _phrases("removed", leaf))
        parts += _turned(sheet, removed)
    parts += _scale(content.width, content.height)
    notes = [*_table_notes(page.layout), *map(_in_words, page.outline.choices(page.number, page.body))]
    parts += [
        f'<text class="note" y="{content.height + number * _NOTE_STEP:.2f}">{_as_xml(note)}</text>\n'
        for number, note in enumerate(notes, 1)
    ]
    title = f"Page {page.number}: {status}" + (", recognised by OCR" if recognised else "")
    return Picture(title, content.width, content.height + len(notes) * _NOTE_STEP, "".join(parts))


def _table_notes(layout: PageLayout) -> Iterator[str]:
    regions = (region for sheet in layout.sheets for region in leaves(sheet.regions))
    tables = (region for region in regions if isinstance(region, TableRegion))
    for number, table in enumerate(tables, 1):
        yield from (f"Table {number}: {_in_words(choice)}" for choice in table.choices)


def _in_words(choice: Choice) -> str:
    """Such as "it has no header, 82% (first_is_record 1: +2.1, length 0: -0.9)"."""
    reasons = ", ".join(f"{name} {value:.3g}: {weight:+.1f}" for name, value, weight in choice.reasons())
    return f"{choice.claim}, {choice.probability:.0%} ({reasons})"


def join_pages(pictures: Iterable[Picture], target: Target) -> Iterator[str]:
    """One SVG, in pieces, with the pages one under the other. Its size comes first, so they have to wait."""
    width, height = float(_LEGEND_WIDTH), float(_LEGEND_HEIGHT + _GUTTER)
    with SpooledTemporaryFile(CHUNK_BYTES, "w+", encoding="utf-8") as pages:
        for picture in pictures:
            pages.write(f'<g transform="translate({_GUTTER} {height:.2f})">\n')
            pages.write(f'<text class="title" y="-19">{picture.title}</text>\n{picture.elements}</g>\n')
            width, height = max(width, picture.width), height + picture.height + _GUTTER
        width += 2 * _GUTTER
        size = f'width="{width:.0f}" height="{height:.0f}" viewBox="0 0 {width:.0f} {height:.0f}"'
        yield f'<svg xmlns="http://www.w3.org/2000/svg" {size}>\n{_STYLE}'
        yield _rect("desk", (0, 0, width, height)) + "".join(_legend())
        pages.seek(0)
        while lines := pages.readlines(CHUNK_BYTES):
            yield "".join(lines)
    yield "</svg>\n"


def _scale(width: float, height: float) -> Iterator[str]:
    """Ticks in points along the top and the left, from which a crop or a divider can be read off."""
    step = _TICK_STEP * 10 ** max(math.ceil(math.log10(max(width, height, 1) / (_TICK_STEP * _MAX_TICKS))), 0)
    for number, x in enumerate(range(0, int(width) + 1, step)):
        yield _line("tick", (x, 0, x, -3 if number % _TICKS_A_LABEL else -6))
        if not number % _TICKS_A_LABEL:
            yield f'<text class="scale" x="{x}" y="-8" text-anchor="middle">{x}</text>\n'
    for number, y in enumerate(range(0, int(height) + 1, step)):
        yield _line("tick", (0, y, -3 if number % _TICKS_A_LABEL else -6, y))
        if not number % _TICKS_A_LABEL:
            yield f'<text class="scale" x="-7" y="{y + 2}" text-anchor="end">{y}</text>\n'


def _legend() -> Iterator[str]:
    for index, kind in enumerate(_LEGEND):
        x, is_line = _GUTTER + index * _LEGEND_WIDTH / len(_LEGEND), kind in ("anchor", "rule")
        yield _line(kind, (x, 15, x + 14, 15)) if is_line else _rect(kind, (x, 10, x + 14, 20))
        yield f'<text class="title" x="{x + 18:g}" y="19">{kind}</text>\n'


def _turned(sheet: Sheet, parts: Iterable[str]) -> list[str]:
    return [f'<g transform="rotate({sheet.angle:g})">\n', *parts, "</g>\n"]


def _regions(regions: Iterable[Region]) -> Iterator[str]:
    for region in regions:
        if isinstance(region, Columns):
            for stack in region.stacks:
                x0, x1 = min(inner.box[0] for inner in stack), max(inner.box[2] for inner in stack)
                yield _rect("column", (x0, region.box[1], x1, region.box[3]), _COLUMN_PADDING)
                yield from _regions(stack)
            continue
        yield _rect("table" if isinstance(region, TableRegion) else "lines", region.box, _REGION_PADDING)
        yield from _phrases("phrase", region)
        if isinstance(region, TableRegion):
            yield from (_rect("cell", cell.box) for cell in region.cells)
        for placed in place_rows(region):
            _, top, _, bottom = placed.row.box
            yield from (_line("anchor", (x, top, x, bottom)) for x in placed.anchors)


def _phrases(kind: str, region: Lines | TableRegion) -> Iterator[str]:
    for row in region.rows:
        for phrase in row.phrases:
            yield _rect(kind, phrase.box)
            yield from map(_word, phrase.words)


def _word(word: WordBox) -> str:
    text = _as_xml(word.text)
    if word.turned:
        x0, top, x1, bottom = word.turned
        place = f'transform="translate({x0 + ASCENT * (x1 - x0):.2f} {bottom:.2f}) rotate(-90)"'
        length = bottom - top
    else:
        place, length = f'x="{word.x0:.2f}" y="{word.baseline:.2f}"', word.x1 - word.x0
    fit = f'font-size="{word.size:.2f}" textLength="{length:.2f}" lengthAdjust="spacingAndGlyphs"'
    return f"<text {place} {fit}>{text}</text>\n"


def _as_xml(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def _rect(kind: str, box: Box, padding: float = 0) -> str:
    x0, top, x1, bottom = box[0] - padding, box[1] - padding, box[2] + padding, box[3] + padding
    size = f'width="{x1 - x0:.2f}" height="{bottom - top:.2f}"'
    return f'<rect class="{kind}" x="{x0:.2f}" y="{top:.2f}" {size}/>\n'


def _line(kind: str, ends: Box) -> str:
    return '<line class="{}" x1="{:.2f}" y1="{:.2f}" x2="{:.2f}" y2="{:.2f}"/>\n'.format(kind, *ends)
