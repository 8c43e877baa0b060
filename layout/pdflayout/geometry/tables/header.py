"""Find a table's header, and stack its lines into cells column by column.

          Sold in the year             row 0, spanning two columns
Grain     Sacks       Price            row 1; "Grain" has nothing above it, so is in row 0
          (100 kg)
"""

from collections.abc import Iterator

from pdflayout.geometry.tables.draft import Draft, Entry, middle_of
from pdflayout.geometry.tables.fitting import lines_up
from pdflayout.geometry.tables.row_starts import OVERLAPPING_STEP, step_to
from pdflayout.text.numbers import starts_with_year

CENTRED = 0.9  # ems; a header is centred over some columns when its middle is this near to theirs
MAX_HEADER_LINES = 12
MAX_FULL_LINES = 2  # with an entry in every column; more are rows of data that have no figures
MAX_SPAN = 24  # columns that are tried on each side of a centred header


Place = tuple[int, int]  # row, column
Span = tuple[int, int]  # first column, last column


def header_length(draft: Draft, parted: list[set[int]]) -> int:
    """The number of lines before the first row of data."""
    lines, columns = draft.lines[: MAX_HEADER_LINES + 1], len(draft.columns)
    first_split = next((n for n, line in enumerate(lines) if len(line) > 1), len(lines))
    rules = [n for n in range(first_split + 1, len(lines)) if len(parted[n]) == columns]
    record = next((n for n, line in enumerate(lines) if _is_record(line)), None)
    if rules and (record is None or (rules[0] <= record and _ends_header(draft, rules[0]))):
        return rules[0]
    if record and rules == [record + 1]:
        return rules[0]  # figures are the names of the columns
    if not record or sum(len(line) == columns for line in lines[:record]) > MAX_FULL_LINES:
        return 0
    return _before(draft, record)


def _ends_header(draft: Draft, rule: int) -> bool:
    """Whether the line above a rule names single columns, and not only groups of them."""
    line = draft.lines[rule - 1]
    return draft.in_grid or (len(line) + 1 >= len(draft.columns) and all(e.first == e.last for e in line))


def _before(draft: Draft, record: int) -> int:
    """The first line of the body: that of the first record, or of the labels and headings before it."""
    while record > 1 and [entry.first for entry in draft.lines[record - 1]] == [0]:
        if step_to(draft, record - 1) < OVERLAPPING_STEP:
            break
        record -= 1
    return record


def _is_record(line: list[Entry]) -> bool:
    """Whether a line is mostly figures, and they are not years, column numbers or halves of ranges."""
    cells = [entry for entry in line if entry.first > 0]
    values = [entry.text for entry in cells if entry.is_value]
    if all(map(starts_with_year, values)):
        return False
    if line[0].first == 0:
        return 2 * len(values) >= len(cells)
    return len(values) == len(cells) > 1 and not all(text[0] == "(" or text[-1] in "-–" for text in values)


def header_cells(draft: Draft, lines: list[list[Entry]], parted: list[set[int]]) -> dict[Place, list[Entry]]:
    """The entries of each header cell. A cell's row is the number of cells above it."""
    places: dict[Place, list[Entry]] = {}
    latest: dict[int, Place] = {}
    closed: set[int] = set()
    floor = 0
    for number in range(len(lines)):
        line = _widened(draft, lines, number, parted)
        closed |= parted[number]
        if len(parted[number]) == len(draft.columns) or _numbers_columns(line):
            closed.update(range(len(draft.columns)))
            floor = max((row + 1 for row, _ in places), default=0)
        for entry in line:
            span = range(entry.first, entry.last + 1)
            above = {latest.get(column) for column in span}
            place = latest.get(entry.first)
            open_above = len(above) == 1 and closed.isdisjoint(span)
            if not (place and open_above and _continues_cell(places[place][-1], entry, line)):
                place = max([floor, *(other[0] + 1 for other in above if other)]), entry.first
            places.setdefault(place, []).append(entry)
            latest.update(dict.fromkeys(span, place))
            closed.difference_update(span)
    return places


def _numbers_columns(line: list[Entry]) -> bool:
    return len(line) > 2 and [entry.text.strip("()") for entry in line] == [
        str(n + 1) for n in range(len(line))
    ]


def _continues_cell(upper: Entry, entry: Entry, line: list[Entry]) -> bool:
    """Whether an entry is the next line of the cell above it, and not one of the headers under that."""
    if sum(upper.first <= other.first <= upper.last for other in line) > 1:
        return False
    return (
        upper.first == upper.last or entry.first < entry.last or lines_up(upper.phrase, entry.phrase, CENTRED)
    )


def _widened(draft: Draft, lines: list[list[Entry]], number: int, parted: list[set[int]]) -> list[Entry]:
    """A header line, with each entry over the most columns that it fits and that leave the next its own."""
    line = lines[number]
    if number + 1 == len(lines) or (draft.in_grid and all(divider.ruled for divider in draft.dividers)):
        return line
    if repeated := _over_repeated_groups(line, max(lines[number + 1 :], key=len)):
        return repeated
    beside = [*line, *_staggered_with(draft, lines, number)]
    lows = [max((o.last + 1 for o in beside if o.last < e.first), default=min(1, e.first)) for e in line]
    highs = [min((o.first for o in beside if o.first > e.last), default=len(draft.columns)) for e in line]
    below = [entry for later in lines[number + 1 : number + 3] for entry in later]
    choices = [
        _underlined_spans(entry, draft, number, range(low, high))
        or _centred_spans(entry, draft, below, entry.first in parted[number + 1], range(low, high))
        for entry, low, high in zip(line, lows, highs, strict=True)
    ]
    widened: list[Entry] = []
    for entry, own, following in zip(line, choices, [*choices[1:], []], strict=True):
        free = [span for span in own if not widened or span[0] > widened[-1].last]
        next_start = max((first for first, last in following if first < last), default=len(draft.columns))
        first, last = next((span for span in free if span[1] < next_start), (entry.first, entry.last))
        widened.append(entry._replace(first=first, last=last))
    return widened


def _staggered_with(draft: Draft, lines: list[list[Entry]], number: int) -> list[Entry]:
    """The entries of the lines that are only half a line above or below."""
    near = [(number - 1, number), (number + 1, number + 1)] if number else [(1, 1)]
    return [
        entry for other, lower in near if step_to(draft, lower) < OVERLAPPING_STEP for entry in lines[other]
    ]


def _over_repeated_groups(line: list[Entry], names: list[Entry]) -> list[Entry]:
    """The line with one entry over each repeat of the same column names, if that is what it is over."""
    groups = [entry for entry in line if entry.first > 0]
    for spans in _repeats([name for name in names if name.first > 0], len(groups)):
        pairs = list(zip(groups, spans, strict=True))
        if all(first <= entry.first and entry.last <= last for entry, (first, last) in pairs):
            return line[: -len(groups)] + [entry._replace(first=a, last=b) for entry, (a, b) in pairs]
    return []


def _repeats(names: list[Entry], count: int) -> Iterator[list[Span]]:
    """Each way in which two or more names stand `count` times in a row, as the columns of each time."""
    texts = [name.text for name in names]
    for period in range(min(len(names) // count, MAX_SPAN), 1, -1) if count > 1 else ():
        for start in range(min(len(names) - period * count, MAX_SPAN) + 1):
            if texts[start : start + period * count] == texts[start : start + period] * count:
                firsts = range(start, start + period * count, period)
                yield [(names[first].first, names[first + period - 1].last) for first in firsts]


def _underlined_spans(entry: Entry, draft: Draft, number: int, free: range) -> list[Span]:
    """The columns of the short rule under an entry, if it has one."""
    centre = (entry.phrase.x0 + entry.phrase.x1) / 2
    floor = middle_of(draft.rows[number + 1])
    fewest = 2 if len(draft.lines[number]) == 1 else 1  # a lone entry may have a rule made of pieces
    for x0, y, x1, _ in draft.rules.horizontal.tolist():
        if middle_of(entry.phrase) < y < floor and x0 < centre < x1:
            under = [n for n, (left, right) in enumerate(draft.columns) if x0 < (left + right) / 2 < x1]
            if len(under) >= fewest and entry.first in under and under[0] in free and under[-1] in free:
                return [(under[0], under[-1])]
    return []


def over_its_columns(label: Entry, draft: Draft) -> Entry:
    """A label that has a row of the body to itself, over all the figures or all the columns if centred so."""
    last = len(draft.columns) - 1
    if label.first > 0 and last > 1 and not label.is_value:
        for first in (1, 0):
            if _is_over_cells(label, (first, last), draft.columns):
                return label._replace(first=first, last=last)
    return label


def _is_over_cells(entry: Entry, span: Span, columns: list[tuple[float, float]]) -> bool:
    """Cells are wider than their text, so the middle of several can be anywhere that their gaps allow."""
    first, last = span
    left = columns[first - 1][1] if first else columns[0][0] - CENTRED * entry.phrase.size
    right = (
        columns[last + 1][0] if last + 1 < len(columns) else columns[last][1] + CENTRED * entry.phrase.size
    )
    return left + columns[last][1] <= entry.phrase.x0 + entry.phrase.x1 <= columns[first][0] + right


def _centred_spans(entry: Entry, draft: Draft, below: list[Entry], ruled: bool, free: range) -> list[Span]:
    """The runs of columns that an entry is centred over, best first."""
    phrase, columns = entry.phrase, draft.columns
    own_cell = entry.first == entry.last and _heads_own_cell(entry, below)
    if own_cell and not ruled:
        return []
    centre = (phrase.x0 + phrase.x1) / 2
    spans = [
        (first, last)
        for first in range(max(free.start, entry.first - MAX_SPAN), entry.first + 1)
        for last in range(entry.last, min(free.stop, entry.last + MAX_SPAN))
    ]
    over_text = [
        s for s in spans if abs((columns[s[0]][0] + columns[s[1]][1]) / 2 - centre) < CENTRED * phrase.size
    ]
    has_more = any(entry.first <= other.first <= entry.last for other in below)
    if own_cell or not has_more or any(first < last for first, last in over_text):
        return sorted(over_text, key=lambda span: span[0] - span[1])
    over_cells = [span for span in spans if span[0] < span[1] and _is_over_cells(entry, span, columns)]
    return sorted(over_cells, key=lambda span: span[1] - span[0]) + over_text


def _heads_own_cell(entry: Entry, below: list[Entry]) -> bool:
    """Whether an entry lines up with the next line of its column."""
    under = next((other for other in below if other.first == entry.first), None)
    return under is not None and lines_up(entry.phrase, under.phrase)
