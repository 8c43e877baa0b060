"""Parse the bands of a sheet that may hold mathematics, and hand the formulas on as text.

A formula in a line of prose goes back among the glyphs in its linear form, on the baseline, so that lines and
words are found as usual. An equation that may be displayed is taken out, and goes on as a phrase.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from pdflayout.base.content import Box, Floats, Glyphs, PageContent
from pdflayout.base.measures import FLUSH, MAX_LEADING, TOUCHING, WORD_SPACE
from pdflayout.geometry.formula_tree import ParsedFormula, Sign, Space, Stretch
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import Atom, atoms_of, box_of, merged
from pdflayout.geometry.formulas.board import Board
from pdflayout.geometry.formulas.chains import SCRIPT_SIZE, find_chains, items_of, nodes_of
from pdflayout.geometry.formulas.doubts import Leftovers, as_printed, parts_around
from pdflayout.geometry.formulas.equations import Line, find_equations
from pdflayout.geometry.formulas.inline import find_spans, kinds_of
from pdflayout.geometry.formulas.linear import linear
from pdflayout.geometry.formulas.pieces import join_blank_pieces, with_bars_joined, with_pieces_joined
from pdflayout.geometry.formulas.rewriting import LinearWord, flattened, rewritten, set_apart, words_of
from pdflayout.geometry.formulas.seeds import TALL_BAND, Seeds
from pdflayout.geometry.formulas.stacks import merge_stacks
from pdflayout.geometry.lines.ink import Ink
from pdflayout.geometry.lines.phrases import phrase_of
from pdflayout.geometry.model import Phrase, WordBox
from pdflayout.text.spelling import Spelling

CHAIN_GAP = 0.9  # ems; the spaces of a formula are narrower, and a quad or a gutter is wider

_Part = tuple[Sequence[Atom], Atom]  # a formula's items on one printed line, and the lead of that line


class Equation(NamedTuple):
    """A line that may be displayed."""

    phrase: Phrase  # with its number
    line: Line
    inline: list[ParsedFormula]  # what it holds if it turns out to be a line of a paragraph or a cell


class Formulas(NamedTuple):
    ink: Ink  # without the equations
    rules: Floats  # without those that are parts of formulas
    inline: list[ParsedFormula]
    equations: list[Equation]


def find_formulas(ink: Ink, content: PageContent, seeds: Seeds, em: float, spelling: Spelling) -> Formulas:
    atoms = with_pieces_joined(atoms_of(ink, content.glyphs, seeds.glyphs, seeds.kinds))
    atoms, root_bars = with_bars_joined(atoms)
    blanks = join_blank_pieces(atoms, content.glyphs)
    board, bars = Board(atoms), np.concatenate([seeds.bars, root_bars])
    numbers = _take_numbers(board, seeds.numbers)
    used = merge_stacks(board, bars, em)
    lines = []
    for chain in find_chains(board.atoms(), CHAIN_GAP):
        items = items_of(chain)
        lines.append(Line(items, kinds_of(items, seeds.has_math_letters), chain.lead))
    leftovers = Leftovers(
        board, lines, np.concatenate([np.delete(bars, used, axis=0), content.drawings, blanks])
    )
    equations, others = find_equations(lines, numbers, content.rules, seeds.has_math_letters)
    for line in [line for line in equations if not leftovers.allow(line.items, WORD_SPACE)]:
        if line in equations:
            equations.remove(line)
            if line.number or (
                seeds.has_math_letters and not line.words and line.lead.size > SCRIPT_SIZE * em
            ):
                parts = parts_around(line, [*equations, *others])
                equations, others = (
                    [each for each in both if each not in parts] for both in (equations, others)
                )
                equations.append(as_printed(parts, atoms, bars))
            else:
                others.append(line)
    others = [line for line in others if line.words or line.lead.size > SCRIPT_SIZE**2 * em or line.is_tall]
    writer = _Writer(leftovers, seeds.has_math_letters, spelling)
    displayed = [writer.equation(line, ink, content.glyphs) for line in equations]
    inline = [formula for run in _wrapped(others) for formula in writer.inline(run)]
    rules = _outside(content.rules, writer.boxes, em)
    return Formulas(rewritten(ink, writer.taken, writer.words), rules, inline, displayed)


def _take_numbers(board: Board, numbers: Sequence[range]) -> list[Atom]:
    """The numbers that nothing stands close to, as a base does to the (1) of H⁽¹⁾. Each becomes one atom."""
    by_glyph = {atom.glyphs[0]: atom for atom in board.atoms()} if numbers else {}
    taken = []
    for glyphs in numbers:
        parts = [by_glyph[glyph] for glyph in glyphs if glyph in by_glyph]
        if len(parts) > 2 and sum(len(part.glyphs) for part in parts) == len(glyphs):
            number = merged(Sign(text := linear(nodes_of(parts))), parts, parts[1])
            x0, x1, em = number.x0, number.x1, number.size
            near = board.within(x0 - TALL_BAND * em, number.axis - em, x1 + TALL_BAND * em, number.axis + em)
            level = (atom for atom in near if atom.top < number.y and number.top < atom.bottom)
            if all(atom in parts or max(x0 - atom.x1, atom.x0 - x1) > WORD_SPACE * em for atom in level):
                board.remove(parts)
                taken.append(replace(number, text=text))
    return taken


def _wrapped(lines: list[Line]) -> Iterator[list[Line]]:
    """Runs of lines, each of which but the last breaks off at an operator."""
    run: list[Line] = []
    for line in sorted(lines, key=lambda line: line.items[0].glyphs[0]):
        if run:
            end, start = run[-1].items[-1], line.items[0]
            is_broken = (
                end.text in signs.OPERATORS - set("-–:/") and 0 < min(start.glyphs) - max(end.glyphs) <= 2
            )
            if not (is_broken and start.x0 < end.x0 and end.size < start.y - end.y < MAX_LEADING * end.size):
                yield run
                run = []
        run.append(line)
    yield run


def _outside(rules: Floats, boxes: Sequence[Box], em: float) -> Floats:
    """The rules that lie in none of the boxes. One at the foot of a box is an underline."""
    left, upper, right, lower = rules.T
    is_outside, slack = np.ones(len(rules), bool), FLUSH * em
    for x0, top, x1, bottom in boxes if len(rules) else ():
        is_outside &= (
            (left < x0 - slack) | (right > x1 + slack) | (upper < top - slack) | (lower > bottom - slack)
        )
    outside: Floats = rules[is_outside]
    return outside


class _Writer:
    """Makes formulas of lines, and notes the glyphs that they take and the words that replace those."""

    def __init__(self, leftovers: Leftovers, has_math_letters: bool, spelling: Spelling) -> None:
        self._leftovers, self._has_math_letters, self._spelling = leftovers, has_math_letters, spelling
        self.taken: list[int] = []
        self.boxes: list[Box] = []
        self.words: list[LinearWord] = []

    def equation(self, line: Line, ink: Ink, glyphs: Glyphs) -> Equation:
        words = self._words(line.items, line.lead, line.is_label)
        self._take(line.items)
        if number := line.number:
            words.append(LinearWord(number.text, number.x0, number.x1, line.lead, number.glyphs[0]))
            self._take([number])
        boxes = []
        for text, x0, x1, lead, glyph in sorted(words, key=lambda word: word.x0):
            order = int(ink.source[glyph])
            boxes.append(WordBox(text, x0, x1, lead.y, lead.size, glyphs.fonts[glyphs.font[order]], order))
        spans = find_spans(line.items, line.kinds, self._has_math_letters) if line.items[0].is_sure else ()
        inline = [
            self._formula([(line.items[span.start : span.stop], line.lead)], line.is_label)[0]
            for span in spans
        ]
        return Equation(phrase_of(boxes), line, inline)

    def inline(self, run: Sequence[Line]) -> Iterator[ParsedFormula]:
        items = [item for line in run for item in line.items]
        kinds = [kind for line in run for kind in line.kinds]
        leads = [line.lead for line in run for _ in line.items]
        for span in find_spans(items, kinds, self._has_math_letters):
            parts = [([items[at] for at in part], lead) for lead, part in groupby(span, leads.__getitem__)]
            if all(self._leftovers.allow(part, TOUCHING) for part, _ in parts):
                formula, words = self._formula(parts, run[0].is_label)
                self.words += set_apart(words, items[span[-1]], items[span.stop : span.stop + 1])
                for part, _ in parts:
                    self._take(part)
                if self._has_math_letters or not re.fullmatch(r"[\d /]+", formula.text):  # as in 3 1/2 cups
                    yield formula

    def _take(self, items: Sequence[Atom]) -> None:
        self.taken += [glyph for item in items for glyph in item.glyphs]
        self.boxes.append(box_of(items))

    def _words(self, items: Sequence[Atom], lead: Atom, is_cell: bool) -> list[LinearWord]:
        words = words_of(items, lead, self._spelling)
        return flattened(words, is_cell) if is_cell or not self._has_math_letters else words

    def _formula(self, parts: Sequence[_Part], is_cell: bool) -> tuple[ParsedFormula, list[LinearWord]]:
        lines = [self._words(items, lead, is_cell) for items, lead in parts]
        stretches = tuple(
            Stretch(" ".join(word.text for word in line), line[0].x0, line[-1].x1, line[0].lead.y)
            for line in lines
        )
        nodes = tuple(node for items, _ in parts for node in (Space(False), *nodes_of(items)))[1:]
        box = box_of(item for items, _ in parts for item in items)
        return ParsedFormula(nodes, stretches, box), [word for line in lines for word in line]
