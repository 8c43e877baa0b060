"""Join the paragraphs and tables that a page break cuts.

    page 1   A  B1  note          A  B1 B2  note  figure  caption  C
    page 2   figure  caption
    page 3   B2  C                What stood between the halves follows them.

Only the passages from an unfinished one onwards are held back, so memory stays flat.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pdflayout.base.evidence import CERTAIN, FAIR, STRONG, WEAK
from pdflayout.base.measures import WORD_ROOM
from pdflayout.structure.continuations import MOST_ASIDES
from pdflayout.structure.passages import Passage
from pdflayout.structure.spacing import EDGE_TOLERANCE, NARROWEST_COLUMN, is_larger
from pdflayout.structure.table_joins import TableJoiner
from pdflayout.structure.tables import PageTables
from pdflayout.text.joining import Joiner
from pdflayout.text.markers import opening_marker
from pdflayout.text.sentences import breaks_off, ends_in_initial, ends_sentence, runs_into
from pdflayout.text.vocabulary import Vocabulary

MAX_PAGES_BETWEEN = 10  # of figures and tables, over which a paragraph waits for its rest
MAX_PARAGRAPH = 50_000  # characters; a longer one ends with its page, or it would hold back all that follows

_RUNNING = ("paragraph", "item")


class PagePassages(NamedTuple):
    passages: list[Passage]
    tables: PageTables  # none, unless they are to be joined


class _Open(NamedTuple):
    passage: Passage
    page: int
    uses_indents: bool  # on its page
    handicap: float  # it is a note, or other text follows it


def run_on(pages: Iterable[PagePassages]) -> Iterator[Passage]:
    """The passages of the pages, each whole. A table's sequel follows its earlier part directly."""
    held: list[Passage] = []
    waiting: list[_Open] = []
    last_part: Passage | None = None
    tables, latest = TableJoiner(), 0
    for page in pages:
        number, passages = page.tables.page, page.passages
        waiting = [own for own in waiting if number == latest + 1 and number - own.page <= MAX_PAGES_BETWEEN]
        waiting = _still_open(_join_rests(waiting, passages), page)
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


def _join_rests(waiting: list[_Open], passages: list[Passage]) -> list[_Open]:
    """Put each rest into its paragraph, the surest first. Returns the paragraphs that got none."""
    has_indents = any(passage.is_indented for passage in passages)
    pairs = [
        (_odds(own.passage, rest, is_next, own.uses_indents or has_indents) - own.handicap, -rank, -at)
        for rank, own in enumerate(waiting)
        for at, rest, is_next in _candidates(own.passage, passages)
    ]
    joined = set()
    for odds, rank, at in sorted(pairs, reverse=True):
        if odds > 0 and -rank not in joined and not passages[-at].joined_to:
            _join(waiting[-rank].passage, passages[-at])
            joined.add(-rank)
    return [own for rank, own in enumerate(waiting) if rank not in joined]


def _candidates(opening: Passage, passages: list[Passage]) -> Iterator[tuple[int, Passage, bool]]:
    """The texts in the opening's size, and whether each is the next that a reader would come to."""
    is_next = True
    for at, rest in enumerate(passages):
        if _are_alike(opening, rest):
            yield at, rest, is_next
        is_next &= not _ends_wait(opening, rest)


def _ends_wait(opening: Passage, later: Passage) -> bool:
    """Whether a passage shows that what went before it is finished."""
    if later.role in ("heading", "formula", "code"):
        return True
    is_text = later.role in _RUNNING and later.opening is not None and later.opening.ems > NARROWEST_COLUMN
    return is_text and _are_alike(opening, later) and later.opening.family == opening.ending.family  # type: ignore[union-attr]


def _are_alike(opening: Passage, rest: Passage) -> bool:
    last, first = opening.ending, rest.opening
    if not (last and first) or rest.role not in (*_RUNNING, "footnote"):
        return False
    return not is_larger(max(last.size, first.size), min(last.size, first.size))


def _odds(opening: Passage, rest: Passage, is_next: bool, uses_indents: bool) -> float:
    last, first = opening.ending, rest.opening
    assert last and first
    text, following = opening.lines[0], rest.lines[0]
    is_full = (
        last.inset < (EDGE_TOLERANCE if last.is_justified else first.word + WORD_ROOM)
        and last.ems > NARROWEST_COLUMN
    )
    is_finished, goes_on = ends_sentence(text) and not ends_in_initial(text), runs_into(text, following)
    is_flush = abs(first.inset) < EDGE_TOLERANCE
    return (
        CERTAIN * (goes_on and not following[0].isupper())
        + STRONG * breaks_off(text)
        + (FAIR if is_full else -STRONG)
        + (WEAK if not is_finished else -FAIR - WEAK)
        + (FAIR * uses_indents if is_flush else -STRONG)
        - CERTAIN * (not is_next)
        - (FAIR + WEAK) * (last.family != first.family or last.is_bold != first.is_bold)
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


def _still_open(waiting: list[_Open], page: PagePassages) -> list[_Open]:
    """The page's last texts, and any earlier ones that only figures and tables have followed."""
    texts = [passage.joined_to or passage for passage in page.passages]
    uses_indents = any(passage.is_indented for passage in texts)
    found: list[_Open] = []
    for at, text in list(enumerate(texts))[-MOST_ASIDES:]:
        if text.role in (*_RUNNING, "footnote") and text.ending and len(text.lines[0]) < MAX_PARAGRAPH:
            is_last = not any(_ends_wait(text, later) for later in texts[at + 1 :])
            handicap = CERTAIN * (not is_last) + FAIR * (text.role == "footnote")
            if is_last or not ends_sentence(text.lines[0]):
                found.append(_Open(text, page.tables.page, uses_indents, handicap))
    earlier = (own for own in waiting if not own.handicap)
    return found[::-1] + [own for own in earlier if not any(_ends_wait(own.passage, text) for text in texts)]
