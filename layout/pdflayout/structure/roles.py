"""Give each unit of a page its role.

Tables, parsed formulas and captions are settled first. The fitted decision then finds headings, footnotes
and furniture. What is left is an item or code by its first words or its font, the text of a figure if it
lies in one, and otherwise a paragraph.
"""

from collections.abc import Iterator, Sequence

from pdflayout.geometry.lines.phrases import phrase_of
from pdflayout.geometry.lines.rows import row_of
from pdflayout.geometry.model import WordBox
from pdflayout.records import Role
from pdflayout.structure.furniture import Body
from pdflayout.structure.headings import Heading
from pdflayout.structure.outline import Outline, Verdict
from pdflayout.structure.paragraphs import gathered, stay_together
from pdflayout.structure.spacing import is_larger, same_size
from pdflayout.structure.text_lines import TextLine, read_lines
from pdflayout.structure.units import Unit
from pdflayout.text.captions import caption_kind
from pdflayout.text.markers import is_bullet, marker_kind

CAPTION_GAP = 2.5  # ems between a caption and the small print that goes with it

_ASTERISKS = {"* ", "∗ "}


def with_roles(page_number: int, page: Body, outline: Outline) -> list[Unit]:
    """The page's units. A heading that runs in is split off, and lines that stay together are gathered."""
    verdicts = {verdict.candidate.position: verdict for verdict in outline.verdicts(page_number, page)}
    body_size = outline.typography.body.size
    runs: list[list[Unit]] = []
    for at, unit in enumerate(page.units):
        previous = runs[-1][-1] if runs else None
        role = _role(unit, verdicts.get(at), previous)
        role = _item_or_note(unit, role, page.units) if role in ("item", "footnote") else role
        if role == "heading":
            verdict = verdicts[at]
            level = outline.levels.level(Heading.of(verdict.candidate, verdict.features, page_number, page))
            runs += ([part] for part in _heading_units(unit, verdict, level))
            continue
        if previous and role == "paragraph" and _goes_with_caption(unit, previous, body_size):
            role = "caption"
        if not (previous and _stay_together(previous, unit, role)):
            runs.append([])
        runs[-1].append(unit if role == unit.role else unit._replace(role=role))
    return list(map(_gathered, runs))


def _role(unit: Unit, verdict: Verdict | None, previous: Unit | None) -> Role:
    paragraph = unit.paragraph
    if paragraph is None:
        return "table"
    if unit.is_formula:
        return "formula"
    if verdict is None:  # An aside is no candidate.
        return "figure" if unit.figure else "furniture"
    if caption_kind(paragraph.lines[0].text) and not paragraph.lines[0].has_fields:
        return "caption"
    is_in_list = paragraph.kind == "item" and previous is not None and previous.role == "item"
    if is_in_list and verdict.role != "heading" and previous and _are_alike_items(previous, unit):
        return "item"
    if verdict.role in ("heading", "furniture"):
        return verdict.role
    if unit.figure and not is_in_list:
        return "figure"
    if paragraph.kind == "code":
        return "code"
    return "item" if paragraph.kind == "item" and verdict.role != "footnote" else verdict.role


def _item_or_note(unit: Unit, role: Role, units: Sequence[Unit]) -> Role:
    """Correct the role of an item that starts with an asterisk, or of a footnote that starts with a bullet.

    It is an item if another unit on the page has the same marker. A lone asterisk starts a footnote, unless
    it is indented under another item, as LaTeX's third bullet is.
    """
    marker = _marker_of(unit)
    if not (marker in _ASTERISKS if role == "item" else is_bullet(marker.rstrip())):
        return role
    if any(other is not unit and _marker_of(other) == marker for other in units):
        return "item"
    if unit is units[0]:
        return role  # Its list may have started on the page before.
    items = filter(_marker_of, units)
    above = (other for other in items if other.column == unit.column and other.box[1] < unit.box[1])
    is_nested = any(unit.box[0] - other.box[0] > unit.body.rows[0].size for other in above)
    return role if is_nested else "footnote"


def _marker_of(unit: Unit) -> str:
    return unit.paragraph.lines[0].marker if unit.paragraph else ""


def _are_alike_items(above: Unit, below: Unit) -> bool:
    """Whether two items have one size and one kind of marker, so that the second is not a footnote."""
    upper, lower = (unit.paragraph.lines[0] for unit in (above, below) if unit.paragraph)
    return same_size(upper.size, lower.size) and marker_kind(upper.marker) == marker_kind(lower.marker)


def _goes_with_caption(unit: Unit, caption: Unit, body_size: float) -> bool:
    """Whether small print stands right under a caption."""
    if caption.role != "caption":
        return False
    size = unit.body.rows[0].size
    is_near = abs(unit.box[1] - caption.box[3]) < CAPTION_GAP * size
    is_under = unit.box[0] < caption.box[2] and caption.box[0] < unit.box[2]
    return is_near and is_under and is_larger(body_size, size)


def _stay_together(above: Unit, unit: Unit, role: Role) -> bool:
    if role != above.role or role not in ("paragraph", "code") or above.column != unit.column:
        return False
    upper, lower = above.paragraph, unit.paragraph
    return bool(upper and lower and above.sheet is unit.sheet and stay_together(upper, lower))


def _gathered(run: Sequence[Unit]) -> Unit:
    unit = run[0]
    if unit.role not in ("paragraph", "code", "item", "furniture"):
        return unit
    paragraph = gathered([part.paragraph for part in run if part.paragraph])
    if paragraph is unit.body and paragraph.kind != "code":
        return unit
    role = "code" if paragraph.kind == "code" and unit.role != "furniture" else unit.role
    return unit._replace(body=paragraph, box=paragraph.box, role=role)


def _heading_units(unit: Unit, verdict: Verdict, level: int) -> Iterator[Unit]:
    """The heading, and if it runs in, the rest of its paragraph."""
    _, paragraph, _, words, style, _ = verdict.candidate
    if not style.runs_in:
        yield unit._replace(role="heading", level=level)
        return
    halves = _split(paragraph.lines, len(words))
    lead, rest = (paragraph._replace(lines=lines, kind="prose") for lines in halves)
    yield unit._replace(body=lead, box=lead.box, role="heading", level=level, runs_in=True)
    yield unit._replace(body=rest, box=rest.box)


def _split(lines: Sequence[TextLine], count: int) -> tuple[tuple[TextLine, ...], tuple[TextLine, ...]]:
    """The lines that hold the first `count` words, and those that hold the rest. One line may be cut."""
    at = 0
    while count >= len(lines[at].words):
        count -= len(lines[at].words)
        at += 1
    lead, rest = lines[at].words[:count], lines[at].words[count:]
    return (*lines[:at], *_as_line(lead)), (*_as_line(rest), *lines[at + 1 :])


def _as_line(words: Sequence[WordBox]) -> list[TextLine]:
    return read_lines([row_of([phrase_of(sorted(words, key=lambda word: word.x0))])]) if words else []
