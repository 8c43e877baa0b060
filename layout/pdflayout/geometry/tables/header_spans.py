"""Find the columns that a header stands over: by its centre, the rules around it, and the names under it."""

from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise, product

from pdflayout.base.limits import MAX_TRIED
from pdflayout.base.measures import STAGGERED
from pdflayout.fitted import Choice, Decision, probability
from pdflayout.geometry.model import middle_of
from pdflayout.geometry.rules import walls_at
from pdflayout.geometry.tables.draft import Draft, Entry
from pdflayout.geometry.tables.draw_order import DrawOrder, Key
from pdflayout.text.numbers import is_period
from pdflayout.text.sentences import takes_up

SPAN = Decision("table_span")

MAX_OFFSET = 4.0  # ems; the most between a header's centre and that of the columns that it is centred over

Span = tuple[int, int]  # first column, last column
Spans = dict[Span, dict[str, float]]  # the spans that an entry may have, with their features


def widened(draft: Draft, header: int, order: DrawOrder) -> tuple[list[list[Entry]], list[Choice]]:
    """The header's lines with each entry widened to its likeliest free span, and the least sure choice."""
    candidates = span_candidates(draft, header, order)
    flat = [(entry, span, features) for entry, spans in candidates for span, features in spans.items()]
    weighed = zip(SPAN.odds([features for _, _, features in flat]), flat, strict=True)
    taken: set[tuple[int, int]] = set()
    chosen: dict[Key, Entry] = {}
    choices = []
    for odds, (entry, (first, last), features) in sorted(weighed, key=lambda pair: -pair[0]):
        if entry.key in chosen:
            continue
        places = {(entry.line, column) for column in range(first, last + 1)}
        if taken.isdisjoint(places) or (first, last) == (entry.first, entry.last):
            taken |= places
            chosen[entry.key] = entry.over(first, last)
            claim = f"a header is over column {first + 1}" + (f" to {last + 1}" if last > first else " alone")
            choices.append(Choice(claim, probability(odds), SPAN, features, 1))
    lines = [[chosen.get(entry.key, entry) for entry in line] for line in draft.lines[:header]]
    return lines, sorted(choices, key=lambda choice: choice.probability)[:1]


def span_candidates(draft: Draft, header: int, order: DrawOrder) -> list[tuple[Entry, Spans]]:
    """The entries of the header that have an empty column beside them, each with its possible spans."""
    candidates = []
    for number, line in enumerate(draft.lines[:header]):
        lows = [0, *(entry.last + 1 for entry in line[:-1])]
        highs = [*(entry.first for entry in line[1:]), len(draft.columns)]
        groups = _repeated_groups(line, draft.lines[number + 1 : header]) if len(line) < highs[-1] else {}
        for entry, low, high in zip(line, lows, highs, strict=True):
            if low < entry.first or entry.last + 1 < high:
                free = range(min(low, entry.first), max(high, entry.last + 1))
                candidates.append((entry, _spans(entry, free, groups.get(entry.key), draft, header, order)))
    return candidates


def _spans(
    entry: Entry, free: range, group: Span | None, draft: Draft, header: int, order: DrawOrder
) -> Spans:
    """The possible spans of an entry within the `free` columns: centred, starting at it, or marked out."""
    phrase, columns, em = entry.phrase, draft.columns, entry.phrase.size
    centre = (phrase.x0 + phrase.x1) / 2
    borders = [columns[0][0], *(divider.x for divider in draft.dividers), columns[-1][1]]
    if underline := _underlined(entry, draft, header):  # The rule may also run under labels and other names.
        underline = max(underline[0], free.start, min(entry.first, 1)), min(underline[1], free.stop - 1)
    room = _between_walls(entry, draft)
    common = _entry_features(entry, draft, header, order) | _upper_features(entry, draft, order)
    common |= {"has_group": bool(group), "has_underline": bool(underline), "has_room": bool(room)}
    names = _columns_named(entry, draft, header) | {"drawn_later": _drawn_later(entry, draft, header)}
    above = draft.lines[entry.line - 1] if entry.line else []
    firsts = range(max(free.start, entry.first - MAX_TRIED), entry.first + 1)
    spans: Spans = {}
    for first, last in product(firsts, range(entry.last, min(free.stop, entry.last + MAX_TRIED))):
        left, right, count = columns[first][0], columns[last][1], last - first + 1
        offset = (centre - (left + right) / 2) / em
        cell_offset = (centre - (borders[first] + borders[last + 1]) / 2) / em
        is_centred = min(abs(offset), abs(cell_offset)) < MAX_OFFSET
        if is_centred or first == entry.first or (first, last) in (group, underline, room):
            spans[first, last] = features = {
                **common,
                "is_group": group == (first, last),
                "is_underline": underline == (first, last),
                "is_room": room == (first, last),
                "entries_over": sum(other.first <= last and first <= other.last for other in above),
                "columns": count,
                "first_column": first,
                "added_left": entry.first - first,
                "added_right": last - entry.last,
                "free_left": first - free.start,
                "free_right": free.stop - 1 - last,
                "offset": abs(offset),
                "cell_offset": abs(cell_offset),
                "left_offset": (phrase.x0 - left) / em,
                "right_offset": (right - phrase.x1) / em,
                "share_of_columns": count * common["entries_beside"] / (len(columns) - 1),
            }
            for key, named in names.items():
                features[key] = len(named.intersection(range(first, last + 1))) / count
                features[f"{key}_at_left"] = first - 1 in named and first > free.start
                features[f"{key}_at_right"] = last + 1 in named and last + 1 in free
    least = min(features["offset"] for features in spans.values())
    for features in spans.values():
        features["offset_over_least"] = features["offset"] - least
    return spans


def _entry_features(entry: Entry, draft: Draft, header: int, order: DrawOrder) -> dict[str, float]:
    phrase, later = entry.phrase, draft.lines[entry.line + 1 : header]
    under = [e for line in later for e in line if e.first <= entry.last and entry.first <= e.last]
    features: dict[str, float] = {
        "in_grid": draft.in_grid,
        "lines_above": entry.line,
        "lines_below": len(later),
        "entries_beside": sum(other.first > 0 for other in draft.lines[entry.line]),
        "entries_under": len(under),
        "words": entry.text.count(" ") + 1,
        "is_period": is_period(entry.text),
        "is_ruled_across": any(len(draft.ruled[line[0].line]) == len(draft.columns) for line in later[:1]),
        "is_drawn_as_wrapped": entry.key in order.wrapped,
        "wrapped_in_table": len(order.wrapped),
    }
    if under:
        below, em = under[0].phrase, phrase.size
        features["next_step"] = (below.baseline - phrase.baseline) / em
        features["next_left_offset"] = abs(below.x0 - phrase.x0) / em
        features["next_right_offset"] = abs(below.x1 - phrase.x1) / em
        features["next_centre_offset"] = abs(below.x0 + below.x1 - phrase.x0 - phrase.x1) / 2 / em
        features["next_takes_up"] = takes_up(under[0].text)
        features["next_is_drawn_next"] = order.follows(entry, under[0])
        features["next_is_ruled_off"] = entry.first in draft.ruled[under[0].line]
    return features


def _upper_features(entry: Entry, draft: Draft, order: DrawOrder) -> dict[str, float]:
    """Signs that an entry is the second line of a wrapped name, and so no wider than the first."""
    phrase = entry.phrase
    for upper in draft.lines[entry.line - 1] if entry.line else ():
        if upper.phrase.x0 < phrase.x1 and phrase.x0 < upper.phrase.x1:
            offset = (upper.phrase.x0 + upper.phrase.x1 - phrase.x0 - phrase.x1) / 2
            return {
                "upper_step": (phrase.baseline - upper.phrase.baseline) / phrase.size,
                "upper_centre_offset": abs(offset) / phrase.size,
                "upper_is_drawn_as_wrapped": upper.key in order.wrapped,
            }
    return {}


def _columns_named(entry: Entry, draft: Draft, header: int) -> dict[str, set[int]]:
    """The columns that another header entry has to itself, grouped as above, beside and below `entry`."""
    names: dict[str, set[int]] = {"named_above": set(), "named_beside": set(), "named_below": set()}
    for line in draft.lines[:header]:
        step = (line[0].phrase.baseline - entry.phrase.baseline) / entry.phrase.size
        key = "named_beside" if abs(step) < STAGGERED else "named_below" if step > 0 else "named_above"
        names[key].update(other.first for other in line if other.first == other.last and other is not entry)
    return names


def _drawn_later(entry: Entry, draft: Draft, header: int) -> set[int]:
    """The columns whose names are drawn only after the pen first moves back to the left, following `entry`.

    A file that draws cell by cell has then started the header's next row, however the names are aligned.
    """
    drawn = sorted((other for line in draft.lines[:header] for other in line), key=lambda e: e.phrase.order)
    turns = (at for at, (a, b) in enumerate(pairwise(drawn), 1) if b.last < a.first)
    turn = next((at for at in turns if drawn[at].phrase.order > entry.phrase.order), len(drawn))
    earlier = {other.first for other in drawn[:turn] if other.first == other.last and other is not entry}
    return {other.first for other in drawn[turn:]} - earlier


def _underlined(entry: Entry, draft: Draft, header: int) -> Span | None:
    """The columns of the first rule under an entry, if that is within the header."""
    centre = (entry.phrase.x0 + entry.phrase.x1) / 2
    top, floor = middle_of(entry.phrase), middle_of(draft.rows[min(entry.line + 3, header)])
    for x0, y, x1, _ in draft.rules.horizontal.tolist():
        if top < y < floor and x0 < centre < x1:
            under = [n for n, (left, right) in enumerate(draft.columns) if x0 < (left + right) / 2 < x1]
            return (under[0], under[-1]) if under else None
    return None


def _between_walls(entry: Entry, draft: Draft) -> Span | None:
    """The columns between the nearest upright rules around an entry, or None if its line has no rule."""
    centre = (entry.phrase.x0 + entry.phrase.x1) / 2
    if not (walls := walls_at(draft.rules.vertical, middle_of(entry.phrase)).tolist()):
        return None
    centres = [(left + right) / 2 for left, right in draft.columns]
    left = max([centres[0] - 1, *(x for x in walls if x < centre)])
    right = min([centres[-1], *(x for x in walls if x > centre)])
    return bisect(centres, left), bisect(centres, right) - 1


def _repeated_groups(line: list[Entry], later: list[list[Entry]]) -> dict[Key, Span]:
    """The span of each entry of a line, if each stands over one repeat of names, as in "Min Max Min Max"."""
    groups = [entry for entry in line if entry.first > 0]
    if len(groups) < 2:
        return {}
    names = {entry.first: entry for other in sorted(later, key=len) for entry in other}
    for spans in _repeats([names[column] for column in sorted(names)], len(groups)):
        pairs = list(zip(groups, spans, strict=True))
        if all(first <= entry.first and entry.last <= last for entry, (first, last) in pairs):
            return {entry.key: span for entry, span in pairs}
    return {}


def _repeats(names: list[Entry], count: int) -> Iterator[list[Span]]:
    """Each way in which a group of two or more names repeats `count` times, as the span of each repeat."""
    texts = [name.text for name in names]
    for period in range(min(len(names) // count, MAX_TRIED), 1, -1):
        for start in range(min(len(names) - period * count, MAX_TRIED) + 1):
            group = texts[start : start + period]
            if texts[start : start + period * count] == group * count and len(set(group)) > 1:
                firsts = range(start, start + period * count, period)
                yield [(names[first].first, names[first + period - 1].last) for first in firsts]
