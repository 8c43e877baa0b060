"""Spell a formula's linear form out as words, and put those in the place of its glyphs."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain, pairwise, starmap
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.measures import TOUCHING, WORD_SPACE
from pdflayout.geometry.formula_tree import Fraction, Node, Nodes, ParsedFormula, Segment, Space
from pdflayout.geometry.formulas.atoms import Atom, box_of
from pdflayout.geometry.formulas.baselines import nodes_of
from pdflayout.geometry.formulas.linear import linear_parts
from pdflayout.geometry.lines.ink import Ink
from pdflayout.text.patterns import pattern
from pdflayout.text.spelling import Spelling, respell

_LABELLED = pattern(r"\A[^\W\d]+_(?:\([^\W_][\w.]*(?:\(\w+\))?\)|[^\W_][\w.]*)(?=[.,:;]?\Z|\()")
_LABELLED_CAPITAL = pattern(r"\A([A-Z])_\(([a-z]{2,})\)(?=[.,:;]?\Z)")
_INDEX = pattern(r"_\((.*)\)")


@dataclass(slots=True)
class LinearWord:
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

    def words(self, items: Sequence[Atom], nodes: Nodes, main: Atom, is_label: bool) -> list[LinearWord]:
        """The items as words. V_(max) becomes Vmax in a label, and on a lone capital in a text font."""
        words = _words_of(items, nodes, main, self.spelling)
        indexed = [word for word in words if "_" in word.text]
        if indexed and (is_label or not (self.has_math_letters and any(item.is_math for item in items))):
            for word in indexed:
                word.text = (_LABELLED if is_label else _LABELLED_CAPITAL).sub(_flattened, word.text)
        return words

    def formula(
        self, parts: Sequence[tuple[Sequence[Atom], Atom]], is_label: bool
    ) -> tuple[ParsedFormula, list[LinearWord]]:
        """A formula in prose, and its words. A part has its items on one line, and that line's main atom."""
        nodes: list[Node] = []
        segments, words = [], []
        for items, main in parts:
            own = nodes_of(items)
            line = self.words(items, own, main, is_label)
            segments.append(Segment(" ".join([word.text for word in line]), line[0].x0, line[-1].x1, main.y))
            nodes += (Space(False), *own) if nodes else own
            words += line
        box = box_of([item for items, _ in parts for item in items])
        return ParsedFormula(tuple(nodes), tuple(segments), box), words


def _flattened(label: re.Match[str]) -> str:
    """The label without the marks of its subscripts. R_(DS(on)) keeps its printed brackets: RDS(on)."""
    return _INDEX.sub(r"\1", label[0]).replace("_", "")


def _words_of(items: Sequence[Atom], nodes: Nodes, main: Atom, spelling: Spelling) -> list[LinearWord]:
    """The words of the items' linear form. Several from one item share its width by their lengths."""
    pending = iter(items)
    words: list[LinearWord] = []
    is_open = False  # the last word may go on
    for node, part in zip(nodes, linear_parts(nodes), strict=True):
        if isinstance(node, Space):
            is_open = False
            continue
        item, part, stop = next(pending), part if part.isascii() else _spelt(part, spelling), 0
        pitch = (item.x1 - item.x0) / (len(part) or 1)
        for text in part.split():
            start = part.index(text, stop)
            stop = start + len(text)
            x1 = item.x0 + pitch * stop
            if is_open and not start:
                words[-1].text += text
                words[-1].x1 = max(x1, words[-1].x1)
            else:
                words.append(LinearWord(text, item.x0 + pitch * start, x1, main, min(item.glyphs)))
        is_open = part[-1:] != " "
    return words


@lru_cache(maxsize=1024)
def _spelt(text: str, spelling: Spelling) -> str:
    return unicodedata.normalize("NFC", respell(text, spelling))


def leave_room_after(word: LinearWord, last: Atom, following: Atom | None) -> None:
    """Leave room for a space between a fraction and a letter after it: 1/2 cup, not 1/2cup."""
    if isinstance(last.node, Fraction) and following and following.text.isalnum():
        word.x1 = max(word.x1 - TOUCHING * word.main.size, (word.x0 + word.x1) / 2)


def rewritten(ink: Ink, taken: list[int], words: Sequence[LinearWord]) -> Ink:
    """The glyphs without those that are taken, and with the words in their places in the draw order."""
    is_kept = np.ones(len(ink.code), bool)
    is_kept[taken] = False
    if not words:
        return ink.take(is_kept)
    pairs = sorted(pairwise([*words, words[0]]), key=lambda pair: pair[0].glyph)
    glyph, code, x0, x1, y, size, spaced = zip(*chain.from_iterable(starmap(_letters, pairs)), strict=True)
    copies = is_kept + np.bincount(glyph, minlength=len(is_kept))
    ink, new = ink.take(np.arange(len(copies)).repeat(copies)), where(~is_kept.repeat(copies))
    ink.code[new], ink.y[new], ink.size[new], ink.spaced[new] = code, y, size, spaced
    ink.x0[new], ink.x1[new], ink.place[new] = x0, x1, x0
    return ink


def _letters(word: LinearWord, following: LinearWord) -> Iterator[tuple[float, ...]]:
    """The glyph, code, x0, x1, y and size of each of a word's characters, and whether a space follows it."""
    main, width, last = word.main, word.x1 - word.x0, len(word.text) - 1
    is_spaced = following.main is main and 0 < following.x0 - word.x1 < WORD_SPACE * main.size
    counts = list(accumulate([not unicodedata.combining(char) for char in word.text], initial=0))
    edges = [word.x0 + width * count / (counts[-1] or 1) for count in counts]
    for at, char in enumerate(word.text):
        yield word.glyph, ord(char), edges[at], edges[at + 1], main.y, main.size, is_spaced and at == last
