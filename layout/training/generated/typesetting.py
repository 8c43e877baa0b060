"""Draw a table, and label it."""

from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from training.generated.canvas import Canvas, Font, Run
from training.generated.cells import Plan, Row
from training.generated.looks import Look


class TooWideError(Exception):
    """The table does not fit the room that it was given."""


@dataclass
class Slot:
    """A cell, with the rows and columns that it covers."""

    text: str
    rows: range
    columns: range
    font: Font
    align: float
    drop: float  # 0 at the top of its rows, 1 at their foot
    role: str
    indent: float = 0
    lines: list[str] = field(default_factory=list)


def _tail(text: str, mark: str) -> str:
    """What stands right of a figure's units, such as `.25)`."""
    return text[text.index(mark) :] if mark in text else ")" * text.endswith(")")


class Typesetter:
    """Columns that suit all the given rows, in which any of those rows can then be drawn as a table."""

    def __init__(self, plan: Plan, look: Look, rows: list[Row], room: float) -> None:
        self.plan, self.look, self.em = plan, look, look.font.size
        self.margin = look.gap * self.em / 2
        self.header_rows = (len(plan.levels) + 1) * plan.has_header
        self.tails = [0.0] * len(plan.columns)
        widths = [self._width(number, rows) + 2 * self.margin for number in range(len(plan.columns))]
        wrapping = [number for number, column in enumerate(plan.columns) if column.wraps]
        spare = room - sum(widths)
        if spare < 0:
            for number in wrapping:
                widths[number] += spare / len(wrapping)
            if not wrapping or min(widths[n] for n in wrapping) < 11 * self.em + 2 * self.margin:
                raise TooWideError
        elif look.spread == "even":
            widths = [width + spare / len(widths) for width in widths]
        elif look.spread == "label":
            widths[max(range(len(widths)), key=lambda n: (not plan.columns[n].is_figures, widths[n]))] += (
                spare
            )
        self.xs = [0.0, *accumulate(widths)]
        self.first_figures = next((n for n, column in enumerate(plan.columns) if column.is_figures), 0)

    def _font(self, row: Row) -> Font:
        faces = {"data": self.look.font.face, "section": self.look.section_face}
        return self.look.font.styled(faces.get(row.role, self.look.total_face))

    def _width(self, number: int, rows: list[Row]) -> float:
        look, column = self.look, self.plan.columns[number]
        cells = [(row, row.texts[number]) for row in rows if row.role != "section"]
        width = max(self._font(row).width(line) for row, text in cells for line in text.split("\n"))
        if look.lines_up_points and column.kind in ("amount", "decimal"):
            self.tails[number] = max(look.font.width(_tail(text, look.decimal_mark)) for _, text in cells)
            width += self.tails[number] / 2 + self.em * (column.kind == "decimal")
        width = min(width, look.wrap_width * self.em) if column.wraps else width
        width += look.indent * self.em * (number == 0 and any(row.indent for row in rows))
        if not self.plan.has_header or (look.turns_header and column.is_figures):
            return max(width, 2.6 * self.em * look.turns_header)
        lines = look.header_font.wrap(column.name, max(width, 5 * self.em) if look.wraps_header else 999)
        return max([width, *map(look.header_font.width, lines)])

    def _header(self) -> list[Slot]:
        look, font, slots = self.look, self.look.header_font, []
        for level, spans in enumerate(self.plan.levels):
            for text, start, end in spans:
                slots.append(Slot(text, range(level, level + 1), range(start, end), font, 0.5, 1, "span"))
        for number, column in enumerate(self.plan.columns):
            rows = range(sum(number in slot.columns for slot in slots), self.header_rows)
            align = 0.5 if look.centres_header and (number or look.boxed) else look.aligns[number]
            role = "turned" if look.turns_header and column.is_figures else "header"
            slots.append(
                Slot(column.name, rows, range(number, number + 1), font, align, look.header_drop, role)
            )
        return slots

    def _body(self, rows: list[Row]) -> list[Slot]:
        look, slots = self.look, []
        for at, row in enumerate(rows, self.header_rows):
            for number, text in enumerate(row.texts[: 1 if row.role == "section" else None]):
                place = range(at, at + (1 if number else row.covers)), range(number, number + 1)
                slot = Slot(text, *place, self._font(row), look.aligns[number], look.drop, row.role)
                slot.indent = row.indent * look.indent * self.em * (number == 0)
                if row.role == "section":
                    slot.columns, slot.align = range(len(row.texts)), 0
                if len(slot.rows) > 1 and (look.rules != "grid" or look.drop == 1):
                    slot.rows, slot.drop = (
                        (slot.rows, 0) if look.rules == "grid" else (slot.rows[:1], slot.drop)
                    )
                slots += [slot] * bool(slot.rows)
        return slots

    def _hang(self, slot: Slot) -> float:
        is_label = slot.role == "data" and self.plan.columns[slot.columns[0]].kind == "long label"
        return self.look.hang * self.em * is_label

    def _height(self, slot: Slot) -> float:
        if slot.role == "turned":
            return max(map(slot.font.width, slot.lines), default=0) + self.em / 2
        return len(slot.lines) * self.look.leading * self.em

    def draw(self, rows: list[Row]) -> Canvas:
        look, canvas = self.look, Canvas()
        slots = (self._header() if self.plan.has_header else []) + self._body(rows)
        slots.sort(key=lambda slot: (slot.columns[0], slot.rows[0])[:: 1 if look.order == "column" else -1])
        heights = [0.0] * (self.header_rows + len(rows))
        grid = [[""] * len(self.plan.columns) for _ in heights]
        for slot in sorted(slots, key=lambda slot: len(slot.rows)):
            room = self.xs[slot.columns.stop] - self.xs[slot.columns[0]] - 2 * self.margin - slot.indent
            wraps = slot.role in ("header", "span") or self.plan.columns[slot.columns[0]].wraps
            slot.lines = slot.font.wrap(slot.text, room - self._hang(slot) if wraps else 999)
            if slot.role != "turned" and any(slot.font.width(line) > room + 0.1 for line in slot.lines):
                raise TooWideError
            needed = self._height(slot) + look.padding * self.em + self._space_above(slot)
            heights[slot.rows[-1]] += max(needed - sum(heights[row] for row in slot.rows), 0)
            grid[slot.rows[0]][slot.columns[0]] = " ".join(slot.lines)
        ys = [0.0, *accumulate(heights)]
        for slot in slots:
            self._write(canvas, slot, ys)
            self._shade(canvas, slot, ys)
        self._rule_cells(canvas, slots, ys)
        self._rule_table(canvas, ys, ys[len(heights) - sum(row.role == "after" for row in rows)])
        if look.order == "line":
            canvas.sort_by_line()
        canvas.width, canvas.height = self.xs[-1], max(ys[-1], canvas.height)
        canvas.tables.append({"rows": grid, "header_rows": self.header_rows})
        return canvas

    def _space_above(self, slot: Slot) -> float:
        under_dashes = self.look.rules == "typed" and 0 < self.header_rows == slot.rows[0]
        return self.em * (under_dashes + self.look.section_space * (slot.role == "section"))

    def _write(self, canvas: Canvas, slot: Slot, ys: list[float]) -> None:
        look, font, number = self.look, slot.font, slot.columns[0]
        left, right = self.xs[number] + self.margin + slot.indent, self.xs[slot.columns.stop] - self.margin
        top, foot = ys[slot.rows[0]] + self._space_above(slot), ys[slot.rows.stop]
        spare = foot - top - look.padding * self.em - self._height(slot)
        y = top + slot.drop * spare + (look.padding / 2 + look.leading / 2 + 0.3) * self.em
        is_figure = self.plan.columns[number].is_figures and slot.rows[0] >= self.header_rows
        for at, line in enumerate(slot.lines):
            x = left + slot.align * (right - left) + self._hang(slot) * (at > 0)
            if slot.role == "turned":
                x = (left + right) / 2 + (at + 0.8 - len(slot.lines) / 2) * self.em
                canvas.runs.append(Run(x, foot - self.em / 4, line, font, turned=True))
                continue
            if is_figure and self.tails[number]:
                x -= self.tails[number] - font.width(_tail(line, look.decimal_mark))
            if is_figure and look.sign_apart and line[:2] in ("$ ", "£ ", "€ "):
                canvas.text(
                    max(min(left, x - font.width(line)), right - 7 * self.em - font.width(line) / 3),
                    y,
                    line[0],
                    font,
                )
                line = line[2:]
            canvas.text(x, y, line, font, slot.align)
            is_level = at + 1 == len(slot.lines) and (at == 0 or slot.drop == 1)
            if look.leader and is_level and slot.role == "data" and number + 1 == self.first_figures:
                dots = int((right - x - (1 - slot.align) * font.width(line)) / font.width(look.leader)) - 1
                canvas.text(right, y, (look.leader * dots).strip() * (dots > 2), font, 1)
            y += look.leading * self.em

    def _shade(self, canvas: Canvas, slot: Slot, ys: list[float]) -> None:
        row, number = slot.rows[0] - self.header_rows, slot.columns[0]
        shaded = {
            "header": row < 0,
            "dark header": row < 0,
            "stripes": row >= 0 and row % 2 == 0 and slot.role != "after",
            "column": 0 < number == self.first_figures,
            "figures": 0 < self.first_figures <= number,
        }
        if shaded.get(self.look.shade):
            box = self.xs[number], ys[slot.rows[0]], self.xs[slot.columns.stop], ys[slot.rows.stop]
            canvas.shape(*box, "fill", 0.25 if self.look.shade == "dark header" else 0.88)

    def _rule(self, canvas: Canvas, x0: float, y0: float, x1: float, y1: float) -> None:
        if self.look.fills_rules:
            canvas.shape(x0 - 0.25, y0 - 0.25, x1 + 0.25, y1 + 0.25, "fill")
        else:
            canvas.shape(x0, y0, x1, y1)

    def _rule_cells(self, canvas: Canvas, slots: list[Slot], ys: list[float]) -> None:
        rules, lines = self.look.rules, set()
        inset = min(self.margin, self.em) * 0.7
        for slot in slots:
            x0, x1 = self.xs[slot.columns[0]], self.xs[slot.columns.stop]
            y0, y1 = ys[slot.rows[0]], ys[slot.rows.stop]
            in_header, in_figures = slot.rows[0] < self.header_rows, slot.columns[0] >= self.first_figures
            cut = inset * self.look.breaks_rules
            if slot.role == "after" and not (slot.text and self.look.fills_rules):
                continue
            if rules == "grid" or (in_header and rules in ("columns", "header boxes")):
                lines |= {(x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1)}
            elif rules == "columns":
                lines |= {(x0, y0, x0, y1), (x1, y0, x1, y1)}
            elif slot.role == "span":
                lines |= {(x0 + inset, y1, x1 - inset, y1)} if self.look.underlines_spans else set()
            elif rules == "rows" or (rules == "figures" and in_figures):
                lines.add((x0 + cut, y1, x1 - cut, y1))
            elif rules == "totals" and in_figures and (in_header or slot.role in ("total", "after")):
                lines |= {(x0 + cut, y, x1 - cut, y) for y in (y0, y1)[in_header:]}
        for line in sorted(lines):
            self._rule(canvas, *line)

    def _rule_table(self, canvas: Canvas, ys: list[float], foot: float) -> None:
        rules, width, neck = self.look.rules, self.xs[-1], ys[self.header_rows]
        around = {0, neck, foot}
        for y in sorted(
            {"three": around, "frame": around, "columns": around, "header": {neck}}.get(rules, ())
        ):
            self._rule(canvas, 0, y, width, y)
        for x in (0, width) if rules == "frame" else ():
            self._rule(canvas, x, 0, x, foot)
        if rules == "typed" and self.header_rows:
            for x0, x1 in pairwise(self.xs if self.look.breaks_rules else (0, width)):
                dashes = "-" * int((x1 - x0 - 2 * self.margin) / self.look.font.width("-"))
                canvas.text(x0 + self.margin, neck + 0.7 * self.em, dashes, self.look.font)
