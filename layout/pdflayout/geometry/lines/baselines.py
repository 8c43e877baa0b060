"""Bin glyphs into printed lines, whatever the order in which they were drawn.

Glyphs of one size that follow each other on one baseline form a piece. Neighbouring pieces then join:

                        [2]                 a smaller piece joins the one line that it is nearest to
    [The bay covers 40 km] [and] [is]
                                     [shallow]     pieces of one size join across a small step

Baselines are numbered from the top, and a line takes the number of its longest piece's. Lines of neighbouring
columns can share a number. Only gaps tell them apart, and that is left to the later stages.
"""

import math
from typing import NamedTuple

import numpy as np

from pdflayout.base.arrays import (
    cluster,
    components,
    count_between,
    expand_ranges,
    greatest,
    middle,
    run_lengths,
    run_starts,
    where,
    with_first,
)
from pdflayout.base.content import Floats, Indices, Mask
from pdflayout.base.evidence import MOST
from pdflayout.base.limits import MAX_PAIRS, MAX_TRIED
from pdflayout.base.measures import ASCENT, MAX_RAISE, ROUNDING, SAME_ROW, SMALLER, WORD_SPACE
from pdflayout.geometry.lines.bullets import with_bullets_on_baseline
from pdflayout.geometry.lines.directions import turn
from pdflayout.geometry.lines.ink import SUPERSCRIPT, Ink, among, text_of

# In ems.
PIECE_GAP = 0.8  # A wider gap ends a piece. It is more than a word space and less than a gutter.
MAX_STEP = 0.33  # Pieces of one size join across this step, as OCR words drift and symbol fonts sit high.
MIN_RAISE = 0.17  # A sign from another font may sit this high without being a superscript.
MAX_DROP = 0.4  # A subscript is at most this far below its line.
ATTACHED = 0.12  # A script this near a word touches it. A word space is wider.
HANGS = (0.55, 1.0)  # TeX puts the origin of ∑ or √ this far above its line. The line above is further.

NO_SMALLER = 0.97  # Sizes in a higher ratio are the same.
TINY = 0.4  # A piece under this share of its neighbour's size is other text, and no script.
DROP_CAP = 1.7  # A capital that spans two lines is at least so many times as large as their text.

SHORT_SCRIPT = 8  # An exponent, an index or a list of two references has at most so many glyphs.
MIN_LABEL = 3  # The label of a field starts with at least so many letters, and a mark such as "TM" has fewer.
MIN_SKEW_EVIDENCE = 8  # So many steps between words must agree before a page counts as skewed.
MIN_SLOPE = 0.002  # On a lesser slope, a line drifts by less than a step across the whole page.
MAX_PAGE_SKEW = 10.0  # At more degrees, the step between two words is too large to tell their line.
LAYERS = 4  # Each baseline has so many line numbers, for text that is drawn over other text.
MAX_LIMITS = 12  # The text that follows a sum is sought within so many glyphs, as its limits come first.

_are_hanging = among("∑∏∐∫∮√⋂⋃⋀⋁")


class _Pieces(NamedTuple):
    start: Indices  # its first glyph
    length: Indices  # in glyphs
    x0: Floats
    x1: Floats
    y: Floats
    size: Floats
    baseline: Indices  # the number of its baseline


def find_lines(ink: Ink, em: float) -> tuple[Ink, float]:
    """The glyphs in order along their lines, and the degrees by which a skewed page had to be turned."""
    ink, pieces = _find_pieces(with_bullets_on_baseline(_with_operators_lowered(ink)), em)
    a, b = _neighbours(ink, pieces)
    if not len(a) and greatest(pieces.size) < DROP_CAP * em:  # as on a page of plain prose
        return ink._replace(line=ink.line * LAYERS), 0.0
    skew = _skew(pieces, a, b)
    if skew:
        ink, pieces = _find_pieces(_straighten(ink, pieces, skew), em)
        a, b = _neighbours(ink, pieces)
    scripts, hosts = _scripts(ink, pieces, a, b, em)
    level = _level(pieces, a, b)
    links = zip(a[level].tolist() + scripts.tolist(), b[level].tolist() + hosts.tolist(), strict=True)
    line = _line_numbers(pieces, np.array(components(len(pieces.x0), links)), scripts)
    shifted = np.abs(pieces.y[scripts] - pieces.y[hosts]) > ROUNDING * pieces.size[hosts]
    guests, hosts = scripts[shifted], hosts[shifted]
    if drop_caps := _drop_caps(ink, pieces, em):
        caps, firsts, joined = map(np.array, zip(*drop_caps, strict=True))
        ink.x1[(pieces.start + pieces.length - 1)[caps[joined]]] = pieces.x0[firsts[joined]]
        line[caps] = line[firsts]
        guests, hosts = np.append(guests, caps), np.append(hosts, firsts)
    return _seat(ink, pieces, line, guests, hosts), skew


def _with_operators_lowered(ink: Ink) -> Ink:
    """Give a sum or a root the baseline of the text beside it. TeX hangs them from a point above the line."""
    hanging = where(_are_hanging(ink.code[:-1]))
    if not len(hanging):
        return ink
    y = ink.y.copy()
    for at in hanging[::-1].tolist():
        em = ink.size[at]
        # Smaller glyphs are skipped, since they are its limits.
        near = at - 1, *range(at + 1, min(at + MAX_LIMITS, len(y)))
        beside = [other for other in near if ink.size[other] > SMALLER * em]
        for other in beside[:2] if at else beside[1:2]:
            is_near = -MAX_LIMITS * em < ink.x0[other] - ink.x1[at] < MAX_LIMITS * em / 2
            if is_near and HANGS[0] < (y[other] - ink.y[at]) / em < HANGS[1] and _is_clear(ink, at, other):
                y[at] = y[other]
                break
    return ink._replace(y=y)


def _is_clear(ink: Ink, at: int, other: int) -> bool:
    """Whether a glyph is level with neither neighbour, and `other` lies on the side on which it is drawn."""
    neighbours = [near for near in (at - 1, at + 1) if near >= 0 and not _are_hanging(ink.code[near])]
    is_alone = all(abs(ink.y[near] - ink.y[at]) > ROUNDING * ink.size[at] for near in neighbours)
    return is_alone and bool((ink.x0[other] > ink.x0[at]) == (other > at))


def _find_pieces(ink: Ink, em: float) -> tuple[Ink, _Pieces]:
    ink = ink._replace(line=_baselines(ink, em)).in_line_order()
    size = ink.size
    apart = (ink.line[1:] != ink.line[:-1]) | (ink.x0[1:] - ink.x1[:-1] > PIECE_GAP * size[1:])
    apart |= (size[1:] < SMALLER * size[:-1]) | (size[:-1] < SMALLER * size[1:])
    start = where(with_first(apart))
    x1 = np.maximum.reduceat(ink.x1, start)
    count = run_lengths(start, len(size))
    return ink, _Pieces(start, count, ink.x0[start], x1, ink.y[start], size[start], ink.line[start])


def _baselines(ink: Ink, em: float) -> Indices:
    """A number for each glyph's baseline, counted from the top."""
    start = run_starts(ink.y)
    y = ink.y[start]
    number = cluster(y, ROUNDING * em)
    top = np.full(len(y), np.inf)
    np.minimum.at(top, number, y)
    # Drifting words can chain many baselines into one cluster, so one that is taller than a row is cut up.
    rung = (y - top[number]) // (SAME_ROW * em)
    if np.count_nonzero(rung):
        number = cluster(number * (rung.max() + 1) + rung, 0.5)
    return number.repeat(run_lengths(start, len(ink.y)))


def _neighbours(ink: Ink, pieces: _Pieces) -> tuple[Indices, Indices]:
    """Pairs of a piece and one that touches or overlaps it, on a baseline near enough for a script."""
    baseline_y = pieces.y[with_first(pieces.baseline[1:] != pieces.baseline[:-1])]
    reach = MAX_RAISE * pieces.size
    near = min(MAX_TRIED, MAX_PAIRS // len(reach) + 1)
    first = np.maximum(baseline_y.searchsorted(pieces.y - reach), pieces.baseline - near)
    stop = np.minimum(baseline_y.searchsorted(pieces.y + reach), pieces.baseline + near + 1)
    piece, baseline = expand_ranges(first, stop)
    gap = PIECE_GAP * pieces.size[piece]
    starts = ink.position(pieces.baseline, pieces.x0)
    ends = np.maximum.accumulate(ink.position(pieces.baseline, pieces.x1))
    left = ends.searchsorted(ink.position(baseline, pieces.x0[piece]) - gap)
    right = starts.searchsorted(ink.position(baseline, pieces.x1[piece]) + gap)
    query, other = expand_ranges(left, np.minimum(right, left + pieces.length[piece] + 2))
    piece = piece[query]
    distinct = piece != other
    return piece[distinct], other[distinct]


def _level(pieces: _Pieces, a: Indices, b: Indices) -> Mask:
    """Which pairs are plainly on one line: they share a baseline, or have one size and only a small step."""
    small, large = np.minimum(pieces.size[a], pieces.size[b]), np.maximum(pieces.size[a], pieces.size[b])
    step = np.abs(pieces.y[a] - pieces.y[b])
    one_baseline: Mask = (pieces.baseline[a] == pieces.baseline[b]) & (small >= TINY * large)
    return one_baseline | ((small >= SMALLER * large) & (step <= MAX_STEP * small))


def _scripts(
    ink: Ink, pieces: _Pieces, host: Indices, script: Indices, body: float
) -> tuple[Indices, Indices]:
    """The smaller pieces that belong to a larger neighbour, and for each the nearest such neighbour."""
    em, length, host_length = pieces.size[host], pieces.length[script], pieces.length[host]
    ratio, drop = pieces.size[script] / em, (pieces.y[script] - pieces.y[host]) / em
    gap = np.maximum(pieces.x0[script] - pieces.x1[host], pieces.x0[host] - pieces.x1[script]) / em
    fits = (ratio < SMALLER) & (ratio >= TINY) & (drop <= MAX_DROP) & (gap <= WORD_SPACE)
    # A few glyphs that touch a word are its script even if they are nearly its size, or lie further down.
    is_short = length <= SHORT_SCRIPT
    is_brief = 2 * length <= np.minimum(host_length, SHORT_SCRIPT)
    lesser = (ratio < NO_SMALLER) | ((ratio < 1 / NO_SMALLER) & is_brief)
    touches = _touches(ink, pieces, host, script)
    fits |= touches & lesser & (ratio >= TINY) & is_short
    # A raised word with a capital is no script unless it touches. It is a label, as in the corner of a field.
    for pair in where(fits & ~touches & (drop < -MIN_RAISE) & (length >= MIN_LABEL)).tolist():
        opening = text_of(ink.code[pieces.start[script[pair]] :][:MIN_LABEL])
        fits[pair] = not (opening.isalpha() and opening[0].isupper())
    # A long piece is no script if it overlaps its neighbour, or is more than twice as long as that.
    fits &= is_short | ((gap > -PIECE_GAP) & (length <= 2 * host_length))
    # A piece in the body's size must be very short, as it can only be the footnote mark of a title.
    fits &= (pieces.size[script] < NO_SMALLER * body) | (length <= SHORT_SCRIPT // 2)
    # A small host on the same baseline is the last choice. In "1,†" both marks belong to the word before.
    is_fellow = (np.abs(drop) < ROUNDING) & (em < SMALLER * body)
    host, script = host[fits], script[fits]
    order = np.lexsort((np.abs(drop[fits]) + np.maximum(gap[fits], 0), is_fellow[fits], script))
    host, script = host[order], script[order]
    nearest = with_first(script[1:] != script[:-1])[: len(script)]
    return script[nearest], host[nearest]


def _touches(ink: Ink, pieces: _Pieces, host: Indices, script: Indices) -> Mask:
    """Whether each script starts where a glyph of its host's baseline ends, or ends where the host starts."""
    reach = ATTACHED * pieces.size[host]
    ends = np.maximum.accumulate(ink.position(ink.line, ink.x1))
    follows = count_between(ends, ink.position(pieces.baseline[host], pieces.x0[script]), reach) > 0
    return follows | (np.abs(pieces.x1[script] - pieces.x0[host]) < reach)


def _line_numbers(pieces: _Pieces, group: Indices, scripts: Indices) -> Indices:
    """For each piece, the number of the baseline of the longest piece in its group that is no script."""
    baselines, length = len(group), pieces.length.copy()
    length[scripts] = 0
    best = np.zeros(len(group), dtype=np.intp)
    np.maximum.at(best, group, length * baselines + pieces.baseline)
    return best[group] % baselines


def _drop_caps(ink: Ink, pieces: _Pieces, body: float) -> list[tuple[int, int, bool]]:
    """Each large initial beside several lines, with the piece after it and whether the two are one word."""
    found = []
    large = (pieces.length <= 2) & (pieces.size >= DROP_CAP * body)
    for cap in where(large)[:MAX_TRIED].tolist():
        em, glyph = pieces.size[cap], pieces.start[cap] + pieces.length[cap] - 1
        rise, gap = pieces.y[cap] - pieces.y, (pieces.x0 - pieces.x1[cap]) / pieces.size
        beside = (rise > -MAX_DROP * pieces.size) & (rise < ASCENT * em) & (np.abs(gap) < 2 * PIECE_GAP)
        lines = where(beside & (pieces.size * DROP_CAP <= em))
        if len(lines) > 1 and chr(ink.code[glyph]).isupper():
            first, last = lines[0], lines[-1]
            if rise[first] - rise[last] > SMALLER * pieces.size[first]:
                is_close = gap[first] < gap[last] + MAX_STEP / 2 and not ink.spaced[glyph]
                found.append((cap, first, is_close and _may_be_one_word(ink, pieces, cap, first)))
    return found


def _may_be_one_word(ink: Ink, pieces: _Pieces, cap: int, text: int) -> bool:
    """Whether a large piece is one letter and no capitalised word follows, unlike "5M users" or "Q How"."""
    large = text_of(ink.code[pieces.start[cap] :][: pieces.length[cap]])
    opening = text_of(ink.code[pieces.start[text] :][:2])
    return not (large[:-1].isalnum() or (opening[:1].isupper() and opening[1:].islower()))


def _seat(ink: Ink, pieces: _Pieces, line: Indices, guests: Indices, hosts: Indices) -> Ink:
    """Put the glyphs on their lines. Scripts and drop caps take the baseline and size of their hosts."""
    ink = ink._replace(line=(line * LAYERS).repeat(pieces.length))
    if len(guests):
        host = np.arange(len(line))
        host[guests] = hosts
        guest, glyph = expand_ranges(pieces.start[guests], (pieces.start + pieces.length)[guests])
        y, size, place = ink.y.copy(), ink.size.copy(), ink.place.copy()
        y[glyph], size[glyph] = pieces.y[host[hosts]][guest], pieces.size[host[hosts]][guest]
        place[glyph] = _script_starts(ink, glyph)
        shift = np.zeros(len(y), np.int8)
        shift[glyph] = _shifts(ink, glyph, y[glyph], size[glyph])
        ink = ink._replace(y=y, size=size, place=place, shift=shift)
    return ink if (line == pieces.baseline).all() else ink.in_line_order()


def _shifts(ink: Ink, glyph: Indices, y: Floats, size: Floats) -> Floats:
    """For each script glyph, the value of `Ink.shift`, given the baseline and size of its host."""
    is_superscript = (y - ink.y[glyph] > MIN_RAISE * size) & (ink.size[glyph] < SMALLER * size)
    return np.where(is_superscript, SUPERSCRIPT, np.sign(ink.y[glyph] - y))


def _script_starts(ink: Ink, glyph: Indices) -> Floats:
    """For each script glyph, the x at which its script starts. Sorting by it keeps stacked scripts whole."""
    gap = np.abs(ink.x0[glyph[1:]] - ink.x1[glyph[:-1]]) / ink.size[glyph[1:]]
    start = where(with_first((gap > WORD_SPACE / 2) | (glyph[1:] != glyph[:-1] + 1)))
    return ink.x0[glyph[start]].repeat(run_lengths(start, len(glyph)))


def _skew(pieces: _Pieces, a: Indices, b: Indices) -> float:
    """The slope, in degrees, of an OCR layer whose words are level but each a little lower than the last.

    Only steps that add up count: a word that is lower than the one before it, and higher than the one after.
    The text after a subscript steps back to where it was, so a level page has none.
    """
    least = max(MIN_SKEW_EVIDENCE, len(pieces.x0) / 5)
    follows = (pieces.x0[b] > pieces.x1[a]) & (pieces.baseline[a] != pieces.baseline[b])
    if np.count_nonzero(follows) < least:
        return 0.0
    follows &= _level(pieces, a, b)
    a, b = a[follows], b[follows]
    if len(a) < least:
        return 0.0
    slopes = (pieces.y[b] - pieces.y[a]) / (pieces.x0[b] - pieces.x0[a])
    slope = middle(slopes)
    agrees = slopes * slope > 0
    adds_up = agrees & (np.isin(a, b[agrees]) | np.isin(b, a[agrees]))
    is_agreed = np.count_nonzero(agrees) >= MOST * len(slopes) and np.count_nonzero(adds_up) >= least
    degrees = math.degrees(math.atan(slope))
    return degrees if is_agreed and abs(slope) >= MIN_SLOPE and abs(degrees) <= MAX_PAGE_SKEW else 0.0


def _straighten(ink: Ink, pieces: _Pieces, skew: float) -> Ink:
    """Turn the page, moving each run of level glyphs as a whole so that it stays level."""
    start = np.union1d(run_starts(ink.y), pieces.start)
    count = run_lengths(start, len(ink.y))
    x, y = turn(ink.x0[start], ink.y[start], skew)
    shift = (x - ink.x0[start]).repeat(count)
    return ink._replace(x0=ink.x0 + shift, x1=ink.x1 + shift, place=ink.x0 + shift, y=y.repeat(count))
