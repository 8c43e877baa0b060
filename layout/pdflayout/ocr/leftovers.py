"""A second look at the ink that Tesseract's page analysis passed over.

It takes a column of short figures for noise, and a table would lose them. Everything that was read is
painted out, and the rest is read as one block, in which only sure words of an ordinary size count.
"""

from collections import Counter
from collections.abc import Callable
from statistics import median

import numpy as np

from pdflayout.base.content import Box
from pdflayout.ocr.hocr import Seen, SeenLine, SeenWord

_MIN_CONFIDENCE = 70  # out of 100
# In heights of the page's usual line.
_WORD_HEIGHTS = (0.45, 1.5)
_MIN_INK = 0.1  # squared: less ink than one figure has
_PAINTED_MARGIN = 3  # in pixels, for the grey edges of letters
_DARK = 128


def with_leftovers(seen: Seen, image: bytes, read_block: Callable[[bytes], Seen]) -> Seen:
    """`seen` and the words that it missed in a PGM image."""
    width, height = int(seen.width), int(seen.height)
    if not seen.lines:  # it takes a page of Hangul, whose letters fall apart, for a picture
        whole = read_block(image)
        confidences = [word.confidence for line in whole.lines for word in line.words]
        return whole if confidences and median(confidences) >= _MIN_CONFIDENCE else seen
    if len(image) < width * height:
        return seen
    usual = median(line.height for line in seen.lines)
    pixels = np.frombuffer(image, np.uint8, offset=len(image) - width * height).reshape(height, width).copy()
    for box in (*(word.box for line in seen.lines for word in line.words), *seen.separators):
        x0, top = (max(int(edge) - _PAINTED_MARGIN, 0) for edge in box[:2])
        pixels[top : int(box[3]) + _PAINTED_MARGIN, x0 : int(box[2]) + _PAINTED_MARGIN] = 255
    if np.count_nonzero(pixels < _DARK) < _MIN_INK * usual**2:
        return seen
    angle = Counter(line.angle for line in seen.lines for _ in line.words).most_common(1)[0][0]
    upright = np.rot90(pixels, angle // 90)
    found = read_block(b"P5 %d %d 255\n" % upright.shape[::-1] + upright.tobytes())
    words = [word for line in found.lines for word in line.words if _is_sure(word, usual)]
    descent = median(line.descent for line in seen.lines)
    turned = [word._replace(box=_turn_back(word.box, angle, width, height)) for word in words]
    return seen._replace(
        lines=seen.lines + [SeenLine([word], word.box, usual, descent, angle, None) for word in turned]
    )


def _is_sure(word: SeenWord, usual_height: float) -> bool:
    is_ordinary = (
        _WORD_HEIGHTS[0] * usual_height <= word.box[3] - word.box[1] <= _WORD_HEIGHTS[1] * usual_height
    )
    return word.confidence >= _MIN_CONFIDENCE and is_ordinary and any(map(str.isalnum, word.text))


def _turn_back(box: Box, angle: int, width: int, height: int) -> Box:
    x0, top, x1, bottom = box
    turned = {
        90: (width - bottom, x0, width - top, x1),
        180: (width - x1, height - bottom, width - x0, height - top),
        270: (top, height - x1, bottom, height - x0),
    }
    return turned.get(angle, box)
