"""Parse the glyphs that may be mathematics, and hand the formulas on as text.

A formula in a line of prose goes back among the glyphs in its linear form, on the baseline, so that lines and
words are found as usual. An equation that may be displayed is taken out, and goes on as a phrase.
"""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import runs_of, where
from pdflayout.base.content import Box, Floats, Glyphs, PageContent
from pdflayout.base.limits import MAX_TRIED
from pdflayout.base.measures import FLUSH, MAX_LEADING, SAME_MARGIN, TOUCHING, WORD_SPACE
from pdflayout.geometry.formula_tree import ParsedFormula
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import SCRIPT_SIZE, Atom, atoms_of, box_of, joined_sign
from pdflayout.geometry.formulas.baselines import find_baselines, items_of, nodes_of
from pdflayout.geometry.formulas.doubts import Leftovers, as_printed, parts_around
from pdflayout.geometry.formulas.equations import DISPLAY_INDENT, FEW_WORDS, MathLine, find_equations
from pdflayout.geometry.formulas.inline import find_inline
from pdflayout.geometry.formulas.kinds import set_kinds
from pdflayout.geometry.formulas.linear import linear
from pdflayout.geometry.formulas.pieces import join_pieces
from pdflayout.geometry.formulas.pool import AtomPool
from pdflayout.geometry.formulas.rewriting import LinearWord, Speller, leave_room_after, rewritten
from pdflayout.geometry.formulas.seeds import NUMBER_GAP, TALL_BAND, Seeds
from pdflayout.geometry.formulas.stacks import merge_stacks
from pdflayout.geometry.lines.ink import Ink
from pdflayout.geometry.lines.phrases import phrase_of
from pdflayout.geometry.lines.words import fixed_pitches
from pdflayout.geometry.model import Phrase, WordBox
from pdflayout.text.spelling import Spelling

LINE_GAP = 0.9  # ems; the spaces of a formula are narrower, and a quad or a gutter is wider


class Equation(NamedTuple):
    """A line that may be displayed."""

    phrase: Phrase  # with its number
    line: MathLine
    speller: Speller

    def inline_formulas(self) -> list[ParsedFormula]:
        """What it holds if it turns out to be a line of a paragraph or a cell."""
        line, speller = self.line, self.speller
        found = find_inline(line.items, speller.has_math_letters) if line.items[0].is_sure else ()
        return [speller.formula([(items, line.main)], line.is_label)[0] for items in found]


class Formulas(NamedTuple):
    ink: Ink  # without the equations
    rules: Floats  # without those that are parts of formulas
    inline: list[ParsedFormula]
    equations: list[Equation]


def find_formulas(ink: Ink, content: PageContent, seeds: Seeds, em: float, spelling: Spelling) -> Formulas:
    displayed, others, leftovers = _parse(ink, content, seeds, em)
    speller = Speller(spelling, seeds.has_math_letters)
    equations = [Equation(_phrase(line, speller, ink, content.glyphs), line, speller) for line in displayed]
    taken = [line.items for line in displayed] + [[line.number] for line in displayed if line.number]
    inline, words = [], []
    for run in _wrapped(others):
        main_of = {item: line.main for line in run for item in line.items}
        following, is_label = dict(pairwise(main_of)), run[0].is_label
        for found in find_inline(list(main_of), seeds.has_math_letters):
            parts = [(list(part), main) for main, part in groupby(found, main_of.__getitem__)]
            if all(leftovers.is_sure(part, TOUCHING) for part, _ in parts):
                formula, spelt = speller.formula(parts, is_label)
                leave_room_after(spelt[-1], found[-1], following.get(found[-1]))
                words += spelt
                taken += [part for part, _ in parts]
                if seeds.has_math_letters or not re.fullmatch(r"[\d /]+", formula.text):  # as in 3 1/2 cups
                    inline.append(formula)
    if taken:
        ink = rewritten(ink, [glyph for part in taken for item in part for glyph in item.glyphs], words)
    return Formulas(ink, _rules_outside(content.rules, list(map(box_of, taken)), em), inline, equations)


def _parse(
    ink: Ink, content: PageContent, seeds: Seeds, em: float
) -> tuple[list[MathLine], list[MathLine], Leftovers]:
    """The lines that may be displayed, the other lines, and what is part of none."""
    atoms, root_bars, blanks = join_pieces(atoms_of(ink, content.glyphs, seeds), content.glyphs)
    pool, bars = AtomPool(atoms), np.concatenate([seeds.bars, root_bars])
    numbers = _take_numbers(pool, seeds.numbers)
    unused_bars = merge_stacks(pool, bars, em)
    lines = []
    for baseline in find_baselines(pool.atoms(), LINE_GAP):
        set_kinds(items := items_of(baseline), seeds.has_math_letters)
        lines.append(MathLine(items, baseline.main))
    leftovers = Leftovers(pool, lines, np.concatenate([unused_bars, content.drawings, blanks]))
    lines = _without_code(lines, content.glyphs)
    equations, others = find_equations(lines, numbers, content.rules, seeds.has_math_letters)
    wrapped = _wrapped_in_prose([*equations, *others])
    others += [line for line in equations if line in wrapped]
    equations = [line for line in equations if line not in wrapped]
    doubtful = [line for line in equations if not leftovers.is_sure(line.items, WORD_SPACE)]
    for line in (line for line in doubtful if line in equations):  # one may become part of another
        equations.remove(line)
        parts = parts_around(line, [*equations, *others])
        is_flat = len(parts) == 1 and all(item.text for item in line.items)
        is_math = seeds.has_math_letters and not line.words and line.main.size > SCRIPT_SIZE * em
        if line.number or (is_math and not is_flat):
            equations = [*(each for each in equations if each not in parts), as_printed(parts, atoms, bars)]
            others = [each for each in others if each not in parts]
        else:
            others.append(line)
    # Signs in the size of scripts have lost their base, or are the labels of a diagram.
    others = [line for line in others if line.words or line.main.size > SCRIPT_SIZE**2 * em or line.is_tall]
    return equations, others, leftovers


def _without_code(lines: list[MathLine], glyphs: Glyphs) -> list[MathLine]:
    """A line that is all in a typewriter font, such as "x[1] = 4", is part of a listing."""
    typed = set(where(fixed_pitches(glyphs)).tolist())
    return [line for line in lines if not all(item.text and item.font in typed for item in line.items)]


def _take_numbers(pool: AtomPool, numbers: Sequence[range]) -> list[Atom]:
    """Take out each number such as (3) as one atom, unless something is close to it, as H is in H⁽¹⁾."""
    by_glyph = {atom.glyphs[0]: atom for atom in pool.atoms()} if numbers else {}
    taken = []
    for glyphs in numbers:
        parts = [by_glyph[glyph] for glyph in glyphs if glyph in by_glyph]
        if len(parts) > 2 and sum(len(part.glyphs) for part in parts) == len(glyphs):
            number = joined_sign(linear(nodes_of(parts)), parts, parts[1])
            x0, x1, em = number.x0, number.x1, number.size
            near = pool.within(x0 - TALL_BAND * em, number.axis - em, x1 + TALL_BAND * em, number.axis + em)
            level = (atom for atom in near if atom.top < number.y and number.top < atom.bottom)
            if all(atom in parts or max(x0 - atom.x1, atom.x0 - x1) > NUMBER_GAP * em for atom in level):
                pool.remove(parts)
                taken.append(number)
    return taken


def _phrase(line: MathLine, speller: Speller, ink: Ink, glyphs: Glyphs) -> Phrase:
    words = speller.words(line.items, nodes_of(line.items), line.main, line.is_label)
    if number := line.number:
        words.append(LinearWord(number.text, number.x0, number.x1, line.main, number.glyphs[0]))
    boxes = []
    for word in sorted(words, key=lambda word: word.x0):
        font = glyphs.fonts[glyphs.font[order := int(ink.source[word.glyph])]]
        boxes.append(WordBox(word.text, word.x0, word.x1, line.main.y, line.main.size, font, order))
    return phrase_of(boxes)


def _wrapped(lines: list[MathLine]) -> list[list[MathLine]]:
    """Runs of lines in which a formula may go on from each to the next."""
    return runs_of(sorted(lines, key=lambda line: line.items[0].glyphs[0]), _wraps)


def _wrapped_in_prose(lines: list[MathLine]) -> set[MathLine]:
    """The lines that share a formula with a line of prose at the same margin, and so are not displayed."""
    pairs = (pair for run in _wrapped(lines) for pair in pairwise(run))
    return {
        line
        for upper, lower in pairs
        if max(upper.words, lower.words) > FEW_WORDS and not (upper.number or lower.number)
        if -SAME_MARGIN < (upper.items[0].x0 - lower.items[0].x0) / lower.main.size < DISPLAY_INDENT
        for line in (upper, lower)
    }


def _wraps(run: list[MathLine], line: MathLine) -> bool:
    """Whether a run ends in an operator, and the next glyph to be drawn starts the line under it."""
    end, start = run[-1].items[-1], line.items[0]
    is_next = end.text in signs.LINE_BREAKERS and 0 < min(start.glyphs) - max(end.glyphs) <= 2
    return is_next and start.x0 < end.x0 and end.size < start.y - end.y < MAX_LEADING * end.size


def _rules_outside(rules: Floats, boxes: Sequence[Box], em: float) -> Floats:
    """The rules that lie in none of the boxes. One at the foot of a box is an underline, and stays."""
    left, upper, right, lower = rules.T[:, :, None]
    is_inside, slack = np.zeros(len(rules), bool), FLUSH * em
    for at in range(0, len(boxes) if len(rules) else 0, MAX_TRIED):  # a few at a time, to bound the memory
        x0, top, x1, bottom = np.add(boxes[at : at + MAX_TRIED], (-slack, -slack, slack, -slack)).T
        is_inside |= ((left >= x0) & (right <= x1) & (upper >= top) & (lower <= bottom)).any(axis=1)
    outside: Floats = rules[~is_inside]
    return outside
