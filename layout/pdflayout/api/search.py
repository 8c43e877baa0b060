"""Find a regular expression in a page's words, and the place of each match."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from pdflayout.base.content import Box
from pdflayout.errors import OptionError
from pdflayout.geometry.model import Sheet, WordBox, enclose, leaves
from pdflayout.geometry.selection import glyph_boxes
from pdflayout.records import Match
from pdflayout.structure.analysis import Analysis
from pdflayout.text.bidi import has_right_to_left, is_right_to_left


class _Token(NamedTuple):
    word: WordBox
    sheet: Sheet
    text: str  # with the space or the line end after it


def search(page: Analysis, pattern: str | re.Pattern[str]) -> list[Match]:
    tokens = list(_tokens(page))
    starts = [0, *accumulate(len(token.text) for token in tokens)]
    try:
        found = list(re.finditer(pattern, "".join(token.text for token in tokens)))
    except (re.error, TypeError) as error:
        raise OptionError(f"pattern takes a regular expression, not {pattern!r}: {error}") from None
    matches = []
    for match in found:
        boxes = [
            _box(page, tokens[at], first, last)
            for at in range(bisect(starts, match.start()) - 1, bisect(starts, match.end() - 1))
            if (first := max(match.start() - starts[at], 0))
            < (last := min(match.end() - starts[at], len(tokens[at].word.text)))
        ]
        if boxes:
            x0, top, x1, bottom = enclose(boxes)
            matches.append(Match(match[0], x0, x1, top, bottom))
    return matches


def _tokens(page: Analysis) -> Iterator[_Token]:
    for sheet in page.layout.sheets:
        for row in (row for region in leaves(sheet.regions) for row in region.rows):
            words = [word for phrase in row.phrases for word in phrase.words]
            if is_right_to_left("".join(word.text for word in words)):
                words.reverse()
            for word in words:
                yield _Token(word, sheet, word.text + ("\n" if word is words[-1] else " "))


def _box(page: Analysis, token: _Token, first: int, last: int) -> Box:
    """Around some of a word's characters: exactly where each is a glyph, and otherwise in proportion."""
    word, count = token.word, len(token.word.text)
    x0, top, x1, bottom = word.box
    if last - first == count or word.turned:
        return token.sheet.to_page(word.box)
    edges = [x0 + (x1 - x0) * at / count for at in range(count + 1)]
    if not token.sheet.angle:
        boxes = glyph_boxes(page.content.glyphs)
        x, y = ((boxes[:, :2] + boxes[:, 2:]) / 2).T
        starts = sorted(boxes[(x0 < x) & (x < x1) & (top < y) & (y < bottom), 0].tolist())
        edges = [*starts, x1] if len(starts) == count else edges
    left, right = (count - last, count - first) if has_right_to_left(word.text) else (first, last)
    return token.sheet.to_page((edges[left], top, edges[right], bottom))
