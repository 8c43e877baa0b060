"""Join the paragraphs and tables that a page break cuts.

    page 1   A  B1  note          A  B1 B2  note  figure  caption  C
    page 2   figure  caption
    page 3   B2  C                What stood between the halves follows them.

Only the passages from an unfinished one onwards are held back, so memory stays flat.
"""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from pdflayout.options import TableJoins
from pdflayout.structure.continuations import MOST_UNITS, Summary, find_continuations, find_pairs, is_like
from pdflayout.structure.passages import Passage
from pdflayout.structure.table_joins import TableJoiner
from pdflayout.structure.tables import PageTables
from pdflayout.text.joining import Joiner
from pdflayout.text.vocabulary import Vocabulary

MAX_PAGES_BETWEEN = 10  # of figures and tables, over which a paragraph waits for its rest
MAX_PARAGRAPH = 50_000  # characters; a longer one ends with its page, so as not to hold back all that follows


class PagePassages(NamedTuple):
    passages: list[Passage]
    tables: PageTables  # empty, unless tables are to be joined
    is_slide: bool = False  # a slide's text is never joined to that of another page
    label: str = ""  # the page's label, such as "iv", if the output shows it


class _HeldUnit(NamedTuple):
    """A unit, and the passage that has its text."""

    summary: Summary
    passage: Passage

    @property
    def is_open(self) -> bool:
        """Whether the unit is the last of its passage, and could go on overleaf."""
        summary, passage = self.summary, self.passage.joined_to or self.passage
        is_last = passage.summaries[-1] is summary
        return is_last and summary.may_break_off and len(passage.lines[-1]) < MAX_PARAGRAPH


def run_on(pages: Iterable[PagePassages], joins: TableJoins = "auto") -> Iterator[Passage]:
    """The passages of the pages, each whole. A table's sequel follows its earlier part directly."""
    held: list[Passage] = []
    tail: list[_HeldUnit] = []  # from the first unit that could still go on
    last_table: Passage | None = None
    tables, previous_number = TableJoiner(joins), 0
    for page in pages:
        number, passages = page.tables.page, page.passages
        units = [] if page.is_slide else _units_of(passages)
        tail = tail if number == previous_number + 1 and not page.is_slide else []
        if tail:
            _join_rests(tail, units)
        tail = _still_open([*tail, *units], number)
        parts = {part.box: part for part in tables.add(page.tables)}
        previous_table, last_table = last_table, None
        for passage in (passage for passage in passages if not passage.joined_to):
            passage.table = parts[passage.table.box] if passage.table else None
            earlier = last_table or previous_table
            is_sequel = passage.table and passage.table.is_sequel and earlier
            held.insert(_first_of(held, [earlier]) + 1 if is_sequel else len(held), passage)
            last_table = passage if passage.table else last_table
        waiting = [part.passage.joined_to or part.passage for part in tail if part.is_open]
        keep = _first_of(held, [last_table, *waiting])
        yield from held[:keep]
        held, previous_number = held[keep:], number
    yield from held


def _first_of(passages: list[Passage], wanted: Iterable[Passage | None]) -> int:
    """The position of the first passage that is one of those wanted, or else the number of passages."""
    identities = set(map(id, wanted))
    return next((at for at, passage in enumerate(passages) if id(passage) in identities), len(passages))


def _units_of(passages: list[Passage]) -> list[_HeldUnit]:
    """A page's units in the order of their columns."""
    parts = [_HeldUnit(summary, passage) for passage in passages for summary in passage.summaries]
    return sorted(parts, key=attrgetter("summary.position"))


def _join_rests(tail: list[_HeldUnit], page: list[_HeldUnit]) -> None:
    """Append each passage of the page that continues a unit of `tail` to that unit's passage."""
    parts = [*tail, *page]
    closed = {at for at, part in enumerate(tail) if not part.is_open}
    pairs = find_pairs([part.summary for part in parts], len(tail), closed)
    pairs = [pair for pair in pairs if parts[pair.after].summary is parts[pair.after].passage.summaries[0]]
    for before, after in find_continuations(pairs).items():
        opening = parts[before].passage
        _join(opening.joined_to or opening, parts[after].passage)


def _join(opening: Passage, rest: Passage) -> None:
    text, following = opening.lines[0], rest.lines[0]
    whole = (opening.joiner or Joiner("auto", Vocabulary(list))).paragraph([text, following])
    if opening.emphasis or rest.emphasis:
        length = len(whole) - len(following)
        emphasis = opening.emphasis[:length].ljust(length, b"\0")
        opening.emphasis = emphasis + rest.emphasis.ljust(len(following), b"\0")
    opening.lines, opening.joiner = [whole], rest.joiner
    opening.spans += rest.spans
    earlier = ((page, left + len(whole) - len(text)) for page, left in opening.page_starts)
    opening.page_starts = (*earlier, (rest.page, len(following)))
    opening.summaries += rest.summaries
    rest.joined_to = opening


def _still_open(parts: list[_HeldUnit], number: int) -> list[_HeldUnit]:
    """The units from the first one that could still go on after page `number`.

    That is an open unit of this page, or one of a recent page that no paragraph like it has followed.
    """
    parts = parts[-MOST_UNITS:]
    for at, (summary, _) in enumerate(parts):
        if parts[at].is_open and summary.last and number - summary.page < MAX_PAGES_BETWEEN:
            later = (part.summary for part in parts[at + 1 :])
            if summary.page == number or not any(is_like(other, summary.last) for other in later):
                return parts[at:]
    return []
