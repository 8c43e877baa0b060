"""Find the columns that a header stands over: by the rule under it, by repeated names, or by its centre."""

from collections.abc import Iterator

from pdflayout.base.limits import MAX_TRIED
from pdflayout.base.measures import STAGGERED
from pdflayout.geometry.model import middle_of
from pdflayout.geometry.rules import touching
from pdflayout.geometry.tables.draft import Draft, Entry
from pdflayout.geometry.tables.drawing import Drawing
from pdflayout.geometry.tables.fitting import lines_up
from pdflayout.text.sentences import takes_up

SPAN_OFFSET = 0.9  # ems; a header is centred over some columns when its middle is this near to theirs


Span = tuple[int, int]  # first column, last column


def widened(draft: Draft, lines: list[list[Entry]], number: int, drawing: Drawing) -> list[Entry]:
    """A header line, with each entry over the most columns that it fits and that leave the next its own."""
    line = lines[number]
    if number + 1 == len(lines) or (draft.in_grid and _is_walled(draft, number)):
        return line
    later = sorted(lines[number + 1 :], key=len)
    names = {entry.first: entry for own in later for entry in own}
    if draft.step_to(number + 1) > STAGGERED and drawing.wrapped.isdisjoint(entry.key for entry in line):
        for row in (later[-1], [names[column] for column in sorted(names)]):
            if repeated := _over_repeated_groups(line, row):
                return repeated
    beside = [*line, *_staggered_with(draft, lines, number)]
    lows = [
        max(
            (o.last + 1 for o in beside if o.last < e.first),
            default=0 if len(beside) == 1 else min(1, e.first),
        )
        for e in line
    ]
    highs = [min((o.first for o in beside if o.first > e.last), default=len(draft.columns)) for e in line]
    below = [entry for later in lines[number + 1 : number + 3] for entry in later]
    choices = [
        _underlined_spans(entry, draft, number, range(low, high))
        or _centred_spans(entry, draft, below, _stands_apart(entry, below, draft, drawing), range(low, high))
        for entry, low, high in zip(line, lows, highs, strict=True)
    ]
    spread: list[Entry] = []
    for entry, own, following in zip(line, choices, [*choices[1:], []], strict=True):
        free = [span for span in own if not spread or span[0] > spread[-1].last]
        next_start = max((first for first, last in following if first < last), default=len(draft.columns))
        first, last = next((span for span in free if span[1] < next_start), (entry.first, entry.last))
        spread.append(entry._replace(first=first, last=last))
    return spread


def _is_walled(draft: Draft, number: int) -> bool:
    """Whether rules part all the columns, and some of them reach up to a line. Those say what it spans."""
    y, (x0, _, x1, _) = middle_of(draft.rows[number]), draft.rows[number].box
    is_reached = len(draft.lines[number]) < 2 or len(touching(draft.rules.vertical, (x0, y, x1, y))) > 0
    return is_reached and all(divider.ruled for divider in draft.dividers)


def _staggered_with(draft: Draft, lines: list[list[Entry]], number: int) -> list[Entry]:
    """The entries of the lines that are only half a line above or below."""
    near = [(number - 1, number), (number + 1, number + 1)] if number else [(1, 1)]
    return [entry for other, lower in near if draft.step_to(lower) < STAGGERED for entry in lines[other]]


def _over_repeated_groups(line: list[Entry], names: list[Entry]) -> list[Entry]:
    """The line with one entry over each repeat of the same column names, if that is what it is over."""
    groups = [entry for entry in line if entry.first > 0]
    for spans in _repeats(names, len(groups)):
        pairs = list(zip(groups, spans, strict=True))
        if all(first <= entry.first and entry.last <= last for entry, (first, last) in pairs):
            return line[: -len(groups)] + [entry._replace(first=a, last=b) for entry, (a, b) in pairs]
    return []


def _repeats(names: list[Entry], count: int) -> Iterator[list[Span]]:
    """Each way in which two or more names stand `count` times in a row, as the columns of each time."""
    texts = [name.text for name in names]
    for period in range(min(len(names) // count, MAX_TRIED), 1, -1) if count > 1 else ():
        for start in range(min(len(names) - period * count, MAX_TRIED) + 1):
            group = texts[start : start + period]
            if texts[start : start + period * count] == group * count and len(set(group)) > 1:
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
    left = columns[first - 1][1] if first else columns[0][0] - SPAN_OFFSET * entry.phrase.size
    right = (
        columns[last + 1][0]
        if last + 1 < len(columns)
        else columns[last][1] + SPAN_OFFSET * entry.phrase.size
    )
    return left + columns[last][1] <= entry.phrase.x0 + entry.phrase.x1 <= columns[first][0] + right


def _centred_spans(entry: Entry, draft: Draft, below: list[Entry], apart: bool, free: range) -> list[Span]:
    """The runs of columns that an entry is centred over, best first."""
    phrase, columns = entry.phrase, draft.columns
    own_cell = entry.first == entry.last and _heads_own_cell(entry, below)
    if own_cell and not apart:
        return []
    centre = (phrase.x0 + phrase.x1) / 2
    spans = [
        (first, last)
        for first in range(max(free.start, entry.first - MAX_TRIED), entry.first + 1)
        for last in range(entry.last, min(free.stop, entry.last + MAX_TRIED))
    ]
    over_text = [
        s
        for s in spans
        if abs((columns[s[0]][0] + columns[s[1]][1]) / 2 - centre) < SPAN_OFFSET * phrase.size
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


def _stands_apart(entry: Entry, below: list[Entry], draft: Draft, drawing: Drawing) -> bool:
    """Whether a rule or the order of drawing parts an entry from the next one in its column."""
    under = next((other for other in below if other.first == entry.first), None)
    is_by_cells = any(line <= entry.line + 1 for line, _ in drawing.wrapped)
    is_drawn_apart = under and is_by_cells and not drawing.follows(entry, under) and not takes_up(under.text)
    return bool(is_drawn_apart) or entry.first in draft.ruled[entry.line + 1]
