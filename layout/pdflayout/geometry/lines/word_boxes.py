"""Make the `WordBox` of each word. Most words of running text are never looked at, so theirs wait."""

from collections.abc import Iterator, Sequence
from itertools import islice, repeat
from typing import Any, NamedTuple

from numpy.typing import NDArray

from pdflayout.base.arrays import records, where
from pdflayout.base.content import Floats, Font, Indices, Mask
from pdflayout.base.tags import PageTags
from pdflayout.geometry.model import WordBox

SHORT_PHRASE = 3  # words; such a phrase is often a table's cell, whose words are nearly always asked for


class WordFields(NamedTuple):
    """What the boxes of a sheet's words are made of. Each array has a column for each word."""

    texts: list[str]
    lengths: Floats  # x0, x1, baseline, size and pitch
    numbers: NDArray[Any]  # the word's own number, then its font, order and mark
    flags: Mask  # spaced, is_struck and is_apart
    shifts: dict[int, tuple[int, ...]]  # by number, for the words that have any
    fonts: tuple[Font, ...]
    tags: PageTags | None

    def boxes(self, which: Indices | slice) -> list[WordBox]:
        x0, x1, baseline, size, pitch = self.lengths[:, which].tolist()
        number, font, order, mark = self.numbers[:, which].tolist()
        spaced, struck, apart = self.flags[:, which].tolist()
        text, fonts = map(self.texts.__getitem__, number), map(self.fonts.__getitem__, font)
        shifts, none, tags = map(self.shifts.get, number, repeat(())), repeat(None), repeat(self.tags)
        main = text, x0, x1, baseline, size, fonts, order, pitch, spaced
        return records(WordBox, zip(*main, shifts, struck, none, none, tags, mark, apart))  # noqa: B905

    def by_phrase(self, spans: list[slice], counts: Indices) -> list[Sequence[WordBox]]:
        """The words of each phrase, given which words it spans and how many those are."""
        made = iter(self.boxes(where((counts <= SHORT_PHRASE).repeat(counts))))
        return [
            _MadeWords(islice(made, count)) if count <= SHORT_PHRASE else _WaitingWords(self, span)
            for span, count in zip(spans, counts.tolist(), strict=True)
        ]


class _MadeWords(list[WordBox]):
    """The words of a short phrase. They are compared by identity, so that a phrase is quick to hash."""

    __slots__ = ()
    __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__  # type: ignore[assignment]


class _WaitingWords(Sequence[WordBox]):
    """The words of a longer phrase, which are made when one is first asked for."""

    __slots__ = ("_boxes", "_fields", "_span")

    def __init__(self, fields: WordFields, span: slice) -> None:
        self._fields, self._span = fields, span
        self._boxes: list[WordBox] | None = None

    def __len__(self) -> int:
        return int(self._span.stop - self._span.start)

    def __getitem__(self, at: Any) -> Any:
        return (self._boxes or self._make())[at]

    def __iter__(self) -> Iterator[WordBox]:
        return iter(self._boxes or self._make())

    def _make(self) -> list[WordBox]:
        self._boxes = self._fields.boxes(self._span)
        return self._boxes
