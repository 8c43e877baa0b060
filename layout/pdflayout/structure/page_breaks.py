"""Join the paragraphs and tables that a page break cuts.

    page 1   A  B1  note          A  B1 B2  note  figure  caption  C
    page 2   figure  caption
    page 3   B2  C                What stood between the halves follows them.

Only the passages from an unfinished one onwards are held back, so memory stays flat.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pdflayout.base.evidence import CERTAIN, FAIR, STRONG, WEAK
from pdflayout.structure.passages import Passage
from pdflayout.structure.spacing import EDGE_TOLERANCE, NARROWEST_COLUMN, PROSE_MEASURE, WORD_ROOM, is_larger
from pdflayout.structure.table_joins import TableJoiner
from pdflayout.structure.tables import PageTables
from pdflayout.text.joining import Joiner
from pdflayout.text.markers import opening_marker
from pdflayout.text.sentences import breaks_off, ends_in_hyphen, ends_sentence, runs_into
from pdflayout.text.vocabulary import Vocabulary

MAX_PAGES_BETWEEN = 10  # of figures and tables, over which a paragraph waits for its rest

_RUNNING = ("paragraph", "item")


class PagePassages(NamedTuple):
    passages: list[Passage]
    tables: PageTables  # none, unless they are to be joined


class _Open(NamedTuple):
    passage: Passage
    page: int
    uses_indents: bool


def run_on(pages: Iterable[PagePassages]) -> Iterator[Passage]:
    """The passages of the pages, each whole. A table's sequel follows its earlier part directly."""
    held: list[Passage] = []
    waiting: list[_Open] = []
    last_part: Passage | None = None
    tables, latest = TableJoiner(), 0
    for page in pages:
        number, passages = page.tables.page, page.passages
        waiting = [own for own in waiting if number == latest + 1 and number - own.page <= MAX_PAGES_BETWEEN]
        passages = _with_rests_joined(waiting, passages)
        waiting = _still_open(waiting, passages, page)
        parts = {part.box: part for part in tables.add(page.tables)}
        before, last_part = last_part, None
        for passage in (own for own in passages if not own.joined_to):
            passage.table = parts[passage.table.box] if passage.table else None
            earlier = last_part or before
            is_sequel = passage.table and passage.table.is_sequel and earlier
            held.insert(_place(held, earlier) + 1 if is_sequel else len(held), passage)
            last_part = passage if passage.table else last_part
        keep = min(_place(held, own) for own in (last_part, *(own.passage for own in waiting)))
        yield from held[:keep]
        held, latest = held[keep:], number
    yield from held


def _place(passages: list[Passage], wanted: Passage | None) -> int:
    return next((at for at, passage in enumerate(passages) if passage is wanted), len(passages))


def _with_rests_joined(waiting: list[_Open], passages: list[Passage]) -> list[Passage]:
    """Each rest goes into its paragraph, which then stands in the page's list as well as being held."""
    for own in waiting:
        for at, rest in enumerate(passages):
            if _may_be_rest(own.passage, rest):
                is_first = not any(other.role == "heading" for other in passages[:at])
                uses_indents = own.uses_indents or any(other.is_indented for other in passages)
                if _odds(own.passage, rest, is_first, uses_indents) > 0:
                    _join(own.passage, rest)
                    rest.lines = []
                    break
                if is_first and rest.role in _RUNNING and rest.opening and rest.opening.ems > PROSE_MEASURE:
                    break
    return passages


def _may_be_rest(opening: Passage, rest: Passage) -> bool:
    last, first = opening.ending, rest.opening
    if not (last and first and rest.lines) or rest.role not in ("paragraph", "item", "footnote"):
        return False
    return not is_larger(max(last.size, first.size), min(last.size, first.size))


def _odds(opening: Passage, rest: Passage, is_first: bool, uses_indents: bool) -> float:
    last, first = opening.ending, rest.opening
    assert last and first
    text, following = opening.lines[0], rest.lines[0]
    is_full = (
        last.inset < (EDGE_TOLERANCE if last.is_justified else first.word + WORD_ROOM)
        and last.ems > NARROWEST_COLUMN
    )
    is_finished, goes_on = ends_sentence(text), runs_into(text, following)
    is_flush = abs(first.inset) < EDGE_TOLERANCE
    return (
        CERTAIN * goes_on
        + STRONG * breaks_off(text)
        + (FAIR if is_full else -STRONG)
        + (WEAK if not is_finished else -FAIR - WEAK)
        + (FAIR * uses_indents if is_flush else -STRONG)
        - CERTAIN * (not is_first and not ends_in_hyphen(text))
        - STRONG * (last.family != first.family or last.is_bold != first.is_bold)
        - STRONG * bool(opening_marker(following) and not breaks_off(text))
        - STRONG * (first.ems < NARROWEST_COLUMN and not ends_sentence(following))
        - STRONG * (is_finished and opening.role != "paragraph")
    )


def _join(opening: Passage, rest: Passage) -> None:
    text, following = opening.lines[0], rest.lines[0]
    whole = (opening.joiner or Joiner("auto", Vocabulary(list))).paragraph([text, following])
    if opening.emphasis or rest.emphasis:
        length = len(whole) - len(following)
        opening.emphasis = opening.emphasis[:length].ljust(length, b"\0") + rest.emphasis.ljust(
            len(following), b"\0"
        )
    opening.lines, opening.ending, opening.joiner = [whole], rest.ending, rest.joiner
    rest.joined_to = opening


def _still_open(waiting: list[_Open], passages: list[Passage], page: PagePassages) -> list[_Open]:
    """The last text of each size that no heading follows. A page of figures leaves the earlier ones open."""
    uses_indents = any(passage.is_indented for passage in passages)
    found: list[_Open] = []
    for passage in reversed(passages):
        if passage.role in ("heading", "formula", "code") and not (found and passage.runs_in):
            return found
        whole = passage.joined_to or passage
        if (
            whole.role in (*_RUNNING, "footnote")
            and whole.ending
            and not any(_may_be_rest(own.passage, whole) and _is_text(own.passage) for own in found)
        ):
            found.append(_Open(whole, page.tables.page, uses_indents))
    earlier = [own for own in waiting if own.passage.role != "footnote"]
    return found + [
        own
        for own in earlier
        if not any(_may_be_rest(own.passage, new.passage) and _is_text(new.passage) for new in found)
    ]


def _is_text(passage: Passage) -> bool:
    return bool(passage.opening and passage.opening.ems > NARROWEST_COLUMN)
