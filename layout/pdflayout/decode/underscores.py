"""TeX's first fonts have no underscore, so it draws one as a short rule, and "max_toll" reads "max toll"."""

from dataclasses import replace

import numpy as np

from pdflayout.base.arrays import count_between, where
from pdflayout.base.content import Floats, Glyphs, Indices, PageContent
from pdflayout.base.limits import MAX_LISTED
from pdflayout.base.measures import KERNING, NARROWEST_SPACE

LENGTHS = (0.25, 0.42)  # ems; TeX's is 0.3, and a little more in a bold font
LONGEST = 10.0  # points, which is that length in a title


def with_underscores(content: PageContent) -> PageContent:
    """The page with a character in place of each such rule that is part of a word."""
    x0, top, x1, bottom = content.rules.T
    short = where((top == bottom) & (x1 - x0 < LONGEST))
    if not 0 < len(short) <= MAX_LISTED:
        return content
    glyphs = content.glyphs
    # Most short rules are dashes in a drawing, and lie on no baseline at all.
    short = short[count_between(np.sort(glyphs.y), top[short], KERNING * glyphs.size.max(initial=0)) > 0]
    gaps = _gaps_of(content.rules, short[x0[short].argsort()], glyphs) if len(short) else {}
    in_words = {gap for rule, gap in gaps.items() if _touches(content.rules[rule], glyphs, gap)}
    found = sorted((rule for rule, gap in gaps.items() if gap in in_words), key=gaps.__getitem__)
    if not found:
        return content
    # Each underscore starts as a copy of the glyph before it, and so has its font and its tags.
    before = np.array([gaps[rule] for rule in found])
    glyphs = glyphs.take(np.insert(np.arange(len(glyphs)), before + 1, before))
    added = before + 1 + np.arange(len(found))
    glyphs.code[added], glyphs.x[added], glyphs.advance[added] = ord("_"), x0[found], (x1 - x0)[found]
    return replace(content, glyphs=glyphs, rules=np.delete(content.rules, found, axis=0))


def _gaps_of(rules: Floats, short: Indices, glyphs: Glyphs) -> dict[int, int]:
    """For each short rule that lies on the baseline between two glyphs, the first of those."""
    x, y, ends = glyphs.x, glyphs.y, glyphs.x + glyphs.advance
    before = where((x[1:] > ends[:-1]) & (y[1:] == y[:-1]) & (glyphs.angle[:-1] == 0))
    baseline, em, left, right = y[before], glyphs.size[before], ends[before], x[before + 1]
    slack, gaps = KERNING * em, {}
    for rule, (x0, level, x1, _) in zip(short.tolist(), rules[short].tolist(), strict=True):
        fits = (np.abs(baseline - level) < slack) & (left < x0 + slack) & (right > x1 - slack)
        if len(found := before[fits & (LENGTHS[0] * em < x1 - x0) & (x1 - x0 < LENGTHS[1] * em)]):
            gaps[rule] = int(found[0])
    return gaps


def _touches(rule: Floats, glyphs: Glyphs, before: int) -> bool:
    """Whether a rule is closer than a space to a letter or a digit on either side of its gap."""
    distances = rule[0] - glyphs.x[before] - glyphs.advance[before], glyphs.x[before + 1] - rule[2]
    return any(
        chr(glyphs.code[before + side]).isalnum() and distance < NARROWEST_SPACE * glyphs.size[before]
        for side, distance in enumerate(distances)
    )
