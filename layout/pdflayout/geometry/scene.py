"""A sheet's phrases and ruled tables as arrays, with the running text among them marked."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pdflayout.content import Floats, Indices, Mask
from pdflayout.geometry.arrays import cluster, count_between, rolled, with_first
from pdflayout.geometry.bidi import has_right_to_left
from pdflayout.geometry.model import ASCENT, DESCENT, Phrase, Table
from pdflayout.geometry.phrases import MARKER_GAP, is_marker
from pdflayout.geometry.spelling import is_unspaced

# In ems.
PROSE_WIDTH = 7.5  # the lines of the narrowest newspaper columns are wider
SAME_MARGIN = 0.25  # optical margins push punctuation out by up to this
FLUSH = 0.1  # the lines of justified text end within this of each other
MAX_LEADING = 2.5  # double spacing
FIGURE_WIDTH = 7.0  # ragged lines differ by less
SOLID_LEADING = 1.6  # short lines form a block only when they are set closer than this
LEVEL = 0.3  # two lines are level when their baselines are this close, as those of one row are
STAGGERED = 0.8  # and out of step when they are not, but are closer than this

SAME_SIZE = 0.15  # the share by which the lines of one paragraph may differ in size
FULL_LINE = 0.7  # a line that wraps is at least this share of the width of the next
MIN_LIST = 6  # lines of prose that make a block even though none of them wraps
MIN_STAGGERED = 2  # lines out of step with their neighbours that make a block of any text
LONG_WORDS = 20  # characters that are a line of prose even in one or two words

_NUMBER = re.compile(r"\d{1,3}(?:\.\d{1,2})*")


class Scene(NamedTuple):
    """Parallel arrays, with an entry for each item."""

    items: Sequence[Phrase | Table]
    x0: Floats
    top: Floats
    x1: Floats
    bottom: Floats
    baseline: Floats
    size: Floats
    prose: Mask  # long, and made of words
    marker: Mask  # the bullet or number of a list item
    lower: Mask  # starts with a letter that is no capital
    continues: Mask  # carries on a sentence from the line above
    block: Indices  # shared by the lines of a block of text with one margin; -1 outside any
    running: Mask  # in a block in which some lines continue others
    solid: Mask  # in a block of three or more closely set lines


class _Stacking(NamedTuple):
    """Each item but the first paired with the one before it, in order of margin and then of height."""

    order: Indices
    above: Indices
    below: Indices
    step: Floats  # in ems; infinite unless the two share a margin and a size

    def chains(self, linked: Mask) -> Indices:
        """A number for each item, shared by those that are linked."""
        chain = np.empty(len(self.order), dtype=np.intp)
        chain[self.order] = with_first(~linked).cumsum()
        return chain


def scene_of(phrases: Sequence[Phrase], tables: Sequence[Table], em: float) -> Scene:
    numbers = [phrase[1:5] for phrase in phrases] + [(t.box[0], t.box[2], t.box[3], em) for t in tables]
    x0, x1, baseline, size = np.array(numbers).T
    top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
    top[len(phrases) :] = [table.box[1] for table in tables]
    prose, marker, number, lower, mirrored = np.array(
        [*map(_traits, phrases), *[[False] * 5] * len(tables)]
    ).T
    stacking = _stacking(x0 + mirrored * (x1 - x0), baseline, size)
    above, below, width = stacking.above, stacking.below, x1 - x0

    stacked = (stacking.step < MAX_LEADING) & prose[above]
    flush = np.abs(width[above] - width[below]) < FLUSH * size[below]
    continues = np.zeros(len(x0), dtype=bool)
    continues[below] = stacked & (lower[below] | flush) & (width[above] >= FULL_LINE * width[below])
    chain = stacking.chains(stacked)
    running = np.bincount(chain, continues)[chain] > 0
    in_block = running | (np.bincount(chain)[chain] >= MIN_LIST)
    block = np.where(in_block, _apart_where_narrowed(stacking, stacked, chain, width, em), -1)

    solid_chain = stacking.chains(stacking.step < SOLID_LEADING)
    solid = np.bincount(solid_chain)[solid_chain] > 2
    own_leading = solid & (block < 0) & _out_of_step(solid_chain, baseline, size)
    block[own_leading] = len(x0) + 1 + solid_chain[own_leading]

    items: list[Phrase | Table] = [*phrases, *tables]
    scene = Scene(
        items, x0, top, x1, bottom, baseline, size, prose, marker, lower, continues, block, running, solid
    )
    return scene._replace(x0=_starts_with_markers(scene, np.flatnonzero(marker | number)))


def _traits(phrase: Phrase) -> tuple[bool, bool, bool, bool, bool]:
    text, lone = phrase.text, len(phrase.words) == 1
    return (
        is_prose(phrase),
        lone and is_marker(text),
        lone and _NUMBER.fullmatch(text) is not None,
        text[0].isalpha() and not text[0].isupper(),
        has_right_to_left(text[:4]),
    )


def _stacking(margin: Floats, baseline: Floats, size: Floats) -> _Stacking:
    edge = cluster(margin, SAME_MARGIN * size)
    order = np.lexsort((baseline, edge))
    above, below = order[:-1], order[1:]
    em = size[below]
    alike = (edge[above] == edge[below]) & (np.abs(size[above] - em) < SAME_SIZE * em)
    return _Stacking(order, above, below, np.where(alike, (baseline[below] - baseline[above]) / em, np.inf))


def _apart_where_narrowed(
    stacking: _Stacking, stacked: Mask, chain: Indices, width: Floats, em: float
) -> Indices:
    """The chains, cut where several lines make room for a figure or a table beside them."""
    widest = np.zeros(len(chain) + 1)
    np.maximum.at(widest, chain, width)
    short = width < widest[chain] - FIGURE_WIDTH * em
    runs = stacking.chains(stacked & short[stacking.above] & short[stacking.below])
    narrowed = np.bincount(runs)[runs] > 2
    return stacking.chains(stacked & (narrowed[stacking.above] == narrowed[stacking.below]))


def _out_of_step(chain: Indices, baseline: Floats, size: Floats) -> Mask:
    """Which items are in chains whose lines mostly miss the baselines of the text beside them."""
    ordered = np.sort(baseline)
    level = count_between(ordered, baseline, LEVEL * size) > 1
    staggered = ~level & (count_between(ordered, baseline, STAGGERED * size) > 1)
    return np.bincount(chain, staggered)[chain] >= np.maximum(np.bincount(chain, level)[chain], MIN_STAGGERED)


def _starts_with_markers(scene: Scene, markers: Indices) -> Floats:
    """Each item's x0, moved left over its list marker so that no gutter can come between them."""
    if not len(markers):
        return scene.x0
    order = np.lexsort((scene.x0, cluster(scene.baseline, SAME_MARGIN * scene.size)))
    following = np.empty_like(order)
    following[order] = rolled(order, -1)
    items, em = following[markers], scene.size[markers]
    gap = scene.x0[items] - scene.x1[markers]
    tied = (
        (gap > 0) & (gap < MARKER_GAP * em) & (np.abs(scene.baseline[items] - scene.baseline[markers]) < em)
    )
    tied &= scene.marker[markers] | scene.prose[items]
    # An equation's number is not the next column's marker: it ends where its own column's lines do.
    tied &= count_between(np.sort(scene.x1[scene.running]), scene.x1[markers], FLUSH * em) < 2
    x0 = scene.x0.copy()
    x0[items[tied]] = x0[markers[tied]]
    return x0


def is_prose(phrase: Phrase) -> bool:
    """Whether a phrase is long and wordy enough to be a line of a paragraph."""
    text = phrase.text
    if phrase.x1 - phrase.x0 < PROSE_WIDTH * phrase.size or "....." in text or ". . . ." in text:
        return False
    if len(phrase.words) < 3 and len(text) < LONG_WORDS and not is_unspaced(text[len(text) // 2]):
        return False
    sample = text[:: len(text) // 12 + 1]
    # A third, since spaces and the vowel signs of many scripts are not letters.
    return 3 * sum(map(str.isalpha, sample)) > len(sample)
