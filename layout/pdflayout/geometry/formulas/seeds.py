"""Pick out the glyphs near which there may be a formula, in a few array operations.

Parsing takes a step in Python for each glyph, so a page or a paragraph without mathematics must not reach it.
"""

import re
import string
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdflayout.base.arrays import count_between, expand_ranges, where
from pdflayout.base.content import Floats, Glyphs, Indices, PageContent
from pdflayout.base.limits import MAX_LISTED, MAX_PAIRS
from pdflayout.base.measures import FLUSH, MAX_RAISE, ROUNDING, SMALLER, TOUCHING
from pdflayout.geometry.formulas.signs import ACCENTS, BIG_OPERATORS, PIECES, RELATIONS, face_of
from pdflayout.geometry.lines.ink import Ink, text_of
from pdflayout.geometry.lines.strikes import MAX_STROKES, STRIKE_HEIGHTS

# In ems.
LINE_BAND = 1.1  # above and below a letter, which holds its scripts and accents
TALL_BAND = 4.0  # above and below a bar, a big operator or a piece of a bracket
BESIDE_BAR = 1.0  # from a fraction's bar to the next sign on its line
NEAR_BAR = 1.5  # from the bar to the baselines of its numerator and denominator
LONGEST_BAR = 40.0  # a longer rule is part of a table or of the page
TALL_GLYPH = 1.6  # a bracket around a fraction in full size is taller
NUMBER_GAP = 0.6  # between an equation and its number; a word space is less

EQUATION_NUMBER = re.compile(
    r"\((?:(?:Eq(?:n|uation)?\.?)?(?:[A-Z]{1,3}[.-]?)?\d{1,3}(?:[.–-]\d{1,3}){0,2}\.?[a-z]?[′']?|[*∗]{1,3})\)"
)

Flags = NDArray[np.uint8]
LETTER, GREEK, SLANTED, VARIABLE, RELATION, TALL, ACCENT = (1 << bit for bit in range(7))
_KINDS = np.zeros(0x2B00, np.uint8)  # by code point; all later ones count as the last
for _kind, _chars in (
    (LETTER, string.ascii_letters),
    (GREEK, map(chr, [*range(0x391, 0x3F6), 0xB5, 0x2206])),
    (RELATION, RELATIONS),
    (TALL, BIG_OPERATORS | PIECES.keys() - set("|‖│")),
    (ACCENT, ACCENTS),
):
    _KINDS[list(map(ord, _chars))] = _kind
_ALPHABETS = 0x1D400  # the first of Unicode's 1,024 mathematical letters and figures
_NONE = np.empty(0, np.intp)


class Seeds(NamedTuple):
    glyphs: Indices  # of the ink, in the bands that are worth parsing
    kinds: Flags  # of each of those, as flags
    numbers: list[range]  # of the ink, for each text that may be an equation's number
    bars: Floats  # the level rules
    has_math_letters: bool  # the page has a font for variables, so that other italics are prose


def find_seeds(ink: Ink, content: PageContent, em: float) -> Seeds | None:
    glyphs, bars = content.glyphs, _bars(content, em)
    kinds = _kinds(ink, glyphs)
    present = int(np.bitwise_or.reduce(kinds))
    small, large, numbers = [_NONE], [_beside_bars(ink, bars, em)], []
    if present & VARIABLE:
        small.append(where(kinds & (VARIABLE | RELATION)))
    if present & (SLANTED | GREEK):
        small.append(_with_marks(ink, kinds))
    if present & TALL:
        large.append(where(kinds == TALL))
    if glyphs.ink_box is not None:
        large.append(where((glyphs.ink_box[:, 3] - glyphs.ink_box[:, 1])[ink.source] > TALL_GLYPH))
    if present & RELATION or any(map(len, (*small, *large))):
        numbers = _numbers(ink)
        relations, heights = where(kinds == RELATION), np.sort(ink.y[[number.start for number in numbers]])
        large.append(relations[count_between(heights, ink.y[relations], LINE_BAND * em) > 0])
    seeds = np.concatenate([*small, *large])
    if not len(seeds):
        return None
    reach = ink.size[seeds] * np.repeat(
        [LINE_BAND, TALL_BAND], [sum(map(len, each)) for each in (small, large)]
    )
    tops, bottoms = np.sort(ink.y[seeds] - reach), np.sort(ink.y[seeds] + reach)
    near = tops.searchsorted(ink.y) > bottoms.searchsorted(ink.y)
    bars = bars[tops.searchsorted(bars[:, 1]) > bottoms.searchsorted(bars[:, 1])]
    for number in numbers:
        near[number.start : number.stop] = True
    has_math_letters = bool((kinds & (VARIABLE | GREEK) == VARIABLE).any())
    return Seeds(where(near), kinds[near], numbers, bars, has_math_letters)


def _kinds(ink: Ink, glyphs: Glyphs) -> Flags:
    kinds: Flags = _KINDS.take(ink.code, mode="clip")
    if ink.code.max() >= _ALPHABETS:
        kinds[ink.code >> 10 == _ALPHABETS >> 10] = VARIABLE
    faces = map(face_of, glyphs.fonts)
    by_font = [VARIABLE * face.has_variables + SLANTED * ("italic" in face.style) for face in faces]
    if any(by_font):
        kinds |= np.array(by_font, np.uint8).take(glyphs.font.take(ink.source)) * (
            kinds & (LETTER | GREEK) > 0
        )
    return kinds


def _bars(content: PageContent, em: float) -> Floats:
    """The level rules, and the thin pictures that dvips draws in their place."""
    rules, images = content.rules, content.images
    bars: Floats = rules[rules[:, 1] == rules[:, 3]]
    if len(images) and len(thin := images[images[:, 3] - images[:, 1] < FLUSH * em]):
        thin[:, 1] = thin[:, 3] = (thin[:, 1] + thin[:, 3]) / 2
        bars = np.concatenate([bars, thin])
    return bars[(bars[:, 2] - bars[:, 0] < LONGEST_BAR * em) & (len(bars) <= MAX_STROKES)]


def _numbers(ink: Ink) -> list[range]:
    """The numbers in brackets that no glyph is drawn just before or after."""

    def is_apart(glyph: int) -> bool:
        if not 0 < glyph < len(ink.x0):
            return True
        gap = max(abs(ink.x0[glyph] - ink.x1[glyph - 1]), abs(ink.y[glyph] - ink.y[glyph - 1]))
        return bool(gap > NUMBER_GAP * ink.size[glyph])

    spans = [number.span() for number in EQUATION_NUMBER.finditer(text_of(ink.code))][:MAX_LISTED]
    return [range(*span) for span in spans if all(map(is_apart, span))]


def _with_marks(ink: Ink, kinds: Flags) -> Indices:
    """The italic or Greek letters that have an accent, a subscript, or a superscript that is no note mark."""
    letters = where(kinds & (SLANTED | GREEK))
    accented = letters[(kinds[letters - 1] | kinds.take(letters + 1, mode="clip")) & ACCENT > 0]
    scripts = where(ink.y[1:] != ink.y[:-1]) + 1
    scripts = scripts[ink.size[scripts] < SMALLER * ink.size[letters].max()]
    if not len(scripts):
        return accented
    scripts = scripts[ink.y[scripts].argsort()]
    # Of a word, only the last letter can have a script.
    letters = letters[
        (kinds.take(letters + 1, mode="clip") != kinds[letters])
        | (
            np.abs(ink.x0.take(letters + 1, mode="clip") - ink.x1[letters])
            + np.abs(ink.y.take(letters + 1, mode="clip") - ink.y[letters])
            > FLUSH * ink.size[letters]
        )
    ]
    reach = MAX_RAISE * ink.size[letters]
    starts, stops = (ink.y[scripts].searchsorted(ink.y[letters] + side) for side in (-reach, reach))
    which, near = expand_ranges(starts, np.minimum(stops, starts + MAX_PAIRS // (len(letters) + 1)))
    base, script = letters[which], scripts[near]
    em = ink.size[base]
    drop = (ink.y[script] - ink.y[base]) / em
    is_in_word = (kinds[base - 1] & kinds[base - 2] & LETTER > 0) & (
        np.abs(ink.x0[base] - ink.x1[base - 1]) < FLUSH * em
    )
    is_script = (np.abs(ink.x0[script] - ink.x1[base]) < TOUCHING * em) & (ink.size[script] < SMALLER * em)
    return np.concatenate(
        [accented, base[is_script & ((drop > ROUNDING) | ((drop < -ROUNDING) & ~is_in_word))]]
    )


def _beside_bars(ink: Ink, bars: Floats, em: float) -> Indices:
    """The glyphs beside a rule that is at the height of a minus sign, and has text close above and below."""
    if not len(bars):
        return _NONE
    order = ink.y.argsort(kind="stable")
    starts, stops = (ink.y[order].searchsorted(bars[:, 1] + height * em) for height in STRIKE_HEIGHTS)
    bar, near = expand_ranges(starts, np.minimum(stops, starts + MAX_LISTED))
    glyph = order[near]
    gap = np.maximum(bars[bar, 0] - ink.x1[glyph], ink.x0[glyph] - bars[bar, 2]) / em
    beside = where((gap > -TOUCHING) & (gap < BESIDE_BAR))[:MAX_LISTED]
    if not len(beside):
        return _NONE
    x0, y, x1, _ = bars[bar[beside]].T[:, :, None]
    drop = (ink.y - y) / ink.size
    is_near = (ink.x0 > x0 - TOUCHING * em) & (ink.x1 < x1 + TOUCHING * em) & (np.abs(drop) < NEAR_BAR)
    hosts: Indices = glyph[
        beside[(is_near & (drop < 0)).any(axis=1) & (is_near & (drop > MAX_RAISE)).any(axis=1)]
    ]
    return hosts
