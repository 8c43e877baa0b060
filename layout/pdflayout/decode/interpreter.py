"""Run a content stream. The loop only tracks state, and records what is shown and painted.

Nothing here measures a glyph or parses a path: `placement` and `paths` do that for a whole page at once.
"""

import re
from collections.abc import Callable

from pdflayout.base import limits
from pdflayout.base.content import Floats
from pdflayout.decode.actual_text import ActualText, is_junk
from pdflayout.decode.fonts import substitute_font
from pdflayout.decode.marks import MAX_MARKS, Mark, tree_key_of
from pdflayout.decode.operations import DAMAGE, operations
from pdflayout.decode.paths import (
    BLENDED,
    CLEAR,
    CLOSE,
    FILL,
    ODD_CLIP,
    STROKE,
    WHITE_FILL,
    WHITE_STROKE,
    Painted,
    Picture,
    as_band,
    simple_bounds,
)
from pdflayout.decode.resources import Resources
from pdflayout.decode.state import IN_BLEND, ODD_FILL, RECOLOURED, VEILED, State
from pdflayout.pdf import syntax
from pdflayout.pdf.objects import (
    IDENTITY,
    Dictionary,
    Matrix,
    Rectangle,
    Stream,
    as_dict,
    as_int,
    as_matrix,
    as_name,
    as_number,
    as_rectangle,
    is_lost,
    multiply,
    resolve,
)
from pdflayout.pdf.text_strings import as_text
from pdflayout.text.patterns import pattern

# A slow step counts towards the limit on operators as the number of simple ones that take as long.
_CLIP_COST = _ODD_COST = 5
_IMAGE_COST = _ACTUAL_TEXT_COST = 10
_FORM_COST = 40
# A plot may draw one marker a million times. After this many forms, those without text are skipped.
_FORMS_DRAWN_IN_FULL = 2000
# A producer's private operator or a typing slip is harmless. More than a few mean garbled content.
_MAX_UNKNOWN_OPERATORS = 8

_PATCH_PIXEL = 3.0  # points; no letter of running text can be read from larger pixels
_MASKS = frozenset(("Mask", "SMask", "ImageMask", "SMaskInData"))
_IDENTIFIER = pattern(rb"/MCID\s++(\d{1,9})")

Handler = Callable[["Interpreter", bytes], None]


class Interpreter(State):
    """Collects the shown strings, painted paths and images of one page."""

    def __init__(self, matrix: Matrix, tree_key: int | None = None) -> None:
        """`tree_key` is the page's key in the parent tree."""
        super().__init__(matrix)
        self.paths: list[Painted] = []
        self.images: list[Picture] = []
        self.shadings: list[Rectangle] = []
        self.scribbles: list[Floats] = []  # the corners of each stroke of an ink annotation
        self.damaged = self.has_skipped_forms = False
        self._bytes = self._unknown = self._compatibility = 0
        self._forms: list[int | None] = []  # the object numbers of those being drawn
        self._forms_drawn = 0
        self._textless: set[int] = set()
        self._path: list[bytes] = []
        self._open_marks: list[tuple[ActualText | None, bool, int]] = []
        self._tree_key = tree_key
        self.marks = [Mark()]  # the first stands for content outside any
        self.marked_images: list[tuple[int, Matrix]] = []

    def run(self, content: bytes, resources: Resources) -> None:
        self._resources = resources
        self._bytes += len(content)
        limits.PAGE_BYTES.check(self._bytes)
        find_handler = _HANDLERS.get
        for batch in operations(content):
            for path, operands, operator in batch:
                if path:
                    self._path.append(path)
                if handler := find_handler(operator):
                    handler(self, operands)
                elif operator not in _IGNORED:
                    self._run_unknown(operands, operator)
            self.spend(len(batch))

    def draw_form(self, form: Stream, identity: int | None, outer: Resources) -> None:
        """Run a form's content, which cannot disturb the state around it."""
        if identity in self._forms:  # it draws itself
            self.damaged = True
            return
        limits.FORM_NESTING.check(len(self._forms) + 1)
        self.spend(_FORM_COST)
        content, damaged = outer.shared.form_content(form)
        self.damaged |= damaged or is_lost(form.entries.get("Resources"))
        state, text = self._state(), (self._tm, self._x, self._y, self._moved)
        around = self._saved, self._open_marks, self._actual_text, self._hidden
        tagging = self._mark, self._tree_key
        self._tree_key = tree_key_of(form.entries, "StructParents", self._tree_key)
        self._saved, self._open_marks = [], []
        # A form may be a group that is blended as a whole, whatever it sets for its parts.
        self._veils |= VEILED * bool(self._veils & ~ODD_FILL) | IN_BLEND * bool(self._veils & RECOLOURED)
        self._ctm = multiply(as_matrix(form.entries.get("Matrix")), self._ctm)
        if box := as_rectangle(form.entries.get("BBox")):
            self._clip_to(box)
        self._begin_text(b"")
        self._forms.append(identity)
        self.run(content, Resources(as_dict(form.entries.get("Resources")), outer.shared, outer))
        self._forms.pop()
        self._resources = outer
        self._saved, self._open_marks, self._actual_text, self._hidden = around
        self._mark, self._tree_key = tagging
        self._tm, self._x, self._y, self._moved = text
        self._set_state(state)

    def veil(self) -> None:
        """Take what is painted next to let the page show through."""
        self._veils |= IN_BLEND

    def end_content(self) -> None:
        """Close the marked content that a page left open."""
        self._actual_text, self._hidden, self._mark, self._tree_key = None, False, 0, None

    def _run_unknown(self, operands: bytes, operator: bytes) -> None:
        self.spend(_ODD_COST)
        parts = _KNOWN_OPERATOR.findall(operator) if len(operator) <= 6 else []
        if b"".join(parts) == operator:  # operators that lack a space between them, such as ETQ
            for index, part in enumerate(parts):
                if handler := _HANDLERS.get(part):
                    handler(self, b"" if index else operands)
        elif not self._compatibility:
            self._unknown += 1
            self.damaged |= self._unknown > _MAX_UNKNOWN_OPERATORS

    # Paths, images and forms

    def _paint(self, how: int) -> None:
        if self._path and how & (FILL | STROKE) & ~self._unseen and not self._hidden:
            path, how = b" ".join(self._path), how | self._white | BLENDED * bool(self._veils & RECOLOURED)
            how |= ODD_CLIP * bool(self._veils & VEILED) | CLEAR * (not how & (FILL | STROKE) & ~self._clear)
            covered = self._covered()
            if how & STROKE and (band := as_band(path, self._line_width, self._ctm, self._has_caps)):
                path, how, covered = band, FILL | WHITE_FILL * bool(how & WHITE_STROKE) | how & BLENDED, 0
            self.paths.append((path, self._ctm, how, covered, self._clip, self._line_width, self._colour))
        self._path = []

    def _covered(self) -> int:
        """How many strings would be hidden by paint that lay over them."""
        return 0 if self._veils else len(self.shows)

    def _shade(self, operands: bytes) -> None:
        self.shadings.append(self._clip)

    def _clip_to_path(self, operands: bytes) -> None:
        self.spend(_CLIP_COST)
        box = simple_bounds(self._path[0]) if len(self._path) == 1 else None
        if box:
            self._clip_to(box)
        if not (box and b"re" in self._path[0]):
            self._veils |= VEILED  # A clip that is no rectangle lets less through than its box.

    def _draw_image(self, operands: bytes, image: Stream | None = None) -> None:
        self.spend(_IMAGE_COST + len(operands) // 4)
        if self._hidden:
            return
        is_patch = image is not None and self._is_patch(image.entries)
        self.images.append((self._ctm, self._covered() * is_patch, self._clip, image))
        if self._mark:
            self.marked_images.append((self._mark, self._ctm))
        if self._actual_text and self._actual_text.first_show == len(self.shows):
            self._show_in_place_of_image(self._actual_text)

    def _show_in_place_of_image(self, replacement: ActualText) -> None:
        """Show a blank as wide as the picture, on its foot. The replacement later takes its place."""
        a, b, c, d, e, f = self._ctm
        font, replacement.is_picture = substitute_font(is_damage=False), True
        width = font[32].width
        matrix = a / width, b / width, c, d, e, f
        place = 0, 0, 1, True, 0, self._mark, 0
        self.shows.append((b"( )", font, replacement, self._clip, matrix, IDENTITY, [0, 0, 1, 0], place))

    def _draw_object(self, operands: bytes) -> None:
        resources = self._resources
        entry = resources.find("XObject", self._name(operands))
        stream = resolve(entry)
        if type(stream) is not Stream:
            self.damaged |= entry is not None or resources.has_lost("XObject")
        elif not self._hidden and not resources.shared.layers.hides(stream.entries.get("OC")):
            kind, outer = as_name(stream.entries.get("Subtype")), self._mark
            if "StructParent" in stream.entries:
                self._start_mark(Mark(tree_key_of(stream.entries, "StructParent")))
            if kind == "Image" or (kind != "Form" and "Width" in stream.entries):
                self._draw_image(b"", stream)
            elif kind != "PS":
                self._draw_form_unless_marker(stream, entry.number)
            self._mark = outer

    def _is_patch(self, image: Dictionary) -> bool:
        """Whether an image is opaque, and too coarse to be a picture of the text that it covers.

        A producer that flattens transparency draws a cell's text, and then the whole cell again as an image.
        """
        pixels = as_number(image.get("Width")) * as_number(image.get("Height"))
        a, b, c, d, _, _ = self._ctm
        return _MASKS.isdisjoint(image) and pixels * _PATCH_PIXEL**2 < abs(a * d - b * c)

    def _draw_form_unless_marker(self, form: Stream, number: int) -> None:
        self._forms_drawn += 1
        if self._forms_drawn <= _FORMS_DRAWN_IN_FULL or number not in self._textless:
            before = len(self.shows)
            self.draw_form(form, number, self._resources)
            if len(self.shows) == before:
                self._textless.add(number)
        else:
            self.has_skipped_forms = True

    # Marked content

    def _begin_mark(self, operands: bytes) -> None:
        self._open_marks.append((self._actual_text, self._hidden, self._mark))
        if operands.lstrip().startswith(b"/Artifact"):
            self._start_mark(Mark(is_artifact=True))
        elif identifier := _IDENTIFIER.search(operands):
            self._start_mark(Mark(self._tree_key, int(identifier[1])))
        if b"/ActualText" not in operands and (b"<<" in operands or operands.count(b"/") < 2):
            return
        tag, properties = [None, None, *self._parse(operands)][-2:]
        if type(properties) is str:
            properties = self._resources.find("Properties", properties)
            if "MCID" in as_dict(properties):
                self._start_mark(Mark(self._tree_key, as_int(as_dict(properties)["MCID"])))
        if tag == "OC":
            self._hidden |= self._resources.shared.layers.hides(properties)
        replacement = resolve(as_dict(properties).get("ActualText"))
        if self._actual_text is None and type(replacement) is bytes:
            self.spend(_ACTUAL_TEXT_COST + len(replacement))
            text = as_text(replacement)
            if not is_junk(text):
                self._actual_text = ActualText(text, first_show=len(self.shows))

    def _start_mark(self, mark: Mark) -> None:
        if len(self.marks) <= MAX_MARKS:
            self._mark = len(self.marks)
            self.marks.append(mark)

    def _end_mark(self, operands: bytes) -> None:
        if self._open_marks:
            inner = self._actual_text
            self._actual_text, self._hidden, self._mark = self._open_marks.pop()
            if inner and inner is not self._actual_text:
                inner.closed = True

    def _allow_unknown(self, change: int) -> None:
        self._compatibility = max(self._compatibility + change, 0)

    def _note_damage(self, operands: bytes) -> None:
        self.damaged = True

    def _end_stream(self, operands: bytes) -> None:
        """Text that no operator shows is a sign that the stream was cut short."""
        self.spend(_ODD_COST)
        if operands.lstrip().startswith((b"(", b"[", b"<")):
            self.damaged = True
            self._show(operands)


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
    b"w": Interpreter._set_line_width,
    b"J": Interpreter._set_caps,
    b"gs": Interpreter._set_parameters,
    b"BT": Interpreter._begin_text,
    b"Tm": Interpreter._set_text_matrix,
    b"Td": Interpreter._move,
    b"TD": lambda self, operands: self._move(operands, True),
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
    **dict.fromkeys((b"W", b"W*"), Interpreter._clip_to_path),
    b"n": _painter(0),
    b"S": _painter(STROKE),
    b"s": _painter(STROKE | CLOSE),
    **dict.fromkeys((b"f", b"F", b"f*"), _painter(FILL)),
    **dict.fromkeys((b"B", b"B*"), _painter(FILL | STROKE)),
    **dict.fromkeys((b"b", b"b*"), _painter(FILL | STROKE | CLOSE)),
    **{operator: _path_builder(operator) for operator in (b"m", b"l", b"c", b"v", b"y", b"h", b"re")},
    **_colour_handlers(WHITE_FILL, bytes.lower),
    **_colour_handlers(WHITE_STROKE, bytes.upper),
    b"sh": Interpreter._shade,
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
_IGNORED = frozenset(b"ET j M d ri i BI MP DP".split())
_KNOWN_OPERATOR = pattern(
    b"|".join(map(re.escape, sorted({*_HANDLERS, *_IGNORED} - {b""}, key=lambda name: (-len(name), name))))
)
