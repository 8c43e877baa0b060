"""Parse the bands of a sheet that may hold mathematics, and hand the formulas on as text.

A formula in a line of prose goes back among the glyphs in its linear form, on the baseline, so that lines and
words are found as usual. An equation that may be displayed is taken out, and goes on as a phrase.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from pdflayout.base.content import Floats, Glyphs, PageContent
from pdflayout.base.measures import MAX_LEADING, TOUCHING, WORD_SPACE
from pdflayout.geometry.formula_tree import Fraction, ParsedFormula, Sign, Space, Stretch
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.formulas.atoms import AXIS, Atom, atoms_of, box_of, merged
from pdflayout.geometry.formulas.board import Board
from pdflayout.geometry.formulas.chains import SCRIPT_SIZE, find_chains, items_of, nodes_of
from pdflayout.geometry.formulas.equations import Line, find_equations
from pdflayout.geometry.formulas.inline import find_spans, kinds_of
from pdflayout.geometry.formulas.linear import linear, linear_parts
from pdflayout.geometry.formulas.pieces import join_blank_pieces, with_bars_joined, with_pieces_joined
from pdflayout.geometry.formulas.seeds import LONGEST_BAR, Seeds
from pdflayout.geometry.formulas.stacks import merge_stacks
from pdflayout.geometry.lines.ink import Ink
from pdflayout.geometry.lines.phrases import phrase_of
from pdflayout.geometry.model import Phrase, WordBox
from pdflayout.text.bidi import has_right_to_left
from pdflayout.text.spelling import Spelling, respell

CHAIN_GAP = 0.9  # ems; the spaces of a formula are narrower, and a quad or a gutter is wider

FEW_ATOMS = 6  # a chain of no more is a script that lost its base, if it is small and beside a formula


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


class _Word(NamedTuple):
    """Some of a formula's linear form, and the room that it takes."""

    text: str
    x0: float
    x1: float
    lead: Atom
    glyph: int


def find_formulas(ink: Ink, content: PageContent, seeds: Seeds, em: float, spelling: Spelling) -> Formulas:
    atoms = atoms_of(ink, content.glyphs, seeds.glyphs, seeds.kinds)
    atoms, root_bars = with_bars_joined(with_pieces_joined(atoms))
    blanks = join_blank_pieces(atoms, content.glyphs)
    board, bars = Board(atoms), np.concatenate([seeds.bars, root_bars])
    numbers = _take_numbers(board, seeds.numbers)
    used = merge_stacks(board, bars, em)
    chains = find_chains(board.atoms(), CHAIN_GAP)
    itemised = zip(chains, map(items_of, chains), strict=True)
    lines = [Line(items, kinds_of(items, seeds.has_math_letters), chain.lead) for chain, items in itemised]
    equations, prose = find_equations(lines, numbers, content.rules, seeds.has_math_letters)
    strays = np.concatenate([np.delete(bars, used, axis=0), content.drawings, blanks])
    loose = {base for chain in chains if len(chain.bases) <= FEW_ATOMS for base in chain.bases}
    finder = _Finder(board, loose, strays, seeds, spelling)
    displayed = []
    for line in equations:
        is_script = line.lead in loose and line.lead.size < SCRIPT_SIZE * SCRIPT_SIZE * em
        if not is_script and finder.is_sure(line.items, WORD_SPACE):
            displayed.append(finder.equation(line, ink, content.glyphs))
        else:
            prose.append(line)
    inline = [formula for run in _wrapped(prose) for formula in finder.inline(run)]
    return Formulas(
        _rewritten(ink, finder.taken, finder.words), finder.other_rules(content.rules), inline, displayed
    )


def _take_numbers(board: Board, numbers: Sequence[range]) -> list[Atom]:
    """The numbers that stand apart on the page too, each as one atom."""
    by_glyph = {atom.glyphs[0]: atom for atom in board.atoms()} if numbers else {}
    taken = []
    for glyphs in numbers:
        parts = [by_glyph[glyph] for glyph in glyphs if glyph in by_glyph]
        if len(parts) > 2 and sum(len(part.glyphs) for part in parts) == len(glyphs):
            text = linear(nodes_of(parts))
            number = merged(Sign(text), parts, parts[1])
            reach = WORD_SPACE * number.size
            near = board.within(
                number.x0 - 8 * reach, number.top - reach / 2, number.x1 + 8 * reach, number.bottom
            )
            if all(atom in parts or max(number.x0 - atom.x1, atom.x0 - number.x1) > reach for atom in near):
                board.remove(parts)
                number.text = text
                taken.append(number)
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


class _Finder:
    """Makes formulas of lines, and notes the glyphs that they take and the words that replace those."""

    def __init__(
        self, board: Board, loose: set[Atom], strays: Floats, seeds: Seeds, spelling: Spelling
    ) -> None:
        self._loose = loose
        self._board, self._strays, self._seeds, self._spelling = board, strays, seeds, spelling
        self.taken: list[int] = []
        self.words: list[_Word] = []
        self._boxes: list[tuple[float, float, float, float]] = []

    def is_sure(self, items: Sequence[Atom], margin: float) -> bool:
        """Whether the items were parsed in one way only, and no stroke or loose glyph is left among them.

        One within `margin` ems of them counts too, as the limit of a sum that was not found.
        """
        x0, top, x1, bottom = box_of(items)
        em = max(item.size for item in items)
        reach, slack = margin * em, TOUCHING * em
        left, upper, right, lower = self._strays.T
        is_near = (
            (left > x0 - slack)
            & (right < x1 + slack)
            & (upper > top - reach - slack)
            & (lower < bottom + reach + slack)
        )
        is_bar_beside = (
            (upper == lower)
            & (np.maximum(left - x1, x0 - right) < reach)
            & (right - left < LONGEST_BAR / 2 * em)
            & (upper > top)
            & (upper < bottom - AXIS * em)
        )
        if (is_bar_beside | (is_near & ((upper < lower) | (upper < bottom - AXIS * em)))).any():
            return False
        glyphs = {glyph for item in items for glyph in item.glyphs}
        for atom in self._board.within(x0, top - reach, x1 + 4 * reach, bottom + reach):
            is_inside = any(i.x0 < atom.middle < i.x1 and i.top < atom.axis < i.bottom for i in items)
            if atom.glyphs[0] not in glyphs and (
                is_inside or (atom in self._loose and atom.size < SCRIPT_SIZE * em and atom.x0 < x1 + reach)
            ):
                return False
        return all(
            item.is_sure and item.text not in ("⏞", "⏟") and not has_right_to_left(item.text)
            for item in items
        )

    def equation(self, line: Line, ink: Ink, glyphs: Glyphs) -> Equation:
        words = self._spelt(line.items, line.lead)
        if number := line.number:
            words.append(_Word(number.text, number.x0, number.x1, line.lead, number.glyphs[0]))
        self._take([*line.items, *filter(None, [number])])
        boxes = []
        for text, x0, x1, lead, glyph in sorted(words, key=lambda word: word.x0):
            order = int(ink.source[glyph])
            boxes.append(WordBox(text, x0, x1, lead.y, lead.size, glyphs.fonts[glyphs.font[order]], order))
        spans = find_spans(line.items, line.kinds, self._seeds.has_math_letters)
        parts = ([(line.items[span.start : span.stop], line.lead)] for span in spans)
        return Equation(phrase_of(boxes), line, [self._formula(part)[0] for part in parts])

    def inline(self, run: Sequence[Line]) -> Iterator[ParsedFormula]:
        items, kinds = (
            [item for line in run for item in line.items],
            [kind for line in run for kind in line.kinds],
        )
        leads = [line.lead for line in run for _ in line.items]
        for span in find_spans(items, kinds, self._seeds.has_math_letters):
            parts = [
                ([items[at] for at in part], lead) for lead, part in groupby(span, key=leads.__getitem__)
            ]
            if all(self.is_sure(part, TOUCHING) for part, _ in parts):
                formula, words = self._formula(parts)
                self.words += _set_apart(words, items, span)
                for part, _ in parts:
                    self._take(part)
                if self._seeds.has_math_letters or not re.fullmatch(r"[\d /]+", formula.text):  # 3 1/2 cups
                    yield formula

    def other_rules(self, rules: Floats) -> Floats:
        """The rules that lie in no formula."""
        x0, top, x1, bottom = np.array(self._boxes).reshape(-1, 4).T[:, :, None] + [
            [[-1]],
            [[-1]],
            [[1]],
            [[0]],
        ]
        left, upper, right, lower = rules.T
        others: Floats = rules[~((x0 < left) & (right < x1) & (top < upper) & (lower < bottom)).any(axis=0)]
        return others

    def _take(self, items: Sequence[Atom]) -> None:
        self.taken += [glyph for item in items for glyph in item.glyphs]
        self._boxes.append(box_of(items))

    def _formula(self, parts: Sequence[tuple[list[Atom], Atom]]) -> tuple[ParsedFormula, list[_Word]]:
        """`parts` has the items on each printed line, and the lead of that line."""
        lines = [self._spelt(items, lead) for items, lead in parts]
        stretches = tuple(
            Stretch(" ".join(w.text for w in line), line[0].x0, line[-1].x1, line[0].lead.y) for line in lines
        )
        nodes = tuple(node for items, _ in parts for node in (Space(False), *nodes_of(items)))[1:]
        box = box_of(item for items, _ in parts for item in items)
        return ParsedFormula(nodes, stretches, box), [word for line in lines for word in line]

    def _spelt(self, items: Sequence[Atom], lead: Atom) -> list[_Word]:
        """The words of the linear form. Those of one item share its room by their lengths."""
        nodes, pending = nodes_of(items), iter(items)
        words: list[_Word] = []
        is_open = False
        for node, part in zip(nodes, linear_parts(nodes), strict=True):
            item = None if isinstance(node, Space) else next(pending)
            part = respell(part, self._spelling)
            for found in re.finditer(r"\S+", part):
                assert item
                x0, x1 = (item.x0 + (item.x1 - item.x0) * edge / len(part) for edge in found.span())
                if is_open and not found.start():
                    words[-1] = words[-1]._replace(text=words[-1].text + found[0], x1=max(x1, words[-1].x1))
                else:
                    words.append(_Word(found[0], x0, x1, lead, min(item.glyphs)))
            is_open = bool(part.strip()) and not part.endswith(" ")
        if not self._seeds.has_math_letters and not any(item.is_math for item in items) and _is_flat(words):
            words[0] = words[0]._replace(text=re.sub("[_()]", "", words[0].text))
        return [word._replace(text=unicodedata.normalize("NFC", word.text)) for word in words]


def _set_apart(words: list[_Word], items: Sequence[Atom], span: range) -> list[_Word]:
    """The words, with room for a space between a fraction and a letter after them: 1/2 cup, not 1/2cup."""
    last = words[-1]
    after = items[span.stop].text if span.stop < len(items) else ""
    if isinstance(items[span[-1]].node, Fraction) and after.isalnum():
        return [
            *words[:-1],
            last._replace(x1=last.x1 - min(TOUCHING * last.lead.size, (last.x1 - last.x0) / 2)),
        ]
    return words


def _is_flat(words: Sequence[_Word]) -> bool:
    """Whether it is a capital with a label, alone or with its value. Vmax = 3 is commonly typed so."""
    return bool(
        re.fullmatch(r"[A-Z]_\([a-z]{2,}\)(?: [=<>≈] [\d.,]+)?", " ".join(word.text for word in words))
    )


def _rewritten(ink: Ink, taken: list[int], words: Sequence[_Word]) -> Ink:
    """The glyphs without those that are taken, and with the words in their places in the draw order."""
    copies = np.ones(len(ink.code), np.intp)
    copies[taken] = 0
    for word in words:
        copies[word.glyph] += len(word.text)
    parted = {
        (a.text, a.x0)
        for a, b in pairwise(words)
        if a.lead is b.lead and b.x0 - a.x1 < WORD_SPACE * a.lead.size
    }
    places = (copies.cumsum() - copies).tolist()
    ink = ink.take(np.arange(len(copies)).repeat(copies))
    for text, x0, x1, lead, glyph in words:
        span = slice(places[glyph], places[glyph] + len(text))
        places[glyph] = span.stop
        widths = np.array([0, *(not unicodedata.combining(char) for char in text)]).cumsum()
        edges = x0 + (x1 - x0) * widths / max(widths[-1], 1)
        ink.code[span], ink.y[span], ink.size[span] = list(map(ord, text)), lead.y, lead.size
        ink.x0[span], ink.x1[span], ink.place[span], ink.spaced[span] = (
            edges[:-1],
            edges[1:],
            edges[:-1],
            False,
        )
        ink.spaced[span.stop - 1] = (text, x0) in parted
    return ink
