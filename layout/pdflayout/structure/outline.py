"""Decide the role of each candidate and the levels of headings, from one sample of a document's pages.

The sample is the same whichever page asks, so verdicts and levels agree across the document.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Literal, NamedTuple
from unicodedata import normalize

from pdflayout.base.evidence import MOSTLY
from pdflayout.base.measures import HEADING_LINES
from pdflayout.fitted import Choice, Decision, Features, probability
from pdflayout.structure.candidates import Candidate, Style
from pdflayout.structure.edges import LARGEST_TEXT
from pdflayout.structure.furniture import Body
from pdflayout.structure.headings import Heading
from pdflayout.structure.levels import Levels
from pdflayout.structure.particulars import ends_in_sum, record_of, values_of
from pdflayout.structure.role_features import is_plain_note, role_features
from pdflayout.structure.text_lines import TextLine
from pdflayout.structure.typography import Typography
from pdflayout.text.markers import note_mark
from pdflayout.text.numbers import is_full_date
from pdflayout.text.patterns import pattern
from pdflayout.text.raising import superscript

FittedRole = Literal["paragraph", "heading", "footnote", "furniture"]
# The decision on a role is three questions, which are asked separately with the same features.
HEADING, FURNITURE, FOOTNOTE = Decision("role_heading"), Decision("role_furniture"), Decision("role_footnote")
ROLES: dict[FittedRole, Decision] = {"heading": HEADING, "furniture": FURNITURE, "footnote": FOOTNOTE}

# Furniture needs this probability, since Markdown drops it and showing too much is the smaller fault.
SURELY_FURNITURE = 0.7
# Text with more units than this both above and below it is not furniture, unless a gap sets it off.
EDGE_UNITS = 2
# A candidate's probability of being a heading is moved this share of the way to the mean for its style,
STYLE_SHARE = 0.6
# if the style has at least this many candidates.
ENOUGH_ALIKE = 2
# How many characters of a paragraph `--explain` quotes.
QUOTED_TEXT = 30

_RAISED_AFTER_WORD = pattern(r"[¹²³⁰⁴-⁹](?<=\S.)[¹²³⁰⁴-⁹]*")
_NOTE_OR_KEY = pattern(r"\(?[1-9a-z]\)? [^\W\d]|\S+ [=<] ")  # "(1) Unaudited", "H = high", "p < 0.05"
_SIGNS_OF_A_HEAD = ("has_copyright", "other_pages_with_text", "outside_of_head", "tagged_as_artifact")


class Probabilities(NamedTuple):
    """The probability of each role for one candidate."""

    features: Features  # what the decisions were given; empty if a rule settled its role
    heading: float = 0
    footnote: float = 0
    furniture: float = 0


class Verdict(NamedTuple):
    candidate: Candidate
    role: FittedRole
    probability: float
    features: Features


class Outline:
    """A document's roles and heading levels, from sample pages by number and (title, depth) bookmarks."""

    def __init__(self, pages: Mapping[int, Body], bookmarks: Iterable[tuple[str, int]] = ()) -> None:
        self.typography = Typography(list(pages.values()), bookmarks)
        self._pages = pages
        weighed = {number: self._weigh(number, page) for number, page in pages.items()}
        alike: defaultdict[object, list[float]] = defaultdict(list)
        for number, page in pages.items():
            for candidate, probabilities in zip(page.candidates, weighed[number], strict=True):
                alike[self._group(candidate)].append(probabilities.heading)
        self._group_means = {
            group: sum(found) / len(found)
            for group, found in alike.items()
            if group and len(found) >= ENOUGH_ALIKE
        }
        self._verdicts = {number: self._decide(page, weighed[number]) for number, page in pages.items()}
        self.headings = [
            Heading.of(verdict.candidate, verdict.features, number, pages[number])
            for number, verdicts in self._verdicts.items()
            for verdict in verdicts
            if verdict.role == "heading"
        ]

    @cached_property
    def levels(self) -> Levels:
        return Levels(self.headings, self.typography.bookmarks)

    @cached_property
    def _changing_labels(self) -> set[str]:
        """The labels that have several values among the first and last paragraphs of the sample's pages."""
        values: defaultdict[str, set[str]] = defaultdict(set)
        for page in self._pages.values():
            for candidate in (*page.candidates[: EDGE_UNITS + 1], *page.candidates[-EDGE_UNITS - 1 :]):
                for label, value in values_of(_texts(candidate.paragraph.lines[0])).items():
                    values[label].add(value)
        return {label for label, found in values.items() if len(found) > 1}

    def verdicts(self, number: int, page: Body) -> list[Verdict]:
        """A verdict for each paragraph of a page, or for its lead if only the lead is a heading."""
        is_sampled = self._pages.get(number) is page
        return self._verdicts[number] if is_sampled else self._decide(page, self._weigh(number, page))

    def choices(self, number: int, page: Body) -> Iterator[Choice]:
        """The fitted choice behind each of a page's headings, footnotes and furniture, for `--explain`."""
        for candidate, role, chance, features in self.verdicts(number, page):
            if role != "paragraph" and features:
                claim = f"{role.capitalize()}: {candidate.text[:QUOTED_TEXT]}"
                yield Choice(claim, chance, ROLES[role], features, 1)

    def _weigh(self, number: int, page: Body) -> list[Probabilities]:
        """Each candidate's probabilities. The fitted decisions judge only those that no rule settles."""
        features, body = role_features(page, self.typography), self.typography.body
        near_edge = {
            at: measured
            for at, measured in features.items()
            if may_be_furniture(measured) and not _may_be_title(measured, number, page)
        }
        heading, footnote = _chances(HEADING, features), _chances(FOOTNOTE, features)
        # A probability up to a half changes no verdict, so only likelier furniture gets the costly tests.
        furniture = {
            at: chance
            for at, chance in _chances(FURNITURE, near_edge).items()
            if chance > 0.5 and not self._has_to_stay(page.candidates[at], features[at], page)
        }
        return [
            Probabilities(features[at], heading[at], footnote[at], furniture.get(at, 0))
            if at in features
            else Probabilities({}, footnote=is_plain_note(candidate, body))
            for at, candidate in enumerate(page.candidates)
        ]

    def _has_to_stay(self, candidate: Candidate, features: Features, page: Body) -> bool:
        """Whether it is a note, the date of a lone page, or has a sum, a record or a value that changes.

        Such a text is dropped only as a running head, for which other pages have to repeat it.
        """
        if not features["has_other_pages"] and is_full_date(candidate.text):
            return True
        for phrases in map(_texts, candidate.paragraph.lines):
            if record_of(phrases) or ends_in_sum(" ".join(phrases)):
                return True
            if any(label in self._changing_labels for label in values_of(phrases)):
                return True
        is_note = not features["other_pages_with_text"] and _is_note_over_footer(candidate, page)
        return is_note or _is_cited(candidate, page)

    def _decide(self, page: Body, weighed: list[Probabilities]) -> list[Verdict]:
        verdicts: list[Verdict] = []
        for verdict in map(self._verdict, page.candidates, weighed):
            if not verdict.candidate.style.runs_in:
                verdicts.append(verdict)
            elif verdict.role == "heading" and verdicts[-1].role == "paragraph":
                verdicts[-1] = verdict
        if len(verdicts) == len(page.units) and all(verdict.role == "furniture" for verdict in verdicts):
            return [verdict._replace(role="paragraph") for verdict in verdicts]  # the page has no other text
        return verdicts

    def _group(self, candidate: Candidate) -> tuple[Style, bool, bool] | None:
        """The key shared by candidates that should get one verdict.

        It is None for the body's type, unless the number has a word before it, as in "Article 4".
        """
        style, lines = candidate.style, candidate.paragraph.lines
        if style.type == self.typography.body and not style.scheme.endswith(" "):
            return None
        return style, candidate.text[-1] in ".:", len(lines) > HEADING_LINES or lines[0].has_fields

    def _verdict(self, candidate: Candidate, probabilities: Probabilities) -> Verdict:
        features, heading, footnote, furniture = probabilities
        heading += STYLE_SHARE * (self._group_means.get(self._group(candidate) or (), heading) - heading)
        if heading > max(0.5, furniture):
            return Verdict(candidate, "heading", heading, features)
        if furniture > SURELY_FURNITURE:
            return Verdict(candidate, "furniture", furniture, features)
        if footnote > 0.5:
            return Verdict(candidate, "footnote", footnote, features)
        return Verdict(candidate, "paragraph", 1 - heading, {})


def _chances(decision: Decision, asked: Mapping[int, Features]) -> dict[int, float]:
    return dict(zip(asked, map(probability, decision.odds(list(asked.values()))), strict=True))


def _may_be_title(features: Features, number: int, page: Body) -> bool:
    """Whether large text may be a title or a slide's text, and so is not furniture.

    That is any on page 1, even if later pages have it as their head, and any on a slide unless repeated.
    """
    is_large = features["size"] > LARGEST_TEXT
    return is_large and (number == 1 or (not features["other_pages_with_text"] and page.is_slide))


def _texts(line: TextLine) -> list[str]:
    return [phrase.text for phrase in line.row.phrases]


def _is_note_over_footer(note: Candidate, page: Body) -> bool:
    """Whether it starts like a note and a running footer lies below it, so its number is not the page's."""
    if not _NOTE_OR_KEY.match(note.text) or note.paragraph.lines[0].has_fields:
        return False
    unit = page.units[note.position]
    bottom = unit.sheet.to_page(unit.box)[3]
    return any(page.size[1] / 2 < bottom < head[3] for head in page.heads)


def _is_cited(note: Candidate, page: Body) -> bool:
    """Whether it starts with a number that the page has raised after a word, as in "the tides.²"."""
    printed = note_mark(note.text)
    mark = normalize("NFKC", printed)  # It may be raised too.
    if not mark.isdecimal() or note.paragraph.lines[0].has_fields or printed == note.text:
        return False
    text = "\n".join([line.text for each in page.candidates for line in each.paragraph.lines])
    return superscript(mark) in _RAISED_AFTER_WORD.findall(text)


def may_be_furniture(features: Features) -> bool:
    """Whether a candidate is near the top or the foot of its page, and does not read like a note.

    "* Paid" and "2. Ibid." read like notes, and so does a sentence with none of the `_SIGNS_OF_A_HEAD`.
    """
    if features.get("parting", 0) <= 1 and min(features["units_above"], features["units_below"]) > EDGE_UNITS:
        return False
    is_citation = features["has_marker"] and features["ends_in_full_stop"] and not features["has_fields"]
    is_sentence = features["ends_in_full_stop"] and features["share_capitalised"] < MOSTLY
    if features["starts_with_note_sign"] or is_citation:
        return False
    return not is_sentence or any(map(features.get, _SIGNS_OF_A_HEAD))
