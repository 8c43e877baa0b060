"""How a document uses its types, against which one paragraph stands out or does not."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from pdflayout.geometry.model import TableRegion
from pdflayout.structure.candidates import HEADING_TAGS, Candidate, title_key
from pdflayout.structure.furniture import Body
from pdflayout.structure.typefaces import Type, type_of
from pdflayout.text.numbers import without_counts

# A letter counts towards the body's type once for each line of its paragraph, up to this many, since a
# heading is short. A bibliography, a listing or a table can be longer than the body, so they count less.
BODY_LINES = 5
MINOR_WEIGHT = {"item": 1.0, "code": 0.1, "table": 0.3}
TELLING_TEXT = 80  # characters, by which a paragraph is known on other pages


class Typography:
    def __init__(self, pages: Sequence[Body], bookmarks: Iterable[tuple[str, int]] = ()) -> None:
        self.page_count = len(pages)
        self.bookmarks = _depths(bookmarks)
        self.paragraphs: Counter[Type] = Counter()
        self.lines: Counter[Type] = Counter()
        self.full_stops: Counter[Type] = Counter()  # paragraphs that end in one
        self.letters: Counter[Type] = Counter()
        self.followed_by_other: Counter[Type] = Counter()  # paragraphs after which the type changes
        self.colours: Counter[float] = Counter()  # letters in each
        self.texts: Counter[str] = Counter()  # how many pages have each paragraph
        self.places: Counter[tuple[Type, int]] = Counter()  # how many pages have a type at each height
        weights: Counter[Type] = Counter()
        for page in pages:
            weights.update(body_weights(page))
            self.texts.update(
                {without_counts(candidate.text[:TELLING_TEXT]) for candidate in page.candidates}
            )
            self.places.update(set(map(place_on_page, page.candidates)))
            self._count([candidate for candidate in page.candidates if not candidate.style.runs_in])
        self.has_heading_tags = any(
            found.tag.role in HEADING_TAGS for page in pages for found in page.candidates
        )
        self.body = commonest(weights)
        self.all_letters = max(self.letters.total(), 1)

    def _count(self, paragraphs: Sequence[Candidate]) -> None:
        for candidate, following in zip_longest(paragraphs, paragraphs[1:]):
            face, lines = candidate.style.type, candidate.paragraph.lines
            is_next = following is not None and following.position == candidate.position + 1
            self.paragraphs[face] += 1
            self.lines[face] += len(lines)
            self.full_stops[face] += lines[-1].text[-1] in ".。"
            self.letters[face] += len(candidate.text)
            self.followed_by_other[face] += not (is_next and following.style.type == face)
            self.colours[candidate.colour] += len(candidate.text)


def place_on_page(candidate: Candidate) -> tuple[Type, int]:
    """Its type and its height in ems, which the titles of a deck of slides share."""
    return candidate.style.type, round(candidate.paragraph.box[1] / (candidate.style.type.size or 1))


def commonest(weights: Counter[Type]) -> Type:
    return max(weights, key=weights.__getitem__, default=Type(10, "", False, False))


def body_weights(page: Body) -> Counter[Type]:
    """How much speaks for each type as that of a page's running text."""
    weights: Counter[Type] = Counter()
    for _, paragraph, text, _, style, _ in page.candidates:
        weight = MINOR_WEIGHT.get(paragraph.kind) or min(len(paragraph.lines), BODY_LINES)
        weights[style.type] += round(weight * len(text))
    for table in (unit.body for unit in page.units if isinstance(unit.body, TableRegion)):
        letters = sum(len(phrase.text) for row in table.rows for phrase in row.phrases)
        weights[type_of(table.rows[len(table.rows) // 2].phrases[-1].words)] += round(
            MINOR_WEIGHT["table"] * letters
        )
    return weights


def _depths(bookmarks: Iterable[tuple[str, int]]) -> dict[str, int]:
    """By title. A title that stands at several depths has 0."""
    depths: dict[str, int] = {}
    for title, depth in bookmarks:
        if key := title_key(title):
            depths[key] = depth if depths.get(key, depth) == depth else 0
    return depths
