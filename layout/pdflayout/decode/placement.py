"""Place all of a page's glyphs at once.

Each show operator has a frame: an origin and a direction on the page. A glyph lies along that direction
by the sum of the advances and kerns before it, back to the last operator that moved the pen.
"""

import math
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from pdflayout.base import limits
from pdflayout.base.arrays import columns_of, where
from pdflayout.base.content import Floats, Glyphs, Indices, Mask
from pdflayout.base.tags import PageTags
from pdflayout.decode.actual_text import ActualText, replace_text
from pdflayout.decode.characters import PlacedGlyphs, spell_out
from pdflayout.decode.codes import Codes, read_codes
from pdflayout.decode.fonts import PdfFont
from pdflayout.decode.operands import ShownStrings, split_strings
from pdflayout.decode.paths import Shapes
from pdflayout.decode.shapes.ink_boxes import measure_ink
from pdflayout.decode.visibility import LAYER_OFF, Strings, find_hidden, trim_to_clips
from pdflayout.pdf.objects import Matrix, Rectangle
from pdflayout.text.cleaning import UNKNOWN

# Operands, font, replacement, clip, CTM, text matrix, (Tc, Tw, Tz, Ts), and (x, y, font size, whether
# moved, paint, mark, width of the stroke around each glyph).
Show = tuple[bytes, PdfFont, ActualText | None, Rectangle, Matrix, Matrix, list[float], tuple[float, ...]]

# One absurd step must not use up the precision of the running sum for the rest of the page.
_MAX_STEP = 1e7
# In points. Smaller glyphs are squashed flat, and larger ones could not be seen as letters on any page.
_MIN_SIZE, _MAX_SIZE = 1e-3, 1e7
# In ems. Word processors make a font bold with a stroke of about 0.03 around its glyphs. A hairline does not.
_BOLD_STROKE = 0.015
HALF_CAPITAL = 0.35  # ems; half the height of a capital
_DECIMALS = 4  # hides the rounding errors of the running sum


class _Frames(NamedTuple):
    """For each show operator, how its text lies on the page."""

    x: Floats
    y: Floats
    along_x: Floats  # where one unit of the pen's travel goes
    along_y: Floats
    size: Floats  # on the page
    angle: Floats
    em: Floats  # the pen's travel for one em, and for character and word spacing
    letter_gap: Floats
    word_gap: Floats
    kern_unit: Floats
    moved: Mask
    is_mirrored: Mask
    paint: Indices
    mark: Indices
    is_thickened: Mask


class PageText(NamedTuple):
    glyphs: Glyphs
    damaged: bool  # whether a font that they use is damaged
    unknown_codes: int
    read_by_shape: int
    warnings: tuple[str, ...] = ()


def place_glyphs(
    shows: list[Show], shapes: Shapes, tags: PageTags | None, width: float, height: float, measures: bool
) -> PageText:
    """The glyphs that lie on a page of the given size. If it `measures`, it also reads font programs.

    Those give some glyphs their ink boxes, and some fonts their style.
    """
    if not shows:
        code, none, indices = np.empty(0, np.uint32), np.empty(0), np.empty(0, np.intp)
        glyphs = Glyphs(code, none, none, none, none, none, indices, (), mark=indices, tags=tags)
        return PageText(glyphs, False, 0, 0)
    operands, shown_in, replacements, clips, *states = zip(*shows, strict=True)
    fonts: list[PdfFont] = list(dict.fromkeys(shown_in))
    slots = {font: slot for slot, font in enumerate(fonts)}
    font_of_show = np.fromiter(map(slots.__getitem__, shown_in), np.intp, len(shows))
    pieces = split_strings(operands)
    frames = _frames(states, fonts, font_of_show)
    mirrored = 2 * np.bincount(font_of_show, frames.is_mirrored) > np.bincount(font_of_show)
    warnings: list[str] = []
    codes = read_codes(pieces, fonts, font_of_show[pieces.show], mirrored, warnings)
    limits.GLYPHS.check(len(codes.symbol))
    ink_boxes = measure_ink(fonts, codes.used) if measures or any(replacements) else {}
    shown = np.bincount(pieces.show, codes.per_string, len(shows)).astype(np.intp)
    show = np.arange(len(shows)).repeat(shown)
    placed = _place(frames, pieces, codes, shown, font_of_show)
    is_unclipped = clips.count(clips[0]) == len(clips) and math.isinf(clips[0][0])
    strings = Strings(frames.paint, frames.is_mirrored, None if is_unclipped else columns_of(clips))
    placed = placed._replace(hidden=find_hidden(placed, show, strings, shapes, warnings))
    if strings.clips is not None:
        trim_to_clips(placed, show, strings.clips)
    if any(replacements):
        placed = replace_text(placed, show, replacements, ink_boxes)
    if (frames.paint & LAYER_OFF).any():  # Text in a hidden layer moves the pen and shows nothing.
        without_text = np.where(frames.paint[show] & LAYER_OFF, len(placed.texts), placed.text)
        placed = placed._replace(texts=[*placed.texts, ""], text=without_text)
    if tags:
        placed = placed._replace(mark=frames.mark[show])
    descriptions = tuple(font.styled_description if measures else font.description for font in fonts)
    if frames.is_thickened.any():
        placed = placed._replace(font=placed.font + len(fonts) * frames.is_thickened[show])
        descriptions += tuple(font._replace(bold=True) for font in descriptions)
    glyphs = spell_out(placed, descriptions, ink_boxes, tags)
    visible = _on_page(glyphs, width, height)
    damaged = any(font.damaged and slot in glyphs.font % len(fonts) for slot, font in enumerate(fonts))
    by_shape = np.count_nonzero(np.isin(codes.symbol, codes.by_shape)) if codes.by_shape else 0
    glyphs = glyphs if visible.all() else glyphs.take(visible)
    unknown_codes = placed.texts.count(UNKNOWN)
    return PageText(glyphs, damaged, unknown_codes, int(by_shape), tuple(dict.fromkeys(warnings)))


def _frames(states: Sequence[Sequence[Sequence[float]]], fonts: list[PdfFont], font: Indices) -> _Frames:
    ctm, tm, (letter_gap, word_gap, stretch, rise), place = map(columns_of, states)
    x, y, size, moved, paint, mark, stroke = place
    # The text space's axes and the line's start, on the page.
    ax, ay = tm[0] * ctm[0] + tm[1] * ctm[2], tm[0] * ctm[1] + tm[1] * ctm[3]
    bx, by = tm[2] * ctm[0] + tm[3] * ctm[2], tm[2] * ctm[1] + tm[3] * ctm[3]
    y = y + rise
    x, y = (
        x * ax + y * bx + tm[4] * ctm[0] + tm[5] * ctm[2] + ctm[4],
        x * ay + y * by + tm[4] * ctm[1] + tm[5] * ctm[3] + ctm[5],
    )
    turn = ax * by - ay * bx
    area, is_mirrored = np.abs(turn), turn * stretch > 0
    along_x, along_y, em = ax, ay, size * stretch
    letter_gap, word_gap, kern_unit = letter_gap * stretch, word_gap * stretch, em * -0.001
    height = area / np.hypot(ax, ay)
    if any(each.vertical for each in fonts):
        down = np.array([each.vertical for each in fonts])[font]
        # The pen runs down the middle of the glyphs, and a turned line's baseline is left of that.
        middle = np.array([each.description.ascent - each.description.descent for each in fonts]) / 2
        shift = down * middle[font] * size
        x, y = x - shift * ax, y - shift * ay
        along_x, along_y = np.where(down, -bx, along_x), np.where(down, -by, along_y)
        height = np.where(down, area / np.hypot(bx, by), height)
        factor = np.where(down, -1 / stretch, 1.0)  # the pen moves the other way, and Tz does not apply
        letter_gap, word_gap, kern_unit = letter_gap * factor, word_gap * factor, kern_unit * factor
        em = np.where(down, size, em)
    height = height * np.abs(size) * np.array([each.em for each in fonts])[font]
    angle = np.degrees(np.arctan2(along_y * em, along_x * em)).round(3) % 360 + 0.0
    height = height.round(_DECIMALS)
    is_thickened = stroke * np.hypot(ctm[0], ctm[1]) > _BOLD_STROKE * height
    spacing = em, letter_gap, word_gap, kern_unit
    painting = paint.astype(np.intp), mark.astype(np.intp), is_thickened
    return _Frames(x, y, along_x, along_y, height, angle, *spacing, moved > 0, is_mirrored, *painting)


def _place(
    frames: _Frames, pieces: ShownStrings, codes: Codes, shown: Indices, font: Indices
) -> PlacedGlyphs:
    """`shown` is the number of glyphs of each operator."""
    symbols = list(chain.from_iterable(map(dict.values, codes.used)))
    texts, widths = [symbol.text for symbol in symbols], [symbol.width for symbol in symbols]
    width = np.array(widths, float).take(codes.symbol) * frames.em.repeat(shown)
    step = width + frames.letter_gap.repeat(shown) if frames.letter_gap.any() else width
    if frames.word_gap.any():
        spaced = np.array([symbol.takes_word_spacing for symbol in symbols], bool)
        step = step + spaced.take(codes.symbol) * frames.word_gap.repeat(shown)
    travelled = _running_sum(step)
    kerned = _running_sum(pieces.kern * frames.kern_unit[pieces.show])
    # Measure each string from the first string after the last move.
    first_glyph = codes.per_string.cumsum() - codes.per_string
    last_move = np.maximum.accumulate(np.arange(len(frames.moved)) * frames.moved)
    anchor = np.minimum(pieces.show.searchsorted(last_move), len(pieces.show) - 1)[pieces.show]
    offset = kerned[1:] - kerned[anchor] - travelled[first_glyph[anchor]]
    pen = travelled[:-1] + offset.repeat(codes.per_string)
    advance = width * (np.hypot(frames.along_x, frames.along_y) * np.sign(frames.em)).repeat(shown)
    if (advance < 0).any():  # a glyph that moves the pen backwards lies behind it
        pen, advance = pen + width * (advance < 0), np.abs(advance)
    x = (frames.x.repeat(shown) + pen * frames.along_x.repeat(shown)).round(_DECIMALS)
    if frames.along_y.any():
        y = (frames.y.repeat(shown) + pen * frames.along_y.repeat(shown)).round(_DECIMALS)
    else:
        y = frames.y.round(_DECIMALS).repeat(shown)
    return PlacedGlyphs(
        texts,
        codes.symbol,
        x,
        y,
        advance,
        frames.size.repeat(shown),
        frames.angle.repeat(shown),
        font.repeat(shown),
        last_move.repeat(shown),
    )


def _running_sum(steps: Floats) -> Floats:
    """The sum before each step, and after the last."""
    sums = np.zeros(len(steps) + 1)
    np.fmin(np.fmax(steps, -_MAX_STEP), _MAX_STEP).cumsum(out=sums[1:])
    return sums


def _on_page(glyphs: Glyphs, width: float, height: float) -> Mask:
    """Which glyphs have a size, and some part on the page."""
    x, y, size = glyphs.x, glyphs.y, glyphs.size
    sane = (size >= _MIN_SIZE) & (size < _MAX_SIZE) & (glyphs.advance < _MAX_SIZE) & (glyphs.angle >= 0)
    inside: Mask = (x >= 0) & (x < width) & (y > 0) & (y <= height)
    if len(off := where(~inside)):
        cos, sin = np.cos(np.radians(glyphs.angle[off])), np.sin(np.radians(glyphs.angle[off]))
        run, rise = glyphs.advance[off] / 2, size[off] * HALF_CAPITAL
        reach_x, reach_y = np.abs(run * cos) + np.abs(rise * sin), np.abs(run * sin) + np.abs(rise * cos)
        across = np.abs(x[off] + run * cos + rise * sin - width / 2) < width / 2 + reach_x
        inside[off] = across & (np.abs(y[off] + run * sin - rise * cos - height / 2) < height / 2 + reach_y)
    return inside & sane
