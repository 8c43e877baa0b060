"""Set paragraphs and tables for the goldens, as a typesetting program would."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from minipdf import PAGE_HEIGHT, text, text_width

# Times with its fi and fl ligatures at the codes 1 and 2. Pass it to `document` as `fonts`.
BODY_FONT = (
    "/Body << /Type /Font /Subtype /Type1 /BaseFont /Times-Roman"
    " /Encoding << /BaseEncoding /WinAnsiEncoding /Differences [1 /fi /fl] >> >>"
)
_LIGATURE_CODES = str.maketrans("ﬁﬂ", "\x01\x02")


@dataclass
class Column:
    """A column that is filled from the top. `y` is the next baseline."""

    x: float
    width: float
    y: float
    size: float = 10
    leading: float = 12
    justified: bool = True
    operators: list[str] = field(default_factory=list)

    def heading(self, words: str, size: float = 11) -> None:
        self.operators.append(text(self.x, self.y + 8, words, size, "SerifBold"))
        self.y += 8 + self.leading + 4

    def paragraph(self, words: str, indent: float = 0, hang: float = 0, ends: bool = True) -> None:
        """Set `words`, in which ~ marks where a word may break and ^1 is a footnote mark.

        `hang` indents every line but the first. Unless it `ends`, the last line is justified too.
        """
        words = " ".join(words.split()).replace("fi", "ﬁ").replace("fl", "ﬂ")
        lines = list(self._break_lines(words, indent, hang))
        for index, line in enumerate(lines):
            inset = hang if index else indent
            stretch = self.justified and (index < len(lines) - 1 or not ends)
            spacing = (self.width - inset - self._measure(line)) / max(1, line.count(" ")) if stretch else 0
            self.operators.append(self._show(self.x + inset, line, spacing))
            self.y += self.leading

    def item(self, marker: str, words: str) -> None:
        self.operators.append(text(self.x + 8, self.y, marker, self.size, "Serif"))
        self.paragraph(words, indent=20, hang=20)

    def code(self, listing: str) -> None:
        for line in listing.splitlines():
            self.operators.append(text(self.x + 16, self.y, line, self.size - 1, "Mono"))
            self.y += self.leading

    def _break_lines(self, words: str, indent: float, hang: float) -> Iterator[str]:
        line, room = "", self.width - indent
        for piece in re.findall(r"[^ ~-]+[ ~-]?", words):
            if self._measure(_closed(line + piece)) > room:
                yield _closed(line)
                line, room = "", self.width - hang
            line += piece
        yield _closed(line)

    def _measure(self, line: str) -> float:
        marks = "".join(re.findall(r"\^(\d)", line))
        return text_width(re.sub(r"\^\d", "", line), self.size, "Serif") + text_width(
            marks, 0.7 * self.size, "Serif"
        )

    def _show(self, x: float, line: str, spacing: float) -> str:
        shown = []
        for index, part in enumerate(re.split(r"\^(\d)", line)):
            size, rise = (0.7 * self.size, 0.35 * self.size) if index % 2 else (self.size, 0)
            codes = part.translate(_LIGATURE_CODES).encode("cp1252").hex()
            shown.append(f"/Body {size:g} Tf {rise:g} Ts <{codes}> Tj")
        return f"BT {spacing:.3f} Tw {x:g} {PAGE_HEIGHT - self.y:g} Td {' '.join(shown)} 0 Tw ET\n"


def _closed(line: str) -> str:
    """A line as printed if it ends here."""
    return re.sub("~$", "-", line.rstrip()).replace("~", "")


def row(y: float, cells: Sequence[str], stops: Sequence[tuple[float, float]], size: float, font: str) -> str:
    """One row of a table. Each stop is an x and an alignment, as `text` takes them."""
    return "".join(
        text(x, y, cell, size, font, align) for cell, (x, align) in zip(cells, stops, strict=True) if cell
    )


def shade(x0: float, top: float, x1: float, bottom: float, grey: float = 0.9) -> str:
    """Operators that fill a rectangle, with y counted from the top."""
    return f"q {grey:g} g {x0:g} {PAGE_HEIGHT - bottom:g} {x1 - x0:g} {bottom - top:g} re f Q\n"
