"""Break words into lines, and put the lines on pages, noting for each word what it belongs to."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import count
from typing import NamedTuple

import numpy as np
from pdfminer.fontmetrics import FONT_METRICS

from pdflayout.base.content import Box, Font, Glyphs, PageContent
from pdflayout.base.tags import PageTags, Tag
from training.lines.truth import LineLabel, Place, place_of

_METRICS = {
    "Serif": ("Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic"),
    "Sans": ("Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Helvetica-BoldOblique"),
    "Display": ("Helvetica-Bold",) * 4,  # a heavy font whose name does not say so
    "Mono": ("Courier",) * 4,
}
_BLOCKS = count()


class Lettering(NamedTuple):
    family: str
    size: float
    bold: bool = False
    italic: bool = False

    def width(self, text: str) -> float:
        return self.size * sum(_advance(self.family, self.bold + 2 * self.italic, char) for char in text)


@cache
def _advance(family: str, cut: int, char: str) -> float:
    return 1.0 if char > "\u3000" else FONT_METRICS[_METRICS[family][cut]][1].get(char, 600) / 1000


Token = tuple[str, Lettering]


class SetLine(NamedTuple):
    words: list[tuple[float, str, Lettering]]  # each with its distance from the column's left edge
    step: float  # from the baseline above
    mark: LineLabel
    shapes: Sequence[tuple[str, Box]] = ()  # a field of `PageContent`, and a box from the line's origin
    beside: Sequence["SetLine"] = ()  # a sidebar that starts level with it


class Setting(NamedTuple):
    """How one block is set. Lengths are in points, but the leading is in ems."""

    width: float
    leading: float = 1.2
    before: float = 0
    left: float = 0
    first_indent: float = 0
    align: str = "left"  # or justify, centre or right
    hyphenates: bool = False


def placed(words: list[tuple[float, str, Lettering]], step: float, role: str = "paragraph") -> SetLine:
    """A line that is a block by itself, of texts at given places."""
    split = [
        (x + face.width(text[: text.index(word, at)]), word, face)
        for x, text, face in words
        for at, word in _with_offsets(text)
    ]
    return SetLine(split, step, LineLabel(next(_BLOCKS), role, 0, 1, True))


def _with_offsets(text: str) -> Iterator[tuple[int, str]]:
    at = 0
    for word in text.split(" "):
        if word:
            yield at, word
        at += len(word) + 1


def set_block(
    tokens: Sequence[Token], setting: Setting, role: str = "paragraph", breaks_at: int = 0
) -> list[SetLine]:
    """With `breaks_at`, the author ends the line after so many words, as is often done in a title."""
    parts = filter(None, [tokens[:breaks_at], tokens[breaks_at:]])
    rows = [row for part in parts for row in _broken(list(part), setting)]
    block, size = next(_BLOCKS), max(face.size for _, face in tokens)
    return [
        SetLine(
            _aligned(row, setting, is_first=not at, is_last=at + 1 == len(rows)),
            setting.leading * size + setting.before * (not at),
            LineLabel(block, role, at, at + 1, at + 1 == len(rows)),
        )
        for at, row in enumerate(rows)
    ]


def _space(text: str, face: Lettering) -> float:
    return 0 if text[-1] > "\u3000" else face.width(" ")


def _broken(tokens: list[Token], setting: Setting) -> Iterator[list[Token]]:
    row: list[Token] = []
    room = setting.width - setting.left - setting.first_indent
    for text, face in tokens:
        if row and face.width(text) > room:
            half = len(text) // 2
            if setting.hyphenates and half > 2 and text.isalpha() and face.width(text[:half] + "-") < room:
                row, text = [*row, (text[:half] + "-", face)], text[half:]
            yield row
            row, room = [], setting.width - setting.left
        row.append((text, face))
        room -= face.width(text) + _space(text, face)
    yield row


def _aligned(
    row: list[Token], setting: Setting, is_first: bool, is_last: bool
) -> list[tuple[float, str, Lettering]]:
    x = setting.left + setting.first_indent * is_first
    widths = [face.width(text) + _space(text, face) for text, face in row]
    spare = setting.width - x - sum(widths) + _space(*row[-1])
    x += spare * {"centre": 0.5, "right": 1}.get(setting.align, 0)
    stretch = spare / max(len(row) - 1, 1) if setting.align == "justify" and not is_last else 0
    words = []
    for (text, face), width in zip(row, widths, strict=True):
        words.append((x, text, face))
        x += width + min(stretch, 1.5 * face.size)
    return words


@dataclass
class Leaf:
    """A page in the making."""

    words: list[tuple[float, float, str, Lettering, LineLabel]] = field(default_factory=list)
    shapes: dict[str, list[Box]] = field(default_factory=dict)

    def content(
        self, width: float, height: float, is_anonymous: bool, tag_of: Callable[[LineLabel], Tag] | None
    ) -> PageContent:
        """Some printers' drivers write fonts that do not say whether they are bold or italic."""
        fonts: dict[Font, int] = {}
        rows = []
        for at, (x, y, text, face, _) in enumerate(self.words):
            name = face.family + "-Bold" * face.bold + "-Italic" * face.italic
            font = fonts.setdefault(
                Font(name) if is_anonymous else Font(name, bold=face.bold, italic=face.italic), len(fonts)
            )
            for char in text:
                rows.append((ord(char), x, y, advance := face.width(char), face.size, 0, font, at))
                x += advance
        code, xs, ys, advances, sizes, angles, numbers, words = np.array(rows, float).reshape(-1, 8).T.copy()
        glyphs = Glyphs(
            code.astype(np.uint32), xs, ys, advances, sizes, angles, numbers.astype(np.intp), tuple(fonts)
        )
        if tag_of:
            tags = PageTags(partial(tuple, ([tag_of(mark) for *_, mark in self.words], [])))  # type: ignore[arg-type]
            glyphs = replace(glyphs, mark=words.astype(np.intp), tags=tags)
        rules, fills, drawings, images = (
            np.reshape(self.shapes.get(kind, []), (-1, 4))
            for kind in ("rules", "fills", "drawings", "images")
        )
        return PageContent(width, height, glyphs, rules, fills, drawings, images)


class Press:
    """Fills one column after another. `on_column` is called as each starts, and may print in it."""

    def __init__(
        self, columns: Sequence[float], top: float, foot: float, on_column: Callable[[], None]
    ) -> None:
        self.leaves: list[Leaf] = []
        self.marks: dict[Place, LineLabel] = {}
        self.columns, self.column = columns, len(columns) - 1
        self.top = self.y = self.bottom = top
        self._margins, self._on_column = (top, foot), on_column

    def new_page(self) -> None:
        self.column = len(self.columns) - 1
        self._new_column()

    def flow(self, lines: Sequence[SetLine], keep: float = 0) -> None:
        """Print lines under the last ones. With `keep` they stay in one column, with so much room after."""
        if keep and self.y + sum(line.step for line in lines) + keep > self.bottom:
            self._new_column()
        for line in lines:
            if self.y + line.step > self.bottom and not keep:
                self._new_column()
            is_at_top = self.y == self.top and not line.shapes
            step = line.words[0][2].size if is_at_top and line.words else line.step
            self.y = self.put([line._replace(step=step)], self.columns[self.column], self.y)

    def put(self, lines: Sequence[SetLine], left: float, y: float) -> float:
        """Print lines under a given point of the latest page. Returns the last baseline."""
        leaf = self.leaves[-1]
        for line in lines:
            self.put(line.beside, left, y)
            y += line.step
            for x, text, face in line.words:
                leaf.words.append((left + x, y, text, face, line.mark))
                self.marks[place_of(len(self.leaves), left + x, y)] = line.mark
            for kind, (x0, top, x1, bottom) in line.shapes:
                leaf.shapes.setdefault(kind, []).append((left + x0, y + top, left + x1, y + bottom))
        return y

    def _new_column(self) -> None:
        self.column = (self.column + 1) % len(self.columns)
        if not self.column:
            self.leaves.append(Leaf())
            self.top = self._margins[0]
        self.y, self.bottom = self.top, self._margins[1]
        self._on_column()
