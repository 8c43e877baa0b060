"""Write the small stacked fractions in a line of text on that line.

          1                                 a + b
    add 3 -  cups    ->   add 3 1/2 cups    -----    ->   (a+b)/(2c)
          2                                  2c

While lines are found, a slash stands in for each. A fraction in full size is displayed, and keeps its layout.
"""

import re
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import where
from pdflayout.base.content import Floats, Indices
from pdflayout.base.measures import LEVEL, MAX_LEADING, SAME_MARGIN, SMALLER, TOUCHING
from pdflayout.geometry.lines.baselines import find_lines
from pdflayout.geometry.lines.ink import Ink, text_of
from pdflayout.geometry.lines.overprint import resolve_overprint
from pdflayout.geometry.lines.strikes import MAX_STROKES, STRIKE_HEIGHTS
from pdflayout.geometry.lines.superscripts import LONGEST_SCRIPT, mark_scripts

_SUM_OR_QUOTIENT = re.compile(r".[-−–+±/=]")
_PRODUCT = re.compile(r"[\d)][^\d.,!⁰-⁹¹²³]|[·⋅×*]")


class _Fraction(NamedTuple):
    glyphs: range
    text: str
    bar: int  # among the strokes
    host: int  # a glyph of the line that it stands in


def without_fractions(ink: Ink, strokes: Floats) -> tuple[Ink, Floats, dict[int, str]]:
    """The glyphs with a slash for each fraction, the strokes less their bars, and their texts by source."""
    fractions = _find_fractions(ink, strokes)
    if not fractions:
        return ink, strokes, {}
    ink = ink.take(np.arange(len(ink.code)))  # a copy
    kept = np.ones(len(ink.code), dtype=bool)
    for glyphs, _, bar, host in fractions:
        slash, em, (x0, _, x1, _) = glyphs.start, ink.size[host], strokes[bar]
        kept[slash + 1 : glyphs.stop] = False
        ink.code[slash], ink.y[slash], ink.size[slash] = ord("/"), ink.y[host], em
        inset = min(TOUCHING * em, x1 - x0) / 4  # room for a space, since 3 1/2 is not 31/2
        ink.x0[slash], ink.x1[slash], ink.place[slash] = x0 + inset, x1 - inset, x0 + inset
        ink.spaced[slash - 1] |= text_of(ink.code[slash - 1 : slash]).isalnum()
        ink.spaced[slash] = text_of(ink.code[glyphs.stop : glyphs.stop + 1]).isalnum()
    texts = {int(ink.source[own.glyphs.start]): own.text for own in fractions}
    return ink.take(kept), np.delete(strokes, [own.bar for own in fractions], axis=0), texts


def with_fractions(ink: Ink, texts: dict[int, str]) -> Ink:
    """The glyphs with each fraction spelt out in the room of its slash."""
    if not texts:
        return ink
    slashes = where(np.isin(ink.source, list(texts)) & (ink.code == ord("/")))
    spelt = [texts[source] for source in ink.source[slashes].tolist()]
    copies = np.ones(len(ink.code), np.intp)
    copies[slashes] = list(map(len, spelt))
    ink = ink.take(np.arange(len(copies)).repeat(copies))
    for stop, text in zip(copies.cumsum()[slashes].tolist(), spelt, strict=True):
        start = stop - len(text)
        edges = np.linspace(ink.x0[start], ink.x1[start], len(text) + 1)
        ink.code[start:stop], ink.spaced[start : stop - 1] = list(map(ord, text)), False
        ink.x0[start:stop], ink.x1[start:stop] = edges[:-1], edges[1:]
    return ink


def _find_fractions(ink: Ink, strokes: Floats) -> list[_Fraction]:
    """A numerator is drawn just before its denominator, so the pen goes back and down across their bar."""
    bars = where(strokes[:, 1] == strokes[:, 3])
    if not 0 < len(bars) <= MAX_STROKES:
        return []
    step = ink.y[1:] - ink.y[:-1]
    turns = where(step > LEVEL * ink.size[1:])
    turns = turns[(ink.x0[turns + 1] < ink.x1[turns]) & (step[turns] < MAX_LEADING * ink.size[turns + 1])]
    turns = turns[:MAX_STROKES, None]
    x0, y, x1, _ = strokes[bars].T
    slack = SAME_MARGIN * ink.size[turns + 1]
    # The longer of the two is as long as the bar.
    is_snug = (np.abs(ink.x0[turns + 1] - x0) < slack) | (np.abs(ink.x1[turns] - x1) < slack)
    pairs = zip(*(is_snug & (ink.y[turns] < y) & (y < ink.y[turns + 1])).nonzero(), strict=True)
    fractions: list[_Fraction] = []
    for turn, bar in pairs:
        fraction = _fraction_at(ink, int(turns[turn, 0]) + 1, strokes, int(bars[bar]))
        if fraction and not (fractions and fraction.glyphs.start < fractions[-1].glyphs.stop):
            fractions.append(fraction)
    return fractions


def _fraction_at(ink: Ink, turn: int, strokes: Floats, number: int) -> _Fraction | None:
    bar = strokes[number]
    x0, y, x1, _ = bar.tolist()
    upper = _beside_bar(ink, np.arange(turn - 1, max(turn - LONGEST_SCRIPT, 0) - 1, -1), bar, -1)[::-1]
    lower = _beside_bar(ink, np.arange(turn, min(turn + LONGEST_SCRIPT, len(ink.y))), bar, 1)
    if not len(upper) or not len(lower):
        return None
    glyphs = range(int(upper[0]), int(lower[-1]) + 1)
    em = ink.size[glyphs].max()
    rooms = [(ink.x0[part].min() - x0, x1 - ink.x1[part].max()) for part in (upper, lower)]
    is_centred = all(abs(before - after) < 2 * SAME_MARGIN * em for before, after in rooms)
    hosts = [
        near
        for near in (glyphs.start - 1, glyphs.stop)
        if 0 <= near < len(ink.y)
        and em < SMALLER * ink.size[near]
        and STRIKE_HEIGHTS[0] < (ink.y[near] - y) / ink.size[near] < STRIKE_HEIGHTS[1]
    ]
    if not (is_centred and hosts):
        return None
    return _Fraction(glyphs, _as_quotient(_spelt(ink, upper), _spelt(ink, lower)), number, hosts[0])


def _beside_bar(ink: Ink, glyphs: Indices, bar: Floats, side: int) -> Indices:
    """The first of the glyphs, as far as they lie just over the bar or, if `side` is 1, under it."""
    x0, y, x1, _ = bar.tolist()
    centre, away = (ink.x0[glyphs] + ink.x1[glyphs]) / 2, (ink.y[glyphs] - y) * side
    is_beside = (x0 < centre) & (centre < x1) & (away > 0) & (away < MAX_LEADING / 2 * ink.size[glyphs].max())
    return glyphs[np.logical_and.accumulate(is_beside)]


def _spelt(ink: Ink, glyphs: Indices) -> str:
    part = ink.take(glyphs)
    return text_of(mark_scripts(resolve_overprint(find_lines(part, float(part.size.max()))[0])).code)


def _as_quotient(numerator: str, denominator: str) -> str:
    if _SUM_OR_QUOTIENT.search(numerator):
        numerator = f"({numerator})"
    if _SUM_OR_QUOTIENT.search(denominator) or _PRODUCT.search(denominator):
        denominator = f"({denominator})"
    return f"{numerator}/{denominator}"
