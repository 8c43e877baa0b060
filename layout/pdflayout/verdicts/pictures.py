"""Tell pages whose text is only a picture of text from pages that just have pictures."""

import numpy as np

from pdflayout.base.arrays import run_lengths, where, with_first
from pdflayout.base.content import Box, Floats, Indices, PageContent

# Shares of the page's area.
_MAX_LOGO = 0.03
_MIN_PAGE_SIZED = 0.7  # a scan may have been given margins; a figure in a paper stays within wider ones
_GRID = 32  # cells along each side when measuring what images cover
_MAX_MEASURED_IMAGES = 4096
_MANY_IMAGES = 20  # some printer drivers draw each word or letter as an image
# Headers, footers and Bates numbers lie within this share of the page from its edge.
_MARGIN = 0.12
_MAX_MARGIN_GLYPHS = 400  # a few lines
_MAX_STAMP_GLYPHS = 25  # "CONFIDENTIAL", or "RECEIVED" and a date

_LETTER_HEIGHTS = (1.5, 100.0)  # in points
# In heights of the taller of two letters.
_MAX_LETTER_WIDTH = 4.0
_MAX_WORD_GAP = 1.5
_MIN_SIZE_CHANGE = 0.03  # neighbouring letters differ in size, unlike the markers of a plot
# In outlines, of which a letter has one or two. A logo has fewer than a line of text, and a chart's
# labels are shorter than one.
_MIN_WORD = 3
_MIN_LINE = 30
_MIN_OUTLINES_BESIDE_TEXT = 200
_OUTLINES_PER_GLYPH = 2


def is_blank(content: PageContent) -> bool:
    """Whether the page shows nothing, or only a background and a rule or two."""
    if len(content.images) or len(content.drawings) or len(content.fills) > 2 or len(content.rules) > 4:
        return False
    return not _glyph_count(content)


def is_scanned(content: PageContent) -> bool:
    """Whether the page has only images, or one the size of the page and no text but a stamp or header."""
    if not len(content.images) or (count := _glyph_count(content)) > _MAX_MARGIN_GLYPHS:
        return False
    x0, top, x1, bottom = page = content.crop_box or (0.0, 0.0, content.width, content.height)
    covered = _covered_share(content.images, page)
    if not count:
        return covered > _MAX_LOGO or len(content.images) >= _MANY_IMAGES
    if covered < _MIN_PAGE_SIZED or content.invisible_text:
        return False
    glyphs = content.glyphs
    across = np.abs((glyphs.x - x0) / (x1 - x0) - 0.5) < 0.5 - _MARGIN
    down = np.abs((glyphs.y - top) / (bottom - top) - 0.5) < 0.5 - _MARGIN
    is_watermark = np.abs((glyphs.angle + 45) % 90 - 45) > 10
    in_body = int(np.count_nonzero(across & down & ~is_watermark & (glyphs.code != 32)))
    # A few words on a wide picture are more likely a slide than a stamp.
    return in_body <= (_MAX_STAMP_GLYPHS if bottom - top > x1 - x0 else 0)


def is_outlined(content: PageContent) -> bool:
    """Whether lines of letter-like shapes far outnumber the page's real text."""
    if len(content.outlines) < _MIN_LINE:
        return False
    count = _glyph_count(content)
    needed = max(_MIN_OUTLINES_BESIDE_TEXT, _OUTLINES_PER_GLYPH * count) if count else _MIN_LINE
    if len(content.outlines) < needed:
        return False
    shortest = _MIN_LINE if count or _looks_like_a_chart(content) else _MIN_WORD
    directions = (content.outlines, content.outlines[:, [1, 0, 3, 2]])
    return any(runs[runs >= shortest].sum() >= needed for runs in map(_letter_runs, directions))


def _looks_like_a_chart(content: PageContent) -> bool:
    """Whether something much larger than a letter is drawn, such as a plotted line or a slice of a pie."""
    extents = content.drawings[:, 2:] - content.drawings[:, :2]
    return len(content.drawings) > 1 and bool((extents.min(axis=1) > _LETTER_HEIGHTS[1]).any())


def _letter_runs(outlines: Floats) -> Indices:
    """The lengths of the runs of shapes that are drawn one after another along a level line."""
    x0, top, x1, bottom = outlines.T
    width, height = x1 - x0, bottom - top
    tallest = np.maximum(height[1:], height[:-1])
    gap = np.maximum(x0[1:] - x1[:-1], x0[:-1] - x1[1:])
    apart = np.maximum(top[1:] - bottom[:-1], top[:-1] - bottom[1:])
    linked = (gap < _MAX_WORD_GAP * tallest) & (apart < tallest / 2)
    linked &= (tallest > _LETTER_HEIGHTS[0]) & (tallest < _LETTER_HEIGHTS[1])
    linked &= np.maximum(width[1:], width[:-1]) < _MAX_LETTER_WIDTH * tallest
    varied = np.abs(np.diff(width)) + np.abs(np.diff(height)) > _MIN_SIZE_CHANGE * tallest
    starts = where(with_first(~linked))
    lengths = run_lengths(starts, len(outlines))
    changes = np.add.reduceat(np.append(False, varied & linked).astype(np.intp), starts)
    # A line is long and flat, unlike a cluster of regions on a map.
    spread = np.maximum.reduceat(bottom, starts) - np.minimum.reduceat(top, starts)
    reach = np.maximum.reduceat(x1, starts) - np.minimum.reduceat(x0, starts)
    letter = np.maximum.reduceat(height, starts)
    is_line = (spread < 2.5 * letter) & (reach > lengths * letter / 8) & (2 * changes >= lengths - 1)
    return np.asarray(lengths[is_line])


def _glyph_count(content: PageContent) -> int:
    return int(np.count_nonzero(content.glyphs.code != 32))


def _covered_share(images: Floats, page: Box) -> float:
    origin, extent = np.array(page[:2] * 2), np.array((page[2] - page[0], page[3] - page[1]) * 2)
    shares = np.clip((images - origin) / extent, 0, 1)
    total = float(np.prod(shares[:, 2:] - shares[:, :2], axis=1).sum())
    if len(images) == 1 or len(images) > _MAX_MEASURED_IMAGES or total < _MIN_PAGE_SIZED:
        return total
    covered = np.zeros((_GRID, _GRID), bool)  # images may overlap
    for x0, top, x1, bottom in np.rint(shares * _GRID).astype(int).tolist():
        covered[top:bottom, x0:x1] = True
    return float(covered.mean())
