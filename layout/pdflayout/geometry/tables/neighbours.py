"""Describe what surrounds an extent: the text that it leaves out at its sides, and the frame around it."""

from collections.abc import Sequence

import numpy as np

from pdflayout.base.arrays import count_between, sample_of, share, where
from pdflayout.base.content import Box
from pdflayout.base.measures import LEVEL, SAME_MARGIN
from pdflayout.geometry.graphics import Graphics
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.model import Phrase, middle_of
from pdflayout.geometry.tables.draft import Draft
from pdflayout.geometry.tables.fitting import lines_up
from pdflayout.geometry.tables.frames import Frame, places_of
from pdflayout.geometry.tables.row_traits import FAR, MEMORY
from pdflayout.text.leaders import has_leader
from pdflayout.text.numbers import is_value

SAMPLE = 20  # the most phrases whose wording is read on each side of an extent


class TableSurroundings:
    """A sheet's phrases, frames and grids, from which the surroundings of each extent are measured."""

    def __init__(self, phrases: Sequence[Phrase], frames: Sequence[Frame], graphics: Graphics) -> None:
        self._phrases = phrases
        grids = [grid.box for grid in graphics.grids]
        self._boxes = {"frame": [frame.box for frame in frames], "grid": grids}
        sample = sample_of(phrases, 2 * SAMPLE)
        self._sheet_features = {
            "sheet_fixed_pitch": share([phrase.pitch for phrase in sample]),
            "sheet_leaders": share([has_leader(phrase.text) for phrase in sample]),
        }
        self._x0, self._x1, self._y = places_of(phrases)
        self._order = np.array([phrase.order for phrase in phrases])

    def features(self, draft: Draft, box: Box) -> dict[str, float]:
        features = self._sheet_features | self._at_sides(draft, box) | self._at_ends(draft, box)
        for kind, boxes in self._boxes.items():
            for name, value in self._against_frame(draft, box, boxes).items():
                features[f"{kind}_{name}"] = value
        return features

    def _at_ends(self, draft: Draft, box: Box) -> dict[str, float]:
        """Features of the nearest lines above and below, in the lane or not. A footer has no line below."""
        x0, top, x1, bottom = box
        in_line, em = (self._x1 > x0) & (self._x0 < x1), draft.rows[0].size
        step = max((bottom - top) / len(draft.rows), em)
        features: dict[str, float] = {}
        for end, gaps, rows in (
            ("above", top - self._y, draft.rows[:MEMORY]),
            ("below", self._y - bottom, draft.rows[-MEMORY:]),
        ):
            beyond = in_line & (gaps > 0)
            gap = float(gaps[beyond].min(initial=np.inf))
            line = [self._phrases[n] for n in where(beyond & (gaps < gap + LEVEL * em))[:SAMPLE].tolist()]
            cells = [phrase for row in rows for phrase in row.phrases]
            aligned = sum(any(lines_up(phrase, cell, SAME_MARGIN) for cell in cells) for phrase in line)
            features[f"room_{end}"] = gap / em if line else -1
            features[f"steps_{end}"] = gap / step if line else -1
            features[f"cells_{end}"] = aligned / len(draft.columns)
            features[f"other_phrases_{end}"] = len(line) - aligned
            features[f"fixed_pitch_{end}"] = share([phrase.pitch for phrase in line])
            features[f"figures_{end}"] = share([is_value(phrase.text) for phrase in line])
        return features

    def _at_sides(self, draft: Draft, box: Box) -> dict[str, float]:
        em, middles = draft.rows[0].size, np.array(sorted(map(middle_of, draft.rows)))
        level = (self._y > box[1]) & (self._y < box[3])
        starts, _, ends, _ = draft.rules.horizontal.T
        orders = [row.phrases[0].order for row in draft.rows]
        features: dict[str, float] = {}
        for side, gaps, reaches in (
            ("left", box[0] - self._x1, box[0] - starts),
            ("right", self._x0 - box[2], ends - box[2]),
        ):
            others = where(level & (gaps > 0))
            gap = gaps[others].min(initial=2 * FAR * em)
            features[f"{side}_gap"] = gap / em
            features[f"{side}_reach_of_rules"] = reaches.max(initial=-FAR * em) / em
            if len(others):
                sample = [self._phrases[n] for n in sample_of(others.tolist(), SAMPLE)]
                features[f"{side}_phrases"] = len(others) / len(middles)
                y, order = self._y[others], self._order[others]
                features[f"{side}_level"] = np.count_nonzero(count_between(middles, y, LEVEL * em)) / len(y)
                served = count_between(np.sort(y), middles, LEVEL * em)
                features[f"{side}_rows_served"] = np.count_nonzero(served) / len(middles)
                among = (order > min(orders)) & (order < max(orders))
                features[f"{side}_drawn_among"] = np.count_nonzero(among) / len(y)
                features[f"{side}_prose"] = share([is_prose(phrase) for phrase in sample])
                features[f"{side}_figures"] = share([is_value(phrase.text) for phrase in sample])
                features[f"{side}_rules_go_on"] = np.count_nonzero(reaches > gap) / len(middles)
                features[f"{side}_rules_end"] = np.count_nonzero(abs(reaches) < gap) / len(middles)
        return features

    def _against_frame(self, draft: Draft, box: Box, frames: list[Box]) -> dict[str, float]:
        """How the extent differs from the frame that covers most of it."""
        areas = [
            max(min(x1, box[2]) - max(x0, box[0]), 0) * max(min(y1, box[3]) - max(y0, box[1]), 0)
            for x0, y0, x1, y1 in frames
        ]
        if not any(areas):
            return {}
        left, top, right, bottom = frames[areas.index(max(areas))]
        inside = (self._x1 > left) & (self._x0 < right) & (self._y > top) & (self._y < bottom)
        middles = [middle_of(row) for row in draft.rows]
        labels = [row.phrases[0] for row in draft.rows if row.phrases[0].x1 < left]
        differences: dict[str, float] = {
            "rows_over": sum(y < top for y in middles),
            "rows_under": sum(y > bottom for y in middles),
            "labels_outside": len(labels) / len(middles),
            "cells_at_right": share([row.phrases[-1].x0 > right for row in draft.rows]),
            "phrases_over": int(np.count_nonzero(self._y[inside] < box[1])),
            "phrases_under": int(np.count_nonzero(self._y[inside] > box[3])),
            "phrases_beside": int(np.count_nonzero(inside & ((self._x1 < box[0]) | (self._x0 > box[2])))),
        }
        return differences | {
            "count": len(areas) - areas.count(0),
            "is_whole": not any(differences.values()),
            "rows_under_labels": sum(y > labels[-1].baseline for y in middles) if labels else -1,
        }
