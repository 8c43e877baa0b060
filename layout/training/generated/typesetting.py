"""Set a table's text in rows and columns, and label it."""

from itertools import accumulate

from training.generated.canvas import BOLD, PLAIN, Canvas, Font, Run
from training.generated.cells import Plan, Row
from training.generated.looks import Look
from training.generated.ruling import Ruling, Slot


class TooWideError(Exception):
    """The table does not fit the room that it was given."""


class Typesetter:
    """Columns that suit all the given rows, in which any of those rows can then be drawn as a table."""

    def __init__(self, plan: Plan, look: Look, rows: list[Row], room: float) -> None:
        self.plan, self.look, self.em = plan, look, look.font.size
        self.margin = look.gap * self.em / 2
        self.header_rows = len(plan.levels) + any(column.name for column in plan.columns)
        self.first_figures = next((n for n, column in enumerate(plan.columns) if column.is_figures), 0)
        self.tails = [0.0] * len(plan.columns)
        self.inks = [self._width(number, rows) for number in range(len(plan.columns))]
        for text, start, end in (span for level in plan.levels for span in level if look.fits_spans):
            lack = (
                look.span_font.width(text) - sum(self.inks[start:end]) - 2 * self.margin * (end - start - 1)
            )
            self.inks[start:end] = [ink + max(lack + 0.1, 0) / (end - start) for ink in self.inks[start:end]]
        spare = room - sum(self.inks) - 2 * self.margin * len(self.inks)
        shares = [share * (look.spread != "none") for share in look.shares]
        if spare < 0:
            shares = [ink * column.wraps for ink, column in zip(self.inks, plan.columns, strict=True)]
            if sum(shares) + spare < 10 * self.em * max(sum(map(bool, shares)), 1):
                raise TooWideError
        elif look.spread == "label":
            shares = [ink == max(self.inks[: self.first_figures or None]) for ink in self.inks]
        extras = (spare * share / (sum(shares) or 1) + 2 * self.margin for share in shares)
        self.xs = [0.0, *accumulate(map(sum, zip(self.inks, extras, strict=True)))]

    def _font(self, row: Row, number: int) -> Font:
        is_bold = number == self.look.bold_column and (number == 0 or self.plan.columns[number].is_figures)
        face = BOLD if is_bold else self.look.faces.get(row.role, PLAIN)
        return self.look.font.styled(face, self.look.section_size if row.is_label else 1)

    def _tail(self, text: str) -> float:
        """The width of what stands right of a figure's units, such as `.25)`."""
        _, mark, rest = text.partition(self.look.decimal_mark)
        return self.look.font.width(mark + rest or ")" * text.endswith(")"))

    def _width(self, number: int, rows: list[Row]) -> float:
        look, column = self.look, self.plan.columns[number]
        cells = [(self._font(row, number), row.texts[number]) for row in rows if not row.is_label]
        width = max(font.width(line) for font, text in cells for line in text.split("\n"))
        if look.lines_up_points and column.kind in ("amount", "decimal"):
            self.tails[number] = max(self._tail(text) for _, text in cells)
            width = self.tails[number] + max(font.width(text) - self._tail(text) for font, text in cells)
        width = min(width, look.wrap_width * self.em) if column.wraps else width
        width += look.indent * self.em * (number == 0 and any(row.indent for row in rows))
        if look.turns_header and column.is_figures:
            return max(width, 2.6 * self.em)
        lines = look.header_font.wrap(column.name, max(width, 5 * self.em) if look.wraps_header else 999)
        return max([width, self.em, *map(look.header_font.width, lines)])

    def _header(self) -> list[Slot]:
        look, font, slots = self.look, self.look.header_font, []
        for level, spans in enumerate(self.plan.levels):
            for text, start, end in spans:
                slot = Slot(
                    text,
                    range(level, level + 1),
                    range(start, end),
                    look.span_font,
                    look.span_align,
                    1,
                    "span",
                )
                if not (look.boxed or look.underlines_spans):  # It stands over the text of its columns.
                    spare = self.xs[start + 1] - self.xs[start] - 2 * self.margin - self.inks[start]
                    slot.indent = spare * look.aligns[start]
                slots.append(slot)
        for number, column in enumerate(self.plan.columns):
            rows = range(sum(number in slot.columns for slot in slots), self.header_rows)
            align = look.aligns[number]
            if look.header_align is not None and (number or look.boxed):
                align = look.header_align
            role = "turned" if look.turns_header and column.is_figures else "header"
            slot = Slot(column.name, rows, range(number, number + 1), font, align, look.header_drop, role)
            spare = self.xs[number + 1] - self.xs[number] - 2 * self.margin - self.inks[number]
            if not look.boxed and align != look.aligns[number] == 1:  # It stays near its figures.
                slot.indent = max(spare - 3 * self.em, 0)
            slots += [slot] * bool(rows)
        return slots

    def _body(self, rows: list[Row]) -> list[Slot]:
        look, slots, width = self.look, [], len(self.plan.columns)
        for at, row in enumerate(rows, self.header_rows):
            for number, text in enumerate(row.texts):
                down = 1 if number or look.rules != "grid" else row.covers
                place = range(at, at + down), range(number, width if row.is_label and text else number + 1)
                slot = Slot(text, *place, self._font(row, number), look.aligns[number], look.drop, row.role)
                slot.indent = row.indent * look.indent * self.em * (number == 0)
                slot.opens = row.opens
                if row.is_label:
                    slot.align = 0.5 if row.role == "panel" else 0
                elif row.role in ("total", "after") and number < self.first_figures:
                    slot.align = look.total_align or slot.align
                if look.drop == 1 and (down > 1 or number < self.first_figures):
                    slot.drop = 0
                slots += [slot] * bool(down)
                if row.is_label and text:
                    break
        return slots

    def _hang(self, slot: Slot) -> float:
        is_label = slot.role in ("data", "total") and self.plan.columns[slot.columns[0]].kind == "long label"
        return self.look.hang * self.em * is_label

    def _leading(self, slot: Slot) -> float:
        leading = self.look.header_leading if slot.role == "header" else self.look.leading
        return max(self.em, slot.font.size) * leading

    def _height(self, slot: Slot) -> float:
        if slot.role == "turned":
            return max(map(slot.font.width, slot.lines), default=0) + self.em / 2
        return len(slot.lines) * self._leading(slot)

    def _space_above(self, slot: Slot) -> float:
        is_first = 0 < self.header_rows == slot.rows[0]
        return self.em * (self.look.neck if is_first else self.look.spaces.get(slot.role, 0))

    def draw(self, rows: list[Row]) -> Canvas:
        look, canvas, slots = self.look, Canvas(), self._header() + self._body(rows)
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
            grid[slot.rows[0]][slot.columns[0]] = " ".join(slot.text.split())
        ys = [0.0, *accumulate(heights)]
        for slot in slots:
            self._write(canvas, slot, ys)
        Ruling(canvas, look, self.xs, ys, self.header_rows, self.first_figures).draw(slots)
        if look.order == "line":
            canvas.sort_by_line()
        canvas.width, canvas.height = self.xs[-1], max(ys[-1], canvas.height)
        canvas.tables.append({"rows": grid, "header_rows": self.header_rows})
        return canvas

    def _is_full(self, slot: Slot, at: int) -> bool:
        """Whether a line of several words is flush left, and wraps."""
        is_wrapped = at + 1 < len(slot.lines) and "\n" not in slot.text and slot.role == "data"
        return is_wrapped and not slot.align and " " in slot.lines[at]

    def _write(self, canvas: Canvas, slot: Slot, ys: list[float]) -> None:
        look, font, number = self.look, slot.font, slot.columns[0]
        left, right = self.xs[number] + self.margin + slot.indent, self.xs[slot.columns.stop] - self.margin
        top, foot = ys[slot.rows[0]] + self._space_above(slot), ys[slot.rows.stop]
        spare = foot - top - look.padding * self.em - self._height(slot)
        y = top + slot.drop * spare + self._leading(slot) / 2 + (look.padding / 2 + 0.3) * self.em
        is_figure = self.plan.columns[number].is_figures and slot.role in ("data", "total", "after")
        for at, line in enumerate(slot.lines):
            x = left + slot.align * (right - left) + self._hang(slot) * (at > 0)
            if slot.role == "turned":
                x = (left + right) / 2 + (at + 0.8 - len(slot.lines) / 2) * self.em
                canvas.runs.append(Run(x, foot - self.em / 4, line, font, angle=90))
                continue
            if is_figure and self.tails[number]:
                x -= self.tails[number] - self._tail(line)
            sign, _, amount = line.partition(" ")
            if is_figure and look.sign_apart and sign == look.currency and amount:
                canvas.text(max(left, right - self.inks[number] - 4 * self.em), y, sign, font)
                line = amount
            stretch = look.stretch * self.em
            fits = not (is_figure or slot.align) and x + font.width(line) + stretch * line.count(" ") < right
            if look.justifies and self._is_full(slot, at):
                stretch, fits = (right - x - font.width(line)) / line.count(" "), True
            canvas.text(x, y, line, font, slot.align, stretch * fits)
            is_level = at + 1 == len(slot.lines) and (at == 0 or slot.drop == 1)
            if look.leader and is_level and slot.role == "data" and number + 1 == self.first_figures:
                dots = int((right - x - (1 - slot.align) * font.width(line)) / font.width(look.leader)) - 1
                canvas.text(right, y, (look.leader * dots).strip() * (dots > 2), font, 1)
            y += self._leading(slot)
