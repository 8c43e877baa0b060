"""Give raised glyphs, and lowered ones that would change a figure, the characters that say so."""

import numpy as np

from pdflayout.base.arrays import run_lengths, run_starts, where
from pdflayout.base.content import Floats, Mask
from pdflayout.base.measures import TOUCHING, WORD_SPACE
from pdflayout.geometry.lines.ink import SUPERSCRIPT, Ink, are_digits, text_of
from pdflayout.text.markers import is_bullet
from pdflayout.text.raising import is_degree_sign, is_figure_script, lowered, raised
from pdflayout.text.scripts import is_unspaced

CONTEXT = 8  # So many glyphs on each side of a script are read to tell what it belongs to.
LONGEST_SCRIPT = 40  # A run of more glyphs is small print beside large, or the reading of a Japanese word.
RAISED_FOOT = 0.2  # A figure whose foot is more ems above the baseline is raised. Most such are at 0.35.
LOWERED_HEAD = 0.36  # A figure whose top is fewer ems high is lowered. Even old-style ones reach 0.4.


def with_script_figures(ink: Ink, ink_box: Floats | None) -> Ink:
    """Mark the figures that a font itself raises or lowers. They have the size and baseline of plain ones."""
    if ink_box is None:
        return ink
    figures = where(are_digits(ink.code) & (ink.shift == 0))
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
    # Whether each glyph touches the next one on its line.
    touches = (ink.x0[1:] - ink.x1[:-1] < TOUCHING * ink.size[:-1]) & (ink.line[1:] == ink.line[:-1])
    starts = run_starts(ink.shift + 4 * ink.line)
    lengths, shifts = run_lengths(starts, len(text)), ink.shift[starts]
    runs = np.array((shifts, starts, starts + lengths)).T[(shifts != 0) & (lengths <= LONGEST_SCRIPT)]
    for shift, start, stop in runs.tolist():
        script = text[start:stop]
        if script[0] in "−–-" and script[1:].isdigit():  # A sign's font may understate its width.
            x1[start] = max(x1[start], min(ink.x0[start + 1], x1[start] + WORD_SPACE * ink.size[start]))
        before, following = _context(ink, text, touches, start, stop)
        after = text[stop] if following and touches[stop - 1] else ""
        is_dash = script in ("-", "–") and not before and not after
        if is_dash or (is_bullet(script) and before[-1:] in ("", " ")):
            continue  # A small bullet stands above the baseline.
        if shift < 0 and is_degree_sign(script, before, following):
            code[start] = ord("°")
            continue
        if shift == SUPERSCRIPT or is_figure_script(script, before, after):
            written = raised(script, before, after) if shift < 0 else lowered(script)
            if len(written) == len(script):
                code[start:stop] = list(map(ord, written))
            elif not any(map(is_unspaced, script)):  # Small text over ideographs is no exponent.
                wrapped.append((start, stop))
    return _with_brackets(ink._replace(code=code, x1=x1), wrapped)


def _context(ink: Ink, text: str, touches: Mask, start: int, stop: int) -> tuple[str, str]:
    """The few glyphs before a script on its line and the few after it, with a space for each gap."""
    line_start, line_stop = ink.line.searchsorted([ink.line[start], ink.line[start] + 1]).tolist()
    first, end = max(start - CONTEXT, line_start), min(stop + CONTEXT, line_stop)
    before = [text[at] if touches[at] else text[at] + " " for at in range(first, start)]
    after = [text[at] if touches[at - 1] else " " + text[at] for at in range(stop, end)]
    return "".join(before), "".join(after)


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
