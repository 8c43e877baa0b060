"""A page's paragraphs and tables in the order of their columns, and which of them lie in figures."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress, pairwise
from typing import NamedTuple

from pdflayout.base.arrays import median
from pdflayout.base.content import Box, PageContent
from pdflayout.base.measures import TITLE_SIZE
from pdflayout.geometry.figures import find_figures
from pdflayout.geometry.model import PageLayout, Sheet, TableRegion, display_of
from pdflayout.records import Role
from pdflayout.structure.order import in_column_order
from pdflayout.structure.paragraphs import Paragraph
from pdflayout.structure.spacing import ENOUGH_LINES, NARROWEST_COLUMN, PROSE_MEASURE, is_larger
from pdflayout.structure.text_boxes import is_key_figure
from pdflayout.text.captions import caption_kind
from pdflayout.text.markers import marker_kind
from pdflayout.text.sentences import ends_sentence

LABEL_REACH = 3.0  # ems by which the numbers and titles of axes stand outside a figure's drawing
BACKGROUND = 0.9  # a figure that covers this share of its page is a background, and has no labels
LEGEND_WORDS = 3  # at most, in an entry of a chart's legend, counting its sign; a list's items are longer
SHORT_LABEL = 7  # characters; a shorter text beside a figure may be a label even in the body's size


class Unit(NamedTuple):
    """A paragraph or a table. `roles.py` fills in the last three fields."""

    sheet: Sheet
    body: Paragraph | TableRegion
    box: Box  # in the coordinates of the sheet
    column: tuple[int, ...] = ()  # the path to its column: a region's index and a column's, for each nesting
    figure: Box | None = None  # the page box of the figure that the unit may be a label of
    is_aside: bool = False  # line numbers, a stamp or hidden text
    role: Role = "paragraph"
    level: int | None = None  # of a heading
    runs_in: bool = False  # it is a heading that its paragraph follows on the same line

    @property
    def paragraph(self) -> Paragraph | None:
        return self.body if isinstance(self.body, Paragraph) else None

    @property
    def is_formula(self) -> bool:
        return _is_formula(self.body)


def find_units(layout: PageLayout, content: PageContent) -> tuple[list[Unit], list[Box]]:
    """The units, sheet after sheet, and the boxes of the figures. Each word of the layout is in one unit."""
    units: list[Unit] = []
    for sheet in layout.sheets:
        placed, asides = in_column_order(sheet.regions)
        # Text in a second direction is a stamp or the title of an axis, unless it has paragraphs or tables.
        is_stamp = bool(units) and not any(_is_body(body) and len(body.rows) > 1 for body, _ in placed)
        for body, column in placed:
            is_aside = sheet.is_aside or (is_stamp and not _caption_kind(body))
            units.append(Unit(sheet, body, _box(body), column, is_aside=is_aside))
        units += [Unit(sheet, aside, aside.box, is_aside=True) for aside in asides]
    is_text = _are_text(units)
    text = list(compress(units, is_text))
    sizes = [line.size for unit in text if unit.paragraph for line in unit.paragraph.lines]
    em = median(sizes or [row.size for unit in units for row in unit.body.rows] or [10])
    diagrams = [sheet.to_page(box) for sheet in layout.sheets[:1] for box in sheet.diagrams]
    captions = [unit.box for unit in text if not unit.sheet.angle and _caption_kind(unit.body) == "figure"]
    figures = find_figures(content, diagrams, [unit.sheet.to_page(unit.box) for unit in text], captions, em)
    limit = BACKGROUND * content.width * content.height
    if labelled := [box for box in figures if (box[2] - box[0]) * (box[3] - box[1]) < limit]:
        in_cards = {at + n for at, pair in enumerate(pairwise(units)) if _form_card(*pair) for n in (0, 1)}
        units = [
            unit if is_text[at] or at in in_cards else unit._replace(figure=_figure_of(unit, labelled, em))
            for at, unit in enumerate(units)
        ]
    return units, figures


def _box(body: Paragraph | TableRegion) -> Box:
    formula = display_of(body.lines[0].row) if isinstance(body, Paragraph) else None
    return formula.box if formula else body.box


def _is_formula(body: Paragraph | TableRegion) -> bool:
    return isinstance(body, Paragraph) and display_of(body.lines[0].row) is not None


def _caption_kind(body: Paragraph | TableRegion) -> str | None:
    return caption_kind(body.lines[0].text) if isinstance(body, Paragraph) else None


def _are_text(units: Sequence[Unit]) -> list[bool]:
    """For each unit, whether it is running text or a table, and so cannot be a figure's label.

    Items count as text if they share a kind of marker, since each entry of a legend has a different sign.
    """
    markers = [marker_kind(unit.paragraph.lines[0].marker) if unit.paragraph else "" for unit in units]
    shared = {marker for marker, count in Counter(markers).items() if marker and count > 1}
    marked = zip(units, markers, strict=True)
    return [(marker in shared and _has_word(unit)) or _is_body(unit.body) for unit, marker in marked]


def _has_word(item: Unit) -> bool:
    """Whether an item starts with real text, unlike a panel's label "(a)" or an axis's row "- 2  - 1  0"."""
    phrases = item.body.rows[0].phrases
    return len(phrases) < 3 and sum(map(str.isalpha, phrases[-1].text)) > 2 and phrases[0].text[0] != "("


def _is_body(body: Paragraph | TableRegion) -> bool:
    """Whether it is a table, caption, formula, contents entry, long item or prose, and so not a label."""
    if isinstance(body, TableRegion) or _caption_kind(body) or _is_formula(body):
        return True
    lines = body.lines
    if lines[-1].is_contents_entry:
        return True
    if body.kind == "item" and len(lines[0].words) > LEGEND_WORDS and not lines[0].has_fields:
        return True
    widest = max([line.ems for line in lines])
    if len(lines) == 1:
        return widest > PROSE_MEASURE and ends_sentence(lines[0].text) and not lines[0].has_fields
    is_wide = widest > PROSE_MEASURE or (len(lines) > ENOUGH_LINES and widest > NARROWEST_COLUMN)
    return is_wide and any(ends_sentence(line.text) or not line.text[0].isupper() for line in lines[1:])


def _form_card(first: Unit, second: Unit) -> bool:
    """Whether two units are a key figure over its caption, or a label beside its text.

    A frame around such a pair does not make them the labels of a figure.
    """
    if first.column != second.column or first.sheet is not second.sheet:
        return False
    (x0, top, x1, _), (left, above, right, below) = first.box, second.box
    opening, (words, *others) = first.body.rows[0].phrases[0], second.body.rows[0].phrases
    if others or not words.text[:2].isalpha():
        return False
    if 0 < above - top < 2 * opening.size and x0 < right and left < x1:
        return is_key_figure(opening, words)
    return x1 < left and above < top < below + opening.size


def _figure_of(unit: Unit, figures: Sequence[Box], em: float) -> Box | None:
    """The figure in or beside which a unit stands as a label, if any. A large title is never a label."""
    if unit.sheet.is_aside or unit.paragraph is None:
        return None
    first = unit.paragraph.lines[0]
    if first.size > TITLE_SIZE * em and len(first.text) > 3:
        return None
    # Beside a figure, text as large as the body's is more likely the end of a paragraph.
    is_small = is_larger(em, first.size) or len(first.text) < SHORT_LABEL
    box = unit.sheet.to_page(unit.box)
    slack = em * (LABEL_REACH if is_small else 0.5)
    return next((figure for figure in figures if _holds(figure, box, slack)), None)


def _holds(outer: Box, inner: Box, slack: float) -> bool:
    return all(outer[n] - slack <= inner[n] and inner[n + 2] <= outer[n + 2] + slack for n in (0, 1))
