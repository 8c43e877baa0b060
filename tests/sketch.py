"""Pages for the geometry's tests, made without a PDF."""

import math
import textwrap
from dataclasses import dataclass, field

import numpy as np

from minipdf import FONTS, text_width
from pdflayout.base.content import Glyphs, PageContent
from pdflayout.decode.fonts.style import described
from pdflayout.geometry import find_layout
from pdflayout.options import Options
from pdflayout.records import Cell
from pdflayout.render.csv import join_pages
from pdflayout.render.encoding import Encoder
from pdflayout.render.layout import layout_text
from pdflayout.render.outputs import Target
from pdflayout.structure.tables import PageTables, TablePart, find_tables
from pdflayout.text.joining import Joiner
from pdflayout.text.vocabulary import Vocabulary
from pdflayout.text.widths import display_width

PROSE = (
    "The lock keeper opens the upper gates at first light and waits for the pound to settle before he lets "
    "any boat into the chamber, since a careless hand on the paddles can throw a small craft against the "
    "wall. Crews are asked to stay aboard, to keep their lines short and to stop their engines while the "
    "water moves. In dry summers two boats share each filling, and the toll is then divided between them "
    "by length. Nobody may moor on the landing stage for longer than it takes to work the gates."
)
OTHER_PROSE = (
    "Dredging starts in the autumn, when the reeds have died back and the towpath is firm enough to carry "
    "the machines. Silt is spread on the low meadow, where it dries through the winter and is ploughed in "
    "before the spring sowing. Whatever else comes up in the bucket goes to the yard to be sorted, and "
    "anything that might have an owner is kept there for a year and a day before it is sold for scrap. "
    "Bicycles are the commonest find, followed closely by windlasses, kettles and boots."
)
GRAIN = [
    ["Grain", "Sacks", "Price"],
    ["Barley", "1,200", "35.50"],
    ["Oats", "98", "410.00"],
    ["Rye", "7", "2.25"],
]


@dataclass
class Sketch:
    """Words are kept apart, so that their draw order can be shuffled."""

    words: list = field(default_factory=list)  # each a list of (char, x, y, advance, size, angle, font)
    rules: list = field(default_factory=list)
    fills: list = field(default_factory=list)
    drawings: list = field(default_factory=list)
    images: list = field(default_factory=list)

    def text(self, x, y, text, size=10, font="Sans", align=0, spacing=0, space=None, angle=0):
        """Draw text without space glyphs. `spacing` and `space` are in ems."""
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        pen = -align * _width(text, size, font)
        for word in text.split(" "):
            glyphs = []
            for char in word:
                advance = _width(char, size, font)
                glyphs.append((char, x + pen * cos, y + pen * sin, advance, size, angle, font))
                pen += advance + spacing * size
            self.words.append(glyphs)
            pen += (_width(" ", size, font) if space is None else space * size) + spacing * size
        return self

    def column(self, x, y, prose, characters=48, size=10, leading=12, justify=None):
        """Draw a paragraph, justified to a width in points if one is given. Returns its lines."""
        lines = textwrap.wrap(prose, characters)
        for number, line in enumerate(lines):
            space = None
            if justify and number + 1 < len(lines):
                space = (justify - _width(line.replace(" ", ""), size, "Sans")) / line.count(" ") / size
            self.text(x, y + number * leading, line, size, space=space)
        return lines

    def table(self, xs, y, rows, aligns=None, leading=13, size=10, font="Sans"):
        for number, row in enumerate(rows):
            for x, cell, align in zip(xs, row, aligns or [0] * len(xs), strict=True):
                if cell:
                    self.text(x, y + number * leading, cell, size, font, align)
        return self

    def grid(self, xs, ys):
        self.rules += [(xs[0], y, xs[-1], y) for y in ys] + [(x, ys[0], x, ys[-1]) for x in xs]
        return self

    def content(self, scale=1.0, dx=0.0, dy=0.0):
        chars, x, y, advance, size, angle, fonts = zip(*(g for word in self.words for g in word), strict=True)
        glyphs = Glyphs(
            np.array([ord(char) for char in chars], dtype=np.uint32),
            np.array(x) * scale + dx,
            np.array(y) * scale + dy,
            np.array(advance) * scale,
            np.array(size, dtype=float) * scale,
            np.array(angle, dtype=float),
            np.array([list(FONTS).index(font) for font in fonts]),
            tuple(described(name, {}) for name in FONTS.values()),
        )
        shapes = (self.rules, self.fills, self.drawings, self.images)
        boxes = [np.array(own, dtype=float).reshape(-1, 4) * scale + [dx, dy, dx, dy] for own in shapes]
        return PageContent(612 * scale, 792 * scale, glyphs, *boxes)

    def lines(self, **options):
        return layout_text(find_layout(self.content()), **options).splitlines()

    def tables(self, number=1):
        return find_tables(number, find_layout(self.content()), Joiner("auto", Vocabulary(list)))

    def grids(self):
        return [table.rows for table in self.tables().tables]


def _width(text, size, font):
    return sum(
        text_width(char, size, font) if display_width(char) == 1 else display_width(char) * size / 2
        for char in text
    )


def as_csv(*pages):
    """The CSV of some pages' tables."""
    return "".join(join_pages(pages, Target(Options(), {}, Encoder("UTF-8"), print)))


def find(lines, text):
    """The row, first column and end column of a text."""
    row = next(number for number, line in enumerate(lines) if text in line)
    start = display_width(lines[row][: lines[row].index(text)])
    return row, start, start + display_width(text)


def starts(lines, *texts):
    return {find(lines, text)[1] for text in texts}


def ends(lines, *texts):
    return {find(lines, text)[2] for text in texts}


def is_solid(lines, column):
    """Whether the column's lines stand one directly under the other, with one left edge."""
    row, start, _ = find(lines, column[0])
    return [find(lines, text)[:2] for text in column] == [(row + n, start) for n in range(len(column))]


def table_of(rows, header_rows=0, caption=None, page=1):
    """A page's tables, which are one with these texts."""
    cells = [
        Cell(text, row, column, 1, 1, page, 0, 1, 0, 1)
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
        if text
    ]
    columns = [(column, column + 1) for column in range(len(rows[0]))]
    return PageTables(
        page, [TablePart(page, cells, columns, (0, 0, 1, 1), header_rows, caption, [], None, set(), set())]
    )
