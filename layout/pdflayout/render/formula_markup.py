"""Write the formulas of a passage of Markdown as LaTeX.

While the text is joined, emphasised and escaped, one control character holds the place of each formula. No
PDF's text has that character, so nothing else is ever written without escaping.
"""

import re
from collections.abc import Iterator, Sequence

from pdflayout.base.measures import SAME_ROW, TOUCHING
from pdflayout.geometry.formula_tree import ParsedFormula
from pdflayout.geometry.model import Row
from pdflayout.render.encoding import Encoder
from pdflayout.render.latex import latex_of, tag_of
from pdflayout.structure.passages import STRUCK, Passage

PLACE = "\x02"
_PLACE_OR_DOLLAR = re.compile(rf"`[^`{PLACE}]*`|\\.|(\$)|({PLACE})")


def hold_display(passage: Passage, formula: ParsedFormula) -> bool:
    """Make the passage nothing but a displayed formula, if that has LaTeX."""
    if latex := latex_of(formula):
        passage.form, passage.lines, passage.formulas = "separate", [PLACE], [f"$${latex}{tag_of(formula)}$$"]
    return bool(latex)


def hold_inline(
    passage: Passage, rows: Sequence[Row], formulas: Sequence[ParsedFormula], as_latex: bool
) -> None:
    """`rows` are those that the passage's text was made of, and `formulas` those of its page."""
    text, emphasis = "\n".join(passage.lines), passage.emphasis
    for start, formula in reversed(list(_starts(text, rows, formulas))):
        stop, held = start + len(formula.text), formula.text
        if as_latex and start >= len(passage.marker) and (latex := latex_of(formula)):
            passage.formulas.insert(0, f"${latex}$")
            held = PLACE
        text = text[:start] + held + text[stop:]
        if emphasis:  # a variable's italics are no emphasis, unless the words on both sides have them too
            around = emphasis[: max(start - 1, 0)][-1:] + emphasis[stop + 2 : stop + 3]
            mark = min(around, default=0) | emphasis[start] & STRUCK
            emphasis = emphasis[:start] + bytes([mark]) * len(held) + emphasis[stop:]
    passage.lines, passage.emphasis = text.split("\n"), emphasis


def _starts(
    text: str, rows: Sequence[Row], formulas: Sequence[ParsedFormula]
) -> Iterator[tuple[int, ParsedFormula]]:
    """Where each formula starts. The text is followed word by word, since prose may have the same letters."""
    at = done = 0
    for row in rows:
        level = [
            each for each in formulas if abs(each.stretches[0].baseline - row.baseline) < SAME_ROW * row.size
        ]
        for word in (word for phrase in row.phrases for word in phrase.words):
            stem = word.text[:-1] or word.text  # its hyphen may be gone
            at = max(at, text.find(stem, at))
            for formula in level:
                if word.x0 - TOUCHING * word.size < formula.stretches[0].x0 < word.x1:
                    start = text.find(formula.text, max(at, done), at + len(word.text) + len(formula.text))
                    if start >= 0:
                        done = start + len(formula.text)
                        yield start, formula
            at += len(stem)


def with_formulas(markdown: str, formulas: Sequence[str], encoder: Encoder) -> str:
    """The finished text with each formula in its place, and with its other dollar signs escaped."""
    pending = iter(formulas)

    def stand_in(char: str) -> str:
        return " " + re.sub("[^A-Za-z0-9]", "?", encoder.approximate(char))

    def written(found: re.Match[str]) -> str:
        if not found[2]:
            return "\\$" if found[1] else found[0]
        following = markdown[found.end() : found.end() + 1]
        return encoder.escape(next(pending), stand_in) + " " * (following == PLACE or following.isdigit())

    return _PLACE_OR_DOLLAR.sub(written, markdown)
