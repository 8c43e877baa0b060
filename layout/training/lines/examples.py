"""Ask each decision's questions of a labelled document, and give them the answers of its labels."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import permutations
from statistics import mode
from typing import NamedTuple

from pdflayout.api.reader import PageReader
from pdflayout.base.content import Box, PageContent
from pdflayout.base.measures import TITLE_SIZE
from pdflayout.fitted import Features
from pdflayout.geometry import find_layout
from pdflayout.geometry.model import PageLayout, has_centre_in
from pdflayout.options import Options
from pdflayout.structure.candidates import Candidate
from pdflayout.structure.continuations import find_pairs, summary_of
from pdflayout.structure.edges import OUTER_SHARE, Edge, page_edges
from pdflayout.structure.furniture import Body, body_of
from pdflayout.structure.headings import HeadingFormat
from pdflayout.structure.level_features import FormatUses
from pdflayout.structure.levels import APART_WEIGHT
from pdflayout.structure.line_joins import RegionLines
from pdflayout.structure.neighbours import HEAD_REACH
from pdflayout.structure.order import text_regions
from pdflayout.structure.outline import Outline, may_be_furniture
from pdflayout.structure.role_features import role_features
from pdflayout.structure.roles import with_roles
from pdflayout.structure.running_heads import running_heads
from pdflayout.structure.text_lines import TextLine, read_lines
from pdflayout.structure.typography import Typography
from pdflayout.text.captions import starts_source_note
from pdflayout.text.markers import note_mark
from pdflayout.text.numbers import RAISED, page_number
from training.fitting import Example
from training.labels import Labelled
from training.lines.documents import generate
from training.lines.truth import Truth, bare, truth_of, truth_of_tags

MOST_NOTES = 8  # under a table; a longer run of numbered small print is a bibliography
GENERATED_WEIGHT = 0.25  # of an example, against one from a real document
LEAST_RANK_WEIGHT = 1.0  # Real documents show few formats of heading, so generated ones count more there.
TALLEST_FOOTER = 4.5  # ems; one of four lines or more says too much to drop its only copy
ALONE_PAGES = 5  # the first so many of a document are also shown as files of one page


class PrintedPage(NamedTuple):
    content: PageContent
    layout: PageLayout
    heads: list[Box]  # that other pages repeat

    def body(self, is_alone: bool = False) -> Body:
        """A page that has been cut out of its document still has its running heads."""
        return body_of(self.layout, self.content, [] if is_alone else self.heads, find_layout)


class LabelledDocument(NamedTuple):
    """A labelled document."""

    pages: dict[int, PrintedPage]
    truth: Truth
    group: str
    weight: float
    bookmarks: list[tuple[str, int]]
    found: dict[int, Body]  # empty until the decision on lines has been fitted

    def bodies(self) -> dict[int, Body]:
        if not self.found:
            self.found.update({number: page.body() for number, page in self.pages.items()})
        return self.found


def generated_document(seed: int) -> LabelledDocument:
    contents, truth, bookmarks = generate(seed)
    return LabelledDocument(
        _pages(dict(enumerate(contents, 1))), truth, f"generated:{seed}", GENERATED_WEIGHT, bookmarks, {}
    )


def labelled_document(entry: Labelled) -> LabelledDocument | None:
    """An entry that lists no headings is labelled by its file's tags and its repeated heads."""
    reader = PageReader(entry.path, Options())
    numbers = [entry.page] if entry.page else range(1, reader.page_count + 1)
    contents = {number: reader.read(number).content for number in numbers}
    has_labels = "headings" in entry.labels
    if (
        not has_labels
        and len(contents) == 1
        and not any(content.glyphs.tags for content in contents.values())
    ):
        reader.close()
        return None
    pages, bookmarks = _pages(contents), reader.bookmarks()
    lines = [(number, line) for number, page in pages.items() for region in _regions(page) for line in region]
    truth = truth_of(entry.labels, lines) if has_labels else truth_of_tags(lines)
    for tags in (content.glyphs.tags for content in contents.values()):
        _ = tags and tags.figures  # they are read on first use, which has to be before the file is closed
    reader.close()
    # Long documents would otherwise outweigh the many short ones.
    weight = min(1.5, 6 / len(pages)) * entry.labels.get("weight", 1)
    group = f"{entry.source if has_labels else 'tags'}:{entry.template}"
    return LabelledDocument(pages, truth, group, weight, bookmarks, {})


def with_and_without_tags(examples: Iterable[Example]) -> Iterator[Example]:
    """A tagged page also teaches how to do without tags. If they were its labels, it teaches only that."""
    for example in examples:
        features, _, group, weight = example
        untagged = {name: value for name, value in features.items() if "tag" not in name}
        if group.startswith("tags:"):
            yield example._replace(features=untagged)
        elif any(value for name, value in features.items() if name not in untagged) and not group.startswith(
            "generated:"
        ):
            yield from (
                example._replace(features=version, weight=weight / 2) for version in (features, untagged)
            )
        else:
            yield example


def _pages(contents: dict[int, PageContent]) -> dict[int, PrintedPage]:
    layouts = {number: find_layout(content) for number, content in contents.items()}
    edges = {number: page_edges(layouts[number], page) for number, page in contents.items()}
    return {
        number: PrintedPage(page, layouts[number], running_heads(number, _near(number, edges)))
        for number, page in contents.items()
    }


def _near(number: int, edges: dict[int, list[Edge]]) -> dict[int, list[Edge]]:
    return {other: found for other, found in edges.items() if abs(other - number) <= HEAD_REACH}


def _regions(page: PrintedPage) -> Iterator[list[TextLine]]:
    return (read_lines(region.rows) for sheet in page.layout.sheets for region in text_regions(sheet.regions))


def join_examples(document: LabelledDocument) -> Iterator[Example]:
    for number, page in document.pages.items():
        for lines in _regions(page):
            for at, features in RegionLines(lines).questions():
                answer = document.truth.goes_on((number, lines[at - 1]), (number, lines[at]))
                if answer is not None:
                    yield Example(features, answer, document.group, document.weight)


def role_examples(role: str, document: LabelledDocument) -> Iterator[Example]:
    """Whether each candidate has one role. Only those near an edge are asked whether they are furniture."""
    for features, answer, weight in _role_answers(document):
        if role != "furniture" or may_be_furniture(features):
            yield Example(features, answer == role, document.group, weight)


def _role_answers(document: LabelledDocument) -> Iterator[tuple[Features, str, float]]:
    """A page is asked about in its document, and again as if it were a file of one page."""
    bodies = document.bodies()
    whole = Typography(list(bodies.values()), document.bookmarks)
    for number, page in document.pages.items():
        views = [(bodies[number], whole)]
        if len(bodies) > 1 and number <= ALONE_PAGES:
            alone = page.body(is_alone=True) if page.heads else bodies[number]
            views.append((alone, Typography([alone])))
        for body, typography in views:
            for at, features in role_features(body, typography).items():
                candidate = body.candidates[at]
                role = document.truth.role(number, candidate)
                if role in ("unlabelled", None) and _is_in(candidate, body, page.heads):
                    role = "furniture"
                elif role == "unlabelled":
                    role = _likely_role(candidate.text, features, document.truth.is_complete)
                if role == "furniture" and not features["has_other_pages"]:
                    role = _role_of_lone_head(features)
                if role:
                    yield features, role, document.weight / len(views)


def _role_of_lone_head(features: Features) -> str | None:
    """On a lone page, a head that looks like a heading had better stay. So had an invoice's bank details."""
    if features["stands_out"] > 0 and features["size_to_body"] > TITLE_SIZE:
        return None
    is_tall_footer = features.get("band_height", 0) > TALLEST_FOOTER and features["bottom"] < features["top"]
    return "paragraph" if is_tall_footer else "furniture"


def _is_in(candidate: Candidate, body: Body, boxes: list[Box]) -> bool:
    unit = body.units[candidate.position]
    place = unit.sheet.to_page(unit.box)
    return not candidate.style.runs_in and any(has_centre_in(place, box) for box in boxes)


def _likely_role(text: str, features: Features, is_complete: bool) -> str | None:
    """That of a text which is no heading. Incomplete labels name no footnotes, and not all furniture."""
    is_outermost = not (features["units_above"] and features["units_below"])
    if is_outermost and page_number(text):
        return "furniture"
    if is_complete and bare(text):
        return "paragraph"
    is_small, is_low = features["size_to_body"] < 0.95, features["top"] > 0.7
    if is_small and (text[0] in RAISED or (is_low and features["starts_raised"]) or starts_source_note(text)):
        return "footnote"
    if is_small and features.get("previous_is_table") and len(text) > 20:
        return "footnote"
    if is_small and (features["has_marker"] or note_mark(text)) and features["alike_in_a_row"] < MOST_NOTES:
        return None  # it may be one of a table's notes
    is_in_margin = min(features["top"], features["bottom"]) < OUTER_SHARE and features["lines"] < 3
    return (
        None if (is_in_margin and is_outermost) or (is_small and is_low and note_mark(text)) else "paragraph"
    )


def rank_examples(document: LabelledDocument) -> Iterator[Example]:
    """Each pair of formats both ways round: with the document's bookmarks, and without any."""
    outline = Outline(document.bodies(), document.bookmarks)
    levels: defaultdict[HeadingFormat, list[int]] = defaultdict(list)
    for heading in outline.headings:
        if (level := document.truth.levels.get(bare(heading.candidate.text))) is not None:
            levels[heading.format].append(level)
    versions = [outline.typography.bookmarks, {}][: 1 + bool(document.bookmarks)]
    for uses in (FormatUses(outline.headings, bookmarks) for bookmarks in versions):
        for one, other in permutations(levels, 2):
            depth = mode(levels[one]) - mode(levels[other])
            share = 1 if uses.times_adjacent(one, other) else APART_WEIGHT
            weight = max(document.weight, LEAST_RANK_WEIGHT) * share / len(versions)
            yield Example(uses.features(one, other), 1 + (depth > 0) - (depth < 0), document.group, weight)


def continuation_examples(document: LabelledDocument) -> Iterator[Example]:
    bodies = document.bodies()
    if len(bodies) == 1 and not (
        document.group.startswith("generated:")
        and any(unit.column for body in bodies.values() for unit in body.units)
    ):
        return  # a lone page's labels name no paragraphs, and one column has few breaks
    outline = Outline(bodies, document.bookmarks)
    units = {number: with_roles(number, body, outline) for number, body in bodies.items()}
    for number, page in units.items():
        earlier = units.get(number - 1, [])
        both = [(other, unit) for other, found in ((number - 1, earlier), (number, page)) for unit in found]
        for texts, first_after in [(both[len(earlier) :], 0), (both, len(earlier))][: 1 + bool(earlier)]:
            summaries = [summary_of(unit, other, at) for at, (other, unit) in enumerate(texts)]
            for before, after, features in find_pairs(summaries, first_after):
                (upper_page, upper), (lower_page, lower) = texts[before], texts[after]
                assert upper.paragraph and lower.paragraph
                answer = document.truth.goes_on(
                    (upper_page, upper.paragraph.lines[-1]), (lower_page, lower.paragraph.lines[0])
                )
                if answer is not None:
                    yield Example(features, answer, document.group)
