"""Spell a formula's linear form out as words, and put those in the place of its glyphs."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pdflayout.base.measures import TOUCHING, WORD_SPACE
from pdflayout.geometry.formula_tree import Fraction, Space
from pdflayout.geometry.formulas.atoms import Atom
from pdflayout.geometry.formulas.chains import nodes_of
from pdflayout.geometry.formulas.linear import linear_parts
from pdflayout.geometry.lines.ink import Ink
from pdflayout.text.spelling import Spelling, respell

_LABELLED = re.compile(r"\A([^\W\d]+)_\(?([^\W_][\w.]*)\)?(?=[.,:;]?\Z|\()")
_LABELLED_CAPITAL = re.compile(r"\A([A-Z])_\(([a-z]{2,})\)(?=[.,:;]?\Z)")


class LinearWord(NamedTuple):
    """Some of a formula's linear form, and the room that it takes."""

    text: str
    x0: float
    x1: float
    lead: Atom  # gives the baseline and the size
    glyph: int  # of the ink, at whose place in the draw order it stands


def words_of(items: Sequence[Atom], lead: Atom, spelling: Spelling) -> list[LinearWord]:
    """The words of one item share its room by their lengths."""
    nodes, pending = nodes_of(items), iter(items)
    words: list[LinearWord] = []
    is_open = False  # the last word may go on
    for node, part in zip(nodes, linear_parts(nodes), strict=True):
        part = unicodedata.normalize("NFC", respell(part, spelling))
        item = items[0] if isinstance(node, Space) else next(pending)
        for found in re.finditer(r"\S+", part):
            x0, x1 = (item.x0 + (item.x1 - item.x0) * edge / len(part) for edge in found.span())
            if is_open and not found.start():
                words[-1] = words[-1]._replace(text=words[-1].text + found[0], x1=max(x1, words[-1].x1))
            else:
                words.append(LinearWord(found[0], x0, x1, lead, min(item.glyphs)))
        is_open = not part.endswith(" ")
    return words


def flattened(words: list[LinearWord], is_cell: bool) -> list[LinearWord]:
    """A label reads right flat on a lone capital, as in Vmax = 3, and on any letter in a cell."""
    pattern = _LABELLED if is_cell else _LABELLED_CAPITAL
    return [
        word._replace(text=pattern.sub(lambda found: re.sub("[_()]", "", found[0]), word.text))
        for word in words
    ]


def set_apart(words: list[LinearWord], last: Atom, after: Sequence[Atom]) -> list[LinearWord]:
    """The words, with room for a space between a fraction and a letter after them: 1/2 cup, not 1/2cup."""
    if isinstance(last.node, Fraction) and after and after[0].text.isalnum():
        end = words[-1]
        return [*words[:-1], end._replace(x1=max(end.x1 - TOUCHING * end.lead.size, (end.x0 + end.x1) / 2))]
    return words


def rewritten(ink: Ink, taken: Sequence[int], words: Sequence[LinearWord]) -> Ink:
    """The glyphs without those that are taken, and with the words in their places in the draw order."""
    copies = np.ones(len(ink.code), np.intp)
    copies[list(taken)] = 0
    for word in words:
        copies[word.glyph] += len(word.text)
    places = (copies.cumsum() - copies).tolist()
    ink = ink.take(np.arange(len(copies)).repeat(copies))
    for (text, x0, x1, lead, glyph), following in pairwise([*words, *words[:1]]):
        span = slice(places[glyph], places[glyph] + len(text))
        places[glyph] = span.stop
        widths = np.cumsum([0, *(not unicodedata.combining(char) for char in text)])
        edges = x0 + (x1 - x0) * widths / max(widths[-1], 1)
        ink.code[span], ink.y[span], ink.size[span] = list(map(ord, text)), lead.y, lead.size
        ink.x0[span], ink.x1[span], ink.place[span] = edges[:-1], edges[1:], edges[:-1]
        ink.spaced[span] = False
        ink.spaced[span.stop - 1] = following.lead is lead and 0 < following.x0 - x1 < WORD_SPACE * lead.size
    return ink
