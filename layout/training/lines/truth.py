"""What is known of a document's lines, and how labels that give only text are laid on them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

from pdflayout.base.measures import HEADING_LINES
from pdflayout.geometry.model import WordBox
from pdflayout.structure.candidates import HEADING_TAGS, MAX_LINES, Candidate
from pdflayout.structure.spacing import PROSE_MEASURE
from pdflayout.structure.text_lines import TextLine
from pdflayout.text.sentences import starts_in_lower_case

TELLING_LETTERS = 15  # a shorter line could be found in any paragraph
BODY_LETTERS = 150  # a shorter paragraph could be a footnote or a footer
MARKER_LETTERS = 6  # by which an item's line may start before its label does, as with "(viii)"
# Labels of articles leave these out, although they are headings.
_BACK_MATTER = re.compile(
    "abstract|references|acknowledge?ments?|funding|keywords|declarations?|.*(?:interests?|contributions?|availability.*|information)"
)

Place = tuple[int, int, int]
PageLine = tuple[int, TextLine]


def place_of(page: int, x: float, baseline: float) -> Place:
    return page, round(x), round(baseline)


class LineLabel(NamedTuple):
    """The stretch of a labelled block that a line holds."""

    block: int
    role: str
    start: int
    end: int
    is_last: bool


def bare(text: str) -> str:
    """The letters alone, since labels and pages differ in their numbers, dashes, accents and spaces."""
    return re.sub(r"[\W\d_]", "", unicodedata.normalize("NFKD", text).lower())


class Truth:
    def __init__(
        self,
        marks: Mapping[Place, LineLabel],
        titles: Collection[str] = (),
        unsure: Collection[str] = (),
        lists_headings: bool = True,
        levels: Iterable[tuple[str, int]] = (),
        is_complete: bool = False,
    ) -> None:
        """`titles` may run into their paragraphs. An `unsure` text may or may not be a heading.

        Labels are complete if they name all furniture and footnotes too, so that any other text is neither.
        """
        self.is_complete = is_complete
        self._marks, self._titles, self._unsure = marks, titles, unsure
        self._lists_headings = lists_headings
        self.levels = {bare(title): level for title, level in levels}
        self._starts = {(mark.block, mark.start) for mark in marks.values()}
        self._ends = {(mark.block, mark.end) for mark in marks.values()}

    def mark(self, page: int, word: WordBox) -> LineLabel | None:
        return self._marks.get(place_of(page, word.x0, word.baseline))

    def goes_on(self, above: PageLine, below: PageLine) -> bool | None:
        """Whether one line takes up the other, or None if the labels do not say."""
        last = self.mark(above[0], above[1].words[-1]) or self.mark(above[0], above[1].words[0])
        first = self.mark(below[0], below[1].words[0])
        if last and first and last.block == first.block and last.end == first.start:
            return True
        if all(mark and mark.block < 0 and mark.role == "unsure" for mark in (last, first)):
            return None  # two lines that may be headings may also be one
        if last and (last.is_last or (last.block, last.end) in self._starts):
            return False
        return False if first and (not first.start or (first.block, first.start) in self._ends) else None

    def role(self, page: int, candidate: Candidate) -> str | None:
        key = bare(candidate.text)
        if candidate.style.runs_in:
            return "heading" if key in self._titles else None if self._is_unsure(key) else "paragraph"
        first, last = (self.mark(page, candidate.paragraph.lines[at].words[0]) for at in (0, -1))
        if (
            _BACK_MATTER.fullmatch(key[:40])
            and len(key) < 20
            and (candidate.style.type.bold or candidate.style.type.capitals)
            and self._lists_headings
        ):
            return "heading"
        if all(not mark or mark.role == "unlabelled" for mark in (first, last)):
            return None if self._is_unsure(key) else "unlabelled"
        roles = {mark.role if mark and mark.role != "unlabelled" else "paragraph" for mark in (first, last)}
        return roles.pop() if len(roles) == 1 and "unsure" not in roles else None

    def _is_unsure(self, key: str) -> bool:
        return (
            not self._lists_headings
            or key in self._unsure
            or (len(key) < 40 and bool(_BACK_MATTER.fullmatch(key)))
        )


def truth_of(labels: Mapping[str, Any], lines: Sequence[PageLine]) -> Truth:
    """Lay an entry of labels on a document's lines, which are in the order of their columns."""
    keys = [bare(line.text) for _, line in lines]
    titles = Counter(bare(title) for title, _ in labels["headings"])
    unsure = set(map(bare, labels.get("may head", ()))) - set(titles)
    found = dict(_starts([*(text for text, _ in labels.get("items", ())), *labels.get("order", ())], keys))
    notes = labels.get("footnotes", ())
    found |= _paragraphs([text for text, _ in labels.get("paragraphs", ())], notes, keys)
    furniture = set(filter(None, map(bare, labels.get("furniture", ()))))
    for at, key in enumerate(keys):
        if key and 2 * sum(len(part) for part in furniture if part in key) > len(key):
            found[at] = LineLabel(-1 - at, "furniture", 0, 1, True)
    found |= _titles(titles, unsure, lines, keys)
    marks = {
        place_of(page, word.x0, word.baseline): mark
        for at, mark in found.items()
        for page, line in [lines[at]]
        for word in (line.words[0], line.words[-1])
    }
    # "Results:" in an abstract is no heading for being the title of a section too.
    on_own_lines = Counter(keys[at] for at, mark in found.items() if mark.role == "heading")
    return Truth(
        marks, titles - on_own_lines, unsure, levels=labels["headings"], is_complete="footnotes" in labels
    )


def _starts(openings: Sequence[str], keys: Sequence[str]) -> Iterator[tuple[int, LineLabel]]:
    """The lines that start with the first words of an item or a paragraph."""
    for opening in filter(None, map(bare, openings)):
        matches = [at for at, key in enumerate(keys) if 0 <= key.find(opening[:25]) <= MARKER_LETTERS]
        if len(matches) == 1:
            yield matches[0], LineLabel(-1 - matches[0], "paragraph", 0, 1, False)


def _paragraphs(texts: Sequence[str], notes: Collection[str], keys: Sequence[str]) -> dict[int, LineLabel]:
    """The lines of whole paragraphs. A short line is found only right after the one before it."""
    wholes = list(map(bare, texts))
    joined = "|".join(wholes)
    offsets = [0]
    for whole in wholes:
        offsets.append(offsets[-1] + len(whole) + 1)
    marks: dict[int, LineLabel] = {}
    expected = block = 0
    for at, key in enumerate(keys):
        is_next = joined.startswith(key, expected) and (
            len(key) >= TELLING_LETTERS or joined.startswith("|", expected + len(key))
        )
        if key and (is_next or (len(key) >= TELLING_LETTERS and joined.count(key) == 1)):
            start = expected if is_next else joined.index(key)
            block, expected = joined.count("|", 0, start), start + len(key)
            role = "paragraph" if len(wholes[block]) > BODY_LETTERS else "unlabelled"
            marks[at] = LineLabel(
                block,
                "footnote" if texts[block] in notes else role,
                start - offsets[block],
                expected - offsets[block],
                expected + 1 == offsets[block + 1],
            )
    return marks


def _titles(
    titles: Counter[str], unsure: set[str], lines: Sequence[PageLine], keys: Sequence[str]
) -> dict[int, LineLabel]:
    """The lines of headings. Where a text is printed more often than labelled, the largest type has it."""
    runs: defaultdict[str, list[range]] = defaultdict(list)
    for first in (at for at, key in enumerate(keys) if key):
        for stop in range(first + 1, min(first + MAX_LINES, len(keys)) + 1):
            if keys[stop - 1] and ((key := "".join(keys[first:stop])) in titles or key in unsure):
                runs[key].append(range(first, stop))
    largest = max((line.size for (_, line), key in zip(lines, keys, strict=True) if len(key) > 3), default=0)
    marks: dict[int, LineLabel] = {}
    for key in sorted(runs, key=titles.__getitem__):
        ranked = sorted(
            ((not line.has_fields, round(line.size), line.is_bold), run.start, run)
            for run in runs[key]
            for _, line in [lines[run.start]]
        )
        least = ranked[-min(max(titles[key], 1), len(ranked))][0]
        is_clear = sum(rank >= least for rank, _, _ in ranked) <= titles[key]
        for run in (run for rank, _, run in ranked if rank >= least):
            is_title = lines[run.start][1].size == largest and len(ranked) == 1  # an article's is not listed
            for at in run:
                role = "heading" if is_clear or is_title else "unsure"
                marks[at] = LineLabel(-1 - run.start, role, at - run.start, at - run.start + 1, at == run[-1])
    return marks


def truth_of_tags(lines: Sequence[PageLine]) -> Truth:
    """What a file's tags say, as far as its page agrees. Authors fake headings, and break lines by hand."""
    elements: defaultdict[int, list[PageLine]] = defaultdict(list)
    for page, line in lines:
        if (element := line.words[0].tag.element) and element == line.words[-1].tag.element:
            elements[element].append((page, line))
    size = median([line.size for _, line in lines] or [0])
    marks: dict[Place, LineLabel] = {}
    for element, members in elements.items():
        first, last = members[0][1], members[-1][1]
        stands_out = first.is_bold or first.size > size + 0.5 or first.text.isupper()
        is_sentence = last.text[-1] in ".;。"
        if first.words[0].tag.role in HEADING_TAGS:
            role = "heading" if stands_out and not is_sentence and len(members) <= HEADING_LINES else "unsure"
        else:
            role = "paragraph" if is_sentence and not stands_out and first.size > size - 0.5 else "unsure"
        margin = max(line.end for _, line in members)
        is_wrapped = all(
            margin - above.end < line.first_word + line.size for (_, above), (_, line) in pairwise(members)
        )
        is_long = len(members) == 1 or role == "heading" or first.ems > PROSE_MEASURE
        if is_wrapped and is_long and not starts_in_lower_case(first.text):
            for at, (page, line) in enumerate(members):
                mark = LineLabel(element, role, at, at + 1, line is last and (is_sentence or stands_out))
                marks |= {
                    place_of(page, word.x0, word.baseline): mark for word in (line.words[0], line.words[-1])
                }
    return Truth(marks, lists_headings=False)
