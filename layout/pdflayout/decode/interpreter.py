"""Run a content stream. The loop only tracks state, and records what is shown and painted.

Nothing here measures a glyph or parses a path: `placement` and `paths` do that for a whole page at once.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pdflayout import limits
from pdflayout.decode import syntax
from pdflayout.decode.fonts import PdfFont, substitute_font
from pdflayout.decode.objects import (
    IDENTITY,
    Matrix,
    Stream,
    as_dict,
    as_list,
    as_matrix,
    as_name,
    as_number,
    multiply,
    resolve,
)
from pdflayout.decode.operations import DAMAGE, operations
from pdflayout.decode.paths import CLOSE, FILL, STROKE, WHITE_FILL, WHITE_STROKE, Painted
from pdflayout.decode.placement import ActualText, Show
from pdflayout.decode.resources import Resources
from pdflayout.decode.text import as_text

_DEFAULT_SIZE = 12.0  # for text that is shown before any font is selected
# These take as long as this many simple operators.
_LOOKUP_COST = 3
_FORM_COST = _IMAGE_COST = _FONT_COST = _ACTUAL_TEXT_COST = 15
_BYTES_PER_OPERATOR = 4  # parsing this many bytes of odd operands takes as long as one
_CHECK_EVERY = 0xFF  # a mask: operators are counted 256 at a time
# A producer's private operator or a typing slip is harmless. More than a few mean garbled content.
_MAX_UNKNOWN_OPERATORS = 8
# No operator's own operands are longer. What comes before them is junk.
_MAX_OPERAND_BYTES = 1 << 18
_NAME = re.compile(rb"/(" + syntax.REGULAR + rb"*+)")

Handler = Callable[["Interpreter", bytes], None]


class Interpreter:
    """Collects the shown strings, painted paths and images of one page."""

    def __init__(self, matrix: Matrix) -> None:
        self.shows: list[Show] = []
        self.paths: list[Painted] = []
        self.images: list[Matrix] = []
        self.damaged = self.invisible_text = False
        self._resources: Resources
        self._operators = self._bytes = self._unknown = self._compatibility = 0
        self._forms: list[Any] = []
        self._path: list[bytes] = []
        self._saved: list[tuple[Any, ...]] = []
        self._marks: list[tuple[ActualText | None, bool]] = []
        self._actual_text: ActualText | None = None
        self._hidden = False
        self.reset(matrix)

    def reset(self, matrix: Matrix) -> None:
        """Return to the state in which a page starts."""
        self._ctm = matrix
        self._font: PdfFont | None = None
        self._size = self._leading = 0.0
        self._spacing = [0.0, 0.0, 1.0, 0.0]  # Tc, Tw, Tz as a factor, Ts
        self._white = self._tinted = 0  # for each of WHITE_FILL and WHITE_STROKE
        self._tm = IDENTITY
        self._x = self._y = 0.0  # the start of the line, in the space of the last Tm
        self._moved = True

    def run(self, content: bytes, resources: Resources) -> None:
        self._resources = resources
        self._bytes += len(content)
        limits.PAGE_BYTES.check(self._bytes)
        find_handler, count = _HANDLERS.get, 0
        for count, (path, operands, operator) in enumerate(operations(content), 1):
            if path:
                self._path.append(path)
            if handler := find_handler(operator):
                handler(self, operands)
            elif operator not in _IGNORED:
                self._run_unknown(operands, operator)
            if not count & _CHECK_EVERY:
                self.spend(_CHECK_EVERY + 1)
        self.spend(count & _CHECK_EVERY)

    def spend(self, operators: int) -> None:
        """Count work towards the page's limits, in units of one simple operator."""
        self._operators += operators
        limits.OPERATORS.check(self._operators)
        limits.GLYPHS.check(len(self.shows))

    def draw_form(self, form: Stream, identity: Any, outer: Resources) -> None:
        """Run a form's content, which cannot disturb the state around it."""
        if identity in self._forms:  # it draws itself
            self.damaged = True
            return
        limits.FORM_NESTING.check(len(self._forms) + 1)
        self.spend(_FORM_COST)
        content, damaged = outer.shared.form_content(form)
        self.damaged |= damaged
        state, text = self._state(), (self._tm, self._x, self._y, self._moved)
        around = self._saved, self._marks, self._actual_text, self._hidden
        self._saved, self._marks = [], []
        self._ctm = multiply(as_matrix(form.entries.get("Matrix")), self._ctm)
        self._begin_text(b"")
        self._forms.append(identity)
        self.run(content, Resources(as_dict(form.entries.get("Resources")), outer.shared, outer))
        self._forms.pop()
        self._resources = outer
        self._saved, self._marks, self._actual_text, self._hidden = around
        self._tm, self._x, self._y, self._moved = text
        self._set_state(state)

    def end_content(self) -> None:
        """Close the marked content that a page left open."""
        self._actual_text, self._hidden = None, False

    def _run_unknown(self, operands: bytes, operator: bytes) -> None:
        parts = _KNOWN_OPERATOR.findall(operator) if len(operator) <= 6 else []
        if b"".join(parts) == operator:  # operators that lack a space between them, such as ETQ
            for index, part in enumerate(parts):
                if handler := _HANDLERS.get(part):
                    handler(self, b"" if index else operands)
        elif not self._compatibility:
            self._unknown += 1
            self.damaged |= self._unknown > _MAX_UNKNOWN_OPERATORS

    def _numbers(self, operands: bytes, count: int) -> list[float] | None:
        """The last `count` operands as numbers, or None if there are too few."""
        try:
            numbers = list(map(float, operands.split(None, count)))
            if len(numbers) == count:
                return numbers
        except ValueError:
            pass
        self.spend(len(operands) // _BYTES_PER_OPERATOR)
        if end := max(operands.rfind(b")"), operands.rfind(b">")) + 1:
            self._show(operands[:end])  # the operator is inside the array of a TJ
            operands = operands[end:]
        items = syntax.parse_all(operands[-_MAX_OPERAND_BYTES:])
        numbers = [as_number(item) for item in items if type(item) in (int, float)]
        return numbers[-count:] if len(numbers) >= count else None

    def _name(self, operands: bytes) -> str:
        self.spend(_LOOKUP_COST)
        match = _NAME.match(operands, max(operands.rfind(b"/"), 0))
        return syntax.name(match[1]) if match else ""

    # The graphics state

    def _state(self) -> tuple[Any, ...]:
        return self._ctm, self._font, self._size, self._leading, self._spacing, self._white, self._tinted

    def _set_state(self, state: tuple[Any, ...]) -> None:
        self._ctm, self._font, self._size, self._leading, self._spacing, self._white, self._tinted = state

    def _save(self, operands: bytes) -> None:
        self._saved.append(self._state())

    def _restore(self, operands: bytes) -> None:
        if self._saved:
            self._set_state(self._saved.pop())

    def _concatenate(self, operands: bytes) -> None:
        if numbers := self._numbers(operands, 6):
            a, b, c, d, e, f = numbers
            self._ctm = multiply((a, b, c, d, e, f), self._ctm)

    def _set_parameters(self, operands: bytes) -> None:
        selection = as_list(as_dict(self._resources.find("ExtGState", self._name(operands))).get("Font"))
        if len(selection) == 2:
            self._font, self._size = self._resources.shared.font(selection[0]), as_number(selection[1])

    def _set_colour(self, operands: bytes, which: int) -> None:
        self._tinted &= ~which
        self._white = self._white | which if _is_white(operands[-64:]) else self._white & ~which

    def _set_colour_space(self, operands: bytes, which: int) -> None:
        self._white &= ~which
        is_tint = self._resources.is_tint(self._name(operands))
        self._tinted = self._tinted | which if is_tint else self._tinted & ~which

    def _set_components(self, operands: bytes, which: int) -> None:
        if not self._tinted & which:
            self._set_colour(operands, which)

    # Text

    def _begin_text(self, operands: bytes) -> None:
        self._tm, self._x, self._y, self._moved = IDENTITY, 0.0, 0.0, True

    def _set_text_matrix(self, operands: bytes) -> None:
        if numbers := self._numbers(operands, 6):
            a, b, c, d, e, f = numbers
            self._tm = a, b, c, d, e, f
            self._x = self._y = 0.0
            self._moved = True

    def _move(self, operands: bytes) -> None:
        try:  # the commonest operator but one, so its usual form is read without a call
            x, y = operands.split(None, 2)
            across, up = float(x), float(y)
        except ValueError:
            across, up = self._numbers(operands, 2) or (0.0, 0.0)
        self._x += across
        self._y += up
        self._moved = True

    def _move_and_set_leading(self, operands: bytes) -> None:
        before = self._y
        self._move(operands)
        self._leading = before - self._y

    def _next_line(self, operands: bytes) -> None:
        self._y -= self._leading
        self._moved = True

    def _set_leading(self, operands: bytes) -> None:
        if numbers := self._numbers(operands, 1):
            self._leading = numbers[0]

    def _set_spacing(self, operands: bytes, which: int, unit: float = 1.0) -> None:
        spacing = list(self._spacing)
        try:
            spacing[which] = float(operands) * unit
        except ValueError:
            for number in self._numbers(operands, 1) or ():
                spacing[which] = number * unit
        self._spacing = spacing

    def _set_rendering_mode(self, operands: bytes) -> None:
        self.invisible_text |= operands.strip() == b"3"

    def _select_font(self, operands: bytes) -> None:
        selection = self._resources.selections.get(operands)
        if selection is None:
            items = syntax.parse_all(operands[-_MAX_OPERAND_BYTES:])
            self.spend(_FONT_COST + len(operands) // _BYTES_PER_OPERATOR)
            if len(items) < 2 or type(items[-2]) is not str:
                return
            selection = self._resources.font(items[-2]), as_number(items[-1])
            self._resources.selections[operands] = selection
        self._font, self._size = selection

    def _show(self, operands: bytes) -> None:
        if self._hidden:
            return
        if self._font is None:
            self._font, self._size = substitute_font(), _DEFAULT_SIZE
        place = self._x, self._y, self._size, self._moved
        self.shows.append(
            (operands, self._font, self._actual_text, self._ctm, self._tm, self._spacing, place)
        )
        self._moved = False

    def _show_on_next_line(self, operands: bytes) -> None:
        self._next_line(b"")
        self._show(operands)

    def _space_and_show(self, operands: bytes) -> None:
        before = operands[: len(operands) - len(operands.lstrip(b"0123456789.-+ \t\r\n"))]
        if numbers := self._numbers(before, 2):
            self._spacing = [numbers[1], numbers[0], *self._spacing[2:]]
        self._show_on_next_line(operands[len(before) :])

    # Paths, images and forms

    def _paint(self, how: int) -> None:
        if self._path:
            if how and not self._hidden:
                self.paths.append((b" ".join(self._path), self._ctm, how | self._white))
            self._path = []

    def _draw_image(self, operands: bytes) -> None:
        self.spend(_IMAGE_COST + len(operands) // _BYTES_PER_OPERATOR)
        if not self._hidden:
            self.images.append(self._ctm)

    def _draw_object(self, operands: bytes) -> None:
        resources = self._resources
        entry = resources.find("XObject", self._name(operands))
        stream = resolve(entry)
        if type(stream) is not Stream:
            self.damaged |= entry is not None
        elif not self._hidden and not resources.shared.layers.hides(stream.entries.get("OC")):
            kind = as_name(stream.entries.get("Subtype"))
            if kind == "Image" or (kind != "Form" and "Width" in stream.entries):
                self._draw_image(b"")
            elif kind != "PS":
                self.draw_form(stream, entry.number, resources)

    # Marked content

    def _begin_mark(self, operands: bytes) -> None:
        self._marks.append((self._actual_text, self._hidden))
        if b"/ActualText" not in operands and (b"<<" in operands or operands.count(b"/") < 2):
            return
        items = syntax.parse_all(operands[-_MAX_OPERAND_BYTES:])
        self.spend(len(operands) // _BYTES_PER_OPERATOR)
        tag, properties = [None, None, *items][-2:]
        if type(properties) is str:
            properties = self._resources.find("Properties", properties)
        if tag == "OC":
            self._hidden |= self._resources.shared.layers.hides(properties)
        replacement = resolve(as_dict(properties).get("ActualText"))
        if self._actual_text is None and type(replacement) is bytes:
            self.spend(_ACTUAL_TEXT_COST + len(replacement))
            self._actual_text = ActualText(as_text(replacement))

    def _end_mark(self, operands: bytes) -> None:
        if self._marks:
            self._actual_text, self._hidden = self._marks.pop()

    def _allow_unknown(self, change: int) -> None:
        self._compatibility = max(self._compatibility + change, 0)

    def _note_damage(self, operands: bytes) -> None:
        self.damaged = True

    def _end_stream(self, operands: bytes) -> None:
        """Text that no operator shows is a sign that the stream was cut short."""
        if operands.lstrip().startswith((b"(", b"[", b"<")):
            self.damaged = True
            self._show(operands)


@lru_cache(maxsize=256)
def _is_white(operands: bytes) -> bool:
    """Whether grey, RGB or CMYK components are as good as the paper's colour."""
    values = [as_number(item, 0.5) for item in syntax.parse_all(operands)]
    return max(values) < 0.01 if len(values) == 4 else bool(values) and min(values) > 0.99


def _painter(how: int) -> Handler:
    return lambda self, operands: self._paint(how)


def _path_builder(operator: bytes) -> Handler:
    """For construction operators with something odd, such as a comment, among their operands."""
    return lambda self, operands: self._path.append(re.sub(syntax.COMMENT, b"", operands) + b" " + operator)


def _colour_handlers(which: int, spell: Callable[[bytes], bytes]) -> dict[bytes, Handler]:
    handlers: dict[bytes, Handler] = {
        b"g rg k": lambda self, operands: self._set_colour(operands, which),
        b"sc scn": lambda self, operands: self._set_components(operands, which),
        b"cs": lambda self, operands: self._set_colour_space(operands, which),
    }
    return {spell(name): handler for names, handler in handlers.items() for name in names.split()}


_HANDLERS: dict[bytes, Handler] = {
    b"q": Interpreter._save,
    b"Q": Interpreter._restore,
    b"cm": Interpreter._concatenate,
    b"gs": Interpreter._set_parameters,
    b"BT": Interpreter._begin_text,
    b"Tm": Interpreter._set_text_matrix,
    b"Td": Interpreter._move,
    b"TD": Interpreter._move_and_set_leading,
    b"T*": Interpreter._next_line,
    b"TL": Interpreter._set_leading,
    b"Tc": lambda self, operands: self._set_spacing(operands, 0),
    b"Tw": lambda self, operands: self._set_spacing(operands, 1),
    b"Tz": lambda self, operands: self._set_spacing(operands, 2, 0.01),
    b"Ts": lambda self, operands: self._set_spacing(operands, 3),
    b"Tr": Interpreter._set_rendering_mode,
    b"Tf": Interpreter._select_font,
    b"Tj": Interpreter._show,
    b"TJ": Interpreter._show,
    b"'": Interpreter._show_on_next_line,
    b'"': Interpreter._space_and_show,
    b"n": _painter(0),
    b"S": _painter(STROKE),
    b"s": _painter(STROKE | CLOSE),
    **dict.fromkeys((b"f", b"F", b"f*"), _painter(FILL)),
    **dict.fromkeys((b"B", b"B*"), _painter(FILL | STROKE)),
    **dict.fromkeys((b"b", b"b*"), _painter(FILL | STROKE | CLOSE)),
    **{operator: _path_builder(operator) for operator in (b"m", b"l", b"c", b"v", b"y", b"h", b"re")},
    **_colour_handlers(WHITE_FILL, bytes.lower),
    **_colour_handlers(WHITE_STROKE, bytes.upper),
    b"ID": Interpreter._draw_image,
    b"Do": Interpreter._draw_object,
    b"BMC": Interpreter._begin_mark,
    b"BDC": Interpreter._begin_mark,
    b"EMC": Interpreter._end_mark,
    b"BX": lambda self, operands: self._allow_unknown(+1),
    b"EX": lambda self, operands: self._allow_unknown(-1),
    DAMAGE: Interpreter._note_damage,
    b"": Interpreter._end_stream,
}
_IGNORED = frozenset(b"ET w J j M d ri i W W* sh BI MP DP".split())
_KNOWN_OPERATOR = re.compile(
    b"|".join(map(re.escape, sorted({*_HANDLERS, *_IGNORED} - {b""}, key=lambda name: (-len(name), name))))
)
