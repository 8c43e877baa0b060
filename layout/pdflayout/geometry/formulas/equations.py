"""Find the lines that may be displayed equations, and give each its number.

Each becomes one phrase, with its conditions and its number, so that its gaps make no columns and no table.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.content import Floats
from pdflayout.base.measures import LEVEL
from pdflayout.geometry.formula_tree import has_rows, text_of_sign
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import Atom, box_of
from pdflayout.geometry.formulas.chains import SCRIPT_SIZE, gap_between, nodes_of
from pdflayout.geometry.formulas.inline import Kind, has_structure
from pdflayout.geometry.formulas.linear import linear
from pdflayout.geometry.formulas.matrices import DRAWN_APART
from pdflayout.geometry.rules import touching
from pdflayout.text.markers import is_marker
from pdflayout.text.numbers import is_value

# In ems.
CONDITION_GAP = 4.5  # between an equation and its condition: two quads, or the room to align it
TABLE_REACH = 10.0  # from a cell to a rule above it and one below
NUMBER_DROP = 2.0  # from the foot of an equation that fills its line to the baseline of its number

MARKER_ITEMS = 5  # a list's marker such as (12), and what follows it
FEW_WORDS, SOME_WORDS = 4, 10  # in an equation; and in one that has a number or a fraction in full size


@dataclass(slots=True, eq=False)
class Line:
    """The items of one chain, or of several that are level."""

    items: list[Atom]
    kinds: list[Kind]
    lead: Atom  # gives the baseline and the size
    number: Atom | None = None

    @property
    def words(self) -> int:
        """How many words of prose it has, besides those in the argument of a function, as in P(no rain)."""
        count = depth = 0
        for item, kind, before in zip(self.items, self.kinds, [Kind.PROSE, *self.kinds], strict=False):
            text = text_of_sign(item.node)
            depth += text in signs.OPENING and (depth > 0 or before is Kind.VARIABLE)
            depth -= text in signs.CLOSING and depth > 0
            count += (
                kind is Kind.PROSE and not depth and text.isalpha() and (len(text) > 1 or not text.isascii())
            )
        return count

    @property
    def has_relation(self) -> bool:
        return any(text_of_sign(item.node) in signs.RELATIONS for item in self.items)

    @property
    def is_tall(self) -> bool:
        """Whether it has a fraction or a matrix in full size."""
        return any(has_rows(item.node) and item.size > SCRIPT_SIZE * self.lead.size for item in self.items)

    @property
    def is_label(self) -> bool:
        """Whether it only names things, as a cell does, and is no equation and no end of a sentence."""
        signs_used = {
            item.text for item, kind in zip(self.items, self.kinds, strict=True) if kind is Kind.OPERATOR
        }
        is_plain = signs_used <= {"/", "-"} and Kind.STRUCTURE not in self.kinds and not self.number
        return is_plain and self.words <= FEW_WORDS and self.items[-1].text not in (".", ":")

    def drawn(self) -> tuple[int, int]:
        glyphs = [glyph for item in self.items for glyph in item.glyphs]
        return min(glyphs), max(glyphs)


def find_equations(
    lines: Sequence[Line], numbers: Sequence[Atom], rules: Floats, has_math_letters: bool
) -> tuple[list[Line], list[Line]]:
    """The lines that may be displayed, joined and with their numbers, and the other lines."""
    rows = _level_rows(lines)
    equations, others = [], []
    for row, number in zip(rows, _numbers_of(rows, numbers), strict=True):
        is_in_table = (not number and _has_plain_cell(row)) or (
            len(row) > 1 and _is_between_rules(row, rules)
        )
        groups = list(_groups(row, is_in_table))
        if number and not is_in_table and all(line.words < FEW_WORDS for line in row):
            groups = [row]
        for group in groups:
            line = _joined(group)
            is_nearest = number and group is groups[0 if number.x0 < line.items[0].x0 else -1]
            line.number = (
                number
                if is_nearest and not _is_ruled_off([*line.items, *filter(None, [number])], rules)
                else None
            )
            is_cell = is_in_table and len(groups) > 1 and not line.number
            if _is_equation(line, has_math_letters) and not (is_cell or _is_ruled_off(line.items, rules)):
                equations.append(line)
            else:
                others += group
    return equations, others


def _level_rows(lines: Sequence[Line]) -> list[list[Line]]:
    """Lines that are level and drawn one after the other, as those of two columns are not."""
    rows: list[list[Line]] = []
    reached = 0
    for (first, last), line in sorted(((line.drawn(), line) for line in lines), key=lambda pair: pair[0]):
        before = rows[-1][-1].lead if rows else None
        if (
            before
            and first - reached <= DRAWN_APART
            and abs(before.axis - line.lead.axis) < LEVEL * before.size
        ):
            rows[-1].append(line)
            reached = max(reached, last)
        else:
            rows.append([line])
            reached = last
    return [sorted(row, key=lambda line: line.items[0].x0) for row in rows]


def _numbers_of(rows: Sequence[list[Line]], numbers: Sequence[Atom]) -> list[Atom | None]:
    """A number goes to the nearest row that it is level with, between or just under.

    A row that is drawn with it comes first, since one in the next column may be level with it too.
    """
    found: list[Atom | None] = [None] * len(rows)
    if not numbers or not rows:
        return found
    lines = list(map(_joined, rows))
    x0, top, x1, bottom, first, last = np.array([(*box_of(line.items), *line.drawn()) for line in lines]).T
    for number in numbers:
        em, axis = number.size, number.axis
        off = np.maximum(np.maximum(top - axis, axis - bottom), 0) / em
        gap = np.maximum(number.x0 - x1, x0 - number.x1) / em
        is_apart = np.maximum(first - number.glyphs[-1], number.glyphs[0] - last) > DRAWN_APART
        is_left = (x0 < number.x0) & ((gap > 0) | (axis > bottom))
        cost = (
            off
            + gap / (10 * TABLE_REACH)
            + NUMBER_DROP * is_apart
            + ~is_left / 2
            + (gap <= 0)
            + 2 * (axis < top)
        )
        near = where((off < NUMBER_DROP) & (is_left | ((gap > 0) & ~is_apart)))
        best = min(near.tolist(), key=cost.__getitem__, default=None)
        if best is not None and not found[best] and not (is_apart[best] and lines[best].words > FEW_WORDS):
            found[best] = number
    return found


def _groups(row: list[Line], is_in_table: bool) -> Iterator[list[Line]]:
    group = row[:1]
    for right in row[1:]:
        if is_in_table or not _goes_on(_joined(group), right):
            yield group
            group = []
        group.append(right)
    yield group


def _goes_on(left: Line, right: Line) -> bool:
    """Whether the gap between two level lines is inside one equation, and no gap between cells."""
    end, start = left.items[-1], right.items[0]
    if gap_between(end, start) > CONDITION_GAP or max(left.words, right.words) > FEW_WORDS:
        return False
    if (
        end.text in signs.RELATIONS
        or start.text in signs.RELATIONS
        or end.text in ("+", "−")
        or start.text == "+"
    ):
        return True
    has_math = any(item.is_math for item in (*left.items, *right.items))
    is_statement = left.has_relation or Kind.STRUCTURE in left.kinds or len(left.items) > MARKER_ITEMS
    return has_math and (
        is_statement or (right.has_relation and left.kinds[0] is Kind.NAME) or end.text == ","
    )


def _joined(group: Sequence[Line]) -> Line:
    lead = max(group, key=lambda line: (not line.lead.is_centred, len(line.items))).lead
    return Line(
        [item for line in group for item in line.items], [kind for line in group for kind in line.kinds], lead
    )


def _is_equation(line: Line, has_math_letters: bool) -> bool:
    items, kinds, words = line.items, line.kinds, line.words
    opening, space, _ = linear(nodes_of(items[:MARKER_ITEMS])).partition(" ")
    if (
        space
        and is_marker(opening)
        and opening not in signs.OPERATORS | {"\ufffd"}
        and not (line.number or items[0].is_math)
    ):
        return False
    has_operator = Kind.OPERATOR in kinds or Kind.STRUCTURE in kinds
    if line.number:
        is_math = line.has_relation or Kind.STRUCTURE in kinds or (has_operator and Kind.VARIABLE in kinds)
        return is_math and words <= SOME_WORDS
    if line.is_tall:
        return words <= SOME_WORDS and (len(items) > 1 or items[0].is_math)
    is_math = has_structure(items, kinds, has_math_letters) or any(
        item.is_math and kind is Kind.VARIABLE for item, kind in zip(items, kinds, strict=True)
    )
    carries_on = items[0].text in signs.RELATIONS and Kind.VARIABLE in kinds
    is_math |= ((has_math_letters and line.has_relation) or carries_on) and Kind.PROSE not in kinds
    return (
        is_math and (has_operator or len(items) > FEW_WORDS) and words <= FEW_WORDS and 3 * words < len(items)
    )


def _has_plain_cell(row: Sequence[Line]) -> bool:
    """Whether a row of three or more parts starts with words alone, or has a part that is only a figure."""
    if len(row) < 3 or any(line.items[-1].text in signs.RELATIONS for line in row):
        return False
    texts = ("".join(item.text or "?" for item in line.items) for line in row)
    return set(row[0].kinds) == {Kind.PROSE} or any(map(is_value, texts))


def _is_between_rules(row: Sequence[Line], rules: Floats) -> bool:
    x0, top, x1, bottom = box_of(item for line in row for item in line.items)
    reach = TABLE_REACH * row[0].lead.size
    heights = rules[(rules[:, 0] < x0 + 1) & (rules[:, 2] > x1 - 1), 1]
    return bool(
        ((top - reach < heights) & (heights < top)).any()
        and ((bottom < heights) & (heights < bottom + reach)).any()
    )


def _is_ruled_off(items: Sequence[Atom], rules: Floats) -> bool:
    """Whether an upright rule passes between the items."""
    upright = rules[rules[:, 0] == rules[:, 2]]
    x, axis = sorted(item.middle for item in items), items[0].axis
    return len(touching(upright, (x[0], axis, x[-1], axis))) > 0
