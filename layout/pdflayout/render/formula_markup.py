"""Make spans of the formulas in the lines of a passage of Markdown."""

from collections.abc import Iterator, Sequence

from pdflayout.base.measures import SAME_ROW, TOUCHING
from pdflayout.geometry.formula_tree import ParsedFormula
from pdflayout.geometry.model import Row
from pdflayout.render.latex import latex_of
from pdflayout.structure.passages import STRUCK, Passage, Span


def add_inline(
    passage: Passage, rows: Sequence[Row], formulas: Sequence[ParsedFormula], as_latex: bool
) -> None:
    """`rows` are those that the passage's text was made of, and `formulas` those of its page."""
    emphasis = passage.emphasis
    for start, formula in reversed(list(_starts("\n".join(passage.lines), rows, formulas))):
        stop = start + len(formula.text)
        if as_latex and (latex := latex_of(formula)):
            passage.spans.append(Span("formula", start, formula.text, f"${latex}$"))
        if emphasis:  # a variable's italics are no emphasis, unless the words on both sides have them too
            around = emphasis[: max(start - 1, 0)][-1:] + emphasis[stop + 2 : stop + 3]
            mark = min(around, default=0) | emphasis[start] & STRUCK
            emphasis = emphasis[:start] + bytes([mark]) * (stop - start) + emphasis[stop:]
    passage.emphasis = emphasis


def _starts(
    text: str, rows: Sequence[Row], formulas: Sequence[ParsedFormula]
) -> Iterator[tuple[int, ParsedFormula]]:
    """Where each formula starts. The text is followed word by word, since prose may have the same letters."""
    levels = [_level_with(row, formulas) for row in rows]
    while levels and not levels[-1]:
        levels.pop()
    at = done = 0
    for row, level in zip(rows, levels, strict=False):
        for word in [word for phrase in row.phrases for word in phrase.words]:
            stem = word.text[:-1] or word.text  # its hyphen may be gone
            at = max(at, text.find(stem, at))
            for formula in level:
                if word.x0 - TOUCHING * word.size < formula.segments[0].x0 < word.x1:
                    start = text.find(formula.text, max(at, done), at + len(word.text) + len(formula.text))
                    if start >= 0:
                        done = start + len(formula.text)
                        yield start, formula
            at += len(word.text if text.startswith(word.text, at) else stem)


def _level_with(row: Row, formulas: Sequence[ParsedFormula]) -> list[ParsedFormula]:
    baseline, reach = row.baseline, SAME_ROW * row.size
    return [each for each in formulas if abs(each.segments[0].baseline - baseline) < reach]
