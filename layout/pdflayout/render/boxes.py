"""pdftotext's -bbox, -bbox-layout or -tsv, from our own words and regions.

flow     a region: some lines of one column, or a table
  block  a paragraph, or one line of a cell
    line a phrase
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from pdflayout.base.content import Box
from pdflayout.geometry.model import Lines, PageLayout, Phrase, Sheet, TableRegion, WordBox, enclose, leaves
from pdflayout.options import POINTS_PER_INCH, Options
from pdflayout.render.outputs import Target
from pdflayout.render.xhtml import document, escape, text_document
from pdflayout.structure.analysis import Analysis
from pdflayout.structure.paragraphs import paragraphs

_TSV_HEADER = "level page_num par_num block_num line_num word_num left top width height conf text"


class _Node(NamedTuple):
    box: Box
    children: "list[_Node]"
    text: str = ""


class _View(NamedTuple):
    """Where the output's origin is on the page, and its pixels to the point."""

    x: float
    y: float
    scale: float


def write_page(page: Analysis, options: Options) -> str:
    """As in pdftotext, the page's own size follows neither the resolution nor the page's rotation."""
    content, mode = page.whole.content, options.mode
    x0, top, x1, bottom = (options.cropbox and content.crop_box) or (0, 0, content.width, content.height)
    width, height = (bottom - top, x1 - x0) if content.rotation % 180 else (x1 - x0, bottom - top)
    flows = list(_flows(page.layout, _View(x0, top, options.resolution / POINTS_PER_INCH)))
    if mode == "tsv":
        return "".join(_tsv_rows(page.number, width, height, flows))
    lines = (line for flow in flows for block in flow.children for line in block.children)
    body = _nested_elements(flows) if mode == "bbox-layout" else (_words(line, 4) for line in lines)
    return f'  <page width="{width:f}" height="{height:f}">\n{"".join(body)}  </page>\n'


def join_pages(pages: Iterable[str], target: Target) -> Iterator[str]:
    if target.options.mode != "tsv":
        return document("doc", pages, target)
    rows = chain([_TSV_HEADER.replace(" ", "\t") + "\n"], pages)
    return text_document(rows, target) if target.options.htmlmeta else map(target.encoder.approximate, rows)


def _flows(layout: PageLayout, view: _View) -> Iterator[_Node]:
    for sheet in layout.sheets:
        for region in leaves(sheet.regions):
            yield _parent(
                _parent(_parent(_word(word, sheet, view) for word in line.words) for line in block)
                for block in _blocks(region)
            )


def _blocks(region: Lines | TableRegion) -> list[list[Phrase]]:
    if isinstance(region, TableRegion):
        return [[phrase] for row in region.rows for phrase in row.phrases]
    return [[phrase for row in block.rows for phrase in row.phrases] for block in paragraphs(region)]


def _parent(children: Iterable[_Node]) -> _Node:
    nodes = list(children)
    return _Node(enclose(node.box for node in nodes), nodes)


def _word(word: WordBox, sheet: Sheet, view: _View) -> _Node:
    top, bottom = word.baseline - word.font.ascent * word.size, word.baseline + word.font.descent * word.size
    box = sheet.to_page(word.turned or (word.x0, top, word.x1, bottom))
    # A box stops at the page's edge: some readers of this format take no minus sign.
    x0, top, x1, bottom = (
        max(0.0, edge - origin) * view.scale for edge, origin in zip(box, (view.x, view.y) * 2, strict=True)
    )
    return _Node((x0, top, x1, bottom), [], word.text)


def _attributes(node: _Node) -> str:
    return 'xMin="{:f}" yMin="{:f}" xMax="{:f}" yMax="{:f}"'.format(*node.box)


def _words(line: _Node, indent: int) -> str:
    margin = " " * indent
    return "".join(f"{margin}<word {_attributes(w)}>{escape(w.text)}</word>\n" for w in line.children)


def _nested_elements(flows: list[_Node]) -> Iterator[str]:
    for flow in flows:
        yield "    <flow>\n"
        for block in flow.children:
            yield f"      <block {_attributes(block)}>\n"
            for line in block.children:
                yield f"        <line {_attributes(line)}>\n"
                yield _words(line, 10)
                yield "        </line>\n"
            yield "      </block>\n"
        yield "    </flow>\n"


def _tsv_rows(number: int, width: float, height: float, flows: list[_Node]) -> Iterator[str]:
    yield _tsv_row(1, (number, 0, 0, 0, 0), (0, 0, width, height), "###PAGE###")
    for f, flow in enumerate(flows):
        for b, block in enumerate(flow.children):
            yield _tsv_row(3, (number, f, b, 0, 0), block.box, "###FLOW###")
            for n, line in enumerate(block.children):
                yield _tsv_row(4, (number, f, b, n, 0), line.box, "###LINE###")
                for w, word in enumerate(line.children):
                    yield _tsv_row(5, (number, f, b, n, w), word.box, word.text)


def _tsv_row(level: int, counters: tuple[int, ...], box: Box, text: str) -> str:
    decimals, confidence = (2, 100) if level == 5 else (6, -1)
    sizes = (f"{value:.{decimals}f}" for value in (box[0], box[1], box[2] - box[0], box[3] - box[1]))
    return "\t".join(map(str, (level, *counters, *sizes, confidence, text))) + "\n"
