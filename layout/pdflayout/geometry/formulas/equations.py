"""Find the lines that may be displayed equations, and give each its number.

    y = ax + b,        x > 0                (3)

These are two baselines and a number. They become one line, and later one phrase, so that the wide gaps
between them make no columns and no table.
"""

from collections.abc import Sequence

import numpy as np

from pdflayout.base.arrays import runs_of, where
from pdflayout.base.content import Floats
from pdflayout.base.measures import LEVEL, LOOSE_SPACE
from pdflayout.geometry.formula_tree import has_rows
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import DRAWN_APART, SCRIPT_SIZE, Atom, box_of, gap_between
from pdflayout.geometry.formulas.baselines import nodes_of
from pdflayout.geometry.formulas.inline import has_structure
from pdflayout.geometry.formulas.linear import linear
from pdflayout.geometry.rules import touching
from pdflayout.text.markers import is_marker
from pdflayout.text.numbers import is_value
from pdflayout.text.patterns import pattern

# In ems.
DISPLAY_INDENT = 1.8  # a paragraph's first line is indented by less
CONDITION_GAP = 4.5  # between an equation and its condition: two quads, or the room to align it
TABLE_REACH = 10.0  # from a cell to a rule above it and one below
NUMBER_DROP = 2.0  # from the foot of an equation that fills its line to the baseline of its number

MARKER_ITEMS = 5  # a list's marker such as (12), and what follows it
FEW_WORDS, SOME_WORDS = 4, 10  # in an equation; and in one that has a number or a fraction in full size

_EQUALITIES = signs.RELATIONS - signs.COMPARISONS
_JOINERS = signs.RELATIONS | {"+"}  # a wide gap beside one of these is inside an equation
_CONSTRAINT = pattern(r"m(in|ax)imi[sz]e|subjectto|s\.t\.")  # the words of a problem of optimisation


class MathLine:
    """The items of one baseline, or of several that are level, once their kinds are set."""

    def __init__(self, items: list[Atom], main: Atom, number: Atom | None = None) -> None:
        self.items, self.main, self.number = items, main, number  # `main` gives the baseline and the size
        self.kinds = {item.kind for item in items}
        prose = [item.symbol for item in items if item.kind == "prose"]
        self.words = len([text for text in prose if text.isalpha() and (len(text) > 1 or not text.isascii())])
        glyphs = [glyph for item in items for glyph in item.glyphs]
        self.first_glyph, self.last_glyph = min(glyphs), max(glyphs)  # in draw order

    @property
    def has_relation(self) -> bool:
        return any(item.symbol in signs.RELATIONS for item in self.items)

    @property
    def is_tall(self) -> bool:
        """Whether it has a fraction or a matrix in full size."""
        return "structure" in self.kinds and any(
            has_rows(item.node) and item.size > SCRIPT_SIZE * self.main.size for item in self.items
        )

    @property
    def is_plain(self) -> bool:
        """Whether it has no variable, fraction, root or big operator."""
        return self.kinds.isdisjoint(("variable", "structure"))

    @property
    def is_label(self) -> bool:
        """Whether it only names things, as the cell "Vmax (m/s)" does, and is no equation or sentence."""
        if self.words > FEW_WORDS or self.number or "structure" in self.kinds:
            return False
        operators = {item.text for item in self.items if item.kind == "operator"}
        return operators <= {"/", "-"} and self.items[-1].text not in (".", ":")


def find_equations(
    lines: Sequence[MathLine], numbers: Sequence[Atom], rules: Floats, has_math_letters: bool
) -> tuple[list[MathLine], list[MathLine]]:
    """The lines that may be displayed, joined and with their numbers, and the other lines."""
    rows, walls = _level_rows(lines), rules[rules[:, 0] == rules[:, 2]]
    equations, others = [], []
    for row, number in zip(rows, _numbers_of(rows, numbers), strict=True):
        has_cells = len(row) > 2 and not number and _has_plain_cell(row)
        is_in_table = has_cells or (len(row) > 1 and _is_between_rules(row, rules))
        if is_in_table:
            groups = [[line] for line in row]
        elif number and all(line.words < FEW_WORDS for line in row):
            groups = [row]
        else:
            groups = runs_of(row, _is_one_equation)
        for group in groups:
            line = _joined(group)
            is_nearest = number and group is groups[0 if number.x0 < line.items[0].x0 else -1]
            if number and is_nearest and not _is_ruled_off([*line.items, number], walls):
                line = MathLine(line.items, line.main, number)
            is_cell = is_in_table and not line.number
            if not is_cell and _is_equation(line, has_math_letters) and not _is_ruled_off(line.items, walls):
                equations.append(line)
            else:
                others += group
    return equations, others


def _level_rows(lines: Sequence[MathLine]) -> list[list[MathLine]]:
    """Lines that are level and drawn one after the other, as those of two columns are not."""
    rows: list[list[MathLine]] = []
    last_glyph = 0
    for line in sorted(lines, key=lambda line: line.first_glyph):
        is_next = rows and line.first_glyph - last_glyph <= DRAWN_APART
        if is_next and abs((before := rows[-1][-1].main).axis - line.main.axis) < LEVEL * before.size:
            rows[-1].append(line)
            last_glyph = max(last_glyph, line.last_glyph)
        else:
            rows.append([line])
            last_glyph = line.last_glyph
    return [sorted(row, key=lambda line: line.items[0].x0) for row in rows]


def _numbers_of(rows: Sequence[list[MathLine]], numbers: Sequence[Atom]) -> list[Atom | None]:
    """The number of each row. A number goes to the nearest row that it is level with, between or just under.

    A row that is drawn with it comes first, since one in the next column may be level with it too.
    """
    found: list[Atom | None] = [None] * len(rows)
    if not numbers or not rows:
        return found
    lines = list(map(_joined, rows))
    extents = [(*box_of(line.items), line.first_glyph, line.last_glyph) for line in lines]
    x0, top, x1, bottom, first, last = np.array(extents).T
    may_have_number = ~np.array(list(map(_ends_in_cell, rows)))
    for number in numbers:
        em, axis = number.size, number.axis
        offset = np.maximum(np.maximum(top - axis, axis - bottom), 0) / em
        gap = np.maximum(number.x0 - x1, x0 - number.x1) / em
        is_apart = np.maximum(first - number.glyphs[-1], number.glyphs[0] - last) > DRAWN_APART
        is_before = (x0 < number.x0) & ((gap > 0) | (axis > bottom))
        # The cost is the vertical offset in ems, plus so many for each unusual thing. The gap breaks ties.
        cost = offset + 2 * is_apart + 2 * (axis < top) + (gap <= 0) + ~is_before / 2 + gap / 100
        is_near = may_have_number & (offset < NUMBER_DROP) & (is_before | ((gap > 0) & ~is_apart))
        # A number that has a row of its own does not belong to the row over or under that one.
        level = offset == 0
        is_near &= level | ~((x0[:, None] < x1[level]) & (x0[level] < x1[:, None])).any(axis=1)
        best = min(where(is_near).tolist(), key=cost.__getitem__, default=None)
        if best is not None and not found[best] and not (is_apart[best] and lines[best].words > FEW_WORDS):
            found[best] = number
    return found


def _ends_in_cell(row: Sequence[MathLine]) -> bool:
    """Whether a row ends in a figure after a wide gap, as "Age < 40   174" and "Group   n = 120" do.

    A "(17.2)" after such a row is the next cell of a table, and not the number of an equation.
    """
    if len(row) < 2 or row[-2].items[-1].kind == "operator":
        return False
    text, label = _text_of(row[-1]), row[0]
    name, _, figure = text.partition("=")
    has_label = label.words > 0 and label.kinds <= {"prose", "other"} and not label.items[0].text.islower()
    return is_value(figure if has_label and figure and name.isalpha() else text)


def _is_one_equation(group: Sequence[MathLine], right: MathLine) -> bool:
    """Whether the gap between level lines is inside one equation, and no gap between cells."""
    end, start = group[-1].items[-1], right.items[0]
    if gap_between(end, start) > CONDITION_GAP or right.words > FEW_WORDS:
        return False
    if (left := _joined(group)).words > FEW_WORDS:
        return False
    is_limit = start.text in signs.COMPARISONS or start.text == "+"
    if is_limit and len(right.items) > 1 and right.is_plain and "operator" not in left.kinds:
        return False  # a symbol and its value in a data sheet, as in "V₁    < 5 V"
    if end.text in _JOINERS or start.text in _JOINERS or end.text == "−":
        return True
    is_statement = left.has_relation or "structure" in left.kinds or len(left.items) > MARKER_ITEMS
    is_objective = left.items[0].symbol in signs.WITH_LIMITS or _CONSTRAINT.fullmatch(_text_of(left))
    has_math = any(item.is_math for item in (*left.items, *right.items))
    return has_math and (is_statement or bool(is_objective) or end.text == ",")


def _joined(group: Sequence[MathLine]) -> MathLine:
    if len(group) == 1:
        return group[0]
    main = max(group, key=lambda line: (not line.main.is_centred, len(line.items))).main
    return MathLine([item for line in group for item in line.items], main)


def _is_equation(line: MathLine, has_math_letters: bool) -> bool:
    """A number or a fraction in full size is enough of a sign. Other lines need variables and few words."""
    items, kinds = line.items, line.kinds
    if line.words > SOME_WORDS:
        return False
    if line.number:
        if line.words > FEW_WORDS and 0 < gap_between(items[-1], line.number) < LOOSE_SPACE:
            return False  # a line of prose that ends in a reference to an equation
        if _is_label_or_clause(line, line.number):
            return False
        return line.has_relation or "structure" in kinds or {"operator", "variable"} <= kinds
    if line.is_tall:
        return (len(items) > 1 or items[0].is_math) and not _is_list_item(items)
    has_operator = "operator" in kinds or items[0].symbol in signs.WITH_LIMITS
    has_operator = (has_operator and len(items) > 1) or "structure" in kinds
    if line.words > FEW_WORDS or 3 * line.words >= len(items) or not (has_operator or len(items) > FEW_WORDS):
        return False
    carries_on = items[0].text in signs.RELATIONS and "variable" in kinds
    is_math = (
        any(item.is_math and item.kind == "variable" for item in items)
        or has_structure(items, has_math_letters)
        or ("prose" not in kinds and (carries_on or (has_math_letters and line.has_relation)))
    )
    return is_math and not _is_list_item(items)


def _is_label_or_clause(line: MathLine, number: Atom) -> bool:
    """Whether a line of words without variables states no equality, or comes after its number or a marker.

    The number is then an amount or a clause's, as in "Loans < 1 year   (45)" and "(1)   Fee = 5% of it".
    """
    items = line.items
    if not line.words or not line.is_plain or any(item.is_math for item in items):
        return False
    states_equality = any(item.symbol in _EQUALITIES for item in items[1:])
    return not states_equality or number.x0 < items[0].x0 or _is_list_item(items)


def _is_list_item(items: Sequence[Atom]) -> bool:
    if items[0].is_math:
        return False
    start, space, _ = linear(nodes_of(items[:MARKER_ITEMS])).partition(" ")
    return bool(space) and is_marker(start) and start not in signs.OPERATORS and start != "\ufffd"


def _has_plain_cell(row: Sequence[MathLine]) -> bool:
    """Whether a row starts with words alone, or has a part that is only a figure."""
    if any(line.items[-1].text in signs.RELATIONS for line in row):
        return False
    return row[0].kinds == {"prose"} or any(is_value(_text_of(line)) for line in row)


def _text_of(line: MathLine) -> str:
    return "".join(item.text or "?" for item in line.items)


def _is_between_rules(row: Sequence[MathLine], rules: Floats) -> bool:
    x0, top, x1, bottom = box_of([item for line in row for item in line.items])
    reach = TABLE_REACH * row[0].main.size
    heights = rules[(rules[:, 0] < x0 + 1) & (rules[:, 2] > x1 - 1), 1].tolist()
    return any(top - reach < y < top for y in heights) and any(bottom < y < bottom + reach for y in heights)


def _is_ruled_off(items: Sequence[Atom], walls: Floats) -> bool:
    """Whether an upright rule passes between the items."""
    if not len(walls):
        return False
    x, axis = [item.middle for item in items], items[0].axis
    return len(touching(walls, (min(x), axis, max(x), axis))) > 0
