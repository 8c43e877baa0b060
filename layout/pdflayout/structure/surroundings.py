"""Measure what stands around each candidate of a page, for the decision on its role.

Distances are in ems of the candidate, and places on the page are shares of its width or height.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from itertools import groupby

from pdflayout.base.arrays import share
from pdflayout.base.content import Box
from pdflayout.base.measures import BLANK_LINE, FLUSH, HEADING_LINES, MIDDLE
from pdflayout.fitted import Features
from pdflayout.geometry.model import TableRegion, turn_box
from pdflayout.structure.candidates import Candidate
from pdflayout.structure.furniture import Body
from pdflayout.structure.spacing import FAR, PROSE_MEASURE
from pdflayout.structure.typefaces import Type, contrast
from pdflayout.structure.typography import commonest
from pdflayout.structure.units import Unit
from pdflayout.text.sentences import ends_sentence, share_capitalised

LOOK_AHEAD = 4  # units after a heading, within which its running text is sought
MANY_UNITS = 10  # counts of units stop here, since more say nothing new
WIDE_GAP = 3.0  # ems; in a mean of gaps none counts for more, so that one picture cannot decide it
MOST_TYPES = 12  # each candidate is compared with this many of the page's commonest types


class Surroundings:
    """What is measured once for a page. `body` is the type of the document's running text."""

    def __init__(self, page: Body, body: Type) -> None:
        self._page, self._units, self._body = page, page.units, body
        self._paragraphs = {found.position: found for found in page.candidates if not found.style.runs_in}
        types = {at: found.style.type for at, found in self._paragraphs.items()}
        self._page_body = commonest(page.weights)
        self._counts = Counter(types.values())
        common = [face for face, _ in self._counts.most_common(MOST_TYPES)]
        self._outranking = {face: sum(contrast(other, face) > 0 for other in common) for face in self._counts}
        runs = [list(run) for _, run in groupby(types, types.get)]
        self._run_lengths = {at: len(run) for run in runs for at in run}
        # A lone letter or digit may be an ornament in any size.
        sizes = {at: types[at].size for at, found in self._paragraphs.items() if len(found.text) > 2}
        self._sizes, self._largest = sorted(sizes.values()), max(sizes, key=sizes.__getitem__, default=0)
        self._texts = [at for at, found in self._paragraphs.items() if _is_running_text(found)]
        boxes = [unit.box for unit in page.units if not unit.is_aside]
        sides = [sorted([box[side] for box in boxes]) for side in range(4)]
        self._lefts, self._tops, self._rights, self._bottoms = sides
        level = page.rules[page.rules[:, 1] == page.rules[:, 3]]
        self._rules = sorted(level[:, [1, 0, 2]].tolist())
        alike: defaultdict[Type, list[Candidate]] = defaultdict(list)
        for at, face in types.items():
            alike[face].append(self._paragraphs[at])
        self._habits = {face: self._habit_features(paragraphs) for face, paragraphs in alike.items()}

    def features(self, candidate: Candidate) -> Features:
        runs_in, before = candidate.style.runs_in, self._neighbour_features(candidate, -1)
        after = _lead_features(candidate) if runs_in else self._neighbour_features(candidate, 1)
        return {
            **self._rank_features(candidate),
            **self._place_features(candidate),
            **self._drawing_features(self._units[candidate.position].box, candidate.style.type.size),
            **self._figure_features(candidate),
            **self._ahead_features(candidate),
            **({} if runs_in else self._habits[candidate.style.type]),
            **before,
            **after,
            "gap_before_less_after": before["previous_gap"] - after.get("next_gap", 0),
        }

    def _habit_features(self, alike: list[Candidate]) -> Features:
        """Means over a page's paragraphs in one type. Headings are spread out, and precede text."""
        units = self._units
        tops = [units[each.position].box[1] for each in alike]
        gaps = [
            (top - units[each.position - 1].box[3]) / each.style.type.size if each.position else WIDE_GAP
            for top, each in zip(tops, alike, strict=True)
        ]
        following = (unit for each in alike for unit in units[each.position + 1 : each.position + 2])
        return {
            "alike_spread": (max(tops) - min(tops)) / self._page.size[1],
            "alike_gap_before": sum(max(-1, min(gap, WIDE_GAP)) for gap in gaps) / len(alike),
            "alike_with_fields": share([each.paragraph.lines[0].has_fields for each in alike]),
            "alike_before_text": sum(map(_is_substantial, following)) / len(alike),
        }

    def _ahead_features(self, candidate: Candidate) -> Features:
        """Features of the nearest unit under the candidate, and of the next but one in reading order."""
        at, face = candidate.position, candidate.style.type
        x0, _, x1, bottom = self._units[at].box
        features: dict[str, float] = {}
        for unit in self._units[at + 1 : at + 2 * LOOK_AHEAD]:
            if unit.box[1] > bottom - MIDDLE * face.size and unit.box[0] < x1 and x0 < unit.box[2]:
                features["under_rows"] = min(len(rows := unit.body.rows), MANY_UNITS)
                features["size_to_under"] = face.size / rows[0].size
                break
        if later := self._paragraphs.get(at + 2):
            features["later_contrast"] = contrast(face, later.style.type)
            features["later_share_capitalised"] = share_capitalised(later.paragraph.lines[0].text)
        return features

    def _rank_features(self, candidate: Candidate) -> Features:
        """How its type compares with the page's others, and with that of the running text after it."""
        at, face, texts = candidate.position, candidate.style.type, self._texts
        following = bisect_left(texts, at + (not candidate.style.runs_in))
        to_text = min(texts[following] - at, LOOK_AHEAD) if following < len(texts) else LOOK_AHEAD
        text_type = self._paragraphs[at + to_text].style.type if to_text < LOOK_AHEAD else self._page_body
        return {
            "largest_to_body": self._sizes[-1] / self._body.size if self._sizes else 1,
            "size_to_largest": face.size / self._sizes[-1] if self._sizes else 1,
            "larger_on_page": len(self._sizes) - bisect_right(self._sizes, face.size),
            "more_prominent_on_page": self._outranking.get(face, 0),
            "alike_on_page": self._counts[face],
            "alike_in_a_row": self._run_lengths[at],
            "units_on_page": len(self._tops),
            "units_after_largest": max(-2, min(at - self._largest, MANY_UNITS)),
            "units_before_first_text": max(-1, min(texts[0] - at, MANY_UNITS)) if texts else FAR,
            "stands_out_from_text": contrast(face, text_type),
        }

    def _place_features(self, candidate: Candidate) -> Features:
        unit, em, paragraph = self._units[candidate.position], candidate.style.type.size, candidate.paragraph
        x0, top, x1, bottom = unit.box
        page: Box = (0, 0, *self._page.size)
        left, head, right, foot = turn_box(page, -unit.sheet.angle) if unit.sheet.angle else page
        width, height = right - left, foot - head
        above = bisect_left(self._bottoms, top + MIDDLE * em)
        below = bisect_right(self._tops, bottom - MIDDLE * em)
        slack = FLUSH * em
        aligned = bisect_right(self._lefts, x0 + slack) - bisect_left(self._lefts, x0 - slack)
        return {
            "width": (x1 - x0) / width,
            "share_starting_alike": aligned / len(self._lefts),
            "top": (top - head) / height,
            "bottom": (foot - bottom) / height,
            "is_landscape": width > height,
            "left_of_all": (x0 - self._lefts[0]) / width,
            "right_of_all": (self._rights[-1] - x1) / width,
            "off_centre": abs(x0 + x1 - left - right) / 2 / width,
            "indent": (paragraph.lines[0].start - paragraph.start) / em,
            "short_of_margin": (paragraph.end - paragraph.lines[0].end) / em,
            "units_above": min(above, MANY_UNITS),
            "units_below": min(len(self._tops) - below, MANY_UNITS),
            "white_above": min((top - self._bottoms[above - 1]) / em, FAR) if above else FAR,
            "white_below": min((self._tops[below] - bottom) / em, FAR) if below < len(self._tops) else FAR,
        }

    def _drawing_features(self, box: Box, em: float) -> Features:
        """Features of the rules over and under the middle of a box, and of the smallest shading behind it."""
        x0, top, x1, bottom = box
        x, y, reach = (x0 + x1) / 2, (top + bottom) / 2, BLANK_LINE * em
        first, stop = bisect_left(self._rules, [top - reach]), bisect_left(self._rules, [bottom + reach])
        crossing = [(level, end - start) for level, start, end in self._rules[first:stop] if start < x < end]
        under, length = min([rule for rule in crossing if rule[0] > y], default=(bottom + FAR * em, 0))
        fills = self._page.fills
        if len(fills):
            fills = fills[(fills[:, 0] < x) & (fills[:, 2] > x) & (fills[:, 1] < y) & (fills[:, 3] > y)]
        return {
            "rule_above": min([(top - level) / em for level, _ in crossing if level < y], default=FAR),
            "rule_below": (under - bottom) / em,
            "rule_below_length": length / self._page.size[0],
            "underlined_share": length / max(x1 - x0, em) if under - bottom < MIDDLE * em else 0,
            "fill_width": (fills[:, 2] - fills[:, 0]).min() / self._page.size[0] if len(fills) else 0,
            "fill_height": (fills[:, 3] - fills[:, 1]).min() / (bottom - top) if len(fills) else FAR,
        }

    def _figure_features(self, candidate: Candidate) -> Features:
        """Whether the candidate is in a figure, and its distance below one, which is negative inside it."""
        unit, em = self._units[candidate.position], candidate.style.type.size
        x0, top, x1, _ = unit.sheet.to_page(unit.box)
        figures = [box for box in self._page.figures if box[0] < x1 and x0 < box[2]]
        return {
            "in_figure": unit.figure is not None,
            "figure_above": min([FAR] + [(top - box[3]) / em for box in figures if box[1] < top]),
        }

    def _neighbour_features(self, candidate: Candidate, step: int) -> Features:
        """Features of the previous (`step` -1) or next (1) unit. The gap is FAR unless they are stacked."""
        at, face = candidate.position + step, candidate.style.type
        prefix = "next_" if step > 0 else "previous_"
        if not 0 <= at < len(self._units) or self._units[at].is_aside:
            return {prefix + "gap": FAR}
        box, other = self._units[candidate.position].box, self._units[at].box
        gap = (other[1] - box[3] if step > 0 else box[1] - other[3]) / face.size
        features = {
            "gap": min(gap, FAR) if gap > -1 else FAR,
            "shift": (other[0] - box[0]) / face.size,
            "shift_of_centre": abs(other[0] + other[2] - box[0] - box[2]) / 2 / face.size,
            "is_table": self._units[at].paragraph is None,
        }
        if neighbour := self._paragraphs.get(at):
            lines = neighbour.paragraph.lines
            features |= {
                "size_ratio": face.size / neighbour.style.type.size,
                "contrast": contrast(face, neighbour.style.type),
                "stands_out": contrast(neighbour.style.type, self._body),
                "lines": len(lines),
                "length": lines[0].ems,
                "has_marker": bool(lines[0].marker),
                "share_capitalised": share_capitalised(lines[0].text),
                "ends_sentence": ends_sentence(lines[-1].text),
            }
        return {prefix + name: value for name, value in features.items()}


def _lead_features(candidate: Candidate) -> Features:
    """The gap between a lead and the rest of its paragraph."""
    lines, last = candidate.paragraph.lines, candidate.words[-1]
    after = [word for line in lines[:HEADING_LINES] for word in line.words][len(candidate.words)]
    return {"lead_gap": (after.x0 - last.x1) / candidate.style.type.size}


def _is_substantial(unit: Unit) -> bool:
    """Whether it is a table, or more than a short line."""
    body = unit.body
    return isinstance(body, TableRegion) or len(body.lines) > 1 or body.lines[0].ems > PROSE_MEASURE


def _is_running_text(candidate: Candidate) -> bool:
    lines = candidate.paragraph.lines
    return len(lines) > HEADING_LINES or (lines[0].ems > PROSE_MEASURE and lines[-1].text[-1] in ".。")
