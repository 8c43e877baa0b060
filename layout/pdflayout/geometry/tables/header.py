"""Find how many of a table's lines are its header."""

from pdflayout.base.arrays import share
from pdflayout.base.content import Font
from pdflayout.fitted import Choice, Decision, probability
from pdflayout.geometry.tables.draft import Draft, Entry
from pdflayout.geometry.tables.wording import count_words, is_unit
from pdflayout.text.numbers import CURRENCY_SIGNS, digit_form, is_period, is_plain_figure
from pdflayout.text.sentences import takes_up

HEADER = Decision("table_header")

MAX_HEADER_LINES = 14
MAX_RECORDS = 3  # the most lines of figures in a header, such as doses or the numbers of its columns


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
    for number in range(min(len(draft.lines), MAX_HEADER_LINES + 1)):
        lines.append(_line_features(draft, number))
        if sum(line["is_record"] for line in lines) > MAX_RECORDS:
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
    return [whole_table | _end_features(draft, lines, length) for length in range(len(lines))]


def _end_features(draft: Draft, lines: list[dict[str, float]], length: int) -> dict[str, float]:
    """The features of a header of `length` lines, and of the lines on both sides of its end."""
    above, entries = lines[:length], [entry for line in draft.lines[:length] for entry in line]
    named = {column for entry in entries for column in range(entry.first, entry.last + 1)}
    features: dict[str, float] = {
        "length": length,
        "named_columns": len(named | {0}) / len(draft.columns),
        "names_labels": 0 in named,
        "newly_named": len({entry.first for entry in draft.lines[length]} - named - {0}),
        "records_above": sum(line["is_record"] for line in above),
        "full_lines_above": sum(line["filled"] == 1 for line in above),
        "labels_above": sum(line["first_column"] == 0 for line in above),
        "rules_above": sum(line["parted"] == 1 for line in above),
        "bold_above": share([entry.is_bold for entry in entries]),
        "lines_to_record": next((n for n, line in enumerate(lines[length:]) if line["is_record"]), -1),
        "lines_to_rule": next((n for n, line in enumerate(lines[length:]) if line["parted"] == 1), -1),
    }
    body = next((n for n in range(length, len(lines)) if not lines[n]["is_label_alone"]), length)
    for name, number in (("last", length - 1), ("first", length), ("second", body + (body == length))):
        if 0 <= number < len(lines):
            features.update((f"{name}_{key}", value) for key, value in lines[number].items())
    if length:
        features["step_change"] = lines[length]["step"] / max(lines[length - 1]["step"], 0.5)
        features["size_change"] = draft.rows[length].size / draft.rows[length - 1].size
    return features


def _line_features(draft: Draft, number: int) -> dict[str, float]:
    line, columns = draft.lines[number], len(draft.columns)
    cells = [entry for entry in line if entry.first > 0]
    return {
        "filled": len(line) / columns,
        "first_column": line[0].first,
        "is_label_alone": len(line) == 1 and line[0].first == 0,
        "spans": any(entry.first < entry.last for entry in line),
        "figures": share([entry.is_value for entry in cells]),
        "periods": share([is_period(entry.text) for entry in cells]),
        "digits": share([any(map(str.isdigit, entry.text)) for entry in line]),
        "is_record": _is_record(draft, number),
        "has_amounts": any(e.is_value and (e.text[0] in CURRENCY_SIGNS or "," in e.text) for e in cells),
        "is_like_next": _is_like_next(*draft.lines[number : number + 3]),
        "takes_up": share([takes_up(entry.text) for entry in line]),
        "words": sum(count_words(entry.text) for entry in line) / len(line),
        "has_field_label": line[0].text[-1] in ":：",
        "units": share([is_unit(entry.text) for entry in cells]),
        "variety": len({entry.text for entry in line}) / len(line),
        "styled_as_first": _style(line) == _style(draft.lines[0]),
        "styled_as_body": _style(line) == _style(draft.lines[max(len(draft.lines) - 2, number)]),
        "ruled": len(draft.ruled[number]) / columns,
        "capitals": share([entry.text.isupper() for entry in line]),
        "bold": share([entry.is_bold for entry in line]),
        "parted": len(draft.shaded[number]) / columns,
        "step": draft.step_to(number) if number else 0,
    }


def _style(line: list[Entry]) -> tuple[Font, int]:
    word = line[-1].phrase.words[0]
    return word.font, round(2 * word.size)


def _is_like_next(line: list[Entry], *below: list[Entry]) -> bool:
    """Whether a cell is a date, a time or a code with the same pattern of digits as a cell under it."""
    forms = {(entry.first, digit_form(entry.text)) for entry in line if not is_plain_figure(entry.text)}
    forms = {(column, form) for column, form in forms if form.count("0") > 1}
    return bool(forms) and any((e.first, digit_form(e.text)) in forms for other in below for e in other)


def _is_record(draft: Draft, number: int) -> bool:
    """Whether half the cells after a line's label are figures, or one is over figures. Years do not count."""
    cells = [entry for entry in draft.lines[number] if entry.first > 0]
    figures = [entry for entry in cells if entry.is_value and not is_period(entry.text)]
    below = [
        {entry.first for entry in line if entry.is_value} for line in draft.lines[number + 1 : number + 3]
    ]
    heads_figures = any(e.text[0].isdigit() and all(e.first in line for line in below) for e in figures)
    return bool(figures) and (2 * len(figures) >= len(cells) or heads_figures)
