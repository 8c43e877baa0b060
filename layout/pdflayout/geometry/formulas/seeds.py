"""Pick out the glyphs near which there may be a formula, in a few array operations.

Parsing takes a step in Python for each glyph, so a page or a paragraph without mathematics must not reach it.
A seed is a glyph that suggests a formula: a variable, an italic letter with a script, a sign beside a bar, a
big operator, or a relation beside an equation's number. All that is level with one is parsed, but for prose.
"""

import math
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdflayout.base.arrays import count_between, expand_ranges, rolled, run_lengths, where, with_first
from pdflayout.base.content import Floats, Glyphs, Indices, Mask, PageContent
from pdflayout.base.limits import MAX_LISTED, MAX_PAIRS
from pdflayout.base.measures import FLUSH, LOOSE_SPACE, MAX_RAISE, ROUNDING, SMALLER, TOUCHING
from pdflayout.geometry.formulas import signs
from pdflayout.geometry.lines.ink import Ink, text_of
from pdflayout.geometry.lines.strikes import MAX_STROKES, STRIKE_HEIGHTS
from pdflayout.text.patterns import pattern

# In ems.
LINE_BAND = 1.1  # above and below a letter, which holds its scripts and accents
TALL_BAND = 4.0  # above and below a bar, a big operator or a piece of a bracket
BESIDE_BAR = 1.0  # from a fraction's bar to the next sign on its line
NEAR_BAR = 1.5  # from the bar to the baselines of its numerator and denominator
LONGEST_BAR = 40.0  # a longer rule is part of a table or of the page
OVERLINE_HEIGHT = 0.88  # above the baseline, at most; the bar over a denominator in full size is higher
LONGEST_PERIOD = 5.0  # of a recurring decimal, which is nine figures
TALL_GLYPH = 1.6  # a bracket around a fraction in full size is taller
NUMBER_GAP = 0.45  # between an equation and its number; LaTeX leaves half an em or more
LINE_END = 3.0  # on the other side of the number; no space in a line of text is so wide

PROSE_LETTERS = 30  # the words and the names of functions in an equation have no more

EQUATION_NUMBER = pattern(
    r"\((?:(?:Eq(?:n|uation)?\.?)?(?:[A-Z]{1,3}[.-]?)?\d{1,3}(?:[.–-]\d{1,3}){0,2}\.?[a-z]?[′']?|[*∗]{1,3})\)"
)
_DECIMALS = pattern(r"[.,](?<=\d.)(\d+)")

Flags = NDArray[np.uint8]
LETTER, GREEK, SLANTED, VARIABLE, RELATION, TALL, ACCENT = (1 << bit for bit in range(7))
_FLAGS = np.zeros(0x2B00, np.uint8)  # by code point; all later ones count as the last
for _flag, _chars in (
    (LETTER, filter(str.isalpha, map(chr, range(128)))),
    (GREEK, map(chr, [*range(0x391, 0x3F6), 0xB5, 0x2206])),
    (RELATION, signs.RELATIONS),
    (TALL, signs.BIG_OPERATORS | signs.PIECES.keys() - set("|‖│")),
    (ACCENT, signs.ACCENTS),
):
    _FLAGS[list(map(ord, _chars))] = _flag
_ALPHABETS = 0x1D400  # the first of Unicode's 1,024 mathematical letters and figures
_NONE = np.empty(0, np.intp)


class Seeds(NamedTuple):
    glyphs: Indices  # of the ink, in the bands that are worth parsing
    flags: Flags  # of each of those
    numbers: list[range]  # of the ink, for each text that may be an equation's number
    bars: Floats  # the level rules
    recurring: Indices  # of the ink: the first figure under each bar of a recurring decimal
    has_math_letters: bool  # the page has a font for variables, so that other italics are prose


def find_seeds(ink: Ink, content: PageContent, em: float) -> Seeds | None:
    flags, bars = _flags(ink, content.glyphs), _bars(content, em)
    present = int(np.bitwise_or.reduce(flags))
    variables = where(flags & (VARIABLE | RELATION) > 0) if present & VARIABLE else _NONE
    bases = SLANTED | GREEK | (LETTER if present & VARIABLE else 0)
    marked = _with_scripts(ink, flags, bases) if present & bases else _NONE
    recurring = _recurring(ink, bars[bars[:, 2] - bars[:, 0] < LONGEST_PERIOD * em]) if len(bars) else _NONE
    marked = np.concatenate([marked, recurring, _with_accents(flags) if present & ACCENT else _NONE])
    tall = [_beside_bars(ink, bars, em), where(flags == TALL) if present & TALL else _NONE]
    if (outlines := content.glyphs.ink_box) is not None:
        tall.append(where((outlines[:, 3] - outlines[:, 1])[ink.source] > TALL_GLYPH))
    numbers = _numbers(ink) if present & RELATION or any(map(len, (variables, marked, *tall))) else []
    if numbers:
        relations, heights = where(flags == RELATION), np.sort(ink.y[[number.start for number in numbers]])
        tall.append(relations[count_between(heights, ink.y[relations], LINE_BAND * em) > 0])
    if not any(map(len, (variables, marked, *tall))):
        return None
    starts = _line_starts(ink)
    lengths = run_lengths(starts, len(flags))
    in_numbers = np.array([glyph for number in numbers for glyph in number], np.intp)
    is_prose = _are_plain_prose(ink, flags, starts, np.concatenate([marked, *tall, in_numbers]), bars)
    seeds = np.concatenate([variables[~is_prose.repeat(lengths)[variables]], marked, *tall])
    if not len(seeds):
        return None
    reach = LINE_BAND * ink.size[seeds]
    reach[len(seeds) - sum(map(len, tall)) :] *= TALL_BAND / LINE_BAND
    tops, bottoms = np.sort(ink.y[seeds] - reach), np.sort(ink.y[seeds] + reach)
    is_level = tops.searchsorted(ink.y) > bottoms.searchsorted(ink.y)
    is_level[in_numbers] = True
    chosen = where((np.logical_or.reduceat(is_level, starts) & ~is_prose).repeat(lengths))
    bars = bars[tops.searchsorted(bars[:, 1]) > bottoms.searchsorted(bars[:, 1])]
    has_math_letters = bool((flags & (VARIABLE | GREEK) == VARIABLE).any())
    return Seeds(chosen, flags[chosen], numbers, bars, recurring, has_math_letters)


def _line_starts(ink: Ink) -> Indices:
    """The glyphs that are far from the one drawn before. A line's scripts and fractions are drawn with it."""
    jump = np.maximum(np.abs(ink.x0[1:] - ink.x1[:-1]), np.abs(ink.y[1:] - ink.y[:-1]))
    return where(with_first(jump > TALL_BAND * ink.size[1:]))


def _are_plain_prose(ink: Ink, flags: Flags, starts: Indices, special: Indices, bars: Floats) -> Mask:
    """Which lines have many letters on one baseline, and no accent, `special` glyph or bar close by.

    A formula may go on from one line to the next at an operator, so neither of those lines is plain.
    """
    ends = np.append(starts[1:], len(flags)) - 1
    is_special = flags == ACCENT
    is_special[special] = True
    letters = np.add.reduceat(flags & (LETTER | VARIABLE) == LETTER, starts, dtype=np.intp)
    spread = np.maximum.reduceat(ink.y, starts) - np.minimum.reduceat(ink.y, starts)
    wraps = np.array([char in signs.LINE_BREAKERS for char in text_of(ink.code[ends])])
    is_plain: Mask = (letters > PROSE_LETTERS) & (spread < ROUNDING * ink.size[starts])
    is_plain &= ~(np.logical_or.reduceat(is_special, starts) | wraps | rolled(wraps, 1))
    if len(bars):
        x0, y, x1, _ = bars.T[:, :, None]
        is_near = np.abs(ink.y[starts] - y) < NEAR_BAR * ink.size[starts]
        is_plain &= ~(is_near & (ink.x0[starts] < x1) & (x0 < ink.x1[ends])).any(axis=0)
    return is_plain


def _flags(ink: Ink, glyphs: Glyphs) -> Flags:
    flags: Flags = _FLAGS.take(ink.code, mode="clip")
    if ink.code.max() >= _ALPHABETS:
        flags[ink.code >> 10 == _ALPHABETS >> 10] = VARIABLE
    faces = map(signs.face_of, glyphs.fonts)
    by_font = [VARIABLE * face.has_variables + SLANTED * ("italic" in face.style) for face in faces]
    if any(by_font):
        is_letter = flags & (LETTER | GREEK) > 0
        flags |= np.array(by_font, np.uint8).take(glyphs.font.take(ink.source)) * is_letter
    return flags


def _bars(content: PageContent, em: float) -> Floats:
    """The level rules, and the thin pictures that dvips draws in their place."""
    rules, images = content.rules, content.images
    bars: Floats = rules[rules[:, 1] == rules[:, 3]] if len(rules) else rules
    if len(images) and len(thin := images[images[:, 3] - images[:, 1] < FLUSH * em]):
        thin[:, 1] = thin[:, 3] = (thin[:, 1] + thin[:, 3]) / 2
        bars = np.concatenate([bars, thin])
    return bars[bars[:, 2] - bars[:, 0] < LONGEST_BAR * em] if 0 < len(bars) <= MAX_STROKES else bars[:0]


def _numbers(ink: Ink) -> list[range]:
    """The texts such as (3) that stand on one baseline, apart from other text and at an end of their line."""

    def gap_before(glyph: int) -> float:
        if not 0 < glyph < len(ink.x0):
            return math.inf
        jump = max(abs(ink.x0[glyph] - ink.x1[glyph - 1]), abs(ink.y[glyph] - ink.y[glyph - 1]))
        return float(jump / ink.size[glyph])

    numbers = []
    for found in islice(EQUATION_NUMBER.finditer(text_of(ink.code)), MAX_LISTED):
        start, stop = found.span()
        before, after = gap_before(start), gap_before(stop)
        is_at_end = (before > NUMBER_GAP and after > LINE_END) or (before > LINE_END and after > LOOSE_SPACE)
        if is_at_end and np.ptp(ink.y[start:stop]) < MAX_RAISE * ink.size[start]:
            numbers.append(range(start, stop))
    return numbers


def _with_accents(flags: Flags) -> Indices:
    """The italic or Greek letters that are drawn just before or after an accent."""
    accents = where(flags == ACCENT)
    beside = np.concatenate([accents - 1, accents + 1]).clip(0, len(flags) - 1)
    letters: Indices = beside[flags[beside] & (SLANTED | GREEK) > 0]
    return letters


def _recurring(ink: Ink, bars: Floats) -> Indices:
    """The figures after a decimal point over which a bar starts. The rule over a total starts before it."""
    if not len(bars):
        return _NONE
    found = islice(_DECIMALS.finditer(text_of(ink.code)), MAX_LISTED)
    figures = np.array([at for each in found for at in range(*each.span(1))][:MAX_LISTED], np.intp)
    offset, rise = (
        np.array([ink.x0[figures] - bars[:, :1], ink.y[figures] - bars[:, 1:2]]) / ink.size[figures]
    )
    is_under = (np.abs(offset) < FLUSH) & (rise > MAX_RAISE) & (rise < OVERLINE_HEIGHT)
    return figures[where(is_under.any(axis=0))]


def _with_scripts(ink: Ink, flags: Flags, wanted: int) -> Indices:
    """The letters with a wanted flag that have a subscript, or a superscript that is no note mark.

    Scripts are found by their place, since some programs draw all those of a line after the rest of it.
    """
    letters, scripts = where(flags & wanted > 0), where(ink.y[1:] != ink.y[:-1]) + 1
    largest = ink.size[letters].max()
    scripts = scripts[ink.size[scripts] < SMALLER * largest]
    if not len(scripts):
        return _NONE
    # Each script is paired with the letters that end where it starts.
    letters = letters[ink.x1[letters].argsort()]
    ends, x0, reach = ink.x1[letters], ink.x0[scripts], largest * TOUCHING
    starts, stops = ends.searchsorted(x0 - reach), ends.searchsorted(x0 + reach)
    which, near = expand_ranges(starts, np.minimum(stops, starts + MAX_PAIRS // len(scripts)))
    base, script = letters[near], scripts[which]
    em = ink.size[base]
    drop = (ink.y[script] - ink.y[base]) / em
    shifted = where((np.abs(drop) < MAX_RAISE) & (np.abs(drop) > ROUNDING))
    if not len(shifted):
        return _NONE
    base, script, em, drop = base[shifted], script[shifted], em[shifted], drop[shifted]
    is_script = (ink.size[script] < SMALLER * em) & (np.abs(ink.x0[script] - ink.x1[base]) < TOUCHING * em)
    # What is raised after a word of three letters or more is a note mark.
    is_in_word = flags[base - 1] & flags[base - 2] & LETTER > 0
    is_in_word &= np.abs(ink.x0[base] - ink.x1[base - 1]) < FLUSH * em
    bases: Indices = base[is_script & ((drop > 0) | ~is_in_word)]
    return bases


def _beside_bars(ink: Ink, bars: Floats, em: float) -> Indices:
    """The glyphs beside a rule that is at the height of a minus sign, and has text close above and below."""
    if not len(bars):
        return _NONE
    order = ink.y.argsort(kind="stable")
    heights = ink.y[order]
    starts, stops = (heights.searchsorted(bars[:, 1] + height * em) for height in STRIKE_HEIGHTS)
    bar, near = expand_ranges(starts, np.minimum(stops, starts + MAX_LISTED))
    glyph = order[near]
    gap = np.maximum(bars[bar, 0] - ink.x1[glyph], ink.x0[glyph] - bars[bar, 2]) / em
    beside = where((gap > -TOUCHING) & (gap < BESIDE_BAR))[:MAX_LISTED]
    if not len(beside):
        return _NONE
    x0, y, x1, _ = bars[bar[beside]].T
    starts, stops = (heights.searchsorted(y + side * TALL_BAND / 2 * em) for side in (-1, 1))
    pair, near = expand_ranges(starts, np.minimum(stops, starts + MAX_PAIRS // len(beside)))
    part = order[near]
    drop = (ink.y[part] - y[pair]) / ink.size[part]
    fits = (ink.x0[part] > x0[pair] - TOUCHING * em) & (ink.x1[part] < x1[pair] + TOUCHING * em)
    fits &= np.abs(drop) < NEAR_BAR
    above, below = (np.bincount(pair[fits & side], minlength=len(y)) for side in (drop < 0, drop > MAX_RAISE))
    found: Indices = glyph[beside[above * below > 0]]
    return found
