"""Put the /ActualText of marked content in the place of the glyphs that it describes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.content import Box, Indices
from pdflayout.base.measures import SPACE_WIDTH
from pdflayout.decode.characters import PlacedGlyphs
from pdflayout.text.bidi import has_right_to_left
from pdflayout.text.cleaning import UNKNOWN, clean

# In ems: how far from the first glyph's baseline another may be and still be on its line.
_SAME_LINE = 0.8


@dataclass(eq=False, slots=True)
class ActualText:
    """The text that replaces the glyphs of one stretch of marked content."""

    text: str
    first_show: int  # the number of strings that were shown before it
    is_picture: bool = False  # it stands for one, and not for glyphs
    closed: bool = False  # one that never ends would swallow the rest of the page


def is_junk(text: str) -> bool:
    """Whether a replacement says less than any glyph would. One that is empty means to remove its glyphs."""
    return bool(text) and UNKNOWN in text and not clean(text).strip(UNKNOWN + " ")


def replace_text(
    placed: PlacedGlyphs, show: Indices, replacements: Sequence[ActualText | None], ink_boxes: dict[int, Box]
) -> PlacedGlyphs:
    """`show` tells which operator showed each glyph, and `replacements` has an entry for each operator.

    `ink_boxes` are by position in the texts, and gain those of signs that are built from pieces.
    """
    placed = placed._replace(texts=list(placed.texts), text=placed.text.copy())
    first_glyph = show.searchsorted(np.arange(len(replacements) + 1)).tolist()
    operator = 0
    for replacement, members in groupby(replacements):
        start = first_glyph[operator]
        operator += len(list(members))
        if replacement and replacement.closed and start < first_glyph[operator]:
            stop, wanted = first_glyph[operator], clean(replacement.text)
            if len(wanted) == 1 and all(text in ink_boxes for text in placed.text[start:stop].tolist()):
                _join_pieces(placed, start, stop, wanted, ink_boxes)
            else:
                _replace(placed, start, stop, wanted)
            if replacement.is_picture:
                _seat_beside_text(placed, start)
    return placed


def _join_pieces(placed: PlacedGlyphs, start: int, stop: int, sign: str, ink_boxes: dict[int, Box]) -> None:
    """Give the first piece of a tall bracket or a wide brace the sign, and the ink of them all."""
    (cos, sin), size = _direction(placed, start), placed.size[start]
    x, y = placed.x[start:stop] - placed.x[start], placed.y[start:stop] - placed.y[start]
    along, up = (x * cos + y * sin) / size, (x * sin - y * cos) / size
    boxes = np.array([ink_boxes[text] for text in placed.text[start:stop].tolist()])
    left, bottom, right, top = boxes.T + np.array([along, up, along, up])
    ink_boxes[len(placed.texts)] = left.min(), bottom.min(), right.max(), top.max()
    placed.advance[start] = (along * size + placed.advance[start:stop]).max()
    _set_text(placed, start, sign)
    placed.text[start + 1 : stop] = len(placed.texts)
    placed.texts.append("")


def _seat_beside_text(placed: PlacedGlyphs, glyph: int) -> None:
    """Put a picture's text on the first line that starts just after it, as the rest of a word does."""
    gap = (placed.x - placed.x[glyph] - placed.advance[glyph]) / placed.size
    rise = placed.y[glyph] - placed.y
    beside = where((abs(gap) < _SAME_LINE) & (rise > -placed.size / 2) & (rise < placed.size[glyph]))
    if len(beside := beside[beside != glyph]):
        first = beside[np.lexsort((placed.x[beside], placed.y[beside]))[0]]
        placed.y[glyph], placed.size[glyph] = placed.y[first], placed.size[first]
        placed.advance[glyph] += gap[first] * placed.size[first] * (gap[first] < SPACE_WIDTH)


def _replace(placed: PlacedGlyphs, start: int, stop: int, wanted: str) -> None:
    drawn = [placed.texts[index] for index in placed.text[start:stop].tolist()]
    if _letters("".join(drawn)) in (_letters(wanted), _letters(wanted)[::-1]):
        return  # the glyphs say the same, and know better where each letter is
    if len(wanted) == 1 and drawn == [wanted.upper()]:
        return  # InDesign lowers only some letters of a word in capitals so, and leaves the rest to the font
    if wanted == "\xad" and not "".join(drawn).strip():
        wanted = ""  # a place where the word could have been divided, and was not
    if wanted.strip():  # a blank at either end would be squeezed into the width of a letter
        has_ink = bool("".join(drawn).strip())  # if not, the blanks are glyphs with a wrong mapping
        before, after = (" " * (has_ink and text == " ") for text in (drawn[0], drawn[-1]))
        wanted = before + wanted.strip() + after
    if has_right_to_left(wanted):
        _spread(placed, start, stop, wanted)
        return
    # Glyphs that are right at either end stay as they are, as long as one is left to take the rest.
    first, last, begin, end = 0, len(drawn), 0, len(wanted)
    while last - first > 1 and wanted.startswith(drawn[first], begin) and begin + len(drawn[first]) < end:
        first, begin = first + 1, begin + len(drawn[first])
    while last - first > 1 and wanted.endswith(drawn[last - 1], begin + 1, end):
        last, end = last - 1, end - len(drawn[last - 1])
    if last - first == end - begin:
        for at, char in enumerate(wanted[begin:end], start + first):
            _set_text(placed, at, char)
    else:
        _spread(placed, start + first, start + last, wanted[begin:end])


def _letters(text: str) -> str:
    return text.replace(" ", "")


def _set_text(placed: PlacedGlyphs, glyph: int, text: str) -> None:
    placed.text[glyph] = len(placed.texts)
    placed.texts.append(text)


def _spread(placed: PlacedGlyphs, start: int, stop: int, text: str) -> None:
    """Share `text` among the lines that the glyphs lie on, as one wide glyph on each."""
    done = 0
    for first, after in _lines(placed, start, stop):
        end = len(text) * (after - start) // (stop - start)
        if after < stop and (space := text.find(" ", max(end - 2, done), end + 3)) >= 0:
            end = space + 1
        _merge(placed, first, after)
        _set_text(placed, first, text[done:end])
        done = max(end, done)


def _direction(placed: PlacedGlyphs, glyph: int) -> tuple[float, float]:
    angle = math.radians(placed.angle[glyph])
    return round(math.cos(angle), 12), round(math.sin(angle), 12)


def _lines(placed: PlacedGlyphs, start: int, stop: int) -> list[tuple[int, int]]:
    cos, sin = _direction(placed, start)
    level = placed.y[start:stop] * cos - placed.x[start:stop] * sin
    breaks = where(np.abs(np.diff(level)) > _SAME_LINE * placed.size[start]) + start + 1
    return list(zip([start, *breaks.tolist()], [*breaks.tolist(), stop], strict=True))


def _merge(placed: PlacedGlyphs, start: int, stop: int) -> None:
    """Stretch the first glyph over them all, and leave the others without text."""
    if stop - start == 1:
        return
    cos, sin = _direction(placed, start)
    x, y, advance = placed.x[start:stop], placed.y[start:stop], placed.advance[start:stop]
    base = int(advance.argmax())  # not a mark, which may be off the baseline
    along = (x - x[base]) * cos + (y - y[base]) * sin
    begin, end = along.min(), (along + advance).max()
    x[0], y[0], advance[0] = x[base] + begin * cos, y[base] + begin * sin, end - begin
    placed.text[start + 1 : stop] = len(placed.texts)
    placed.texts.append("")
