"""How a table is dressed. Each choice is made apart from the others, unless a reader would then be lost."""

from training.generated.canvas import BOLD, ITALIC, PLAIN, Font
from training.generated.cells import Plan, Row
from training.generated.wording import Chooser

RULES = {
    "none": 5,
    "grid": 5,
    "columns": 1,  # upright rules, and none between the rows
    "frame": 1,
    "three": 3,
    "header": 2,
    "rows": 3,
    "figures": 1,  # under each row, but not under its label
    "totals": 1.5,  # around totals and under the header, but not under labels
    "header boxes": 1,
    "typed": 0.6,
}
SHADES = {"none": 12, "header": 3, "dark header": 2, "stripes": 2, "column": 0.7, "figures": 0.5}


class Look:
    """Lengths are in ems."""

    def __init__(self, rng: Chooser, font: Font, plan: Plan, rows: list[Row]) -> None:
        bare = plan.genre == "small"
        self.font = font
        self.rules = rng.pick(
            RULES | ({"none": 25} if bare else {"totals": 14} if plan.genre == "accounts" else {})
        )
        self.shade = "none" if bare and rng.chance(0.7) else rng.pick(SHADES)
        self.boxed = self.rules in ("grid", "columns")
        self.header_font = font.styled(rng.pick({PLAIN: 20 if bare else 3, BOLD: 6, ITALIC: 0.4}))
        if self.shade == "dark header":
            self.header_font = self.header_font._replace(grey=1)
        self.section_face = rng.choice([PLAIN, BOLD, BOLD, ITALIC])
        self.total_face = rng.choice([PLAIN, BOLD])
        self.leading = rng.uniform(1.1, 1.3)
        self.padding = rng.pick(
            {0: 2, rng.uniform(0.05, 0.4): 5, rng.uniform(0.4, 1): 3, rng.uniform(1, 2): 0.5}
        )
        self.gap = rng.pick(
            {rng.uniform(0.55, 1): 1.5, rng.uniform(1, 3): 5, rng.uniform(3, 9): 8 if bare else 1}
        )
        self.spread = rng.pick({"none": 20 if bare else 3, "even": 3, "label": 3})
        self.wrap_width = rng.uniform(10, 28)
        self.wraps_header = rng.chance(0.2 if bare else 0.65)
        self.turns_header = self.rules == "grid" and not plan.levels and rng.chance(0.06)
        figures, texts = rng.pick({1: 7, 0.5: 1.5, 0: 2 if bare else 0.8}), rng.pick({0: 7, 0.5: 1})
        self.aligns = [figures if c.is_figures else 0 if c.wraps else texts for c in plan.columns]
        self.aligns[0] *= plan.columns[0].kind in ("serial", "code")
        self.centres_header = rng.chance(0.1 if bare else 0.7 if self.boxed else 0.25)
        self.drop = rng.pick({0: 5, 0.5: 2, 1: 6 if plan.genre == "accounts" else 0.5})  # of a short cell
        self.header_drop = rng.pick({0: 1, 0.5: 3 if self.boxed else 1, 1: 4})
        self.hang = rng.choice([0, 0, 0.8])  # of a label's further lines
        self.indent = rng.uniform(0.7, 2)
        self.section_space = rng.choice([0, 0, 0.5, 1]) * (self.rules != "grid")
        self.leader = rng.one_of(".|. ") if not self.boxed and rng.chance(0.08) else ""
        self.sign_apart = figures == 1 and rng.chance(0.7)
        self.lines_up_points = figures == 1 and rng.chance(0.5)
        self.decimal_mark = rng.marks[1]
        self.underlines_spans = rng.chance(0.2 if self.rules == "none" else 0.7)
        self.breaks_rules = rng.chance(0.7 if self.rules == "totals" else 0.15)  # at each column
        self.fills_rules = rng.chance(0.4)
        self.order = rng.pick({"cell": 6, "line": 3, "column": 0.7})
        self._keep_readable(rng, plan, rows)

    def _keep_readable(self, rng: Chooser, plan: Plan, rows: list[Row]) -> None:
        details = any("\n" in text for row in rows for text in row.texts)
        parted = self.rules in ("grid", "rows") or self.shade == "stripes"
        if self.rules not in ("none", "header", "typed") or self.shade != "none":
            self.padding = max(self.padding, 0.2)
        if not parted and (details or any(column.wraps for column in plan.columns)):
            if self.drop == 0.5 or (details and (self.drop or plan.columns[0].kind.endswith("label"))):
                self.padding = max(self.padding, rng.uniform(0.5, 1))
            elif self.padding < 0.3 and self.drop:
                self.hang = 0.8
        if self.section_face == PLAIN and not parted and not any(row.indent for row in rows):
            self.section_space = 0.8
        if not self.boxed and (self.centres_header or 0.5 in self.aligns or not plan.columns[-1].is_figures):
            self.gap = max(self.gap, 0.9)
        if self.font.family == "mono" and not self.boxed:
            self.gap = max(self.gap, 1.2)
        self.underlines_spans |= len(plan.levels) > 1 or any(
            len(level) == 1 and level[0][2] - level[0][1] > 2 for level in plan.levels
        )
