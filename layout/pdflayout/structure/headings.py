"""What is known of one heading, for the decision on its level."""

from operator import attrgetter
from typing import NamedTuple

from pdflayout.fitted import Features
from pdflayout.geometry.model import enclose
from pdflayout.structure.candidates import HEADING_TAGS, Candidate, Style
from pdflayout.structure.furniture import Body
from pdflayout.structure.spacing import EDGE_TOLERANCE
from pdflayout.structure.typefaces import Type
from pdflayout.text.numbering import names_division

CENTRED = 1.5  # ems; the margins of a centred heading are wider than this, and differ by less
SLIDE_TOP = 0.25  # the share of a slide's height within which its title starts


class HeadingFormat(NamedTuple):
    """Headings that have all this in common get one level."""

    style: Style
    inset: int  # -1 if centred, and 1 if indented; 0 for any heading with a number


_ANY_TYPE = Type(0, "", False, False)
# Slides shrink a long title to fit, so all their titles are given one format.
SLIDE_TITLE_FORMAT = HeadingFormat(Style(_ANY_TYPE, False, "", 0), 0)


class Heading(NamedTuple):
    format: HeadingFormat
    candidate: Candidate
    page: int
    column: tuple[int, ...]  # the path to its column, as in `Unit`
    features: Features  # by which its role was decided

    @classmethod
    def of(cls, candidate: Candidate, features: Features, number: int, page: Body) -> "Heading":
        column = page.units[candidate.position].column
        if page.is_slide and _is_largest_at_top(candidate, page):
            return cls(SLIDE_TITLE_FORMAT, candidate, number, column, features)
        style, inset = candidate.style, 0 if candidate.numbering else _inset(candidate, page)
        if style.depth > 1 or names_division(style.scheme):  # "2.1" and "Part 2" rank by their numbers alone.
            style = style._replace(type=_ANY_TYPE)
        return cls(HeadingFormat(style, inset), candidate, number, column, features)

    @property
    def tagged_depth(self) -> int:
        """The depth that the file's tags state, such as 2 for H2, or 0 if they state none."""
        return HEADING_TAGS.get(self.candidate.tag.role, 0)


def _is_largest_at_top(candidate: Candidate, page: Body) -> bool:
    limit = SLIDE_TOP * page.size[1]
    unmarked = (other for other in page.candidates if not other.paragraph.lines[0].marker)
    at_top = (other for other in unmarked if page.units[other.position].box[1] < limit)
    return candidate is max(at_top, key=lambda other: other.style.type.size, default=None)


def _inset(candidate: Candidate, page: Body) -> int:
    """-1 if a heading is centred in its column, 1 if it and the text after it are indented, and else 0."""
    unit, lines = page.units[candidate.position], candidate.paragraph.lines
    if candidate.style.runs_in or lines[0].start != lines[0].row.x0:
        return 0
    boxes = [other.box for other in page.units if other.column == unit.column and other.sheet is unit.sheet]
    left, _, right, _ = enclose(boxes)
    em, shortest = lines[0].size, min(lines, key=attrgetter("ems"))
    before, after = shortest.start - left, right - shortest.end
    if before > CENTRED * em and abs(before - after) < max(CENTRED * em, min(before, after) / 4):
        return -1
    texts = [other.box[0] for other in page.units[candidate.position + 1 :][:1] if other.paragraph]
    return int(min(lines[0].start, *texts) - left > EDGE_TOLERANCE * em) if texts else 0
