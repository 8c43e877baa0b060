"""Draw a displayed formula on the character grid, much as SymPy's pretty printer does.

     n  ⎛xᵢ − μ⎞²
s =  ∑  ⎜──────⎟
    i=1 ⎝  σ   ⎠
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pdflayout.geometry.formula_tree import (
    Accented,
    Fenced,
    Fraction,
    Matrix,
    Node,
    Nodes,
    ParsedFormula,
    Root,
    Scripted,
    Sign,
    Space,
    has_rows,
    text_of_sign,
)
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.linear import letter, linear, tight
from pdflayout.render.grid.placed import CELL_GAP, GridScale
from pdflayout.text.raising import subscript, superscript
from pdflayout.text.widths import display_width

WIDE_SPACE = "   "
COLUMN_GAP = "  "

# The top, the sides, the middle and the foot of each tall sign.
_PIECES = {
    **{"(": "⎛⎜⎜⎝", ")": "⎞⎟⎟⎠", "[": "⎡⎢⎢⎣", "]": "⎤⎥⎥⎦", "{": "⎧⎪⎨⎩", "}": "⎫⎪⎬⎭", "|": "││││"},
    **{"⌊": "⎢⎢⎢⎣", "⌋": "⎥⎥⎥⎦", "⌈": "⎡⎢⎢⎢", "⌉": "⎤⎥⎥⎥", "‖": "‖‖‖‖", "⟨": "╱│⟨╲", "⟩": "╲│⟩╱"},
}
_AS_ASCII = str.maketrans("─⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦⎧⎪⎨⎩⎫⎬⎭│╱╲╭╮╰╯", "-/|\\\\|/[[[]]]/|<\\\\>/|/\\/\\\\/")


class TextBox(NamedTuple):
    lines: Sequence[str]
    base: int = 0  # the line that stands on the baseline

    @property
    def width(self) -> int:
        return max(map(display_width, self.lines))


def display_lines(formula: ParsedFormula, scale: GridScale) -> list[str]:
    """The drawing, which shares out its column's spare room as on the page, with its number at the right."""
    lines, base = box = draw(formula.nodes, scale.in_ascii)
    number = formula.number or ""
    x0, x1 = min(each.x0 for each in formula.segments), max(each.x1 for each in formula.segments)
    if scale.fixed:
        indent, right = scale.column(x0), scale.column(formula.box[2])
    else:
        before, after = max(x0 - scale.left, 0), max(scale.left + scale.width * scale.pitch - x1, 0)
        right, spare = scale.width, scale.width - box.width
        indent = round(spare * before / ((before + after) or 1))
        indent = min(indent, spare - len(number) - CELL_GAP * bool(number))
    lines = [line and " " * indent + line for line in lines]
    if number:
        column = max(right - len(number), max(indent, 0) + box.width + CELL_GAP)
        lines[base] += " " * (column - display_width(lines[base])) + number
    return lines


def draw(nodes: Nodes, in_ascii: bool = False) -> TextBox:
    """With `in_ascii`, bars and brackets are drawn in ASCII, and every script has a line of its own."""
    lines, base = _Painter(in_ascii).row(nodes)
    return TextBox([(line.translate(_AS_ASCII) if in_ascii else line).rstrip() for line in lines], base)


class _Painter(NamedTuple):
    in_ascii: bool

    def row(self, nodes: Nodes) -> TextBox:
        boxes = [self._node(node) for node in nodes[:1]]
        for before, node in pairwise(nodes):
            pair = type(before), type(node)
            # A bar must not run into a minus sign, another bar, or what follows a root.
            if Space not in pair and (Fraction in pair or (isinstance(before, Root) and has_rows(before))):
                boxes.append(TextBox([" "]))
            boxes.append(self._node(node))
        return _beside(boxes or [TextBox([""])])

    def _node(self, node: Node) -> TextBox:
        match node:
            case Sign():
                return TextBox([letter(node)])
            case Space(is_wide):
                return TextBox([WIDE_SPACE if is_wide else " "])
            case Scripted():
                return self._scripted(node)
            case Fraction(numerator, denominator):
                upper, lower = self.row(numerator), self.row(denominator)
                return _above([upper, TextBox(["─" * max(upper.width, lower.width)]), lower], 1)
            case Root(body, degree):
                return _root(self.row(body), superscript(tight(degree)) + ("\\/" if self.in_ascii else "√"))
            case Accented():
                return self._accented(node)
            case Fenced(left, body, right):
                inside = self.row(body)
                if not any(has_rows(n) or text_of_sign(n) in signs.BIG_OPERATORS for n in body):
                    return _beside([TextBox([left]), inside, TextBox([right])])
                gap = TextBox(["" if right else " "])
                return _beside([_tall(left, inside), gap, inside, _tall(right, inside)])
            case Matrix():
                return self._matrix(node)

    def _scripted(self, node: Scripted) -> TextBox:
        base = self._node(node.base)
        is_integral = isinstance(node.base, Sign) and node.base.is_tall and node.base.text in signs.INTEGRALS
        if node.is_stacked or is_integral:
            upper, lower = ([self._limit(nodes)] if nodes else [] for nodes in (node.upper, node.lower))
            return _above([*upper, base, *lower], len(upper))
        below, over = tight(node.lower), tight(node.upper)
        small = [form(text) for form, text in ((subscript, below), (superscript, over))]
        is_plain = [not (s.startswith(("_", "^")) or (self.in_ascii and s.strip("′*∗"))) for s in small]
        if len(base.lines) == 1 and all(is_plain):
            return _beside([base, TextBox(["".join(small)])])
        # Scripts stand beside the top and the foot of a tall base, and otherwise on lines of their own.
        is_small = is_plain[1] and len(base.lines) > 1
        over = small[1] if is_small else over
        rise = max(base.base, bool(over) and not is_small)
        drop = max(len(base.lines) - 1 - base.base, bool(below))
        lines = [""] * (rise + 1 + drop)
        lines[0] += over
        lines[-1] += below
        return _beside([base, TextBox(lines, rise)])

    def _limit(self, nodes: Nodes) -> TextBox:
        rows = [cell for row in nodes[0].rows for cell in row] if isinstance(nodes[0], Matrix) else [nodes]
        return _above([TextBox([tight(row)]) for row in rows], 0)

    def _accented(self, node: Accented) -> TextBox:
        body = self.row(node.body)
        rule = "─" * max(body.width - 2, 0)
        if node.mark == "⏟":
            return _above([body, TextBox([f"╰{rule}╯"])], 0)
        if node.mark == "⏞":
            return _above([TextBox([f"╭{rule}╮"]), body], 1)
        marks = {signs.OVERLINE: "_" * body.width, "\u0302": "^", "\u0303": "~", "\u20d7": "→"}
        if node.mark not in marks or body.width == len(body.lines) == 1:
            return TextBox([linear((node,))])
        return _above([TextBox([marks[node.mark]]), body], 1)

    def _matrix(self, matrix: Matrix) -> TextBox:
        cells = [[self.row(cell) for cell in row] for row in matrix.rows]
        widths = [max(cell.width for cell in column) for column in zip(*cells, strict=True)]
        gap = TextBox([" " * bool(widths[0]) if matrix.is_aligned else COLUMN_GAP])
        rows = []
        for row in cells:
            padded = [
                _padded(cell, width, float(matrix.is_aligned and not at))
                for at, (cell, width) in enumerate(zip(row, widths, strict=True))
            ]
            rows.append(_beside([part for cell in padded for part in (gap, cell)][1:]))
        spacing = [""] * any(len(row.lines) > 1 for row in rows)
        lines = [line for row in rows for line in (*spacing, *row.lines)][len(spacing) :]
        return TextBox(lines, (len(lines) - 1) // 2)


def _root(body: TextBox, foot: str) -> TextBox:
    stem = [" " * (display_width(foot) - 1) + "│"] * (len(body.lines) - 1)
    sign = TextBox(["", *stem, foot], body.base + 1)
    return _beside([sign, TextBox(["_" * body.width, *body.lines], body.base + 1)])


def _tall(sign: str, like: TextBox) -> TextBox:
    height = len(like.lines)
    if height == 1 or sign not in _PIECES:
        return TextBox([sign])
    top, side, middle, foot = list(_PIECES[sign])
    sides = (middle if at == like.base else side for at in range(1, height - 1))
    return TextBox([top, *sides, foot], like.base)


def _padded(box: TextBox, width: int, share: float) -> TextBox:
    """`share` of the spare room goes before the box."""
    before = " " * int((width - box.width) * share)
    lines = [before + line + " " * (width - len(before) - display_width(line)) for line in box.lines]
    return TextBox(lines, box.base)


def _beside(boxes: Sequence[TextBox]) -> TextBox:
    base = max(box.base for box in boxes)
    height = base + max(len(box.lines) - box.base for box in boxes)
    columns = []
    for box in boxes:
        lines = [*[""] * (base - box.base), *box.lines]
        columns.append(_padded(TextBox([*lines, *[""] * (height - len(lines))]), box.width, 0).lines)
    return TextBox(list(map("".join, zip(*columns, strict=True))), base)


def _above(boxes: Sequence[TextBox], main: int) -> TextBox:
    """Centred one above the other, with the baseline of the one at `main`."""
    width = max(box.width for box in boxes)
    lines = [line for box in boxes for line in _padded(box, width, 0.5).lines]
    return TextBox(lines, sum(len(box.lines) for box in boxes[:main]) + boxes[main].base)
