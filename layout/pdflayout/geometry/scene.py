"""A sheet's phrases and ruled tables as arrays, with the running text among them marked."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pdflayout.content import Floats, Indices, Mask
from pdflayout.geometry.arrays import cluster, with_first
from pdflayout.geometry.model import ASCENT, DESCENT, Phrase, Table
from pdflayout.geometry.spelling import is_unspaced

# In ems.
PROSE_WIDTH = 7.5  # the lines of the narrowest newspaper columns are wider
SAME_MARGIN = 0.25  # optical margins push punctuation out by up to this
FLUSH = 0.1  # the lines of justified text end within this of each other
MAX_LEADING = 2.5  # double spacing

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
    continues: Mask  # carries on a sentence from the line above
    block: Indices  # shared by the lines of a block of text with one left edge; -1 outside any
    running: Mask  # in a block in which some lines continue others


def scene_of(phrases: Sequence[Phrase], tables: Sequence[Table], em: float) -> Scene:
    numbers = [phrase[1:5] for phrase in phrases] + [(t.box[0], t.box[2], t.box[3], em) for t in tables]
    x0, x1, baseline, size = np.array(numbers).T
    top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
    top[len(phrases) :] = [table.box[1] for table in tables]
    prose = np.array([*map(is_prose, phrases), *[False] * len(tables)])
    lower = np.array([_may_continue(phrase.text) for phrase in phrases] + [False] * len(tables))

    edge = cluster(x0, SAME_MARGIN * size)
    order = np.lexsort((baseline, edge))
    above, below = order[:-1], order[1:]
    step = (baseline[below] - baseline[above]) / size[below]
    stacked = (edge[above] == edge[below]) & (step < MAX_LEADING) & prose[above]
    stacked &= np.abs(size[above] - size[below]) < 0.15 * size[below]
    flush = np.abs(x1[above] - x1[below]) < FLUSH * size[below]
    wraps = stacked & (lower[below] | flush) & ((x1 - x0)[above] >= FULL_LINE * (x1 - x0)[below])

    continues, chain = np.zeros(len(x0), dtype=bool), np.empty(len(x0), dtype=np.intp)
    continues[below] = wraps
    chain[order] = with_first(~stacked).cumsum()
    running = np.bincount(chain, continues)[chain] > 0
    block = np.where(running | (np.bincount(chain)[chain] >= MIN_LIST), chain, -1)
    return Scene([*phrases, *tables], x0, top, x1, bottom, baseline, size, prose, continues, block, running)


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
