"""Decide which printed lines of a table make up one row of cells.

Rules cut the lines into bands. In a table with a rule under every row, a band is a row unless it holds
several lines of figures. Elsewhere each line starts a row unless it carries on the text above it.
"""

from bisect import bisect
from itertools import pairwise

from pdflayout.geometry.arrays import median
from pdflayout.geometry.tables.draft import Draft, Entry, middle_of

# In ems.
UNDERLINE_SLACK = 0.15  # a rule that ends within this of the text above it is an underline
OVERLAPPING_STEP = 0.85  # lines closer than this are cells of one row, centred beside each other
WRAP_STEP = 1.5  # the most between the lines of a wrapped cell

ROOMIER = 1.18  # the ratio from which a step between lines is a gap between rows, not the same leading
MAX_HEADER_LINES = 10


def ruled_columns(draft: Draft) -> list[set[int]]:
    """For each line, the columns in which a rule parts it from the line above."""
    middles = [middle_of(row) for row in draft.rows]
    centres = [(x0 + x1) / 2 for x0, x1 in draft.columns]
    parted: list[set[int]] = [set() for _ in middles]
    for x0, y, x1, _ in draft.rules.level.tolist():
        below = bisect(middles, y)
        if 0 < below < len(middles) and not _is_underline(x0, x1, draft.lines[below - 1]):
            parted[below].update(range(bisect(centres, x0), bisect(centres, x1)))
    return parted


def _is_underline(x0: float, x1: float, line: list[Entry]) -> bool:
    slack = UNDERLINE_SLACK * line[0].phrase.size
    return any(entry.phrase.x0 - slack < x0 and x1 < entry.phrase.x1 + 3 * slack for entry in line)


def header_length(draft: Draft, parted: list[set[int]]) -> int:
    """The number of lines before the first record."""
    columns = len(draft.columns)
    figures = next((n for n, line in enumerate(draft.lines) if n and _is_record(line)), None)
    limit = min(len(draft.lines) - 1, MAX_HEADER_LINES)
    for number in range(1, min(limit, figures or limit) + 1):
        if len(parted[number]) == columns and any(len(line) > 1 for line in draft.lines[:number]):
            return number
    if figures is None or figures > limit or _is_record(draft.lines[0]):
        return 0
    while figures > 1 and [entry.first for entry in draft.lines[figures - 1]] == [0]:
        figures -= 1  # a heading over the first rows, or the start of the first row's label
    return figures


def _is_record(line: list[Entry]) -> bool:
    """Whether a line is a label with figures, and not a header of years."""
    values = [entry.text for entry in line[1:] if entry.is_value]
    years = all(text[:2] in ("19", "20") and text[:4].isdigit() for text in values)
    return line[0].first == 0 and 2 * len(values) >= len(line) - 1 and not years


def row_starts(draft: Draft, parted: list[set[int]], header: int) -> list[int]:
    """The lines after the header at which a row of cells starts."""
    edges = [header, *(n for n in range(header + 1, len(parted)) if parted[n]), len(parted)]
    bands = [range(start, stop) for start, stop in pairwise(edges)]
    single = [not _holds_records(draft, band) for band in bands]
    each_ruled = (len(bands) >= 3 or draft.in_grid) and 2 * sum(single) > len(bands)
    starts = []
    for band, is_single in zip(bands, single, strict=True):
        starts += [band.start] if each_ruled and is_single else _starts_by_text(draft, band)
    return starts


def _holds_records(draft: Draft, band: range) -> bool:
    """Whether several lines of a band each look like a row."""
    lines = [draft.lines[number] for number in band if len(draft.lines[number]) > 1]
    figures = [line for line in lines if any(entry.is_value for entry in line[1:])]
    if len(figures) >= 2:
        labelled = sum(line[0].first == 0 and not _continues(line[0].text) for line in figures)
        full = sum(
            sum(entry.is_value and entry.text[0] not in "([" for entry in line) > 1 for line in figures
        )
        if labelled >= 2 or full >= 2:
            return True
    fresh = [
        line for line in lines if line[0].first == 0 and not any(_continues(entry.text) for entry in line)
    ]
    return len(fresh) >= 4 and len(fresh) >= 0.6 * len(band)


def _continues(text: str) -> bool:
    return text[:1].islower() or text[:1] == "("


def _starts_by_text(draft: Draft, band: range) -> list[int]:
    steps = {n: (draft.rows[n].baseline - draft.rows[n - 1].baseline) / draft.rows[n].size for n in band[1:]}
    between_records = [steps[n] for n in steps if len(draft.lines[n]) > 1 and draft.lines[n][0].first == 0]
    usual = median(between_records) if between_records else 0.0
    starts = [band.start]
    above = {entry.first: entry for entry in draft.lines[band.start]}
    for number in band[1:]:
        line = draft.lines[number]
        following = draft.lines[number + 1] if number + 1 in band else []
        if not _carries_on(line, above, following, steps[number], usual, draft):
            starts.append(number)
            above = {}
        above.update((entry.first, entry) for entry in line)
    return starts


def _carries_on(
    line: list[Entry],
    above: dict[int, Entry],
    following: list[Entry],
    step: float,
    usual: float,
    draft: Draft,
) -> bool:
    """Whether a line belongs to the row whose latest entry in each column is in `above`."""
    stacked = [(above[entry.first], entry) for entry in line if entry.first in above]
    if any(upper.is_value and lower.is_value for upper, lower in stacked):
        return False
    if step < OVERLAPPING_STEP:
        return all(
            lower.phrase.baseline - upper.phrase.baseline < WRAP_STEP * lower.phrase.size
            for upper, lower in stacked
        ) and (
            line[0].first > 0
            or 0 not in above
            or _continues(line[0].text)
            or not _centred_beside(line, following)
        )
    if step > WRAP_STEP or not stacked or any(upper.is_value for upper, _ in stacked):
        return False
    if step * ROOMIER < usual:
        return True
    if line[0].first > 0:
        return not any(entry.is_value for entry in line) and (
            len(line) < len(above) - 1 or all(_wrapped(upper, lower, draft) for upper, lower in stacked)
        )
    upper, lower = above.get(0), line[0]
    if upper is None or upper.text.endswith(":"):
        return False
    if len(stacked) > 1:
        return all(
            _continues(lower.text) and _wrapped(upper, lower, draft) for upper, lower in stacked
        ) and not _continues(upper.text)
    if len(line) > 1 and len(above) > 1:
        return False
    return _wrapped(upper, lower, draft) and (
        _continues(lower.text) or upper.text.endswith((",", "-", " and", " of", " or", " &"))
    )


def _centred_beside(line: list[Entry], following: list[Entry]) -> bool:
    if not following:
        return False
    return following[0].phrase.baseline - line[0].phrase.baseline < OVERLAPPING_STEP * line[0].phrase.size


def _wrapped(upper: Entry, lower: Entry, draft: Draft) -> bool:
    """Whether the lower entry's first word would not have fitted after the upper one."""
    x0, x1 = draft.columns[upper.first]
    word = lower.phrase.words[0]
    return upper.phrase.x1 - upper.phrase.x0 + word.x1 - word.x0 > 0.8 * (x1 - x0)
