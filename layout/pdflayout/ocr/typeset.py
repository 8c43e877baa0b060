"""Turn recognised words into glyphs as orderly as a typesetter's, which is what the geometry expects.

Each line gets one level baseline and one size, and the whole page is turned back by the scan's skew.
"""

import math
from collections.abc import Iterator
from statistics import median

import numpy as np

from pdflayout.base.content import Box, Floats, Font, Glyphs
from pdflayout.base.measures import OCR_SIZE_STEP, SPACE_WIDTH
from pdflayout.ocr.hocr import Seen, SeenLine, SeenWord
from pdflayout.text.bidi import seen_order
from pdflayout.text.patterns import pattern
from pdflayout.text.scripts import is_unspaced
from pdflayout.text.widths import display_width

_FONTS = (Font("OCR"),)
_HEIGHT_IN_EMS = 0.92  # from descenders to ascenders, in common text fonts
# In ems.
_SIDE_BEARING = 0.04  # a word's box holds only its ink
_MIN_SKEW_LINE = 8.0  # the slope of a shorter line is mostly noise
_MAX_RULE_THICKNESS = 0.6
# Photographs and specks give lines in which no word reaches this, out of 100.
_MIN_CONFIDENCE = 20
_DESCENDERS = pattern(r"[gjpqyQ,;()\[\]/@$]")
_DIRECTIONS = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}
_RULE_AS_TEXT = pattern(r"[|¦]+")

Entry = tuple[int, float, float, float, float, float]  # code, x, y, advance, size, angle


def typeset(seen: Seen, page: Box) -> tuple[Glyphs, Floats]:
    """Glyphs and rules on the part of the page that the image shows."""
    lines = [line for line in seen.lines if max(word.confidence for word in line.words) >= _MIN_CONFIDENCE]
    usual = median([_measured_size(line) for line in lines for _ in line.words] or [1.0])
    skew = median([_slope(line) for line in lines if _length(line) > _MIN_SKEW_LINE * usual] or [0.0])
    entries = [entry for line in lines for entry in _entries(line, usual, skew)]
    code, x, y, advance, size, angle = np.array(entries, float).reshape(-1, 6).T
    scale = (page[2] - page[0]) / max(seen.width, 1)

    def to_page(x: Floats, y: Floats) -> tuple[Floats, Floats]:
        level_x, level_y = x + skew * (y - seen.height / 2), y - skew * (x - seen.width / 2)
        return page[0] + level_x * scale, page[1] + level_y * scale

    font = np.zeros(len(code), np.intp)
    x, y = to_page(x, y)
    glyphs = Glyphs(code.astype(np.uint32), x, y.round(2), advance * scale, size * scale, angle, font, _FONTS)
    x0, top, x1, bottom = np.array(seen.separators, float).reshape(-1, 4).T
    x, y = to_page((x0 + x1) / 2, (top + bottom) / 2)
    width, height = x1 - x0, bottom - top
    across, down = width * (width >= height) * scale / 2, height * (width < height) * scale / 2
    thickness = np.minimum(width, height) - abs(skew) * np.maximum(width, height)
    rules = np.column_stack((x - across, y - down, x + across, y + down))
    return glyphs, rules[thickness < _MAX_RULE_THICKNESS * usual]


def _span(box: Box, direction: tuple[int, int]) -> tuple[float, float]:
    """Where a box starts and ends along a direction."""
    ends = box[0] * direction[0] + box[1] * direction[1], box[2] * direction[0] + box[3] * direction[1]
    return min(ends), max(ends)


def _length(line: SeenLine) -> float:
    start, end = _span(line.box, _DIRECTIONS[line.angle])
    return end - start


def _measured_size(line: SeenLine) -> float:
    return max(line.height, 1.0) / _HEIGHT_IN_EMS


def _feet(line: SeenLine) -> list[tuple[float, float]]:
    """For each word, its middle along the line and its baseline across it, judged from its box."""
    dx, dy = _DIRECTIONS[line.angle]
    return [
        (
            sum(_span(word.box, (dx, dy))) / 2,
            _span(word.box, (-dy, dx))[1] - line.descent * bool(_DESCENDERS.search(word.text)),
        )
        for word in line.words
    ]


def _slope(line: SeenLine) -> float:
    if line.baseline:
        return line.baseline[0]
    feet = _feet(line)
    pairs = zip(feet, feet[(len(feet) + 1) // 2 :], strict=False)
    return median([(y1 - y0) / (x1 - x0) for (x0, y0), (x1, y1) in pairs if x1 != x0] or [0.0])


def _middle_of_baseline(line: SeenLine, skew: float) -> tuple[float, float]:
    """Along and across the line. Tesseract gives a baseline only for upright text."""
    middle = sum(_span(line.box, _DIRECTIONS[line.angle])) / 2
    if line.baseline and not line.angle:
        slope, rise = line.baseline
        return middle, line.box[3] - rise + slope * (middle - line.box[0])
    return middle, median(level - skew * (along - middle) for along, level in _feet(line))


def _entries(line: SeenLine, usual: float, skew: float) -> Iterator[Entry]:
    size = usual if math.isclose(_measured_size(line), usual, rel_tol=OCR_SIZE_STEP) else _measured_size(line)
    dx, dy = direction = _DIRECTIONS[line.angle]
    middle, baseline = _middle_of_baseline(line, skew)
    words = sorted(
        (word for word in line.words if not _RULE_AS_TEXT.fullmatch(word.text)),
        key=lambda word: _span(word.box, direction),
    )
    for char, along, advance in _characters(words, direction, size):
        across = baseline + skew * (along - middle)
        yield ord(char), along * dx - across * dy, along * dy + across * dx, advance, size, line.angle


def _characters(
    words: list[SeenWord], direction: tuple[int, int], size: float
) -> Iterator[tuple[str, float, float]]:
    """Each character of a line with its start and advance, and a space between words."""
    spans = [_span(word.box, direction) for word in words]
    for index, (word, (start, end)) in enumerate(zip(words, spans, strict=True)):
        start, end = start - _SIDE_BEARING * size, end + _SIDE_BEARING * size
        following = words[index + 1].text if index + 1 < len(words) else ""
        is_spaced = bool(following) and not (is_unspaced(word.text[-1]) and is_unspaced(following[0]))
        if following:  # boxes sometimes run into the next word
            room = spans[index + 1][0] - (_SIDE_BEARING + SPACE_WIDTH * is_spaced) * size
            end = max(min(end, room), (start + end) / 2 if room > start else start)
        text = seen_order(word.text)
        widths = list(map(display_width, text))
        unit = (end - start) / (sum(widths) or 1)
        for char, width in zip(text, widths, strict=True):
            yield char, start, width * unit
            start += width * unit
        if is_spaced:
            yield " ", end, SPACE_WIDTH * size
