"""Decide which printed lines of a table make up one row of cells.

Rules cut the lines into bands. In a table with a rule under every row, a band is a row unless it holds
several records. Elsewhere each line starts a row unless it carries on the text above it.
"""

from bisect import bisect
from itertools import pairwise

from pdflayout.base.arrays import median
from pdflayout.geometry.tables.draft import Draft, Entry, middle_of
from pdflayout.geometry.tables.fitting import lines_up
from pdflayout.text.sentences import breaks_off, takes_up

# In ems.
UNDERLINE_SLACK = 0.15  # a rule that ends within this of the text above it is an underline
OVERLAPPING_STEP = 0.85  # lines closer than this are cells of one row, centred beside each other
WRAP_STEP = 1.55  # the most between the lines of a wrapped cell
OUTDENT = 0.3  # a label that starts this far left of the one above is a new one
SOLID_STEP = 1.28  # between lines that leave no room for a rule and its padding
BLANK_STEP = 1.9  # a step that leaves an empty line

ROOMIER = 1.18  # the ratio from which a step between lines is a gap between rows, not the same leading
WRAPPED_WORDS = 3  # on the first line of a label that wraps; shorter ones are whole
MIN_FRESH_LINES = 4  # labelled lines that continue nothing make a band several rows, from this many
FRESH_SHARE = 0.6  # and this share of its lines
FULL = 0.8  # the share of its column that a wrapped line fills, together with the next word


def ruled_columns(draft: Draft) -> list[set[int]]:
    """For each line, the columns in which a rule parts it from the line above."""
    middles = [middle_of(row) for row in draft.rows]
    centres = [(x0 + x1) / 2 for x0, x1 in draft.columns]
    parted: list[set[int]] = [set() for _ in middles]
    for x0, y, x1, _ in draft.rules.horizontal.tolist():
        below = bisect(middles, y)
        if 0 < below < len(middles) and not _is_underline(x0, x1, draft.lines[below - 1]):
            parted[below].update(range(bisect(centres, x0), bisect(centres, x1)))
    if draft.in_grid:
        return parted
    # Some word processors shade each line of a cell apart.
    return [set() if own and _only_wraps(draft, number) else own for number, own in enumerate(parted)]


def _only_wraps(draft: Draft, number: int) -> bool:
    """Whether a line is nothing but the ends of some of the cells on the line above."""
    above, line = {entry.first: entry for entry in draft.lines[number - 1]}, draft.lines[number]
    return (
        len(line) < len(above)
        and step_to(draft, number) < SOLID_STEP
        and all(
            entry.first in above and takes_up(entry.text) and _wraps(above[entry.first], entry, draft)
            for entry in line
        )
    )


def _is_underline(x0: float, x1: float, line: list[Entry]) -> bool:
    slack = UNDERLINE_SLACK * line[0].phrase.size
    return any(entry.phrase.x0 - slack < x0 and x1 < entry.phrase.x1 + 3 * slack for entry in line)


def step_to(draft: Draft, number: int) -> float:
    """How far a line is below the one before it, in ems."""
    row = draft.rows[number]
    return (row.baseline - draft.rows[number - 1].baseline) / row.size


def row_starts(draft: Draft, parted: list[set[int]], header: int) -> list[int]:
    """The lines after the header at which a row of cells starts."""
    edges = [header, *(n for n in range(header + 1, len(parted)) if parted[n]), len(parted)]
    bands = [range(start, stop) for start, stop in pairwise(edges)]
    single = [not _holds_records(draft, band) for band in bands]
    each_ruled = len(bands) >= (2 if draft.in_grid else 3) and 2 * sum(single) > len(bands)
    starts = []
    for band, is_single in zip(bands, single, strict=True):
        starts += _starts_by_gaps(draft, band) if each_ruled and is_single else _starts_by_text(draft, band)
    return starts


def _holds_records(draft: Draft, band: range) -> bool:
    """Whether several lines of a band each look like a row."""
    lines = [draft.lines[number] for number in band if len(draft.lines[number]) > 1]
    if len(lines) < 2:
        return False
    labelled = [line for line in lines if line[0].first == 0]
    fresh = sum(not any(takes_up(entry.text) for entry in line) for line in labelled)
    if fresh >= max(MIN_FRESH_LINES, FRESH_SHARE * len(band)) or _repeats_figures(lines, draft):
        return True
    alike = len(labelled) == len(band) and len({len(line) for line in labelled}) == 1
    if not alike or len(band) == len(labelled[0]) == 2:
        return False
    return not any(
        _wraps(upper, lower, draft) for pair in pairwise(labelled) for upper, lower in zip(*pair, strict=True)
    )


def _repeats_figures(lines: list[list[Entry]], draft: Draft) -> bool:
    """Whether figures stand under figures: several of them, or one with a label of its own."""
    above: dict[int, Entry] = {}
    for line in lines:
        repeated = sum(
            entry.is_value
            and entry.text[0] not in "(["
            and entry.first in above
            and above[entry.first].is_value
            for entry in line
        )
        label = line[0]
        labelled = (label.first == 0 or not label.is_value) and label.first in above
        labelled = labelled and not _wraps(above[label.first], label, draft)
        if repeated + labelled > 1:
            return True
        above.update((entry.first, entry) for entry in line)
    return False


def _starts_by_gaps(draft: Draft, band: range) -> list[int]:
    """A band's first line, and each line after an empty one that has a label and more."""
    return [
        number
        for number in band
        if number == band.start
        or (
            step_to(draft, number) > BLANK_STEP
            and draft.lines[number][0].first == 0
            and len(draft.lines[number]) > 1
            and any(draft.lines[earlier][0].first == 0 for earlier in range(band.start, number))
        )
    ]


def _starts_by_text(draft: Draft, band: range) -> list[int]:
    labelled = [n for n in band[1:] if len(draft.lines[n]) > 1 and draft.lines[n][0].first == 0]
    usual = median(step_to(draft, number) for number in labelled) if labelled else 0.0
    widest = min(WRAP_STEP, ROOMIER * _tightest_leading(draft, band))
    starts = [band.start]
    above = {entry.first: entry for entry in draft.lines[band.start]}
    for number in band[1:]:
        if step_to(draft, number) > widest or not _carries_on(draft, number, above, usual):
            starts.append(number)
            above = {}
        above.update((entry.first, entry) for entry in draft.lines[number])
    return starts


def _tightest_leading(draft: Draft, band: range) -> float:
    """The least step, in ems, between two lines of a column of which the second carries on the first."""
    tightest = WRAP_STEP
    latest: dict[int, Entry] = {}
    for number in band:
        for entry in draft.lines[number]:
            if entry.first in latest and takes_up(entry.text):
                step = (entry.phrase.baseline - latest[entry.first].phrase.baseline) / entry.phrase.size
                tightest = min(tightest, max(step, 1.0))
            latest[entry.first] = entry
    return tightest


def _carries_on(draft: Draft, number: int, above: dict[int, Entry], usual: float) -> bool:
    """Whether a line belongs to the row whose latest entry in each column is in `above`."""
    line, step = draft.lines[number], step_to(draft, number)
    stacked = [(above[entry.first], entry) for entry in line if entry.first in above]
    if any(upper.is_value and lower.is_value for upper, lower in stacked):
        return False
    if step < OVERLAPPING_STEP:
        return True
    if not stacked or any(upper.is_value for upper, _ in stacked):
        return False
    if line[0].first == 0 and 0 in above and _is_outdented(line[0], above[0]):
        return False
    wraps = [_wraps(upper, lower, draft) for upper, lower in stacked]
    if step * ROOMIER < usual and (len(line) < len(above) or len(above) == 1 or all(wraps)):
        return True
    if line[0].first > 0:
        return len(stacked) == len(line) and _carries_on_unlabelled(stacked, len(above), draft)
    if 0 not in above:
        return all(wraps)  # a label that is centred beside the second line of a cell
    if above[0].text.endswith(":") or _starts_next(draft, number):
        return False
    if len(line) > 1 and len(above) > 1 and (len(stacked) < len(line) or takes_up(above[0].text)):
        return False
    return all(wraps) or (1 in (len(line), len(above)) and _label_wraps(draft, number, above[0]))


def _label_wraps(draft: Draft, number: int, upper: Entry) -> bool:
    """Whether a label that starts with a capital is the rest of the one above, and no row or heading."""
    lower = draft.lines[number][0].phrase
    same_font = upper.phrase.words[-1].font == lower.words[0].font
    if not (
        same_font
        and len(upper.phrase.words) >= WRAPPED_WORDS
        and _is_full(upper, draft.lines[number][0], draft, 1)
    ):
        return False
    following = next((line[0].phrase for line in draft.lines[number + 1 : number + 2]), lower)
    slack = OUTDENT * lower.size
    if lower.x0 > upper.phrase.x0 + slack:
        return following is lower or following.x0 < lower.x0 - slack  # it hangs, and heads no list
    return following.x0 < lower.x0 + slack


def _carries_on_unlabelled(stacked: list[tuple[Entry, Entry]], cells_above: int, draft: Draft) -> bool:
    """Whether a line without a label is more of the cells above it, and not a further row of their group."""
    if any(lower.is_value for _, lower in stacked):
        return False
    if len(stacked) == 1 or len(stacked) < cells_above - 1:
        return True
    return any(len(upper.phrase.words) > 1 and _wraps(upper, lower, draft) for upper, lower in stacked)


def _is_outdented(label: Entry, above: Entry) -> bool:
    return (
        label.phrase.x0 < above.phrase.x0 - OUTDENT * label.phrase.size
        and not takes_up(label.text)
        and not lines_up(label.phrase, above.phrase)
    )


def _starts_next(draft: Draft, number: int) -> bool:
    """Whether a line is the top of a label whose row is centred beside it."""
    return (
        number + 1 < len(draft.rows)
        and step_to(draft, number + 1) < OVERLAPPING_STEP
        and not takes_up(draft.lines[number][0].text)
    )


def _wraps(upper: Entry, lower: Entry, draft: Draft) -> bool:
    """Whether the lower entry reads as the rest of the upper one, and did not fit after it."""
    unfinished = takes_up(lower.text) or breaks_off(upper.text)
    return unfinished and not upper.is_value and _is_full(upper, lower, draft, FULL)


def _is_full(upper: Entry, lower: Entry, draft: Draft, share: float) -> bool:
    """Whether the upper entry and the lower one's first word would fill this share of their column."""
    x0, x1 = draft.columns[upper.first]
    word = lower.phrase.words[0]
    return upper.phrase.x1 - upper.phrase.x0 + word.x1 - word.x0 > share * (x1 - x0)
