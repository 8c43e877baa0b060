"""The texts of a page that could be headings: each paragraph, and the first words of some."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pdflayout.base.measures import HEADING_LINES
from pdflayout.base.tags import Tag
from pdflayout.geometry.model import TableRegion, WordBox
from pdflayout.structure.paragraphs import Paragraph
from pdflayout.structure.typefaces import Type, type_of
from pdflayout.structure.units import Unit
from pdflayout.text.numbering import Numbering, numbering_of
from pdflayout.text.patterns import pattern
from pdflayout.text.vocabulary import folded

MAX_LINES = 7  # of a title; only this many lines of a longer paragraph go into a candidate's text
MAX_LEAD_WORDS = 22  # of a heading that runs into its paragraph, even one that states a finding
RUN_IN_GAP = 0.7  # ems after a heading that runs into its paragraph with no full stop
TEXT_SAMPLE = 12  # words after a lead, which show the type of the paragraph
# A letter counts towards the body's type once for each line of its paragraph, up to this many, since a
# heading is short. A bibliography, a listing or a table can be longer than the body, so they count less.
BODY_LINES = 5
MINOR_WEIGHT = {"item": 1.0, "code": 0.1, "table": 0.3}
# The tags of headings, with the depth that each states.
HEADING_TAGS = {"Title": 0, "H": 0, **{f"H{depth}": depth for depth in range(1, 7)}}

_NOT_LETTERS = pattern(r"[\W\d_]+")


class Style(NamedTuple):
    """What paragraphs of one kind have in common."""

    type: Type
    runs_in: bool
    scheme: str  # of their numbering, such as "1" or "(a"; empty if they have none
    depth: int  # of a number such as "2.1", or 0


class Candidate(NamedTuple):
    position: int  # of its unit
    paragraph: Paragraph
    text: str
    words: Sequence[WordBox]
    style: Style
    numbering: Numbering | None

    @property
    def tag(self) -> Tag:
        """The tag of the middle word, which is seldom a number or a note's mark."""
        return self.words[len(self.words) // 2].tag


def title_key(text: str) -> str:
    """The letters after any number, by which a heading is found among the bookmarks."""
    numbering = numbering_of(text)
    return _NOT_LETTERS.sub("", folded(text[numbering.length :] if numbering else text))


def find_candidates(units: Sequence[Unit]) -> Iterator[Candidate]:
    """A candidate for each paragraph, then one for its lead if any. Formulas and asides are skipped."""
    for position, unit in enumerate(units):
        paragraph = unit.body
        if isinstance(paragraph, TableRegion) or unit.is_aside or unit.is_formula:
            continue
        lines = paragraph.lines[:MAX_LINES]
        words = [word for line in lines[:HEADING_LINES] for word in line.words]
        yield _candidate(position, paragraph, " ".join([line.text for line in lines]), words, False)
        if lead := _lead(words):
            yield _candidate(position, paragraph, " ".join([word.text for word in lead]), lead, True)


def type_weights(candidates: Sequence[Candidate], units: Sequence[Unit]) -> dict[Type, int]:
    """For each type on a page, a weighted count of its letters. The highest is likely to be the body's."""
    weights: defaultdict[Type, int] = defaultdict(int)
    for _, paragraph, text, _, style, _ in candidates:
        weight = MINOR_WEIGHT.get(paragraph.kind) or min(len(paragraph.lines), BODY_LINES)
        weights[style.type] += round(weight * len(text))
    for rows in [unit.body.rows for unit in units if isinstance(unit.body, TableRegion)]:
        letters = sum([len(phrase.text) for row in rows for phrase in row.phrases])
        weights[type_of(rows[len(rows) // 2].phrases[-1].words)] += round(MINOR_WEIGHT["table"] * letters)
    return weights


def _candidate(
    position: int, paragraph: Paragraph, text: str, words: list[WordBox], runs_in: bool
) -> Candidate:
    numbering = numbering_of(text[:40])
    style = Style(type_of(words), runs_in, *(numbering[:2] if numbering else ("", 0)))
    return Candidate(position, paragraph, text, words, style, numbering)


def _lead(words: list[WordBox]) -> list[WordBox]:
    """The first words, if they are in another font than the rest and end in a full stop, a colon or a gap."""
    if len(words) < 4 or words[0].font == words[1].font == words[-2].font == words[len(words) // 2].font:
        return []
    for count, (last, after) in enumerate(pairwise(words[: MAX_LEAD_WORDS + 1]), 1):
        is_set_off = after.x0 - last.x1 > RUN_IN_GAP * last.size
        if last.text[-1] in ".:?" or is_set_off or after.x0 < last.x0:
            lead, rest = words[:count], words[count : count + TEXT_SAMPLE]
            changes_font = sum([word.font == after.font for word in lead]) <= count / 4
            has_word = any(len(word.text) > 3 and word.text[1].isalpha() for word in lead)
            if changes_font and has_word and type_of(lead)[1:4] != type_of(rest)[1:4]:
                return lead
    return []
