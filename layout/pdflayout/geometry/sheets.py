"""Run the stages of the geometry, once for each direction of text on a page."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from pdflayout.base.arrays import middle
from pdflayout.base.content import PageContent
from pdflayout.base.limits import MAX_TRIED
from pdflayout.geometry.columns.margin_scales import apart_from_scales
from pdflayout.geometry.formulas.seeds import find_seeds
from pdflayout.geometry.graphics import graphics_of, with_captions, with_typed_rules
from pdflayout.geometry.lines.baselines import find_lines
from pdflayout.geometry.lines.directions import MAX_SKEW, upright_parts
from pdflayout.geometry.lines.hidden import shown_then_hidden
from pdflayout.geometry.lines.ink import Ink, visible_ink
from pdflayout.geometry.lines.overprint import resolve_overprint
from pdflayout.geometry.lines.phrases import find_phrases
from pdflayout.geometry.lines.rows import as_one_line, find_rows, lines_of
from pdflayout.geometry.lines.superscripts import mark_scripts, with_script_figures
from pdflayout.geometry.lines.words import find_words
from pdflayout.geometry.model import Phrase, Region, Sheet, TableRegion, leaves, turn_box
from pdflayout.geometry.regions import find_regions
from pdflayout.geometry.tables import Graphics, TableFinder
from pdflayout.geometry.tables.sideways import SidewaysHeader, sideways_headers
from pdflayout.options import Dividers
from pdflayout.text.spelling import Spelling

if TYPE_CHECKING:
    from pdflayout.geometry.formulas.finding import Formulas

WATERMARK_SIZE = 2.5  # times the body's size; with text running through it, such a phrase is no heading

_USUAL_SPELLING = Spelling()

FinderFactory = Callable[[Sequence[Phrase], Graphics], TableFinder]


class Part(NamedTuple):
    """The text of one direction, on its way to becoming a sheet."""

    angle: float
    phrases: Sequence[Phrase]
    graphics: Graphics
    formulas: "Formulas | None" = None


def find_sheets(
    content: PageContent, spelling: Spelling, column_gap: float | None, columns: Dividers | None
) -> list[Sheet]:
    """Those of the text that shows, and then those of the hidden text."""
    parts, *hidden = (
        text_parts(layer, spelling, number > 0) for number, layer in enumerate(shown_then_hidden(content))
    )
    if parts and columns is not None:
        sheets, asides = [_given_table(parts[0], columns)], parts[1:]
    else:
        sheets, asides = sheets_of(parts, column_gap), []
    sheets += [
        Sheet(part.angle, (lines_of(find_rows(part.phrases)),), is_aside=True, is_hidden=at >= len(asides))
        for at, part in enumerate(chain(asides, *hidden))
    ]
    return sheets


def text_parts(
    content: PageContent, spelling: Spelling = _USUAL_SPELLING, is_hidden: bool = False
) -> list[Part]:
    uprights = upright_parts(content)
    return [part for angle, upright in uprights for part in _parts(upright, angle, spelling, is_hidden)]


def sheets_of(
    parts: list[Part], column_gap: float | None = None, finder_for: FinderFactory = TableFinder
) -> list[Sheet]:
    """Fitting passes a finder of its own, to see the candidates."""
    sheets = []
    while parts:
        part, *others = parts
        found, taken = _with_headers(part, _offered_headers(part, others), column_gap, finder_for)
        sheets += found
        rests = (other._replace(phrases=[p for p in other.phrases if id(p) not in taken]) for other in others)
        parts = [rest for rest in rests if rest.phrases]
    return sheets


def _offered_headers(part: Part, others: list[Part]) -> list[SidewaysHeader]:
    return [
        header
        for other in others
        if abs((other.angle - part.angle) % 180 - 90) < MAX_SKEW
        for header in sideways_headers(
            other.phrases, other.angle - part.angle, part.phrases, part.graphics.grids
        )
    ]


def _with_headers(
    part: Part, headers: list[SidewaysHeader], column_gap: float | None, finder_for: FinderFactory
) -> tuple[list[Sheet], set[int]]:
    """A part's sheets, and the `id` of each sideways line that their tables have taken.

    If an unruled header ends up in no table, the part is laid out again without such headers.
    """
    finder = finder_for([*part.phrases, *(header.upright for header in headers)], part.graphics)
    tables, loose = finder.in_frames()
    if ruled := {id(header.upright) for header in headers if header.is_ruled}:
        loose = [phrase for phrase in loose if id(phrase) not in ruled]  # They are the labels of a chart.
    loose, scales = apart_from_scales(loose, part.graphics.em)
    regions = find_regions(loose, tables, finder, column_gap)
    taken = _in_tables(headers, regions) if headers else []
    if any(not header.is_ruled and header not in taken for header in headers):
        return _with_headers(part, [header for header in headers if header.is_ruled], column_gap, finder_for)
    sheets = [_with_formulas(Sheet(part.angle, regions, part.graphics.diagrams), part.formulas)]
    sheets += [Sheet(part.angle, (as_one_line(scale),), is_aside=True) for scale in scales]
    return sheets, {id(line) for header in taken for line in header.lines}


def _in_tables(headers: list[SidewaysHeader], regions: Sequence[Region]) -> list[SidewaysHeader]:
    tables = (region for region in leaves(regions) if isinstance(region, TableRegion))
    boxes = {w.turned for table in tables for row in table.rows for p in row.phrases for w in p.words}
    return [header for header in headers if header.upright.words[0].turned in boxes]


def _with_formulas(sheet: Sheet, found: "Formulas | None") -> Sheet:
    if not found:
        return sheet
    from pdflayout.geometry.formulas.displays import with_displays

    regions, formulas = with_displays(sheet.regions, found.equations)
    return replace(
        sheet,
        regions=regions,
        formulas=sorted(formulas + found.inline, key=lambda each: (each.segments[0].baseline, each.box[0])),
    )


def _given_table(part: Part, columns: Dividers) -> Sheet:
    """The places are along the lines: in a sideways table, they are heights on the page."""
    from pdflayout.geometry.tables.given import as_one_table

    turn = -round(part.angle / 90) * 90
    xs = None if isinstance(columns, str) else sorted(turn_box((x, x, x, x), turn)[0] for x in columns)
    return Sheet(part.angle, (as_one_table(part.phrases, part.graphics, xs),))


def _parts(content: PageContent, angle: float, spelling: Spelling, is_hidden: bool) -> Iterator[Part]:
    """The text of an upright direction, and then any watermark that lies across it."""
    ink = visible_ink(content.glyphs)
    if not len(ink.code):
        return
    em = middle(ink.size)
    formulas = None if is_hidden else _formulas(ink, content, em, spelling)
    ink, strokes = (formulas.ink, formulas.rules) if formulas else (ink, content.rules)
    graphics = graphics_of(content, strokes, em)
    phrases, skew = [], 0.0
    if len(ink.code):
        ink, skew = find_lines(ink, em)
        ink = mark_scripts(with_script_figures(resolve_overprint(ink), content.glyphs.ink_box))
        rules = (strokes[:0], strokes[:0]) if is_hidden else (graphics.rules.vertical, strokes)
        words = find_words(ink, content.glyphs, *rules, spelling)
        phrases = find_phrases(words, spelling)
    if formulas and formulas.equations:
        phrases += [equation.phrase for equation in formulas.equations]
        phrases.sort(key=lambda phrase: phrase.baseline)
    graphics = with_captions(with_typed_rules(graphics, phrases), phrases)
    for layer in _without_watermarks(phrases, em):
        if layer:
            yield Part((angle + skew) % 360, layer, graphics, formulas)
            formulas = None


def _formulas(ink: Ink, content: PageContent, em: float, spelling: Spelling) -> "Formulas | None":
    """The places of recognised text are too rough to be parsed."""
    is_scan = content.invisible_text and _has_full_picture(content)
    seeds = None if is_scan else find_seeds(ink, content, em)
    if not seeds:
        return None
    from pdflayout.geometry.formulas.finding import find_formulas  # most documents never need it

    return find_formulas(ink, content, seeds, em, spelling)


def _has_full_picture(content: PageContent) -> bool:
    areas = (content.images[:, 2:] - content.images[:, :2]).prod(axis=1)
    return bool(areas.sum() > content.width * content.height / 2)


def _without_watermarks(phrases: list[Phrase], em: float) -> tuple[list[Phrase], list[Phrase]]:
    large = [phrase for phrase in phrases if phrase.size >= WATERMARK_SIZE * em][:MAX_TRIED]
    watermarks = [phrase for phrase in large if _lies_over_text(phrase, phrases)]
    return [phrase for phrase in phrases if phrase not in watermarks] if watermarks else phrases, watermarks


def _lies_over_text(large: Phrase, phrases: Sequence[Phrase]) -> bool:
    x0, top, x1, _ = large.box
    inset = large.size / 4
    return any(
        phrase.size * 2 < large.size
        and top + inset < phrase.baseline < large.baseline
        and phrase.x0 < x1 - inset
        and phrase.x1 > x0 + inset
        for phrase in phrases
    )
