"""Describe what surrounds an extent: the text that it leaves out at its sides, and the frame around it."""

from collections.abc import Sequence

import numpy as np

from pdflayout.base.arrays import count_between, sample_of, share
from pdflayout.base.content import Box
from pdflayout.base.measures import LEVEL
from pdflayout.geometry.lines.prose import is_prose
from pdflayout.geometry.model import Phrase, middle_of
from pdflayout.geometry.tables.draft import Draft
from pdflayout.geometry.tables.frames import Frame
from pdflayout.geometry.tables.seams import FAR
from pdflayout.text.numbers import is_value

SAMPLE = 20  # phrases at a side that are read


class TableSurroundings:
    """A sheet's phrases and frames."""

    def __init__(self, phrases: Sequence[Phrase], frames: Sequence[Frame]) -> None:
        self._phrases, self._frames = phrases, frames
        self._boxes = np.reshape([frame.box for frame in frames], (-1, 4))
        places = [(phrase.x0, phrase.x1, middle_of(phrase), phrase.order) for phrase in phrases]
        self._x0, self._x1, self._y, self._order = np.array(places).T

    def features(self, draft: Draft, box: Box) -> dict[str, float]:
        return self._at_sides(draft, box) | self._of_frame(draft, box)

    def _at_sides(self, draft: Draft, box: Box) -> dict[str, float]:
        em, middles = draft.rows[0].size, np.sort([middle_of(row) for row in draft.rows])
        level = (self._y > box[1]) & (self._y < box[3])
        starts, _, ends, _ = draft.rules.horizontal.T
        orders = [row.phrases[0].order for row in draft.rows]
        is_drawn_among = (self._order > min(orders)) & (self._order < max(orders))
        features: dict[str, float] = {}
        for side, gaps, reaches in (
            ("left", box[0] - self._x1, box[0] - starts),
            ("right", self._x0 - box[2], ends - box[2]),
        ):
            others = (level & (gaps > 0)).nonzero()[0]
            gap = gaps[others].min(initial=2 * FAR * em)
            features[f"{side}_gap"] = gap / em
            features[f"{side}_reach_of_rules"] = reaches.max(initial=-FAR * em) / em
            if len(others):
                sample = [self._phrases[n] for n in sample_of(others.tolist(), SAMPLE)]
                features[f"{side}_phrases"] = len(others) / len(middles)
                features[f"{side}_level"] = (count_between(middles, self._y[others], LEVEL * em) > 0).mean()
                served = count_between(np.sort(self._y[others]), middles, LEVEL * em)
                features[f"{side}_rows_served"] = (served > 0).mean()
                features[f"{side}_drawn_among"] = is_drawn_among[others].mean()
                features[f"{side}_prose"] = share([is_prose(phrase) for phrase in sample])
                features[f"{side}_figures"] = share([is_value(phrase.text) for phrase in sample])
                features[f"{side}_rules_go_on"] = np.count_nonzero(reaches > gap) / len(middles)
                features[f"{side}_rules_end"] = np.count_nonzero(abs(reaches) < gap) / len(middles)
        return features

    def _of_frame(self, draft: Draft, box: Box) -> dict[str, float]:
        """How the extent differs from the frame that covers most of it."""
        sides = np.minimum(self._boxes[:, 2:], box[2:]) - np.maximum(self._boxes[:, :2], box[:2])
        areas = sides.clip(0).prod(axis=1)
        if not areas.any():
            return {}
        frame = self._frames[areas.argmax()]
        left, top, right, bottom = frame.box
        inside = (self._x1 > left) & (self._x0 < right) & (self._y > top) & (self._y < bottom)
        middles = [middle_of(row) for row in draft.rows]
        differences = {
            "rows_over_frame": sum(y < top for y in middles),
            "rows_under_frame": sum(y > bottom for y in middles),
            "labels_outside_frame": share([row.phrases[0].x1 < left for row in draft.rows]),
            "cells_right_of_frame": share([row.phrases[-1].x0 > right for row in draft.rows]),
            "framed_phrases_over": np.count_nonzero(inside & (self._y < box[1])),
            "framed_phrases_under": np.count_nonzero(inside & (self._y > box[3])),
            "framed_phrases_beside": np.count_nonzero(inside & ((self._x1 < box[0]) | (self._x0 > box[2]))),
        }
        is_frame = not any(differences.values())
        return {
            **{name: float(value) for name, value in differences.items()},
            "frames": float(np.count_nonzero(areas)),
            "is_whole_frame": is_frame,
            "is_whole_grid": is_frame and frame.is_grid,
        }
