"""What is drawn on a sheet besides text."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from pdflayout.base.content import Box, Floats, PageContent
from pdflayout.geometry.model import Phrase, middle_of
from pdflayout.geometry.rules import (
    Rules,
    boxes_words,
    find_grids,
    is_diagram,
    tidy_rules,
    with_shading,
    without,
)
from pdflayout.text.captions import CaptionKind, caption_kind
from pdflayout.text.leaders import is_broken_rule, is_typed_rule


class Graphics(NamedTuple):
    rules: Rules
    separators: Floats  # the level rules, and the edges of shaded bands
    grids: list[Rules]  # the sets of connected rules that could be tables, smallest first
    grid_walls: frozenset[tuple[float, ...]]  # their upright rules
    diagrams: list[Box]  # around the other sets
    fills: Floats
    drawings: Floats
    images: Floats
    em: float  # the size of the body text
    captions: Mapping[CaptionKind, Sequence[Phrase]]  # their first lines


def graphics_of(content: PageContent, strokes: Floats, em: float) -> Graphics:
    """`strokes` are those of the page's rules that are no part of its text."""
    rules = tidy_rules(strokes, em)
    grids, diagrams, borders = [], [], []
    for grid in find_grids(rules, em):
        if boxes_words(grid, em):
            borders.append(grid)
        elif is_diagram(grid, em):
            diagrams.append(grid.box)
        else:
            grids.append(grid)
    rules = without(rules, borders)
    separators = with_shading(rules.horizontal, content.fills, em)
    walls = frozenset(tuple(wall) for grid in grids for wall in grid.vertical.tolist())
    return Graphics(
        rules, separators, grids, walls, diagrams, content.fills, content.drawings, content.images, em, {}
    )


def with_captions(graphics: Graphics, phrases: Sequence[Phrase]) -> Graphics:
    captions: dict[CaptionKind, list[Phrase]] = {}
    for phrase in phrases:
        if kind := caption_kind(phrase.text):
            captions.setdefault(kind, []).append(phrase)
    return graphics._replace(captions=captions)


def with_typed_rules(graphics: Graphics, phrases: Sequence[Phrase]) -> Graphics:
    """With the rules that are typed as a row of dashes. A row of underscores is a blank to fill in."""
    dashes = [p for p in phrases if p.text[-1] in "-–—=─━═+." and p.text[0] in p.text[1:3]]
    typed: list[Phrase] = []
    for line in (list(some) for _, some in groupby(dashes, lambda phrase: round(phrase.baseline, 1))):
        is_one_rule = len(line) > 1 and is_broken_rule([phrase.text for phrase in line])
        typed += (phrase for phrase in line if is_one_rule or is_typed_rule(phrase.text))
    if not typed:
        return graphics
    drawn = [(p.x0 - p.size, middle_of(p), p.x1 + p.size, middle_of(p)) for p in typed]
    both = (np.concatenate([lines, drawn]) for lines in (graphics.rules.horizontal, graphics.separators))
    horizontal, separators = (lines[lines[:, 1].argsort(kind="stable")] for lines in both)
    return graphics._replace(rules=graphics.rules._replace(horizontal=horizontal), separators=separators)
