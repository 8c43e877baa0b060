"""What a table says: its columns, its header and its rows, with no thought yet of their looks."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count
from string import capwords

from training.generated.wording import CASES, MONTHS, UNITS, Chooser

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
GENRES: dict[str, float] = {
    "accounts": 5,
    "statistics": 5,
    "invoice": 3,
    "statement": 2,
    "datasheet": 3,
    "text": 4,
    "pairs": 1,
}
GENRES |= {"results": 1, "form": 1.5, "terms": 1, "facts": 2}
# The share of each genre that has no header.
HEADERLESS = {"pairs": 0.6, "small": 0.3, "terms": 0.6, "form": 0, "statement": 0.2, "facts": 0.85}
FACTS = {"word": 4, "person": 1, "label": 3, "date": 1, "code": 1, "count": 3, "money": 2, "measure": 3}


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
    # Or "section", "panel" for a label over the figures, "total", or "after" for a sum under the table.
    role: str = "data"
    indent: int = 0
    covers: int = 1  # how many rows its first cell spans, or 0 if that lies in a span
    opens: bool = False  # whether it is the first of a group

    @property
    def is_label(self) -> bool:
        return self.role in ("section", "panel")


@dataclass
class Plan:
    """What the tables of a series share."""

    genre: str
    columns: list[Column]
    case: Callable[[str], str] = str  # of its labels
    indent: int = 0  # of the rows of a section
    colon: str = ""  # after each label of the first column
    bullet: str = ""  # before each label that is not in the first column
    levels: list[list[tuple[str, int, int]]] = field(default_factory=list)  # spanning text, start and end

    @property
    def has_header(self) -> bool:
        return bool(self.levels) or any(column.name for column in self.columns)


def _kinds(rng: Chooser, genre: str) -> list[str]:
    def maybe(kind: str, probability: float) -> list[str]:
        return [kind] * rng.chance(probability)

    label = rng.pick({"label": 1, "long label": 1})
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
    if genre == "datasheet" and rng.chance(0.4):  # Its values have their units with them.
        ratings = [rng.one_of("measure|measure|estimate")] * rng.randint(1, 3)
        return [rng.one_of("code|word"), label, *maybe("code", 0.3), *ratings]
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
    if genre == "results":
        return [rng.one_of("person|label"), *["count"] * rng.choice([1, 1, 2, 4, 5]), *maybe("share", 0.3)]
    if genre == "form":
        return [label, *[rng.one_of("count|money|mark")] * rng.randint(2, 4)]
    if genre == "terms":
        return [rng.one_of("word|code|label"), rng.one_of("prose|long label")]
    if genre == "facts":
        return [rng.one_of("word|label"), "fact"]
    if genre == "pairs":
        return [label, rng.pick(FIGURES), *maybe("share", 0.3)]
    figured = rng.choice([0.1, 0.7, 1])
    rest = [rng.pick(FIGURES if rng.chance(figured) else TEXTS) for _ in range(rng.choice([1, 2, 2, 2, 3]))]
    return [rng.pick({"word": 6, "label": 3, "code": 1, "date": 1, "long label": 3}), *rest]


def _column(rng: Chooser, kind: str) -> Column:
    if kind == "note":
        return Column("count", rng.term("Note|Notes"), lambda: str(rng.randint(2, 31)), 0.6)
    if kind == "fact":  # Each row has a value of another kind, as in the specifications of a product.
        return Column("word", rng.term("Value|Details"), lambda: rng.values(rng.pick(FACTS))())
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
    if start == end:
        return
    size = end - start
    if size > 1 and rng.chance(0.3 if size < 4 else 0.6):
        size = rng.choice([n for n in (2, 3, 4, size) if n <= size and size % n < 2])
        starts = range(start, end - size + 1, size)
        texts = _periods(rng, len(starts)) if rng.chance(0.3) else [rng.phrase(1, 4) for _ in starts]
        if rng.chance(0.3 * (plan.genre == "accounts")):
            texts = [f"{rng.one_of('Three|Six|Nine')} Months Ended June 30," for _ in starts]
        plan.levels = [[(text, at, at + size) for text, at in zip(texts, starts, strict=True)]]
        if len(starts) > 1 and rng.chance(0.3):
            plan.levels.insert(0, [(rng.phrase(2, 5), start, starts[-1] + size)])
    names = [c.name if rng.chance(0.6) else rng.phrase(2, 5) for c in plan.columns[start : start + size]]
    if rng.chance(0.65 if plan.genre == "accounts" else 0.2):
        names = _periods(rng, size)
    unit = "\n" + rng.one_of(f"{rng.currency}000|{rng.currency}m|(%)|({rng.one_of(UNITS)})|0.5 mg|15-24")
    unit *= plan.genre != "small" and rng.chance(0.5 if plan.genre == "accounts" else 0.2)
    for number, column in enumerate(plan.columns[start : end - (end - start) % max(size, 1)]):
        column.name = names[number % size] + unit


def _pair_figures(rng: Chooser, plan: Plan) -> None:
    """Give each count a share beside it, under one name for both."""
    start = next(n for n, column in enumerate(plan.columns) if column.is_figures)
    pair = [Column(kind, "", rng.values(kind)) for kind in ("count", "share")]
    plan.columns[start:] = [replace(column) for column in pair * rng.randint(1, 4)]
    plan.levels = [[(rng.phrase(1, 2), at, at + 2) for at in range(start, len(plan.columns), 2)]]
    for column in plan.columns:
        column.name = ""


def make_plan(rng: Chooser, genre: str) -> Plan:
    plan = Plan(genre, [_column(rng, kind) for kind in _kinds(rng, genre)])
    plan.case = rng.pick(CASES)
    plan.indent = int(rng.chance(0.5) and plan.columns[0].kind != "serial")
    plan.bullet = rng.one_of("•   |-   ") * rng.chance(0.06)
    plan.colon = ":" * (genre in ("facts", "pairs") and rng.chance(0.4))
    first, amounts = plan.columns[0], rng.amounts()
    for column in plan.columns:
        column.value = amounts if column.kind == "amount" and genre == "accounts" else column.value
    if genre == "statistics" and rng.chance(0.08):
        _pair_figures(rng, plan)
    elif genre in ("accounts", "statistics", "results") or (genre == "small" and rng.chance(0.3)):
        _name_figures(rng, plan)
    if first.name and first.kind != "serial" and genre not in ("invoice", "statement", "text", "terms"):
        blank = {"accounts": 8, "results": 12}.get(genre, 2) * plan.columns[-1].is_figures
        first.name = rng.pick({first.name: 5, "": blank, "(In thousands)": blank / 6})
    if first.kind != "serial" and rng.chance(HEADERLESS.get(genre, 0.07)):
        plan.levels = []
        for column in plan.columns:
            column.name = ""
    if genre == "form" or (len(plan.columns) > 2 and rng.chance(0.7 if genre == "datasheet" else 0.25)):
        for column in plan.columns[1:]:
            if not column.wraps and column.kind != "label":
                column.empty = 0.7 if genre == "form" else rng.choice([0, 0.15, 0.4])
    if plan.case is not str or rng.chance(0.3):
        for column in plan.columns:
            column.name = "\n".join(map(capwords, column.name.split("\n")))
    return plan


def _data_row(rng: Chooser, plan: Plan) -> Row:
    texts = ["" if rng.chance(column.empty) else column.value() for column in plan.columns]
    money = [n for n, column in enumerate(plan.columns) if column.kind == "money"]
    if plan.genre == "statement" and len(money) > 1:  # either paid out or paid in
        texts[money[rng.chance(0.3)]] = ""
    if plan.genre == "form" and rng.chance(0.3):
        texts[1:] = [""] * len(texts[1:])
    while not any(texts[1:]) and plan.genre != "form":
        texts[-1] = plan.columns[-1].value()
    for number, column in enumerate(plan.columns):
        if column.kind.endswith("label") and texts[number]:
            ends = [f" ({rng.randint(1, 4)})", "*", f" {rng.randint(2, 2030)}", f" ({rng.one_of(UNITS)})"]
            end = rng.choice(ends) * rng.chance(0.07)
            texts[number] = plan.bullet * (number > 0) + plan.case(texts[number]) + end
    texts[0] += plan.colon
    return Row(list(map(str.lower, texts)) if plan.case is str.lower else texts)


def _sum(rng: Chooser, column: Column, texts: list[str]) -> str:
    """The total of some figures, written as they are."""
    found = [figure for text in texts if (figure := re.fullmatch(r"(\D*)(\d[\d,.' ]*?)(\D*)", text))]
    if not found or column.kind not in ("amount", "count", "money"):
        return column.value()
    decimals = max(len(figure[2].partition(rng.marks[1])[2]) for figure in found)
    signs = [-1 if figure[1] in ("(", "-", "–") else 1 for figure in found]
    total = sum(sign * int(re.sub(r"\D", "", figure[2])) for sign, figure in zip(signs, found, strict=True))
    model = next((f for sign, f in zip(signs, found, strict=True) if (sign < 0) == (total < 0)), found[0])
    return model[1] + rng.written(abs(total) / 10**decimals, decimals) + model[3]


def _total(rng: Chooser, plan: Plan, rows: list[Row]) -> Row:
    texts = [""] * len(plan.columns)
    for number, column in enumerate(plan.columns):
        if column.is_figures and (column.empty < 0.5 or column is plan.columns[-1]):
            texts[number] = _sum(rng, column, [row.texts[number] for row in rows if row.role == "data"])
    if plan.genre != "accounts" or rng.chance(0.75):
        place = max(n for n, column in enumerate(plan.columns) if not n or column.kind.endswith("label"))
        rest = rng.phrase(1, 7 if plan.columns[place].wraps else 2).lower()
        texts[place] = plan.case(rng.term(f"Total|Total|TOTAL|Total {rest}|Net {rest}"))
    return Row(texts, "total")


def _add_details(rng: Chooser, plan: Plan, rows: list[Row]) -> None:
    """Put further lines or bullets under some descriptions."""
    places = [n for n, column in enumerate(plan.columns) if column.wraps or column.kind == "label"]
    form, code = rng.one_of("{0}|{1}: {2}|• {0}|•   {0}|- {0}|{1} {2}"), rng.values("code")
    for row in rows:
        for _ in range(rng.choice([0, 1, 1, 2, 3]) if places and row.texts[places[-1]] else 0):
            row.texts[places[-1]] += "\n" + form.format(rng.phrase(2, 6), rng.phrase(1, 1), code())


def _add_last_rows(rng: Chooser, plan: Plan, rows: list[Row]) -> None:
    """What follows the groups: a grand total, an invoice's sums, or counts that fill only one column."""
    width, last, totalled = len(plan.columns), plan.columns[-1], rows[-1].role == "total"
    if plan.genre == "accounts" and totalled and rng.chance(0.5):
        rows += [_data_row(rng, plan) for _ in range(rng.randint(0, 2))]
        rows.append(_total(rng, plan, rows))
    elif plan.genre == "invoice" and not totalled and rng.chance(0.65):
        colon, due = ":" * rng.chance(0.4), _sum(rng, last, [row.texts[-1] for row in rows])
        sums = {"Subtotal|Net": due, "VAT 20%|Tax|Shipping": (tax := last.value())} if rng.chance(0.7) else {}
        sums["Total|Amount due|TOTAL"] = _sum(rng, last, [due, tax]) if sums else due
        rows += [Row([""] * (width - 2) + [rng.term(k) + colon, text], "after") for k, text in sums.items()]
    elif plan.genre == "results":
        for _ in range(rng.randint(0, 3)):
            rows.append(Row([rng.phrase(1, 3), plan.columns[1].value()] + [""] * (width - 2), indent=1))


def repeat_labels(groups: list[list[Row]]) -> None:
    """Give the data rows of each group the labels of the first group."""
    labelled = [[row for row in rows if row.role == "data" and row.texts[0]] for rows in groups]
    for rows in labelled[1:]:
        for model, row in zip(labelled[0], rows, strict=False):
            row.texts[0] = model.texts[0]


def make_rows(rng: Chooser, plan: Plan, number: int) -> list[Row]:
    """About so many rows, in one or more groups."""
    genre, width, first = plan.genre, len(plan.columns), plan.columns[0].kind
    grouped = 0.65 if genre in ("accounts", "datasheet") else 0.3
    groups = rng.randint(2, 4) if number > 3 and rng.chance(grouped) else 1
    spans = groups > 1 and width > 2 and first in ("word", "code", "date") and rng.chance(0.7)
    colon = ":" * rng.chance(0.3)
    totals = plan.columns[-1].is_figures and rng.chance({"accounts": 0.8, "results": 0.7}.get(genre, 0.2))
    is_panel = width > 3 and all(column.is_figures for column in plan.columns[1:]) and rng.chance(0.2)
    rows: list[Row] = []
    repeats, earlier = groups > 1 and not spans and rng.chance(0.25), []  # as with one group for each year
    by_years = repeats and not is_panel and rng.chance(0.5)
    for _ in range(groups):
        size = max(number // groups + rng.randint(-1, 1) * (groups > 1), 1)
        part = [_data_row(rng, plan) for _ in range(size)]
        if genre in ("invoice", "statement", "text") and rng.chance(0.4):
            _add_details(rng, plan, part)
        if repeats:
            earlier.append(part)
            repeat_labels(earlier)
        if spans:
            for row in part[1:]:
                row.texts[0], row.covers = "", 0
            part[0].covers = len(part)
        elif groups > 1 and plan.has_header and (rows or rng.chance(0.85)):
            title = str(rng.randint(2012, 2030)) if by_years else plan.case(rng.phrase(1, 4)) + colon
            texts = [""] * is_panel + [title] + [""] * (width - 1 - is_panel)
            part = [Row(texts, "panel" if is_panel else "section")] + [
                replace(r, indent=plan.indent) for r in part
            ]
        part[0].opens = True
        rows += part + [_total(rng, plan, part)] * (totals and size > 1)
    if genre in ("text", "small") and not spans and width > 2 and len(rows) > 2 and rng.chance(0.1):
        rng.choice([row for row in rows if row.role == "data"]).texts[0] = ""
    _add_last_rows(rng, plan, rows)
    if genre == "accounts" and rng.chance(0.45):
        for row in (next(row for row in rows if row.role == "data"), rows[-1]):
            for at, column in enumerate(plan.columns):
                if row.texts[at] and column.kind == "amount" and rng.currency not in row.texts[at]:
                    row.texts[at] = f"{rng.currency} {row.texts[at]}"
    return rows
