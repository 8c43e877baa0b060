"""Statistics on a document's types, by which to judge whether a paragraph stands out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from pdflayout.base.measures import HEADING_LINES
from pdflayout.geometry.model import TableRegion
from pdflayout.structure.candidates import HEADING_TAGS, Candidate, title_key
from pdflayout.structure.edges import LARGEST_TEXT
from pdflayout.structure.furniture import Body
from pdflayout.structure.spacing import same_size
from pdflayout.structure.typefaces import Type
from pdflayout.structure.units import Unit
from pdflayout.text.numbers import without_counts


@dataclass(slots=True)
class TypeUse:
    """Totals for the paragraphs in one type."""

    paragraphs: int = 0
    lines: int = 0
    letters: int = 0
    full_stops: int = 0  # paragraphs that end in one
    changes: int = 0  # paragraphs that are not followed by one in the same type, as is usual for headings


class Typography:
    """The types of some pages, which of them is the body's, and what bookmarks and tags there are."""

    def __init__(self, pages: Sequence[Body], bookmarks: Iterable[tuple[str, int]] = ()) -> None:
        self.page_count = len(pages)
        self.bookmarks = _depths(bookmarks)
        self.uses: defaultdict[Type, TypeUse] = defaultdict(TypeUse)
        self.texts: Counter[str] = Counter()  # how many pages have each first line
        weights: Counter[Type] = Counter()
        for page in pages:
            self.texts.update(set(map(first_words, page.candidates)))
            weights.update(page.weights)
            self._count([candidate for candidate in page.candidates if not candidate.style.runs_in])
        tags = (candidate.tag for page in pages if page.tags for candidate in page.candidates)
        self.has_heading_tags = any(tag.role in HEADING_TAGS for tag in tags)
        self.body = commonest(weights)
        self.extent = _extent(pages, self.body)
        self.all_letters = max(sum(use.letters for use in self.uses.values()), 1)

    def _count(self, paragraphs: Sequence[Candidate]) -> None:
        for candidate, following in zip_longest(paragraphs, paragraphs[1:]):
            face, lines = candidate.style.type, candidate.paragraph.lines
            is_next = following is not None and following.position == candidate.position + 1
            use = self.uses[face]
            use.paragraphs += 1
            use.lines += len(lines)
            use.letters += len(candidate.text)
            use.full_stops += lines[-1].text[-1] in ".。"
            use.changes += not (is_next and following.style.type == face)


def _extent(pages: Sequence[Body], body: Type) -> tuple[float, float]:
    """The highest top and the lowest foot of any table, list or long paragraph, in shares of the page."""
    texts = [(unit.box, page.size[1]) for page in pages for unit in page.units if _is_level_text(unit, body)]
    top = min((box[1] / height for box, height in texts), default=0.5)
    return top, max((box[3] / height for box, height in texts), default=0.5)


def _is_level_text(unit: Unit, body: Type) -> bool:
    if unit.sheet.angle or isinstance(unit.body, TableRegion):
        return not unit.sheet.angle
    lines = unit.body.lines
    return same_size(lines[0].size, body.size) and (len(lines) > 1 or bool(lines[0].marker))


def first_words(candidate: Candidate) -> str:
    """The first line, for comparing pages. Numbers are dropped if it is short and small enough for a head.

    So "Report 7" matches "Report 8", but the large titles "Week 4" and "Week 5" differ.
    """
    lines = candidate.paragraph.lines
    may_be_head = len(lines) <= HEADING_LINES and lines[0].size <= LARGEST_TEXT
    return without_counts(lines[0].text).strip() if may_be_head else lines[0].text


def commonest(weights: Mapping[Type, int]) -> Type:
    return max(weights, key=weights.__getitem__, default=Type(10, "", False, False))


def _depths(bookmarks: Iterable[tuple[str, int]]) -> dict[str, int]:
    """The depth of each bookmark, by its `title_key`. A title that occurs at several depths has 0."""
    depths: dict[str, int] = {}
    for title, depth in bookmarks:
        if key := title_key(title):
            depths[key] = depth if depths.get(key, depth) == depth else 0
    return depths
