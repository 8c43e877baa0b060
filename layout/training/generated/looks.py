"""How a table is dressed. Each choice is made apart from the others, unless a reader would then be lost."""

from training.generated.canvas import BOLD, ITALIC, PLAIN, Font
from training.generated.cells import Plan, Row
from training.generated.wording import Chooser

RULES = {
    "none": 5,
    "grid": 4,
    "open grid": 0.7,  # which leaves out the header
    "figure grid": 1.6,  # which leaves out the labels
    "bands": 1,  # upright rules, and level ones around groups of rows
    "columns": 1,  # upright rules, and none between the rows
    "frame": 1,
    "three": 3,
    "header": 2,
    "rows": 3,
    "body rows": 1.5,  # under each row but the header
    "figures": 1.6,  # under each row, but not under its label
    "totals": 1.5,  # around totals and under the header, but not under labels
    "header boxes": 1,
    "typed": 0.6,
}
SHADES = {"none": 14, "header": 3, "dark header": 2, "stripes": 2, "sections": 1}
SHADES |= {"column": 1, "figures": 1, "labels": 1}
GRIDS = ("grid", "open grid", "figure grid")


class Look:
    """Lengths are in ems. A `drop` is 0 for text at the top of its row, and 1 for text at the foot.

    A table whose `rules` are given also fills its room, so that it can share a frame with another.
    """

    def __init__(self, rng: Chooser, font: Font, plan: Plan, rows: list[Row], rules: str = "") -> None:
        bare = plan.genre == "small"
        likely = {"small": {"none": 30}, "accounts": {"totals": 16}, "datasheet": {"bands": 14}}
        self.rules = rules or rng.pick(RULES | likely.get(plan.genre, {}))
        if plan.genre == "form" and not rules:
            self.rules = rng.choice([*GRIDS, "rows"])
        self.shade = "none" if bare and rng.chance(0.7) else rng.pick(SHADES)
        self.boxed = self.rules in ("grid", "columns", "bands")
        self._choose_type(rng, font, bare)
        self._choose_spacing(rng, plan, bare, fills=bool(rules))
        self._choose_alignment(rng, plan, bare)
        self.leader = rng.one_of(".|.|. |.  ") if not self.boxed and rng.chance(0.08) else ""
        self.underlines_spans = rng.chance(0.2 if self.rules == "none" else 0.6)
        self.breaks_rules = rng.chance(0.7 if self.rules == "totals" else 0.2)  # at each column
        self.rules_last_column = len(plan.columns) < 4 or rng.chance(0.65)  # a column of changes has no sums
        self.shades_lines = rng.chance(0.4)  # as word processors do, besides shading the cell
        self.fills_rules = rng.chance(0.4)
        self.order = rng.pick({"cell": 5, "line": 4, "column": 1})
        # Justified text may have wide spaces that line up, which no one takes for columns in a grid.
        self.stretch = rng.uniform(0.3, 0.9) * (self.rules == "grid" and rng.chance(0.12))
        self.justifies = self.rules == "grid" and rng.chance(0.15)
        self._keep_readable(rng, plan, rows)

    def _choose_type(self, rng: Chooser, font: Font, bare: bool) -> None:
        self.font = font
        face = rng.pick({PLAIN: 25 if bare else 5, BOLD: 6, ITALIC: 0.4})
        self.header_font = font.styled(face, 1 if bare else rng.choice([1, 1, 1, 0.8, 0.9, 1.1]))
        self.header_font = self.header_font._replace(grey=self.shade == "dark header")
        self.span_font = self.header_font.styled(
            rng.choice([face, face, BOLD]), rng.choice([1, 1, 1, 1.1, 1.25])
        )
        self.faces = {"section": rng.choice([PLAIN, BOLD, BOLD, ITALIC]), "total": rng.choice([PLAIN, BOLD])}
        self.section_size = rng.choice([1, 1, 1, 1.1, 1.2])
        self.faces |= {"panel": self.faces["section"], "after": self.faces["total"]}
        self.bold_column = 0 if rng.chance(0.08) else rng.pick({1: 1, 2: 1, -1: 30 if bare else 8})

    def _choose_spacing(self, rng: Chooser, plan: Plan, bare: bool, fills: bool) -> None:
        self.leading = rng.uniform(1.1, 1.3)
        self.padding = rng.between({(0, 0): 3, (0.05, 0.4): 5, (0.4, 1): 3, (1, 2.5): 0.7})
        self.gap = rng.between(
            {(0.26, 0.45): 1.5, (0.45, 0.9): 0.5 if bare else 2.5, (1, 3): 5, (3, 9): 8 if bare else 1}
        )
        self.spread = (
            "even" if fills else rng.pick({"none": 25 if bare else 3, "even": 2, "uneven": 2, "label": 3})
        )
        self.shares = [rng.random() ** 3 if self.spread == "uneven" else 1 for _ in plan.columns]
        self.wrap_width = rng.uniform(7, 16 if bare else 26)
        self.wraps_header = rng.chance(0.2 if bare else 0.7)
        self.fits_spans = rng.chance(0.5)  # the columns are widened until their spanning header fits
        self.header_leading = self.leading + rng.choice([0, 0, 0, 0, 0.4, 0.7])
        self.hang = rng.choice([0, 0, 0.8])  # of a label's further lines
        self.indent = rng.uniform(0.7, 2)
        loose = self.rules not in GRIDS and not bare
        self.spaces = {role: rng.between({(0, 0): 3, (0.3, 1.4): 2}) * loose for role in ("section", "total")}
        self.spaces["after"] = rng.between({(0, 0): 1, (0.1, 0.6): 1})
        self.neck = rng.between({(0, 0): 2, (0.3, 1.3): loose})  # under the header

    def _choose_alignment(self, rng: Chooser, plan: Plan, bare: bool) -> None:
        figures, texts = rng.pick({1: 7, 0.5: 1.5, 0: 2 if bare else 0.8}), rng.pick({0: 7, 0.5: 1.5})
        self.aligns = [figures if c.is_figures else 0 if c.wraps else texts for c in plan.columns]
        self.aligns[0] *= plan.columns[0].kind in ("serial", "code")
        self.header_align = rng.pick({None: 20 if bare else 2 if self.boxed else 5, 0.5: 3, 0: 0.6})
        self.turns_header = self.rules == "grid" and not plan.levels and rng.chance(0.06)
        foot = {"accounts": 6, "statement": 3, "text": 0, "terms": 0}.get(plan.genre, 1.5)
        self.drop = rng.pick({0: 5, 0.5: 2.5, 1: foot})
        self.header_drop = rng.pick({0: 1.5, 0.5: 3 if self.boxed else 1.5, 1: 4})
        self.span_align = rng.pick({0.5: 6, 0: 1, 1: figures == 1})
        self.total_align = rng.pick({None: 5, 1: 1})
        self.sign_apart = figures == 1 and rng.chance(0.7)
        self.lines_up_points = figures == 1 and rng.chance(0.5)
        self.decimal_mark, self.currency = rng.marks[1], rng.currency

    def _keep_readable(self, rng: Chooser, plan: Plan, rows: list[Row]) -> None:
        details = any("\n" in text for row in rows for text in row.texts)
        parted = self.rules in ("grid", "open grid", "rows", "body rows") or self.shade == "stripes"
        if self.rules not in ("none", "header", "typed") or self.shade != "none":
            self.padding = max(self.padding, 0.15)
        if not parted and (details or any(column.wraps for column in plan.columns)):
            first_wraps = plan.columns[0].wraps or (details and plan.columns[0].kind == "label")
            has_gaps = any(not row.texts[0] for row in rows if row.role == "data")
            if (
                self.drop == 0.5
                or (self.drop and not first_wraps)
                or has_gaps
                or (details and (self.drop or first_wraps))
            ):
                self.padding = max(self.padding, rng.uniform(0.45, 1))
            elif self.padding < 0.3 and first_wraps and (plan.case is not str or rng.chance(self.drop / 2)):
                self.hang = 0.8
        if self.faces["section"] == PLAIN and not parted and not plan.indent:
            self.spaces["section"] = max(self.spaces["section"], 0.7)
        self.spaces["panel"] = self.spaces["section"]
        self.neck = max(self.neck, self.rules == "typed")
        if not self.boxed:
            are_figures = all(column.is_figures for column in plan.columns[1:])
            self.gap = max(self.gap, 1.2 if self.font.family == "mono" else 0.26 if are_figures else 0.55)
        spans = [end - start for level in plan.levels for _, start, end in level]
        self.underlines_spans |= len(plan.levels) > 1 or (len(spans) == 1 and spans[0] > 2)
        self.underlines_spans |= self.span_align != 0.5
