"""What a table says: its columns, its header and its rows, with no thought yet of their looks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from training.generated.wording import MONTHS, UNITS, Chooser

NAMES = {  # of each kind of column
    "serial": "No.|#|Item|Pos.|Rank",
    "word": "Name|Type|Region|Status|Group",
    "person": "Name|Candidate|Owner|Contact",
    "label": "Description|Item|Category|Parameter|Details",
    "long label": "Description|Particulars|Product or service|Details",
    "prose": "Remarks|Description|Action|Meaning",
    "date": "Date|Posted|Due date",
    "code": "Code|Ref.|Part number|Symbol",
    "count": "Qty|Quantity|Votes|Number|TOTAL|Days",
    "money": "Amount|Unit price|Price|Balance|Paid in|Debit|Total",
    "share": "%|Share|Rate|Change (%)",
    "unit": "Unit|Units",
    "decimal": "Min|Typ|Max|Mean|Value",
}
FIGURES = {"amount": 3, "count": 3, "money": 2, "share": 2, "decimal": 2, "estimate": 1, "measure": 1}
TEXTS = {"word": 3, "person": 1, "label": 3, "code": 2, "date": 1, "mark": 1}
GENRES = {"accounts": 5, "statistics": 5, "invoice": 3, "statement": 2, "datasheet": 2, "text": 4, "pairs": 1}


@dataclass
class Column:
    kind: str
    name: str
    value: Callable[[], str]
    empty: float = 0  # the share of its cells

    @property
    def is_figures(self) -> bool:
        return self.kind in FIGURES or self.kind == "time"

    @property
    def wraps(self) -> bool:
        return self.kind in ("long label", "prose")


@dataclass
class Row:
    texts: list[str]
    role: str = "data"  # or "section", "total", or "after" for a total under the last columns
    indent: int = 0
    covers: int = 1  # how many rows its first cell spans, or 0 if that lies in a span


@dataclass
class Plan:
    """What the tables of a series share."""

    genre: str
    columns: list[Column]
    has_header: bool = True
    levels: list[list[tuple[str, int, int]]] = field(default_factory=list)  # spanning text, start and end


def _kinds(rng: Chooser, genre: str) -> list[str]:
    def maybe(kind: str, probability: float) -> list[str]:
        return [kind] * rng.chance(probability)

    label = rng.pick({"label": 3, "long label": 2})
    figures = [rng.pick(FIGURES) for _ in range(rng.choice([1, 1, 2, 2, 3]))]
    if genre == "accounts":
        return [label, *maybe("note", 0.25), *["amount"] * rng.choice([1, 2, 2, 2, 3, 4, 4, 6])]
    if genre == "statistics":
        stub = [*maybe(rng.one_of("serial|word|code"), 0.25), rng.choice([label, "word", "person"])]
        return stub + (["time"] * rng.randint(5, 16) if rng.chance(0.06) else figures * rng.randint(1, 4))
    if genre == "invoice":
        start = [*maybe("serial", 0.4), *maybe("code", 0.3), label, *maybe("count", 0.9), *maybe("unit", 0.2)]
        return [*start, "money", *maybe("share", 0.3), *maybe("money", 0.8)]
    if genre == "statement":
        return ["date", *maybe(rng.one_of("date|code"), 0.3), label, *["money"] * rng.choice([1, 2, 3, 3])]
    if genre == "datasheet":
        return [
            *rng.sample(["code", label], 2),
            *maybe("measure", 0.5),
            *["decimal"] * rng.randint(1, 3),
            "unit",
        ]
    if genre == "text":
        rest = [rng.pick(TEXTS | {"prose": 7, "count": 1}) for _ in range(rng.randint(1, 4))]
        return [*maybe("serial", 0.25), rng.one_of("word|label|code|person|long label"), *rest]
    if genre == "pairs":
        return [label, rng.pick(FIGURES), *maybe("share", 0.3)]
    rest = [rng.pick(FIGURES if rng.chance(0.7) else TEXTS) for _ in range(rng.choice([1, 2, 2, 2, 3]))]
    return [rng.pick({"word": 6, "label": 3, "code": 1, "date": 1, "long label": 1}), *rest]


def _column(rng: Chooser, kind: str) -> Column:
    if kind == "note":
        return Column("count", rng.term("Note|Notes"), lambda: str(rng.randint(2, 31)), 0.6)
    if kind == "serial":
        numbers, form = count(1), rng.one_of("{}|{}|{}.|{:02}")
        return Column(kind, rng.term(NAMES[kind]), lambda: form.format(next(numbers)))
    return Column(kind, rng.term(NAMES[kind]) if kind in NAMES else rng.phrase(1, 2), rng.values(kind))


def _periods(rng: Chooser, number: int) -> list[str]:
    form = rng.one_of("{0}|{0}|{0}|FY {0}|{1:02}/{2:02}|31 March {0}|June 30,\n{0}|{3:.3}|Q{4} {0}|31.12.{0}")
    year, months = rng.randint(2012, 2030), MONTHS.split()
    return [
        form.format(year - n, (year - n) % 100, (year - n + 1) % 100, months[n % 12], n % 4 + 1)
        for n in range(number)
    ]


def _name_figures(rng: Chooser, plan: Plan) -> None:
    """Name the last columns, which hold figures, and put spanning headers over them."""
    end = len(plan.columns)
    start = 1 + max(n for n, column in enumerate(plan.columns) if not column.is_figures or column.empty)
    size = end - start
    if size > 1 and rng.chance(0.2 if size < 4 else 0.6):
        size = rng.choice([n for n in (2, 3, 4, size) if n <= size and size % n < 2])
        starts = range(start, end - size + 1, size)
        texts = _periods(rng, len(starts)) if rng.chance(0.3) else [rng.phrase(1, 4) for _ in starts]
        plan.levels = [[(text, at, at + size) for text, at in zip(texts, starts, strict=True)]]
        if len(starts) > 1 and rng.chance(0.2):
            plan.levels.insert(0, [(rng.phrase(2, 5), start, starts[-1] + size)])
    names = [c.name if rng.chance(0.6) else rng.phrase(2, 5) for c in plan.columns[start : start + size]]
    if rng.chance(0.65 if plan.genre == "accounts" else 0.2):
        names = _periods(rng, size)
    unit = "\n" + rng.one_of(f"{rng.currency}000|{rng.currency}m|(%)|({rng.one_of(UNITS)})")
    unit *= plan.genre != "small" and rng.chance(0.2)
    for number, column in enumerate(plan.columns[start : end - (end - start) % max(size, 1)]):
        column.name = names[number % size] + unit


def make_plan(rng: Chooser, genre: str) -> Plan:
    plan = Plan(genre, [_column(rng, kind) for kind in _kinds(rng, genre)])
    first = plan.columns[0]
    plan.has_header = first.kind == "serial" or rng.chance({"pairs": 0.4, "small": 0.7}.get(genre, 0.92))
    if genre == "accounts":
        amounts = rng.amounts()
        for column in plan.columns:
            column.value = amounts if column.kind == "amount" else column.value
    if plan.has_header and (genre in ("accounts", "statistics") or (genre == "small" and rng.chance(0.3))):
        _name_figures(rng, plan)
    if first.kind != "serial" and plan.columns[-1].is_figures and genre not in ("invoice", "statement"):
        corner = rng.pick({first.name: 5, "": 8 if genre == "accounts" else 2, "(In thousands)": 0.7})
        first.name = corner if plan.has_header else ""
    if len(plan.columns) > 2 and rng.chance(0.7 if genre == "datasheet" else 0.2):
        for column in plan.columns[1:]:
            column.empty = 0 if column.wraps else rng.choice([0, 0.15, 0.4])
    return plan


def _data_row(rng: Chooser, plan: Plan) -> Row:
    texts = ["" if rng.chance(column.empty) else column.value() for column in plan.columns]
    money = [n for n, column in enumerate(plan.columns) if column.kind == "money"]
    if plan.genre == "statement" and len(money) > 1:  # either paid out or paid in
        texts[money[rng.chance(0.3)]] = ""
    while not any(texts[1:]):
        texts[-1] = plan.columns[-1].value()
    return Row(texts)


def _total(rng: Chooser, plan: Plan) -> Row:
    texts = [column.value() if column.is_figures and column.empty < 0.5 else "" for column in plan.columns]
    if plan.genre != "accounts" or rng.chance(0.8):
        place = int(plan.columns[0].kind == "serial")
        texts[place] = rng.term(
            f"Total|Total|TOTAL|Total {rng.phrase(1, 2).lower()}|Net {rng.choice(rng.nouns)}"
        )
    return Row(texts, "total")


def _add_details(rng: Chooser, plan: Plan, rows: list[Row]) -> None:
    """Put further lines or bullets under some descriptions."""
    places = [n for n, column in enumerate(plan.columns) if column.wraps or column.kind == "label"]
    form = rng.one_of("{0}|{1}: {2}|• {0}|- {0}|{1} {2}")
    for row in rows:
        for _ in range(rng.choice([0, 1, 1, 2, 3]) if places and row.texts[places[-1]] else 0):
            row.texts[places[-1]] += "\n" + form.format(
                rng.phrase(2, 6), rng.phrase(1, 1), rng.values("code")()
            )


def make_rows(rng: Chooser, plan: Plan, number: int) -> list[Row]:
    """About so many rows, in one or more sections."""
    genre, width, rows = plan.genre, len(plan.columns), []
    groups = rng.randint(2, 4) if number > 4 and rng.chance(0.6 if genre == "accounts" else 0.25) else 1
    spans = groups > 1 and width > 2 and plan.columns[0].kind in ("word", "code", "date") and rng.chance(0.7)
    indent, colon = int(rng.chance(0.5) and plan.columns[0].kind != "serial"), ":" * rng.chance(0.3)
    totals = plan.columns[-1].is_figures and rng.chance({"accounts": 0.8, "invoice": 0.1}.get(genre, 0.25))
    for _ in range(groups):
        part = [
            _data_row(rng, plan) for _ in range(max(number // groups + rng.randint(-1, 1) * (groups > 1), 1))
        ]
        if genre in ("invoice", "statement", "text") and rng.chance(0.3):
            _add_details(rng, plan, part)
        if spans:
            for row in part[1:]:
                row.texts[0], row.covers = "", 0
            part[0].covers = len(part)
        elif groups > 1:
            rows.append(Row([rng.phrase(1, 4) + colon] + [""] * (width - 1), "section"))
            for row in part:
                row.indent = indent
        rows += part + [_total(rng, plan)] * (totals and number > 1)
    if genre == "accounts" and totals and rng.chance(0.4):
        rows.append(_total(rng, plan))
    if genre == "accounts" and rng.chance(0.45):
        for row in (next(row for row in rows if row.role == "data"), rows[-1]):
            cells = zip(row.texts, plan.columns, strict=True)
            row.texts = [
                f"{rng.currency} {text}" if text and c.kind == "amount" else text for text, c in cells
            ]
    if genre == "invoice" and not totals and rng.chance(0.6):
        for terms in ("Subtotal|Net", "VAT 20%|Tax|Shipping", "Total|Amount due|TOTAL")[
            rng.choice([0, 0, 2]) :
        ]:
            rows.append(
                Row([""] * (width - 2) + [rng.term(terms) + colon, plan.columns[-1].value()], "after")
            )
    return rows
