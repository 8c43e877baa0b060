"""Spell a formula's linear form out as words, and put those in the place of its glyphs."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from pdflayout.base.measures import TOUCHING, WORD_SPACE
from pdflayout.geometry.formula_tree import Fraction, ParsedFormula, Segment, Space
from pdflayout.geometry.formulas.atoms import Atom, box_of
from pdflayout.geometry.formulas.baselines import nodes_of
from pdflayout.geometry.formulas.linear import linear_parts
from pdflayout.geometry.lines.ink import Ink
from pdflayout.text.patterns import pattern
from pdflayout.text.spelling import Spelling, respell

_LABELLED = pattern(r"\A[^\W\d]+_(?:\([^\W_][\w.]*(?:\(\w+\))?\)|[^\W_][\w.]*)(?=[.,:;]?\Z|\()")
_LABELLED_CAPITAL = pattern(r"\A([A-Z])_\(([a-z]{2,})\)(?=[.,:;]?\Z)")
_INDEX = pattern(r"_\((.*)\)")
_WORD = pattern(r"\S+")


class LinearWord(NamedTuple):
    """One word of a formula's linear form, and its place on the page."""

    text: str
    x0: float
    x1: float
    main: Atom  # gives the baseline and the size
    glyph: int  # the index in the ink of the glyph whose place in the draw order it takes


class Speller(NamedTuple):
    """Writes the items of one sheet as words."""

    spelling: Spelling
    has_math_letters: bool

    def words(self, items: Sequence[Atom], main: Atom, is_label: bool) -> list[LinearWord]:
        """The items as words. V_(max) becomes Vmax in a label, and on a lone capital in a text font."""
        words = _words_of(items, main, self.spelling)
        has_math_type = self.has_math_letters and any(item.is_math for item in items)
        if has_math_type and not is_label:
            return words
        label = _LABELLED if is_label else _LABELLED_CAPITAL
        return [
            word._replace(text=label.sub(_flattened, word.text)) if "_" in word.text else word
            for word in words
        ]

    def formula(
        self, parts: Sequence[tuple[Sequence[Atom], Atom]], is_label: bool
    ) -> tuple[ParsedFormula, list[LinearWord]]:
        """A formula in prose, and its words. A part has its items on one line, and that line's main atom."""
        lines = [self.words(items, main, is_label) for items, main in parts]
        segments = tuple(
            Segment(" ".join(word.text for word in line), line[0].x0, line[-1].x1, line[0].main.y)
            for line in lines
        )
        nodes = tuple(node for items, _ in parts for node in (Space(False), *nodes_of(items)))[1:]
        box = box_of(item for items, _ in parts for item in items)
        return ParsedFormula(nodes, segments, box), [word for line in lines for word in line]


def _flattened(label: re.Match[str]) -> str:
    """The label without the marks of its subscripts. R_(DS(on)) keeps its printed brackets: RDS(on)."""
    return _INDEX.sub(r"\1", label[0]).replace("_", "")


def _words_of(items: Sequence[Atom], main: Atom, spelling: Spelling) -> list[LinearWord]:
    """The words of the items' linear form. Several from one item share its width by their lengths."""
    nodes, pending = nodes_of(items), iter(items)
    words: list[LinearWord] = []
    is_open = False  # the last word may go on
    for node, part in zip(nodes, linear_parts(nodes), strict=True):
        if isinstance(node, Space):
            is_open = False
            continue
        item = next(pending)
        part = part if part.isascii() else unicodedata.normalize("NFC", respell(part, spelling))
        pitch = (item.x1 - item.x0) / max(len(part), 1)
        for found in _WORD.finditer(part):
            x0, x1 = item.x0 + pitch * found.start(), item.x0 + pitch * found.end()
            if is_open and not found.start():
                last = words.pop()
                words.append(LinearWord(last.text + found[0], last.x0, max(x1, last.x1), main, last.glyph))
            else:
                words.append(LinearWord(found[0], x0, x1, main, min(item.glyphs)))
        is_open = not part.endswith(" ")
    return words


def with_room_after(words: list[LinearWord], last: Atom, following: Atom | None) -> list[LinearWord]:
    """The words, with room for a space between a fraction and a letter after it: 1/2 cup, not 1/2cup."""
    if isinstance(last.node, Fraction) and following and following.text.isalnum():
        end = words[-1]
        return [*words[:-1], end._replace(x1=max(end.x1 - TOUCHING * end.main.size, (end.x0 + end.x1) / 2))]
    return words


def rewritten(ink: Ink, taken: Sequence[int], words: Sequence[LinearWord]) -> Ink:
    """The glyphs without those that are taken, and with the words in their places in the draw order."""
    copies = np.ones(len(ink.code), np.intp)
    copies[list(taken)] = 0
    for word in words:
        copies[word.glyph] += len(word.text)
    places = copies.cumsum() - copies
    ink = ink.take(np.arange(len(copies)).repeat(copies))
    for (text, x0, x1, main, glyph), following in pairwise([*words, *words[:1]]):
        span = slice(places[glyph], places[glyph] + len(text))
        places[glyph] = span.stop
        widths = list(accumulate((not unicodedata.combining(char) for char in text), initial=0))
        edges = [x0 + (x1 - x0) * width / max(widths[-1], 1) for width in widths]
        ink.code[span], ink.y[span], ink.size[span] = list(map(ord, text)), main.y, main.size
        ink.x0[span], ink.x1[span], ink.place[span] = edges[:-1], edges[1:], edges[:-1]
        ink.spaced[span] = False
        ink.spaced[span.stop - 1] = following.main is main and 0 < following.x0 - x1 < WORD_SPACE * main.size
    return ink
