"""Spell and measure a sheet's words, and make their boxes.

Nothing ever looks at most words of running text, so a long phrase makes its boxes only when it is asked.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice, repeat
from typing import Any, NamedTuple

import numpy as np

from pdflayout.base.arrays import inserted_before, records, run_lengths, where
from pdflayout.base.content import Floats, Font, Glyphs, Indices, Mask
from pdflayout.base.tags import PageTags
from pdflayout.geometry.lines.ink import Ink, among, text_of
from pdflayout.geometry.lines.placing import placed_apart
from pdflayout.geometry.model import WordBox
from pdflayout.text.bidi import has_right_to_left, logical_order, plain_letters
from pdflayout.text.scripts import RIGHT_TO_LEFT
from pdflayout.text.spelling import Spelling, respell

SHORT_PHRASE = 3  # words; so short a phrase is often a table's cell, whose boxes are sure to be asked for

_are_opening = among('("<‘“„⟨')


class Words(NamedTuple):
    """The words of a sheet, line after line. Each array has a column for each word."""

    seen: list[str]  # each word's characters from left to right
    texts: list[str]  # the same in reading order; it is the same list unless some are Hebrew or Arabic
    length: Indices  # in glyphs
    gap: Floats  # before it, in ems, less letter spacing; infinite after a line end, a rule or a leader
    measures: Floats  # x0, x1, baseline, size and pitch
    numbers: Indices  # the word's own number, and its font, order and mark
    flags: Mask  # spaced, is_struck and is_apart
    shifts: dict[int, tuple[int, ...]]  # by number, for the words that have a raised or lowered glyph
    fonts: tuple[Font, ...]
    tags: PageTags | None

    def boxes(self, which: Indices | slice) -> list[WordBox]:
        x0, x1, baseline, size, pitch = self.measures[:, which].tolist()
        number, font, order, mark = self.numbers[:, which].tolist()
        spaced, struck, apart = self.flags[:, which].tolist()
        text, fonts = map(self.texts.__getitem__, number), map(self.fonts.__getitem__, font)
        shifts, none, tags = map(self.shifts.get, number, repeat(())), repeat(None), repeat(self.tags)
        main = text, x0, x1, baseline, size, fonts, order, pitch, spaced
        return records(WordBox, zip(*main, shifts, struck, none, none, tags, mark, apart))  # noqa: B905

    def by_phrase(self, spans: list[slice], counts: Indices) -> list[Sequence[WordBox]]:
        """The boxes of each phrase, given which words it spans and how many those are."""
        made = iter(self.boxes(where((counts <= SHORT_PHRASE).repeat(counts))))
        return [
            _MadeBoxes(islice(made, count)) if count <= SHORT_PHRASE else _WaitingBoxes(self, span)
            for span, count in zip(spans, counts.tolist(), strict=True)
        ]


class _MadeBoxes(list[WordBox]):
    """The boxes of a short phrase. They are compared by identity, so that the phrase is quick to hash."""

    __slots__ = ()
    __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__  # type: ignore[assignment]


class _WaitingBoxes(Sequence[WordBox]):
    """The boxes of a long phrase, which are all made when the first one is asked for."""

    __slots__ = ("_boxes", "_span", "_words")

    def __init__(self, words: Words, span: slice) -> None:
        self._words, self._span = words, span
        self._boxes: list[WordBox] | None = None

    def __len__(self) -> int:
        return int(self._span.stop - self._span.start)

    def __getitem__(self, at: Any) -> Any:
        return (self._boxes or self._make())[at]

    def __iter__(self) -> Iterator[WordBox]:
        return iter(self._boxes or self._make())

    def _make(self) -> list[WordBox]:
        self._boxes = self._words.boxes(self._span)
        return self._boxes


def words_at(
    start: Indices, ink: Ink, glyphs: Glyphs, gap: Floats, pitches: Floats, struck: Mask, spelling: Spelling
) -> Words:
    """The words that start at the glyphs `start`. `gap` and `struck` are by glyph, and `pitches` by font."""
    length, gap, order = run_lengths(start, len(gap)), gap[start], ink.source[start]
    # All the words are spelled as one string, a line each, so that every step is a single call.
    text = respell(text_of(inserted_before(ink.code, start[1:], ord("\n"))), spelling)
    texts = seen = unicodedata.normalize("NFC", text).split("\n")
    if has_right_to_left(text_of(ink.code[ink.code >= RIGHT_TO_LEFT[0]])):
        texts = [read_in_order(word, spelling) for word in seen]
    x1, size = np.maximum.reduceat(ink.x1, start), np.maximum.reduceat(ink.size, start)
    # A word takes the font of its second glyph if the first is a bracket or a quotation mark. Before italics
    # or code, such a sign is in the font of the text around it.
    font = glyphs.font[ink.source[start + (_are_opening(ink.code[start]) & (length > 1))]]
    is_apart = placed_apart(ink, glyphs, start, gap, pitches[font])
    measures = np.array((ink.x0[start], x1, ink.y[start], size, pitches[font] * size))
    mark = np.zeros(len(start), np.intp) if glyphs.mark is None else glyphs.mark[order]
    numbers = np.array((np.arange(len(start)), font, order, mark))
    flags = np.array((ink.spaced[start + length - 1], struck[start], is_apart))
    shifted = set((start.searchsorted(where(ink.shift != 0), "right") - 1).tolist())
    shifts = {word: tuple(ink.shift[start[word] : start[word] + length[word]].tolist()) for word in shifted}
    return Words(seen, texts, length, gap, measures, numbers, flags, shifts, glyphs.fonts, glyphs.tags)


def read_in_order(seen: str, spelling: Spelling) -> str:
    """A text in reading order, given its characters from left to right. It may hold Hebrew or Arabic."""
    if not has_right_to_left(seen):
        return seen
    text = logical_order(seen)
    return unicodedata.normalize("NFC", plain_letters(text)) if spelling.expand_ligatures else text
