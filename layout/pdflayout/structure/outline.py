"""What each candidate is for, and how the headings rank, across one sample of a document's pages.

The sample is the same whichever page asks, so verdicts and levels agree across the document.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from pdflayout.fitted import Decision
from pdflayout.structure.candidates import Candidate, Style
from pdflayout.structure.furniture import Body
from pdflayout.structure.levels import Heading, Levels
from pdflayout.structure.role_features import role_features
from pdflayout.structure.typography import Typography

ROLES = Decision("roles")
FittedRole = Literal["paragraph", "heading", "footnote", "furniture"]
FITTED_ROLES: tuple[FittedRole, ...] = ("paragraph", "heading", "footnote", "furniture")

# Markdown drops furniture, and showing too much is the smaller fault, so this probability is needed for it.
SURELY_FURNITURE = 0.7
# Text with more paragraphs than this both above and below it is never furniture.
EDGE_UNITS = 2
# The share that the other candidates of its style have in the probability that a candidate is a heading.
STYLE_SHARE = 0.6


class Verdict(NamedTuple):
    candidate: Candidate
    role: FittedRole
    probability: float


class Outline:
    def __init__(self, pages: Mapping[int, Body], bookmarks: Iterable[tuple[str, int]] = ()) -> None:
        self.typography = Typography(list(pages.values()), bookmarks)
        self._sample = {number: (page, self._weigh(page)) for number, page in pages.items()}
        alike: defaultdict[object, list[float]] = defaultdict(list)
        for page, rows in self._sample.values():
            for candidate, (_, heading, *_) in zip(page.candidates, rows, strict=True):
                alike[self._kind(candidate)].append(heading)
        self._means = {
            kind: sum(found) / len(found) for kind, found in alike.items() if kind and len(found) > 2
        }
        headings = [
            Heading.of(verdict.candidate, page)
            for number, page in pages.items()
            for verdict in self.verdicts(number, page)
            if verdict.role == "heading"
        ]
        self.levels = Levels(headings, self.typography.bookmarks)

    def verdicts(self, number: int, page: Body) -> list[Verdict]:
        """One for each paragraph of a page. It is that of the paragraph's lead, if only that is a heading."""
        sampled, rows = self._sample.get(number, (None, []))
        verdicts: list[Verdict] = []
        for candidate, row in zip(
            page.candidates, rows if sampled is page else self._weigh(page), strict=True
        ):
            verdict = self._verdict(candidate, row)
            if not candidate.style.runs_in:
                verdicts.append(verdict)
            elif verdict.role == "heading" and verdicts[-1].role == "paragraph":
                verdicts[-1] = verdict
        if len(verdicts) == len(page.units) and all(verdict.role == "furniture" for verdict in verdicts):
            return [verdict._replace(role="paragraph") for verdict in verdicts]  # the page has no other text
        return verdicts

    def _weigh(self, page: Body) -> list[list[float]]:
        """The probability of each role for each candidate."""
        features = role_features(page, self.typography)
        rows: list[list[float]] = [[1, 0, 0, 0]] * len(page.candidates)
        weighed = ROLES.probabilities(list(features.values())).tolist()
        for (at, measured), row in zip(features.items(), weighed, strict=True):
            is_inside = min(measured["units_above"], measured["units_below"]) > EDGE_UNITS
            rows[at] = [row[0] + row[3], *row[1:3], 0] if is_inside else row
        return rows

    def _kind(self, candidate: Candidate) -> tuple[Style, bool, bool] | None:
        """What the candidates share that should get one verdict. Those in the body's type share nothing."""
        style, lines = candidate.style, candidate.paragraph.lines
        if style.type == self.typography.body and not style.scheme.endswith(" "):
            return None
        return style, candidate.text[-1] in ".:", len(lines) > 3 or lines[0].has_fields

    def _verdict(self, candidate: Candidate, probabilities: list[float]) -> Verdict:
        paragraph, heading, footnote, furniture = probabilities
        # A title that is too near the edge may seem to be furniture, but is no paragraph for that.
        heading /= 1 - furniture if furniture <= SURELY_FURNITURE else 1
        heading += STYLE_SHARE * (self._means.get(self._kind(candidate) or (), heading) - heading)
        if heading > 0.5:
            return Verdict(candidate, "heading", heading)
        if furniture > SURELY_FURNITURE:
            return Verdict(candidate, "furniture", furniture)
        return Verdict(
            candidate, *(("footnote", footnote) if footnote > paragraph else ("paragraph", paragraph))
        )
