"""Find the tables in frames, with what belongs to them just outside."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from pdflayout.base.arrays import count_between
from pdflayout.base.content import Floats, Mask
from pdflayout.base.evidence import MOST
from pdflayout.base.measures import LEVEL
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.lines.rows import find_rows
from pdflayout.geometry.model import Phrase, TableRegion, middle_of
from pdflayout.geometry.rules import Rules
from pdflayout.geometry.tables.frames import Frame, find_frames
from pdflayout.geometry.tables.parting import part_rows
from pdflayout.geometry.tables.reading import read_tables
from pdflayout.geometry.tables.runs import find_runs
from pdflayout.text.numbers import is_value

MIN_PHRASES = 4  # two rows of two cells


def find_framed_tables(
    phrases: Sequence[Phrase], graphics: Graphics
) -> tuple[list[TableRegion], Sequence[Phrase]]:
    """The tables, and the phrases that are in none of them."""
    frames = find_frames(phrases, graphics)
    if not frames:
        return [], phrases
    edges = np.array([(phrase.x0, phrase.x1, middle_of(phrase)) for phrase in phrases]).T
    x, y = (edges[0] + edges[1]) / 2, edges[2]
    left, top, right, bottom = np.array([frame.box for frame in frames]).T[:, :, None]
    inside = (x > left) & (x < right) & (y > top) & (y < bottom)
    unframed = ~inside[[frame.is_grid for frame in frames]].any(axis=0)
    position = {(phrase.order, phrase.x0): number for number, phrase in enumerate(phrases)}
    tables: list[TableRegion] = []
    loose = np.ones(len(phrases), dtype=bool)
    for frame, own in zip(frames, inside, strict=True):
        own = own & loose
        if np.count_nonzero(own) < (MIN_PHRASES // 2 if frame.is_captioned else MIN_PHRASES):
            continue
        around = _without_rules_of(tables, graphics)
        if frame.is_grid and not _has_columns(frame, around.rules, x[own]):
            continue
        own |= _labels_beside(frame, own, loose & unframed, phrases, edges, graphics.em)
        near = _above_and_below(frame, own, loose & unframed, edges, graphics.em)
        for table in _tables_in(frame, list(compress(phrases, own | near)), around):
            tables.append(table)
            words = (
                (word.order, word.x0) for row in table.rows for phrase in row.phrases for word in phrase.words
            )
            loose[[position[word] for word in words if word in position]] = False
    return tables, list(compress(phrases, loose))


def _tables_in(frame: Frame, phrases: list[Phrase], graphics: Graphics) -> list[TableRegion]:
    rows = part_rows(find_rows(phrases))
    return [
        table
        for run in find_runs(rows, graphics, frame)
        if any(frame.box[1] < middle_of(row) < frame.box[3] for row in rows[run])
        for table in read_tables(rows[run], graphics, frame, "table" if frame.is_captioned else None)
    ]


def _has_columns(frame: Frame, rules: Rules, centres: Floats) -> bool:
    x = rules.within(frame.box).vertical[:, 0]
    return frame.is_captioned or bool(((x > centres.min()) & (x < centres.max())).any())


def _without_rules_of(tables: list[TableRegion], graphics: Graphics) -> Graphics:
    """The graphics less the rules of tables that are found, which say nothing of a table around them."""

    def outside(rules: Floats) -> Floats:
        for x0, top, x1, bottom in (
            np.add(table.box, np.array([-2, -1, 2, 1]) * graphics.em) for table in tables
        ):
            rules = rules[
                (rules[:, 0] < x0) | (rules[:, 1] < top) | (rules[:, 2] > x1) | (rules[:, 3] > bottom)
            ]
        return rules

    return graphics._replace(
        rules=Rules(*map(outside, graphics.rules)), separators=outside(graphics.separators)
    )


def _labels_beside(
    frame: Frame, own: Mask, free: Mask, phrases: Sequence[Phrase], edges: Floats, em: float
) -> Mask:
    """The phrases left of a frame of figures, if they are level with its rows."""
    x0, x1, y = edges
    beside: Mask = free & (x1 < frame.box[0] + em) & (y > frame.box[1]) & (y < frame.box[3]) & ~own
    first = list(compress(phrases, own & (x0 < x1[own].min())))
    labels = list(compress(phrases, beside))
    level = np.count_nonzero(count_between(np.sort(y[own]), y[beside], LEVEL * em))
    are_labels = (
        2 * level >= len(first) > 1
        and level >= MOST * len(labels)
        and 2 * sum(is_value(phrase.text) for phrase in first) >= len(first)
        and 2 * sum(is_prose(phrase) and phrase.text[0].islower() for phrase in labels) < len(labels)
    )
    return beside & bool(are_labels)


def _above_and_below(frame: Frame, own: Mask, free: Mask, edges: Floats, em: float) -> Mask:
    """The phrases over and under a frame, as far as the first that sticks out at a side or is not free."""
    x0, x1, y = edges
    left, right = min(frame.box[0], x0[own].min()), frame.box[2]
    in_line = (x1 > left) & (x0 < right) & ~own
    stops = y[in_line & (~free | (x0 < left - 2 * em) | (x1 > right + 2 * em))]
    top = stops[stops < frame.box[1]].max(initial=-np.inf) + em / 2
    bottom = stops[stops > frame.box[3]].min(initial=np.inf) - em / 2
    near: Mask = in_line & free & (y > top) & (y < bottom)
    return near
