"""Seeded documents whose paragraphs, headings and tables are known."""

from dataclasses import dataclass, field
from random import Random

NOUNS = (
    "barge harbour ledger channel cargo pump gauge timber orchard lantern quarry meadow current sluice "
    "furnace bearing harvest culvert mooring ballast compound sediment pressure rotation interval reservoir "
    "foundation temperature measurement distribution maintenance observation"
).split()
ADJECTIVES = (
    "northern shallow annual mixed coarse upper spare steady narrow seasonal additional conventional "
    "significant long-term high-pressure low-cost"
).split()
VERBS = "raises follows limits exceeds matches carries reduces determines influences represents".split()
LINKS = "near with after under before beside without throughout".split()


@dataclass
class Cell:
    text: str
    columns: int = 1
    rows: int = 1
    bold: bool = False
    indented: bool = False


@dataclass
class Table:
    header: list[list[Cell]]
    body: list[list[Cell]]  # without the places that a cell above spans
    aligns: list[str]
    weights: list[int]  # the columns' shares of the width
    caption: str = ""
    note: str = ""
    ruling: str = "three"  # or grid, rows, stripes, none
    level: str = "top"  # where short cells stand beside a wrapped one: or middle, bottom
    padding: float = 0.3  # ems above and below a cell

    def grid(self) -> list[list[str]]:
        """Each text in the first place that it spans."""
        rows = [*self.header, *self.body]
        grid: list[list[str | None]] = [[None] * len(self.aligns) for _ in rows]
        for number, row in enumerate(rows):
            for cell in row:
                first = grid[number].index(None)
                for spanned in grid[number : number + cell.rows]:
                    spanned[first : first + cell.columns] = [""] * cell.columns
                grid[number][first] = cell.text
        return [[text or "" for text in row] for row in grid]


@dataclass
class Heading:
    text: str
    level: int


@dataclass
class Document:
    title: str
    font: str
    columns: int
    justified: bool
    indented: bool  # its paragraphs are; otherwise they have space between them
    parts: list[str | Heading | Table] = field(default_factory=list)


def words(random: Random, count: int) -> str:
    """A phrase of so many words, with a capital."""
    kinds = [NOUNS, ADJECTIVES, LINKS]
    text = " ".join(reversed([random.choice(kinds[place % 3]) for place in range(count)]))
    return text[0].upper() + text[1:]


def paragraph(random: Random) -> str:
    sentences = (
        f"The {words(random, random.choice([1, 2])).lower()} {random.choice(VERBS)} "
        f"the {words(random, random.choice([2, 5, 8])).lower()} of the {random.choice(NOUNS)}."
        for _ in range(random.randint(3, 9))
    )
    return " ".join(sentences)


def money(random: Random, marks: str = ",.") -> str:
    return f"{random.uniform(1, 10 ** random.randint(2, 4)):,.2f}".translate(str.maketrans(",.", marks))


def cells(*texts: str, bold: bool = False) -> list[Cell]:
    return [Cell(text, bold=bold) for text in texts]


def journal(random: Random) -> Table:
    """Groups of measurements under spanning headers, with labels that span rows or head sections."""
    groups, has_spans = random.randint(2, 3), random.random() < 0.5
    names = [Cell("Variable", rows=2), *(Cell(words(random, 2), columns=2) for _ in range(groups))]
    header = [[Cell("Site", rows=2)] * has_spans + names, cells(*["Mean", "Range"] * groups)]
    body = []
    for _ in range(random.randint(2, 3)):
        count = random.randint(2, 4)
        if not has_spans:
            body.append([Cell(words(random, 2), bold=True), *cells(*[""] * 2 * groups)])
        for number in range(count):
            row = [Cell(words(random, 1), rows=count)] if has_spans and not number else []
            row.append(Cell(words(random, random.choice([1, 2, 2, 5])), indented=not has_spans))
            for _ in range(groups):
                low = random.randint(1, 60)
                row += cells(f"{random.uniform(1, 99):.1f}", f"{low}–{low + random.randint(1, 30)}")
            body.append(row)
    labels = 1 + has_spans
    return Table(
        header, body, ["left"] * labels + ["center"] * 2 * groups, [2, 3][-labels:] + [2] * 2 * groups
    )


def financial(random: Random) -> Table:
    years = random.randint(2, 4)
    body = []
    for _ in range(random.randint(1, 3)):
        body.append([Cell(words(random, 2) + ":"), *cells(*[""] * years)])
        for _ in range(random.randint(2, 5)):
            figures = [f"{random.randint(5, 90_000):,}" for _ in range(years)]
            figures = [random.choice([figure] * 5 + [f"({figure})", "—"]) for figure in figures]
            body.append([Cell(words(random, random.choice([2, 2, 5, 11])), indented=True), *cells(*figures)])
        totals = [f"$ {random.randint(1000, 200_000):,}" for _ in range(years)]
        body.append(cells(f"Total {random.choice(NOUNS)}", *totals, bold=True))
    header = [cells("", *(str(2031 - year) for year in range(years)))]
    return Table(header, body, ["left"] + ["right"] * years, [6] + [2] * years)


def invoice(random: Random) -> Table:
    marks = random.choice([",.", ".,"])
    body = [
        cells(
            f"{random.choice('ABKR')}-{random.randint(100, 9999)}",
            words(random, random.choice([2, 2, 5, 11])),
            str(random.randint(1, 40)),
            money(random, marks),
            money(random, marks),
        )
        for _ in range(random.randint(2, 8))
    ]
    body += [cells("", "", "", label, money(random, marks)) for label in ("Subtotal", "Tax", "Total")]
    header = [cells("Item", "Description", "Qty", "Unit price", "Amount")]
    return Table(header, body, ["left", "left", "right", "right", "right"], [2, 7, 1, 2, 2])


def statement(random: Random) -> Table:
    body = []
    for day in sorted(random.sample(range(1, 29), random.randint(5, 14))):
        amounts = random.sample([money(random), ""], 2)
        details = words(random, random.choice([2, 2, 5, 8])).upper()
        body.append(cells(f"{day:02} Mar", details, *amounts, money(random)))
    header = [cells("Date", "Details", "Paid out", "Paid in", "Balance")]
    return Table(header, body, ["left", "left", "right", "right", "right"], [2, 7, 2, 2, 2])


def data_sheet(random: Random) -> Table:
    body = []
    for _ in range(random.randint(4, 10)):
        limits = [random.choice([f"{random.uniform(0, 20):.1f}"] * 2 + ["", "–"]) for _ in range(3)]
        condition = random.choice(["", f"T = {random.randint(20, 85)} °C", words(random, 5)])
        symbol = random.choice("VIRT") + random.choice(["in", "out", "dd", "ss", "on"])
        body.append(cells(symbol, words(random, 2), condition, *limits, random.choice(["V", "mA", "ns"])))
    header = [cells("Symbol", "Parameter", "Conditions", "Min", "Typ", "Max", "Unit")]
    return Table(header, body, ["left"] * 3 + ["center"] * 4, [3, 6, 6, 2, 2, 2, 2])


def text_table(random: Random) -> Table:
    """Nothing but words, most of which wrap."""
    count = random.randint(2, 3)
    body = [
        cells(words(random, 2), *(words(random, random.choice([2, 8, 14])) for _ in range(count)))
        for _ in range(random.randint(3, 6))
    ]
    header = [cells(*(words(random, 1) for _ in range(count + 1)))]
    return Table(header, body, ["left"] * (count + 1), [2] + [3] * count)


STYLES = {make.__name__: make for make in (journal, financial, invoice, statement, data_sheet, text_table)}
# No rule or weight may be chosen by looking at these, so that they show how the rules carry over.
HELD_OUT = ("statement", "data_sheet")


def document(style: str, seed: int) -> Document:
    random = Random(f"{style} {seed}")
    font = random.choice(["Liberation Serif", "Liberation Sans", "DejaVu Sans"])
    is_paper = style in ("journal", "text_table")
    choices = [random.random() < 0.5 for _ in range(4)]
    made = Document(words(random, 8), font, 1 + (is_paper and choices[0]), choices[1], choices[2])
    for section in range(1, 4):
        made.parts += [Heading(f"{section} " * choices[3] + words(random, 2), 1), paragraph(random)]
        for number in range(1, 3):
            made.parts.append(Heading(f"{section}.{number} " * choices[3] + words(random, 5), 2))
            made.parts += [paragraph(random) for _ in range(random.randint(1, 3))]
        table = STYLES[style](random)
        table.ruling = random.choice(["three", "three", "grid", "rows", "stripes", "none"])
        table.level, table.padding = (
            random.choice(["top", "top", "middle", "bottom"]),
            random.choice([0.2, 0.4]),
        )
        table.caption = f"Table {section}. {words(random, 5)}" if is_paper else ""
        table.note = f"Source: {words(random, 5).lower()}." * (random.random() < 0.3)
        made.parts += [table, paragraph(random)]
    return made
