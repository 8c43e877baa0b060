"""Decide which printed lines of a table's body start a row of cells.

A line is weighed by the links that a new row would cut, and by the marks that tables give their rows: a rule,
a gap or a label. Lines with the same marks tend to be alike, so one feature is the share of such lines that
are linked to the line above.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence

from pdflayout.base.arrays import share
from pdflayout.base.measures import STAGGERED
from pdflayout.fitted import Choice, Decision, probability
from pdflayout.geometry.tables.draft import Draft
from pdflayout.geometry.tables.draw_order import drawn_across
from pdflayout.geometry.tables.links import SURE, EntryLink, Habits
from pdflayout.geometry.tables.stretches import ROWS_BETWEEN
from pdflayout.geometry.tables.wording import tagged_together

ROW = Decision("table_row")

CLOSE_CALL = 0.95  # a choice that is less likely is kept for --explain and for the doubts


def row_starts(
    draft: Draft, header: int, links: Sequence[EntryLink], habits: Habits
) -> tuple[list[int], list[tuple[int, Choice]]]:
    """The lines of the body at which a row starts, and each close call with its line."""
    features = row_features(draft, header, links, habits)
    weighed = dict(zip(features, ROW.odds(list(features.values())), strict=True))
    starts = {line for line in range(header, len(draft.lines)) if weighed.get(line, SURE) > 0}
    for lines in _sure_breaks(draft, header, links) if weighed else ():
        if starts.isdisjoint(lines):
            starts.add(max(lines, key=weighed.__getitem__))
    chances = {line: probability(odds if line in starts else -odds) for line, odds in weighed.items()}
    return sorted(starts), [
        (line, Choice("", chance, ROW, features[line], line in starts))
        for line, chance in chances.items()
        if chance < CLOSE_CALL
    ]


def _sure_breaks(draft: Draft, header: int, links: Sequence[EntryLink]) -> list[range]:
    """The runs of lines in which a row must start, shortest first.

    A run reaches from below one entry down to the next in its column, where the two are surely apart. A cell
    of a grid may hold two figures, such as telephone numbers, so there figures count only in two columns.
    """
    signs: Counter[range] = Counter()
    for upper, lower, odds in links:
        if odds == -SURE and upper.line >= header:
            is_weak = draft.in_grid and upper.is_value and lower.first not in draft.ruled[lower.line]
            signs[range(upper.line + 1, lower.line + 1)] += 1 if is_weak else 2
    return sorted((lines for lines, count in signs.items() if count > 1), key=len)


def row_features(
    draft: Draft, header: int, links: Sequence[EntryLink], habits: Habits
) -> dict[int, dict[str, float]]:
    """The features of each body line that may go on with the row above. Sure starts of rows are left out."""
    lines = range(header + 1, len(draft.lines))
    arriving: dict[int, list[EntryLink]] = {line: [] for line in range(header, len(draft.lines) + 1)}
    passing: dict[int, float] = {}  # the strongest link from a line above to one below
    for link in links:
        if link.upper.line >= header:
            arriving[link.lower.line].append(link)
            for line in range(link.upper.line + 1, link.lower.line) if link.odds > -SURE else ():
                passing[line] = max(passing.get(line, -SURE), link.odds)
    unruled = [line for line in lines if len(draft.ruled[line]) < len(draft.columns)]
    doubtful = [line for line in unruled if not _is_next_record(arriving[line], draft, line)]
    if not doubtful:
        return {}
    means = {line: sum([link.odds for link in some]) / max(len(some), 1) for line, some in arriving.items()}
    marks = {
        line: (bool(draft.parted[line]), habits.is_wide(draft.steps[line]), draft.lines[line][0].first == 0)
        for line in lines
    }
    alike, linked = Counter(marks.values()), Counter(marks[line] for line in lines if means[line] > 0)
    rules = [line for line in lines if draft.ruled[line]]
    records = Counter(bisect(rules, line) for line in [header, *habits.figured])
    short = [some for some in _sure_breaks(draft, header, links) if len(some) <= ROWS_BETWEEN]
    breaks = {line: some for some in reversed(short) for line in some}
    crossed = drawn_across(draft)
    whole_table = {
        "drawn_across_lines": share(crossed[header + 1 :]),
        "first_line_figures": habits.figures[header],
        "in_grid": draft.in_grid,
        "labels_at_foot": habits.labels_at_foot,
        "lines": len(lines),
        "figured_lines": len(habits.figured) / len(lines),
        "rules": len(rules),
        "bands_with_several_records": sum(count > 1 for count in records.values()) / (len(rules) + 1),
        "wide_steps": share([is_wide for _, is_wide, _ in marks.values()]),
        "labelled_lines": share([is_labelled for _, _, is_labelled in marks.values()]),
    }
    return {
        line: {
            **whole_table,
            **_by_links(arriving[line], line),
            **_by_line(draft, line, habits),
            **(_by_break(draft, line, breaks[line], means) if line in breaks else {}),
            "is_drawn_across": crossed[line],
            "link_passing": passing.get(line, -SURE),
            "links_of_line_below": means[line + 1],
            "lines_alike": alike[marks[line]] / len(lines),
            "lines_alike_linked": linked[marks[line]] / alike[marks[line]],
        }
        for line in doubtful
    }


def _is_next_record(links: list[EntryLink], draft: Draft, line: int) -> bool:
    """Whether a line fills every column, and most of its entries are surely apart from those just above."""
    if len(draft.lines[line]) != len(draft.columns) or draft.steps[line] <= STAGGERED:
        return False
    apart = sum([odds == -SURE and upper.line + 1 == line for upper, _, odds in links])
    return 2 * apart > len(draft.columns)


def _by_links(links: list[EntryLink], line: int) -> dict[str, float]:
    direct = [link.odds for link in links if link.upper.line + 1 == line]
    distant = [link.odds for link in links if link.upper.line + 1 < line]
    return {
        "direct_links": len(direct),
        "strongest_direct_link": max(direct, default=0),
        "weakest_direct_link": min(direct, default=0),
        "sum_of_direct_links": sum(direct),
        "distant_links": len(distant),
        "strongest_distant_link": max(distant, default=0),
        "weakest_distant_link": min(distant, default=0),
        "link_of_labels": next((link.odds for link in links if link.lower.first == 0), 0),
        "nearest_upper": min((line - link.upper.line for link in links), default=0),
    }


def _by_break(draft: Draft, line: int, lines: range, means: dict[int, float]) -> dict[str, float]:
    """How a line compares with the other `lines` of a run in which a row must start."""
    return {
        "link_over_weakest": means[line] - min(means[other] for other in lines),
        "step_to_widest": draft.steps[line] / max(0.1, *draft.steps[lines.start : lines.stop]),
    }


def _by_line(draft: Draft, number: int, habits: Habits) -> dict[str, float]:
    step, columns = max(draft.steps[number], 0.1), len(draft.columns)
    upper, line = draft.lines[number - 1 : number + 1]
    above, here = {entry.first for entry in upper}, {entry.first for entry in line}
    features = {
        "newly_filled": len(here - above) / columns,
        "left_empty": len(above - here) / columns,
        "filled_in_both": len(above & here),
        "step": step,
        "step_to_leading": step / habits.leading,
        "step_to_row_step": step / habits.row_step if habits.row_step else 0,
        "step_to_wrap_step": habits.compare_to_wrap(step),
        "step_before": draft.steps[number - 1] / step,
        "ruled": len(draft.ruled[number]) / columns,
        "parted": len(draft.parted[number]) / columns,
        "parted_before": len(draft.parted[number - 1]) / columns,
        "tagged_row": tagged_together(upper[-1].phrase.tag.row, line[-1].phrase.tag.row),
        "above_filled": len(upper) / columns,
        "above_figures": habits.figures[number - 1] / len(upper),
        "line_filled": len(line) / columns,
        "line_figures": habits.figures[number] / len(line),
    }
    if number + 1 < len(draft.lines):
        lower = draft.lines[number + 1]
        features["step_after"] = draft.steps[number + 1] / step
        features["below_filled"] = len(lower) / columns
        features["below_figures"] = habits.figures[number + 1] / len(lower)
    return features
