"""A page of a bank statement or an invoice, whose records take several lines each.

01 Jul   Card payment                              The amounts are on a record's first line or its last.
         Ref 88213          8.74    791.26 CR
         Standing order    25.20    766.06 CR      A date may be given only once a day.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

from training.generated import prose
from training.generated.addresses import addresses
from training.generated.canvas import BOLD, PLAIN, Canvas, Font
from training.generated.ruling import draw_ruling
from training.generated.wording import CASES, Chooser

Record = list[list[str]]  # the lines of each cell


class _Column(NamedTuple):
    name: str
    align: float
    at_foot: bool = False  # its text is on a record's last line


def _dates(rng: Chooser) -> Iterator[list[str]]:
    """Each record's date, at times over a second one, or left out where it is that of the record before."""
    form = rng.one_of("{0:02}.{1:02}.{2}|{0:02}.{1:02}.|{0:02}/{1:02}/{2}|{0:02} {3}|{0} {3} {2}|{3} {0}")
    style = rng.pick({"each": 5, "twice": 1.5, "daily": 2})
    day, month, year = 1, rng.randint(1, 12), rng.randint(2010, 2030)
    name, step = rng.one_of("Jan|Mar|Jul|Oct"), 1
    while True:
        days = {"each": [day], "twice": [day, day + rng.chance(0.3)], "daily": [day] * bool(step)}[style]
        yield [form.format(min(each, 28), month, year, name) for each in days]
        day += (step := rng.choice([0, 0, 1, 1, 2]))


def _descriptions(rng: Chooser) -> Callable[[], list[str]]:
    case, code, date = rng.pick(CASES | {str.upper: 5}), rng.values("code"), rng.values("date")
    counts = rng.choice([[0, 0, 1], [1], [1, 1, 2], [0, 1, 2, 3], [2], [0, 0, 0, 0, 1]])
    labels = [rng.phrase(1, 1) + rng.one_of(":|:|| no.") for _ in range(3)]
    details: list[Callable[[], str]] = [
        lambda: f"{rng.choice(labels)} {code()}",
        lambda: case(rng.person()),
        lambda: case(rng.phrase(1, 4)),
        lambda: f"{date()} – {date()}",
        code,
    ]
    usual = rng.sample(details, rng.randint(1, 3))
    return lambda: [case(rng.phrase(1, 3)), *(rng.choice(usual)() for _ in range(rng.choice(counts)))]


def _amounts(rng: Chooser, is_invoice: bool) -> tuple[list[str], Callable[[], list[str]]]:
    """The names of the columns of figures, and a maker of one record's figures."""
    plus, minus = rng.one_of("{};-{}|{};-{}|{};{}-|{}+;{}-|+{};-{}|{} CR;{} DR|{};({})|{} H;{} S").split(";")
    has_balance, balances, is_split = rng.chance(0.7), rng.choice([1, 1, 0.4]), rng.chance(0.6)

    def of_invoice() -> list[str]:
        return [str(rng.randint(1, 12)), rng.figure(3, 2), rng.figure(4, 2)]

    def of_statement() -> list[str]:
        amount, is_paid = rng.figure(3, 2), rng.chance(0.75)
        moved = (
            [amount * is_paid, amount * (not is_paid)]
            if is_split
            else [(plus, minus)[is_paid].format(amount)]
        )
        return moved + [plus.format(rng.figure(4, 2)) * rng.chance(balances)] * has_balance

    if is_invoice:
        return [rng.term("Qty|Quantity"), rng.term("Unit price|Rate"), rng.term("Amount|Total")], of_invoice
    names = ["Debit|Paid out|Withdrawals", "Credit|Paid in|Deposits"] if is_split else ["Amount"]
    return list(map(rng.term, names + ["Balance"] * has_balance)), of_statement


def _records(rng: Chooser, count: int) -> tuple[list[_Column], list[Record]]:
    is_invoice = rng.chance(0.25)
    dates, describe, (names, amounts) = _dates(rng), _descriptions(rng), _amounts(rng, is_invoice)
    at_foot = rng.chance(0.1 if is_invoice else 0.4)
    columns = [_Column(rng.term("Date"), 0), _Column(rng.term("Description|Details|Transaction"), 0)]
    columns += [_Column(name, 1, at_foot) for name in names]
    records = [
        [next(dates), describe(), *([text] * bool(text) for text in amounts())]
        for _ in range(min(count, 7) if is_invoice else count)
    ]
    used = [at for at in range(is_invoice, len(columns)) if any(record[at] for record in records)]
    return [columns[at] for at in used], [[record[at] for at in used] for record in records]


def _edges(rng: Chooser, records: list[Record], font: Font, width: float) -> list[float]:
    """Where each column starts, and the last ends. The descriptions get most of the spare room."""
    widths = [
        max(font.width(line) for cell in cells for line in cell) for cells in zip(*records, strict=True)
    ]
    spare = max(width - sum(widths), len(widths) * font.size) / len(widths)
    gap = min(spare, rng.uniform(1.5, 5) * font.size)
    widths[widths.index(max(widths))] += (spare - gap) * len(widths)
    return [0, *accumulate(each + gap for each in widths)]


def _table(rng: Chooser, font: Font, width: float, height: float) -> Canvas:
    columns, records = _records(rng, rng.choice([rng.randint(2, 7), rng.randint(6, 22)]))
    has_header = rng.chance(0.92)
    records[:0] = [[[column.name] for column in columns]] * has_header
    bold, canvas = font.styled(BOLD), Canvas()
    xs = _edges(rng, records, bold, width)
    first_line, details = rng.pick({font: 4, bold: 1}), font.styled(PLAIN, rng.pick({1: 3, 0.85: 1}))
    leading = rng.uniform(1.15, 1.4) * font.size
    spare = rng.between({(0, 0): 2, (0.15, 0.5): 2, (0.5, 1.1): 2}) * font.size
    ys, padding = [0.0], 0.3 * font.size
    for number, record in enumerate(records):
        lines = max(map(len, record))
        if ys[-1] + lines * leading > height:
            break
        for cell, column, left, right in zip(record, columns, xs, xs[1:], strict=False):
            x = right - padding if column.align else left + padding
            for at, line in enumerate(cell):
                face = details if at else first_line if len(cell) > 1 else font
                y = ys[-1] + spare / 2 + leading * (0.75 + (lines - 1 if column.at_foot else at))
                canvas.text(x, y, line, bold if has_header and not number else face, column.align)
        ys.append(ys[-1] + lines * leading + spare)
    style = rng.pick({"plain": 1, "header rule": 4 * has_header, "rules": 2.5, "stripes": 1})
    draw_ruling(canvas, style, xs, ys, grey=0.9)
    rows = [list(map(" ".join, record)) for record in records[: len(ys) - 1]]
    canvas.tables.append({"rows": rows, "header_rows": int(has_header)})
    return canvas


def statement(rng: Chooser, font: Font, width: float, height: float) -> Canvas:
    """The table under the firm's name, at times with an account's number, addresses and a note."""
    canvas = prose.lines_of([rng.phrase(1, 3)], font.styled(BOLD, rng.uniform(1.2, 1.9)))
    if rng.chance(0.7):
        account = f"{rng.term('Account number|Invoice number')} {rng.values('code')()}"
        canvas.add(prose.lines_of([account], font.styled(rng.choice([PLAIN, BOLD]))), font.size / 2)
    if rng.chance(0.6):
        canvas.add(addresses(rng, font, width), rng.uniform(1.2, 4) * font.size)
    table = _table(rng, font, width, height - canvas.height - 10 * font.size)
    canvas.add(table, rng.uniform(1.2, 3) * font.size)
    if rng.chance(0.5):
        canvas.add(prose.paragraph(rng.prose(1, 2), font, width, most=3), rng.uniform(1.3, 3) * font.size)
    return canvas
