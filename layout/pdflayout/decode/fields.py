"""Set the value of a form field, or the text of a typed note, that has no usable appearance."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from pdflayout.decode.fonts import PdfFont, Symbol, standard
from pdflayout.decode.fonts.style import described
from pdflayout.decode.placement import HALF_CAPITAL, Show
from pdflayout.decode.resources import Resources
from pdflayout.decode.state import NO_CLIP
from pdflayout.pdf import syntax
from pdflayout.pdf.form import MULTILINE, PASSWORD, PUSH_BUTTON, RADIO, chosen_labels, lineage_of
from pdflayout.pdf.objects import (
    IDENTITY,
    Dictionary,
    Matrix,
    Rectangle,
    Stream,
    as_bytes,
    as_dict,
    as_int,
    as_list,
    as_name,
    as_number,
    multiply,
    resolve,
)
from pdflayout.pdf.text_strings import as_text
from pdflayout.text.bidi import seen_order
from pdflayout.text.cleaning import clean
from pdflayout.text.patterns import pattern
from pdflayout.text.scripts import is_unspaced

_FONT_CHOICE = pattern(rb"/(" + syntax.REGULAR + rb"{1,127}+)\s++([-+.\d]{1,16}+)\s++Tf")
# In points, as viewers have them.
_PADDING = 2.0
_AUTO_SIZES = (4.0, 12.0)
_LEADING = 1.15  # ems


class _ValueFont(PdfFont):
    """Shows any character, with the widths of a standard font. Its codes are UTF-32."""

    code_length = 0

    def __init__(self, name: str) -> None:
        super().__init__({}, {})
        self._metrics = standard.nearest_name(name, 0)
        self.description = described(name, {})

    def __missing__(self, code: int) -> Symbol:
        char = chr(code)
        is_wide = unicodedata.east_asian_width(char) in "WF"
        self[code] = Symbol(char, 1.0 if is_wide else standard.width(self._metrics, char), False)
        return self[code]

    def code_lengths(self, string: bytes) -> Iterator[int]:
        return iter([4] * (len(string) // 4))

    def measure(self, text: str) -> float:
        return sum(self[ord(char)].width for char in text)


class Field:
    """A widget or a free-text annotation, with what it inherits from its parents and the form."""

    def __init__(self, annotation: Dictionary, form: Dictionary) -> None:
        self._entries = dict(annotation)
        for parent in reversed(lineage_of(annotation)[:-1]):
            self._entries = parent | self._entries
            if "T" not in annotation and as_text(parent.get("V")) and not as_text(self._entries.get("V")):
                self._entries["V"] = parent["V"]  # A widget with no name or value shows its parent's.
        self._entries = {key: form[key] for key in ("DA", "Q") if key in form} | self._entries
        is_note = as_name(annotation.get("Subtype")) == "FreeText"
        self._kind = "Note" if is_note else as_name(self._entries.get("FT"))
        self._flags = MULTILINE if is_note else as_int(self._entries.get("Ff"))
        self.is_secret = self._kind == "Tx" and bool(self._flags & PASSWORD)
        # With /NeedAppearances, the values may have changed since the appearances were stored.
        self.is_stale = self._kind in ("Tx", "Ch") and resolve(form.get("NeedAppearances")) is True
        self.value = self._value()
        self.option_count = len(as_list(self._entries.get("Opt")))

    def _value(self) -> str:
        value = self._entries.get("V")
        if self._kind == "Note":
            return as_text(self._entries.get("Contents")) or _without_markup(as_text(self._entries.get("RC")))
        if self._kind == "Btn":
            return self._button_mark()
        if self._kind == "Ch":
            return "\n".join(chosen_labels(self._entries))
        return as_text(value) if self._kind == "Tx" and not self.is_secret else ""

    def _button_mark(self) -> str:
        if self._flags & PUSH_BUTTON:
            return "" if "AP" in self._entries else as_text(as_dict(self._entries.get("MK")).get("CA"))
        state = as_name(self._entries.get("AS"))
        normal = resolve(as_dict(self._entries.get("AP")).get("N"))
        states = {} if type(normal) is Stream else as_dict(normal)
        if not state:  # the value names the one widget of the field that is on
            value = self._entries.get("V")
            state = as_name(value) or as_text(value)
            if state not in states and (states or self._flags & RADIO):
                return ""
        elif self._flags & RADIO and states and state not in states:
            return ""  # Some programs set the chosen button's state on every button of the group.
        return "" if state in ("", "Off") else "●" if self._flags & RADIO else "✔"

    def shows(self, box: Rectangle, page: Matrix, resources: Resources) -> list[Show]:
        """What an appearance for the value would show."""
        width, height, frame = self._frame(box)
        font, size = self._font(resources)
        paragraphs = [clean(line) for line in self.value.splitlines()]
        if self._flags & MULTILINE or (self._kind == "Ch" and len(paragraphs) > 1):
            size, lines = _fit_lines(paragraphs, font, size, width - 2 * _PADDING, height)
            baseline = max(height - _PADDING - size * font.description.ascent, 0)
        else:
            lines = [" ".join(paragraphs)]
            fitting = min(height / _LEADING, (width - 2 * _PADDING) / (font.measure(lines[0]) or 1))
            size = size or min(max(fitting, _AUTO_SIZES[0]), _AUTO_SIZES[1])
            baseline = height / 2 - HALF_CAPITAL * size
        alignment = 0.5 if self._kind == "Btn" else min(max(as_int(self._entries.get("Q")), 0), 2) / 2
        matrix = multiply(frame, page)
        shows: list[Show] = []
        for index, line in enumerate(lines):
            x = _PADDING + alignment * max(width - 2 * _PADDING - font.measure(line) * size, 0)
            operands = b"<" + seen_order(line).encode("utf-32-be").hex().encode() + b">"
            place = x, baseline - index * _LEADING * size, size, True, 0, 0, 0
            shows.append((operands, font, None, NO_CLIP, matrix, IDENTITY, [0.0, 0.0, 1.0, 0.0], place))
        return shows

    def _frame(self, box: Rectangle) -> tuple[float, float, Matrix]:
        """The field's width and height as it is read, and the matrix that puts it in its box."""
        left, bottom, right, top = box
        width, height = right - left, top - bottom
        turn = as_int(as_dict(self._entries.get("MK")).get("R", self._entries.get("Rotate"))) % 360
        frames: dict[int, tuple[float, float, Matrix]] = {
            90: (height, width, (0, 1, -1, 0, right, bottom)),
            180: (width, height, (-1, 0, 0, -1, right, top)),
            270: (height, width, (0, -1, 1, 0, left, top)),
        }
        return frames.get(turn, (width, height, (1, 0, 0, 1, left, bottom)))

    def _font(self, resources: Resources) -> tuple[_ValueFont, float]:
        """The font, and its size or 0 for one that fits."""
        choice = _FONT_CHOICE.search(as_bytes(self._entries.get("DA")))
        if choice is None or self._kind == "Btn":
            return _ValueFont("Helvetica"), 0.0
        entries = as_dict(resources.find("Font", syntax.name(choice[1])))
        name = clean(as_name(entries.get("BaseFont"))) or "Helvetica"
        return _ValueFont(name), abs(as_number(syntax.number(choice[2])))


def _fit_lines(
    paragraphs: list[str], font: _ValueFont, size: float, width: float, height: float
) -> tuple[float, list[str]]:
    """Wrap the text, at a smaller size where it would otherwise run out of its box and over the page."""
    size = size or _AUTO_SIZES[1]
    while True:
        lines = [line for paragraph in paragraphs for line in _wrap(paragraph, font, width / size)]
        if len(lines) == 1 or len(lines) * _LEADING * size <= height or size <= _AUTO_SIZES[0]:
            return size, lines
        size = max(min(size * 0.85, _AUTO_SIZES[1]), _AUTO_SIZES[0])


def _wrap(paragraph: str, font: _ValueFont, ems: float) -> Iterator[str]:
    """A line may end after a space, or before a letter of a script that has no spaces, such as Chinese."""
    pairs = enumerate(pairwise(paragraph), 1)
    breaks = [at for at, (before, char) in pairs if before == " " or (char.isalpha() and is_unspaced(char))]
    line_start, used = 0, 0.0
    for start, end in pairwise([0, *breaks, len(paragraph)]):
        word = paragraph[start:end]
        if start and used + font.measure(word.removesuffix(" ")) > ems:
            yield paragraph[line_start:start].removesuffix(" ")
            line_start, used = start, 0.0
        used += font.measure(word)
    yield paragraph[line_start:]


def _without_markup(rich_text: str) -> str:
    """The text of a note's XHTML, a line for each paragraph."""
    import html

    lines = re.sub(r"</(?:p|div)\s*>|<br\b[^<>]*>", "\n", rich_text)
    return html.unescape(re.sub(r"<[^<>]*>", "", lines)).strip()
