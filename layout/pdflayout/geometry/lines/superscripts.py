"""Give raised glyphs, and lowered ones that would change a figure, the characters that say so."""

from itertools import pairwise

import numpy as np

from pdflayout.base.arrays import run_starts, where
from pdflayout.base.content import Floats
from pdflayout.base.measures import TOUCHING, WORD_SPACE
from pdflayout.geometry.lines.ink import SUPERSCRIPT, Ink, text_of
from pdflayout.text.markers import is_bullet
from pdflayout.text.raising import is_degree_sign, is_figure_script, lowered, raised
from pdflayout.text.scripts import is_unspaced

CONTEXT = 8  # glyphs before a script that say what it belongs to
LONGEST_SCRIPT = 40  # glyphs; a longer run is small print beside large, or a reading over a word
RAISED_FOOT = 0.2  # ems above the baseline; a plain figure stands on it, and a superior one at about 0.35
LOWERED_HEAD = 0.36  # ems; even an old-style figure is as tall as an x, which is 0.4 or more


def with_script_figures(ink: Ink, ink_box: Floats | None) -> Ink:
    """Shift a font's raised and lowered figures, which have the size and the baseline of plain ones."""
    if ink_box is None:
        return ink
    figures = where((ink.code >= ord("0")) & (ink.code <= ord("9")) & (ink.shift == 0))
    _, bottom, _, top = ink_box[ink.source[figures]].T
    shift = ink.shift.copy()
    shift[figures[bottom > RAISED_FOOT]] = SUPERSCRIPT
    shift[figures[(top < LOWERED_HEAD) & (bottom < 0)]] = 1
    return ink._replace(shift=shift)


def mark_scripts(ink: Ink) -> Ink:
    if not np.count_nonzero(ink.shift):
        return ink
    text, code, x1 = text_of(ink.code), ink.code.copy(), ink.x1.copy()
    wrapped = []
    starts = run_starts(ink.shift + 4 * ink.line)
    runs = pairwise([*starts.tolist(), len(text)])
    for shift, (start, stop) in zip(ink.shift[starts].tolist(), runs, strict=True):
        script = text[start:stop]
        if not shift or stop - start > LONGEST_SCRIPT:
            continue
        if script[0] in "−–-" and script[1:].isdigit():  # a sign's font may understate its width
            x1[start] = max(x1[start], min(ink.x0[start + 1], x1[start] + WORD_SPACE * ink.size[start]))
        before, after = _before(ink, text, start), text[stop : stop + 1] * _touches_next(ink, stop - 1)
        is_dash = script in ("-", "–") and not before and not after
        if is_dash or (is_bullet(script) and before[-1:] in ("", " ")):
            continue  # A small bullet stands above the baseline.
        if shift < 0 and is_degree_sign(script, before, _after(ink, text, stop)):
            code[start] = ord("°")
            continue
        if shift == SUPERSCRIPT or is_figure_script(script, before, after):
            written = raised(script, before, after) if shift < 0 else lowered(script)
            if len(written) == len(script):
                code[start:stop] = list(map(ord, written))
            elif not any(map(is_unspaced, script)):  # ruby is no exponent
                wrapped.append((start, stop))
    return _with_brackets(ink._replace(code=code, x1=x1), wrapped)


def _before(ink: Ink, text: str, start: int) -> str:
    """The few glyphs before one on its line, with their spaces."""
    glyphs = (at for at in range(max(start - CONTEXT, 0), start) if ink.line[at] == ink.line[start])
    return "".join(text[at] + " " * (not _touches_next(ink, at)) for at in glyphs)


def _after(ink: Ink, text: str, stop: int) -> str:
    """The few glyphs from `stop` on that are on the line of the one before, with their spaces."""
    glyphs = (at for at in range(stop, min(stop + CONTEXT, len(text))) if ink.line[at] == ink.line[stop - 1])
    return "".join(" " * (not _touches_next(ink, at - 1)) + text[at] for at in glyphs)


def _touches_next(ink: Ink, glyph: int) -> bool:
    if glyph + 1 == len(ink.code) or ink.line[glyph] != ink.line[glyph + 1]:
        return False
    return bool(ink.x0[glyph + 1] - ink.x1[glyph] < TOUCHING * ink.size[glyph])


def _with_brackets(ink: Ink, runs: list[tuple[int, int]]) -> Ink:
    """The glyphs with ^( before each run and ) after it, which take no room."""
    if not runs:
        return ink
    starts, lasts = np.array(runs).T - [[0], [1]]
    copies = np.ones(len(ink.code), np.intp)
    copies[starts] += 2
    copies[lasts] += 1
    first = copies.cumsum() - copies
    ink = ink.take(np.arange(len(copies)).repeat(copies))
    closing = (first + copies - 1)[lasts]
    for opening, char in ((first[starts], "^"), (first[starts] + 1, "(")):
        ink.code[opening], ink.x1[opening], ink.spaced[opening] = ord(char), ink.x0[opening], False
    ink.code[closing], ink.x0[closing], ink.spaced[closing - 1] = ord(")"), ink.x1[closing], False
    return ink
