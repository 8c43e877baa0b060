"""Say which drawings are characters, by the text and the other drawings around them.

A tick is one wherever it stands clear. A box or a bullet needs a label on its line, and must not be one of a
chart's markers, which recur without labels, or of a legend's swatches, which differ from their neighbours.
"""

from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import middle, where
from pdflayout.base.content import SHOWN, Floats, Glyphs, Mask
from pdflayout.base.limits import MAX_LISTED
from pdflayout.base.measures import ASCENT, BLANK_LINE, FLUSH, MARKER_TAB, MIDDLE, SPACE_WIDTH
from pdflayout.decode.paths import Shapes, centres, coloured_boxes
from pdflayout.decode.signs.drawn import EDGE, WHITE, SmallDrawing, lie_in, meet
from pdflayout.text.markers import EMPTY_MARKS

# In ems of the text beside it.
BULLET_SIDES = (0.18, 0.62)  # a solid shape that is larger may be a swatch or an icon
LARGEST_BULLET = 1.05  # up to this size, such a shape is a bullet if it stands among its copies
BOX_SIDES = (0.55, 2.0)
TICK_SIDES = (0.4, 2.6)
LABEL_GAP = 2.6  # a tab stop
ON_LINE = 0.4  # from a sign's centre to the middle of its label's small letters
BULLET_ON_LINE = 0.3
CLEAR_BEFORE = 1.5  # a dot with text nearer than this on its left separates two words, and is no bullet

LONG_LABEL = 25  # letters; after a lone dot, fewer may be a town on a map or the key of a chart

# In a sign's own size.
SAME_SIZE = 0.25  # signs of one kind differ by less
MARKER_SIZES = 0.5  # the markers of one legend, such as a star and a square, differ by less
COMB_STEP = 1.6  # from one to the next, with no room for a label

_BOXED: dict[tuple[str, str], str] = {
    ("square", "tick"): "☑",
    ("square", "cross"): "☒",
    ("circle", "circle"): "◉",
}
_STROKES = {"tick": "✓", "cross": "✗"}
_TYPED = {**dict.fromkeys("✓✔", "tick"), **dict.fromkeys("Xx×✗✘", "cross")}
_TYPED_ON_BOX = {mark: _BOXED["square", figure] for mark, figure in _TYPED.items()} | {"●": "◉"}
_EMPTY = {"square": "☐", "circle": "○"}
_BULLETS = {("circle", True): "•", ("circle", False): "◦", ("square", True): "▪", ("square", False): "▫"}
_ANY_BULLET = "●"  # for an image, a large disc or square, or a shape of another form


class DrawnSign(NamedTuple):
    drawing: SmallDrawing
    text: str = ""  # empty if it is no character
    neighbour: int = -1  # the nearest glyph on its line
    em: float = 0.0
    replaces: bool = False  # that glyph is a part of it
    is_before_text: bool = False
    is_dot_before_prose: bool = False


class _Text:
    """The visible, level glyphs of a page."""

    def __init__(self, glyphs: Glyphs) -> None:
        is_shown = True if glyphs.hidden is None else glyphs.hidden == SHOWN
        self.numbers = where((glyphs.angle == 0) & (glyphs.code != ord(" ")) & is_shown)
        measures = glyphs.x, glyphs.y, glyphs.advance, glyphs.size
        x, y, advance, self.size = (measure[self.numbers] for measure in measures)
        self.boxes = np.array((x, y - ASCENT * self.size, x + advance, y)).T
        self.codes = glyphs.code[self.numbers]
        self.middle = y - MIDDLE * self.size
        self.em = middle(self.size) if len(x) else 0.0


def find_signs(drawings: list[SmallDrawing], glyphs: Glyphs, shapes: Shapes) -> list[DrawnSign]:
    if not any(drawing.may_be_sign for drawing in drawings) or not (text := _Text(glyphs)).em:
        return []
    signs = [_beside_text(each, text) if each.may_be_sign else DrawnSign(each) for each in drawings]
    if not any(sign.text for sign in signs):
        return []
    paint = np.concatenate([*map(coloured_boxes, shapes.subpaths), shapes.images])
    signs = [s for s in signs if s.drawing.colour != WHITE or (s.text and lie_in(s.drawing.box, paint).any())]
    signs = [s._replace(text="") if s.text and _is_touched(s, shapes, paint) else s for s in signs]
    if not any(sign.text for sign in signs):
        return []
    company = _Company(signs)
    signs = [sign for number, sign in enumerate(signs) if sign.text and company.bears_out(number)]
    return [sign._replace(text=sign.drawing.arrow or sign.text) for sign in signs]


def _beside_text(drawing: SmallDrawing, text: _Text) -> DrawnSign:
    x0, top, x1, bottom = drawing.box.tolist()
    if len(under := where(meet(text.boxes, drawing.box, -min(SPACE_WIDTH * text.em, (x1 - x0) / 3)))):
        # A tick on a typed box may overshoot it, into its label.
        typed = [glyph for glyph in under.tolist() if chr(text.codes[glyph]) in EMPTY_MARKS] or under.tolist()
        return _with_glyph(drawing, text, typed[0]) if len(typed) == 1 else DrawnSign(drawing)
    offset = np.abs(text.middle - (top + bottom) / 2) / text.size
    line = where(offset < ON_LINE + max(bottom - top - text.em, 0) / 2 / text.em)
    if not len(line):
        return DrawnSign(drawing, _character(drawing, text.em, np.inf, np.inf, np.inf), em=text.em)
    after, before = text.boxes[line, 0] - x1, x0 - text.boxes[line, 2]
    nearest = line[np.maximum(after, before).argmin()]
    em = float(text.size[nearest])
    right, left = (gap[gap >= -SPACE_WIDTH * em].min(initial=np.inf) / em for gap in (after, before))
    character = _character(drawing, em, left, right, offset[nearest])
    if character == _ANY_BULLET and not _starts_word(text, int(nearest)):
        character = ""  # Before a figure, a triangle says whether it rose or fell.
    is_dot_before_prose = character == "•" and _label_length(np.sort(after[after > 0]), em) >= LONG_LABEL
    neighbour = int(text.numbers[nearest])
    return DrawnSign(drawing, character, neighbour, em, False, right < LABEL_GAP, is_dot_before_prose)


def _starts_word(text: _Text, glyph: int) -> bool:
    """Whether a letter stands there, or after one sign, as in "“Teal”" and "/usr"."""
    first, second = (chr(code) for code in text.codes.take([glyph, glyph + 1], mode="clip"))
    return first.isalpha() or (second.isalpha() and not first.isdigit())


def _label_length(starts: Floats, em: float) -> int:
    """How many glyphs follow each other before the first wide gap."""
    return int(np.append(np.diff(starts) > CLEAR_BEFORE * em, True).argmax())


def _character(drawing: SmallDrawing, em: float, left: float, right: float, offset: float) -> str:
    """What a drawing may be, given the ems to the text on either side and to the middle of its line."""
    box, frame, is_solid, content, colour, is_blot, _ = drawing
    side = max(box[2] - box[0], box[3] - box[1]) / em
    if content in _STROKES:
        return _BOXED.get((frame, content), _STROKES[content]) * bool(TICK_SIDES[0] < side < TICK_SIDES[1])
    # A chosen radio button may be far from its row's label, as in the grid of a survey.
    is_labelled = min(left, right) < (np.inf if content else LABEL_GAP)
    if BOX_SIDES[0] < side < BOX_SIDES[1] and not (is_solid or is_blot) and is_labelled:
        return _BOXED.get((frame, content), "") if content else _EMPTY[frame]
    is_before_text = left > CLEAR_BEFORE and right < MARKER_TAB and offset < BULLET_ON_LINE
    if not is_before_text or content or not BULLET_SIDES[0] < side < LARGEST_BULLET:
        return ""
    if frame and side < BULLET_SIDES[1]:
        return _BULLETS[frame, is_solid]
    return _ANY_BULLET if (is_solid or is_blot) and right < LABEL_GAP and colour != WHITE else ""


def _with_glyph(drawing: SmallDrawing, text: _Text, glyph: int) -> DrawnSign:
    """A tick or dot that is drawn on a typed box, or a tick typed in a drawn one, makes one sign with it."""
    typed, em = chr(text.codes[glyph]), float(text.size[glyph])
    is_in_box = drawing.frame == "square" and not (drawing.is_solid or drawing.content)
    content = drawing.content if typed in EMPTY_MARKS else _TYPED.get(typed, "") * is_in_box
    side = (drawing.box[2] - drawing.box[0]) / em
    character = _BOXED.get(("square", content), "") * bool(TICK_SIDES[0] < side < TICK_SIDES[1])
    is_disc = drawing.frame == "circle" and drawing.is_solid and drawing.colour != WHITE and not content
    if typed in EMPTY_MARKS and is_disc and BULLET_SIDES[0] < side < BULLET_SIDES[1]:
        character = _BOXED["circle", "circle"]
    return DrawnSign(drawing, character, int(text.numbers[glyph]), em, replaces=True)


def typed_ticks(glyphs: Glyphs) -> list[DrawnSign]:
    """For each tick, X or dot that is typed on a typed box, one sign for the box and a blank for the mark."""
    text, signs = _Text(glyphs), []
    marks = where(np.isin(text.codes, list(map(ord, _TYPED_ON_BOX))))
    middles = centres(text.boxes[marks])
    for box in where(np.isin(text.codes, list(map(ord, EMPTY_MARKS))))[:MAX_LISTED].tolist():
        drawing, em = SmallDrawing(text.boxes[box]), float(text.size[box])
        is_sized = (text.size[marks] > TICK_SIDES[0] * em) & (text.size[marks] < TICK_SIDES[1] * em)
        for mark in marks[is_sized & lie_in(middles, drawing.box)][:1].tolist():
            for glyph, character in ((box, _TYPED_ON_BOX[chr(text.codes[mark])]), (mark, " ")):
                signs.append(DrawnSign(drawing, character, int(text.numbers[glyph]), em, replaces=True))
    return signs


def _is_touched(sign: DrawnSign, shapes: Shapes, paint: Floats) -> bool:
    """Whether something other than its background runs into it, as a curve does into its markers."""
    box = sign.drawing.box
    if sign.text in "✓✗☑☒":  # a tick may overshoot its cell, but the bar of a root starts at its tip
        is_root = (np.abs(shapes.rules[:, :2] - box[[2, 1]]).max(axis=1) < EDGE).any()
        if is_root and not sign.drawing.frame:
            return True
        paint = shapes.drawings
    near = paint[meet(paint, box, EDGE / 2)]
    margin = EDGE / 4 if sign.drawing.is_blot else -EDGE / 2  # The ink of an image may reach its edge.
    return not (lie_in(near, box, EDGE) | lie_in(box, near, margin)).all()


class _Company:
    """What the drawings of a page say about each other."""

    def __init__(self, signs: list[DrawnSign]) -> None:
        self._signs = signs
        self._boxes = np.array([sign.drawing.box for sign in signs])
        self._sides = self._boxes[:, 2] - self._boxes[:, 0]
        looks = [(drawing.frame, drawing.is_solid, drawing.colour) for drawing, *_ in signs]
        self._centres = centres(self._boxes)[:, :2]
        self._is_before_text = np.array([sign.is_before_text for sign in signs])
        self._looks = np.array(list(map(looks.index, looks)))
        self._texts = np.array([sign.text for sign in signs])
        self._is_empty = np.array([not sign.drawing.content for sign in signs])

    def bears_out(self, number: int) -> bool:
        drawing, text, _, em, replaces, _, is_dot_before_prose = self._signs[number]
        if replaces and not drawing.content:  # an X in a box may be a variable, unless others are empty
            return text in "☑◉" or bool((self._texts == "☐").any())
        if text in "✓☑☒":
            return True
        side = self._sides[number]
        size_difference, has_same_look = np.abs(self._sides - side), self._looks == self._looks[number]
        is_sized = size_difference < SAME_SIZE * side
        is_alike = is_sized & has_same_look
        is_unlike = (size_difference < MARKER_SIZES * side) & ~has_same_look & self._is_empty
        across, down = np.abs(self._centres - self._centres[number]).T
        is_level = down < FLUSH * em
        is_in_column = across < SAME_SIZE * side
        is_next = is_level | (is_in_column & (down < BLANK_LINE * em))
        # A cross is a chart's marker, unless the page has ticks or it crosses one of some circles.
        if text == "✗":
            is_option = self._is_before_text[number] and (is_alike & is_next & (self._texts == "○")).any()
            return bool(is_option or (self._texts == "✓").any())
        if text == _ANY_BULLET:
            return self._has_copies(is_alike, np.where(is_in_column, down, np.inf), em)
        is_outnumbered = (is_unlike & is_in_column).sum() >= (is_alike & is_in_column).sum()
        is_next |= is_in_column & (drawing.colour == WHITE)  # White dots among others are options not chosen.
        if (is_unlike & is_next).any() or (is_outnumbered and (is_alike & is_next & is_in_column).sum() == 1):
            return False  # a legend
        if np.count_nonzero(is_alike & is_level & (across < COMB_STEP * side)) > 1:
            return False  # boxes for the letters of a code, or the dots of a rating
        if text == "◉" and (is_alike & is_level & self._is_empty).any():
            return True  # the chosen button of a row
        if text == "☐" and not (is_alike & (self._is_before_text | ~self._is_empty)).any():
            return False  # If no such box is ticked or stands before text, they mark the ends of proofs.
        if text == "☐" and not is_unlike.any():
            return True
        if 3 * np.count_nonzero(is_alike & (self._texts == "")) > np.count_nonzero(is_alike):
            return False  # If over a third of such drawings are no characters, they are a chart's markers.
        if is_dot_before_prose and not is_unlike.any():
            return True
        return text == "☐" or self._are_lined_up(text, is_sized, em)

    def _has_copies(self, is_alike: Mask, distances: Floats, em: float) -> bool:
        """Whether most of its copies are lined up before text, and no other drawing is next in its column."""
        copies = is_alike & (self._texts == _ANY_BULLET)
        nearest = np.argsort(distances)[1:2]
        is_in_list = bool(copies[nearest][np.isfinite(distances[nearest])].all())
        x = self._centres[copies, 0]
        lined_up = np.count_nonzero((np.abs(x - x[:, None]) < FLUSH * em).sum(axis=1) > 1)
        return is_in_list and bool(2 * lined_up > is_alike.sum())

    def _are_lined_up(self, text: str, is_sized: Mask, em: float) -> bool:
        """Whether most such signs stand under another, as bullets do and the towns on a map do not."""
        is_button = text in "○◉"
        family = np.isin(self._texts, list("○◉") if is_button else list(_BULLETS.values())) & is_sized
        x, y = self._centres[family].T
        offsets = np.abs(x - x[:, None])
        if is_button:  # or beside another
            offsets = np.minimum(offsets, np.abs(y - y[:, None]))
        return bool(2 * np.count_nonzero((offsets < FLUSH * em).sum(axis=1) > 1) > len(x))
