"""Run the stages of the geometry, once for each direction of text on a page."""

from collections.abc import Iterator, Sequence

import numpy as np

from pdflayout.content import PageContent
from pdflayout.geometry.arrays import middle
from pdflayout.geometry.directions import upright_parts
from pdflayout.geometry.ink import visible_ink
from pdflayout.geometry.lines import find_lines
from pdflayout.geometry.model import PageLayout, Phrase, Sheet, Spelling
from pdflayout.geometry.overprint import resolve_overprint
from pdflayout.geometry.phrases import find_phrases
from pdflayout.geometry.regions import find_regions
from pdflayout.geometry.rows import find_rows, lines_of
from pdflayout.geometry.rules import tidy_rules
from pdflayout.geometry.words import find_words

WATERMARK_SIZE = 2.5  # times the body's size; with text running through it, such a phrase is no heading
MAX_WATERMARKS = 20  # candidates to examine; a page with more is a poster


def analyse(
    content: PageContent, spelling: Spelling = Spelling(), *, column_gap: float | None = None
) -> PageLayout:
    """The page's structure. `column_gap` is the narrowest gutter between columns of text, in ems."""
    parts = upright_parts(content)
    return PageLayout(
        tuple(sheet for angle, part in parts for sheet in _sheets(part, angle, spelling, column_gap))
    )


def _sheets(
    content: PageContent, angle: float, spelling: Spelling, column_gap: float | None
) -> Iterator[Sheet]:
    ink = visible_ink(content.glyphs)
    if not len(ink.code):
        return
    em = middle(ink.size)
    rules = tidy_rules(content.rules, em)
    ink, skew = find_lines(ink, em)
    words = find_words(resolve_overprint(ink), content.glyphs, rules.upright, spelling)
    body, watermarks = _without_watermarks(find_phrases(words, spelling), em)
    angle = (angle + skew) % 360
    yield Sheet(angle, find_regions(body, rules, content, em, column_gap), np.concatenate(rules))
    if watermarks:
        yield Sheet(angle, (lines_of(find_rows(watermarks)),), content.rules[:0])


def _without_watermarks(phrases: list[Phrase], em: float) -> tuple[list[Phrase], list[Phrase]]:
    large = [phrase for phrase in phrases if phrase.size >= WATERMARK_SIZE * em][:MAX_WATERMARKS]
    watermarks = [phrase for phrase in large if _lies_over_text(phrase, phrases)]
    return [phrase for phrase in phrases if phrase not in watermarks] if watermarks else phrases, watermarks


def _lies_over_text(large: Phrase, phrases: Sequence[Phrase]) -> bool:
    x0, top, x1, _ = large.box
    inset = large.size / 4
    through = (
        phrase
        for phrase in phrases
        if phrase.size * 2 < large.size
        and top + inset < phrase.baseline < large.baseline + inset
        and phrase.x0 < x1 - inset
        and phrase.x1 > x0 + inset
    )
    return any(through)
