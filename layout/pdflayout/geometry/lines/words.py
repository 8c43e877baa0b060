"""Split lines of glyphs into words, at drawn spaces, gaps and rules."""

import string
import unicodedata
from collections.abc import Iterator
from itertools import compress, pairwise

import numpy as np
from numpy.typing import NDArray

from pdflayout.base.arrays import expand_ranges, in_ranges, median, run_lengths, where, with_first
from pdflayout.base.content import Floats, Glyphs, Indices, Mask
from pdflayout.base.evidence import ALMOST_ALL, MOSTLY
from pdflayout.base.measures import (
    FLUSH,
    KERNING,
    LOOSE_SPACE,
    MIDDLE,
    NARROWEST_SPACE,
    ROUNDING,
    SPACE_WIDTH,
    UNSPACED_GAP,
    WIDEST_SPACE,
    WIDTH_ROUNDING,
    WORD_SPACE,
)
from pdflayout.geometry.lines.bullets import with_typed_bullets
from pdflayout.geometry.lines.ink import SPACE, Ink, among, are_digits, text_of
from pdflayout.geometry.lines.minus_signs import after_padded_minuses
from pdflayout.geometry.lines.strikes import struck_glyphs
from pdflayout.geometry.lines.word_boxes import Words, words_at
from pdflayout.text.leaders import MIN_DOTS
from pdflayout.text.numbers import CURRENCY_SIGNS
from pdflayout.text.patterns import pattern
from pdflayout.text.scripts import IDEOGRAPHIC
from pdflayout.text.spelling import Spelling

# In ems.
CLOSING_GAP = 0.2  # A gap up to this before a full stop or a comma is room for an italic letter.
SLANT_GAP = 0.15  # The room for an italic letter's slant is less, and a formula's thin space is more.
MAX_LETTER_SPACING = 0.62  # Lone letters that are further apart are cells or labels.
MAX_TIGHT_SPACING = 0.21  # Any space that is not shrunk is wider. Calibri's, the narrowest, is 0.226.
SPACED_WORD_GAP = 0.4  # The letters of a word that is spread out for emphasis are closer than this.
STRETCH_GAP = 1.5  # Letter spacing is measured separately on each side of a wider gap.
MAX_LEADER_GAP = 1.6  # The dots of even the widest leaders are closer than this.
MAX_PADDING = 0.45  # A web page leaves less than this on each side of a shaded word, such as code.
MAX_KERN = 0.13  # Kerning overlaps letters by less, except in a few pairs such as "To".
FIXED_PITCH = (0.45, 0.7)  # The characters of typewriter fonts have widths in this range.

SMALL_DIGITS = 0.8  # A digit under this share of the size of those before it starts a new word.
MIN_SPACED_LETTERS = 4  # Fewer spaced letters could as well be variables, unless they are capitals.
ELLIPSIS_DOTS = 3  # Statistical tables print so many dots for a missing value.
OVERFLOW_GLYPHS = 4  # The end of a cell that passes its rule is sought within so many glyphs of it.

# These two find runs of true entries in the bytes of a mask. A literal is found faster than a count.
_LONE_GLYPHS = pattern(b"\1" * MIN_SPACED_LETTERS + b"\1+")
_EVEN_GAPS = pattern(b"\1" * (MIN_SPACED_LETTERS - 1) + b"+")
_DOTS = pattern(r"\.\.\.+")
# A gap, written as NUL, before closing punctuation or after opening punctuation. A leader's dots are neither.
_PADDED = pattern(r"[^.\0]\0(?:[.,;:)’”\"'](?: (?!\.)|[,;)]|$)|[)”\"][.])|(?:^| )[(“\"]\0")
_LED_TO = pattern(rf"[-−–+.]?[\w({CURRENCY_SIGNS}]")
_may_end_padding, _may_start_padding = among(".,;:)’”\"'"), among('(“"')  # the punctuation in _PADDED
_are_letters = among(string.ascii_letters)
_are_closing = among(".,)]")
_may_follow_slant = among("(}⟩′")
_may_start_figure = among("0123456789$£€¥")
_are_narrow = among("iljtfrI.,:;()/|")


def find_words(ink: Ink, glyphs: Glyphs, verticals: Floats, strokes: Floats, spelling: Spelling) -> Words:
    """The words of `ink`, which was made from `glyphs`. Upright rules and strokes through text part them."""
    ink = with_typed_bullets(ink, glyphs.font)
    gap = _gaps(ink)
    if len(verticals):
        gap[_after_rules(ink, gap, verticals, glyphs.run)] = np.inf
    _close_up_letter_spacing(ink, gap)
    _close_up_leaders(ink.code, gap)
    pitches = fixed_pitches(glyphs)
    starts, struck = _word_starts(ink, gap, glyphs.font, pitches), np.zeros(len(gap), bool)
    starts[after_padded_minuses(ink, glyphs, gap, starts, pitches)] = False
    if len(strokes) and len(crossed := struck_glyphs(ink, strokes)):
        struck[crossed] = True
        starts[1:] |= struck[1:] != struck[:-1]
    return words_at(where(starts), ink, glyphs, gap, pitches, struck, spelling)


def _gaps(ink: Ink) -> Floats:
    """The room before each glyph, in ems."""
    origin = ink.line * ink.line_length
    reached = np.maximum.accumulate(origin + ink.x1)[:-1] - origin[1:]
    gap = np.empty(len(origin))
    gap[1:] = (ink.x0[1:] - reached) / np.maximum(ink.size[1:], ink.size[:-1])
    gap[with_first(ink.line[1:] != ink.line[:-1])] = np.inf
    return gap


def _after_rules(ink: Ink, gap: Floats, verticals: Floats, run: Indices | None) -> Indices:
    """The glyphs that have an upright rule between them and the glyph before."""
    first = where(np.isinf(gap))
    height = np.maximum.accumulate(ink.y[first] - MIDDLE * ink.size[first])
    rule, line = expand_ranges(height.searchsorted(verticals[:, 1]), height.searchsorted(verticals[:, 3]))
    x = verticals[rule, 0]
    centres = np.maximum.accumulate(ink.position(ink.line, (ink.x0 + ink.x1) / 2))
    after = np.minimum(centres.searchsorted(ink.position(ink.line[first[line]], x)), len(gap) - 1)
    slack = FLUSH * ink.size[after]
    between = (gap[after] > NARROWEST_SPACE) | ((x > ink.x1[after - 1] - slack) & (x < ink.x0[after] + slack))
    is_clear = between & (gap[after] > ROUNDING)
    crossed = after[~is_clear & np.isfinite(gap[after])]
    parted = after.compress(is_clear)
    return np.append(parted, _after_overflows(ink, gap, crossed, run)) if len(crossed) else parted


def _after_overflows(ink: Ink, gap: Floats, crossed: Indices, run: Indices | None) -> Indices:
    """The glyphs that start the next cell, where text runs through a rule at the glyphs `crossed`.

    Such a glyph overlaps the one before it. Or it starts both a figure and a run, nearly touching a letter,
    as in "Coverage$201". If other runs start nearby, that says nothing: the file draws its words in pieces.
    """
    near = (crossed[:, None] + np.arange(-OVERFLOW_GLYPHS, OVERFLOW_GLYPHS + 1)).clip(0, len(gap) - 1)
    gaps = np.where(ink.shift[near] | ink.shift[near - 1], 0, gap[near])
    overlaps = gaps.min(axis=1) < -MAX_KERN
    starts: Indices = near[np.arange(len(near)), gaps.argmin(axis=1)][overlaps]
    if run is None:
        return starts
    opens = run[ink.source[near]] != run[ink.source[near - 1]]
    is_alone = (opens.sum(axis=1) == 1) & ~overlaps
    nearly_touches = (np.abs(gaps) > ROUNDING) & (gaps <= NARROWEST_SPACE)
    is_figure = _may_start_figure(ink.code[near]) & _are_letters(ink.code[near - 1])
    return np.append(starts, near[opens & is_alone[:, None] & nearly_touches & is_figure])


def _close_up_leaders(code: NDArray[np.uint32], gap: Floats) -> None:
    """Narrow the gaps in each row of dots to spaces, and end the phrase where a leader meets its figure."""
    text = text_of(code)
    for start, stop in _rows_of_dots(text, gap):
        dot_gaps = gap[start:stop]
        is_ellipsis = stop - start < MIN_DOTS and dot_gaps[1:].max(initial=0) < WIDEST_SPACE
        if not is_ellipsis and (dot_gaps[1:] > NARROWEST_SPACE).sum() > (stop - start) / 2:
            dot_gaps[(dot_gaps > SPACE_WIDTH) & (dot_gaps < MAX_LEADER_GAP)] = SPACE_WIDTH
        if stop - start < MIN_DOTS:  # The thin spaces of an ellipsis must count as spaces.
            around = gap[start : stop + 1]
            around[(around > SLANT_GAP) & (around < SPACE_WIDTH)] = SPACE_WIDTH
        elif _LED_TO.match(text, stop):
            gap[stop] = np.inf


def _rows_of_dots(text: str, gap: Floats) -> Iterator[tuple[int, int]]:
    """Where each row of dots starts and stops, without the decimal point of a figure such as ".75"."""
    for dots in _DOTS.finditer(text):
        start, stop = dots.span()
        usual = median(gap[start + 1 : stop].tolist())
        touches_digit = text[stop : stop + 1].isdigit() and gap[stop] < NARROWEST_SPACE
        if touches_digit and gap[stop - 1] > usual + NARROWEST_SPACE:
            stop -= 1
        # Dots that come in threes, with wider gaps between the groups, stand for missing values in a table.
        groups = where(gap[start + 1 : stop] > usual + WORD_SPACE) + 1
        are_threes = groups.tolist() == list(range(ELLIPSIS_DOTS, stop - start, ELLIPSIS_DOTS))
        yield from pairwise([start, *(start + groups if are_threes else ()), stop])


def _close_up_letter_spacing(ink: Ink, gap: Floats) -> None:
    """Where most letters of a stretch of text have a gap between them, subtract the usual gap from all."""
    start = where(gap > STRETCH_GAP)
    count = run_lengths(start, len(gap))
    loose = np.add.reduceat(gap > KERNING, start, dtype=np.intp) - 1
    for stretch in where((loose >= 2) & (loose >= MOSTLY * (count - 1))).tolist():
        first, stop = start[stretch], start[stretch] + count[stretch]
        text = text_of(ink.code[first:stop])
        letters = sum(map(str.isalpha, text))
        usual = median(gap[first + 1 : stop].tolist())
        # A few capitals are one word only if their gaps are narrower than a space, unlike those of "S M L".
        is_short_word = text.isupper() and usual < MAX_TIGHT_SPACING
        are_words = letters >= MOSTLY * len(text) and (letters >= MIN_SPACED_LETTERS or is_short_word)
        # With digits, every pair needs a gap that is narrower than a space, as they may be separate cells.
        is_tracked = loose[stretch] == len(text) - 1 >= MIN_SPACED_LETTERS - 1 and usual < MAX_TIGHT_SPACING
        is_spaced = usual <= MAX_LETTER_SPACING if are_words else is_tracked and _has_figure(text)
        if is_spaced and not _are_word_spaces(ink, gap, slice(first, stop), usual):
            gap[first + 1 : stop] -= usual


def _has_figure(text: str) -> bool:
    """Whether a text has a digit and no operator. The thin gaps in "3 × 3" and "4 ± 1" are real spaces."""
    return any(map(str.isdigit, text)) and "Sm" not in map(unicodedata.category, text[1:])


def _are_word_spaces(ink: Ink, gap: Floats, stretch: slice, usual: float) -> bool:
    """Whether a stretch's usual gap is a space between short words, as in "A or C"."""
    gaps, widths = gap[stretch][1:], (ink.x1[stretch] - ink.x0[stretch]) / ink.size[stretch]
    are_drawn = 2 * np.count_nonzero(ink.spaced[stretch][:-1]) >= len(widths)
    are_typed = np.abs(widths - usual).max() < WIDTH_ROUNDING  # A typewriter's space is a letter wide.
    some_touch = np.mean(gaps > KERNING) < ALMOST_ALL
    return bool(are_drawn or are_typed or (some_touch and usual > CLOSING_GAP))


def _word_starts(ink: Ink, gap: Floats, font: Indices, pitches: Floats) -> Mask:
    starts = gap > NARROWEST_SPACE
    narrow = where(starts & (gap <= CLOSING_GAP))
    if len(narrow):
        # In one typewriter font, so narrow a gap is no space. LaTeX's listings leave it in "make-all".
        before, after = (pitches[font[ink.source[at]]] * ink.size[at] for at in (narrow - 1, narrow))
        starts[narrow] = _are_spaces(ink.code, gap, narrow) & ~((after > 0) & (before == after))
    if np.count_nonzero(in_ranges(ink.code[ink.code >= IDEOGRAPHIC[0]], IDEOGRAPHIC)):
        unspaced = in_ranges(ink.code, IDEOGRAPHIC)
        starts[1:] &= ~(unspaced[1:] & unspaced[:-1]) | (gap[1:] > UNSPACED_GAP)
    starts[_small_digits(ink, starts)] = True
    if np.count_nonzero(ink.spaced):
        starts[_after_padding(ink, gap, starts, font, pitches)] = False
        starts[1:] |= ink.spaced[:-1] & (gap[1:] > ROUNDING)
    for letters in _LONE_GLYPHS.finditer(starts.tobytes()):
        _close_up_spaced_words(ink, gap, starts, *letters.span())
    return starts


def _small_digits(ink: Ink, starts: Mask) -> list[int]:
    """The digits at which a figure goes on in smaller type, as cents or a note's mark do: "$12 99".

    Such a digit must be smaller than all before it, since a rate of exchange may enlarge only its middle.
    """
    at = where(ink.size[1:] < SMALL_DIGITS * ink.size[:-1]) + 1
    at = at[are_digits(ink.code[at]) & are_digits(ink.code[at - 1]) & (ink.shift[at] == 0)]
    if not len(at):
        return []
    sizes = np.where(are_digits(ink.code), ink.size, np.inf)
    first = where(starts)
    pairs = zip(first[first.searchsorted(at) - 1].tolist(), at.tolist(), strict=True)
    return [digit for start, digit in pairs if sizes[digit] < SMALL_DIGITS * sizes[start:digit].min()]


def _after_padding(ink: Ink, gap: Floats, starts: Mask, font: Indices, pitches: Floats) -> list[int]:
    """The glyphs after a gap that is only the padding around a link or code, as in "( open ) or close ."

    Such a gap is next to punctuation, and the file draws no space in it although the line has drawn spaces.
    """
    undrawn = where(starts[1:] & ~ink.spaced[:-1] & (gap[1:] < MAX_PADDING)) + 1
    at_signs = undrawn[_may_end_padding(ink.code[undrawn]) | _may_start_padding(ink.code[undrawn - 1])]
    padded = [at for at in at_signs.tolist() if _PADDED.search(_around_gap(ink, gap, at))]
    if padded:
        padded = list(compress(padded, np.isin(ink.line[padded], ink.line[ink.spaced])))
    # A gap before a colon or semicolon is padding only after code, since French and "1 : 50" have real ones.
    return [at for at in padded if chr(ink.code[at]) not in ":;" or pitches[font[ink.source[at - 1]]]]


def _around_gap(ink: Ink, gap: Floats, at: int) -> str:
    """The two glyphs on each side of a gap as text, with NUL for that gap and a space for any other."""
    glyphs = range(max(at - 2, 0), min(at + 2, len(gap)))
    gaps = ("\0" if glyph == at else " " * bool(gap[glyph] > NARROWEST_SPACE) for glyph in glyphs)
    return "".join(before + chr(ink.code[glyph]) for before, glyph in zip(gaps, glyphs, strict=True))


def _close_up_spaced_words(ink: Ink, gap: Floats, starts: Mask, first: int, stop: int) -> None:
    """Among lone glyphs, join letters that are evenly spaced for emphasis, with wider gaps around them."""
    letter_gaps = gap[first:stop].tolist()
    spacing = median(letter_gaps)
    if spacing >= SPACED_WORD_GAP:
        return
    for run in _EVEN_GAPS.finditer(bytes([abs(value - spacing) < KERNING for value in letter_gaps])):
        start, end = first + run.start(), first + run.end()
        text = text_of(ink.code[start - 1 : end])
        is_set_off = gap[end : end + 1].min(initial=gap[start - 1]) > spacing + NARROWEST_SPACE
        if text.rstrip(".,;:!?").isalpha() and is_set_off and not ink.spaced[start - 1 : end - 1].any():
            starts[start:end] = False


def _are_spaces(code: NDArray[np.uint32], gap: Floats, glyphs: Indices) -> Mask:
    """Which of the narrow gaps before the glyphs are spaces, and not only room around punctuation."""
    before, current, after = code[glyphs - 1], code[glyphs], code.take(glyphs + 1, mode="clip")
    is_slant = gap[glyphs] < SLANT_GAP
    # A full stop that leads into letters, as in ".txt", starts a word and keeps the space before it.
    leads = (current == ord(".")) & (before != current) & _are_letters(after) & ~is_slant
    leads &= gap.take(glyphs + 1, mode="clip") <= NARROWEST_SPACE
    closes: Mask = _are_closing(current) & ~leads
    # A slight gap in "f(x)" or "2,000" is no space, unless most spaces around it are as narrow.
    is_mark = is_slant & ((before == ord(",")) | _may_follow_slant(current))
    if is_mark.any():
        start = where(gap > LOOSE_SPACE)
        stretch = start.searchsorted(glyphs) - 1
        wider = np.add.reduceat(gap > CLOSING_GAP, start, dtype=np.intp) - 1
        closes |= is_mark & (wider[stretch] >= np.bincount(stretch, is_slant)[stretch])
    return ~closes


def fixed_pitches(glyphs: Glyphs) -> Floats:
    """For each font, its character width in ems if even its narrow letters have that width, else 0."""
    fonts, width = len(glyphs.fonts), glyphs.advance / glyphs.size
    narrow = where(_are_narrow(glyphs.code))
    font = glyphs.font[narrow]
    counts = np.bincount(font, minlength=fonts)
    pitch = np.bincount(font, width[narrow], fonts) / np.maximum(counts, 1)
    plausible = (pitch > FIXED_PITCH[0]) & (pitch < FIXED_PITCH[1])
    if not np.count_nonzero(plausible):
        return np.zeros(fonts)
    candidates = where(plausible[glyphs.font])
    font, code = glyphs.font[candidates], glyphs.code[candidates]
    inked = (code != SPACE) & (code != ord("_"))  # An underscore may stand for a rule of any width.
    spread = np.bincount(font, np.abs(width[candidates] - pitch[font]) * inked, fonts)
    plausible &= spread < WIDTH_ROUNDING * np.bincount(font, minlength=fonts)
    return _shared_by_name(glyphs, pitch * plausible, counts > 0)


def _shared_by_name(glyphs: Glyphs, pitches: Floats, is_measured: Mask) -> Floats:
    """Give a font that shows no narrow letter the pitch of a font of the same name, if its widths agree.

    A file may have one font several times, and a copy may show only signs such as quotation marks.
    """
    named = {font.name: pitch for font, pitch in zip(glyphs.fonts, pitches.tolist(), strict=True) if pitch}
    for at in where(~is_measured).tolist():
        if pitch := named.get(glyphs.fonts[at].name):
            shown = glyphs.font == at
            if np.allclose(glyphs.advance[shown], pitch * glyphs.size[shown], rtol=WIDTH_ROUNDING):
                pitches[at] = pitch
    return pitches
