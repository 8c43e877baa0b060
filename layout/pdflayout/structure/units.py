"""A page's paragraphs, tables and figures in reading order, before it is known what each is for."""

from collections.abc import Sequence
from typing import NamedTuple

from pdflayout.base.arrays import median
from pdflayout.base.content import Box, PageContent
from pdflayout.base.measures import TITLE_SIZE
from pdflayout.geometry.figures import find_figures
from pdflayout.geometry.model import PageLayout, Sheet, TableRegion, enclose
from pdflayout.structure.continuations import Piece
from pdflayout.structure.order import pieces_of, reading_order
from pdflayout.structure.paragraphs import Paragraph
from pdflayout.structure.spacing import ENOUGH_LINES, NARROWEST_COLUMN, PROSE_MEASURE, is_larger
from pdflayout.text.captions import caption_kind
from pdflayout.text.numbers import heading_number
from pdflayout.text.sentences import ends_sentence

LABEL_REACH = 3.0  # ems by which the numbers and titles of axes stand outside a figure's drawing


class Unit(NamedTuple):
    sheet: Sheet
    box: Box  # on the page
    parts: tuple[Paragraph, ...] = ()  # of one paragraph, or the labels of one figure
    table: TableRegion | None = None
    is_figure: bool = False
    is_aside: bool = False  # line numbers, a stamp or hidden text


def find_units(layout: PageLayout, content: PageContent) -> list[Unit]:
    """Each word of the layout is in exactly one."""
    sheets = [(sheet, *pieces_of(sheet.regions)) for sheet in layout.sheets]
    body = [(sheet, piece) for sheet, pieces, _ in sheets for piece in pieces if _is_body(piece)]
    sizes = [line.size for _, piece in body if isinstance(piece.body, Paragraph) for line in piece.body.lines]
    em = median(
        sizes or [row.size for _, pieces, _ in sheets for piece in pieces for row in piece.body.rows] or [10]
    )
    diagrams = [sheet.to_page(box) for sheet in layout.sheets[:1] for box in sheet.diagrams]
    captions = [piece.box for sheet, piece in body if not sheet.angle and _is_figure_caption(piece)]
    text = [sheet.to_page(piece.box) for sheet, piece in body]
    figures = find_figures(content, diagrams, text, captions, em)
    units: list[Unit] = []
    for sheet, pieces, line_numbers in sheets:
        if not sheet.is_aside:
            pieces = [piece._replace(figure=_figure_of(piece, sheet, figures, em)) for piece in pieces]
        own = _sheet_units(sheet, pieces, is_first=not units)
        units = _with_figures(units, own) if units else own
        units += [Unit(sheet, sheet.to_page(own.box), (own,), is_aside=True) for own in line_numbers]
    bare = [box for box in figures if not any(unit.is_figure and _holds(unit.box, box, 0) for unit in units)]
    return _with_figures(units, [Unit(Sheet(0, ()), box, is_figure=True) for box in bare])


def _is_body(piece: Piece) -> bool:
    """Whether a piece is plainly no label of a figure."""
    body = piece.body
    if isinstance(body, TableRegion) or piece.is_caption:
        return True
    widest = max(line.ems for line in body.lines)
    if body.kind == "unwrapped" or (body.kind == "code" and not body.lines[0].is_fixed_pitch):
        return False
    if len(body.lines) > 1:
        is_wide = widest > PROSE_MEASURE or (len(body.lines) > ENOUGH_LINES and widest > NARROWEST_COLUMN)
        return is_wide and any(
            ends_sentence(line.text) or not line.text[0].isupper() for line in body.lines[1:]
        )
    return widest > PROSE_MEASURE and ends_sentence(body.lines[0].text)


def _is_figure_caption(piece: Piece) -> bool:
    return isinstance(piece.body, Paragraph) and caption_kind(piece.body.lines[0].text) == "figure"


def _figure_of(piece: Piece, sheet: Sheet, figures: Sequence[Box], em: float) -> Box | None:
    if not figures or not isinstance(piece.body, Paragraph) or _is_body(piece):
        return None
    first = piece.body.lines[0]
    if first.size > TITLE_SIZE * em and len(first.text) > 3:
        return None
    # Beside a figure, text as large as the body's is more likely a heading or the end of a paragraph.
    is_small = is_larger(em, first.size) or (
        len(first.text) < NARROWEST_COLUMN and not heading_number(first.text)
    )
    box = sheet.to_page(piece.box)
    return next((own for own in figures if _holds(own, box, em * (LABEL_REACH if is_small else 0.5))), None)


def _holds(outer: Box, inner: Box, slack: float) -> bool:
    return all(outer[n] - slack <= inner[n] and inner[n + 2] <= outer[n + 2] + slack for n in (0, 1))


def _sheet_units(sheet: Sheet, pieces: list[Piece], is_first: bool) -> list[Unit]:
    units: list[Unit] = []
    places: dict[Box, int] = {}
    has_body = is_first or any(_is_body(piece) and len(piece.body.rows) > 1 for piece in pieces)
    for chain in reading_order(pieces):
        first = pieces[chain[0]]
        parts = tuple(body for at in chain if isinstance(body := pieces[at].body, Paragraph))
        box = sheet.to_page(enclose(pieces[at].box for at in chain))
        if isinstance(first.body, TableRegion):
            units.append(Unit(sheet, box, table=first.body))
        elif first.figure is None:
            units.append(
                Unit(sheet, box, parts, is_aside=sheet.is_aside or not (has_body or first.is_caption))
            )
        elif (place := places.setdefault(first.figure, len(units))) == len(units):
            units.append(Unit(sheet, enclose([box, first.figure]), parts, is_figure=True))
        else:
            figure = units[place]
            units[place] = figure._replace(box=enclose([box, figure.box]), parts=figure.parts + parts)
    return units


def _with_figures(units: list[Unit], later: list[Unit]) -> list[Unit]:
    """The units and the later ones. Of those, a figure goes before the first text that stands under it."""
    units = units.copy()
    for unit in later:
        x0, top, x1, bottom = unit.box
        under = (
            at
            for at, other in enumerate(units)
            if other.box[0] < x1 and x0 < other.box[2] and other.box[1] > (top + bottom) / 2
        )
        units.insert(next(under, len(units)) if unit.is_figure else len(units), unit)
    return units
