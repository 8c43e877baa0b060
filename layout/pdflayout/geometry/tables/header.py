"""Find how many of a table's lines are its header."""

from collections.abc import Iterator

from pdflayout.base.arrays import share
from pdflayout.base.content import Font
from pdflayout.fitted import Choice, Decision, prefixed, probability
from pdflayout.geometry.tables.draft import Draft, Entry, covered_columns
from pdflayout.geometry.tables.wording import count_words, is_unit
from pdflayout.text.numbers import CURRENCY_SIGNS, digit_form, is_period, is_plain_figure
from pdflayout.text.patterns import pattern
from pdflayout.text.sentences import takes_up

HEADER = Decision("table_header")

MAX_HEADER_LINES = 14
MAX_RECORDS = 3  # the most lines of figures in a header, such as doses or the numbers of its columns

_TWO_NUMBERS = pattern(r"\d\D+\d")

_Style = tuple[Font, int]  # with the size in half points


def header_length(draft: Draft) -> tuple[int, Choice]:
    """The number of lines before the first row of the body."""
    candidates = header_features(draft)
    chances = [probability(odds) for odds in HEADER.odds(candidates)]
    length = chances.index(max(chances))
    claim = f"its header ends with line {length}" if length else "it has no header"
    return length, Choice(claim, chances[length] / (sum(chances) or 1), HEADER, candidates[length], 1)


def header_features(draft: Draft) -> list[dict[str, float]]:
    """The features of a header of no lines, of one line, and so on."""
    lines: list[dict[str, float]] = []
    styles = _style(draft.lines[0]), _style(draft.lines[max(len(draft.lines) - 2, 0)])
    for number in range(min(len(draft.lines), MAX_HEADER_LINES + 1)):
        lines.append(_line_features(draft, number, *styles))
        if sum([line["is_record"] for line in lines]) > MAX_RECORDS:
            break
    rest = [entry for line in draft.lines[len(lines) // 2 :][:MAX_HEADER_LINES] for entry in line]
    whole_table = {
        "columns": len(draft.columns),
        "lines": len(draft.lines),
        "in_grid": draft.in_grid,
        "ruled_lines": draft.ruled_share,
        "body_figures": share([entry.is_value for entry in rest if entry.first]),
        "drawn_rules": share(draft.ruled),
        "has_rule_across": max(line["parted"] for line in lines),
    }
    return [
        {**whole_table, **above, **_end_features(draft, lines, length)}
        for length, above in enumerate(_features_above(draft, lines))
    ]


def _features_above(draft: Draft, lines: list[dict[str, float]]) -> Iterator[dict[str, float]]:
    """For each of the `lines`, the features of all those above it, taken as a header."""
    named: set[int] = set()
    records = full = labels = rules = entries = bold = 0.0
    for line, features in zip(draft.lines, lines, strict=False):
        yield {
            "named_columns": len(named | {0}) / len(draft.columns),
            "names_labels": 0 in named,
            "newly_named": len({entry.first for entry in line if entry.first} - named),
            "records_above": records,
            "full_lines_above": full,
            "labels_above": labels,
            "rules_above": rules,
            "bold_above": bold / entries if entries else 0.0,
        }
        named |= covered_columns(line)
        records += features["is_record"]
        full += features["filled"] == 1
        labels += line[0].first == 0
        rules += features["parted"] == 1
        entries += len(line)
        bold += sum([entry.is_bold for entry in line])


def _end_features(draft: Draft, lines: list[dict[str, float]], length: int) -> dict[str, float]:
    """The features of the lines on both sides of the end of a header of `length` lines."""
    below = lines[length:]
    features: dict[str, float] = {
        "length": length,
        "lines_to_record": next((n for n, line in enumerate(below) if line["is_record"]), -1),
        "lines_to_rule": next((n for n, line in enumerate(below) if line["parted"] == 1), -1),
    }
    body = next((n for n, line in enumerate(below) if not line["is_label_alone"]), 0)
    for place, number in (("last", length - 1), ("first", length), ("second", length + max(body, 1))):
        if 0 <= number < len(lines):
            features.update(zip(prefixed(place, *lines[0]), lines[number].values(), strict=True))
    if length:
        features["step_change"] = draft.steps[length] / max(draft.steps[length - 1], 0.5)
        features["size_change"] = draft.rows[length].size / draft.rows[length - 1].size
    return features


def _line_features(draft: Draft, number: int, first_style: _Style, body_style: _Style) -> dict[str, float]:
    line, columns = draft.lines[number], len(draft.columns)
    cells, below = [entry for entry in line if entry.first > 0], draft.lines[number + 1 : number + 3]
    texts, style = [entry.text for entry in line], _style(line)
    return {
        "filled": len(line) / columns,
        "first_column": line[0].first,
        "is_label_alone": len(line) == 1 and line[0].first == 0,
        "spans": any(entry.first < entry.last for entry in line),
        "figures": share([entry.is_value for entry in cells]),
        "periods": share([is_period(entry.text) for entry in cells]),
        "digits": share([any(map(str.isdigit, text)) for text in texts]),
        "is_record": _is_record(cells, below),
        "has_amounts": any(e.is_value and (e.text[0] in CURRENCY_SIGNS or "," in e.text) for e in cells),
        "is_like_next": _is_like_next(line, below),
        "takes_up": sum(map(takes_up, texts)) / len(line),
        "words": sum(map(count_words, texts)) / len(line),
        "has_field_label": line[0].text[-1] in ":：",
        "units": share([is_unit(entry.text) for entry in cells]),
        "variety": len(set(texts)) / len(line),
        "styled_as_first": style == first_style,
        "styled_as_body": style == body_style or number == len(draft.lines) - 1,
        "ruled": len(draft.ruled[number]) / columns,
        "capitals": sum(map(str.isupper, texts)) / len(line),
        "bold": share([entry.is_bold for entry in line]),
        "parted": len(draft.shaded[number]) / columns,
        "step": draft.steps[number],
    }


def _style(line: list[Entry]) -> _Style:
    word = line[-1].phrase.words[0]
    return word.font, round(2 * word.size)


def _is_like_next(line: list[Entry], below: list[list[Entry]]) -> bool:
    """Whether a cell is a date, a time or a code with the same pattern of digits as a cell under it."""
    codes = [entry for entry in line if _TWO_NUMBERS.search(entry.text) and not is_plain_figure(entry.text)]
    forms = {(entry.first, digit_form(entry.text)) for entry in codes}
    return bool(forms) and any((e.first, digit_form(e.text)) in forms for other in below for e in other)


def _is_record(cells: list[Entry], below: list[list[Entry]]) -> bool:
    """Whether half the cells after a line's label are figures, or one is over figures. Years do not count."""
    figures = [entry for entry in cells if entry.is_value and not is_period(entry.text)]
    if not figures or 2 * len(figures) >= len(cells):
        return bool(figures)
    columns = {entry.first for entry in figures if entry.text[0].isdigit()}
    return bool(columns.intersection(*({e.first for e in line if e.is_value} for line in below)))
