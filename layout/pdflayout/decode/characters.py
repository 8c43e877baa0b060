"""From glyphs, which may stand for any number of characters, to one entry for each character."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pdflayout.base import limits
from pdflayout.base.arrays import where
from pdflayout.base.content import Box, Floats, Font, Glyphs, Hiding, Indices
from pdflayout.base.measures import WORD_SPACE
from pdflayout.base.tags import PageTags
from pdflayout.text.bidi import clusters_of, seen_order

_SOFT_HYPHEN = 0xAD


class PlacedGlyphs(NamedTuple):
    """Glyphs on the page. The text of each is `texts[text]`."""

    texts: list[str]
    text: Indices
    x: Floats
    y: Floats
    advance: Floats
    size: Floats
    angle: Floats
    font: Indices
    run: Indices
    hidden: Hiding | None = None
    mark: Indices | None = None


def spell_out(
    placed: PlacedGlyphs, fonts: tuple[Font, ...], ink_boxes: dict[int, Box], tags: PageTags | None
) -> Glyphs:
    """`ink_boxes` has those that are known, by position in `placed.texts`."""
    texts, text, x, y, advance, size, angle, font, run, hidden, mark = placed
    characters = "".join(texts)
    if len(characters) == len(texts) and "" not in texts:
        code = np.frombuffer(characters.encode("utf-32-le"), "<u4").astype(np.uint32).take(text)
    else:
        lengths = np.fromiter(map(len, texts), np.intp, len(texts))
        count = lengths[text]
        limits.GLYPHS.check(max(int(count.sum()), int(lengths.sum())))
        parts = [_shares(each) for each in texts]
        table = np.array([share for part in parts for share in part], float).reshape(-1, 3)
        glyph = np.arange(len(text)).repeat(count)
        row = np.arange(len(glyph)) + ((lengths.cumsum() - lengths)[text] - (count.cumsum() - count))[glyph]
        x, y, advance, size, angle = (array.take(glyph) for array in (x, y, advance, size, angle))
        font, run, hidden = font.take(glyph), run.take(glyph), None if hidden is None else hidden[glyph]
        text, mark = text.take(glyph), None if mark is None else mark[glyph]
        code, offset = table[:, 0].astype(np.uint32)[row], table[row, 1] * advance
        later = where(offset)
        x[later] += offset[later] * np.cos(np.radians(angle[later])).round(12)
        y[later] += offset[later] * np.sin(np.radians(angle[later])).round(12)
        advance = advance * table[row, 2]
    ink_box = None
    if ink_boxes:
        by_text = np.full((len(texts), 4), np.nan)
        by_text[list(ink_boxes)] = list(ink_boxes.values())
        ink_box = by_text.take(text, axis=0)
    glyphs = Glyphs(code, x, y, advance, size, angle, font, fonts, hidden, ink_box, mark, tags, run)
    if "\xad" in characters and len(soft := where((code == _SOFT_HYPHEN) & (advance > 0))):
        _harden_hyphens(glyphs, soft)
    return glyphs


def _shares(text: str) -> tuple[tuple[float, float, float], ...]:
    return ((ord(text), 0.0, 1.0),) if len(text) == 1 else _shares_of_several(text)


@lru_cache(maxsize=256)
def _shares_of_several(text: str) -> tuple[tuple[float, float, float], ...]:
    """Each character as seen along the line: its code, and its start and width as parts of the advance."""
    clusters = clusters_of(seen_order(text))
    return tuple(
        (ord(char), (index + bool(is_mark)) / len(clusters), 0.0 if is_mark else 1 / len(clusters))
        for index, cluster in enumerate(clusters)
        for is_mark, char in enumerate(cluster)
    )


def _harden_hyphens(glyphs: Glyphs, at: Indices) -> None:
    """Make U+00AD a hyphen inside a line, after a digit or alone. Many fonts map their hyphen to it."""
    before, last = np.maximum(at - 1, 0), len(glyphs) - 1
    after = np.minimum(at + 1 + (glyphs.code.take(at + 1, mode="clip") == 32), last)
    reach = glyphs.advance[at] + glyphs.size[at] * WORD_SPACE
    distance = np.hypot(glyphs.x[after] - glyphs.x[at], glyphs.y[after] - glyphs.y[at])
    is_inside = (at < last) & (distance < reach) & (glyphs.code[after] != 32)
    gap = np.hypot(glyphs.x[at] - glyphs.x[before], glyphs.y[at] - glyphs.y[before]) - glyphs.advance[before]
    is_alone = (at == 0) | (gap > glyphs.size[at] * WORD_SPACE)
    is_after_digit = (glyphs.code[before] >= ord("0")) & (glyphs.code[before] <= ord("9"))
    glyphs.code[at[is_inside | is_alone | is_after_digit]] = ord("-")
