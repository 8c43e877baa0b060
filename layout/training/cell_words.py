"""Find which words of a table spell each cell of its label.

A word that is given to the wrong cell teaches the decisions a wrong answer, and tables repeat their words:

    Cases reported      Cases confirmed        "Cases reported" must not take its first word
    in the week         in the week            from the right, nor "in the week" from there
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice, pairwise
from statistics import median
from typing import NamedTuple

from pdflayout.base.measures import WORD_SPACE
from pdflayout.geometry.model import Row, WordBox
from training.table_scores import Grid, plain

MAX_CHAINS = 16  # of words that spell a cell, among which the best is chosen
MAX_SKIPPED = 4  # lines of other cells between two lines of one
BROKEN_PHRASE = 4  # lines further down that are as bad as to take only a part of a phrase
MAX_OFFSET = 6.0  # ems from its column, beyond which a cell is no worse placed, since it may span columns

CellAddress = tuple[int, int]  # a row and a column of the label


class _Word(NamedTuple):
    text: str
    box: WordBox
    starts_phrase: bool
    ends_phrase: bool


_Chain = list[tuple[int, _Word]]  # words with their lines
_Edges = tuple[float, float, float]  # left, centre and right


def find_cells(grid: Grid, rows: Sequence[Row]) -> dict[int, CellAddress]:
    """The row and column of each word, by its order. A word whose cell cannot be spelt out is left out.

    A first round shows where the columns are, and a second then keeps each cell to its own.
    """
    chains = _spell_cells(grid, rows, lambda column, chain: _raggedness(chain))
    edges: dict[int, list[_Edges]] = defaultdict(list)
    for (_, column), chain in chains.items():
        edges[column].append(_edges(chain))
    columns = {at: [median(each) for each in zip(*some, strict=True)] for at, some in edges.items()}
    chains = _spell_cells(grid, rows, partial(_misfit, columns))
    return {word.box.order: place for place, chain in chains.items() for _, word in chain}


def _spell_cells(
    grid: Grid, rows: Sequence[Row], cost: Callable[[int, _Chain], float]
) -> dict[CellAddress, _Chain]:
    """Each cell in turn takes the free words that spell it at the least cost for its column."""
    free = [
        [
            _Word(plain(w.text), w, at == 0, at == len(words) - 1)
            for phrase in row.phrases
            for words in [[word for word in phrase.words if plain(word.text)]]
            for at, w in enumerate(words)
        ]
        for row in rows
    ]
    chains = {}
    for row, texts in enumerate(grid):
        for column, text in enumerate(map(plain, texts)):
            found = islice(_chains(text, free), MAX_CHAINS) if text else ()
            if chain := min(found, key=partial(cost, column), default=None):
                chains[row, column] = chain
                for line, word in chain:
                    free[line].remove(word)
    return chains


def _raggedness(chain: _Chain) -> float:
    """Higher words are likelier, and so are whole phrases that stand one under the other."""
    runs = [[word for _, word in run] for _, run in groupby(chain, lambda pair: pair[0])]
    broken = sum(2 - run[0].starts_phrase - run[-1].ends_phrase for run in runs)
    astray = sum(a[0].box.x0 > b[-1].box.x1 or b[0].box.x0 > a[-1].box.x1 for a, b in pairwise(runs))
    return chain[0][0] + BROKEN_PHRASE * (broken + astray)


def _misfit(columns: dict[int, list[float]], column: int, chain: _Chain) -> float:
    """The raggedness, and the ems by which the words miss their column's usual edges and centre."""
    offsets = (abs(own - usual) for own, usual in zip(_edges(chain), columns.get(column, ()), strict=False))
    return _raggedness(chain) + min(min(offsets, default=0) / chain[0][1].box.size, MAX_OFFSET)


def _edges(chain: _Chain) -> _Edges:
    left, right = min(word.box.x0 for _, word in chain), max(word.box.x1 for _, word in chain)
    return left, (left + right) / 2, right


def _chains(text: str, free: list[list[_Word]]) -> Iterator[_Chain]:
    for line, words in enumerate(free):
        for at, word in enumerate(words):
            if text.startswith(word.text) and (chain := _spelt(text, free, line, at)):
                yield chain


def _spelt(text: str, free: list[list[_Word]], line: int, at: int) -> _Chain:
    """The words that spell a text from one on: along its line, and then on the lines under it."""
    run: _Chain = []
    for word in free[line][at:]:
        is_set_off = (
            run and word.starts_phrase and word.box.x0 - run[-1][1].box.x1 > WORD_SPACE * word.box.size
        )
        if not text.startswith(word.text) or (is_set_off and _under(text, free, run, 0.3)):
            break
        run.append((line, word))
        text = text.removeprefix(word.text)
    if not text:
        return run
    start = _under(text, free, run, 1 if len(text) < 6 else 12)
    rest = _spelt(text, free, *start) if start else []
    return run + rest if rest else []


def _under(text: str, free: list[list[_Word]], run: _Chain, reach: float) -> tuple[int, int] | None:
    """The line and place of the nearest word that goes on with the text, within so many ems of a run."""
    line, first, last = run[0][0], run[0][1].box, run[-1][1].box
    for below in range(line + 1, min(line + MAX_SKIPPED + 2, len(free))):
        gaps = [
            (max(word.box.x0 - last.x1, first.x0 - word.box.x1, 0) + abs(word.box.x0 - first.x0) / 100, at)
            for at, word in enumerate(free[below])
            if text.startswith(word.text) and (word.starts_phrase or word.box.x0 < last.x1)
        ]
        near = [(gap, at) for gap, at in gaps if gap < first.size * reach]
        if near:
            return below, min(near)[1]
    return None
