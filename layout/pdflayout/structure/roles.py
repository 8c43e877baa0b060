"""Decide what a paragraph is for, if it is no heading."""

import re
from collections.abc import Sequence

from pdflayout.records import Role
from pdflayout.structure.paragraphs import Paragraph
from pdflayout.structure.spacing import DEEPEST_INDENT, is_larger
from pdflayout.structure.typefaces import Type
from pdflayout.structure.units import Unit
from pdflayout.text.captions import caption_kind, starts_source_note
from pdflayout.text.markers import note_mark, starts_note

FOOT = 0.55  # of the page's height, below which footnotes start
NOTE_GAP = 2.5  # ems between a table and its notes
MATH_SHARE = 0.5  # of the words of a formula are no words

_RELATION = re.compile(r"[=≈≡≤≥<>∑∏∫∝∈→⇌↔¼]")
_EQUATION_NUMBER = re.compile(r"(?:^| )[(ð](?:[A-Z]\.?)?\d{1,3}(?:\.\d+)?[a-z]?[)Þ]$")
_WORD = re.compile(r"[^\W\d_]{2,}[.,:;]?")


def find_roles(units: Sequence[Unit], body: Type, height: float) -> list[Role]:
    roles: list[Role] = []
    for at, unit in enumerate(units):
        role = _own_role(unit)
        if role in ("paragraph", "item") and _is_note(unit, units[:at], roles, units[at + 1 :], body, height):
            role = "footnote"
        elif (
            role == "paragraph"
            and roles[-1:] == ["caption"]
            and _goes_with_caption(unit, units[at - 1], body)
        ):
            role = "caption"
        roles.append(role)
    return roles


def _own_role(unit: Unit) -> Role:
    if unit.table:
        return "table"
    if unit.is_figure or unit.is_aside:
        return "figure" if unit.is_figure else "furniture"
    first = unit.parts[0]
    if caption_kind(first.lines[0].text) and not first.lines[0].has_fields:
        return "caption"
    if _is_formula(first):
        return "formula"
    return "item" if first.kind == "item" else "code" if first.kind == "code" else "paragraph"


def _is_formula(paragraph: Paragraph) -> bool:
    lines = paragraph.lines
    if lines[0].is_fixed_pitch or (paragraph.kind in ("prose", "item") and len(lines) > 2):
        return False
    is_numbered = any(_EQUATION_NUMBER.search(line.text) and line.has_fields for line in lines)
    words = [word for line in lines for word in line.text.split(" ")]
    if not is_numbered and not any(map(_RELATION.search, words)):
        return False
    is_displayed = max(line.start for line in lines) - paragraph.start > DEEPEST_INDENT / 2 * lines[0].size
    signs = sum(not _WORD.fullmatch(word) for word in words) / len(words)
    return signs > MATH_SHARE / (1 + is_numbered) and (
        is_numbered or is_displayed or paragraph.kind == "unwrapped" or signs > 0.75
    )


def _is_note(
    unit: Unit,
    before: Sequence[Unit],
    roles: Sequence[Role],
    after: Sequence[Unit],
    body: Type,
    height: float,
) -> bool:
    """Small print under a table, or at the foot of a page that has body text."""
    line = unit.parts[0].lines[0]
    is_small = is_larger(body.size, line.size)
    is_marked = starts_note(line.text) or starts_source_note(line.text)
    if not (is_small or is_marked):
        return False
    if before and roles[-1] in ("table", "footnote") and _is_just_under(unit, before[-1]):
        return True
    if unit.box[1] < FOOT * height or any(
        _is_body(other, body) and _is_under(other, unit) for other in after
    ):
        return False
    # A bibliography is small too, but its heading or its like stands over it.
    above = [other for other in before if _is_under(unit, other) and other.parts and not other.is_figure]
    nearest = max(above, key=lambda other: other.box[3], default=None)
    follows_body = nearest is not None and _is_body(nearest, body) and len(nearest.parts[0].lines) > 1
    is_raised = bool(note_mark(line.text)) and not line.text[0].isascii()
    return (is_small and follows_body and unit.parts[0].kind != "item") or starts_note(line.text) or is_raised


def _is_body(unit: Unit, body: Type) -> bool:
    is_text = bool(unit.parts) and not (unit.is_figure or unit.is_aside)
    return (
        is_text
        and not is_larger(body.size, unit.parts[0].lines[0].size)
        and len(unit.parts[0].lines[0].text) > 9
    )


def _is_under(lower: Unit, upper: Unit) -> bool:
    top, box = (
        lower.parts[0].box if lower.parts else lower.box,
        upper.parts[-1].box if upper.parts else upper.box,
    )
    return top[1] > box[1] and top[0] < box[2] and box[0] < top[2]


def _is_just_under(lower: Unit, upper: Unit) -> bool:
    edge = upper.table.box if upper.table else upper.parts[-1].box
    return abs(lower.parts[0].box[1] - edge[3]) < NOTE_GAP * lower.parts[0].lines[0].size


def _goes_with_caption(unit: Unit, caption: Unit, body: Type) -> bool:
    """The legend under a figure's title."""
    return _is_just_under(unit, caption) and is_larger(body.size, unit.parts[0].lines[0].size)
