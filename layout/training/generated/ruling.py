"""Draw a table's rules and shading."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from training.generated.canvas import Canvas, Font
from training.generated.looks import Look

Box = tuple[float, float, float, float]


@dataclass
class Slot:
    """A cell, with the rows and columns that it covers."""

    text: str
    rows: range
    columns: range
    font: Font
    align: float
    drop: float
    role: str  # its row's, or "header", "span" or "turned"
    indent: float = 0
    opens: bool = False  # whether its row is the first of a group
    lines: list[str] = field(default_factory=list)


@dataclass
class Ruling:
    canvas: Canvas
    look: Look
    xs: list[float]
    ys: list[float]
    header_rows: int
    first_figures: int

    def draw(self, slots: list[Slot]) -> None:
        lines = set(self._around(max(self.ys[slot.rows.stop] for slot in slots if slot.role != "after")))
        for slot in slots:
            box = (
                self.xs[slot.columns[0]],
                self.ys[slot.rows[0]],
                self.xs[slot.columns.stop],
                self.ys[slot.rows.stop],
            )
            if self._is_shaded(slot):
                self._shade(box, len(slot.lines) if self.look.shades_lines else 1)
            if slot.role != "after" or (slot.text and self.look.fills_rules):
                lines.update(self._of_cell(slot, *box))
        for x0, y0, x1, y1 in sorted(lines):
            if self.look.fills_rules:
                self.canvas.shape(x0 - 0.25, y0 - 0.25, x1 + 0.25, y1 + 0.25, "fill")
            else:
                self.canvas.shape(x0, y0, x1, y1)
        if self.look.rules == "typed" and self.header_rows:
            font, gap = self.look.font, self.look.gap * self.look.font.size
            for x0, x1 in pairwise(self.xs if self.look.breaks_rules else (0, self.xs[-1])):
                dashes = "-" * int((x1 - x0 - gap) / font.width("-"))
                self.canvas.text(x0 + gap / 2, self.ys[self.header_rows] + 0.7 * font.size, dashes, font)

    def _shade(self, box: Box, strips: int) -> None:
        x0, top, x1, foot = box
        grey, height = 0.25 if self.look.shade == "dark header" else 0.88, (foot - top) / max(strips, 1)
        for number in range(max(strips, 1)):
            self.canvas.shape(x0, top + number * height, x1, top + (number + 1) * height, "fill", grey)

    def _is_shaded(self, slot: Slot) -> bool:
        row, number = slot.rows[0] - self.header_rows, slot.columns[0]
        return {
            "header": row < 0,
            "dark header": row < 0,
            "stripes": row >= 0 and row % 2 == 0 and slot.role != "after",
            "sections": slot.role in ("section", "panel", "total"),
            "column": 0 < number == self.first_figures,
            "figures": 0 < self.first_figures <= number,
            "labels": row < 0 or (number == 0 and slot.role != "after"),
        }.get(self.look.shade, False)

    def _of_cell(self, slot: Slot, x0: float, y0: float, x1: float, y1: float) -> Iterator[Box]:
        look, rules = self.look, self.look.rules
        in_header, in_figures = slot.rows[0] < self.header_rows, slot.columns[0] >= self.first_figures
        inset = min(look.gap / 2, 1) * 0.7 * look.font.size
        cut = inset * look.breaks_rules
        boxes = {"grid": True, "open grid": not in_header, "figure grid": in_figures}
        if boxes.get(rules, in_header and (look.boxed or rules == "header boxes")):
            yield from ((x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1))
        elif look.boxed:
            yield from ((x0, y0, x0, y1), (x1, y0, x1, y1))
            yield from [(x0, y0, x1, y0)] * (rules == "bands" and (slot.opens or slot.role == "total"))
        elif slot.role == "span":
            yield from [(x0 + inset, y1, x1 - inset, y1)] * look.underlines_spans
        elif {"rows": True, "body rows": not in_header, "figures": in_figures}.get(rules):
            yield x0 + cut, y1, x1 - cut, y1
        elif (
            rules in ("totals", "figures")
            and slot.columns.stop + 1 == len(self.xs)
            and not look.rules_last_column
        ):
            return
        elif rules == "totals" and in_figures and (in_header or slot.role in ("total", "after")):
            yield from ((x0 + cut, y, x1 - cut, y) for y in (y0, y1)[in_header:])

    def _around(self, foot: float) -> Iterator[Box]:
        rules, width, neck = self.look.rules, self.xs[-1], self.ys[self.header_rows]
        if rules in ("three", "frame", "columns", "bands", "header"):
            yield from ((0, y, width, y) for y in ([neck] if rules == "header" else [0, neck, foot]))
        if rules == "frame":
            yield from ((x, 0, x, foot) for x in (0, width))


def draw_ruling(canvas: Canvas, style: str, xs: list[float], ys: list[float], grey: float) -> None:
    """`xs` and `ys` are the edges of the columns and of the rows. A plain table gets nothing."""
    for y in {"header rule": ys[1:2], "rules": ys[1:], "grid": ys}.get(style, []):
        canvas.shape(0, y, xs[-1], y)
    for x in xs if style == "grid" else ():
        canvas.shape(x, 0, x, ys[-1])
    for row in {"stripes": range(0, len(ys) - 1, 2), "shaded header": range(1)}.get(style, ()):
        canvas.shape(0, ys[row], xs[-1], ys[row + 1], "fill", grey)
