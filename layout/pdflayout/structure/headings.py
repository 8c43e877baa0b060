"""Weigh whether a paragraph, or the first words of one, are a heading."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from pdflayout.base.evidence import CERTAIN, FAIR, STRONG, WEAK
from pdflayout.base.measures import BLANK_LINE, HEADING_LINES, TITLE_SIZE
from pdflayout.geometry.model import WordBox
from pdflayout.structure.paragraphs import Paragraph
from pdflayout.structure.spacing import PROSE_MEASURE, is_larger
from pdflayout.structure.text_lines import TextLine
from pdflayout.structure.typefaces import Type, family_of, type_of
from pdflayout.structure.units import Unit
from pdflayout.text.captions import caption_kind, says_continued, starts_source_note
from pdflayout.text.joining import has_address
from pdflayout.text.languages import CONJUNCTIONS
from pdflayout.text.leaders import has_leader
from pdflayout.text.markers import is_bullet, marker_kind, starts_note
from pdflayout.text.numbers import RAISED, heading_number
from pdflayout.text.sentences import breaks_off, ends_sentence, runs_into, starts_in_lower_case
from pdflayout.text.vocabulary import folded

MAX_LINES = 7  # of a title; other headings have fewer
MAX_WORDS = 22  # of most headings, even those that state a finding
RUN_IN_GAP = 0.7  # ems after a heading that runs into its paragraph with no full stop
SMALLEST = 0.7  # times the body's size; the headings of back matter are as small as its text

_FORMULA = re.compile(r"[=≤≥∑∫∈]| [−×] |^\W*\w\W*$")
_SENTENCE_BREAK = re.compile(r"\w{3}[.?] [A-Z]")
_AFFILIATION = re.compile(rf"[{RAISED}*],|,[{RAISED}*]|[a-z] ?[{RAISED}*]$")
_MIDDLE_INITIAL = re.compile(r"[A-Z][a-z]+ [A-Z]\. [A-Z][\w-]+(?:,|$)")
_NOT_LETTERS = re.compile(r"[\W\d_]+")


class Heading(NamedTuple):
    type: Type
    number: str
    key: str  # by which it is found among the bookmarks
    length: int  # in words
    words: int = 0  # if it runs into its paragraph: how many of its words are the heading

    @property
    def depth(self) -> int:
        """That of "2.1" is 2. A heading without such a number has none."""
        number = self.number.rstrip(".、")
        return number.count(".") + 1 if number[-1:].isdigit() else 0

    @property
    def style(self) -> tuple[Type, bool]:
        return self.type, self.words > 0


def title_key(text: str) -> str:
    return _NOT_LETTERS.sub("", folded(text.removeprefix(heading_number(text))))


def find_headings(units: Sequence[Unit], body: Type, bookmarks: Mapping[str, int]) -> dict[int, Heading]:
    """By the position of their units. The last is judged first, since a heading has to head something."""
    headings: dict[int, Heading] = {}
    texts = [at for at, unit in enumerate(units) if not (unit.is_figure or unit.is_aside)]
    for place, at in reversed(list(enumerate(texts))):
        unit = units[at]
        if unit.table or unit.parts[0].kind == "code" or caption_kind(unit.parts[0].lines[0].text):
            continue
        above = units[texts[place - 1]] if place else None
        following = texts[place + 1] if place + 1 < len(texts) else None
        heads_heading = following in headings and not headings[following].words
        below = None if following is None else units[following]
        found = _whole(unit, above, below, heads_heading, body, bookmarks) or _run_in(unit, body, bookmarks)
        if found:
            headings[at] = found
    return headings


def _whole(
    unit: Unit,
    above: Unit | None,
    below: Unit | None,
    heads_heading: bool,
    body: Type,
    bookmarks: Mapping[str, int],
) -> Heading | None:
    lines = [line for part in unit.parts for line in part.lines]
    if len(lines) > MAX_LINES or (len(lines) > 2 and all(body.is_that_of(line) for line in lines)):
        return None
    text = " ".join(line.text for line in lines)
    if not _may_be_heading(text) or any(line.has_fields for line in lines):
        return None
    heading = Heading(
        type_of([word for line in lines for word in line.words]),
        heading_number(text),
        title_key(text),
        text.count(" ") + 1,
    )
    text_below = below.parts[0] if below and below.parts and not heads_heading else None
    under = text_below.lines[0] if text_below else None
    # Back matter and boxes have type of their own, against which their headings stand out.
    is_small_print = under is not None and under.ems > PROSE_MEASURE and under.size < body.size
    against = _type_of_small_print(under, heading.type, body) if under and is_small_print else body
    odds = (
        _by_type(heading.type, against)
        + _by_words(text, heading, bookmarks)
        + _by_place(lines, unit, above, below, heads_heading)
        + (STRONG + FAIR) * (heading.key in bookmarks)
        + (FAIR + WEAK) * _stands_alone(unit, above, text_below, body)
        - STRONG * (is_small_print and heading.type.italic and not heading.type.bold and len(lines) > 1)
        - STRONG
        * (
            lines[0].starts_bold
            and not (heading.type.bold or heading.number or body.is_smaller(heading.type))
        )
        - 2 * CERTAIN * _is_author(text, heading.type, above)
        - STRONG * (text[-1] == ":" and under is not None and under.ems < PROSE_MEASURE)  # a field's label
        - STRONG * _is_like_its_text(heading.type, text_below, body)
        - (STRONG + FAIR) * any(_is_next_item(lines[0], other) for other in (above, below))
        - CERTAIN * (heading.type.size < SMALLEST * body.size)
    )
    return heading if odds > STRONG else None


def _type_of_small_print(text: TextLine, own: Type, body: Type) -> Type:
    """A line in the very family of the small print under it does not stand out by that family."""
    return body._replace(
        size=text.size, family=own.family if own.family == family_of(text.font) else body.family
    )


def _stands_alone(unit: Unit, above: Unit | None, below: Paragraph | None, body: Type) -> bool:
    """Whether a short line has space around it between two paragraphs, as a heading in plain type has."""
    own = unit.parts[0]
    line, text = own.lines[0], own.lines[-1].text
    if below is None or len(own.lines) > 2 or len(below.lines) < 3 or is_larger(body.size, line.size):
        return False
    is_after_text = (
        above is None or not above.parts or not runs_into(above.parts[-1].lines[-1].text, line.text)
    )
    is_spaced = below.box[1] - own.box[3] > line.size / 2 and abs(line.start - below.start) < line.size / 2
    is_phrase = (
        line.text[0].isupper()
        and (text[-1].isalnum() or text[-1] == ")")
        and below.lines[0].text[0].isupper()
    )
    return is_after_text and is_spaced and is_phrase and below.kind == "prose"


def _is_author(text: str, own: Type, above: Unit | None) -> bool:
    """Whether a name with a middle initial stands under a title. Elsewhere it may be "Appendix A. Proofs"."""
    is_under_title = bool(above and above.parts and above.parts[0].lines[0].size > TITLE_SIZE * own.size)
    return is_under_title and _MIDDLE_INITIAL.match(text) is not None


def _is_like_its_text(own: Type, below: Paragraph | None, body: Type) -> bool:
    """As the first paragraph of a bold abstract is."""
    return below is not None and len(below.lines) > 1 and body != own == type_of(below.lines[0].words)


def _is_next_item(line: TextLine, other: Unit | None) -> bool:
    kind = marker_kind(line.text)
    return bool(kind and other and other.parts and marker_kind(other.parts[0].lines[0].text) == kind)


def _may_be_heading(text: str) -> bool:
    letters = sum(map(str.isalpha, text))
    if letters < max(2, len(text) / 3) or text[0] in "(©" or starts_note(text):
        return False
    return not (has_leader(text) or has_address(text) or _FORMULA.search(text) or says_continued(text))


def _by_type(own: Type, body: Type) -> float:
    is_bolder, is_slanted = own.bold and not body.bold, own.italic and not body.italic
    return (
        (STRONG + FAIR * (own.size > TITLE_SIZE * body.size)) * body.is_smaller(own)
        + STRONG * is_bolder
        + (WEAK if is_bolder else FAIR + WEAK) * (is_slanted or own.family != body.family)
        + (FAIR + WEAK) * (own.capitals and not body.capitals)
        - (WEAK if is_bolder else FAIR) * own.is_smaller(body)
    )


def _by_words(text: str, heading: Heading, bookmarks: Mapping[str, int]) -> float:
    words = text.split(" ")
    is_field = ": " in text and any(map(str.isdigit, text.rpartition(": ")[2][:12]))
    return (
        FAIR * bool(heading.number)
        + WEAK * (heading.depth > 1)
        - FAIR * (text.endswith(".") and ends_sentence(text))
        - FAIR * (len(words) > MAX_WORDS)
        - STRONG * (breaks_off(text) or text[-1] == ";")
        - STRONG * (starts_in_lower_case(text) and words[0].islower() and words[0].isalpha())
        - 2 * CERTAIN * (_names_people(text) and heading.depth < 2 and heading.key not in bookmarks)
        - STRONG * is_bullet(text[0])
        - STRONG * (len(_SENTENCE_BREAK.findall(text.removeprefix(heading.number))) > 0 and len(words) > 8)
        - STRONG * is_field
        - FAIR * (words[0][-1] == ":" and len(words) > 2)
        - FAIR * (text[-1] == ":")
    )


def _names_people(text: str) -> bool:
    """Whether words with capitals have the marks of affiliations, or many commas between them."""
    words = [word for word in text.split(" ") if word[0].isalpha() and word not in CONJUNCTIONS]
    if 3 * sum(word[0].isupper() for word in words) <= 2 * len(words):
        return False
    is_list = sum(map(text.count, ",·•")) > max(len(words) / 5, 1)
    return is_list or len(_MIDDLE_INITIAL.findall(text)) > 1 or _AFFILIATION.search(text) is not None


def _by_place(
    lines: list[TextLine], unit: Unit, above: Unit | None, below: Unit | None, heads_heading: bool
) -> float:
    """A heading stands nearer to what it heads than to what went before."""
    if below is None:
        return 0.0
    em, box = lines[0].size, unit.parts[-1].box
    first = below.parts[0] if below.parts else below.table
    assert first is not None
    after = (first.box[1] - box[3]) / em
    before = (box[1] - above.parts[-1].box[3]) / em if above and above.parts else BLANK_LINE
    is_text = len(first.rows) > 1 or not below.parts or ends_sentence(below.parts[0].lines[0].text)
    is_caption = bool(below.parts and caption_kind(below.parts[0].lines[0].text))
    is_near = after < BLANK_LINE and not is_caption
    return (
        FAIR * (is_near and (is_text or heads_heading))
        - WEAK * (not is_near)
        - FAIR * (-1 < before < after - 0.3)
    )


def _run_in(unit: Unit, body: Type, bookmarks: Mapping[str, int]) -> Heading | None:
    """The first words of a paragraph, if they are in a type of their own and a new sentence follows them."""
    lines = unit.parts[0].lines
    if unit.parts[0].kind == "unwrapped" or not _may_run_in(lines[0], body):
        return None
    words = [word for line in lines[:HEADING_LINES] for word in line.words]
    for count, (last, after) in enumerate(pairwise(words[: MAX_WORDS + 1]), 1):
        is_set_off = after.x0 - last.x1 > RUN_IN_GAP * last.size and not last.text[-1].isdigit()
        if (last.text[-1] in ".:?" or is_set_off or after.x0 < last.x0) and _changes_type(
            words[:count], words[count:], body
        ):
            text = " ".join(word.text for word in words[:count])
            heading = Heading(type_of(words[:count]), heading_number(text), title_key(text), count, count)
            is_sure = (heading.key in bookmarks and text[-1] != ":") or heading.depth > 1
            is_label = (
                text[-1] == ":"
                or unit.parts[0].kind == "item"
                or starts_source_note(text)
                or heading.type.is_smaller(body)
            )
            is_sentence = not after.text[:2].islower() and sum(len(line.words) for line in lines) > count + 3
            is_plain = _may_be_heading(text) and not starts_in_lower_case(text) and len(heading.key) > 3
            if (
                is_plain
                and is_sentence
                and (is_sure or not (is_label or heading.number or text[-2:-1].isdigit()))
            ):
                return heading
    return None


def _may_run_in(line: TextLine, body: Type) -> bool:
    return any(_stands_out(word, body) for word in line.words[:2])


def _stands_out(word: WordBox, body: Type) -> bool:
    return family_of(word.font) != body.family or word.font.bold > body.bold or word.font.italic > body.italic


def _changes_type(lead: Sequence[WordBox], rest: Sequence[WordBox], body: Type) -> bool:
    own, text = type_of(lead), type_of(rest[:12])
    is_marked = (
        own.bold > text.bold
        or own.italic > text.italic
        or (own.family != text.family == body.family and not any(w.font.italic for w in lead))
    )
    is_even = sum(word.font == rest[0].font for word in lead) <= len(lead) / 4
    return is_marked and is_even and not lead[0].pitch
