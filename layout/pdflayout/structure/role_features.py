"""Measure each candidate of a page for the decision on its role: its type, its words and its place.

Distances are in ems of the candidate, and places on the page are shares of its width or height.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from pdflayout.base.content import Box
from pdflayout.base.measures import BLANK_LINE, FLUSH, HEADING_LINES, MIDDLE
from pdflayout.fitted import Features
from pdflayout.geometry.model import WordBox, turn_box
from pdflayout.structure.candidates import HEADING_TAGS, Candidate
from pdflayout.structure.furniture import Body
from pdflayout.structure.spacing import FAR, PROSE_MEASURE, is_larger
from pdflayout.structure.typefaces import Type, family_of, type_of
from pdflayout.structure.typography import TELLING_TEXT, Typography, body_weights, commonest, place_on_page
from pdflayout.structure.wording import share_capitalised
from pdflayout.text.captions import caption_kind, says_continued, starts_source_note
from pdflayout.text.joining import has_address
from pdflayout.text.leaders import has_leader
from pdflayout.text.markers import is_bullet, note_mark, starts_note
from pdflayout.text.numbers import RAISED, page_number, without_counts
from pdflayout.text.patterns import pattern
from pdflayout.text.sentences import breaks_off, ends_sentence, starts_in_lower_case

MOST_TYPES = 12  # on a page, with which each candidate is compared
LOOK_AHEAD = 4  # paragraphs, among which the running text that a heading heads is sought

_MATH_SIGN = pattern(r"[=≤≥∑∫∈{}]| [−×+] ")
_SENTENCE_BREAK = pattern(r"\w{3}[.?] [A-Z]|。.")
_NAME = pattern(rf"[A-Z][a-z]+ [A-Z]\. [A-Z]|[{RAISED}*],|,[{RAISED}*]|[a-z] ?[{RAISED}*]$")
_USUAL_TITLE = pattern(
    r"abstract|(?:executive )?summary|introduction|background|overview|methods?|results|discussion|conclusions?"
    r"|references|bibliography|acknowledge?ments?|(?:table of )?contents|preface|appendix|index|exercises",
    re.IGNORECASE,
)
_DATE = pattern(
    r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\.? \d|\d[./-]\d\d?[./-]\d\d", re.IGNORECASE
)
_YEAR = pattern(r"\b(?:19|20)\d\d\b")


def role_features(page: Body, typography: Typography) -> dict[int, Features]:
    """By their place among the page's candidates. Plain text needs none."""
    surroundings = _Surroundings(page, typography)
    return {
        at: {
            **_type_features(candidate.style.type, typography),
            **_word_features(candidate, typography),
            **_tag_features(candidate, typography),
            **surroundings.features(candidate),
        }
        for at, candidate in enumerate(page.candidates)
        if not _is_plain_text(candidate, typography.body)
    }


def _is_plain_text(candidate: Candidate, body: Type) -> bool:
    """Whether it is a long paragraph in the body's type, or an entry of a table of contents."""
    lines = candidate.paragraph.lines
    if len(lines) > HEADING_LINES:
        return candidate.style.type == body and not starts_note(candidate.text)
    return lines[-1].has_fields and lines[-1].text[-1].isdigit() and has_leader(lines[-1].text)


def _type_features(face: Type, typography: Typography) -> Features:
    body, count = typography.body, max(typography.paragraphs[face], 1)
    return {
        "size_to_body": face.size / body.size,
        "is_bold": face.bold,
        "is_italic": face.italic,
        "in_capitals": face.capitals,
        "body_is_bold": body.bold,
        "other_family": face.family != body.family,
        "stands_out": _contrast(face, body),
        "type_share_of_letters": typography.letters[face] / typography.all_letters,
        "type_paragraphs_a_page": count / typography.page_count,
        "type_mean_lines": typography.lines[face] / count,
        "type_mean_letters": typography.letters[face] / count,
        "type_full_stops": typography.full_stops[face] / count,
        "type_followed_by_other": typography.followed_by_other[face] / count,
        "size": face.size,
        "body_is_prose": typography.lines[body] / max(typography.paragraphs[body], 1),
    }


def _contrast(face: Type, other: Type) -> float:
    """In how many ways a type is more prominent than another, less those in which it is less so."""
    size = is_larger(face.size, other.size) - is_larger(other.size, face.size)
    is_other = face.family != other.family and face.bold == other.bold and face.italic == other.italic
    lesser = face.italic - other.italic + is_other
    return size + face.bold - other.bold + face.capitals - other.capitals + lesser / 2


def _word_features(candidate: Candidate, typography: Typography) -> Features:
    text, words, style, lines = candidate.text, candidate.words, candidate.style, candidate.paragraph.lines
    ending = text if style.runs_in else lines[-1].text
    opening = text[candidate.numbering.length if candidate.numbering else len(lines[0].marker) :].lstrip()
    sample = lines[0].text[: len(text)]
    others = max(typography.page_count - 1, 1)
    is_short = len(lines) <= HEADING_LINES + 1 or style.runs_in
    return {
        "runs_in": style.runs_in,
        "lines": 1 if style.runs_in else len(lines),
        "length": sum([word.x1 - word.x0 for word in words]) / style.type.size,
        "letters": sum(map(str.isalpha, sample)),
        "share_of_letters": sum(map(str.isalpha, sample)) / len(sample),
        "share_of_digits": sum(map(str.isdigit, sample)) / len(sample),
        "share_capitalised": share_capitalised(sample),
        "one_font": _share_in_one_font(words),
        "first_word_stands_out": _contrast(type_of(words[:1]), typography.body),
        "last_word_stands_out": _contrast(type_of(words[-1:]), typography.body),
        "is_coloured": candidate.colour != 0,
        "colour_share_of_letters": typography.colours[candidate.colour] / typography.all_letters,
        "one_colour": words[0].colour == words[-1].colour == candidate.colour,
        "phrases": len(lines[0].row.phrases),
        "has_date": _DATE.search(sample) is not None,
        "ends_in_question": ending[-1] in "?？",
        "ends_in_bracket": ending[-1] in ")）]",
        "is_fixed_pitch": lines[0].is_fixed_pitch,
        "has_fields": lines[0].has_fields,
        "is_numbered": bool(style.scheme),
        "is_numbered_with_word": style.scheme[-1:] == " " or not style.scheme.isascii(),
        "number_depth": style.depth,
        "has_marker": bool(lines[0].marker),
        "starts_with_bullet": is_bullet(text[0]) or (bool(lines[0].marker) and not candidate.numbering),
        "starts_with_sign": not opening[:1].isalnum(),
        "starts_small": starts_in_lower_case(opening),
        "starts_with_note_mark": bool(note_mark(text)) + starts_note(text),
        "starts_raised": text[0] in RAISED or words[0].size < 0.85 * style.type.size,
        "starts_source_note": starts_source_note(text),
        "is_caption": caption_kind(text) is not None,
        "ends_in_full_stop": ending[-1] not in ":：?？" and ends_sentence(ending) and not style.runs_in,
        "ends_in_colon": ending[-1] in ":：",
        "ends_in_digit": ending.rstrip(".")[-1:].isdigit(),
        "breaks_off": breaks_off(ending) or ending[-1] in ";；",
        "commas": text.count(",") + text.count("，"),
        "colon_inside": ": " in text,
        "has_sentences": _SENTENCE_BREAK.search(opening) is not None,
        "has_math": _MATH_SIGN.search(sample) is not None,
        "has_name": is_short and _NAME.search(sample) is not None,
        "has_year": _YEAR.search(sample) is not None,
        "has_address": is_short and has_address(text),
        "has_copyright": "©" in text,
        "says_continued": is_short and says_continued(text),
        "has_page_number": len(lines) == 1 and _has_page_number(candidate),
        "other_pages_with_text": (typography.texts[without_counts(text[:TELLING_TEXT])] - 1) / others,
        "other_pages_with_place": (typography.places[place_on_page(candidate)] - 1) / others,
        "is_usual_title": is_short and _USUAL_TITLE.fullmatch(opening.rstrip(".:")) is not None,
        "bookmarked": (candidate.key in typography.bookmarks) * 2 - 1
        if typography.bookmarks and is_short
        else 0,
    }


def _tag_features(candidate: Candidate, typography: Typography) -> Features:
    """A text that is not tagged as a heading may still be one, above all in a file that tags none."""
    role = candidate.tag.role
    if not role:
        return {}
    return {
        "tagged_as_heading": candidate.tag.role in HEADING_TAGS,
        "tagged_as_text_beside_headings": role not in HEADING_TAGS and typography.has_heading_tags,
        "tagged_as_part": role in ("LI", "Lbl", "TD", "TH", "TOC", "Caption", "Figure", "Code", "Formula"),
        "tagged_as_note": role == "Note",
        "tagged_as_artifact": role == "Artifact",
    }


def _share_in_one_font(words: Sequence[WordBox]) -> float:
    widths: dict[str, float] = {}
    for font, run in groupby(words, attrgetter("font")):
        widths[family_of(font)] = widths.get(family_of(font), 0) + sum([word.x1 - word.x0 for word in run])
    return max(widths.values()) / (sum(widths.values()) or 1)


def _lead_features(candidate: Candidate) -> Features:
    """Of the rest of its paragraph. Beside a heading in the margin, that has a left edge of its own."""
    lines, last, em = candidate.paragraph.lines, candidate.words[-1], candidate.style.type.size
    after = [word for line in lines[:HEADING_LINES] for word in line.words][len(candidate.words)]
    return {
        "lead_gap": (after.x0 - last.x1) / em,
        "lead_hangs_out": len(lines) > 1 and abs(after.x0 - lines[1].start) < FLUSH * em,
        "lead_ends_in_full_stop": last.text[-1] == ".",
        "lead_before_capital": after.text[0].isupper(),
        "lead_paragraph_lines": len(lines),
    }


def _has_page_number(candidate: Candidate) -> bool:
    phrases = candidate.paragraph.lines[0].row.phrases
    ends = phrases[0].text, phrases[-1].text, phrases[-1].text.rpartition("| ")[2]
    return any(page_number(text) is not None for text in ends)


class _Surroundings:
    """What stands around the candidates of one page."""

    def __init__(self, page: Body, typography: Typography) -> None:
        self._page, self._body = page, typography.body
        self._units = page.units
        self._whole = {found.position: found for found in page.candidates if not found.style.runs_in}
        self._page_body = commonest(body_weights(page))
        self._types = Counter(found.style.type for found in self._whole.values())
        self._sizes = sorted(found.style.type.size for found in self._whole.values() if len(found.text) > 2)
        self._largest = max(
            self._whole.values(), key=lambda found: (len(found.text) > 2, found.style.type.size), default=None
        )
        self._first_text = next(
            (at for at, found in self._whole.items() if _is_running_text(found)), len(page.units)
        )
        self._common_types = [face for face, _ in self._types.most_common(MOST_TYPES)]
        runs = [list(run) for _, run in groupby(self._whole, lambda at: self._whole[at].style.type)]
        self._runs = {at: len(run) for run in runs for at in run}
        boxes = [unit.box for unit in page.units if not unit.is_aside]
        self._tops, self._bottoms = sorted(box[1] for box in boxes), sorted(box[3] for box in boxes)
        self._left = min((box[0] for box in boxes), default=0)
        self._right = max((box[2] for box in boxes), default=0)
        level = page.rules[page.rules[:, 1] == page.rules[:, 3]]
        self._rules = sorted(level[:, [1, 0, 2]].tolist())

    def features(self, candidate: Candidate) -> Features:
        found = self._features(candidate)
        found["gap_before_less_after"] = found["previous_gap"] - found.get("next_gap", 0)
        return found

    def _features(self, candidate: Candidate) -> dict[str, float]:
        at, face = candidate.position, candidate.style.type
        largest = self._largest or candidate
        following = (
            self._whole.get(later) for later in range(at + (not candidate.style.runs_in), at + LOOK_AHEAD)
        )
        text = next((found for found in following if found and _is_running_text(found)), None)
        return {
            **self._place_features(candidate),
            **self._drawing_features(self._units[at].box, face.size),
            **self._neighbour_features(candidate, -1, "previous_"),
            **(
                _lead_features(candidate)
                if candidate.style.runs_in
                else self._neighbour_features(candidate, 1, "next_")
            ),
            "heads_removed": self._page.has_heads,
            "size_to_page": face.size / self._page_body.size,
            "size_to_largest": face.size / largest.style.type.size,
            "larger_on_page": len(self._sizes) - bisect_right(self._sizes, face.size),
            "alike_on_page": self._types[face],
            "units_on_page": len(self._tops),
            "units_after_largest": max(-2, min(at - largest.position, 12)),
            "units_before_first_text": max(-1, min(self._first_text - at, 12)),
            "units_to_text": text.position - at if text else LOOK_AHEAD,
            "stands_out_from_text": _contrast(face, text.style.type if text else self._page_body),
            "in_figure": self._units[at].figure is not None,
            "alike_in_a_row": self._runs.get(at, 1),
            "more_prominent_on_page": sum(_contrast(other, face) > 0 for other in self._common_types),
            "page_has_text": self._first_text < len(self._units),
            **self._figure_features(candidate),
        }

    def _place_features(self, candidate: Candidate) -> Features:
        unit, em, paragraph = self._units[candidate.position], candidate.style.type.size, candidate.paragraph
        x0, top, x1, bottom = unit.box
        left, head, right, foot = turn_box((0, 0, *self._page.size), -unit.sheet.angle)
        width, height = right - left, foot - head
        above, below = (
            bisect_left(self._bottoms, top + MIDDLE * em),
            bisect_right(self._tops, bottom - MIDDLE * em),
        )
        first = paragraph.lines[0]
        return {
            "top": (top - head) / height,
            "bottom": (foot - bottom) / height,
            "size_to_height": em / height,
            "is_landscape": width > height,
            "left_of_all": (x0 - self._left) / width,
            "right_of_all": (self._right - x1) / width,
            "off_centre_of_all": abs(x0 + x1 - self._left - self._right) / 2 / width,
            "off_centre": abs(x0 + x1 - left - right) / 2 / width,
            "indent": (first.start - paragraph.start) / em,
            "short_of_margin": (paragraph.end - first.end) / em,
            "units_above": min(above, 8),
            "units_below": min(len(self._tops) - below, 8),
            "units_beside": below - above - 1,
            "white_above": min((top - self._bottoms[above - 1]) / em, FAR) if above else FAR,
            "white_below": min((self._tops[below] - bottom) / em, FAR) if below < len(self._tops) else FAR,
        }

    def _drawing_features(self, box: Box, em: float) -> Features:
        x0, top, x1, bottom = box
        x, y, reach = (x0 + x1) / 2, (top + bottom) / 2, BLANK_LINE * em
        near = self._rules[
            bisect_left(self._rules, [top - reach]) : bisect_left(self._rules, [bottom + reach])
        ]
        crossing = [(level, end - start) for level, start, end in near if start < x < end]
        under, length = next(
            ((level, length) for level, length in crossing if level > y), (bottom + FAR * em, 0)
        )
        fills = self._page.fills
        behind = (
            fills[(fills[:, 0] < x) & (fills[:, 2] > x) & (fills[:, 1] < y) & (fills[:, 3] > y)]
            if len(fills)
            else fills
        )
        return {
            "rule_above": min([(top - level) / em for level, _ in crossing if level < y], default=FAR),
            "rule_below": (under - bottom) / em,
            "rule_below_length": length / self._page.size[0],
            "is_underlined": under - bottom < MIDDLE * em and abs(length - (x1 - x0)) < 2 * em,
            "fill_height": (behind[:, 3] - behind[:, 1]).min() / (bottom - top) if len(behind) else FAR,
        }

    def _figure_features(self, candidate: Candidate) -> Features:
        """How far it is from a figure above and one below. Both are negative inside a figure."""
        unit, em = self._units[candidate.position], candidate.style.type.size
        x0, top, x1, bottom = unit.sheet.to_page(unit.box)
        figures = [box for box in self._page.figures if box[0] < x1 and x0 < box[2]]
        return {
            "figure_above": min([FAR, *((top - box[3]) / em for box in figures if box[1] < top)]),
            "figure_below": min([FAR, *((box[1] - bottom) / em for box in figures if box[3] > bottom)]),
        }

    def _neighbour_features(self, candidate: Candidate, step: int, prefix: str) -> Features:
        """Of the unit before or after, in reading order. Its gap is FAR unless it is right above or below."""
        at, face = candidate.position + step, candidate.style.type
        if not 0 <= at < len(self._units) or self._units[at].is_aside:
            return {prefix + "gap": FAR}
        box, other, neighbour = self._units[candidate.position].box, self._units[at].box, self._whole.get(at)
        gap = (other[1] - box[3] if step > 0 else box[1] - other[3]) / face.size
        features = {
            "gap": min(gap, FAR) if gap > -1 else FAR,
            "shift": (other[0] - box[0]) / face.size,
            "shift_of_centre": abs(other[0] + other[2] - box[0] - box[2]) / 2 / face.size,
            "is_level": abs(other[1] - box[1]) < face.size,
            "is_table": self._units[at].paragraph is None,
        }
        if neighbour:
            lines = neighbour.paragraph.lines
            features |= {
                "size_ratio": face.size / neighbour.style.type.size,
                "contrast": _contrast(face, neighbour.style.type),
                "stands_out": _contrast(neighbour.style.type, self._body),
                "same_colour": neighbour.colour == candidate.colour,
                "share_of_digits": sum(map(str.isdigit, lines[0].text)) / len(lines[0].text),
                "same_style": neighbour.style == candidate.style,
                "same_numbering": bool(candidate.numbering) and neighbour.style[2:] == candidate.style[2:],
                "lines": len(lines),
                "length": lines[0].ems,
                "has_marker": bool(lines[0].marker),
                "has_fields": lines[0].has_fields,
                "is_code": neighbour.paragraph.kind == "code",
                "is_caption": caption_kind(neighbour.text) is not None,
                "starts_small": starts_in_lower_case(neighbour.text),
                "ends_sentence": ends_sentence(lines[-1].text),
            }
        return {prefix + name: value for name, value in features.items()}


def _is_running_text(candidate: Candidate) -> bool:
    lines = candidate.paragraph.lines
    return len(lines) > 3 or (lines[0].ems > PROSE_MEASURE and lines[-1].text[-1] in ".。")
