"""A sheet's phrases and ruled tables as arrays, with the running text among them marked."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pdflayout.content import Floats, Indices, Mask
from pdflayout.geometry.arrays import cluster, with_first
from pdflayout.geometry.model import ASCENT, DESCENT, Phrase, Table
from pdflayout.geometry.phrases import MARKER_GAP, is_marker
from pdflayout.geometry.spelling import is_unspaced

# In ems.
PROSE_WIDTH = 7.5  # the lines of the narrowest newspaper columns are wider
SAME_MARGIN = 0.25  # optical margins push punctuation out by up to this
FLUSH = 0.1  # the lines of justified text end within this of each other
MAX_LEADING = 2.5  # double spacing

SAME_SIZE = 0.15  # the share by which the lines of one paragraph may differ in size
FULL_LINE = 0.7  # a line that wraps is at least this share of the width of the next
MIN_LIST = 6  # lines that make a block even though none of them wraps

_LEADER = re.compile(r"\.\s?\.\s?\.\s?\.|____")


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
    continues: Mask  # carries on a sentence from the line above
    block: Indices  # shared by the lines of a block of text with one left edge; -1 outside any
    running: Mask  # in a block in which some lines continue others


def scene_of(phrases: Sequence[Phrase], tables: Sequence[Table], em: float) -> Scene:
    numbers = [phrase[1:5] for phrase in phrases] + [(t.box[0], t.box[2], t.box[3], em) for t in tables]
    x0, x1, baseline, size = np.array(numbers).T
    top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
    top[len(phrases) :] = [table.box[1] for table in tables]
    traits = [(is_prose(p), is_marker(p.text), _may_continue(p.text)) for p in phrases]
    prose, marker, lower = np.array(traits + [(False, False, False)] * len(tables)).T
    continues, chain = _chains(x0, x1, baseline, size, prose, lower)
    running = np.bincount(chain, continues)[chain] > 0
    block = np.where(running | (np.bincount(chain)[chain] >= MIN_LIST), chain, -1)
    scene = Scene(
        [*phrases, *tables], x0, top, x1, bottom, baseline, size, prose, marker, continues, block, running
    )
    return scene._replace(x0=_starts_with_markers(scene)) if marker.any() else scene


def _chains(
    x0: Floats, x1: Floats, baseline: Floats, size: Floats, prose: Mask, lower: Mask
) -> tuple[Mask, Indices]:
    """Which lines continue the one above, and a number for each stack of prose with one left edge."""
    edge = cluster(x0, SAME_MARGIN * size)
    order = np.lexsort((baseline, edge))
    above, below = order[:-1], order[1:]
    em, width = size[below], x1 - x0
    stacked = (edge[above] == edge[below]) & (baseline[below] - baseline[above] < MAX_LEADING * em)
    stacked &= prose[above] & (np.abs(size[above] - em) < SAME_SIZE * em)
    flush = np.abs(x1[above] - x1[below]) < FLUSH * em
    continues, chain = np.zeros(len(x0), dtype=bool), np.empty(len(x0), dtype=np.intp)
    continues[below] = stacked & (lower[below] | flush) & (width[above] >= FULL_LINE * width[below])
    chain[order] = with_first(~stacked).cumsum()
    return continues, chain


def _starts_with_markers(scene: Scene) -> Floats:
    """Each item's x0, moved left over its list marker so that no gutter can come between them."""
    markers = np.flatnonzero(scene.marker)
    em = scene.size[markers]
    # An equation's number is not the next column's marker: it ends where its own column's lines do.
    ends = np.sort(scene.x1[scene.running])
    flush = ends.searchsorted(scene.x1[markers] + FLUSH * em) - ends.searchsorted(
        scene.x1[markers] - FLUSH * em
    )
    order = np.lexsort((scene.x0, cluster(scene.baseline, SAME_MARGIN * scene.size)))
    following = np.empty_like(order)
    following[order] = np.roll(order, -1)
    items = following[markers]
    gap = scene.x0[items] - scene.x1[markers]
    level = np.abs(scene.baseline[items] - scene.baseline[markers]) < em / 2
    tied = level & (gap > 0) & (gap < MARKER_GAP * em) & (flush < 2)
    x0 = scene.x0.copy()
    x0[items[tied]] = x0[markers[tied]]
    return x0


def is_prose(phrase: Phrase) -> bool:
    """Whether a phrase is long and wordy enough to be a line of a paragraph."""
    text = phrase.text
    if phrase.x1 - phrase.x0 < PROSE_WIDTH * phrase.size:
        return False
    if len(phrase.words) < 3 and not is_unspaced(text[len(text) // 2]) and len(text) < 20:
        return False
    sample = text[::3]
    return 2 * sum(map(str.isalpha, sample)) > len(sample) and not _LEADER.search(text)


def _may_continue(text: str) -> bool:
    return text[0].isalpha() and not text[0].isupper()
