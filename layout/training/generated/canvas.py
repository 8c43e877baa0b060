"""Text and shapes in points from the top left, and the PDF that shows them."""

import math
import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pdfminer.fontmetrics import FONT_METRICS

FAMILIES = {  # plain, bold and italic
    "sans": ("Helvetica", "Helvetica-Bold", "Helvetica-Oblique"),
    "serif": ("Times-Roman", "Times-Bold", "Times-Italic"),
    "mono": ("Courier", "Courier-Bold", "Courier-Oblique"),
}
PLAIN, BOLD, ITALIC = range(3)


@lru_cache(maxsize=1 << 14)
def _ems(text: str, family: str, face: int) -> float:
    widths = FONT_METRICS[FAMILIES[family][face]][1]
    return sum(widths.get(char, widths["0"]) for char in text) / 1000


class Font(NamedTuple):
    family: str
    size: float
    face: int = PLAIN
    grey: float = 0

    @property
    def name(self) -> str:
        return FAMILIES[self.family][self.face]

    def styled(self, face: int, scale: float = 1) -> "Font":
        return self._replace(face=face, size=self.size * scale)

    def width(self, text: str) -> float:
        return _ems(text, self.family, self.face) * self.size

    def wrap(self, text: str, width: float) -> list[str]:
        """The lines of a text, which also breaks at each newline."""
        if text and "\n" not in text and self.width(text) <= width:
            return [text]
        lines: list[str] = []
        for paragraph in text.splitlines():
            room = -1.0
            for word in paragraph.split(" "):
                room -= self.width(" ") + self.width(word)
                if room < -0.01:
                    lines.append(word)
                    room = width - self.width(word)
                else:
                    lines[-1] += " " + word
        return lines


class Run(NamedTuple):
    x: float
    y: float  # of the baseline
    text: str
    font: Font
    stretch: float = 0  # what each space gains
    angle: float = 0  # in degrees, against the clock

    def operators(self, height: float, drawn_spaces: bool) -> str:
        gap = self.stretch + (0 if drawn_spaces else self.font.width(" "))
        space = f"{'20' * drawn_spaces}> {-1000 * gap / self.font.size:.0f} <" if gap else "20"
        codes = space.join(word.encode("cp1252").hex() for word in self.text.split(" "))
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        matrix = f"{cos:.3f} {sin:.3f} {-sin:.3f} {cos:.3f} {self.x:.2f} {height - self.y:.2f}"
        return (
            f"{self.font.grey:g} g BT /{self.font.name} {self.font.size:.2f} Tf {matrix} Tm [<{codes}>] TJ ET"
        )


class Shape(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float
    kind: str  # "line", "frame", "fill" or "curve"
    grey: float = 0

    def operators(self, height: float) -> str:
        x0, y0, x1, y1 = (round(n, 2) for n in (self.x0, height - self.y0, self.x1, height - self.y1))
        if self.kind == "line":
            return f"{x0} {y0} m {x1} {y1} l S"
        if self.kind == "curve":
            return f"{x0} {y0} m {x1} {y0} {x0} {y1} {x1} {y1} c S"
        return f"{self.grey} g {x0} {y0} {x1 - x0:.2f} {y1 - y0:.2f} re {'f' if self.kind == 'fill' else 'S'}"


@dataclass
class Canvas:
    """A page or a part of one, with the labels of its tables. It grows as it is drawn on."""

    width: float = 0
    height: float = 0
    runs: list[Run] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    tables: list[dict[str, object]] = field(default_factory=list)
    other_tables: list[str] = field(default_factory=list)

    def text(self, x: float, y: float, text: str, font: Font, align: float = 0, stretch: float = 0) -> None:
        """`align` is 0 for left, 0.5 for centred and 1 for right."""
        if text:
            self.runs.append(Run(x - align * font.width(text), y, text, font, stretch))
            self._reach(x + (1 - align) * font.width(text), y + font.size / 4)

    def shape(self, x0: float, y0: float, x1: float, y1: float, kind: str = "line", grey: float = 0) -> None:
        self.shapes.append(Shape(x0, y0, x1, y1, kind, grey))
        self._reach(max(x0, x1), max(y0, y1))

    def place(self, part: "Canvas", x: float, y: float) -> "Canvas":
        self.runs += [Run(run.x + x, run.y + y, *run[2:]) for run in part.runs]
        self.shapes += [Shape(s.x0 + x, s.y0 + y, s.x1 + x, s.y1 + y, s.kind, s.grey) for s in part.shapes]
        self.tables += part.tables
        self.other_tables += part.other_tables
        self._reach(x + part.width, y + part.height)
        return self

    def add(self, part: "Canvas", gap: float = 0, x: float = 0) -> "Canvas":
        """Put a part under all the rest."""
        return self.place(part, x, self.height + gap if self.height else 0)

    def sort_by_line(self) -> None:
        self.runs.sort(key=lambda run: (round(run.y, 1), run.x))

    def pad_with_spaces(self, most: int) -> None:
        """Draw up to so many spaces after each run, as a word processor or a typed report does."""
        for number, (run, after) in enumerate(pairwise(self.runs)):
            gap = after.x - run.x - run.font.width(run.text) if after.y == run.y else 0
            if not run.stretch:
                spaces = min(most, int(gap / run.font.width(" ")) if gap > 0 else 1)
                self.runs[number] = run._replace(text=run.text + " " * spaces)

    def place_units_apart(self, share: float) -> None:
        """Draw the "kg" of "12 kg" by itself, after that share of a space, as a template's fields are."""
        runs = []
        for run in self.runs:
            if found := re.fullmatch(r"([\d,.]+) (\D{1,4})", run.text):
                x = run.x + run.font.width(found[1]) + share * run.font.width(" ")
                runs += [run._replace(text=found[1]), run._replace(x=x, text=found[2])]
            else:
                runs.append(run)
        self.runs = runs

    def _reach(self, x: float, y: float) -> None:
        self.width, self.height = max(self.width, x), max(self.height, y)

    def pdf(self, drawn_spaces: bool) -> bytes:
        shapes = sorted(self.shapes, key=lambda shape: shape.kind != "fill" or shape.grey == 0)
        content = "\n".join(
            ["0.5 w", *(shape.operators(self.height) for shape in shapes)]
            + [run.operators(self.height, drawn_spaces) for run in self.runs]
        )
        fonts = " ".join(
            f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
            for name in sorted({run.font.name for run in self.runs})
        )
        objects = [
            "<< /Type /Catalog /Pages 2 0 R >>",
            f"<< /Type /Pages /Kids [3 0 R] /Count 1 /MediaBox [0 0 {self.width:.2f} {self.height:.2f}] >>",
            f"<< /Type /Page /Parent 2 0 R /Contents 4 0 R /Resources << /Font << {fonts} >> >> >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
        data, index = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
        for number, body in enumerate(objects, 1):
            index += f"{len(data):010} 00000 n \n"
            data += f"{number} 0 obj\n{body}\nendobj\n"
        return f"{data}{index}trailer\n<< /Size 5 /Root 1 0 R >>\nstartxref\n{len(data)}\n%%EOF\n".encode()
