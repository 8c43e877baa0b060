"""Name what in a table deserves a look at the page: an unsure choice, or a sign that data was lost."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from pdflayout.base.evidence import BEYOND_CHANCE
from pdflayout.base.limits import MAX_LISTED
from pdflayout.base.measures import BLANK_LINE, LEVEL, SAME_MARGIN
from pdflayout.geometry.model import GridCell, Lines, Phrase, Row, TableRegion, has_centre_in
from pdflayout.geometry.tables.judging import EXTENT
from pdflayout.text.amounts import is_missing, readings
from pdflayout.text.cleaning import UNKNOWN
from pdflayout.text.languages import TOTAL_WORDS
from pdflayout.text.numbers import CURRENCY_SIGNS, is_currency, is_date, is_period, is_plain_figure
from pdflayout.text.patterns import pattern

# A table is doubted if the probability that every cell is right is lower than this. In cross-validation,
# about 85% of right pages stay above it.
MIN_CHANCE = 0.56
CLOSE_CHOICE = 0.9  # a doubt names the least sure choice if its probability is lower, or else the whole table
MAX_NAMED = 3  # rows or columns in one message
BESIDE = 4.0  # ems; a figure that is level with a row and this near to the table may be one of its cells

_SIGNS = frozenset("-−–<>≤≥")  # that change what a figure says
_WORDS_THEN_AMOUNT = pattern(rf"[^\W\d]{{4}}[ :{CURRENCY_SIGNS}]+\d+[.,]\d\d[\d.,]* ?[{CURRENCY_SIGNS}]?$")


def find_doubts(
    table: TableRegion, regions: Sequence[Lines | TableRegion], hidden: Sequence[Row]
) -> Iterator[str]:
    """Yield a message for each doubt about the table. Rows are counted from 1 on the table's page.

    `regions` are all those of the table's sheet, and `hidden` is the hidden text in the same direction.
    """
    grid, header_rows = table.grid(), table.header_rows
    body = [cell for cell in table.cells if cell.row >= header_rows]
    figures = Counter(cell.column for cell in body if is_plain_figure(cell.lines[0]))
    yield from _unsure_choices(table)
    if crowded := [cell.row for cell in body if figures[cell.column] and _has_two_figures(cell)]:
        yield f"two figures stand in one cell in {_named('row', crowded)}"
    if fused := [cell.row for cell in body if _has_fused_amount(cell, figures)]:
        yield f"an amount shares its cell with words in {_named('row', fused)}"
    if signs := _columns_of_signs(grid, header_rows, figures):
        yield f"the signs in {_named('column', signs)} may belong to the figures beside them"
    if unread := [cell.row for cell in table.cells if any(UNKNOWN in line for line in cell.lines)]:
        yield f"a character could not be read in {_named('row', unread)}"
    if struck := _rows_with_struck_text(table):
        yield f"text is struck out in {_named('row', struck)}"
    others = [row for region in regions if isinstance(region, Lines) for row in region.rows]
    if figures and any(_is_left_out(phrase, table) for row in others for phrase in row.phrases):
        yield "a figure in or beside it is in no cell"
    if any(each.text[-1].isdigit() and _is_inside(each, table, 0) for row in hidden for each in row.phrases):
        yield "it has hidden figures, which are in no cell"
    names = [" ".join(cell.lines) for cell in table.cells if cell.row + 1 == header_rows and cell.column]
    if 2 * sum(map(_is_amount, names)) > len(names):
        yield "its header is made of figures"
    yield from _wrong_totals(grid[header_rows:], header_rows) if len(figures) > 1 else ()


def _unsure_choices(table: TableRegion) -> Iterator[str]:
    """A doubt if the table is too unlikely to be right. One that the user marked out has no probability."""
    if table.choices and table.choices[0].decision is EXTENT:
        verdict, *choices = table.choices
        if verdict.probability < MIN_CHANCE:
            closest = min(choices, key=lambda choice: choice.probability)
            yield f"it is not sure that {(closest if closest.probability < CLOSE_CHOICE else verdict).claim}"


def _is_amount(text: str) -> bool:
    """Whether the text is a figure such as 1,250 or 12.50, which seldom names a column as 5 or 2024 may."""
    return is_plain_figure(text) and not is_period(text) and len(text) > 4 and not text.isdecimal()


def _has_two_figures(cell: GridCell) -> bool:
    """Whether a cell has several figures and nothing else, and is not dates or "020 7946 0854"."""
    words = [word for word in " ".join(cell.lines).split(" ") if not is_currency(word)]
    if len(words) < 2 or not all(map(is_plain_figure, words)):
        return False
    is_code = is_date(words[0]) or (words[0][0] == "0" and words[0][1:].isdecimal())
    return not (is_code or (len(cell.lines) == 1 and readings(cell.lines[0])))


def _columns_of_signs(grid: list[list[str]], header_rows: int, figures: Counter[int]) -> list[int]:
    """The columns beside figures that have only signs. A named one that is all dashes is taken for zeros."""
    columns = list(zip(*grid, strict=True))
    unnamed = [header_rows > 0 and not any(column[:header_rows]) for column in columns]
    found = []
    for at, column in enumerate(columns):
        texts = set(column[header_rows:])
        is_beside_figures = max(figures[at - 1], figures[at + 1]) > 1
        has_only_signs = texts & _SIGNS and texts <= _SIGNS | {"", "+"}
        if is_beside_figures and has_only_signs and (len(texts) > 1 or any(unnamed[at : at + 2])):
            found.append(at)
    return found


def _has_fused_amount(cell: GridCell, figures: Counter[int]) -> bool:
    """Whether a cell such as "Subtotal $112.00" ends in a column of figures. `figures` has their counts."""
    is_among_figures = figures[cell.column + cell.column_span - 1] >= BEYOND_CHANCE
    return is_among_figures and _WORDS_THEN_AMOUNT.search(cell.lines[-1]) is not None


def _rows_with_struck_text(table: TableRegion) -> list[int]:
    """The rows with struck-out words. A cell cannot show the stroke, so an old price would pass for valid."""
    words = (word for row in table.rows for phrase in row.phrases for word in phrase.words)
    struck = [word.box for word in words if word.is_struck][:MAX_LISTED]
    return [cell.row for box in struck for cell in table.cells if has_centre_in(box, cell.box)]


def _is_inside(phrase: Phrase, table: TableRegion, reach: float) -> bool:
    x0, top, x1, bottom = table.box
    slack = reach * phrase.size
    return top < phrase.baseline < bottom and x0 - slack < phrase.x1 and phrase.x0 < x1 + slack


def _is_left_out(phrase: Phrase, table: TableRegion) -> bool:
    """Whether an amount is level with a row just beside the table, or ends under its last row's figure."""
    if not _is_amount(phrase.text):
        return False
    if _is_inside(phrase, table, BESIDE):
        return any(abs(row.baseline - phrase.baseline) < LEVEL * row.size for row in table.rows)
    last = table.rows[-1]
    is_under = 0 < phrase.baseline - last.baseline < BLANK_LINE * last.size
    return is_under and any(abs(cell.x1 - phrase.x1) < SAME_MARGIN * last.size for cell in last.phrases)


def _wrong_totals(body: list[list[str]], header_rows: int) -> Iterator[str]:
    """A doubt for each total that is not the sum of its column, if most columns of its row do add up."""
    start = 0
    for number, row in enumerate(body):
        if TOTAL_WORDS.isdisjoint(row[0].lower().replace(":", " ").split()):
            continue
        columns = list(zip(*body[start : number + 1], strict=True)) if number > start + 1 else []
        verdicts = {at: _adds_up(column) for at, column in enumerate(columns)}
        wrong = [at for at, verdict in verdicts.items() if verdict is False]
        if wrong and sum(verdict is True for verdict in verdicts.values()) > len(wrong):
            yield f"the total in row {header_rows + number + 1} is not the sum in {_named('column', wrong)}"
        start = number + 1


def _adds_up(column: Sequence[str]) -> bool | None:
    """Whether the last cell is the sum of the others, to within rounding.

    It is None for words or percentages, or if the last cell does not exceed all the others, as with a mean.
    """
    cells = [readings(text) for text in column if not is_missing(text)]
    verdicts = []
    for mark in ".," if len(cells) > 2 and not is_missing(column[-1]) else "":
        if all(mark in cell and not cell[mark].is_percentage for cell in cells):
            *parts, total = (cell[mark].value for cell in cells)
            rounding = Decimal(len(cells)).scaleb(-cells[-1][mark].decimals) / 2
            if abs(sum(parts) - total) <= rounding:
                return True
            verdicts += [False] if total > max(parts) else []
    return False if verdicts else None


def _named(kind: str, places: Sequence[int]) -> str:
    numbers = [str(place + 1) for place in sorted(set(places))]
    more = f" and {len(numbers) - MAX_NAMED} more" if len(numbers) > MAX_NAMED else ""
    return f"{kind}{'s' * (len(numbers) > 1)} {', '.join(numbers[:MAX_NAMED])}{more}"
