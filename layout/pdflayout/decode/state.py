"""The graphics and text state, and the operators that change it or show text."""

import math
from functools import lru_cache
from typing import Any

from pdflayout.base import limits
from pdflayout.decode.actual_text import ActualText
from pdflayout.decode.fonts import PdfFont, substitute_font
from pdflayout.decode.paths import FILL, STROKE, WHITE_FILL, WHITE_STROKE
from pdflayout.decode.placement import Show
from pdflayout.decode.resources import Resources
from pdflayout.decode.visibility import INVISIBLE, LAYER_OFF, WHITE
from pdflayout.pdf import syntax
from pdflayout.pdf.objects import (
    IDENTITY,
    Matrix,
    Rectangle,
    as_dict,
    as_list,
    as_number,
    bounds,
    is_slanted,
    multiply,
    resolve,
)
from pdflayout.text.patterns import pattern

_DEFAULT_SIZE = 12.0  # for text that is shown before any font is selected
# A slow step counts towards the limit on operators as the number of simple ones that take as long.
_LOOKUP_COST = 3
_FONT_COST = 15
_BYTES_PER_OPERATOR = 4  # parsing this many bytes of odd operands takes as long as one
# No operator needs longer operands, so any bytes before the last so many are junk.
_MAX_OPERAND_BYTES = 1 << 18
_NAME = pattern(rb"/(" + syntax.REGULAR + rb"*+)")
_NAME_AND_SIZE = pattern(rb"\s*+/([\w+.-]++)\s++(\d++\.?\d*+)\s*+")
# The values under which paint hides what it covers. Under any other value of the first four, white may show.
_PLAIN_PAINT = {
    "BM": ("Normal", "Compatible"),
    "SMask": ("None",),
    "TR": ("Identity",),
    "TR2": ("Identity", "Default"),
    "ca": (1,),
    "op": (False,),
    "OP": (False,),
}
# `State._veils` has a bit for each key above, and these three: the fill is a pattern or a spot colour; paint
# may be cut to an odd shape; it is inside a group that is blended. The last two stay set until a Q.
ODD_FILL, VEILED, IN_BLEND = (1 << len(_PLAIN_PAINT) + bit for bit in range(3))
RECOLOURED = 0b1111 | IN_BLEND  # the bits under which white paint may come out in another colour
_FAINT = 0.1  # an opacity
_FILL_AND_STROKE, _UNPAINTED = 2, 3  # rendering modes
_FIRST_CLIPPING_MODE = 4  # from this rendering mode on, the glyphs become a clip for what is painted next
# By rendering mode: the colours that have to be white for text to be so. No colour shows in the others.
_WHITES = {0: WHITE_FILL, 1: WHITE_STROKE, 2: WHITE_FILL | WHITE_STROKE}
NO_CLIP: Rectangle = (-math.inf, -math.inf, math.inf, math.inf)


class State:
    """Each operator is a method that takes its operands as unparsed bytes."""

    def __init__(self, matrix: Matrix) -> None:
        self.shows: list[Show] = []
        self.invisible_text = False
        self._resources: Resources
        self._operators = 0
        self._saved: list[tuple[Any, ...]] = []
        self._actual_text: ActualText | None = None
        self._hidden = False  # by optional content
        self._mark = 0  # the innermost marked content that bears on tags
        self.reset(matrix)

    def reset(self, matrix: Matrix) -> None:
        """Return to the state in which a page starts."""
        self._ctm = matrix
        self._clip = NO_CLIP  # the box around what is let through, on the page
        self._font: PdfFont | None = None
        self._size = self._leading = 0.0
        self._line_width, self._has_caps = 1.0, False
        self._spacing = [0.0, 0.0, 1.0, 0.0]  # Tc, Tw, Tz as a factor, Ts
        self._white = self._tinted = 0  # for each of WHITE_FILL and WHITE_STROKE
        self._colour = b""  # of fills, as its operands
        # For each of FILL and STROKE, whether it is all but transparent, and whether it is wholly so.
        self._clear = self._unseen = 0
        self._mode = 0  # of rendering text
        self._veils = 0  # a bit for each reason why what is painted may not hide what is under it
        self._tm = IDENTITY
        self._x = self._y = 0.0  # the start of the line, in the space of the last Tm
        self._moved = True

    def spend(self, operators: int) -> None:
        """Count work towards the page's limits, in units of one simple operator."""
        self._operators += operators
        limits.OPERATORS.check(self._operators)
        limits.GLYPHS.check(len(self.shows))

    def _numbers(self, operands: bytes, count: int) -> list[float] | None:
        """The last `count` operands as numbers, or None if there are too few."""
        try:
            numbers = list(map(float, operands.split(None, count)))
            if len(numbers) == count:
                return numbers
        except ValueError:
            pass
        if end := max(operands.rfind(b")"), operands.rfind(b">")) + 1:
            self._show(operands[:end])  # the operator is inside the array of a TJ
            operands = operands[end:]
        items = self._parse(operands)
        numbers = [as_number(item) for item in items if type(item) in (int, float)]
        return numbers[-count:] if len(numbers) >= count else None

    def _parse(self, operands: bytes) -> list[Any]:
        self.spend(_LOOKUP_COST + len(operands) // _BYTES_PER_OPERATOR)
        return syntax.parse_all(operands[-_MAX_OPERAND_BYTES:])

    def _name(self, operands: bytes) -> str:
        self.spend(_LOOKUP_COST)
        match = _NAME.match(operands, max(operands.rfind(b"/"), 0))
        return syntax.name(match[1]) if match else ""

    # The graphics state

    def _state(self) -> tuple[Any, ...]:
        pen = self._line_width, self._has_caps, self._colour, self._clear, self._unseen
        text = self._font, self._size, self._leading, self._spacing, self._mode
        return self._ctm, self._clip, self._white, self._tinted, self._veils, pen, text

    def _set_state(self, state: tuple[Any, ...]) -> None:
        self._ctm, self._clip, self._white, self._tinted, self._veils, pen, text = state
        self._line_width, self._has_caps, self._colour, self._clear, self._unseen = pen
        self._font, self._size, self._leading, self._spacing, self._mode = text

    def _save(self, operands: bytes) -> None:
        self._saved.append(self._state())

    def _restore(self, operands: bytes) -> None:
        if self._saved:
            self._set_state(self._saved.pop())

    def _concatenate(self, operands: bytes) -> None:
        if numbers := self._numbers(operands, 6):
            a, b, c, d, e, f = numbers
            self._ctm = multiply((a, b, c, d, e, f), self._ctm)

    def _set_line_width(self, operands: bytes) -> None:
        if numbers := self._numbers(operands, 1):
            self._line_width = numbers[0]

    def _set_caps(self, operands: bytes) -> None:
        self._has_caps = operands.strip() != b"0"

    def _clip_to(self, rectangle: Rectangle) -> None:
        new, old = bounds(rectangle, self._ctm), self._clip
        self._clip = max(new[0], old[0]), max(new[1], old[1]), min(new[2], old[2]), min(new[3], old[3])
        if is_slanted(self._ctm):
            self._veils |= VEILED  # A slanted clip lets less through than its box.

    def _set_parameters(self, operands: bytes) -> None:
        parameters = as_dict(self._resources.find("ExtGState", self._name(operands)))
        for bit, (key, plain) in enumerate(_PLAIN_PAINT.items()):
            if key in parameters:
                self._veils = self._veils & ~(1 << bit) | (resolve(parameters[key]) not in plain) << bit
        for key, which in (("ca", FILL), ("CA", STROKE)):
            if key in parameters:
                opacity = as_number(parameters[key], 1)
                self._clear = self._clear & ~which | which * (opacity < _FAINT)
                self._unseen = self._unseen & ~which | which * (opacity == 0)
        self._line_width = as_number(parameters.get("LW"), self._line_width)
        self._has_caps = bool(as_number(parameters.get("LC"), self._has_caps))
        selection = as_list(parameters.get("Font"))
        if len(selection) == 2:
            self._font, self._size = self._resources.shared.font(selection[0]), as_number(selection[1])

    def _set_colour(self, operands: bytes, which: int) -> None:
        self._tinted &= ~which
        if which == WHITE_FILL:
            self._veils, self._colour = self._veils & ~ODD_FILL, operands
        self._white = self._white | which if _is_white(operands[-64:]) else self._white & ~which

    def _set_colour_space(self, operands: bytes, which: int) -> None:
        self._white &= ~which
        is_odd = not self._resources.is_plain_colour(self._name(operands))
        self._tinted = self._tinted | which if is_odd else self._tinted & ~which
        if which == WHITE_FILL:
            self._veils = self._veils & ~ODD_FILL | ODD_FILL * is_odd

    def _set_components(self, operands: bytes, which: int) -> None:
        if not self._tinted & which:
            self._set_colour(operands, which)
        if which == WHITE_FILL:
            self._veils |= ODD_FILL * (b"/" in operands)  # a pattern
            self._colour = operands

    # Text

    def _begin_text(self, operands: bytes) -> None:
        self._tm, self._x, self._y, self._moved = IDENTITY, 0.0, 0.0, True

    def _set_text_matrix(self, operands: bytes) -> None:
        if numbers := self._numbers(operands, 6):
            a, b, c, d, e, f = numbers
            self._tm = a, b, c, d, e, f
            self._x = self._y = 0.0
            self._moved = True

    def _move(self, operands: bytes, sets_leading: bool = False) -> None:
        try:  # This is the second commonest operator, so its usual form is read without a call.
            x, y = operands.split(None, 2)
            across, up = float(x), float(y)
        except ValueError:
            across, up = self._numbers(operands, 2) or (0.0, 0.0)
        self._x += across
        self._y += up
        self._moved = True
        if sets_leading:
            self._leading = -up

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
        self._mode = (operands.rstrip() or b"0")[-1] & 7
        self.invisible_text |= self._mode == _UNPAINTED
        self._veils |= VEILED * (self._mode >= _FIRST_CLIPPING_MODE)

    def _select_font(self, operands: bytes) -> None:
        selection = self._resources.selections.get(operands)
        if selection is None:
            plain = _NAME_AND_SIZE.fullmatch(operands)
            items = [plain[1].decode(), float(plain[2])] if plain else self._parse(operands)
            self.spend(_FONT_COST)
            if len(items) < 2 or type(items[-2]) is not str:
                return
            selection = self._resources.font(items[-2]), as_number(items[-1])
            self._resources.selections[operands] = selection
        self._font, self._size = selection

    def _show(self, operands: bytes) -> None:
        if self._font is None:
            self._font, self._size = substitute_font(), _DEFAULT_SIZE
        paint = LAYER_OFF if self._hidden else INVISIBLE if self._mode == _UNPAINTED else 0
        if self._white and not (paint or self._veils & RECOLOURED) and (needed := _WHITES.get(self._mode)):
            paint = WHITE * (self._white & needed == needed)
        stroke = self._line_width if self._mode == _FILL_AND_STROKE else 0.0
        place = self._x, self._y, self._size, self._moved, paint, self._mark, stroke
        self.shows.append(
            (operands, self._font, self._actual_text, self._clip, self._ctm, self._tm, self._spacing, place)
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


@lru_cache(maxsize=256)
def _is_white(operands: bytes) -> bool:
    """Whether grey, RGB or CMYK components are as good as the paper's colour."""
    try:
        values = list(map(float, operands.split()))
    except ValueError:  # a pattern
        return False
    return max(values) < 0.01 if len(values) == 4 else bool(values) and min(values) > 0.99
